//! Goes on with a game that has a sparse space, in memory that no longer grows. Every value is still checked.
//!
//! Nearly every witness has one early heap and one of the latest. Where none has, the rest of the
//! [history] is worked out again. Once the values before some heap recur, the candidates repeat for
//! ever; so the checks alone extend that period to the range that its theorem needs.

mod history;
mod saved;
#[cfg(test)]
mod tests;

use std::ops::Range;

use history::{GRAIN, History};

use super::code::Code;
use super::sparse::{Sparse, SparseSpace};
use crate::base::{Budget, Result};
use crate::math::{Period, ValueSet, Values, out_of_memory};

/// More early values than this save too few searches to be worth their memory.
const MOST_EARLY: usize = 1 << 25;

/// No sum of a few lengths up to this overflows, where a `usize` has 32 bits.
const LONGEST: usize = usize::MAX / 8;

pub(super) struct Stream {
    history: History,
    sparse: Option<Box<Sparse>>,
    /// The end of a snapshot that has recurred, and the least period.
    recurrence: Option<(usize, usize)>,
    period: Option<Period>,
}

impl Stream {
    /// How many of `len` values stay as the early ones, if every rare heap is well among them.
    pub fn early(code: &Code, space: &SparseSpace, len: usize) -> Option<usize> {
        let early = (len / 4).min(MOST_EARLY) / GRAIN * GRAIN;
        (early >= Sparse::LEAST_START.max(8 * History::order_of(code, space))).then_some(early)
    }

    pub fn new(code: Code, space: SparseSpace, values: Values, early: usize) -> Self {
        let history = History::new(code, space, values, early);
        let mut stream = Self { history, sparse: None, recurrence: None, period: None };
        stream.tidy();
        stream.history.values.shrink();
        stream
    }

    pub fn len(&self) -> usize {
        self.history.len()
    }

    pub fn read(&self, heaps: Range<usize>, budget: &Budget) -> Result<Vec<u32>> {
        self.history.read(heaps, budget)
    }

    /// Adds some checked values. Returns false if the next heap is a new rare one, which only all
    /// the values can serve.
    pub fn advance(&mut self, goal: usize, budget: &Budget) -> Result<bool> {
        if self.len() > LONGEST / 2 {
            return Err(out_of_memory(self.len()));
        }
        let budget = budget.less(self.history.other_bytes());
        let History { code, space, values, early, skipped, .. } = &mut self.history;
        let mut sparse = self.sparse.take().unwrap_or_else(|| {
            Box::new(
                Sparse::new(code.clone(), space.clone(), values, budget.chosen_kernel())
                    .within(*early),
            )
        });
        sparse.advance(values, goal - *skipped, &budget)?;
        if sparse.is_stuck() {
            drop(sparse);
            let Some(value) = self.next_if_common(&budget)? else {
                // This heap breaks any period of the candidates.
                self.tidy();
                (self.recurrence, self.period) = (None, None);
                return Ok(false);
            };
            self.history.values.extend(&[value], &budget)?;
        } else {
            self.sparse = Some(sparse);
        }
        if self.history.surplus() >= self.history.early {
            self.tidy();
        }
        Ok(true)
    }

    fn tidy(&mut self) {
        let found = self.history.watch();
        self.recurrence = self.recurrence.or(found);
        let count = self.history.surplus();
        self.history.forget(count);
        self.sparse.iter_mut().for_each(|sparse| sparse.forget(count));
    }

    /// The value of the next heap, by as many of its splits as it takes. Past the rare heaps, a split
    /// has a rare value, so it cannot change a mex that is common.
    fn next_if_common(&self, budget: &Budget) -> Result<Option<u32>> {
        let History { code, space, values, .. } = &self.history;
        let (heap, block, mut seen) = (self.len(), self.history.block(), ValueSet::default());
        code.takes_leaving(1).for_each(|take| seen.insert(values.get(values.len() - take).into()));
        for first in (1..=heap / 2).step_by(block) {
            budget.step(phrase!(unit_values), heap as u64, None)?;
            let least = heap + 1 - first - block - code.largest_take();
            let small = self.read(first..first + block, budget)?;
            let large = self.read(least..heap + 1 - first, budget)?;
            for total in code.takes_leaving(2).map(|take| heap - take) {
                for (a, value) in (first..=code.largest_half(total)).zip(&small) {
                    seen.insert((value ^ large[total - a - least]).into());
                }
            }
            let value = seen.mex() as u32;
            if !space.is_rare(value, heap) {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// The least period of the values so far, once their candidates are known to repeat. With
    /// `is_last`, it first looks at the very latest values.
    pub fn period(&mut self, is_last: bool, budget: &Budget) -> Result<Option<Period>> {
        if is_last {
            self.tidy();
        }
        if let (None, Some((end, length))) = (self.period, self.recurrence) {
            self.period =
                Some(Period { start: self.preperiod(end, length, budget)?, length, saltus: 0 });
        }
        Ok(self.period)
    }

    /// The values before `end` recur after `length`. From the first heap for which that is so, it is so for all.
    fn preperiod(&self, mut end: usize, length: usize, budget: &Budget) -> Result<usize> {
        let last_change = |heaps: Range<usize>| -> Result<Option<usize>> {
            let later = self.read(heaps.start + length..heaps.end + length, budget)?;
            let own = self.read(heaps.clone(), budget)?;
            Ok(own.iter().zip(&later).rposition(|(x, y)| x != y).map(|at| heaps.start + at))
        };
        let (mut before, block) = (self.history.early, self.history.block());
        while end - before > block {
            let middle = before.midpoint(end);
            match last_change(middle - self.history.order()..middle)? {
                Some(_) => before = middle,
                None => end = middle,
            }
        }
        while end > 0 {
            let start = end.saturating_sub(block);
            if let Some(heap) = last_change(start..end)? {
                return Ok(heap + 1);
            }
            end = start;
        }
        Ok(0)
    }

    /// The values from heap 0 that it holds.
    pub fn first(&self) -> Values {
        self.history.values.part(0..self.history.early)
    }

    /// The bytes that all its values would take.
    pub fn whole_bytes(&self) -> u64 {
        self.len() as u64 * self.history.values.width() as u64
    }
}
