//! The built-in games as rules, and their theorems as formulas, in which an argument may be a name.
//! Programs are written from these, and a judge's input is answered by them.

use super::{BuiltIn, Ruleset};
use crate::base::Budget;
use crate::base::text::is_of_word;
use crate::engines::heap::{HeapGame, Takes};
use crate::lang::formula::Formula;
use crate::lang::{Field, Schema, Statement};
use crate::math::Endless;

/// What a formula gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gives {
    Value,
    Losing,
    MisereLosing,
    /// How many moves lead to the value `target`.
    Moves,
    /// The xor of the values of the heaps below n.
    Below,
}

use Gives::{Below, Losing, MisereLosing, Moves, Value};

const PAIRS: &str = "(a, b) -> (a - i, b) for i in 1..a; (a, b) -> (a, b - i) for i in 1..b";

/// A game, and its rule. `K`, `L` and `R` stand for its arguments.
const RULES: &[(&str, &[&str])] = &[
    ("bash:K", &["n -> n - take for take in 1..min(n, K)"]),
    ("nim", &["n -> n - take for take in 1..n"]),
    ("subtract:L..R", &["n -> n - take for take in L..min(n, R)"]),
    ("subtract:K", &["n -> n - take for take in K"]),
    ("allbut:K", &["n -> n - take for take in 1..n if take not in K"]),
    ("lasker", &["n -> n - take for take in 1..n; n -> [part, n - part] for part in 1..n / 2"]),
    ("wythoff", &[PAIRS, "(a, b) -> (a - i, b - i) for i in 1..min(a, b)"]),
    (
        "wythoff:K",
        &[
            PAIRS,
            "(a, b) -> (a - i, b - j) for i in 1..a for j in max(1, i - K + 1)..min(b, i + K - 1)",
        ],
    ),
    (
        "euclid",
        &[
            "(a, b) -> (a - i * b, b) if b > 0 for i in 1..a / b; (a, b) -> (a, b - i * a) if a > 0 for i in 1..b / a",
        ],
    ),
    ("staircase", &["(*below, x, y, *above) -> (*below, x + i, y - i, *above) for i in 1..y"]),
    (
        "multiple-nim:K",
        &[
            "start n -> (n - take, K * take) for take in 1..n - 1",
            "(n, cap) -> (n - take, K * take) for take in 1..min(n, cap)",
        ],
    ),
];

/// A game, what a formula of it gives, the names that it takes, and its text. A starred name is all
/// the position's numbers.
#[rustfmt::skip]
const FORMULAS: &[(&str, Gives, &str, &str)] = &[
    ("bash:K", Value, "n", "n % (K + 1)"),
    ("bash:K", Losing, "n", "n % (K + 1) == 0"),
    ("bash:K", MisereLosing, "n", "n % (K + 1) == 1"),
    ("bash:K", Moves, "n target", "1 if target <= min(n, K) and target != n % (K + 1) else 0"),
    ("nim", Value, "n", "n"),
    ("nim", MisereLosing, "*a", "xor(a) == (1 if bit_or(a) <= 1 else 0)"),
    ("nim", Moves, "n target", "1 if target < n else 0"),
    ("nim", Below, "n", "0 if n % 4 == 0 else (n - 1 if n % 4 == 1 else (1 if n % 4 == 2 else n))"),
    ("subtract:L..R", Value, "n", "n % (L + R) / L, for L <= R"),
    ("lasker", Value, "n", "n + 1 if n % 4 == 3 else (n - 1 if 0 < n and n % 4 == 0 else n)"),
    ("wythoff", Losing, "a b", "min(a, b) == (d + isqrt(5 * d * d)) / 2, where d = abs(a - b)"),
    ("wythoff:K", Losing, "a b", "abs(a - b) % K == 0 and min(a, b) == (2 * i + isqrt(d * d + 4 * i * i) - d) / 2, where i = d / K, d = abs(a - b)"),
    ("euclid", Losing, "a b", "min(a, b) == 0 or a != b and abs(a - b) * max(a, b) < min(a, b) * min(a, b)"),
    ("staircase", Value, "*a", "xor(a[i] for i in 0..len(a) - 1 if i % 2 == 1)"),
    ("silver-dollar", Value, "*a", "xor(sorted(a)[i] - (sorted(a)[i - 1] if 0 < i else 0) - 1 for i in 0..len(a) - 1 if (len(a) - i) % 2 == 1)"),
    ("moore:K", Losing, "*a", "all(sum((x >> i) % 2 for x in a) % (K + 1) == 0 for i in 0..bitlen(bit_or(a)) - 1)"),
    ("fibonacci-nim", Losing, "n", "n is in the sequence 0, 1, 2, ... where s(i) = s(i - 1) + s(i - 2)"),
    ("turning-turtles", Value, "*a", "xor(a)"),
    ("mock-turtles", Value, "*a", "xor(2 * x - 1 - popcount(x - 1) % 2 for x in a)"),
    ("ruler", Value, "*a", "xor(lowbit(x) for x in a)"),
];

/// A built-in game by its name, whose arguments are numbers, or names that stand for themselves.
#[derive(Clone, Debug)]
pub(crate) struct Twin {
    pattern: String,
    /// What each capital stands for.
    arguments: Vec<(char, String)>,
    /// The names among them, and what the rule and the formulas call those.
    pub names: Vec<(String, String)>,
}

