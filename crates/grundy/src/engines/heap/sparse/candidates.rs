//! The first step: the least common value that no option has.

use super::relay::Relay;
use super::space::{Rarity, SparseSpace};
use super::strips::Strips;
use crate::base::Kernel;
use crate::engines::heap::code::Code;
use crate::engines::heap::taps::{BLOCK, Marks, STRETCH, Tap};
use crate::math::Values;

/// Set in the entry of a rare heap, so that pairing it with a rare heap marks nothing.
const RARE: u32 = 1 << 31;
/// The entry of a heap that is no part of any option: 0, and those before it.
const NOTHING: u32 = 1 << 30;
/// The farthest that the window reaches back, in heaps.
const LONGEST_REACH: usize = 1 << 20;
/// Fewer taps than this do not repay the filling of strips, and about the most bytes that those take.
const FEWEST_IN_STRIPS: usize = 24;
const STRIPS_BYTES: usize = 32 << 20;

/// Works out candidates ahead of the checked values, taking each for the true value.
pub(super) struct Candidates {
    rarity: Rarity,
    splits: Vec<usize>,
    /// The taps that reach into a block, and those that the window holds.
    near: Vec<Tap>,
    far: Vec<Tap>,
    /// The rare heaps that are quicker there, and how far they may lie.
    strips: Strips,
    strips_reach: usize,
    /// The entries that the strips have yet to see.
    fresh: usize,
    /// The distance and the rank of each rare heap that the window is too short for.
    distant: Vec<(usize, u32)>,
    /// The entries of the latest heaps: a rank, perhaps marked [`RARE`].
    window: Vec<u32>,
    reach: usize,
    /// The heap after the window's last.
    next: usize,
    marks: Marks,
}

impl Candidates {
    pub fn new(code: &Code, space: &SparseSpace, values: &Values, kernel: Kernel) -> Self {
        let (rarity, next) = (space.rarity, values.len());
        let last_rare = space.rare.last().map_or(0, |&heap| heap as usize);
        let reach = (2 * (last_rare + code.largest_take())).clamp(1 << 12, LONGEST_REACH);
        let window = (1..=reach).rev().map(|back| match next.saturating_sub(back) {
            0 => NOTHING,
            heap => entry(rarity, values.get(heap), heap),
        });
        let (window, splits): (_, Vec<_>) = (window.collect(), code.takes_leaving(2).collect());
        let strip_count = rarity.rank(values.max(0..next)) as usize / 32 + 1;
        let is_worth_strips = space.rare.iter().filter(|&&heap| heap >= STRETCH as u64).count()
            * splits.len()
            >= FEWEST_IN_STRIPS;
        let mut candidates = Self {
            rarity,
            near: Vec::new(),
            far: Vec::new(),
            strips: Strips::new(&splits, kernel),
            strips_reach: if is_worth_strips {
                reach.min(STRIPS_BYTES / 8 / strip_count)
            } else {
                0
            },
            fresh: 0,
            distant: Vec::new(),
            splits,
            window,
            reach,
            next,
            marks: Marks::new(kernel),
        };
        for take in code.takes_leaving(1) {
            // Where the class turns with the heap's parity, a rare heap can be a common option.
            let turns = rarity.is_rare(0, 0) != rarity.is_rare(0, take);
            candidates.add_tap(take, if turns { RARE } else { 0 });
        }
        for &heap in &space.rare {
            candidates.add_rare(heap as usize, values.get(heap as usize));
        }
        candidates
    }

    fn add_rare(&mut self, heap: usize, value: u32) {
        let (back, xor) = (heap + self.splits[0], self.rarity.rank(value));
        if back >= STRETCH && self.splits.iter().all(|take| heap + take <= self.strips_reach) {
            return self.strips.add(Tap { back: back as u32, xor });
        }
        for index in 0..self.splits.len() {
            self.add_tap(heap + self.splits[index], xor);
        }
    }

