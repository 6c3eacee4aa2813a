//! Proofs of formulas: for all positions, parameters, lengths and starts. Each false one is true
//! on any table.

use grundy::{
    Budget, Certainty, Certificate, CheckReport, LawQuery, Natural, Notation, Position, Query,
    Ruleset, Winner,
};
use serde_json::{Value, json};

const BASH: &str = "n -> n - k for k in 1..m";
const NIM: &str = "(*l, x, *r) -> (*l, x - k, *r) for k in 1..x";
const STAIRS: &str = "(*l, x, y, *r) -> (*l, x + k, y - k, *r) for k in 1..y";
const COINS: &str = "(x, *r) -> (to, *r) for to in 1..x - 1
(*l, x, y, *r) -> (*l, x, to, *r) for to in x + 1..y - 1
where (*a) if all(a[i] > (a[i - 1] if i > 0 else 0) for i in 0..len(a) - 1)";
const GAPS: &str =
    "xor(a[i] - (a[i - 1] if i > 0 else 0) - 1 for i in 0..len(a) - 1 if (len(a) - i) % 2 == 1)";
const DOUBLING: &str = "(n, cap) -> (n - t, 2 * t) for t in 1..min(n, cap)";
const FIBONACCI: &str = "n is in the sequence 1, 2, ... where s(i) = s(i - 1) + s(i - 2)";

fn game(text: &str) -> Ruleset {
    Notation::new().game(text).unwrap()
}

fn values() -> LawQuery {
    LawQuery::new()
}

fn losing() -> LawQuery {
    LawQuery::new().losing(true)
}

fn checked(rule: &str, query: LawQuery, formula: &str) -> CheckReport {
    let game = game(rule);
    query
        .length(game.has_lists().then_some(3))
        .upto(if game.has_lists() { 5 } else { 9 })
        .check(&game, formula)
        .unwrap_or_else(|error| panic!("{rule}\n{error}"))
}

fn is_confirmed(certificate: &Value) -> bool {
    let certificate = Certificate::read(certificate.to_string().as_bytes()).unwrap();
    certificate.verify(&Budget::new()).is_ok_and(|found| found.holds())
}

#[test]
fn a_true_formula_is_proved_and_its_certificate_is_confirmed() {
    let opening = format!("start n -> (n - t, 2 * t) for t in 1..n - 1; {DOUBLING}");
    for (rule, query, formula) in [
        (
            "(a, b) -> (a - i, b + 1) for i in 2..a; (a, b) -> (a + 1, b - i) for i in 2..b",
            values(),
            "0 if abs(a - b) <= 1 else min(a, b) + 1",
        ),
        (
            "(a, b) -> (i, min(b, i)) for i in 1..a - 1; (a, b) -> (a, j) for j in 0..b - 1; where a >= b and a > 0",
            losing(),
            "a - b - 1 == 0",
        ),
        ("wythoff", losing(), "min(a, b) == (d + isqrt(5 * d * d)) / 2, where d = abs(a - b)"),
        ("wythoff", losing(), "min(a, b) == (abs(a - b) + isqrt((a - b)**2 * 5)) / 2"),
        ("n -> n - 1", losing(), "ctz(n + 1) == 0"),
        ("n -> n - 1", losing(), "0 < ctz(n + 2) and bitlen(n + 8) > 3"),
        ("(a, b) -> (a - k, b - k) for k in 1..min(a, b)", losing(), "a * b == 0"),
        ("n -> n - 1; n -> n - 2", values(), "n if n < 3 else g(n - 3)"),
        ("lasker", losing(), "n == 0"),
        ("subtract:1,3,4", losing(), "n % 7 in {0, 2}"),
        ("anti-nim", losing(), "n == 1"),
        (BASH, values(), "n % (m + 1)"),
        (BASH, losing().misere(true), "(n - 1) % (m + 1) == 0"),
        (
            "n -> n - s for s in {1, 2, k}",
            losing(),
            "n % 3 == 0 if k % 3 else n % (k + 1) % 3 == 0 and n % (k + 1) != k",
        ),
        ("n -> n - s for s in p..q", losing().misere(true), "p <= q and n % (p + q) / p == 1"),
        ("n -> n - s for s in p..q", losing(), "n loses exactly when n % (p + q) < p, for p <= q"),
        (NIM, values(), "xor(a)"),
        ("{x, *r} -> {x - k, *r} for k in 1..m", losing(), "xor(x % (m + 1) for x in a) == 0"),
        (STAIRS, values(), "xor(a[1::2])"),
        (COINS, values(), GAPS),
        (
            "(*l, x, *r) -> (*l, x - k, *r) for k in 1..x if len(r) % 3 != 0",
            values(),
            "xor(a[i] for i in 0..len(a) - 1 if (len(a) - i) % 3 != 1)",
        ),
        (&opening, losing(), &format!("n == 0 or {FIBONACCI}")),
    ] {
        let report = checked(rule, query, formula);
        assert_eq!(report.certainty(), Certainty::Proved, "{rule}\n{formula}\n{report:?}");
        let mut certificate = json!(report.certificate().unwrap());
        assert!(is_confirmed(&certificate), "{certificate}");
        certificate["proof"]["statement"] = "1".into();
        assert!(!is_confirmed(&certificate), "{certificate}");
    }
}

