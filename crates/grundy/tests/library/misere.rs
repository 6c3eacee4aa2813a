use std::collections::{BTreeSet, HashMap};

use grundy::{Game, Notation, Query, TableQuery, Verdict, Winner};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::oracle::{Moves, Part, position};
use crate::shared;
use crate::testing::seeded;

fn solve(words: &[&str]) -> Verdict {
    let query = Query::new().misere(true).moves(usize::MAX).explain(true);
    query.solve(&Notation::new().position(words).unwrap()).unwrap()
}

fn options(sum: &[Part]) -> Vec<Vec<Part>> {
    let mut options = Vec::new();
    for (at, part) in sum.iter().enumerate() {
        Moves
            .options(part, &mut |left: &[Part]| {
                options.push([&sum[..at], left, &sum[at + 1..]].concat());
                Ok(())
            })
            .unwrap();
    }
    options
}

fn wins(sum: &[Part], known: &mut HashMap<Vec<Part>, bool>) -> bool {
    if !known.contains_key(sum) {
        let options = options(sum);
        let result = options.is_empty() || options.iter().any(|option| !wins(option, known));
        known.insert(sum.to_vec(), result);
    }
    known[sum]
}

fn check(sum: &[Part], known: &mut HashMap<Vec<Part>, bool>) {
    let text = position(sum).to_string();
    let verdict = solve(&text.split(' ').collect::<Vec<_>>());
    assert_eq!(verdict.winner() == Winner::First, wins(sum, known), "{text}");
    let losing = options(sum).into_iter().filter(|option| !wins(option, known));
    let expected: BTreeSet<_> = losing.map(|option| position(&option).to_string()).collect();
    assert_eq!(
        verdict.winning_moves().iter().map(|m| m.to().to_string()).collect::<BTreeSet<_>>(),
        expected,
        "{text}"
    );
    assert_eq!(verdict.winning_move_count(), Some(&expected.len().into()), "{text}");
}

#[test]
fn the_formulas_agree_with_a_plain_search() {
    let known = &mut HashMap::new();
    for (a, b) in (0..25).flat_map(|a| (0..25).map(move |b| (a, b))) {
        check(&[Part::Wythoff(a, b)], known);
        check(&[Part::Bash { most: a + 1, heap: b }], known);
        check(&[a % 5, a / 5, b % 5, b / 5].map(Part::Nim), known);
    }
    assert_eq!(solve(&["bash:9", "10^100+1"]).winner(), Winner::Second);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn sums_agree_with_a_plain_search(sum in vec(prop_oneof![
        (1..4u64, 0..9u64).prop_map(|(most, heap)| Part::Bash { most, heap }),
        (0..4u64).prop_map(Part::Nim),
        (0..4u64, 0..5u64).prop_map(|(x, y)| Part::Wythoff(x, y)),
    ], 2..5)) {
        check(&sum, &mut HashMap::new());
    }
}

#[test]
fn misere_nims_test_is_not_applied_to_other_games() {
    for words in [
        ["kayles", "1", "5"],
        ["grundys-game", "3", "13"],
        ["n -> [a, n - k - a] for k in 1..2 for a in 0..n if n * n > 0", "1", "5"],
    ] {
        assert_eq!(solve(&words).winner(), Winner::Second);
    }
}

#[test]
fn play_that_cycles_has_draws() {
    let rule = "n -> n - 1; n -> 3 if n == 2";
    assert_eq!(
        ["1", "2", "3"].map(|heap| solve(&[rule, heap]).winner()),
        [Winner::Second, Winner::First, Winner::Second]
    );
    assert_eq!(solve(&["n -> n - 2; n -> n if n == 2", "2"]).winner(), Winner::Draw);
}

/// The normal value and the first misère values that a written genus stands for.
fn expand(genus: &str) -> Vec<u64> {
    let number = |text: &str| text.parse::<u64>().unwrap();
    let (normal, terms) = genus.split_once('^').unwrap_or((genus, ""));
    let mut all = vec![number(normal)];
    match (terms.strip_prefix('('), all[0]) {
        (Some(list), _) => all.extend(list.trim_end_matches(')').split(',').map(number)),
        (None, _) if !terms.is_empty() => {
            all.extend(terms.chars().map(|digit| number(&digit.to_string())))
        }
        (None, 0) => all.extend([1, 2]),
        (None, 1) => all.extend([0, 3]),
        (None, heap) => all.push(heap),
    }
    while all.len() < 12 {
        all.push(all[all.len() - 1] ^ 2);
    }
    all
}

#[test]
fn values_and_genera_match_the_published_ones() {
    for rows in shared::rows("reference/misere.tsv").chunk_by(|a, b| a[0] == b[0]) {
        let game = rows[0][0].parse().unwrap();
        let values = crate::heap::values(&rows[0][0], 20, &TableQuery::new().misere(true));
        let genera = TableQuery::new().genus(true).compute(&game, 20).unwrap();
        for row in rows {
            let heap: usize = row[1].parse().unwrap();
            let genus = genera.genus(heap as u64).unwrap();
            match &row[2][..] {
                "genus" => assert_eq!(expand(&genus.to_string()), expand(&row[3]), "{row:?}"),
                _ => assert_eq!(
                    [values[heap], genus.misere_value(0)].map(|value| value.to_string()),
                    [&row[3][..]; 2]
                ),
            }
        }
    }
}
