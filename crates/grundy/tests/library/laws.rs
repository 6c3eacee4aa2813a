use std::fs::File;
use std::time::Duration;

use grundy::{
    Budget, Certainty, Language, Law, LawQuery, Notation, Position, Query, TableQuery, Winner,
};

use crate::emitted::{self, Argument};
use crate::heap::values;
use crate::shared;

const QUEEN: &str =
    "(a, b) -> (a - k * x, b - k * y) for x in 0..1 for y in 0..1 if x + y > 0 for k in 1..a + b";
const NIM: &str = "(a, b, c) -> (k, b, c) for k in 0..a - 1; (a, b, c) -> (a, k, c) for k in 0..b - 1; (a, b, c) -> (a, b, k) for k in 0..c - 1";
const DOUBLING: &str = "(n, cap) -> (n - t, 2 * t) for t in 1..min(n, cap)";

fn law(rule: &str, query: LawQuery) -> Law {
    query.find(&rule.parse().unwrap()).unwrap()
}

fn from_table(text: &str) -> Law {
    LawQuery::new().find_in(text.as_bytes()).unwrap()
}

fn conjectured(position: &Position) -> grundy::Verdict {
    let budget = Budget::new().time_limit(Duration::from_secs(600)).memory_limit(256 << 20);
    Query::new().conjecture(true).explain(true).budget(budget).solve(position).unwrap()
}

#[test]
fn the_main_games_laws_come_from_their_rules_alone() {
    for (rule, statement) in [
        ("n -> n - k for k in 1..m", "g(n) = n mod (m + 1)"),
        (NIM, "g(a, b, c) = a xor b xor c"),
        ("n -> n - k for k in l..r", "g(n) = (n mod (l + r)) // l, for l <= r"),
    ] {
        let law = law(rule, LawQuery::new());
        let certainty =
            if rule.contains("l..r") { Certainty::Conjectured } else { Certainty::Proved };
        assert_eq!((law.statement(), law.certainty()), (statement, certainty));
    }
    let queen = law(QUEEN, LawQuery::new());
    assert!(
        queen.is_of_losing_positions() && queen.statement().contains("isqrt(5 * "),
        "{}",
        queen.statement()
    );
}

#[test]
fn every_published_answer_holds_with_conjectures() {
    for row in shared::rows("rules/answers.tsv").iter().filter(|row| row[5] == "law") {
        let notation = Notation::new().files(|path| File::open(path));
        let notation = if row[1].is_empty() { notation } else { notation.set(&row[1]).unwrap() };
        let path = shared::path(&format!("rules/{}.game", row[0])).unwrap();
        let verdict = conjectured(
            &notation
                .position([path.to_str().unwrap()].into_iter().chain(row[2].split(' ')))
                .unwrap(),
        );
        assert_eq!(verdict.winner().to_string(), row[4], "{row:?}");
        assert!(row[3].is_empty() || verdict.value().unwrap().to_string() == row[3], "{row:?}");
    }
}

#[test]
fn a_conjecture_is_used_only_when_asked_for_and_gives_true_moves() {
    // A condition that never holds, but is not linear, keeps a proof away.
    let [queen, nim] = [QUEEN, NIM]
        .map(|rule| format!("{rule}; {} -> [] if a * a < 0", rule.split(" ->").next().unwrap()));
    for (rule, game, numbers) in [
        (&queen[..], "wythoff", "10^40 10^40+10^39"),
        (&queen, "wythoff", "10^40 10^41"),
        (&nim, "nim", "10^30 3^60 7^35"),
    ] {
        let position =
            Notation::new().position([rule].into_iter().chain(numbers.split(' '))).unwrap();
        let (guessed, known) =
            (conjectured(&position), crate::oracle::solve(&format!("{game} {numbers}")));
        assert_eq!(
            (guessed.certainty(), guessed.winner()),
            (Certainty::Conjectured, Winner::First)
        );
        let moves = |verdict: &grundy::Verdict| {
            verdict
                .winning_moves()
                .iter()
                .map(|m| m.to().words().collect())
                .collect::<std::collections::BTreeSet<Vec<String>>>()
        };
        assert_eq!(moves(&guessed), moves(&known));
        assert_eq!(grundy::solve(&position).unwrap_err().kind(), grundy::ErrorKind::OutOfReach);
    }
    let error = grundy::solve(
        &Notation::new().position(["n -> n - t for t in 1..n if gcd(n, t) == 1", "10^30"]).unwrap(),
    )
    .unwrap_err();
    assert!(error.hint().unwrap().contains("--conjecture"), "{error}");
}

