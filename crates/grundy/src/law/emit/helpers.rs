//! The functions that emitted code calls.

use super::code::{Code, mentions};
use super::language::Language::{self, Cpp, Python};
use super::listing::{self, Helper};
use super::step::{Step, Type, give, new, range, repeat, set, when};
use crate::lang::{Binary, Order, Unary};

const OF_ONE: [Unary; 10] = {
    use Unary::*;
    [Abs, Isqrt, Twos, Popcount, Bitlen, Lowbit, Highbit, IsPrime, PrimeFactors, DistinctPrimes]
};
const OF_TWO: [Binary; 6] = {
    use Binary::*;
    [Min, Max, Gcd, Zeros, DigitSum, Power]
};
const ORDERS: [Order; 4] = [Order::Rising, Order::Reversed, Order::Distinct, Order::Unpaired];

/// Each comes after those that it calls.
fn helpers(language: Language) -> Vec<Helper> {
    let result = |function| if function == Unary::IsPrime { Type::Bool } else { Type::Int };
    let one = OF_ONE.map(|function| {
        (function.name_in(Some(language)), "x", result(function), of_one(function))
    });
    let two = OF_TWO
        .map(|op| (op.name_in(Some(language)).unwrap_or_default(), "x y", Type::Int, of_two(op)));
    let lower = repeat("x >= base && x % base != digit", vec![set("x", "x / base")]);
    let others = [
        ("has_digit", "x base digit", Type::Bool, vec![lower, give("x % base == digit")]),
        ("floor_mod", "x y", Type::Int, vec![give("(x % y + y) % y")]),
        ("floor_div", "x y", Type::Int, vec![give("(x - floor_mod(x, y)) / y")]),
    ];
    one.into_iter().chain(two).chain(others).chain(listing::helpers(language)).collect()
}

/// Whether emitted code may have a function of this name.
pub(super) fn is_helper(name: &str) -> bool {
    helpers(Cpp).iter().any(|helper| helper.0 == name)
        || Unary::LeastPrimeRank.name_in(Some(Cpp)) == name
        || ORDERS.iter().any(|order| order.name_in(Some(Cpp)) == name)
}

impl Code {
    /// The whole file, with each function that it calls and the language lacks.
    pub fn finish(mut self) -> String {
        let (language, mut text) = (self.language, std::mem::take(&mut self.text));
        let is_missing = |text: &str, name: &str| {
            mentions(text, name, "(")
                && !(language == Python && ["abs", "min", "max", "sorted"].contains(&name))
        };
        for (name, arguments, result, steps) in helpers(language).into_iter().rev() {
            if is_missing(&text, name) {
                let argument =
                    |name: &str| (name.replace('*', ""), Type::of(name.starts_with('*')));
                self.function(
                    name,
                    &arguments.split(' ').map(argument).collect::<Vec<_>>(),
                    result,
                    &steps,
                );
                text.insert_str(0, &std::mem::take(&mut self.text));
            }
        }
        for order in ORDERS.into_iter().rev() {
            if is_missing(&text, order.name_in(Some(language))) {
                text.insert_str(0, &self.arrangement(order));
            }
        }
        let rank = Unary::LeastPrimeRank.name_in(Some(language));
        if is_missing(&text, rank) {
            text.insert_str(0, &self.sieve(rank));
        }
        let libraries: [&[(&str, &[&str])]; 3] = [
            &[
                ("#include <algorithm>", &["std::sort", "std::reverse"]),
                ("#include <cstdio>", &["std::getchar"]),
                ("#include <map>", &["std::map"]),
                ("#include <vector>", &["std::vector"]),
            ],
            &[("import sys", &["sys."])],
            &[("use std::io::Write;", &["writeln!"])],
        ];
        let needed = language
            .pick(libraries)
            .iter()
            .filter(|(_, signs)| signs.iter().any(|sign| text.contains(sign)));
        let needed: String = needed.map(|(line, _)| format!("{line}\n")).collect();
        format!("{}{}{needed}{text}", self.heading, if needed.is_empty() { "" } else { "\n" })
    }

