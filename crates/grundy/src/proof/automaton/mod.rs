//! Finite automata that read tuples of numbers digit by digit, and the logic that they decide.

mod compare;
mod inclusion;
mod logic;
mod numeration;
mod show;
mod solutions;
mod tally;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use hashbrown::HashMap;

use crate::math::Var;

pub(crate) use logic::{Logic, beyond};
pub(crate) use numeration::Numeration;
pub(crate) use solutions::Solutions;

/// A deterministic automaton that starts in state 0. Each letter is a digit of every track, the
/// highest digits come first, and leading zeros change nothing.
///
/// As a *relation*, its outputs are 1 and 0, and it gives 0 unless every track is canonical.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Automaton {
    pub tracks: Vec<Var>,
    /// A row for each state, with an entry for each letter.
    pub next: Vec<u32>,
    pub outputs: Vec<u32>,
}

impl Automaton {
    pub fn states(&self) -> usize {
        self.outputs.len()
    }

    pub fn letters(&self) -> usize {
        self.next.len() / self.states()
    }

    pub fn row(&self, state: u32) -> &[u32] {
        let letters = self.letters();
        &self.next[state as usize * letters..][..letters]
    }

    pub fn output(&self, word: &[usize]) -> u32 {
        self.outputs[word.iter().fold(0, |state, &letter| self.row(state)[letter]) as usize]
    }

    pub fn is_empty(&self) -> bool {
        self.outputs.iter().all(|&output| output == 0)
    }

    /// The state that gives 0 for ever, if there is one.
    pub fn dead(&self) -> Option<u32> {
        (0..self.states() as u32).find(|&state| {
            self.outputs[state as usize] == 0 && self.row(state).iter().all(|&to| to == state)
        })
    }

    pub fn on(&self, tracks: Vec<Var>) -> Self {
        Self { tracks, ..self.clone() }
    }

    /// The first in a dictionary of the shortest words that it accepts.
    pub fn example(&self) -> Option<Vec<usize>> {
        let mut words = HashMap::<_, _>::from([(0, Vec::new())]);
        let mut queue = VecDeque::from([0]);
        while let Some(state) = queue.pop_front() {
            let word = words[&state].clone();
            if self.outputs[state as usize] != 0 {
                return Some(word);
            }
            for (letter, &to) in self.row(state).iter().enumerate() {
                words.entry(to).or_insert_with(|| {
                    queue.push_back(to);
                    [&word[..], &[letter]].concat()
                });
            }
        }
        None
    }

    /// Merges the states that no word tells apart, by Moore's method. `tick` may end that early.
    fn minimised<E>(self, mut tick: impl FnMut() -> Result<(), E>) -> Result<Self, E> {
        let (mut classes, mut count) = (self.outputs.clone(), 0);
        let mut signature = Vec::new();
        loop {
            tick()?;
            let mut known: HashMap<Vec<u32>, u32> = HashMap::new();
            let (mut refined, mut firsts) = (Vec::with_capacity(self.states()), Vec::new());
            for state in 0..self.states() as u32 {
                signature.clear();
                signature.push(classes[state as usize]);
                signature.extend(self.row(state).iter().map(|&to| classes[to as usize]));
                refined.push(*known.entry_ref(&signature[..]).or_insert_with(|| {
                    firsts.push(state);
                    firsts.len() as u32 - 1
                }));
            }
            classes = refined;
            if std::mem::replace(&mut count, firsts.len()) == firsts.len() {
                let rows = firsts.iter().flat_map(|&state| self.row(state));
                return Ok(Self {
                    next: rows.map(|&to| classes[to as usize]).collect(),
                    outputs: firsts.iter().map(|&state| self.outputs[state as usize]).collect(),
                    tracks: self.tracks,
                });
            }
        }
    }
}