#[test]
fn what_has_no_law_is_unknown() {
    let mut state = 7u64;
    let random = (0..3000).map(|_| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        format!("{} ", state >> 61)
    });
    let officers = values("0.6", 5000, &TableQuery::new())
        .iter()
        .map(|value| format!("{value}\n"))
        .collect::<String>();
    for law in [
        from_table(&random.collect::<String>()),
        from_table(&officers),
        law("n -> n - k * k * k for k in 1..n if k < 50", LawQuery::new()),
    ] {
        assert_eq!(
            (law.certainty(), law.summary().is_some()),
            (Certainty::Unknown, true),
            "{}",
            law.statement()
        );
    }
    // This holds on the part that is fitted, and breaks later.
    let late = (0..400).map(|n| if n == 390 { "2,".into() } else { format!("{},", n % 2) });
    assert_eq!(from_table(&late.collect::<String>()).certainty(), Certainty::Unknown);
}

#[test]
fn a_table_may_come_in_any_usual_form() {
    let lines = |line: &dyn Fn(u32) -> String| (0..60).map(line).collect::<String>();
    for text in [
        lines(&|n| format!("{} ", n % 4)),
        format!("\u{feff}value\r\n{}", lines(&|n| format!("{}\r\n", n % 4))),
        format!("# b-file\n{}", lines(&|n| format!("{} {}\n", n + 1, (n + 1) % 4))),
        format!("sep=,\nvalue,n\n{}", lines(&|n| format!("{}.0,{:.3e}\n", n % 4, f64::from(n)))),
        format!("n,value\n{}", lines(&|n| format!("{n},{}\n", n % 4))),
        format!("n,g(n),wins\n{}", lines(&|n| format!("{n},{},1, # a, b\n", n % 4))),
        format!("n value wins\n{}", lines(&|n| format!("{n}  {} 1\n", n % 4))),
        format!("The values\n{}", lines(&|n| format!("{},", n % 4))),
        format!("n,winner,g\r\n{}", lines(&|n| format!("{n},\"first, in {n}\",{}\r\n", n % 4))),
        format!("n\tvalue\tms\tnote\n{}", lines(&|n| format!("{n}\t{}\t{n}\t\n", n % 4))),
    ] {
        let law = from_table(&text);
        assert_eq!(
            (law.statement(), law.certainty()),
            ("g(n) = n mod 4", Certainty::Conjectured),
            "{text}"
        );
    }
    let pairs: String =
        (0..400).map(|at| format!("{},{},{}\n", at / 20, at % 20, (at / 20) ^ (at % 20))).collect();
    assert_eq!(from_table(&pairs).statement(), "g(a, b) = a xor b");
    assert!(LawQuery::new().find_in(",0\n1,1\n2,2\n3,3\n".as_bytes()).is_err());
    let tuples =
        (0..400).map(|at| format!("\"({}, {})\",{}\n", at / 20, at % 20, (at / 20) ^ (at % 20)));
    let tuples = format!("position,value\n{}", tuples.collect::<String>());
    assert_eq!(from_table(&tuples).statement(), "g(a, b) = a xor b");
    for doubtful in [
        "n,value\nn=1,1\nn=2,2",
        "n;value\n5;1,0\n6;2,0",
        "n,nim value,moves\n5,*1,10",
        "n,value\n0,0\n1,1,7",
    ] {
        assert!(LawQuery::new().find_in(doubtful.as_bytes()).is_err(), "{doubtful}");
    }
    let error = LawQuery::new().find_in("n,value\n0,0\n,1".as_bytes()).unwrap_err();
    assert!(error.to_string().starts_with("line 3, column 1"), "{error}");
    let error = LawQuery::new().find_in("0 1\n1 -2".as_bytes()).unwrap_err();
    assert!(error.to_string().starts_with("line 2, column 3"), "{error}");
}

#[test]
fn a_check_gives_the_smallest_counterexample_and_its_move() {
    let bash = "n -> n - k for k in 1..m".parse().unwrap();
    let query = LawQuery::new().upto(100);
    assert!(query.check(&bash, "n % (m + 1)").unwrap().counterexample().is_none());
    let report = query.clone().losing(true).check(&bash, "n % m == 0").unwrap();
    let wrong = report.counterexample().unwrap();
    assert_eq!(wrong.variables(), [("n".into(), 1), ("m".into(), 1)]);
    assert_eq!(wrong.shown_by().unwrap().to_string(), "take 1, leaving 0");
    let report = query.check(&"kayles".parse().unwrap(), "n % 3").unwrap();
    assert_eq!(
        report.counterexample().unwrap().shown_by().unwrap().to_string(),
        "take 1 and split the rest, leaving 1 1"
    );
    assert!(query.check(&bash, "n % k").unwrap_err().hint().unwrap().contains("n, m"));
}

