//! A conjectured law, made ready for the positions of one game.

use std::cell::Cell;

use dashu_int::IBig;

use crate::base::{Budget, Error, ErrorKind, Message, Result};
use crate::catalog::Ruleset;
use crate::game::{Certainty, Entry, Need};
use crate::lang::formula::Formula;
use crate::law::find::conjecture;
use crate::law::samples::admits;
use crate::law::{Assertion, Law, LawQuery};
use crate::math::Natural;

/// On the line through a position, a number this small stays, and a difference this small does.
const NEAR: u8 = 64;
const MOST_TRIES: u64 = 1 << 20;

pub(crate) struct Assumption {
    pub(super) law: Law,
    pub(super) formula: Formula,
    /// The values of the formula's parameters.
    pub parameters: Vec<i64>,
    /// The places in a position that give the formula's first variables, unless it takes them all.
    places: Option<Vec<usize>>,
    /// Whether the law holds only on a line, which moves leave.
    pub is_of_line: bool,
    is_misere: bool,
    /// How many more moves may be tried, in all the parts together.
    pub tries: Cell<u64>,
}

impl Assumption {
    /// A law of all positions, or failing that, of the line through a `lone` one.
    pub fn find(
        game: &Ruleset,
        lone: Option<&[Natural]>,
        need: Need,
        query: &LawQuery,
    ) -> Result<Option<Self>> {
        let mut attempts = vec![(query.clone(), None, false)];
        attempts.extend(
            with_fixed_places(game, query).map(|(query, places)| (query, Some(places), false)),
        );
        if let Some((start, along)) =
            lone.filter(|_| need == Need::Winner && !game.has_lists()).and_then(line_through)
        {
            let aims = [false, true].into_iter().filter(|&losing| losing || !query.misere);
            attempts.extend(aims.map(|losing| {
                (query.clone().losing(losing).start(&*start), Some(vec![along]), true)
            }));
        }
        for (query, places, is_of_line) in attempts {
            let law = match conjecture(game, &query) {
                // The fault may be at a position that play never reaches from these.
                Err(error) if error.kind() == ErrorKind::Input => continue,
                law => law?,
            };
            let is_general =
                law.is_general(game) && query.start.is_none() && game.after_a_move() == game;
            let law =
                if is_general { law.settled(game, &query, Assertion::BRIEF_WORK)? } else { law };
            if query.start.is_none() && law.refuted(game, &query).is_some() {
                continue;
            }
            let formula = law
                .formula()
                // A law of the members says nothing of a list by itself.
                .filter(|formula| !game.has_lists() || formula.lists.is_some())
                .filter(|formula| need == Need::Winner || !formula.term.is_condition());
            let (Some(formula), set) = (formula.cloned(), game.parameters()) else { continue };
            let value = |name: &String| {
                set.iter().find(|(known, _)| known == name)?.1.filter(|&value| value >= 1)
            };
            let arity = places.as_ref().map_or(formula.arity, Vec::len);
            if let Some(parameters) = formula.names[arity..].iter().map(value).collect() {
                return Ok(Some(Self {
                    law,
                    formula,
                    parameters,
                    places,
                    is_of_line,
                    is_misere: query.misere,
                    tries: MOST_TRIES.into(),
                }));
            }
        }
        Ok(None)
    }

    pub fn is_proved(&self) -> bool {
        self.law.certainty() == Certainty::Proved
    }

    pub fn statement(&self) -> &Message {
        &self.law.statement
    }

    /// The formula, if it takes a whole position, and says of every one whether it loses or wins.
    pub fn whole_formula(&self) -> Option<&Formula> {
        let formula = &self.formula;
        let parameters = Vec::from_iter(
            std::iter::repeat_n(1, formula.arity)
                .chain(self.parameters.iter().copied())
                .map(IBig::from),
        );
        let is_everywhere = formula.domain.as_ref().is_none_or(|domain| {
            (0..formula.arity).all(|slot| !domain.reads(slot))
                && formula.covers(&parameters, &Budget::new()).unwrap_or(false)
        });
        (is_everywhere
            && self.places.is_none()
            && formula.draws.is_none()
            && !formula.term.is_recurrence())
        .then_some(formula)
    }

