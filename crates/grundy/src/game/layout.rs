//! How a game's numbers make parts.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Every so many are a part.
    Parts(usize),
    /// All of them are one part. A table has positions of this many, if it makes sense.
    Whole(Option<usize>),
}

impl Layout {
    /// How many numbers make one position of a table.
    pub fn arity(self) -> usize {
        match self {
            Self::Parts(len) => len,
            Self::Whole(len) => len.unwrap_or(1),
        }
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Whole(_))
    }

    /// How many of `count` numbers make a part.
    pub fn part_len(self, count: usize) -> usize {
        if self.is_whole() { count } else { self.arity() }
    }
}
