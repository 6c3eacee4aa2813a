//! A message's text with gaps: `{name}` is an argument, `{name|one|many}` is the first word if that
//! argument is 1 and otherwise the second, and `{{` and `}}` are braces.

use unicode_width::UnicodeWidthChar;

pub(crate) enum Piece<'a> {
    Text(&'a str),
    Gap { name: &'a str, words: Option<(&'a str, &'a str)> },
}

pub(crate) fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, length) = match rest.find(['{', '}']).unwrap_or(rest.len()) {
            0 if rest.starts_with("{{") || rest.starts_with("}}") => (Piece::Text(&rest[..1]), 2),
            0 => {
                let inside = rest.get(1..)?.split_once('}')?.0;
                let (name, words) = inside.split_once('|').unwrap_or((inside, ""));
                (Piece::Gap { name, words: words.split_once('|') }, inside.len() + 2)
            }
            length => (Piece::Text(&rest[..length]), length),
        };
        rest = &rest[length..];
        Some(piece)
    })
}

pub(super) fn fill<'a>(
    template: &'a str,
    is_closed_up: bool,
    argument: impl Fn(&str) -> &'a str,
) -> String {
    let is_wide = |c: Option<char>| c.and_then(UnicodeWidthChar::width) == Some(2);
    let (mut text, mut was_gap) = (String::new(), false);
    for piece in pieces(template) {
        let is_gap = matches!(piece, Piece::Gap { .. });
        let mut next = match piece {
            Piece::Text(next) => next,
            Piece::Gap { name, words: None } => argument(name),
            Piece::Gap { name, words: Some((one, _)) } if argument(name) == "1" => one,
            Piece::Gap { words: Some((_, many)), .. } => many,
        };
        // Chinese sets a number off with spaces, but not an argument that is Chinese too.
        if is_closed_up && is_wide(next.trim_start_matches(' ').chars().next()) {
            let before = text.strip_suffix(' ').filter(|_| !was_gap).unwrap_or(&text);
            if is_wide(before.chars().next_back()) {
                text.truncate(before.len());
                next = next.strip_prefix(' ').filter(|_| !is_gap).unwrap_or(next);
            }
        }
        text += next;
        was_gap = is_gap;
    }
    text
}

/// The runs of text between the gaps of a template.
pub(crate) fn wording(template: &str) -> Vec<String> {
    pieces(template).fold(vec![String::new()], |mut runs, piece| {
        match (piece, runs.last_mut()) {
            (Piece::Text(text), Some(last)) => *last += text,
            _ => runs.push(String::new()),
        }
        runs
    })
}
