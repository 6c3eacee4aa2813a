//! A table's entries, or its losing positions, in each format.

use std::borrow::Cow;
use std::io::{self, Write};

use clap::ValueEnum;
use grundy::{Entry, Error, ErrorKind, Genus, Result, Table, phrase, say};

use crate::language::words;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[value(help = words(phrase!(help_as_text)))]
    Text,
    #[value(help = words(phrase!(help_as_plain)))]
    Plain,
    #[value(help = words(phrase!(help_as_csv)))]
    Csv,
    #[value(help = words(phrase!(help_as_json)))]
    Json,
    #[value(help = words(phrase!(help_as_bfile)))]
    Bfile,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Losing,
    Values,
    Genus,
}

impl Content {
    /// What follows the position in the head of a CSV file.
    pub fn csv_column(self) -> &'static str {
        ["", ",value", ",genus"][self as usize]
    }

    pub fn json_field(self) -> &'static str {
        ["losing", "values", "genus"][self as usize]
    }
}

/// Entries of text whose columns are lined up together.
const PAGE: u64 = 1 << 12;

pub struct Listing {
    format: Format,
    content: Content,
    arity: usize,
    upto: u64,
    /// Entries in a line of text.
    row: u64,
    /// The width of a value in text. It only grows.
    column: usize,
    /// How many entries have been looked at, and how many items written.
    next: u64,
    written: u64,
    lines: ShortLines,
}

impl Listing {
    pub fn new(table: &Table, format: Format, content: Content, width: u64) -> Result<Self> {
        let (arity, upto) = (table.arity(), table.upto());
        let misfit = match format {
            Format::Bfile if table.has_lists() => Some(say!(bfile_has_no_lists)),
            Format::Bfile if arity > 1 => Some(say!(bfile_has_one_index, arity)),
            Format::Bfile if content == Content::Genus => Some(say!(bfile_has_no_genus)),
            _ => None,
        };
        if let Some(cause) = misfit {
            return Err(Error::new(ErrorKind::Input, cause).with_hint(say!(use_csv)));
        }
        let row = if arity == 1 { width } else { upto + 1 };
        Ok(Self {
            format,
            content,
            arity,
            upto,
            row,
            column: 1,
            next: 0,
            written: 0,
            lines: ShortLines::default(),
        })
    }

    pub fn begin(&self, out: &mut impl Write, game: &str) -> io::Result<()> {
        match self.format {
            Format::Csv => {
                let names: Vec<_> = (1..=self.arity).map(|index| format!("n{index}")).collect();
                let names = if self.arity == 1 { "n".into() } else { names.join(",") };
                writeln!(out, "{names}{}", self.content.csv_column())
            }
            Format::Json => {
                let (game, upto) = (serde_json::to_string(game)?, self.upto);
                let field = self.content.json_field();
                write!(out, r#"{{"game":{game},"upto":"{upto}","{field}":["#)
            }
            _ => Ok(()),
        }
    }

    /// Writes what has become ready.
    pub fn catch_up(
        &mut self,
        out: &mut impl Write,
        table: &Table,
        is_last: bool,
    ) -> io::Result<()> {
        let ready = table.ready();
        if self.format == Format::Text && self.content != Content::Losing {
            let page = PAGE.next_multiple_of(self.row);
            while self.next + if is_last { 1 } else { page } <= ready {
                self.write_rows(out, table, ready.min(self.next + page))?;
            }
            return Ok(());
        }
        let (is_bare, mut text) =
            (self.format == Format::Plain && self.content == Content::Values, Vec::new());
        for (index, entry) in (self.next..).zip(table.entries(self.next..ready)) {
            match (entry, self.content == Content::Losing) {
                (Entry::Value(value @ ..4096), _) if is_bare => {
                    self.lines.push(&mut text, value as usize)
                }
                (_, true) if entry.is_losing() => self.write_losing(&mut text, table, index)?,
                (_, true) => {}
                (_, false) => self.write_entry(&mut text, table, index, entry)?,
            }
            if text.len() >= 1 << 16 {
                out.write_all(&text)?;
                text.clear();
            }
        }
        out.write_all(&text)?;
        self.next = ready;
        match self.format {
            Format::Json if is_last => writeln!(out, r#"],"complete":{}}}"#, ready == table.size()),
            Format::Text if is_last && !self.written.is_multiple_of(self.items_in_line()) => {
                writeln!(out)
            }
            _ => Ok(()),
        }
    }

    fn items_in_line(&self) -> u64 {
        if self.arity == 1 { self.row } else { 1 }
    }

    fn write_rows(&mut self, out: &mut impl Write, table: &Table, end: u64) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        let entries = (self.next..).zip(table.entries(self.next..end));
        let widths = entries
            .map(|(index, entry)| word(self.content, table, index, entry, &mut digits).len());
        self.column = widths.fold(self.column, usize::max);
        let label = self.upto.to_string().len();
        if self.arity > 1 && self.next == 0 {
            self.column = self.column.max(label);
            write!(out, "{:1$}", "", (label + 1) * (self.arity - 1))?;
            (0..=self.upto).try_for_each(|last| write!(out, " {last:>0$}", self.column))?;
            writeln!(out)?;
        }
        for start in (self.next..end).step_by(self.row as usize) {
            for (place, number) in table.position(start).take((self.arity - 1).max(1)).enumerate() {
                write!(out, "{}{number:>label$}", if place == 0 { "" } else { " " })?;
            }
            out.write_all(b":")?;
            for (index, entry) in (start..).zip(table.entries(start..end.min(start + self.row))) {
                write!(
                    out,
                    " {:>1$}",
                    word(self.content, table, index, entry, &mut digits),
                    self.column
                )?;
            }
            writeln!(out)?;
        }
        self.next = end;
        Ok(())
    }

    fn write_entry(
        &self,
        out: &mut impl Write,
        table: &Table,
        index: u64,
        entry: Entry,
    ) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        let word = word(self.content, table, index, entry, &mut digits);
        let word = word.as_bytes();
        match self.format {
            Format::Json => {
                let comma = if index == 0 { &b""[..] } else { b"," };
                return match entry {
                    Entry::Excluded => write_all(out, [comma, b"null"]),
                    _ => write_all(out, [comma, b"\"", word, b"\""]),
                };
            }
            Format::Csv | Format::Bfile if entry == Entry::Excluded => return Ok(()),
            Format::Csv if word.contains(&b',') => {
                write_position(out, table, index, ["", ",", ","])?;
                return write_all(out, [b"\"", word, b"\"\n"]);
            }
            Format::Csv => write_position(out, table, index, ["", ",", ","])?,
            Format::Bfile => write_position(out, table, index, ["", "", " "])?,
            Format::Text | Format::Plain => {}
        }
        write_all(out, [word, b"\n"])
    }

