//! A law as a function to paste into a program.

use std::str::FromStr;

use super::render::{Writer, commas, next_member};
use crate::formula::{Formula, Function, Op, Sequence, Term};
use crate::proof::{Claim, Goal};
use crate::text::quote;
use crate::{Error, Natural, Result};

/// A language that a [`Law`](super::Law) can be written in. Parse one from `cpp`, `python`, `rust` or `dot`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// C++11.
    Cpp,
    /// Python 3.
    Python,
    /// Rust.
    Rust,
    /// Graphviz's DOT, for a picture of an automaton.
    Dot,
}

use Language::{Cpp, Python, Rust};

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match &name.to_lowercase()[..] {
            "cpp" | "c++" => Ok(Cpp),
            "python" | "py" => Ok(Python),
            "rust" | "rs" => Ok(Rust),
            "dot" => Ok(Self::Dot),
            _ => Err(Error::input(format!("{} is not cpp, python, rust or dot", quote(name)))),
        }
    }
}

/// A statement of the few kinds that the functions here need. Expressions are in C's spelling.
enum Step {
    Let(&'static str, String),
    Set(String, String),
    While(String, Vec<Step>),
    When(String, Vec<Step>),
    Return(String),
}

struct Program {
    language: Language,
    int: &'static str,
    text: String,
}

/// The code of `formula`, under a comment that starts with `heading`.
pub(super) fn formula(formula: &Formula, heading: &[String], language: Language) -> String {
    let term = formula.quickest();
    let digits = |bits: usize| {
        (0..=18)
            .rev()
            .find(|&digits| peak(term, &Natural::from(10u8).pow(digits)).1 < Natural::ONE << bits)
    };
    let is_narrow = digits(63) == Some(18);
    let digits = digits(if is_narrow { 63 } else { 127 }).unwrap_or(0);
    let mut program = Program::new(language, heading, is_narrow, digits);
    let names = safe_names(&formula.names);
    let mut writer = Writer { language: Some(language), names: &names, lists: Vec::new() };
    let steps = match (term, term.children()) {
        (Term::If(_), [test, then, Term::Itself(next)]) if !then.is_recurrence() => {
            let done = Step::When(writer.write(test), vec![Step::Return(writer.write(then))]);
            vec![Step::While(
                "true".into(),
                vec![done, Step::Set(names[0].clone(), writer.write(next))],
            )]
        }
        _ => vec![Step::Return(writer.write(term))],
    };
    program.helpers(term);
    (1..)
        .zip(&writer.lists)
        .for_each(|(number, list)| program.list(&format!("list{number}"), list));
    program.function(
        if term.is_condition() { "loses" } else { "grundy" },
        &names,
        term.is_condition(),
        &steps,
    );
    program.text
}

/// The code of a proved automaton, under a comment that starts with `heading`.
pub(super) fn automaton(
    claim: &Claim,
    names: &[String],
    heading: &[String],
    language: Language,
) -> String {
    let (automaton, system) = (&claim.automaton, claim.system);
    let has_value_track = automaton.tracks.len() > names.len();
    let (mut program, names) =
        (Program::new(language, heading, !has_value_track, 18), safe_names(names));
    let table = |entries: &[u32]| {
        Term::Entry(entries.iter().map(|&entry| entry.into()).collect(), Box::new(0.into()))
    };
    let set = |name: &str, value: &str| Step::Set(name.into(), value.into());
    let start = |name, value: &str| Step::Let(name, value.into());
    let mut tracks = names.clone();
    tracks.extend(has_value_track.then(|| "value".into()));
    program.list("transition", &table(&automaton.next));
    program.list("output", &table(&automaton.outputs));

    let ([p, q], radix) = (system.factors, system.radix());
    let too_low: Vec<String> = tracks.iter().map(|name| format!("above <= {name}")).collect();
    let higher = if system.is_base() {
        format!("{p} * above")
    } else {
        format!("{p} * above + {q} * weight")
    };
    let mut read = Vec::new();
    for name in &tracks {
        read.extend([
            set("state", &format!("state * {radix} + {name} / weight")),
            set(name, &format!("{name} % weight")),
        ]);
    }
    let result = if claim.goal == Goal::Values { "output(state)" } else { "output(state) == 1" };
    read.extend([
        set("state", "transition(state)"),
        Step::When("weight == 1".into(), vec![Step::Return(result.into())]),
    ]);
    read.extend(match system.is_base() {
        true => vec![set("weight", &format!("weight / {p}"))],
        false => vec![
            start("lower", &format!("above - {p} * weight")),
            set("above", "weight"),
            set("weight", "lower"),
        ],
    });
    let steps = [
        start("weight", "1"),
        start("above", &system.second_weight.to_string()),
        Step::While(
            too_low.join(" || "),
            vec![start("higher", &higher), set("weight", "above"), set("above", "higher")],
        ),
        start("state", "0"),
        Step::While("true".into(), read),
    ];
    match (has_value_track, claim.goal) {
        (false, Goal::Values) => program.function("grundy", &names, false, &steps),
        (false, _) => program.function("loses", &names, true, &steps),
        (true, _) => {
            program.function("at_least", &tracks, false, &steps);
            let reaches = |value| format!("at_least({}, {value}) == 1", commas(&names));
            let halve = vec![
                Step::When(reaches("value + step"), vec![set("value", "value + step")]),
                set("step", "step / 2"),
            ];
            let search = [
                start("step", "1"),
                Step::While(reaches("step"), vec![set("step", "2 * step")]),
                start("value", "0"),
                Step::While("step > 0".into(), halve),
                Step::Return("value".into()),
            ];
            program.function("grundy", &names, false, &search);
        }
    }
    program.text
}

/// One lower-case letter is a name that no language reserves.
fn safe_names(names: &[String]) -> Vec<String> {
    let is_safe = names.iter().all(|name| matches!(name.as_bytes(), [b'a'..=b'z']));
    names
        .iter()
        .zip(1..)
        .map(|(name, at)| if is_safe { name.clone() } else { format!("x{at}") })
        .collect()
}

/// Bounds on the size of a term's value and of all on the way to it, for variables up to `most`.
fn peak(term: &Term, most: &Natural) -> (Natural, Natural) {
    let (values, peaks): (Vec<_>, Vec<_>) =
        term.children().iter().map(|child| peak(child, most)).unzip();
    let largest = |numbers: &[i64]| {
        Natural::from(numbers.iter().map(|x| x.unsigned_abs()).max().unwrap_or(0))
    };
    let (value, within) = match term {
        Term::Number(number) => (number.unsigned_abs().into(), Natural::ZERO),
        Term::Variable(_) | Term::Itself(_) => (most.clone(), Natural::ZERO),
        Term::Entry(table, _) => (largest(table), Natural::ZERO),
        Term::Among(_, Sequence { factors, constant, .. }) => (
            Natural::ONE,
            &values[0] * factors.iter().map(|x| x.unsigned_abs()).sum::<u64>()
                + constant.unsigned_abs(),
        ),
        Term::Call(Function::Isqrt, _) => {
            (dashu_int::ops::SquareRoot::sqrt(&values[0]), &values[0] * 2u8)
        }
        Term::Call(Function::LeastPrimeRank, _) => (values[0].clone(), &values[0] + 1u8),
        Term::Call(..) => (128u8.into(), Natural::ZERO),
        Term::Binary(Op::Add | Op::Subtract | Op::Xor, _) => {
            (&values[0] + &values[1], Natural::ZERO)
        }
        Term::Binary(Op::Multiply, _) => (&values[0] * &values[1], Natural::ZERO),
        Term::Binary(Op::Divide | Op::Remainder, _) => (values[0].clone(), Natural::ZERO),
        _ => (values.iter().max().cloned().unwrap_or_default(), Natural::ZERO),
    };
    (value.clone(), peaks.into_iter().chain([value, within]).max().unwrap_or_default())
}

impl Program {
    fn new(language: Language, heading: &[String], is_narrow: bool, digits: usize) -> Self {
        let range = match language {
            Python => "Python's integers cannot overflow.".into(),
            _ => format!("No integer overflows while each argument is from 0 to 10^{digits}."),
        };
        let int = [["long long", "__int128"], ["int"; 2], ["i64", "i128"]][language as usize]
            [usize::from(!is_narrow)];
        let mut text = String::new();
        for line in heading.iter().chain([&range]) {
            // A user's text must not end the comment, nor join the next line to it.
            let line: String = line.chars().filter(|c| !c.is_control() && *c != '\\').collect();
            text += &format!("{} {line}\n", if language == Python { "#" } else { "//" });
        }
        Self { language, int, text }
    }

