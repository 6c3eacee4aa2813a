//! Binds clauses. A short `let` is written out where it is used, and a set of tuples becomes a
//! range of indices, so that shapes and proofs see through both.

use super::scope::Binder;
use crate::base::{Error, Result};
use crate::lang::operators::{Binary, Fold, Unary};
use crate::lang::parameters::{Given, Sort};
use crate::lang::source::Span;
use crate::lang::syntax::{Clause, Expr, Family, Kind, MAX_ARITY, Name, Order, Set};

const LARGEST_WRITTEN_OUT: usize = 16;

/// A set of tuples, as an expression for each place in them.
enum Columns {
    Known(Given),
    Written(Vec<Vec<Expr>>),
    /// A list of their numbers, end to end.
    Open(Expr),
}

impl Columns {
    fn entry(&self, place: usize, width: usize, index: Expr) -> Expr {
        match self {
            Self::Known(given) => {
                let column = given.numbers.iter().skip(place).step_by(width).copied();
                Kind::Entry(column.collect(), Box::new(index)).into()
            }
            Self::Written(rows) => {
                let column = Kind::List(rows.iter().map(|row| row[place].clone()).collect());
                Expr::from(column).member(index)
            }
            Self::Open(numbers) => numbers.member(Expr::from(width as i64) * index + place as i64),
        }
    }

    fn len(&self, width: usize) -> Expr {
        match self {
            Self::Known(given) => ((given.numbers.len() / width) as i64).into(),
            Self::Written(rows) => (rows.len() as i64).into(),
            Self::Open(numbers) => numbers.clone().fold(Fold::Len) / width as i64,
        }
    }
}

