//! One thread of the pruning search. It asks of a position only whether it has one given value.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::Compact;
use super::table::{Facts, LARGEST_VALUE, Table, hash};
use crate::base::{Error, ErrorKind, Flow, Kernel, Stop};
use crate::game::Visitor;

/// A worker reports, and looks whether to stop, after this many nodes.
pub(crate) const NODES_PER_POLL: u64 = 64;
/// Deeper than this, two threads may search one position.
const SHARED_DEPTH: usize = 6;

/// What the workers of one run share.
pub(crate) struct Shared<'a> {
    pub table: &'a Table,
    pub kernel: Kernel,
    pub entries: AtomicUsize,
    pub nodes: AtomicU64,
    pub is_over: AtomicBool,
    /// Marks of the questions that some thread is on. A false one only changes the order of work.
    pub busy: &'a [AtomicU64],
}

struct Part<G: Compact> {
    position: G::Position,
    key: G::Key,
    hash: u64,
}

impl<G: Compact> Clone for Part<G> {
    fn clone(&self) -> Self {
        Self { position: self.position.clone(), ..*self }
    }
}

/// An option: the xor of the values of its known parts, and the range of the others.
#[derive(Clone, Copy)]
struct Choice {
    cost: u32,
    known: u32,
    start: u32,
    end: u32,
}

pub(crate) struct Worker<'a, G: Compact> {
    game: &'a G,
    shared: &'a Shared<'a>,
    /// Says whether to go on.
    poll: &'a mut dyn FnMut() -> Step<()>,
    parts: Vec<Part<G>>,
    choices: Vec<Choice>,
    kernel: Kernel,
    nodes: u64,
    finished: u64,
    reported: u64,
    added: usize,
    depth: usize,
    deepest: usize,
}

type Step<T> = Result<T, Stop>;

impl<'a, G: Compact> Worker<'a, G> {
    pub fn new(
        game: &'a G,
        shared: &'a Shared<'a>,
        poll: &'a mut dyn FnMut() -> Step<()>,
        deepest: usize,
    ) -> Self {
        Self {
            game,
            shared,
            poll,
            parts: Vec::new(),
            choices: Vec::new(),
            kernel: shared.kernel,
            nodes: 0,
            finished: 0,
            reported: 0,
            added: 0,
            depth: 0,
            deepest,
        }
    }

    /// The value of a sum; or with `wanted`, whether it has that value, as 1 or 0.
    pub fn answer(&mut self, sum: &[G::Position], wanted: Option<u32>) -> Step<u32> {
        self.parts.extend(sum.iter().map(|position| Part::new(self.game, position)));
        let mut choice = Choice { cost: 0, known: 0, start: 0, end: sum.len() as u32 };
        self.narrow(&mut choice);
        self.weigh(&choice);
        match wanted {
            Some(value) => self.choice_has(choice, value).map(u32::from),
            None => (choice.start..choice.end)
                .try_fold(choice.known, |sum, at| Ok(sum ^ self.value(at)?)),
        }
    }

    pub fn report(&mut self) {
        self.shared
            .nodes
            .fetch_add(self.nodes - std::mem::replace(&mut self.reported, self.nodes), Relaxed);
        self.shared.entries.fetch_add(std::mem::take(&mut self.added), Relaxed);
    }

    #[inline(always)]
    fn facts(&self, at: u32) -> Facts {
        let part = &self.parts[at as usize];
        self.shared.table.get(part.key.as_ref(), part.hash)
    }

    fn value(&mut self, at: u32) -> Step<u32> {
        if let Some(value) = self.facts(at).value() {
            return Ok(value);
        }
        self.search(at, None).map(|facts| facts.value().unwrap_or_default())
    }

    /// Finds the values of all parts but the heaviest, which then need only have the rest.
    fn choice_has(&mut self, choice: Choice, value: u32) -> Step<bool> {
        let mut rest = value ^ choice.known;
        if choice.start == choice.end {
            return Ok(rest == 0);
        }
        for at in choice.start + 1..choice.end {
            rest ^= self.value(at)?;
        }
        match self.facts(choice.start).decide(rest) {
            Some(answer) => Ok(answer),
            None => self.search(choice.start, Some(rest)).map(|facts| facts.value() == Some(rest)),
        }
    }

    /// Takes the known and the paired parts out of `choice`.
    #[inline(always)]
    fn narrow(&mut self, choice: &mut Choice) {
        let (start, mut end) = (choice.start as usize, choice.start as usize);
        for at in choice.start..choice.end {
            let key = self.parts[at as usize].key;
            if let Some(value) = self.facts(at).value() {
                choice.known ^= value;
            } else if let Some(twin) = (start..end).find(|&other| self.parts[other].key == key) {
                end -= 1;
                self.parts.swap(twin, end);
            } else {
                if at as usize > end {
                    self.parts.swap(at as usize, end);
                }
                end += 1;
            }
        }
        choice.end = end as u32;
    }

    /// Puts the heaviest part of `choice` first, and guesses what the choice costs to search.
    #[inline(always)]
    fn weigh(&mut self, choice: &Choice) -> u32 {
        let (mut total, mut heaviest) = (0u32, 0);
        for at in choice.start as usize..choice.end as usize {
            let weight = self.game.weight(&self.parts[at].position);
            total = total.saturating_add(weight);
            if weight > heaviest {
                heaviest = weight;
                if at > choice.start as usize {
                    self.parts.swap(at, choice.start as usize);
                }
            }
        }
        total / 2 + heaviest / 2
    }

