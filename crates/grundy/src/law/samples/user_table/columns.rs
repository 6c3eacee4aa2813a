//! A table whose columns have headings, or whose rows have.

use super::bare::is_counting;
use super::cells::{Source, lines, marks_losses, outcome, truth, value_rank, words};
use super::{Content, Reading, TableLayout};
use crate::base::input::{each_record, is_serial};
use crate::base::text::{quote, whole_number};
use crate::base::{Error, Message, Result};
use crate::game::Entry;

/// What the heading of a column of moves has in it.
const MOVES: [&str; 6] = ["move", "take", "step", "走", "取", "步"];

/// Some cells, and the text by which they are placed.
type Row<'a> = (&'a str, Vec<String>);

/// `None` if the table has no headings, or `layout` says that they do not matter.
pub(super) fn read(source: &Source, layout: Option<TableLayout>) -> Result<Option<Reading>> {
    if layout.is_some_and(|layout| layout != TableLayout::Rows) {
        return Ok(None);
    }
    let Some((headings, rows)) =
        turned(source).map_or_else(|| upright(source), |table| Ok(Some(table)))?
    else {
        return Ok(None);
    };
    let table = Table { source, headings, rows };
    if let Some(columns) = table.losing_columns().filter(|_| source.asked.column.is_none()) {
        let positions = table.rows.iter().map(|row| position(source, row, columns.iter().copied()));
        let words = say!(read_losing_rows);
        return Ok(Some(Reading(Content::Losing(positions.collect::<Result<_>>()?, None), words)));
    }
    let value = table.value_column()?;
    let columns = table.position_columns(value)?;
    let marks_losses = marks_losses(&table.headings[value])
        .filter(|_| value_rank(&table.headings[value]).is_none());
    let are_players = marks_losses.is_some()
        && table.any(value, |word| word == "2")
        && !table.any(value, |word| word != "1" && word != "2");
    let entry = |(index, row): (u64, &Row)| {
        let entry = match cell(row, value) {
            word if !are_players => {
                source.labelled_entry(&table.headings[value], word, place(row, value))?
            }
            word if (word == "1") == (marks_losses == Some(false)) => Entry::Win,
            _ => Entry::Value(0),
        };
        let numbers = position(source, row, columns.iter().copied())?;
        Ok((if columns.is_empty() { vec![index] } else { numbers }, entry))
    };
    let entries = (0..).zip(&table.rows).map(entry).collect::<Result<_>>()?;
    let names: Vec<Message> = columns.iter().map(|&at| table.name(at)).collect();
    let position = if names.is_empty() {
        say!(heaps_from_zero)
    } else {
        Message::join(names, say!(between_items))
    };
    let what = match marks_losses {
        None => say!(as_value),
        Some(_) if are_players => say!(as_player),
        Some(false) => say!(as_wins),
        Some(true) => say!(as_loses),
    };
    let other = (table.headings.len() > columns.len() + 1).then_some(say!(another_column));
    let words = say!(read_columns, position, column = table.name(value), what, other);
    Ok(Some(Reading(Content::Entries(entries), words)))
}

fn cell<'a>((_, cells): &'a Row, column: usize) -> &'a str {
    cells.get(column).map_or("", |cell| cell.trim_matches(['[', ']', '(', ')', '{', '}', ' ']))
}

/// The text from where a cell stands, or else from the start of its line.
fn place<'a>(row: &Row<'a>, column: usize) -> &'a str {
    let skip = |rest: &'a str, at| rest.find(cell(row, at)).map(|start| &rest[start..]);
    let before =
        (0..column).try_fold(row.0, |rest, at| Some(&skip(rest, at)?[cell(row, at).len()..]));
    before.and_then(|rest| skip(rest, column)).unwrap_or(row.0)
}

/// A cell may hold a tuple, and one that holds nothing is a fault.
fn position(source: &Source, row: &Row, columns: impl Iterator<Item = usize>) -> Result<Vec<u64>> {
    let numbers = columns.flat_map(|at| {
        let words = words(cell(row, at)).chain(cell(row, at).is_empty().then_some(""));
        words.map(move |word| source.number(word, place(row, at)))
    });
    numbers.collect()
}

