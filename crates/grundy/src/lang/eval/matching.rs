//! Each way that a pattern matches a list or a bag, and each place where a picture lies on a grid.

use std::ops::Range;

use super::machine::{Body, Machine, Sink, Step, Sum, handle, place};
use crate::base::{Error, ErrorKind, Flow};
use crate::lang::syntax::{Frame, Item};

/// The most ways that two stars may part a bag.
const MAX_WAYS: u64 = 1 << 20;

impl Machine {
    pub(super) fn match_list(
        &self,
        items: &[Item],
        rest: Range<usize>,
        frame: &mut Frame,
        body: Body,
    ) -> Flow {
        let Some((item, others)) = items.split_first() else {
            return if rest.is_empty() { body(frame) } else { Ok(()) };
        };
        if let Item::Star(slot) = item {
            let fixed = others.iter().filter(|item| !item.is_star()).count();
            let Some(most) = rest.len().checked_sub(fixed) else { return Ok(()) };
            let least = if fixed == others.len() { most } else { 0 };
            self.tick((most - least) as u64)?;
            return (rest.start + least..=rest.start + most).try_for_each(|end| {
                frame[*slot] = handle(rest.start..end);
                self.match_list(others, end..rest.end, frame, body)
            });
        }
        if rest.is_empty() || !self.takes(item, self.member(rest.start), frame)? {
            return Ok(());
        }
        self.match_list(others, rest.start + 1..rest.end, frame, body)
    }

    #[inline]
    fn member(&self, at: usize) -> i64 {
        self.store.borrow()[at]
    }

    /// Whether `item`, which is no star, matches `member`.
    #[inline]
    fn takes(&self, item: &Item, member: i64, frame: &mut Frame) -> Step<bool> {
        match item {
            Item::Equal(known) => Ok(self.evaluate(known, frame)? == member),
            Item::Any(slot) | Item::Star(slot) => {
                frame[*slot] = member;
                Ok(true)
            }
        }
    }

    /// The stars of `items` come last. Equal members match alike, so only the first is tried.
    /// Where the members must rise, the first few of `rest` are `passed`.
    pub(super) fn match_bag(
        &self,
        items: &[Item],
        rest: Range<usize>,
        passed: Option<usize>,
        frame: &mut Frame,
        body: Body,
    ) -> Flow {
        match items {
            [] if rest.is_empty() => body(frame),
            [] => Ok(()),
            [Item::Star(slot)] => {
                frame[*slot] = handle(rest);
                body(frame)
            }
            [Item::Star(slot), others @ ..] => self.part_bag(*slot, others, rest, frame, body),
            [item, others @ ..] => rest.clone().skip(passed.unwrap_or(0)).try_for_each(|at| {
                let (member, passed) = (self.member(at), passed.map(|_| at - rest.start));
                if at > rest.start && self.member(at - 1) == member
                    || !self.takes(item, member, frame)?
                {
                    return Ok(());
                }
                self.tick(1 + rest.len() as u64 / 8)?;
                if at == rest.start {
                    return self.match_bag(others, at + 1..rest.end, passed, frame, body);
                }
                self.scoped(|| {
                    let left = {
                        let mut store = self.store.borrow_mut();
                        let start = store.len();
                        store.extend_from_within(rest.start..at);
                        store.extend_from_within(at + 1..rest.end);
                        start..store.len()
                    };
                    self.match_bag(others, left, passed, frame, body)
                })
            }),
        }
    }

    /// Gives `slot` each part of the bag `rest`, and the other stars what is left.
    fn part_bag(
        &self,
        slot: usize,
        others: &[Item],
        rest: Range<usize>,
        frame: &mut Frame,
        body: Body,
    ) -> Flow {
        let members = self.store.borrow()[rest].to_vec();
        let runs: Vec<&[i64]> = members.chunk_by(|x, y| x == y).collect();
        let ways = runs.iter().fold(1, |ways: u64, run| ways.saturating_mul(run.len() as u64 + 1));
        if ways.saturating_pow(others.len() as u32) > MAX_WAYS {
            let cause = say!(too_many_partings, count = members.len());
            let hint = say!(stars_are_exponential);
            return Err(Error::new(ErrorKind::OutOfReach, cause).with_hint(hint).into());
        }
        let (mut chosen, mut left) = (Vec::new(), Vec::new());
        (0..ways as usize).try_for_each(|mut way| {
            chosen.clear();
            left.clear();
            for run in &runs {
                let (some, other) = run.split_at(way % (run.len() + 1));
                way /= run.len() + 1;
                chosen.extend_from_slice(some);
                left.extend_from_slice(other);
            }
            self.tick(members.len() as u64)?;
            self.scoped(|| {
                frame[slot] = self.keep(&chosen);
                self.match_bag(others, place(self.keep(&left)), None, frame, body)
            })
        })
    }

    /// Hands `sink` the moves from a grid.
    pub(super) fn rewrite(&self, grid: &[i64], sink: &mut impl Sink) -> Flow {
        let (sides, cells) = ((grid[0] as usize, grid[1] as usize), &grid[2..]);
        let mut sum = Sum { numbers: grid.into(), ends: vec![grid.len()], copies: vec![1] };
        for rewrite in &self.rule.rewrites {
            let changes: Vec<_> = rewrite.spread(sides.1).collect();
            self.tick((cells.len() + changes.len()) as u64)?;
            for corner in rewrite.corners(sides, sides.1) {
                if changes
                    .iter()
                    .all(|(at, change)| change.from.is_none_or(|from| cells[corner + at] == from))
                {
                    sum.numbers.copy_from_slice(grid);
                    for (at, change) in &changes {
                        sum.numbers[2 + corner + at] = change.to.unwrap_or(cells[corner + at]);
                    }
                    self.tick(4 + cells.len() as u64 / 8)?;
                    sink.one(&sum)?;
                }
            }
        }
        Ok(())
    }
}
