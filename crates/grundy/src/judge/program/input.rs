//! The code that reads a problem's input.

use crate::judge::problem::format::{Framing, Item, Level, Sort};
use crate::judge::problem::measure::Measure;
use crate::judge::problem::setup::{Parameter, Setup};
use crate::lang::{Expr, Kind, MAX_SLOTS};
use crate::law::Language;
use crate::law::emit::step::{Step, Type, named, new, push, range, repeat, set, when};
use crate::law::emit::{Code, Writer, identifier, identifiers, plain};

const READ_NUMBER: [&str; 3] = [
    "INT read_number() {
    int c = std::getchar();
    while (c != EOF && c <= ' ') c = std::getchar();
    if (c == '-') read_number();
    if (c < '0' || c > '9') return -1;
    INT x = 0;
    for (; '0' <= c && c <= '9'; c = std::getchar()) x = 10 * x + (c - '0');
    return x;
}",
    "def read_number() -> int:
    return int(next(words, -1))",
    "fn read_number(words: &mut std::str::SplitWhitespace) -> INT {
    words.next().map_or(-1, |word| word.parse().unwrap())
}",
];

const READ_LIST: [&str; 3] = [
    "std::vector<INT> read_list(INT count) {
    std::vector<INT> a;
    for (INT i = 0; i < count; i++) a.push_back(read_number());
    return a;
}",
    "def read_list(count: int) -> list:
    return [read_number() for _ in range(count)]",
    "fn read_list(words: &mut std::str::SplitWhitespace, count: INT) -> Vec<INT> {
    (0..count).map(|_| read_number(words)).collect()
}",
];

const READ_WORD: [&str; 3] = [
    "std::vector<INT> read_word(INT least) {
    std::vector<INT> letters;
    for (int c = least > 0 ? std::getchar() : EOF; c != EOF; c = std::getchar()) {
        if (c >= 192) letters.push_back(c % (c >= 240 ? 8 : c >= 224 ? 16 : 32)); // UTF-8
        else if (c >= 128 && !letters.empty()) letters.back() = letters.back() * 64 + c % 64;
        else if (c > ' ') letters.push_back(c);
        else if ((INT)letters.size() >= least) break;
    }
    return letters;
}",
    "def read_word(least: int) -> list:
    letters: list = []
    while len(letters) < least:
        word = next(words, None)
        if word is None:
            break
        letters += map(ord, word)
    return letters",
    "fn read_word(words: &mut std::str::SplitWhitespace, least: INT) -> Vec<INT> {
    let mut letters = Vec::new();
    while (letters.len() as INT) < least {
        let Some(word) = words.next() else { break };
        letters.extend(word.chars().map(|c| c as INT));
    }
    letters
}",
];

/// The input's names as variables of `main`.
pub(super) struct Input<'a> {
    pub setup: &'a Setup,
    pub language: Language,
    /// The variable of each name, and after them that of each parameter that is a set of groups.
    pub names: Vec<String>,
    /// A variable for the index of a member.
    pub index: String,
    pub writer: Writer,
}

impl<'a> Input<'a> {
    pub fn new(setup: &'a Setup, code: &Code) -> Self {
        let language = code.language;
        let sets = setup.format.items().filter_map(|item| item.set.clone());
        let own = setup
            .format
            .names
            .all
            .iter()
            .map(|name| if name == "_" { "ignored".into() } else { name.clone() });
        let names = identifiers(&own.chain(sets).collect::<Vec<_>>(), language);
        Self {
            setup,
            language,
            index: identifier("i", &names, language),
            names,
            writer: Writer::for_rule(code),
        }
    }

    /// The variable that holds the parameter at this index.
    pub fn parameter(&self, index: usize) -> &str {
        let (parameter, format) = (&self.setup.parameters[index], &self.setup.format);
        let set = format
            .items()
            .filter_map(|item| item.set.as_ref())
            .position(|name| *name == parameter.name);
        &self.names[set.map_or(parameter.variables.start, |at| format.names.all.len() + at)]
    }

    /// `measure` for the writer, with each array that stands for its members at the index.
    pub fn expr(&mut self, measure: &Measure) -> Expr {
        let count = self.setup.format.names.all.len();
        let mut names = self.names[..count].to_vec();
        names.resize(MAX_SLOTS, String::new());
        names.extend(self.names[count..].iter().chain([&self.index]).cloned());
        for (slot, name) in measure.loose.names().enumerate().skip(count) {
            names[slot] = identifier(name, &names, self.language);
        }
        self.writer.names = names;
        plain::value(&measure.expr().rewritten(&|node| match node.kind {
            Kind::Slot(at) if measure.each >> at & 1 == 1 => {
                Some(Expr::list(at).member(named(&self.index)))
            }
            _ => None,
        }))
    }

    /// How many members each name of `item` has.
    pub fn count(&mut self, item: &Item) -> Expr {
        let sides: Vec<Expr> = item.sides.iter().map(|side| self.expr(side)).collect();
        sides.into_iter().reduce(|rows, columns| rows * columns).unwrap_or(1.into())
    }

    /// The steps that must come before what the writer has written.
    pub fn prepared(&mut self) -> Vec<Step> {
        std::mem::take(&mut self.writer.blocks[0])
    }

    fn call(&self, function: &str, argument: &str) -> String {
        let words = self.language.pick(["", "", "&mut words"]);
        format!(
            "{function}({words}{}{argument})",
            if words.is_empty() || argument.is_empty() { "" } else { ", " }
        )
    }

