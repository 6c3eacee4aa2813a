use std::fs::File;

use grundy::{
    Budget, Certainty, Certificate, Entry, Law, LawQuery, Natural, Notation, Position, Query,
    Ruleset, TableQuery, Verdict,
};
use serde_json::{Value, json};

use crate::shared;

const QUEEN: &str = "(a, b) -> (a - k, b) for k in 1..a; (a, b) -> (a, b - k) for k in 1..b; (a, b) -> (a - k, b - k) for k in 1..min(a, b)";
const NIM: &str = "(a, b, c) -> (k, b, c) for k in 0..a - 1; (a, b, c) -> (a, k, c) for k in 0..b - 1; (a, b, c) -> (a, b, k) for k in 0..c - 1";
const LASKER: &str = "n -> k for k in 0..n - 1; n -> [a, n - a] for a in 1..n - 1";
const MARK: &str = "n -> n - 1; n -> n / 2 if n > 0";

fn law(rule: &str, query: LawQuery) -> Law {
    query.find(&rule.parse().unwrap()).unwrap()
}

fn stored(law: &Law) -> Value {
    serde_json::from_str(&law.certificate().unwrap().to_string()).unwrap()
}

fn is_confirmed(certificate: &Value) -> bool {
    let read = Certificate::read(certificate.to_string().as_bytes());
    read.and_then(|read| read.verify(&Budget::new())).is_ok_and(|found| found.holds())
}

/// The output of a certificate's automaton, worked out here as its manual describes.
fn output(certificate: &Value, numbers: &[u64]) -> u64 {
    let proof = &certificate["proof"];
    let (second, p, q) = match proof["numeration"].as_str().unwrap() {
        "Zeckendorf" => (2, 1, 1),
        "Pell" => (2, 2, 1),
        "3-Pell" => (3, 3, 1),
        base => base[5..].parse().map(|base| (base, base, 0)).unwrap(),
    };
    let (mut weights, mut rests, mut state) = (vec![1, second], numbers.to_vec(), 0);
    while numbers.iter().any(|number| number >= weights.last().unwrap()) {
        weights.push(p * weights[weights.len() - 1] + q * weights[weights.len() - 2]);
    }
    for weight in weights.iter().rev() {
        let letter = rests.iter().fold(0, |letter, rest| letter * (p + q) + rest / weight);
        rests.iter_mut().for_each(|rest| *rest %= weight);
        state = proof["transitions"][state][letter as usize].as_u64().unwrap() as usize;
    }
    proof["outputs"][state].as_u64().unwrap()
}

/// Whether the certificate's automaton agrees with its game's table.
fn is_true_upto(certificate: &Value, upto: u64) -> bool {
    let game: Ruleset = certificate["game"].as_str().unwrap().parse().unwrap();
    let query = TableQuery::new().misere(certificate["of"] == "misere-losing");
    let table = query.winners_only(certificate["of"] != "values").compute(&game, upto).unwrap();
    let radix = match certificate["proof"]["numeration"].as_str().unwrap() {
        "base 2" | "Zeckendorf" => 2usize,
        "base 3" | "Pell" => 3,
        "3-Pell" => 4,
        _ => 5,
    };
    let has_value_track = certificate["proof"]["transitions"][0].as_array().unwrap().len()
        > radix.pow(game.arity() as u32);
    (0..table.size()).all(|at| {
        let position: Vec<u64> = table.position(at).collect();
        match table.get(&position).unwrap() {
            Entry::Excluded => true,
            Entry::Value(value) if has_value_track => {
                output(certificate, &[&position[..], &[value]].concat()) == 1
            }
            Entry::Value(value) if certificate["of"] == "values" => {
                output(certificate, &position) == value
            }
            entry => output(certificate, &position) == u64::from(entry.is_losing()),
        }
    })
}

