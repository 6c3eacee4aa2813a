//! Functions as steps, and their text in each language.

use super::language::Language::{self, Cpp, Python, Rust};
use super::render::{Writer, commas, next_member};
use crate::base::{Locale, Message};
use crate::lang::{Binary, Expr, Kind, Sequence, Unary};

/// A statement of the few kinds that the functions here need. Expressions are in C's spelling.
pub(super) enum Step {
    Let(&'static str, String),
    Set(String, String),
    While(String, Vec<Step>),
    When(String, Vec<Step>),
    Return(String),
}

pub(super) struct Program {
    language: Language,
    int: &'static str,
    pub text: String,
}

impl Program {
    pub fn new(
        language: Language,
        (heading, locale): (&[Message], Locale),
        is_narrow: bool,
        digits: usize,
    ) -> Self {
        let range = match language {
            Python => say!(code_in_python),
            _ => say!(code_range, digits),
        };
        let int = [["long long", "__int128"], ["int"; 2], ["i64", "i128"]][language as usize]
            [usize::from(!is_narrow)];
        let mut text = String::new();
        for line in heading.iter().chain([&range]) {
            // A user's text must not end the comment, nor join the next line to it.
            let line: String =
                line.text(locale).chars().filter(|c| !c.is_control() && *c != '\\').collect();
            // A compiler that reads UTF-8 as GBK pairs a line's last byte with its line break.
            let end = if language == Cpp && !line.is_ascii() { " //" } else { "" };
            text += &format!("{} {line}{end}\n", if language == Python { "#" } else { "//" });
        }
        Self { language, int, text }
    }

    pub fn helpers(&mut self, term: &Expr) {
        let (nodes, mut done) = (term.nodes(), Vec::new());
        for (op, name, test) in
            [(Binary::Min, "smaller", "x < y"), (Binary::Max, "larger", "x > y")]
        {
            if self.language != Python
                && nodes.iter().any(|node| matches!(node.kind, Kind::Binary(used, _) if used == op))
            {
                let steps = [
                    Step::When(test.into(), vec![Step::Return("x".into())]),
                    Step::Return("y".into()),
                ];
                self.function(name, &["x".into(), "y".into()], false, &steps);
            }
        }
        for node in nodes {
            if let Kind::Unary(function, _) = &node.kind
                && !done.contains(function)
            {
                done.push(*function);
                self.function(function.name(), &["x".into()], false, &definition(*function));
            }
        }
    }

    pub fn list(&mut self, name: &str, term: &Expr) {
        let steps = match &term.kind {
            Kind::Entry(table, _) => match (self.language, commas(table)) {
                (Cpp, table) => vec![
                    Step::Set(format!("static const {} table[]", self.int), format!("{{{table}}}")),
                    Step::Return("table[x]".into()),
                ],
                (Python, table) => vec![Step::Return(format!("[{table}][x]"))],
                (_, table) => vec![Step::Return(format!("[{table}][x as usize]"))],
            },
            Kind::Among(_, sequence) => {
                let Sequence { seeds, factors, constant } = &**sequence;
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
                    let next = Writer::new(Some(self.language), &names)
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

    pub fn function(
        &mut self,
        name: &str,
        arguments: &[String],
        is_condition: bool,
        steps: &[Step],
    ) {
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
fn definition(function: Unary) -> Vec<Step> {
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
        Unary::Isqrt => {
            let newton =
                repeat("root > 0 && root > x / root", vec![set("root", "(root + x / root) / 2")]);
            return vec![new("root", "x"), newton, Step::Return("root".into())];
        }
        Unary::Twos => halving("x > 0 && x % 2 == 0", "count + 1"),
        Unary::Popcount => halving("x > 0", "count + x % 2"),
        Unary::Bitlen => halving("x > 0", "count + 1"),
        Unary::PrimeFactors => factoring(repeat("x % p == 0", vec![count(), set("x", "x / p")])),
        Unary::DistinctPrimes => factoring(when(
            "x % p == 0",
            vec![count(), repeat("x % p == 0", vec![set("x", "x / p")])],
        )),
        Unary::LeastPrimeRank => {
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
        _ => unreachable!("no law has this function"),
    };
    [new("count", "0")].into_iter().chain(body).chain([Step::Return("count".into())]).collect()
}
