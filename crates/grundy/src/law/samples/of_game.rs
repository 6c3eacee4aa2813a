//! Fills the table of a game: a box of positions, for each value of its free parameters.

use super::data::{Data, Lists, SAMPLE_BYTES};
use super::domains::{Setting, domain, narrower};
use super::drawn;
use super::entries::entries;
use super::start::Start;
use crate::base::{Budget, Error, ErrorKind, MILLION, Message, Result, Stop};
use crate::catalog::Ruleset;
use crate::game::{Entry, Plan};
use crate::lang::Schema;
use crate::law::LawQuery;
use crate::law::guess::Sample;
use crate::math::Natural;
use crate::table::{Summary, TableQuery};

/// A table doubles its side until it has about this many positions, or one side took this much work.
const POSITIONS: u64 = 1 << 17;
const PATIENCE: u64 = 250 * MILLION;
/// The largest value of a free parameter, by how many there are.
const LARGEST_PARAMETER: [i64; 4] = [1, 18, 9, 5];
/// The bound of the first table, by the numbers in a position.
const FIRST_BOUND: [u64; 4] = [127, 15, 7, 1];

impl Data {
    /// As [`of_game`](Self::of_game), but that lists are drawn at random, and so are longer and larger.
    pub fn for_a_law(
        game: &Ruleset,
        free: &[String],
        query: &LawQuery,
        winners: bool,
    ) -> Result<Self> {
        if query.start.is_some() || game.schema().is_none_or(|schema| schema.is_grid) {
            return Self::of_game(game, free, query, winners);
        }
        let games = settings(free, drawn::LARGEST_PARAMETER)?
            .into_iter()
            .map(|values| Ok((set(game, free, &values)?, values)));
        drawn::data(&games.collect::<Result<Vec<_>>>()?, free, query, winners)
    }

    /// The values of `game`, or the winners alone, over a range of the parameters that are `free`.
    pub fn of_game(
        game: &Ruleset,
        free: &[String],
        query: &LawQuery,
        winners: bool,
    ) -> Result<Self> {
        let source = Source::new(game, free, query, winners)?;
        if source.has_lists() {
            return source.of_lists();
        }
        let arity = source.arity;
        // A list of n members may take a search of 2^n positions.
        let first =
            if game.has_lists() { 3 } else { FIRST_BOUND[arity.min(FIRST_BOUND.len()) - 1] };
        let mut upto = query.upto.unwrap_or(first);
        let mut smaller = None;
        loop {
            let most = if game.has_lists() && smaller.is_some() { 8 * PATIENCE } else { u64::MAX };
            let (data, work) =
                query.budget.metered(most, |budget| source.data(upto, query.length, budget));
            let data = match data {
                Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) => {
                    return smaller.ok_or(error);
                }
                data => data?,
            };
            let is_enough = source.size(upto).saturating_mul(1 << arity) > POSITIONS * arity as u64;
            if query.upto.is_some() || is_enough || work > PATIENCE {
                return Ok(data);
            }
            (smaller, upto) = (Some(data), 2 * upto + 1);
        }
    }
}

/// Each choice of values for the `free` parameters. `largest` has their bound, by how many they are.
fn settings(free: &[String], largest: [i64; 4]) -> Result<Vec<Vec<i64>>> {
    let most = *largest.get(free.len()).ok_or_else(|| Error::input(say!(too_many_free)))?;
    let count = free.len() as u32;
    let setting = |code: i64| (0..count).rev().map(|at| 1 + code / most.pow(at) % most).collect();
    Ok((0..most.pow(count)).map(setting).collect())
}

fn set(game: &Ruleset, free: &[String], values: &[i64]) -> Result<Ruleset> {
    game.with_parameters(&free.iter().cloned().zip(values.iter().copied()).collect::<Vec<_>>())
}

type Rows = Vec<(Vec<i64>, Entry)>;

/// What fills tables of any size.
struct Source<'a> {
    game: &'a Ruleset,
    free: &'a [String],
    query: &'a LawQuery,
    winners: bool,
    start: Option<Start>,
    names: Vec<String>,
    arity: usize,
    /// Each choice of values for the free parameters.
    settings: Vec<Vec<i64>>,
}