/// The headings and the rows under them; `None` if the line of words is only a title.
fn upright<'a>(source: &Source<'a>) -> Result<Option<(Vec<String>, Vec<Row<'a>>)>> {
    let (header, first) = (source.header, lines(source.body).next().unwrap_or_default());
    let rows = |text: &'a str, line: &str| -> Result<Vec<Row<'a>>> {
        let mut rows = Vec::new();
        let separator = line.split('"').step_by(2).collect::<String>();
        match [b'\t', b';', b'|', b','].into_iter().find(|&gap| separator.contains(char::from(gap)))
        {
            Some(gap) if !line.contains('(') || line.contains('"') || gap != b',' => {
                each_record(text, gap, source.asked.budget, |line, cells| {
                    let comment = cells.iter().position(|cell| cell.contains('#'));
                    let cells = cells[..comment.map_or(cells.len(), |at| at + 1)].iter();
                    let mut cells: Vec<String> = cells
                        .flat_map(|cell| cell.split('#').next())
                        .map(|cell| cell.trim().into())
                        .collect();
                    while cells.pop_if(|last| last.is_empty()).is_some() {}
                    rows.extend(
                        lines(line).next().filter(|_| !cells.is_empty()).map(|_| (line, cells)),
                    );
                    Ok(true)
                })?
            }
            _ => rows.extend(lines(text).map(|line| (line, tuples(line)))),
        }
        Ok(rows)
    };
    let (Some((_, headings)), Some((_, cells))) =
        (rows(header, header)?.pop(), rows(first, first)?.pop())
    else {
        return Ok(None);
    };
    let shares_a_separator = header.chars().any(|c| "\t;|,".contains(c) && first.contains(c));
    let is_marked = cells[0].ends_with(':') || !shares_a_separator && first.contains(['=', ':']);
    if headings.len() < 2 || is_marked || cells.len() != headings.len() && !shares_a_separator {
        return Ok(None);
    }
    let rows = rows(source.body, first)?;
    match rows.iter().find(|(_, cells)| cells.len() > headings.len()) {
        Some(row) => Err(source.fault(place(row, headings.len()), say!(wider_than_header))),
        None => Ok(Some((headings, rows))),
    }
}

/// The cells of a line that blanks or commas part, but for those within brackets.
fn tuples(line: &str) -> Vec<String> {
    let mut depth = 0;
    let cells = line.split(|c: char| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        depth <= 0 && (c.is_whitespace() || c == ',')
    });
    let cells: Vec<String> = cells.filter(|cell| !cell.is_empty()).map(String::from).collect();
    if cells.len() == 1 && line.trim().starts_with(['(', '[']) {
        words(line).map(String::from).collect()
    } else {
        cells
    }
}

/// The same of a table that lies on its side, as in books: a row `n 0 1 2` above a row `sg 0 1 0`.
fn turned<'a>(source: &Source<'a>) -> Option<(Vec<String>, Vec<Row<'a>>)> {
    let is_entry =
        |word: &&str| whole_number(word).is_some() || outcome(word).is_some() || *word == "-";
    let row = |line: &'a str| {
        let all: Vec<&str> = words(line).collect();
        let start = all.iter().rposition(|word| !is_entry(word)).map_or(1, |last| last + 1);
        let is_row =
            line.trim_start_matches([' ', '\t', '|', '"']).starts_with(char::is_alphabetic)
                && all.len() >= start + 5
                && whole_number(all[0]).is_none();
        is_row.then(|| {
            (
                all[..start].join(" ").replace([':', '='], "").trim().to_string(),
                all[start..].to_vec(),
            )
        })
    };
    let (headings, lists): (Vec<String>, Vec<Vec<&str>>) =
        lines(source.body).map(row).collect::<Option<_>>()?;
    let is_even = lists.len() > 1 && lists.iter().all(|list| list.len() == lists[0].len());
    let column = |at: usize| (lists[0][at], lists.iter().map(|list| list[at].into()).collect());
    let is_numbered = || lists[0].iter().all(|word| whole_number(word).is_some());
    (is_even && is_numbered()).then(|| (headings, (0..lists[0].len()).map(column).collect()))
}

struct Table<'a> {
    source: &'a Source<'a>,
    headings: Vec<String>,
    rows: Vec<Row<'a>>,
}

