//! CSV and its kin by RFC 4180, with one separator for the whole file.

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};

/// A line that is only a comment.
pub(crate) fn is_comment(line: &str) -> bool {
    matches!(line.as_bytes(), [b'#' | b'%', ..] | [b'/', b'/', ..])
}

/// The line that Markdown and drawn tables have under their header.
pub(crate) fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-|:+ \t".contains(&byte)) && line.contains("--")
}

/// Hands `visit` the text and the fields of each record, but for comments, rules and blanks. It goes
/// on while `visit` returns true. Fields are trimmed, and empty ones at the end are dropped.
pub(crate) fn each_record<'a>(
    text: &'a str,
    separator: u8,
    budget: &Budget,
    mut visit: impl FnMut(&'a str, &[&str]) -> Result<bool>,
) -> Result<()> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    for done in 1u64.. {
        if done.is_multiple_of(1 << 14) {
            budget.step(phrase!(unit_lines), done, None)?;
        }
        let start = reader.position().byte() as usize;
        if !reader.read_record(&mut record).map_err(|error| Error::input(error.to_string()))? {
            break;
        }
        let line = text[start..reader.position().byte() as usize].trim_matches(['\n', '\r']);
        // Most records are short, and need no allocation.
        let (mut few, many): ([&str; 8], Vec<&str>);
        let fields = if record.len() <= 8 {
            few = [""; 8];
            few.iter_mut().zip(&record).for_each(|(field, text)| *field = text.trim());
            &few[..record.len()]
        } else {
            many = record.iter().map(str::trim).collect();
            &many
        };
        let fields = &fields
            [..fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)];
        let is_aside = is_comment(line.trim_start()) || separator == b'|' && is_rule(line);
        if !fields.is_empty() && !is_aside && !visit(line, fields)? {
            break;
        }
    }
    Ok(())
}

/// The separator that Excel's line `sep=;` declares, and the text after that line.
pub(crate) fn declared_separator(text: &str) -> (Option<u8>, &str) {
    match text.as_bytes() {
        [b's', b'e', b'p', b'=', separator @ ..=0x7f, b'\n' | b'\r', ..] => {
            (Some(*separator), &text[6..])
        }
        _ => (None, text),
    }
}

/// Whether `heading` is that of a column that only numbers the rows.
pub(crate) fn is_serial(heading: &str) -> bool {
    const SERIALS: [&str; 9] = ["", "index", "id", "row", "no", "edge", "序号", "编号", "边"];
    SERIALS.contains(&&heading.to_lowercase().replace('.', "")[..])
}
