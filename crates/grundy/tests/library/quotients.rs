use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use grundy::{
    Budget, Certainty, Certificate, CheckpointStore, CountQuery, ErrorKind, LawQuery, Natural,
    Quotient, QuotientQuery, Ruleset, TableQuery,
};
use serde_json::{Value, json};

use crate::misere_sums::{Plain, heaps, random_code};
use crate::shared;

fn quotient(game: &str, upto: impl Into<Option<u64>>) -> Quotient {
    QuotientQuery::new().upto(upto).find(&game.parse().unwrap()).unwrap()
}

fn naturals(heaps: &[u64]) -> Vec<Natural> {
    heaps.iter().map(|&heap| heap.into()).collect()
}

#[derive(Clone, Default)]
pub struct InMemory(Arc<Mutex<Option<Vec<u8>>>>);

impl std::fmt::Display for InMemory {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("memory")
    }
}

impl CheckpointStore for InMemory {
    fn open(&self) -> io::Result<Option<Box<dyn Read + '_>>> {
        Ok(self.0.lock().unwrap().clone().map(|bytes| Box::new(io::Cursor::new(bytes)) as _))
    }

    fn replace(&self, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        write(self.0.lock().unwrap().insert(Vec::new()))
    }
}

#[test]
fn every_published_row_holds() {
    for rows in shared::rows("reference/misere-quotients.tsv").chunk_by(|a, b| a[0] == b[0]) {
        let game = rows[0][0].parse().unwrap();
        let budget = Budget::new().checkpoint(InMemory::default(), Duration::MAX);
        for (row, end) in rows.iter().flat_map(|row| [(row, 1), (row, 2)]) {
            let query = QuotientQuery::new().upto(row[end].parse().ok()).budget(budget.clone());
            let found = query.find(&game).unwrap();
            let sizes = [found.order(), found.losing_elements().len()].map(|size| size.to_string());
            assert_eq!(sizes, row[3..5], "{row:?}");
            if row[end] == "all" {
                let period = found.period().unwrap();
                assert_eq!([period.period(), period.preperiod()].map(|x| x.to_string()), row[5..7]);
            }
        }
    }
}

/// Every sum of at most `count` heaps up to `last`.
fn sums(count: usize, last: u64) -> Vec<Vec<u64>> {
    let mut sums = vec![Vec::new()];
    let mut done = 0;
    while let Some(sum) = sums.get(done).filter(|sum| sum.len() < count).cloned() {
        sums.extend((1..=*sum.last().unwrap_or(&last)).map(|heap| [&sum[..], &[heap]].concat()));
        done += 1;
    }
    sums
}

#[test]
fn quotients_agree_with_a_plain_search_on_all_small_sums() {
    let mut random = fastrand::Rng::with_seed(22);
    let rules = [
        "n -> n - 1; n -> [n / 2, n / 3] if n > 1",
        "n -> n / 2 if n > 0 and n % 2 == 0; n -> 3 * n + 1 if n % 2 == 1 and n > 1; n -> 1 if n % 5 == 0",
        "n -> [1] * (n - 1) if n > 1; n -> n - 2; n -> n - 3",
        "lasker",
        "grundys-game",
        "treblecross",
        "subtract-square",
        "bash:3",
    ];
    let (codes, mut wild): (Vec<String>, _) =
        ((0..40).map(|_| random_code(&mut random)).collect(), 0);
    for name in codes.iter().map(String::as_str).chain(rules) {
        let (game, mut plain): (Ruleset, _) = (name.parse().unwrap(), Plain::default());
        // Some of these quotients are infinite, and the memory ends those.
        let query =
            QuotientQuery::new().upto(7).budget(Budget::new().threads(1).memory_limit(1 << 18));
        let found = query.find(&game).unwrap();
        for sum in sums(4, found.upto().unwrap_or(7)) {
            assert_eq!(
                found.loses(&naturals(&sum)),
                Some(plain.loses(&game, &sum)),
                "{name} {sum:?}"
            );
        }
        assert!(found.certificate().verify(&Budget::new()).unwrap().holds(), "{name}");
        let is_of_nim = [1, 2].contains(&found.order())
            || (found.order() - 2).is_power_of_two() && found.losing_elements().len() == 2;
        assert_eq!(found.is_tame(), is_of_nim, "{name}");
        wild += usize::from(!is_of_nim);
    }
    assert!(wild > 10, "{wild}");
}

