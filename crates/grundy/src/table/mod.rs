//! Tables: the value, or the winner, of every position up to a bound.

mod listed;
mod misere;
mod summary;

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use listed::ByEntries;
pub use summary::Summary;

use crate::base::{Budget, Error, Result};
use crate::catalog::Ruleset;
use crate::engines::heap::{SequenceFiller, SparseSpace};
use crate::game::{Entry, Filler, Listed, Plan, Play, Positions};
use crate::lang::{Field, Schema};
use crate::search::Genus;
use crate::search::misere::MisereFiller;

/// What a [`Table`] holds, and the [`Budget`] for filling it.
///
/// ```
/// use grundy::{Entry, TableQuery};
///
/// let table = TableQuery::new().compute(&"kayles".parse()?, 100)?;
/// assert_eq!(table.get(&[5]), Some(Entry::Value(4)));
/// assert_eq!(table.summary()?.max(), Some(8));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TableQuery {
    winners: bool,
    use_period: bool,
    misere: bool,
    genus: bool,
    length: Option<usize>,
    budget: Budget,
}

impl TableQuery {
    /// Asks for values, with the default budget.
    pub fn new() -> Self {
        Self {
            winners: false,
            use_period: true,
            misere: false,
            genus: false,
            length: None,
            budget: Budget::new(),
        }
    }

    /// Whether winners will do, which can be much quicker. Each entry then is [`Entry::Win`] where
    /// it would be a value above 0.
    #[must_use]
    pub fn winners_only(mut self, winners: bool) -> Self {
        self.winners = winners;
        self
    }

    /// Whether whoever cannot move wins. Entries then are misère values: the mex rule, with 1 for a
    /// position that has no move. Only 0 loses, but they do not add up as nimbers.
    #[must_use]
    pub fn misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }

    /// Whether to work out each position's [genus](Table::genus). That implies misère values.
    #[must_use]
    pub fn genus(mut self, genus: bool) -> Self {
        self.genus = genus;
        self
    }

    /// For a game that [has lists](Ruleset::has_lists), the most members of each. The default is 3
    /// or the longest pattern, and for text, the table's bound. Grids are blank unless it is given,
    /// and then they are all the pictures of so many cells.
    #[must_use]
    pub fn length(mut self, members: impl Into<Option<usize>>) -> Self {
        self.length = members.into();
        self
    }

    /// Whether values may be copied from a period once it is proved, as they are by default.
    #[must_use]
    pub fn use_period(mut self, use_period: bool) -> Self {
        self.use_period = use_period;
        self
    }

    /// Sets the budget.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// The whole table of the positions whose numbers are all at most `upto`.
    ///
    /// # Errors
    /// As for [`start`](Self::start) and [`Table::grow`].
    pub fn compute(&self, game: &Ruleset, upto: u64) -> Result<Table> {
        let mut table = self.start(game, upto)?;
        while table.grow()? {}
        Ok(table)
    }

    /// The same table, still to be [grown](Table::grow).
    ///
    /// # Errors
    /// If it cannot fit in the budget's memory, or the budget's checkpoint cannot be used.
    pub fn start(&self, game: &Ruleset, upto: u64) -> Result<Table> {
        let play = if self.genus {
            Play::Genus
        } else if self.misere || game.is_misere() {
            Play::Misere
        } else {
            Play::Normal
        };
        let mut plan =
            Plan::new(game.arity(), if game.has_lists() { 0 } else { upto }, &self.budget)?;
        game.engine().check_table()?;
        let (mut listed, mut length) = (None, None);
        if let Some(rule) = game.rule().filter(|_| game.has_lists()) {
            length = listed::length(rule.first(), upto, self.length)?;
            let all = listed::positions(rule.first(), upto, length, &self.budget)?;
            (plan, listed) = (Plan::line(all.len()), Some(Arc::new(all)));
        } else if self.length.is_some() {
            return Err(Error::input(say!(length_needs_lists, game)));
        }
        let plan = Plan { play, winners: self.winners, use_period: self.use_period, ..plan };
        let positions = Positions { plan, listed };
        let filler: Box<dyn Filler> = match play {
            Play::Normal if game.is_rule() && game.as_rule().is_none() => Box::new(ByEntries {
                game: game.clone(),
                positions: positions.clone(),
                entries: Listed::default(),
            }),
            Play::Normal => game.engine().tabulate(&plan, &self.budget)?,
            _ => {
                let shortcut = misere::shortcut(game, &plan, &self.budget)?;
                Box::new(MisereFiller::new(
                    game.engine(),
                    positions.clone(),
                    shortcut,
                    &self.budget,
                ))
            }
        };
        if self.budget.has_checkpoint() && !filler.keeps_checkpoint() {
            let hint = say!(checkpoints_are_for);
            return Err(Error::input(say!(table_keeps_no_checkpoint, game)).with_hint(hint));
        }

        let schema = game.schema().cloned();
        Ok(Table { positions, upto, length, schema, filler, budget: self.budget.clone() })
    }
}

impl Default for TableQuery {
    fn default() -> Self {
        Self::new()
    }
}

