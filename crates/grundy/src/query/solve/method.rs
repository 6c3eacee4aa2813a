//! Gives turns to a game's exact methods, a proof of its law, and a conjecture. A turn ends after
//! an amount of work, so the answer is the same on every machine.

use crate::base::{Budget, Error, ErrorKind, MILLION, Result};
use crate::catalog::Ruleset;
use crate::engines::runs::Runs;
use crate::game::{Need, Study};
use crate::law::{Assumed, Proven, prove};
use crate::math::Natural;
use crate::proof::{Effort, Goal, Windows};

/// The first turn of an exact method, and its turn where a proof or a conjecture would do.
pub(super) const INSTANT: u64 = 100 * MILLION;
pub(super) const MOMENT: u64 = 700 * MILLION;
/// The look for a conjecture that was not asked for, only to mention it.
const GLANCE: u64 = 2000 * MILLION;
/// The look for one that can be proved.
const FOR_A_THEOREM: u64 = 6000 * MILLION;
/// A position is large if more than this many lie below it.
const LARGE: u64 = 1 << 26;
/// A search seldom ends on a list of more members than this.
const LONG: usize = 32;

/// `None` if the method did not reach far enough.
fn reached<T>(result: Result<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|error| if error.kind().is_limit() { Ok(None) } else { Err(error) })
}

/// Whether more than `size` positions lie below `part`.
pub(crate) fn exceeds(part: &[Natural], size: u64) -> bool {
    let side = |number: &Natural| u64::try_from(number + 1u8).unwrap_or(u64::MAX);
    part.iter().map(side).fold(1, u64::saturating_mul) > size
}

pub(super) fn proven<'a>(
    game: &'a Ruleset,
    parts: &[&[Natural]],
    goals: &[Goal],
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Proven<'a>>> {
    let Some(rule) = game.as_rule() else { return Ok(None) };
    match prove(game, goals, None, effort, budget) {
        Ok(proof) => Proven::new(rule, proof, parts, budget).map(Some),
        Err(error) if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Time) => Err(error),
        Err(_) => Ok(None),
    }
}

/// Whether a search is hopeless, and a proof for all parameters or all lengths is not.
pub(super) fn may_have_theorem(game: &Ruleset, parts: &[&[Natural]]) -> bool {
    let has_windows = game.inner().is_none() && game.rule().and_then(Windows::of).is_some();
    let has_parameters = game.as_rule().is_some() && !game.parameters().is_empty();
    (has_windows || has_parameters) && parts.iter().any(|part| exceeds(part, LARGE))
}

pub(super) fn theorem<'a>(
    game: &'a Ruleset,
    parts: &[&[Natural]],
    need: Need,
    misere: bool,
    budget: &Budget,
) -> Result<Option<Assumed<'a>>> {
    match budget.metered(FOR_A_THEOREM, |budget| Assumed::new(game, parts, need, misere, budget)).0
    {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        found => Ok(found.ok().flatten().filter(|law| !law.is_conjectured())),
    }
}

type Found<'a> = Box<dyn Study + 'a>;

#[derive(Clone, Copy)]
enum Turn {
    Exact(u64),
    Proof(Effort),
    /// If a proof comes cheaply, it is used unless the exact method, which says more, is quick too.
    ExactOrProof,
    Conjecture,
    /// A guessed formula, if it is proved for all parameters or all lengths.
    Theorem,
}

/// The ways to study some parts of one game.
pub(super) struct Methods<'a, 'b> {
    pub game: &'a Ruleset,
    pub parts: &'b [&'b [Natural]],
    pub need: Need,
    pub may_conjecture: bool,
    pub budget: &'b Budget,
}

