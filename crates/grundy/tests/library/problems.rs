//! Problems that are stated as a game and an input format.

use grundy::{
    Budget, Error, Judge, LawQuery, Notation, Position, Problem, ProblemFile, Query, Run, Stress,
    Winner,
};

fn problem(text: &str) -> Result<Judge, Error> {
    Judge::of(&Problem::new(text, &Notation::new())?)
}

fn answers(judge: &Judge, input: &str) -> Result<(String, Vec<String>), Error> {
    let mut output = Vec::new();
    let report = judge.run(input.as_bytes(), &mut output)?;
    Ok((String::from_utf8(output).unwrap().trim_end().replace('\n', "|"), report.warnings().into()))
}

fn numbers(input: &str) -> Vec<Vec<u128>> {
    input.lines().map(|line| line.split(' ').flat_map(str::parse).collect()).collect()
}

const TWO_PILES: &str = "(x, y) -> (x - 2 * i, y + i) for i in 1..x / 2; (x, y) -> (x + i, y - 2 * i) for i in 1..y / 2";

#[test]
fn each_form_of_input_is_read() {
    for (text, input, expected) in [
        ("game wythoff\ninput x y", "3 5", "second"),
        (
            "game nim\ninput T {n a[n]}\nwin #{case}; {value} {count}\nlose {count}",
            "3\n2\n1 1\n3\n3 4 5\n0\n",
            "0|#2; 2 1|0",
        ),
        ("game bash\ninput m, {n}", "3\n4\n5\n", "second|first"),
        ("game bash:m\ninput {n m} until 0 0", "4 3\n0 1\n0 0\n", "second|second"),
        ("game nim\ninput {a b} until -1 -1", "1 1\n1 2\n-1 -1\n", "second|first"),
        (
            "game subtract:S\ninput {k S[k] q {n a[n]}} until 0",
            "2 2 5\n2\n2 5 12\n3 2 4 7\n1 1\n1\n1 3\n0",
            "second|first|first",
        ),
        ("n -> n - t for t in 1..n / k\ninput n (x k)[n]", "2\n5 2\n3 3", "second"),
        ("game nim\ninput _ n a[2 * n - 1]\nposition a + 1, 2", "7 2\n0 2 2", "first"),
        (
            "game kayles\ninput {n m}\nposition [m] * n",
            "0 5\n1000000000 5\n999999999 5",
            "second|second|first",
        ),
        ("n -> n if n; n -> 0 if n\ninput {n}\nposition [1] * n", "1\n1000000001", "first|draw"),
        ("{x, *r} -> {x - k, *r} for k in 1..x\ninput n a[n]\nwin {count}", "3\n3 3 3", "1"),
        ("game nim\ninput n m a[n][m]\nwin {value}", "2 2\n1 2\n4 8", "15"),
        ("game nim\ninput n (x m)[n]\nposition x..x + m - 1", "1\n4 10000000000000000", "second"),
        (
            "(l, r) -> [(l, a), (b, r)] for (a, b) in I if l <= a and b <= r\ninput n I:(a b)[n]\nposition 1, 9",
            "2\n1 2\n3 4",
            "second",
        ),
        ("(*l, \"0\", *r) -> (*l)\ninput {s:text}", "11\n007\n", "second|first"),
        (
            "grid \"..\" -> \"##\" turned\ninput T {n m g:grid[n][m]}",
            "2\n2 2\n..\n..\n1 3\n. . #\n",
            "second|first",
        ),
        ("game cram\ninput {n m}", "2 2\n2 3\n", "second|first"),
        ("game nim\nmisere\ninput n a[n]\nlose -1", "3\n1 1 1", "-1"),
        ("n -> (n + 1) % 3 if n\ninput {n}; draw tie\nwin win", "0\n2\n", "second|win"),
        ("n -> n if n\ninput n\ndraw tie", "1", "tie"),
        (
            "win -> win - 1; lose -> lose - 3 # a heap may have such a name\ninput input",
            "4",
            "second",
        ),
        (
            "game nim\ninput　Ｔ ｛ａ ｂ｝",
            "\u{feff}１\r\n１０００００００００００００００００００００ ２\r\n",
            "first",
        ),
    ] {
        let answered = problem(text).and_then(|judge| answers(&judge, input));
        assert_eq!(
            answered.unwrap_or_else(|error| panic!("{text}\n{error}")),
            (expected.into(), vec![]),
            "{text}"
        );
    }
}

