//! The ways to fill a relation's last tracks, once the first are given.

use super::Automaton;
use super::numeration::{Numeration, look};
use crate::base::{Budget, Result};
use crate::math::Natural;

/// There must be finitely many.
pub(crate) struct Solutions<'a> {
    relation: &'a Automaton,
    system: Numeration,
    word: Vec<usize>,
    /// How many tracks are filled, and how many letters they have.
    free: usize,
    choices: usize,
    /// For each number of places that are left and each state, whether they can be filled.
    live: Vec<bool>,
    /// The choices that lead to the last solution, each with the state before it.
    path: Vec<(u32, usize)>,
    is_done: bool,
    budget: &'a Budget,
}

impl<'a> Solutions<'a> {
    pub fn new(
        relation: &'a Automaton,
        system: Numeration,
        given: &[Natural],
        budget: &'a Budget,
    ) -> Result<Self> {
        let free = relation.tracks.len() - given.len();
        let choices = system.radix().pow(free as u32);
        // A solution that was longer still would repeat a state on the zeros, and so have no end of others.
        let word = [vec![0; relation.states()], system.word(given, budget)?].concat();
        let states = relation.states();
        budget.hold(word.len() as u64 * (states as u64 + 48), || say!(for_position))?;
        let mut live = Vec::with_capacity((word.len() + 1) * states);
        live.extend(relation.outputs.iter().map(|&output| output != 0));
        for (done, &letter) in word.iter().rev().enumerate() {
            look(done + 1, budget)?;
            for state in 0..states as u32 {
                let ways = &relation.row(state)[letter * choices..][..choices];
                live.push(ways.iter().any(|&to| live[done * states + to as usize]));
            }
        }
        let is_done = !live[word.len() * states];
        Ok(Self { relation, system, word, free, choices, is_done, live, path: Vec::new(), budget })
    }

    /// Each choice at `place` from `state` that can be carried on, with the state after it.
    fn ways(&self, place: usize, state: u32) -> impl Iterator<Item = (usize, u32)> {
        let row = &self.relation.row(state)[self.word[place] * self.choices..][..self.choices];
        let live = &self.live[(self.word.len() - place - 1) * self.relation.states()..];
        row.iter().copied().enumerate().filter(move |&(_, to)| live[to as usize])
    }

    pub fn total(&self) -> Result<Natural> {
        let mut counts = hashbrown::HashMap::<_, _>::from([(0, Natural::ONE)]);
        for place in 0..self.word.len() {
            look(place + 1, self.budget)?;
            for (state, count) in std::mem::take(&mut counts) {
                self.ways(place, state)
                    .for_each(|(_, to)| *counts.entry(to).or_default() += &count);
            }
        }
        Ok(counts.into_values().sum())
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Vec<Natural>>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut state, mut least) =
            self.path.pop().map_or((0, 0), |(state, choice)| (state, choice + 1));
        while !self.is_done && self.path.len() < self.word.len() {
            let way = self.ways(self.path.len(), state).find(|&(choice, _)| choice >= least);
            if let Some((choice, to)) = way {
                self.path.push((state, choice));
                (state, least) = (to, 0);
            } else if let Some((before, choice)) = self.path.pop() {
                (state, least) = (before, choice + 1);
            } else {
                self.is_done = true;
            }
        }
        let filling: Vec<usize> = self.path.iter().map(|&(_, choice)| choice).collect();
        (!self.is_done).then(|| self.system.numbers(&filling, self.free, self.budget))
    }
}
