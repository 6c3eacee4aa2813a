//! Every engine, kernel and theorem against the mex rule.

use proptest::collection::vec;
use proptest::prelude::*;

use super::sequence::{Sequence, Watch};
use super::sparse::Sparse;
use super::*;
use crate::base::{Budget, Kernel};
use crate::catalog::Ruleset;
use crate::game::{Engine, Need};
use crate::math::{Endless, Natural, Nimber, Period, ValueSet, Values};
use crate::query::Query;
use crate::search::Solver;
use crate::testing::seeded;

/// The plain solver's rule on an array, which is quick enough for thousands of heaps.
fn plain(game: &HeapGame, len: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..len as u64 {
        let mut seen = ValueSet::default();
        let mut mark = |left: &[u64]| {
            seen.insert(left.iter().fold(0, |sum, &heap| sum ^ values[heap as usize]).into());
            Ok(())
        };
        game.options(&heap, &mut mark).unwrap();
        values.push(seen.mex() as u32);
    }
    values
}

fn computed(game: &HeapGame, len: usize, watch: Watch, budget: &Budget) -> Sequence {
    let mut sequence = Sequence::new(game, watch, budget).unwrap();
    sequence.reach(len, None, budget).unwrap();
    sequence
}

fn all(values: &Values) -> Vec<u32> {
    values.range(0..values.len()).collect()
}

fn budgets() -> impl Iterator<Item = Budget> {
    Kernel::available().flat_map(|kernel| [1, 3].map(|n| Budget::new().kernel(kernel).threads(n)))
}

fn assert_plain(game: &HeapGame, len: usize) {
    let expected = plain(game, len);
    for budget in budgets() {
        let found = all(computed(game, len, Watch::Never, &budget).values());
        let first_wrong = (0..len).find(|&heap| found[heap] != expected[heap]);
        assert_eq!(first_wrong, None, "{game} with {budget:?}");
    }
}

fn coded(code: &str) -> HeapGame {
    HeapGame::Code(code.parse().unwrap())
}

fn code(radix: u8, most_digits: usize) -> impl Strategy<Value = HeapGame> {
    let first = prop_oneof![5 => Just(0), 1 => (1..radix / 4).prop_map(|digit| 4 * digit)];
    (first, vec(0..radix, 1..=most_digits))
        .prop_map(|(first, rest)| HeapGame::Code(Code::new([vec![first], rest].concat())))
}

fn ranges(largest: u64, longest: u64) -> impl Strategy<Value = Ranges> {
    let range = (1..largest, prop_oneof![3 => Just(0), 1 => 0..longest]);
    vec(range.prop_map(|(least, more)| least..=least + more), 1..7).prop_map(Ranges::new)
}

