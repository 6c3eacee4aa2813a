//! A set of cells, as the bits of a few words.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline(always)]
    pub fn only(cell: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(N == 1 || word == cell / 64) << (cell % 64)))
    }

    /// The set at `index`, among some that lie end to end.
    #[inline(always)]
    pub fn nth(words: &[u64], index: usize) -> Self {
        Self(std::array::from_fn(|word| words[N * index + word]))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lowest cell of a set that is not empty.
    #[inline(always)]
    pub fn first(self) -> usize {
        let word = (0..N - 1).find(|&word| self.0[word] != 0).unwrap_or(N - 1);
        64 * word + self.0[word].trailing_zeros() as usize % 64
    }

    /// The set of just the lowest cell, if there is one.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        match N {
            1 => Self([self.0[0] & self.0[0].wrapping_neg(); N]),
            _ => self & Self::only(self.first()),
        }
    }

    /// The highest cell of a set that is not empty.
    #[inline(always)]
    pub fn last(self) -> usize {
        let word = (1..N).rfind(|&word| self.0[word] != 0).unwrap_or(0);
        64 * word + (self.0[word] | 1).ilog2() as usize
    }

    #[inline(always)]
    pub fn cells(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let word = (0..N).find(|&word| self.0[word] != 0)?;
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(64 * word + bit)
        })
    }

    #[inline(always)]
    pub fn byte(self, index: usize) -> usize {
        usize::from((self.0[index / 8] >> (index % 8 * 8)) as u8)
    }

    /// Unlike `min`, this needs no branch on one word.
    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        if N == 1 { Self([self.0[0].min(other.0[0]); N]) } else { self.min(other) }
    }

    #[inline(always)]
    fn word(self, index: usize) -> u128 {
        self.0.get(index).copied().unwrap_or(0).into()
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::only(cell))
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// By less than a word.
impl<const N: usize> Shl<usize> for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        Self(std::array::from_fn(|word| match word {
            0 => self.0[0] << (by % 64),
            _ => ((self.word(word) << 64 | self.word(word - 1)) << (by % 64) >> 64) as u64,
        }))
    }
}

/// By less than all the words.
impl<const N: usize> Shr<usize> for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        Self(std::array::from_fn(|word| match N {
            1 => self.0[0] >> (by % 64),
            _ => {
                ((self.word(word + by / 64 + 1) << 64 | self.word(word + by / 64)) >> (by % 64))
                    as u64
            }
        }))
    }
}
