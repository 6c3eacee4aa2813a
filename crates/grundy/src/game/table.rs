//! What a game provides to fill a table.

use std::any::Any;
use std::sync::Arc;

use super::outcome::Entry;
use crate::base::{Budget, Error, ErrorKind, Interner, Result};
use crate::math::{Values, narrow};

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
    pub play: Play,
}

/// How a game ends, and what a table says of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Play {
    #[default]
    Normal,
    Misere,
    /// Misère play, with each position's genus.
    Genus,
}

impl Plan {
    /// The values of the positions of `arity` numbers up to `upto`, if they can fit in memory.
    pub fn new(arity: usize, upto: u64, budget: &Budget) -> Result<Self> {
        let side = usize::try_from(upto).ok().and_then(|upto| upto.checked_add(1));
        let len = side
            .and_then(|side| side.checked_pow(arity as u32))
            .filter(|&len| len <= usize::MAX / 16);
        let (Some(side), Some(len)) = (side, len) else {
            return Err(Error::new(ErrorKind::OutOfReach, say!(table_too_large, upto)));
        };
        budget.hold(len as u64, || say!(for_table_of_values, len))?;
        Ok(Self { arity, side, ..Self::line(len) })
    }

    /// The values of `len` heaps.
    pub fn line(len: usize) -> Self {
        Self { arity: 1, side: len, len, winners: false, use_period: true, play: Play::Normal }
    }

    /// The numbers of the position at `index`.
    pub fn position(&self, index: u64) -> impl Iterator<Item = u64> + use<> {
        let side = self.side as u64;
        (0..self.arity as u32).rev().map(move |place| match place {
            0 if index < side => index,
            _ => index / side.pow(place) % side,
        })
    }
}

/// The positions of a table: those of its plan, unless they are listed.
#[derive(Clone)]
pub(crate) struct Positions {
    pub plan: Plan,
    pub listed: Option<Arc<Interner<u64>>>,
}

impl Positions {
    pub fn get(&self, index: u64) -> impl Iterator<Item = u64> + use<> {
        let listed = self.listed.as_ref().filter(|listed| index < listed.len() as u64);
        let listed = listed.map(|listed| listed.get(index as usize).to_vec()).unwrap_or_default();
        let count = if self.listed.is_some() { 0 } else { self.plan.arity };
        self.plan.position(index).take(count).chain(listed)
    }
}

/// Works out a table's entries, in order.
pub(crate) trait Filler: Any + Send {
    /// Does a moment's work.
    fn grow(&mut self, budget: &Budget) -> Result<()>;

    /// The entries that are ready.
    fn cells(&self) -> Cells<'_>;

    fn keeps_checkpoint(&self) -> bool {
        false
    }
}

/// A view of entries.
pub(crate) struct Cells<'a> {
    pub values: &'a Values,
    /// How many of the values come before the first entry.
    pub skipped: usize,
    /// One for each of the first values: 0, or 1 more than the index in [`ODD`] of its entry.
    pub odd: &'a [u8],
}

/// The entries that are not values.
const ODD: [Entry; 3] = [Entry::Win, Entry::Draw, Entry::Excluded];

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

/// Entries of any sort, as they are found.
#[derive(Default)]
pub(crate) struct Listed {
    values: Values,
    odd: Vec<u8>,
}

impl Listed {
    pub fn extend(&mut self, entries: impl Iterator<Item = Entry>, budget: &Budget) -> Result<()> {
        let (mut values, mut odd) = (Vec::new(), Vec::new());
        for entry in entries {
            values.push(if let Entry::Value(value) = entry { narrow(value)? } else { 0 });
            odd.push(ODD.iter().position(|&odd| odd == entry).map_or(0, |index| index as u8 + 1));
        }
        if odd.iter().any(|&odd| odd > 0) {
            self.odd.resize(self.values.len(), 0);
            self.odd.extend(odd);
        }
        self.values.extend(&values, budget)
    }

    /// The same for entries that are all values, and quicker.
    pub fn extend_values(&mut self, values: &[u32], budget: &Budget) -> Result<()> {
        self.values.extend(values, budget)
    }

    pub fn cells(&self) -> Cells<'_> {
        Cells { odd: &self.odd, ..Cells::of(&self.values) }
    }
}

type Function = Box<dyn FnMut(&[u64]) -> Result<u64> + Send>;

/// Fills a table from a function of the position, which is called for each position in turn.
pub(crate) struct Computed {
    plan: Plan,
    value: Function,
    values: Values,
}

impl Computed {
    pub fn filler(
        plan: &Plan,
        mut value: impl FnMut(&[u64]) -> u64 + Send + 'static,
    ) -> Result<Box<dyn Filler>> {
        Self::fallible(plan, move |position| Ok(value(position)))
    }

    pub fn fallible(
        plan: &Plan,
        value: impl FnMut(&[u64]) -> Result<u64> + Send + 'static,
    ) -> Result<Box<dyn Filler>> {
        Ok(Box::new(Self { plan: *plan, value: Box::new(value), values: Values::default() }))
    }
}

impl Filler for Computed {
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        let (Plan { arity, side, len, winners, .. }, start) = (self.plan, self.values.len());
        budget.step(phrase!(unit_values), start as u64, Some(len as u64))?;
        let mut position = vec![0; arity];
        let values = (start..len.min(start + (start / 16).clamp(1, 1 << 14))).map(|mut index| {
            for number in position.iter_mut().rev() {
                (*number, index) = ((index % side) as u64, index / side);
            }
            let value = (self.value)(&position)?;
            narrow(if winners { value.min(1) } else { value })
        });
        budget.spend(20 * values.len());
        self.values.extend(&values.collect::<Result<Vec<_>>>()?, budget)
    }

    fn cells(&self) -> Cells<'_> {
        Cells::of(&self.values)
    }
}
