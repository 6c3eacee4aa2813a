//! Rules on lists, bags, text and grids, and opening moves.

use std::fs::File;
use std::time::Duration;

use grundy::{
    Budget, Certainty, Entry, Error, ErrorKind, LawQuery, Locale, Notation, Position, Query,
    Ruleset, Sweep, TableQuery, Verdict, Winner,
};
use serde_json::json;

use crate::shared;

const NIM: &str = "(*l, x, *r) -> (*l, x - k, *r) for k in 1..x";
const STAIRS: &str = "(*l, x, y, *r) -> (*l, x + k, y - k, *r) for k in 1..y";
const MERGE: &str = "{1, *r} -> {*r}; {x, *r} -> {x - 1, *r} if x > 1; {x, y, *r} -> {x + y, *r}";
const FLIP: &str = r#"(*l, "++", *r) -> (*l, "--", *r)"#;
const CUT: &str = "(*l, a, x, a, *r) -> [(*l, a), (a, *r)]";
const CRAM: &str = r###"grid ".." -> "##" turned"###;
const OTHER: &str = "start {x, *r} -> ({*r}, x - 1); ({x, *r}, used) -> ({used, *r}, x - 1)";
const FIBONACCI: &str =
    "start n -> (n - t, 2 * t) for t in 1..n - 1; (n, m) -> (n - t, 2 * t) for t in 1..min(n, m)";

fn position(rule: &str, words: &str) -> Result<Position, Error> {
    Notation::new().position([rule].into_iter().chain(words.split(' ')))
}

fn solve(rule: &str, words: &str) -> Result<Verdict, Error> {
    let budget = Budget::new().time_limit(Duration::from_secs(120)).memory_limit(256 << 20);
    Query::new().explain(true).budget(budget).solve(&position(rule, words)?)
}

/// What each legal move leaves, with a bar between its parts.
fn options(rule: &str, words: &str) -> Vec<String> {
    let moves = position(rule, words).unwrap().moves(100, &Budget::new()).unwrap();
    let parts =
        |to: Position| to.words_by_part().map(|part| part.join(" ")).collect::<Vec<_>>().join("|");
    moves.iter().map(|option| parts(option.to())).collect()
}

#[test]
fn the_published_answers_hold() {
    for row in shared::rows("lists/answers.tsv") {
        let [rule, flags, words, value, winner, basis] = &row[..] else { panic!("{row:?}") };
        let words = match (&rule[..], &basis[..]) {
            ("nim", "law") => {
                (1..100_000u128).map(|i| i.pow(7).to_string()).collect::<Vec<_>>().join(" ")
            }
            ("flip", _) if words.starts_with('=') => "+".repeat(5000),
            (_, "law") => continue,
            _ => words.clone(),
        };
        let notation = Notation::new().files(|path| File::open(path));
        let notation =
            flags.strip_prefix("--set ").into_iter().try_fold(notation, Notation::set).unwrap();
        let path = shared::path(&format!("lists/{rule}.game")).unwrap();
        let position =
            notation.position([path.to_str().unwrap()].into_iter().chain(words.split(' ')));
        let verdict =
            Query::new().moves(1).misere(flags == "--misere").solve(&position.unwrap()).unwrap();
        assert_eq!(&verdict.winner().to_string(), winner, "{row:?}");
        assert!(value.is_empty() || verdict.value().unwrap().to_string() == *value, "{row:?}");
    }
}