    fn read(&mut self, item: &Item) -> Vec<Step> {
        let (count, names) = (self.count(item), self.names[item.variables.clone()].to_vec());
        let (all, last) = (self.writer.write(&count), self.writer.write(&(count - 1)));
        let before = self.prepared();
        let own = match (item.sort, &names[..]) {
            (Sort::Number, [name]) => vec![new(name, &self.call("read_number", ""))],
            (Sort::Members, [name]) => {
                vec![Step::Hold(name.clone(), Type::List, self.call("read_list", &all))]
            }
            (_, [name]) => vec![Step::Hold(name.clone(), Type::List, self.call("read_word", &all))],
            _ => {
                let row =
                    names.iter().map(|name| push(name, &self.call("read_number", ""))).collect();
                names
                    .iter()
                    .cloned()
                    .map(Step::Start)
                    .chain([range(&self.index, "0", &last, row)])
                    .collect()
            }
        };
        let is_set = |parameter: &Parameter| item.set.as_ref() == Some(&parameter.name);
        let set = self.setup.parameters.iter().position(is_set);
        let rows = set.map(|index| self.sorted_rows(self.parameter(index), &names, &last));
        [before, own, rows.unwrap_or_default()].concat()
    }

    /// The steps that put the rows of `columns`, up to the `last`, in the list `name`: rising, and each once.
    fn sorted_rows(&self, name: &str, columns: &[String], last: &str) -> Vec<Step> {
        let (language, index) = (self.language, &self.index);
        let [turn, taken, least] =
            ["row", "taken", "least"].map(|name| identifier(name, &self.names, language));
        let is_before = |row: &str, other: &str| {
            columns.iter().rfold(String::new(), |later, column| {
                let [x, y] = [row, other].map(|at| language.member(column, at));
                match later.is_empty() {
                    true => format!("{x} < {y}"),
                    false => format!("{x} < {y} || ({x} == {y} && ({later}))"),
                }
            })
        };
        let is_next = format!(
            "({taken} < 0 || {}) && ({least} < 0 || {})",
            is_before(&taken, index),
            is_before(index, &least)
        );
        let row = columns.iter().map(|column| push(name, &language.member(column, &least)));
        let next = vec![
            new(&least, "-1"),
            range(index, "0", last, vec![when(&is_next, vec![set(&least, index)])]),
            when(&format!("{least} >= 0"), row.chain([set(&taken, &least)]).collect()),
        ];
        vec![Step::Start(name.into()), new(&taken, "-1"), range(&turn, "0", last, next)]
    }

    /// The steps that read each case of `level` and then take `inner`.
    pub fn cases(&mut self, level: &Level, inner: Vec<Step>) -> Vec<Step> {
        let mut reads: Vec<Vec<Step>> = level.items.iter().map(|item| self.read(item)).collect();
        match &level.framing {
            Framing::Single => [reads.concat(), inner].concat(),
            Framing::Counted(by) => {
                let turn = identifier(
                    ["test", "query", "turn"][self.setup.format.level_of(*by).min(2)],
                    &self.names,
                    self.language,
                );
                vec![range(&turn, "1", &self.names[*by], [reads.concat(), inner].concat())]
            }
            Framing::Until(closing) => {
                // A list may be empty, so a number tells of the end where there is one.
                let at = level.items.iter().position(|item| item.sort == Sort::Number).unwrap_or(0);
                let first = &level.items[at];
                let names = &self.names[first.variables.start..level.variables.end];
                let has_ended = match first.sort {
                    Sort::Number => format!("{} < 0", names[0]),
                    Sort::Members => format!("{} < 0", self.language.member(&names[0], "0")),
                    _ => self
                        .language
                        .pick(["NAME.empty()", "not NAME", "NAME.is_empty()"])
                        .replace("NAME", &names[0]),
                };
                let equal: Vec<String> = names
                    .iter()
                    .zip(closing)
                    .map(|(name, end)| format!("{name} == {}", self.language.number(*end)))
                    .collect();
                let test = match equal.len() {
                    _ if closing.first().is_none_or(|&first| first < 0) => has_ended,
                    _ if closing[..] == [0] => format!("{} <= 0", names[0]),
                    1 => format!("{has_ended} || {}", equal[0]),
                    _ => format!("{has_ended} || ({})", equal.join(" && ")),
                };
                reads[at + closing.len().max(1) - 1].push(when(
                    &test,
                    vec![Step::Line(self.language.pick(["break;", "break", "break;"]).into())],
                ));
                vec![repeat("true", [reads.concat(), inner].concat())]
            }
        }
    }

    /// Defines the functions that `main` reads with, and returns its first steps.
    pub fn define(&self, code: &mut Code) -> Vec<Step> {
        let items = || self.setup.format.items();
        let needed = [
            (READ_NUMBER, items().any(|item| !item.is_of_letters()), Some(say!(code_reads_number))),
            (
                READ_LIST,
                items().any(|item| item.sort == Sort::Members && item.variables.len() == 1),
                None,
            ),
            (READ_WORD, items().any(Item::is_of_letters), Some(say!(code_reads_word))),
        ];
        code.text += self.language.pick(["", "\nwords = iter(sys.stdin.read().split())\n", ""]);
        for (spellings, _, note) in needed.into_iter().filter(|(_, is_needed, _)| *is_needed) {
            note.iter().for_each(|note| code.note(note));
            code.text += &format!("\n{}\n", self.language.pick(spellings).replace("INT", code.int));
        }
        let rust = [
            "let text = std::io::read_to_string(std::io::stdin()).unwrap();",
            "let mut words = text.split_whitespace();",
            "let mut out = std::io::BufWriter::new(std::io::stdout().lock());",
        ];
        self.language
            .pick([&[][..], &[], &rust])
            .iter()
            .map(|line| Step::Line((*line).into()))
            .collect()
    }
}