    fn helpers(&mut self, term: &Term) {
        let (nodes, mut done) = (term.nodes(), Vec::new());
        for (op, name, test) in [(Op::Min, "smaller", "x < y"), (Op::Max, "larger", "x > y")] {
            if self.language != Python
                && nodes.iter().any(|node| matches!(node, Term::Binary(used, _) if *used == op))
            {
                let steps = [
                    Step::When(test.into(), vec![Step::Return("x".into())]),
                    Step::Return("y".into()),
                ];
                self.function(name, &["x".into(), "y".into()], false, &steps);
            }
        }
        for node in nodes {
            if let Term::Call(function, _) = node
                && !done.contains(function)
            {
                done.push(*function);
                self.function(function.name(), &["x".into()], false, &definition(*function));
            }
        }
    }

    fn list(&mut self, name: &str, term: &Term) {
        let steps = match term {
            Term::Entry(table, _) => match (self.language, commas(table)) {
                (Cpp, table) => vec![
                    Step::Set(format!("static const {} table[]", self.int), format!("{{{table}}}")),
                    Step::Return("table[x]".into()),
                ],
                (Python, table) => vec![Step::Return(format!("[{table}][x]"))],
                (_, table) => vec![Step::Return(format!("[{table}][x as usize]"))],
            },
            Term::Among(_, Sequence { seeds, factors, constant }) => {
                let names = &["s1", "s2", "s3", "s4"][..factors.len()];
                let mut tests: Vec<String> =
                    seeds.iter().map(|seed| format!("x == {seed}")).collect();
                let mut steps = Vec::new();
                if !factors.is_empty() {
                    steps.extend(
                        names
                            .iter()
                            .zip(seeds.iter().rev())
                            .map(|(name, seed)| Step::Let(name, seed.to_string())),
                    );
                    let names: Vec<String> = names.iter().map(|&name| name.into()).collect();
                    let next =
                        Writer { language: Some(self.language), names: &names, lists: Vec::new() }
                            .write(&next_member(factors, *constant));
                    let mut body = vec![Step::Let("new_one", next)];
                    body.extend(
                        names
                            .windows(2)
                            .rev()
                            .map(|pair| Step::Set(pair[1].clone(), pair[0].clone())),
                    );
                    body.push(Step::Set("s1".into(), "new_one".into()));
                    steps.push(Step::While("s1 < x".into(), body));
                    tests.push("x == s1".into());
                }
                steps.push(Step::Return(if tests.is_empty() {
                    "x < 0".into()
                } else {
                    tests.join(" || ")
                }));
                steps
            }
            _ => unreachable!("only tables and sequences are lists"),
        };
        self.function(name, &["x".into()], term.is_condition(), &steps);
    }