    fn write_losing(&mut self, out: &mut impl Write, table: &Table, index: u64) -> io::Result<()> {
        self.written += 1;
        if self.format == Format::Bfile {
            write!(out, "{} ", self.written)?;
        } else if self.format == Format::Json && self.written > 1 {
            out.write_all(b",")?;
        }
        let punctuation = match self.format {
            Format::Json if self.arity == 1 => ["\"", "", "\""],
            Format::Json => ["[\"", "\",\"", "\"]"],
            Format::Csv => ["", ",", "\n"],
            Format::Text if self.arity == 1 => [
                if (self.written - 1).is_multiple_of(self.row) { "" } else { " " },
                "",
                if self.written.is_multiple_of(self.row) { "\n" } else { "" },
            ],
            _ => ["", " ", "\n"],
        };
        write_position(out, table, index, punctuation)
    }
}

pub fn word<'a>(
    content: Content,
    table: &Table,
    index: u64,
    entry: Entry,
    digits: &'a mut itoa::Buffer,
) -> Cow<'a, str> {
    match entry {
        Entry::Value(_) if content == Content::Genus => {
            table.genus(index).iter().map(Genus::to_string).collect()
        }
        Entry::Value(value) => digits.format(value).into(),
        Entry::Win => "win".into(),
        Entry::Draw => "draw".into(),
        _ => "-".into(),
    }
}

/// The lines of the first values, each padded and with its length. Most entries are among them, and a
/// piece of fixed size is copied with no branch.
#[derive(Default)]
struct ShortLines(Vec<([u8; 8], usize)>);

impl ShortLines {
    #[inline]
    fn push(&mut self, text: &mut Vec<u8>, value: usize) {
        while self.0.len() <= value {
            let (mut digits, mut line) = (itoa::Buffer::new(), [b'\n'; 8]);
            let digits = digits.format(self.0.len());
            line[..digits.len()].copy_from_slice(digits.as_bytes());
            self.0.push((line, digits.len() + 1));
        }
        let ((line, len), start) = (self.0[value], text.len());
        text.extend_from_slice(&line);
        text.truncate(start + len);
    }
}

fn write_all<const N: usize>(out: &mut impl Write, pieces: [&[u8]; N]) -> io::Result<()> {
    pieces.iter().try_for_each(|piece| out.write_all(piece))
}

fn write_position(
    out: &mut impl Write,
    table: &Table,
    index: u64,
    [open, between, close]: [&str; 3],
) -> io::Result<()> {
    for (place, number) in table.position(index).enumerate() {
        let lead = if place == 0 { open } else { between };
        write_all(out, [lead.as_bytes(), itoa::Buffer::new().format(number).as_bytes()])?;
    }
    out.write_all(close.as_bytes())
}
