//! Laws as a person would write them. Each is typed back in every language, and run as code.

use grundy::{
    Budget, Certainty, Entry, Language, Law, LawQuery, Locale, Natural, Notation, TableQuery,
};

use crate::emitted::{self, Argument};
use crate::shared;

fn losing() -> LawQuery {
    LawQuery::new().losing(true)
}

/// The law of `rule`, which must be `statement`, and agree with the table wherever it speaks.
fn states(rule: &str, query: LawQuery, statement: &str) -> Law {
    let game = Notation::new().game(rule).unwrap();
    let law = query.find(&game).unwrap();
    assert_eq!(law.statement(), statement, "{rule}");
    for locale in Locale::all() {
        let statement = law.clone().in_locale(locale).statement().to_string();
        let report = query
            .clone()
            .upto(40)
            .check(&game, &statement)
            .unwrap_or_else(|error| panic!("{statement}: {error}"));
        assert!(report.counterexample().is_none(), "{statement}");
    }
    let (mut rng, mut calls, mut results) = (fastrand::Rng::with_seed(1), Vec::new(), Vec::new());
    for _ in 0..120 {
        let most = 1 << rng.u32(1..12);
        let call: Vec<u64> = law.arguments().iter().map(|_| rng.u64(..most)).collect();
        if let Ok(result) =
            law.evaluate(&Vec::from_iter(call.iter().map(|&x| Natural::from(x))), &Budget::new())
        {
            results.push(u64::try_from(result).unwrap());
            calls.push(call);
        }
    }
    assert!(calls.len() > 9, "{statement}");
    for language in [Language::Cpp, Language::Python, Language::Rust] {
        assert_eq!(
            emitted::run(&law, language, &Argument::numbers(&calls)),
            results,
            "{language:?} {statement}"
        );
    }
    law
}

#[test]
fn remainders_and_comparisons_come_first() {
    states(
        "n -> n - x for x in divisors(n) if x < n",
        losing().upto(2000),
        "n loses exactly when n = 0 or n mod 2 = 1",
    );
    let king = "(r, c) -> (r - 1, c); (r, c) -> (r, c - 1); (r, c) -> (r - 1, c - 1)";
    let law = states(king, losing(), "(r, c) loses exactly when r mod 2 = 0 and c mod 2 = 0");
    assert_eq!(law.certainty(), Certainty::Proved);
    let yama = "(a, b) -> (a - i, b + 1) for i in 2..a; (a, b) -> (a + 1, b - i) for i in 2..b";
    let law = states(
        yama,
        LawQuery::new().upto(63),
        "g(a, b) = 0 if abs(a - b) <= 1, else min(a, b) + 1",
    );
    assert_eq!(law.certainty(), Certainty::Proved);
    states("subtract:1..5000", LawQuery::new(), "g(n) = n mod 5001");
}

#[test]
fn bits_digits_and_factors_have_their_families() {
    let upto = |most| LawQuery::new().upto(most);
    states("n -> [i for i in j..n - 1] for j in 1..n", upto(200), "g(n) = lowbit(n)");
    states(
        "(a, b) -> (i, a - 1 - i) for i in 0..a - 1; (a, b) -> (i, b - 1 - i) for i in 0..b - 1",
        upto(63),
        "g(a, b) = ctz((a | b) + 1)",
    );
    states(
        "(a, b) -> (i, a - i) for i in 1..a - 1; (a, b) -> (i, b - i) for i in 1..b - 1; where a > 0 and b > 0",
        upto(63),
        "g(a, b) = ctz(((a - 1) | (b - 1)) + 1)",
    );
    states(
        "a -> [a - 2 * b, a - b] for b in 1..a / 2",
        losing().upto(1000),
        "a loses exactly when 2 is not in digits(a, 3)",
    );
    let primes = "n -> n - 1 if n > 1; n -> n / d for d in divisors(n) if 1 < d < n";
    states(
        primes,
        losing().upto(5000),
        "n loses exactly when n is in {0, 1, 16, 34, 289} or (n is not in {2, 17} and is_prime(n))",
    );
    let factors =
        "n -> [a, b] for a in divisors(n) if 1 < a < n for b in divisors(n) if a <= b < n";
    states(
        factors,
        upto(300),
        "g(n) = [0, 0, 1, 2, 4, 7, 8, 11, 13][count_of_prime_factors(n)], for count_of_prime_factors(n) <= 8",
    );
    let quarters = "n -> n - i for i in 1..3; n -> n / 4 if n > 0";
    let law =
        states(quarters, losing().upto(3000), "n loses exactly when n = 0 or ctz(n, 4) mod 2 = 1");
    assert_eq!(law.certainty(), Certainty::Proved);
    let thirds = "n -> n - i for i in 1..2; n -> n / 3 if n > 0";
    let law =
        states(thirds, losing().upto(3000), "n loses exactly when n = 0 or ctz(n, 3) mod 2 = 1");
    assert_eq!(law.certainty(), Certainty::Proved);
}

