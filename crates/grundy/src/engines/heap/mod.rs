//! Games on one heap whose moves are the same at every size: subtraction, all-but, octal and
//! hexadecimal games. `docs/heap-engine.md` explains the methods.

mod all_but;
mod code;
mod dense;
mod game;
mod moves;
mod pairs;
mod period;
mod saved;
mod sequence;
mod sparse;
mod stream;
mod subtraction;
mod takes;
mod taps;
#[cfg(test)]
mod tests;
mod theorems;
mod triples;

use std::fmt;

pub(crate) use code::Code;
pub(crate) use game::{HeapEngine, SequenceFiller};
pub(crate) use moves::{Finder, Wanted};
pub(crate) use sequence::{Sequence, Watch};
pub use sparse::SparseSpace;
pub(crate) use takes::{Ranges, Takes};

use crate::base::Flow;
use crate::game::{Game, Visitor};
use crate::math::Natural;

/// A heap game. It displays as its canonical name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum HeapGame {
    Code(Code),
    Subtract(Takes),
    AllBut(Ranges),
}

impl HeapGame {
    /// Whether a move from `heap` leaves just the heaps `left`, which rise. None of them is empty.
    pub fn allows(&self, heap: &Natural, left: &[Natural]) -> bool {
        let kept: Natural = left.iter().sum();
        if kept > *heap || left.iter().any(Natural::is_zero) {
            return false;
        }
        let take = u64::try_from(heap - kept).ok();
        match (self, take) {
            (Self::Code(code), Some(take)) => {
                code.takes_leaving(left.len()).any(|known| known as u64 == take)
                    && !(code.is_unequal() && left.len() == 2 && left[0] == left[1])
            }
            (Self::Subtract(takes), Some(take @ 1..)) if left.len() < 2 => {
                takes.after(take - 1).is_some_and(|run| run.contains(&take))
            }
            (Self::AllBut(barred), _) if left.len() < 2 => {
                take.is_none_or(|take| take > 0 && !barred.contains(take))
            }
            _ => false,
        }
    }
}

impl Game for HeapGame {
    type Position = u64;

    fn options(&self, &heap: &u64, visit: &mut impl Visitor<u64>) -> Flow {
        match self {
            Self::Code(code) => code.options(heap, visit),
            Self::Subtract(takes) => takes.try_each(heap, |take| visit.position(heap - take)),
            Self::AllBut(barred) => (1..=heap)
                .filter(|&take| !barred.contains(take))
                .try_for_each(|take| visit.position(heap - take)),
        }
    }
}

impl fmt::Display for HeapGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code) => code.fmt(f),
            Self::Subtract(takes) => takes.fmt(f),
            Self::AllBut(barred) if barred.largest() == 0 => f.write_str("nim"),
            Self::AllBut(barred) => write!(f, "allbut:{barred}"),
        }
    }
}
