//! Reads a user's own table: a list of values from 0, or lines that each hold a position and a value.

use std::io::Read;

use super::data::Data;
use super::guess::Sample;
use crate::formula::default_names;
use crate::rules::{Cells, Plan};
use crate::text::{self, fault, quote};
use crate::values::Values;
use crate::{Budget, Error, Result, Summary};

const VALUE_HEADINGS: [&str; 5] = ["value", "g", "sg", "grundy", "nimber"];
const MAX_FILE_BYTES: usize = 16 << 20;
/// The most numbers in a line of a position and its value.
const WIDEST: usize = 4;

pub(super) fn read(source: impl Read, budget: &Budget) -> Result<Data> {
    let mut rows = keyed(rows(&text::ordinary(&text::read_to_string(source, MAX_FILE_BYTES)?))?)?;
    let arity =
        rows.first().ok_or_else(|| Error::input("there are no numbers in the file"))?.len() - 1;
    rows.sort();
    let sample = |row: Vec<i64>| Sample { value: row[arity], variables: row[..arity].into() };
    let samples: Vec<Sample> = rows.into_iter().map(sample).collect();
    let largest = samples.iter().flat_map(|sample| &sample.variables).copied().max().unwrap_or(0);
    let mut values = Values::default();
    values.extend(&samples.iter().map(|sample| sample.value as u32).collect::<Vec<_>>(), budget)?;
    let summary =
        Summary::of(&Cells::of(&values), samples.len(), &Plan::line(samples.len()), budget)?;
    let position =
        |index: u64| samples[index as usize].variables.iter().map(|&x| x as u64).collect();
    let summary = Some(summary.with_positions(position));
    Ok(Data {
        names: default_names(arity),
        arity,
        samples,
        bounds: (largest, 0),
        domain: None,
        summary,
    })
}

/// Rows that are each a position and then its value.
fn keyed(rows: Vec<Vec<i64>>) -> Result<Vec<Vec<i64>>> {
    // One damaged line must not turn a table into a list.
    let width = rows.get(rows.len().saturating_sub(1) / 2).map_or(0, Vec::len);
    if rows.len() < 2 || !(2..=WIDEST).contains(&width) {
        return Ok((0..).zip(rows.concat()).map(|(heap, value)| vec![heap, value]).collect());
    }
    let mut seen = hashbrown::HashSet::new();
    if rows.iter().all(|row| row.len() == width && seen.insert(row[..width - 1].to_vec())) {
        return Ok(rows);
    }
    let cause = "the lines look like positions with values, but a position repeats or a line differs in length";
    Err(Error::input(cause).with_hint("give a plain list of values in one row or one column"))
}

/// The numbers on each line, without comments and a header.
fn rows(text: &str) -> Result<Vec<Vec<i64>>> {
    let mut lines = text.split(['\n', '\r']).filter(|line| words(line).next().is_some()).peekable();
    let is_header = |line: &&str| words(line).all(|word| word.starts_with(char::is_alphabetic));
    let header = std::iter::from_fn(|| lines.next_if(is_header)).last().unwrap_or_default();
    let number = |word: &str| {
        let cause = || format!("expected a whole number from 0 to 2^32-1, found {}", quote(word));
        whole_number(word).ok_or_else(|| fault(text, word, cause()))
    };
    let Some(columns) = Columns::new(text, header, lines.clone())? else {
        return lines.map(|line| words(line).map(number).collect()).collect();
    };
    let row = |line| {
        let cells = cells(line, columns.gap);
        let cell = |at: usize| cells.get(at).copied().unwrap_or(&line[line.len()..]);
        if let Some(extra) = cells.iter().skip(columns.count).find(|cell| !cell.is_empty()) {
            return Err(fault(text, extra, "this line has more columns than the header"));
        }
        // A cell may hold a tuple, and one that holds nothing is a fault.
        let numbers = |cell| words(cell).chain(words(cell).next().is_none().then_some(cell));
        let position = columns.position.iter().flat_map(|&at| numbers(cell(at)));
        position.chain([cell(columns.value)]).map(number).collect()
    };
    lines.map(row).collect()
}

/// What the columns under a header hold.
struct Columns {
    gap: char,
    count: usize,
    position: Vec<usize>,
    value: usize,
}

impl Columns {
    /// `None` if `header` is only a title.
    fn new<'a>(
        text: &str,
        header: &str,
        lines: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Option<Self>> {
        let gap = |line: &str| {
            ['\t', ';', ','].into_iter().find(|&gap| cells(line, gap).len() > 1).unwrap_or(' ')
        };
        let first = lines.clone().next().unwrap_or_default();
        let (headings, gap) = (cells(header, gap(header)), gap(first));
        let count =
            headings.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1);
        let width = cells(first, gap).len();
        if count < 2 || (width != count && (gap == ' ' || !header.contains(gap))) {
            return Ok(None);
        }
        let (mut is_numeric, mut has_digit) = (vec![false; count], vec![false; count]);
        for (at, cell) in lines.flat_map(|line| (0..count).zip(cells(line, gap))) {
            is_numeric[at] |= words(cell).next().is_some_and(|word| whole_number(word).is_some());
            has_digit[at] |= cell.contains(|c: char| c.is_ascii_digit());
        }
        let names_value = |heading: &&str| {
            let mut words = heading.split(|c: char| !c.is_alphabetic());
            words.any(|word| VALUE_HEADINGS.contains(&&word.to_lowercase()[..]))
        };
        let named = headings.iter().position(names_value);
        let value = named.or(is_numeric.iter().rposition(|&is_numeric| is_numeric)).unwrap_or(0);
        let mut others = if value == 0 { 1..count } else { 0..value };
        let position: Vec<usize> = others.clone().filter(|&at| is_numeric[at]).collect();
        // Values with no position count from heap 0, which must not hide a column that says otherwise.
        if position.is_empty() && (named.is_none() || others.any(|at| has_digit[at])) {
            return Err(fault(
                text,
                first,
                "this line does not give a position and its value as numbers",
            ));
        }
        Ok(Some(Self { gap, count, position, value }))
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;[](){}\"".contains(c);
    line.split('#').take(1).flat_map(move |code| code.split(is_gap)).filter(|word| !word.is_empty())
}

/// Cuts a line at each `gap`, up to any comment. Neither counts within quotes.
fn cells(line: &str, gap: char) -> Vec<&str> {
    let unquoted = |wanted: char| {
        let mut is_quoted = false;
        move |c| {
            is_quoted ^= c == '"';
            !is_quoted && c == wanted
        }
    };
    let cells = line.split(unquoted('#')).take(1).flat_map(|code| code.split(unquoted(gap)));
    let cells =
        cells.map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || "\"[](){}".contains(c)));
    cells.filter(|cell| gap != ' ' || !cell.is_empty()).collect()
}

/// Spreadsheets and NumPy write 30 as `30.0` or `3.000e+01`.
fn whole_number(word: &str) -> Option<i64> {
    let (digits, power) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = power.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    format!("{whole}{fraction}")
        .parse::<u32>()
        .ok()?
        .checked_mul(10u32.checked_pow(zeros)?)
        .map(i64::from)
}