#[test]
fn a_faulty_problem_or_input_names_its_place() {
    for (text, input, fault) in [
        ("game nim\ninput T {n a[m]}", "", "line 2, column 14: `m`"),
        ("game nim\ninput T {n", "", "line 2, column 11: expected `}`"),
        ("game nim\ninput n n", "", "line 2, column 9"),
        ("game bash:m\ninput n (x m c)[n]\nposition [x] * c", "", "line 2, column 7"),
        ("n -> n - 1\ninput：n", "", "line 2, column 6"),
        ("game nim\ninput T {n} until 0", "", "these cases are counted"),
        ("game nim\ninput {n} x", "", "nothing can follow the cases"),
        ("game nim\ninput n\ninput m", "", "line 3, column 7: there is a second `input` line"),
        ("game nim\nn -> 0\ninput n", "", "not both"),
        ("game wythoff\ninput a b c", "", "is 2 numbers, but there are 3"),
        ("game nim\ninput s:text", "", "not on text"),
        ("game nim\ninput n\nbounds 5 <= n < 5", "", "no value of n"),
        ("game nim\ninput n\nbounds n + 1", "", "line 3, column 8: a bound is a condition"),
        ("n -> n - k\ninput n", "", "`k` has no value"),
        ("game nim\ninput T {a b}", "2\n1 2\n3 x", "line 3, column 3: expected b in case 2"),
        ("game nim\ninput T {n a[n]}", "1\n3\n1 2", "a member of a in case 1"),
        ("game nim\ninput n a[n]", "99999999999999", "more than the limit"),
        ("game bash:m\ninput {n m}", "4 1\n4 0\n", "line 2, column 3"),
        ("n -> n - 1; where n < 5\ninput {n}", "4\n5\n", "line 2, column 1: in case 2"),
        ("game nim\ninput n\nposition n - 1", "0", "negative number -1"),
        ("game cram\ninput n m g:grid[n][m]", "2 2\n..\n...\n", "line 3, column 1"),
        ("game nim\ninput T {a b}", "3\n1 2\n3\n4 5\n", "line 3, column 2"),
    ] {
        let error = problem(text).and_then(|judge| answers(&judge, input)).expect_err(text);
        assert!(error.to_string().contains(fault), "{text}\n{error}");
    }
    let (_, warnings) =
        answers(&problem("game nim\ninput T {a b}").unwrap(), "2\n1 2 3\n4 5\n").unwrap();
    assert!(
        warnings[0].starts_with("line 2, column 5") && warnings[1].contains("ignored"),
        "{warnings:?}"
    );
}

#[test]
fn many_cases_get_the_answers_that_solve_gives() {
    let mut rng = fastrand::Rng::with_seed(1);
    let calendar = "(a, b) -> (a + 1, b); (a, b) -> (a, b + 3); where 7 * a + b < 900";
    let games = [
        "bash:5",
        "lasker",
        "kayles",
        "subtract:3..7",
        "wythoff",
        "wythoff:3",
        "euclid",
        "fibonacci-nim",
        "staircase",
        "moore:2",
    ];
    let others = [
        "ruler",
        "mock-turtles",
        "turning-turtles",
        "0.3f",
        "n -> n / 2 if n; n -> n - 3",
        calendar,
        "{x, y, *r} -> {x - y, y, *r} if y",
    ];
    for (game, misere) in games.iter().chain(&others).map(|game| (game, false)).chain([
        (&"bash:5", true),
        (&"nim", true),
        (&calendar, true),
    ]) {
        let ruleset = Notation::new().game(game).unwrap();
        let width = if *game == "fibonacci-nim" || *game == "bash:5" && misere { 1 } else { 2 };
        let cases: Vec<Vec<u64>> = (0..1500)
            .map(|at| {
                (0..width)
                    .map(|_| {
                        rng.u64(u64::from(!["staircase", "moore:2"].contains(game))..3 + at / 20)
                    })
                    .collect()
            })
            .collect();
        let lines = cases
            .iter()
            .map(|case| case.iter().map(u64::to_string).collect::<Vec<_>>().join(" ") + "\n");
        let stated = Problem::new(game, &Notation::new())
            .unwrap()
            .input(["{a}", "{a b}"][width - 1])
            .misere(misere);
        let (output, _) =
            answers(&Judge::of(&stated).unwrap(), &lines.collect::<String>()).unwrap();
        for (case, answer) in cases.iter().zip(output.split('|')).step_by(13) {
            let position = Position::new(ruleset.clone(), case.clone()).unwrap();
            let winner = Query::new().moves(0).misere(misere).solve(&position).unwrap().winner();
            assert_eq!(answer, winner.to_string(), "{position}");
        }
        assert!(output.contains(&Winner::Second.to_string()), "{game}");
    }
}

