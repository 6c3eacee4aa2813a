//! Every short cut against the plain solver, on random rules.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use fastrand::Rng;

use super::cuts::Cuts;
use super::heaps::Heaps;
use crate::base::{Budget, Flow};
use crate::catalog::{Notation, Position};
use crate::engines::board::grid_search;
use crate::game::{Entry, Game, Visitor, Winner};
use crate::lang::{Clause, Machine, Rule};
use crate::query::Query;
use crate::search::Solver;
use crate::table::{Table, TableQuery};

type Whole = Vec<Vec<i64>>;

/// A rule as the plain solver sees it.
struct Plain(Machine);

impl Game for &Plain {
    type Position = Vec<i64>;

    fn options(&self, position: &Vec<i64>, visit: &mut impl Visitor<Vec<i64>>) -> Flow {
        self.0.moves(position, |sum| visit.sum(&sum.parts().map(Vec::from).collect::<Whole>()))
    }
}

impl Plain {
    fn options_of(&self, part: &Vec<i64>) -> Vec<Whole> {
        let mut options = Vec::new();
        let listed = self.options(part, &mut |sum: &[Vec<i64>]| {
            options.push(sorted(sum.into()));
            Ok(())
        });
        listed.map(|()| options).unwrap()
    }

    fn wins_misere(&self, whole: Whole, known: &mut HashMap<Whole, bool>) -> bool {
        if let Some(&wins) = known.get(&whole) {
            return wins;
        }
        let options = (0..whole.len()).flat_map(|at| {
            let lefts = self.options_of(&whole[at]).into_iter();
            lefts
                .map(|left| sorted([&whole[..at], &left, &whole[at + 1..]].concat()))
                .collect::<Vec<_>>()
        });
        let options: Vec<Whole> = options.collect();
        let wins = options.is_empty()
            || options.into_iter().any(|option| !self.wins_misere(option, known));
        *known.entry(whole).or_insert(wins)
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn parts(position: &Position) -> Whole {
    let numbers =
        |part: crate::catalog::Part| part.numbers.iter().flat_map(i64::try_from).collect();
    position.parts().map(numbers).collect()
}

fn rule(text: &str) -> Rule {
    Rule::parse(text, None, &Vec::new()).unwrap()
}

/// Holds the value, the moves to a random value, and the misère winner to the plain solver's.
fn compare(text: &str, words: &str, rng: &mut Rng) {
    let plain = Plain(Machine::plain(Arc::new(rule(text)), &Budget::new()));
    let (heap, about) = (rng.u64(..3), format!("{text} at {words}"));
    let position = Notation::new().position([text, words]).unwrap();
    let (part, mut solver) = (parts(&position).remove(0), Solver::new(&plain));
    if !plain.0.admits(&part).unwrap() {
        return assert!(Query::new().solve(&position).is_err(), "{about}");
    }
    let mut value = |sum: &Whole| {
        sum.iter().fold(0, |total, part| total ^ solver.value(part).unwrap().to_u64().unwrap())
    };
    let sum = if heap == 0 {
        position.clone()
    } else {
        position.clone() + format!("nim {heap}").parse().unwrap()
    };
    let verdict = Query::new().moves(usize::MAX).explain(true).solve(&sum).unwrap();
    assert_eq!(verdict.value(), Some(&(value(&vec![part.clone()]) ^ heap).into()), "{about}");

    let expected: BTreeSet<Whole> =
        plain.options_of(&part).into_iter().filter(|left| value(left) == heap).collect();
    let own = verdict.winning_moves().iter().filter(|winning| winning.spot.0 == 0);
    let left = |winning: &crate::catalog::Move| {
        let mut after = parts(&winning.to());
        after.truncate(after.len() - usize::from(heap > 0));
        sorted(after)
    };
    assert_eq!(sorted(own.map(left).collect()), Vec::from_iter(expected), "{about} beside {heap}");
    assert_eq!(
        verdict.winning_move_count(),
        Some(&verdict.winning_moves().len().into()),
        "{about}"
    );

    if part.len() < 12 {
        let wins = Query::new().misere(true).solve(&position).unwrap().winner() == Winner::First;
        assert_eq!(
            wins,
            plain.wins_misere(vec![part], &mut HashMap::new()),
            "{about} in misère play"
        );
    }
}

fn lines(rng: &mut Rng, mut line: impl FnMut(&mut Rng) -> String) -> String {
    (0..rng.usize(1..4)).map(|_| line(rng)).collect::<Vec<_>>().join("; ")
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn word(rng: &mut Rng, letters: &str, len: usize) -> String {
    (0..len).map(|_| letters.as_bytes()[rng.usize(..letters.len())] as char).collect()
}

fn numbers(rng: &mut Rng, most: i64, longest: usize) -> String {
    format!(
        "({})",
        (0..rng.usize(..=longest))
            .map(|_| rng.i64(0..=most).to_string())
            .collect::<Vec<_>>()
            .join(", ")
    )
}

#[test]
fn a_sum_of_heaps_is_known_just_where_it_is_one() {
    let (rng, mut sums) = (&mut Rng::with_seed(1), 0);
    for _ in 0..400 {
        let (is_bag, reads_more) = (rng.bool(), rng.u8(..4) == 0);
        let text = lines(rng, |rng| {
            let [member, left, clauses] = *rng
                .choice(&[
                    ["x", "x - k,", "for k in 1..x"],
                    ["x", "x - k,", "for k in {1, 3}"],
                    ["x", "x - k,", "for k in 2..3 if k < x"],
                    ["x", "x / 2,", "if x > 0"],
                    ["x", "", "if x % 3 == 1"],
                    ["x", "", ""],
                    ["2", "0,", ""],
                    ["1", "", ""],
                    ["x", "a, x - 1 - a,", "for a in 0..x - 1"],
                    ["x", "a, b,", "for a in 1..x - 1 let b = x - a"],
                    ["x", "*(x / d for _ in 1..d - 1),", "for d in divisors(x) if d > 1"],
                ])
                .unwrap();
            let more = if reads_more {
                pick(rng, &["if len(r) % 2 == 0", "if 1 not in r", "if all(y < 3 for y in r)"])
            } else {
                ""
            };
            match is_bag {
                true => format!("{{{member}, *r}} -> {{{left} *r}} {clauses} {more}"),
                false => format!("(*l, {member}, *r) -> (*l, {left} *r) {clauses} {more}"),
            }
        });
        let test = pick(
            rng,
            &[
                "1",
                "1",
                "all(y > 0 for y in a)",
                "all(y != 2 for y in a)",
                "all(y <= len(a) + 2 for y in a)",
            ],
        );
        let whole = if is_bag { "{*a}" } else { "(*a)" };
        let text = if test == "1" { text } else { format!("{text}; where {whole} if {test}") };
        let is_sum = Heaps::of(&rule(&text)).is_some();
        assert!(!is_sum || !reads_more && !test.contains("len"), "{text}");
        sums += usize::from(is_sum);
        compare(&text, &numbers(rng, 4, 3), rng);
    }
    assert!(sums > 200, "{sums}");
}

#[test]
fn text_falls_into_runs_and_pieces() {
    let (rng, mut counts) = (&mut Rng::with_seed(2), [0; 3]);
    for _ in 0..500 {
        let letters = pick(rng, &["a", "a", "ab"]);
        let text = lines(rng, |rng| {
            // Each line leaves fewer of the letters that any can match.
            let width = rng.usize(1..4);
            let (from, kept) = (word(rng, letters, width), rng.usize(..width));
            let mut to: Vec<char> = word(rng, letters, kept).chars().collect();
            (0..rng.usize(..3))
                .for_each(|_| to.insert(rng.usize(..=to.len()), rng.choice(['x', 'y']).unwrap()));
            let to = String::from_iter(to);
            let mirror = |word: &str| word.chars().rev().collect::<String>();
            let line = |from: &str, to: &str| format!("(*l, \"{from}\", *r) -> (*l, \"{to}\", *r)");
            match rng.u8(..8) {
                0 => format!("(*l, \"{from}\", *r) -> [(*l, \"{to}\"), (*r)]"),
                1 => format!("(\"{from}\", *r) -> (\"{to}\", *r)"),
                2 if width > 1 => {
                    let test = pick(
                        rng,
                        &["x == 'a'", "x in 'ab'", "x == 'a' and x != 'b'", "x == 'a' or x == 'b'"],
                    );
                    format!("(*l, x, \"{}\", *r) -> (*l, \"{to}\", *r) if {test}", &from[1..])
                }
                3..6 => format!("{}; {}", line(&from, &to), line(&mirror(&from), &mirror(&to))),
                _ => line(&from, &to),
            }
        });
        let parsed = rule(&text);
        let shapes =
            [Heaps::of(&parsed).is_some(), !Cuts::of(&parsed).are_none(), parsed.is_mirrored()];
        counts.iter_mut().zip(shapes).for_each(|(count, has)| *count += usize::from(has));
        let len = rng.usize(1..10);
        compare(&text, &word(rng, &format!("{letters}{letters}aax"), len), rng);
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn mirror_images_and_cuts_of_lists_keep_their_values() {
    let (rng, mut mirrored) = (&mut Rng::with_seed(3), 0);
    for _ in 0..500 {
        let choices: &[&str] = match rng.bool() {
            true => &[
                "(x, *r) -> (x - k, *r) for k in 1..x; (*l, y) -> (*l, y - j) for j in 1..y",
                "(x, *r) -> (*r); (*l, x) -> (*l)",
                "(x, *r) -> (*r) if x <= sum(r); (*l, x) -> (*l) if x <= sum(l)",
                "(x, y, *r) -> (y, *r) if x < y; (*l, y, x) -> (*l, y) if x < y",
                "(x, y, *r) -> (y, *r) if x < y; (*l, x, y) -> (*l, y) if x < y",
                "(x, *r) -> (*r) if r and x < r[0]; (*l, x) -> (*l) if l and x < l[0]",
                "(x, *m, x) -> (*m)",
                "(x, *m, y) -> (y, *m) if x > y",
                "(*l, x, x, *r) -> (*l, x, *r)",
                "(*l, 1, *r) -> (*r, *l)",
                "(*l, x, *r) -> (*l, *r) if len(l) == 1",
            ],
            false => &[
                "(*l, a, x, a, *r) -> [(*l, a), (a, *r)]",
                "(*l, x, y, *r) -> [(*l, x), (y, *r)] if x < y",
                "(*l, x, y, *r) -> [(*l), (*r)] if x + y == 2",
                "(*l, 0, x, *r) -> [(*l, 0), (*r)]",
                "(*l, x, y, *r) -> [(*l, y), (*r)] if x > y",
            ],
        };
        let text = lines(rng, |rng| pick(rng, choices).into());
        mirrored += usize::from(rule(&text).is_mirrored());
        compare(&text, &numbers(rng, 2, 7), rng);
    }
    assert!(mirrored > 50, "{mirrored}");
}

#[test]
fn bit_boards_agree_with_the_cells() {
    let (rng, mut searched) = (&mut Rng::with_seed(4), 0);
    for round in 0..600 {
        let letters = pick(rng, &[".", ".", ".o", ".opq"]);
        let text = lines(rng, |rng| {
            let (rows, columns) = (rng.usize(1..3), rng.usize(1..4));
            let mut from: Vec<char> =
                word(rng, &format!("{letters}{letters}?"), rows * columns).chars().collect();
            let to = |&c: &char| {
                rng.choice(if c == '?' {
                    vec!['?', '?', '#']
                } else {
                    format!("##?{letters}").chars().collect()
                })
            };
            let mut to: Vec<char> = from.iter().flat_map(to).collect();
            // One cell is used up, so play ends.
            let used = rng.usize(..from.len());
            (from[used], to[used]) = ('.', '#');
            let picture = |cells: &[char]| {
                cells.chunks(columns).map(String::from_iter).collect::<Vec<_>>().join("/")
            };
            format!(
                "grid \"{}\" -> \"{}\" {}",
                picture(&from),
                picture(&to),
                pick(rng, &["", "turned", "turned"])
            )
        });
        let (rows, columns) = if round % 4 == 0 {
            (rng.usize(6..14), rng.usize(6..12))
        } else {
            (rng.usize(1..4), rng.usize(1..5))
        };
        // A large board has a small corner in play.
        let cell = |rng: &mut Rng, row, column| match row + 3 >= rows
            && column + 3 + usize::from(rows < 4) >= columns
        {
            true => {
                word(rng, &format!("{letters}....{}", if round % 3 == 0 { "" } else { "#" }), 1)
            }
            false => "#".into(),
        };
        let board: Vec<String> = (0..rows)
            .map(|row| (0..columns).map(|column| cell(rng, row, column)).collect())
            .collect();
        let grid = [rows as i64, columns as i64];
        searched +=
            usize::from(grid_search(&rule(&text).rewrites, &grid, &Budget::new()).is_some());
        compare(&text, &board.join("/"), rng);
    }
    assert!(searched > 500, "{searched}");
}

#[test]
fn members_of_a_bag_are_tried_in_one_order_only_where_that_is_all() {
    let (rng, mut halved) = (&mut Rng::with_seed(5), 0);
    for _ in 0..300 {
        let text = lines(rng, |rng| {
            let names = pick(rng, &["x, y", "x, y", "x, y, z", "x, x, y", "1, x, y"]);
            let left = pick(
                rng,
                &[
                    "x + y",
                    "x * y % 4",
                    "max(x, y)",
                    "x",
                    "x / 2 + y",
                    "abs(x - y)",
                    "x - y",
                    "x xor y",
                ],
            );
            format!(
                "{{{names}, *r}} -> {{{left}, *r}} {}",
                pick(rng, &["", "", "if x != y", "if x > y", "if x + y < 5"])
            )
        });
        let rises = |line: &crate::lang::Line| {
            matches!(line.clauses[0], Clause::Match { members_rise: true, .. })
        };
        halved += usize::from(rule(&text).with_each_choice_once().lines.iter().any(rises));
        compare(&text, &numbers(rng, 4, 6), rng);
    }
    assert!(halved > 50, "{halved}");
}

#[test]
fn a_straight_range_is_swept() {
    let rng = &mut Rng::with_seed(6);
    for _ in 0..150 {
        let text = lines(rng, |rng| {
            let left = pick(
                rng,
                &[
                    "x - k, y",
                    "x - 2 * k, y + k",
                    "y, x - k",
                    "x - k, y - k",
                    "k - 1, y",
                    "x - k * k, y",
                ],
            );
            format!(
                "(x, y, *r) -> ({left}, *r) for k in 1..{}",
                pick(rng, &["x", "x", "x / 2", "x - 1"])
            )
        });
        compare(&text, &format!("({}, {}, 1)", rng.u8(..14), rng.u8(..9)), rng);
    }
}

#[test]
fn the_winner_alone_is_that_of_the_value() {
    for text in [
        "(x, *r) -> (x - k, *r) for k in 1..x; (*l, x) -> (*l, x - k) for k in 1..x; (0, *r) -> (*r)",
        "{x, y, *r} -> {x + y, *r}; {x, *r} -> {x - 1, *r}; {3, *r} -> []; where {*a} if 2 not in a",
    ] {
        let table = |winners| {
            TableQuery::new()
                .winners_only(winners)
                .length(4)
                .compute(&text.parse().unwrap(), 5)
                .unwrap()
        };
        let losing =
            |table: Table| table.entries(0..table.size()).map(Entry::is_losing).collect::<Vec<_>>();
        assert_eq!(losing(table(true)), losing(table(false)));
    }
}

#[test]
fn the_moves_of_a_long_heap_are_placed() {
    let kayles = "(*l, x, *r) -> (*l, a, x - k - a, *r) for k in 1..2 for a in 0..x - k";
    let rng = &mut Rng::with_seed(7);
    (4..10).for_each(|heap| compare(kayles, &heap.to_string(), rng));
    let verdict =
        Query::new().solve(&Notation::new().position([kayles, "10^9", "5"]).unwrap()).unwrap();
    assert_eq!(verdict.winning_move_count(), Some(&6u8.into()));
    assert_eq!(verdict.winning_moves()[0].action(), "replace heap 1 by 3 and 999999995");
}