impl<'a> Methods<'a, '_> {
    pub fn study(&self) -> Result<Found<'a>> {
        let is_rising_heap = self.game.as_heap().is_some_and(|heap| heap.game.may_rise());
        let may_advise = !self.may_conjecture && (self.is_plain_rule() || is_rising_heap);
        let budget = if may_advise { &self.budget.hurried() } else { self.budget };
        Methods { budget, ..*self }.in_turn().map_err(|error| match error.kind().is_limit() {
            true if may_advise => self.advised(error),
            true if self.may_conjecture => error.with_hint(say!(no_conjecture_either)),
            // The look for a law of lists takes too long to be made unasked.
            true if self.game.has_lists() && self.has_laws() => {
                error.with_hint(say!(try_a_conjecture))
            }
            _ => error,
        })
    }

    fn has_laws(&self) -> bool {
        // A list that is a sum of heaps leaves any conjecture to the game of one heap.
        let is_sum = self.game.inner().is_some() && self.game.after_a_move() == self.game;
        let is_grid = self.game.schema().is_some_and(|schema| schema.is_grid);
        let is_runs = self.game.engine().downcast::<Runs>().is_some();
        self.game.engine().check_table().is_ok() && !is_sum && !is_grid && !is_runs
    }

    fn is_plain_rule(&self) -> bool {
        self.game.as_rule().is_some()
    }

    fn in_turn(&self) -> Result<Found<'a>> {
        let found = self.turns().iter().find_map(|&turn| self.take(turn).transpose());
        match found.unwrap_or_else(|| self.exact(self.budget)) {
            Err(error) if error.kind().is_limit() && error.kind() != ErrorKind::Time => {
                self.take(Turn::Proof(Effort::Full))?.ok_or(error)
            }
            // At so large a position a fault is most likely a limit on its moves.
            Err(error)
                if error.kind() == ErrorKind::Input && self.may_conjecture && self.is_large() =>
            {
                self.take(Turn::Conjecture).ok().flatten().ok_or(error)
            }
            found => found,
        }
    }

    fn is_large(&self) -> bool {
        self.is_plain_rule() && self.parts.iter().any(|part| exceeds(part, LARGE))
    }

    /// What is tried before the exact method gets the whole budget.
    fn turns(&self) -> &'static [Turn] {
        use Effort::{Brief, Full};
        use Turn::{Conjecture, Exact, ExactOrProof, Proof, Theorem};
        let is_long = self.game.has_lists() && self.parts.iter().any(|part| part.len() > LONG);
        match (self.may_conjecture && self.has_laws(), self.is_large()) {
            (true, _) if is_long => &[Exact(INSTANT), Conjecture],
            (true, true) => &[Exact(INSTANT), Proof(Brief), Exact(MOMENT), Conjecture, Proof(Full)],
            (true, false) => &[Exact(MOMENT), Proof(Brief), Conjecture, Proof(Full)],
            (false, _) if may_have_theorem(self.game, self.parts) => {
                &[Exact(MOMENT), Proof(Brief), Theorem, Proof(Full)]
            }
            (false, true) => &[Exact(INSTANT), Proof(Full)],
            (false, false) if self.is_plain_rule() => &[Exact(INSTANT / 4), ExactOrProof],
            (false, false) => &[],
        }
    }

    fn take(&self, turn: Turn) -> Result<Option<Found<'a>>> {
        let exact = |work| match self.budget.within(work, |budget| self.exact(budget)) {
            Err(error) if matches!(error.kind(), ErrorKind::Memory | ErrorKind::OutOfReach) => {
                Ok(None)
            }
            exact => exact,
        };
        Ok(match turn {
            Turn::Exact(work) => exact(work)?,
            Turn::Proof(effort) => {
                self.proven(effort)?.map(|law| self.with_value(law)).transpose()?
            }
            Turn::ExactOrProof => match self.proven(Effort::Slight)? {
                Some(law) => {
                    let has_values = self.parts.iter().all(|part| law.value(part).is_some());
                    let work = if has_values { MOMENT } else { 8 * MOMENT };
                    Some(exact(work)?.unwrap_or(Box::new(law)))
                }
                None => None,
            },
            Turn::Theorem => theorem(self.game, self.parts, self.need, false, self.budget)?
                .map(|law| Box::new(law) as Found),
            Turn::Conjecture => self.assumed(self.budget)?.map(|law| Box::new(law) as Found),
        })
    }

    fn exact(&self, budget: &Budget) -> Result<Found<'a>> {
        let game = self.game.inner().unwrap_or(self.game);
        let inner =
            |parts: &[&[Natural]], need| Methods { game, parts, need, budget, ..*self }.study();
        self.game.engine().study_through(self.parts, self.need, budget, &inner)
    }

    fn proven(&self, effort: Effort) -> Result<Option<Proven<'a>>> {
        let goals: &[Goal] = match self.need {
            Need::Winner => &[Goal::Values, Goal::Losing],
            Need::Value => &[Goal::Values],
        };
        proven(self.game, self.parts, goals, effort, self.budget)
    }

    fn assumed(&self, budget: &Budget) -> Result<Option<Assumed<'a>>> {
        Assumed::new(self.game, self.parts, self.need, false, budget)
    }

    /// A conjecture that was asked for may add the value to a proved win.
    fn with_value(&self, proven: Proven<'a>) -> Result<Found<'a>> {
        if self.may_conjecture
            && self.parts.iter().any(|part| proven.value(part).is_none())
            && let Some(Some(assumed)) = reached(self.assumed(self.budget))?
            && assumed.value(self.parts[0]).is_some_and(|value| !value.is_zero())
        {
            return Ok(Box::new(assumed));
        }
        Ok(Box::new(proven))
    }

    /// `error`, with word of any conjecture that would answer.
    fn advised(&self, error: Error) -> Error {
        match self.budget.metered(GLANCE, |budget| self.assumed(budget)).0 {
            Ok(Some(assumed)) => {
                error.with_hint(say!(there_is_a_conjecture, law = assumed.statement()))
            }
            _ => error,
        }
    }
}
