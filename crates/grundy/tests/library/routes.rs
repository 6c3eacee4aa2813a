//! The page's routes. What was released of them is pinned in the command's tests.

use std::collections::BTreeSet;

use grundy::{Budget, BuiltIn, Notation, Route};
use serde_json::{Value, json};

fn ask(route: &str, question: Value) -> Value {
    match Route::named(route).unwrap().answer(question.to_string().as_bytes(), &Budget::new()) {
        Ok(answer) => serde_json::from_str(&answer).unwrap(),
        Err(error) => json!({ "error": error }),
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is no list"))
}

const STARTS: [(&str, &str); 16] = [
    ("kayles", "5 5 2"),
    ("kayles", "6 + nim 2 + cram 2x3"),
    ("4.07", "7 6"),
    ("0.ff", "9"),
    ("grundys-game", "9"),
    ("wythoff", "3 70"),
    ("chomp", "3 2 + chomp 2x2"),
    ("n -> [a, n - k - a] for k in 1..2 for a in 0..n - k", "7 3"),
    ("start n -> (n - t, t) for t in 1..n - 1; (n, m) -> (n - t, t) for t in 1..min(n, m)", "8"),
    ("(*l, x, x, *r) -> (*l, *r); (*l, \"ab\", *r) -> (*l, *r)", "baaabab"),
    ("(*l, a, x, a, *r) -> [(*l, a), (a, *r)]", "1 1 1 1 1"),
    ("(*l, x, *r) -> (*l, x - 1, x - 1, *r) if x > 0; (x) -> []", "2 1"),
    ("{x, x, *rest} -> {*rest}; {x, *rest} -> {x - 1, *rest}", "1 1 1 2 3"),
    ("({x, *rest}, last) -> ({*rest}, x) if x != last", "({1,2,2},0)"),
    ("grid \"oo.\" -> \"..o\" turned", ".oo./oooo/.oo."),
    ("grid \"../.?\" -> \"##/#?\" turned", "3x3 2x2"),
];

/// Along random play, the clicks are the legal moves: each can be typed, and names cells that are there.
#[test]
fn the_clicks_of_a_scene_are_its_moves() {
    let (budget, mut random) = (Budget::new(), fastrand::Rng::with_seed(23));
    let built_in =
        BuiltIn::all().map(BuiltIn::example).filter(|example| !example.contains(['/', '*']));
    for (game, start) in built_in.flat_map(|example| example.split_once(' ')).chain(STARTS) {
        let mut position =
            Notation::new().position([game].into_iter().chain(start.split(' '))).unwrap();
        let mut moves = Vec::new();
        while moves.len() < 4 {
            let scene = ask("scene", json!({ "game": game, "position": start, "moves": moves }));
            let (clicks, boards) = (items(&scene["clicks"]), items(&scene["boards"]));
            let shown: Vec<String> = serde_json::from_value(scene["position"].clone()).unwrap();
            let listed: Vec<String> = position.words().collect();
            // In a scene, each piece of a split stays on its side.
            if shown != listed {
                let [ours, theirs] = [listed, shown.clone()].map(|mut words| {
                    words.sort();
                    words
                });
                assert_eq!(ours, theirs, "{game}");
                position =
                    Notation::new().position([game.into()].into_iter().chain(shown)).unwrap();
            }
            let cells =
                clicks.iter().flat_map(|click| [&click["keys"], &click["cells"]]).flat_map(items);
            for cell in cells {
                let board = &boards[cell[0].as_u64().unwrap() as usize];
                let len = match board["kind"].as_str().unwrap() {
                    "stones" | "pins" => board["cells"][0].as_str().unwrap().parse().unwrap(),
                    _ => items(&board["cells"]).len() as u64,
                };
                assert!(cell[1].as_u64().unwrap() < len, "{game}: {cell} of {board}");
            }
            let read = |click: &Value| {
                position.read_move(click["typed"].as_str().unwrap(), &budget).unwrap()
            };
            let Some(chosen) = random.choice(clicks) else { break };
            if clicks.len() < 100 {
                let reached: BTreeSet<_> =
                    clicks.iter().map(|click| read(click).to().to_string()).collect();
                for legal in position.moves(100, &budget).unwrap() {
                    assert!(reached.contains(&legal.to().to_string()), "{game}: {legal}");
                }
            }
            moves.push(chosen["typed"].clone());
            position = read(chosen).to();
        }
    }
}

#[test]
fn a_click_makes_the_move_of_its_cells() {
    for (game, position, keys, left) in [
        ("nim", "3 4", json!([[1, 1]]), "3 1"),
        ("kayles", "11", json!([[0, 8]]), "8 2"),
        ("kayles", "11", json!([[0, 1], [0, 2]]), "1 8"),
        ("kayles", "5 5", json!([[1, 4]]), "5 4"),
        ("kayles", "5 5", json!([[1, 3]]), "5 3 1"),
        ("cram", "2x2", json!([[0, 1], [0, 3]]), ".#/.#"),
        ("chomp", "3 3", json!([[0, 4]]), "3 1"),
        ("node-kayles", "1x3", json!([[0, 0]]), "##."),
        ("(*l, x, x, *r) -> (*l, *r)", "baaac", json!([[0, 1], [0, 2]]), "bac"),
        ("(*l, x, x, *r) -> (*l, *r)", "baaac", json!([[0, 2], [0, 3]]), "bac"),
        ("{x, *r} -> {*r} if x > 1", "1 2 2", json!([[0, 2]]), "1 2"),
        ("mock-turtles", "2 5", json!([[0, 0], [0, 1], [0, 4]]), "1"),
        ("fibonacci-nim", "10", json!([[0, 8]]), "8 4"),
    ] {
        let scene = ask("scene", json!({ "game": game, "position": position }));
        let click = items(&scene["clicks"]).iter().find(|click| click["keys"] == keys);
        let moves = [&click.unwrap_or_else(|| panic!("{game}: {keys}"))["typed"]];
        let after = ask("scene", json!({ "game": game, "position": position, "moves": moves }));
        assert_eq!(after["position"], json!(left.split(' ').collect::<Vec<_>>()), "{game}");
    }
}

#[test]
fn a_typed_position_keeps_its_order_in_a_scene_alone() {
    for (route, position, typed, left) in [
        ("scene", "11", "to 8 2", ["8", "2"]),
        ("scene", "5 5", "to 5 4 0", ["5", "4"]),
        ("play", "11", "to 8 2", ["2", "8"]),
    ] {
        let played =
            ask(route, json!({ "game": "kayles", "position": position, "moves": [typed] }));
        assert_eq!(played["position"], json!(left));
    }
}

#[test]
fn a_misere_game_stays_so_when_no_part_is_left() {
    let game = "misere\n(*a, x) -> []";
    let played = ask("play", json!({ "game": game, "position": "1 2", "reply": true }));
    assert_eq!(played["verdict"]["winner"], "first", "{played}");
}

#[test]
fn a_scene_needs_no_solving() {
    let scene = ask("scene", json!({ "game": "cram", "position": "9x9" }));
    assert_eq!((items(&scene["clicks"]).len(), &scene["verdict"]), (144, &Value::Null));
    let scene = ask("scene", json!({ "game": "kayles", "position": "10^20", "advice": true }));
    assert_eq!(
        (&scene["has_more_moves"], &scene["verdict"]["winner"]),
        (&json!(true), &json!("first"))
    );
}

#[test]
fn fields_are_read_as_people_type_them() {
    let value = |game, position| {
        ask("solve", json!({ "game": game, "position": position }))["value"].clone()
    };
    assert_eq!(
        [value("nim", "2 ^ 3 + 5 1"), value("nim", "2 + 0.77 3"), value("nim", "9 - 2 * 3")],
        ["12", "1", "3"]
    );
    let table = |upto| ask("table", json!({ "game": "nim", "upto": upto }));
    assert_eq!(
        [table(json!("10^2")), table(json!(100))].map(|table| table["upto"].clone()),
        [100, 100]
    );
    for upto in [json!(-1), json!("2^64"), json!("x")] {
        assert!(table(upto)["error"]["message"].as_str().unwrap().starts_with("Up to: "));
    }
    assert_eq!(ask("game", json!({ "game": " " }))["error"]["message"], "a game is missing");
}

#[test]
fn a_formula_is_checked_and_positions_are_counted() {
    let check =
        |formula| ask("check", json!({ "game": "bash:3", "losing": true, "formula": formula }));
    assert_eq!(check("n % 4 == 0")["certainty"], "proved");
    assert_eq!(check("n % 5 == 0")["counterexample"]["position"], "n = 4");
    let count =
        json!({ "game": "bash:3", "range": "n=1..20", "where": "n > 4", "sum": "n", "mod": "50" });
    let count = ask("count", count);
    assert_eq!([&count["count"], &count["sum"]], ["4", "6"]);
}

#[test]
fn misere_laws_and_their_code_say_so() {
    for (game, misere) in ["bash:3", "bash:m", "n -> n - s for s in squares(n)"]
        .into_iter()
        .flat_map(|game| [(game, false), (game, true)])
    {
        let law = ask("law", json!({ "game": game, "misere": misere, "upto": 200 }));
        assert_eq!(law["misere"] == true, misere, "{game}");
        assert_eq!(law["code"]["cpp"].as_str().unwrap().contains("misère"), misere, "{game}");
    }
    let program = ask("program", json!({ "format": "hdu-1907", "language": "python" }));
    assert!(program["code"].as_str().unwrap().contains("misère"));
}
