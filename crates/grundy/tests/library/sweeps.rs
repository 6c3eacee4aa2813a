use std::time::Duration;

use grundy::{Budget, LawQuery, Notation, Sweep};
use serde_json::Value;

use crate::shared;

fn results(sweep: Sweep) -> Vec<Value> {
    let mut lines = Vec::new();
    let keep = |line: &str| {
        lines.push(serde_json::from_str(line).unwrap());
        Ok(())
    };
    sweep.limits(Duration::MAX, 1 << 30).run(&Budget::new(), keep).unwrap();
    lines
}

#[test]
fn a_census_agrees_with_the_published_periods() {
    const UPTO: u64 = 8000;
    let census = results(Sweep::new("octal:3", &[], &Notation::new()).unwrap().upto(UPTO));
    assert_eq!(census.len(), 512);
    for row in shared::rows("reference/octal-periods.tsv") {
        let Some(found) = census.iter().find(|found| found["game"] == format!("0{:0<4}", row[0]))
        else {
            continue;
        };
        assert!(found["certainty"] == "proved" || row[3].parse::<u64>().unwrap() > UPTO, "{row:?}");
        assert!(
            found["certainty"] != "proved"
                || (found["preperiod"] == row[1] && found["period"] == row[2]),
            "{row:?}"
        );
    }
}

#[test]
fn a_family_may_be_a_file_or_a_rule_and_a_fault_is_a_result() {
    let file = |text: &'static str| {
        Sweep::new("games.txt", &[], &Notation::new().files(|_| Ok(text.as_bytes())))
    };
    assert_eq!(results(file("# mine\r\nkayles\r\n\r\n'n -> n - 2'\r\nkayles").unwrap()).len(), 2);
    assert!(file("nim\nkales").unwrap_err().to_string().contains("line 2"));
    let halving = results(Sweep::new("n -> n - 1 - 6 / k", &["k=0..2"], &Notation::new()).unwrap());
    assert_eq!(halving.iter().filter(|found| found["error"].is_string()).count(), 1);
    for (family, ranges) in [
        ("octal:9", ""),
        ("subtraction-sets:20,99", ""),
        ("n -> n - k", "k=3..1"),
        ("n -> n - k", "j=1"),
    ] {
        assert!(
            Sweep::new(family, &Vec::from_iter(ranges.split_terminator(' ')), &Notation::new())
                .is_err()
        );
    }
}

#[test]
fn a_game_keeps_its_misere_line() {
    for text in ["n -> n - k for k in 1..2; misere", "game bash:2\nmisere"] {
        let notation = Notation::new().files(|_| Ok(text.as_bytes()));
        let found = results(Sweep::new("own.game", &[], &notation).unwrap());
        let law = LawQuery::new().find(&notation.game("own.game").unwrap()).unwrap();
        assert!(law.is_misere() && found[0]["statement"] == law.statement(), "{found:?}");
    }
}
