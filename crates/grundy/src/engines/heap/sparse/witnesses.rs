//! The second step: shows that each rare value below a candidate is the value of an option.
//!
//! An early heap `a`, the anchor, witnesses a target at every heap whose split at `a` leaves the
//! value `target ^ G(a)`. That is one plane, shifted, so an anchor covers a share of four thousand
//! heaps in a few instructions. A heap that the anchors miss has its splits searched, and while
//! such searches cost more than anchors do, the split with the fullest plane becomes a new anchor.

use std::array;
use std::cmp::Reverse;
use std::ops::Range;

use super::planes::Planes;
use super::reads::{Bits, Runs, WORDS};
use super::space::Rarity;
use crate::base::Kernel;
use crate::engines::heap::code::Code;
use crate::engines::heap::pairs::find_split;
use crate::math::Cell;

/// The heaps that are checked together: a plane's words, less the one that a shift uses up.
pub(super) const RUN: usize = 64 * (WORDS - 1);
/// How many witnesses of a missed heap are compared for the new anchor.
const CONTENDERS: usize = 64;
/// Cycles of searching that a run may spend for each anchor before it learns another.
const ALLOWANCE: usize = 16;
/// About what a search costs besides its splits.
const SEARCH_CYCLES: usize = 100;
/// The splits that are searched before the remote witnesses are tried.
const FIRST_SEARCH: usize = 513;
const MOST_REMOTE: usize = 1024;

/// A heap, and the least rare value below its candidate that no option has: its true value.
pub(super) type Failure = (usize, u32);

/// What a check reads.
pub(super) struct Evidence<'a, T> {
    pub kernel: Kernel,
    pub code: &'a Code,
    pub rarity: Rarity,
    pub planes: &'a Planes,
    /// The checked values, and then the candidates.
    pub cells: &'a [T],
    pub checked: usize,
    /// The smaller heap of a split is below this, since the cells have a gap there.
    pub early: usize,
    /// The takes that leave one heap, and those that leave two.
    pub singles: &'a [usize],
    pub splits: &'a [usize],
}

impl<T> Evidence<'_, T> {
    fn largest_half(&self, total: usize) -> usize {
        self.code.largest_half(total).min(self.early - 1)
    }

    /// An anchor's value must be final, it must be the smaller heap of its split at every heap that
    /// is checked, and the planes must reach the larger.
    fn anchors(&self) -> Range<usize> {
        let most = self.code.largest_take();
        1..self.largest_half(self.checked - 1 - most).min(self.planes.reach() - most) + 1
    }
}

/// Where the witnesses of one target have been found.
#[derive(Clone, Default)]
struct Anchors {
    places: Runs,
    /// Takes and heaps that lie beyond the planes, the latest successes first.
    remote: Vec<(usize, usize)>,
}

/// One thread's anchors, for each target.
#[derive(Default)]
pub(super) struct Checker(Vec<Anchors>);

impl Checker {
    /// The first failure among `heaps`, which lie in one run that starts at a multiple of 64.
    #[inline(always)]
    pub fn check<T: Cell>(
        &mut self,
        evidence: &Evidence<T>,
        heaps: Range<usize>,
    ) -> Option<Failure> {
        let Evidence { planes, rarity, .. } = *evidence;
        let start = heaps.start / 64 * 64;
        self.0.resize(self.0.len().max(planes.count() as usize), Anchors::default());
        let mut open = between(heaps.start - start..heaps.end - start);
        let (mut above, mut failure) = ([0; WORDS], None);
        for target in (0..planes.count() - 1).rev() {
            let plane = planes.heaps_with(target + 1, start);
            above = array::from_fn(|word| above[word] | plane[word]);
            let is_rare = |heap| u64::from(rarity.is_rare(target, heap));
            let rare = (is_rare(0) | is_rare(1) << 1) * (u64::MAX / 3);
            let needed: Bits = array::from_fn(|word| above[word] & open[word] & rare);
            if is_empty(&needed) {
                continue;
            }
            if let Some(bit) = self.0[target as usize].cover(evidence, start, target, &needed) {
                // Later heaps no longer matter, but this one may lack a smaller target too.
                open = between(heaps.start - start..bit + 1);
                failure = Some((start + bit, target));
            }
        }
        failure
    }
}

