//! Every short cut against the plain evaluator, on random rules.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::base::{Budget, ErrorKind, Flow};
use crate::catalog::{Position, Ruleset};
use crate::game::{Entry, Game, Visitor};
use crate::lang::{Machine, Rule, shape};
use crate::query::Query;
use crate::search::Solver;
use crate::table::TableQuery;
use crate::testing::seeded;

/// A rule as the plain solver sees it.
struct Plain(Machine);

impl Plain {
    fn of(text: &str) -> Self {
        Self(Machine::plain(
            Arc::new(Rule::parse(text, None, &Vec::new()).unwrap()),
            &Budget::new(),
        ))
    }
}

impl Game for Plain {
    type Position = Vec<i64>;

    fn options(&self, position: &Vec<i64>, visit: &mut impl Visitor<Vec<i64>>) -> Flow {
        self.0.moves(position, |sum| {
            let parts = sum.parts().zip(&sum.copies);
            let parts = parts.flat_map(|(part, &copies)| vec![part.to_vec(); copies as usize]);
            visit.sum(&parts.collect::<Vec<_>>())
        })
    }
}

/// Text in which each `$` with a letter becomes one of that letter's choices.
fn filled(templates: &'static [&'static str]) -> impl Strategy<Value = String> {
    (select(templates), vec(any::<usize>(), 16)).prop_map(|(template, picks)| {
        let mut text = template.to_string();
        for pick in picks.into_iter().chain([0; 99]) {
            let Some(at) = text.find('$') else { break };
            let choices: &[&str] = match text.as_bytes()[at + 1] {
                b'c' => &["1", "2", "3", "1", "4"],
                b'z' => &["0", "1"],
                b'd' => &["0", "1", "0", "1", "2"],
                b's' => &[
                    "$c..$c + $d",
                    "1..n",
                    "$c..n / $c",
                    "{$c, $c, 7}",
                    "squares(n)",
                    "primes(n)",
                    "divisors(n)",
                    "fibonacci(n)",
                    "powers($c, n)",
                    "1..min(n, $c * $c)",
                    "1..isqrt(n)",
                    "max(1, n / 3)..n / 2",
                    "1..n - $d",
                    "$c..5000",
                ],
                b'i' => &[
                    "",
                    "",
                    "",
                    "if k != $c",
                    "if k not in {$c, 5}",
                    "if gcd(n, k) == 1",
                    "if k % $c == 0 or n > 20",
                    "if n > $c",
                    "if n - k > $z",
                    "if k > 1 and n % (k - 1) == 0",
                    "if 1 < k <= 6",
                    "if $c * k < n - $d",
                    "if n - k >= $c and n % 3 > 0",
                    "if $c * k == n",
                    "if not k in 2..$c",
                    "if popcount(k) & 1",
                ],
                b'h' => &[
                    "n - t - $z",
                    "(n - t) / 2",
                    "(n - t - 1) / 2",
                    "(n - t) / 3",
                    "n",
                    "n - t - 2",
                    "9",
                ],
                b'j' => &[
                    "",
                    "",
                    "",
                    "if a != n - t - a",
                    "if a < n - t - a",
                    "if a > $z",
                    "if a % 2 == 1",
                    "if a == 1",
                ],
                b'b' => &["a", "b", "min(a, b)", "max(a, b)", "a + b", "$c", "a / 2", "b - 1"],
                _ => unreachable!(),
            };
            text.replace_range(at..at + 2, choices[pick % choices.len()]);
        }
        text
    })
}

const HEAP_LINES: &[&str] = &[
    "n -> n - k for k in $s $i",
    "n -> n - k for k in $s $i",
    "n -> n - $c",
    "n -> n - $c if n > $c",
    "n -> [] if n == $c",
    "n -> k for k in $z..n - $c",
    "n -> [a, n - t - a] for t in $c..$c for a in $z..$h $j",
    "n -> [a, n - t - a] for t in {0} for a in 1..min(n - 1, $h) $j",
    "n -> [a, b, n - t - a - b] for t in {$c} for a in $z..$h for b in $z..n",
    "n -> [a, b, n - t - a - b] for t in {$c} for a in $d..(n - t) / 3 for b in a + $z..(n - t - a) / 2",
];

