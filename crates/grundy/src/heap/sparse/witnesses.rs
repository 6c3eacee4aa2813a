//! The second step: shows that each rare value below a candidate is the value of an option.
//!
//! An early heap `a`, the anchor, witnesses a target at every heap whose split at `a` leaves the
//! value `target ^ G(a)`. That is one plane, shifted, so an anchor covers a share of two thousand
//! heaps in a few instructions. A heap that the anchors miss has its splits searched, and the best
//! split found becomes a new anchor. Each anchor makes a miss less likely, so their number grows
//! only as the logarithm of the heaps checked.

use std::array;
use std::ops::Range;

use super::planes::{Bits, Planes, WORDS, shifted};
use super::space::Classes;
use crate::heap::Code;
use crate::heap::pairs::find_split;
use crate::values::Cell;

/// The heaps that are checked together: a plane's words, less the one that a shift uses up.
pub(super) const RUN: usize = 64 * (WORDS - 1);
/// How many witnesses of a missed heap are compared for the new anchor.
const CONTENDERS: usize = 16;
const MOST_REMOTE: usize = 1024;

/// A heap, and the least rare value below its candidate that no option has: its true value.
pub(super) type Failure = (usize, u32);

/// What a check reads.
pub(super) struct Evidence<'a, T> {
    pub code: &'a Code,
    pub classes: Classes,
    pub planes: &'a Planes,
    /// The checked values, and then the candidates.
    pub cells: &'a [T],
    pub checked: usize,
}

/// Where the witnesses of one target have been found.
#[derive(Clone, Default)]
struct Anchors {
    /// Places in the planes, by their shift.
    places: [Vec<u32>; 8],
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
        let Evidence { planes, classes, .. } = *evidence;
        let start = heaps.start / 64 * 64;
        self.0.resize(self.0.len().max(planes.count() as usize), Anchors::default());
        let mut open = between(heaps.start - start..heaps.end - start);
        let (mut above, mut failure) = ([0; WORDS], None);
        for target in (0..planes.count() - 1).rev() {
            let plane = planes.read(planes.place(target + 1, 0).0, start);
            above = array::from_fn(|word| above[word] | plane[word]);
            let is_rare = |heap| u64::from(classes.is_rare(target, heap));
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
        for (shift, places) in self.places.iter().enumerate().filter(|(_, p)| !p.is_empty()) {
            let mut hits = [0; WORDS];
            for &place in places {
                let plane = evidence.planes.read(place as usize, start);
                hits = array::from_fn(|word| hits[word] | plane[word]);
            }
            remove(&mut missed, &shifted(&hits, shift));
        }
        if is_empty(&missed) {
            return None;
        }
        for word in 0..WORDS {
            while missed[word] != 0 {
                let bit = 64 * word + missed[word].trailing_zeros() as usize;
                missed[word] &= missed[word] - 1;
                if !self.search(evidence, start, bit, target, (needed, &mut missed)) {
                    return Some(bit);
                }
            }
        }
        None
    }

    /// Whether heap `start + bit` has an option of value `target`. It learns from what it finds.
    #[inline(always)]
    fn search<T: Cell>(
        &mut self,
        evidence: &Evidence<T>,
        start: usize,
        bit: usize,
        target: u32,
        (needed, missed): (&Bits, &mut Bits),
    ) -> bool {
        let Evidence { code, planes, cells, checked, .. } = *evidence;
        let heap = start + bit;
        let gives_target = |&(take, a): &(usize, usize)| {
            a <= code.largest_half(heap - take)
                && (cells[a] ^ cells[heap - take - a]).into() == target
        };
        if let Some(index) = self.remote.iter().position(gives_target) {
            self.remote.swap(index, index / 2);
            return true;
        }

        // An anchor's value must be final, and it must be the smaller heap at every heap checked.
        let anchors = code.largest_half(checked - 1 - code.largest_take());
        let anchors = 1..anchors.min(planes.reach() - code.largest_take()) + 1;
        let mut found = Vec::new();
        for take in code.takes_leaving(1).filter(|take| cells[heap - take].into() == target) {
            found.push((take, 0));
        }
        for take in code.takes_leaving(2) {
            let mut halves = anchors.clone();
            while found.len() < CONTENDERS
                && let Some(a) = find_split(cells, heap - take, halves.clone(), target)
            {
                found.push((take, a));
                halves.start = a + 1;
            }
        }
        let mut best: Option<(u32, usize, usize, Bits)> = None;
        for (take, a) in found {
            let (place, shift) = planes.place(target ^ cells[a].into(), take + a);
            let hits = shifted(&planes.read(place, start), shift);
            let count =
                |among: &Bits| (0..WORDS).map(|w| (hits[w] & among[w]).count_ones()).sum::<u32>();
            let score = count(needed) + 8 * count(missed);
            if best.is_none_or(|(best, ..)| score > best) {
                best = Some((score, place, shift, hits));
            }
        }
        if let Some((_, place, shift, hits)) = best {
            self.places[shift].push(place as u32);
            remove(missed, &hits);
            return true;
        }

        for take in code.takes_leaving(2) {
            let halves = anchors.end..code.largest_half(heap - take) + 1;
            if let Some(a) = find_split(cells, heap - take, halves, target) {
                self.remote.truncate(MOST_REMOTE - 1);
                self.remote.insert(self.remote.len() / 2, (take, a));
                return true;
            }
        }
        false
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