#[test]
fn what_stops_a_proof_is_named() {
    for (guard, cause) in [
        ("n * n != 7", "multiplies two variables"),
        ("99 / (n + 1) != 50", "divides by a variable"),
        ("gcd(n, 4) != 3", "`gcd`"),
        ("7 not in squares(n)", "`squares`"),
    ] {
        let report = checked(&format!("n -> n - 1 if {guard}"), values(), "n % 2");
        assert!(report.basis().contains(cause), "{guard}: {}", report.basis());
    }
}

#[test]
fn a_formula_that_fails_far_out_gets_its_least_counterexample() {
    let opening = format!("start n -> (n - t, 2 * t) for t in 1..n - 1; {DOUBLING}");
    for (rule, query, formula, position) in [
        ("n -> n - 1", losing(), "n % 2 == 0 and popcount(n) <= 15", "n = 131070"),
        ("n -> n - 1", losing(), "n % 2 == 0 and 9 > ctz(n, 4)", "n = 262144"),
        ("n -> n - 1", losing(), "n % 2 == 0 and (n - 5000) * (3000 - n) != 0", "n = 3000"),
        ("n -> n - 1; n -> n - 2", values(), "n % 3 if n != 10**12 else 0", "n = 1000000000000"),
        (
            "n -> n - 1; n -> n - 3 if n < 10**12; n -> n - 2 if n >= 10**12",
            losing(),
            "n % 2 == 0",
            "n = 1000000000000",
        ),
        (
            "n -> n + 1 if n < 9; n -> n - 1 if n > 20 and n != 10**9",
            losing(),
            "n % 2 == 1 if n < 9 else n < 20 or n % 2 == 0 or n == 10**9 + 1",
            "",
        ),
        (
            "(a, b) -> (i, b) for i in 0..a - 1; (a, b) -> (a, i) for i in 0..b - 1",
            values(),
            "(a xor b) if b < 2**40 else 0",
            "a = 0, b = 1099511627776",
        ),
        (
            BASH,
            losing(),
            "n % (m + 1) == 0 or m > 10**9 and n == 2 * m",
            "n = 2000000002, m = 1000000001",
        ),
        (BASH, losing(), "n % (m + 1) == 0 and n < 10**12", "n = 1000000000000, m = 1"),
        ("n -> n - 1", values(), "n if n < 2 else g(n - 2 if n < 5000 else n - 1)", "n = 5000"),
        (NIM, values(), "xor(x if x < 100 else 0 for x in a)", "a = (100)"),
        (
            BASH,
            losing().misere(true),
            "n % (m + 1) == 1 and m != 10**15",
            "n = 1, m = 1000000000000000",
        ),
        (&opening, losing(), &format!("n == 0 or n < 10**6 and {FIBONACCI}"), "n = 1346269"),
    ] {
        let report = checked(rule, query, formula);
        assert_ne!(report.certainty(), Certainty::Proved, "{rule}");
        assert_eq!(
            report.counterexample().map_or("", |wrong| wrong.position()),
            position,
            "{rule}\n{report:?}"
        );
    }
}

