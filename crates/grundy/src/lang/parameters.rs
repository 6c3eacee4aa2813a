//! The values that a rule's parameters are given from outside.

use std::fmt;
use std::sync::Arc;

use crate::base::text::{commas, folded, quote};
use crate::base::{Error, Result};
use crate::math::parse_number;

/// The most numbers in a parameter.
const MAX_NUMBERS: usize = 1_000_000;

/// Members that are known before play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Given {
    pub numbers: Arc<Vec<i64>>,
    pub sort: Sort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Text,
    List,
    /// They rise, and each stands once.
    Set,
    /// A set of tuples of this length, end to end.
    Tuples(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(i64),
    Many(Given),
    /// An argument of emitted code, in a slot past a line's own. It has so many numbers to a member,
    /// or none if it is a number. Such a rule cannot be played.
    Open {
        slot: usize,
        width: usize,
    },
}

pub(crate) type Parameters = Vec<(String, Value)>;

impl Given {
    pub fn new(numbers: Vec<i64>, sort: Sort) -> Self {
        Self { numbers: Arc::new(numbers), sort }
    }

    /// The set of `rows`, which are all as long as each other.
    pub fn set(mut rows: Vec<Vec<i64>>) -> Self {
        rows.sort();
        rows.dedup();
        let width = rows.first().map_or(1, Vec::len);
        Self::new(rows.concat(), if width == 1 { Sort::Set } else { Sort::Tuples(width) })
    }
}

impl Value {
    /// Reads `3`, `{1, 3..5}`, `{(1, 3), (2, 4)}` or the list `(3, 1, 2)`.
    pub fn parse(text: &str) -> Result<Self> {
        let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        let given = match (inside('{', '}'), inside('(', ')').or(inside('[', ']'))) {
            (Some(rows), _) if rows.contains('(') => {
                let rows = rows.split(')').map(|row| row.trim_start_matches([',', ' ']));
                let rows = rows
                    .filter(|row| !row.is_empty())
                    .map(|row| numbers(row.strip_prefix('(').ok_or_else(|| malformed(text))?));
                even(rows.collect::<Result<_>>()?)?
            }
            (Some(members), _) => {
                Given::set(numbers(members)?.into_iter().map(|x| vec![x]).collect())
            }
            (_, Some(members)) => Given::new(numbers(members)?, Sort::List),
            _ if text.contains(['{', '}', '(', ')', '[', ']']) => return Err(malformed(text)),
            _ => return number(text).map(Self::Number),
        };
        Ok(Self::Many(given))
    }

    /// Reads a set with a member on each line. A lone line of bare numbers has a member for each.
    pub fn of_file(text: &str) -> Result<Self> {
        let (text, mut rows) = (folded(text).replace("\r\n", "\n"), Vec::<Vec<i64>>::new());
        let lines = text.split(['\n', '\r']).filter(|line| !uncommented(line).trim().is_empty());
        let is_of_numbers = lines.count() == 1 && !text.contains(['(', '[']);
        for (line, row) in (1..).zip(text.split(['\n', '\r'])) {
            let row = uncommented(row).replace(['{', '}', '(', '[', '"'], " ");
            let at = |error: Error| error.at(crate::base::Place { line, column: 1 });
            for members in row.split([')', ']']) {
                // A spreadsheet may write 3 as 3.0.
                let members = &format!("{members} ")
                    .replace(".0,", ",")
                    .replace(".0;", ";")
                    .replace(".0 ", " ");
                let members = numbers(members).map_err(at)?;
                match rows.first() {
                    _ if members.is_empty() => {}
                    _ if is_of_numbers => rows.extend(members.into_iter().map(|x| vec![x])),
                    Some(first) if first.len() != members.len() => {
                        return Err(at(uneven(first, &members)));
                    }
                    _ => rows.push(members),
                }
                check_count(rows.len() * rows.first().map_or(0, Vec::len))?;
            }
        }
        match rows.is_empty() && !text.contains('{') {
            true => Err(Error::input(say!(file_has_no_member)).with_hint(say!(how_to_write_empty))),
            false => Ok(Self::Many(Given::set(rows))),
        }
    }
}

/// A spreadsheet's `#N/A` is no comment.
fn uncommented(line: &str) -> &str {
    let is_error = |rest: &str| {
        rest.chars().take(3).all(|c| c.is_ascii_uppercase() || c == '/') && rest.len() > 2
    };
    line.split_once('#').filter(|(_, rest)| !is_error(rest)).map_or(line, |(kept, _)| kept)
}

fn even(rows: Vec<Vec<i64>>) -> Result<Given> {
    match rows.iter().find(|row| row.len() != rows[0].len() || row.is_empty()) {
        Some(other) => Err(uneven(&rows[0], other)),
        None => Ok(Given::set(rows)),
    }
}

fn uneven(first: &[i64], other: &[i64]) -> Error {
    Error::input(say!(uneven_tuples, len = other.len(), first = first.len()))
}

fn malformed(text: &str) -> Error {
    Error::input(say!(no_parameter_value, text = quote(text))).with_hint(say!(how_to_set))
}

fn check_count(count: usize) -> Result<()> {
    let too_many = || Error::input(say!(parameter_too_long, most = MAX_NUMBERS));
    (count <= MAX_NUMBERS).then_some(()).ok_or_else(too_many)
}

fn numbers(text: &str) -> Result<Vec<i64>> {
    let mut numbers = Vec::new();
    for word in text.split([',', ';', ' ']).filter(|word| !word.is_empty()) {
        let (first, last) = word.split_once("..").unwrap_or((word, word));
        numbers.extend((number(first)?..=number(last)?).take(MAX_NUMBERS + 1));
        check_count(numbers.len())?;
    }
    Ok(numbers)
}

fn number(word: &str) -> Result<i64> {
    let unsigned = word.strip_prefix('-').filter(|rest| !rest.contains(['-', '+']));
    let digits = unsigned.unwrap_or(word);
    let size = i64::try_from(parse_number(digits)?)
        .map_err(|_| Error::input(say!(parameter_too_large, setting = quote(word))))?;
    Ok(if unsigned.is_some() { -size } else { size })
}

/// As a rule would write it.
impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sort {
            Sort::Tuples(width) => {
                let rows = self.numbers.chunks(width).map(|row| format!("({})", commas(row)));
                write!(f, "{{{}}}", rows.collect::<Vec<_>>().join(", "))
            }
            Sort::Set => write!(f, "{{{}}}", commas(&self.numbers)),
            _ if self.numbers.is_empty() => f.write_str("()"),
            _ => write!(f, "({},)", commas(&self.numbers)),
        }
    }
}
