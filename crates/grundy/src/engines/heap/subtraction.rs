//! Subtraction games. Scattered takes are [taps](super::taps), and a long run of takes is a
//! window that slides over the values. Where only winners matter, a sieve does.

use std::ops::Range;

use super::takes::Takes;
use super::taps::{BLOCK, Flags, Marks, STRETCH, Tap};
use crate::base::{Budget, Kernel, Result};
use crate::math::{Cell, Multiset, ValueSet, Values, index, with_cells};

/// A run of this many takes is cheaper as a window than as taps.
const LONG_RUN: u64 = 48;
/// Past this value, a lane's marks cost more than a look at each option.
const LARGEST_MARKED: u32 = 1024;
/// Flags pay for these values, and for smaller ones too once takes are too long for the caches; but only
/// while there is a tap for every few values.
const FLAGGED: Range<usize> = 640..1 << 16;
const CACHED_REACH: usize = 1 << 22;
const VALUES_PER_TAP: usize = 32;
/// About how many options one step looks at.
const STEP_WORK: usize = 1 << 24;

pub(super) struct Subtraction {
    takes: Takes,
    /// The takes up to here are among the taps and windows.
    admitted: u64,
    /// Rising.
    taps: Vec<Tap>,
    /// The least and the largest take of each long run.
    windows: Vec<(usize, usize)>,
    /// The values that the windows cover from the last heap.
    covered: Multiset,
    marks: Marks,
    flags: Flags,
    largest: u32,
}

impl Subtraction {
    /// The engine that goes on after `values`.
    pub fn new(takes: Takes, values: &Values, kernel: Kernel) -> Self {
        let len = values.len();
        let ((taps, windows, covered, flags), marks) = (Default::default(), Marks::new(kernel));
        let largest = values.max(0..len);
        let mut engine = Self { takes, admitted: 0, taps, windows, covered, marks, flags, largest };
        engine.admit(len);
        for &(least, most) in &engine.windows {
            let heaps = len.saturating_sub(most + 1)..len.saturating_sub(least);
            values.range(heaps).for_each(|value| engine.covered.add(value));
        }
        engine
    }

    fn admit(&mut self, heap: usize) {
        while let Some(run) = self.takes.after(self.admitted).filter(|r| *r.start() <= heap as u64)
        {
            let (least, most) = run.into_inner();
            self.admitted = most;
            match u32::try_from(most) {
                Ok(last) if most - least < LONG_RUN => {
                    self.taps.extend((least as u32..=last).map(|back| Tap { back, xor: 0 }));
                }
                _ => self
                    .windows
                    .push([least, most].map(|end| index(end).min(usize::MAX / 2)).into()),
            }
        }
    }

    pub fn advance(&mut self, values: &mut Values, goal: usize, budget: &Budget) -> Result<()> {
        let work = self.taps.len() + 16 * self.windows.len() + 1;
        let count =
            (STEP_WORK / work).min(values.len()).clamp(1, 1 << 16).next_multiple_of(STRETCH);
        let end = goal.min(values.len() + count);
        self.admit(end);
        let budget =
            budget.less(self.covered.bytes() + self.flags.bytes() + size_of_val(&self.taps[..]));
        budget.chosen_kernel().run(
            #[inline(always)]
            || {
                for start in (values.len()..end).step_by(STRETCH) {
                    let flagged = with_cells!(&*values, cells => self.flag(cells));
                    for first in (0..STRETCH.min(end - start)).step_by(BLOCK) {
                        let count = BLOCK.min(end - start - first);
                        let block = with_cells!(&*values, cells => self.block(cells, count, &flagged, first));
                        values.extend(&block[..count], &budget)?;
                    }
                }
                Ok(())
            },
        )
    }

    /// How many taps go back at most this far.
    fn within(&self, most: usize) -> usize {
        self.taps.partition_point(|tap| tap.back as usize <= most)
    }

    /// Sets the flags for the stretch after `cells` if that pays, and says of which taps.
    fn flag<T: Cell>(&mut self, cells: &[T]) -> Option<Range<usize>> {
        let taps = self.within(STRETCH - 1)..self.within(cells.len());
        let least = if self.within(CACHED_REACH) < taps.end { 0 } else { FLAGGED.start };
        let pays = (least..FLAGGED.end.min(VALUES_PER_TAP * taps.len()))
            .contains(&(self.largest as usize));
        pays.then(|| self.flags.set(cells, self.largest, &self.taps[taps.clone()])).and(Some(taps))
    }

