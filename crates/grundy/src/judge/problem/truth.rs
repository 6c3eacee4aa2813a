//! The answer to each case: by a law, by a table, or as `solve` finds it.

use hashbrown::HashMap;

use super::answers::{Gap, Outcome};
use super::instance::{Instance, MOST_CELLS, OVERHEAD, has_domain};
use super::placing::Shape;
use super::setup::Setup;
use super::way::{Source, Way};
use crate::base::{Budget, Error, ErrorKind, MILLION, Result};
use crate::catalog::Position;
use crate::judge::Case;
use crate::law::LawQuery;
use crate::math::Natural;
use crate::proof::Effort;
use crate::query::{Query, exceeds};

/// The turns of `solve` before each look for a law.
const INSTANT: u64 = 20 * MILLION;
const MOMENT: u64 = 500 * MILLION;
/// Those looks are also made once many cases have taken so much work in all.
const PATIENCE: [(u64, Effort); 2] =
    [(100 * MILLION, Effort::Brief), (3000 * MILLION, Effort::Full)];
const FOR_A_LAW: u64 = 15_000 * MILLION;
/// The most work for one case, unless the user has set a limit of time.
const MOST_WORK: u64 = 30_000 * MILLION;
const MOST_INSTANCES: usize = 1 << 10;

pub(in crate::judge) struct Truth<'a> {
    pub setup: &'a Setup,
    pub budget: Budget,
    may_conjecture: bool,
    pub way: Option<Way>,
    /// The hardest look for a law so far. After a full one there is no other.
    pub looked: Effort,
    /// The most work for one case.
    pub allowance: u64,
    /// The work of all answers so far.
    pub spent: u64,
    /// How often `solve` was asked, and its work.
    solves: u64,
    solving: u64,
    /// About the size of their tables.
    tabled_cells: u64,
    /// By the values of their parameters.
    instances: HashMap<Vec<Natural>, Instance>,
}

impl<'a> Truth<'a> {
    pub fn new(setup: &'a Setup, may_conjecture: bool, budget: &Budget) -> Self {
        let way = Way::cited(setup);
        Self {
            may_conjecture,
            looked: if way.is_none() { Effort::Slight } else { Effort::Full },
            way,
            ..Self::bare(setup, budget)
        }
    }

    /// One that never uses a law.
    pub fn bare(setup: &'a Setup, budget: &Budget) -> Self {
        let allowance = if budget.has_time_limit() { u64::MAX } else { MOST_WORK };
        let (may_conjecture, way, spent, solves, solving, tabled_cells, instances) =
            Default::default();
        Self {
            setup,
            budget: budget.clone(),
            may_conjecture,
            way,
            looked: Effort::Full,
            allowance,
            spent,
            solves,
            solving,
            tabled_cells,
            instances,
        }
    }

    /// Only a full look is for conjectures too.
    pub fn look_for_a_law(&mut self, effort: Effort) -> Result<()> {
        if effort > self.looked {
            let find = |budget: &Budget| {
                Way::find(
                    self.setup,
                    &LawQuery::new().budget(budget.clone()),
                    self.may_conjecture && effort == Effort::Full,
                    effort,
                )
            };
            self.way = self.budget.metered(FOR_A_LAW, find).0?;
            self.looked = if self.way.is_some() { Effort::Full } else { effort };
        }
        Ok(())
    }

    fn instance(&mut self, case: &Case, part: usize) -> Result<&mut Instance> {
        let (setup, mut key) = (self.setup, Vec::new());
        for parameter in &setup.parameters {
            for row in &case[parameter.variables.clone()] {
                match parameter.sort {
                    None => key.push(row[part % row.len()].clone()),
                    Some(_) => key.extend([row.len().into()].iter().chain(row).cloned()),
                }
            }
        }
        if self.instances.len() == MOST_INSTANCES || self.tabled_cells > MOST_CELLS {
            self.instances.retain(|known, _| *known == key);
            self.tabled_cells = 0;
        }
        Ok(match self.instances.entry(key) {
            hashbrown::hash_map::Entry::Occupied(known) => known.into_mut(),
            vacant => vacant.or_insert(Instance::new(
                setup.game(case, part)?,
                setup.parameters.is_empty(),
                setup.fields(1).and_then(|most| most[0].clone().try_into().ok()),
                &self.budget,
            )),
        })
    }

    pub fn numbers(&self, case: &Case) -> Result<Vec<Natural>> {
        self.setup.placing.numbers(&self.setup.format, case, &self.budget)
    }