impl<'a> Source<'a> {
    fn new(
        game: &'a Ruleset,
        free: &'a [String],
        query: &'a LawQuery,
        winners: bool,
    ) -> Result<Self> {
        let given =
            query.start_names.as_ref().map(|names| [&names[..], &query.start_parameters].concat());
        let schema = game.schema().cloned().unwrap_or_else(|| Schema::tuple(game.arity()));
        let start = query
            .start
            .as_deref()
            .map(|text| Start::parse(text, game, given.as_deref(), Some(&schema)))
            .transpose()?;
        let position = query
            .start_names
            .clone()
            .or(start.as_ref().map(|start| start.names.clone()))
            .unwrap_or_else(|| game.variables());
        let (arity, names, settings) =
            (position.len(), [&position, free].concat(), settings(free, LARGEST_PARAMETER)?);
        Ok(Self { game, free, query, winners, start, names, arity, settings })
    }

    fn has_lists(&self) -> bool {
        self.game.has_lists() && self.start.is_none()
    }

    fn size(&self, upto: u64) -> u64 {
        let positions = upto.saturating_add(1).saturating_pow(self.arity as u32);
        positions.saturating_mul(self.settings.len() as u64)
    }

    /// Members and lengths grow in turn, where no bound is asked for, while the table is quick to fill.
    fn of_lists(&self) -> Result<Data> {
        let LawQuery { upto, length, budget, .. } = self.query;
        let is_one_word = self
            .game
            .schema()
            .is_some_and(|schema| schema.is_grid || schema.texts != 0 && self.arity == 1);
        let data = |step: u64, budget: &Budget| {
            let own = (!is_one_word).then_some(step.div_ceil(2) as usize + 1);
            let side = if is_one_word { step } else { step / 2 + 1 };
            self.data(upto.unwrap_or(side), length.or(own), budget)
        };
        let mut smaller = data(2, budget)?;
        for step in (3..64).take_while(|_| upto.is_none() || length.is_none() && !is_one_word) {
            match budget.within(4 * PATIENCE, |budget| data(step, budget)) {
                Ok(Some(larger)) => smaller = larger,
                Err(error) if !error.kind().is_limit() => {
                    return Err(error);
                }
                _ => break,
            }
            if smaller.samples.len() as u64 * 8 >= POSITIONS {
                break;
            }
        }
        Ok(smaller)
    }

    fn data(&self, upto: u64, length: Option<usize>, budget: &Budget) -> Result<Data> {
        let size = if self.has_lists() { 0 } else { self.size(upto) };
        let bytes = size.saturating_mul(SAMPLE_BYTES as u64);
        budget.hold(bytes, || say!(for_table_upto, last = upto))?;
        budget.spend(bytes.min(1 << 31) as usize);
        let (mut settings, mut summary, mut fault) = (Vec::new(), None, None);
        for values in self.settings.iter().cloned() {
            let game = set(self.game, self.free, &values)?;
            let filled = match &self.start {
                Some(start) => {
                    self.along(&game, start, &values, upto, budget).map(|rows| (rows, None))
                }
                None => self.whole(&game, upto, length, budget),
            };
            settings.push(match filled {
                Err(error) if error.kind() == ErrorKind::Input && !self.has_lists() => {
                    fault.get_or_insert(error);
                    self.faultless(&game, values, upto, budget)?
                }
                filled => {
                    let (rows, facts) = filled?;
                    summary = facts.filter(|_| self.free.is_empty());
                    Setting { values, rows, faults: Vec::new() }
                }
            });
        }
        let (domain, [lively, positive]) = match (self.has_lists(), fault) {
            (true, _) => Default::default(),
            (_, fault) => match (domain(&settings, self.arity, budget), fault) {
                (None, Some(fault)) => return Err(fault),
                (domain, _) => (domain.flatten(), narrower(&settings, self.arity, budget)),
            },
        };
        let samples = settings.into_iter().flat_map(|Setting { values, rows, .. }| {
            rows.into_iter().filter_map(move |(position, entry)| {
                Sample::of([position, values.clone()].concat(), entry)
            })
        });
        let samples = samples
            .filter(|sample| {
                domain.as_ref().is_none_or(|domain| domain.holds(&sample.variables, budget))
            })
            .collect();
        let lists = self.game.schema().filter(|_| self.has_lists()).map(|schema| {
            let range = match length {
                None if schema.is_grid => say!(range_of_blank_grids, upto),
                Some(length) if schema.is_grid => say!(range_of_grids, length, upto),
                _ if schema.fields.len() == 1 && schema.texts != 0 => {
                    say!(range_of_words, length = length.unwrap_or(upto as usize))
                }
                _ => say!(range_of_lists, length = length.unwrap_or(3), upto),
            };
            Lists {
                schema: schema.clone(),
                range,
                fitted: (0, Message::default()),
                reach: upto as i64,
            }
        });
        let bounds = (upto as i64, LARGEST_PARAMETER[self.free.len()]);
        Ok(Data {
            names: self.names.clone(),
            arity: self.arity,
            samples,
            bounds,
            domain,
            lively,
            positive,
            summary,
            lists,
        })
    }

