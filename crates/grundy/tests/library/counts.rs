//! Counts at full size against published figures, and runs of heaps against their heaps one by one.

use grundy::{
    Certainty, CountQuery, ErrorKind, Integer, Natural, Notation, Position, Query, Ruleset, Winner,
};

const DOUBLING: &str = "(n, cap) -> (n - t, 2 * t) for t in 1..min(n, cap)";
const COINS: &str =
    "(x, *r) -> (y, *r) for y in 1..x - 1; (*l, x, z, *r) -> (*l, x, y, *r) for y in x + 1..z - 1
    where (*a) if all(a[i] > (a[i - 1] if i else 0) for i in 0..len(a) - 1)";
const STAIRS: &str = "(*l, x, y, *r) -> (*l, x + k, y - k, *r) for k in 1..y";

fn game(text: &str) -> Ruleset {
    Notation::new().game(text).unwrap()
}

fn count(text: &str, query: CountQuery) -> String {
    query.count(&game(text)).unwrap().to_string()
}

#[test]
fn the_published_counts_hold() {
    // Luogu P6791, and Project Euler's problem 301 at a larger size.
    let openings = CountQuery::over("n=1..10^18").start("(n, 1000)").misere(true).winning(true);
    assert_eq!(count(DOUBLING, openings.clone()), "999266862564142595");
    assert_eq!(count("fibonacci-nim", openings), "999266862564142595");
    assert_eq!(count("nim", CountQuery::over("n=1..2^40").start("(n, 2 * n, 3 * n)")), "267914296");
    // Project Euler's problem 325.
    let cone = CountQuery::over("a=1..10^4,b=1..10^4").condition("a < b").sum("a + b");
    assert_eq!(cone.tally(&game("euclid")).unwrap().sum(), Some(&230_312_207_313u64.into()));
    // Luogu P5363.
    assert_eq!(count(COINS, CountQuery::new(3, 10).winning(true)), "100");
    let layouts =
        CountQuery::new(50, 150_000).winning(true).conjecture(true).modulo(1_000_000_009u32);
    let found = layouts.tally(&game(COINS)).unwrap();
    assert_eq!(
        (found.count(), found.certainty()),
        (&415_077_497u32.into(), Certainty::Conjectured)
    );
}

#[test]
fn floor_sums_and_an_automaton_agree_on_wythoffs_pairs_far_out() {
    let rule = "(a, b) -> (a - k, b) for k in 1..a; (a, b) -> (a, b - k) for k in 1..b; (a, b) -> (a - k, b - k) for k in 1..a";
    let query = CountQuery::over("a=7..10^100,b=0..3*10^99").sum("a - 5 * b");
    let [built_in, proved] = ["wythoff", rule].map(|text| query.tally(&game(text)).unwrap());
    assert_ne!(built_in.method(), proved.method());
    assert_eq!((built_in.count(), built_in.sum()), (proved.count(), proved.sum()));
    assert!(*proved.count() > Natural::from(10u8).pow(99) && proved.sum() < Some(&Integer::ZERO));
}

#[test]
fn tuples_of_heaps_agree_with_a_range_for_each() {
    for text in [
        "kayles",
        "subtract:1,3,4",
        "subtract-square",
        "n -> n - 1; n -> n / 2 if n > 0; where n != 9",
    ] {
        for (winning, first, last) in [(false, 0, 400), (true, 211, 333), (true, 3, 20)] {
            let tuples = CountQuery::over(&format!("n={first}..{last}")).heaps(2).winning(winning);
            let pairs =
                CountQuery::over(&format!("x={first}..{last},y={first}..{last}")).winning(winning);
            assert_eq!(count(text, tuples), count(text, pairs), "{text}");
        }
    }
    // Any two different heaps have just one third, which is no larger than 2^60 - 1.
    let most = (1u64 << 60) - 1;
    assert_eq!(
        count("nim", CountQuery::new(3, most)),
        (u128::from(most) * u128::from(most - 1)).to_string()
    );
    assert_eq!(count("nim", CountQuery::new(2, 9).misere(true)), "8");
    assert_eq!(count("moore:2", CountQuery::new(3, 20)), "20");
    let odd = CountQuery::over("n=1..30").heaps(3).condition("n % 3 > 0");
    let each = CountQuery::over("x=1..30,y=1..30,z=1..30").condition("x * y * z % 3 > 0");
    assert_eq!(count("nim", odd), count("nim", each));
}

