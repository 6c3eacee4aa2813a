//! What a rule's positions are made of, how they lie in one run of numbers, and how they are written.

use std::fmt::Display;
use std::ops::Range;

use crate::base::Message;
use crate::base::text::{commas, plain};
use crate::math::parse_number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Number,
    List,
    /// Its members rise.
    Bag,
}

/// A position is encoded field by field. A list or a bag comes after its length, unless it is last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Schema {
    pub fields: Vec<Field>,
    /// A bit for each field whose members are characters.
    pub texts: u64,
    /// Whether the fields are a grid's rows, its columns and its cells.
    pub is_grid: bool,
}

/// What a position's numbers may be stored as.
pub(crate) trait Member: Clone + Display + TryInto<usize> {
    fn size(&self) -> Option<usize> {
        self.clone().try_into().ok()
    }

    fn letter(&self) -> Option<char> {
        char::from_u32(self.size()?.try_into().ok()?).filter(|c| !c.is_control())
    }
}

impl<T: Clone + Display + TryInto<usize>> Member for T {}

impl Schema {
    pub fn new(fields: Vec<Field>) -> Self {
        Self { fields, texts: 0, is_grid: false }
    }

    pub fn tuple(len: usize) -> Self {
        Self::new(vec![Field::Number; len])
    }

    pub fn grid() -> Self {
        Self { fields: vec![Field::Number, Field::Number, Field::List], texts: 4, is_grid: true }
    }

    /// Whether a position is a fixed count of numbers.
    pub fn is_plain(&self) -> bool {
        self.lists() == 0
    }

    /// Whether a position is one list or bag of numbers.
    pub fn is_of_numbers(&self) -> bool {
        matches!(self.fields[..], [Field::List | Field::Bag]) && self.texts == 0
    }

    /// A bit for each field that is a list or a bag.
    pub fn lists(&self) -> u64 {
        let bits = self.fields.iter().enumerate();
        bits.map(|(at, &field)| u64::from(field != Field::Number) << at).sum()
    }

    /// The schema of one field alone, which past the last is a number.
    pub fn of_field(&self, at: usize) -> Self {
        let field = self.fields.get(at).copied().unwrap_or(Field::Number);
        Self { texts: self.is_text(at).into(), ..Self::new(vec![field]) }
    }

    pub fn is_text(&self, field: usize) -> bool {
        self.texts >> field & 1 == 1
    }

    /// Where each field lies in `part`. They end early if it is no encoding.
    #[inline]
    pub fn cut<'a>(&'a self, part: &'a [impl Member]) -> impl Iterator<Item = Range<usize>> + 'a {
        self.fields.iter().enumerate().scan(0, move |next: &mut usize, (at, field)| {
            let (start, len) = match field {
                Field::Number => (*next, 1),
                _ if at + 1 == self.fields.len() => (*next, part.len() - *next),
                _ => (*next + 1, part.get(*next)?.size()?),
            };
            *next = start.checked_add(len).filter(|&end| end <= part.len())?;
            Some(start..*next)
        })
    }

    /// Puts the members of each bag in order, unless `part` is no encoding.
    pub fn arrange(&self, part: &mut [impl Member + Ord]) -> Option<()> {
        let ranges: Vec<Range<usize>> = self.cut(part).collect();
        let is_whole = ranges.len() == self.fields.len() && ranges.last()?.end == part.len();
        let is_full = |cells: usize| {
            let sides =
                [part[0].size(), part[1].size()].map(|side| side.filter(|&side| side < 1 << 15));
            sides[0].zip(sides[1]).is_some_and(|(rows, columns)| rows * columns == cells)
        };
        (is_whole && (!self.is_grid || is_full(ranges[2].len()))).then_some(())?;
        let bags = ranges.into_iter().zip(&self.fields).filter(|(_, field)| **field == Field::Bag);
        bags.for_each(|(range, _)| part[range].sort());
        Some(())
    }