impl Anchors {
    /// The first of the `needed` heaps that has no option of value `target`.
    #[inline(always)]
    fn cover<T: Cell>(
        &mut self,
        evidence: &Evidence<T>,
        start: usize,
        target: u32,
        needed: &Bits,
    ) -> Option<usize> {
        let mut missed = *needed;
        remove(&mut missed, &self.places.read(evidence.kernel, evidence.planes.for_run(start)));
        if is_empty(&missed) {
            return None;
        }
        // An anchor covers the share 1/n of what n anchors leave, times a small factor. So another
        // pays for itself once the searches in a run cost a few cycles for each that there is.
        let allowance = 100 + ALLOWANCE * self.places.len();
        let mut spent = 0;
        for word in 0..WORDS {
            while missed[word] != 0 {
                let bit = 64 * word + missed[word].trailing_zeros() as usize;
                missed[word] &= missed[word] - 1;
                let Some(cycles) = self.search(evidence, start + bit, target) else {
                    return Some(bit);
                };
                spent += cycles;
                if spent > allowance
                    && let Some(hits) = self.learn(evidence, start + bit, start, target)
                {
                    remove(&mut missed, &hits);
                    spent -= (allowance / 4).min(spent);
                }
            }
        }
        None
    }

    /// Looks for an option of `heap` that has the value `target`. If there is one, it returns about
    /// how many cycles an anchor could have saved.
    #[inline(always)]
    fn search<T: Cell>(
        &mut self,
        evidence: &Evidence<T>,
        heap: usize,
        target: u32,
    ) -> Option<usize> {
        let Evidence { cells, singles, splits, .. } = *evidence;
        if singles.iter().any(|take| cells[heap - take].into() == target) {
            return Some(SEARCH_CYCLES);
        }
        let gives_target = |&(take, a): &(usize, usize)| {
            a <= evidence.largest_half(heap - take)
                && (cells[a] ^ cells[heap - take - a]).into() == target
        };
        let mut halves = 1..FIRST_SEARCH;
        while halves.start <= evidence.largest_half(heap + 1) {
            for &take in splits {
                let end = halves.end.min(evidence.largest_half(heap - take) + 1);
                match find_split(cells, heap - take, halves.start..end, target) {
                    Some(a) if a < evidence.anchors().end => {
                        return Some(SEARCH_CYCLES + splits.len() * a / 8);
                    }
                    Some(a) => {
                        self.remote.truncate(MOST_REMOTE - 1);
                        self.remote.insert(self.remote.len() / 2, (take, a));
                        return Some(0);
                    }
                    None => {}
                }
            }
            if halves.start == 1
                && let Some(index) = self.remote.iter().position(gives_target)
            {
                self.remote.swap(index, index / 2);
                return Some(0);
            }
            halves = halves.end..2 * halves.end;
        }
        None
    }

    /// Makes an anchor of the witness of `heap` whose plane is the fullest, and returns the heaps
    /// that it covers of the run from `start`.
    #[inline(always)]
    fn learn<T: Cell>(
        &mut self,
        evidence: &Evidence<T>,
        heap: usize,
        start: usize,
        target: u32,
    ) -> Option<Bits> {
        let Evidence { planes, cells, singles, splits, .. } = *evidence;
        let singles = singles.iter().filter(|&take| cells[heap - take].into() == target);
        let mut found: Vec<(usize, usize)> = singles.map(|&take| (take, 0)).collect();
        for &take in splits {
            let (mut halves, enough) =
                (evidence.anchors(), found.len() + CONTENDERS.div_ceil(splits.len()));
            while found.len() < enough
                && let Some(a) = find_split(cells, heap - take, halves.clone(), target)
            {
                found.push((take, a));
                halves.start = a + 1;
            }
        }
        let plane = |a: usize| target ^ cells[a].into();
        let (take, a) =
            found.into_iter().min_by_key(|&(_, a)| Reverse(planes.frequency(plane(a))))?;
        let place = planes.place(evidence.kernel, plane(a), take + a);
        self.places.add(place);
        Some(place.read(planes.for_run(start)))
    }
}

#[inline(always)]
fn is_empty(bits: &Bits) -> bool {
    bits.iter().fold(0, |any, word| any | word) == 0
}

#[inline(always)]
fn remove(bits: &mut Bits, gone: &Bits) {
    bits.iter_mut().zip(gone).for_each(|(word, gone)| *word &= !gone);
}

fn between(range: Range<usize>) -> Bits {
    let from =
        |bit: usize, word: usize| u64::MAX.unbounded_shl(bit.saturating_sub(64 * word) as u32);
    array::from_fn(|word| from(range.start, word) & !from(range.end, word))
}