    /// The values of the `count` heaps after `cells`, which lie `in_stretch` heaps into their stretch.
    #[inline(always)]
    fn block<T: Cell>(
        &mut self,
        cells: &[T],
        count: usize,
        flagged: &Option<Range<usize>>,
        in_stretch: usize,
    ) -> [u32; BLOCK] {
        let start = cells.len();
        // The kernel takes the taps that land before the block, from each of its heaps.
        let (first, last) = (self.within(BLOCK - 1), self.within(start + BLOCK));
        let is_marked = self.largest < LARGEST_MARKED;
        let (first, marked, end) = match flagged {
            Some(taps) if is_marked => (first, taps.start, taps.end),
            Some(taps) => (taps.start, taps.start, taps.end),
            None if is_marked => {
                (first, self.within(start).max(first), self.within(start).max(first))
            }
            None => (first, first, first),
        };
        let far = &self.taps[first..marked];
        let is_plain = self.windows.is_empty();
        let is_near_only = far.is_empty() && flagged.is_none();
        let given = |word| flagged.as_ref().and_then(|_| self.flags.word(word, in_stretch));
        let (mut block, mut others) = ([0; BLOCK], ValueSet::default());
        self.marks.reset();
        for lane in 0..count {
            let heap = start + lane;
            let option = |take: usize| match heap.checked_sub(take)? {
                left if left < start => Some(cells[left].into()),
                left => Some(block[left - start]),
            };
            for &(least, most) in &self.windows {
                option(least).inspect(|&value| self.covered.add(value));
                option(most + 1).inspect(|&value| self.covered.remove(value));
            }
            let mut low = 0;
            others.clear();
            for tap in self.taps[..first].iter().chain(&self.taps[end..last]) {
                match option(tap.back as usize) {
                    Some(value @ ..64) => low |= 1 << value,
                    Some(value) => others.insert(value.into()),
                    None => break,
                }
            }
            let near = |page: u32| if page == 0 { low } else { others.word(page as usize / 64) };
            let next_uncovered =
                |value| if is_plain { value } else { self.covered.next_absent(value) };
            let mut value = next_uncovered(0);
            block[lane] = loop {
                let free = if is_near_only {
                    value + (near(value / 64 * 64) >> (value % 64)).trailing_ones()
                } else {
                    self.marks.mex(cells, far, given, lane, value, near)
                };
                let uncovered = next_uncovered(free);
                if uncovered == if is_near_only { value } else { free } {
                    break uncovered;
                }
                value = uncovered;
            };
            self.largest = self.largest.max(block[lane]);
        }
        block
    }
}

/// Finds the winners alone: each losing heap strikes out the heaps that can move to it.
pub(super) struct Sieve {
    /// The runs of takes, up to the last heap.
    runs: Vec<(usize, usize)>,
    /// Bit n is set once heap n is known to win.
    wins: Vec<u64>,
    /// The heaps before this one are decided.
    next: usize,
    len: usize,
}

impl Sieve {
    /// A sieve for the heaps below `len`.
    pub fn new(takes: &Takes, len: usize, budget: &Budget) -> Result<Self> {
        let (mut runs, mut floor) = (Vec::new(), 0);
        let hold = |runs: usize| budget.hold((len / 8 + 16 * runs) as u64, || say!(for_sieve, len));
        hold(0)?;
        while let Some(run) = takes.after(floor).filter(|run| *run.start() < len as u64) {
            floor = *run.end();
            runs.push((*run.start() as usize, floor.min(len as u64) as usize));
            if runs.len().is_multiple_of(1 << 12) {
                hold(runs.len())?;
                budget.step(phrase!(unit_takes), runs.len() as u64, None)?;
            }
        }
        let mut wins = Vec::new();
        wins.try_reserve(len / 64 + 1).map_err(|_| crate::math::out_of_memory(len))?;
        wins.resize(len / 64 + 1, 0);
        Ok(Self { runs, wins, next: 0, len })
    }

    /// How many heaps are decided.
    pub fn decided(&self) -> usize {
        self.next
    }

    pub fn wins(&self, heap: usize) -> bool {
        self.wins[heap / 64] >> (heap % 64) & 1 == 1
    }

    pub fn advance(&mut self, budget: &Budget) -> Result<()> {
        budget.spend(STEP_WORK);
        budget.step(phrase!(unit_heaps), self.next as u64, Some(self.len as u64))?;
        let mut work = 0;
        while self.next < self.len && work < STEP_WORK {
            let heap = self.next;
            if !self.wins(heap) {
                let runs = &self.runs[..self.runs.partition_point(|run| run.0 < self.len - heap)];
                for &(least, most) in runs {
                    for winner in heap + least..(heap + most + 1).min(self.len) {
                        self.wins[winner / 64] |= 1 << (winner % 64);
                    }
                    work += most - least + 1;
                }
            }
            (self.next, work) = (heap + 1, work + 16);
        }
        Ok(())
    }
}
