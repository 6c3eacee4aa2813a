//! Functions as steps, and their text in each language.

use super::language::Language::{self, Cpp, Python, Rust};
use super::step::{Step, Type, changes, new};
use crate::base::text::is_of_word;
use crate::base::{Locale, Message};
use crate::lang::Expr;

/// A source file that is being written.
pub(crate) struct Code {
    pub language: Language,
    pub int: &'static str,
    pub locale: Locale,
    pub(super) heading: String,
    pub text: String,
    /// The tables and sequences that have a function so far.
    pub lists: Vec<Expr>,
}

/// Whether `word` stands in `text` as a whole name, with `after` after it.
pub(crate) fn mentions(text: &str, word: &str, after: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        let rest = &text[at + word.len()..];
        !text[..at].ends_with(is_of_word)
            && !rest.starts_with(is_of_word)
            && rest.starts_with(after)
    })
}

impl Code {
    pub fn new(language: Language, is_narrow: bool, locale: Locale) -> Self {
        let int = language.pick(if is_narrow {
            ["long long", "int", "i64"]
        } else {
            ["__int128", "int", "i128"]
        });
        Self {
            language,
            int,
            locale,
            heading: String::new(),
            text: String::new(),
            lists: Vec::new(),
        }
    }

    fn comment(&self, words: &Message) -> String {
        // A user's text must not end the comment, nor join the next line to it.
        let line: String =
            words.text(self.locale).chars().filter(|c| !c.is_control() && *c != '\\').collect();
        // A compiler that reads UTF-8 as GBK pairs a line's last byte with its line break.
        let end = if self.language == Cpp && !line.is_ascii() { " //" } else { "" };
        format!("{} {}{end}\n", self.language.pick(["//", "#", "//"]), line.replace("??", "? ?"))
    }

    /// Adds a line to the comment at its top.
    pub fn head(&mut self, words: &Message) {
        self.heading += &self.comment(words);
    }

    /// Says at its top that play is misère, if it is.
    pub fn ending(&mut self, is_misere: bool) {
        if is_misere {
            self.head(&say!(code_is_misere));
        }
    }

    /// A comment on what is written next.
    pub fn note(&mut self, words: &Message) {
        self.text += &format!("\n{}", self.comment(words).trim_end());
    }

    pub fn spelled(&self, kind: Type) -> String {
        let (language, int) = (self.language, self.int);
        let vector = |inner: &str| match language {
            Cpp => format!("std::vector<{inner}{}>", if inner.ends_with('>') { " " } else { "" }),
            Python => "list".into(),
            _ => format!("Vec<{inner}>"),
        };
        match kind {
            Type::Int => int.into(),
            Type::Bool | Type::Table(0, true) => "bool".into(),
            Type::List => vector(int),
            Type::Table(0, _) => language.pick(["int", "int", int]).into(),
            Type::Table(depth, is_of_truths) => {
                vector(&self.spelled(Type::Table(depth - 1, is_of_truths)))
            }
            Type::Memo(is_of_truths) => {
                let (key, entry) = (vector(int), if is_of_truths { "bool" } else { int });
                match language {
                    Cpp => format!("std::map<{key}, {entry}>"),
                    Python => "dict".into(),
                    _ => format!("std::collections::HashMap<{key}, {entry}>"),
                }
            }
        }
    }

