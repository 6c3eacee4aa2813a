//! The mex of a block of heaps whose options lie at fixed distances behind them.
//!
//! Each heap of the block has a vector lane. An option becomes a bit by a variable shift, so one
//! instruction marks it for all the lanes, 32 values at a time.

mod flags;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use flags::Flags;

use crate::base::{Kernel, Level};
use crate::math::Cell;

/// The heaps in a block. Taps nearer than this reach into the block itself.
pub(super) const BLOCK: usize = 16;
/// The heaps in a stretch: some blocks, for which the farthest taps are read at once.
pub(super) const STRETCH: usize = 256;

/// The words whose bytes these are, from the lowest.
#[inline(always)]
pub(super) fn words_of([a, b, c, d]: [[u8; BLOCK]; 4]) -> [u32; BLOCK] {
    std::array::from_fn(|lane| u32::from_le_bytes([a[lane], b[lane], c[lane], d[lane]]))
}

/// An option of every heap: the entry `back` places before it, xored with `xor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tap {
    pub back: u32,
    pub xor: u32,
}

/// For each heap of a block, the values that its far taps give. They are worked out on demand,
/// since most blocks need only the first few words.
pub(super) struct Marks {
    kernel: Kernel,
    /// Bit b of `words[w][lane]` stands for the value 32w + b. Those before `known` are marked,
    /// and the rest of their last page is clear.
    words: Vec<[u32; BLOCK]>,
    known: usize,
    /// The largest mex in this block.
    largest: usize,
    /// In sixteenths, about how many words half of the latest blocks needed.
    usual: usize,
}

impl Marks {
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, words: Vec::new(), known: 0, largest: 0, usual: 16 }
    }

    /// Starts on a new block.
    #[inline(always)]
    pub fn reset(&mut self) {
        let needed = 16 * (self.largest / 32 + 1) + 8;
        self.usual =
            self.usual + usize::from(needed > self.usual) - usize::from(needed < self.usual);
        (self.known, self.largest) = (0, 0);
    }

    /// The least value from `least` up that is neither marked for `lane`, nor in the bits that
    /// `near` gives for the page of 64 values from its argument. The block follows `source`, and
    /// `given` may have more marks for each word.
    #[inline(always)]
    pub fn mex<T: Cell>(
        &mut self,
        source: &[T],
        far: &[Tap],
        mut given: impl FnMut(usize) -> Option<[u32; BLOCK]>,
        lane: usize,
        least: u32,
        near: impl Fn(u32) -> u64,
    ) -> u32 {
        let mut page = least as usize / 64;
        let mut below = (1 << (least % 64)) - 1;
        loop {
            if self.known > 2 * page {
                let [low, high] = [0, 1].map(|half| u64::from(self.words[2 * page + half][lane]));
                let seen = low | high << 32 | below | near(64 * page as u32);
                let value = 64 * page + seen.trailing_ones() as usize;
                if value < 32 * self.known && seen != u64::MAX {
                    self.largest = self.largest.max(value);
                    return value as u32;
                }
                if self.known > 2 * page + 1 {
                    (page, below) = (page + 1, 0);
                    continue;
                }
            }
            let first = self.known;
            // Words that are marked in one pass share their loads.
            match (self.usual / 16).saturating_sub(self.known) {
                ..=1 => self.mark::<T, 1>(source, far),
                2 => self.mark::<T, 2>(source, far),
                3 => self.mark::<T, 3>(source, far),
                4 => self.mark::<T, 4>(source, far),
                _ => self.mark::<T, 5>(source, far),
            }
            for word in first..self.known {
                let (marks, Some(given)) = (self.words[word], given(word)) else { break };
                self.words[word] = std::array::from_fn(|lane| marks[lane] | given[lane]);
            }
        }
    }

    #[inline(never)]
    fn mark<T: Cell, const WORDS: usize>(&mut self, source: &[T], far: &[Tap]) {
        let first = self.known;
        self.known += WORDS;
        if self.words.len() <= self.known {
            self.words.resize(self.known + 1, [0; BLOCK]);
        }
        self.words[first..self.known].copy_from_slice(&mark::<T, WORDS>(
            self.kernel,
            source,
            far,
            first,
        ));
        self.words[self.known] = [0; BLOCK];
    }
}

/// The words from `first_word` on, for the block that follows `source`.
#[inline(always)]
fn mark<T: Cell, const WORDS: usize>(
    kernel: Kernel,
    source: &[T],
    taps: &[Tap],
    first_word: usize,
) -> [[u32; BLOCK]; WORDS] {
    #[cfg(target_arch = "x86_64")]
    if let Some(marks) = x86::mark(kernel, source, taps, first_word) {
        return marks;
    }
    #[cfg(target_feature = "simd128")]
    if kernel.level() == Level::Simd128 {
        return wasm::mark(source, taps, first_word);
    }
    if kernel.level() == Level::Neon {
        let mut marks = [[0; BLOCK]; WORDS];
        for tap in taps {
            let entries = entries(source, tap);
            for (word, marks) in marks.iter_mut().enumerate() {
                let xor = tap.xor ^ (32 * (first_word + word) as u32);
                for (mark, entry) in marks.iter_mut().zip(entries) {
                    *mark |= 1u32.unbounded_shl(entry ^ xor);
                }
            }
        }
        return marks;
    }
    // With no variable shift in vectors, a flag for each lane and value is quickest.
    let mut flags = [[false; 256]; BLOCK];
    for tap in taps {
        for (flags, entry) in flags.iter_mut().zip(entries(source, tap)) {
            flags[(entry ^ tap.xor).wrapping_sub(32 * first_word as u32).min(255) as usize] = true;
        }
    }
    let word =
        |flags: &[bool]| flags[..32].iter().rfold(0, |word, &flag| word << 1 | u32::from(flag));
    std::array::from_fn(|index| flags.each_ref().map(|flags| word(&flags[32 * index..])))
}

/// What `tap` reads for each heap of the block that follows `source`.
#[inline(always)]
fn entries<T: Cell>(source: &[T], tap: &Tap) -> [u32; BLOCK] {
    // No tap is nearer than a block or farther than the source; `min` spares the bounds check.
    let at = source.len().wrapping_sub(tap.back as usize);
    debug_assert!(at <= source.len() - BLOCK);
    let entries = &source[at.min(source.len().saturating_sub(BLOCK))..][..BLOCK];
    std::array::from_fn(|lane| entries[lane].into())
}
