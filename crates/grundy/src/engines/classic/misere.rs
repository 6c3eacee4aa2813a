//! The three main games, and Euclid's, in misère play.

use super::bash::Bash;
use super::euclid::{self, Euclid};
use super::game::ClassicEngine;
use super::nim::Nim;
use super::wythoff::{self, Wythoff};
use crate::base::{Budget, Message, Result};
use crate::game::{Engine, Entry, KnownLaw, Sentence};
use crate::lang::Expr;
use crate::lang::formula::Formula;
use crate::math::{Brief, Natural};
use crate::search::misere::{Finding, Root};

type Moves = Vec<(usize, Vec<Natural>)>;

pub(crate) fn known_law(game: &dyn Engine) -> Option<KnownLaw> {
    if let Some(bash) = game.downcast::<Bash>() {
        let modulus = &bash.most + 1u8;
        let term = i64::try_from(&modulus).ok().map(|modulus| (Expr::slot(0) % modulus).is(1));
        let law = KnownLaw::new(
            Sentence::of_losses(format!("n mod {modulus} = 1")),
            phrase!(source_of_misere_bash),
        );
        return Some(KnownLaw { formula: term.map(|term| Formula::new(&["n"], term)), ..law });
    }
    if game.downcast::<Nim>().is_some() {
        return Some(KnownLaw::new(
            Sentence::new(
                "heaps lose exactly when their xor is 0 if one is above 1, and when it is 1 otherwise",
                say!(law_of_misere_nim),
            ),
            phrase!(source_of_nim),
        ));
    }
    game.downcast::<Wythoff>().map(|_| {
        KnownLaw::new(
            Sentence::new(
                "the losing pairs are (0, 1), (2, 2) and those of normal play from (3, 5) on",
                say!(law_of_misere_wythoff),
            ),
            phrase!(source_of_misere_wythoff),
        )
    })
}

/// Solves a sum of `parts` of `game`, if a formula covers that many.
pub(crate) fn solve(game: &dyn Engine, parts: &[Root], budget: &Budget) -> Result<Option<Finding>> {
    let heaps: Vec<&Natural> = parts.iter().flat_map(|(_, numbers)| *numbers).collect();
    let (method, lesson, (moves, reason)) = match heaps[..] {
        _ if game.downcast::<Nim>().is_some() => (say!(misere_nim_formula), NIM, nim(&heaps)),
        [x, y] if game.downcast::<Wythoff>().is_some() => {
            (say!(misere_wythoff_formula), WYTHOFF, pair(x, y))
        }
        [x, y] if game.downcast::<ClassicEngine<Euclid>>().is_some() => {
            (say!(euclid_method), EUCLID, quotients([x, y], budget)?)
        }
        [heap] => match game.downcast::<Bash>() {
            Some(game) => (say!(misere_bash_formula), BASH, bash(heap, &game.most)),
            None => return Ok(None),
        },
        _ => return Ok(None),
    };
    let is_over = match game.downcast::<ClassicEngine<Euclid>>() {
        Some(_) => heaps.iter().any(|heap| heap.is_zero()),
        None => heaps.iter().all(|heap| heap.is_zero()),
    };
    let entry = if is_over || !moves.is_empty() { Entry::Win } else { Entry::Value(0) };
    Ok(Some(Finding { entry, moves, length: None, method, reason, lesson }))
}

const NIM: &Message = phrase!(misere_nim_lesson);

fn nim(heaps: &[&Natural]) -> (Moves, Message) {
    let total = heaps.iter().fold(Natural::ZERO, |total, &heap| total ^ heap);
    let large = heaps.iter().filter(|&&heap| *heap > Natural::ONE).count();
    let left = |heap: &Natural| {
        let leaves_only_ones = large == usize::from(*heap > Natural::ONE);
        &total ^ heap ^ Natural::from(leaves_only_ones)
    };
    let moves = heaps.iter().enumerate().map(|(at, heap)| (at, vec![left(heap)]));
    let reason = match large {
        0 => say!(misere_nim_of_ones, total),
        _ => say!(misere_nim_of_heaps, total = Brief(&total)),
    };
    (moves.filter(|(at, left)| left[0] < *heaps[*at]).collect(), reason)
}

const BASH: &Message = phrase!(misere_bash_lesson);

fn bash(heap: &Natural, most: &Natural) -> (Moves, Message) {
    let modulus = most + 1u8;
    let take = (heap + most) % &modulus;
    let moves = Vec::from_iter((!take.is_zero() && take < *heap).then(|| (0, vec![heap - take])));
    let remainder = heap % &modulus;
    (
        moves,
        say!(
            misere_bash,
            heap = Brief(heap),
            modulus = Brief(&modulus),
            remainder = Brief(&remainder)
        ),
    )
}

const WYTHOFF: &Message = phrase!(misere_wythoff_lesson);

fn pair(x: &Natural, y: &Natural) -> (Moves, Message) {
    let is_option = |[a, b]: &[Natural; 2]| {
        a <= x && b <= y && (a < x || b < y) && (a == x || b == y || x - a == y - b)
    };
    let small = [[0u8, 1], [1, 0], [2, 2]]
        .map(|pair| pair.map(Natural::from))
        .into_iter()
        .filter(is_option);
    let large = wythoff::losing_options(x, y).into_iter().filter(|[a, b]| a.max(b) > &2u8.into());
    let moves: Moves = large.chain(small).map(|pair| (0, pair.into())).collect();
    let reason = match moves.is_empty() {
        true => say!(misere_pair_loses),
        false => say!(misere_pair_wins),
    };
    (moves, reason)
}

const EUCLID: &Message = phrase!(misere_euclid_lesson);

fn quotients(heaps: [&Natural; 2], budget: &Budget) -> Result<(Moves, Message)> {
    let (at, mut moves) = (usize::from(heaps[1] > heaps[0]), Vec::new());
    let (large, small) = (heaps[at], heaps[1 - at]);
    // In a losing pair the quotient is 1, which leaves two options to look at.
    let rest = (!small.is_zero()).then(|| large % small);
    for left in rest.into_iter().flat_map(|rest| [&rest + small, rest]) {
        if !left.is_zero()
            && left < *large
            && (left == *small || euclid::value(&left, small, budget)?.is_zero())
        {
            let mut pair = vec![small.clone(); 2];
            pair[at] = left;
            moves.push((0, pair));
        }
    }
    let reason =
        if moves.is_empty() { say!(misere_euclid_loses) } else { say!(misere_euclid_wins) };
    Ok((moves, reason))
}