#[test]
fn a_law_of_lists_that_fails_far_out_is_not_proved() {
    let odd = "xor(a[1::2])";
    for (rule, formula) in [
        (&*format!("{NIM} if x != 10**9"), "xor(a)"),
        (&format!("{NIM} if len(l) != 1000"), "xor(a)"),
        (&format!("{NIM} if len(l) + len(r) < 1000"), "xor(a)"),
        (&format!("{STAIRS} if len(r) != 500 or k != 77"), odd),
        (&format!("{STAIRS} if x < 10**12"), odd),
        (&format!("{STAIRS}; (*l, x, y, z, *r) -> (*l, x + 1, y, z - 1, *r) if len(l) == 99"), odd),
        (&format!("{STAIRS}; (*l, x, y) -> (*l, x - 1, y + 1) if len(l) > 99"), odd),
        (&format!("{STAIRS}; (7777, *r) -> (7776, *r)"), odd),
        (&format!("{STAIRS}; (*l, x, *r) -> (*l, *r) if x > 10**6"), odd),
        (&format!("{STAIRS}; where (*a) if all(x != 10**6 for x in a)"), odd),
        (&format!("{STAIRS}; where (*a) if len(a) < 99 or a[0] == 0"), odd),
        (
            &format!(
                "{COINS}\nwhere (*a) if all(i < 99 or a[i] != a[i - 2] + 5 for i in 0..len(a) - 1)"
            ),
            GAPS,
        ),
        (STAIRS, "xor(a[i] for i in 0..min(len(a) - 1, 1000) if i % 2)"),
        (STAIRS, "xor(a[i] for i in 0..len(a) - 1 if i % 2 or i == 1000)"),
        (STAIRS, "xor(x % 2**40 for x in a[1::2])"),
        (NIM, "xor(x if len(a) < 99 else 0 for x in a)"),
        (NIM, "xor(x for x in a if x < 10**12)"),
    ] {
        let report = checked(rule, values(), formula);
        assert_ne!(report.certainty(), Certainty::Proved, "{rule}\n{formula}");
    }
}

#[test]
fn nothing_is_proved_of_short_lists_on_which_the_rule_fails() {
    for unused in ["if len([r[3]]) == 2", "let y = r[3] if x < 0", "if [0, 1 / (x - 200)][0] == 1"]
    {
        let rule = format!(
            "(*l, x, *r) -> (*l, x - 1, *r); (*l, x, *r) -> (*l, x - 2, *r) if x > 100 {unused}"
        );
        let report = checked(&rule, losing(), "sum(a) % 2 == 0");
        assert!(
            report.certainty() != Certainty::Proved && !report.basis().contains("proved for"),
            "{rule}\n{report:?}"
        );
    }
}

#[test]
fn any_other_law_of_lists_is_decided_for_short_ones() {
    let selection = "{*some, *rest} -> {*(x - 1 for x in some), *rest} if len(some) > 0";
    for (rule, query, formula) in [
        (selection, losing(), "all(x % 2 == 0 for x in a)"),
        (
            NIM,
            losing().misere(true),
            "xor(a) == (1 if any(x == 1 for x in a) and all(x < 2 for x in a) else 0) and sum(a) > 0",
        ),
        ("(*l, x, y, *r) -> (*l, x + y, *r)", values(), "max(len(a) - 1, 0) % 2"),
    ] {
        let report = checked(rule, query, formula);
        assert_eq!(report.certainty(), Certainty::Conjectured, "{report:?}");
        assert!(report.basis().contains("proved for all lists of up to"), "{rule}\n{report:?}");
    }
    let late = checked(&format!("{STAIRS} if x != 10**9"), values(), "xor(a[1::2])");
    assert_eq!(late.counterexample().unwrap().position(), "a = (1000000000, 1)");
}

#[test]
fn an_exception_past_every_table_is_learned_from_the_checker() {
    let rule = game("n -> n - 1 if n % 4 != 0; n -> n - 2 if n == 10**12");
    let law = losing().find(&rule).unwrap();
    let loses = |n: u64| law.evaluate(&[n.into()], &Budget::new()).unwrap() == 1u8.into();
    assert_eq!(law.certainty(), Certainty::Proved, "{law:?}");
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|past| loses(10u64.pow(12) + past)),
        [false, true, false, true, true, false]
    );
}

#[test]
fn walnut_gets_the_automaton_and_the_rule() {
    let law = losing().find(&game("n -> n - 1; n -> n / 2 if n > 0")).unwrap();
    let text = law.emit("walnut".parse().unwrap()).unwrap();
    assert!(
        text.contains("\nmsd_2\n\n0 1\n0 -> 0\n") && text.contains("(y0+1=x0) | (Ec0 "),
        "{text}"
    );
    let sums = values()
        .find(&game("n -> k for k in 0..n - 1; n -> [a, n - a] for a in 1..n - 1"))
        .unwrap();
    assert!(sums.emit("walnut".parse().unwrap()).is_err());
}