const ODD_LINES: &[&str] = &[
    "n -> n - $c * k for k in 1..n",
    "n -> [n / 2] * $c if n > 0",
    "n -> [n - k] * k + [k / 2] for k in 1..min(n, $c)",
    "n -> [n - k for k in $s $i] if n > 0",
    "n -> n - max(digits(n)) if n > 0",
    "n -> k * k for k in -9..9 if k * k < n",
    "n -> n - 30 + k for k in 0..29",
    "where n % 7 != $c",
];

const PAIR_LINES: &[&str] = &[
    "(a, b) -> (a - k, b) for k in $c..$b",
    "(a, b) -> (a - k, b) for k in 1..a",
    "(a, b) -> (a, k) for k in $z..b - 1",
    "(a, b) -> (a - $c * k, b - $d * k) for k in 1..$b",
    "(a, b) -> (a - k * x, b - k * y) for x in 0..$d for y in 0..1 if x + y > 0 for k in 1..$b",
    "(a, b) -> (a - k, b + k) for k in 1..min(a, $c)",
    "(a, b) -> (a - k, $c * k) for k in 1..min(a, b)",
    "(a, b) -> (a - k, b - j) for k in 1..a for j in k - $z..k + $z",
    "(a, b) -> [(k, b), (a - k, b)] for k in $c..a - $c",
    "(a, b) -> [(a, b - k - t), (a, k)] for t in $d..$c for k in $c..b - t - $c",
    "(a, b) -> (a - k * b, b) if b > 0 for k in 1..a / b",
    "where a != b + $d",
];

fn rule(
    first: &'static [&'static str],
    others: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let lines = (filled(first), vec(filled(others), 0..3));
    lines.prop_map(|(first, others)| format!("{first}\n{}", others.join("\n")))
}

fn any_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        rule(HEAP_LINES, HEAP_LINES),
        rule(HEAP_LINES, ODD_LINES),
        rule(&PAIR_LINES[..11], PAIR_LINES)
    ]
}

