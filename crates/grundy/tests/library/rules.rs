use std::fs::File;
use std::time::Duration;

use grundy::{
    Budget, CountQuery, Entry, Error, ErrorKind, Natural, Notation, Query, Ruleset, TableQuery,
    Verdict, Winner,
};

use crate::heap::values;
use crate::shared;

fn solve(rule: &str, numbers: &str) -> Result<Verdict, Error> {
    let budget = Budget::new().time_limit(Duration::from_secs(20)).memory_limit(64 << 20);
    let position = Notation::new().position([rule].into_iter().chain(numbers.split(' ')))?;
    Query::new().explain(true).budget(budget).solve(&position)
}

fn evaluate(expression: &str) -> i64 {
    // The only move from heap 0 leads to the expression's value, and it ends the game.
    let verdict = solve(&format!("n -> 1000 + ({expression}) if n == 0"), "0").unwrap();
    i64::try_from(verdict.winning_moves()[0].to().numbers().next().unwrap()).unwrap() - 1000
}

#[test]
fn the_published_answers_hold() {
    for row in shared::rows("rules/answers.tsv") {
        let [rule, set, numbers, value, winner, basis] = &row[..] else { panic!("{row:?}") };
        if basis == "table" || ["bash", "kayles", "window"].contains(&&rule[..]) {
            let notation = Notation::new().files(|path| File::open(path));
            let notation = if set.is_empty() { notation } else { notation.set(set).unwrap() };
            let path = shared::path(&format!("rules/{rule}.game")).unwrap();
            let words = [path.to_str().unwrap()].into_iter().chain(numbers.split(' '));
            let verdict = grundy::solve(&notation.position(words).unwrap()).unwrap();
            assert_eq!(
                (&verdict.value().unwrap().to_string(), &verdict.winner().to_string()),
                (value, winner),
                "{row:?}"
            );
        }
    }
}

#[test]
fn arithmetic_is_pythons() {
    for (expression, value) in [
        ("-7 / 2", -4),
        ("7 // -2", -4),
        ("-7 % 3", 2),
        ("7 % -3", -2),
        ("-2 ** 2", -4),
        ("2 ** 3 ** 2", 512),
        ("1 + 2 << 3", 24),
        ("1 | 6 xor 3 & 2", 5),
        ("3 > 2 > 1", 1),
        ("1 < 3 < 2", 0),
        ("not 1 == 2", 1),
        ("0 or 5", 5),
        ("0 and 1 / 0", 0),
        ("-9 >> 1", -5),
        ("(-1) ** 1001", -1),
        ("gcd(12, -18, 8)", 2),
        ("isqrt(99) + abs(-2)", 11),
        ("popcount(7) + ctz(8) + bitlen(255)", 14),
        ("is_prime(97) + is_prime(91)", 1),
        ("max(digits(1947))", 9),
        ("min(digits(0))", 0),
        ("max(primes(100))", 97),
        ("max(fibonacci(100))", 89),
        ("max(powers(3, 100))", 81),
        ("min(squares(5))", 1),
        ("6 in divisors(12)", 1),
        ("0 in divisors(0)", 0),
        ("1000003 in divisors(1000003 * 1000033)", 1),
        ("max(3..8) - min({4, 2})", 6),
        ("1e2", 100),
    ] {
        assert_eq!(evaluate(expression), value, "{expression}");
    }
}

#[test]
fn errors_name_the_place_the_cause_and_the_mend() {
    for (rule, line, column, cause, hint) in [
        ("n -> n - 2 ^ 2", 1, 12, "`^`", "`**`"),
        ("n -> n - k for k in 1..m", 1, 24, "`m` has no value", "--set m="),
        ("n -> n - k for k in sqaures(n)", 1, 21, "no function", "`squares`"),
        ("n -> n - k if k > 1 for k in 1..3", 1, 15, "outside its `for`", ""),
        ("n -> n - 1\r\n(a, b) -> (a, 0)", 2, 1, "2 numbers", "same length"),
        ("(a, b) -> a - 1", 1, 11, "1 number", "same length"),
        ("n -> n - 1\nn -> 9 / (n - 3) - 9", 2, 6, "division by zero at n = 3", "`if`"),
        ("n -> n - 1; n -> n - (n << 62)", 1, 22, "64 bits at n = 5", ""),
        ("n -> n - 1 if ctz(n) < 9", 1, 15, "ctz(0)", ""),
        ("n -> n - 1 if n = 2", 1, 17, "`=`", "`==`"),
        ("n -> n - 2k", 1, 10, "`*`", ""),
        ("n -> (n - 1", 1, 12, "the rule ends", ""),
        ("n -> n - k for k in 3", 1, 21, "a set", "`1..n`"),
        ("n -> n - 1; where n != 5", 1, 19, "5 is not a position", ""),
    ] {
        let error = solve(rule, "5").unwrap_err();
        let place = error.place().unwrap();
        assert_eq!(
            (error.kind(), place.line, place.column),
            (ErrorKind::Input, line, column),
            "{error}"
        );
        assert!(
            error.to_string().contains(cause) && error.hint().unwrap_or("").contains(hint),
            "{error}"
        );
        let marks = error.excerpt().unwrap().lines().nth(1).unwrap();
        assert_eq!(marks.find('^'), Some(column as usize - 1));
    }
}

