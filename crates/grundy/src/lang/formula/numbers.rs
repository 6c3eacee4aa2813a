//! The two kinds of number that a law is worked out on. Machine words spare most of the work.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRem, Gcd, SquareRoot, UnsignedAbs};

use crate::lang::eval::Whole;
use crate::lang::operators::{Binary, Fault, Unary};
use crate::lang::schema::Member;
use crate::math::{Natural, index, is_prime};

const UNDEFINED: Fault = phrase!(law_not_worked_out);

/// What a law's arguments are kept as.
pub(crate) trait Stored: Member {
    type Number: Whole + Clone + Ord;

    fn number(&self) -> Self::Number;

    fn small(number: Self::Number) -> Option<i64>;
}

impl Stored for i64 {
    type Number = Word;

    fn number(&self) -> Word {
        Word(*self)
    }

    fn small(Word(number): Word) -> Option<i64> {
        Some(number)
    }
}

impl Stored for IBig {
    type Number = Self;

    fn number(&self) -> Self {
        self.clone()
    }

    fn small(number: Self) -> Option<i64> {
        number.try_into().ok()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Word(pub i64);

impl From<i64> for Word {
    fn from(number: i64) -> Self {
        Self(number)
    }
}

impl From<Word> for IBig {
    fn from(Word(number): Word) -> Self {
        number.into()
    }
}

impl Whole for Word {
    fn is_zero(&self) -> bool {
        self.0 == 0
    }

    fn unary(operator: Unary, Self(x): Self) -> Result<Self, Fault> {
        if x < 0 && operator != Unary::Abs { Err(UNDEFINED) } else { operator.apply(x).map(Self) }
    }

    fn binary(operator: Binary, Self(x): Self, Self(y): Self) -> Result<Self, Fault> {
        let is_undefined = x.min(y) < 0 && operator.needs_naturals_in_a_law();
        if is_undefined { Err(UNDEFINED) } else { operator.apply(x, y).map(Self) }
    }
}

impl Whole for IBig {
    fn is_zero(&self) -> bool {
        Self::is_zero(self)
    }

    fn unary(operator: Unary, x: Self) -> Result<Self, Fault> {
        if operator == Unary::Abs {
            return Ok(x.unsigned_abs().into());
        }
        let x = Natural::try_from(x).map_err(|_| UNDEFINED)?;
        let bit = |place: Option<usize>| place.map_or(Self::ZERO, |place| Self::ONE << place);
        Ok(match operator {
            Unary::Not => x.is_zero().into(),
            Unary::Isqrt => x.sqrt().into(),
            Unary::Twos => x.trailing_zeros().unwrap_or(0).into(),
            Unary::Popcount => x.count_ones().into(),
            Unary::Bitlen => x.bit_len().into(),
            Unary::Lowbit => bit(x.trailing_zeros()),
            Unary::Highbit => bit(x.bit_len().checked_sub(1)),
            Unary::IsPrime => is_prime(x.try_into().map_err(|_| UNDEFINED)?).into(),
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
            Binary::BitAnd => x & y,
            Binary::BitOr => x | y,
            Binary::ShiftRight => x >> index(y),
            Binary::Gcd if x.is_zero() => y,
            Binary::Gcd => x.gcd(y).into(),
            Binary::Zeros => {
                let digits = digits(x, y).ok_or(UNDEFINED)?;
                digits.iter().position(|digit| !digit.is_zero()).unwrap_or(0).into()
            }
            Binary::DigitSum => digits(x, y).ok_or(UNDEFINED)?.into_iter().sum(),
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

/// The digits of `number`, the lowest first, unless it is negative or would take long.
pub(super) fn digits(mut number: IBig, base: IBig) -> Option<Vec<IBig>> {
    const MOST_BITS: usize = 1 << 17;
    (number >= IBig::ZERO && base > IBig::ONE && number.bit_len() <= MOST_BITS).then_some(())?;
    let mut digits = Vec::new();
    while digits.is_empty() || !number.is_zero() {
        let (rest, digit) = number.div_rem(&base);
        digits.push(digit);
        number = rest;
    }
    Some(digits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Budget;
    use crate::lang::Expr;
    use crate::lang::formula::{Arguments, Sizes};

    fn random(rng: &mut fastrand::Rng, depth: u32) -> Expr {
        use Binary::*;
        let operators = [
            Add, Subtract, Multiply, Divide, Remainder, Xor, Min, Less, Or, BitOr, BitAnd, Gcd,
            Zeros, DigitSum, ShiftRight,
        ];
        let functions = [
            Unary::Isqrt,
            Unary::Twos,
            Unary::Popcount,
            Unary::Bitlen,
            Unary::Lowbit,
            Unary::Highbit,
            Unary::Abs,
            Unary::Not,
        ];
        match rng.u32(..if depth == 0 { 2 } else { 7 }) {
            0 => rng.i64(-3..9).into(),
            1 => Expr::slot(rng.usize(..2)),
            2 => random(rng, depth - 1).call(functions[rng.usize(..8)]),
            _ => random(rng, depth - 1).op(operators[rng.usize(..15)], random(rng, depth - 1)),
        }
    }

    #[test]
    fn words_agree_with_long_numbers() {
        let (mut rng, mut answered) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..20_000 {
            let (term, at) = (random(&mut rng, 4), [rng.i64(0..9), rng.i64(0..) >> rng.u32(..63)]);
            let on_words = Arguments::plain(&at, &Budget::new()).value(&term).unwrap();
            let Some(value) = on_words else { continue };
            let exact = term.evaluate(&at.map(IBig::from), &Budget::new()).unwrap();
            assert_eq!(exact, Some(value.into()), "{term:?} at {at:?}");
            let by_columns = term.on_columns(&at.map(|x| vec![x]), 1);
            assert!(by_columns.is_none_or(|column| column == [value.0]), "{term:?} at {at:?}");
            let sizes = Sizes::new(at.map(|x| (x as u64).into()).into());
            assert!(
                value.0.unsigned_abs() <= sizes.of(&term).0.try_into().unwrap_or(u64::MAX),
                "{term:?} at {at:?}"
            );
            answered += 1;
        }
        assert!(answered > 10_000);
    }
}