fn small_game() -> impl Strategy<Value = HeapGame> {
    prop_oneof![
        code(8, 3),
        code(16, 2),
        ranges(12, 4).prop_map(|takes| HeapGame::Subtract(Takes::Finite(takes))),
        ranges(12, 3).prop_map(HeapGame::AllBut),
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn octal_engines_give_the_plain_values(game in code(8, 4)) {
        assert_plain(&game, 9500);
    }

    /// The sparse engine must be right however poor its space, when most rounds roll back.
    #[test]
    fn the_sparse_engine_rolls_back_to_the_plain_values(game in code(8, 3)) {
        let (HeapGame::Code(code), expected) = (&game, plain(&game, 4500)) else { unreachable!() };
        for budget in budgets() {
            let mut values = Values::default();
            values.extend(&expected[..Sparse::LEAST_START], &budget).unwrap();
            let Some(space) = SparseSpace::find(code, &values, values.len(), values.len()) else { break };
            let mut engine = Sparse::new(code.clone(), space, &values, budget.chosen_kernel());
            while values.len() < expected.len() {
                engine.advance(&mut values, expected.len(), &budget).unwrap();
            }
            prop_assert!(all(&values) == expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn hexadecimal_games_give_the_plain_values(game in code(16, 3)) {
        assert_plain(&game, 200);
    }

    #[test]
    fn subtraction_games_give_the_plain_values(takes in ranges(150, 300)) {
        assert_plain(&HeapGame::Subtract(Takes::Finite(takes)), 2000);
    }

    #[test]
    fn all_but_games_give_the_plain_values(barred in ranges(40, 9)) {
        assert_plain(&HeapGame::AllBut(barred), 800);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_proved_period_lasts_and_is_the_least(game in small_game()) {
        let budget = Budget::new();
        let sequence = computed(&game, 700, Watch::Closely, &budget);
        if let Some((Period { start, length, saltus }, _)) = sequence.proved() {
            let values = all(computed(&game, 3000, Watch::Never, &budget).values());
            let holds = |n: usize| values[n + length] == values[n] + saltus;
            prop_assert!((start..values.len() - length).all(holds));
            prop_assert!(start == 0 || !holds(start - 1));
            for shorter in 1..length {
                let rise = |n: usize| values[n + shorter].wrapping_sub(values[n]);
                prop_assert!((start..start + length).any(|n| rise(n) != rise(start)));
            }
        }
    }

    #[test]
    fn winning_moves_are_the_plain_solvers(game in small_game(), heaps in vec(0..110u64, 1..3)) {
        let ruleset: Ruleset = game.to_string().parse().unwrap();
        let position = crate::catalog::Position::new(ruleset, heaps.clone()).unwrap();
        let verdict = Query::new().moves(usize::MAX).explain(true).solve(&position).unwrap();
        let moves = verdict.winning_moves().iter();
        let mut found: Vec<Vec<u64>> =
            moves.map(|m| m.to().numbers().map(|n| n.try_into().unwrap()).collect()).collect();
        let mut expected = Solver::new(game).winning_moves(&heaps).unwrap();
        found.sort();
        expected.sort();
        prop_assert_eq!(verdict.winning_move_count(), Some(&Natural::from(expected.len())));
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn every_hexadecimal_code_of_two_digits_keeps_its_proved_saltus() {
    let (budget, mut rising) = (Budget::new(), 0);
    for number in 1..256 {
        let game = coded(&format!(".{number:02x}"));
        let sequence = computed(&game, 600, Watch::Closely, &budget);
        if sequence.proved().is_some_and(|(period, _)| period.saltus > 0) {
            let values = all(computed(&game, 4000, Watch::Never, &budget).values());
            assert!((0..4000).all(|n| sequence.value(&n.into()) == values[n].into()), "{game}");
            rising += 1;
        }
    }
    assert!(rising >= 20, "only {rising} games tested Austin's theorem");
}

#[test]
fn late_rare_heaps_and_unequal_splits_give_the_plain_values() {
    assert_plain(&coded("0.6"), 24_000);
    assert_plain(&HeapGame::Code(Code::grundys_game()), 24_000);
}

/// Rounds are long enough for threads only far past what the plain solver reaches in a test.
#[test]
fn helpers_with_far_taps_change_no_value() {
    for game in ["0.6", "0.161", "4.404"].map(coded) {
        let values = |threads| {
            all(computed(&game, 400_000, Watch::Never, &Budget::new().threads(threads)).values())
        };
        let alone = values(1);
        assert!([2, 5].iter().all(|&threads| values(threads) == alone), "{game}");
    }
}

#[test]
fn endless_sets_give_the_plain_values() {
    for set in [Endless::Squares, Endless::Primes, Endless::Fibonacci] {
        assert_plain(&HeapGame::Subtract(Takes::Endless(set)), 2500);
    }
}

#[test]
fn values_are_widened_and_never_wrapped() {
    // Values pass 2^8 and 2^10, where the filter turns a page.
    assert_plain(&coded(&format!("0.{}7", "3".repeat(999))), 3500);
    assert_plain(&HeapGame::Subtract(Takes::Finite("1..1500,1502,4000".parse().unwrap())), 5000);
    let game = HeapGame::Subtract(Takes::Finite("1..70000".parse().unwrap()));
    let values = all(computed(&game, 150_000, Watch::Never, &Budget::new()).values());
    assert!((0..).zip(values).all(|(heap, value)| value == heap % 70_001));
}

#[test]
fn thousands_of_scattered_takes_give_the_plain_values() {
    let mut random = fastrand::Rng::with_seed(1);
    // Flags start at the value 640, and past 1,024 they work with no marks.
    let takes = (1..14_000).filter(|_| random.bool()).map(|take| take..=take);
    let game = HeapGame::Subtract(Takes::Finite(Ranges::new(takes)));
    assert!(plain(&game, 15_000).iter().any(|&value| value > 1100));
    assert_plain(&game, 15_000);
}

#[test]
fn each_kernel_searches_splits_among_hundreds_of_values() {
    let game = coded("0.04");
    assert!(plain(&game, 14_000).iter().any(|&value| value >= 256));
    assert_plain(&game, 20_000);
}

fn subtract_square() -> HeapEngine {
    HeapEngine::new(HeapGame::Subtract(Takes::Endless(Endless::Squares)))
}

#[test]
fn a_sieve_gives_each_heap_its_own_winner() {
    let (game, heaps) = (subtract_square(), [1u32, 2, 5_000_000].map(Natural::from));
    let parts: Vec<_> = heaps.chunks(1).collect();
    let study = game.study(&parts, Need::Winner, &Budget::new()).unwrap();
    let values: Vec<_> = parts.iter().map(|part| study.value(part)).collect();
    assert_eq!(values, [None, Some(Nimber::ZERO), None]);
}

#[test]
fn a_heap_past_every_index_is_refused_by_its_true_size() {
    let (game, heap) = (subtract_square(), Natural::from(10u8).pow(30));
    for need in [Need::Winner, Need::Value] {
        let error = game.study(&[std::slice::from_ref(&heap)], need, &Budget::new()).err().unwrap();
        assert!(error.to_string().contains(&(&heap + 1u8).to_string()), "{error}");
    }
}