    pub fn function(
        &mut self,
        name: &str,
        arguments: &[(String, Type)],
        result: Type,
        steps: &[Step],
    ) {
        let body = self.block(steps, 1);
        let declare = |(name, kind): &(String, Type)| {
            let (spelled, unused) =
                (self.spelled(*kind), if mentions(&body, name, "") { "" } else { "_" });
            match (self.language, kind) {
                (Python, _) => format!("{name}: {spelled}"),
                (Cpp, Type::List | Type::Table(..)) => format!("const {spelled}& {name}"),
                (Cpp, Type::Memo(_)) => format!("{spelled}& {name}"),
                (Cpp, _) => format!("{spelled} {name}"),
                (_, Type::List) => format!("{unused}{name}: &[{}]", self.int),
                (_, Type::Table(..)) => format!("{unused}{name}: &{spelled}"),
                (_, Type::Memo(_)) => format!("{name}: &mut {spelled}"),
                _ => format!(
                    "{}{name}: {spelled}",
                    if changes(steps, name) { "mut " } else { unused }
                ),
            }
        };
        let (arguments, result) =
            (arguments.iter().map(declare).collect::<Vec<_>>().join(", "), self.spelled(result));
        let head = match self.language {
            Cpp => format!("{result} {name}({arguments})"),
            Python => format!("def {name}({arguments}) -> {result}"),
            _ => format!("fn {name}({arguments}) -> {result}"),
        };
        self.text += &format!("\n{}", self.enclosed(&head, &body, 0));
    }

    /// The function that a program starts in.
    pub fn main(&mut self, steps: &[Step]) {
        let head = self.language.pick(["int main()", "def main() -> None", "fn main()"]);
        self.text += &format!("\n{}", self.enclosed(head, &self.block(steps, 1), 0));
        self.text += self.language.pick(["", "\nmain()\n", ""]);
    }

    fn enclosed(&self, head: &str, body: &str, depth: usize) -> String {
        match self.language {
            Python if body.is_empty() => self.line(depth, &format!("{head}: pass")),
            Python => self.line(depth, &format!("{head}:")) + body,
            _ => self.line(depth, &format!("{head} {{")) + body + &self.line(depth, "}"),
        }
    }

    /// It is written from its end, so that a variable that nothing reads is left out.
    fn block(&self, steps: &[Step], depth: usize) -> String {
        (0..steps.len()).rev().fold(String::new(), |later, at| match &steps[at] {
            Step::Hold(name, _, value) if !mentions(&later, name, "") => {
                let is_read = value.starts_with("read_");
                if is_read { self.statement(depth, value) + &later } else { later }
            }
            step => self.step(step, &steps[at + 1..], depth) + &later,
        })
    }

    fn step(&self, step: &Step, later: &[Step], depth: usize) -> String {
        let language = self.language;
        let test = |word: &str, test: &str| match language {
            Cpp => format!("{word} ({test})"),
            _ => format!("{word} {test}"),
        };
        let inside =
            |head: &str, body: &[Step]| self.enclosed(head, &self.block(body, depth + 1), depth);
        let declared = |name: &str, kind: Type, value: &str| match language {
            Cpp if value.is_empty() => format!("{} {name}", self.spelled(kind)),
            Cpp => format!("{} {name} = {value}", self.spelled(kind)),
            Python => format!("{name} = {value}"),
            _ => format!(
                "let {}{name}: {} = {value}",
                if changes(later, name) { "mut " } else { "" },
                self.spelled(kind)
            ),
        };
        let statement = match step {
            Step::While(always, body) if language == Rust && always == "true" => {
                return inside("loop", body);
            }
            Step::While(condition, body) => return inside(&test("while", condition), body),
            Step::When(condition, body)
                if language == Cpp
                    && matches!(
                        body[..],
                        [Step::Return(_) | Step::Line(_) | Step::Set(..) | Step::Update(..)]
                    )
                    && condition.len() < 50 =>
            {
                return format!(
                    "{} {}",
                    self.line(depth, &test("if", condition)).trim_end(),
                    self.block(body, 0)
                );
            }
            Step::When(condition, body) => return inside(&test("if", condition), body),
            Step::Choose(condition, [then, otherwise]) => {
                let (then, otherwise) =
                    (inside(&test("if", condition), then), inside("else", otherwise));
                return if language == Python {
                    then + &otherwise
                } else {
                    format!("{} {}", then.trim_end(), otherwise.trim_start())
                };
            }
            Step::Over(..) | Step::Among(..) | Step::Range(..) | Step::Down(..) => {
                return self.for_loop(step, depth);
            }
            Step::Line(line) => return format!("{}{line}\n", "    ".repeat(depth)),
            Step::Hold(name, kind, value) => declared(name, *kind, value),
            Step::Start(name) => {
                declared(name, Type::List, language.pick(["", "[]", "Vec::new()"]))
            }
            Step::Push(list, value) => {
                format!("{list}.{}({value})", language.pick(["push_back", "append", "push"]))
            }
            Step::Set(name, value) => format!("{name} = {value}"),
            Step::Update(name, operator, value) => format!("{name} {operator}= {value}"),
            Step::Return(value) => format!("return {value}"),
        };
        self.statement(depth, &statement)
    }

