//! The options that split off a rare heap and leave a heap far behind, for a stretch of heaps at once.
//!
//! A strip has a byte for each of the latest heaps, whose bits stand for eight ranks. So a rare heap
//! marks those for 32 heaps with one load, from the strip that the high bits of its rank choose. The
//! low bits permute a byte, which is done once for all the rare heaps that share them.

use std::array;

use super::reads::{Stretch, join};
use crate::base::Kernel;
use crate::engines::heap::taps::{BLOCK, STRETCH, Tap, words_of};

const _: () = assert!(size_of::<Stretch>() == STRETCH);
/// How many stretches ahead of the candidates a helper works.
pub(super) const LEAD: usize = 3;
/// Entries from here up mark nothing.
const UNRANKED: u32 = 1 << 30;

/// Where the taps read, by the permutation that they need.
type Places = [Vec<u32>; 8];

fn is_for_helper(tap: &Tap) -> bool {
    tap.back as usize >= (LEAD + 1) * STRETCH
}

#[derive(Clone)]
pub(super) struct Strips {
    kernel: Kernel,
    /// Each take of a split, less the least. A strip joins them, so a rare heap is one tap.
    delays: Vec<usize>,
    taps: Vec<Tap>,
    bytes: Vec<u8>,
    /// How far the taps reach, the length of a strip, and how much of that is filled.
    reach: usize,
    stride: usize,
    filled: usize,
    /// Whether each strip has any bit.
    is_used: Vec<bool>,
    /// For each byte of ranks: those of all the taps, and of the ones that no helper takes.
    places: Vec<[Places; 2]>,
    /// What a helper has marked of this stretch.
    helped: Vec<Stretch>,
    /// How far past the latest entry the stretch starts.
    lead: usize,
    /// The marks of this stretch, as far as they have been asked for.
    marks: Vec<Stretch>,
}

impl Strips {
    pub fn new(splits: &[usize], kernel: Kernel) -> Self {
        Self::empty(splits.iter().map(|take| take - splits[0]).collect(), kernel)
    }

    fn empty(delays: Vec<usize>, kernel: Kernel) -> Self {
        let (taps, bytes, is_used, places, helped, marks) = Default::default();
        let (reach, stride, filled, lead) = (0, 0, 0, 0);
        Self {
            kernel,
            delays,
            taps,
            bytes,
            reach,
            stride,
            filled,
            is_used,
            places,
            helped,
            lead,
            marks,
        }
    }

    /// Strips for the taps that can be read [`LEAD`] stretches early, if those are worth a helper.
    pub fn for_helper(&self) -> Option<Self> {
        let taps: Vec<Tap> = self.taps.iter().copied().filter(is_for_helper).collect();
        let (reach, lead) = (self.reach, LEAD * STRETCH);
        (taps.len() >= 100).then(|| Self {
            taps,
            reach,
            lead,
            ..Self::empty(self.delays.clone(), self.kernel)
        })
    }

    pub fn add(&mut self, tap: Tap) {
        self.taps.push(tap);
        self.reach = self.reach.max(tap.back as usize);
        self.forget();
    }

    pub fn taps(&self) -> usize {
        self.taps.len() * self.delays.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes.len() + 8 * self.places.len() * self.taps.len()
    }

    /// The next stretch does not follow the last.
    pub fn forget(&mut self) {
        self.filled = 0;
    }

    /// Starts on the stretch after `window`, whose last `fresh` entries are new.
    #[inline(always)]
    pub fn advance(&mut self, window: &[u32], mut fresh: usize, helped: Vec<Stretch>) {
        self.marks.clear();
        self.helped = helped;
        if self.taps.is_empty() {
            return;
        }
        if self.filled == 0 || fresh > self.reach || self.filled + fresh > self.stride {
            // An odd number of cache lines keeps the strips out of each other's cache sets.
            self.stride = 64 * (((2 * self.reach).max(1 << 15) / 64) | 1);
            self.bytes.clear();
            self.is_used.clear();
            self.places.clear();
            (self.filled, fresh) = (0, self.reach);
        }
        for index in 0..self.delays.len() {
            let entries = &window[window.len() - fresh - self.delays[index]..][..fresh];
            for (at, &entry) in (self.filled..).zip(entries) {
                let strip = entry as usize / 8;
                if self.is_used.get(strip) == Some(&true) || (entry < UNRANKED && self.open(strip))
                {
                    self.bytes[strip * self.stride + at] |= 1 << (entry % 8);
                }
            }
        }
        self.filled += fresh;
    }

    #[cold]
    fn open(&mut self, strip: usize) -> bool {
        self.is_used.resize(self.is_used.len().max(strip + 1), false);
        self.bytes.resize(self.is_used.len() * self.stride, 0);
        self.is_used[strip] = true;
        self.places.clear();
        true
    }

    /// The marks of the ranks from `32 * word`, for the block from heap `first` of the stretch.
    #[inline(always)]
    pub fn word(&mut self, word: usize, first: usize) -> Option<[u32; BLOCK]> {
        if self.taps.is_empty() {
            return None;
        }
        while self.marks.len() < 4 * word + 4 {
            self.mark();
        }
        Some(words_of(array::from_fn(|byte| {
            let words = &self.marks[4 * word + byte][first / 8..];
            bytemuck::must_cast([words[0].to_le(), words[1].to_le()])
        })))
    }

    /// The marks of the words that the latest entries lie in.
    pub fn usual_marks(&mut self) -> Vec<Stretch> {
        (0..self.is_used.len().next_multiple_of(4)).for_each(|_| self.mark());
        std::mem::take(&mut self.marks)
    }

    /// Marks the next byte of ranks.
    #[inline(never)]
    fn mark(&mut self) {
        let target = self.marks.len();
        if self.places.len() == target {
            self.places.push([true, false].map(|takes_all| self.places_for(target, takes_all)));
        }
        let bytes = self.bytes.get(self.filled + self.lead - self.reach..).unwrap_or_default();
        let helped = self.helped.get(target);
        let places = &self.places[target][usize::from(helped.is_some())];
        self.kernel.run(
            #[inline(always)]
            || {
                let mut marks = gather(bytes, places);
                for (word, more) in marks.iter_mut().zip(helped.unwrap_or(&[0; _])) {
                    *word |= more;
                }
                self.marks.push(marks);
            },
        );
    }

    fn places_for(&self, target: usize, takes_all: bool) -> Places {
        let mut places = Places::default();
        for tap in self.taps.iter().filter(|tap| takes_all || !is_for_helper(tap)) {
            let strip = target ^ (tap.xor as usize / 8);
            if self.is_used.get(strip) == Some(&true) {
                let place = strip * self.stride + self.reach - tap.back as usize;
                places[tap.xor as usize % 8].push(place as u32);
            }
        }
        places
    }
}

/// What is read at `places[xor]` has each bit b moved to `b ^ xor`. In Gray's order, one exchange of
/// bits leads from each permutation to the next.
#[inline(always)]
fn gather(bytes: &[u8], places: &Places) -> Stretch {
    let mut marks = [0; _];
    for (xor, step) in [(4, 1), (5, 2), (7, 1), (6, 4), (2, 1), (3, 2), (1, 1), (0, 0)] {
        marks = join(marks, bytes, &places[xor]);
        let low = u64::MAX / ((1 << step) + 1);
        if step > 0 {
            for word in &mut marks {
                *word = (*word & low) << step | *word >> step & low;
            }
        }
    }
    marks
}
