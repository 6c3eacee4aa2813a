//! Tables of misère values and genera.

use super::search::Search;
use crate::base::{Budget, Result};
use crate::game::{Cells, Engine, Entry, Filler, Listed, Play, Positions};
use crate::math::{Natural, Parts};
use crate::search::Genus;
use crate::search::fold::Valuation;

/// Gives a position's entry, if it has a quicker way to it than the search.
pub(crate) type Shortcut = Box<dyn Fn(&[Natural], &Budget) -> Result<Option<Entry>> + Send>;

pub(crate) struct MisereFiller {
    shortcut: Shortcut,
    positions: Positions,
    search: Search,
    entries: Listed,
    /// For a table of genera, each entry's result.
    genera: Vec<Option<u32>>,
}

impl MisereFiller {
    pub fn new(
        rules: &dyn Engine,
        positions: Positions,
        shortcut: Shortcut,
        budget: &Budget,
    ) -> Self {
        let plan = positions.plan;
        let valuation = match plan.play {
            Play::Genus => Valuation::Genus,
            _ if plan.winners => Valuation::MisereWinner,
            _ => Valuation::MisereValue,
        };
        let search = Search::new(vec![rules.mover(budget)], valuation, budget);
        Self { shortcut, positions, search, entries: Listed::default(), genera: Vec::new() }
    }

    pub fn genus(&self, index: usize) -> Option<Genus> {
        self.genera.get(index)?.map(|result| self.search.tally.genus(result))
    }

    fn numbers(&self, index: usize) -> Vec<Natural> {
        self.positions.get(index as u64).map(Natural::from).collect()
    }

    /// The words by which the search knows `numbers`, unless the game has no such position.
    fn packed(&self, numbers: &[Natural]) -> Result<Option<Vec<u64>>> {
        let mover = &self.search.parts.movers[0];
        let Some(words) = mover.pack(numbers) else { return Ok(None) };
        Ok(mover.admits(&words)?.then_some(words))
    }

    fn sum(&mut self, words: Option<Vec<u64>>) -> Result<Option<Vec<u32>>> {
        words.map(|words| self.search.parts.sum(0, Parts::one(&words))).transpose()
    }

    /// Play can cycle, so all the entries from `next` on are found as one graph.
    fn finish_as_graph(&mut self, next: usize, budget: &Budget) -> Result<()> {
        let sums = (next..self.positions.plan.len)
            .map(|index| self.sum(self.packed(&self.numbers(index))?))
            .collect::<Result<Vec<_>>>()?;
        let roots: Vec<_> = sums.iter().flatten().cloned().collect();
        let mut found = self.search.solve_cyclic(&roots)?.into_iter().map(|(entry, _)| entry);
        let entries = sums.iter().map(|sum| sum.as_ref().and_then(|_| found.next()));
        self.entries.extend(entries.map(|entry| entry.unwrap_or(Entry::Excluded)), budget)
    }
}

impl Filler for MisereFiller {
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        let next = self.entries.cells().len();
        budget.step(phrase!(unit_values), next as u64, Some(self.positions.plan.len as u64))?;
        let numbers = self.numbers(next);
        let words = self.packed(&numbers)?;
        if words.is_some()
            && let Some(entry) = (self.shortcut)(&numbers, budget)?
        {
            return self.entries.extend([entry].into_iter(), budget);
        }
        let result = match self.sum(words)?.map(|sum| self.search.solve(&sum)).transpose()? {
            Some(None) => return self.finish_as_graph(next, budget),
            result => result.flatten(),
        };
        self.genera.extend((self.positions.plan.play == Play::Genus).then_some(result));
        let entry = result.map_or(Entry::Excluded, |result| self.search.entry(result));
        self.entries.extend([entry].into_iter(), budget)
    }

    fn cells(&self) -> Cells<'_> {
        self.entries.cells()
    }
}
