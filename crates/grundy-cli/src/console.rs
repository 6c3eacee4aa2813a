//! Results to standard output; errors and warnings to standard error.

use std::error::Error as _;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use grundy::{Error, ErrorKind, Message, Result, phrase, say};
use serde::Serialize;

use crate::language::{locale, words};
use crate::{progress, watch};

pub const ANSWERED: u8 = 0;
pub const FAULT_FOUND: u8 = 1;
pub const BAD_INPUT: u8 = 2;
pub const NO_ANSWER: u8 = 3;
pub const INTERRUPTED: u8 = 130;

/// The style of a result's first line, or none where standard output takes no colour.
pub fn headline() -> Style {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => Style::new(),
        _ => Style::new().bold(),
    }
}

/// Runs `write` on buffered standard output.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    watch::stop_clock();
    progress::clear();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(write_failed)
}

/// Standard output for answers that are written while the work goes on.
pub struct Stream(io::StdoutLock<'static>);

impl Stream {
    pub fn new() -> Self {
        Self(io::stdout().lock())
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        watch::pause(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        watch::pause(|| self.0.flush())
    }
}

/// Prints `lines`, the first of them as a headline.
pub fn print_headed(lines: &str) -> Result<()> {
    let ((first, rest), style) =
        (lines.split_at(lines.find('\n').unwrap_or(lines.len())), headline());
    print(|out| writeln!(out, "{style}{first}{style:#}{rest}"))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

pub fn write_failed(error: io::Error) -> Error {
    Error::failed(say!(output_not_written), error)
}

pub fn warn(message: &str) {
    note(phrase!(label_warning), AnsiColor::Yellow, message);
}

pub fn inform(message: &str) {
    note(phrase!(label_note), AnsiColor::Cyan, message);
}

fn note(label: &'static Message, colour: AnsiColor, message: &str) {
    progress::clear();
    let (style, label) = (colour.on_default().bold(), words(label));
    // If standard error is gone there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#}{message}");
}

/// Prints `error`, and returns the exit status for it.
pub fn report(error: Error) -> u8 {
    let error = error.in_locale(locale());
    watch::stop_clock();
    let cause = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ANSWERED;
    }
    let status = match error.kind() {
        ErrorKind::Cancelled => INTERRUPTED,
        kind if kind.is_of_input() => BAD_INPUT,
        _ => NO_ANSWER,
    };
    let advice = match error.kind() {
        ErrorKind::Time => Some(phrase!(longer_time)),
        ErrorKind::Memory if error.hint().is_none() => Some(phrase!(larger_memory)),
        _ => None,
    };
    note(phrase!(label_error), AnsiColor::Red, &error.to_string());
    for line in error.excerpt().into_iter().flat_map(str::lines) {
        let _ = writeln!(io::stderr(), "    {line}");
    }
    for hint in error.hint().into_iter().chain(advice.map(words)) {
        note(phrase!(label_hint), AnsiColor::Cyan, hint);
    }
    status
}
