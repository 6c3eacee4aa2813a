//! A move of a position, in words and on its board.

use std::fmt;

use super::Ruleset;
use super::position::{Part, Position, Spot};
use crate::base::{Locale, Message, ToMessage};
use crate::game::{Action, Mark, Picture};
use crate::math::Natural;

/// A move. It displays in the game's own words: "take 2 from heap 1, leaving 1 4 5".
#[derive(Clone, Debug)]
pub struct Move {
    pub(crate) from: Position,
    /// The part that changes.
    pub(crate) spot: Spot,
    /// What is left of that part.
    pub(crate) left: Vec<Natural>,
    /// What it does, where the numbers do not tell that.
    pub(crate) action: Option<Action>,
    pub(crate) locale: Locale,
}

impl Position {
    /// The move in `part` that leaves `left`, with its words if the numbers do not tell them.
    pub(crate) fn play(&self, part: Part, (left, action): (Vec<Natural>, Option<Action>)) -> Move {
        Move { from: self.clone(), spot: part.spot, left, action, locale: Locale::ENGLISH }
    }
}

impl Move {
    /// The same move, with its words in `locale`.
    #[must_use]
    pub fn in_locale(self, locale: Locale) -> Self {
        Self { locale, ..self }
    }

    /// The whole position after the move. An emptied heap stays in it, as 0.
    pub fn to(&self) -> Position {
        self.from.replacing(self.spot, &self.left)
    }

    /// The move on its board, if it has one: `O` is chosen, and `x` goes with it.
    pub fn picture(&self) -> Option<String> {
        self.drawn().map(|picture| picture.to_string())
    }

    pub(crate) fn drawn(&self) -> Option<Picture> {
        let part = self.from.part_at(self.spot);
        part.game.engine().draw(part.numbers, Some((&self.left, &self.described())))
    }

    /// The same split of a heap, with what it leaves in the other order.
    pub(crate) fn mirrored(&self) -> Option<Self> {
        let left: Vec<Natural> = self.left.iter().rev().cloned().collect();
        let is_other = left != self.left && self.from.part_at(self.spot).game.is_of_heaps();
        is_other.then(|| Self { left, ..self.clone() })
    }

    /// The words for the move, without what it leaves.
    pub fn action(&self) -> String {
        self.said().text(self.locale).into()
    }

    pub(crate) fn described(&self) -> Action {
        let part = self.from.part_at(self.spot);
        let describe = || part.game.engine().describe(part.numbers, &self.left, part.site);
        self.action.clone().unwrap_or_else(describe)
    }

    /// The number of the part that it changes, from 1.
    pub(crate) fn part(&self) -> usize {
        self.from.parts().take_while(|part| part.spot <= self.spot).count()
    }

    /// Its words, and its part where they could be those of a move in another.
    pub(crate) fn said(&self) -> Message {
        let (Action { words, marks, is_placed, .. }, own) =
            (self.described(), self.from.part_at(self.spot));
        let label = |(at, number)| Mark::of(&own.game.engine().label(at, number));
        let names_its_part = || {
            self.from.is_one_game()
                && marks.starts_with(&own.numbers.iter().enumerate().map(label).collect::<Vec<_>>())
                && self.from.parts().filter(|part| part.numbers == own.numbers).count() == 1
        };
        let is_lone = self.from.parts().nth(1).is_none();
        match is_placed || is_lone || !own.game.has_lists() && names_its_part() {
            true => words,
            false => say!(move_in_part, words, part = self.part()),
        }
    }

    /// The move of a rule whose parts differ in shape, which leaves parts of `game`.
    fn with_parts_left(&self, game: &Ruleset) -> Message {
        const LONGEST_SHOWN: usize = 100;
        let (action, is_lone) = (self.said(), self.from.parts().nth(1).is_none());
        if self.left.len() > LONGEST_SHOWN || self.described().is_whole {
            return action;
        }
        let parts =
            game.engine().layout().cut(&self.left).into_iter().map(|part| match game.schema() {
                Some(schema) if part.is_empty() => schema.show(part),
                _ => game.words(part).join(" "),
            });
        let left = parts.collect::<Vec<_>>().join(if game.has_lists() { " + " } else { " " });
        match (left.is_empty(), is_lone) {
            (true, true) => say!(move_leaving_nothing, action),
            (true, false) => say!(move_leaving_nothing_there, action),
            (false, true) => say!(move_leaving, action, left),
            (false, false) => say!(move_leaving_there, action, left),
        }
    }
}

impl ToMessage for Move {
    fn to_message(&self) -> Message {
        const MOST_NUMBERS_SHOWN: usize = 32;
        let part = self.from.part_at(self.spot);
        if part.game.has_varied_parts() {
            return self.with_parts_left(part.game.after_a_move());
        }
        let others = part.site.total - part.numbers.len();
        if self.left.is_empty() && others > 0 {
            say!(move_leaving_nothing_there, action = self.said())
        } else if self.left.is_empty() {
            say!(move_leaving_nothing, action = self.said())
        } else if self.left.len() > MOST_NUMBERS_SHOWN {
            say!(move_leaving_many, action = self.said(), count = others + self.left.len())
        } else if part.site.total > MOST_NUMBERS_SHOWN {
            say!(
                move_leaving_there,
                action = self.said(),
                left = part.game.words(&self.left).join(" ")
            )
        } else {
            // The whole position shows which part has changed.
            let left = match self.from.is_one_game() {
                true => self.to().words().collect::<Vec<_>>().join(" "),
                false => self.to().to_string(),
            };
            let Action { words, brief, is_placed, .. } = self.described();
            match is_placed {
                true => say!(move_leaving, action = brief.unwrap_or(words), left),
                false => say!(move_reaching, words, left),
            }
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_message().text(self.locale))
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (&self.from, self.spot, &self.left, &self.action)
            == (&other.from, other.spot, &other.left, &other.action)
    }
}

impl Eq for Move {}
