//! A rule that can return to a position, solved as a graph.

use crate::base::{Error, Interner, Result, Stop};
use crate::lang::{Machine, Sum};
use crate::math::show;
use crate::search::{Digraph, Solution};

pub(crate) struct Cyclic {
    /// The list of no numbers is the end of the game.
    positions: Interner<i64>,
    pub solution: Solution,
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
                        return Err(cannot_split(cycle).into());
                    }
                    // The vectors may double, and the solution needs the edges in reverse too.
                    let held = 2 * graph.bytes();
                    budget.hold(held as u64, || say!(for_more_positions, index = graph.len()))?;
                    graph.add_target(positions.intern(&sum.numbers, held, budget)? as u32);
                    Ok(())
                };
                if !position.is_empty() {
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
    pub fn vertex(&self, position: &[i64]) -> Option<u32> {
        self.positions.find(position).map(|vertex| vertex as u32)
    }
}

fn cannot_split(cycle: &[Vec<i64>]) -> Error {
    const MOST_SHOWN: usize = 12;
    let mut steps: Vec<String> =
        cycle.iter().take(MOST_SHOWN).map(|position| show(position)).collect();
    steps.extend((cycle.len() > MOST_SHOWN).then(|| "...".into()));
    steps.push(show(&cycle[0]));
    Error::input(say!(cycle_and_split, cycle = steps.join(" -> "))).with_hint(say!(return_or_split))
}