#[test]
fn a_conjecture_is_used_only_when_asked_for_and_is_owned_up_to() {
    let text = "(*l, x, *m, y, *r) -> (*l, x + k, *m, y - k, *r) if len(m) == 1 for k in 1..y\ninput n a[n]\nbounds 1 <= n <= 50, a <= 1000";
    let exact = problem(text).unwrap();
    assert!(
        exact.generated(0).unwrap().notes()[0]
            .to_string()
            .contains("stay within what can be computed")
    );
    let (output, warnings) =
        answers(&exact.clone().conjecture(true), &format!("40\n{}", "999 ".repeat(40))).unwrap();
    assert!(output == "second" && warnings[0].contains("conjecture"), "{warnings:?}");

    let is_large = |input: &str| numbers(input)[1].iter().filter(|&&x| x > 500).count() > 20;
    let judge = exact.conjecture(true);
    let wrong_when_large = |input: &str| {
        Ok(Run::Finished(if is_large(input) {
            "?".into()
        } else {
            answers(
                &problem(
                    "game nim\ninput n a[n]\nposition (a[i] * (i % 4 / 2) for i in 0..n - 1)",
                )?,
                input,
            )?
            .0
        }))
    };
    let report = Stress::new(judge).test(wrong_when_large).unwrap();
    let failure = report.failure().unwrap();
    assert!(is_large(failure.input()) && failure.conjecture().is_some(), "{failure:?}");
}

#[test]
fn generated_input_keeps_the_bounds_has_them_and_loses_half_the_time() {
    for (game, least, most) in [(TWO_PILES, 0, 10u128.pow(18)), ("game wythoff", 1, 10u128.pow(30))]
    {
        let judge = problem(&format!(
            "{game}\ninput T {{x y}}\nbounds T <= 600, {least} <= x, y <= {most}"
        ))
        .unwrap();
        let input = judge.generate(1).unwrap();
        let (cases, (output, _)) = (numbers(&input).split_off(1), answers(&judge, &input).unwrap());
        assert!(cases.len() == 600 && cases.concat().iter().all(|x| (least..=most).contains(x)));
        for corner in [[least, least], [least, most], [most, least], [most, most]] {
            assert!(cases.contains(&corner.into()), "{game} {corner:?}");
        }
        let losses: Vec<_> =
            cases.iter().zip(output.split('|')).filter(|(_, answer)| *answer == "second").collect();
        assert!((270..330).contains(&losses.len()), "{game}: {}", losses.len());
        assert!(losses.iter().filter(|(case, _)| case[0] > most / 1000).count() > 20, "{game}");
        assert_eq!(input, judge.generate(1).unwrap());
    }
    let sums = problem("game nim\ninput T {n a[n]}\nbounds T <= 99, 2 <= n, sum(n) <= 5e3, 1 <= a <= n * n, len(distinct(a)) == n").unwrap();
    let longest =
        (0..9).map(|seed| {
            let lists: Vec<_> =
                numbers(&sums.generate(seed).unwrap()).into_iter().skip(2).step_by(2).collect();
            assert!(
                lists.concat().len() <= 5000
                    && lists.iter().all(|a| a.len() > 1
                        && a.iter().all(|&x| x > 0 && x <= (a.len() * a.len()) as u128))
            );
            lists.iter().map(Vec::len).max()
        });
    assert_eq!(longest.max(), Some(Some(5000)));
}

#[test]
fn a_failure_is_shrunk() {
    let judge =
        problem("game nim\ninput T {n a[n]}\nbounds 1 <= T <= 50, 1 <= n <= 1000, 1 <= a <= 10^12")
            .unwrap();
    let in_32_bits = |input: &str| {
        let lists = numbers(input).into_iter().skip(2).step_by(2);
        let answer = |a: Vec<u128>| {
            if a.iter().fold(0, |sum, &x| sum ^ x as u32) == 0 { "second\n" } else { "first\n" }
        };
        Ok(Run::Finished(lists.map(answer).collect()))
    };
    let report = Stress::new(judge).test(in_32_bits).unwrap();
    assert_eq!(report.failure().unwrap().input(), "1\n1\n4294967296\n");
}

