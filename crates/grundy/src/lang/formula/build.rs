//! The means to write a law's term.

use std::ops;

use crate::lang::operators::{Binary, Fold, Unary};
use crate::lang::parameters::{Given, Sort};
use crate::lang::syntax::{Clause, Expr, Family, Kind, Order, Sequence, Set};

/// The slots of a comprehension's member and of its two indices, past those of any arguments.
pub(crate) const MEMBER: usize = 40;
pub(crate) const INDEX: usize = 41;
pub(crate) const INNER_INDEX: usize = 42;

impl From<i64> for Expr {
    fn from(number: i64) -> Self {
        Kind::Number(number).into()
    }
}

impl Expr {
    pub fn slot(slot: usize) -> Self {
        Kind::Slot(slot).into()
    }

    /// `self op other`, without the operations that change nothing.
    pub fn op(self, op: Binary, other: impl Into<Self>) -> Self {
        let other = other.into();
        match (self.as_number(), op, other.as_number()) {
            (_, Binary::Add | Binary::Subtract | Binary::Xor, Some(0))
            | (_, Binary::Multiply | Binary::Divide, Some(1)) => self,
            (Some(0), Binary::Add | Binary::Xor, _) | (Some(1), Binary::Multiply, _) => other,
            (Some(0), Binary::Multiply, _) | (_, Binary::Remainder, Some(1)) => 0.into(),
            (_, Binary::Add, Some(number @ ..0)) if number > i64::MIN => self - -number,
            _ => Kind::Binary(op, Box::new([self, other])).into(),
        }
    }

    /// The law's own value, with this as its first variable.
    pub fn recall(self) -> Self {
        Kind::Itself(Box::new(self)).into()
    }

    pub fn is(self, other: impl Into<Self>) -> Self {
        self.op(Binary::Equal, other)
    }

    pub fn call(self, function: Unary) -> Self {
        Kind::Unary(function, Box::new(self)).into()
    }

    pub fn choose(self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        match [then.into(), otherwise.into()] {
            [then, otherwise] if then == otherwise => then,
            [then, otherwise] => Kind::If(Box::new([self, then, otherwise])).into(),
        }
    }

    /// The entry of `table` at this index.
    pub fn pick(self, table: Vec<i64>) -> Self {
        match table[..] {
            [first, ..] if table.iter().all(|&entry| entry == first) => first.into(),
            _ if table.iter().zip(0..).all(|(&entry, index)| entry == index) => self,
            _ => Kind::Entry(table.into(), Box::new(self)).into(),
        }
    }

    pub fn among(self, members: Vec<i64>) -> Self {
        match members[..] {
            [only] => self.is(only),
            _ => self.in_sequence(Sequence { seeds: members, factors: Vec::new(), constant: 0 }),
        }
    }

    pub fn in_sequence(self, sequence: Sequence) -> Self {
        Kind::Among(Box::new(self), Box::new(sequence)).into()
    }

    /// Whether the first slots hold one of `points`.
    pub fn among_points(points: &[&[i64]]) -> Self {
        if points.iter().all(|point| point.len() == 1) {
            return Self::slot(0).among(points.concat());
        }
        let is_at = |point: &&[i64]| {
            Self::joined(Binary::And, (0..).zip(*point).map(|(at, &x)| Self::slot(at).is(x)))
        };
        Self::joined(Binary::Or, points.iter().map(is_at))
    }

    /// With no term, it is 0.
    pub fn joined(op: Binary, terms: impl IntoIterator<Item = Self>) -> Self {
        terms.into_iter().reduce(|all, next| all.op(op, next)).unwrap_or(0.into())
    }

    pub fn at_most(self, other: impl Into<Self>) -> Self {
        self.op(Binary::LessOrEqual, other)
    }

    pub fn below(self, other: impl Into<Self>) -> Self {
        self.op(Binary::Less, other)
    }

    pub fn distance(self, other: Self) -> Self {
        (self - other).call(Unary::Abs)
    }

    /// The opposite condition, as a person would put it.
    pub fn negated(self) -> Self {
        let Kind::Binary(op, both) = &self.kind else {
            return match self.kind {
                Kind::Unary(Unary::Not, test) => *test,
                Kind::Fold(fold @ (Fold::All | Fold::Any), each)
                    if matches!(each.kind, Kind::Each(..)) =>
                {
                    let Kind::Each(test, clauses) = each.kind else {
                        unreachable!("it was just matched")
                    };
                    let opposite = Self::from(Kind::Each(Box::new(test.negated()), clauses));
                    opposite.fold(if fold == Fold::All { Fold::Any } else { Fold::All })
                }
                _ => self.call(Unary::Not),
            };
        };
        let [x, y] = (**both).clone();
        let is_parity = matches!(&x.kind, Kind::Binary(Binary::Remainder, both) if both[1].as_number() == Some(2));
        match (op, y.as_number()) {
            (Binary::Equal, Some(rest @ (0 | 1))) if is_parity => x.is(1 - rest),
            (Binary::Equal, _) => x.op(Binary::Unequal, y),
            (Binary::Unequal, _) => x.is(y),
            (Binary::Less, _) => y.at_most(x),
            (Binary::LessOrEqual, _) => y.below(x),
            _ => self.call(Unary::Not),
        }
    }