    fn function(&mut self, name: &str, arguments: &[String], is_condition: bool, steps: &[Step]) {
        let (int, result) = (self.int, if is_condition { "bool" } else { self.int });
        let declare = |argument: &String| match self.language {
            Cpp => format!("{int} {argument}"),
            Python => format!("{argument}: int"),
            _ => {
                format!("{}{argument}: {int}", if changes(steps, argument) { "mut " } else { "" })
            }
        };
        let arguments = commas(&arguments.iter().map(declare).collect::<Vec<_>>());
        let head = match self.language {
            Cpp => format!("{result} {name}({arguments})"),
            Python => format!("def {name}({arguments}) -> {result}"),
            _ => format!("fn {name}({arguments}) -> {result}"),
        };
        self.text += "\n";
        self.block(&head, steps, 0);
    }

    fn block(&mut self, head: &str, steps: &[Step], depth: usize) {
        let (language, int) = (self.language, self.int);
        self.line(depth, &format!("{head}{}", if language == Python { ":" } else { " {" }));
        let end = if language == Python { "" } else { ";" };
        let test = |word: &str, test: &str| {
            if language == Cpp { format!("{word} ({test})") } else { format!("{word} {test}") }
        };
        for step in steps {
            let line = match (step, language) {
                (Step::While(condition, body), _) => {
                    let head = if language == Rust && condition == "true" {
                        "loop".into()
                    } else {
                        test("while", condition)
                    };
                    self.block(&head, body, depth + 1);
                    continue;
                }
                (Step::When(condition, body), _) => {
                    self.block(&test("if", condition), body, depth + 1);
                    continue;
                }
                (Step::Let(name, value), Cpp) => format!("{int} {name} = {value}"),
                (Step::Let(name, value), Rust) => format!(
                    "let {}{name}: {int} = {value}",
                    if changes(steps, name) { "mut " } else { "" }
                ),
                (Step::Let(name, value), _) => format!("{name} = {value}"),
                (Step::Set(name, value), _) => format!("{name} = {value}"),
                (Step::Return(value), _) => format!("return {value}"),
            };
            self.line(depth + 1, &(line + end));
        }
        if language != Python {
            self.line(depth, "}");
        }
    }

