//! Text as people save and type it: full-width forms, and places for error messages.

use std::borrow::Cow;
use std::str::FromStr;

use unicode_width::UnicodeWidthStr;

use super::error::{Error, Place, Result};
use crate::base::{Locale, Message};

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

/// `text` with each character [`plain`].
pub(crate) fn folded(text: &str) -> String {
    text.chars().map(plain).collect()
}

/// Whether `c` may stand in a name or a number.
pub(crate) fn is_of_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(crate) fn commas(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

/// What follows `part`, which is a part of `text`.
pub(crate) fn after<'a>(text: &'a str, part: &str) -> &'a str {
    &text[part.as_ptr().addr() - text.as_ptr().addr() + part.len()..]
}

/// The place where `rest`, which is a part of `text`, starts.
pub(crate) fn place(text: &str, rest: &str) -> Place {
    let mut cursor = Cursor::START;
    text[..rest.as_ptr().addr() - text.as_ptr().addr()].chars().for_each(|c| cursor.pass(c));
    cursor.place
}

/// An error at the start of `rest`, which is a part of `text`.
pub(crate) fn fault(text: &str, rest: &str, cause: impl Into<Message>) -> Error {
    Error::input(cause).at(place(text, rest))
}

/// A whole number as people and programs write it: spreadsheets and NumPy give 30 as `30.0` or
/// `3.000e+01`.
pub(crate) fn whole_number(word: &str) -> Option<u64> {
    if let Ok(number) = word.parse() {
        return Some(number);
    }
    let word = word.starts_with(|c| matches!(plain(c), '0'..='9' | '+')).then(|| folded(word))?;
    let (digits, power) = word.split_once(['e', 'E']).unwrap_or((&word, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = power.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
}

/// A heading of a problem's sample, which is easily copied along with the numbers under it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heading {
    Input,
    Output,
}

impl Heading {
    pub fn of(line: &str) -> Option<Self> {
        let line = folded(line).to_lowercase();
        let mut letters = line.replace(|c: char| !c.is_alphabetic(), "");
        for filler in ["samples", "sample", "examples", "example", "copy", "样例", "示例", "复制"]
        {
            letters = letters.replace(filler, "");
        }
        let is_titled = !line.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        match &letters[..] {
            _ if !is_titled || numbers.count() > 1 || !line.contains(char::is_alphabetic) => None,
            "" | "input" | "输入" => Some(Self::Input),
            "output" | "输出" => Some(Self::Output),
            _ => None,
        }
    }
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

/// The one name that `word` is a slip for, if any is that near. A name with other digits is another
/// thing, however few edits away.
pub(crate) fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (word, digits) =
        (word.to_lowercase(), |text: &str| text.replace(|c: char| !c.is_numeric(), ""));
    let len = word.chars().count();
    let distance = |name: &str| match name.to_lowercase() {
        name if len > 64 || digits(&name) != digits(&word) => None,
        name if len >= 3 && name.starts_with(&word) => Some(1),
        name => Some(strsim::damerau_levenshtein(&word, &name)),
    };
    let most = (len / 3).clamp(1, 2).min(len.saturating_sub(1));
    let near = names.into_iter().filter_map(|name| Some((distance(name)?, name)));
    near.filter(|&(distance, _)| distance <= most)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// The one of `choices` that is called `name`. They are each a `what`.
pub(crate) fn choice<T: Copy>(name: &str, what: Message, choices: &[(&str, T)]) -> Result<T> {
    let wanted = folded(name).to_lowercase().replace('_', "-");
    choices.iter().find(|(known, _)| *known == wanted).map(|(_, chosen)| *chosen).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        Error::input(say!(no_such_choice, name = quote(name), what))
            .with_hint(say!(choices, names = names.join(", ")))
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

/// `text` with spaces after it, to fill `columns` of a terminal.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// Reads a tag such as `zh`, `zh-CN` or `en_US.UTF-8`.
impl FromStr for Locale {
    type Err = Error;

    fn from_str(tag: &str) -> Result<Self> {
        let language = tag.split(['-', '_', '.', '@']).next().unwrap_or(tag).trim();
        let is_named = |locale: &Self| {
            phrase!(language_names)
                .text(*locale)
                .split(' ')
                .any(|name| name.eq_ignore_ascii_case(language))
        };
        if let Some(named) = Self::all().find(is_named) {
            return Ok(named);
        }
        let known: Vec<_> = Self::all().map(|locale| (locale.tag(), locale)).collect();
        choice(language, say!(a_language), &known)
    }
}
