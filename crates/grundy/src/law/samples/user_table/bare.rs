//! A table of numbers alone, whose meaning shows only in its shape.

use super::cells::{Source, lines, marks_losses, words};
use super::{Content, Entries, Reading, TableLayout};
use crate::base::text::whole_number;
use crate::base::{Error, Result};

/// The most numbers in a line of a position and its value.
const WIDEST: usize = 4;

type Rows<'a> = Vec<Vec<&'a str>>;

pub(super) fn read(source: &Source, layout: Option<TableLayout>) -> Result<Reading> {
    // Each inner list of `[[0, 1], [1, 0]]` is a row too.
    let rows = lines(source.body).flat_map(|line| {
        let is_nested = line.matches([']', ')', '}']).count() > 1;
        line.split_inclusive(move |c| is_nested && "])}".contains(c))
    });
    let mut rows: Rows = rows.map(|row| words(row).collect()).collect();
    rows.retain(|row| !row.is_empty());
    if layout.is_none_or(|layout| layout == TableLayout::Grid)
        && let Some(entries) = headed_grid(source, &rows)
    {
        let words = say!(read_headed_grid);
        return Ok(Reading(Content::Entries(entries?), words));
    }
    if let [heaps, values] = &rows[..]
        && layout.is_none()
        && heaps.len() == values.len()
        && heaps.len() > WIDEST
        && is_counting(heaps.iter().copied())
        && !is_counting(rows.concat().into_iter())
    {
        let rows = heaps.iter().zip(values).map(|(heap, value)| vec![*heap, *value]).collect();
        let words = say!(read_two_lines);
        return Ok(Reading(content(source, rows, TableLayout::Rows)?, words));
    }
    let (chosen, other) = layout.map_or_else(|| guess(source, &rows), |layout| Ok((layout, "")))?;
    let words = match chosen {
        TableLayout::List => say!(read_list),
        TableLayout::Rows => say!(read_rows),
        TableLayout::Grid => say!(read_grid),
        TableLayout::Heaps if is_indexed(&rows) => say!(read_second_column),
        TableLayout::Heaps => say!(read_heaps),
        TableLayout::Positions => say!(read_positions),
    };
    let words = match other {
        "" => words,
        _ => say!(read_otherwise, words, other),
    };
    Ok(Reading(content(source, rows, chosen)?, words))
}

/// A grid whose first line and first column count, as in a sheet. With one column, it is of heaps.
fn headed_grid(source: &Source, rows: &Rows) -> Option<Result<Entries>> {
    let (first, rows) = rows.split_first().filter(|(_, rows)| rows.len() > 2)?;
    let has_corner = whole_number(first[0]).is_none();
    let columns = &first[usize::from(has_corner)..];
    // pandas counts from 0; with another start, `,0` may be a row whose position is missing.
    let is_series =
        columns.len() == 1 && rows[0][0] == "0" && source.body.trim_start().starts_with(',');
    let is_grid = (columns.len() > 2 || is_series)
        && is_counting(columns.iter().copied())
        && is_counting(rows.iter().map(|row| row[0]))
        && rows.iter().all(|row| row.len() == columns.len() + 1);
    let cells = rows
        .iter()
        .flat_map(|row| columns.iter().zip(&row[1..]).map(|(b, word)| ([row[0], b], word)));
    let entry = |(at, word): ([&str; 2], &&str)| {
        let at = at[..2 - usize::from(is_series)].iter().map(|word| source.number(word, word));
        Ok((at.collect::<Result<_>>()?, source.entry(word, word)?))
    };
    is_grid.then(|| cells.map(entry).collect())
}

/// The side of the square that `len` values fill, if they do.
fn side(len: usize) -> Option<usize> {
    Some(len.isqrt()).filter(|side| side * side == len && *side > WIDEST)
}

/// Whether each of `words` is a number one above the last.
pub(super) fn is_counting<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    steps(words, |last, next| last.checked_add(1) == Some(next))
}

fn is_rising<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    steps(words, |last, next| last < next)
}

fn steps<'a>(words: impl Iterator<Item = &'a str>, test: fn(u64, u64) -> bool) -> bool {
    let mut last = None;
    { words }.all(|word| {
        whole_number(word)
            .is_some_and(|next| last.replace(next).is_none_or(|last| test(last, next)))
    })
}

/// Whether the rows are those of a b-file of rising terms.
fn is_indexed(rows: &Rows) -> bool {
    rows.len() > 1
        && rows.iter().all(|row| row.len() == 2)
        && is_counting(rows.iter().map(|row| row[0]))
        && is_rising(rows.iter().map(|row| row[1]))
}

