//! Undirected vertex geography: move a token along an edge to a vertex that it has not visited.
//! A position lists the visited vertices, with the token's last.

use std::sync::{Arc, Mutex, PoisonError};

use super::matching;
use super::named::{NamedGraph, index};
use crate::base::{Budget, Flow, Message, Result};
use crate::engines::classic::{Classic, Lister};
use crate::game::{Action, Entry, Layout, Moves, Sentence, Site};
use crate::math::{Natural, Nimber};
use crate::search::Digraph;

/// A position and its winning moves.
type Solved = (Vec<Natural>, Vec<u32>);

#[derive(Clone, Debug)]
pub(crate) struct Geography {
    named: Arc<NamedGraph>,
    graph: Arc<Digraph>,
    /// The value and the moves are asked for in turn, and one matching gives both.
    last: Arc<Mutex<Solved>>,
}

impl Geography {
    pub fn new(named: NamedGraph) -> Self {
        Self { graph: Arc::new(named.digraph(true)), named: Arc::new(named), last: Arc::default() }
    }

    /// The neighbours that some largest matching of the unvisited vertices leaves out.
    fn winning_moves(&self, visited: &[Natural], budget: &Budget) -> Result<Vec<u32>> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if last.0 != visited {
            let mut gone = vec![false; self.graph.len()];
            visited.iter().for_each(|vertex| gone[index(vertex) as usize] = true);
            let left_out = matching::inessential(&self.graph, gone, budget)?;
            let mut moves = self.graph.targets(index(&visited[visited.len() - 1])).to_vec();
            moves.retain(|&vertex| left_out[vertex as usize]);
            moves.sort_unstable();
            moves.dedup();
            *last = (visited.into(), moves);
        }
        Ok(last.1.clone())
    }
}

/// The position after a step. The order of the earlier vertices does not matter, so it is fixed.
fn stepped<T: Ord + Clone>(visited: &[T], next: T) -> Vec<T> {
    let mut visited = visited.to_vec();
    visited.sort();
    visited.push(next);
    visited
}

impl Classic for Geography {
    const HAS_NAMES: bool = true;
    const METHOD: &Message = phrase!(geography_method);
    const LESSON: &Message = phrase!(geography_lesson);

    fn name(&self) -> String {
        format!("geography:{}", self.named.file)
    }

    fn layout(&self) -> Layout {
        Layout::Whole(None)
    }

    fn law(&self) -> (Sentence, &'static Message) {
        (
            Sentence::new(
                "a start loses exactly when some largest matching leaves it out",
                say!(law_of_geography),
            ),
            phrase!(source_of_geography),
        )
    }

    fn check(&self, visited: &[Natural]) -> Result<()> {
        self.named.check(visited)
    }

    fn options(&self, visited: &[u64], visit: Lister) -> Flow {
        let neighbours = self
            .graph
            .targets(visited[visited.len() - 1] as u32)
            .iter()
            .map(|&vertex| u64::from(vertex));
        neighbours
            .filter(|vertex| !visited.contains(vertex))
            .try_for_each(|vertex| visit(&stepped(visited, vertex)))
    }

    fn value(&self, visited: &[Natural], budget: &Budget) -> Result<Option<Nimber>> {
        Ok(self.winning_moves(visited, budget)?.is_empty().then_some(Nimber::ZERO))
    }

    fn search_size(&self, visited: &[u64]) -> Option<u64> {
        let free = self.graph.len().saturating_sub(visited.len());
        2u64.checked_pow(free as u32)?.checked_mul(self.named.edges.len() as u64)
    }

    fn moves_to(&self, visited: &[Natural], target: &Natural, moves: &mut Moves) -> Result<bool> {
        if target.is_zero() {
            let steps = self.winning_moves(visited, moves.budget())?;
            moves.push_many(steps.len().into(), |at| stepped(visited, steps[at].into()))?;
        }
        Ok(target.is_zero())
    }

    fn working(&self, visited: &[Natural], value: Option<&Nimber>, _: &Budget) -> Message {
        let start = self.label(0, &visited[visited.len() - 1]);
        match value.is_some_and(Nimber::is_zero) {
            true => say!(geography_loses, start, caveat = self.named.caveat),
            false => say!(geography_wins, start, caveat = self.named.caveat),
        }
    }

    fn describe(&self, _: &[Natural], to: &[Natural], _: Site) -> Action {
        let vertex = self.label(0, &to[to.len() - 1]);
        Action::naming(say!(move_to_vertex, vertex), &[vertex])
    }

    fn starts(&self, budget: &Budget) -> Option<Result<Vec<(String, Entry)>>> {
        let left_out = matching::inessential(&self.graph, vec![false; self.graph.len()], budget);
        let entry = |is_left_out| if is_left_out { Entry::Value(0) } else { Entry::Win };
        Some(
            left_out.and_then(|all| {
                self.named.with_names(all.into_iter().map(entry).collect(), budget)
            }),
        )
    }

    fn read(&self, _: usize, word: &str) -> Result<Natural> {
        self.named.find(word)
    }

    fn label(&self, _: usize, vertex: &Natural) -> String {
        self.named.name(index(vertex) as usize)
    }
}