#[test]
fn a_parameter_may_have_a_range_and_a_draw_is_not_counted() {
    let due: u64 = (1..=9).map(|m| 10u64.pow(15) / (m + 1)).sum();
    assert_eq!(
        count("n -> n - k for k in 1..m", CountQuery::over("m=1..9,n=1..10^15")),
        due.to_string()
    );
    let [losing, winning] = [false, true].map(|winning| {
        count("n -> n - 2; n -> n if n % 2 == 1", CountQuery::over("n=0..99").winning(winning))
    });
    assert_eq!((&losing[..], &winning[..]), ("25", "25"));
}

#[test]
fn lists_of_one_length_are_counted_by_their_law_as_by_their_table() {
    for winning in [false, true] {
        let query = CountQuery::new(6, 11).winning(winning);
        let by_law = query.clone().conjecture(true).tally(&game(COINS)).unwrap();
        assert_eq!(
            (by_law.count().to_string(), by_law.certainty()),
            (count(COINS, query), Certainty::Conjectured)
        );
    }
    // Of five stairs two count, and of twenty-one, ten.
    let stairs = |length| CountQuery::over("n=2..5").heaps(length);
    assert_eq!(count(STAIRS, stairs(5)), "256");
    let of_ten: u64 = count("nim", stairs(10)).parse().unwrap();
    assert_eq!(count(STAIRS, stairs(21).conjecture(true)), (of_ten * 4u64.pow(11)).to_string());
}

#[test]
fn a_malformed_count_is_refused() {
    for (text, query) in [
        ("nim", CountQuery::over("n")),
        ("nim", CountQuery::over("a=1..9,b=a..9")),
        ("nim", CountQuery::over("n=1..9,n=1..9")),
        ("nim", CountQuery::over("n=1..10^1001")),
        ("nim", CountQuery::over("n=1..9").sum("m")),
        ("nim", CountQuery::over("n=1..9").modulo(0u8)),
        ("nim", CountQuery::over("n=1..9").heaps(2).sum("n")),
        ("wythoff", CountQuery::over("n=1..9")),
        (DOUBLING, CountQuery::over("x=1..9,n=1..9")),
        (STAIRS, CountQuery::over("n=1..9")),
        ("n -> n - k", CountQuery::over("n=1..9")),
    ] {
        assert_eq!(query.count(&game(text)).unwrap_err().kind(), ErrorKind::Input, "{query:?}");
    }
    let far = CountQuery::over("n=1..10^18")
        .count(&game("n -> n - d for d in divisors(n) if d < n"))
        .unwrap_err();
    assert!(far.hint().unwrap().contains("--conjecture"), "{far}");
}

#[test]
fn a_run_of_heaps_is_the_sum_of_its_heaps() {
    let mut rng = fastrand::Rng::with_seed(1);
    for text in
        ["nim", "bash:6", "bash:70000", "kayles", "allbut:2,3,7", "lasker", "subtract-square"]
    {
        for _ in 0..3 {
            let (first, last) = (rng.u32(..9000), rng.u32(110_000..115_000));
            let run = Query::new()
                .moves(3)
                .solve(&format!("{text} 7 {first}..{last}").parse().unwrap())
                .unwrap();
            let heaps = Position::new(game(text), [7].into_iter().chain(first..=last)).unwrap();
            let spelled = (text == "nim").then(|| Query::new().moves(0).solve(&heaps).unwrap());
            let table = grundy::TableQuery::new().compute(&game(text), last.into()).unwrap();
            let value = |heap: &Natural| {
                if let Some(grundy::Entry::Value(value)) = table.get(&[heap.try_into().unwrap()]) {
                    value
                } else {
                    panic!()
                }
            };
            let due = heaps.numbers().fold(0, |total, heap| total ^ value(heap));
            assert_eq!(run.value().unwrap().to_u64(), Some(due), "{text} {first}..{last}");
            assert_eq!(run.winning_moves().is_empty(), due == 0, "{text} {first}..{last}");
            assert!(
                spelled
                    .is_none_or(|spelled| spelled.winning_move_count() == run.winning_move_count())
            );
            for winning in run.winning_moves() {
                let typed: Position = winning.to().to_string().parse().unwrap();
                assert_eq!(
                    Query::new().moves(0).solve(&typed).unwrap().winner(),
                    Winner::Second,
                    "{winning}"
                );
            }
        }
    }
    let long: Position = "nim 3 5..10^16".parse().unwrap();
    assert!(
        long.moves(9, &grundy::Budget::new()).is_err()
            && Query::new().misere(true).solve(&long).is_err()
    );
    assert_eq!("nim 2..4".parse::<Position>().unwrap(), "nim 2 3 4".parse().unwrap());
    assert_eq!(
        grundy::solve(&"nim 5..10^16".parse().unwrap()).unwrap().value().unwrap().to_u64(),
        Some(10u64.pow(16) ^ 4)
    );
    assert!(
        "nim 4..2".parse::<Position>().is_err() && "wythoff 1..10^9".parse::<Position>().is_err()
    );
}

