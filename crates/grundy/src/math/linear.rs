//! A constant plus multiples of variables.

use std::collections::BTreeMap;

use crate::base::{Error, ErrorKind, Result};

/// Constants stay below this, so that a few of them add up without overflow.
const LARGEST_CONSTANT: u128 = 1 << 100;

/// A variable that ranges over the numbers from 0 up.
pub(crate) type Var = usize;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Linear {
    /// None is 0.
    pub factors: BTreeMap<Var, i64>,
    pub constant: i128,
}

impl From<i64> for Linear {
    fn from(constant: i64) -> Self {
        Self { factors: BTreeMap::new(), constant: constant.into() }
    }
}

impl Linear {
    pub fn var(var: Var) -> Self {
        Self { factors: [(var, 1)].into(), constant: 0 }
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> {
        self.factors.keys().copied()
    }

    pub fn factor(&self, var: Var) -> i64 {
        self.factors.get(&var).copied().unwrap_or(0)
    }

    pub fn as_number(&self) -> Option<i64> {
        self.constant.try_into().ok().filter(|_| self.factors.is_empty())
    }

    /// `self + times * other`
    pub fn plus(&self, times: i64, other: &Self) -> Result<Self> {
        let sum = || {
            let mut factors = self.factors.clone();
            for (&var, &factor) in &other.factors {
                let sum = factors.entry(var).or_default();
                *sum = sum.checked_add(times.checked_mul(factor)?)?;
            }
            factors.retain(|_, factor| *factor != 0);
            let constant = other.constant.checked_mul(times.into())?.checked_add(self.constant)?;
            (constant.unsigned_abs() <= LARGEST_CONSTANT).then_some(Self { factors, constant })
        };
        sum().ok_or_else(Self::too_large)
    }

    pub fn times(&self, times: i64) -> Result<Self> {
        Self::default().plus(times, self)
    }

    pub fn shifted(&self, by: i64) -> Result<Self> {
        self.plus(1, &by.into())
    }

    pub fn too_large() -> Error {
        Error::new(ErrorKind::OutOfReach, say!(factor_too_large))
    }
}
