//! What is legal in a rule but surely not meant, with what probably was.

mod played;
mod written;

use std::sync::Arc;

use super::eval::Machine;
use super::source::Span;
use super::syntax::Rule;
use crate::base::{Budget, Message, ToMessage};

/// The most positions that are tried against `where`.
const MOST_TRIED: u64 = 1 << 17;

impl Rule {
    /// A warning for each slip.
    pub fn slips(&self) -> Vec<Message> {
        let mut slips = self.written_slips();
        if let Some(machine) = self.probe() {
            slips.extend(machine.pass().into_iter().chain(machine.growth()).chain(machine.stuck()));
        }
        slips
    }

    /// A warning if `where` keeps out every position of a table up to `upto`.
    pub fn emptiness(&self, upto: Option<u64>) -> Option<Message> {
        let (span, machine) = (self.domain.first()?.span, self.probe()?);
        let side = upto.map_or(side(self.arity, MOST_TRIED), |upto| upto.saturating_add(1));
        let is_covered =
            side.checked_pow(self.arity as u32).is_some_and(|len| len <= 8 * MOST_TRIED);
        let is_kept_out =
            |position: Vec<i64>| machine.admits(&position).is_ok_and(|admitted| !admitted);
        (is_covered && positions(self.arity, side).all(is_kept_out))
            .then(|| self.warning(span, say!(slip_empty_table, last = side - 1)))
    }

    fn warning(&self, span: Span, message: Message) -> Message {
        self.source.error(span, message).to_message()
    }

    /// The text at `span`, on one line.
    fn at(&self, span: Span) -> String {
        let lines = self.source.text[span.start..span.end].split(['\n', '\r']);
        let words = lines.flat_map(|line| line.split('#').take(1).flat_map(str::split_whitespace));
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
        let values: Vec<_> = free.chain(self.parameters.iter().cloned()).collect();
        let rule = Self::parse(&self.source.text, self.source.file.as_deref(), &values).ok()?;
        Some(Machine::plain(Arc::new(rule), &Budget::new()))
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
