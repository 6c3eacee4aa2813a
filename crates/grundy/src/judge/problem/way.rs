//! A law that answers a problem, and where each of its arguments comes from.

use dashu_int::IBig;

use super::answers::{Gap, Outcome};
use super::placing::Shape;
use super::setup::{Parameter, Setup, reduced};
use crate::base::{Budget, ErrorKind, MILLION, Result};
use crate::catalog::{Gives, Ruleset, Twin};
use crate::game::Certainty;
use crate::judge::Case;
use crate::lang::formula::Formula;
use crate::lang::{Expr, Key, Kind};
use crate::law::{Law, LawQuery, prove};
use crate::math::Natural;
use crate::proof::{Effort, Goal, Windows};

/// The work of the look for a period, which might never end.
const FOR_A_PERIOD: u64 = 1500 * MILLION;

#[derive(Clone, Copy, Debug)]
pub(in crate::judge) enum Source {
    /// A field of a part.
    Field(usize),
    Variable(usize),
    Fixed(i64),
}

#[derive(Clone, Debug)]
pub(in crate::judge) struct Way {
    pub law: Law,
    pub sources: Vec<Source>,
    /// Whether it takes the whole position at once, and not part by part.
    pub is_whole: bool,
    /// For a built-in game: how many moves lead to a value, and the xor of the values below a heap.
    pub moves: Option<Formula>,
    pub below: Option<Formula>,
}

/// The theorem of a built-in game that gives what is wanted.
pub(in crate::judge) fn cited(twin: &Twin, game: &Ruleset, wanted: &[Gives]) -> Option<Law> {
    let formula = wanted.iter().find_map(|&gives| twin.formula(gives))?;
    let known = match game.is_misere() {
        true => crate::engines::classic::misere::known_law(game.engine()),
        false => game.engine().known_law(false),
    };
    Some(Law::of_twin(
        formula,
        known.map_or(phrase!(source_induction), |known| known.source).into(),
    ))
}

impl Way {
    /// The theorem of a built-in game, which takes no work to find.
    pub fn cited(setup: &Setup) -> Option<Self> {
        let twin = setup.family.twin(&setup.sets())?;
        let wanted: &[Gives] =
            match (setup.is_misere(), setup.needs_values() || setup.answers.need(Gap::Count)) {
                (true, _) => &[Gives::MisereLosing],
                (_, true) => &[Gives::Value],
                _ => &[Gives::Losing, Gives::Value],
            };
        let law = cited(&twin, &setup.sample, wanted)?;
        let variable =
            |(name, _): &(String, _)| setup.format.names.find(name).map(Source::Variable);
        let (arity, is_whole) =
            law.formula().map(|formula| (formula.arity, formula.lists.is_some()))?;
        let sources =
            (0..arity).map(|at| Some(Source::Field(at))).chain(twin.names.iter().map(variable));
        let (moves, below) =
            (twin.formula(Gives::Moves).filter(|_| !setup.is_misere()), twin.formula(Gives::Below));
        let is_fit = is_whole || setup.placing.fits(arity);
        Some(Self { law, sources: sources.collect::<Option<_>>()?, is_whole, moves, below })
            .filter(|way| is_fit && way.suffices(setup))
    }

    fn suffices(&self, setup: &Setup) -> bool {
        let has_values = self.has_values() && !setup.is_misere();
        (has_values || self.is_whole || !setup.placing.is_sum())
            && (has_values || !setup.answers.need(Gap::Value))
            && (setup.placing.shape != Shape::Runs
                || self.below.is_some() && !setup.answers.need(Gap::Count))
    }

    /// Any other law, which must be proved unless it `may_conjecture`.
    pub fn find(
        setup: &Setup,
        query: &LawQuery,
        may_conjecture: bool,
        effort: Effort,
    ) -> Result<Option<Self>> {
        let (is_set, budget) = (setup.parameters.is_empty(), &query.budget);
        if !setup.sets().is_empty() || matches!(setup.placing.shape, Shape::Words | Shape::Runs) {
            return Ok(None);
        }
        let own = Some(setup.sample.clone()).filter(|game| is_set && game.as_heap().is_some());
        let Some(game) =
            own.map_or_else(|| setup.family.as_rule(&Vec::new(), &[]), |game| Ok(Some(game)))?
        else {
            return Ok(None);
        };
        let game = if setup.sample.has_lists() || setup.is_misere() { game } else { reduced(game) };
        if setup.is_misere() && setup.placing.is_sum()
            || game.has_lists() != setup.sample.has_lists()
            || !(game.has_lists() || setup.placing.fits(game.arity()))
        {
            return Ok(None);
        }
        let query = query.clone().losing(!setup.needs_values()).misere(setup.is_misere());
        let is_periodic = game.as_heap().is_some() && is_set && !setup.is_misere();
        let has_windows =
            game.of_members().is_some() || game.rule().and_then(Windows::of).is_some();
        // Such a proof is of a formula, which must first be guessed.
        let is_general =
            effort == Effort::Full && (has_windows || !is_set && game.as_rule().is_some());
        if !may_conjecture && !is_periodic && !is_general {
            let goals: &[Goal] = &[Goal::new(query.losing, query.misere)];
            match prove(&game, goals, None, effort, budget) {
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(_) => return Ok(None),
                Ok(_) => {}
            }
        }
        let guesses = [query.with_fixed_places(&game), along_the_position(setup, &query)];
        for query in
            [query].into_iter().chain(guesses.into_iter().flatten().filter(|_| may_conjecture))
        {
            let find = |budget: &Budget| query.clone().budget(budget.clone()).find(&game);
            let law = match budget.within(if is_periodic { FOR_A_PERIOD } else { u64::MAX }, find) {
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                found => found
                    .ok()
                    .flatten()
                    .filter(|law| may_conjecture || law.certainty() == Certainty::Proved),
            };
            if let Some(way) = law
                .and_then(|law| Self::of(law, setup, &game, &query))
                .filter(|way| way.suffices(setup))
            {
                return Ok(Some(way));
            }
        }
        Ok(None)
    }

