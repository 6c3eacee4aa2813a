//! Octal games with no sparse space, and the first heaps of all others: every split counts.
//!
//! The splits of a total serve each take, so they are surveyed once. The first few thousand are
//! marked one by one, which leaves few values missing, and the rest are searched for those with
//! vectors. Threads survey a batch of totals at once; only the splits whose larger heap lies in
//! the batch itself wait their turn.

#[cfg(target_arch = "x86_64")]
mod filter;

use std::collections::VecDeque;
use std::ops::Range;

use super::code::Code;
use super::pairs::find_split;
use crate::base::threads::{ORDINARY_STACK, share_out};
use crate::base::{Budget, Kernel, Level, Result};
use crate::math::{Cell, ValueSet, Values, narrow, with_cells};

/// Totals that one thread surveys in a batch.
const BATCH: usize = 128;
/// Below this many heaps, a batch takes less time than starting a thread.
const THREADED_FROM: usize = 1 << 13;

/// What is known of the values of one total's splits.
struct Survey {
    total: usize,
    seen: ValueSet,
    /// The smaller heaps of the splits that wait for their larger heap's value.
    waiting: Range<usize>,
    /// The smaller heaps of the splits that were not marked one by one.
    searched: Range<usize>,
    /// A value below this that is not `seen` is not among the searched splits.
    settled: u32,
}

pub(super) struct Dense {
    code: Code,
    /// The surveys of the latest totals, in order.
    surveys: VecDeque<Survey>,
    largest: u32,
}

impl Dense {
    pub fn new(code: Code, values: &Values) -> Self {
        Self { code, surveys: VecDeque::new(), largest: values.max(0..values.len()) }
    }

    /// About how many processor cycles a value takes.
    pub fn cost(heaps: usize, largest: u32, kernel: Kernel) -> u64 {
        let heaps = heaps as u64;
        let each = if kernel.level() == Level::Avx512 { 1 } else { 5 };
        let searches =
            if has_filter(kernel, largest) { each * (1 + u64::from(largest) / 1024) } else { 8 };
        (heaps / 2).min(3000) + searches * heaps / 32
    }

    pub fn advance(&mut self, values: &mut Values, goal: usize, budget: &Budget) -> Result<()> {
        let start = values.len();
        let threads = if start < THREADED_FROM { 1 } else { budget.thread_count() };
        let end = goal.min(start + (threads * BATCH).min(start / 2).max(1));
        let [singles, splits] = [1, 2].map(|n| self.code.takes_leaving(n).collect::<Vec<_>>());
        if let (Some(least), Some(most)) = (splits.first(), splits.last()) {
            let totals = start.saturating_sub(*most)..end.saturating_sub(*least);
            self.surveys.retain(|survey| survey.total >= totals.start);
            let fresh = totals.start + self.surveys.len()..totals.end;
            self.survey(values, fresh, threads, budget.chosen_kernel());
        }
        let mut seen = ValueSet::default();
        for heap in start..end {
            seen.clear();
            if self.code.may_take_whole(heap) {
                seen.insert(0);
            }
            let rests = singles.iter().filter(|&&take| take < heap).map(|take| heap - take);
            rests.for_each(|rest| seen.insert(values.get(rest).into()));
            let totals = splits.iter().filter(|&&take| take <= heap).map(|take| heap - take);
            let value = budget.chosen_kernel().run(
                #[inline(always)]
                || with_cells!(&*values, cells => self.mex(cells, totals, &mut seen)),
            )?;
            values.extend(&[value], budget)?;
            self.largest = self.largest.max(value);
        }
        Ok(())
    }

    fn survey(&mut self, values: &Values, totals: Range<usize>, threads: usize, kernel: Kernel) {
        let share = totals.len().div_ceil(threads).max(1);
        let mut shares = totals.clone().step_by(share).map(|at| at..totals.end.min(at + share));
        let (code, largest) = (&self.code, self.largest);
        let work =
            |totals| with_cells!(values, cells => survey(code, cells, totals, largest, kernel));
        let own = shares.next();
        let (own, others) =
            share_out(shares, ORDINARY_STACK, |share, _| work(share), |_| own.map(work));
        self.surveys.extend(own.into_iter().chain(others).flatten());
    }

