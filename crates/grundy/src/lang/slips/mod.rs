//! What is legal in a rule but surely not meant, with what probably was.

mod played;
mod written;

use std::sync::Arc;

use super::eval::Machine;
use super::rule::Rule;
use super::schema::Member;
use super::source::{Span, uncommented};
use super::syntax::{Clause, Item};
use crate::base::{Budget, Message, ToMessage};
use crate::math::Natural;

/// The most positions that are tried against `where`.
const MOST_TRIED: u64 = 1 << 17;

impl Rule {
    /// A warning for each slip.
    pub fn slips(&self) -> Vec<Message> {
        if let Some((span, meant)) = self.misnamed() {
            return vec![self.warning(span, meant)];
        }
        let mut slips = self.written_slips();
        match self.probe() {
            Some(machine) if machine.has_lists => slips.extend(machine.pass_on_lists()),
            Some(machine) => slips
                .extend(machine.pass().into_iter().chain(machine.growth()).chain(machine.stuck())),
            None => {}
        }
        slips
    }

    /// A warning if `where` keeps out every position of a table up to `upto`.
    pub fn emptiness(&self, upto: Option<u64>) -> Option<Message> {
        let is_plain = self.schema.is_plain() && self.opening.is_none();
        let (span, machine) = (self.domain.first().filter(|_| is_plain)?.span, self.probe()?);
        let side = upto.map_or(side(self.arity, MOST_TRIED), |upto| upto.saturating_add(1));
        let is_covered =
            side.checked_pow(self.arity as u32).is_some_and(|len| len <= 8 * MOST_TRIED);
        let is_kept_out =
            |position: Vec<i64>| machine.admits(&position).is_ok_and(|admitted| !admitted);
        (is_covered && positions(self.arity, side).all(is_kept_out))
            .then(|| self.warning(span, say!(slip_empty_table, last = side - 1)))
    }

    /// A warning about a position that the rule has, but that may not be the one that is meant.
    pub fn doubt(&self, part: &[Natural]) -> Option<Message> {
        let (position, known) =
            (self.schema.show_briefly(part), self.letters.as_deref().unwrap_or_default());
        let is_foreign = |c: &char| !known.contains(&(*c as i64));
        let items = self.lines.iter().map(|line| match &line.clauses[..] {
            [Clause::Match { items, .. }, ..] if self.arity == 1 => Some(items),
            _ => None,
        });
        let items: Vec<_> = items.collect::<Option<_>>()?;
        let is_fixed =
            |items: &&Vec<Item>| items.len() != part.len() && !items.iter().any(Item::is_star);
        let has_literal = |items: &&Vec<Item>| {
            items
                .iter()
                .any(|item| matches!(item, Item::Equal(known) if known.as_number().is_some()))
        };
        if self.schema.is_grid {
            let found = part[2..]
                .iter()
                .flat_map(Member::letter)
                .filter(|c| !".#".contains(*c))
                .find(is_foreign)?;
            Some(say!(doubt_foreign_cell, found))
        } else if items.iter().all(is_fixed) {
            Some(say!(doubt_no_pattern, position))
        } else {
            let mut letters = part.iter().flat_map(Member::letter);
            let is_strange = !known.is_empty()
                && !part.is_empty()
                && items.iter().all(has_literal)
                && letters.all(|c| is_foreign(&c));
            is_strange.then(|| say!(doubt_foreign_text, position))
        }
    }

    fn warning(&self, span: Span, message: Message) -> Message {
        self.source.error(span, message).to_message()
    }

    /// The text at `span`, on one line.
    fn at(&self, span: Span) -> String {
        let lines = self.source.at(span).split(['\n', '\r']);
        let words = lines.flat_map(|line| uncommented(line).split_whitespace());
        words.collect::<Vec<_>>().join(" ")
    }

    /// The text of `whole`, with `new` in place of its part `old`.
    fn with(&self, whole: Span, old: Span, new: &str) -> String {
        let text = &self.source.text;
        let gap = |at: usize| if text[at..].starts_with(char::is_whitespace) { " " } else { "" };
        let before = self.at(Span { end: old.start, ..whole });
        let lead = if text[..old.start].ends_with(char::is_whitespace) && !before.is_empty() {
            " "
        } else {
            ""
        };
        let after = self.at(Span { start: old.end, ..whole });
        format!("{before}{lead}{new}{}{after}", if after.is_empty() { "" } else { gap(old.end) })
    }

    /// A machine for a look at some moves. A free parameter stands as a number with nothing special.
    fn probe(&self) -> Option<Machine> {
        let free = self.free.iter().zip(2..).map(|((name, _), value)| (name.clone(), value));
        let rule = self.reparsed(&free.collect::<Vec<_>>()).ok()?;
        Some(Machine::new(Arc::new(rule), &Budget::new()))
    }
}

/// The longest side, from 2 up, of a box that has at most `len` positions.
fn side(arity: usize, len: u64) -> u64 {
    (2..).take_while(|side: &u64| side.saturating_pow(arity as u32) <= len).last().unwrap_or(2)
}

fn positions(arity: usize, side: u64) -> impl Iterator<Item = Vec<i64>> {
    let numbers = move |index: u64| {
        (0..arity as u32).rev().map(move |at| (index / side.pow(at) % side) as i64)
    };
    (0..side.pow(arity as u32)).map(move |index| numbers(index).collect())
}
