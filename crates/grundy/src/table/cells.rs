//! What a game provides to fill a table.

use crate::values::{Values, narrow};
use crate::{Budget, Result, SparseSpace};

/// What a [`Table`](crate::Table) says of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Entry {
    /// Its value. The player to move loses exactly when that is 0.
    Value(u64),
    /// The player to move wins; the value was not asked for, or is not finite.
    Win,
    /// Neither player can force an end.
    Draw,
    /// The game has no such position.
    Excluded,
}

impl Entry {
    /// Whether the player to move loses.
    pub fn is_losing(self) -> bool {
        self == Self::Value(0)
    }
}

/// The table that is wanted.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub arity: usize,
    /// Each number of a position is below this.
    pub side: usize,
    pub len: usize,
    /// Whether any value above 0 may stand for a win.
    pub winners: bool,
    pub use_period: bool,
}

/// Works out a table's entries, in order.
pub(crate) trait Filler: Send {
    /// Does a moment's work.
    fn grow(&mut self, budget: &Budget) -> Result<()>;

    /// The entries that are ready.
    fn cells(&self) -> Cells<'_>;

    fn keeps_checkpoint(&self) -> bool {
        false
    }

    fn sparse_space(&self) -> Option<SparseSpace> {
        None
    }
}

/// A view of entries.
pub(crate) struct Cells<'a> {
    pub values: &'a Values,
    /// How many of the values come before the first entry.
    pub skipped: usize,
    /// If not empty, one for each value: 0, or 1 more than the index in [`ODD`] of its entry.
    pub odd: &'a [u8],
}

/// The entries that are not values.
pub(crate) const ODD: [Entry; 3] = [Entry::Win, Entry::Draw, Entry::Excluded];

impl<'a> Cells<'a> {
    pub fn of(values: &'a Values) -> Self {
        Self { values, skipped: 0, odd: &[] }
    }

    pub fn len(&self) -> usize {
        self.values.len().saturating_sub(self.skipped)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Entry {
        match self.odd.get(index + self.skipped) {
            Some(&odd @ 1..) => ODD[usize::from(odd) - 1],
            _ => Entry::Value(self.values.get(index + self.skipped).into()),
        }
    }
}

/// Fills a table from a function of the position.
pub(crate) struct Formula<F> {
    plan: Plan,
    value: F,
    values: Values,
}

impl<F: FnMut(&[u64]) -> u64 + Send + 'static> Formula<F> {
    /// `value` is called for each position in turn.
    pub fn filler(plan: &Plan, value: F) -> Result<Box<dyn Filler>> {
        Ok(Box::new(Self { plan: *plan, value, values: Values::default() }))
    }
}

impl<F: FnMut(&[u64]) -> u64 + Send> Filler for Formula<F> {
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        let (Plan { arity, side, len, winners, .. }, start) = (self.plan, self.values.len());
        budget.step("values", start as u64, Some(len as u64))?;
        let mut position = vec![0; arity];
        let values = (start..len.min(start + (1 << 14))).map(|mut index| {
            for number in position.iter_mut().rev() {
                (*number, index) = ((index % side) as u64, index / side);
            }
            let value = (self.value)(&position);
            narrow(if winners { value.min(1) } else { value })
        });
        self.values.extend(&values.collect::<Result<Vec<_>>>()?, budget)
    }

    fn cells(&self) -> Cells<'_> {
        Cells::of(&self.values)
    }
}
