//! Binds expressions, and sees that each is a number or a list as its place needs.

use super::scope::Binder;
use crate::base::text::quote;
use crate::base::{Error, Result};
use crate::lang::operators::{Binary, Fold, Unary};
use crate::lang::parameters::{Given, Sort};
use crate::lang::syntax::{Expr, Family, Kind, Set};

/// A parameter's set of at most so many is as if it were written out, for shapes and proofs.
const MOST_WRITTEN_OUT: usize = 200;

impl Binder<'_> {
    pub fn number(&mut self, expr: Expr) -> Result<Expr> {
        self.any(expr).and_then(|bound| self.as_number(bound))
    }

    /// As in Python, a list is true unless it is empty.
    pub fn truth(&mut self, expr: Expr) -> Result<Expr> {
        let (span, bound) = (expr.span, self.any(expr)?);
        Ok(if bound.is_list() {
            Expr::at(span, Kind::Fold(Fold::Len, Box::new(bound)))
        } else {
            bound
        })
    }

    pub fn list(&mut self, expr: Expr) -> Result<Expr> {
        self.refuse_free(&expr)?;
        match self.any(expr)? {
            bound if bound.is_list() => Ok(bound),
            bound => {
                let error = self.source.error(bound.span, say!(number_for_list));
                Err(error.with_hint(say!(how_to_name_lists)))
            }
        }
    }

    /// Only a number can be left free.
    pub fn refuse_free(&self, expr: &Expr) -> Result<()> {
        match &expr.kind {
            Kind::Name(name) if self.is_free(name) => {
                let error = self.source.error(expr.span, say!(has_no_value, name = quote(name)));
                Err(error.with_hint(say!(set_the_set, name)))
            }
            _ => Ok(()),
        }
    }

    /// A string of one character is that character.
    pub fn as_number(&self, bound: Expr) -> Result<Expr> {
        let span = bound.span;
        match bound.kind {
            _ if !bound.is_list() => Ok(bound),
            Kind::Given(Given { numbers, sort: Sort::Text }) if numbers.len() == 1 => {
                Ok(Expr::at(span, Kind::Number(numbers[0])))
            }
            Kind::If(three) => {
                let [test, then, otherwise] = *three;
                let three = [test, self.as_number(then)?, self.as_number(otherwise)?];
                Ok(Expr::at(span, Kind::If(Box::new(three))))
            }
            _ => Err(self.not_a_number(&bound)),
        }
    }

    fn not_a_number(&self, list: &Expr) -> Error {
        let text = self.source.at(list.span);
        if let (Kind::Members(_), Some((name, _))) = (&list.kind, text.split_once('('))
            && name.starts_with(char::is_alphabetic)
            && !text.contains("..")
        {
            let error = self.source.error(list.span, say!(set_for_number, name));
            return error.with_hint(say!(take_members, name));
        }
        let error = self.source.error(list.span, say!(list_for_number));
        error.with_hint(match list.kind {
            _ if list.is_string() => say!(strings_are_lists),
            Kind::List(_) | Kind::Each(..) if text.ends_with(']') => say!(list_comes_first),
            _ => say!(how_to_use_lists),
        })
    }

    pub fn any(&mut self, expr: Expr) -> Result<Expr> {
        let bound = self.any_or_tuples(expr)?;
        match bound.kind {
            Kind::Given(Given { sort: Sort::Tuples(_), .. }) => Err(self.only_unpacked(bound.span)),
            _ => Ok(bound),
        }
    }

    pub fn any_or_tuples(&mut self, Expr { kind, span, .. }: Expr) -> Result<Expr> {
        let kind = match kind {
            Kind::Name(name) => return Ok(Expr { span, ..self.look_up(&name, span)? }),
            Kind::Unary(operator, x) => {
                let x = if operator == Unary::Not { self.truth(*x) } else { self.number(*x) }?;
                Kind::Unary(operator, Box::new(x)).worked_out()
            }
            Kind::Binary(operator, both) => self.binary(operator, *both)?,
            Kind::If(three) => {
                let [test, then, otherwise] = *three;
                let (test, mut sides) =
                    (self.truth(test)?, [self.any(then)?, self.any(otherwise)?]);
                if sides[0].is_list() != sides[1].is_list() {
                    sides = self.as_numbers(sides)?;
                }
                let [then, otherwise] = sides;
                Kind::If(Box::new([test, then, otherwise]))
            }
            Kind::Member(item, set) if matches!(item.kind, Kind::List(_)) => {
                return self.is_among_tuples(*item, *set, span);
            }
            Kind::Member(item, set) if set.family == Family::List && item.is_string() => {
                let Set { mut arguments, span: place, .. } = *set;
                let (word, list) = (self.any(*item)?, self.list(arguments.remove(0))?);
                match self.as_number(word.clone()) {
                    Ok(letter) => {
                        let set = Set { family: Family::List, arguments: vec![list], span: place };
                        Kind::Member(Box::new(letter), Box::new(set))
                    }
                    Err(_) => self.stands_in(word, list)?,
                }
            }
            Kind::Member(item, set) => {
                Kind::Member(Box::new(self.number(*item)?), Box::new(self.set(*set)?))
            }
            Kind::Extreme(which, set) => Kind::Extreme(which, Box::new(self.set(*set)?)),
            Kind::Members(set) => Kind::Members(Box::new(self.set(*set)?)),
            Kind::List(items) => {
                Kind::List(items.into_iter().map(|item| self.item(item)).collect::<Result<_>>()?)
            }
            Kind::Spread(_) => return Err(self.source.error(span, say!(star_out_of_place))),
            Kind::Each(item, clauses) => self.apart(|binder| {
                let clauses = binder.clauses(clauses)?;
                Ok(Kind::Each(Box::new(binder.number(*item)?), clauses))
            })?,
            Kind::Arrange(order, list) => Kind::Arrange(order, Box::new(self.list(*list)?)),
            Kind::Fold(fold, list) => {
                match self.count_of_tuples(&list).filter(|_| fold == Fold::Len) {
                    Some(count) => Kind::Number(count),
                    None => {
                        let list = self.list(*list)?;
                        let width = self.open_width(&list).filter(|_| fold == Fold::Len);
                        (list.fold(fold) / width.unwrap_or(1)).kind
                    }
                }
            }
            Kind::Index(both) => {
                let [list, index] = *both;
                Kind::Index(Box::new([self.list(list)?, self.number(index)?]))
            }
            Kind::Slice(has_ends, four) => {
                let [list, from, to, step] = *four;
                let four =
                    [self.list(list)?, self.number(from)?, self.number(to)?, self.number(step)?];
                Kind::Slice(has_ends, Box::new(four))
            }
            mut of_numbers => {
                for child in of_numbers.children_mut() {
                    *child = self.number(std::mem::replace(child, 0.into()))?;
                }
                of_numbers
            }
        };
        Ok(Expr::at(span, kind))
    }

    /// Binds a comprehension, whose names are its own.
    pub fn apart<T>(&mut self, bind: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (outer, start) = (self.innermost, self.scope.len());
        self.innermost = start;
        let bound = bind(self);
        self.scope.truncate(start);
        self.innermost = outer;
        bound
    }

    fn as_numbers(&self, [x, y]: [Expr; 2]) -> Result<[Expr; 2]> {
        Ok([self.as_number(x)?, self.as_number(y)?])
    }

    fn binary(&mut self, operator: Binary, [x, y]: [Expr; 2]) -> Result<Kind> {
        let both = match operator {
            Binary::And | Binary::Or => [self.truth(x)?, self.truth(y)?],
            _ => [self.any(x)?, self.any(y)?],
        };
        let are_lists = both.iter().all(Expr::is_list);
        if are_lists && operator == Binary::Add {
            return Ok(Kind::List(both.map(Expr::spread).into()));
        } else if are_lists && operator.compares() {
            let order = Expr::at(both[0].span.to(both[1].span), Kind::Compare(Box::new(both)));
            return Ok(Kind::Binary(operator, Box::new([order, 0.into()])));
        }
        if operator == Binary::Multiply && both[0].is_list() != both[1].is_list() {
            let [x, y] = both;
            return if x.is_list() { self.repeated(x, y) } else { self.repeated(y, x) };
        }
        Ok(Kind::Binary(operator, Box::new(self.as_numbers(both)?)).worked_out())
    }

    /// A string's characters are members of the list around it.
    fn item(&mut self, item: Expr) -> Result<Expr> {
        if let Kind::Spread(list) = item.kind {
            return self.list(*list).map(Expr::spread);
        }
        let bound = self.any(item)?;
        self.as_number(bound.clone())
            .or_else(|error| if bound.is_string() { Ok(bound.spread()) } else { Err(error) })
    }

    pub fn set(&mut self, Set { family, mut arguments, span }: Set) -> Result<Set> {
        if family != Family::List {
            if arguments.iter().any(|member| matches!(member.kind, Kind::List(_))) {
                return Err(self.only_unpacked(span));
            }
            let arguments = arguments.into_iter().map(|x| self.number(x)).collect::<Result<_>>()?;
            return Ok(Set { family, arguments, span });
        }
        self.refuse_free(&arguments[0])?;
        let list = self.any(arguments.remove(0))?;
        match &list.kind {
            Kind::Given(Given { numbers, sort: Sort::Set })
                if numbers.len() <= MOST_WRITTEN_OUT =>
            {
                let arguments = numbers.iter().map(|&x| Expr::at(span, Kind::Number(x))).collect();
                Ok(Set { family: Family::Listed, arguments, span })
            }
            _ if list.is_list() => Ok(Set { family, arguments: vec![list], span }),
            _ => Err(self
                .source
                .error(span, say!(number_for_set))
                .with_hint(say!(how_to_write_sets))),
        }
    }
}
