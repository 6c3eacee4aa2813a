//! The mex of a block of heaps whose options lie at fixed distances behind them.
//!
//! Each heap of the block has a vector lane. An option becomes a bit by a variable shift, so one
//! instruction marks it for all the lanes, 32 values at a time.

use crate::values::Cell;

/// The heaps in a block. Taps nearer than this reach into the block itself.
pub(super) const BLOCK: usize = 16;

/// An option of every heap: the entry `back` places before it, xored with `xor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tap {
    pub back: u32,
    pub xor: u32,
}

/// For each heap of a block, the values that its far taps give. They are worked out on demand,
/// since most blocks need only the first few words.
#[derive(Default)]
pub(super) struct Marks {
    /// Bit b of `words[w][lane]` stands for the value 32w + b. The length is even.
    words: Vec<[u32; BLOCK]>,
    known: usize,
    /// One more than the last word that has ever been asked for.
    needed: usize,
}

impl Marks {
    /// Starts on a new block.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.known = 0;
    }

    /// The least value from `least` up that is neither marked for `lane`, nor in the bits that
    /// `near` gives for each page of 64 values. The block starts at `source[start]`.
    #[inline(always)]
    pub fn mex<T: Cell>(
        &mut self,
        (source, start): (&[T], usize),
        far: &[Tap],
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
                    return value as u32;
                }
                if self.known > 2 * page + 1 {
                    (page, below) = (page + 1, 0);
                    continue;
                }
            }
            self.mark_more(source, start, far);
        }
    }

    #[inline(always)]
    fn mark_more<T: Cell>(&mut self, source: &[T], start: usize, far: &[Tap]) {
        let word = self.known;
        if word >= self.needed {
            self.needed = word + 1;
            self.words.resize(self.needed.next_multiple_of(2), [0; BLOCK]);
        }
        // Two words in one pass share their loads.
        if word.is_multiple_of(2) && word + 1 < self.needed {
            self.words[word..word + 2].copy_from_slice(&mark::<T, 2>(source, start, far, word));
            self.known += 2;
        } else {
            self.words[word | 1] = [0; BLOCK];
            [self.words[word]] = mark::<T, 1>(source, start, far, word);
            self.known += 1;
        }
    }
}

#[inline(always)]
fn mark<T: Cell, const WORDS: usize>(
    source: &[T],
    start: usize,
    taps: &[Tap],
    first_word: usize,
) -> [[u32; BLOCK]; WORDS] {
    let mut marks = [[0; BLOCK]; WORDS];
    for tap in taps {
        let at = start - tap.back as usize;
        let entries = &source[at..at + BLOCK];
        for (word, marks) in marks.iter_mut().enumerate() {
            let xor = tap.xor ^ (32 * (first_word + word) as u32);
            for (mark, &entry) in marks.iter_mut().zip(entries) {
                *mark |= 1u32.unbounded_shl(entry.into() ^ xor);
            }
        }
    }
    marks
}
