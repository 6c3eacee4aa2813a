//! Tables: the value, or the winner, of every position up to a bound.

mod summary;

use std::any::Any;
use std::fmt;
use std::ops::Range;

pub use summary::Summary;

use crate::base::{Budget, Error, Result};
use crate::catalog::Ruleset;
use crate::engines::heap::{SequenceFiller, SparseSpace};
use crate::game::{Entry, Filler, Plan, Play};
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
        let plan = Plan {
            play,
            winners: self.winners,
            use_period: self.use_period,
            ..Plan::new(game.arity(), upto, &self.budget)?
        };
        game.engine().check_table()?;
        let filler = match play {
            Play::Normal => game.engine().tabulate(&plan, &self.budget)?,
            _ => Box::new(MisereFiller::new(game.engine(), &plan, &self.budget)),
        };
        if self.budget.has_checkpoint() && !filler.keeps_checkpoint() {
            let hint = say!(checkpoints_are_for);
            return Err(Error::input(say!(table_keeps_no_checkpoint, game)).with_hint(hint));
        }

        Ok(Table { plan, filler, budget: self.budget.clone() })
    }
}

impl Default for TableQuery {
    fn default() -> Self {
        Self::new()
    }
}

/// The entries of all positions up to a bound, in dictionary order. See [`TableQuery`].
pub struct Table {
    plan: Plan,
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
        self.plan.arity
    }

    /// The largest number in a position.
    pub fn upto(&self) -> u64 {
        self.plan.side as u64 - 1
    }

    /// How many entries the whole table has.
    pub fn size(&self) -> u64 {
        self.plan.len as u64
    }

    /// How many entries, from the first, are ready.
    pub fn ready(&self) -> u64 {
        self.filler.cells().len().min(self.plan.len) as u64
    }

    /// The entry of `position`, if it is in the table and ready.
    pub fn get(&self, position: &[u64]) -> Option<Entry> {
        if position.len() != self.arity() || position.iter().any(|&number| number > self.upto()) {
            return None;
        }
        let index = position.iter().fold(0, |index, number| index * (self.upto() + 1) + number);
        self.entries(index..index + 1).next()
    }

    /// The ready entries whose indices are in `range`.
    pub fn entries(&self, range: Range<u64>) -> impl Iterator<Item = Entry> + '_ {
        let (cells, winners) = (self.filler.cells(), self.plan.winners);
        (range.start..range.end.min(self.ready())).map(move |index| {
            match cells.get(index as usize) {
                Entry::Value(1..) if winners => Entry::Win,
                entry => entry,
            }
        })
    }

    /// The numbers of the position at `index`.
    pub fn position(&self, index: u64) -> impl Iterator<Item = u64> + use<> {
        self.plan.position(index)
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
        Summary::of(&self.filler.cells(), self.ready() as usize, &self.plan, &self.budget)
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