    fn for_loop(&self, step: &Step, depth: usize) -> String {
        let (Step::Over(name, _, body)
        | Step::Among(name, _, body)
        | Step::Range(name, _, body)
        | Step::Down(name, _, body)) = step
        else {
            unreachable!("it is a loop")
        };
        let (language, int, mut before, mut first) = (self.language, self.int, String::new(), None);
        let body = self.block(body, depth + 1);
        let is_read = mentions(&body, name, "");
        let name = if is_read || language == Cpp { name } else { "_" };
        let counting = |start: &str, test: &str, step: &str| {
            format!("for ({int} {name} = {start}; {name} {test}; {name}{step})")
        };
        // Among literals alone, Rust takes a variable to have 32 bits.
        let typed = |items: &[String]| match items.iter().all(|x| x.parse::<i64>().is_ok()) {
            true if language == Language::Rust => format!("{}_{int}", items[0]),
            _ => items[0].clone(),
        };
        let head = match (step, language) {
            (Step::Over(_, list, _), Cpp) => {
                first = Some(new(name, &format!("{list}[at]")));
                format!("for (std::size_t at = 0; at < {list}.size(); at++)")
            }
            (Step::Over(_, list, _), Python) => format!("for {name} in {list}"),
            (Step::Over(_, list, _), _) => format!("for &{name} in {list}.iter()"),
            (Step::Among(_, items, _), Cpp) => {
                let choices = format!("{name}_choices");
                before = self.statement(
                    depth + 1,
                    &format!("const {int} {choices}[] = {{{}}}", items.join(", ")),
                );
                first = Some(new(name, &format!("{choices}[at]")));
                format!("for (int at = 0; at < {}; at++)", items.len())
            }
            (Step::Among(_, items, _), _) => {
                format!("for {name} in [{}]", [&[typed(items)], &items[1..]].concat().join(", "))
            }
            (Step::Down(_, last, _), Cpp) => counting(last, ">= 0", "--"),
            (Step::Down(_, last, _), Python) => format!("for {name} in range({last}, -1, -1)"),
            (Step::Down(_, last, _), _) => format!("for {name} in (0..={last}).rev()"),
            (Step::Range(_, ends @ [first, last], _), _) => {
                match (language, last.strip_suffix(" - 1")) {
                    (Cpp, Some(end)) => counting(first, &format!("< {end}"), "++"),
                    (Cpp, None) => counting(first, &format!("<= {last}"), "++"),
                    (Python, Some(end)) => format!("for {name} in range({first}, {end})"),
                    (Python, None) => format!("for {name} in range({first}, {last} + 1)"),
                    (_, Some(end)) => format!("for {name} in {first}..{end}"),
                    (_, None) => format!("for {name} in {}..={last}", typed(ends)),
                }
            }
            _ => unreachable!("it is a loop"),
        };
        let first =
            first.filter(|_| is_read).map(|first| before + &self.step(&first, &[], depth + 1));
        self.enclosed(&head, &(first.unwrap_or_default() + &body), depth)
    }

    fn statement(&self, depth: usize, statement: &str) -> String {
        self.line(depth, &format!("{statement}{}", self.language.pick([";", "", ";"])))
    }

    fn line(&self, depth: usize, line: &str) -> String {
        let spellings =
            [(" / ", " // "), (" || ", " or "), (" && ", " and "), ("while true", "while True")];
        let line = spellings
            .iter()
            .filter(|_| self.language == Python)
            .fold(line.to_string(), |line, (c, python)| line.replace(c, python));
        format!("{}{line}\n", "    ".repeat(depth))
    }
}