    /// The encoding of a position whose fields have these members.
    pub fn join<T: Clone + From<u32>>(&self, fields: &[impl AsRef<[T]>]) -> Vec<T> {
        let mut part = Vec::new();
        for (at, members) in fields.iter().map(AsRef::as_ref).enumerate() {
            let is_counted = self.fields[at] != Field::Number && at + 1 < fields.len();
            part.extend(is_counted.then(|| T::from(members.len() as u32)));
            part.extend_from_slice(members);
        }
        part
    }

    /// The words that are typed for a position.
    pub fn words(&self, part: &[impl Member]) -> Vec<String> {
        match self.is_of_numbers() || self.is_plain() {
            true => part.iter().map(ToString::to_string).collect(),
            false => vec![self.show(part)],
        }
    }

    /// A position as a rule writes it, or as one word.
    pub fn show(&self, part: &[impl Member]) -> String {
        let fields: Vec<_> = self.cut(part).map(|range| &part[range]).collect();
        let field = |at: usize| match (self.fields[at], self.word(at, fields[at])) {
            (Field::Number, _) => fields[at][0].to_string(),
            (_, Some(word)) if fields.len() == 1 && is_bare(&word) => word,
            (_, Some(word)) => format!("\"{word}\""),
            (Field::List, None) => format!("({})", commas(fields[at])),
            (Field::Bag, None) => format!("{{{}}}", commas(fields[at])),
        };
        match fields[..] {
            [[rows], [columns], cells] if self.is_grid => {
                let cells: Vec<char> = cells.iter().flat_map(Member::letter).collect();
                if cells.iter().all(|&cell| cell == '.') {
                    return format!("{rows}x{columns}");
                }
                let rows = cells.chunks(columns.size().unwrap_or(1)).map(String::from_iter);
                let picture = rows.collect::<Vec<_>>().join("/");
                if is_bare(&picture) { picture } else { format!("\"{picture}\"") }
            }
            [_] => field(0),
            _ => format!("({})", commas(&(0..fields.len()).map(field).collect::<Vec<_>>())),
        }
    }

    /// The same for a sentence, in which a long one is cut short.
    pub fn show_briefly(&self, part: &[impl Member]) -> String {
        const MOST: usize = 80;
        let shown = self.show(part);
        match shown.char_indices().nth(MOST) {
            Some((end, _)) => format!("{}...", &shown[..end]),
            None => shown,
        }
    }

    /// The members of a field as a word, if they are its characters.
    pub fn word(&self, field: usize, members: &[impl Member]) -> Option<String> {
        members.iter().map(Member::letter).collect::<Option<_>>().filter(|_| self.is_text(field))
    }

    /// What a position is, with an example.
    pub fn wanted(&self) -> Message {
        let example = |(at, field): (usize, &Field)| match field {
            Field::Number => "3",
            _ if self.is_text(at) => "\"ab\"",
            Field::List => "(1, 2)",
            Field::Bag => "{1, 2}",
        };
        let example = commas(&self.fields.iter().enumerate().map(example).collect::<Vec<_>>());
        match self.fields[..] {
            _ if self.is_grid => say!(wanted_grid),
            [Field::Number] => say!(a_number),
            [_] if self.is_text(0) => say!(wanted_text, example),
            [Field::List] => say!(wanted_list, example),
            [Field::Bag] => say!(wanted_bag, example),
            _ => say!(wanted_tuple, example),
        }
    }
}

/// Whether `word` is taken for numbers, where a rule has no string.
pub(crate) fn looks_numeric(word: &str) -> bool {
    let start = word.chars().map(plain).find(|c| !"+-. ".contains(*c));
    start.is_some_and(|c| c.is_ascii_digit() || "([{【".contains(c)) || parse_number(word).is_ok()
}

/// Whether `word` can be typed with no quotes: it is no flag, file, number or `+`.
fn is_bare(word: &str) -> bool {
    !(matches!(word, "" | "+")
        || word.starts_with(['-', '@', '"'])
        || word.contains(' ')
        || looks_numeric(word))
}
