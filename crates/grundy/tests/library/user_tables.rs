//! A user's table, in the forms that programs print and people type.

use grundy::{Law, LawQuery};
use proptest::prelude::*;

fn read(text: &str, query: LawQuery) -> Law {
    query.find_in(text.as_bytes()).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn each(count: u64, gap: &str, item: impl Fn(u64) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(gap)
}

#[test]
fn values_beside_their_positions() {
    let row = |gap, item: fn(u64) -> u64| each(40, gap, |n| item(n).to_string());
    for text in [
        each(40, ", ", |n| format!("sg[{n}] = {}", n % 5)),
        each(40, "\n", |n| format!("SG({})={}", n + 1, (n + 1) % 5)),
        each(40, "\n", |n| format!("n = {n}, sg = {}", n % 5)),
        each(40, " ", |n| format!("{n}:{}", n % 5)),
        each(40, "\n", |n| format!("{n} -> {}", n % 5)),
        format!("{{{}}}", each(40, ", ", |n| format!("\"{n}\": {}", n % 5))),
        format!("int sg[40] = {{{}}};", row(", ", |n| n % 5)),
        each(40, "\n", |n| format!("sg={} n={n}", n % 5)),
        each(40, "\n", |n| format!("n={n} sg={} win={}", n % 5, (n % 5).min(1))),
        format!("Enter n: 40\n{}", row(" ", |n| n % 5)),
        format!("39\n{}", row("\n", |n| n % 5)),
        format!(",0\n{}", each(40, "\n", |n| format!("{n},{}", n % 5))),
        format!("{}\n\nProcess returned 0 (0x0)   execution time : 0.031 s", row(" ", |n| n % 5)),
        format!("SG values:\n{}", row(" ", |n| n % 5)),
        format!("```text\n{}\n```", row(" ", |n| n % 5)),
        format!("n {}\nsg {}", row(" ", |n| n + 1), row(" ", |n| (n + 1) % 5)),
        format!("| n | {} |\n|---|---|\n| g(n) | {} |", row(" | ", |n| n), row(" | ", |n| n % 5)),
        format!("{}\n{}", row(" ", |n| n), row(" ", |n| n % 5)),
    ] {
        assert_eq!(read(&text, LawQuery::new()).statement(), "g(n) = n mod 5", "{text}");
    }
    for text in [
        each(400, " ", |at| format!("sg[{}][{}]={}", at / 20, at % 20, (at / 20) ^ (at % 20))),
        each(400, "\n", |at| format!("a={} b={} sg={}", at / 20, at % 20, (at / 20) ^ (at % 20))),
        each(20, ",", |b| b.to_string())
            + &each(20, "", |a| format!("\n{a},{}", each(20, ",", |b| (a ^ b).to_string()))),
        each(20, "\n", |a| format!("{a}: {}", each(20, " ", |b| (a ^ b).to_string()))),
        format!(
            "[{}]",
            each(20, ", ", |a| format!("[{}]", each(20, ", ", |b| (a ^ b).to_string())))
        ),
    ] {
        assert_eq!(read(&text, LawQuery::new()).statement(), "g(a, b) = a xor b", "{text}");
    }
}

#[test]
fn the_columns_that_were_used_are_named() {
    let table = |header: &str, row: fn(u64) -> String| format!("{header}\n{}", each(40, "\n", row));
    for (text, position, value) in [
        (
            table("石子数,SG函数值,先手必胜", |n| {
                format!("{n},{},{}", n % 5, (n % 5).min(1))
            }),
            "石子数",
            "SG函数值",
        ),
        (
            table("序号\t堆\t胜负\tsg值", |n| {
                format!("{}\t{n}\t{}\t{}", n + 1, ["败", "胜"][(n % 5).min(1) as usize], n % 5)
            }),
            "堆",
            "sg值",
        ),
        (
            table(",heap,moves,grundy", |n| format!("{},{n},{},{}", 39 - n, n.min(4), n % 5)),
            "heap",
            "grundy",
        ),
        (table("| n | f |\n|--|--|", |n| format!("| {n} | {} |", n % 5)), "n", "f"),
        (table("n nimval wins", |n| format!("{n} {} {}", n % 5, n % 5 > 0)), "n", "nimval"),
    ] {
        let law = read(&text, LawQuery::new());
        let reading = format!(
            "the column `{position}` as the position, and the column `{value}` as the value"
        );
        assert_eq!(law.statement(), "g(n) = n mod 5", "{text}");
        assert!(law.reading().unwrap().starts_with(&reading), "{:?}", law.reading());
    }
    let text = table("n,x,y", |n| format!("{n},{},{}", n % 5, n % 3));
    assert_eq!(read(&text, LawQuery::new().column("x")).statement(), "g(n) = n mod 5");
    assert!(LawQuery::new().column("z").find_in(text.as_bytes()).is_err());
}

#[test]
fn winners_and_lists_of_losing_positions() {
    let word = |n: u64, words: [&str; 2]| words[usize::from(n.is_multiple_of(6))].to_string();
    for (text, losing) in [
        (each(90, " ", |n| word(n, ["N", "P"])), false),
        (each(90, "\n", |n| format!("{n} {}", word(n, ["必胜", "必败"]))), false),
        (
            format!("n,is_losing\n{}", each(90, "\n", |n| format!("{n},{}", word(n, ["0", "1"])))),
            false,
        ),
        (
            format!(
                "n,lose\n{}",
                each(90, "\n", |n| format!("{n},{}", word(n, ["False", "True"])))
            ),
            true,
        ),
        (format!("必败态\n{}", each(20, "\n", |n| (6 * n).to_string())), false),
        (each(90, "\n", |n| format!("is_losing({n}) = {}", word(n, ["False", "True"]))), false),
        (each(90, "\n", |n| format!("n={n} lose={}", word(n, ["0", "1"]))), true),
        (
            format!("n,winner\n{}", each(90, "\n", |n| format!("{n},{}", word(n, ["1", "2"])))),
            false,
        ),
        (
            format!(
                "n,result,best_move\n{}",
                each(90, "\n", |n| format!("{n},{},{}", word(n, ["win", "lose"]), n % 2))
            ),
            false,
        ),
        (each(20, "\n", |n| format!("sg[{}] = 0", 6 * n + 6)), true),
        (each(100, "\n", |n| format!("{} win", n + n / 5 + 1)), false),
        (each(20, ", ", |n| (6 * n).to_string()), true),
        (each(20, "\n", |n| format!("{} {}", n + 1, 6 * n)), true),
        (each(20, "\n", |n| (6 * n + 6).to_string()), true),
    ] {
        let law = read(&text, LawQuery::new().losing(losing));
        let loses = |n: u8| law.evaluate(&[n.into()], &grundy::Budget::new()).unwrap().is_one();
        assert!(
            law.is_of_losing_positions() && (1..250).all(|n| loses(n) == (n % 6 == 0)),
            "{text}\n{law:?}"
        );
    }
    let pairs = each(60, ", ", |n| {
        format!("({}, {})", (n + (5 * n * n).isqrt()) / 2, (3 * n + (5 * n * n).isqrt()) / 2)
    });
    let law = read(&pairs, LawQuery::new().losing(true));
    let headed = format!("a,b\n{}", pairs.replace("), (", "\n").replace(['(', ')'], ""));
    assert_eq!(read(&headed, LawQuery::new().losing(true)).statement(), law.statement());
    let diagonal = read(&each(16, "\n", |n| format!("{n} {n}")), LawQuery::new().losing(true));
    assert_eq!(diagonal.statement(), "(a, b) loses exactly when a = b");
    assert!(
        law.statement().contains("isqrt(5 * ") && law.statement().ends_with("for a <= b"),
        "{law:?}"
    );
}

#[test]
fn a_layout_settles_what_the_shape_leaves_open() {
    let square = each(20, "\n", |a| each(20, " ", |b| (a ^ b).to_string()));
    assert!(read(&square, LawQuery::new()).reading().unwrap().contains("`--layout grid`"));
    assert_eq!(read(&square, LawQuery::new().layout("grid")).statement(), "g(a, b) = a xor b");
    let flat = square.replace('\n', " ");
    assert!(read(&flat, LawQuery::new()).reading().unwrap().contains("`--layout grid`"));
    assert_eq!(read(&flat, LawQuery::new().layout("grid")).statement(), "g(a, b) = a xor b");
    let threes = each(20, "\n", |_| "0 1 2".into());
    assert!(
        LawQuery::new()
            .find_in(threes.as_bytes())
            .unwrap_err()
            .hint()
            .unwrap()
            .contains("`--layout list`")
    );
    assert_eq!(read(&threes, LawQuery::new().layout("list")).statement(), "g(n) = n mod 3");
    for refused in
        ["sg[0] = 0, sg[0] = 1", "sg[0] = 0, sg[1] = -1", "0: 0 1\n1 2", r#"{"max": "3"}"#]
    {
        assert!(LawQuery::new().find_in(refused.as_bytes()).is_err(), "{refused}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]

    #[test]
    fn any_text_is_read_or_refused(
        head in "(n,sg\n|n1,n2\n|a b c\n|\\| n \\| f \\|\n|)",
        text in "([0-3] |[0-3]|[,;:=\t\n\n|()\\[\\]\"#-]|->|sg|n|P|win|值|99999999999){0,30}",
        layout in prop::option::weighted(0.3, prop::sample::select(vec!["list", "rows", "grid", "losing-heaps", "losing-positions"])),
        losing: bool,
    ) {
        let query = LawQuery::new().losing(losing).layout(layout);
        let query = query.budget(grundy::Budget::new().memory_limit(2 << 20));
        if let Ok(law) = query.find_in((head + &text).as_bytes()) {
            prop_assert!(law.reading().is_some() && law.certainty() != grundy::Certainty::Proved);
        }
    }
}
