//! Nimbers: the values of positions in normal play.

mod field;

use std::{fmt, iter, ops};

use super::mex::ValueSet;
use super::number::Natural;

/// The value of a position in normal play: the size of the Nim heap that it is equivalent to.
///
/// The player to move loses exactly when the value is 0, and the value of a sum of positions is
/// the nim sum (xor) of theirs, written `+` or `^`. The nim product is `*`.
///
/// ```
/// use grundy::Nimber;
///
/// assert_eq!(Nimber::from(3) + Nimber::from(5), Nimber::from(6));
/// assert_eq!(Nimber::mex([0, 1, 3].map(Nimber::from)), Nimber::from(2));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(Natural);

impl Nimber {
    /// The value of a losing position.
    pub const ZERO: Self = Self(Natural::ZERO);

    /// The least nimber that is not among `values`: the value of a position with those options.
    pub fn mex(values: impl IntoIterator<Item = Self>) -> Self {
        let small: Vec<u64> = values.into_iter().filter_map(|value| value.to_u64()).collect();
        let mut seen = ValueSet::default();
        small.iter().filter(|&&value| value < small.len() as u64).for_each(|&v| seen.insert(v));
        Self::from(seen.mex())
    }

    /// Whether the player to move loses.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// The size of the equivalent Nim heap.
    pub fn as_natural(&self) -> &Natural {
        &self.0
    }

    /// The same size as a machine word, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl From<u64> for Nimber {
    fn from(value: u64) -> Self {
        Self(value.into())
    }
}

impl From<Natural> for Nimber {
    fn from(value: Natural) -> Self {
        Self(value)
    }
}

macro_rules! nim_sum {
    ($operator:ident :: $method:ident, $assign:ident :: $assign_method:ident) => {
        impl ops::$assign<&Nimber> for Nimber {
            fn $assign_method(&mut self, other: &Nimber) {
                ops::BitXorAssign::bitxor_assign(&mut self.0, &other.0);
            }
        }

        impl ops::$operator for Nimber {
            type Output = Nimber;

            fn $method(self, other: Nimber) -> Nimber {
                Nimber(ops::BitXor::bitxor(self.0, other.0))
            }
        }

        impl ops::$operator for &Nimber {
            type Output = Nimber;

            fn $method(self, other: &Nimber) -> Nimber {
                Nimber(ops::BitXor::bitxor(&self.0, &other.0))
            }
        }
    };
}

nim_sum!(Add::add, AddAssign::add_assign);
nim_sum!(BitXor::bitxor, BitXorAssign::bitxor_assign);

impl iter::Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, ops::Add::add)
    }
}

crate::base::wordless!(Nimber);

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