    /// The least value that is neither `seen` nor that of a split of one of `totals`.
    #[inline(always)]
    fn mex<T: Cell>(
        &mut self,
        cells: &[T],
        totals: impl Iterator<Item = usize> + Clone,
        seen: &mut ValueSet,
    ) -> Result<u32> {
        let first = self.surveys.front().map_or(0, |survey| survey.total);
        for total in totals.clone() {
            let survey = &mut self.surveys[total - first];
            for a in std::mem::take(&mut survey.waiting) {
                survey.seen.insert((cells[a] ^ cells[total - a]).index() as u64);
            }
            seen.insert_all(&survey.seen);
        }
        'values: loop {
            let value = narrow(seen.mex())?;
            for total in totals.clone() {
                let survey = &self.surveys[total - first];
                if value >= survey.settled
                    && find_split(cells, total, survey.searched.clone(), value).is_some()
                {
                    seen.insert(value.into());
                    continue 'values;
                }
            }
            return Ok(value);
        }
    }
}

fn has_filter(kernel: Kernel, largest: u32) -> bool {
    match kernel.level() {
        Level::Avx512 => largest < 1 << 13,
        // With few values, comparing each with the splits is as quick.
        Level::Avx2 => (1 << 8..1 << 13).contains(&largest),
        _ => false,
    }
}

/// Surveys the splits of `totals` into heaps that are among `cells`.
fn survey<T: Cell>(
    code: &Code,
    cells: &[T],
    totals: Range<usize>,
    largest: u32,
    kernel: Kernel,
) -> Vec<Survey> {
    let filtered = has_filter(kernel, largest);
    let marked = (totals.end.saturating_sub(cells.len())).max(if filtered { 512 } else { 8192 });
    // The search covers the same splits of each total, in whole vectors.
    let length = code.largest_half(totals.start).saturating_sub(marked) / 64 * 64;
    let searched = marked + 1..marked + 1 + length;
    let mut flags = vec![0u8; (largest as usize + 1).next_power_of_two().max(64)];
    let mut surveys = Vec::with_capacity(totals.len());
    for total in totals {
        let end = code.largest_half(total) + 1;
        let known = (total + 1).saturating_sub(cells.len()).clamp(1, end);
        flags.fill(0);
        mark(cells, total, known..searched.start.min(end), &mut flags);
        mark(cells, total, searched.end.min(end)..end, &mut flags);
        let (seen, settled) =
            (ValueSet::from_flags(&flags), if length == 0 { u32::MAX } else { 0 });
        surveys.push(Survey {
            total,
            seen,
            waiting: 1..known,
            searched: searched.clone(),
            settled,
        });
    }
    if length == 0 {
        return surveys;
    }
    #[cfg(target_arch = "x86_64")]
    if filtered {
        let spare = 4 * code.takes_leaving(2).count();
        filter::search(kernel, cells, &mut surveys, flags.len(), spare);
        return surveys;
    }
    kernel.run(
        #[inline(always)]
        || {
            for survey in &mut surveys {
                let mut value = survey.seen.mex() as u32;
                while find_split(cells, survey.total, searched.clone(), value).is_some() {
                    survey.seen.insert(value.into());
                    value = survey.seen.mex() as u32;
                }
                survey.settled = value + 1;
            }
        },
    );
    surveys
}

/// Sets the flag of each split's value. The length of `flags` is a power of two.
#[inline(never)]
fn mark<T: Cell>(cells: &[T], total: usize, halves: Range<usize>, flags: &mut [u8]) {
    if halves.is_empty() {
        return;
    }
    let (large, all) = (&cells[total + 1 - halves.end..=total - halves.start], flags.len() - 1);
    let flags = &mut flags[..=all];
    for (&x, &y) in cells[halves].iter().zip(large.iter().rev()) {
        flags[(x ^ y).index() & all] = 1;
    }
}
