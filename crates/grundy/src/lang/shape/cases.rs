//! A line of a rule as linear inequalities, where it is nothing more.

use crate::lang::eval::{Machine, Members};
use crate::lang::operators::{Binary, Unary};
use crate::lang::rule::Line;
use crate::lang::syntax::{Clause, Expr, Family, Frame, Kind, MAX_SLOTS, Set};
use crate::math::Linear;

const MOST_CASES: usize = 4096;
const MOST_ALTERNATIVES: usize = 256;
/// A longer range keeps its variable, and is not spelled out.
const LONGEST_SPELLED: u64 = 1000;

/// It holds when, in some alternative, every form is at least 0. Variables from [`MAX_SLOTS`] up are
/// not the line's.
pub(crate) type Condition = Vec<Vec<Linear>>;

/// Moves that a line gives once its constant sets are spelled out.
pub(crate) struct Case {
    /// The slots of the `for` clauses that are left.
    pub free: Vec<usize>,
    pub condition: Condition,
    /// The coordinates of all the parts in turn.
    pub result: Vec<Linear>,
}

/// The cases of `line`, if it is linear throughout.
pub(crate) fn cases(machine: &Machine, line: &Line) -> Option<Vec<Case>> {
    let mut cases = Vec::new();
    let reader = Reader { machine, frame: [0; MAX_SLOTS], known: 0 };
    reader.spell(
        &line.clauses,
        &line.coordinates()?,
        (&[], vec![Vec::new()]),
        &mut (0, &mut cases),
    )?;
    Some(cases)
}

/// Rewrites `forms` in new variables: [`MAX_SLOTS`] + i stands for `meanings[i]`. The old ones must
/// follow from the new as whole numbers, so that each point of one space is one of the other.
pub(crate) fn change_variables(forms: &[Linear], meanings: &[Linear]) -> Option<Vec<Linear>> {
    let equation = |(meaning, new): (&Linear, usize)| meaning.plus(-1, &Linear::var(new)).ok();
    let equations = meanings.iter().zip(MAX_SLOTS..).map(equation);
    let mut all: Vec<Linear> =
        forms.iter().cloned().map(Some).chain(equations).collect::<Option<_>>()?;
    while all.len() > forms.len() {
        let equation = all.pop()?;
        let (&old, &sign) =
            equation.factors.range(..MAX_SLOTS).rfind(|(_, c)| c.unsigned_abs() == 1)?;
        for form in &mut all {
            *form = form.plus(form.factor(old).checked_mul(-sign)?, &equation).ok()?;
        }
    }
    all.iter().all(|form| form.factors.range(..MAX_SLOTS).next().is_none()).then_some(all)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    machine: &'a Machine,
    frame: Frame,
    /// A bit for each slot whose value is in the frame.
    known: u64,
}

