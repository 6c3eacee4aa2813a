//! How a game's numbers make parts.

use crate::math::Natural;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Every so many are a part.
    Parts(usize),
    /// All of them are one part. A table has positions of this many, if it makes sense.
    Whole(Option<usize>),
    /// All of them, even none, are one part, as a rule's schema encodes it. In what a move leaves,
    /// each part comes after its length.
    Listed,
}

impl Layout {
    /// How many numbers make one position of a table.
    pub fn arity(self) -> usize {
        match self {
            Self::Parts(len) | Self::Whole(Some(len)) => len,
            Self::Whole(None) | Self::Listed => 1,
        }
    }

    pub fn is_whole(self) -> bool {
        !matches!(self, Self::Parts(_))
    }

    /// How many of `count` numbers make a part.
    pub fn part_len(self, count: usize) -> usize {
        if self.is_whole() { count } else { self.arity() }
    }

    /// The parts of what a move leaves.
    pub fn cut(self, mut left: &[Natural]) -> Vec<&[Natural]> {
        if self != Self::Listed {
            return left.chunks(self.part_len(left.len()).max(1)).collect();
        }
        let parts = std::iter::from_fn(|| {
            let len = usize::try_from(left.split_off_first()?).ok()?;
            left.split_off(..len)
        });
        parts.collect()
    }
}
