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
    /// For each place in the word and each state, whether the rest can be filled.
    live: Vec<Vec<bool>>,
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
        let mut live = vec![relation.outputs.iter().map(|&output| output != 0).collect::<Vec<_>>()];
        budget.hold((word.len() * (relation.states() + 48)) as u64, || say!(for_position))?;
        for (done, &letter) in word.iter().rev().enumerate() {
            look(done + 1, budget)?;
            let is_live = |state| {
                relation.row(state)[letter * choices..][..choices]
                    .iter()
                    .any(|&to| live[done][to as usize])
            };
            live.push((0..relation.states() as u32).map(is_live).collect());
        }
        live.reverse();
        Ok(Self {
            relation,
            system,
            word,
            free,
            choices,
            is_done: !live[0][0],
            live,
            path: Vec::new(),
            budget,
        })
    }

    /// Each choice at `place` from `state` that can be carried on, with the state after it.
    fn ways(&self, place: usize, state: u32) -> impl Iterator<Item = (usize, u32)> {
        let row = &self.relation.row(state)[self.word[place] * self.choices..][..self.choices];
        row.iter().copied().enumerate().filter(move |&(_, to)| self.live[place + 1][to as usize])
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
