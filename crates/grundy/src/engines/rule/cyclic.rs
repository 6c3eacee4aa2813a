//! A rule that can return to a position, solved as a graph.

use crate::base::{Error, Interner, Result, Stop};
use crate::game::Entry;
use crate::lang::{Machine, Schema, Sum};
use crate::search::{Digraph, Solution};

/// Stands for the end of the game, where a move leaves no part.
const ENDED: [i64; 1] = [-1];

pub(crate) struct Cyclic {
    positions: Interner<i64>,
    solution: Solution,
}

impl Cyclic {
    /// Solves all that play can reach from `roots`. It is known to go round `cycle`.
    pub fn new(
        machine: &Machine,
        roots: impl Iterator<Item = Vec<i64>>,
        cycle: &[Vec<i64>],
    ) -> Result<Self> {
        let (mut positions, mut graph, budget) = (Interner::new(), Digraph::new(), &machine.budget);
        let explore = || {
            for root in roots {
                if machine.admits(&root)? {
                    positions.intern(&root, 0, budget)?;
                }
                machine.tick(8)?;
            }
            while graph.len() < positions.len() {
                machine.progress.set((graph.len() as u64, None));
                let position = positions.get(graph.len()).to_vec();
                let add = |sum: &Sum| {
                    if !matches!(sum.copies[..], [] | [1]) {
                        return Err(cannot_split(cycle, &machine.rule.schema).into());
                    }
                    // The vectors may double, and the solution needs the edges in reverse too.
                    let held = 2 * graph.bytes();
                    budget.hold(held as u64, || say!(for_more_positions, index = graph.len()))?;
                    let left = if sum.copies.is_empty() { &ENDED } else { &sum.numbers[..] };
                    graph.add_target(positions.intern(left, held, budget)? as u32);
                    Ok(())
                };
                if position != ENDED {
                    machine.moves(&position, add)?;
                }
                graph.close_vertex();
            }
            Ok(())
        };
        explore().or_else(Stop::into_result)?;
        let solution = Solution::new(&graph, &budget.less(positions.bytes()))?;
        Ok(Self { positions, solution })
    }

    /// The vertex of `position`, unless it is out of the domain.
    fn vertex(&self, position: &[i64]) -> Option<u32> {
        self.positions.find(position).map(|vertex| vertex as u32)
    }

    pub fn entry(&self, position: &[i64]) -> Entry {
        self.vertex(position).map_or(Entry::Excluded, |vertex| self.solution.entry(vertex))
    }

    pub fn length(&self, position: &[i64]) -> Option<u32> {
        self.solution.length(self.vertex(position)?)
    }

    pub fn progress(&self, from: &[i64], to: &[i64]) -> Option<i64> {
        let to = self.vertex(to).or(self.vertex(&ENDED))?;
        Some(self.solution.progress(self.vertex(from)?, to))
    }
}

fn cannot_split(cycle: &[Vec<i64>], schema: &Schema) -> Error {
    const MOST_SHOWN: usize = 12;
    let mut steps: Vec<String> =
        cycle.iter().take(MOST_SHOWN).map(|position| schema.show_briefly(position)).collect();
    steps.extend((cycle.len() > MOST_SHOWN).then(|| "...".into()));
    steps.push(schema.show_briefly(&cycle[0]));
    Error::input(say!(cycle_and_split, cycle = steps.join(" -> "))).with_hint(say!(return_or_split))
}
