use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grundy::{Budget, Error, ErrorKind, Flow, Game, Nimber, Solver, Visitor};

/// A game on numbers, from a function that lists the options.
struct Listed<F>(F);

impl<I: IntoIterator<Item = u64>, F: Fn(u64) -> I> Game for Listed<F> {
    type Position = u64;

    fn options(&self, &n: &u64, visit: &mut impl Visitor<u64>) -> Flow {
        self.0(n).into_iter().try_for_each(|option| visit.position(option))
    }
}

#[test]
fn a_deep_game_does_not_overflow_the_stack() {
    let mut solver = Solver::new(Listed(|n: u64| n.checked_sub(1)));
    assert_eq!(solver.value(&1_000_001).unwrap(), 1.into());
}

#[test]
fn a_wide_game_is_not_listed_once_for_each_option() {
    let mut solver = Solver::new(Listed(|n| if n == 0 { 1..500_000 } else { 0..0 }));
    assert_eq!(solver.value(&0).unwrap(), 1.into());
}

#[test]
fn a_cycle_is_an_error() {
    let error = Solver::new(Listed(|n| [(n + 1) % 5])).value(&0).unwrap_err();
    assert!(error.to_string().contains("can return"), "{error}");
}

#[test]
fn an_endless_game_runs_into_each_limit() {
    let kind =
        |budget| Solver::new(Listed(|n| [n + 1])).budget(budget).value(&0).unwrap_err().kind();
    assert_eq!(kind(Budget::new().time_limit(Duration::from_millis(5))), ErrorKind::Time);
    assert_eq!(kind(Budget::new().memory_limit(1 << 20)), ErrorKind::Memory);

    let flag = Arc::new(AtomicBool::new(false));
    let budget = Budget::new().cancel_on(flag.clone());
    let budget = budget.on_progress(move |p| flag.store(p.done > 5000, Ordering::Relaxed));
    assert_eq!(kind(budget), ErrorKind::Cancelled);
}

#[test]
fn work_goes_on_after_a_spent_budget() {
    let game = Listed(|n: u64| n.saturating_sub(3)..n);
    let mut solver = Solver::new(game).budget(Budget::new().memory_limit(10_000));
    assert!(solver.value(&9999).is_err());
    assert_eq!(solver.budget(Budget::new()).value(&9999).unwrap(), 3.into());
}

#[test]
fn a_games_own_error_comes_through() {
    struct Faulty;
    impl Game for Faulty {
        type Position = ();
        fn options(&self, (): &(), _: &mut impl Visitor<()>) -> Flow {
            Err(Error::new(ErrorKind::Input, "no such board").into())
        }
    }
    assert_eq!(Solver::new(Faulty).value(&()).unwrap_err().to_string(), "no such board");
}

#[test]
fn mex_ignores_order_repeats_and_huge_values() {
    let huge = Nimber::from(grundy::parse_number("10^30").unwrap());
    assert_eq!(Nimber::mex([]), Nimber::ZERO);
    assert_eq!(Nimber::mex([2.into(), huge, 0.into(), u64::MAX.into(), 0.into()]), 1.into());
    assert_eq!(Nimber::mex((0..128).rev().map(Nimber::from)), 128.into());
}
