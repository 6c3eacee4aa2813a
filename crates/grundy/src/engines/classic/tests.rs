//! Each formula, with no help from a search, against the plain solver.

use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use super::coins::{Coins, Line};
use super::euclid::Euclid;
use super::fraenkel::Fraenkel;
use super::game::{Classic, ClassicEngine};
use super::interval::Interval;
use super::lasker::Lasker;
use super::moore::Moore;
use super::multiple::MultipleNim;
use super::staircase::{SilverDollar, Staircase};
use crate::base::Budget;
use crate::game::Moves;
use crate::math::{Natural, words};
use crate::search::Solver;
use crate::testing::seeded;

/// Holds the value and the moves to each small value to the plain solver's. Where the formula
/// claims less, what it does claim must be right, and a win must come with a move.
pub(crate) fn check(game: impl Classic, part: &[u64]) {
    let (budget, mut solver) = (Budget::new(), Solver::new(ClassicEngine(game.clone())));
    let numbers: Vec<Natural> = part.iter().map(|&number| number.into()).collect();
    let (name, expected) = (game.name(), solver.value(&part.to_vec()).unwrap());
    match game.value(&numbers, &budget).unwrap() {
        Some(value) => assert_eq!(value, expected, "{name} {part:?}"),
        None => assert!(!expected.is_zero(), "{name} {part:?}"),
    }
    for target in (0..expected.to_u64().unwrap() + 9).filter(|&target| expected != target.into()) {
        let mut moves = Moves::keeping(usize::MAX, &budget);
        let complete = game.moves_to(&numbers, &target.into(), &mut moves).unwrap();
        let found: BTreeSet<_> = moves.kept.iter().map(|(left, _)| words(left).unwrap()).collect();
        let options = solver.options_of_value(&part.to_vec(), &target.into()).unwrap();
        let options: BTreeSet<_> = options.iter().map(|sum| sum.concat()).collect();
        assert_eq!(moves.count, found.len().into(), "{name} {part:?} to {target}");
        if complete {
            assert_eq!(found, options, "{name} {part:?} to {target}");
        }
        assert!(
            found.is_subset(&options) && (target > 0 || !found.is_empty()),
            "{name} {part:?} to {target}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn moore(most in 1..4u64, heaps in vec(0..7u64, 1..5)) {
        check(Moore { most }, &heaps);
    }

    #[test]
    fn staircase(stairs in vec(0..5u64, 1..6)) {
        check(Staircase, &stairs);
    }

    #[test]
    fn silver_dollar(cells in btree_set(1..15u64, 1..6).prop_map(Vec::from_iter).prop_shuffle()) {
        check(SilverDollar, &cells);
    }

    #[test]
    fn lasker(heap in 0..130u64) {
        check(Lasker, &[heap]);
    }

    #[test]
    fn multiple_nim(factor in 1..7u8, numbers in vec(0..60u64, 1..3)) {
        check(MultipleNim { factor: factor.into() }, &numbers);
    }

    #[test]
    fn fraenkel(slack in 1..6u8, x in 0..30u64, y in 0..30u64) {
        check(Fraenkel { slack: slack.into() }, &[x, y]);
    }

    #[test]
    fn interval(least in 1..9u64, more in 0..20u64, heap in 0..120u64) {
        check(Interval { least, most: least + more }, &[heap]);
    }

    #[test]
    fn euclid(x in 0..200u64, y in 0..60u64) {
        check(Euclid, &[x, y]);
    }

    #[test]
    fn coins_in_a_row(line in select(&Line::ALL[..]), heads in vec(0..10u64, 1..5)) {
        check(Coins(vec![line]), &heads);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn coins_on_a_grid(lines in vec(select(&Line::ALL[..]), 2), heads in vec([0..5u64, 1..4u64], 1..4)) {
        check(Coins(lines), &heads.concat());
    }
}

#[test]
fn moores_moves_are_all_those_that_lower_few_enough_heaps() {
    let (heaps, mut found) = ([2, 0, 3, 1], BTreeSet::new());
    Moore { most: 2 }
        .options(&heaps, &mut |left| {
            assert!((1..=2).contains(&(0..4).filter(|&at| left[at] < heaps[at]).count()));
            assert!(found.insert(left.to_vec()));
            Ok(())
        })
        .unwrap();
    assert_eq!(found.len(), (2 + 3 + 1) + (2 * 3 + 2 + 3));
}

#[test]
fn misere_euclid_is_the_plain_searchs() {
    let (game, budget) = (super::game::ClassicEngine(Euclid), Budget::new());
    for (x, y) in (0..40u8).flat_map(|x| (0..40u8).map(move |y| (x, y))) {
        let part = [x.into(), y.into()];
        let found = super::misere::solve(&game, &[(0, &part)], &budget).unwrap().unwrap();
        let plain = crate::search::misere::solve(&[&game], &[(0, &part)], &budget).unwrap();
        assert_eq!((found.entry, found.moves), (plain.entry, plain.moves), "{x} {y}");
    }
}
