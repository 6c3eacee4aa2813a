//! The one compiler of expressions, for a rule's moves and for a law.

use super::arithmetic::{Case, Cases, case, not_followed, not_linear};
use crate::base::Result;
use crate::lang::{Binary, Expr, Family, Kind, Set, Unary};
use crate::math::Linear;
use crate::proof::automaton::{Automaton, Logic};

/// A constant range this short is spelled out, so that its name can be a factor.
const SHORT_RANGE: i64 = 6;

#[derive(Clone, Copy)]
pub(crate) struct Compiler<'a> {
    pub logic: &'a Logic,
    /// The values of the names.
    pub slots: &'a [Linear],
    /// A law has no value where an operand is negative, if languages differ there.
    pub is_law: bool,
    /// The relation that stands for a formula's calls to itself.
    pub itself: Option<&'a Automaton>,
}

impl<'a> Compiler<'a> {
    pub fn new(logic: &'a Logic, slots: &'a [Linear]) -> Self {
        Self { logic, slots, is_law: false, itself: None }
    }

    /// The part of `within` on which `expr` is not 0.
    pub fn truth(self, expr: &Expr, within: &Automaton) -> Result<Automaton> {
        self.logic.truth(within, self.number(expr, within)?)
    }

    pub fn number(self, expr: &Expr, within: &Automaton) -> Result<Cases> {
        let logic = self.logic;
        let with = |x: &Expr, next: &dyn Fn(&Automaton, &Linear) -> Result<Cases>| {
            logic.then(within, self.number(x, within)?, next)
        };
        if let Some(cases) = self.idiom(expr, within)? {
            return Ok(cases);
        }
        match &expr.kind {
            Kind::Number(number) => Ok(case(within, *number)),
            Kind::Slot(slot) => {
                Ok(case(within, self.slots.get(*slot).ok_or_else(not_linear)?.clone()))
            }
            Kind::Unary(operator, x) => {
                logic.then(within, self.operand(x, *operator != Unary::Abs, within)?, |when, x| {
                    logic.unary(*operator, when, x)
                })
            }
            Kind::Binary(operator, both) => {
                let operand = |at: usize, when: &Automaton| {
                    self.operand(&both[at], operator.needs_naturals_in_a_law(), when)
                };
                logic.lazy(*operator, within, operand(0, within)?, |when| operand(1, when))
            }
            Kind::If(three) => with(&three[0], &|when, test| {
                let truths = logic.binary(Binary::Unequal, when, test, &0.into())?;
                logic.then(when, truths, |when, truth| {
                    self.number(&three[if *truth == 0.into() { 2 } else { 1 }], when)
                })
            }),
            Kind::Extreme(operator, set)
                if set.family == Family::Listed && !set.arguments.is_empty() =>
            {
                set.arguments[1..].iter().try_fold(
                    self.number(&set.arguments[0], within)?,
                    |best, item| {
                        logic.lazy(*operator, within, best, |when| self.number(item, when))
                    },
                )
            }
            Kind::Member(item, set) => with(item, &|when, item| {
                let mut found = logic.none(when.tracks.clone())?;
                for member in self.members(set, when)? {
                    let same = logic.and(&member.when, &logic.equal(item, &member.value)?)?;
                    found = logic.or(&found, &logic.keep(&same, &when.tracks)?)?;
                }
                logic.fork(when, &found, 1.into(), 0.into())
            }),
            Kind::Entry(table, index) if table.len() <= 128 => with(index, &|when, index| {
                logic.require(when, &0.into(), index)?;
                logic.require(when, index, &(table.len() as i64 - 1).into())?;
                let entry = |(at, &value): (i64, &i64)| {
                    Ok(Case {
                        when: logic.and(when, &logic.equal(index, &at.into())?)?,
                        value: value.into(),
                    })
                };
                (0..).zip(&table[..]).map(entry).collect()
            }),
            Kind::Among(item, sequence) => with(item, &|when, item| {
                let found =
                    logic.apply(&logic.members_of(sequence)?, std::slice::from_ref(item))?;
                logic.fork(when, &found, 1.into(), 0.into())
            }),
            // If the values meet a recurrence whose argument falls, it gives just them.
            Kind::Itself(x) => with(x, &|when, x| {
                let said = self.itself.ok_or_else(not_linear)?;
                logic.require(when, &x.shifted(1)?, &self.slots[0])?;
                logic.call(said, when, std::slice::from_ref(x))
            }),
            _ => Err(not_linear()),
        }
    }

    /// With `is_natural`, a law in which it may be negative is refused.
    fn operand(self, expr: &Expr, is_natural: bool, within: &Automaton) -> Result<Cases> {
        let cases = self.number(expr, within)?;
        for Case { when, value } in cases.iter().filter(|_| is_natural && self.is_law) {
            self.logic.require(when, &0.into(), value)?;
        }
        Ok(cases)
    }

    /// Unlike an expression's cases, these may overlap, and their new variables are free to vary.
    pub fn members(self, set: &Set, within: &Automaton) -> Result<Cases> {
        let (logic, mut members) = (self.logic, Vec::new());
        match (set.family, &set.arguments[..]) {
            (Family::Listed, items) => {
                for item in items {
                    members.extend(self.number(item, within)?);
                }
            }
            (Family::Range, [low, high]) => {
                for Case { when, value: low } in self.number(low, within)? {
                    for Case { when, value: high } in self.number(high, &when)? {
                        if let Some(width) =
                            high.plus(-1, &low)?.as_number().filter(|&width| width < SHORT_RANGE)
                        {
                            for step in 0..=width {
                                members.extend(case(&when, low.shifted(step)?));
                            }
                            continue;
                        }
                        let free = Linear::var(logic.fresh());
                        let value = if low.as_number().is_some_and(|low| low >= 0) {
                            free
                        } else {
                            low.plus(1, &free)?
                        };
                        let inside = logic
                            .and(&logic.at_most(&low, &value)?, &logic.at_most(&value, &high)?)?;
                        members.push(Case { when: logic.and(&when, &inside)?, value });
                    }
                }
            }
            (Family::Powers | Family::Fibonacci, [base @ .., most]) => {
                let factors = match base {
                    [Expr { kind: Kind::Number(base), .. }] => [*base, 0],
                    [] => [1, 1],
                    _ => return Err(not_followed(set.family.name())),
                };
                // These are the weights, where the numbers are written in their system.
                if logic.system.factors.map(i64::from) != factors {
                    return Err(not_followed(set.family.name()));
                }
                let weight = logic.fresh();
                let is_weight = logic.machine(
                    vec![weight],
                    0,
                    |sum, digit| Some(sum + digit).filter(|&sum| sum <= 1),
                    |&sum| sum as u32,
                )?;
                for Case { when, value } in self.number(most, within)? {
                    let inside =
                        logic.and(&is_weight, &logic.at_most(&Linear::var(weight), &value)?)?;
                    members.extend(case(&logic.and(&when, &inside)?, Linear::var(weight)));
                }
            }
            _ => return Err(not_followed(set.family.name())),
        }
        Ok(members)
    }
}