    fn line(&mut self, depth: usize, line: &str) {
        let spellings =
            [(" / ", " // "), (" || ", " or "), (" && ", " and "), ("while true", "while True")];
        let line = spellings
            .iter()
            .filter(|_| self.language == Python)
            .fold(line.to_string(), |line, (c, python)| line.replace(c, python));
        self.text += &format!("{}{line}\n", "    ".repeat(depth));
    }
}

fn changes(steps: &[Step], variable: &str) -> bool {
    steps.iter().any(|step| match step {
        Step::Set(name, _) => name == variable,
        Step::While(_, body) | Step::When(_, body) => changes(body, variable),
        _ => false,
    })
}

/// The body of a function of `x`.
fn definition(function: Function) -> Vec<Step> {
    let new = |name, value: &str| Step::Let(name, value.into());
    let set = |name: &str, value: &str| Step::Set(name.into(), value.into());
    let repeat = |test: &str, body| Step::While(test.into(), body);
    let when = |test: &str, body| Step::When(test.into(), body);
    let (count, next) = (|| set("count", "count + 1"), || set("p", "p + 1"));
    let halving = |test, gain| vec![repeat(test, vec![set("count", gain), set("x", "x / 2")])];
    let factoring = |each| {
        vec![new("p", "2"), repeat("p <= x / p", vec![each, next()]), when("x > 1", vec![count()])]
    };
    let body = match function {
        Function::Isqrt => {
            let newton =
                repeat("root > 0 && root > x / root", vec![set("root", "(root + x / root) / 2")]);
            return vec![new("root", "x"), newton, Step::Return("root".into())];
        }
        Function::Ctz => halving("x > 0 && x % 2 == 0", "count + 1"),
        Function::Popcount => halving("x > 0", "count + x % 2"),
        Function::Bitlen => halving("x > 0", "count + 1"),
        Function::PrimeFactors => factoring(repeat("x % p == 0", vec![count(), set("x", "x / p")])),
        Function::DistinctPrimes => factoring(when(
            "x % p == 0",
            vec![count(), repeat("x % p == 0", vec![set("x", "x / p")])],
        )),
        Function::LeastPrimeRank => {
            let divisor = repeat("d <= p / d && p % d != 0", vec![set("d", "d + 1")]);
            let found = when("x % p == 0", vec![Step::Return("count".into())]);
            vec![
                new("p", "2"),
                repeat(
                    "p <= x",
                    vec![new("d", "2"), divisor, when("d > p / d", vec![count(), found]), next()],
                ),
            ]
        }
    };
    [new("count", "0")].into_iter().chain(body).chain([Step::Return("count".into())]).collect()
}