    fn add_tap(&mut self, back: usize, xor: u32) {
        let tap = Tap { back: back as u32, xor };
        match back {
            ..BLOCK if self.near.contains(&tap) => {}
            ..BLOCK => self.near.push(tap),
            _ if back <= self.reach => self.far.push(tap),
            _ => self.distant.push((back, xor)),
        }
    }

    pub fn taps(&self) -> usize {
        self.near.len() + self.far.len() + self.strips.taps() + 16 * self.distant.len()
    }

    pub fn bytes(&self) -> usize {
        4 * self.window.len() + 8 * self.taps() + self.strips.bytes()
    }

    /// Goes back to the last of `values`, which is a new rare heap. Returns false if it must be
    /// made anew, with a longer window or perhaps with strips.
    pub fn restart_after(&mut self, values: &Values) -> bool {
        let heap = values.len() - 1;
        self.window.truncate(self.window.len() - (self.next - heap));
        self.window.push(entry(self.rarity, values.get(heap), heap));
        self.next = heap + 1;
        self.strips.forget();
        self.add_rare(heap, values.get(heap));
        (self.distant.is_empty() || self.reach == LONGEST_REACH) && self.strips_reach > 0
    }

    /// Numbers the heaps `count` lower, which is even.
    pub fn renumber(&mut self, count: usize) {
        self.next -= count;
    }

    /// Drops the entries that no heap from `checked` on can reach.
    pub fn forget_before(&mut self, checked: usize) {
        let stale = self.window.len() - (self.next - checked) - self.reach;
        if stale > self.reach.max(1 << 15) {
            self.window.drain(..stale);
        }
    }

    /// The means for other threads to help with the next `count` heaps, if that pays.
    pub fn relay(&self, count: usize) -> Option<Relay> {
        let latest = &self.window[self.window.len() - self.reach..];
        Some(Relay::new(self.strips.for_helper()?, latest, count.div_ceil(STRETCH)))
    }

    /// The candidates of the next `count` heaps. `values` must reach to within the longest reach of them.
    #[inline(always)]
    pub fn run(&mut self, values: &Values, count: usize, relay: Option<&Relay>) -> Vec<u32> {
        let first = self.window.len();
        self.window.resize(first + count, 0);
        for start in (first..first + count).step_by(BLOCK) {
            let in_stretch = (start - first) % STRETCH;
            if in_stretch == 0 {
                let (stretch, before) =
                    ((start - first) / STRETCH, &self.window[start - STRETCH..start]);
                let helped = relay.map(|relay| relay.exchange(stretch, before));
                self.strips.advance(&self.window[..start], self.fresh, helped.unwrap_or_default());
                self.fresh = STRETCH.min(first + count - start);
            }
            self.marks.reset();
            for at in start..(start + BLOCK).min(first + count) {
                let (window, heap) = (&self.window[..], self.next + at - first);
                self.window[at] = self.marks.mex(
                    &window[..start],
                    &self.far,
                    #[inline(always)]
                    |word| self.strips.word(word, in_stretch),
                    at - start,
                    0,
                    #[inline(always)]
                    |page: u32| {
                        let mut bits = 0;
                        for tap in &self.near {
                            bits |= bit_of(window[at - tap.back as usize] ^ tap.xor ^ page);
                        }
                        for &(back, xor) in self.distant.iter().filter(|(back, _)| *back < heap) {
                            let entry = entry(self.rarity, values.get(heap - back), heap - back);
                            bits |= bit_of(entry ^ xor ^ page);
                        }
                        bits
                    },
                );
            }
        }

        let mut candidates = vec![0; count];
        for (index, (value, &rank)) in candidates.iter_mut().zip(&self.window[first..]).enumerate()
        {
            *value = self.rarity.common(rank, self.next + index);
        }
        self.next += count;
        candidates
    }
}

#[inline(always)]
fn entry(rarity: Rarity, value: u32, heap: usize) -> u32 {
    rarity.rank(value) | if rarity.is_rare(value, heap) { RARE } else { 0 }
}

/// Nothing if `place` is past the word. `unbounded_shl` would branch on that, which is unpredictable.
#[inline(always)]
fn bit_of(place: u32) -> u64 {
    u64::from(place < 64) << (place % 64)
}
