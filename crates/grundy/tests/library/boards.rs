use std::collections::BTreeSet;

use grundy::{Budget, ErrorKind, Flow, Game, Notation, Query, Solver, Verdict, Visitor};

use crate::shared;

fn solve(text: &str, moves: usize, budget: Budget) -> grundy::Result<Verdict> {
    Query::new().moves(moves).budget(budget).solve(&text.parse()?)
}

fn value(text: &str) -> String {
    solve(text, 0, Budget::new()).unwrap().value().unwrap().to_string()
}

/// A move needs all the cells of its first set, and takes those of its second.
struct Taking(Vec<(u64, u64)>);

impl Game for Taking {
    type Position = u64;

    fn options(&self, &free: &u64, visit: &mut impl Visitor<u64>) -> Flow {
        let legal = self.0.iter().filter(|(needed, _)| free & needed == *needed);
        legal.into_iter().try_for_each(|(_, taken)| visit.position(free & !taken))
    }
}

#[test]
fn random_boards_agree_with_the_plain_solver() {
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..600 {
        let game = ["cram", "node-kayles", "queens", "chomp"][round % 4];
        let rows = random.usize(1..=7);
        let columns = random.usize(1..=if game == "chomp" { 7 } else { (30 / rows).min(16) });
        let set = |test: &dyn Fn(usize, usize) -> bool| {
            (0..rows * columns)
                .filter(|cell| test(cell / columns, cell % columns))
                .map(|cell| 1u64 << cell)
                .sum::<u64>()
        };
        let mut moves = Vec::new();
        for (r, c) in (0..rows * columns).map(|cell| (cell / columns, cell % columns)) {
            let (cell, pair) =
                (1 << (r * columns + c), |by: usize| (1 | 1 << by) << (r * columns + c));
            match game {
                "cram" => moves.extend(
                    [(c + 1 < columns, 1), (r + 1 < rows, columns)]
                        .iter()
                        .filter(|(fits, _)| *fits)
                        .map(|&(_, by)| (pair(by), pair(by))),
                ),
                "node-kayles" => {
                    moves.push((cell, set(&|y, x| y.abs_diff(r) + x.abs_diff(c) <= 1)))
                }
                "queens" => moves
                    .push((cell, set(&|y, x| y == r || x == c || y.abs_diff(r) == x.abs_diff(c)))),
                _ => moves.extend((cell > 1).then(|| (cell, set(&|y, x| y >= r && x >= c)))),
            }
        }
        let mut lengths: Vec<usize> = (0..rows).map(|_| random.usize(1..=columns)).collect();
        lengths.sort_by(|x, y| y.cmp(x));
        let holes =
            random.u64(..) & random.u64(..) & if round % 3 == 0 { random.u64(..) } else { !0 };
        let free =
            if game == "chomp" { set(&|y, x| x < lengths[y]) } else { set(&|_, _| true) & !holes };
        let words = |free: u64| {
            let row = |r: usize| {
                (0..columns)
                    .map(|c| if free >> (r * columns + c) & 1 == 1 { '.' } else { '#' })
                    .collect::<String>()
            };
            match game {
                "chomp" => (0..rows)
                    .map(|r| row(r).matches('.').count().to_string())
                    .collect::<Vec<_>>()
                    .join(" "),
                _ => (0..rows).map(row).collect::<Vec<_>>().join("/"),
            }
        };
        let (text, heap) = (format!("{game} {}", words(free)), round as u64 / 4 % 3);
        let verdict = solve(
            &format!("{text} + nim {heap}"),
            usize::MAX,
            Budget::new().threads(1 + round / 4 % 2),
        )
        .unwrap();
        let mut plain = Solver::new(Taking(moves.clone()));
        let mut value = |free: u64| plain.value(&free).unwrap().to_u64().unwrap();
        assert_eq!(verdict.value().unwrap().to_u64(), Some(value(free) ^ heap), "{text}");
        let lefts = moves
            .iter()
            .filter(|(needed, _)| free & needed == *needed)
            .map(|(_, taken)| free & !taken);
        let due: BTreeSet<_> = lefts
            .filter(|&left| value(left) == heap)
            .map(|left| format!("{game} {} + nim {heap}", words(left)))
            .collect();
        let found = verdict
            .winning_moves()
            .iter()
            .map(|m| m.to().to_string())
            .filter(|to| to.ends_with(&format!("nim {heap}")));
        assert_eq!(found.collect::<BTreeSet<_>>(), due, "{text}");
    }
}

