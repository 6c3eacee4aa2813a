use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use grundy::{
    Budget, Certainty, CheckpointStore, Entry, ErrorKind, Law, LawQuery, Natural, Query,
    TableQuery, Winner,
};
use sha2::{Digest, Sha256};

use crate::quotients::InMemory;
use crate::shared;

pub fn values(game: &str, upto: u64, query: &TableQuery) -> Vec<u64> {
    let table = query.compute(&game.parse().unwrap(), upto).unwrap();
    let value = |entry| if let Entry::Value(value) = entry { value } else { 1 };
    table.entries(0..table.size()).map(value).collect()
}

fn law(game: &str, upto: u64) -> Law {
    LawQuery::new().upto(upto).find(&game.parse().unwrap()).unwrap()
}

fn period(law: &Law) -> [String; 3] {
    let period = law.period().unwrap();
    [period.preperiod(), period.period(), period.saltus()].map(|number| number.to_string())
}

#[test]
fn digests_match_the_published_ones() {
    let rows = shared::rows("reference/octal-digests.tsv");
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let count = |row: &Vec<String>| row[1].parse::<usize>().unwrap();
        let longest = rows.iter().map(count).max().unwrap() as u64;
        let values = values(&rows[0][0], longest - 1, &TableQuery::new().use_period(false));
        for row in rows {
            let text: String = values[..count(row)].iter().map(|v| format!("{v}\n")).collect();
            let digest: String = Sha256::digest(text).iter().map(|b| format!("{b:02x}")).collect();
            assert_eq!(digest, row[2], "{} at {}", row[0], row[1]);
        }
    }
}

#[test]
fn histograms_match_the_published_ones() {
    for row in shared::rows("reference/octal-histograms.tsv") {
        let power: u32 = row[1].parse().unwrap();
        if power <= 20 {
            let table = TableQuery::new().compute(&row[0].parse().unwrap(), 1 << power).unwrap();
            let mut expected: Vec<u64> = row[3].split(',').map(|n| n.parse().unwrap()).collect();
            expected[0] += 1; // The published counts leave out heap 0.
            assert_eq!(table.summary().unwrap().histogram(), expected, "{} at {power}", row[0]);
        }
    }
}

#[test]
fn sequences_match_the_published_ones() {
    for (file, game) in [
        ("allbut-2-3-7", "allbut:2,3,7"),
        ("dawsons-chess", "dawson"),
        ("grundys-game", "grundys-game"),
        ("hexadecimal-3f", ".3f"),
        ("kayles", "kayles"),
        ("octal-106", "0.106"),
        ("officers", "officers"),
        ("subtract-factorial", "subtract:1,2,6,24,120"),
        ("subtract-fibonacci", "subtract-fibonacci"),
        ("subtract-prime", "subtract-prime"),
        ("subtract-square", "subtract-square"),
        ("treblecross-007", "0.007"),
    ] {
        let values = values(game, 200, &TableQuery::new());
        for (heap, value) in shared::sequence(file) {
            assert_eq!(values[heap as usize], value, "{game} at {heap}");
        }
    }
    let squares = values("subtract-square", 25_000, &TableQuery::new());
    for (value, heap) in shared::sequence("subtract-square-first-index") {
        assert_eq!(squares.iter().position(|&v| v == value), Some(heap as usize));
    }
}

#[test]
fn losing_heaps_match_the_published_ones_and_the_values() {
    for (file, game) in [
        ("grundys-game-zeros", "grundys-game"),
        ("officers-zeros", "officers"),
        ("subtract-prime-cold", "subtract-prime"),
        ("subtract-square-cold", "subtract-square"),
    ] {
        let losing = |query| {
            let heaps = (0..).zip(values(game, 20_000, &query));
            heaps.filter(|&(_, value)| value == 0).map(|(heap, _)| heap).collect::<Vec<u64>>()
        };
        let published: Vec<_> = shared::sequence(file).into_iter().map(|(_, heap)| heap).collect();
        let sieved = losing(TableQuery::new().winners_only(true));
        assert!(sieved.starts_with(&published), "{game}");
        assert_eq!(sieved, losing(TableQuery::new()));
    }
}

#[test]
fn periods_match_the_published_ones() {
    for row in shared::rows("reference/octal-periods.tsv") {
        let needed: u64 = row[3].parse().unwrap();
        if needed < 25_000_000 {
            let law = law(&row[0], needed - 1);
            assert_eq!(law.certainty(), Certainty::Proved, "{}", row[0]);
            assert_eq!(period(&law), [&row[1], &row[2], "0"], "{}", row[0]);
        }
    }
    for row in shared::rows("reference/arithmetic-periods.tsv") {
        let law = LawQuery::new().find(&row[0].parse().unwrap()).unwrap();
        assert_eq!(period(&law), row[1..4], "{}", row[0]);
        assert_eq!(law.certainty() == Certainty::Proved, row[4] == "yes", "{}", row[0]);
    }
}

/// The period of 0.354 is in Achim Flammenkamp's tables. Its proof takes 20 million values.
#[test]
fn a_period_is_proved_past_the_memory_limit_and_resumed_on_the_way() {
    let (game, store) = ("0.354".parse().unwrap(), InMemory::default());
    let budget = Budget::new().memory_limit(24 << 20).checkpoint(store.clone(), Duration::MAX);
    let flag = Arc::new(AtomicBool::new(false));
    let until = budget.clone().cancel_on(flag.clone());
    let until = until.on_progress(move |at| flag.store(at.done > 17_000_000, Ordering::Relaxed));
    assert_eq!(LawQuery::new().budget(until).find(&game).unwrap_err().kind(), ErrorKind::Cancelled);
    let saved = store.open().unwrap().unwrap().read_to_end(&mut Vec::new()).unwrap();
    assert!(saved < 15_000_000, "{saved}");

    let resumed = budget.on_progress(|at| assert!(at.done > 17_000_000));
    let law = LawQuery::new().budget(resumed).find(&game).unwrap();
    assert_eq!(
        (law.certainty(), period(&law)),
        (Certainty::Proved, ["10061916", "1180", "0"].map(String::from))
    );
}

