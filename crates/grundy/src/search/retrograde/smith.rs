//! Solves a token on a graph that may have cycles: who wins, how soon, and the generalised values
//! of Smith (1966), which give the winner of a sum.

use std::collections::VecDeque;

use super::digraph::Digraph;
use crate::base::{Budget, Result};
use crate::game::Entry;
use crate::math::ValueSet;

const NONE: u32 = u32::MAX;

pub(crate) struct Solution {
    /// A vertex has the finite value v if v is the mex of its options' finite values, and each of
    /// its other options has a move back to v that makes progress. The rest have an infinite one.
    values: Vec<u32>,
    /// The moves that best play lasts, which is even just where the player to move loses.
    lengths: Vec<u32>,
    /// The order in which the finite values were found. The winner of a sum who always moves to the
    /// losing position of the least total rank lowers that total each round, and so does end the game.
    ranks: Vec<u32>,
}

impl Solution {
    pub fn new(graph: &Digraph, budget: &Budget) -> Result<Self> {
        let len = graph.len();
        budget.hold((2 * graph.bytes() + 32 * len) as u64, || say!(for_graph, len))?;
        let sources = graph.reversed();
        let (mut values, mut order) = (vec![NONE; len], Vec::new());
        let cyclic = value_acyclic(graph, &sources, (&mut values, &mut order), budget)?;
        value_cyclic(graph, &sources, cyclic, (&mut values, &mut order), budget)?;
        let mut ranks = vec![0; len];
        order.into_iter().zip(0..).for_each(|(vertex, rank)| ranks[vertex as usize] = rank);
        Ok(Self { values, ranks, lengths: lengths(graph, &sources, false) })
    }

    /// The value, if it is finite.
    pub fn value(&self, vertex: u32) -> Option<u32> {
        Some(self.values[vertex as usize]).filter(|&value| value != NONE)
    }

    /// How many moves best play lasts, unless it is a draw.
    pub fn length(&self, vertex: u32) -> Option<u32> {
        Some(self.lengths[vertex as usize]).filter(|&length| length != NONE)
    }

    /// How much a move changes the total rank.
    pub fn progress(&self, from: u32, to: u32) -> i64 {
        i64::from(self.ranks[to as usize]) - i64::from(self.ranks[from as usize])
    }

    pub fn entry(&self, vertex: u32) -> Entry {
        match (self.value(vertex), self.length(vertex)) {
            (Some(value), _) => Entry::Value(value.into()),
            (None, Some(_)) => Entry::Win,
            (None, None) => Entry::Draw,
        }
    }
}

/// How many moves best misère play lasts from each vertex, unless it is a draw. An odd length loses.
pub(crate) fn misere_lengths(graph: &Digraph) -> Vec<Option<u32>> {
    let lengths = lengths(graph, &graph.reversed(), true);
    lengths.into_iter().map(|length| (length != NONE).then_some(length)).collect()
}

fn degrees(graph: &Digraph) -> Vec<u32> {
    (0..graph.len() as u32).map(|vertex| graph.targets(vertex).len() as u32).collect()
}

/// Works back from the ends: the winner hurries and the loser delays. In misère play an end wins,
/// and so it is an odd length that loses.
fn lengths(graph: &Digraph, sources: &Digraph, misere: bool) -> Vec<u32> {
    let mut open = degrees(graph);
    let mut lengths: Vec<u32> = open.iter().map(|&open| if open == 0 { 0 } else { NONE }).collect();
    let mut queue: VecDeque<u32> =
        (0..graph.len() as u32).filter(|&v| open[v as usize] == 0).collect();
    while let Some(vertex) = queue.pop_front() {
        let length = lengths[vertex as usize];
        for &source in sources.targets(vertex) {
            open[source as usize] -= 1;
            let is_decided = length.is_multiple_of(2) != misere || open[source as usize] == 0;
            if is_decided && lengths[source as usize] == NONE {
                lengths[source as usize] = length + 1;
                queue.push_back(source);
            }
        }
    }
    lengths
}

/// Gives the plain mex to the vertices that reach no cycle, and returns the others.
fn value_acyclic(
    graph: &Digraph,
    sources: &Digraph,
    (values, order): (&mut [u32], &mut Vec<u32>),
    budget: &Budget,
) -> Result<Vec<u32>> {
    let (mut open, mut seen, mut done) = (degrees(graph), ValueSet::default(), 0u64);
    let mut ready: Vec<u32> = (0..graph.len() as u32).filter(|&v| open[v as usize] == 0).collect();
    while let Some(vertex) = ready.pop() {
        if done.is_multiple_of(1 << 12) {
            budget.spend(100 << 12);
            budget.step(phrase!(unit_positions), done, Some(graph.len() as u64))?;
        }
        seen.clear();
        graph
            .targets(vertex)
            .iter()
            .for_each(|&option| seen.insert(values[option as usize].into()));
        (values[vertex as usize], done) = (seen.mex() as u32, done + 1);
        order.push(vertex);
        for &source in sources.targets(vertex) {
            open[source as usize] -= 1;
            ready.extend((open[source as usize] == 0).then_some(source));
        }
    }
    Ok((0..graph.len() as u32).filter(|&vertex| open[vertex as usize] > 0).collect())
}

/// Finds the vertices of value 0, 1, 2, ... in turn, among those `alive`: the ones that have an
/// option of each smaller value (Fraenkel and Yesha, 1986).
fn value_cyclic(
    graph: &Digraph,
    sources: &Digraph,
    mut alive: Vec<u32>,
    (values, order): (&mut [u32], &mut Vec<u32>),
    budget: &Budget,
) -> Result<()> {
    let len = graph.len();
    // For each finite value, the vertices that reach no cycle and have it.
    let known = (0..len as u32).filter(|&vertex| values[vertex as usize] != NONE);
    let known = Digraph::from_edges(len, known.map(|vertex| (values[vertex as usize], vertex)));
    // The last round in which a vertex was alive, and in which it had an option of that value.
    let (mut alive_in, mut answered_in) = (vec![NONE; len], vec![NONE; len]);
    let (mut open, is_cyclic) =
        (vec![0u32; len], values.iter().map(|&v| v == NONE).collect::<Vec<_>>());
    let mut round = 0;
    while !alive.is_empty() {
        budget.spend(alive.len().saturating_mul(20));
        budget.step(phrase!(unit_positions), (len - alive.len()) as u64, Some(len as u64))?;
        let mut found = known.targets(round).to_vec();
        let mut unblocked = Vec::new();
        for &vertex in &alive {
            let options =
                graph.targets(vertex).iter().filter(|&&option| values[option as usize] == NONE);
            (open[vertex as usize], alive_in[vertex as usize]) = (options.count() as u32, round);
            unblocked.extend((open[vertex as usize] == 0).then_some(vertex));
        }
        loop {
            while let Some(vertex) = found.pop() {
                for &source in sources.targets(vertex) {
                    let at = source as usize;
                    if answered_in[at] == round || !is_cyclic[at] || values[at] != NONE {
                        continue;
                    }
                    answered_in[at] = round;
                    for &before in
                        sources.targets(source).iter().filter(|&&v| alive_in[v as usize] == round)
                    {
                        open[before as usize] -= 1;
                        unblocked.extend((open[before as usize] == 0).then_some(before));
                    }
                }
            }
            let Some(vertex) = unblocked.pop() else { break };
            if answered_in[vertex as usize] != round {
                values[vertex as usize] = round;
                found.push(vertex);
                order.push(vertex);
            }
        }
        alive.retain(|&vertex| answered_in[vertex as usize] == round);
        round += 1;
    }
    Ok(())
}