proptest! {
    #![proptest_config(seeded(700))]

    #[test]
    fn tables_and_verdicts_are_the_plain_evaluators(text in any_rule(), pick: u64) {
        let (game, plain): (Ruleset, _) = (text.parse().unwrap(), Plain::of(&text));
        let (upto, mut solver) = (if game.arity() == 1 { 45 } else { 13 }, Solver::new(Plain::of(&text)));
        let [values, winners] = [false, true].map(|w| TableQuery::new().winners_only(w).compute(&game, upto).unwrap());
        for (index, entry) in (0..).zip(values.entries(0..values.size())) {
            let numbers: Vec<u64> = values.position(index).collect();
            let position: Vec<i64> = numbers.iter().map(|&x| x as i64).collect();
            let expected = match plain.0.admits(&position).unwrap() {
                true => Entry::Value(solver.value(&position).unwrap().to_u64().unwrap()),
                false => Entry::Excluded,
            };
            prop_assert_eq!(entry, expected, "at {:?}", position);
            prop_assert_eq!(winners.get(&numbers).unwrap().is_losing(), entry.is_losing());
            if index % 23 == pick % 23 && let Entry::Value(value) = entry {
                let query = Query::new().moves(usize::MAX).explain(true);
                let verdict = query.solve(&Position::new(game.clone(), numbers).unwrap()).unwrap();
                prop_assert_eq!(verdict.value(), Some(&value.into()));
                let found = verdict.winning_moves().iter().map(|m| {
                    let numbers: Vec<i64> = m.to().numbers().map(|x| x.try_into().unwrap()).collect();
                    numbers.chunks(position.len()).map(<[i64]>::to_vec).collect()
                });
                let (found, expected) = (found.collect(), solver.winning_moves(std::slice::from_ref(&position)).unwrap());
                prop_assert_eq!(distinct(found), distinct(expected));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn misere_tables_and_verdicts_are_the_plain_searchs(text in any_rule(), pick: u64) {
        let (game, budget): (Ruleset, _) = (text.parse().unwrap(), Budget::new());
        let (rule, upto) = (game.as_rule().unwrap(), if game.arity() == 1 { 45 } else { 9 });
        if rule.rule.may_split() {
            return Ok(());
        }
        let query = || TableQuery::new().misere(true);
        let [values, winners, genera] = [query(), query().winners_only(true), query().genus(true)]
            .map(|query| query.compute(&game, upto).unwrap());
        for (index, entry) in (0..).zip(genera.entries(0..genera.size())) {
            let numbers: Vec<u64> = genera.position(index).collect();
            prop_assert_eq!(values.get(&numbers), Some(entry), "at {:?}", numbers);
            prop_assert_eq!(winners.get(&numbers).unwrap().is_losing(), entry.is_losing());
            let part: Vec<_> = numbers.into_iter().map(Into::into).collect();
            if index % 11 == pick % 11 && let Some(found) = rule.misere_alone(&part, &budget).unwrap() {
                let plain = crate::search::misere::solve(&[rule], &[(0, &part)], &budget).unwrap();
                prop_assert_eq!((found.entry, found.moves), (plain.entry, plain.moves));
            }
        }
    }
}

#[test]
fn long_ranges_cost_little_in_any_dress() {
    let solve = |text: &str, numbers: &[u64], misere| {
        let position = Position::new(text.parse().unwrap(), numbers.to_vec()).unwrap();
        let solved = Budget::new().within(2000 * crate::base::MILLION, |budget| {
            Query::new().misere(misere).budget(budget.clone()).solve(&position)
        });
        let verdict = solved.unwrap().unwrap_or_else(|| panic!("{text} took too much work"));
        u64::try_from(verdict.winning_move_count().unwrap()).unwrap()
    };
    // Both are the plain range, but for the last stone.
    let plain = solve("subtract:1234..20300", &[65_534], false);
    let guarded = "n -> n - t for t in 1234..20300 if t < n";
    assert_eq!(solve(guarded, &[65_535], false), plain);
    let forced = "n -> n - t for t in 1234..20300; n -> 0 if 0 < n < 1234";
    assert_eq!(solve(forced, &[65_535], true), plain);
    let euclid = "(a, b) -> (a - k * b, b) if b > 0 for k in 1..a / b";
    assert_eq!(solve(euclid, &[200_000, 1], true), 1);
    let roots = "n -> y if n > 1 for y in isqrt(isqrt(n - 1)) + 1..isqrt(n)";
    assert!(solve(roots, &[777_777_777_777], false) > 0);
}

/// Moves with their parts in order and without parts of zeros.
fn distinct(moves: Vec<Vec<Vec<i64>>>) -> std::collections::BTreeSet<Vec<Vec<i64>>> {
    let tidy = |mut parts: Vec<Vec<i64>>| {
        parts.retain(|part| part.iter().any(|&number| number > 0));
        parts.sort();
        parts
    };
    moves.into_iter().map(tidy).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// A proof may rest on the shape, so the moves must be the same, and not just the values.
    #[test]
    fn a_rule_sent_to_the_heap_engine_has_that_games_moves(text in rule(HEAP_LINES, HEAP_LINES)) {
        let plain = Plain::of(&text);
        if let Some(game) = super::heap::heap_game(&plain.0) {
            for heap in (0..26).chain([41]) {
                let (mut ours, mut theirs) = (Vec::new(), Vec::new());
                plain.options(&vec![heap], &mut |parts: &[Vec<i64>]| {
                    ours.push(parts.to_vec());
                    Ok(())
                }).unwrap();
                game.options(&(heap as u64), &mut |parts: &[u64]| {
                    theirs.push(parts.iter().map(|&heap| vec![heap as i64]).collect());
                    Ok(())
                }).unwrap();
                prop_assert_eq!(distinct(ours), distinct(theirs), "as {} at {}", game, heap);
            }
        }
    }

    #[test]
    fn any_tokens_give_a_table_or_an_error(tokens in vec(select(&["n", "k", "0", "1", "2", "63", "9223372036854775807", "-", "+", "*", "/", "%", "**", "<<", "<", "not", "and", "(", ")", "[", "]", "{", "}", ",", "..", "if", "in", "for k in", "for k in 1..", "max(", "primes(", "；", "where", "n ->"][..]), 1..12)) {
        let budget = Budget::new().memory_limit(1 << 20).time_limit(std::time::Duration::from_millis(50));
        let table = format!("n -> {}", tokens.join(" ")).parse().and_then(|game| TableQuery::new().budget(budget).compute(&game, 9));
        match table {
            Ok(table) => prop_assert_eq!(table.ready(), 10),
            Err(error) => prop_assert!(error.kind() != ErrorKind::Input || error.place().is_some() || error.to_string().contains("return")),
        }
    }
}

#[test]
fn the_usual_spellings_are_known_for_what_they_are() {
    for (text, game) in [
        ("n -> n - k for k in 1..3", "subtract:1..3"),
        ("n -> n - k for k in 1234..98765", "subtract:1234..98765"),
        ("n -> n - k for k in 1..min(n, 5); n -> n - 9", "subtract:1..5,9"),
        ("n -> k for k in max(0, n - 4)..n - 2", "subtract:2..4"),
        ("n -> n - k for k in 1..n if k not in {2, 3, 7}", "allbut:2,3,7"),
        ("n -> n - s for s in primes(n)", "subtract-prime"),
        ("n -> [a, n - k - a] for k in 1..2 for a in 0..n - k", "0.77"),
        ("n -> [a, n - 1 - a] for a in 0..(n - 1) / 2 if n > 1", "0.6"),
        ("n -> [] if n == 1; n -> n - 2; n -> [a, n - 3 - a] for a in 0..n - 3", "0.137"),
        ("n -> [a, n - a] for a in 1..(n - 1) / 2", "grundys-game"),
        ("n -> [a, n - a] for a in 1..n - 1 if 2 * a != n", "grundys-game"),
        ("n -> n - 1; n -> [a, b, n - 2 - a - b] for a in 0..n for b in 0..n", "0.3f"),
    ] {
        let found = super::heap::heap_game(&Plain::of(text).0);
        assert_eq!(found.map(|game| game.to_string()).as_deref(), Some(game), "{text}");
    }
}

#[test]
fn moves_along_lines_are_known_for_rays() {
    let text = "(a, b) -> (a - k * x, b - k * y) for x in 0..1 for y in 0..1 if x + y > 0 for k in 1..max(a, b)";
    let Plain(machine) = Plain::of(text);
    assert_eq!(
        shape::rays(&machine, &machine.rule.lines[0]),
        Some(vec![vec![0, 1], vec![1, 0], vec![1, 1]])
    );
}

#[test]
fn cuts_give_the_plain_values_with_each_kernel_and_past_one_word() {
    let cuts = "(w, h) -> [(a, h), (w - a, h)] for a in 2..w - 2; (w, h) -> [(w, a), (w, h - a - 1)] for a in 0..h - 1";
    for (text, is_wide) in
        [(cuts.into(), false), (format!("{cuts}; (w, h) -> (k, h) for k in 0..w - 1"), true)]
    {
        let (game, mut solver): (Ruleset, _) =
            (text.parse().unwrap(), Solver::new(Plain::of(&text)));
        for kernel in crate::base::Kernel::available() {
            let table =
                TableQuery::new().budget(Budget::new().kernel(kernel)).compute(&game, 60).unwrap();
            let mut largest = 0;
            for (index, entry) in (0..).zip(table.entries(0..table.size())) {
                let value = solver.value(&vec![index / 61, index % 61]).unwrap().to_u64().unwrap();
                assert_eq!(entry, Entry::Value(value), "{text} at {index}");
                largest = largest.max(value);
            }
            assert!(!is_wide || largest >= 32);
        }
    }
}

#[test]
fn splits_along_one_number_are_known_for_cuts() {
    let cuts = |text| {
        let Plain(machine) = Plain::of(text);
        shape::cuts(&machine, &machine.rule.lines[0])
    };
    let found = cuts("(w, h) -> [(w, a), (w, h - a - 1)] for a in 3..h - 3");
    assert_eq!(found, Some(vec![shape::Cut { place: 1, taken: 1, least: [2, 3] }]));
    assert_eq!(cuts("(w, h) -> [(w, a), (w, h - a)] for a in 0..h - 1"), None);
    assert_eq!(cuts("(w, h) -> [(w, a), (w, h - a)] if w > 0 for a in 1..h - 1"), None);
    assert_eq!(cuts("(w, h) -> [(w, a), (w, h - a)] for a in 1..min(w, h - 1)"), None);
}
