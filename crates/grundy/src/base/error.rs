//! The one error type.

use std::{fmt, io};

use crate::base::{Locale, Message, ToMessage};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer: the cause, and where they are known, the place and a way to mend it.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    locale: Locale,
    message: Message,
    file: Option<String>,
    place: Option<Place>,
    excerpt: Option<String>,
    hint: Option<Message>,
    source: Option<io::Error>,
}

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or past a stated limit.
    Input,
    /// The budget's time ran out.
    Time,
    /// The work needs more memory than the budget, or the machine, allows.
    Memory,
    /// No known method reaches the answer, whatever the budget.
    OutOfReach,
    /// The caller cancelled the work.
    Cancelled,
    /// Reading or writing failed; [`source`](std::error::Error::source) is the [`io::Error`].
    Io,
}

impl ErrorKind {
    /// Whether the caller must mend the input or a file. Otherwise the question is sound, and its
    /// answer was not reached.
    pub fn is_of_input(self) -> bool {
        matches!(self, Self::Input | Self::Io)
    }

    /// Whether the work met a limit, of the budget or of its method.
    pub(crate) fn is_limit(self) -> bool {
        matches!(self, Self::Time | Self::Memory | Self::OutOfReach)
    }
}

/// A place in a text. Lines and columns count from 1, and a column is one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The line.
    pub line: u64,
    /// The column.
    pub column: u64,
}

impl Error {
    /// An error of the given kind. A [`Game`](crate::Game) may return one of its own.
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            kind,
            locale: Locale::ENGLISH,
            message,
            file: None,
            place: None,
            excerpt: None,
            hint: None,
            source: None,
        }))
    }

    pub(crate) fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// A failure to read or write; `what` says which, as in "cannot read the input".
    pub fn io(what: impl fmt::Display, source: io::Error) -> Self {
        Self::failed(what.to_string(), source)
    }

    /// As [`io`](Self::io), in each language of `what`.
    pub fn failed(what: impl Into<Message>, source: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, say!(because, what = what.into(), cause = source));
        error.0.source = Some(source);
        error
    }

    /// The same error, which displays, hints and serializes in `locale`.
    #[must_use]
    pub fn in_locale(mut self, locale: Locale) -> Self {
        self.0.locale = locale;
        self
    }

    /// Adds advice on how to mend the fault.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<Message>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Names the file that the fault is in.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file = Some(file.to_string());
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// With the words and the place of `other`, and all else of its own.
    pub(crate) fn told_as(mut self, other: Self) -> Self {
        (self.0.message, self.0.place, self.0.file) =
            (other.0.message, other.0.place, other.0.file);
        self
    }

    /// With the page's own wording of a hint that was written for the command.
    pub(crate) fn for_page(mut self) -> Self {
        self.0.hint = self.0.hint.take().map(|hint| hint.variant("page_for_").unwrap_or(hint));
        self
    }

    pub(crate) fn showing(mut self, excerpt: String) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    /// The line of a rule that has the fault, and under it a line that marks the place.
    pub fn excerpt(&self) -> Option<&str> {
        self.0.excerpt.as_deref()
    }

    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where in the input the fault lies.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// Advice on how to mend the fault. It is not part of the displayed text.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_ref().map(|hint| hint.text(self.0.locale))
    }
}

impl ToMessage for Error {
    fn to_message(&self) -> Message {
        let what = match (&self.0.file, self.0.place) {
            (Some(file), Some(place)) => say!(place_in_file, file, place),
            (Some(file), None) => file.into(),
            (None, Some(place)) => place.to_message(),
            (None, None) => return self.0.message.clone(),
        };
        say!(because, what, cause = self.0.message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_message().text(self.0.locale))
    }
}

/// The system's own words are English, so another language has its own for the usual failures.
impl ToMessage for io::Error {
    fn to_message(&self) -> Message {
        if let Some(own) = self.get_ref().and_then(|inner| inner.downcast_ref::<Message>()) {
            return own.clone();
        }
        let usual = match self.kind() {
            io::ErrorKind::NotFound => say!(io_not_found),
            io::ErrorKind::PermissionDenied => say!(io_denied),
            io::ErrorKind::IsADirectory => say!(io_is_folder),
            io::ErrorKind::NotADirectory => say!(io_no_folder),
            io::ErrorKind::StorageFull => say!(io_full),
            io::ErrorKind::AddrInUse => say!(io_port_in_use),
            _ => return self.to_string().into(),
        };
        Message::each(|locale| match locale {
            Locale::ENGLISH => self.to_string(),
            _ => usual.text(locale).into(),
        })
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_ref().map(|source| source as _)
    }
}

impl ToMessage for Place {
    fn to_message(&self) -> Message {
        say!(place, line = self.line, column = self.column)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_message().fmt(f)
    }
}
