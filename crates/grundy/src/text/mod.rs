//! Text as people save and type it: encodings, full-width forms, and places for error messages.

mod decode;

use std::borrow::Cow;

pub(crate) use decode::{Decoder, first_char, read_to_string};

use crate::{Error, Place};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The ASCII character that `c` is typed for: full-width forms lose their width, and anything
/// that only separates (any space, a byte order mark, Ctrl-Z) becomes a space.
pub(crate) fn plain(c: char) -> char {
    match c {
        '\n' | '\r' => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\u{2212}' => '-',
        '、' => ',',
        '。' => '.',
        BYTE_ORDER_MARK | '\u{1a}' | '\u{200b}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// A file's text with each character [`plain`] but for tabs, and no byte order mark.
pub(crate) fn ordinary(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\u{1a}') {
        return text.into();
    }
    let characters = text.chars().filter(|&c| c != BYTE_ORDER_MARK);
    characters.map(|c| if c == '\t' { c } else { plain(c) }).collect()
}

/// An error at the start of `rest`, which is a part of `text`.
pub(crate) fn fault(text: &str, rest: &str, cause: impl Into<String>) -> Error {
    let mut cursor = Cursor::START;
    text[..rest.as_ptr().addr() - text.as_ptr().addr()].chars().for_each(|c| cursor.pass(c));
    Error::input(cause).at(cursor.place)
}

/// A user's text for a message: quoted, cut short, and with control characters made visible.
pub(crate) fn quote(text: &str) -> String {
    const MOST: usize = 40;
    let mut quoted = String::from("`");
    for c in text.chars().take(MOST) {
        match c {
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted + if text.chars().nth(MOST).is_some() { "...`" } else { "`" }
}

/// The candidate that takes the fewest edits to reach from `word`.
pub(crate) fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(64).collect();
    names.into_iter().min_by_key(|name| {
        let extends = word.len() >= 3 && (name.starts_with(&word) || word.starts_with(name));
        if extends { 1 } else { strsim::damerau_levenshtein(&word, name) }
    })
}

/// Follows the place through a text. A line ends with LF, CRLF or CR.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    pub place: Place,
    after_return: bool,
}

impl Cursor {
    pub const START: Self = Self { place: Place { line: 1, column: 1 }, after_return: false };

    pub fn pass(&mut self, c: char) {
        match c {
            '\n' if self.after_return => {}
            '\n' | '\r' => self.place = Place { line: self.place.line + 1, column: 1 },
            BYTE_ORDER_MARK => {}
            _ => self.place.column += 1,
        }
        self.after_return = c == '\r';
    }

    /// Passes a run of ASCII at vector speed. Where the run has an LF, a CR before it ends no line.
    pub fn pass_ascii(&mut self, mut text: &[u8]) {
        if let Some(last) = memchr::memrchr(b'\n', text) {
            let counted = self.after_return && text[0] == b'\n';
            let lines = memchr::memchr_iter(b'\n', text).count() - usize::from(counted);
            self.place = Place { line: self.place.line + lines as u64, column: 1 };
            self.after_return = false;
            text = &text[last + 1..];
        }
        if memchr::memchr(b'\r', text).is_some() {
            text.iter().for_each(|&byte| self.pass(char::from(byte)));
        } else if !text.is_empty() {
            self.place.column += text.len() as u64;
            self.after_return = false;
        }
    }
}
