//! Picks out of a long run of moves the few that leave a heap of a wanted size.

use crate::base::Flow;
use crate::lang::{Machine, Sink, Sum, each_of_run};

/// Hands `visit` at least each move in which a heap that varies has one of `sizes`.
pub(super) struct Aimed<'a, F> {
    pub sizes: &'a [i64],
    pub visit: F,
}

impl<F: FnMut(&Sum) -> Flow> Sink for Aimed<'_, F> {
    fn one(&mut self, sum: &Sum) -> Flow {
        (self.visit)(sum)
    }

    fn run(&mut self, sum: &mut Sum, step: &[i64], len: u64, machine: &Machine) -> Flow {
        let Some(varying) = step.iter().position(|&step| step != 0) else { return self.one(sum) };
        if len <= self.sizes.len() as u64 {
            return each_of_run(self, sum, step, len, machine);
        }
        let first = sum.numbers.clone();
        let indices = self.sizes.iter().map(|size| (size - first[varying]) / step[varying]);
        let mut indices: Vec<i64> = indices.filter(|&index| (index as u64) < len).collect();
        indices.sort_unstable();
        machine.tick(self.sizes.len() as u64)?;
        indices.into_iter().try_for_each(|index| {
            for ((number, first), step) in sum.numbers.iter_mut().zip(&first).zip(step) {
                *number = first + index * step;
            }
            self.one(sum)
        })
    }
}
