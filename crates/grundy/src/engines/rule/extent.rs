//! The box of positions that is worth a table.

use crate::base::Flow;
use crate::lang::{Machine, Sink, Sum};
use crate::math::index;

/// The work that a look at the roots' moves may take.
const ALLOWANCE: u64 = 1 << 16;

pub(super) fn size_of_box(sides: &[usize]) -> u64 {
    sides.iter().fold(1, |size, &side| size.saturating_mul(side as u64))
}

/// The sides of the box around `roots`, or of that around their options if it is far smaller.
pub(super) fn sides_for(roots: &[Vec<i64>], machine: &Machine) -> Vec<usize> {
    let [mut own, mut options] = [(); 2].map(|()| Extent(vec![0; machine.rule.arity]));
    roots.iter().for_each(|root| own.include(root.iter().copied()));
    machine.allowance.set(machine.work.get().saturating_add(ALLOWANCE));
    // The search itself reports any fault.
    let is_listed = roots.iter().all(|root| machine.all_moves(root, &mut options).is_ok());
    machine.allowance.set(u64::MAX);
    let is_smaller = (ALLOWANCE..size_of_box(&own.0) / 4).contains(&size_of_box(&options.0));
    if is_listed && is_smaller { options.0 } else { own.0 }
}

struct Extent(Vec<usize>);

impl Extent {
    /// `numbers` are those of some parts in turn.
    fn include(&mut self, numbers: impl Iterator<Item = i64>) {
        for (at, number) in (0..self.0.len()).cycle().zip(numbers) {
            self.0[at] = self.0[at].max(index(number as u64 + 1));
        }
    }
}

impl Sink for Extent {
    fn one(&mut self, sum: &Sum) -> Flow {
        self.include(sum.numbers.iter().copied());
        Ok(())
    }

    fn run(&mut self, sum: &mut Sum, step: &[i64], len: u64, _: &Machine) -> Flow {
        self.include(
            sum.numbers.iter().zip(step).map(|(first, step)| first + (len as i64 - 1) * step),
        );
        self.one(sum)
    }
}