impl Reader<'_> {
    fn spell(
        mut self,
        clauses: &[Clause],
        result: &[&Expr],
        (free, condition): (&[usize], Condition),
        out: &mut (usize, &mut Vec<Case>),
    ) -> Option<()> {
        out.0 += 1;
        match clauses {
            _ if out.0 > 4 * MOST_CASES => None,
            _ if condition.is_empty() => Some(()),
            [] => {
                let result = result.iter().map(|x| self.form(x)).collect::<Option<_>>()?;
                out.1.push(Case { free: free.into(), condition, result });
                Some(())
            }
            [Clause::If(test), rest @ ..] => self.spell(
                rest,
                result,
                (free, join(true, condition, self.holds(test, true)?)?),
                out,
            ),
            [Clause::Let { .. } | Clause::Unpack { .. } | Clause::Match { .. }, ..] => None,
            [Clause::For { slot, set, .. }, rest @ ..] => match self.members(set) {
                Some(members)
                    if set.family != Family::Range || members.len() <= LONGEST_SPELLED =>
                {
                    self.known |= 1 << slot;
                    (0..members.len()).try_for_each(|index| {
                        self.frame[*slot] = members.get(index);
                        self.spell(rest, result, (free, condition.clone()), out)
                    })
                }
                _ => {
                    let within = self.member(Linear::var(*slot), set, true)?;
                    self.spell(
                        rest,
                        result,
                        (&[free, &[*slot]].concat(), join(true, condition, within)?),
                        out,
                    )
                }
            },
        }
    }

    fn value(&self, expr: &Expr) -> Option<i64> {
        (expr.slots & !self.known == 0).then(|| self.machine.evaluate(expr, &self.frame).ok())?
    }

    fn members(&self, set: &Set) -> Option<Members> {
        let is_known = set.arguments.iter().all(|argument| argument.slots & !self.known == 0);
        is_known.then(|| self.machine.members(set, &self.frame).ok())?
    }

    fn form(&self, expr: &Expr) -> Option<Linear> {
        self.machine.tick(16).ok()?;
        if let Some(value) = self.value(expr) {
            return Some(Linear::from(value));
        }
        match &expr.kind {
            Kind::Slot(slot) => Some(Linear::var(*slot)),
            Kind::Unary(Unary::Negate, operand) => self.form(operand)?.times(-1).ok(),
            Kind::Binary(Binary::Add, both) => {
                self.form(&both[0])?.plus(1, &self.form(&both[1])?).ok()
            }
            Kind::Binary(Binary::Subtract, both) => {
                self.form(&both[0])?.plus(-1, &self.form(&both[1])?).ok()
            }
            Kind::Binary(Binary::Multiply, both) => {
                let (factor, other) =
                    (0..2).find_map(|at| Some((self.value(&both[at])?, &both[1 - at])))?;
                self.form(other)?.times(factor).ok()
            }
            _ => None,
        }
    }

    /// When `form <= expr` has the truth `wanted`.
    fn at_most(&self, form: Linear, expr: &Expr, wanted: bool) -> Option<Condition> {
        if let Some(bound) = self.form(expr) {
            let slack = if wanted {
                bound.plus(-1, &form).ok()?
            } else {
                form.plus(-1, &bound).ok()?.shifted(-1).ok()?
            };
            return Some(match (slack.factors.is_empty(), slack.constant >= 0) {
                (true, holds) => truth(holds),
                (false, _) => vec![vec![slack]],
            });
        }
        let Kind::Binary(operator, both) = &expr.kind else { return None };
        match operator {
            Binary::Min | Binary::Max => {
                let [first, second] =
                    [0, 1].map(|at| self.at_most(form.clone(), &both[at], wanted));
                join((*operator == Binary::Min) == wanted, first?, second?)
            }
            Binary::Divide => {
                let divisor = self.value(&both[1]).filter(|&divisor| divisor > 0)?;
                self.at_most(form.times(divisor).ok()?, &both[0], wanted)
            }
            Binary::Add => {
                self.at_most(form.plus(-1, &self.form(&both[1])?).ok()?, &both[0], wanted)
            }
            Binary::Subtract => {
                self.at_most(form.plus(1, &self.form(&both[1])?).ok()?, &both[0], wanted)
            }
            _ => None,
        }
    }

    /// When `least <= form <= most` has the truth `wanted`.
    fn between(&self, least: &Expr, form: Linear, most: &Expr, wanted: bool) -> Option<Condition> {
        let above = self.at_most(form.shifted(1).ok()?, least, !wanted)?;
        join(wanted, above, self.at_most(form, most, wanted)?)
    }

    fn member(&self, form: Linear, set: &Set, wanted: bool) -> Option<Condition> {
        if set.family == Family::Range {
            return self.between(&set.arguments[0], form, &set.arguments[1], wanted);
        }
        let members = self.members(set).filter(|members| {
            members.len() < MOST_ALTERNATIVES as u64 && set.family != Family::List
        })?;
        let from = |index: u64, gap: i64| {
            form.plus(-1, &Linear::from(members.get(index))).ok()?.shifted(-gap).ok()
        };
        let to = |index: u64, gap: i64| {
            Linear::from(members.get(index)).plus(-1, &form).ok()?.shifted(-gap).ok()
        };
        let len = members.len();
        if wanted {
            return (0..len).map(|index| Some(vec![from(index, 0)?, to(index, 0)?])).collect();
        }
        let gap = |index: u64| {
            let ends =
                [(index > 0).then(|| from(index - 1, 1)), (index < len).then(|| to(index, 1))];
            ends.into_iter().flatten().collect()
        };
        (0..=len).map(gap).collect()
    }

    /// When `test` has the truth `wanted`.
    fn holds(&self, test: &Expr, wanted: bool) -> Option<Condition> {
        if let Some(value) = self.value(test) {
            return Some(truth((value != 0) == wanted));
        }
        let (operator, [left, right]) = match &test.kind {
            Kind::Unary(Unary::Not, operand) => return self.holds(operand, !wanted),
            Kind::Member(item, set) => return self.member(self.form(item)?, set, wanted),
            Kind::Binary(operator, both) => (*operator, &**both),
            _ => return None,
        };
        if let Binary::And | Binary::Or = operator {
            let is_conjunction = (operator == Binary::And) == wanted;
            return join(is_conjunction, self.holds(left, wanted)?, self.holds(right, wanted)?);
        }
        let form = self.form(left)?;
        match operator {
            Binary::LessOrEqual => self.at_most(form, right, wanted),
            Binary::Greater => self.at_most(form, right, !wanted),
            Binary::Less => self.at_most(form.shifted(1).ok()?, right, wanted),
            Binary::GreaterOrEqual => self.at_most(form.shifted(1).ok()?, right, !wanted),
            Binary::Equal => self.between(right, form, right, wanted),
            Binary::Unequal => self.between(right, form, right, !wanted),
            _ => None,
        }
    }
}

fn truth(holds: bool) -> Condition {
    if holds { vec![Vec::new()] } else { Vec::new() }
}

/// Both conditions, or if not `is_conjunction`, either.
fn join(is_conjunction: bool, first: Condition, second: Condition) -> Option<Condition> {
    if !is_conjunction {
        return (first.len() + second.len() <= MOST_ALTERNATIVES).then(|| [first, second].concat());
    }
    let pairs = first.iter().flat_map(|x| second.iter().map(move |y| [&x[..], y].concat()));
    (first.len() * second.len() <= MOST_ALTERNATIVES).then(|| pairs.collect())
}
