//! The answer for a position.

use std::fmt;

use crate::position::Part;
use crate::{Natural, Nimber, Position};

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Winner {
    /// The player to move.
    First,
    /// The other player.
    Second,
    /// Neither: both can keep play going for ever.
    Draw,
}

/// How sure an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Certainty {
    /// It follows from a theorem or a complete computation.
    Proved,
    /// It held wherever it was checked.
    Conjectured,
    /// Nothing is claimed.
    Unknown,
}

/// Who wins a position, by which moves, and why.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub(crate) winner: Winner,
    pub(crate) value: Option<Nimber>,
    pub(crate) certainty: Certainty,
    pub(crate) method: String,
    pub(crate) move_count: Option<Natural>,
    pub(crate) moves: Vec<Move>,
    pub(crate) length: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) reason: String,
    pub(crate) explanation: Option<String>,
}

impl Verdict {
    /// A proved verdict that knows no more than this.
    pub(crate) fn new(winner: Winner, method: String, reason: String) -> Self {
        Self {
            winner,
            value: None,
            certainty: Certainty::Proved,
            method,
            move_count: None,
            moves: Vec::new(),
            length: None,
            nodes: None,
            reason,
            explanation: None,
        }
    }

    /// The verdict once a move has left no part at all.
    pub(crate) fn of_nothing(misere: bool) -> Self {
        let winner = if misere { Winner::First } else { Winner::Second };
        Self {
            value: (!misere).then_some(Nimber::ZERO),
            move_count: Some(Natural::ZERO),
            ..Self::new(winner, "the rules".into(), "there is no move.".into())
        }
    }

    /// Who wins.
    pub fn winner(&self) -> Winner {
        self.winner
    }

    /// The value, or `None` where only the winner is known, as in a large Wythoff position or in
    /// misère play, or where play can cycle so that the value is infinite.
    pub fn value(&self) -> Option<&Nimber> {
        self.value.as_ref()
    }

    /// How sure the verdict is.
    pub fn certainty(&self) -> Certainty {
        self.certainty
    }

    /// The method that gave the verdict, in a few words for people.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// How many winning moves there are, listed or not. It is `None` where a method finds some
    /// winning moves but cannot count them.
    pub fn winning_move_count(&self) -> Option<&Natural> {
        self.move_count.as_ref()
    }

    /// The first winning moves, as many as the [`Query`](crate::Query) asked for.
    pub fn winning_moves(&self) -> &[Move] {
        &self.moves
    }

    /// How many moves play lasts if the winner hurries and the loser delays. It is worked out for a
    /// lone position of a game that is solved as a graph.
    pub fn length(&self) -> Option<u64> {
        self.length
    }

    /// How many positions the search of a board expanded. On one thread it is the same in every run.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// Why, in one sentence.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Why, at length and on the position's own numbers, if the query asked for that.
    pub fn explanation(&self) -> Option<&str> {
        self.explanation.as_deref()
    }
}

/// A move. It displays in the game's own words: "take 2 from heap 1, leaving 1 4 5".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) from: Position,
    /// How many numbers come before the part that changes.
    pub(crate) offset: usize,
    /// What is left of that part.
    pub(crate) left: Vec<Natural>,
    /// The words for the move, where the numbers do not tell it.
    pub(crate) words: Option<String>,
}

impl Position {
    /// The move in `part` that leaves `left`, with its words if the numbers do not tell them.
    pub(crate) fn play(&self, part: Part, (left, words): (Vec<Natural>, Option<String>)) -> Move {
        Move { from: self.clone(), offset: part.site.offset, left, words }
    }
}

impl Move {
    /// The whole position after the move. An emptied heap stays in it, as 0.
    pub fn to(&self) -> Position {
        self.from.replacing(self.offset, &self.left)
    }

    /// The move on its board, if it has one: `O` is chosen, and `x` goes with it.
    pub fn picture(&self) -> Option<String> {
        let part = self.from.part_at(self.offset);
        part.game.rules().draw(part.numbers, Some((&self.left, &self.action())))
    }

    /// The words for the move, without what it leaves.
    pub fn action(&self) -> String {
        let part = self.from.part_at(self.offset);
        self.words
            .clone()
            .unwrap_or_else(|| part.game.rules().describe(part.numbers, &self.left, part.site))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_NUMBERS_SHOWN: usize = 32;
        let part = self.from.part_at(self.offset);
        write!(f, "{}, leaving", self.action())?;
        if self.left.is_empty() {
            f.write_str(if part.site.total > part.numbers.len() {
                " nothing there"
            } else {
                " nothing"
            })
        } else if self.left.len() > MOST_NUMBERS_SHOWN {
            write!(
                f,
                " a position of {} numbers",
                part.site.total - part.numbers.len() + self.left.len()
            )
        } else if part.site.total > MOST_NUMBERS_SHOWN {
            let mut words = self
                .left
                .iter()
                .enumerate()
                .map(|(at, number)| part.game.rules().label(at, number));
            words.try_for_each(|word| write!(f, " {word}"))?;
            f.write_str(" there")
        } else if self.from.is_one_game() {
            self.to().words().try_for_each(|word| write!(f, " {word}"))
        } else {
            write!(f, " {}", self.to())
        }
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Draw => "draw",
        })
    }
}

impl fmt::Display for Certainty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Proved => "proved",
            Self::Conjectured => "conjectured",
            Self::Unknown => "unknown",
        })
    }
}
