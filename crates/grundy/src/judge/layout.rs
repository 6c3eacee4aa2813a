//! The lines of a judge's input. An accepted program reads a stream of numbers, and so does the
//! judge here. But a line with too few or too many shifts all that follows, so the first is named.

use crate::base::{Error, Message, Place};

/// Where a number should stand on its line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stand {
    First,
    Later,
    /// The first item of a list may share the line of its length.
    Either,
}

/// A line that does not have the numbers that its case needs.
#[derive(Clone, Copy)]
pub(super) struct Slip {
    /// The end of a line that is too short, or else the first number too many.
    pub place: Place,
    pub is_short: bool,
    pub case: u64,
}

impl Slip {
    fn cause(self) -> Message {
        match self.is_short {
            true => say!(line_too_short, case = self.case),
            false => say!(line_too_long, case = self.case),
        }
    }

    pub fn warning(self) -> Message {
        say!(because, what = self.place, cause = self.cause())
    }

    /// `error`, or if the slip made the input end too soon, the slip itself.
    pub fn explain(self, error: Error, has_ended: bool) -> Error {
        match has_ended
            && error.place().is_some_and(|place| place.line > self.place.line || self.is_short)
        {
            true => Error::input(self.cause()).at(self.place).with_hint(say!(ends_in_fault, error)),
            false if error.hint().is_none() => {
                error.with_hint(say!(see_too, warning = self.warning()))
            }
            false => error,
        }
    }
}
