//! The options that split off a rare heap and leave a heap far behind, for a stretch of heaps at once.
//!
//! A strip has a word for each of the latest heaps, whose bits stand for 32 ranks. So a rare heap
//! marks those for many heaps with one load, from the strip that the high bits of its rank choose. The
//! low bits permute a word, which is done once for all the rare heaps that share them.

use super::reads::join;
use crate::base::Kernel;
use crate::engines::heap::taps::{BLOCK, STRETCH, Tap};

/// How many stretches ahead of the candidates a helper works.
pub(super) const LEAD: usize = 3;
/// Entries from here up mark nothing.
const UNRANKED: u32 = 1 << 30;

/// A word for each heap of a stretch, two by two.
pub(super) type Stretch = [u64; STRETCH / 2];

/// Each permutation that some taps need, and where those read.
type Places = Vec<(u32, Vec<u32>)>;

fn is_for_helper(tap: &Tap) -> bool {
    tap.back as usize >= (LEAD + 1) * STRETCH
}

#[derive(Clone)]
pub(super) struct Strips {
    kernel: Kernel,
    /// Each take of a split, less the least. A strip joins them, so a rare heap is one tap.
    delays: Vec<usize>,
    taps: Vec<Tap>,
    words: Vec<u32>,
    /// How far the taps reach, the length of a strip, and how much of that is filled.
    reach: usize,
    stride: usize,
    filled: usize,
    /// Whether each strip has any bit.
    is_used: Vec<bool>,
    /// For each word of ranks: those of all the taps, and of the ones that no helper takes.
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
        let (taps, words, is_used, places, helped, marks) = Default::default();
        let (reach, stride, filled, lead) = (0, 0, 0, 0);
        Self {
            kernel,
            delays,
            taps,
            words,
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
        4 * self.words.len() + 8 * self.places.len() * self.taps.len()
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
            self.stride = 16 * (((2 * self.reach).max(1 << 15) / 16) | 1);
            self.words.clear();
            self.is_used.clear();
            self.places.clear();
            (self.filled, fresh) = (0, self.reach);
        }
        for index in 0..self.delays.len() {
            let entries = &window[window.len() - fresh - self.delays[index]..][..fresh];
            for (at, &entry) in (self.filled..).zip(entries) {
                let strip = entry as usize / 32;
                if self.is_used.get(strip) == Some(&true) || (entry < UNRANKED && self.open(strip))
                {
                    self.words[strip * self.stride + at] |= 1 << (entry % 32);
                }
            }
        }
        self.filled += fresh;
    }

    #[cold]
    fn open(&mut self, strip: usize) -> bool {
        self.is_used.resize(self.is_used.len().max(strip + 1), false);
        self.words.resize(self.is_used.len() * self.stride, 0);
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
        while self.marks.len() <= word {
            self.mark();
        }
        bytemuck::must_cast_slice(&self.marks[word])[first..].first_chunk().copied()
    }

    /// The marks of the words that the latest entries lie in.
    pub fn usual_marks(&mut self) -> Vec<Stretch> {
        (0..self.is_used.len()).for_each(|_| self.mark());
        std::mem::take(&mut self.marks)
    }

    /// Marks the next word of ranks.
    #[inline(never)]
    fn mark(&mut self) {
        let target = self.marks.len();
        if self.places.len() == target {
            self.places.push([true, false].map(|takes_all| self.places_for(target, takes_all)));
        }
        let words = self.words.get(self.filled + self.lead - self.reach..).unwrap_or_default();
        let helped = self.helped.get(target);
        let places = &self.places[target][usize::from(helped.is_some())];
        self.kernel.run(
            #[inline(always)]
            || {
                let mut marks = gather(self.kernel, words, places);
                for (word, more) in marks.iter_mut().zip(helped.unwrap_or(&[0; _])) {
                    *word |= more;
                }
                self.marks.push(marks);
            },
        );
    }

    fn places_for(&self, target: usize, takes_all: bool) -> Places {
        let mut places: [Vec<u32>; 32] = Default::default();
        for tap in self.taps.iter().filter(|tap| takes_all || !is_for_helper(tap)) {
            let strip = target ^ (tap.xor as usize / 32);
            if self.is_used.get(strip) == Some(&true) {
                let place = strip * self.stride + self.reach - tap.back as usize;
                places[tap.xor as usize % 32].push(place as u32);
            }
        }
        // In Gray's order, one exchange of bits leads from each permutation to the next.
        let xors = (0..32u32).rev().map(|index| index ^ index >> 1);
        let places = xors.map(|xor| (xor, std::mem::take(&mut places[xor as usize])));
        places.filter(|(_, places)| !places.is_empty()).collect()
    }
}

/// What is read for an `xor` has each bit b moved to `b ^ xor`.
#[inline(always)]
fn gather(kernel: Kernel, words: &[u32], places: &Places) -> Stretch {
    /// For each power of two, the bits of a word whose number lacks it.
    const LOW: [u64; 5] =
        [u64::MAX / 3, u64::MAX / 5, u64::MAX / 17, u64::MAX / 257, u64::MAX / 65537];
    let mut marks = [0; _];
    for (index, (xor, reads)) in places.iter().enumerate() {
        join(kernel, &mut marks, words, reads);
        let mut steps = xor ^ places.get(index + 1).map_or(0, |next| next.0);
        while steps != 0 {
            let (step, low) = (steps & steps.wrapping_neg(), LOW[steps.trailing_zeros() as usize]);
            for word in &mut marks {
                *word = (*word & low) << step | *word >> step & low;
            }
            steps -= step;
        }
    }
    marks
}