/// A certificate skips the table, so the prover alone must tell true from false.
#[test]
fn a_random_formula_is_confirmed_only_if_it_holds_on_a_table() {
    let (mut rng, mut confirmed) = (fastrand::Rng::with_seed(1), [0; 2]);
    for round in 0..240 {
        let mut pick = |words: &[&'static str]| words[rng.usize(..words.len())];
        let (rule, of, formula) = match round % 2 {
            0 => (
                format!(
                    "n -> n - k for k in {}{}",
                    pick(&["1..m", "1..m + 1", "m..2 * m", "{m}", "{1, m}"]),
                    pick(&["", "", " if k < n"])
                ),
                pick(&["losing", "losing", "misere-losing"]),
                format!(
                    "{} % {} {}",
                    pick(&["n", "n", "(n - 1)"]),
                    pick(&["(m + 1)", "(m + 2)", "(2 * m)", "(3 * m)"]),
                    pick(&["== 0", "== 1", "< m"])
                ),
            ),
            _ => (
                format!(
                    "(*l, x, y, *r) -> (*l, {}, *r) for k in 1..y",
                    pick(&[
                        "x + k, y - k",
                        "x + k, y - k",
                        "x, y - k",
                        "x + 2 * k, y - k",
                        "x + 1, y - k",
                        "x - k, y - k"
                    ])
                ) + pick(&["", "", " if len(l) % 2 == 0", " if len(r) % 2", " if k < 3"]),
                "values",
                format!(
                    "xor({} for i in {}..len(a) - 1{})",
                    pick(&["a[i]", "a[i]", "a[i] % 3"]),
                    pick(&["0", "1"]),
                    pick(&["", " if i % 2", " if (len(a) - i) % 2 == 0"])
                ),
            ),
        };
        let proof = json!({ "kind": "formula", "statement": formula });
        let certificate = json!({ "format": "grundy-certificate", "version": 2, "game": rule, "parameters": {}, "of": of, "proof": proof });
        if is_confirmed(&certificate) {
            let query = LawQuery::new().losing(of != "values").misere(of == "misere-losing");
            let report = query
                .upto(if round % 2 == 0 { 60 } else { 3 })
                .check(&game(&rule), &formula)
                .unwrap();
            assert!(report.counterexample().is_none(), "{certificate}");
            confirmed[round % 2] += 1;
        }
    }
    assert!(confirmed.iter().all(|&count| count >= 3), "{confirmed:?}");
}

#[test]
fn a_law_is_proved_for_all_parameters_lengths_and_starts() {
    for (rule, query, parameters) in [
        (BASH, values(), "m"),
        ("n -> n - s for s in q..p", losing().misere(true), "pq"),
        (NIM, values(), ""),
        (STAIRS, losing(), ""),
        (COINS, values(), ""),
        (DOUBLING, losing().start("(n, n - 1)"), ""),
        ("n -> n - k for k in 1..6; n -> n / 7 if n > 0", losing(), ""),
        (
            "(a, b) -> (a - i, b) for i in 1..a; (a, b) -> (a, b - i) for i in 1..b; (a, b) -> (a - i, b - j) for i in 1..a for j in 1..b if max(i, j) <= 2 * min(i, j)",
            losing().upto(20),
            "",
        ),
    ] {
        let law = query.find(&game(rule)).unwrap();
        assert_eq!(law.certainty(), Certainty::Proved, "{rule}\n{}", law.basis());
        assert_eq!(law.free_parameters().concat(), parameters);
        assert!(is_confirmed(&json!(law.certificate().unwrap())), "{rule}");
    }
    let late = values().find(&game(&format!("{BASH} if m < 10**6 or k < m"))).unwrap();
    assert!(late.certainty() == Certainty::Unknown && late.basis().contains("1000000"), "{late:?}");
}

#[test]
fn no_more_is_proved_than_was_decided() {
    for formula in [
        "n loses exactly when n % 2 == 0; some other positions are draws",
        "n loses exactly when g(n) = n % 2",
    ] {
        assert_ne!(
            checked("n -> n - 1", values(), formula).certainty(),
            Certainty::Proved,
            "{formula}"
        );
    }
    let rule = format!("{BASH}; n -> n - s if m == 0 for s in squares(n)");
    let law =
        values().upto(300).find(&Notation::new().set("m=0").unwrap().game(&rule).unwrap()).unwrap();
    assert_ne!(law.certainty(), Certainty::Proved);
    let proof = json!({ "kind": "formula", "statement": "g(n) = 99, for m == 0" });
    assert!(!is_confirmed(
        &json!({ "format": "grundy-certificate", "version": 2, "game": BASH, "parameters": {}, "of": "values", "proof": proof })
    ));
}

#[test]
fn a_free_parameter_is_not_taken_for_one() {
    let kayles = game("n -> [a, n - k - a] for k in 1..m for a in 0..n - k");
    let law = values().misere(true).upto(12).find(&kayles).unwrap();
    assert!(law.certainty() != Certainty::Proved && law.of_sums().is_none(), "{law:?}");
}

#[test]
fn a_list_is_not_called_as_a_parameter_is() {
    let rule = "(*l, x, *r) -> (*l, x - k, *r) for k in 1..min(x, a)";
    for notation in [Notation::new(), Notation::new().set("a=2").unwrap()] {
        let game = notation.game(rule).unwrap();
        let report = values().upto(4).check(&game, "xor(x % (a + 1) for x in b)").unwrap();
        assert!(report.certificate().unwrap().verify(&Budget::new()).unwrap().holds());
    }
}

#[test]
fn a_proof_owns_up_to_the_condition_of_its_formula() {
    let rule = "n -> n - t for t in 1..m";
    let report = checked(rule, values(), "g(n) = n % 3, for m == 2");
    assert_eq!(report.certainty(), Certainty::Proved, "{}", report.basis());
    assert!(report.basis().contains("`for` condition"), "{}", report.basis());
}

#[test]
fn the_values_of_members_do_not_add_up_in_misere_play() {
    let law = "a position has the xor of its members' values, where for one member g(x) = 1 - x if x < 2 else x";
    assert!(values().misere(true).upto(9).check(&game(NIM), law).is_err());
}

#[test]
fn a_law_with_no_loser_is_a_whole_statement() {
    let law = values().misere(true).find(&game("0.0")).unwrap();
    assert!(law.statement().ends_with("{}"), "{}", law.statement());
}

#[test]
fn a_lemma_is_checked_too() {
    let law = losing().start("(n, n - 1)").find(&game(DOUBLING)).unwrap();
    for (path, value) in [
        ("/proof/start", json!("(n, n)")),
        ("/proof/lemma/of", json!("misere-losing")),
        ("/game", json!(DOUBLING.replace("2 * t", "t"))),
    ] {
        let mut certificate = json!(law.certificate().unwrap());
        *certificate.pointer_mut(path).unwrap() = value;
        assert!(!is_confirmed(&certificate), "{path}");
    }
}

#[test]
fn a_built_in_theorem_is_derived_from_the_rule() {
    for (name, query) in [
        ("nim", values()),
        ("bash:4", losing().misere(true)),
        ("wythoff", losing()),
        ("lasker", values()),
    ] {
        let law = query.find(&game(name)).unwrap();
        let found = law.certificate().unwrap().verify(&Budget::new()).unwrap();
        assert!(
            found.holds() && found.reason().contains("follows from its rule"),
            "{name}: {}",
            found.reason()
        );
    }
}

#[test]
fn solve_uses_a_theorem_unasked() {
    let stairs: Vec<u64> = (1..=200).map(|at| at * at * 1_000_003).collect();
    let value = stairs.iter().skip(1).step_by(2).fold(0, |value, x| value ^ x);
    let verdict = Query::new().solve(&Position::new(game(STAIRS), stairs).unwrap()).unwrap();
    assert_eq!(
        (verdict.certainty(), verdict.value().unwrap().as_natural()),
        (Certainty::Proved, &Natural::from(value))
    );
    assert!(!verdict.winning_moves().is_empty());

    let bash = Notation::new().set("m=1000000006").unwrap().game(BASH).unwrap();
    let heap = Natural::from(1_000_000_007u64) * Natural::from(10u8).pow(30) + 1u8;
    let verdict = Query::new().misere(true).solve(&Position::new(bash, [heap]).unwrap()).unwrap();
    assert_eq!((verdict.certainty(), verdict.winner()), (Certainty::Proved, Winner::Second));
}

#[test]
fn a_move_to_nothing_and_one_to_an_empty_heap_count_once_by_a_theorem() {
    let count = |heap: &str| {
        let rule = "n -> n - k for k in 1..m; n -> [] if 0 < n <= m; where n >= 0";
        let position = Notation::new().set("m=1000").unwrap().position([rule, heap, "5"]).unwrap();
        Query::new().solve(&position).unwrap().winning_move_count().cloned()
    };
    assert_eq!(count("1001*10**12"), count("1001"));
}