#[test]
fn runs_are_followed_past_the_table() {
    let roots = "n -> y if n > 1 for y in isqrt(isqrt(n - 1)) + 1..isqrt(n)";
    let law = LawQuery::new().upto(2000).find(&roots.parse().unwrap()).unwrap();
    let runs = "g(n) = 0 if n <= 3, else 1 if n <= 15, else 2 if n <= 81, else 0 if n <= 6723, else 3 if n <= 50625, else 1 if n <= 2562991875, else";
    assert!(law.statement().starts_with(runs), "{}", law.statement());
}

#[test]
fn a_law_says_where_it_holds() {
    let takes = "n -> n - t for t in p..q; n -> 0 if 0 < n < p";
    states(
        takes,
        losing().misere(true).upto(127),
        "n loses exactly when 1 <= n mod (p + q) <= p, for p <= q",
    );
    let law = states(
        "n -> n - 1 - 0 / (n - 0) * 0 if n != 1; n -> n - 2 if n > 2",
        LawQuery::new().upto(200),
        "g(n) = (n + 2) mod 3, for 1 <= n",
    );
    assert!(law.evaluate(&[Natural::ZERO], &Budget::new()).is_err());
}

#[test]
fn a_short_table_gives_its_few_losers_and_no_chance_formula() {
    // Kayles, written so that it has no quotient with a period.
    let kayles = "n -> [a, n - k - a] for k in 1..2 for a in 0..n if n * n > 0".parse().unwrap();
    let law = losing().misere(true).upto(60).find(&kayles).unwrap();
    assert_eq!(law.statement(), "n loses exactly when n is in {1, 4, 9, 12, 20}");
    for (file, start, length) in [("kayles-400.txt", 71, 12), ("wythoff-row7-601.txt", 92, 24)] {
        let Some(path) = shared::path(&format!("faults/{file}")) else { return };
        let period =
            LawQuery::new().find_in(std::fs::File::open(path).unwrap()).unwrap().period().unwrap();
        assert_eq!((period.preperiod(), period.period()), (start, length));
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for rarity in [2, 5, 12].repeat(3) {
        let table: String =
            (0..80).map(|_| if rng.u8(..rarity) == 0 { "lose " } else { "win " }).collect();
        let law = LawQuery::new().find_in(table.as_bytes()).unwrap();
        assert_eq!(law.certainty(), Certainty::Unknown, "{table}: {}", law.statement());
    }
}

#[test]
fn each_state_has_its_own_law() {
    let pass = "(a, b, p) -> (i, b, p) for i in 0..a - 1; (a, b, p) -> (a, j, p) for j in 0..b - 1; (a, b, 1) -> (a, b, 0) if a + b > 0; where (a, b, p) if p <= 1";
    let law = losing().upto(31).find(&pass.parse().unwrap()).unwrap();
    assert!(
        law.statement().contains("when a = b if p = 0, else")
            && law.certainty() == Certainty::Proved,
        "{}",
        law.statement()
    );
    let rule = "(n, last) -> (n - t, t) for t in 1..3 if t != last";
    let law = LawQuery::new().upto(127).find(&rule.parse().unwrap()).unwrap();
    assert!(
        law.statement().contains("if last = ") && !law.is_of_losing_positions(),
        "{}",
        law.statement()
    );
    let table = TableQuery::new().compute(&rule.parse().unwrap(), 300).unwrap();
    for point in (280..300u64).flat_map(|n| (0..6).map(move |last| [n, last])) {
        let value = law.evaluate(&point.map(Natural::from), &Budget::new()).unwrap();
        assert_eq!(table.get(&point), Some(Entry::Value(value.try_into().unwrap())));
    }
}

#[test]
fn a_start_takes_the_rules_own_names_in_either_play() {
    let rule = "(stones, cap) -> (stones - t, t) for t in 1..min(stones, cap)".parse().unwrap();
    let law = losing().start("(stones, 3)").upto(200).find(&rule).unwrap();
    assert_eq!(law.statement(), "at (stones, 3), stones loses exactly when stones mod 4 = 0");
    let law = losing().misere(true).start("(n, 3)").upto(200).find(&rule).unwrap();
    assert_eq!(law.statement(), "at (n, 3), n loses exactly when n mod 4 = 1");
}

#[test]
fn a_built_in_game_is_proved_as_its_rule_is() {
    let law = losing().misere(true).upto(127).find(&"wythoff:2".parse().unwrap()).unwrap();
    assert!(
        law.certainty() == Certainty::Proved && law.statement().contains("isqrt(2 * "),
        "{}",
        law.statement()
    );
    assert!(law.certificate().unwrap().verify(&Budget::new()).unwrap().holds());
}
