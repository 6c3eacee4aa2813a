//! The moves from a position that is too large to search, as straight runs.

use dashu_int::IBig;

use super::numbers::kept_copies;
use crate::base::{Flow, Result, Stop};
use crate::lang::{Machine, Sink, Sum, shape};
use crate::math::Natural;

/// The work that listing one line may take.
const ALLOWANCE: u64 = 1 << 20;

/// Moves whose results lie evenly on a line.
pub(crate) struct MoveRun {
    /// The numbers that the first leaves, and what each further one adds to them.
    pub first: Vec<IBig>,
    pub step: Vec<IBig>,
    pub len: Natural,
}

impl MoveRun {
    pub fn at(&self, index: &IBig) -> Vec<IBig> {
        self.first.iter().zip(&self.step).map(|(first, step)| first + step * index).collect()
    }
}

/// The runs of moves from `part`, and whether they are all. They may leave the rule's domain.
pub(crate) fn runs(machine: &Machine, part: &[Natural]) -> Result<(Vec<MoveRun>, bool)> {
    let position: Option<Vec<i64>> = part.iter().map(|number| number.try_into().ok()).collect();
    let mut found = Found { runs: Vec::new(), complete: true };
    for (index, line) in machine.rule.lines.iter().enumerate() {
        if let Some(steps) = shape::rays(machine, line) {
            for step in steps {
                let room = part
                    .iter()
                    .zip(&step)
                    .filter(|(_, step)| **step > 0)
                    .map(|(heap, &step)| heap / step as u64);
                let first = part
                    .iter()
                    .zip(&step)
                    .map(|(heap, &step)| IBig::from(heap.clone()) - step)
                    .collect();
                found.runs.push(MoveRun {
                    first,
                    step: step.iter().map(|&step| (-step).into()).collect(),
                    len: room.min().unwrap_or_default(),
                });
            }
            continue;
        }
        machine.allowance.set(machine.work.get().saturating_add(ALLOWANCE));
        // A fault at so large a position is most likely an overflow, which only hides some moves.
        let is_listed =
            position.as_ref().is_some_and(|at| machine.line_moves(index, at, &mut found).is_ok());
        found.complete &= is_listed;
    }
    machine.allowance.set(u64::MAX);
    machine.tick(1 << 20).or_else(Stop::into_result).map(|()| (found.runs, found.complete))
}

struct Found {
    runs: Vec<MoveRun>,
    complete: bool,
}

impl Sink for Found {
    fn one(&mut self, sum: &Sum) -> Flow {
        let numbers = sum
            .parts()
            .zip(&sum.copies)
            .flat_map(|(part, &copies)| part.repeat(kept_copies(copies)));
        let first: Vec<IBig> = numbers.map(IBig::from).collect();
        self.runs.push(MoveRun { step: vec![IBig::ZERO; first.len()], first, len: Natural::ONE });
        Ok(())
    }

    fn run(&mut self, sum: &mut Sum, step: &[i64], len: u64, machine: &Machine) -> Flow {
        let [first, step] = [&sum.numbers[..], step]
            .map(|numbers| numbers.iter().map(|&number| number.into()).collect());
        self.runs.push(MoveRun { first, step, len: len.into() });
        machine.tick(1 << 12)
    }
}