#[test]
fn a_presentation_is_the_textbooks() {
    let nim = quotient("nim", 3);
    assert_eq!(nim.names(), ["1", "a", "b", "ab", "b^2", "ab^2"]);
    assert_eq!(nim.relations(), [["a^2", "1"], ["b^3", "b"]]);
    assert_eq!(nim.generators(), [("a".into(), 1), ("b".into(), 2)]);
    assert_eq!(
        (nim.losing_elements(), nim.upto(), nim.element(&4u8.into())),
        (vec![1, 4], Some(3), None)
    );
}

#[test]
fn the_threads_do_not_change_a_quotient() {
    let text = |threads| {
        let query = QuotientQuery::new().upto(33).budget(Budget::new().threads(threads));
        query.find(&"0.07".parse().unwrap()).unwrap().certificate().to_string()
    };
    assert!(text(1) == text(3));
}

#[test]
fn a_quotient_that_keeps_growing_is_the_last_that_was_verified_and_resumes() {
    let (game, store) = ("0.07".parse().unwrap(), InMemory::default());
    let within = |bytes, upto| {
        let budget =
            Budget::new().threads(1).memory_limit(bytes).checkpoint(store.clone(), Duration::MAX);
        QuotientQuery::new().upto(upto).budget(budget).find(&game).unwrap()
    };
    let stopped = within(2 << 20, None);
    let last = stopped.upto().unwrap();
    assert!(!stopped.is_complete() && (24..32).contains(&last), "{last}");
    assert_eq!(stopped.certificate().to_string(), quotient("0.07", last).certificate().to_string());
    for upto in [32, 12] {
        let resumed = within(1 << 30, Some(upto));
        assert!(resumed.is_complete());
        assert_eq!(
            resumed.certificate().to_string(),
            quotient("0.07", upto).certificate().to_string()
        );
    }
    let nim = quotient("nim", None);
    assert!(nim.is_tame() && !nim.is_complete() && (nim.upto(), nim.order()) == (Some(4095), 4098));
}

