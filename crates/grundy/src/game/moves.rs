//! Collects the moves that a game finds.

use super::action::Action;
use crate::base::{Budget, Result};
use crate::math::{Natural, index, show};

/// The most copies of one part that a move spells out.
pub(crate) const MOST_COPIES: usize = 100;

/// The moves found in one part: all are counted, and the first few are kept.
pub(crate) struct Moves<'a> {
    pub count: Natural,
    /// What each move leaves of the part, as the numbers of its parts, and the words for a move
    /// that those numbers do not tell.
    pub kept: Vec<(Vec<Natural>, Option<Action>)>,
    room: usize,
    budget: &'a Budget,
    ticks: u64,
}

impl<'a> Moves<'a> {
    /// About what a listed move takes, its numbers' digits aside.
    const BYTES: usize = 192;

    pub fn keeping(room: usize, budget: &'a Budget) -> Self {
        Self { count: Natural::ZERO, kept: Vec::new(), room, budget, ticks: 0 }
    }

    /// How many more are kept.
    pub fn room(&self) -> usize {
        self.room - self.kept.len()
    }

    pub fn wants_more(&self) -> bool {
        self.kept.len() < self.room
    }

    pub fn push(&mut self, left: impl IntoIterator<Item = Natural>) {
        self.count += 1u8;
        if self.wants_more() {
            self.kept.push((left.into_iter().collect(), None));
        }
    }

    /// Records a long move, which is worked out only if it is kept.
    pub fn push_lazily(&mut self, left: impl FnOnce() -> Vec<Natural>) -> Result<()> {
        self.count += 1u8;
        if !self.wants_more() {
            return Ok(());
        }
        self.kept.push((left(), None));
        self.weigh()
    }

    pub fn push_said(&mut self, left: impl IntoIterator<Item = Natural>, action: Action) {
        self.count += 1u8;
        if self.wants_more() {
            self.kept.push((left.into_iter().collect(), Some(action)));
        }
    }

    /// Records a move from `from` to parts that each come with their copies.
    pub fn push_copies(&mut self, from: &[Natural], parts: &[(Vec<Natural>, Natural)]) {
        let few =
            |copies: &Natural| usize::try_from(copies).ok().filter(|&copies| copies <= MOST_COPIES);
        // Pairs cancel, so a great many copies are left as one or two.
        let left = parts
            .iter()
            .flat_map(|(part, copies)| {
                std::iter::repeat_n(part, few(copies).unwrap_or(2 - copies % 2usize))
            })
            .flatten()
            .cloned();
        if parts.iter().all(|(_, copies)| few(copies).is_some()) {
            return self.push(left);
        }
        let lists: Vec<_> =
            parts.iter().map(|(part, copies)| format!("[{}] * {copies}", show(part))).collect();
        let words = say!(move_to_copies, from = show(from), to = lists.join(" + "));
        let numbers = parts.iter().flat_map(|(part, copies)| part.iter().chain([copies]));
        self.push_said(left, Action::new(words, from.iter().chain(numbers).cloned()));
    }

    /// Records `count` moves, of which only those that are kept are worked out by `nth`.
    pub fn push_many(&mut self, count: Natural, nth: impl Fn(usize) -> Vec<Natural>) -> Result<()> {
        let wanted = if count.is_zero() { 0 } else { self.room_for(&count, &nth(0))? };
        for index in 0..wanted {
            self.kept.push((nth(index), None));
            self.weigh()?;
        }
        self.count += count;
        Ok(())
    }

    /// How many of `count` more moves are kept, if those fit in memory when they are `like` this one.
    pub fn room_for(&self, count: &Natural, like: &[Natural]) -> Result<usize> {
        let wanted = index(count).min(self.room());
        self.hold(self.kept.len().saturating_add(wanted), like).map(|()| wanted)
    }

    /// Looks at the budget after a move that may have been costly to work out.
    pub fn weigh(&self) -> Result<()> {
        self.budget.spend(200);
        self.budget.check(phrase!(unit_moves), self.kept.len() as u64)?;
        self.hold(self.kept.len(), self.kept.last().map_or(&[], |(left, _)| left))
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Notes one step of a long search, and now and then looks at the budget.
    pub fn tick(&mut self) -> Result<()> {
        self.ticks += 1;
        if self.ticks.is_multiple_of(1024) {
            self.budget.spend(50 * 1024);
            self.budget.step(phrase!(unit_moves), self.ticks, None)?;
            self.weigh()?;
        }
        Ok(())
    }

    fn hold(&self, moves: usize, like: &[Natural]) -> Result<()> {
        let each = Self::BYTES
            + like
                .iter()
                .map(|number| size_of::<Natural>() + size_of_val(number.as_words()))
                .sum::<usize>();
        let held = self.budget.hold(moves.saturating_mul(each) as u64, || say!(for_winning_moves));
        held.map_err(|error| error.with_hint(say!(ask_fewer_moves)))
    }
}
