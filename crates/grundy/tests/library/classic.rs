use std::cell::RefCell;

use grundy::{ErrorKind, Natural, Nimber, Solver, Winner};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::oracle::{Moves, Part, check, solve};
use crate::shared;
use crate::testing::seeded;

fn part() -> impl Strategy<Value = Part> {
    prop_oneof![
        (1..12u64, 0..70u64).prop_map(|(most, heap)| Part::Bash { most, heap }),
        (0..70u64).prop_map(Part::Nim),
        (0..90u64, 0..90u64).prop_map(|(x, y)| Part::Wythoff(x, y)),
        (0..4u64, 0..400u64).prop_map(|(x, y)| Part::Wythoff(x, y)),
    ]
}

#[test]
fn every_small_position_agrees_with_the_plain_solver() {
    let mut solver = Solver::new(Moves);
    for a in 0..40 {
        for b in 0..40 {
            check(&mut solver, &[Part::Bash { most: a + 1, heap: b }]);
            check(&mut solver, &[Part::Nim(a), Part::Nim(b), Part::Nim(a * b % 23)]);
            check(&mut solver, &[Part::Wythoff(a, b)]);
        }
    }
}

#[test]
fn sums_agree_with_the_plain_solver() {
    let solver = RefCell::new(Solver::new(Moves));
    proptest!(seeded(1500), |(parts in vec(part(), 1..5))| check(&mut solver.borrow_mut(), &parts));
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The losing pairs are the numbers whose Zeckendorf form ends in an even run of zeros, each
    /// with its shift. That uses neither a square root nor the quadratic.
    #[test]
    fn huge_losing_pairs_lose_and_their_neighbours_win(gaps in vec(2..6usize, 0..120), start in 0..9usize) {
        let mut fibonacci = vec![Natural::from(1u8), Natural::from(2u8)];
        (0..700).for_each(|i| fibonacci.push(&fibonacci[i] + &fibonacci[i + 1]));
        let (mut place, mut a, mut b) = (2 * start, Natural::ZERO, Natural::ZERO);
        for gap in gaps.into_iter().chain([0]) {
            (a, b, place) = (a + &fibonacci[place], b + &fibonacci[place + 1], place + gap);
        }
        prop_assert_eq!(solve(&format!("wythoff {b} {a}")).winner(), Winner::Second);
        for (x, y) in [(7u64, 0u64), (0, 1), (1, 1), (2, 0), (1u64 << 40, 1 << 40)] {
            let verdict = solve(&format!("wythoff {} {}", &a + x, &b + y));
            let left: Vec<_> = verdict.winning_moves().iter().map(|m| m.to().to_string()).collect();
            let pair = format!("wythoff {a} {b}");
            prop_assert!(left.contains(&pair));
            prop_assert!(left.iter().all(|to| solve(to).winner() == Winner::Second));
        }
    }
}

#[test]
fn wythoff_matches_the_published_sequences() {
    let value = |x: u64, y: u64| solve(&format!("wythoff {x} {y}")).value().unwrap().clone();
    for (n, term) in shared::sequence("wythoff-diagonal") {
        assert_eq!(value(n, n), term.into());
    }
    for (n, term) in shared::sequence("wythoff-row10") {
        assert_eq!(value(10, n), term.into());
    }
    for (n, partner) in shared::sequence("wythoff-pairs") {
        assert_eq!(value(n, partner), Nimber::ZERO);
    }
}

#[test]
fn wythoff_is_right_where_doubles_fail() {
    assert_eq!(solve("wythoff 165580140 267914295").winner(), Winner::Second);
    for row in shared::rows("reference/wythoff-double.tsv") {
        let (a, b) = (&row[0], &row[1]);
        assert_eq!(solve(&format!("wythoff {a} {b}")).winner(), Winner::Second);
        assert_eq!(solve(&format!("wythoff {a}+1 {b}+1")).winner(), Winner::First);
    }
}

#[test]
fn values_past_a_machine_word_are_exact() {
    assert_eq!(solve("nim 2^64 1").value().unwrap().to_string(), "18446744073709551617");
    assert_eq!(solve("bash:2^64-1 2^65").winner(), Winner::Second);
    assert_eq!(solve("bash:6 10^100").value(), Some(&4.into()));
    assert_eq!(solve("wythoff 0 10^30 + nim 10^30").winner(), Winner::Second);
}

#[test]
fn a_sum_claims_no_more_than_is_known_of_a_huge_wythoff_part() {
    let huge = "wythoff 10^30 10^31";
    assert_eq!(solve(huge).value(), None);
    assert_eq!(solve(&format!("{huge} + {huge}")).winner(), Winner::Second);

    let beside_zero = solve(&format!("{huge} + nim 5 5"));
    assert_eq!((beside_zero.winner(), beside_zero.value()), (Winner::First, None));
    assert_eq!((beside_zero.winning_moves().len(), beside_zero.winning_move_count()), (1, None));

    let error = grundy::solve(&format!("{huge} + nim 5").parse().unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfReach);
}

#[test]
fn long_numbers_are_cut_short_in_sentences() {
    let reason = solve("bash:6 123456789012*10^500+42").reason().to_owned();
    assert!(reason.starts_with("1234567890...0000000042 (512 digits) mod 7"), "{reason}");
}