impl Table<'_> {
    fn name(&self, column: usize) -> Message {
        match &self.headings[column][..] {
            "" => say!(numbered_column, number = column + 1),
            heading => say!(named_column, heading = quote(heading)),
        }
    }

    fn any(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        self.rows.iter().any(|row| words(cell(row, column)).next().is_some_and(&test))
    }

    fn is_numeric(&self, column: usize) -> bool {
        self.any(column, |word| whole_number(word).is_some())
    }

    /// The columns, if they are only those of losing positions: `table` names them `n1`, `n2` and so
    /// on, and in a user's list none is named as values or has their many zeros.
    fn losing_columns(&self) -> Option<Vec<usize>> {
        let is_own = (1..).zip(&self.headings).all(|(at, heading)| *heading == format!("n{at}"));
        let columns: Vec<usize> =
            (0..self.headings.len()).filter(|&at| !self.is_serial(at)).collect();
        let is_plain = |&at: &usize| {
            let heading = &self.headings[at];
            value_rank(heading).is_none()
                && marks_losses(heading).is_none()
                && !self.any(at, |word| whole_number(word).is_none())
        };
        let last = *columns.last()?;
        let zeros = self.rows.iter().filter(|row| cell(row, last) == "0").count();
        let firsts = || self.rows.iter().map(|row| cell(row, columns[0]));
        let is_keyed =
            is_counting(firsts()) && !firsts().eq(self.rows.iter().map(|row| cell(row, last)));
        let is_list =
            self.source.asked.losing && zeros < 2 && !is_keyed && columns.iter().all(is_plain);
        (is_own || is_list).then_some(columns)
    }

    /// The column that is asked for, or named as the values or the winners, or else the last.
    fn value_column(&self) -> Result<usize> {
        let all = || 0..self.headings.len();
        if let Some(wanted) = self.source.asked.column {
            let named = all().find(|&at| {
                self.headings[at].eq_ignore_ascii_case(&crate::base::text::folded(wanted))
            });
            let numbered = all().find(|at| wanted.parse() == Ok(at + 1));
            return named.or(numbered).ok_or_else(|| {
                let headings: Vec<String> =
                    self.headings.iter().map(|heading| quote(heading)).collect();
                Error::input(say!(no_such_column, name = quote(wanted)))
                    .with_hint(say!(columns_are, names = headings.join(", ")))
            });
        }
        // Of two that are named alike, the first is likely the position, as under `n值,SG值`.
        let ranked = all().rev().filter_map(|at| Some((value_rank(&self.headings[at])?, at)));
        let is_said =
            |&at: &usize| self.any(at, |word| outcome(word).is_some() || truth(word).is_some());
        let is_numbers =
            |&at: &usize| self.is_numeric(at) && marks_losses(&self.headings[at]).is_none();
        let first = all().find(|&at| self.is_numeric(at));
        let winners = all().rfind(|at| {
            Some(*at) != first && (marks_losses(&self.headings[*at]).is_some() || is_said(at))
        });
        let named = ranked.min_by_key(|(rank, _)| *rank).map(|(_, at)| at);
        let last = all().rfind(is_numbers).filter(|&at| Some(at) != first);
        // Before the winners, a column that the first ones settle is not part of the position.
        let is_spare =
            |&at: &usize| self.tell_apart(&all().take(at).filter(is_numbers).collect::<Vec<_>>());
        let is_moves =
            |&at: &usize| MOVES.iter().any(|word| self.headings[at].to_lowercase().contains(word));
        let last = last.filter(|at| winners.is_none() || is_spare(at) && !is_moves(at));
        named.or(last).or(winners).ok_or_else(|| self.no_position())
    }

    /// The fewest columns of numbers, beside that of the `value`, that tell the rows apart.
    fn position_columns(&self, value: usize) -> Result<Vec<usize>> {
        let others = if (0..value).any(|at| !self.is_serial(at)) {
            0..value
        } else {
            0..self.headings.len()
        };
        let others = others.filter(|&at| at != value);
        let mut columns: Vec<usize> = others.clone().filter(|&at| self.is_numeric(at)).collect();
        let is_aside = |&at: &usize| {
            self.is_serial(at)
                || marks_losses(&self.headings[at]).is_some() && self.headings[at].len() > 1
        };
        if !columns.iter().all(is_aside) {
            columns.retain(|at| !is_aside(at));
        }
        // Values with no position count from heap 0, which must not hide a column that says otherwise.
        let has_digit =
            |at: usize| self.any(at, |word| word.contains(|c: char| c.is_ascii_digit()));
        if columns.is_empty() && { others }.any(has_digit) {
            return Err(self.no_position());
        }
        let enough = (1..columns.len()).find(|&count| self.tell_apart(&columns[..count]));
        columns.truncate(enough.unwrap_or(columns.len()));
        Ok(columns)
    }

    fn is_serial(&self, column: usize) -> bool {
        is_serial(&self.headings[column])
    }

    fn tell_apart(&self, columns: &[usize]) -> bool {
        let mut seen = hashbrown::HashSet::new();
        self.rows
            .iter()
            .all(|row| seen.insert(columns.iter().map(|&at| cell(row, at)).collect::<Vec<_>>()))
    }

    fn no_position(&self) -> Error {
        self.source.fault(self.rows[0].0, say!(row_not_numbers))
    }
}
