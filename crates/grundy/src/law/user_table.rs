//! Reads a user's own table: a list of values from 0, or lines that each hold a position and a value.

use std::io::Read;

use super::data::Data;
use super::guess::Sample;
use crate::formula::default_names;
use crate::rules::{Cells, Plan};
use crate::text::{self, Cursor, plain, quote};
use crate::values::Values;
use crate::{Budget, Error, Place, Result, Summary};

const VALUE_HEADINGS: [&str; 5] = ["value", "g", "sg", "grundy", "nimber"];
const MAX_FILE_BYTES: usize = 16 << 20;
/// The most numbers in a line of a position and its value.
const WIDEST: usize = 4;

pub(super) fn read(source: impl Read, budget: &Budget) -> Result<Data> {
    let mut rows = keyed(rows(&text::read_to_string(source, MAX_FILE_BYTES)?)?)?;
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

/// A piece of a line, and where it starts.
struct Field {
    text: String,
    place: Place,
}

/// The numbers on each line, without comments and a header.
fn rows(text: &str) -> Result<Vec<Vec<i64>>> {
    let words = words(text);
    let is_heading = |word: &Field| word.text.starts_with(char::is_alphabetic);
    let headers = words.iter().take_while(|line| line.iter().all(is_heading)).count();
    let lines = if headers > 0 { named_columns(text) } else { None };
    let lines = lines.unwrap_or_else(|| {
        let is_value_first = headers > 0 && is_value_heading(&words[headers - 1][0]);
        let mut lines: Vec<_> = words.into_iter().skip(headers).collect();
        if is_value_first && lines.len() > 1 {
            lines
                .iter_mut()
                .filter(|line| line.len() <= WIDEST)
                .for_each(|line| line.rotate_left(1));
        }
        lines
    });
    lines.iter().map(|line| line.iter().map(number).collect()).collect()
}

fn is_value_heading(field: &Field) -> bool {
    VALUE_HEADINGS.contains(&&field.text.to_lowercase()[..])
}

/// The lines of a CSV file whose header is as wide as they are, with the value last. Columns with no
/// number in them are left out, and so are any after the value, if a position comes before it.
fn named_columns(text: &str) -> Option<Vec<Vec<Field>>> {
    let mut lines = cells(text);
    let header = (!lines.is_empty()).then(|| lines.remove(0))?;
    if header.len() < 2 || lines.is_empty() || lines.iter().any(|line| line.len() != header.len()) {
        return None;
    }
    let has_number = |&at: &usize| lines.iter().any(|line| whole_number(&line[at].text).is_some());
    let mut kept: Vec<usize> = (0..header.len()).filter(has_number).collect();
    match kept.iter().position(|&at| is_value_heading(&header[at])) {
        Some(0) => kept.rotate_left(1),
        Some(value) => kept.truncate(value + 1),
        // Without a name, the value could be the column that is left out.
        None if kept.len() < 2 => return None,
        None => {}
    }
    let pick = |mut line: Vec<Field>| {
        let field =
            |&at: &usize| Field { text: std::mem::take(&mut line[at].text), place: line[at].place };
        kept.iter().map(field).collect()
    };
    Some(lines.into_iter().map(pick).collect())
}

/// The words of each line that has any.
fn words(text: &str) -> Vec<Vec<Field>> {
    let is_gap = |c: char| c.is_whitespace() || ",;[](){}\"".contains(c);
    let words = |line: Vec<(char, Place)>| {
        let code = line.split(|&(c, _)| c == '#').next().unwrap_or_default();
        code.split(|&(c, _)| is_gap(c)).filter(|word| !word.is_empty()).map(field).collect()
    };
    lines(text).map(words).filter(|line: &Vec<Field>| !line.is_empty()).collect()
}

/// The cells of each line that has any, parted by commas, semicolons or tabs outside quotes.
fn cells(text: &str) -> Vec<Vec<Field>> {
    let is_data = |line: &Vec<(char, Place)>| {
        line.iter().find(|(c, _)| !c.is_whitespace()).is_some_and(|&(c, _)| c != '#')
    };
    let cut = |line: Vec<(char, Place)>| {
        let mut is_quoted = false;
        let ends_cell = |&(c, _): &(char, Place)| {
            is_quoted ^= c == '"';
            !is_quoted && ",;\t\r\n".contains(c)
        };
        line.split_inclusive(ends_cell).map(field).collect()
    };
    lines(text).filter(is_data).map(cut).collect()
}

/// Each line's characters with their places. A line break ends each.
fn lines(text: &str) -> impl Iterator<Item = Vec<(char, Place)>> {
    let mut cursor = Cursor::START;
    text.split_inclusive(['\n', '\r']).map(move |line| {
        let end = (!line.ends_with(['\n', '\r'])).then_some('\n');
        let placed = |c| {
            let place = cursor.place;
            cursor.pass(c);
            (if c == '\t' { c } else { plain(c) }, place)
        };
        line.chars().chain(end).map(placed).collect()
    })
}

/// `characters` is not empty.
fn field(characters: &[(char, Place)]) -> Field {
    let text: String = characters.iter().map(|(c, _)| c).collect();
    let text = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
    Field { text: text.into(), place: characters[0].1 }
}

fn number(Field { text, place }: &Field) -> Result<i64> {
    let cause = || format!("expected a whole number from 0 to 2^32-1, found {}", quote(text));
    whole_number(text).ok_or_else(|| Error::input(cause()).at(*place))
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