#[test]
fn each_way_that_a_pattern_matches_is_a_move() {
    for (rule, words, expected) in [
        ("(*l, x, *m, y, *r) -> (*l, y, *m, x, *r) if x > y", "3 1 2", &["1 3 2", "2 1 3"][..]),
        ("(*l, x, x, *r) -> (*l, *r)", "1 1 2 2", &["2 2", "1 1"]),
        ("(x, *r) -> (x) if r", "4 5", &["4"]),
        ("(x, *r) -> (*r); () -> (7)", "()", &["7"]),
        ("{x, y, *r} -> {x + y, *r}", "2 1 1", &["2 2", "1 3"]),
        ("{*s, *r} -> {*r} if s", "1 1 2", &["1 2", "2", "1 1", "1", ""]),
        ("{*r, 1} -> {x - 2 for x in r}", "1 1 5", &[]),
        ("({x, *r}, x) -> ({*r}, 0)", "({1,2}, 2)", &["({1}, 0)"]),
        ("((x, *r), s) -> (r, (*s, x)); (r, (*s, 9)) -> (r, s)", "((1,2),())", &["((2), (1))"]),
        ("(0, b) -> (b, 1); (a, a) -> (0, 0)", "0 0", &["0 1", "0 0"]),
        (r##"(*l, "#;", *r) -> (*l, *r) # a comment"##, "a#;b", &["ab"]),
        (r#"(*l, x, *r) -> (*l, y, *r) for y in "0"..x - 1"#, "02", &["\"00\"", "\"01\""]),
        (r#"(x, *r) -> (("yes" if x in "aeiou" else "n"), *r)"#, "ab", &["yesb"]),
        (r#"((*l, "a"), k) -> ((*l), k - 1)"#, r#"("ba",2)"#, &[r#"("b", 1)"#]),
        (r#"start n -> ("+" * n, "a" + "b"); (*l, "+", *r) -> (*l, *r)"#, "3", &["+++ab"]),
        (
            r#"(x, *r) -> (*r) if "ab" in r; (*l, x) -> (*l) if "ab" not in l and "c" in l"#,
            "cab",
            &["ab", "ca"],
        ),
        ("(x, *r) -> (*[1] * x, *2 * r)", "2 7", &["1 1 7 7"]),
        (CUT, "ababa", &["a|aba", "ab|ba", "aba|a"]),
        (r###"grid "?." -> "?#""###, "1x3", &[".#.", "..#"]),
        (r###"grid "o." -> ".o" turned"###, "o./..", &[".o/..", "../o."]),
        ("(a, b) -> (a - x, b - y) for (x, y) in {(1, 2), (a, 2), (3, 0)}", "1 2", &["0 0"]),
        ("(a, b) -> ((a - 1, b) if (a, b) in {(1, 2), (5, 5)} else (0, 0))", "1 2", &["0 2"]),
        ("(a, b, c) -> sorted(a - 1, b, c)", "9 2 3", &["2 3 8"]),
        ("(x, *r) -> (*r); where (x, *_, y) if x < y", "1 2 3", &["2 3"]),
        ("(x, *r) -> (*r); where (x, *_, y) if x < y", "1 3", &[]),
        (
            "start -> start - let for let in 1..2 let len = 1 let sum = len if sum; grid -> 0",
            "3",
            &["2", "1", "0"],
        ),
    ] {
        assert_eq!(options(rule, words), expected, "{rule}");
    }
}

#[test]
fn the_functions_on_lists_are_pythons() {
    for (expression, expected) in [
        (
            "a[0], a[-1], len(a), sum(a), xor(a), min(a), max(a), mex(a), mex(*a, 0, 2)",
            "5 4 4 11 1 1 5 0 3",
        ),
        (
            "*a[1:], *a[:-3], *a[::2], *a[::-1], *a[9:], *a[-9:1], *a[2:0:-1]",
            "1 1 4 5 5 1 4 1 1 5 5 1 1",
        ),
        ("*sorted(a), *reversed(a), len({*a}), *(x for x in {*a})", "1 1 4 5 4 1 1 5 4 1 4 5"),
        ("gcd(*a[:1]), gcd(12, *a[3:]), max(*a[:1]), sum(1..4), len(divisors(12))", "5 4 5 10 6"),
        (
            "all(a), any(x > 5 for x in a), all(x for x in ()), any(1 / (x - 1) < 9 for x in a)",
            "1 0 1 1",
        ),
        (
            "4 in a, 2 in a, a == (5, 1, 1, 4), a[1:] < a, *(a[:1] + a[:1]), not a[4:]",
            "1 0 1 1 5 5 1",
        ),
        ("*(x * y for x in a if x > 1 let z = x for y in 1..2 if z > y + 2)", "5 10 4"),
        ("~a[0] + 9, lowbit(12), highbit(12), highbit(0), count_of_prime_factors(12)", "3 4 8 0 3"),
        ("(1 if a[0] > 9 else 2 if a[0] > 3 else 3), [7, 8][a[1]], sum([x for x in a])", "2 8 11"),
    ] {
        assert_eq!(options(&format!("(*a) -> ({expression})"), "5 1 1 4"), [expected]);
    }
}

#[test]
fn errors_name_the_place_and_the_shape() {
    for (rule, words, column, cause, hint) in [
        ("n -> {n - 1, n - 2}", "5", 6, "a number", "n -> n - 1; n -> n - 2"),
        ("(x, *r) -> x - 1", "5", 12, "a list", "one shape"),
        ("(x, *r) -> {*r}", "5", 12, "a list", "one shape"),
        ("{x, *r} -> {*r}; (*a) -> ()", "5", 18, "a bag", "one shape"),
        ("(x, *r) -> (x - 1, r)", "5", 20, "a list, where a number", "star"),
        ("(x, *r) -> (*x)", "5", 14, "a number, where a list", "star"),
        ("(*l, (x, y), *r) -> (*l)", "5", 6, "only numbers", "tuple"),
        ("(x, *r) -> (r[0])", "5", 12, "no such entry at (5), r = ()", "`if`"),
        ("(x, *r) -> (*r) if max(r) > 0", "5", 20, "empty", "`if`"),
        ("(x, *r) -> (*r); where (*l, x, *r) if x", "5", 24, "several ways", "all("),
        ("(x, *r) -> (*r); where x > 0", "5", 24, "needs a pattern", "all("),
        ("(x, *r) -> (*r); where (*a) if len(a) > 1", "5", 32, "(5) is not a position", ""),
        ("n -> n - k for k in S", "5", 21, "`S` has no value", "S={1,3,4}"),
        ("n -> n - k for k in {(1, 2)}", "5", 21, "tuples", "(a, b)"),
        ("(*l, \"+, *r) -> (*l)", "+", 6, "closing quote", ""),
        (r###"grid ".." -> "#""###, "2x2", 14, "1x1", ""),
        (r###"grid "../." -> "##/#""###, "2x2", 6, "row", ""),
        (r###"grid "." -> "#"; n -> 0"###, "2x2", 18, "no other kind", ""),
    ] {
        let error = solve(rule, words).unwrap_err();
        assert_eq!(
            (error.kind(), error.place().map(|place| place.column)),
            (ErrorKind::Input, Some(column)),
            "{rule}: {error}"
        );
        assert!(
            error.to_string().contains(cause) && error.hint().unwrap_or("").contains(hint),
            "{rule}: {error}"
        );
    }
    for (rule, words, wanted) in [
        (OTHER, "3 x", "`x`"),
        ("({*a}, k) -> ({}, 0)", "1 2 3", "({1, 2}, 3)"),
        (FLIP, "++ ++", "a word"),
        (CRAM, "5", "5x7"),
        (NIM, "-3", "-3"),
    ] {
        let error = position(rule, words).unwrap_err();
        assert!(error.to_string().contains(wanted), "{error}");
    }
}

#[test]
fn what_is_exponential_or_endless_is_refused() {
    let long = format!("(*l, \"{}\", *r) -> (*l)", "a".repeat(60_000));
    assert!(solve(&long, "a").unwrap_err().to_string().contains("limit of 200"));
    let many = (1..40).map(|x| x.to_string()).collect::<Vec<_>>().join(" ");
    assert!(solve("{*s, *r} -> {*r} if s", &many).unwrap_err().to_string().contains("2^20"));
    assert!(solve("(*a) -> (*1..10**18)", "1").unwrap_err().to_string().contains("5,000,000"));
    for rule in [
        "(*a) -> (*a, 1)",
        "(*a) -> () if sum(k % 2 for k in 1..10**18) < 0",
        "(*a, *b, *c, *d, *e, *f, *g, *h, *i, *j, 99) -> ()",
    ] {
        let budget = Budget::new().time_limit(Duration::from_millis(200)).memory_limit(8 << 20);
        let kind =
            Query::new().budget(budget).solve(&position(rule, &many).unwrap()).unwrap_err().kind();
        assert!(matches!(kind, ErrorKind::Time | ErrorKind::Memory), "{rule}");
    }
}

#[test]
fn every_move_is_said_so_that_it_can_be_typed_back() {
    let pegs = r#"grid "oo." -> "..o" turned"#;
    let odd = "(x, y, *r) -> (y, x + 1, *r); (x, *r) -> (*r, x, 1); (x, *r) -> (2, x, *r); (*a) -> (*a, 4); (x, *r) -> (*r); (*a) -> []";
    for (rule, words, said, short) in [
        (NIM, "3 4", "take 1 from heap 1, leaving 2 4", "从第 1 堆取 1 颗"),
        (STAIRS, "1 2 3", "move 1 from heap 2 to heap 1, leaving 2 1 3", "to 2 1 3"),
        (MERGE, "3 1 3", "remove 1, leaving 3 3", "to {3, 3}"),
        (FLIP, "+++-++", "replace letters 1 to 2 by \"--\", leaving \"--+-++\"", "1"),
        (CUT, "aaaaa", "cut out letter 2, leaving a + aaa", "2"),
        (CRAM, "2x3", "put \"#\" on a1 and b1, leaving ##./...", "b1 a1"),
        (
            pegs,
            "oo./o../...",
            "put \".\" on a1 and b1, and \"o\" on c1, leaving ..o/o../...",
            "a1 b1 c1",
        ),
        (OTHER, "1 2", "move {1, 2} -> ({2}, 0)", "to ({2}, 0)"),
        (FIBONACCI, "5", "move 5 -> (4, 2)", "to 4 2"),
        (odd, "1 5", "change heap 1 to 5 and heap 2 to 2, leaving 5 2", "to 5 2"),
    ] {
        let (alone, budget) = (position(rule, words).unwrap(), Budget::new());
        let first = alone.moves(1, &budget).unwrap().remove(0);
        assert_eq!(first.to_string(), said);
        assert_eq!(alone.read_move(short, &budget).unwrap(), first, "{short}");
        for from in [alone.clone(), alone.clone() + "nim 2".parse().unwrap() + alone] {
            for (option, locale) in from
                .moves(99, &budget)
                .unwrap()
                .iter()
                .flat_map(|x| Locale::all().map(move |locale| (x, locale)))
            {
                let option = option.clone().in_locale(locale);
                for text in [option.to_string(), option.action()] {
                    assert_eq!(from.read_move(&text, &budget).unwrap().to(), option.to(), "{text}");
                }
            }
        }
    }
}

#[test]
fn what_a_move_leaves_is_read_as_it_is_printed() {
    for (rule, words, typed, left) in
        [(CUT, "abacaba", "aba + aba", "aba aba"), (MERGE, "1 2 2", "3 2", "2 3")]
    {
        let played = position(rule, words).unwrap().read_move(typed, &Budget::new()).unwrap();
        assert_eq!(played.to().words().collect::<Vec<_>>().join(" "), left);
    }
}

#[test]
fn the_same_parts_count_once_in_misere_play() {
    let halves = position("{*a, *b} -> [{*a}, {*b}] if a and b", "1 2 3").unwrap();
    assert_eq!(Query::new().misere(true).solve(&halves).unwrap().winning_moves().len(), 3);
    assert!(
        position("(x, *r) -> (*r) if len({*r}) == 1", "1").unwrap().warnings()[0]
            .contains("distinct")
    );
}

#[test]
fn json_has_the_members_and_the_parts() {
    let first = |rule, words| {
        serde_json::to_value(&solve(rule, words).unwrap().winning_moves()[0]).unwrap()
    };
    let (cut, nim) = (first(CUT, "1 2 1 3 1 2 1"), first(NIM, "1 3 + nim 0"));
    assert_eq!(cut["parts"], json!([["1"], ["1", "3", "1", "2", "1"]]));
    assert_eq!((&nim["to"], &nim["parts"]), (&json!(["1", "1", "0"]), &json!([["1", "1"], ["0"]])));
}

#[test]
fn a_list_that_can_return_has_draws() {
    let turn = "(x, *r) -> (*r, x) if r; (0, *r) -> (*r)";
    let winner = |words| solve(turn, words).unwrap().winner();
    assert_eq!(
        ["1 2", "0 1", "1", "0", "1 0 2"].map(winner),
        [Winner::Draw, Winner::First, Winner::Second, Winner::First, Winner::Draw]
    );
    assert_eq!(solve(r#"grid "o." -> ".o" turned"#, "o./..").unwrap().winner(), Winner::Draw);
    assert_eq!(
        solve("(*l, x, *r) -> (*l, 3 - x, *r) if x in {1, 2}", "0 1").unwrap().winner(),
        Winner::Draw
    );
}

#[test]
fn a_start_is_as_if_it_had_a_number_of_its_own() {
    let later = [
        "n -> n - k for k in 1..2",
        "n -> n - 1 if n < 4; n -> 9 - n if n in {4, 5}; n -> 3 if n == 4; n -> n - k for k in {1, 6} if n >= 6",
    ];
    for (later, misere) in later.into_iter().flat_map(|later| [(later, false), (later, true)]) {
        for first in ["n / 2", "k for k in {n - 1, n - 3}", "k for k in 4..n"] {
            let flagged = later
                .replace("n -> ", "(0, n) -> (0, ")
                .replace(" for", ") for")
                .replace("1 if", "1) if")
                .replace("n if", "n) if")
                .replace("3 if", "3) if");
            let (result, clauses) = first.split_at(first.find(" for").unwrap_or(first.len()));
            let query = TableQuery::new().misere(misere).winners_only(misere);
            let table = |rule: String| query.compute(&rule.parse().unwrap(), 9).unwrap();
            let (own, other) = (
                table(format!("start n -> {first}; {later}")),
                table(format!("(1, n) -> (0, {result}){clauses}; {flagged}")),
            );
            assert!(own.entries(0..10).eq(other.entries(10..20)), "{first}; {later}; {misere}");
        }
    }
    let table =
        TableQuery::new().winners_only(true).compute(&FIBONACCI.parse().unwrap(), 60).unwrap();
    assert_eq!(
        table.summary().unwrap().first_losing().concat(),
        [0, 1, 2, 3, 5, 8, 13, 21, 34, 55]
    );
}

#[test]
fn tables_list_positions_by_size() {
    let table = |rule: &str, upto, length| {
        TableQuery::new().length(length).compute(&rule.parse().unwrap(), upto).unwrap()
    };
    let labels = |table: grundy::Table| {
        (0..table.size()).map(|index| table.label(index)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(labels(table(NIM, 1, Some(2))), "() (0) (1) (0, 0) (0, 1) (1, 0) (1, 1)");
    assert_eq!(labels(table(OTHER, 1, Some(2))), "{} {0} {1} {0, 0} {0, 1} {1, 1}");
    assert_eq!(labels(table(FLIP, 2, None)), r#""" "+" "-" ++ +- "-+" "--""#);
    assert_eq!(labels(table(CRAM, 2, None)), "1x1 1x2 2x1 2x2");
    let nim = table(NIM, 6, Some(4));
    assert!(
        (0..nim.size())
            .zip(nim.entries(0..nim.size()))
            .all(|(at, entry)| entry == Entry::Value(nim.position(at).fold(0, |x, y| x ^ y)))
    );
    assert_eq!(table(MERGE, 3, None).get(&[3, 2, 3]), Some(Entry::Value(0)));
}

#[test]
fn a_formula_is_checked_on_lists() {
    let check = |rule: &str, losing, formula| {
        LawQuery::new()
            .losing(losing)
            .upto(3)
            .length(4)
            .check(&rule.parse().unwrap(), formula)
            .unwrap()
    };
    assert!(check(STAIRS, false, "xor(a[1::2])").counterexample().is_none());
    assert!(
        check(OTHER, true, "len(a) == 0 or 2 * max(a) <= sum(a) and sum(a) % 2 == 0")
            .counterexample()
            .is_none()
    );
    let wrong = check(NIM, true, "sum(a) % 2 == 0").counterexample().cloned().unwrap();
    assert_eq!(
        (wrong.position(), wrong.shown_by().unwrap().action()),
        ("a = (2)", "take 2".into())
    );
    let even = LawQuery::new()
        .losing(true)
        .upto(4)
        .check(&CRAM.parse().unwrap(), "rows * columns == 1 or rows % 2 + columns % 2 == 0");
    assert_eq!(
        even.unwrap().counterexample().unwrap().variables(),
        [("rows".into(), 3), ("columns".into(), 3)]
    );
}

#[test]
fn a_set_from_outside_is_as_if_it_were_written_in() {
    let game = |setting: &str, rule, file: &'static str| -> Result<Ruleset, Error> {
        Notation::new().files(move |_| Ok(file.as_bytes())).set(setting)?.game(rule)
    };
    let (takes, leaps) = ("n -> n - k for k in S", "(a, b) -> (a - x, b - y) for (x, y) in S");
    let values = |game: Ruleset| {
        TableQuery::new().compute(&game, 12).unwrap().entries(0..200).collect::<Vec<_>>()
    };
    for (setting, file) in
        [("S={4, 1,3..4}", ""), ("S=@f", "1 3 4\n"), ("S=@f", "\u{feff}1\r\n3 # three\r\n\r\n4")]
    {
        assert_eq!(
            values(game(setting, takes, file).unwrap()),
            values("subtract:1,3,4".parse().unwrap())
        );
    }
    for (setting, file) in
        [("S={(1,2),（2，1）}", ""), ("S=@f", "1.0 2\n2,1\n"), ("S=@f", "(1, 2), (2, 1)")]
    {
        let written = "(a, b) -> (a - 1, b - 2); (a, b) -> (a - 2, b - 1)".parse().unwrap();
        assert_eq!(values(game(setting, leaps, file).unwrap()), values(written));
    }
    for file in ["", "# nothing", "#N/A,2\n1,2"] {
        assert!(game("S=@f", leaps, file).is_err(), "{file}");
    }
    assert!(Notation::new().files(|_| Ok(&b"\n"[..])).position([NIM, "@f"]).is_err());
    assert_eq!(game("S=@f", leaps, "1 2\n3\n").unwrap_err().place().unwrap().line, 2);
    assert!(
        game("S={1,2}", leaps, "").is_err()
            && game("S={1", takes, "").is_err()
            && game("S=3", takes, "").is_err()
    );

    for (setting, rule) in [("S={1,3,4}", takes), ("S={(1,2),(2,1)}", leaps)] {
        let law = LawQuery::new().find(&game(setting, rule, "").unwrap()).unwrap();
        assert_eq!(law.certainty(), Certainty::Proved);
        assert!(law.certificate().unwrap().verify(&Budget::new()).unwrap().holds());
    }
    let mut sweep =
        Sweep::new("n -> n - t for t in {k, *S}", &["S={1,3},k=4..5"], &Notation::new()).unwrap();
    let stands_alone = |line: &str| {
        assert!(line.contains("{k, *{1, 3}}"), "{line}");
        Ok(())
    };
    sweep.run(&Budget::new(), stands_alone).unwrap();
    assert_eq!(sweep.progress(), (2, 2));
}

#[test]
fn every_start_of_a_graph_is_solved_at_once() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let edges: String =
            (0..9).map(|_| format!("v{} -> v{};", rng.u8(..7), rng.u8(..7))).collect();
        let text = format!("digraph {{ {edges} }}");
        let notation = Notation::new().files(|_| Ok(text.as_bytes()));
        for (game, misere) in [("graph:f", false), ("graph:f", true), ("geography:f", false)] {
            let query = Query::new().misere(misere);
            for start in query.solve_all_starts(&notation.game(game).unwrap()).unwrap() {
                let alone =
                    query.solve(&notation.position([game, start.vertex()]).unwrap()).unwrap();
                assert_eq!(start.winner(), alone.winner(), "{game} {text} {start:?}");
            }
        }
    }
}

#[test]
fn an_opening_move_may_do_what_the_later_heap_game_cannot() {
    for (rule, heap, action) in [
        ("start n -> 2 * n; n -> n - k for k in 1..3", "4", "move 4 -> 8"),
        ("start n -> n; n -> n - 1", "4", "move 4 -> 4"),
    ] {
        let verdict = Query::new().solve(&Notation::new().position([rule, heap]).unwrap()).unwrap();
        assert_eq!(verdict.winning_moves()[0].action(), action);
    }
}

#[test]
fn a_run_needs_no_heap_below_it() {
    let value = |words: &[&str]| {
        let position = Notation::new().position(words).unwrap();
        Query::new().moves(0).solve(&position).unwrap().value().cloned()
    };
    let rule = "n -> n - 1; n -> n / 2; where n > 0";
    let whole = value(&[rule, "1..100001"]);
    assert_eq!(whole, value(&[rule, "1..60000", "+", rule, "60001..100001"]));
    assert!(whole.is_some());
}