#[test]
fn full_width_punctuation_means_the_same() {
    let query = TableQuery::new();
    let typed = "（ａ，b）－＞（a－k，b） for k in １。。a；（a，b）→【（a，b－1）】　if b≥1";
    assert_eq!(
        values(typed, 9, &query),
        values("(a, b) -> (a - k, b) for k in 1..a; (a, b) -> (a, b - 1)", 9, &query)
    );
}

#[test]
fn nesting_and_length_have_limits() {
    let nested = |open: &str, close: &str, depth| {
        format!("n -> {}n - 1{}", open.repeat(depth), close.repeat(depth))
    };
    for (open, close) in [
        ("(", ")"),
        ("abs(", ")"),
        ("- - ", ""),
        ("", " + 0"),
        ("min(n, ", ")"),
        ("max({", "})"),
        ("1 ** ", ""),
        ("not ", ""),
    ] {
        assert!(nested(open, close, 30).parse::<Ruleset>().is_ok(), "{open}");
        let error = nested(open, close, 5000).parse::<Ruleset>().unwrap_err();
        assert!(error.to_string().contains("limit"), "{error}");
    }
    for rule in [
        nested("(0 < ", " < 9)", 40),
        format!("n -> [n - 1]{}", " * 1".repeat(5000)),
        format!("n -> 0{}", " if 1".repeat(99)),
        "n -> 0;".repeat(10_000),
    ] {
        assert!(rule.parse::<Ruleset>().unwrap_err().to_string().contains("limit"));
    }
    let deepest = format!("n -> n - k for k in 1..9 if {}k{}", "abs(".repeat(98), ")".repeat(98));
    assert_eq!(solve(&deepest, "25").unwrap().value(), Some(&5.into()));
}

#[test]
fn no_rule_outruns_its_budget() {
    for rule in [
        "n -> n + 1",
        "n -> n + k for k in 1..10**18",
        "n -> 0 for k in 1..10**18 if (n + k) % 7 == 9",
        "n -> 0 for k in 1..10**18 for j in 1..k % 1 if n > 0",
        "n -> n - max(primes(10**18))",
        "n -> n - max(divisors(1000000007 * 1000000009 * n))",
        "n -> [0 for k in 1..10**18 if k < 0] if n > 0",
    ] {
        let budget = Budget::new().time_limit(Duration::from_millis(100)).memory_limit(1 << 20);
        let position = Notation::new().position([rule, "5"]).unwrap();
        let kind = Query::new().budget(budget).solve(&position).unwrap_err().kind();
        assert!(matches!(kind, ErrorKind::Time | ErrorKind::Memory), "{rule}");
    }
}

#[test]
fn few_positions_far_apart_go_in_a_map() {
    // Whoever reaches 2^32 by multiplying wins: the first player from (18^k, 9 x 18^k] below it.
    let multiply = "p -> p * m if p < 2**32 for m in 2..9";
    assert_eq!(solve(multiply, "1").unwrap().winner(), Winner::First);
    assert_eq!(solve(multiply, "2^28").unwrap().winner(), Winner::Second);
    assert_eq!(
        solve("n -> n - 1 if n % 2 == 1; n -> n / 2 if n > 0", "10^18").unwrap().method(),
        "search of the rule"
    );
    assert_eq!(solve("n -> n - 1 if n * n > 0", "1000001").unwrap().winner(), Winner::First);
}

#[test]
fn a_billion_copies_are_not_spelled_out() {
    let verdict = solve("n -> n - 1; n -> [n / 2] * 10**9 if n > 0 and n % 2 == 0", "2").unwrap();
    assert_eq!(verdict.value(), Some(&2.into()));
    assert!(verdict.winning_moves()[0].to_string().contains("[1] * 1000000000"));
}

