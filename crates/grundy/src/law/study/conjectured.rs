//! Solves positions through a guessed formula, which may since have been proved.

use std::cell::OnceCell;

use super::assumption::Assumption;
use super::{listed, straight};
use crate::base::{Budget, Message, Result};
use crate::catalog::Ruleset;
use crate::engines::list::position_of;
use crate::game::{Moves, Need, Study};
use crate::lang::Machine;
use crate::law::LawQuery;
use crate::math::{Brief, Natural, Nimber, words};

pub(crate) struct Assumed<'a> {
    game: &'a Ruleset,
    query: LawQuery,
    law: Assumption,
    /// The law of the game after an opening move.
    later: OnceCell<Option<Assumption>>,
    /// Each part with its value; for a law of losing positions, 1 stands for any win.
    values: hashbrown::HashMap<Vec<Natural>, Natural>,
}

impl<'a> Assumed<'a> {
    pub fn new(
        game: &'a Ruleset,
        parts: &[&[Natural]],
        need: Need,
        misere: bool,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        if game.engine().check_table().is_err()
            || !game.is_rule() && game.engine().layout().is_whole()
        {
            return Ok(None);
        }
        // Past 64 bits, only a rule with no `where` is known to have the position.
        if let Some(rule) =
            game.rule().map(|rule| rule.first()).filter(|rule| !rule.domain.is_empty())
        {
            let machine = Machine::plain(rule.clone().into(), budget);
            parts
                .iter()
                .try_for_each(|part| position_of(part, &game.to_string(), &machine).map(drop))?;
        }
        let query = LawQuery::new().misere(misere).losing(misere).budget(budget.clone());
        let lone = parts.first().copied().filter(|_| parts.len() == 1);
        let Some(law) = Assumption::find(game, lone, need, &query)? else { return Ok(None) };
        let value = |part: &&[Natural]| Ok((part.to_vec(), law.known(part, budget)?));
        let values = parts.iter().map(value).collect::<Result<_>>()?;
        Ok(Some(Self { game, query, law, later: OnceCell::new(), values }))
    }

    pub fn statement(&self) -> &Message {
        self.law.statement()
    }

    /// The law of what a move leaves.
    fn later(&self, budget: &Budget) -> Option<&Assumption> {
        let (game, query) = (self.game.after_a_move(), self.query.clone().budget(budget.hurried()));
        match std::ptr::eq(game, self.game) {
            true => Some(&self.law),
            false => self
                .later
                .get_or_init(|| Assumption::find(game, None, Need::Winner, &query).ok().flatten())
                .as_ref(),
        }
    }
}

impl Study for Assumed<'_> {
    fn method(&self) -> Message {
        if self.is_conjectured() { say!(conjecture_method) } else { say!(theorem_method) }
    }

    fn is_conjectured(&self) -> bool {
        !self.law.is_proved()
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        Some(self.values[part].clone().into())
            .filter(|value: &Nimber| value.is_zero() || !self.law.is_of_winners())
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let (target, rule) = (target.as_natural(), self.game.engine().rule());
        if self.law.is_of_line {
            return Ok(false);
        } else if let Some(rule) = self.game.as_rule() {
            return straight::moves_to(rule, &self.law, part, [&self.values[part], target], moves);
        }
        let position: Option<Vec<i64>> =
            words(part).and_then(|words| words.into_iter().map(|x| x.try_into().ok()).collect());
        let (Some(rule), Some(position)) = (rule, position) else { return Ok(false) };
        match self.later(moves.budget()).filter(|later| target.is_zero() || !later.is_of_winners())
        {
            Some(later) => listed::moves_to(rule, [&self.law, later], &position, target, moves),
            None => Ok(false),
        }
    }

    fn working(&self, part: &[Natural]) -> Message {
        let law = self.statement();
        let value = self.value(part);
        match (value.as_ref().map(|value| Brief(value.as_natural())), self.is_conjectured()) {
            (Some(value), true) => say!(by_conjecture_value, law, value),
            (None, true) => say!(by_conjecture_wins, law),
            (Some(value), false) => say!(by_theorem_value, law, value),
            (None, false) => say!(by_theorem_wins, law),
        }
    }

    fn lesson(&self, _: &[Natural]) -> Message {
        match self.is_conjectured() {
            true => say!(conjecture_lesson, basis = self.law.law.basis),
            false => say!(theorem_lesson, basis = self.law.law.basis),
        }
    }
}