    /// What it says of each of `parts`, which need not be positions of `game`.
    pub fn entries(
        &self,
        game: &Ruleset,
        parts: &[Vec<Natural>],
        budget: &Budget,
    ) -> Result<Vec<Entry>> {
        let mover = game.engine().mover(budget);
        let entry = |part: &Vec<Natural>| {
            budget.check(phrase!(unit_positions), 0)?;
            Ok(match admits(&*mover, part)?.then(|| self.known(part, budget)).transpose()? {
                Some(value) if value.is_zero() || !self.is_of_winners() => {
                    value.try_into().map_or(Entry::Win, Entry::Value)
                }
                value => value.map_or(Entry::Excluded, |_| Entry::Win),
            })
        };
        parts.iter().map(entry).collect()
    }

    /// The value of a position that must have one.
    pub fn known(&self, part: &[Natural], budget: &Budget) -> Result<Natural> {
        let signed: Vec<IBig> = part.iter().map(|number| number.clone().into()).collect();
        let beyond = || {
            Error::new(
                ErrorKind::OutOfReach,
                say!(conjecture_not_worked_out, law = self.statement()),
            )
        };
        self.value(&signed, budget)?.ok_or_else(beyond)
    }

    pub fn arguments(&self, part: &[IBig]) -> Vec<IBig> {
        let own = self.places.as_ref().map_or_else(
            || part.to_vec(),
            |places| places.iter().map(|&at| part[at].clone()).collect(),
        );
        own.into_iter().chain(self.parameters.iter().map(|&value| value.into())).collect()
    }

    /// Whether it tells only who wins, so that 1 stands for any win.
    pub fn is_of_winners(&self) -> bool {
        self.is_misere || self.formula.term.is_condition()
    }

    pub fn value(&self, part: &[IBig], budget: &Budget) -> Result<Option<Natural>> {
        let (arguments, formula) = (self.arguments(part), &self.formula);
        let draws = formula.draws.as_ref().map(|draws| formula.value(draws, &arguments, budget));
        if !formula.covers(&arguments, budget)?
            || draws.transpose()?.is_some_and(|is_draw| is_draw != Some(IBig::ZERO))
        {
            return Ok(None);
        }
        let value = formula.value(formula.quickest(), &arguments, budget)?;
        Ok(value.and_then(|value| {
            if formula.term.is_condition() { IBig::ONE - value } else { value }.try_into().ok()
        }))
    }

    /// The value of what a move leaves. A law of winners says nothing of a sum.
    pub fn of_sum<'a>(
        &self,
        parts: impl Iterator<Item = &'a [IBig]>,
        budget: &Budget,
    ) -> Result<Option<Natural>> {
        let values =
            parts.map(|part| self.value(part, budget)).collect::<Result<Option<Vec<_>>>>()?;
        let values = values.filter(|values| values.len() < 2 || !self.is_of_winners());
        Ok(values.map(|values| {
            values.into_iter().reduce(|sum, value| sum ^ value).unwrap_or(self.is_misere.into())
        }))
    }
}

impl LawQuery {
    /// If moves change only one number of a position, the query that takes the others for parameters.
    pub(crate) fn with_fixed_places(&self, game: &Ruleset) -> Option<Self> {
        with_fixed_places(game, self).map(|(query, _)| query)
    }
}

/// That query, and the places of its variables.
fn with_fixed_places(game: &Ruleset, query: &LawQuery) -> Option<(LawQuery, Vec<usize>)> {
    let (fixed, names) = (game.as_rule()?.fixed_places(), game.variables());
    let heap = (0..names.len()).find(|at| !fixed.contains(at))?;
    let mut query = query.clone().start(&*format!("({})", names.join(", ")));
    query.start_names = Some(vec![names[heap].clone()]);
    query.start_parameters = fixed.iter().map(|&at| names[at].clone()).collect();
    (!fixed.is_empty() && fixed.len() + 1 == names.len())
        .then(|| (query, [vec![heap], fixed].concat()))
}

/// A start in n whose line passes through `part`, and the coordinate that n is.
fn line_through(part: &[Natural]) -> Option<(String, usize)> {
    let along = (0..part.len()).rev().max_by_key(|&at| &part[at]).filter(|_| part.len() > 1)?;
    let coordinate = |number: &Natural| match &part[along] - number {
        below if below.is_zero() => Some("n".into()),
        below if below <= NEAR.into() => Some(format!("n - {below}")),
        _ => (*number <= NEAR.into()).then(|| number.to_string()),
    };
    Some((
        format!("({})", part.iter().map(coordinate).collect::<Option<Vec<String>>>()?.join(", ")),
        along,
    ))
}
