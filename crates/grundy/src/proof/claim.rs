//! A claim about every position of a rule, and the proofs that are kept of such claims.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::automaton::{Automaton, Numeration};
use crate::base::{Locale, Message};
use crate::math::show;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Goal {
    Values,
    Losing,
    MisereLosing,
}

impl Goal {
    pub fn new(losing: bool, misere: bool) -> Self {
        match (misere, losing) {
            (true, _) => Self::MisereLosing,
            (_, true) => Self::Losing,
            _ => Self::Values,
        }
    }
}

/// An automaton on a position's numbers that gives its value, or 1 if it loses. For unbounded
/// values it has one more track, and gives 1 if that holds the value.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub goal: Goal,
    pub system: Numeration,
    pub automaton: Automaton,
}

impl Claim {
    pub fn statement(&self, names: &[String]) -> Message {
        let (list, states, system) = (names.join(", "), self.automaton.states(), self.system);
        let law = say!(automaton_of_losses, position = show(names), states, system, list);
        match self.goal {
            Goal::Losing => law,
            Goal::MisereLosing => say!(in_misere_play, law),
            Goal::Values if self.automaton.tracks.len() == names.len() => {
                say!(automaton_of_values, list, states, system)
            }
            Goal::Values => say!(automaton_of_relation, list, states, system),
        }
    }

    /// The automaton as text, if that is short.
    pub fn table(&self) -> Option<Message> {
        let table = self.automaton.table(self.system);
        (table.text(Locale::ENGLISH).len() <= 4000).then_some(table)
    }

    /// What a proof of it rests on, given the measure that play lowers.
    pub fn basis(&self, measure: &Message) -> Message {
        say!(by_induction, measure, system = self.system)
    }
}

/// A claim that was checked, with the measure that play lowers.
#[derive(Debug)]
pub(crate) struct Proof {
    pub claim: Claim,
    pub measure: Message,
}

/// How hard a proof is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// So that a failure is hardly noticed.
    Slight,
    Brief,
    Full,
}

/// The proofs that were found for one rule, and the goals for which so much work found none.
#[derive(Debug, Default)]
pub(crate) struct Proofs {
    found: Mutex<Vec<Arc<Proof>>>,
    missed: Mutex<Vec<(Goal, Effort)>>,
}

impl Proofs {
    pub fn found(&self) -> MutexGuard<'_, Vec<Arc<Proof>>> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn missed(&self) -> MutexGuard<'_, Vec<(Goal, Effort)>> {
        self.missed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
