//! A few of the moves from a position that has too many to list: those of one member, by likely amounts.

use super::machine::{Body, Machine, Sink, Sum, handle, place};
use super::members::Members;
use crate::base::Flow;
use crate::lang::syntax::{Clause, Frame, Item};

/// A range of at most so many numbers is tried whole.
const FEW: u64 = 6;

#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    /// Which of the members that the first pattern names is to be the list's member at which place.
    pub member: Option<(usize, usize)>,
    /// What to try in a long range, before its ends.
    pub amounts: &'a [i64],
}

impl Machine {
    /// Hands `sink` the moves of one line that `aim` picks.
    pub fn aimed_moves(
        &self,
        line: usize,
        position: &[i64],
        aim: Aim,
        sink: &mut impl Sink,
    ) -> Flow {
        let (line, mut sum) = (&self.rule.lines[line], Sum::default());
        self.framed(position, |frame| {
            self.aimed(&line.clauses, aim, frame, &mut |frame| {
                self.emit(line, frame, &mut sum, sink)
            })
        })
    }

    fn aimed(&self, clauses: &[Clause], aim: Aim, frame: &mut Frame, body: Body) -> Flow {
        let Some((clause, rest)) = clauses.split_first() else { return body(frame) };
        match (clause, aim.member) {
            (Clause::Match { slot, is_bag, items, .. }, Some(member)) => {
                let (all, body) = (place(frame[*slot]), &mut |frame: &mut Frame| {
                    self.aimed(rest, Aim { member: None, ..aim }, frame, body)
                });
                return if *is_bag {
                    self.aimed_in_bag(items, all, member, frame, body)
                } else {
                    self.aimed_in_list(items, all, member, frame, body)
                };
            }
            (Clause::For { slot, set, .. }, _) => {
                if let range @ Members::Range(first, len) = self.members(set, frame)?
                    && len > FEW
                {
                    let ends = [0, 1, len - 1, len - 2].map(|at| range.get(at));
                    let amounts = aim.amounts.iter().filter(|amount| {
                        (first..=ends[2]).contains(amount) && !ends.contains(amount)
                    });
                    return amounts.chain(&ends).try_for_each(|&amount| {
                        frame[*slot] = amount;
                        self.aimed(rest, aim, frame, body)
                    });
                }
            }
            _ => {}
        }
        self.each(std::slice::from_ref(clause), frame, &mut |frame| {
            self.aimed(rest, aim, frame, body)
        })
    }

    fn aimed_in_list(
        &self,
        items: &[Item],
        all: std::ops::Range<usize>,
        (named, at): (usize, usize),
        frame: &mut Frame,
        body: Body,
    ) -> Flow {
        let cut = (0..items.len()).filter(|&item| !items[item].is_star()).nth(named);
        match cut.filter(|_| at < all.len()) {
            Some(cut) => {
                self.match_list(&items[..cut], all.start..all.start + at, frame, &mut |frame| {
                    self.match_list(&items[cut..], all.start + at..all.end, frame, body)
                })
            }
            None if (named, at) == (0, 0) => self.match_list(items, all, frame, body),
            None => Ok(()),
        }
    }

    fn aimed_in_bag(
        &self,
        items: &[Item],
        all: std::ops::Range<usize>,
        (named, at): (usize, usize),
        frame: &mut Frame,
        body: Body,
    ) -> Flow {
        let mut members = self.store.borrow()[all.clone()].to_vec();
        self.tick(members.len() as u64 / 4)?;
        match items {
            _ if named > 0 => Ok(()),
            // Two stars part it by what decides most games.
            [Item::Star(some), Item::Star(others)] if at == 0 => {
                let tests: [fn(&i64) -> bool; 4] =
                    [|x| x % 2 == 1, |x| x % 2 == 0, |&x| x > 0, |&x| x > 1];
                tests.into_iter().try_for_each(|test| {
                    let (chosen, left): (Vec<i64>, Vec<i64>) =
                        members.iter().copied().partition(test);
                    self.scoped(|| {
                        (frame[*some], frame[*others]) = (self.keep(&chosen), self.keep(&left));
                        body(frame)
                    })
                })
            }
            [Item::Star(slot)] if at == 0 => {
                frame[*slot] = handle(all);
                body(frame)
            }
            [first @ (Item::Any(_) | Item::Equal(_)), others @ ..] if at < members.len() => {
                members.remove(at);
                self.match_list(
                    std::slice::from_ref(first),
                    all.start + at..all.start + at + 1,
                    frame,
                    &mut |frame| {
                        self.scoped(|| {
                            self.match_bag(others, place(self.keep(&members)), None, frame, body)
                        })
                    },
                )
            }
            _ => Ok(()),
        }
    }
}
