//! The table that a law is guessed from, or a formula checked on.

use crate::base::{Budget, Error, ErrorKind, MILLION, Message, Result, Stop};
use crate::catalog::Ruleset;
use crate::game::{Entry, Mover, Plan};
use crate::lang::{Binary, Expr, Expressions};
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
/// About what a sample takes, with the row that it is made from or the copy that a guesser sees.
pub(crate) const SAMPLE_BYTES: usize = 176;

pub(crate) struct Data {
    /// The position's names, then the free parameters'.
    pub names: Vec<String>,
    pub arity: usize,
    /// Where the value is not finite, or only the winner is known, a code stands for it.
    pub samples: Vec<Sample>,
    /// Each number of a position is at most the first, and each parameter from 1 to the second.
    pub bounds: (i64, i64),
    /// What the parameters must meet for the game to have any move.
    pub domain: Option<Expr>,
    pub summary: Option<Summary>,
    /// Which positions it has, if they hold lists. A sample's variables then start with an encoding.
    pub lists: Option<Message>,
}

impl Data {
    /// The values of `game`, or the winners alone, over a range of the parameters that are `free`.
    pub fn of_game(
        game: &Ruleset,
        free: &[String],
        query: &LawQuery,
        winners: bool,
    ) -> Result<Self> {
        let source = Source::new(game, free, query, winners)?;
        if game.has_lists() {
            return source.of_lists();
        }
        let arity = source.arity;
        let mut upto = query.upto.unwrap_or(FIRST_BOUND[arity.min(FIRST_BOUND.len()) - 1]);
        let mut smaller = None;
        loop {
            let (data, work) =
                query.budget.metered(u64::MAX, |budget| source.data(upto, query.length, budget));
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

    /// The range that `(positions, parameters)` bound, in words.
    pub fn range(&self, (positions, parameters): (i64, i64)) -> Message {
        let (position, free) = self.names.split_at(self.arity);
        let first = self
            .lists
            .clone()
            .unwrap_or_else(|| format!("{} <= {positions}", position.join(", ")).into());
        match free {
            [] => first,
            _ => {
                say!(both_hold, first, second = format!("1 <= {} <= {parameters}", free.join(", ")))
            }
        }
    }
}

fn packed(mover: &dyn Mover, part: &[u64]) -> Vec<u64> {
    mover.pack(&Vec::from_iter(part.iter().map(|&number| number.into()))).unwrap_or(part.into())
}

type Rows = Vec<(Vec<i64>, Entry)>;

/// What fills tables of any size.
struct Source<'a> {
    game: &'a Ruleset,
    free: &'a [String],
    query: &'a LawQuery,
    winners: bool,
    start: Option<Expressions>,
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
        if game.has_lists() && query.start.is_some() {
            return Err(Error::input(say!(start_needs_numbers)));
        }
        let heap = query.start_name.clone().unwrap_or("n".into());
        let names = [std::slice::from_ref(&heap), &query.start_parameters].concat();
        let parse = |text| Expressions::parse(text, &names, game.arity());
        let start = query.start.as_deref().map(parse).transpose()?;
        let position = if start.is_some() { vec![heap] } else { game.variables() };
        let most = LARGEST_PARAMETER.get(free.len());
        let most = *most.ok_or_else(|| Error::input(say!(too_many_free)))?;
        let count = free.len() as u32;
        let setting =
            |code: i64| (0..count).rev().map(|at| 1 + code / most.pow(at) % most).collect();
        let settings = (0..most.pow(count)).map(setting).collect();
        let (arity, names) = (position.len(), [&position, free].concat());
        Ok(Self { game, free, query, winners, start, names, arity, settings })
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
                Err(error)
                    if !matches!(
                        error.kind(),
                        ErrorKind::Time | ErrorKind::Memory | ErrorKind::OutOfReach
                    ) =>
                {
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
        let size = if self.game.has_lists() { 0 } else { self.size(upto) };
        let bytes = size.saturating_mul(SAMPLE_BYTES as u64);
        budget.hold(bytes, || say!(for_table_upto, last = upto))?;
        budget.spend(bytes.min(1 << 31) as usize);
        let (mut samples, mut summary, mut idle) = (Vec::new(), None, Vec::new());
        for setting in &self.settings {
            let values: Vec<_> = self.free.iter().cloned().zip(setting.iter().copied()).collect();
            let game = self.game.with_parameters(&values)?;
            let (rows, facts) = match &self.start {
                Some(start) => (self.along(&game, start, setting, upto, budget)?, None),
                None => match self.whole(&game, upto, length, budget) {
                    Err(error) if error.kind() == ErrorKind::Input && self.query.skips_faults => {
                        (self.faultless(&game, upto, budget)?, None)
                    }
                    whole => whole?,
                },
            };
            summary = facts.filter(|_| self.free.is_empty());
            idle.push(rows.iter().all(|(_, entry)| entry.is_losing()));
            samples.extend(rows.into_iter().filter_map(|(position, entry)| {
                Sample::of([&position[..], setting].concat(), entry)
            }));
        }
        let order = self.order(&idle).filter(|_| !self.game.has_lists());
        samples
            .retain(|sample| order.is_none_or(|[x, y]| sample.variables[x] <= sample.variables[y]));
        Ok(Data {
            names: self.names.clone(),
            arity: self.arity,
            samples,
            bounds: (upto as i64, LARGEST_PARAMETER[self.free.len()]),
            domain: order.map(|[x, y]| Expr::slot(x).op(Binary::LessOrEqual, Expr::slot(y))),
            summary,
            lists: self.game.schema().map(|schema| match length {
                None if schema.is_grid => say!(range_of_blank_grids, upto),
                Some(length) if schema.is_grid => say!(range_of_grids, length, upto),
                _ if schema.fields.len() == 1 && schema.texts != 0 => {
                    say!(range_of_words, length = length.unwrap_or(upto as usize))
                }
                _ => say!(range_of_lists, length = length.unwrap_or(3), upto),
            }),
        })
    }

    /// Two variables, if the settings that are `idle`, with no move at all, are just those in which
    /// the first is above the second. A law need not cover them.
    fn order(&self, idle: &[bool]) -> Option<[usize; 2]> {
        let count = self.free.len();
        let mut pairs = (0..count).flat_map(|x| (0..count).map(move |y| [x, y]));
        let explains = |&[x, y]: &[usize; 2]| {
            x != y && self.settings.iter().zip(idle).all(|(at, &idle)| idle == (at[x] > at[y]))
        };
        pairs.find(explains).map(|pair| pair.map(|at| self.arity + at))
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

    /// The positions whose own moves can all be worked out.
    fn faultless(&self, game: &Ruleset, upto: u64, budget: &Budget) -> Result<Rows> {
        let plan = Plan::new(self.arity, upto, budget)?;
        let (mover, mut positions) = (game.engine().mover(budget), Vec::new());
        for position in (0..plan.len as u64).map(|index| plan.position(index).collect::<Vec<_>>()) {
            let words = packed(&*mover, &position);
            let listed = mover.admits(&words).and_then(|is_position| match is_position {
                true => {
                    mover.options(&words, &mut |_| Ok(())).or_else(Stop::into_result).map(|()| true)
                }
                false => Ok(false),
            });
            match listed {
                Err(error) if error.kind() == ErrorKind::Input => {}
                listed => positions.extend(
                    listed?.then(|| (position.iter().map(|&x| x as i64).collect(), position)),
                ),
            }
        }
        self.solved(game, positions, budget)
    }

    /// The entries of some positions, each under its own variables.
    fn solved(
        &self,
        game: &Ruleset,
        positions: Vec<(Vec<i64>, Vec<u64>)>,
        budget: &Budget,
    ) -> Result<Rows> {
        let natural = |part: Vec<u64>| part.into_iter().map(Natural::from).collect::<Vec<_>>();
        let (variables, parts): (Vec<_>, Vec<_>) =
            positions.into_iter().map(|(at, part)| (at, natural(part))).unzip();
        let parts: Vec<_> = parts.iter().map(Vec::as_slice).collect();
        Ok(variables
            .into_iter()
            .zip(game.engine().entries(&parts, self.winners, budget)?)
            .collect())
    }

    /// The positions that `start` gives for each n.
    fn along(
        &self,
        game: &Ruleset,
        start: &Expressions,
        setting: &[i64],
        upto: u64,
        budget: &Budget,
    ) -> Result<Rows> {
        if self.query.misere {
            return Err(Error::input(say!(no_start_in_misere)));
        }
        let (mover, mut positions) = (game.engine().mover(budget), Vec::new());
        for heap in 0..=upto as i64 {
            let part: Option<Vec<u64>> = start
                .evaluate(
                    &[&[heap], &setting[..self.query.start_parameters.len()]].concat(),
                    budget,
                )?
                .into_iter()
                .map(|x| x.try_into().ok())
                .collect();
            if let Some(part) = part
                && mover.admits(&packed(&*mover, &part))?
            {
                positions.push((vec![heap], part));
            }
        }
        self.solved(game, positions, budget)
    }
}
