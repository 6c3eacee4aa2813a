//! The functions on lists and sets that a rule's code calls.

use super::language::Language;
use super::step::{Step, Type, give, new, over, push, range, repeat, set, when};

/// A function: its name, its arguments with a star before each list, its result and its body.
pub(super) type Helper = (&'static str, &'static str, Type, Vec<Step>);

pub(super) fn helpers(language: Language) -> Vec<Helper> {
    let (length, at) =
        (|| new("length", &language.length("a")), |index: &str| language.member("a", index));
    let (yes, no) = (language.truth(true), language.truth(false));
    let list = |name, arguments, steps: Vec<Step>| {
        let steps = [vec![Step::Start("found".into())], steps, vec![give("found")]];
        (name, arguments, Type::List, steps.concat())
    };
    let keep =
        |test: &str| range("i", "0", "length - 1", vec![when(test, vec![push("found", &at("i"))])]);
    let kept = |test: &str| vec![length(), keep(test)];
    let any = |test: &str| vec![over("x", "a", vec![when(test, vec![give(yes)])]), give(no)];
    let from_end = |name: &str| {
        when(&format!("{name} < 0"), vec![Step::Update(name.into(), "+", "length".into())])
    };
    let rising = |first: &str, next: Vec<Step>| {
        vec![new("x", first), repeat("x <= n", [vec![push("found", "x")], next].concat())]
    };
    let flags = |name: &str, last: &str| {
        let all_false = language.pick([
            "std::vector<bool>(LAST + 1)",
            "[False] * (LAST + 1)",
            "vec![false; LAST as usize + 1]",
        ]);
        Step::Hold(name.into(), Type::Table(1, true), all_false.replace("LAST", last))
    };
    let flag = |name: &str, index: &str| language.member(name, index);
    let unlike = format!("{} != {}", at("i"), language.member("b", "i"));
    let order = |test: String| vec![when(&test, vec![give("-1")]), give("1")];
    vec![
        ("contains", "*a item", Type::Bool, any("x == item")),
        ("has_negative", "*a", Type::Bool, any("x < 0")),
        ("member", "*a i", Type::Int, vec![length(), from_end("i"), give(&at("i"))]),
        (
            "compare",
            "*a *b",
            Type::Int,
            vec![
                length(),
                new("other", &language.length("b")),
                range(
                    "i",
                    "0",
                    "length - 1",
                    vec![
                        when("i == other", vec![give("1")]),
                        when(&unlike, order(unlike.replace("!=", "<"))),
                    ],
                ),
                when("length == other", vec![give("0")]),
                give("-1"),
            ],
        ),
        (
            "mex",
            "*a",
            Type::Int,
            vec![
                length(),
                flags("seen", "length"),
                over(
                    "x",
                    "a",
                    vec![when("0 <= x && x <= length", vec![set(&flag("seen", "x"), yes)])],
                ),
                new("least", "0"),
                repeat(&flag("seen", "least"), vec![Step::Update("least".into(), "+", "1".into())]),
                give("least"),
            ],
        ),
        list(
            "slice",
            "*a first end",
            vec![length(), from_end("first"), from_end("end"), keep("first <= i && i < end")],
        ),
        list("every", "*a step", kept("i % step == 0")),
        list("without", "*a place", kept("i != place")),
        list("chosen", "*a mask", kept("(mask >> i) % 2 == 1")),
        list(
            "divisors",
            "n",
            vec![
                new("d", "1"),
                repeat(
                    "d * d <= n",
                    vec![
                        when(
                            "n % d == 0",
                            vec![
                                push("found", "d"),
                                when("d * d < n", vec![push("found", "n / d")]),
                            ],
                        ),
                        set("d", "d + 1"),
                    ],
                ),
            ],
        ),
        list(
            "digits",
            "n base",
            vec![
                repeat("n >= base", vec![push("found", "n % base"), set("n", "n / base")]),
                push("found", "n"),
            ],
        ),
        list(
            "squares",
            "n",
            vec![
                new("i", "1"),
                repeat("i * i <= n", vec![push("found", "i * i"), set("i", "i + 1")]),
            ],
        ),
        list(
            "fibonacci",
            "n",
            [
                vec![new("before", "1")],
                rising("1", vec![set("x", "x + before"), set("before", "x - before")]),
            ]
            .concat(),
        ),
        list(
            "powers",
            "base n",
            rising(
                "1",
                vec![when("base == 1 || x > n / base", vec![give("found")]), set("x", "x * base")],
            ),
        ),
        list(
            "primes",
            "n",
            vec![
                when("n < 2", vec![give("found")]),
                flags("crossed", "n"),
                range(
                    "p",
                    "2",
                    "n",
                    vec![when(
                        &language.not(&flag("crossed", "p")),
                        vec![
                            push("found", "p"),
                            range("i", "p", "n / p", vec![set(&flag("crossed", "i * p"), yes)]),
                        ],
                    )],
                ),
            ],
        ),
    ]
}
