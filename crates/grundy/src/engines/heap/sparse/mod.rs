//! Octal games in which few heaps are rare (Guy and Smith's sparse space).
//!
//! A common option needs a rare heap, so the few rare heaps give the least common value that is
//! no option: the [candidate](candidates). It is the heap's value unless a smaller rare value is
//! no option either, which [witnesses] rule out. That almost never fails, so candidates run a
//! round ahead, all threads check the round, and a failure rolls back to its heap.

mod candidates;
mod planes;
mod reads;
mod relay;
mod space;
mod strips;
mod witnesses;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use candidates::Candidates;
use planes::Planes;
use relay::Relay;
pub use space::SparseSpace;
use witnesses::{Checker, Evidence, Failure, RUN};

use super::code::Code;
use crate::base::threads::{ORDINARY_STACK, share_out};
use crate::base::{Budget, Kernel, Level, Result};
use crate::math::{Cell, Values, with_cells};

/// The most heaps in a round.
const LONGEST_ROUND: usize = 1 << 17;
/// The fewest heaps in a round that threads share.
const THREADED_ROUND: usize = 3 * RUN;
/// The most taps that one round's candidates apply.
const ROUND_WORK: usize = 1 << 29;

pub(super) struct Sparse {
    code: Code,
    /// The anchors are placed for this kernel, so a later budget cannot change it.
    kernel: Kernel,
    space: SparseSpace,
    candidates: Candidates,
    /// The next round's candidates, if they were worked out beside the last check.
    ahead: Vec<u32>,
    planes: Planes,
    checkers: Vec<Checker>,
    /// Where the values have a gap, if they have.
    early: Option<usize>,
    is_stuck: bool,
}

impl Sparse {
    /// The fewest values to start from. Then no heap is small enough to be taken whole.
    pub const LEAST_START: usize = 4 * Code::MAX_DIGITS;

    pub fn new(code: Code, space: SparseSpace, values: &Values, kernel: Kernel) -> Self {
        let candidates = Candidates::new(&code, &space, values, kernel);
        let planes = Planes::new(values, values.max(0..values.len()), LONGEST_ROUND);
        Self {
            code,
            kernel,
            space,
            candidates,
            ahead: Vec::new(),
            planes,
            checkers: Vec::new(),
            early: None,
            is_stuck: false,
        }
    }

    /// For values that have a gap after the first `early`, and more than as many after it.
    pub fn within(self, early: usize) -> Self {
        Self { early: Some(early), ..self }
    }

    /// Whether the next heap needs values from the gap. It can then go no further.
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    /// Goes on with a gap that has grown by `count`, a multiple of 64.
    pub fn forget(&mut self, count: usize) {
        self.candidates.renumber(count);
        self.planes.renumber(count);
    }

    /// About how many processor cycles a value takes, after `heaps` values up to `largest`.
    pub fn cost(
        code: &Code,
        space: &SparseSpace,
        heaps: usize,
        largest: u32,
        kernel: Kernel,
    ) -> u64 {
        let lately = space.rare.iter().filter(|&&heap| heap as usize > heaps / 4 * 3).count();
        // The products pass 32 bits.
        let [splits, rare, lately, heaps, largest] =
            [code.takes_leaving(2).count(), space.rare.len(), lately, heaps, largest as usize]
                .map(|count| count as u64);
        let failure = splits * heaps / 32 + 4000 * largest;
        let slowness = match kernel.level() {
            Level::Avx512 => 1,
            Level::Avx2 => 2,
            _ => 4,
        };
        slowness * splits * rare * (1 + largest / 100) / 10 + 4 * lately * failure / heaps
    }

    pub fn space(&self) -> &SparseSpace {
        &self.space
    }

