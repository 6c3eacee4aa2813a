//! Facts about a table.

use crate::base::{Budget, Result};
use crate::game::{Cells, Entry, Plan};
use crate::lang::Schema;
use crate::math::{Cell, show, with_cells};

const LOSING_KEPT: usize = 20;

/// The largest value, the histogram and the losing positions of a [`Table`](crate::Table).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    positions: u64,
    histogram: Vec<u64>,
    first_of_max: Option<(u64, Vec<u64>)>,
    losing: u64,
    draws: u64,
    first_losing: Vec<Vec<u64>>,
    schema: Option<Schema>,
}

impl Summary {
    /// The summary of the first `len` cells of `plan`.
    pub(crate) fn of(cells: &Cells, len: usize, plan: &Plan, budget: &Budget) -> Result<Self> {
        let span =
            cells.skipped.min(cells.values.len())..(cells.skipped + len).min(cells.values.len());
        let size = cells.values.max(span.clone()) as usize + 1;
        let bytes = cells.values.as_bytes().len() + 8 * size;
        budget.hold(bytes as u64, || say!(for_histogram, size))?;
        let (mut histogram, mut positions, mut draws) = (vec![0; size], len as u64, 0);
        if cells.odd.is_empty() {
            with_cells!(cells.values, all => all[span].iter().for_each(|c| histogram[c.index()] += 1));
        } else {
            for index in 0..len {
                match cells.get(index) {
                    Entry::Value(value) => histogram[value as usize] += 1,
                    Entry::Excluded => positions -= 1,
                    Entry::Draw => draws += 1,
                    Entry::Win => {}
                }
            }
        }
        let losing = histogram[0];
        let last = histogram.iter().rposition(|&count| count > 0).filter(|_| !plan.winners);
        histogram.truncate(last.map_or(0, |value| value + 1));
        let with = |value: usize| {
            (0..len as u64).filter(move |&i| cells.get(i as usize) == Entry::Value(value as u64))
        };
        let position = |index| plan.position(index).collect();
        Ok(Self {
            positions,
            first_of_max: last.and_then(|value| with(value).next()).map(|at| (at, position(at))),
            first_losing: with(0)
                .take(losing.min(LOSING_KEPT as u64) as usize)
                .map(position)
                .collect(),
            histogram,
            losing,
            draws,
            schema: None,
        })
    }

    /// This summary of a list, with the position that stands at each index.
    pub(crate) fn with_positions(mut self, position: impl Fn(u64) -> Vec<u64>) -> Self {
        let max = self.first_of_max.iter_mut().map(|(_, at)| at);
        self.first_losing.iter_mut().chain(max).for_each(|at| *at = position(at[0]));
        self
    }

    pub(crate) fn of_schema(self, schema: &Schema) -> Self {
        Self { schema: Some(schema.clone()), ..self }
    }

    /// One of its positions as a rule writes it: `3`, `(1, 2)`, `{1, 2}` or `++-`.
    pub fn label(&self, position: &[u64]) -> String {
        self.schema.as_ref().map_or_else(|| show(position), |schema| schema.show(position))
    }

    pub(crate) fn words(&self, position: &[u64]) -> Vec<String> {
        self.schema.clone().unwrap_or(Schema::tuple(position.len())).words(position)
    }

    /// How many positions there are.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The largest value, unless the table has winners only.
    pub fn max(&self) -> Option<u64> {
        (self.histogram.len() as u64).checked_sub(1)
    }

    /// The index in the table of the first position that has the largest value.
    pub fn first_index_of_max(&self) -> Option<u64> {
        self.first_of_max.as_ref().map(|(index, _)| *index)
    }

    /// The numbers of that position.
    pub fn first_position_of_max(&self) -> Option<&[u64]> {
        self.first_of_max.as_ref().map(|(_, position)| &position[..])
    }

    /// How many positions have each finite value, from 0 to the largest. Empty for winners only.
    pub fn histogram(&self) -> &[u64] {
        &self.histogram
    }

    /// How many positions lose.
    pub fn losing_count(&self) -> u64 {
        self.losing
    }

    /// How many positions are draws.
    pub fn draw_count(&self) -> u64 {
        self.draws
    }

    /// The first few losing positions.
    pub fn first_losing(&self) -> &[Vec<u64>] {
        &self.first_losing
    }
}
