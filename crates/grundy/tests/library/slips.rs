//! Rules that are legal but surely slips, and what a slip must not hide or stop.

use grundy::{
    Certainty, Language, LawQuery, Notation, Position, Problem, ProblemFile, Query, Ruleset, Winner,
};

fn warnings(rule: &str) -> Vec<String> {
    rule.parse::<Ruleset>().unwrap().warnings(None)
}

#[test]
fn a_slip_gets_a_warning_that_shows_what_was_meant() {
    for (rule, meant) in [
        (
            "n -> n-2 | n-5 | n/2 if n > 0",
            "n -> n-2 if n > 0; n -> n-5 if n > 0; n -> n/2 if n > 0",
        ),
        ("n -> n - 1 or 4", "n -> n - 1; n -> n - 4"),
        ("n -> n - (a | b)", "n -> n - a; n -> n - b"),
        ("(a, b) -> (a - 1 or a - 2, b)", "(a, b) -> (a - 1, b); (a, b) -> (a - 2, b)"),
        ("n -> n - k for k in 1..9 if k == 2 or 7", "k in {2, 7}"),
        ("n -> n - k for k in 1..n if k == (2 or 7)", "k in {2, 7}"),
        ("n -> n - k for k in 1..3 if k != 1 or k != 2", "k != 1 and k != 2"),
        ("n -> n - k for k in 1..3 if k == 1 and k == 2", "k == 1 or k == 2"),
        ("n -> n - k for k in 5..2", "2..5"),
        ("n -> n - k for k in {1-3}", "1..3"),
        ("n -> n - 1 for k in 1..3", "k"),
        ("n -> n - 1 & n - 2", "n -> n - 1; n -> n - 2"),
        ("n -> n / 2", "n -> n / 2 if n > 0"),
        ("n -> n - k for k in 0..m", "n -> n - k for k in 0..m if k != 0"),
        ("(a, b) -> (b, a)", "(a, b) -> (b, a) if b != a or a != b"),
        ("n -> n + k for k in 1..3", "n -> n - k for k in 1..3"),
        ("(a, b) -> (a, b - 1); (a, b) -> (2 * a, b) if a > 0", "where a <= 100"),
        ("n -> n - 1; where n < 0", "where"),
        ("n -> n - 1 // 取一颗", "#"),
        ("n -> N - 1", "n"),
        ("n -> n - 1; where n % 2 == 0", "if"),
    ] {
        let found = warnings(rule).join("\n");
        assert!(found.contains(&format!("`{meant}`")), "{rule}: {found}");
    }
    let coins: Position = "ruler 0 3".parse().unwrap();
    assert!(coins.warnings()[0].contains("count from 1"));
    let coins: Position = "turning-turtles 1 0 1 1".parse().unwrap();
    assert!(coins.warnings()[0].ends_with("`1 3 4`"));
}

#[test]
fn a_slip_in_a_problems_lines_gets_a_warning() {
    let warnings = |text: &str| {
        let found = Problem::new(text, &Notation::new()).unwrap().warnings();
        found.iter().map(ToString::to_string).collect::<String>()
    };
    for (lines, warning) in [
        ("input T n", "write `T {n}`"),
        ("input n\nwin \"Yes\"", "line 3, column 5: this line is printed"),
        ("input n\nwin Yes // first", "this line is printed"),
        ("input n\nlose No #后手赢", "this line is printed"),
    ] {
        assert!(warnings(&format!("game nim\n{lines}")).contains(warning), "{lines}");
    }
    assert_eq!(warnings("game nim\ninput T {t n}\nwin Case #{case}: #1"), "");
    for text in [
        "game nim\ninput t[3]\nwin Game # {case}: A",
        "n -> n - 1; 7 -> N\ninput n N",
        "(*l, x) -> (*l, x - k) for k in 1..A\ninput A n h[n]",
    ] {
        assert_eq!(warnings(text), "", "{text}");
    }
    for file in ProblemFile::all() {
        assert_eq!(warnings(file.text()), "", "{}", file.name());
    }
}

