//! A table in which a mark parts each position from its value: `sg[3] = 1`, `n=3 sg=1`, or rows such
//! as `20: 2 0 1` that start with the position of their first value.

use super::cells::{Source, lines, marks_losses, value_rank, words};
use super::{Content, Entries, Reading};
use crate::base::Result;
use crate::base::text::after;
use crate::game::Entry;

/// `line` cut at each `=`, `:` and arrow.
fn pieces(line: &str) -> Vec<&str> {
    let pieces = line.split("->").flat_map(|piece| piece.split("=>"));
    pieces.flat_map(|piece| piece.split(['=', ':', '→'])).collect()
}

fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
}

/// The last name in what stands before a mark.
fn name(label: &str) -> &str {
    words(label).filter(|word| is_name(word)).last().unwrap_or("")
}

/// `None` if no line has a mark.
pub(super) fn read(source: &Source) -> Result<Option<Reading>> {
    let marks = || lines(source.body).map(|line| pieces(line).len() - 1);
    let entries = match (marks().max().unwrap_or(0), marks().sum()) {
        (0, _) => return Ok(None),
        (_, 1usize) if is_assigned_whole(source.body) => {
            let values = lines(source.body).flat_map(|line| pieces(line).pop()).flat_map(words);
            let label = lines(source.body).next().map_or("", |line| name(pieces(line)[0]));
            let entry = |(heap, word)| Ok((vec![heap], source.labelled_entry(label, word, word)?));
            let entries = (0..).zip(values).map(entry).collect::<Result<_>>()?;
            return Ok(Some(Reading(Content::Entries(entries), say!(read_list))));
        }
        (1, _) => rows(source)?,
        _ => assignments(source)?,
    };
    Ok(Some(Reading(Content::Entries(entries), say!(read_labelled))))
}

/// Whether the one mark gives a whole list its name, as in `int sg[100] = {0, 1, 2}`.
fn is_assigned_whole(body: &str) -> bool {
    let first = lines(body).next().map(pieces).unwrap_or_default();
    first.len() == 2 && words(first[0]).any(is_name)
}

fn position(source: &Source, text: &str) -> Result<Vec<u64>> {
    // The name of a table, as in `sg_3`, may run into its index.
    let words = words(text)
        .filter_map(|word| if is_name(word) { Some(word.rsplit_once('_')?.1) } else { Some(word) });
    words.filter(|word| !is_name(word)).map(|word| source.number(word, word)).collect()
}

/// Lines with one mark each, perhaps under a line that numbers the columns.
fn rows(source: &Source) -> Result<Entries> {
    let mut lines = lines(source.body).peekable();
    let columns = lines.next_if(|line| pieces(line).len() == 1);
    let columns = columns.map(|line| position(source, line)).transpose()?;
    let mut rows = Vec::new();
    for line in lines {
        let [label, values] = pieces(line)[..] else {
            return Err(source.fault(line, say!(row_without_position)));
        };
        let values = words(values).map(|word| source.labelled_entry(name(label), word, word));
        match (position(source, label)?, values.collect::<Result<Vec<_>>>()?) {
            (label, values) if !label.is_empty() && !values.is_empty() => {
                rows.push((line, label, values))
            }
            _ => return Err(source.fault(line, say!(row_without_value))),
        }
    }
    // A line either goes on from the one before, or is a row of a grid.
    let goes_on = |pair: &[(&str, Vec<u64>, Vec<Entry>)]| {
        pair[0].2.len() == 1 || pair[1].1 == [pair[0].1[0].saturating_add(pair[0].2.len() as u64)]
    };
    let is_grid = columns.is_some() || !rows.windows(2).take(1).all(goes_on);
    let mut entries = Vec::new();
    for (line, label, values) in rows {
        if columns.as_ref().is_some_and(|columns| values.len() > columns.len()) {
            return Err(source.fault(line, say!(wider_than_first)));
        }
        entries.extend((0..).zip(values).map(|(column, entry)| {
            let (before, last) = label.split_at(label.len() - usize::from(!is_grid));
            let last = columns
                .as_ref()
                .map_or(column, |all| all[column as usize])
                .saturating_add(last.iter().sum());
            ([before, &[last]].concat(), entry)
        }));
    }
    Ok(entries)
}

/// Lines with several marks: `sg[0] = 0, sg[1] = 1`, or `a=1 b=2 sg=3`.
fn assignments(source: &Source) -> Result<Entries> {
    let mut entries = Vec::new();
    for line in lines(source.body) {
        let (pieces, mut fields) = (pieces(line), Vec::new());
        let mut label = pieces[0];
        for &piece in &pieces[1..] {
            let word =
                words(piece).next().ok_or_else(|| source.fault(piece, say!(value_missing)))?;
            fields.push((label, word));
            label = after(piece, word);
        }
        if words(label).next().is_some() {
            return Err(source.fault(label, say!(row_does_not_end)));
        }
        // A record ends where its first name comes again.
        let first = fields.first().map(|(label, _)| name(label));
        for fields in fields.chunk_by(|_, (label, _)| Some(name(label)) != first) {
            entries.push(record(source, fields)?);
        }
    }
    Ok(entries)
}

/// The field that is named as a value or a winner, or else the last, at the position of the others.
fn record(source: &Source, fields: &[(&str, &str)]) -> Result<(Vec<u64>, Entry)> {
    let names: Vec<&str> = fields.iter().map(|(label, _)| name(label)).collect();
    let is_winner = |at: usize| names[at].len() > 1 && marks_losses(names[at]).is_some();
    let all = || 0..fields.len();
    let value = all().rfind(|&at| value_rank(names[at]).is_some());
    let value = value.or(all().rfind(|&at| is_winner(at))).unwrap_or(fields.len() - 1);
    let (label, word) = fields[value];
    let mut numbers = position(source, label)?;
    for at in all().filter(|&at| at != value && !is_winner(at)) {
        numbers.extend(position(source, fields[at].0)?);
        numbers.push(source.number(fields[at].1, fields[at].1)?);
    }
    if numbers.is_empty() {
        return Err(source.fault(word, say!(value_without_position)));
    }
    Ok((numbers, source.labelled_entry(names[value], word, word)?))
}
