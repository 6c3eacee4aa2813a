//! A rule's text, and errors that point into it.

use unicode_width::UnicodeWidthChar;

use crate::base::text::{fault, folded, plain};
use crate::base::{Error, Message};

/// The longest rule.
pub(crate) const MAX_BYTES: usize = 1 << 16;

/// Whether `word` is a rule and not the name of a game.
pub(crate) fn is_rule(word: &str) -> bool {
    let word = folded(word);
    ["->", "→", "=>", "-》", "—》", "—>", " for "].iter().any(|mark| word.contains(mark))
}

/// A line of a rule without its comment. Within a string, `#` is a character.
pub(crate) fn uncommented(line: &str) -> &str {
    let mut open = None;
    let is_comment = |c: char| {
        match (open, quote_mark(c)) {
            (None, mark) => open = mark,
            (_, mark) => open = open.filter(|_| open != mark),
        }
        open.is_none() && plain(c) == '#'
    };
    line.split(is_comment).next().unwrap_or(line)
}

/// The plain quotation mark that `c` is typed for.
pub(super) fn quote_mark(c: char) -> Option<char> {
    match plain(c) {
        '"' | '“' | '”' => Some('"'),
        '\'' | '‘' | '’' => Some('\''),
        _ => None,
    }
}

/// A run of bytes in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub text: String,
    pub file: Option<String>,
}

impl Source {
    pub fn whole(&self) -> Span {
        Span { start: 0, end: self.text.len() }
    }

    pub fn at(&self, span: Span) -> &str {
        &self.text[span.start..span.end]
    }

    /// An error that shows its line, with `span` marked.
    pub fn error(&self, span: Span, message: impl Into<Message>) -> Error {
        /// Characters shown on each side of the mark's start.
        const REACH: usize = 70;
        let (before, after) = self.text.split_at(span.start);
        let is_inside = |c: &char| !matches!(c, '\n' | '\r');
        let visible = |c: char| if c.width().is_some_and(|width| width > 0) { c } else { ' ' };
        let mut lead: Vec<char> = before.chars().rev().take_while(is_inside).take(REACH).collect();
        lead.retain(|&c| c != '\u{feff}');
        let lead: String = lead.into_iter().rev().map(visible).collect();
        let rest = || after.chars().take_while(is_inside).take(REACH).map(visible);
        let marked = rest().take(self.at(span).chars().count());
        let width =
            |text: &mut dyn Iterator<Item = char>| text.flat_map(|c| c.width()).sum::<usize>();
        let excerpt = format!(
            "{}\n{}{}",
            format!("{lead}{}", rest().collect::<String>()).trim_end(),
            " ".repeat(width(&mut lead.chars())),
            "^".repeat(width(&mut { marked }).max(1)),
        );
        let error = fault(&self.text, after, message).showing(excerpt);
        self.file.iter().fold(error, Error::in_file)
    }
}