#[test]
fn a_program_that_is_wrong_at_one_power_of_two_fails() {
    let text = "n -> n - d for d in divisors(n) if 1 < d < n\ninput T {n}\nbounds 1 <= n <= 20000";
    let misses_one = |input: &str| {
        let loses = |n: u128| n % 2 == 1 || [2, 8, 32, 128, 512, 2048].contains(&n);
        let answer = |case: &Vec<u128>| if loses(case[0]) { "second\n" } else { "first\n" };
        Ok(Run::Finished(numbers(input)[1..].iter().map(answer).collect()))
    };
    let report = Stress::new(problem(text).unwrap()).rounds(0).test(misses_one).unwrap();
    assert_eq!(report.failure().unwrap().input(), "1\n8192\n");
}

#[test]
fn a_fault_in_a_line_shows_only_the_numbers_that_it_reads() {
    let judge = problem("game nim\ninput n m k\nposition n / m").unwrap();
    let error = answers(&judge, "7 0 5\n").unwrap_err().to_string();
    assert!(error.ends_with("division by zero at n = 7, m = 0"), "{error}");
}

#[test]
fn bounds_may_be_pasted_from_a_statement() {
    let generated = |bounds: &str| {
        problem(&format!("game nim\ninput {{a b}}\nbounds {bounds}")).unwrap().generate(1).unwrap()
    };
    let plain = generated("1 <= a <= 10^12, 2 <= b < 2 * 10^5");
    assert_eq!(generated("1≤a≤10¹²，2≤b<2×10⁵"), plain);
    assert_eq!(generated(r"$1 \le a \leq 10^{12}$, $2\le b \lt 2\times10^5$"), plain);
}

#[test]
fn cases_that_read_their_own_count_are_judged_and_not_made_up() {
    let judge = problem("game nim\ninput n {a[n]}").unwrap();
    assert_eq!(answers(&judge, "2\n1 1\n1 2\n").unwrap().0, "second|first");
    assert!(judge.generate(0).unwrap_err().to_string().contains("`n` counts the cases"));
}

#[test]
fn no_guard_is_advised_for_a_constant_that_overflows() {
    let error = answers(&problem("n -> n - 10**30\ninput n").unwrap(), "5").unwrap_err();
    assert!(error.to_string().contains("64 bits") && error.hint().is_none(), "{error}");
}

#[test]
fn the_library_is_whole_and_agrees_with_the_readers_of_its_own() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/problems")).unwrap();
    assert_eq!(files.count(), ProblemFile::all().count());
    for file in ProblemFile::all() {
        let stated =
            problem(file.text()).unwrap_or_else(|error| panic!("{}: {error}", file.name()));
        assert_eq!(
            ProblemFile::named(&file.name().to_uppercase().replace('-', " ")).unwrap().name(),
            file.name()
        );
        assert!(!file.in_locale("zh".parse().unwrap()).summary().is_ascii());
        // The one has a long table, and the other a law that is only conjectured.
        if Judge::formats().any(|name| name == file.name())
            && !["cses-2207", "cses-2208"].contains(&file.name())
        {
            let own = Judge::new(file.name()).unwrap();
            for input in [own.generate(0).unwrap(), stated.generate(0).unwrap()] {
                assert_eq!(
                    answers(&stated, &input).unwrap(),
                    answers(&own, &input).unwrap(),
                    "{}",
                    file.name()
                );
            }
        }
    }
}

#[test]
fn a_problems_file_is_still_its_game() {
    let game = Notation::new().game("n -> n - 1\nmisere\ninput {n}\nwin # \"not a string").unwrap();
    assert_eq!(
        grundy::solve(&Position::new(game, [1u8]).unwrap()).unwrap().winner(),
        Winner::Second
    );
}

#[test]
fn a_guess_is_not_used_for_another_game_than_its_own() {
    let halves = "{x, *r} -> {x - k, *r} for k in 1..x / 2\ninput n a[n]\nwin {count}";
    let budget = Budget::new().time_limit(std::time::Duration::from_secs(5));
    let judge = problem(halves).unwrap().conjecture(true).budget(budget);
    let found = answers(&judge, "2 1 1000000000000");
    assert!(!found.is_ok_and(|(line, _)| line == "second"));

    let rule = "n -> n - 2 if k == 0; n -> n - t for t in 1..k; n -> n / 3 if k == 0 and n > 0";
    let game = Notation::new().set("k=0").unwrap().game(rule).unwrap();
    assert!(LawQuery::new().upto(60).find(&game).unwrap().free_parameters().is_empty());
}

#[test]
fn a_parameter_that_an_open_game_lacks_is_refused() {
    let problem = Problem::new("bash:m", &Notation::new().set("k=3").unwrap()).unwrap();
    let error = problem.law(&grundy::LawQuery::new()).unwrap_err();
    assert!(error.to_string().contains('k') && problem.game().is_err(), "{error}");
}
