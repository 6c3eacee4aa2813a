//! A law as an expression in a position's numbers and the parameters, and the means to build one.

mod evaluate;
mod words;

use std::ops;

use dashu_int::IBig;

use super::operators::{Binary, Unary};
use super::syntax::{Expr, Kind, Sequence};
use crate::base::{Budget, Result};

/// A law of values, or if its term is a condition, of losing positions.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    /// The position's names, then those of the free parameters.
    pub names: Vec<String>,
    pub arity: usize,
    pub term: Expr,
    /// The same law in a form that takes fewer steps.
    pub quick: Option<Expr>,
    /// What the parameters must meet.
    pub domain: Option<Expr>,
    /// True where a position may be a draw, if any is.
    pub draws: Option<Expr>,
}

impl Formula {
    pub fn new(names: &[&str], term: Expr) -> Self {
        let (arity, names) = (names.len(), names.iter().map(|&name| name.into()).collect());
        Self { names, arity, term, quick: None, domain: None, draws: None }
    }

    /// Whether it speaks of these parameters. No table has shown one of 0.
    pub fn covers(&self, arguments: &[IBig], budget: &Budget) -> Result<bool> {
        let holds = self.domain.as_ref().map(|domain| domain.evaluate(arguments, budget));
        let holds = holds.transpose()?.is_none_or(|holds| holds == Some(IBig::ONE));
        Ok(holds && !arguments[self.arity..].contains(&IBig::ZERO))
    }

    pub fn quickest(&self) -> &Expr {
        self.quick.as_ref().unwrap_or(&self.term)
    }
}

/// What a law calls the numbers of a position that has no names of its own.
pub(crate) fn default_names(arity: usize) -> Vec<String> {
    if arity == 1 { vec!["n".into()] } else { ('a'..='z').take(arity).map(String::from).collect() }
}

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
            (_, Binary::Add, Some(number @ ..0)) => self - -number,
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

    /// This expression and all within it.
    pub fn nodes(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.kind.children().flat_map(Self::nodes)).collect()
    }

    pub fn is_recurrence(&self) -> bool {
        self.nodes().iter().any(|node| matches!(node.kind, Kind::Itself(_)))
    }

    pub fn is_condition(&self) -> bool {
        match &self.kind {
            Kind::Binary(op, _) => {
                matches!(
                    op,
                    Binary::Equal
                        | Binary::Unequal
                        | Binary::Less
                        | Binary::LessOrEqual
                        | Binary::And
                        | Binary::Or
                )
            }
            Kind::If(three) => three[1].is_condition(),
            kind => matches!(kind, Kind::Among(..)),
        }
    }

    /// About how long it is to write.
    pub fn length(&self) -> usize {
        let listed = |node: &&Self| match &node.kind {
            Kind::Entry(list, _) => list.len(),
            Kind::Among(_, sequence) => sequence.seeds.len(),
            _ => 1,
        };
        self.nodes().iter().map(listed).sum()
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
