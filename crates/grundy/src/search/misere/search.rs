//! Exact search over sums in misère play.

use super::genus::Genus;
use super::parts::Parts;
use crate::base::{Budget, Error, Interner, Result, Stop};
use crate::game::{Engine, Entry};
use crate::math::ValueSet;
use crate::search::retrograde::{Digraph, misere_lengths};

const UNKNOWN: u32 = u32::MAX;
/// The sum is on the line of play that is being solved.
const OPEN: u32 = u32::MAX - 1;

/// What is worked out for each sum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// 0 for a loss and 1 for a win, so that one losing option settles a sum.
    Winner,
    /// The mex rule, with 1 where the game has ended.
    Value,
    /// The index of its genus.
    Genus,
}

/// An entry, and where play can cycle, how many moves best play lasts.
pub(super) type Outcome = (Entry, Option<u32>);

pub(super) struct Search {
    pub parts: Parts,
    goal: Goal,
    sums: Interner<u32>,
    results: Vec<u32>,
    genera: Interner<u32>,
    steps: u64,
}

impl Search {
    pub fn new<'a>(
        games: impl Iterator<Item = &'a dyn Engine>,
        goal: Goal,
        budget: &Budget,
    ) -> Self {
        let (sums, genera) = (Interner::new(), Interner::new());
        Self { parts: Parts::new(games, budget), goal, sums, results: Vec::new(), genera, steps: 0 }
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
        match self.goal {
            Goal::Winner if result > 0 => Entry::Win,
            Goal::Genus => Entry::Value(self.genus(result).misere_value(0)),
            _ => Entry::Value(result.into()),
        }
    }

    pub fn genus(&self, result: u32) -> Genus {
        Genus(self.genera.get(result as usize).into())
    }

    /// The result of `root`, or `None` if play can return to a position.
    pub fn solve(&mut self, root: &[u32]) -> Result<Option<u32>> {
        let root = self.index(root, 0)?;
        // Sums that wait, each with how many options it queued last; 0 before the first look.
        let mut stack = vec![(root, 0usize)];
        while let Some(&(index, quota)) = stack.last() {
            if quota == 0 && self.results[index] != UNKNOWN {
                stack.pop();
                continue;
            }
            // For a winner, a queued option may settle the sum, so the queue grows more slowly.
            let quota =
                if self.goal == Goal::Winner { quota + 1 + quota / 8 } else { 4 * quota + 4 };
            self.results[index] = OPEN;
            let (known, unsolved) = self.survey(index, quota)?;
            let is_settled = self.goal == Goal::Winner && known.last() == Some(&0);
            if is_settled || unsolved.is_empty() {
                self.results[index] = self.combine(known)?;
                stack.pop();
                continue;
            }
            stack.last_mut().into_iter().for_each(|top| top.1 = quota);
            for option in unsolved {
                let option = self.index(&option, 32 * stack.len())?;
                if self.results[option] == OPEN {
                    stack
                        .iter()
                        .filter(|(_, quota)| *quota > 0)
                        .for_each(|&(open, _)| self.results[open] = UNKNOWN);
                    return Ok(None);
                }
                stack.push((option, 0));
            }
        }
        Ok(Some(self.results[root]))
    }

    fn index(&mut self, sum: &[u32], held: usize) -> Result<usize> {
        let held = held + self.parts.bytes() + 4 * self.results.len();
        let index = self.sums.intern(sum, held, &self.parts.budget)?;
        self.results.resize(self.sums.len(), UNKNOWN);
        Ok(index)
    }

    /// The results of a sum's solved options, and up to `quota` of the others.
    fn survey(&mut self, index: usize, quota: usize) -> Result<(Vec<u32>, Vec<Vec<u32>>)> {
        let (mut known, mut unsolved) = (Vec::new(), Vec::new());
        let Self { parts, goal, sums, results, steps, .. } = self;
        let budget = parts.budget.clone();
        let listed = parts.moves(sums.get(index), |option| {
            *steps += 1 + option.len() as u64;
            if *steps > 1 << 14 {
                budget.spend(20 * std::mem::take(steps) as usize);
                budget.step("positions", sums.len() as u64, None)?;
            }
            match sums.find(option).map_or(UNKNOWN, |option| results[option]) {
                OPEN.. if unsolved.len() < quota => unsolved.push(option.to_vec()),
                OPEN.. => {}
                result => known.push(result),
            }
            let is_enough = if *goal == Goal::Winner {
                known.last() == Some(&0)
            } else {
                unsolved.len() == quota
            };
            if is_enough { Err(Stop::ENOUGH) } else { Ok(()) }
        });
        listed.or_else(Stop::into_result).map(|()| (known, unsolved))
    }

    fn combine(&mut self, mut options: Vec<u32>) -> Result<u32> {
        if self.goal == Goal::Genus {
            options.sort_unstable();
            options.dedup();
            let genus = Genus::mex(
                &options.iter().map(|&at| self.genera.get(at as usize)).collect::<Vec<_>>(),
            );
            return Ok(self.genera.intern(&genus.0, 0, &self.parts.budget)? as u32);
        }
        let mut seen = ValueSet::default();
        options.iter().for_each(|&value| seen.insert(value.into()));
        let value = seen.mex() as u32 + u32::from(options.is_empty());
        Ok(if self.goal == Goal::Winner { value.min(1) } else { value })
    }

    /// Solves all that play reaches from `roots` as one graph, for its winners alone.
    pub fn solve_cyclic(&mut self, roots: &[Vec<u32>]) -> Result<Vec<Outcome>> {
        if self.goal == Goal::Genus {
            return Err(Error::input("play can return to a position, so there is no genus"));
        }
        let (mut sums, mut graph, budget) =
            (Interner::new(), Digraph::new(), self.parts.budget.clone());
        let roots =
            roots.iter().map(|sum| sums.intern(sum, 0, &budget)).collect::<Result<Vec<_>>>()?;
        while graph.len() < sums.len() {
            budget.spend(500);
            budget.step("positions", graph.len() as u64, None)?;
            let (sum, held) =
                (sums.get(graph.len()).to_vec(), self.parts.bytes() + 3 * graph.bytes());
            budget.hold((held + sums.bytes()) as u64, || {
                format!("going on past {} positions", graph.len())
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