#[test]
fn games_that_have_no_quotient_are_refused() {
    for game in ["wythoff", "cram", "fibonacci-nim", "n -> n - 1; n -> 3 if n == 2", "n -> n - k"] {
        let error = QuotientQuery::new().upto(5).find(&game.parse().unwrap()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{game}");
    }
}

fn is_confirmed(certificate: &Value) -> bool {
    let certificate = Certificate::read(certificate.to_string().as_bytes()).unwrap();
    certificate.verify(&Budget::new()).is_ok_and(|found| found.holds())
}

#[test]
fn no_changed_certificate_is_confirmed() {
    let mut random = fastrand::Rng::with_seed(3);
    for (game, upto) in [("0.123", None), ("0.77", Some(30)), ("subtract:1,3,4", None)] {
        let found = quotient(game, upto);
        let sound = serde_json::to_value(found.certificate()).unwrap();
        assert!(is_confirmed(&sound));
        let (order, heaps) =
            (found.order(), sound["proof"]["monoid"]["heaps"].as_array().unwrap().len());
        for round in 0..300 {
            let mut changed = sound.clone();
            let monoid = &mut changed["proof"]["monoid"];
            let place = match round % 3 {
                0 => &mut monoid["generators"][random.usize(..2)][random.usize(..order)],
                // The last generator of Kayles could be another element, by a symmetry of the monoid.
                1 => &mut monoid["heaps"][random.usize(..heaps.min(25))][1],
                _ => &mut monoid["losing"][random.usize(..2)],
            };
            *place = json!(random.usize(..=order));
            assert!(changed == sound || !is_confirmed(&changed), "{changed}");
        }
        for (field, number) in [("upto", 1000), ("upto", 3), ("period", 1), ("preperiod", 2)] {
            let mut changed = sound.clone();
            changed["proof"][field] = json!(number);
            assert!(!is_confirmed(&changed), "{changed}");
        }
    }
    // The elements of Kayles repeat from heap 71, but heap 150 is too soon to know that.
    let mut early = serde_json::to_value(quotient("kayles", 150).certificate()).unwrap();
    (early["proof"]["preperiod"], early["proof"]["period"]) = (json!(71), json!(12));
    assert!(!is_confirmed(&early));
}

#[test]
fn a_law_and_a_long_table_come_from_the_quotient() {
    for name in ["kayles", "0.123", "0.15", "n -> [a, n - k - a] for k in 1..2 for a in 0..n - k"] {
        let game: Ruleset = name.parse().unwrap();
        let law = LawQuery::new().misere(true).find(&game).unwrap();
        assert_eq!(law.certainty(), Certainty::Proved, "{name}");
        assert!(law.certificate().unwrap().verify(&Budget::new()).unwrap().holds());
        let searched = TableQuery::new().misere(true).compute(&game, 30).unwrap();
        let long = TableQuery::new().misere(true).winners_only(true).compute(&game, 500).unwrap();
        for heap in 0..=30 {
            let loses = searched.get(&[heap]).unwrap().is_losing();
            assert_eq!(law.evaluate(&[heap.into()], &Budget::new()).unwrap().is_one(), loses);
            assert_eq!(long.get(&[heap]).unwrap().is_losing(), loses);
        }
        let verdict = grundy::Query::new().misere(true).solve(&heaps(&game, &[100, 100])).unwrap();
        let by_law = law.evaluate(&naturals(&[100, 100]), &Budget::new()).unwrap();
        assert_eq!(by_law.is_one(), verdict.winner() == grundy::Winner::Second);
    }
}

#[test]
fn counts_agree_with_a_plain_search() {
    for name in [
        "kayles",
        "0.123",
        "0.07",
        "bash:3",
        "subtract:2,5",
        "misere-nim",
        "lasker",
        "n -> n / 2 if n; n -> n - 3",
    ] {
        let (game, mut plain): (Ruleset, _) = (name.parse().unwrap(), Plain::default());
        let triples = (0..7 * 7 * 7).map(|at| [2 + at / 49, 2 + at / 7 % 7, 2 + at % 7]);
        let losing: Vec<[u64; 3]> = triples.filter(|sum| plain.loses(&game, sum)).collect();
        let count =
            |query: CountQuery| usize::try_from(query.misere(true).count(&game).unwrap()).unwrap();
        let three = || CountQuery::over("n=2..8").heaps(3);
        assert_eq!(count(three()), losing.len(), "{name}");
        assert_eq!(count(three().winning(true).modulo(10u8)), (343 - losing.len()) % 10, "{name}");
        assert_eq!(
            count(three().condition("n != 4")),
            losing.iter().filter(|sum| !sum.contains(&4)).count()
        );
        let narrow = losing.iter().filter(|sum| sum[0] <= 4 && sum[2] >= 6).count();
        assert_eq!(count(CountQuery::over("a=2..4,b=2..8,c=6..8")), narrow, "{name}");
    }
    // Past the period, the count is held to the quotient itself.
    let (game, found) = ("0.123".parse().unwrap(), quotient("0.123", None));
    let losing = |sums: &mut dyn Iterator<Item = Vec<u64>>| {
        sums.filter(|sum| found.loses(&naturals(sum)).unwrap()).count()
    };
    let pairs = losing(&mut (3..=90).flat_map(|a| (41..=77).map(move |b| vec![a, b])));
    assert_eq!(
        CountQuery::over("a=3..90,b=41..77").misere(true).count(&game).unwrap(),
        pairs.into()
    );
    let lone = losing(&mut (3..=900).map(|heap| vec![heap]));
    assert_eq!(CountQuery::over("n=3..900").misere(true).count(&game).unwrap(), lone.into());
}