    /// As [`choose`](Self::choose) among conditions, for which 1 and 0 may stand.
    pub fn decide(self, then: Self, otherwise: Self) -> Self {
        match (then.as_number(), otherwise.as_number()) {
            (Some(1), Some(0)) => self,
            (Some(0), Some(1)) => self.negated(),
            (Some(1), None) => self.op(Binary::Or, otherwise),
            (Some(_), None) => self.negated().op(Binary::And, otherwise),
            (None, Some(0)) => self.op(Binary::And, then),
            (None, Some(_)) => self.negated().op(Binary::Or, then),
            _ => self.choose(then, otherwise),
        }
    }

    pub fn has_digit(self, digit: i64, base: Self) -> Self {
        let set = Set { family: Family::Digits, span: self.span, arguments: vec![self, base] };
        Kind::Member(Box::new(digit.into()), Box::new(set)).into()
    }

    pub fn list(slot: usize) -> Self {
        Kind::ListSlot(slot).into()
    }

    pub fn letter(code: i64) -> Self {
        Kind::Given(Given::new(vec![code], Sort::Text)).into()
    }

    pub fn fold(self, fold: Fold) -> Self {
        Kind::Fold(fold, Box::new(self)).into()
    }

    pub fn total(self, op: Binary) -> Self {
        self.fold(Fold::By(op))
    }

    pub fn arranged(self, order: Order) -> Self {
        Kind::Arrange(order, Box::new(self)).into()
    }

    pub fn member(&self, index: impl Into<Self>) -> Self {
        Kind::Index(Box::new([self.clone(), index.into()])).into()
    }

    /// `self for x in list`, where x is [`MEMBER`].
    pub fn for_each(self, list: &Self) -> Self {
        self.within(MEMBER, Family::List, vec![list.clone()])
    }

    /// `self for i in first..last`, where i is `slot`.
    pub fn for_range(self, slot: usize, first: impl Into<Self>, last: Self) -> Self {
        self.within(slot, Family::Range, vec![first.into(), last])
    }

    fn within(self, slot: usize, family: Family, arguments: Vec<Self>) -> Self {
        let (name, set) = ((String::new(), self.span), Set { family, arguments, span: self.span });
        self.with_clause(Clause::For { name, slot, set })
    }

    /// This comprehension, for just the members that pass `test`.
    pub fn only(self, test: Self) -> Self {
        self.with_clause(Clause::If(test))
    }

    fn with_clause(self, clause: Clause) -> Self {
        match self.kind {
            Kind::Each(item, clauses) => Kind::Each(item, [clauses, vec![clause]].concat()),
            _ => Kind::Each(Box::new(self), vec![clause]),
        }
        .into()
    }

    /// This term, with `new` wherever it has `old`.
    pub fn replaced(&self, old: &Self, new: &Self) -> Self {
        self.rewritten(&|node| (node == old).then(|| new.clone()))
    }

    /// This term, with what `change` gives for a node in place of it and of all within it.
    pub fn rewritten(&self, change: &dyn Fn(&Self) -> Option<Self>) -> Self {
        change(self).unwrap_or_else(|| {
            let mut kind = self.kind.clone();
            kind.children_mut().for_each(|child| *child = child.rewritten(change));
            Self::at(self.span, kind)
        })
    }

    /// (p x + sqrt(d) x) / q rounded down, in whole numbers, where x is this term.
    pub fn times_surd(self, [p, d, q]: [i64; 3]) -> Self {
        let root = (Self::from(d) * self.clone() * self.clone()).call(Unary::Isqrt);
        let multiple = Self::from(p.abs()) * self;
        (if p < 0 { root - multiple } else { multiple + root }) / q
    }
}

macro_rules! operators {
    ($($operator:ident :: $method:ident => $op:ident),*) => {$(
        impl<T: Into<Expr>> ops::$operator<T> for Expr {
            type Output = Expr;

            fn $method(self, other: T) -> Expr {
                self.op(Binary::$op, other)
            }
        }
    )*};
}

operators!(Add::add => Add, Sub::sub => Subtract, Mul::mul => Multiply, Div::div => Divide, Rem::rem => Remainder, BitXor::bitxor => Xor);

#[test]
fn adding_the_least_word_is_no_subtraction() {
    let sum = Expr::slot(0) + i64::MIN;
    assert_eq!(sum.kind, Kind::Binary(Binary::Add, Box::new([Expr::slot(0), i64::MIN.into()])));
}
