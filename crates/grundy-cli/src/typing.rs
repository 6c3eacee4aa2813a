//! A command line as a Chinese input method types it. No shell parts words at a full-width space,
//! and the two dashes of a flag come out long.

use std::ffi::OsString;
use std::path::Path;

const WIDE_SPACE: char = '\u{3000}';
/// Flags whose value may have spaces of its own.
const OF_FORMULAS: [&str; 3] = ["--losing", "--value", "--start"];

/// `arguments` as they are meant. Those after `--` are another program's, and stay as they are.
pub fn as_meant(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut meant: Vec<OsString> = Vec::new();
    let mut arguments = arguments.into_iter();
    for argument in arguments.by_ref() {
        let is_formula =
            meant.last().is_some_and(|last| OF_FORMULAS.iter().any(|flag| last == flag));
        match argument
            .to_str()
            .filter(|text| !text.is_ascii() && !meant.is_empty() && !is_file(text))
        {
            Some(text) => meant
                .extend(words(text, meant.len() == 1, is_formula).into_iter().map(OsString::from)),
            None => meant.push(quoted_signs(&argument).unwrap_or(argument)),
        }
        if meant.last().is_some_and(|last| last == "--") {
            break;
        }
    }
    meant.into_iter().chain(arguments).collect()
}

/// A row of signs such as `--++` is text, which no flag could be. Quotes say so to the parser.
fn quoted_signs(argument: &OsString) -> Option<OsString> {
    let text =
        argument.to_str().filter(|text| text.starts_with('-') && !["-", "--"].contains(text))?;
    text.chars().all(|c| "+-".contains(c)).then(|| format!("\"{text}\"").into())
}

fn is_file(text: &str) -> bool {
    let paths = [text, text.split_once([':', '：']).map_or(text, |(_, path)| path)];
    paths.iter().any(|path| Path::new(path.trim_start_matches('@')).exists())
}

/// The words of one argument. A rule or a formula stays whole, up to the next flag.
fn words(text: &str, starts_with_command: bool, mut is_whole: bool) -> Vec<String> {
    let is_rule = ["->", "→", "－＞", "》"].iter().any(|arrow| text.contains(arrow));
    let (mut words, mut is_open): (Vec<String>, _) = (Vec::new(), false);
    is_whole |= is_rule;
    for (at, piece) in text.split(WIDE_SPACE).filter(|piece| !piece.is_empty()).enumerate() {
        match (flag(piece), words.last_mut()) {
            (Some(flag), _) => {
                (is_whole, is_open) = (OF_FORMULAS.contains(&&flag[..]), false);
                words.push(flag);
            }
            (None, Some(last)) if is_open => *last += &format!(" {piece}"),
            (None, _) => {
                is_open = is_whole && !(starts_with_command && at == 0);
                words.push(piece.into());
            }
        }
    }
    words
}

/// `word` as a flag, if it is meant for one.
fn flag(word: &str) -> Option<String> {
    let rest = word.trim_start_matches(['-', '—', '–', '－']);
    let (name, value) =
        rest.split_once(['=', '＝']).map_or((rest, None), |(name, value)| (name, Some(value)));
    let narrow = |c: char| match c {
        '—' | '–' => '-',
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    };
    let (dashes, name) =
        (&word[..word.len() - rest.len()], name.chars().map(narrow).collect::<String>());
    let is_name = name.chars().all(|c| c.is_ascii_alphabetic() || "-è".contains(c));
    let is_flag = match name.len() {
        _ if !is_name || dashes.is_empty() => false,
        0 => dashes.chars().count() == 2,
        1 => "qhV".contains(&name),
        _ => dashes != "-" && dashes != "－",
    };
    let value = value.map(|value| format!("={value}")).unwrap_or_default();
    is_flag.then(|| format!("{}{name}{value}", if name.len() == 1 { "-" } else { "--" }))
}