impl Binder<'_> {
    /// The clauses of a line or of a sum, whose names cannot be parameters on that line.
    pub fn outer_clauses(&mut self, clauses: Vec<Clause>) -> Result<Vec<Clause>> {
        for (name, _) in clauses.iter().flat_map(Clause::names) {
            self.later.push((name.clone(), |name| say!(name_outside_for, name)));
        }
        self.clauses(clauses)
    }

    pub fn clauses(&mut self, clauses: Vec<Clause>) -> Result<Vec<Clause>> {
        let mut bound = Vec::new();
        for clause in clauses {
            match clause {
                Clause::If(condition) => bound.push(Clause::If(self.truth(condition)?)),
                Clause::For { name, set, .. } => {
                    let set = self.set(set)?;
                    bound.push(Clause::For { slot: self.declare(&name, false)?, name, set });
                }
                Clause::Let { name, value, .. } => match self.any(value)? {
                    value if is_short(&value) => self.define(&name, value)?,
                    value => {
                        let slot = self.declare(&name, value.is_list())?;
                        bound.push(Clause::Let { name, slot, value });
                    }
                },
                Clause::Unpack { names, set } => bound.extend(self.unpack(&names, set)?),
                Clause::Match { .. } => unreachable!("only binding makes one"),
            }
        }
        Ok(bound)
    }

    fn unpack(&mut self, names: &[Name], set: Set) -> Result<Vec<Clause>> {
        let (span, width) = (set.span, names.len());
        let columns = self.columns(set, width)?;
        let (clause, index) = self.indices(columns.len(width), span)?;
        let row: Vec<Expr> = (0..width).map(|at| columns.entry(at, width, index.clone())).collect();
        let mut clauses = vec![clause];
        if !matches!(columns, Columns::Written(_)) {
            names.iter().zip(row).try_for_each(|(name, entry)| self.define(name, entry))?;
            return Ok(clauses);
        }
        let is_repeat = self.has_row(&columns, &row, index, span)?;
        clauses.push(Clause::If(is_repeat.call(Unary::Not)));
        for (name, value) in names.iter().zip(row) {
            clauses.push(Clause::Let {
                name: name.clone(),
                slot: self.declare(name, false)?,
                value,
            });
        }
        Ok(clauses)
    }

    /// `(a, b) in I`
    pub fn is_among_tuples(&mut self, item: Expr, set: Set, span: Span) -> Result<Expr> {
        let row =
            item.kind.children().map(|x| self.number(x.clone())).collect::<Result<Vec<_>>>()?;
        let columns = self.columns(set, row.len().max(1))?;
        self.has_row(&columns, &row, columns.len(row.len().max(1)), span)
    }

    /// Whether `row` is one of the first `count` tuples.
    fn has_row(
        &mut self,
        columns: &Columns,
        row: &[Expr],
        count: Expr,
        span: Span,
    ) -> Result<Expr> {
        let (clause, index) = self.indices(count, span)?;
        let equal =
            |(at, x): (usize, &Expr)| columns.entry(at, row.len(), index.clone()).is(x.clone());
        let all = Expr::joined(Binary::And, row.iter().enumerate().map(equal));
        let each = Kind::Each(Box::new(all), vec![clause]);
        Ok(Expr::at(span, Kind::Fold(Fold::Any, Box::new(each.into()))))
    }

    /// `list * count`
    pub fn repeated(&mut self, list: Expr, count: Expr) -> Result<Kind> {
        let (name, span) = (("_".into(), list.span), list.span);
        let (times, slot) = (self.indices(count, span)?.0, self.slot(&name, false)?);
        let set = Set { family: Family::List, arguments: vec![list], span };
        Ok(Kind::Each(Box::new(Expr::slot(slot)), vec![times, Clause::For { name, slot, set }]))
    }

    /// `"ab" in list`
    pub fn stands_in(&mut self, word: Expr, list: Expr) -> Result<Kind> {
        let len = |list: &Expr| list.clone().fold(Fold::Len);
        let (clause, at) = self.indices(len(&list) + 1, word.span)?;
        let there = Kind::Slice([true; 2], Box::new([list, at.clone(), at + len(&word), 1.into()]));
        let is_there = Expr::from(Kind::Compare(Box::new([there.into(), word]))).is(0);
        Ok(Kind::Fold(Fold::Any, Box::new(Kind::Each(Box::new(is_there), vec![clause]).into())))
    }

    /// A `for` over the indices below `count`, and its variable.
    fn indices(&mut self, count: Expr, span: Span) -> Result<(Clause, Expr)> {
        let name = ("_".into(), span);
        let last = count.as_number().map_or(count - 1, |n| n.saturating_sub(1).into());
        let (slot, arguments) = (self.slot(&name, false)?, vec![0.into(), last]);
        let set = Set { family: Family::Range, arguments, span };
        Ok((Clause::For { name, slot, set }, Expr::slot(slot)))
    }

    fn columns(
        &mut self,
        Set { family, mut arguments, span }: Set,
        width: usize,
    ) -> Result<Columns> {
        let source = self.source;
        let other = || source.error(span, say!(not_tuples_of, width));
        if width > MAX_ARITY {
            return Err(source.error(span, say!(arity_limit, max_arity = MAX_ARITY)));
        } else if family == Family::List {
            let hint = say!(set_the_tuples);
            self.refuse_free(&arguments[0]).map_err(|error| error.with_hint(hint))?;
            return match self.any_or_tuples(arguments.remove(0))?.kind {
                Kind::Given(given)
                    if given.sort == Sort::Tuples(width) || given.numbers.is_empty() =>
                {
                    Ok(Columns::Known(given))
                }
                Kind::ListSlot(slot)
                    if self.open_width(&Expr::list(slot)) == Some(width as i64) =>
                {
                    Ok(Columns::Open(Expr::list(slot)))
                }
                _ => Err(other()),
            };
        }
        let row = |member: Expr| match member.kind {
            Kind::List(row) if row.len() == width && family == Family::Listed => {
                row.into_iter().map(|x| self.number(x)).collect()
            }
            _ => Err(other()),
        };
        let rows: Vec<Vec<Expr>> = arguments.into_iter().map(row).collect::<Result<_>>()?;
        let known = rows.iter().map(|row| row.iter().map(Expr::as_number).collect()).collect();
        Ok(Option::map_or(known, Columns::Written(rows), |rows| Columns::Known(Given::set(rows))))
    }

    /// How many tuples `expr` has, if it is a set of them: a parameter, or one written out as such.
    pub fn count_of_tuples(&mut self, expr: &Expr) -> Option<i64> {
        let width = match &expr.kind {
            Kind::Name(_) if self.refuse_free(expr).is_ok() => {
                let Kind::Given(given) = self.any_or_tuples(expr.clone()).ok()?.kind else {
                    return None;
                };
                let Sort::Tuples(width) = given.sort else { return None };
                return Columns::Known(given).len(width).as_number();
            }
            Kind::Arrange(Order::Bag, rows) => match &rows.kind.children().next()?.kind {
                Kind::List(row) if !row.is_empty() => row.len(),
                _ => return None,
            },
            _ => return None,
        };
        let columns = self.columns(expr.clone().into(), width).ok()?;
        columns.len(width).as_number().filter(|_| matches!(columns, Columns::Known(_)))
    }

    pub fn only_unpacked(&self, span: Span) -> Error {
        let error = self.source.error(span, say!(tuples_for_numbers));
        error.with_hint(say!(how_to_unpack))
    }
}

/// Whether it is about as quick to work `value` out again as to keep it.
fn is_short(value: &Expr) -> bool {
    let is_quick = |node: &&Expr| match &node.kind {
        Kind::Unary(operator, _) => matches!(operator, Unary::Negate | Unary::Not | Unary::Abs),
        kind => matches!(kind, Kind::Number(_) | Kind::Slot(_) | Kind::Binary(..) | Kind::If(_)),
    };
    matches!(value.kind, Kind::Given(_))
        || value.size <= LARGEST_WRITTEN_OUT && value.nodes().iter().all(is_quick)
}