#[test]
fn emitted_code_agrees_with_the_table_and_with_the_law_far_out() {
    const FAR: u64 = 999_999_999_999_999_990;
    // For each family: a rule, whether to ask about losing, the parameters, and a far position.
    for (rule, losing, parameters, far) in [
        ("n -> [a, n - k - a] for k in 1..2 for a in 0..n - k", false, &[][..], &[FAR][..]),
        ("n -> k for k in 0..n - 1; n -> [a, n - a] for a in 1..n - 1", false, &[], &[FAR + 1]),
        (NIM, false, &[], &[FAR, 5, FAR / 3]),
        (QUEEN, true, &[], &[420_196_140_727_489_672, 679_891_637_638_612_257]),
        (
            "(a, b) -> (a - k * b, b) if b > 0 for k in 1..a / b; (a, b) -> (a, b - k * a) if a > 0 for k in 1..b / a",
            true,
            &[],
            &[FAR, FAR - 9],
        ),
        ("n -> n - t for t in 1..n / 2", true, &[], &[(1 << 59) - 1]),
        ("n -> n - t for t in 1..n / k", false, &[7], &[FAR]),
        ("n -> n - 1; n -> [n / 2] * 3 if n > 0 and n % 2 == 0", false, &[], &[1 << 59]),
        ("n -> n - 1; n -> n / 2 if n > 0", true, &[], &[FAR]),
        (DOUBLING, true, &[], &[FAR, 3]),
        (
            "(a, b) -> (a - k, b) for k in 1..a; (a, b) -> (a + k, b - k) for k in 1..b; (a, b) -> (a, b - 1) if b == 5",
            false,
            &[],
            &[FAR, 7],
        ),
        ("n -> n - t for t in {1, 2, k}", true, &[6], &[FAR]),
        ("n -> n - t for t in 1..n if gcd(n, t) == 1", false, &[], &[FAR + 1]),
    ] {
        let law = law(rule, LawQuery::new().losing(losing));
        let notation = parameters
            .iter()
            .fold(Notation::new(), |notation, k| notation.set(&format!("k={k}")).unwrap());
        let game = notation.game(rule).unwrap();
        let table = TableQuery::new().compute(&game, [90, 9, 4][far.len() - 1]).unwrap();
        let mut calls: Vec<Vec<u64>> =
            (0..table.size()).map(|at| table.position(at).collect()).collect();
        let mut expected: Vec<Option<u64>> = calls
            .iter()
            .map(
                |at| if let Some(grundy::Entry::Value(v)) = table.get(at) { Some(v) } else { None },
            )
            .collect();
        calls.push(far.into());
        expected.push(
            conjectured(&Position::new(game, far.iter().copied()).unwrap())
                .value()
                .and_then(|value| value.to_u64()),
        );
        calls.iter_mut().for_each(|call| call.extend(parameters));
        let expected = expected.iter().map(|&value| {
            if law.is_of_losing_positions() { (value == Some(0)).into() } else { value.unwrap() }
        });
        for language in [Language::Cpp, Language::Python, Language::Rust] {
            assert_eq!(
                emitted::run(&law, language, &Argument::numbers(&calls)),
                expected.clone().collect::<Vec<_>>(),
                "{language:?} {}",
                law.statement()
            );
        }
    }
}

#[test]
fn emitted_ranks_of_primes_are_right_as_their_sieve_grows() {
    let law = law("n -> n - k for k in 1..n if gcd(n, k) == 1", LawQuery::new());
    // 104,729 is the 10,000th prime, and 7,919 the 1,000th.
    let calls = [1, 3, 2, 25, 17, 104_729, 7919, 7919 * 104_729, 49].map(|heap| vec![heap]);
    for language in [Language::Cpp, Language::Python, Language::Rust] {
        let ranks = emitted::run(&law, language, &Argument::numbers(&calls));
        assert_eq!(ranks, [1, 2, 0, 3, 7, 10_000, 1000, 1000, 4], "{language:?}");
    }
}

#[test]
fn a_start_gives_the_fibonacci_numbers() {
    let law = law(DOUBLING, LawQuery::new().losing(true).start("(n, n - 1)"));
    assert!(law.statement().ends_with("s(i) = s(i - 1) + s(i - 2)"), "{}", law.statement());
}

#[test]
fn a_game_with_no_table_has_no_law_from_a_start() {
    for game in ["cram", "chomp", "silver-dollar"] {
        let error = LawQuery::new().start("n").find(&game.parse().unwrap()).unwrap_err();
        assert_eq!(error.kind(), grundy::ErrorKind::Input, "{game}");
    }
}

