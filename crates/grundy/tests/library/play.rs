use grundy::{Budget, Notation, Position, Query, Winner};

fn position(words: &str) -> Position {
    Notation::new().position(words.split('|')).unwrap()
}

#[test]
fn perfect_play_beats_random_play_and_every_move_can_be_typed() {
    let (mut random, budget) = (fastrand::Rng::with_seed(3), Budget::new());
    for start in [
        "nim|3|4|5",
        "bash:3|14",
        "wythoff|7|9|2|2",
        "kayles|9|+|nim|2",
        "cram|3x4",
        "chomp|3x4",
        "queens|4",
        "node-kayles|2x5",
        "lasker|6",
        "staircase|0|2|1|3",
        "fibonacci-nim|12",
        "mock-turtles|2|5",
        "euclid|13|4",
        "treblecross|9",
        "moore:2|2|3|1",
        "(a, b) -> (b / 2, a) if b > 0; (a, b) -> [] if a == 3|9|7",
    ] {
        for misere in [false, true] {
            let (query, mut now) = (Query::new().misere(misere), position(start));
            let mut is_winners_turn = query.solve(&now).unwrap().winner() == Winner::First;
            while let Some(best) = query.best_move(&now).unwrap() {
                let chosen = if is_winners_turn {
                    best
                } else {
                    random.choice(now.moves(usize::MAX, &budget).unwrap()).unwrap()
                };
                let left = format!("to {}", chosen.to().words().collect::<Vec<_>>().join(" "));
                let read =
                    now.read_move(&left, &budget).unwrap_or_else(|error| panic!("{now}: {error}"));
                assert_eq!(
                    query.solve(&read.to()).unwrap().winner(),
                    query.solve(&chosen.to()).unwrap().winner(),
                    "{now}: {left}"
                );
                (now, is_winners_turn) = (chosen.to(), !is_winners_turn);
            }
            assert_eq!(is_winners_turn, misere, "{start}");
        }
    }
}

#[test]
fn moves_are_read_in_their_natural_forms() {
    for (start, text, left) in [
        ("nim|3|4|5", "Take 2 from heap 1", "1 4 5"),
        ("nim|3|4|5", "from heap 1 remove 2", "1 4 5"),
        ("nim|3|4|5", "row 1 take 3", "0 4 5"),
        ("wythoff|(7,|9)", "both 2", "5 7"),
        ("nim|3|4|5", "3, 4, 0", "3 4 0"),
        ("nim|10^30|4", "take 10^30-4 from 1", "4 4"),
        ("bash:3|23", "３", "20"),
        ("wythoff|7|9", "take 2 from both", "5 7"),
        ("kayles|9", "to 4 3", "3 4"),
        ("cram|2x2", "B1 a1", "##/.."),
        ("chomp|2x3", "b2", "3 1"),
        ("n -> n - 1; n -> n / 2 if n > 0|10", "5", "5"),
    ] {
        let read = position(start).read_move(text, &Budget::new()).unwrap();
        assert_eq!(read.to().words().collect::<Vec<_>>().join(" "), left);
    }
    for (start, text) in [
        ("nim|3|4|5", "2 3 5"),
        ("nim|3|4|5", "2 1"),
        ("wythoff|7|9", "to 5 8"),
        ("bash:3|23", "4"),
        ("cram|2x2", "a1 b2"),
        ("chomp|2x3", "a1"),
        ("nim|3", ""),
    ] {
        assert!(position(start).read_move(text, &Budget::new()).is_err(), "{text}");
    }
}

#[test]
fn a_lost_position_holds_out() {
    let best = Query::new().best_move(&position("nim|10^30|10^30")).unwrap().unwrap();
    assert_eq!(best.action(), "take 1 from heap 1");
}

#[test]
fn a_move_past_those_that_are_listed_is_not_called_illegal() {
    let position: Position = "lasker 1000000".parse().unwrap();
    let error = position.read_move("take 1", &Budget::new()).unwrap_err();
    assert!(error.to_string().contains("not among the first 100000 moves"), "{error}");
}

#[test]
fn no_other_move_is_played_than_the_one_that_is_typed() {
    for (position, text) in [
        ("bash:3 5 + kayles 5", "to 5 2"),
        ("bash:3 5 + subtract:1,4 4", "to 3 5"),
        ("staircase 0 2 1", "to 1 0 2"),
        ("nim 3 4 5", "3 -> 1"),
        ("nim 3 4 5", "take 2 from heap 1, leaving 3 4 1"),
        ("subtract:2..5 10", "8"),
    ] {
        let read = position.parse::<Position>().unwrap().read_move(text, &Budget::new());
        assert!(read.is_err(), "{position}: {text}");
    }
}

#[test]
fn a_typed_move_of_many_huge_numbers_keeps_to_the_budget() {
    let budget = Budget::new().time_limit(std::time::Duration::ZERO);
    let read = "nim 3".parse::<Position>().unwrap().read_move(&"565^666666 ".repeat(9999), &budget);
    assert_eq!(read.unwrap_err().kind(), grundy::ErrorKind::Time);
}

#[test]
fn a_legal_move_leaves_every_copy() {
    let start = position("start n -> [2] * n; n -> n - 1|102");
    let moves = start.moves(10, &Budget::new()).unwrap();
    assert_eq!(moves.iter().map(|legal| legal.to().words().count()).collect::<Vec<_>>(), [102]);
}

#[test]
fn misere_play_does_not_go_round_in_a_position_that_it_wins() {
    // From 3, the move to 4 wins too, but only by coming back.
    let rule = "n -> 4 if n == 3; n -> 3 if n == 4; n -> 0 if n == 1; n -> 1 if n == 3";
    let best = Query::new().misere(true).best_move(&position(&format!("{rule}|3"))).unwrap();
    assert_eq!(best.unwrap().to().words().collect::<Vec<_>>(), ["1"]);
    let both =
        rule.replace("n -> 3 if n == 4", "n -> 5 if n == 4; n -> 1 if n == 5; n -> 6 if n == 5");
    let rule = format!("{both}; n -> 3 if n == 6");
    let best = Query::new().misere(true).best_move(&position(&format!("{rule}|3"))).unwrap();
    assert_eq!(best.unwrap().to().words().collect::<Vec<_>>(), ["1"]);
}
