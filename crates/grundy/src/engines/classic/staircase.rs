//! Staircase Nim, and the silver dollar game, which is the same game on the gaps between tokens.

use super::game::{Classic, Layout, Lister};
use crate::base::{Budget, Error, Flow, Result};
use crate::game::{Moves, Site};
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

fn working(what: &str, stairs: &[Natural]) -> String {
    match listed(stairs.iter().skip(1).step_by(2), " xor ") {
        terms if terms.is_empty() => "nothing can move".into(),
        terms => format!(
            "{what} give {terms} = {}, and the position loses exactly when that is 0",
            Brief(&value(stairs))
        ),
    }
}

/// Move any number of stones down one stair. The first stair is the bottom.
#[derive(Clone, Debug)]
pub(crate) struct Staircase;

impl Classic for Staircase {
    const METHOD: &str = "staircase formula";
    const LESSON: &str = "\
Stones on stairs 3, 5, 7, ... do not count: if some are moved down, the other player moves the same
ones down again. So stairs 2, 4, 6, ... play as Nim heaps, from which stones leave by going down.";

    fn name(&self) -> String {
        "staircase".into()
    }

    fn layout(&self) -> Layout {
        Layout::Whole(None)
    }

    fn law(&self) -> (String, &'static str) {
        (
            "the value is the xor of stairs 2, 4, 6, ...".into(),
            "a move onto one of them can be passed on",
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

    fn working(&self, stairs: &[Natural], _: Option<&Nimber>, _: &Budget) -> String {
        working("stairs 2, 4, ...", stairs)
    }

    fn describe(&self, from: &[Natural], to: &[Natural], _: Site) -> String {
        let at = (0..from.len()).find(|&at| to[at] < from[at]).unwrap_or(0);
        format!("move {} down from stair {}", &from[at] - &to[at], at + 1)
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
    const METHOD: &str = "silver dollar formula";
    const LESSON: &str = "\
Pair the tokens from the right; an odd one pairs with the wall. If the left token of a pair slides,
the other player slides the right one as far. So the gaps within the pairs play as Nim heaps.";

    fn name(&self) -> String {
        "silver-dollar".into()
    }

    fn layout(&self) -> Layout {
        Layout::Whole(None)
    }

    fn law(&self) -> (String, &'static str) {
        (
            "the value is the xor of every second gap, from the right".into(),
            "it is staircase Nim on the gaps",
        )
    }

    fn check(&self, cells: &[Natural]) -> Result<()> {
        let mut sorted: Vec<&Natural> = cells.iter().collect();
        sorted.sort();
        match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Error::input(format!("two tokens are on cell {}", Brief(pair[0])))),
            None if sorted[0].is_zero() => {
                Err(Error::input("there is no cell 0; cells count from 1"))
            }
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

    fn working(&self, cells: &[Natural], _: Option<&Nimber>, _: &Budget) -> String {
        working("the gaps within pairs of tokens, from the right,", &Self::staircase(cells).1)
    }

    fn describe(&self, from: &[Natural], to: &[Natural], _: Site) -> String {
        let at = (0..from.len()).find(|&at| to[at] < from[at]).unwrap_or(0);
        format!("slide the token on cell {} to cell {}", from[at], to[at])
    }
}
