//! The ways to find a law, and the choice among them.

mod assertion;
mod conjecture;
mod fitting;
mod prove;
mod runs;
mod stated;

use std::io::Read;

pub(crate) use assertion::Assertion;
pub(crate) use conjecture::conjecture;
use fitting::from_data;
use prove::prove_cheaply;
pub(crate) use prove::{first_line, prove};

use super::samples::user_table;
use super::{Law, LawQuery, periodic};
use crate::base::Result;
use crate::catalog::Ruleset;
use crate::engines::classic::{misere, nim::Nim};
use crate::engines::is_subtraction;
use crate::game::{Certainty, KnownLaw};
use crate::lang::Rule;
use crate::proof::Goal;

impl LawQuery {
    /// The law of `game`. When time or memory runs out, it is what is known by then.
    ///
    /// # Errors
    /// If the work is cancelled, or its checkpoint cannot be used.
    pub fn find(&self, game: &Ruleset) -> Result<Law> {
        let is_misere = self.misere || game.is_misere();
        let law = self.of_one_position(game)?.of_misere_play(is_misere);
        let is_as_nim = is_misere && self.start.is_none() && is_subtraction(game.engine());
        let as_nim = is_as_nim.then(|| say!(sums_as_nim));
        Ok(Law {
            sums: as_nim.filter(|_| game.engine().downcast::<Nim>().is_none()).or(law.sums),
            ..law
        })
    }

    fn of_one_position(&self, game: &Ruleset) -> Result<Law> {
        if (self.misere || game.is_misere()) && !(self.misere && self.losing) {
            return self.clone().misere(true).losing(true).of_one_position(game);
        }
        if let Some(start) = &self.start {
            let law = conjecture(game, self)?.settled(game, self, Assertion::BRIEF_WORK)?;
            return Ok(Law { statement: say!(law_at_start, start, law = law.statement), ..law });
        }
        if let Some(rule) = game.as_written().filter(|rule| {
            self.misere
                && self.cited(game).is_none()
                && rule.arity() == game.arity()
                && !rule.rule().is_some_and(Rule::may_split)
        }) {
            return self.of_one_position(&rule);
        }
        let has_automaton = game.rule().is_some_and(|rule| !rule.may_split());
        if self.misere
            && !has_automaton
            && self.cited(game).is_none()
            && let Some(law) = periodic::by_quotient(game, self)?
        {
            return Ok(law);
        }
        let law = self.known_or_guessed(game)?;
        let general =
            law.is_general(game).then(|| law.clone().settled(game, self, Assertion::WORK / 2));
        let may_have_automaton = game.as_rule().is_some() && game.engine().check_table().is_ok();
        let law = match general.transpose()? {
            Some(general) if general.certainty() == Certainty::Proved || !may_have_automaton => {
                general
            }
            _ if law.certainty() != Certainty::Proved && game.as_rule().is_some() => {
                law.with_proof(game, self)?
            }
            _ => law,
        };
        Ok(Law { is_losing: law.is_losing || (law.form.formula().is_none() && self.losing), ..law })
    }

    fn cited(&self, game: &Ruleset) -> Option<KnownLaw> {
        match self.misere {
            true => misere::known_law(game.engine()),
            false => game.engine().known_law(self.losing),
        }
    }

    fn known_or_guessed(&self, game: &Ruleset) -> Result<Law> {
        let is_set = game.parameters().iter().all(|(_, value)| value.is_some());
        match (self.cited(game), game.as_heap()) {
            (Some(known), _) => Ok(Law::cited(known, game, Goal::new(self.losing, self.misere))),
            (None, Some(heap)) if is_set && !self.misere => periodic::find(game, heap, self),
            _ => prove_cheaply(game, self).and_then(|()| conjecture(game, self)),
        }
    }

    /// The law of a user's own table: anything that `grundy table` writes, lists such as `sg[0] = 0`,
    /// or columns under headings. It is never more than conjectured, and its
    /// [`reading`](Law::reading) says what the numbers were taken for.
    ///
    /// # Errors
    /// If the text is no such table, or is over 16 MiB, or the work is cancelled.
    pub fn find_in(&self, table: impl Read) -> Result<Law> {
        let (layout, column) = (self.layout.as_deref(), self.column.as_deref());
        let asked = user_table::Asked { losing: self.losing, layout, column, budget: &self.budget };
        let (data, reading) = user_table::read(table, asked)?;
        let law = from_data(&data, self.losing, false, &self.budget)?;
        Ok(Law { reading: Some(reading), ..law.of_misere_play(self.misere) })
    }
}
