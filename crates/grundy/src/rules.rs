//! What each built-in game provides, so that `solve` can treat them, and their sums, alike.

use std::fmt;

use crate::{Budget, Natural, Nimber, Result};

/// One game's rules. A *part* is one of its positions: `arity` numbers.
pub(crate) trait Rules: fmt::Debug + Send + Sync {
    /// The name that selects this game, with its arguments.
    fn name(&self) -> String;

    /// How many numbers make a part.
    fn arity(&self) -> usize {
        1
    }

    /// Prepares the cheapest exact method that covers all of `parts`.
    fn study<'a>(
        &'a self,
        parts: &[&[Natural]],
        need: Need,
        budget: &Budget,
    ) -> Result<Box<dyn Study + 'a>>;

    /// Says a move in the game's own words, as in "take 2 from heap 1".
    fn describe(&self, from: &[Natural], to: &[Natural], site: Site) -> String {
        format!("take {}{}", &from[0] - &to[0], site.from_heap(0))
    }
}

/// What `solve` must know about each part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// The part stands alone: its winner will do, and its value is welcome if it is cheap.
    Winner,
    /// The part is in a sum.
    Value,
}

/// What is known about the parts that a game was asked to study.
pub(crate) trait Study {
    /// The method, in a few words.
    fn method(&self) -> String;

    /// The part's value, or `None` if all that is known is that it is not 0.
    fn value(&self, part: &[Natural]) -> Option<Nimber>;

    /// Records each move to an option of value `target`. Returns false if those are not known.
    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool>;

    /// Why the part, standing alone, wins or loses: one sentence.
    fn reason(&self, part: &[Natural]) -> String;

    /// Where the part's value comes from, as one line in the account of a sum.
    fn working(&self, part: &[Natural]) -> String;

    /// The idea behind the method, shown on the part's own numbers.
    fn lesson(&self, part: &[Natural]) -> String;

    /// Whether a part is its own value, so that a sum needs no working.
    fn is_nim(&self) -> bool {
        false
    }
}

/// The moves found in one part: all are counted, and the first few are kept.
pub(crate) struct Moves {
    pub count: Natural,
    /// What each move leaves of the part: the numbers of one or more parts.
    pub kept: Vec<Vec<Natural>>,
    room: usize,
}

impl Moves {
    pub fn keeping(room: usize) -> Self {
        Self { count: Natural::ZERO, kept: Vec::new(), room }
    }

    pub fn push(&mut self, left: impl IntoIterator<Item = Natural>) {
        self.count += 1u8;
        if self.kept.len() < self.room {
            self.kept.push(left.into_iter().collect());
        }
    }
}

/// Where a part stands in the whole position.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    /// How many numbers come before the part.
    pub offset: usize,
    /// How many numbers the whole position has.
    pub total: usize,
}

impl Site {
    /// The number by which people know the part's heap `index`.
    pub fn heap(self, index: usize) -> usize {
        self.offset + index + 1
    }

    /// " from heap 2", or nothing if there is no other heap.
    #[expect(clippy::wrong_self_convention, reason = "it is the English word")]
    pub fn from_heap(self, index: usize) -> String {
        if self.total == 1 { String::new() } else { format!(" from heap {}", self.heap(index)) }
    }
}