#[test]
fn the_published_rules_are_proved() {
    for (name, set, losing, misere) in [
        ("wythoff", "k=0", true, false),
        ("nim3", "k=0", true, false),
        ("distinct-nim", "k=0", true, false),
        ("doubling", "k=0", true, false),
        ("mark", "k=0", false, false),
        ("halve", "k=3", false, false),
        ("halve", "k=2", false, false),
        ("wythoff", "k=0", true, true),
        ("nim3", "k=0", true, true),
        ("lasker", "k=0", false, false),
    ] {
        let Some(path) = shared::path(&format!("rules/{name}.game")) else { return };
        let notation = Notation::new().files(|path| File::open(path));
        let notation = if name == "halve" { notation.set(set).unwrap() } else { notation };
        let law = LawQuery::new()
            .losing(losing)
            .misere(misere)
            .find(&notation.game(path.to_str().unwrap()).unwrap())
            .unwrap();
        assert_eq!(law.certainty(), Certainty::Proved, "{name}: {}", law.basis());
        assert!(is_confirmed(&stored(&law)), "{name}");
    }
}

fn random_rule(random: &mut fastrand::Rng) -> String {
    let is_pair = random.u8(..3) == 0;
    let mut line = || {
        let (c, d, e) = (random.u8(1..5), random.u8(2..4), random.u8(..3));
        let moves = match is_pair {
            false => vec![
                format!("n -> n - {c}"),
                format!("n -> n / {d} if n > 0"),
                format!("n -> n - {c} if n % {d} == {e}"),
                format!("n -> (n - {c}) / {d}"),
                format!("n -> [n / {d}] * (n % {c}) + [n / 2] if n > {e}"),
                format!("n -> k for k in {e}..n / {d} if k < n"),
                format!("n -> n - k for k in 1..min(n / 2, {c}) if k != {d} or n & 1"),
                format!("n -> abs(n - {c}) - 1 if n > {c} and not (n xor {d}) % 3"),
                format!("n -> n - 1 - (-n) % {d}"),
                format!("n -> n - p for p in powers({d}, n - {e})"),
                format!("n -> n - 1 if n in fibonacci(n + {e})"),
                format!("n -> [] if n in {{{c}, {d} * 3}}"),
            ],
            true => vec![
                format!("(a, b) -> (a - k, b) for k in {}..a", 1 + e / 2),
                "(a, b) -> (a, b - k) for k in 1..b".into(),
                format!("(a, b) -> (a - k, b - k) for k in 1..{}", if e == 0 { "2" } else { "a" }),
                format!("(a, b) -> (a - {c}, b - {e})"),
                format!("(a, b) -> (b / {d}, a) if b > 0"),
                format!("(a, b) -> (max(a, b) - {c}, min(a, b))"),
            ],
        };
        random.choice(moves).unwrap()
    };
    [line(), line(), line()].join("; ")
}

#[test]
fn every_law_that_is_proved_of_a_random_rule_equals_a_long_table() {
    let (mut random, mut proved) = (fastrand::Rng::with_seed(7), 0);
    // A slow machine proves fewer in the time that each gets, and so takes more rounds.
    for round in 0..3000 {
        if round >= 200 && proved >= 25 {
            break;
        }
        let rule = random_rule(&mut random);
        let budget = Budget::new().time_limit(std::time::Duration::from_millis(400));
        let query = LawQuery::new()
            .upto(3)
            .losing(round % 2 == 0)
            .misere(round % 5 == 0 && !rule.contains('['))
            .budget(budget);
        let law = match query.find(&rule.parse().unwrap()) {
            Err(error) if error.kind() == grundy::ErrorKind::Time => continue,
            // A random rule may return to a position, and split too.
            Err(error) if error.to_string().contains("return") => continue,
            law => law.unwrap_or_else(|error| panic!("{rule}: {error}")),
        };
        if law.certainty() == Certainty::Proved && stored(&law)["proof"]["kind"] == "automaton" {
            let upto = if rule.starts_with('(') {
                130
            } else if rule.contains("..n /") || round % 5 == 0 {
                3000
            } else {
                40_000
            };
            assert!(is_true_upto(&stored(&law), upto) && is_confirmed(&stored(&law)), "{rule}");
            proved += 1;
        }
    }
    assert!(proved >= 25, "{proved}");
}

