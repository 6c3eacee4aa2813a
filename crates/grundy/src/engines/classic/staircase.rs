//! Staircase Nim, and the silver dollar game, which is the same game on the gaps between tokens.

use super::game::{Classic, Lister};
use crate::base::{Budget, Error, Flow, Message, Result};
use crate::game::{Action, Layout, Mark, Moves, Sentence, Site};
use crate::math::{Brief, Natural, Nimber, listed};

/// The xor of every second stair, from the first live one.
pub(crate) fn value(stairs: &[Natural]) -> Natural {
    stairs.iter().skip(1).step_by(2).fold(Natural::ZERO, |sum, stair| sum ^ stair)
}

/// The moves that give the value `target`: a stair, and how many go down from it.
fn descents(stairs: &[Natural], target: &Natural) -> Vec<(usize, Natural)> {
    let change = value(stairs) ^ target;
    let descent = |at: usize| match &stairs[at] ^ &change {
        wanted if wanted < stairs[at] => Some((at, &stairs[at] - wanted)),
        wanted => {
            let needed = wanted - &stairs[at];
            (!needed.is_zero() && needed <= *stairs.get(at + 1)?).then_some((at + 1, needed))
        }
    };
    (1..stairs.len()).step_by(2).filter_map(descent).collect()
}

/// `account` is given the terms of the xor, and its result.
fn working(stairs: &[Natural], account: fn(Message, Brief) -> Message) -> Message {
    match stairs.len() {
        ..=1 => say!(nothing_can_move),
        _ => account(listed(stairs.iter().skip(1).step_by(2), " xor "), Brief(&value(stairs))),
    }
}

/// Move any number of stones down one stair. The first stair is the bottom.
#[derive(Clone, Debug)]
pub(crate) struct Staircase;

impl Classic for Staircase {
    const METHOD: &Message = phrase!(staircase_method);
    const LESSON: &Message = phrase!(staircase_lesson);

    fn name(&self) -> String {
        "staircase".into()
    }

    fn layout(&self) -> Layout {
        Layout::Whole(None)
    }

    fn law(&self) -> (Sentence, &'static Message) {
        (
            Sentence::new("the value is the xor of stairs 2, 4, 6, ...", say!(law_of_staircase)),
            phrase!(source_of_staircase),
        )
    }

    fn options(&self, stairs: &[u64], visit: Lister) -> Flow {
        let mut left = stairs.to_vec();
        for at in 1..stairs.len() {
            for count in 1..=stairs[at].min(u64::MAX - stairs[at - 1]) {
                (left[at - 1], left[at]) = (stairs[at - 1] + count, stairs[at] - count);
                visit(&left)?;
            }
            left[at - 1..=at].copy_from_slice(&stairs[at - 1..=at]);
        }
        Ok(())
    }

    fn value(&self, stairs: &[Natural], _: &Budget) -> Result<Option<Nimber>> {
        Ok(Some(value(stairs).into()))
    }

    fn moves_to(&self, stairs: &[Natural], target: &Natural, moves: &mut Moves) -> Result<bool> {
        let descents = descents(stairs, target);
        moves.push_many(descents.len().into(), |index| {
            let (mut left, (at, count)) = (stairs.to_vec(), &descents[index]);
            left[at - 1] += count;
            left[*at] -= count;
            left
        })?;
        Ok(true)
    }

    fn working(&self, stairs: &[Natural], _: Option<&Nimber>, _: &Budget) -> Message {
        working(stairs, |terms, value| say!(staircase_working, terms, value))
    }

    fn describe(&self, from: &[Natural], to: &[Natural], _: Site) -> Action {
        let at = (0..from.len()).find(|&at| to[at] < from[at]).unwrap_or(0);
        let (amount, stair) = (&from[at] - &to[at], at + 1);
        Action::new(say!(move_down, amount, stair), [amount.into(), Mark::place(stair)])
    }
}

/// Slide a token left along cells that count from 1, passing and meeting no other.
#[derive(Clone, Debug)]
pub(crate) struct SilverDollar;

impl SilverDollar {
    /// The tokens' indices from the right, and as a staircase, a dead stair and the gap on the left
    /// of each. A slide moves empty cells down one stair.
    pub fn staircase(cells: &[Natural]) -> (Vec<usize>, Vec<Natural>) {
        let mut order: Vec<usize> = (0..cells.len()).collect();
        order.sort_by(|&x, &y| cells[y].cmp(&cells[x]));
        let gap = |rank: usize| {
            &cells[order[rank]] - order.get(rank + 1).map_or(&Natural::ZERO, |&at| &cells[at]) - 1u8
        };
        let stairs = [Natural::ZERO].into_iter().chain((0..cells.len()).map(gap)).collect();
        (order, stairs)
    }
}

impl Classic for SilverDollar {
    const METHOD: &Message = phrase!(silver_dollar_method);
    const LESSON: &Message = phrase!(silver_dollar_lesson);

    fn name(&self) -> String {
        "silver-dollar".into()
    }

    fn layout(&self) -> Layout {
        Layout::Whole(None)
    }

    fn law(&self) -> (Sentence, &'static Message) {
        (
            Sentence::new(
                "the value is the xor of every second gap, from the right",
                say!(law_of_silver_dollar),
            ),
            phrase!(source_of_silver_dollar),
        )
    }

    fn check(&self, cells: &[Natural]) -> Result<()> {
        let mut sorted: Vec<&Natural> = cells.iter().collect();
        sorted.sort();
        match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Error::input(say!(two_tokens_on_cell, cell = Brief(pair[0])))),
            None if sorted[0].is_zero() => Err(Error::input(say!(no_cell_zero))),
            None => Ok(()),
        }
    }

    fn options(&self, cells: &[u64], visit: Lister) -> Flow {
        let mut left = cells.to_vec();
        for (at, &cell) in cells.iter().enumerate() {
            for target in cells.iter().filter(|&&other| other < cell).max().unwrap_or(&0) + 1..cell
            {
                left[at] = target;
                visit(&left)?;
            }
            left[at] = cell;
        }
        Ok(())
    }

    fn value(&self, cells: &[Natural], _: &Budget) -> Result<Option<Nimber>> {
        Ok(Some(value(&Self::staircase(cells).1).into()))
    }

    fn moves_to(&self, cells: &[Natural], target: &Natural, moves: &mut Moves) -> Result<bool> {
        let (order, stairs) = Self::staircase(cells);
        let descents = descents(&stairs, target);
        moves.push_many(descents.len().into(), |index| {
            let (mut left, (stair, distance)) = (cells.to_vec(), &descents[index]);
            left[order[stair - 1]] -= distance;
            left
        })?;
        Ok(true)
    }

    fn working(&self, cells: &[Natural], _: Option<&Nimber>, _: &Budget) -> Message {
        working(&Self::staircase(cells).1, |terms, value| say!(silver_dollar_working, terms, value))
    }

    fn describe(&self, from: &[Natural], to: &[Natural], _: Site) -> Action {
        let at = (0..from.len()).find(|&at| to[at] < from[at]).unwrap_or(0);
        let (from, to) = (from[at].clone(), to[at].clone());
        Action::new(say!(move_slide, from, to), [from, to].map(Mark::Place))
    }
}
