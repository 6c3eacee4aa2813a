//! How large an expression can be, and whether it can be negative.

use dashu_int::ops::{BitTest, SquareRoot};

use crate::lang::operators::{Binary, Fold, Unary};
use crate::lang::rule::Term;
use crate::lang::syntax::{Clause, Expr, Family, Kind, Set};
use crate::math::Natural;

/// Bounds on some variables, none of which is negative.
#[derive(Clone)]
pub(crate) struct Sizes {
    /// For each slot, its number or the members of its list.
    pub most: Vec<Natural>,
    /// The most members of a list.
    pub longest: Natural,
    /// The largest number that code meets on its way to the variables.
    pub beside: Natural,
    /// A bit for each variable of a comprehension that may be negative after all.
    pub signed: u64,
}

impl Sizes {
    pub fn new(most: Vec<Natural>) -> Self {
        Self { most, longest: 1_000_000u32.into(), beside: Natural::ZERO, signed: 0 }
    }

    /// Bounds on the size of the value or the members of `term`, and of all on the way to it.
    pub fn of(&self, term: &Expr) -> (Natural, Natural) {
        if let Kind::Each(item, clauses) = &term.kind {
            return self.of_each(item, clauses);
        }
        let (values, peaks): (Vec<_>, Vec<_>) =
            term.kind.children().map(|child| self.of(child)).unzip();
        let largest = |numbers: &[i64]| {
            Natural::from(numbers.iter().map(|x| x.unsigned_abs()).max().unwrap_or(0))
        };
        let (top, mut within) = (values.iter().max().cloned().unwrap_or_default(), Natural::ZERO);
        let are_naturals = !term.kind.children().any(|child| child.may_be_negative(self.signed));
        let value = match &term.kind {
            Kind::Number(number) => number.unsigned_abs().into(),
            Kind::Entry(table, _) => largest(table),
            Kind::Given(given) => largest(&given.numbers),
            Kind::Among(_, sequence) => {
                let factor: u64 = sequence.factors.iter().map(|x| x.unsigned_abs()).sum();
                within = top * factor + sequence.constant.unsigned_abs();
                Natural::ONE
            }
            Kind::Unary(Unary::Isqrt, _) => {
                within = &top + 1u8;
                top.sqrt()
            }
            Kind::Unary(Unary::LeastPrimeRank, _) => top + 1u8,
            Kind::Unary(Unary::Abs | Unary::Lowbit | Unary::Highbit | Unary::Negate, _) => top,
            Kind::Unary(..) | Kind::Binary(Binary::Zeros, _) => (top.bit_len() + 1).into(),
            Kind::Fold(Fold::By(Binary::Add), list) => top * self.count(list),
            Kind::Fold(Fold::By(Binary::Xor | Binary::BitOr), _)
            | Kind::Binary(Binary::Xor | Binary::BitOr | Binary::BitAnd, _) => {
                (Natural::ONE << top.bit_len()) - u8::from(are_naturals)
            }
            Kind::Fold(Fold::By(_), _) => top,
            Kind::Fold(_, list) => self.count(list),
            Kind::Slot(slot) | Kind::ListSlot(slot) => {
                self.most.get(*slot).cloned().unwrap_or_default()
            }
            Kind::Itself(_) => self.most.iter().max().cloned().unwrap_or_default(),
            Kind::Binary(Binary::Subtract, _) if are_naturals => top,
            Kind::Binary(Binary::Add | Binary::Subtract, _) => &values[0] + &values[1],
            Kind::Binary(Binary::Multiply, _) => &values[0] * &values[1],
            Kind::Binary(Binary::Power, _) => match usize::try_from(&values[1]) {
                Ok(exponent @ ..=128) if values[0].bit_len() <= 128 => {
                    values[0].pow(exponent) + 1u8
                }
                _ => Natural::ONE << 256,
            },
            Kind::Binary(Binary::ShiftLeft, _) => {
                &values[0] << values[1].clone().try_into().unwrap_or(256).min(256)
            }
            Kind::Binary(Binary::Remainder, _) if !are_naturals => values[1].clone(),
            Kind::Binary(Binary::Min | Binary::Remainder, _) if are_naturals => {
                values[0].clone().min(values[1].clone())
            }
            Kind::Binary(Binary::Divide, both) if are_naturals => {
                &values[0] / both[1].as_number().map_or(1, |divisor| divisor.unsigned_abs().max(1))
            }
            Kind::Index(_) => values[0].clone(),
            Kind::Binary(op, _) if op.compares() => Natural::ONE,
            _ => top + u8::from(term.is_condition()),
        };
        (value.clone(), peaks.into_iter().chain([value, within]).max().unwrap_or_default())
    }

