//! Expressions as linear forms, case by case.

use std::cmp::Ordering;

use crate::base::Result;
use crate::lang::{Binary, Unary};
use crate::math::Linear;
use crate::proof::automaton::{Automaton, Logic, Numeration, beyond};

const MOST_CASES: usize = 256;

/// Where `when` holds, an expression has `value`. Its cases share out the tuples on which it was
/// evaluated. A case may add variables, which those tuples determine.
#[derive(Clone)]
pub(crate) struct Case {
    pub when: Automaton,
    pub value: Linear,
}

pub(crate) type Cases = Vec<Case>;

pub(crate) fn case(when: &Automaton, value: impl Into<Linear>) -> Cases {
    vec![Case { when: when.clone(), value: value.into() }]
}

impl Logic {
    /// Carries on from each case, and keeps only the variables of `within` and of the values.
    pub fn then(
        &self,
        within: &Automaton,
        cases: Cases,
        mut next: impl FnMut(&Automaton, &Linear) -> Result<Cases>,
    ) -> Result<Cases> {
        let mut merged: Cases = Vec::new();
        for Case { when, value } in cases.into_iter().filter(|case| !case.when.is_empty()) {
            for Case { when, value } in
                next(&when, &value)?.into_iter().filter(|case| !case.when.is_empty())
            {
                let kept: Vec<_> = within.tracks.iter().copied().chain(value.vars()).collect();
                let when = self.keep(&when, &kept)?;
                match merged.iter_mut().find(|case| case.value == value) {
                    Some(same) => same.when = self.or(&same.when, &when)?,
                    None => merged.push(Case { when, value }),
                }
            }
            if merged.len() > MOST_CASES {
                return Err(beyond(say!(expression_cases)));
            }
        }
        Ok(merged)
    }

    /// The part of `within` on which an expression with these cases is not 0.
    pub fn truth(&self, within: &Automaton, cases: Cases) -> Result<Automaton> {
        let truths = self.then(within, cases, |when, value| {
            self.binary(Binary::Unequal, when, value, &0.into())
        })?;
        let holds = truths.into_iter().find(|case| case.value == 1.into());
        holds.map_or_else(|| self.none(within.tracks.clone()), |case| Ok(case.when))
    }

    /// `yes` where `test` holds, and `no` elsewhere.
    pub fn fork(
        &self,
        when: &Automaton,
        test: &Automaton,
        yes: Linear,
        no: Linear,
    ) -> Result<Cases> {
        Ok(vec![
            Case { when: self.and(when, test)?, value: yes },
            Case { when: self.and_not(when, test)?, value: no },
        ])
    }

    /// Refuses unless `x <= y` wherever `when` holds.
    pub fn require(&self, when: &Automaton, x: &Linear, y: &Linear) -> Result<()> {
        let holds = self.and_not(when, &self.at_most(x, y)?)?.is_empty();
        holds.then_some(()).ok_or_else(|| beyond(say!(operand_out_of_range)))
    }

    pub fn unary(&self, operator: Unary, when: &Automaton, x: &Linear) -> Result<Cases> {
        match (operator, x.as_number()) {
            (_, Some(x)) => Ok(case(when, operator.apply(x).map_err(beyond)?)),
            (Unary::Negate, _) => Ok(case(when, x.times(-1)?)),
            (Unary::Not, _) => self.binary(Binary::Equal, when, x, &0.into()),
            (Unary::Abs, _) => self.binary(Binary::Max, when, x, &x.times(-1)?),
            (Unary::Lowbit | Unary::Highbit, _) => {
                self.call(&self.one_bit(operator == Unary::Lowbit)?, when, std::slice::from_ref(x))
            }
            _ => Err(not_followed(operator.name())),
        }
    }

    /// `x operator y`, where `y` is evaluated only if the operator needs it.
    pub fn lazy(
        &self,
        operator: Binary,
        within: &Automaton,
        x: Cases,
        y: impl Fn(&Automaton) -> Result<Cases>,
    ) -> Result<Cases> {
        self.then(within, x, |when, x| {
            if !matches!(operator, Binary::And | Binary::Or) {
                return self.then(within, y(when)?, |when, y| self.binary(operator, when, x, y));
            }
            self.then(within, self.binary(Binary::Unequal, when, x, &0.into())?, |when, truth| {
                if operator.is_decided_by(i64::from(*truth == 1.into())) {
                    Ok(case(when, x.clone()))
                } else {
                    y(when)
                }
            })
        })
    }