#[test]
fn published_values_hold() {
    for row in shared::rows("reference/boards.tsv") {
        let [game, play, rows, columns, quantity, due, _] = &row[..] else { panic!("{row:?}") };
        let cells = rows.parse::<u32>().unwrap() * columns.parse::<u32>().unwrap();
        let board =
            format!("{} {rows}x{columns}", game.trim_end_matches("_grid").replace('_', "-"));
        match (&game[..], &play[..], &quantity[..]) {
            ("queens", _, "nimber") if cells <= 100 => assert_eq!(value(&board), *due, "{board}"),
            ("cram" | "node_kayles_grid", "normal", _) if cells <= 36 => {
                assert_eq!(value(&board), *due, "{board}")
            }
            (_, "misere", _) if cells <= 16 => {
                let verdict = Query::new().misere(true).solve(&board.parse().unwrap()).unwrap();
                assert_eq!(verdict.winner().to_string() == "second", due == "0", "{board}");
            }
            (.., "only_winning_bite_leaves") => {
                let verdict = solve(&board, 9, Budget::new()).unwrap();
                let lefts: Vec<String> = verdict
                    .winning_moves()
                    .iter()
                    .map(|m| m.to().words().collect::<Vec<_>>().join(","))
                    .collect();
                assert_eq!(lefts, std::slice::from_ref(due), "{board}");
            }
            _ => {}
        }
    }
}

#[test]
fn the_edges_of_the_words_are_right() {
    assert_eq!(value("chomp 2x171"), "256");
    assert_eq!(value("chomp 171x2"), "256");
    // A strip of Cram is Dawson's Kayles, and one of Node Kayles is Dawson's chess.
    for length in [31, 32, 33, 64, 65, 128, 192] {
        assert_eq!(value(&format!("cram 1x{length}")), value(&format!("dawsons-kayles {length}")));
        assert_eq!(value(&format!("node-kayles {length}x1")), value(&format!("dawson {length}")));
    }
    for board in ["cram 16x17", "queens 17", "chomp 1x99999999999"] {
        assert_eq!(solve(board, 0, Budget::new()).unwrap_err().kind(), ErrorKind::OutOfReach);
    }
    assert_eq!(solve("chomp 30x30", 0, Budget::new()).unwrap_err().kind(), ErrorKind::Memory);
}

#[test]
fn a_small_table_forgets_but_stays_right_and_one_thread_repeats_itself() {
    let run = |bytes| solve("cram 4x9", 0, Budget::new().threads(1).memory_limit(bytes)).unwrap();
    let (roomy, again, tight) = (run(1 << 30), run(1 << 30), run(3 << 20));
    assert_eq!((roomy.value(), roomy.nodes()), (tight.value(), again.nodes()));
    assert!(tight.nodes() > roomy.nodes());
}

#[test]
fn files_hold_pictures_or_graphs() {
    let path: String = (1..128).map(|vertex| format!("v{} v{vertex}\n", vertex - 1)).collect();
    let from = |game: &str, text: &str| {
        let position =
            Notation::new().files(|_| Ok(text.as_bytes())).position([game, "board.txt"])?;
        grundy::solve(&position).map(|verdict| verdict.value().unwrap().to_string())
    };
    assert_eq!(from("node-kayles", &path).unwrap(), value("dawson 128"));
    assert_eq!(from("cram", "\u{feff}. . . .\r\n# # # #\r\n\r\n").unwrap(), "2");
    assert_eq!(from("node-kayles", "...\n###").unwrap(), "2");
    assert!(from("cram", "...\n.o.").unwrap_err().to_string().contains("line 2, column 2"));
    assert!(from("cram", "...\n..\n").unwrap_err().to_string().contains("line 2"));
}
