//! An input format, such as `T {n a[n]}`.

use std::ops::Range;

use super::measure::{Measure, Names};
use crate::base::text::{folded, plain, quote};
use crate::base::{Budget, Error, Message, Result};
use crate::judge::Case;
use crate::lang::{MAX_ARITY, Passage, Span};

const MOST_LEVELS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::judge) enum Sort {
    Number,
    /// An array, or groups with an array for each of their names.
    Members,
    Text,
    Grid,
}

#[derive(Clone, Debug)]
pub(in crate::judge) struct Item {
    pub sort: Sort,
    pub variables: Range<usize>,
    /// Its length, or its rows and columns. Text may have none.
    pub sides: Vec<Measure>,
    /// What the set of its groups is called.
    pub set: Option<String>,
}

/// How the input says where the cases of a level end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::judge) enum Framing {
    Single,
    /// By this variable.
    Counted(usize),
    /// At the end of the input, or at a case that starts with these numbers, if there are any.
    Until(Vec<i64>),
}

/// What stands in one pair of braces before the next, or outside them all.
#[derive(Clone, Debug)]
pub(in crate::judge) struct Level {
    pub framing: Framing,
    pub items: Vec<Item>,
    pub variables: Range<usize>,
}

#[derive(Clone, Debug)]
pub(in crate::judge) struct Format {
    pub names: Names,
    /// The outermost first. Each case of the last gets an answer.
    pub levels: Vec<Level>,
}

impl Framing {
    /// The numbers that close the cases, if any do.
    pub fn closing(&self) -> &[i64] {
        if let Self::Until(closing) = self { closing } else { &[] }
    }
}

impl Level {
    /// Whether its names in `case` start with the numbers that close it.
    pub fn is_closed_by(&self, case: &Case) -> bool {
        let closing = self.framing.closing();
        let mut pairs = closing.iter().zip(&case[self.variables.clone()]);
        !closing.is_empty() && pairs.all(|(&end, row)| i64::try_from(&row[0]) == Ok(end))
    }
}

impl Item {
    /// How many members each of its names has, unless it is text of any length.
    pub fn len(&self, case: &Case, budget: &Budget) -> Result<u64> {
        self.sides
            .iter()
            .try_fold(1u64, |len, side| Ok(len.saturating_mul(side.count(case, budget)?)))
    }

    pub fn is_of_letters(&self) -> bool {
        matches!(self.sort, Sort::Text | Sort::Grid)
    }

    pub fn has_any_length(&self) -> bool {
        self.sort == Sort::Text && self.sides.is_empty()
    }
}

impl Format {
    pub fn parse(line: &Passage) -> Result<Self> {
        let mut parser =
            Parser { line, at: 0, format: Self { names: Names::default(), levels: Vec::new() } };
        let parsed = parser.level(Framing::Single).and_then(|()| match parser.peek() {
            None => Ok(()),
            Some('}') => Err(parser.expected(say!(format_end))),
            Some(_) => Err(parser.fault(say!(format_after_cases))),
        });
        let hint = || say!(format_examples);
        parsed.map_err(
            |error| if error.hint().is_none() { error.with_hint(hint()) } else { error },
        )?;
        Ok(parser.format)
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.levels.iter().flat_map(|level| &level.items)
    }

    pub fn item_of(&self, variable: usize) -> &Item {
        self.items()
            .find(|item| item.variables.contains(&variable))
            .expect("each variable is of an item")
    }

    pub fn level_of(&self, variable: usize) -> usize {
        self.levels.iter().take_while(|level| level.variables.end <= variable).count()
    }

    pub fn last(&self) -> &Level {
        &self.levels[self.levels.len() - 1]
    }

    /// A bit for each name that counts cases.
    pub fn case_counters(&self) -> u64 {
        let bit =
            |level: &Level| if let Framing::Counted(by) = level.framing { 1 << by } else { 0 };
        self.levels.iter().map(bit).sum()
    }

