//! The one walk of an expression's tree, on machine words for a rule and on any size for a law.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use crate::lang::operators::{Binary, Fault, Unary};
use crate::lang::syntax::{Expr, Kind, Sequence, Set};

/// The numbers that an expression is evaluated on.
pub(crate) trait Whole: From<i64> + Into<IBig> {
    fn is_zero(&self) -> bool;
    fn unary(operator: Unary, x: Self) -> Result<Self, Fault>;
    fn binary(operator: Binary, x: Self, y: Self) -> Result<Self, Fault>;
}

impl Whole for i64 {
    #[inline(always)]
    fn is_zero(&self) -> bool {
        *self == 0
    }

    #[inline(always)]
    fn unary(operator: Unary, x: Self) -> Result<Self, Fault> {
        operator.apply(x)
    }

    #[inline(always)]
    fn binary(operator: Binary, x: Self, y: Self) -> Result<Self, Fault> {
        operator.apply(x, y)
    }
}

/// What gives an expression its names, its sets and its calls to itself.
pub(crate) trait Scope: Copy {
    type Number: Whole;
    type Error;

    fn slot(self, slot: usize) -> Self::Number;

    /// The least member by [`Binary::Min`], and otherwise the largest, unless there is none.
    fn extreme(self, which: Binary, set: &Set) -> Result<Option<Self::Number>, Self::Error>;

    fn contains(self, set: &Set, item: Self::Number) -> Result<bool, Self::Error>;

    /// The law's own value with this as its first variable, unless it is not known.
    fn itself(self, argument: Self::Number) -> Result<Option<Self::Number>, Self::Error>;

    /// The value of a kind that reads a list.
    fn of_lists(self, _: &Kind) -> Result<Result<Self::Number, Fault>, Self::Error> {
        Ok(Err(phrase!(law_not_worked_out)))
    }

    fn fault(self, expr: &Expr, cause: Fault) -> Self::Error;

    #[inline]
    fn evaluate(self, expr: &Expr) -> Result<Self::Number, Self::Error> {
        match expr.kind {
            Kind::Number(number) => Ok(number.into()),
            Kind::Slot(slot) => Ok(self.slot(slot)),
            _ => operate(self, expr),
        }
    }
}

fn operate<S: Scope>(scope: S, expr: &Expr) -> Result<S::Number, S::Error> {
    let result = match &expr.kind {
        Kind::Unary(operator, x) => Whole::unary(*operator, scope.evaluate(x)?),
        Kind::Binary(operator, both) => match scope.evaluate(&both[0])? {
            left if operator.is_decided_by((!left.is_zero()).into()) => Ok(left),
            left => Whole::binary(*operator, left, scope.evaluate(&both[1])?),
        },
        kind => look_up(scope, kind)?,
    };
    result.map_err(|cause| scope.fault(expr, cause))
}

/// The rarer kinds, kept out of the way of arithmetic.
#[inline(never)]
fn look_up<S: Scope>(scope: S, kind: &Kind) -> Result<Result<S::Number, Fault>, S::Error> {
    let truth = |holds: bool| S::Number::from(holds.into());
    Ok(match kind {
        Kind::Extreme(which, set) => scope.extreme(*which, set)?.ok_or(phrase!(empty_set)),
        Kind::Member(item, set) => Ok(truth(scope.contains(set, scope.evaluate(item)?)?)),
        Kind::If(three) => Ok(scope.evaluate(branch(scope, three)?)?),
        Kind::Entry(table, index) => {
            let index = usize::try_from(scope.evaluate(index)?.into()).ok();
            let entry = index.and_then(|index| table.get(index));
            entry.map(|&entry| entry.into()).ok_or(phrase!(no_such_entry))
        }
        Kind::Among(item, sequence) => {
            let is_member = sequence.contains(&scope.evaluate(item)?.into());
            is_member.map(truth).ok_or(phrase!(sequence_does_not_rise))
        }
        Kind::Itself(argument) => {
            scope.itself(scope.evaluate(argument)?)?.ok_or(phrase!(call_not_smaller))
        }
        kind => scope.of_lists(kind)?,
    })
}

/// The side of a [`Kind::If`] that counts.
pub(crate) fn branch<S: Scope>(
    scope: S,
    [test, then, otherwise]: &[Expr; 3],
) -> Result<&Expr, S::Error> {
    Ok(if scope.evaluate(test)?.is_zero() { otherwise } else { then })
}

impl Sequence {
    /// `None` if the sequence stops rising, or is too slow, before it gets there.
    fn contains(&self, number: &IBig) -> Option<bool> {
        const MOST_WORK: usize = 1 << 30;
        if self.factors.is_empty() {
            return Some(i64::try_from(number).is_ok_and(|number| self.seeds.contains(&number)));
        }
        let mut latest: Vec<IBig> = self.seeds.iter().rev().map(|&seed| seed.into()).collect();
        if *number <= latest[0] {
            return Some(latest.contains(number));
        }
        for _ in 0..MOST_WORK / (256 + number.bit_len() / 64) {
            let next = self
                .factors
                .iter()
                .zip(&latest)
                .map(|(&factor, member)| member * factor)
                .sum::<IBig>()
                + self.constant;
            if next >= *number || next <= latest[0] {
                return (next > latest[0]).then_some(next == *number);
            }
            latest.truncate(self.factors.len());
            latest.insert(0, next);
        }
        None
    }
}
