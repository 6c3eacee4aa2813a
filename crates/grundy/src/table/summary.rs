//! Facts about a table.

use super::{Cells, Entry};
use crate::values::{Cell, with_cells};
use crate::{Budget, Result};

const LOSING_KEPT: usize = 20;

/// The largest value, the histogram and the losing positions of a [`Table`](crate::Table).
/// Positions are given by their index in it, which for a heap game is the heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    positions: u64,
    histogram: Vec<u64>,
    first_index_of_max: Option<u64>,
    losing: u64,
    first_losing: Vec<u64>,
}

impl Summary {
    /// The summary of the first `len` cells, of which, with `winners`, only 0 is a true value.
    pub(crate) fn of(cells: &Cells, len: usize, winners: bool, budget: &Budget) -> Result<Self> {
        let span =
            cells.skipped.min(cells.values.len())..(cells.skipped + len).min(cells.values.len());
        let size = cells.values.max(span.clone()) as usize + 1;
        let bytes = cells.values.as_bytes().len() + 8 * size;
        budget.hold(bytes as u64, || format!("a histogram of {size} values"))?;
        let (mut histogram, mut positions) = (vec![0; size], len as u64);
        if cells.odd.is_empty() {
            with_cells!(cells.values, all => all[span].iter().for_each(|c| histogram[c.index()] += 1));
        } else {
            for index in 0..len {
                match cells.get(index) {
                    Entry::Value(value) => histogram[value as usize] += 1,
                    Entry::Excluded => positions -= 1,
                    _ => {}
                }
            }
        }
        let losing = histogram[0];
        let last = histogram.iter().rposition(|&count| count > 0).filter(|_| !winners);
        histogram.truncate(last.map_or(0, |value| value + 1));
        let with = |value: usize| {
            (0..len as u64).filter(move |&i| cells.get(i as usize) == Entry::Value(value as u64))
        };
        Ok(Self {
            positions,
            first_index_of_max: last.and_then(|value| with(value).next()),
            first_losing: with(0).take(losing.min(LOSING_KEPT as u64) as usize).collect(),
            histogram,
            losing,
        })
    }

    /// How many positions there are.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The largest value, unless the table has winners only.
    pub fn max(&self) -> Option<u64> {
        (self.histogram.len() as u64).checked_sub(1)
    }

    /// The first position that has the largest value.
    pub fn first_index_of_max(&self) -> Option<u64> {
        self.first_index_of_max
    }

    /// How many positions have each value, from 0 to the largest. Empty for winners only.
    pub fn histogram(&self) -> &[u64] {
        &self.histogram
    }

    /// How many positions lose.
    pub fn losing_count(&self) -> u64 {
        self.losing
    }

    /// The first few losing positions.
    pub fn first_losing(&self) -> &[u64] {
        &self.first_losing
    }
}
