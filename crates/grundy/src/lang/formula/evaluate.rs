//! Evaluates a law exactly, on numbers of any size. A condition gives 1 or 0. Division and xor have
//! no value if an operand is negative, so that the code of a law means the same in every language.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, SquareRoot};

use crate::base::{Budget, Result};
use crate::lang::eval::{Scope, Whole, branch};
use crate::lang::operators::{Binary, Fault, Unary};
use crate::lang::syntax::{Expr, Kind, Set};
use crate::math::Natural;

/// The most calls that a recurrence may have waiting.
const MOST_WAITING: usize = 20_000;
const UNDEFINED: Fault = phrase!(law_not_worked_out);

/// Why a term has no value yet.
enum Gap {
    /// It has none, or none within reach.
    Undefined,
    /// It is the law's value at this argument.
    Becomes(IBig),
    /// It needs the law's value at this argument.
    Needs(IBig),
}

impl Expr {
    /// The value at `variables`, or `None` where there is none within reach.
    pub fn evaluate(&self, variables: &[IBig], budget: &Budget) -> Result<Option<IBig>> {
        let (mut variables, mut waiting, mut inner) = (variables.to_vec(), Vec::new(), None);
        for step in 1u64.. {
            if step.is_multiple_of(1 << 10) {
                budget.step(phrase!(unit_steps), step, None)?;
            }
            match (Call { variables: &variables, inner: inner.take().as_ref() }).last(self) {
                Ok(value) => match waiting.pop() {
                    Some(argument) => (variables[0], inner) = (argument, Some(value)),
                    None => return Ok(Some(value)),
                },
                // An argument that does not fall might never end.
                Err(Gap::Becomes(next) | Gap::Needs(next))
                    if next >= variables[0] || next < IBig::ZERO =>
                {
                    break;
                }
                Err(Gap::Becomes(next)) => variables[0] = next,
                Err(Gap::Needs(next)) if waiting.len() < MOST_WAITING => {
                    waiting.push(std::mem::replace(&mut variables[0], next));
                }
                Err(_) => break,
            }
        }
        Ok(None)
    }
}

/// One call of a law.
#[derive(Clone, Copy)]
struct Call<'a> {
    variables: &'a [IBig],
    /// The value of its call to itself, once that is known.
    inner: Option<&'a IBig>,
}

impl Call<'_> {
    /// The value of `expr`, which is that of the law. A call to itself there need not wait.
    fn last(self, expr: &Expr) -> Result<IBig, Gap> {
        match &expr.kind {
            Kind::If(three) => self.last(branch(self, three)?),
            Kind::Itself(argument) => Err(Gap::Becomes(self.evaluate(argument)?)),
            _ => self.evaluate(expr),
        }
    }
}

impl Scope for Call<'_> {
    type Number = IBig;
    type Error = Gap;

    fn slot(self, slot: usize) -> IBig {
        self.variables[slot].clone()
    }

    fn extreme(self, _: Binary, _: &Set) -> Result<Option<IBig>, Gap> {
        Err(Gap::Undefined)
    }

    fn contains(self, _: &Set, _: IBig) -> Result<bool, Gap> {
        Err(Gap::Undefined)
    }

    fn itself(self, argument: IBig) -> Result<Option<IBig>, Gap> {
        self.inner.cloned().map(Some).ok_or(Gap::Needs(argument))
    }

    fn fault(self, _: &Expr, _: Fault) -> Gap {
        Gap::Undefined
    }
}

impl Whole for IBig {
    fn is_zero(&self) -> bool {
        Self::is_zero(self)
    }

    fn unary(operator: Unary, x: Self) -> Result<Self, Fault> {
        let x = Natural::try_from(x).map_err(|_| UNDEFINED)?;
        Ok(match operator {
            Unary::Isqrt => x.sqrt().into(),
            Unary::Twos => x.trailing_zeros().unwrap_or(0).into(),
            Unary::Popcount => x.count_ones().into(),
            Unary::Bitlen => x.bit_len().into(),
            _ => operator.of_factors(&x).ok_or(UNDEFINED)?.into(),
        })
    }

    fn binary(operator: Binary, x: Self, y: Self) -> Result<Self, Fault> {
        Ok(match operator {
            _ if operator.needs_naturals_in_a_law() && (x < Self::ZERO || y < Self::ZERO) => {
                return Err(UNDEFINED);
            }
            Binary::Divide | Binary::Remainder if y.is_zero() => return Err(UNDEFINED),
            Binary::Add => x + y,
            Binary::Subtract => x - y,
            Binary::Multiply => x * y,
            Binary::Divide => x / y,
            Binary::Remainder => x % y,
            Binary::Xor => x ^ y,
            Binary::Min => x.min(y),
            Binary::Max => x.max(y),
            Binary::Equal => (x == y).into(),
            Binary::Unequal => (x != y).into(),
            Binary::Less => (x < y).into(),
            Binary::LessOrEqual => (x <= y).into(),
            Binary::And | Binary::Or => y,
            _ => return Err(UNDEFINED),
        })
    }
}