    fn of(law: Law, setup: &Setup, game: &Ruleset, query: &LawQuery) -> Option<Self> {
        let is_of_members = game.has_lists()
            && query.start.is_none()
            && law.formula().is_none_or(|formula| formula.lists.is_none());
        let has_draws = law.formula().is_some_and(|formula| formula.draws.is_some());
        (law.has_form() && !is_of_members && !has_draws).then_some(())?;
        let (fields, parameters, twin) =
            (game.variables(), game.parameters(), setup.family.twin(&[]));
        let is_of_input = query.start.is_some() && query.start_parameters.is_empty();
        let source = |(at, name): (usize, &String)| {
            let is_given = |given: &&Parameter| {
                twin.as_ref().map_or(given.name.clone(), |twin| twin.own(&given.name)) == *name
            };
            let parameter = setup
                .parameters
                .iter()
                .find(is_given)
                .map(|given| Source::Variable(given.variables.start));
            let fixed = parameters
                .iter()
                .find(|(known, _)| known == name)
                .and_then(|(_, value)| value.map(Source::Fixed));
            let own = match &query.start {
                None => (at < fields.len()).then_some(Source::Field(at)),
                Some(_) if is_of_input => setup.format.names.find(name).map(Source::Variable),
                Some(_) => fields.iter().position(|field| field == name).map(Source::Field),
            };
            own.or(parameter).or(fixed)
        };
        let sources = law.arguments().iter().enumerate().map(source).collect::<Option<_>>()?;
        Some(Self {
            law,
            sources,
            is_whole: is_of_input || game.has_lists(),
            moves: None,
            below: None,
        })
    }

    pub fn has_values(&self) -> bool {
        self.law.function() == "grundy"
    }

    pub fn is_conjectured(&self) -> bool {
        self.law.certainty() != Certainty::Proved
    }

    /// The arguments for `part`, which is at this `index`.
    fn arguments(&self, case: &Case, part: &[Natural], index: usize) -> Vec<Natural> {
        let is_listed = self.law.formula().is_some_and(|formula| formula.lists.is_some());
        let one = |source: &Source| match *source {
            Source::Field(at) => (!is_listed).then(|| part[at].clone()),
            Source::Variable(at) => Some(case[at][index % case[at].len()].clone()),
            Source::Fixed(number) => Some(number.unsigned_abs().into()),
        };
        part.iter()
            .filter(|_| is_listed)
            .cloned()
            .chain(self.sources.iter().filter_map(one))
            .collect()
    }

    /// What it gives in each of `len` rows, with 1 for any win, if machine words suffice.
    pub fn on_columns(
        &self,
        len: usize,
        column: impl Fn(Source) -> Option<Vec<i64>>,
    ) -> Option<Vec<i64>> {
        let formula = self.law.formula().filter(|formula| formula.lists.is_none())?;
        let columns: Vec<Vec<i64>> =
            self.sources.iter().copied().map(column).collect::<Option<_>>()?;
        let domain = formula
            .domain
            .as_ref()
            .map_or(Some(Vec::new()), |domain| domain.on_columns(&columns, len))?;
        columns[formula.arity..]
            .iter()
            .chain([&domain])
            .all(|column| !column.contains(&0))
            .then_some(())?;
        let mut values = formula.quickest().on_columns(&columns, len)?;
        values
            .iter_mut()
            .filter(|_| !self.has_values())
            .for_each(|loses| *loses = (*loses == 0).into());
        values.iter().all(|&value| value >= 0).then_some(values)
    }

