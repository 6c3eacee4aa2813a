//! A table of lists, text or grids, which has a line for each position.

use std::io::{self, Write};

use grundy::{Entry, Table};
use serde_json::json;

use super::listing::{Content, Format, word};

/// The widest that the positions of text are padded to.
const MOST_COLUMNS: usize = 40;

pub struct Lines {
    format: Format,
    content: Content,
    width: usize,
    /// How many entries have been looked at, and how many written.
    next: u64,
    written: u64,
}

impl Lines {
    pub fn new(table: &Table, format: Format, content: Content) -> Self {
        let last = table.size().checked_sub(1).map(|last| table.label(last).chars().count());
        Self { format, content, width: last.unwrap_or(0).min(MOST_COLUMNS), next: 0, written: 0 }
    }

    pub fn begin(&self, out: &mut impl Write, table: &Table, game: &str) -> io::Result<()> {
        if self.format == Format::Csv {
            writeln!(out, "position{}", self.content.csv_column())?;
        } else if self.format == Format::Json {
            let (game, length) = (json!(game), json!(table.length().map(|most| most.to_string())));
            write!(out, r#"{{"game":{game},"upto":"{}","length":{length},"#, table.upto())?;
            if self.content != Content::Losing {
                write!(out, r#""positions":["#)?;
                (0..table.size())
                    .try_for_each(|index| write_words(out, table, index, index > 0))?;
                write!(out, "],")?;
            }
            write!(out, r#""{}":["#, self.content.json_field())?;
        }
        Ok(())
    }

    /// Writes what has become ready.
    pub fn catch_up(
        &mut self,
        out: &mut impl Write,
        table: &Table,
        is_last: bool,
    ) -> io::Result<()> {
        for (index, entry) in (self.next..).zip(table.entries(self.next..table.ready())) {
            if self.content != Content::Losing || entry.is_losing() {
                self.write(out, table, index, entry)?;
                self.written += 1;
            }
        }
        self.next = table.ready();
        match self.format {
            Format::Json if is_last => {
                writeln!(out, r#"],"complete":{}}}"#, self.next == table.size())
            }
            _ => Ok(()),
        }
    }

    fn write(
        &self,
        out: &mut impl Write,
        table: &Table,
        index: u64,
        entry: Entry,
    ) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        let (value, is_later) =
            (word(self.content, table, index, entry, &mut digits), self.written > 0);
        match (self.format, self.content) {
            (Format::Json, Content::Losing) => write_words(out, table, index, is_later),
            (Format::Json, _) => write!(out, "{}\"{value}\"", if is_later { "," } else { "" }),
            (Format::Csv, Content::Losing) => writeln!(out, "{}", cell(&table.label(index))),
            (Format::Csv, _) => writeln!(out, "{},{}", cell(&table.label(index)), cell(&value)),
            (_, Content::Losing) => writeln!(out, "{}", table.label(index)),
            (Format::Plain, _) => writeln!(out, "{value}"),
            _ => writeln!(out, "{:1$} {value}", table.label(index) + ":", self.width + 1),
        }
    }
}

fn write_words(out: &mut impl Write, table: &Table, index: u64, is_later: bool) -> io::Result<()> {
    out.write_all(if is_later { b"," } else { b"" })?;
    Ok(serde_json::to_writer(out, &table.words(index))?)
}

/// A word that a spreadsheet would take for a formula keeps its own quotes, as it may when typed.
fn cell(text: &str) -> String {
    let text = if text.starts_with(['+', '=']) { format!("\"{text}\"") } else { text.into() };
    if text.contains([',', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