    /// Finds the value of a part, or at least whether it is `wanted`.
    fn search(&mut self, at: u32, wanted: Option<u32>) -> Step<Facts> {
        if self.depth == self.deepest {
            return Err(Error::new(
                ErrorKind::OutOfReach,
                say!(play_too_long, moves = self.deepest),
            )
            .into());
        }
        let (part, began) = (self.parts[at as usize].clone(), self.nodes);
        let (first_part, first_choice) = (self.parts.len(), self.choices.len());
        (self.nodes, self.depth) = (self.nodes + 1, self.depth + 1);
        let mut facts = self.kernel.run(
            #[inline(always)]
            || self.expand(&part.position, wanted),
        )?;
        facts |= self.facts(at);
        if wanted.map_or(facts.value().is_none(), |value| facts.decide(value).is_none()) {
            self.decide(at, first_choice, wanted, &mut facts)?;
        }
        self.depth -= 1;
        self.parts.truncate(first_part);
        self.choices.truncate(first_choice);
        facts |= Facts::took(self.nodes - began);
        self.added += usize::from(self.shared.table.add(part.key.as_ref(), part.hash, facts));
        self.finished += 1;
        if self.finished.is_multiple_of(NODES_PER_POLL) {
            self.report();
            (self.poll)()?;
        }
        Ok(facts)
    }

    /// Lists the options in the order to try them, unless the table shows one of the wanted value.
    #[inline(always)]
    fn expand(&mut self, position: &G::Position, wanted: Option<u32>) -> Step<Facts> {
        let Self { game, parts, choices, .. } = self;
        if game.is_surely_losing(position) {
            return Ok(Facts::exactly(0));
        }
        let (first_part, first) = (parts.len(), choices.len());
        game.options(position, &mut Lister { game: *game, parts, choices })?;
        // These loads overlap, so the look-ups that follow wait for memory only once.
        std::hint::black_box(
            parts[first_part..]
                .iter()
                .fold(0, |any, part| any | self.shared.table.touch(part.hash)),
        );
        let mut facts = Facts::default();
        for index in first..self.choices.len() {
            let mut choice = self.choices[index];
            self.narrow(&mut choice);
            if choice.start == choice.end {
                facts |= Facts::not(choice.known);
            }
            self.choices[index] = choice;
        }
        if wanted.is_none_or(|value| facts.decide(value).is_none()) {
            for index in first..self.choices.len() {
                let choice = self.choices[index];
                self.choices[index].cost = self.weigh(&choice);
            }
            self.choices[first..].sort_by_key(|choice| choice.cost);
        }
        Ok(facts)
    }

    /// The value is the least that no option has, so one option of the wanted value rules it out.
    fn decide(
        &mut self,
        at: u32,
        first: usize,
        wanted: Option<u32>,
        facts: &mut Facts,
    ) -> Step<()> {
        if let Some(value) = wanted
            && (value as usize > self.choices.len() - first
                || self.some_choice_has(first, value)?)
        {
            *facts |= Facts::not(value);
            return Ok(());
        }
        for value in 0..=LARGEST_VALUE {
            // Another thread may have got further.
            *facts |= self.facts(at);
            if facts.value().is_none()
                && facts.decide(value).is_none()
                && (wanted == Some(value) || !self.some_choice_has(first, value)?)
            {
                *facts |= Facts::exactly(value);
            }
            if facts.value().is_some() {
                return Ok(());
            }
            *facts |= Facts::not(value);
        }
        Err(Error::new(ErrorKind::OutOfReach, say!(value_above, largest_value = LARGEST_VALUE))
            .into())
    }

    /// Options that another thread is on come last.
    fn some_choice_has(&mut self, first: usize, value: u32) -> Step<bool> {
        let (busy, mut waiting) = (self.shared.busy, Vec::new());
        for index in first..self.choices.len() {
            let choice = self.choices[index];
            let is_shared =
                !busy.is_empty() && choice.start < choice.end && self.depth <= SHARED_DEPTH;
            let mark = is_shared
                .then(|| self.parts[choice.start as usize].hash ^ u64::from(value ^ choice.known));
            let claim = mark.map(|mark| (&busy[mark as usize % busy.len()], mark));
            if claim.is_some_and(|(slot, mark)| slot.swap(mark, Relaxed) == mark) {
                waiting.push(choice);
                continue;
            }
            let found = self.choice_has(choice, value);
            claim.inspect(|(slot, _)| slot.store(0, Relaxed));
            if found? {
                return Ok(true);
            }
        }
        for choice in waiting {
            if self.choice_has(choice, value)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Records a position's options.
struct Lister<'a, G: Compact> {
    game: &'a G,
    parts: &'a mut Vec<Part<G>>,
    choices: &'a mut Vec<Choice>,
}

impl<G: Compact> Visitor<G::Position> for Lister<'_, G> {
    #[inline(always)]
    fn sum(&mut self, sum: &[G::Position]) -> Flow {
        let start = self.parts.len() as u32;
        for position in sum {
            self.parts.push(Part::new(self.game, position));
        }
        self.choices.push(Choice { cost: 0, known: 0, start, end: self.parts.len() as u32 });
        Ok(())
    }
}

impl<G: Compact> Part<G> {
    #[inline(always)]
    fn new(game: &G, position: &G::Position) -> Self {
        let key = game.key(position);
        Self { position: position.clone(), hash: hash(key.as_ref()), key }
    }
}
