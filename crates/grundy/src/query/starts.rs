//! The winner from every vertex of a graph, in one run.

use super::solve::Query;
use crate::base::{Error, Result};
use crate::catalog::Ruleset;
use crate::game::{Entry, Winner};

/// Who wins when play starts from one vertex. See [`Query::solve_all_starts`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    vertex: String,
    entry: Entry,
    is_misere: bool,
}

impl Start {
    /// The vertex's name.
    pub fn vertex(&self) -> &str {
        &self.vertex
    }

    /// Who wins from it.
    pub fn winner(&self) -> Winner {
        match self.entry {
            Entry::Value(0) => Winner::Second,
            Entry::Draw => Winner::Draw,
            _ => Winner::First,
        }
    }

    /// Its value, where that is known and finite.
    pub fn value(&self) -> Option<u64> {
        if let (Entry::Value(value), false) = (self.entry, self.is_misere) {
            Some(value)
        } else {
            None
        }
    }
}

impl Query {
    /// Solves `graph:FILE` or `geography:FILE` from each of its vertices, in the order of the file.
    /// That takes about as long as one of them does.
    ///
    /// # Errors
    /// For any other game, for geography in misère play, or if the budget runs out.
    pub fn solve_all_starts(&self, game: &Ruleset) -> Result<Vec<Start>> {
        let is_misere = self.misere || game.is_misere();
        let starts = game.engine().starts(is_misere, &self.budget.after_input(game.file().bytes));
        let starts = starts.ok_or_else(|| {
            Error::input(say!(has_no_starts, game)).with_hint(say!(starts_are_for))
        })?;
        Ok(starts?.into_iter().map(|(vertex, entry)| Start { vertex, entry, is_misere }).collect())
    }
}