    fn whole(
        &self,
        game: &Ruleset,
        upto: u64,
        length: Option<usize>,
        budget: &Budget,
    ) -> Result<(Rows, Option<Summary>)> {
        let query = TableQuery::new().misere(self.query.misere).winners_only(self.winners);
        let table = query.length(length).budget(budget.clone()).compute(game, upto)?;
        budget.hold(
            table.size() * if game.has_lists() { 2 * SAMPLE_BYTES as u64 } else { 0 },
            || say!(for_table_upto, last = upto),
        )?;
        let positions = (0..).map(|index| table.position(index).map(|x| x as i64).collect());
        Ok((positions.zip(table.entries(0..table.size())).collect(), Some(table.summary()?)))
    }

    fn points(&self, upto: u64, budget: &Budget) -> Result<Vec<Vec<i64>>> {
        let plan = Plan::new(self.arity, upto, budget)?;
        Ok((0..plan.len as u64)
            .map(|index| plan.position(index).map(|x| x as i64).collect())
            .collect())
    }

    /// The positions whose own moves can all be worked out, unless play from them meets a fault.
    fn faultless(
        &self,
        game: &Ruleset,
        values: Vec<i64>,
        upto: u64,
        budget: &Budget,
    ) -> Result<Setting> {
        let (mover, points) = (game.engine().mover(budget), self.points(upto, budget)?);
        let (mut sound, mut faults) = (Vec::new(), Vec::new());
        for point in points.iter().filter(|_| self.start.is_none()) {
            let part: Vec<Natural> = point.iter().map(|&x| Natural::from(x as u64)).collect();
            let words = mover.pack(&part).unwrap_or_default();
            let listed = mover.admits(&words).and_then(|is_position| match is_position {
                true => mover.options(&words, &mut |_| Ok(())).or_else(Stop::into_result),
                false => Ok(()),
            });
            match listed {
                Err(error) if error.kind() == ErrorKind::Input => faults.push(point.clone()),
                listed => sound.push(listed.map(|()| (point.clone(), part))?),
            }
        }
        match self.solved(game, sound, budget) {
            Ok(rows) if !faults.is_empty() => Ok(Setting { values, rows, faults }),
            Err(error) if error.kind() != ErrorKind::Input => Err(error),
            _ => Ok(Setting { values, rows: Vec::new(), faults: points }),
        }
    }

    /// The entries of some positions, each under its own variables.
    fn solved(
        &self,
        game: &Ruleset,
        positions: Vec<(Vec<i64>, Vec<Natural>)>,
        budget: &Budget,
    ) -> Result<Rows> {
        let (points, parts): (Vec<_>, Vec<_>) = positions.into_iter().unzip();
        Ok(points
            .into_iter()
            .zip(entries(game, &parts, (self.winners, self.query.misere), budget)?)
            .collect())
    }

    /// The positions that `start` gives.
    fn along(
        &self,
        game: &Ruleset,
        start: &Start,
        values: &[i64],
        upto: u64,
        budget: &Budget,
    ) -> Result<Rows> {
        let points = self.points(upto, budget)?;
        let own = &values[..self.query.start_parameters.len()];
        let arguments = Vec::from_iter(points.iter().map(|point| [point, own].concat()));
        let parts = start.positions(game, &arguments, budget)?;
        let positions =
            points.into_iter().zip(parts).filter_map(|(point, part)| Some((point, part?)));
        self.solved(game, positions.collect(), budget)
    }
}