    /// The value of each part, unless one is beyond the law.
    fn values(
        &self,
        case: &Case,
        parts: &[&[Natural]],
        budget: &Budget,
    ) -> Result<Option<Vec<Natural>>> {
        let word = |number: &Natural| i64::try_from(number).ok();
        let column = |source| match source {
            Source::Field(at) => parts.iter().map(|part| word(&part[at])).collect(),
            Source::Variable(at) => case[at].iter().cycle().take(parts.len()).map(word).collect(),
            Source::Fixed(number) => Some(vec![number; parts.len()]),
        };
        if let Some(values) = self.on_columns(parts.len(), column) {
            return Ok(Some(values.into_iter().map(|value| (value as u64).into()).collect()));
        }
        let value =
            |(index, part): (usize, &&[Natural])| match self
                .law
                .by_form(&self.arguments(case, part, index), budget)
            {
                Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::OutOfReach) => {
                    Ok(None)
                }
                value => Ok(value?
                    .map(|value| if self.has_values() { value } else { value.is_zero().into() })),
            };
        parts.iter().enumerate().map(value).collect()
    }

    /// What it says of the position that has these `numbers`.
    pub fn outcome(
        &self,
        setup: &Setup,
        case: &Case,
        numbers: &[Natural],
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        let given = |formula: &Formula, own: Vec<Natural>, index: usize| {
            let parameters = self.arguments(case, &own, index).into_iter().skip(1);
            let arguments: Vec<IBig> =
                own.iter().cloned().chain(parameters).map(IBig::from).collect();
            Result::Ok(
                formula
                    .value(&formula.term, &arguments, budget)?
                    .and_then(|x| Natural::try_from(x).ok()),
            )
        };
        let parts = if self.is_whole { vec![numbers] } else { setup.placing.parts(numbers) };
        let values = match self.below.as_ref().filter(|_| setup.placing.shape == Shape::Runs) {
            Some(below) => numbers
                .iter()
                .enumerate()
                .map(|(at, end)| given(below, vec![end + at % 2], 0))
                .collect::<Result<_>>()?,
            None => self.values(case, &parts, budget)?,
        };
        let Some(values) = values else { return Ok(None) };
        let total = values.iter().fold(Natural::ZERO, |total, value| total ^ value);
        let mut outcome = Outcome::of_value(total.clone(), self.has_values() && !setup.is_misere());
        if setup.answers.need(Gap::Count) && !total.is_zero() {
            let Some(moves) = &self.moves else { return Ok(None) };
            let targets: Vec<Natural> = values.iter().map(|value| value ^ &total).collect();
            let words = |column: &[Natural]| {
                column.iter().map(|x| i64::try_from(x).ok()).collect::<Option<Vec<_>>>()
            };
            let columns = words(numbers).zip(words(&targets)).filter(|_| moves.parameters() == 0);
            outcome.count = match columns
                .and_then(|(heaps, targets)| moves.term.on_columns(&[heaps, targets], parts.len()))
            {
                Some(counts) => Some((counts.iter().sum::<i64>() as u64).into()),
                None => numbers
                    .iter()
                    .zip(targets)
                    .enumerate()
                    .map(|(at, (heap, target))| given(moves, vec![heap.clone(), target], at))
                    .sum::<Result<_>>()?,
            };
        }
        Ok(Some(Outcome { is_conjectured: self.is_conjectured(), ..outcome }))
    }

    /// The two sides of each comparison that it makes, on the first part.
    pub fn sides(
        &self,
        setup: &Setup,
        case: &Case,
        numbers: &[Natural],
        budget: &Budget,
    ) -> Vec<[IBig; 2]> {
        let part = if self.is_whole {
            Some(numbers)
        } else {
            setup.placing.parts(numbers).first().copied()
        };
        let Some((formula, part)) = self.law.formula().zip(part) else { return Vec::new() };
        let arguments: Vec<IBig> =
            self.arguments(case, part, 0).into_iter().map(IBig::from).collect();
        let value = |side: &Expr| {
            formula.value(side, &arguments, budget).ok().flatten().unwrap_or_default()
        };
        let compared = formula.term.nodes().into_iter().filter_map(|node| match &node.kind {
            Kind::Binary(op, both)
                if op.compares() && node.is_closed(0) && !node.is_recurrence() =>
            {
                Some([value(&both[0]), value(&both[1])])
            }
            _ => None,
        });
        compared.take(24).collect()
    }
}

/// The query for a law in the input's own numbers, if a line makes one position of them.
fn along_the_position(setup: &Setup, query: &LawQuery) -> Option<LawQuery> {
    let line = setup.family.text.lines.get(Key::Position)?;
    let reads = setup.placing.reads();
    let is_own = |&(at, name): &(usize, &String)| {
        reads >> at & 1 == 1 && setup.parameters.iter().all(|parameter| parameter.name != *name)
    };
    let own = setup.format.names.all.iter().enumerate().filter(is_own);
    let names: Vec<String> = own.map(|(_, name)| name.clone()).collect();
    if names.is_empty() || reads & setup.format.names.lists != 0 || setup.placing.is_sum() {
        return None;
    }
    let mut query = query.clone().start(&*format!("({})", line.text()));
    query.start_names = Some(names);
    Some(query)
}
