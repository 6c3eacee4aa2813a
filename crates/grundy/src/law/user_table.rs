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
    if let Some(columns) = columns(header, lines.clone()) {
        let row = |cells: Vec<&str>| columns.iter().map(|&at| number(cells[at])).collect();
        return lines.map(cells).map(row).collect();
    }
    let mut rows =
        lines.map(|line| words(line).map(number).collect()).collect::<Result<Vec<Vec<_>>>>()?;
    if words(header).next().is_some_and(is_value_heading) && rows.len() > 1 {
        rows.iter_mut().filter(|row| row.len() <= WIDEST).for_each(|row| row.rotate_left(1));
    }
    Ok(rows)
}

fn is_value_heading(word: &str) -> bool {
    VALUE_HEADINGS.contains(&&word.to_lowercase()[..])
}

/// The columns to read, with the value last, if this is CSV whose lines are as wide as `header`.
/// Those with no number are left out, and so are any after the value, if a position comes before it.
fn columns<'a>(header: &str, lines: impl Iterator<Item = &'a str>) -> Option<Vec<usize>> {
    let headings = Some(cells(header)).filter(|headings| headings.len() > 1)?;
    let mut is_kept: Vec<bool> = headings.iter().map(|heading| is_value_heading(heading)).collect();
    for line in lines {
        let cells = Some(cells(line)).filter(|cells| cells.len() == headings.len())?;
        is_kept
            .iter_mut()
            .zip(cells)
            .for_each(|(is_kept, cell)| *is_kept |= whole_number(cell).is_some());
    }
    let mut kept: Vec<usize> = (0..headings.len()).filter(|&at| is_kept[at]).collect();
    match kept.iter().position(|&at| is_value_heading(headings[at])) {
        Some(0) => kept.rotate_left(1),
        Some(value) => kept.truncate(value + 1),
        // Without a name, the value could be the column that is left out.
        None if kept.len() < 2 => return None,
        None => {}
    }
    Some(kept)
}

fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or(text)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;[](){}\"".contains(c);
    without_comment(line).split(is_gap).filter(|word| !word.is_empty())
}

/// Cuts a line at its commas, semicolons and tabs, but for those in quotes.
fn cells(line: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let cells = line.split(|c| {
        is_quoted ^= c == '"';
        !is_quoted && ",;\t".contains(c)
    });
    cells.map(|cell| without_comment(cell).trim_matches([' ', '"'])).collect()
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
