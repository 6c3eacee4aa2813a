//! One heap's moves to a range of heaps, whose ends shift little from one heap to the next.

use std::ops::Range;

use crate::base::{Flow, Stop};
use crate::engines::rule::store::{EXCLUDED, Store};
use crate::lang::{Machine, Sink, Sum};
use crate::math::Multiset;

pub(super) struct Window {
    pub line: usize,
    pub covered: Range<usize>,
}

impl Window {
    /// Covers `heaps` in place of the last ones, and returns how many came or went.
    pub fn slide(&mut self, heaps: Range<usize>, store: &Store, covered: &mut Multiset) -> usize {
        let old = std::mem::replace(&mut self.covered, heaps.clone());
        let added = outside(&heaps, &old, store, |value| covered.add(value));
        added + outside(&old, &heaps, store, |value| covered.remove(value))
    }
}

/// Visits the value of each heap of `all` that is not `kept`, and returns how many there are.
#[inline(always)]
fn outside(
    all: &Range<usize>,
    kept: &Range<usize>,
    store: &Store,
    mut visit: impl FnMut(u32),
) -> usize {
    let mut count = 0;
    for heaps in [all.start..all.end.min(kept.start), all.start.max(kept.end)..all.end] {
        for &value in store.cells.get(heaps).unwrap_or_default() {
            if value != EXCLUDED {
                visit(value);
                count += 1;
            }
        }
    }
    count
}

/// Takes the moves of a line as a range of earlier heaps, or stops if they are not one.
pub(super) struct Targets {
    pub before: usize,
    pub range: Range<usize>,
}

impl Sink for Targets {
    fn one(&mut self, _: &Sum) -> Flow {
        Err(Stop::ENOUGH)
    }

    fn run(&mut self, sum: &mut Sum, step: &[i64], len: u64, _: &Machine) -> Flow {
        let (first, last) = (sum.numbers[0], sum.numbers[0] + (len as i64 - 1) * step[0]);
        if step[0].unsigned_abs() != 1 || first.max(last) as u64 >= self.before as u64 {
            return Err(Stop::ENOUGH);
        }
        self.range = first.min(last) as usize..first.max(last) as usize + 1;
        Ok(())
    }
}
