//! The three main games in misère play.

use super::Finding;
use crate::classic::wythoff;
use crate::number::Brief;
use crate::position::Part;
use crate::{Law, Natural, Winner};

pub(crate) enum Formula {
    Nim,
    /// With the largest take.
    Bash(Natural),
    Wythoff,
}

type Moves = Vec<(usize, Vec<Natural>)>;

impl Formula {
    pub fn law(&self) -> Law {
        match self {
            Self::Nim => Law::formula(
                "heaps lose exactly when their xor is 0 if one is above 1, and when it is 1 otherwise",
                "Bouton's theorem of 1901",
            ),
            Self::Bash(most) => Law::formula(
                format!("n loses exactly when n mod {} = 1", most + 1u8),
                "it is the normal game on all the stones but one",
            ),
            Self::Wythoff => Law::formula(
                "the losing pairs are (0, 1), (2, 2) and those of normal play from (3, 5) on",
                "the first two use the same heaps and differences as (0, 0) and (1, 2)",
            ),
        }
    }

    /// Solves a sum of `parts` of this game, if the formula covers that many.
    pub(super) fn solve(&self, parts: &[Part]) -> Option<Finding> {
        let (name, lesson, (moves, reason)) = match (self, parts) {
            (Self::Nim, _) => {
                ("Nim", NIM, nim(&parts.iter().map(|part| &part.numbers[0]).collect::<Vec<_>>()))
            }
            (Self::Bash(most), [part]) => ("Bash", BASH, bash(&part.numbers[0], most)),
            (Self::Wythoff, [part]) => {
                ("Wythoff", WYTHOFF, pair(&part.numbers[0], &part.numbers[1]))
            }
            _ => return None,
        };
        let is_over = parts.iter().flat_map(|part| part.numbers).all(Natural::is_zero);
        let winner = if is_over || !moves.is_empty() { Winner::First } else { Winner::Second };
        Some(Finding {
            winner,
            moves,
            length: None,
            method: format!("misère {name} formula"),
            reason,
            lesson,
        })
    }
}

const NIM: &str = "\
Play as in normal Nim, to an xor of 0, until a move would leave no heap above 1. Then leave an odd
number of 1s, so that the other player takes the last (Bouton, 1901).";

fn nim(heaps: &[&Natural]) -> (Moves, String) {
    let total = heaps.iter().fold(Natural::ZERO, |total, &heap| total ^ heap);
    let large = heaps.iter().filter(|&&heap| *heap > Natural::ONE).count();
    let left = |heap: &Natural| {
        let leaves_only_ones = large == usize::from(*heap > Natural::ONE);
        &total ^ heap ^ Natural::from(leaves_only_ones)
    };
    let moves = heaps.iter().enumerate().map(|(at, heap)| (at, vec![left(heap)]));
    let reason = match large {
        0 => format!(
            "no heap is above 1, and such heaps lose exactly when their xor is 1; here it is {total}."
        ),
        _ => format!(
            "some heap is above 1, and such heaps lose exactly when their xor is 0; here it is {}.",
            Brief(&total)
        ),
    };
    (moves.filter(|(at, left)| left[0] < *heaps[*at]).collect(), reason)
}

const BASH: &str = "\
Whoever leaves one stone wins. So this is the normal game on all the stones but that one.";

fn bash(heap: &Natural, most: &Natural) -> (Moves, String) {
    let modulus = most + 1u8;
    let take = (heap + most) % &modulus;
    let moves = Vec::from_iter((!take.is_zero() && take < *heap).then(|| (0, vec![heap - take])));
    let remainder = heap % &modulus;
    (
        moves,
        format!(
            "{} mod {} = {}, and a heap loses exactly when that is 1.",
            Brief(heap),
            Brief(&modulus),
            Brief(&remainder)
        ),
    )
}

const WYTHOFF: &str = "\
The losing pairs (0, 1) and (2, 2) use the same heaps and the same differences as (0, 0) and (1, 2)
do in normal play. So from (3, 5) on, the losing pairs are those of normal play.";

fn pair(x: &Natural, y: &Natural) -> (Moves, String) {
    let is_option = |[a, b]: &[Natural; 2]| {
        a <= x && b <= y && (a < x || b < y) && (a == x || b == y || x - a == y - b)
    };
    let small = [[0u8, 1], [1, 0], [2, 2]]
        .map(|pair| pair.map(Natural::from))
        .into_iter()
        .filter(is_option);
    let large = wythoff::losing_options(x, y).into_iter().filter(|[a, b]| a.max(b) > &2u8.into());
    let moves: Moves = large.chain(small).map(|pair| (0, pair.into())).collect();
    let finding = if moves.is_empty() { "one" } else { "none" };
    let reason = format!(
        "the losing pairs are (0, 1), (2, 2) and those of normal play from (3, 5) on, and this is {finding} of them."
    );
    (moves, reason)
}
