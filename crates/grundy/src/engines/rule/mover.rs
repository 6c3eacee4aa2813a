//! A rule's moves on machine words, for the misère search.

use super::numbers::{check_copies, is_position};
use crate::base::{Flow, Result, Stop};
use crate::game::{Mover, Sink};
use crate::lang::{Machine, Sum};
use crate::math::Parts;

/// What a move leaves, with every copy, since in misère play equal parts do not cancel.
#[derive(Default)]
pub(crate) struct Spelled {
    numbers: Vec<u64>,
    ends: Vec<usize>,
}

impl Spelled {
    /// The parts are positions of the machine's rule. Those that hold lists come after their lengths.
    pub fn of(&mut self, sum: &Sum, machine: &Machine) -> Result<Parts<'_>, Stop> {
        self.numbers.clear();
        self.ends.clear();
        check_copies(sum, machine)?;
        for (part, &copies) in sum.parts().zip(&sum.copies) {
            for _ in 0..copies {
                self.numbers.extend(machine.has_lists.then_some(part.len() as u64));
                self.numbers.extend(part.iter().map(|&number| number as u64));
                self.ends.push(self.numbers.len());
            }
        }
        Ok(Parts::ending_at(&self.ends, &self.numbers))
    }
}

impl Mover for Machine {
    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        let (position, mut left) =
            (Vec::from_iter(part.iter().map(|&x| x as i64)), Spelled::default());
        self.moves(&position, |sum| visit(left.of(sum, self)?))
    }

    fn admits(&self, part: &[u64]) -> Result<bool> {
        let position: Vec<i64> = part.iter().map(|&number| number as i64).collect();
        is_position(&position, self)
    }
}