/// The likeliest layout, and the name of any other that is likely too.
fn guess(source: &Source, rows: &Rows) -> Result<(TableLayout, &'static str)> {
    let all = || rows.iter().flatten().copied();
    let is_of_losses = source.asked.losing || marks_losses(source.header) == Some(true);
    // One damaged line must not turn a table into a list.
    let width = rows.get(rows.len().saturating_sub(1) / 2).map_or(0, Vec::len);
    let is_even = rows.iter().all(|row| row.len() == width);
    let is_nim = all().next() == Some("0") && is_counting(all());
    let are_heaps = all().nth(2).is_some() && is_rising(all()) && !is_nim;
    if are_heaps && (is_of_losses || source.header.trim() == "n") {
        return Ok((TableLayout::Heaps, "list"));
    }
    if rows.len() < 2 || !(2..=WIDEST).contains(&width) {
        let is_square = width > WIDEST && is_even && rows.len() == width;
        return Ok(match is_square {
            true if source.body.trim_start().starts_with(['[', '{']) => (TableLayout::Grid, "list"),
            true => (TableLayout::List, "grid"),
            false if are_heaps => (TableLayout::List, "losing-heaps"),
            false => (TableLayout::List, side(all().count()).map_or("", |_| "grid")),
        });
    }
    let mut seen = hashbrown::HashSet::new();
    let is_keyed = is_even && rows.iter().all(|row| seen.insert(&row[..width - 1]));
    let are_numbers = all().all(|word| whole_number(word).is_some());
    let zeros = rows.iter().filter(|row| row.last().and_then(|last| whole_number(last)) == Some(0));
    let is_diagonal = rows.iter().all(|row| row.iter().all(|word| *word == row[0]));
    // A table of values in which hardly any is 0 would have no law of losing positions to speak of.
    let lists_losses = is_of_losses && is_even && are_numbers;
    // Whether each row stands backward too, unless that would lie past the last.
    let is_symmetric = || {
        let known: hashbrown::HashSet<&Vec<&str>> = rows.iter().collect();
        rows.iter().all(|row| {
            known.contains(&Vec::from_iter(row.iter().rev().copied()))
                || whole_number(row[width - 1]) >= Some(rows.len() as u64)
        })
    };
    match (is_keyed, zeros.count() < 2) {
        (true, _) if lists_losses && is_diagonal => Ok((TableLayout::Positions, "rows")),
        (true, true) if lists_losses && is_indexed(rows) => Ok((TableLayout::Heaps, "rows")),
        (true, true)
            if lists_losses && (!is_counting(rows.iter().map(|row| row[0])) || is_symmetric()) =>
        {
            Ok((TableLayout::Positions, "rows"))
        }
        (true, _) if is_indexed(rows) => Ok((TableLayout::Rows, "losing-heaps")),
        (true, _) => Ok((TableLayout::Rows, if lists_losses { "losing-positions" } else { "" })),
        (false, _) if lists_losses => Ok((TableLayout::Positions, "list")),
        (false, _) => {
            let cause = say!(rows_unclear);
            Err(Error::input(cause).with_hint(say!(layouts_for_rows)))
        }
    }
}

fn content(source: &Source, rows: Rows, layout: TableLayout) -> Result<Content> {
    let numbers = |words: &[&str]| {
        words.iter().map(|word| source.number(word, word)).collect::<Result<Vec<_>>>()
    };
    let at = |position: Vec<u64>, word: &str| Ok((position, source.entry(word, word)?));
    let entries: Result<_> = match layout {
        TableLayout::List => {
            (0..).zip(rows.into_iter().flatten()).map(|(heap, word)| at(vec![heap], word)).collect()
        }
        TableLayout::Rows => {
            rows.iter().map(|row| at(numbers(&row[..row.len() - 1])?, row[row.len() - 1])).collect()
        }
        TableLayout::Grid => {
            // Values in one line or one column fill a square, row by row.
            let all = rows.concat();
            let side = side(all.len()).filter(|_| [1, all.len()].contains(&rows.len()));
            let rows = side.map_or(rows, |side| all.chunks(side).map(Vec::from).collect());
            let cells = (0..)
                .zip(rows)
                .flat_map(|(a, row)| (0..).zip(row).map(move |(b, word)| (vec![a, b], word)));
            cells.map(|(position, word)| at(position, word)).collect()
        }
        TableLayout::Heaps => {
            let skipped =
                usize::from(is_indexed(&rows) && !is_rising(rows.iter().flatten().copied()));
            let heaps = rows.iter().flat_map(|row| row[skipped..].chunks(1)).map(numbers);
            return Ok(Content::Losing(heaps.collect::<Result<_>>()?, None));
        }
        TableLayout::Positions => {
            if let Some(row) = rows.iter().find(|row| row.len() != rows[0].len()) {
                return Err(source.fault(row[0], say!(position_not_as_long)));
            }
            return Ok(Content::Losing(
                rows.iter().map(|row| numbers(row)).collect::<Result<_>>()?,
                None,
            ));
        }
    };
    entries.map(Content::Entries)
}