#[test]
fn the_longest_subtraction_periods_match_the_published_ones() {
    for (most, longest) in shared::sequence("subtraction-max-value-period").into_iter().take(11) {
        let periods = (0..1 << (most - 1)).map(|set| {
            let takes = (1..most).filter(|take| set >> (take - 1) & 1 == 1).chain([most]);
            let takes: Vec<_> = takes.map(|take| take.to_string()).collect();
            law(&format!("subtract:{}", takes.join(",")), 1 << 20).period().unwrap().period()
        });
        assert_eq!(periods.max(), Some(longest));
    }
}

#[test]
fn no_false_pattern_is_proved_at_any_length() {
    for game in ["4.", ".4", ".04", ".004"] {
        for upto in 0..12 {
            let law = law(game, upto);
            assert!(
                law.certainty() != Certainty::Proved || period(&law)[..2] != ["0", "1"],
                "{game}"
            );
        }
    }
    for upto in [800, 1200, 1900] {
        assert_ne!(law(".f6", upto).certainty(), Certainty::Proved);
    }
    assert_eq!(period(&law(".f6", 1900)), ["604", "43", "32"]);
    assert_eq!(values(".f6", 1929, &TableQuery::new())[1929], 326);
    let factorials = "subtract:1,2,6,24,120,720,5040";
    assert_ne!(law(factorials, 5040).certainty(), Certainty::Proved);
    assert_eq!(values(factorials, 5050, &TableQuery::new())[5050], 4);
}

#[test]
fn a_table_shorter_than_the_largest_take_gives_no_law() {
    assert_eq!(law("subtract:1,100000", 1000).certainty(), Certainty::Unknown);
}

#[test]
fn the_law_of_the_winners_has_its_own_least_period() {
    let losing = |game: &str| LawQuery::new().losing(true).find(&game.parse().unwrap()).unwrap();
    assert_eq!(losing("kayles").statement(), "n loses exactly when it is in {0}");
    assert_eq!(losing("subtract:1,3,4").statement(), "n loses exactly when n mod 7 is in {0, 2}");
    assert_eq!(losing("allbut:1").statement(), "n loses exactly when it is in {0, 1}");
    assert_eq!(losing("0.1").statement(), "n loses exactly when it is in {0}, or n >= 2");
}

#[test]
fn huge_heaps_get_true_winning_moves_through_the_period() {
    for text in ["kayles 10^100 7", "dawson 10^30 3", "allbut:2,3,7 10^40 99", ".b8 10^30 10^20"] {
        let verdict = grundy::solve(&text.parse().unwrap()).unwrap();
        assert!(!verdict.winning_moves().is_empty(), "{text}");
        for winning in verdict.winning_moves() {
            assert_eq!(grundy::solve(&winning.to()).unwrap().winner(), Winner::Second, "{text}");
        }
    }
    let endless = Query::new().moves(usize::MAX).solve(&"kayles 10^100".parse().unwrap());
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::Memory);
}

#[test]
fn moves_counted_through_a_period_are_those_of_the_table() {
    let kayles = values("kayles", 5000, &TableQuery::new().use_period(false));
    for heap in 4970..5000 {
        let equal = |rest: usize| (0..=rest / 2).filter(|a| kayles[*a] == kayles[rest - a]).count();
        let verdict = grundy::solve(&format!("kayles {heap}").parse().unwrap()).unwrap();
        let expected = Natural::from(equal(heap - 1) + equal(heap - 2));
        assert_eq!(verdict.winning_move_count(), Some(&expected));
    }
}

#[test]
fn treblecross_is_shifted_and_its_moves_win() {
    let query = TableQuery::new();
    assert_eq!(values("treblecross", 98, &query), values("0.007", 100, &query)[2..]);
    for cells in 1..60 {
        let verdict = grundy::solve(&format!("treblecross {cells} 7").parse().unwrap()).unwrap();
        assert_eq!(verdict.winning_moves().is_empty(), verdict.winner() == Winner::Second);
        for winning in verdict.winning_moves() {
            assert_eq!(grundy::solve(&winning.to()).unwrap().winner(), Winner::Second);
        }
    }
}

#[test]
fn a_spent_budget_says_how_far_it_came() {
    let budget = Budget::new().time_limit(Duration::from_millis(30));
    let law = LawQuery::new().budget(budget.clone()).find(&"0.6".parse().unwrap()).unwrap();
    assert_eq!((law.certainty(), law.checked_upto().is_some()), (Certainty::Unknown, true));
    let error = Query::new().budget(budget).solve(&"0.6 10^100".parse().unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Time);
    let small = TableQuery::new().budget(Budget::new().memory_limit(20 << 20));
    assert_eq!(
        small.start(&"0.6".parse().unwrap(), 1 << 25).unwrap_err().kind(),
        ErrorKind::Memory
    );
}

#[test]
fn digits_and_takes_with_no_meaning_are_refused() {
    for game in [
        "1.7",
        "2.3",
        "6.1",
        "0.7g",
        ".",
        "0.7.7",
        "subtract:0",
        "subtract:1,,2",
        "subtract:9..2",
        "subtract:2-9",
        "allbut:",
    ] {
        assert_eq!(game.parse::<grundy::Ruleset>().unwrap_err().kind(), ErrorKind::Input, "{game}");
    }
}