    fn of_each(&self, item: &Expr, clauses: &[Clause]) -> (Natural, Natural) {
        let mut inner = self.clone();
        let peak = clauses.iter().map(|clause| inner.bind(clause)).max().unwrap_or_default();
        let (value, own) = inner.of(item);
        (value, own.max(peak))
    }

    /// Raises `reach` to the largest of each field among the parts that `terms` leave under `clauses`.
    pub fn raise(&self, terms: &[Term], clauses: &[Clause], reach: &mut [Natural]) {
        let mut inner = self.clone();
        clauses.iter().for_each(|clause| drop(inner.bind(clause)));
        for term in terms {
            match term {
                Term::Part(fields) => {
                    for (most, field) in reach.iter_mut().zip(fields) {
                        *most = inner.of(field).0.max(most.clone());
                    }
                }
                Term::Repeat(terms, _) => inner.raise(terms, &[], reach),
                Term::Each(terms, clauses) => inner.raise(terms, clauses, reach),
            }
        }
    }

    /// Notes the variable of `clause`, and returns the largest number on the way to it.
    fn bind(&mut self, clause: &Clause) -> Natural {
        let (values, peaks): (Vec<_>, Vec<_>) =
            clause.expressions().iter().map(|expr| self.of(expr)).unzip();
        if let Clause::For { slot, .. } | Clause::Let { slot, .. } = clause {
            self.most.resize(self.most.len().max(slot + 1), Natural::ZERO);
            self.most[*slot] = values.into_iter().max().unwrap_or_default();
        }
        self.signed = clause.signs(self.signed);
        peaks.into_iter().max().unwrap_or_default()
    }

    /// The most members that `list` can have.
    fn count(&self, list: &Expr) -> Natural {
        match &list.kind {
            Kind::Members(set) => self.span(set),
            Kind::Each(_, clauses) => {
                let (mut inner, mut count) = (self.clone(), Natural::ONE);
                for clause in clauses {
                    if let Clause::For { set, .. } = clause {
                        count *= inner.span(set);
                    }
                    inner.bind(clause);
                }
                count
            }
            _ => self.longest.clone(),
        }
    }

    fn span(&self, set: &Set) -> Natural {
        match set.family {
            Family::Range => set.arguments.iter().map(|end| self.of(end).0).sum::<Natural>() + 1u8,
            _ => self.longest.clone(),
        }
    }
}

impl Clause {
    /// `signed`, with a bit for the slot that it binds if that may be negative.
    pub fn signs(&self, signed: u64) -> u64 {
        let (slot, sources) = match self {
            Self::For { slot, set, .. } if set.family == Family::Range => {
                (slot, &set.arguments[..1])
            }
            Self::For { slot, .. } | Self::Let { slot, .. } => (slot, self.expressions()),
            _ => return signed,
        };
        signed | u64::from(sources.iter().any(|source| source.may_be_negative(signed))) << slot
    }
}

impl Expr {
    /// Whether it or a member of it may be, when only the slots that have a bit in `signed` may.
    pub fn may_be_negative(&self, signed: u64) -> bool {
        match &self.kind {
            Kind::Number(number) => *number < 0,
            Kind::Slot(slot) | Kind::ListSlot(slot) => signed >> slot & 1 == 1,
            Kind::Entry(table, _) => table.iter().any(|&x| x < 0),
            Kind::Given(given) => given.numbers.iter().any(|&x| x < 0),
            Kind::Unary(function, _) => *function == Unary::Negate,
            Kind::Binary(Binary::Subtract, _) | Kind::Compare(_) => true,
            Kind::Binary(Binary::Remainder, both) => both[1].may_be_negative(signed),
            Kind::Binary(op, _) if op.compares() || *op == Binary::Gcd => false,
            Kind::Index(both) => both[0].may_be_negative(signed),
            Kind::Slice(_, four) => four[0].may_be_negative(signed),
            Kind::If(three) => three[1..].iter().any(|side| side.may_be_negative(signed)),
            Kind::Fold(Fold::By(_), list) => list.may_be_negative(signed),
            Kind::Fold(..) | Kind::Member(..) | Kind::Among(..) => false,
            Kind::Each(item, clauses) => item.may_be_negative(
                clauses.iter().fold(signed, |signed, clause| clause.signs(signed)),
            ),
            kind => kind.children().any(|child| child.may_be_negative(signed)),
        }
    }
}