#[test]
fn a_changed_automaton_is_confirmed_only_if_it_is_still_true() {
    let halve = "n -> n - 1; n -> [n / 2] * 3 if n > 0 and n % 2 == 0";
    for (rule, losing, upto) in
        [(QUEEN, true, 150), (MARK, false, 2000), (halve, false, 2000), (LASKER, false, 300)]
    {
        let certificate = stored(&law(rule, LawQuery::new().losing(losing)));
        let rows = certificate["proof"]["transitions"].as_array().unwrap();
        let mut rejected = 0;
        for (state, row) in rows.iter().enumerate() {
            let transitions = (0..row.as_array().unwrap().len())
                .map(|letter| (format!("/proof/transitions/{state}/{letter}"), rows.len()));
            for (place, modulus) in transitions.chain([(format!("/proof/outputs/{state}"), 2)]) {
                let mut changed = certificate.clone();
                let entry = changed.pointer_mut(&place).unwrap();
                *entry = json!((entry.as_u64().unwrap() + 1) % modulus as u64);
                let is_confirmed = is_confirmed(&changed);
                assert!(!is_confirmed || is_true_upto(&changed, upto), "{rule} {place}");
                rejected += usize::from(!is_confirmed);
            }
        }
        assert!(rejected >= rows.len());
        for (field, value) in [
            // No table reaches the positions that lose a kind of move.
            ("game", format!("{rule} if {} < 10**9", if losing { "a" } else { "n" })),
            ("of", "misere-losing".into()),
        ] {
            let mut changed = certificate.clone();
            changed[field] = json!(value);
            assert!(!is_confirmed(&changed), "{changed}");
        }
    }
}

#[test]
fn a_changed_period_or_theorem_is_rejected() {
    for game in ["kayles", "allbut:2,3,7", "subtract:1,3,4", "n -> n - t for t in {2, 5}", "0.4"] {
        let certificate = stored(&law(game, LawQuery::new()));
        assert!(is_confirmed(&certificate), "{game}");
        for (field, by) in
            [("preperiod", -1), ("period", 1), ("period", -1), ("saltus", 1), ("saltus", -1)]
        {
            let mut changed = certificate.clone();
            changed["proof"][field] = json!(changed["proof"][field].as_i64().unwrap() + by);
            assert!(!is_confirmed(&changed), "{changed}");
        }
    }
    // A short stretch that rises is no proof for a subtraction game.
    let mut rising = stored(&law("subtract:1", LawQuery::new()));
    rising["proof"] = json!({"kind": "period", "preperiod": 0, "period": 1, "saltus": 1});
    assert!(!is_confirmed(&rising));
    let mut cited = stored(&law("bash:3", LawQuery::new()));
    assert!(is_confirmed(&cited));
    cited["game"] = json!("bash:4");
    assert!(!is_confirmed(&cited));
}

#[test]
fn a_rule_has_the_automata_of_a_law() {
    let rule = "n -> n - 1 - popcount(n) % 2; n -> n - 2 if bitlen(n) % 3 == 0";
    let law = law(rule, LawQuery::new());
    assert_eq!(law.certainty(), Certainty::Proved, "{}", law.basis());
    assert!(is_confirmed(&stored(&law)) && is_true_upto(&stored(&law), 100_000));
    let table = TableQuery::new().compute(&rule.parse().unwrap(), 300).unwrap();
    for (heap, entry) in (0u64..).zip(table.entries(0..table.size())) {
        let value = law.evaluate(&[heap.into()], &Budget::new()).unwrap();
        assert_eq!(Entry::Value(value.try_into().unwrap()), entry);
    }
}

/// A listener that dawdles stands for a slow machine.
#[test]
fn a_slow_machine_gives_the_same_answers() {
    let answers = |budget: Budget| {
        let query = Query::new().budget(budget.clone());
        let verdict = query.solve(&Position::new(QUEEN.parse().unwrap(), [900u32, 1500]).unwrap());
        let guess =
            law("n -> n - k for k in 1..isqrt(n)", LawQuery::new().losing(true).budget(budget));
        json!([verdict.unwrap(), guess])
    };
    let looks = std::sync::atomic::AtomicU32::new(0);
    let slow = Budget::new().on_progress(move |_| {
        if looks.fetch_add(1, std::sync::atomic::Ordering::Relaxed).is_power_of_two() {
            std::thread::sleep(std::time::Duration::from_millis(400));
        }
    });
    assert_eq!(answers(slow), answers(Budget::new()));
}