    pub fn binary(
        &self,
        operator: Binary,
        when: &Automaton,
        x: &Linear,
        y: &Linear,
    ) -> Result<Cases> {
        let compare = |test| self.fork(when, &self.compare(x, y, test)?, 1.into(), 0.into());
        match (operator, x.as_number(), y.as_number()) {
            (_, Some(x), Some(y)) => Ok(case(when, operator.apply(x, y).map_err(beyond)?)),
            (Binary::Add, ..) => Ok(case(when, x.plus(1, y)?)),
            (Binary::Subtract, ..) => Ok(case(when, x.plus(-1, y)?)),
            (Binary::Multiply, Some(x), _) => Ok(case(when, y.times(x)?)),
            (Binary::Multiply, _, Some(y)) => Ok(case(when, x.times(y)?)),
            (Binary::ShiftLeft, _, Some(y @ 0..62)) => Ok(case(when, x.times(1 << y)?)),
            (Binary::ShiftRight, _, Some(y @ 0..62)) => self.quotient(when, x, 1 << y),
            (Binary::Divide, _, Some(y)) if y != 0 => self.quotient(when, x, y),
            (Binary::Remainder, _, Some(y)) if y != 0 => self.remainder(when, x, y),
            (Binary::BitAnd, _, Some(y @ 0..=255)) if y & (y + 1) == 0 => {
                self.remainder(when, x, y + 1)
            }
            (Binary::Less, ..) => compare(Ordering::is_lt),
            (Binary::LessOrEqual, ..) => compare(Ordering::is_le),
            (Binary::Greater, ..) => compare(Ordering::is_gt),
            (Binary::GreaterOrEqual, ..) => compare(Ordering::is_ge),
            (Binary::Equal, ..) => compare(Ordering::is_eq),
            (Binary::Unequal, ..) => compare(Ordering::is_ne),
            (Binary::Min, ..) => self.fork(when, &self.at_most(x, y)?, x.clone(), y.clone()),
            (Binary::Max, ..) => self.fork(when, &self.at_most(y, x)?, x.clone(), y.clone()),
            (Binary::Xor | Binary::BitAnd | Binary::BitOr, ..) => {
                self.call(&self.bitwise(operator)?, when, &[x.clone(), y.clone()])
            }
            (Binary::Multiply, ..) => Err(beyond(say!(product_of_unknowns))),
            (Binary::Divide | Binary::Remainder, _, None) => Err(beyond(say!(unknown_divisor))),
            (Binary::Gcd, ..) => Err(not_followed(Some("gcd"))),
            _ => Err(not_linear()),
        }
    }

    /// The value of a function, given as the relation of its arguments and its value.
    pub fn call(
        &self,
        function: &Automaton,
        when: &Automaton,
        arguments: &[Linear],
    ) -> Result<Cases> {
        let result = self.fresh();
        let applied =
            self.and(when, &self.apply(function, &[arguments, &[Linear::var(result)]].concat())?)?;
        if !self.and_not(when, &self.exists(result, &applied)?)?.is_empty() {
            return Err(beyond(say!(operand_out_of_range)));
        }
        Ok(case(&applied, Linear::var(result)))
    }

    /// The relation of two numbers and the result of a bitwise operator.
    pub fn bitwise(&self, operator: Binary) -> Result<Automaton> {
        if self.system != Numeration::BINARY {
            return Err(beyond(say!(needs_base_two)));
        }
        let fits = |bits: i64| operator.apply(bits >> 2, bits >> 1 & 1) == Ok(bits & 1);
        self.machine(vec![0, 1, 2], (), |_, letter| fits(letter as i64).then_some(()), |_| 1)
    }

    /// Rounded down. Variables are never negative, so each sign has its case.
    fn quotient(&self, when: &Automaton, x: &Linear, divisor: i64) -> Result<Cases> {
        let (x, divisor) = (x.times(divisor.signum())?, divisor.saturating_abs());
        let size = Linear::var(self.fresh());
        let with = |quotient: Linear| {
            let rest = x.plus(-divisor, &quotient)?;
            let fits = self.and(
                &self.at_most(&0.into(), &rest)?,
                &self.at_most(&rest, &(divisor - 1).into())?,
            )?;
            Ok(Case { when: self.and(when, &fits)?, value: quotient })
        };
        [size.clone(), Linear::from(-1).plus(-1, &size)?].into_iter().map(with).collect()
    }

    fn remainder(&self, when: &Automaton, x: &Linear, divisor: i64) -> Result<Cases> {
        self.then(when, self.quotient(when, x, divisor)?, |when, quotient| {
            let rest = x.plus(-1, &quotient.times(divisor)?)?;
            if !(1..=8).contains(&divisor) {
                return Ok(case(when, rest));
            }
            // A constant needs no track, and can be a factor.
            (0..divisor)
                .map(|value| {
                    Ok(Case {
                        when: self.and(when, &self.equal(&rest, &value.into())?)?,
                        value: value.into(),
                    })
                })
                .collect()
        })
    }
}

pub(crate) fn not_linear() -> crate::base::Error {
    beyond(say!(not_linear))
}

/// The same, with the name of the function that is the cause.
pub(super) fn not_followed(function: Option<&str>) -> crate::base::Error {
    function.map_or_else(not_linear, |function| beyond(say!(function_not_linear, function)))
}
