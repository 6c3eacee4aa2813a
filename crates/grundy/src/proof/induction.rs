//! The two halves of a proof: play ends, and a claim carries over from the options to the position.

use std::cmp::Ordering;
use std::ops::Range;

use super::automaton::{Automaton, Logic, Numeration, beyond};
use super::claim::{Claim, Goal};
use super::compile::{Branch, MoveRelations};
use super::measure::Measure;
use crate::base::{Message, Result};
use crate::lang::Binary;
use crate::math::{Linear, Natural, Var};

/// Outside base 2, values that add up must be below this.
const SMALL_VALUES: i64 = 8;

impl MoveRelations {
    pub const ENDLESS: &Message = phrase!(no_measure);

    /// A measure of the first `arity` numbers that is lower for each part that any move leaves.
    pub fn measure(&self, logic: &Logic, arity: usize) -> Result<Option<Measure>> {
        let mut orders = vec![Vec::new()];
        for at in 0..arity {
            let insert = |order: &Vec<Range<usize>>, place| {
                [&order[..place], std::slice::from_ref(&(at..at + 1)), &order[place..]].concat()
            };
            orders = orders
                .iter()
                .flat_map(|order| (0..=at).rev().map(move |place| insert(order, place)))
                .take(120)
                .collect();
        }
        let sum = Measure::sum(arity).0;
        let after_sum: Vec<_> = orders.iter().map(|order| [&sum[..], order].concat()).collect();
        'measures: for measure in [sum].into_iter().chain(orders).chain(after_sum).map(Measure) {
            for branch in &self.branches {
                for part in &branch.parts {
                    if !measure.falls(&branch.when, [&self.numbers(), &part.numbers], logic)? {
                        continue 'measures;
                    }
                }
            }
            return Ok(Some(measure));
        }
        Ok(None)
    }

    /// A position at which `claim` is not what it makes of the options.
    pub fn flaw(&self, logic: &Logic, claim: &Claim) -> Result<Option<Vec<Natural>>> {
        let said = self.relation(logic, claim)?;
        let flaws = logic.differ(&said, &self.due(logic, claim.goal, &said)?)?;
        let numbers = logic.example(&flaws)?;
        Ok(numbers.map(|numbers| numbers[..self.position.len()].to_vec()))
    }

    /// The losing positions, or the positions with their values, if `said` is true of the options.
    pub fn due(&self, logic: &Logic, goal: Goal, said: &Automaton) -> Result<Automaton> {
        let tracks = self.tracks(goal);
        let mut reached = logic.none(tracks.clone())?;
        for branch in &self.branches {
            let leaving = self.leaving(logic, goal, said, branch)?;
            reached = logic.or(&reached, &logic.keep(&leaving, &tracks)?)?;
        }
        match goal {
            Goal::Losing => logic.and_not(&self.domain, &reached),
            Goal::MisereLosing => {
                let mut mobile = logic.none(self.position.clone())?;
                for branch in &self.branches {
                    mobile = logic.or(&mobile, &logic.keep(&branch.when, &self.position)?)?;
                }
                logic.and_not(&mobile, &reached)
            }
            Goal::Values => {
                let (missed, less) = (logic.and_not(&self.domain, &reached)?, logic.fresh());
                let below = logic.compare(
                    &Linear::var(less),
                    &Linear::var(self.value()),
                    Ordering::is_lt,
                )?;
                let missed_below =
                    logic.and(&missed.on([&self.position[..], &[less]].concat()), &below)?;
                logic.and_not(&missed, &logic.exists(less, &missed_below)?)
            }
        }
    }

    /// The tracks of a relation that answers `goal`.
    pub fn tracks(&self, goal: Goal) -> Vec<Var> {
        (0..self.value() + usize::from(goal == Goal::Values)).collect()
    }

    /// The variable that holds a value.
    pub fn value(&self) -> Var {
        self.position.len()
    }

    /// The positions that `claim` calls losing, or the positions with their values.
    pub fn relation(&self, logic: &Logic, claim: &Claim) -> Result<Automaton> {
        let automaton = &claim.automaton;
        if claim.goal != Goal::Values || automaton.tracks.len() > self.position.len() {
            return logic.and(automaton, &self.domain);
        }
        let mut relation = logic.none(self.tracks(Goal::Values))?;
        for value in automaton.outputs.iter().collect::<std::collections::BTreeSet<_>>() {
            let positions = logic.map(automaton, |output| (output == *value).into())?;
            let is_value = logic.equal(&Linear::var(self.value()), &i64::from(*value).into())?;
            relation = logic.or(&relation, &logic.and(&positions, &is_value)?)?;
        }
        logic.and(&relation, &self.domain)
    }

    /// The moves of `branch` to what `said` calls losing, or each with the value that it leaves.
    pub fn leaving(
        &self,
        logic: &Logic,
        goal: Goal,
        said: &Automaton,
        branch: &Branch,
    ) -> Result<Automaton> {
        if goal != Goal::Values {
            return match &branch.parts[..] {
                [] if goal == Goal::Losing => Ok(branch.when.clone()),
                [] => logic.none(branch.when.tracks.clone()),
                [part] if part.copies == 1.into() => {
                    logic.and(&branch.when, &logic.apply(said, &part.numbers)?)
                }
                _ => Err(beyond(say!(winners_do_not_add))),
            };
        }
        let (total, mut sum) = (Linear::var(self.value()), None::<Automaton>);
        for part in branch.parts.iter().filter(|part| part.is_odd) {
            let valued = |value: &Linear| {
                logic.apply(said, &[&part.numbers[..], std::slice::from_ref(value)].concat())
            };
            sum = Some(match sum {
                None => logic.and(&branch.when, &valued(&total)?)?,
                Some(sum) => {
                    let (before, next) = (logic.fresh(), logic.fresh());
                    let tracks = sum
                        .tracks
                        .iter()
                        .map(|&var| if var == self.value() { before } else { var });
                    let both =
                        logic.and(&sum.on(tracks.collect()), &valued(&Linear::var(next))?)?;
                    let added = logic.and(
                        &both,
                        &self.nim_sum(logic, said)?.on(vec![before, next, self.value()]),
                    )?;
                    logic.exists(before, &logic.exists(next, &added)?)?
                }
            });
        }
        sum.map_or_else(|| logic.and(&branch.when, &logic.equal(&total, &0.into())?), Ok)
    }

    /// The relation of two of the values in `said` and their xor.
    fn nim_sum(&self, logic: &Logic, said: &Automaton) -> Result<Automaton> {
        if logic.system == Numeration::BINARY {
            return logic.bitwise(Binary::Xor);
        }
        let value = said.tracks[said.tracks.len() - 1];
        logic.require(said, &Linear::var(value), &(SMALL_VALUES - 1).into())?;
        let system = logic.system;
        let step = |sums: &[[i64; 2]; 3], letter| {
            let mut sums = *sums;
            for (sum, digit) in sums.iter_mut().zip(system.digits(letter, 3)) {
                *sum = system.append(*sum, digit as i64);
            }
            sums.iter().all(|sum| sum[0] < SMALL_VALUES).then_some(sums)
        };
        logic.machine(vec![0, 1, 2], [[0; 2]; 3], step, |[x, y, z]| (x[0] ^ y[0] == z[0]).into())
    }
}
