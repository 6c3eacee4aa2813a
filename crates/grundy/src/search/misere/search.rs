//! Exact search over sums in misère play.

use std::ops::Deref;

use super::classes::Classes;
use crate::base::{Budget, Error, Interner, Result, Stop};
use crate::game::{Entry, Mover};
use crate::search::fold::{Fold, OPEN, Tally, UNKNOWN, Valuation};
use crate::search::retrograde::{Digraph, misere_lengths};

/// An entry, and where play can cycle, how many moves best play lasts.
type Outcome = (Entry, Option<u32>);

pub(crate) struct Search<M = Box<dyn Mover + Send>> {
    pub parts: Classes<M>,
    pub tally: Tally,
    sums: Interner<u32>,
    results: Vec<u32>,
    steps: usize,
}

impl<M: Deref<Target: Mover>> Search<M> {
    pub fn new(games: Vec<M>, valuation: Valuation, budget: &Budget) -> Self {
        let (parts, tally) = (Classes::new(games, budget), Tally::new(valuation));
        Self { parts, tally, sums: Interner::new(), results: Vec::new(), steps: 0 }
    }

    /// The outcome of each of `sums`.
    pub fn solve_all(&mut self, sums: &[Vec<u32>]) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for sum in sums {
            match self.solve(sum)? {
                Some(result) => outcomes.push((self.entry(result), None)),
                None => return self.solve_cyclic(sums),
            }
        }
        Ok(outcomes)
    }

    pub fn entry(&self, result: u32) -> Entry {
        match self.tally.valuation {
            Valuation::MisereWinner if result > 0 => Entry::Win,
            Valuation::Genus => Entry::Value(self.tally.genus(result).misere_value(0)),
            _ => Entry::Value(result.into()),
        }
    }

    /// The result of `root`, or `None` if play can return to a position.
    pub fn solve(&mut self, root: &[u32]) -> Result<Option<u32>> {
        let root = self.index(root, 0)?;
        self.fold(root).map(Result::ok)
    }

    fn index(&mut self, sum: &[u32], held: usize) -> Result<usize> {
        let held = held + self.parts.bytes() + 4 * self.results.len();
        let index = self.sums.intern(sum, held, &self.parts.budget)?;
        self.results.resize(self.sums.len(), UNKNOWN);
        Ok(index)
    }

    /// Solves all that play reaches from `roots` as one graph, for its winners alone.
    pub fn solve_cyclic(&mut self, roots: &[Vec<u32>]) -> Result<Vec<Outcome>> {
        if self.tally.valuation == Valuation::Genus {
            return Err(Error::input(say!(no_genus)));
        }
        let (mut sums, mut graph, budget) =
            (Interner::new(), Digraph::new(), self.parts.budget.clone());
        let roots =
            roots.iter().map(|sum| sums.intern(sum, 0, &budget)).collect::<Result<Vec<_>>>()?;
        while graph.len() < sums.len() {
            budget.spend(500);
            budget.step(phrase!(unit_positions), graph.len() as u64, None)?;
            let (sum, held) =
                (sums.get(graph.len()).to_vec(), self.parts.bytes() + 3 * graph.bytes());
            budget.hold((held + sums.bytes()) as u64, || {
                say!(for_more_positions, index = graph.len())
            })?;
            let listed = self.parts.moves(&sum, |option| {
                graph.add_target(sums.intern(option, held, &budget)? as u32);
                Ok(())
            });
            listed.or_else(Stop::into_result)?;
            graph.close_vertex();
        }
        let lengths = misere_lengths(&graph);
        let outcome = |root: usize| match lengths[root] {
            Some(length) => {
                (if length % 2 == 1 { Entry::Value(0) } else { Entry::Win }, Some(length))
            }
            None => (Entry::Draw, None),
        };
        Ok(roots.into_iter().map(outcome).collect())
    }
}

impl<M: Deref<Target: Mover>> Fold for Search<M> {
    fn cells(&mut self) -> &mut [u32] {
        &mut self.results
    }

    fn tally(&mut self) -> (&mut Tally, &Budget) {
        (&mut self.tally, &self.parts.budget)
    }

    fn bytes(&self) -> usize {
        self.parts.bytes() + self.sums.bytes() + 4 * self.results.len()
    }

    fn survey(
        &mut self,
        index: usize,
        quota: usize,
        unsolved: &mut Vec<usize>,
        held: usize,
    ) -> Result<()> {
        let (Self { parts, tally, sums, results, steps }, mut waiting) = (&mut *self, Vec::new());
        let budget = parts.budget.clone();
        let listed = parts.moves(sums.get(index), |option| {
            *steps += 1 + option.len();
            if *steps > 1 << 14 {
                budget.spend(30 * std::mem::take(steps));
                budget.step(phrase!(unit_positions), sums.len() as u64, None)?;
            }
            match sums.find(option).map_or(UNKNOWN, |option| results[option]) {
                OPEN.. => waiting.extend((waiting.len() < quota).then(|| option.to_vec())),
                result => tally.add(result).inspect_err(|_| waiting.clear())?,
            }
            // For a winner, a solved option further on may yet settle the sum.
            let is_enough = waiting.len() == quota && !tally.valuation.is_of_winners();
            if is_enough { Err(Stop::ENOUGH) } else { Ok(()) }
        });
        listed.or_else(Stop::into_result)?;
        waiting.iter().try_for_each(|sum| self.index(sum, held).map(|index| unsolved.push(index)))
    }
}