    fn arrangement(&self, order: Order) -> String {
        let (name, body) = (
            order.name_in(Some(self.language)),
            arranging(order, self.language).replace('\n', "\n    "),
        );
        let definition = match self.language {
            Cpp => format!("std::vector<INT> {name}(std::vector<INT> a) {{\n    {body}\n}}"),
            Python => format!("def {name}(a: list) -> list:\n    {body}"),
            _ => format!(
                "fn {name}(a: &[INT]) -> Vec<INT> {{\n    let mut a = a.to_vec();\n    {body}\n}}"
            ),
        };
        format!("\n{}\n", definition.replace("INT", self.int))
    }
}

/// The body of a function that arranges the list `a`.
fn arranging(order: Order, language: Language) -> &'static str {
    language.pick(match order {
        Order::Reversed => {
            ["std::reverse(a.begin(), a.end());\nreturn a;", "return a[::-1]", "a.reverse();\na"]
        }
        Order::Distinct => [
            "std::sort(a.begin(), a.end());\na.erase(std::unique(a.begin(), a.end()), a.end());\nreturn a;",
            "return sorted(set(a))",
            "a.sort();\na.dedup();\na",
        ],
        Order::Unpaired => [
            "std::sort(a.begin(), a.end());\nstd::vector<INT> left;\nfor (std::size_t at = 0; at < a.size(); at++) {\n    \
             if (!left.empty() && left.back() == a[at]) left.pop_back(); else left.push_back(a[at]);\n}\nreturn left;",
            "left: set = set()\nfor x in a:\n    left ^= {x}\nreturn sorted(left)",
            "a.sort();\na.chunk_by(|x, y| x == y).filter(|run| run.len() % 2 == 1).map(|run| run[0]).collect()",
        ],
        _ => ["std::sort(a.begin(), a.end());\nreturn a;", "return sorted(a)", "a.sort();\na"],
    })
}

/// The body of a function of `x` and `y`.
fn of_two(op: Binary) -> Vec<Step> {
    let dividing = |test, gain| {
        vec![
            new("count", "0"),
            repeat(test, vec![set("count", gain), set("x", "x / y")]),
            give("count"),
        ]
    };
    match op {
        Binary::Min => vec![when("x < y", vec![give("x")]), give("y")],
        Binary::Max => vec![when("x > y", vec![give("x")]), give("y")],
        Binary::Gcd => vec![
            repeat("y > 0", vec![new("rest", "x % y"), set("x", "y"), set("y", "rest")]),
            give("x"),
        ],
        Binary::Power => vec![
            new("product", "1"),
            range("i", "1", "y", vec![set("product", "product * x")]),
            give("product"),
        ],
        Binary::Zeros => dividing("x > 0 && x % y == 0", "count + 1"),
        _ => dividing("x > 0", "count + x % y"),
    }
}

/// The body of a function of `x`.
fn of_one(function: Unary) -> Vec<Step> {
    let (count, next) = (|| set("count", "count + 1"), || set("p", "p + 1"));
    let halving = |test, gain| vec![repeat(test, vec![set("count", gain), set("x", "x / 2")])];
    let factoring = |each| {
        vec![new("p", "2"), repeat("p <= x / p", vec![each, next()]), when("x > 1", vec![count()])]
    };
    let body = match function {
        Unary::Isqrt => {
            let newton =
                repeat("root > 0 && root > x / root", vec![set("root", "(root + x / root) / 2")]);
            return vec![new("root", "x"), newton, give("root")];
        }
        Unary::Abs => return vec![when("x < 0", vec![give("-x")]), give("x")],
        Unary::Lowbit => return vec![give("x & -x")],
        Unary::Highbit => {
            return vec![repeat("(x & (x - 1)) != 0", vec![set("x", "x & (x - 1)")]), give("x")];
        }
        Unary::IsPrime => {
            return vec![
                new("p", "2"),
                repeat("p <= x / p && x % p != 0", vec![next()]),
                give("x > 1 && p > x / p"),
            ];
        }
        Unary::Twos => halving("x > 0 && x % 2 == 0", "count + 1"),
        Unary::Popcount => halving("x > 0", "count + x % 2"),
        Unary::Bitlen => halving("x > 0", "count + 1"),
        Unary::PrimeFactors => factoring(repeat("x % p == 0", vec![count(), set("x", "x / p")])),
        Unary::DistinctPrimes => factoring(when(
            "x % p == 0",
            vec![count(), repeat("x % p == 0", vec![set("x", "x / p")])],
        )),
        _ => unreachable!("no law has this function"),
    };
    [new("count", "0")].into_iter().chain(body).chain([give("count")]).collect()
}