#[test]
fn a_start_that_is_never_a_position_is_refused() {
    let error = CountQuery::over("a=1..5").start("(a, a, a)").count(&game("rugs")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input, "{error}");
}

#[test]
fn a_formula_that_is_proved_counts_as_a_theorem() {
    let bash = Notation::new().set("m=1000003").unwrap();
    let bash = bash.game("(n, spare) -> (n - t, spare) for t in 1..m").unwrap();
    let query = CountQuery::over("n=10^12..1000002000000").start("(n, 0)");
    let found = query.conjecture(true).tally(&bash).unwrap();
    assert_eq!((found.count(), found.certainty()), (&2u8.into(), Certainty::Proved));
}

#[test]
fn a_rule_with_one_huge_range_of_takes_has_its_formula() {
    let bash = Notation::new().set("k=10^9").unwrap().game("n -> n - t for t in 1..k").unwrap();
    let found = CountQuery::over("n=0..10^18").tally(&bash).unwrap();
    assert_eq!((found.count(), found.certainty()), (&1_000_000_000u32.into(), Certainty::Proved));
    let multiples = CountQuery::over("n=0..100").start("(n * 1000000001)");
    assert_eq!(multiples.count(&bash).unwrap(), 101u8.into());
    let certificate = grundy::LawQuery::new().find(&bash).unwrap().certificate().unwrap().clone();
    assert!(certificate.verify(&grundy::Budget::new()).unwrap().holds());
}

#[test]
fn a_condition_may_use_the_sets_of_the_rule() {
    let takes = Notation::new().set("S={1,2,6}").unwrap().game("n -> n - t for t in S").unwrap();
    let query = CountQuery::over("n=1..10").condition("n - 1 in S");
    assert_eq!(query.tally(&takes).unwrap().count(), &2u8.into());
}

#[test]
fn a_guess_for_small_parameters_must_hold_for_the_one_that_is_set() {
    let rule = "n -> n - t for t in 1..k if t <= 500; where n >= 1";
    let capped = Notation::new().set("k=1000").unwrap().game(rule).unwrap();
    let found = CountQuery::over("n=0..10^15").conjecture(true).tally(&capped).unwrap();
    assert_eq!(found.count(), &1_996_007_984_032u64.into());
}

#[test]
fn a_position_past_a_limit_is_not_left_out() {
    let bars = CountQuery::over("n=1..12").start("(10**n)").condition("n == 1 or n == 12");
    assert_eq!(bars.count(&game("chomp")).unwrap_err().kind(), ErrorKind::OutOfReach);
}

#[test]
fn far_heaps_of_a_rule_with_few_takes_are_searched() {
    let multiples = CountQuery::over("n=1..20").start("n * 10**9");
    assert_eq!(count("n -> n - t for t in {10**9, 3 * 10**9 + 1}", multiples), "9");
}

#[test]
fn a_theorem_counts_a_vast_range_unasked() {
    let bash = Notation::new().set("m=2003").unwrap();
    let bash = bash.game("(n, spare) -> (n - t, spare) for t in 1..m").unwrap();
    let found = CountQuery::over("n=1..10^15").start("(n, 0)").tally(&bash).unwrap();
    assert_eq!(found.count(), &(10u64.pow(15) / 2004).into());
}