    /// Adds a round of checked values, or those up to a new rare heap.
    pub fn advance(&mut self, values: &mut Values, goal: usize, budget: &Budget) -> Result<()> {
        let (start, kernel) = (values.len(), self.kernel);
        let budget = budget.less(self.candidates.bytes() + self.planes.bytes());
        self.candidates.forget_before(start);
        if self.ahead.is_empty() {
            let count = self.round(start).min(goal - start);
            self.ahead = run(&mut self.candidates, values, count, None, kernel);
        }
        let round: Vec<u32> = self.ahead.drain(..self.ahead.len().min(goal - start)).collect();
        values.extend(&round, &budget)?;
        self.planes.append(&round);

        let threads = if round.len() < THREADED_ROUND { 1 } else { budget.thread_count() };
        let threads = threads.min(round.len() / RUN + 1);
        self.checkers.resize_with(self.checkers.len().max(threads), Default::default);
        let next = if threads > 1 { self.round(values.len()).min(goal - values.len()) } else { 0 };
        let failure =
            with_cells!(&*values, cells => self.check(cells, values, start, (threads, next)));
        if let Some((heap, value)) = failure {
            values.truncate(heap);
            self.is_stuck = self.early.is_some();
            if self.is_stuck {
                return Ok(());
            }
            self.planes.remove(&round[heap - start..]);
            self.ahead.clear();
            values.extend(&[value], &budget)?;
            self.planes.append(&[value]);
            self.space.rare.push(heap as u64);
            if !self.candidates.restart_after(values) {
                self.candidates = Candidates::new(&self.code, &self.space, values, kernel);
            }
        }
        Ok(())
    }

    /// The length of the round from `start`: short while rare heaps come often, to waste little.
    fn round(&self, start: usize) -> usize {
        let recent = &self.space.rare[self.space.rare.len().saturating_sub(4)..];
        let quiet = start - recent.first().map_or(0, |&heap| heap as usize);
        (quiet / 8).min(ROUND_WORK / (self.candidates.taps() + 1)).clamp(64, LONGEST_ROUND)
    }

    /// Checks the candidates from heap `checked` on, and meanwhile works out `next` more.
    fn check<T: Cell>(
        &mut self,
        cells: &[T],
        values: &Values,
        checked: usize,
        (threads, next): (usize, usize),
    ) -> Option<Failure> {
        let (code, rarity, planes) = (&self.code, self.space.rarity, &self.planes);
        let [singles, splits] = &[1, 2].map(|heaps| code.takes_leaving(heaps).collect::<Vec<_>>());
        let (kernel, early) = (self.kernel, self.early.unwrap_or(usize::MAX));
        let evidence =
            Evidence { kernel, code, rarity, planes, cells, checked, early, singles, splits };
        let (queue, end) = (AtomicUsize::new(checked / 64 * 64), AtomicUsize::new(cells.len()));
        let failures = Mutex::new(Vec::new());
        let work = |checker: &mut Checker| {
            loop {
                let start = queue.fetch_add(RUN, Relaxed);
                let heaps = start.max(checked)..(start + RUN).min(end.load(Relaxed));
                if heaps.is_empty() {
                    break;
                }
                let failure = kernel.run(
                    #[inline(always)]
                    || checker.check(&evidence, heaps),
                );
                if let (Some(failure), Ok(mut failures)) = (failure, failures.lock()) {
                    end.fetch_min(failure.0, Relaxed);
                    failures.push(failure);
                }
            }
        };
        let relay = (next > 0).then(|| self.candidates.relay(next)).flatten();
        // The lead lets go of this even if it panics.
        let (running, (own, others)) = (Arc::new(()), self.checkers.split_at_mut(1));
        let watch = Arc::downgrade(&running);
        let lead = |_| {
            if next > 0 {
                self.ahead = run(&mut self.candidates, values, next, relay.as_ref(), kernel);
            }
            drop(running);
            work(&mut own[0]);
        };
        let help = |(index, checker), _| {
            work(checker);
            if let Some(relay) = relay.as_ref().filter(|_| index < strips::LEAD) {
                relay.help(|| watch.strong_count() == 0);
            }
        };
        share_out(others.iter_mut().take(threads - 1).enumerate(), ORDINARY_STACK, help, lead);
        failures.into_inner().unwrap_or_else(|poison| poison.into_inner()).into_iter().min()
    }
}

/// Adds `count` values that have been checked before, and of which none is rare.
pub(super) fn replay(
    code: &Code,
    space: &SparseSpace,
    values: &mut Values,
    count: usize,
    budget: &Budget,
) -> Result<()> {
    let (goal, kernel) = (values.len() + count, budget.chosen_kernel());
    let mut candidates = Candidates::new(code, space, values, kernel);
    while values.len() < goal {
        candidates.forget_before(values.len());
        let round =
            run(&mut candidates, values, LONGEST_ROUND.min(goal - values.len()), None, kernel);
        values.extend(&round, budget)?;
    }
    Ok(())
}

fn run(
    candidates: &mut Candidates,
    values: &Values,
    count: usize,
    relay: Option<&Relay>,
    kernel: Kernel,
) -> Vec<u32> {
    kernel.run(
        #[inline(always)]
        || candidates.run(values, count, relay),
    )
}