/// The entries of all positions up to a bound, in dictionary order, or for a game that
/// [has lists](Ruleset::has_lists), by size. See [`TableQuery`].
pub struct Table {
    positions: Positions,
    upto: u64,
    length: Option<usize>,
    schema: Option<Schema>,
    filler: Box<dyn Filler>,
    budget: Budget,
}

impl Table {
    /// Does a moment's more work, and returns whether any is left.
    ///
    /// # Errors
    /// If the budget runs out. The entries that are ready stay right.
    pub fn grow(&mut self) -> Result<bool> {
        if self.ready() < self.size() {
            self.filler.grow(&self.budget)?;
        }
        Ok(self.ready() < self.size())
    }

    /// How many numbers make a position.
    pub fn arity(&self) -> usize {
        self.positions.plan.arity
    }

    /// The largest number in a position.
    pub fn upto(&self) -> u64 {
        self.upto
    }

    /// Whether its game [has lists](Ruleset::has_lists), so that its positions fill no box.
    pub fn has_lists(&self) -> bool {
        self.schema.is_some()
    }

    /// The most members of those lists.
    pub fn length(&self) -> Option<usize> {
        self.length
    }

    /// The words that are typed for the position at `index`.
    pub fn words(&self, index: u64) -> Vec<String> {
        self.schema().words(&self.position(index).collect::<Vec<_>>())
    }

    /// The position at `index` as a rule writes it: `3`, `(1, 2)`, `{1, 2}` or `++-`.
    pub fn label(&self, index: u64) -> String {
        self.schema().show(&self.position(index).collect::<Vec<_>>())
    }

    /// The same as JSON: a number, a string, or a list of those and of lists of numbers.
    #[doc(hidden)]
    pub fn fields(&self, index: u64) -> serde_json::Value {
        let (schema, part) = (self.schema(), self.position(index).collect::<Vec<_>>());
        let field = |(at, range): (usize, Range<usize>)| match schema.word(at, &part[range.clone()])
        {
            Some(word) => word.into(),
            None if schema.fields[at] == Field::Number => part[range.start].into(),
            None => serde_json::Value::from(&part[range]),
        };
        let mut fields: Vec<_> = schema.cut(&part).enumerate().map(field).collect();
        match fields.len() {
            _ if schema.is_grid => schema.show(&part).trim_matches('"').into(),
            1 => fields.remove(0),
            _ => fields.into(),
        }
    }

    fn schema(&self) -> Schema {
        self.schema.clone().unwrap_or_else(|| Schema::tuple(self.arity()))
    }

    /// How many entries the whole table has.
    pub fn size(&self) -> u64 {
        self.positions.plan.len as u64
    }

    /// How many entries, from the first, are ready.
    pub fn ready(&self) -> u64 {
        self.filler.cells().len().min(self.positions.plan.len) as u64
    }

    /// The entry of `position`, if it is in the table and ready.
    pub fn get(&self, position: &[u64]) -> Option<Entry> {
        let index = if let Some(listed) = &self.positions.listed {
            let mut position = position.to_vec();
            self.schema().arrange(&mut position)?;
            listed.find(&position)? as u64
        } else if position.len() == self.arity() && position.iter().all(|&x| x <= self.upto) {
            position.iter().fold(0, |index, number| index * (self.upto + 1) + number)
        } else {
            return None;
        };
        self.entries(index..index + 1).next()
    }

    /// The ready entries whose indices are in `range`.
    pub fn entries(&self, range: Range<u64>) -> impl Iterator<Item = Entry> + '_ {
        let (cells, winners) = (self.filler.cells(), self.positions.plan.winners);
        (range.start..range.end.min(self.ready())).map(move |index| {
            match cells.get(index as usize) {
                Entry::Value(1..) if winners => Entry::Win,
                entry => entry,
            }
        })
    }

    /// The numbers of the position at `index`.
    pub fn position(&self, index: u64) -> impl Iterator<Item = u64> + use<> {
        self.positions.get(index)
    }

    /// The genus of the position at `index`, if that was asked for and is ready.
    pub fn genus(&self, index: u64) -> Option<Genus> {
        self.filler::<MisereFiller>()?.genus(index.try_into().ok()?)
    }

    /// Facts about the ready entries.
    ///
    /// # Errors
    /// If the histogram does not fit in the budget's memory.
    pub fn summary(&self) -> Result<Summary> {
        let summary = Summary::of(
            &self.filler.cells(),
            self.ready() as usize,
            &self.positions.plan,
            &self.budget,
        )?;
        Ok(match &self.schema {
            Some(schema) => {
                summary.with_positions(|index| self.position(index).collect()).of_schema(schema)
            }
            None => summary,
        })
    }

    /// The best sparse space of an octal game, if at most a quarter of the ready heaps are rare.
    pub fn sparse_space(&self) -> Option<SparseSpace> {
        self.filler::<SequenceFiller>()?.sparse_space()
    }

    fn filler<F: Filler>(&self) -> Option<&F> {
        (&*self.filler as &dyn Any).downcast_ref()
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("Table");
        table.field("size", &self.size()).field("ready", &self.ready()).finish_non_exhaustive()
    }
}