    /// A bit for each name that counts members.
    pub fn member_counters(&self) -> u64 {
        self.items().flat_map(|item| &item.sides).fold(0, |all, side| all | side.reads)
    }

    pub fn counts_cases(&self, variable: usize) -> bool {
        self.case_counters() >> variable & 1 == 1
    }

    pub fn counts_members(&self, variable: usize) -> bool {
        self.member_counters() >> variable & 1 == 1
    }

    /// The names that a test chooses: all but those that count cases or are ignored.
    pub fn chosen(&self) -> impl Iterator<Item = usize> {
        (0..self.names.all.len()).filter(|&at| !self.counts_cases(at) && self.names.all[at] != "_")
    }

    /// The names that stand before the innermost cases.
    pub fn outer(&self) -> Range<usize> {
        0..self.last().variables.start
    }

    /// A case of zeros and empty lists.
    pub fn blank(&self) -> Case {
        (0..self.names.all.len())
            .map(|at| vec![0u8.into(); usize::from(!self.names.is_list(at))])
            .collect()
    }
}

struct Parser<'a> {
    line: &'a Passage,
    at: usize,
    format: Format,
}

fn is_of_name(c: char) -> bool {
    plain(c).is_alphanumeric() || plain(c) == '_'
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.line.text()[self.at..]
    }

    fn peek(&mut self) -> Option<char> {
        self.at +=
            self.rest().len() - self.rest().trim_start_matches(|c| plain(c).is_whitespace()).len();
        self.rest().chars().next().map(|c| match plain(c) {
            '【' => '[',
            '】' => ']',
            c => c,
        })
    }

    fn eat(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        self.at += self.rest().chars().next().filter(|_| is_next).map_or(0, char::len_utf8);
        is_next
    }

    fn expect(&mut self, mark: char) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(format!("`{mark}`").into())) }
    }

    /// The word that comes next, which may be empty.
    fn word(&mut self) -> &'a str {
        self.peek();
        self.rest().split(|c| !is_of_name(c)).next().unwrap_or_default()
    }

    fn passage(&self, len: usize) -> Passage {
        let start = self.line.span.start + self.at;
        self.line.at(Span { start, end: start + len })
    }

    fn fault(&mut self, cause: Message) -> Error {
        let len = self.word().len();
        self.passage(len).error(cause)
    }

    fn expected(&mut self, what: Message) -> Error {
        let found = Some(self.word().into())
            .filter(|word: &String| !word.is_empty())
            .or(self.peek().map(String::from));
        self.fault(match found {
            Some(found) => say!(expected_but_found, what, found = quote(&found)),
            None => say!(expected_but_line_ends, what),
        })
    }

    fn name(&mut self) -> Result<String> {
        let (word, names) = (self.word(), &self.format.names);
        let name = folded(word);
        let is_set = |item: &Item| item.set.as_ref() == Some(&name);
        if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(self.expected(say!(a_name)));
        } else if names.find(&name).is_some() || self.format.items().any(is_set) {
            return Err(self
                .fault(say!(name_in_use, name = quote(&name)))
                .with_hint(say!(rename_it)));
        } else if names.all.len() == MAX_ARITY {
            return Err(self.fault(say!(format_too_many_names, most = MAX_ARITY)));
        }
        self.at += word.len();
        Ok(name)
    }

    fn level(&mut self, framing: Framing) -> Result<()> {
        let (start, mut is_parted) = (self.format.names.all.len(), false);
        self.format.levels.push(Level { framing, items: Vec::new(), variables: start..start });
        let depth = self.format.levels.len() - 1;
        while !matches!(self.peek(), None | Some('{' | '}')) {
            let item = self.item()?;
            self.format.levels[depth].variables.end = item.variables.end;
            self.format.levels[depth].items.push(item);
            is_parted = self.eat(',');
        }
        let last =
            self.format.levels[depth].items.last().map(|item| (item.sort, item.variables.start));
        if last.is_none() && (depth > 0 || self.peek() != Some('{')) {
            return Err(self.expected(say!(a_name)));
        } else if self.peek() != Some('{') {
            return Ok(());
        } else if depth + 1 == MOST_LEVELS {
            return Err(self.fault(say!(nests_too_deep, max_depth = MOST_LEVELS - 1)));
        }
        self.expect('{')?;
        self.level(match last {
            Some((Sort::Number, counter)) if !is_parted => Framing::Counted(counter),
            _ => Framing::Until(Vec::new()),
        })?;
        self.expect('}')?;
        if self.word() == "until" { self.closing(depth + 1) } else { Ok(()) }
    }

    /// `until` and its numbers.
    fn closing(&mut self, depth: usize) -> Result<()> {
        let level = &self.format.levels[depth];
        let (room, mut numbers) =
            (level.items.iter().take_while(|item| item.sort == Sort::Number).count(), Vec::new());
        if matches!(level.framing, Framing::Counted(_)) {
            let error = self.fault(say!(counted_and_until));
            return Err(error.with_hint(say!(comma_before_cases)));
        }
        self.at += "until".len();
        while numbers.is_empty() || !matches!(self.peek(), None | Some('}')) {
            let sign = if self.eat('-') { -1 } else { 1 };
            let number: i64 =
                folded(self.word()).parse().map_err(|_| self.expected(say!(a_number)))?;
            if numbers.len() == room {
                return Err(self.fault(say!(until_too_long)));
            } else if sign < 0 && numbers.first().is_some_and(|&first| first >= 0) {
                return Err(self.fault(say!(until_sign)));
            }
            self.at += self.word().len();
            numbers.push(sign * number);
        }
        self.format.levels[depth].framing = Framing::Until(numbers);
        Ok(())
    }

    fn item(&mut self) -> Result<Item> {
        let (start, known) = (self.format.names.all.len(), self.format.names.clone());
        let name = if self.peek() == Some('(') { None } else { Some(self.name()?) };
        let has_sort = name.is_some() && self.eat(':');
        let is_group = (name.is_none() || has_sort) && self.eat('(');
        let mut sort = match self.word() {
            _ if is_group || !has_sort => Sort::Members,
            "text" => Sort::Text,
            "grid" => Sort::Grid,
            _ => return Err(self.expected(say!(a_sort_of_item))),
        };
        self.at += if sort == Sort::Members { 0 } else { self.word().len() };
        self.format.names.all.extend(name.clone().filter(|_| !is_group));
        while is_group && (self.format.names.all.len() == start || !self.eat(')')) {
            let column = self.name()?;
            self.format.names.all.push(column);
            self.eat(',');
        }
        let mut sides = Vec::new();
        let (least, most) = match sort {
            Sort::Grid => (2, 2),
            Sort::Text => (0, 1),
            _ => (usize::from(is_group), 2),
        };
        while sides.len() < least || sides.len() < most && self.peek() == Some('[') {
            self.expect('[')?;
            sides.push(self.side(&known)?);
        }
        let variables = start..self.format.names.all.len();
        if sort == Sort::Members && sides.is_empty() {
            sort = Sort::Number;
        } else {
            self.format.names.lists |= (1 << variables.end) - (1 << start);
        }
        Ok(Item { sort, variables, sides, set: name.filter(|_| is_group) })
    }

    /// A count in the `known` names, and its closing bracket.
    fn side(&mut self, known: &Names) -> Result<Measure> {
        let mut depth = 1;
        let is_end = |c: char| {
            depth += i32::from("[【".contains(plain(c))) - i32::from("]】".contains(plain(c)));
            depth == 0
        };
        let text = self.passage(self.rest().find(is_end).unwrap_or(self.rest().len()));
        self.at += text.text().len();
        self.expect(']')?;
        let items = text.items()?;
        let side = known.measure(&text, &items[0])?;
        match items.len() == 1 && side.is_one_number() {
            true => Ok(side),
            false => Err(text.error(say!(count_is_one_number))),
        }
    }
}