#[test]
fn a_rule_that_returns_has_draws_unless_it_splits() {
    let rule = "n -> n - 1 if n < 4; n -> 9 - n if n in {4, 5}; n -> 3 if n == 4; n -> n - k for k in {1, 6} if n == 6";
    let table = TableQuery::new().compute(&rule.parse().unwrap(), 6).unwrap();
    let entries: Vec<Entry> = table.entries(2..7).collect();
    assert_eq!(entries, [Entry::Value(0), Entry::Value(1), Entry::Draw, Entry::Draw, Entry::Win]);
    let winner = |numbers| solve(rule, numbers).unwrap().winner();
    assert_eq!(
        ["4", "6", "4 1", "6 1", "6 6"].map(winner),
        [Winner::Draw, Winner::First, Winner::First, Winner::Draw, Winner::Draw]
    );

    let error = solve("n -> [a, n - a] for a in 0..n / 2 if n > 0", "1").unwrap_err();
    assert_eq!(error.to_string(), "play can return to a position: 1 -> 1");
}

#[test]
fn the_first_winning_move_of_a_sum_that_cycles_makes_progress() {
    let verdict = solve("n -> 2 if n == 1; n -> k for k in 0..1 if n == 2", "1 2").unwrap();
    assert_eq!(verdict.winning_moves()[0].to_string(), "move 2 -> 0, leaving 1 0");
}

#[test]
fn bash_as_a_rule_needs_no_table() {
    assert_eq!(solve("n -> n - k for k in 1..10**9", "10^18").unwrap().value(), Some(&1.into()));
}

#[test]
fn parameters_must_be_the_rules_own() {
    let game = |settings, word| Notation::new().set(settings)?.game(word);
    assert!(game("l=2, r=10^3", "n -> n - k for k in l..r").is_ok());
    for (settings, word) in [
        ("m=3", "nim"),
        ("m=3,x=1", "n -> n - m"),
        ("m=3,m=4", "n -> n - m"),
        ("m", "n -> n - m"),
        ("m=2^63", "n -> n - m"),
    ] {
        assert_eq!(game(settings, word).unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn counts_are_those_of_listing_the_tuples() {
    let kayles = values("kayles", 11, &TableQuery::new());
    for heaps in 0..5 {
        let value = |tuple: u64| {
            (0..heaps).fold(0, |sum, at| sum ^ kayles[1 + (tuple / 11u64.pow(at) % 11) as usize])
        };
        let expected = (0..11u64.pow(heaps)).filter(|&tuple| value(tuple) == 0).count();
        let (query, game) = (CountQuery::new(heaps.into(), 11), "kayles".parse().unwrap());
        assert_eq!(query.count(&game).unwrap(), expected.into());
        for modulus in [1usize, 2, 16, 97, 1000] {
            assert_eq!(
                query.clone().modulo(modulus).count(&game).unwrap(),
                (expected % modulus).into()
            );
        }
    }
}

#[test]
fn counts_match_project_euler_560() {
    let coprime = "n -> n - t for t in 1..n if gcd(n, t) == 1".parse().unwrap();
    assert_eq!(CountQuery::new(10, 9).count(&coprime).unwrap(), Natural::from(472_400_303u32));
    let query = CountQuery::new(1000, 999).modulo(1_000_000_007u32);
    assert_eq!(query.count(&coprime).unwrap(), Natural::from(954_021_836u32));
    assert_eq!(
        CountQuery::new(10u64.pow(18), 9).count(&coprime).unwrap_err().kind(),
        ErrorKind::Input
    );
}

#[test]
fn a_count_through_a_period_is_that_of_the_table() {
    for name in ["kayles", "subtract:2,4,7", "bash:5", "allbut:2", "0.4", "treblecross"] {
        let game: Ruleset = name.parse().unwrap();
        for upto in [0, 3, 4999, 5000, 5003] {
            let table = TableQuery::new().compute(&game, upto).unwrap();
            let mut sizes = std::collections::HashMap::<Entry, u64>::new();
            table.entries(1..upto + 1).for_each(|entry| *sizes.entry(entry).or_default() += 1);
            let pairs: u64 = sizes.values().map(|size| size * size).sum();
            assert_eq!(
                CountQuery::new(2, upto).count(&game).unwrap(),
                pairs.into(),
                "{name} {upto}"
            );
        }
    }
    let multiples = CountQuery::new(1, u64::MAX).count(&"subtract:1,2".parse().unwrap());
    assert_eq!(multiples.unwrap(), (u64::MAX / 3).into());
}

#[test]
fn a_chain_has_up_to_100_operators() {
    let chain = |len| format!("n -> n{}", " - 1".repeat(len)).parse::<Ruleset>();
    assert!(chain(100).is_ok() && chain(101).is_err());
}