#[test]
fn huge_takes_get_their_formula_or_no_guess_at_all() {
    let law = law("subtract:10^9..10^10", LawQuery::new());
    assert_eq!(law.statement(), "g(n) = (n mod 11000000000) // 1000000000");
    assert_eq!(law.evaluate(&[10u64.pow(10).into()], &Budget::new()).unwrap(), 10u8.into());
    assert!(law.certificate().unwrap().verify(&Budget::new()).unwrap().holds());
    let early = LawQuery::new().upto(1000).find(&"subtract:10^9,10^10".parse().unwrap());
    assert_eq!(early.unwrap().certainty(), Certainty::Unknown);
}

#[test]
fn a_guess_that_the_moves_contradict_solves_nothing() {
    let game = "n -> n - 1; n -> n - 2 if n > 10**12".parse().unwrap();
    let budget = Budget::new().memory_limit(64 << 20);
    let position = Position::new(game, [10u64.pow(15) + 3]).unwrap();
    assert!(Query::new().conjecture(true).budget(budget).solve(&position).is_err());
}

#[test]
fn check_takes_back_what_law_states() {
    for (game, losing) in [
        ("kayles", false),
        ("kayles", true),
        ("nim", false),
        ("wythoff", true),
        ("subtract:2,5,7", true),
        ("0.3", false),
        ("lasker", false),
        ("n -> n - k for k in 1..n / 2", false),
        ("n -> n - k for k in 1..n / 2", true),
        ("n -> n - t for t in 1..n / k", false),
        ("n -> n - k for k in l..r", false),
        ("n -> n - k for k in divisors(n)", false),
        ("n -> n - k for k in 1..n if gcd(n, k) == 1", false),
        ("n -> n / k for k in divisors(n) if k > 1", false),
        ("n -> n - 2; n -> n if n % 2 == 1", false),
        ("n -> n - t for t in 0..2", false),
    ] {
        let (game, query) = (game.parse().unwrap(), LawQuery::new().losing(losing).upto(300));
        let law = query.find(&game).unwrap();
        let report = LawQuery::new().upto(300).check(&game, law.statement());
        if law.kind() == grundy::LawKind::Automaton {
            assert!(report.unwrap_err().hint().unwrap().contains("`verify FILE`"));
            continue;
        }
        let report = report.unwrap_or_else(|error| panic!("{}: {error}", law.statement()));
        assert!(report.counterexample().is_none() && report.positions() > 100, "{report:?}");
    }
}

#[test]
fn check_finds_the_first_fault_of_a_statement() {
    let halves = "n -> n - k for k in 1..n / 2";
    for (game, statement, fault) in [
        (halves, "n // 2 if n mod 2 = 0, else g(n // 2)", None),
        (halves, "g(x) = x / 2 if x % 2 == 0 else g(x / 3)", Some(5)),
        (
            halves,
            "n loses exactly when n is in the sequence 0, 1, ... where s(i) = 2 * s(i - 1) + 1",
            None,
        ),
        (
            halves,
            "n loses exactly when n is in the sequence 0, 1, 3, ... where s(i) = 3 * s(i - 1) - s(i - 2)",
            Some(7),
        ),
        ("kayles", "g(n + 12) = g(n) for n >= 70", Some(82)),
        ("bash:3", "g(n + 4) = g(n) for n >= 0, where the period starts as 0, 1, 3, 2", Some(2)),
        ("lasker", "0 if n < 1, else 4 * (n // 4) + [-1, 1, 2, 4][n mod 4]", None),
        ("nim", "(n,)", None),
        ("bash:3", "[0, 1, 2, 3][n mod 4] + ctz(n) * 0", None),
        ("bash:3", "(0 - n) // 4 * -4 mod 1 + n mod 5, for n < 4", None),
        (
            "n -> n - 2; n -> n if n % 2 == 1",
            "n loses exactly when n mod 4 = 0; it is a draw exactly when n mod 4 = 1",
            Some(3),
        ),
    ] {
        let report = LawQuery::new().upto(200).check(&game.parse().unwrap(), statement).unwrap();
        assert_eq!(
            report.counterexample().map(|wrong| wrong.variables()[0].1),
            fault,
            "{statement}"
        );
    }
    for unsound in
        ["g(n)", "g(n + 1)", "g(a, b) = a", "[0, 1][n]", "1 if n", "n; -1", "n is in {1, ...}"]
    {
        assert!(
            LawQuery::new().upto(9).check(&"nim".parse().unwrap(), unsound).is_err(),
            "{unsound}"
        );
    }
}
