//! One thread of the pruning search. It asks of a position only whether it has one given value.

use std::collections::VecDeque;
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

/// Values from here up are seldom met, and are dear to prove.
const RARE: u32 = 4;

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

    /// Finds the values of all parts but the heaviest, and leaves just that in `choice`.
    fn lighten(&mut self, choice: &mut Choice) -> Step<()> {
        while choice.end > choice.start + 1 {
            choice.end -= 1;
            choice.known ^= self.value(choice.end)?;
        }
        Ok(())
    }

    fn choice_has(&mut self, mut choice: Choice, value: u32) -> Step<bool> {
        self.lighten(&mut choice)?;
        let rest = value ^ choice.known;
        if choice.start == choice.end {
            return Ok(rest == 0);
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
        let cost = total / 2 + heaviest / 2;
        // Where values are ruled out, many options are known, and so are some of theirs.
        let begun = if cost == 0 { 0 } else { self.facts(choice.start).ruled_out() };
        cost - cost / 20 * begun.min(4)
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
        let mut facts = self.expand(&part.position, wanted)?;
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

    /// Its frame may be large, so it stays out of the recursion.
    #[inline(never)]
    fn expand(&mut self, position: &G::Position, wanted: Option<u32>) -> Step<Facts> {
        self.kernel.run(
            #[inline(always)]
            || self.list(position, wanted),
        )
    }

    /// Lists the options in the order to try them, unless the table shows one of the wanted value.
    #[inline(always)]
    fn list(&mut self, position: &G::Position, wanted: Option<u32>) -> Step<Facts> {
        let (game, first) = (self.game, self.choices.len());
        if game.is_surely_losing(position) {
            return Ok(Facts::exactly(0));
        }
        let mut lister =
            Lister { worker: self, wanted, facts: Facts::default(), narrowed: first, batch: 2 };
        game.options(position, &mut lister).or_else(|stop| stop.into_result())?;
        lister.look_up();
        let facts = lister.facts;
        if wanted.is_none_or(|value| facts.decide(value).is_none()) {
            self.order(first);
        }
        Ok(facts)
    }

    #[inline(always)]
    fn order(&mut self, first: usize) {
        for index in first..self.choices.len() {
            let choice = self.choices[index];
            self.choices[index].cost = self.weigh(&choice);
        }
        self.choices[first..].sort_by_key(|choice| choice.cost);
    }

    /// The value is the least that no option has. So the wanted value is ruled out by an option that
    /// has it, and also by a smaller value that none has, which is the likelier for a large one.
    fn decide(
        &mut self,
        at: u32,
        first: usize,
        wanted: Option<u32>,
        facts: &mut Facts,
    ) -> Step<()> {
        if let Some(value) = wanted.filter(|&value| value as usize > self.choices.len() - first) {
            *facts |= Facts::not(value);
            return Ok(());
        }
        let turn = wanted.filter(|&value| value >= RARE).map_or(0, |value| 1 << value.ilog2());
        for value in 0..=LARGEST_VALUE {
            if let Some(wanted) = wanted.filter(|_| value == turn)
                && self.some_choice_has(first, wanted)?
            {
                *facts |= Facts::not(wanted);
                return Ok(());
            }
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

    /// An option that would need a rare value of its heaviest part is put off, and those that another
    /// thread is on come last.
    fn some_choice_has(&mut self, first: usize, value: u32) -> Step<bool> {
        let (mut unlikely, mut waiting) = (VecDeque::<Choice>::new(), Vec::new());
        let mut next = first;
        loop {
            let cost = self.choices.get(next).map_or(u32::MAX, |choice| choice.cost);
            let (mut choice, is_fresh) = match unlikely.front() {
                Some(&choice) if choice.cost <= cost => (choice, unlikely.pop_front().is_none()),
                _ if next == self.choices.len() => break,
                _ => (self.choices[next], true),
            };
            let claim = self.claim(&choice, value);
            next += usize::from(is_fresh);
            if claim.is_some_and(|(slot, mark)| slot.swap(mark, Relaxed) == mark) {
                waiting.push(choice);
                continue;
            }
            self.lighten(&mut choice)?;
            if is_fresh && choice.start < choice.end && value ^ choice.known >= RARE {
                choice.cost = choice.cost.saturating_add(choice.cost / 4);
                unlikely.push_back(choice);
            } else if self.choice_has(choice, value)? {
                claim.inspect(|(slot, _)| slot.store(0, Relaxed));
                return Ok(true);
            }
            claim.inspect(|(slot, _)| slot.store(0, Relaxed));
        }
        for choice in waiting {
            if self.choice_has(choice, value)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The slot and the mark that tell other threads of this question, near the root.
    fn claim(&self, choice: &Choice, value: u32) -> Option<(&'a AtomicU64, u64)> {
        let busy = self.shared.busy;
        (!busy.is_empty() && choice.start < choice.end && self.depth <= SHARED_DEPTH).then(|| {
            let mark = self.parts[choice.start as usize].hash ^ u64::from(value ^ choice.known);
            (&busy[mark as usize % busy.len()], mark)
        })
    }
}

/// Records a position's options, until the table shows one of the wanted value. Most positions have one.
struct Lister<'a, 'b, G: Compact> {
    worker: &'a mut Worker<'b, G>,
    wanted: Option<u32>,
    facts: Facts,
    /// The choices before this one have been looked up. The next `batch` wait for memory together.
    narrowed: usize,
    batch: usize,
}

impl<G: Compact> Lister<'_, '_, G> {
    #[inline(always)]
    fn look_up(&mut self) {
        for index in self.narrowed..self.worker.choices.len() {
            let mut choice = self.worker.choices[index];
            self.worker.narrow(&mut choice);
            if choice.start == choice.end {
                self.facts |= Facts::not(choice.known);
            }
            self.worker.choices[index] = choice;
        }
        self.narrowed = self.worker.choices.len();
    }
}

impl<G: Compact> Visitor<G::Position> for Lister<'_, '_, G> {
    #[inline(always)]
    fn sum(&mut self, sum: &[G::Position]) -> Flow {
        let Worker { game, shared, parts, choices, .. } = &mut *self.worker;
        let start = parts.len() as u32;
        for position in sum {
            let part = Part::new(*game, position);
            shared.table.touch(part.hash);
            parts.push(part);
        }
        choices.push(Choice { cost: 0, known: 0, start, end: parts.len() as u32 });
        if choices.len() == self.narrowed + self.batch {
            self.look_up();
            self.batch += self.batch / 2;
            if self.wanted.is_some_and(|value| self.facts.decide(value).is_some()) {
                return Err(Stop::ENOUGH);
            }
        }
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
