//! What a move does: its words, and the marks that tell it from the other moves.

use crate::base::Message;
use crate::math::Natural;

/// Where a part stands in the whole position.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    /// How many numbers come before the part.
    pub offset: usize,
    /// How many numbers the whole position has.
    pub total: usize,
}

impl Site {
    /// The number by which people know the part's heap `index`, unless there is no other heap.
    pub fn heap(self, index: usize) -> Option<usize> {
        (self.total > 1).then_some(self.offset + index + 1)
    }
}

/// A piece of what a move does, in no language.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Number(Natural),
    /// The number of a heap, a stair, a cell or an edge.
    Place(Natural),
    /// A cell or a vertex, in lower case.
    Name(String),
    /// Both of two heaps.
    Both,
    /// The heaps that follow are what a split leaves, rising.
    Split,
}

impl Mark {
    pub fn place(number: impl Into<Natural>) -> Self {
        Self::Place(number.into())
    }

    pub fn number(&self) -> Option<&Natural> {
        if let Self::Number(number) | Self::Place(number) = self { Some(number) } else { None }
    }

    pub fn of(word: &str) -> Self {
        word.parse().map_or_else(|_| Self::Name(word.to_lowercase()), Self::Number)
    }
}

impl<T: Into<Natural>> From<T> for Mark {
    fn from(number: T) -> Self {
        Self::Number(number.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Action {
    pub words: Message,
    /// No two moves of a part have the same. An amount comes before its heap.
    pub marks: Vec<Mark>,
    /// Whether it says which part of the position it is made in.
    pub is_placed: bool,
    /// Whether its words say all that is left of the part.
    pub is_whole: bool,
    /// Fewer words, which are enough beside the whole position that it leaves.
    pub brief: Option<Message>,
}

impl Action {
    pub fn new(words: Message, marks: impl IntoIterator<Item: Into<Mark>>) -> Self {
        Self {
            words,
            marks: marks.into_iter().map(Into::into).collect(),
            is_placed: false,
            is_whole: false,
            brief: None,
        }
    }

    pub fn naming(words: Message, names: &[String]) -> Self {
        Self::new(words, names.iter().map(|name| Mark::of(name)))
    }

    pub fn placed(self) -> Self {
        Self { is_placed: true, ..self }
    }

    /// A take from one heap, which may split the rest.
    pub fn take(from: &Natural, left: &[Natural], heap: Option<usize>) -> Self {
        let amount = left.iter().fold(from.clone(), |rest, heap| rest - heap);
        let mut pieces = if left.len() > 1 { left.to_vec() } else { Vec::new() };
        pieces.sort();
        let sizes = match &pieces[..] {
            [first, second] => say!(two_things, first, second),
            [first, second, third] => say!(three_things, first, second, third),
            _ => Message::default(),
        };
        let words = match (amount.is_zero(), pieces.is_empty(), heap) {
            (true, _, None) => say!(move_split, sizes),
            (true, _, Some(heap)) => say!(move_split_heap, heap, sizes),
            (_, true, None) => say!(move_take, amount),
            (_, true, Some(heap)) => say!(move_take_from, amount, heap),
            (.., None) => say!(move_take_and_split, amount, sizes),
            (.., Some(heap)) => say!(move_take_from_and_split, amount, heap, sizes),
        };
        let brief = (!pieces.is_empty()).then(|| match (amount.is_zero(), heap) {
            (true, None) => say!(brief_split),
            (true, Some(heap)) => say!(brief_split_heap, heap),
            (false, None) => say!(brief_take_and_split, amount),
            (false, Some(heap)) => say!(brief_take_from_and_split, amount, heap),
        });
        let taken = Some(amount).filter(|amount| !amount.is_zero()).map(Mark::Number);
        let marks = taken.into_iter().chain(heap.map(Mark::place));
        let split = (!pieces.is_empty()).then_some(Mark::Split);
        let marks = marks.chain(split).chain(pieces.into_iter().map(Mark::Number));
        Self { brief, ..Self::new(words, marks).placed() }
    }

    /// Takes from some of a part's heaps.
    pub fn takes(from: &[Natural], to: &[Natural], site: Site) -> Self {
        let mut changed = (0..from.len()).filter(|&at| from[at] != to[at]);
        let first = changed.next().unwrap_or(0);
        changed.fold(
            Self::take(&from[first], &to[first..=first], site.heap(first)),
            |mut all, at| {
                let (amount, heap) = (&from[at] - &to[at], site.offset + at + 1);
                all.words = say!(move_take_too, takes = all.words, amount, heap);
                all.marks.extend([amount.into(), Mark::place(heap)]);
                all
            },
        )
    }
}