    /// Whether the game has the position that `numbers` give.
    pub fn admits(&mut self, case: &Case, numbers: &[Natural]) -> Result<bool> {
        if !has_domain(&self.setup.sample) {
            return Ok(self.setup.sample.is_rule()
                || numbers.is_empty()
                || self.setup.sample.engine().check(numbers).is_ok());
        }
        for (index, part) in self.setup.placing.parts(numbers).into_iter().enumerate() {
            if !self.instance(case, index)?.admits(part)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn decide(&mut self, case: &Case) -> Result<Outcome> {
        let numbers = self.numbers(case)?;
        self.spent += 100 * numbers.len() as u64;
        let is_small = numbers.len() <= 8 && !exceeds(&numbers, 1 << 9);
        if self.way.as_ref().is_some_and(|way| !(way.is_conjectured() && is_small))
            && let Some(outcome) = self.by_law(case, &numbers)?
        {
            return Ok(outcome);
        }
        let is_large = self
            .setup
            .placing
            .parts(&numbers)
            .iter()
            .any(|part| exceeds(part, 1 << 26) || part.len() > 32);
        let turns =
            [(INSTANT, Effort::Brief), (if is_large { INSTANT } else { MOMENT }, Effort::Full)];
        for (allowance, effort) in
            turns.into_iter().take(if is_large || self.may_conjecture { 2 } else { 1 })
        {
            if effort <= self.looked && !(is_small && self.way.is_some()) {
                continue;
            } else if let Some(outcome) =
                self.exactly(case, &numbers, allowance.min(self.allowance))?
            {
                return self.with_patience(outcome);
            }
            self.look_for_a_law(effort)?;
            if let Some(outcome) = self.by_law(case, &numbers)? {
                return Ok(outcome);
            }
        }
        let beyond = Error::new(ErrorKind::OutOfReach, say!(case_out_of_reach));
        let beyond = beyond.with_hint(match self.may_conjecture {
            true => say!(no_conjecture_either),
            false => say!(judge_by_conjecture),
        });
        let outcome = self.exactly(case, &numbers, self.allowance)?.ok_or(beyond)?;
        self.with_patience(outcome)
    }

    /// `outcome`, after the look for a law if many cases have made that worth its while.
    fn with_patience(&mut self, outcome: Outcome) -> Result<Outcome> {
        for (patience, effort) in PATIENCE {
            if self.solves > 8 && self.solving > patience {
                self.look_for_a_law(effort)?;
            }
        }
        Ok(outcome)
    }

    fn by_law(&mut self, case: &Case, numbers: &[Natural]) -> Result<Option<Outcome>> {
        // A `where` is evaluated in 64 bits.
        let is_unchecked =
            has_domain(&self.setup.sample) && numbers.iter().any(|x| i64::try_from(x).is_err());
        if self.way.is_none() || is_unchecked || !self.admits(case, numbers)? {
            return Ok(None);
        }
        self.way
            .as_ref()
            .map_or(Ok(None), |way| way.outcome(self.setup, case, numbers, &self.budget))
    }

    fn by_tables(&mut self, case: &Case, parts: &[&[Natural]]) -> Result<Option<Outcome>> {
        let (setup, mut total) = (self.setup, 0);
        if setup.answers.need(Gap::Count) || setup.is_misere() && parts.len() != 1 {
            return Ok(None);
        }
        let together = if setup.own_parameters().next().is_some() { 1 } else { parts.len().max(1) };
        for (index, parts) in parts.chunks(together).enumerate() {
            let instance = self.instance(case, index)?;
            let Some(sum) =
                parts.iter().try_fold(total, |sum, part| Some(sum ^ instance.value(part)?))
            else {
                return Ok(None);
            };
            total = sum;
        }
        Ok(Some(Outcome::of_value(total.into(), setup.needs_values())))
    }

    /// The exact answer, unless that takes more than `allowance`.
    pub fn exactly(
        &mut self,
        case: &Case,
        numbers: &[Natural],
        allowance: u64,
    ) -> Result<Option<Outcome>> {
        let (setup, budget, parts) =
            (self.setup, self.budget.clone(), self.setup.placing.parts(numbers));
        if let Some(outcome) = self.by_tables(case, &parts)? {
            return Ok(Some(outcome));
        }
        let is_one_game = setup.own_parameters().next().is_none();
        let position = if is_one_game {
            let instance = self.instance(case, 0)?;
            if let Some(outcome) = instance.solved.get(numbers) {
                return Ok(Some(outcome.clone()));
            }
            let position = setup.placing.position(&instance.game, numbers)?;
            let is_admitted = parts.iter().all(|part| instance.admits(part).unwrap_or(false));
            let (value, work) =
                if is_admitted { instance.searched(&parts, &budget)? } else { (None, 0) };
            self.spent += work;
            if let Some(value) = value {
                return Ok(Some(Outcome::of_value(value.into(), setup.needs_values())));
            }
            position
        } else {
            let part = |(index, part): (usize, &&[Natural])| {
                setup.placing.position(&self.instance(case, index)?.game, part)
            };
            Position::sum(parts.iter().enumerate().map(part).collect::<Result<Vec<_>>>()?)
        };
        let mut query = Query::new().moves(0).misere(setup.is_misere());
        (query.counts_moves, query.needs_value) =
            (setup.answers.need(Gap::Count), setup.answers.need(Gap::Value));
        let (verdict, work) =
            budget.metered(allowance, |budget| query.budget(budget.clone()).solve(&position));
        self.spent += work + OVERHEAD;
        (self.solves, self.solving) = (self.solves + 1, self.solving + work + OVERHEAD);
        let verdict = match verdict {
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error)
                if matches!(error.kind(), ErrorKind::Memory | ErrorKind::OutOfReach)
                    && allowance <= MOMENT =>
            {
                return Ok(None);
            }
            _ if work > allowance => return Ok(None),
            verdict => verdict?,
        };
        let (value, count) = (
            verdict.value().map(|value| value.as_natural().clone()),
            verdict.winning_move_count().cloned(),
        );
        let outcome = Outcome { winner: verdict.winner(), value, count, is_conjectured: false };
        if is_one_game {
            let is_tabled = matches!(setup.placing.shape, Shape::Parts(_) | Shape::Listed(_))
                && !setup.answers.need(Gap::Count)
                && !(setup.is_misere() && setup.placing.is_sum());
            let instance = self.instance(case, 0)?;
            instance.remember(numbers, &outcome);
            if is_tabled {
                let before = instance.cells();
                let work =
                    instance.charge(work + OVERHEAD, &parts, !setup.needs_values(), &budget)?;
                let grown = instance.cells().saturating_sub(before);
                (self.spent, self.tabled_cells) = (self.spent + work, self.tabled_cells + grown);
            }
        }
        Ok(Some(outcome))
    }

    /// The value of each of `len` cases that are a few numbers, with 1 for any win, if it comes
    /// cheaply. `columns` has the innermost names, and `case` the others.
    pub fn on_columns(
        &mut self,
        case: &Case,
        columns: &[Vec<i64>],
        len: usize,
    ) -> Option<Vec<i64>> {
        let (setup, first) = (self.setup, self.setup.format.outer().end);
        let Shape::Parts(arity) = setup.placing.shape else { return None };
        let fields: Vec<usize> = setup
            .placing
            .pieces
            .iter()
            .map(|piece| piece.number()?.variable())
            .collect::<Option<_>>()?;
        let column = |at: usize| match at.checked_sub(first) {
            Some(own) => Some(columns[own].clone()),
            None if setup.format.names.is_list(at) => None,
            None => Some(vec![i64::try_from(&case[at][0]).ok()?; len]),
        };
        let has_law =
            self.way.as_ref().is_some_and(|way| !way.is_whole) && !has_domain(&setup.sample);
        let is_one_game =
            setup.parameters.iter().all(|parameter| parameter.variables.start < first);
        let mut totals = vec![0; len];
        for part in fields.chunks(arity) {
            let values = match self.way.as_ref().filter(|_| has_law) {
                Some(way) => way.on_columns(len, |source| match source {
                    Source::Field(at) => column(part[at]),
                    Source::Variable(at) => column(at),
                    Source::Fixed(number) => Some(vec![number; len]),
                })?,
                None if is_one_game && !(setup.is_misere() && setup.placing.is_sum()) => {
                    let (instance, mut position) = (self.instance(case, 0).ok()?, vec![0; arity]);
                    let columns: Vec<Vec<i64>> =
                        part.iter().map(|&at| column(at)).collect::<Option<_>>()?;
                    let value = |row: usize| {
                        position
                            .iter_mut()
                            .zip(&columns)
                            .for_each(|(x, column)| *x = column[row] as u64);
                        instance.tabled(&position)?.try_into().ok()
                    };
                    (0..len).map(value).collect::<Option<_>>()?
                }
                None => return None,
            };
            totals.iter_mut().zip(values).for_each(|(total, value)| *total ^= value);
        }
        Some(totals)
    }
}
