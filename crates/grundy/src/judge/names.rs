//! Finds a format by any usual spelling of its name, or says what may have been meant.

use super::formats::{FORMATS, Format};
use super::library::ProblemFile;
use crate::base::text::{folded, nearest, quote};
use crate::base::{Error, Message, Result};
use crate::catalog::{BuiltIn, after_misere};

const JUDGES: [(&str, &str); 8] = [
    ("codeforces", "cf"),
    ("atcoder", ""),
    ("洛谷", "luogu"),
    ("杭电", "hdu"),
    ("hdoj", "hdu"),
    ("北大", "poj"),
    ("pku", "poj"),
    ("lg", "luogu"),
];

fn key(name: &str) -> String {
    let key = folded(name).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let key = JUDGES.iter().fold(key, |key, (other, judge)| key.replacen(other, judge, 1));
    // Only Luogu's problems start with a P, and it is often left out.
    match key.strip_prefix("luogu").unwrap_or(&key).strip_prefix('p') {
        Some(number) if number.starts_with(|c: char| c.is_ascii_digit()) => {
            format!("luogu{number}")
        }
        _ => key,
    }
}

pub(super) fn format(name: &str) -> Option<&'static Format> {
    FORMATS.iter().find(|format| key(format.name) == key(name))
}

pub(super) fn file(name: &str) -> Option<ProblemFile> {
    ProblemFile::all().find(|file| key(file.name()) == key(name))
}

pub(super) fn unknown(name: &str) -> Error {
    Error::input(say!(no_such_format, name = quote(name))).with_hint(advice(name, &key(name)))
}

impl ProblemFile {
    /// The one called `name`, in any usual spelling.
    ///
    /// # Errors
    /// If there is none.
    pub fn named(name: &str) -> Result<Self> {
        file(name).ok_or_else(|| match format(name) {
            Some(format) => no_file(format),
            None => unknown(name),
        })
    }
}

pub(super) fn no_file(format: &Format) -> Error {
    Error::input(say!(format_has_no_file, name = format.name))
}

fn advice(name: &str, wanted: &str) -> Message {
    let (prefix, normal) = after_misere(name).map_or(("", name), |normal| ("misere-", normal));
    let game = BuiltIn::stem_of(normal.split(':').next().unwrap_or(normal))
        .map(|stem| format!("{prefix}{stem}"));
    let of_game = FORMATS.iter().filter(|format| Some(format.game) == game.as_deref());
    let of_game = of_game.map(|format| format.name).collect::<Vec<_>>().join(", ");
    let files = || ProblemFile::all().map(|file| file.name()).filter(|name| format(name).is_none());
    let all = || FORMATS.iter().map(|format| format.name).chain(files());
    let numbered = all()
        .filter(|name| name.rsplit(['-', 'P']).next() == Some(wanted))
        .collect::<Vec<_>>()
        .join(", ");
    // A problem of the same number on another judge is another problem.
    let near = nearest(name, all()).filter(|near| near[..1] == *wanted.get(..1).unwrap_or(""));
    match near {
        _ if !of_game.is_empty() => say!(formats_of_game, of_game),
        _ if !numbered.is_empty() => say!(name_the_judge, numbered),
        Some(near) => say!(nearest_format, near),
        None => say!(how_to_state_a_problem),
    }
}
