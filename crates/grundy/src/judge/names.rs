//! Finds a format by any usual spelling of its name, or says what may have been meant.

use super::formats::{FORMATS, Format};
use crate::base::text::{folded, nearest, quote};
use crate::base::{Error, Message, Result};
use crate::catalog::{BuiltIn, after_misere};

const JUDGES: [(&str, &str); 6] = [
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

pub(super) fn find(name: &str) -> Result<&'static Format> {
    let wanted = key(name);
    FORMATS.iter().find(|format| key(format.name) == wanted).ok_or_else(|| {
        Error::input(say!(no_such_format, name = quote(name))).with_hint(advice(name, &wanted))
    })
}

fn advice(name: &str, wanted: &str) -> Message {
    let names = |test: &dyn Fn(&Format) -> bool| {
        FORMATS
            .iter()
            .filter(|format| test(format))
            .map(|format| format.name)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let (prefix, normal) = after_misere(name).map_or(("", name), |normal| ("misere-", normal));
    let game = BuiltIn::stem_of(normal.split(':').next().unwrap_or(normal))
        .map(|stem| format!("{prefix}{stem}"));
    let of_game = names(&|format| Some(format.game) == game.as_deref());
    let numbered = names(&|format| format.name.rsplit(['-', 'P']).next() == Some(wanted));
    // A problem of the same number on another judge is another problem.
    let near = nearest(name, FORMATS.iter().map(|format| format.name))
        .filter(|near| near[..1] == *wanted.get(..1).unwrap_or(""));
    match near {
        _ if !of_game.is_empty() => say!(formats_of_game, of_game),
        _ if !numbered.is_empty() => {
            say!(name_the_judge, numbered)
        }
        Some(near) => say!(nearest_format, near),
        None => say!(formats_are, names = names(&|_| true)),
    }
}