#[test]
fn a_late_exception_and_endless_play_are_not_proved() {
    let late = law(
        "n -> n - 1; n -> n - 2 if n == 1000000",
        LawQuery::new().budget(Budget::new().memory_limit(20 << 20)),
    );
    assert!(late.certainty() != Certainty::Proved || output(&stored(&late), &[1_000_000]) == 2);
    let later = law("n -> n - 1; n -> n - 2 if n == 10**12", LawQuery::new());
    assert!(
        later.certainty() == Certainty::Unknown
            && later.basis().contains("moves from 1000000000000"),
        "{}",
        later.basis()
    );
    // The parity meets the induction step here, but play can go up and down for ever.
    let endless = law("n -> n - 1; n -> n + 1 if n > 10**6", LawQuery::new().losing(true));
    assert!(
        endless.certainty() == Certainty::Conjectured && endless.basis().contains("might not end")
    );
}

#[test]
fn huge_positions_get_the_proved_winner_and_moves() {
    let moves = |verdict: &Verdict| {
        let left = |position: Position| {
            let mut numbers: Vec<Natural> = position.numbers().cloned().collect();
            numbers.sort();
            numbers
        };
        verdict
            .winning_moves()
            .iter()
            .map(|m| left(m.to()))
            .collect::<std::collections::BTreeSet<_>>()
    };
    for (rule, game, numbers, misere) in [
        (QUEEN, "wythoff", "10^1000 10^1000+10^999", false),
        (QUEEN, "wythoff", "10^40 10^41", true),
        (QUEEN, "wythoff", "420196140727489673 679891637638612258", false),
        (NIM, "nim", "10^30 3^63 7^35", false),
        (NIM, "nim", "10^30 1 1", true),
        (LASKER, "lasker", "10^30+3 10^30+4 7", false),
    ] {
        let solve = |game: &str| {
            let position =
                Notation::new().position([game].into_iter().chain(numbers.split(' '))).unwrap();
            Query::new().misere(misere).explain(true).solve(&position).unwrap()
        };
        let (proved, known) = (solve(rule), solve(game));
        assert_eq!((proved.certainty(), proved.winner()), (Certainty::Proved, known.winner()));
        assert!(game == "lasker" || moves(&proved) == moves(&known), "{numbers}");
        for winning in proved.winning_moves().iter().filter(|_| game == "lasker") {
            let left =
                Position::new(game.parse().unwrap(), winning.to().numbers().cloned()).unwrap();
            assert!(grundy::solve(&left).unwrap().value().unwrap().is_zero());
        }
    }
}

#[test]
fn moves_to_many_copies_are_counted_and_said_as_they_are() {
    let solve = |rule: &str, heap: &str| {
        grundy::solve(&Notation::new().position([rule, heap]).unwrap()).unwrap()
    };
    for heap in ["1000", "10^20"] {
        let bounded = solve("n -> [1] * k for k in 1..300 if n > 1; n -> 0 if n == 1", heap);
        assert_eq!(bounded.winning_move_count(), Some(&150u8.into()));
        assert!(
            solve("n -> [n - 1] * 200", heap).winning_moves()[0].to_string().contains("] * 200")
        );
    }
    assert_eq!(
        solve("n -> [1] * k for k in 1..n if n > 1; n -> 0 if n == 1", "10^20")
            .winning_move_count(),
        None
    );
}

#[test]
fn a_certificate_shows_the_rule_that_was_checked_and_a_wild_saltus_is_rejected() {
    let certificate =
        law("n -> n - 1 # a comment\rn -> n - 2", LawQuery::new()).certificate().unwrap().clone();
    assert_eq!(certificate.verify(&Budget::new()).unwrap().game().lines().count(), 2);
    for game in ["0.1", ".3f"] {
        let mut wild = stored(&law("0.1", LawQuery::new()));
        (wild["game"], wild["proof"]) = (
            json!(game),
            json!({"kind": "period", "preperiod": 3000, "period": 1, "saltus": 1u32 << 31}),
        );
        assert!(!is_confirmed(&wild));
    }
}