impl Twin {
    /// `sets` are the names that stand for sets.
    pub fn of(word: &str, sets: &[&str]) -> Option<Self> {
        let (name, argument) = word.split_once(':').unwrap_or((word, ""));
        let (stem, mut names) = (BuiltIn::stem_of(name)?, Vec::<(String, String)>::new());
        let mut spelled = |word: &str| match crate::math::parse_number(word) {
            // A formula adds to it, which must not overflow.
            Ok(number) => Some(i64::try_from(number).ok().filter(|&x| x < i64::MAX)?.to_string()),
            // These are surely meant for sets, and not for a number that is left free.
            Err(_)
                if ["squares", "primes", "fibonacci"].contains(&word.trim())
                    && !sets.contains(&word.trim()) =>
            {
                None
            }
            Err(_)
                if word.trim().starts_with(char::is_alphabetic)
                    && word.trim().chars().all(is_of_word) =>
            {
                let is_taken = "n a b d i j x y take part cap target below above"
                    .split(' ')
                    .any(|own| own == word.trim());
                let mut own = word.trim().to_string();
                while is_taken && argument.split(|c| !is_of_word(c)).any(|other| other == own) {
                    own.push('0');
                }
                names.push((word.trim().into(), own.clone()));
                Some(own)
            }
            Err(_) => None,
        };
        let (shape, arguments) = match (stem, argument.split_once("..")) {
            _ if argument.is_empty() => ("", Vec::new()),
            ("subtract", Some((least, most))) if !argument.contains(',') => {
                (":L..R", vec![('L', spelled(least)?), ('R', spelled(most)?)])
            }
            ("subtract" | "allbut", _) if !sets.contains(&argument.trim()) => {
                let mut member = |word: &str| match word.split_once("..") {
                    Some((first, last)) => {
                        Some(format!("*{}..{}", spelled(first)?, spelled(last)?))
                    }
                    None => spelled(word),
                };
                let members: Vec<String> =
                    argument.split(',').map(&mut member).collect::<Option<_>>()?;
                (":K", vec![('K', format!("{{{}}}", members.join(", ")))])
            }
            _ => (":K", vec![('K', spelled(argument)?)]),
        };
        names.sort();
        names.dedup();
        Some(Self { pattern: format!("{stem}{shape}"), arguments, names })
    }

    /// What the rule and the formulas call the argument `name`.
    pub fn own(&self, name: &str) -> String {
        self.names.iter().find(|(known, _)| known == name).map_or(name, |(_, own)| own).into()
    }

    fn filled(&self, text: &str) -> String {
        let argument = |c: char| self.arguments.iter().find(|(letter, _)| *letter == c);
        text.chars()
            .map(|c| argument(c).map_or(c.into(), |(_, argument)| argument.clone()))
            .collect()
    }

    pub fn rule(&self) -> Option<String> {
        let (_, lines) = RULES.iter().find(|(game, _)| *game == self.pattern)?;
        Some(self.filled(&lines.join("; ")))
    }

    /// Its last names are the arguments that are names.
    pub fn formula(&self, wanted: Gives) -> Option<Formula> {
        let (.., fields, text) =
            FORMULAS.iter().find(|(game, gives, ..)| (*game, *gives) == (&self.pattern, wanted))?;
        let field = |name: &str| if name.starts_with('*') { Field::List } else { Field::Number };
        let (arity, parameters) =
            (fields.split(' ').count(), self.names.iter().map(|(_, own)| &own[..]));
        let names: Vec<&str> = fields.split(' ').chain(parameters).collect();
        let schema = Schema::new(names.iter().copied().map(field).collect());
        let names: Vec<String> = names.iter().map(|name| name.replace('*', "")).collect();
        let statement = Statement::parse(&self.filled(text), &names, &schema, &Budget::new());
        Some(Formula::stated(&statement.ok()?, &names, arity))
    }
}

impl Ruleset {
    /// The game as a rule on the same positions.
    pub(crate) fn spelled_out(&self) -> Option<Self> {
        if self.is_rule() {
            return Some(self.clone());
        }
        let twin = || Twin::of(self.normal_name(), &[])?.rule();
        let rules =
            twin().or_else(|| self.heap_rule()).and_then(|rule| rule.parse().ok()).into_iter();
        rules
            .chain(self.as_written())
            .find(|rule| !rule.has_lists() && rule.engine().layout() == self.engine().layout())
    }

    /// The rule of a take-and-break game, or of one with endless takes.
    pub(crate) fn heap_rule(&self) -> Option<String> {
        let code = match &self.as_heap().filter(|heap| heap.offset() == 0)?.game {
            HeapGame::Code(code) => code,
            HeapGame::Subtract(Takes::Endless(takes)) => {
                let set = match takes {
                    Endless::Squares => "squares",
                    Endless::Primes => "primes",
                    Endless::Fibonacci => "fibonacci",
                };
                return Some(format!("n -> n - take for take in {set}(n)"));
            }
            _ => return None,
        };
        let moves = [
            "n -> 0 if n == TAKE",
            "n -> REST if n > TAKE",
            if code.is_unequal() {
                "n -> [a, n - a] for a in 1..(n - 1) / 2"
            } else {
                "n -> [a, REST - a] for a in 1..(REST) / 2"
            },
            "n -> [a, b, REST - a - b] for a in 1..(REST) / 3 for b in a..(REST - a) / 2",
        ];
        let lines = moves.iter().enumerate().flat_map(|(heaps, line)| {
            let line = move |take: usize| {
                line.replace("REST", "n - TAKE")
                    .replace("TAKE", &take.to_string())
                    .replace(" - 0", "")
            };
            code.takes_leaving(heaps).map(line)
        });
        Some(lines.collect::<Vec<_>>().join("; ")).filter(|rule| !rule.is_empty())
    }
}