#[test]
fn what_a_beginner_types_gets_a_hint_that_helps() {
    for (game, hint) in [
        ("巴什 3", "`巴什:3`"),
        ("巴什博弈（3）", "`巴什博弈:3`"),
        ("bash:1-3", "`bash:3`"),
        ("subtract:2~5", ".."),
        ("n -> n - k for k in 1~3", "`1..n`"),
        ("n -> n - k for k in [1, 4]", "`1..4`"),
        ("n -> n - 1 // take one", "`#`"),
        ("n -> N - 1", "write `n`"),
    ] {
        let error = Notation::new().position([game, "5"]).unwrap_err();
        assert!(error.hint().unwrap_or_default().contains(hint), "{game}: {:?}", error.hint());
    }
    for (label, name) in [("巧克力游戏", "chomp"), ("凯尔斯", "kayles"), ("骨牌游戏", "cram")]
    {
        assert_eq!(label.parse::<Ruleset>().unwrap().to_string(), name);
    }
}

#[test]
fn a_sound_rule_gets_none() {
    for rule in [
        "n -> n | 1 << k for k in 0..4 if n & 1 << k == 0",
        "n -> n & n - 1 if n > 0",
        "n -> n - (n % 3 or 1)",
        "n -> n + k for k in 1..3; where n <= 1000",
        "n -> n * k for k in 2..9 if 0 < n < 10**12",
        "n -> n + 1 if n < m",
        "n -> n / k if n > 0",
        "n -> n // k if 0 < n < N",
        "(a, b) -> (a + 1, b) if a <= b",
        "(n, c) -> (n - t, 2 * t) for t in 1..min(n, c)",
        "n -> n - 1; where n > 5000",
    ] {
        assert_eq!(warnings(rule), [""; 0], "{rule}");
    }
    let folders = ["rules"].into_iter().filter_map(crate::shared::path);
    for file in folders.flat_map(|folder| std::fs::read_dir(folder).unwrap()) {
        let path = file.unwrap().path().display().to_string();
        if let Ok(game) = Notation::new().files(|path| std::fs::File::open(path)).game(&path) {
            assert_eq!(game.warnings(None), [""; 0]);
        }
    }
    let far: Ruleset = "n -> n - 1; where n > 5000".parse().unwrap();
    assert!(far.warnings(Some(99))[0].contains("leaves the table empty"));
}

#[test]
fn a_draw_is_never_a_value() {
    for (rule, statement) in [
        ("n -> n - t for t in 0..2", "every position is a draw"),
        ("n -> n - 2; n -> n if n % 2 == 1", "; it is a draw exactly when n mod 2 = 1"),
    ] {
        let law = LawQuery::new().upto(200).find(&rule.parse().unwrap()).unwrap();
        assert!(law.statement().ends_with(statement), "{}", law.statement());
        assert!(
            law.is_of_losing_positions() && !law.emit(Language::Python).unwrap().contains("-1")
        );
    }
}

#[test]
fn a_fault_that_play_cannot_reach_stops_no_answer() {
    let solve = |query: Query, words: &[&str]| {
        query.solve(&Notation::new().position(words).unwrap()).unwrap()
    };
    let (free, set) = ("(k, x) -> (k, x - t) for t in 1..x / k", "x -> x - t for t in 1..x / 5");
    let verdict = solve(Query::new().conjecture(true), &[free, "5", "10**12"]);
    assert_eq!(verdict.certainty(), Certainty::Conjectured);
    assert_eq!(verdict.value(), solve(Query::new().conjecture(true), &[set, "10**12"]).value());

    let rim = ["########"; 7].join("/");
    let verdict = solve(Query::new().misere(true), &["cram", &format!("....####/{rim}")]);
    assert_eq!(verdict.winner(), Winner::First);
    let moves = verdict.winning_moves().iter().map(|played| played.action());
    assert_eq!(moves.collect::<Vec<_>>(), ["cover a1 and b1", "cover c1 and d1"]);
}

#[test]
fn a_missing_vertex_recalls_how_the_file_was_read() {
    let notation = Notation::new().files(|_| Ok("2 1\n1 0".as_bytes()));
    let error = notation.position(["graph:f", "2"]).unwrap_err();
    assert!(error.hint().unwrap().contains("`--layout edges`"), "{error}");
}
