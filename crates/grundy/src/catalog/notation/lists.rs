//! The positions of a rule on lists, bags, text or grids, as they are typed.

use super::numbers::Size;
use super::{MAX_FILE_BYTES, Notation};
use crate::base::text::{folded, plain, quote};
use crate::base::{Error, Message, Result};
use crate::catalog::Ruleset;
use crate::catalog::position::Position;
use crate::engines::board::{check_sides, sides};
use crate::lang::{Field, Schema, looks_numeric};
use crate::math::Natural;

const MAX_LETTERS: usize = 5_000_000;

fn unfit(text: &str, schema: &Schema) -> Error {
    Error::input(say!(not_of_shape, text = quote(text), wanted = schema.wanted()))
}

/// What stands between a pair of double quotes.
fn unquoted(word: &str) -> Option<&str> {
    let is_quote = |c: char| plain(c) == '"' || "“”".contains(c);
    word.strip_prefix(is_quote)?.strip_suffix(is_quote)
}

fn letters(word: &str) -> Result<Vec<Natural>> {
    let refuse = |cause: Message| Err(Error::input(cause));
    match word.chars().map(plain).find(|c| c.is_control()) {
        Some(c) => refuse(say!(text_has_control, found = quote(&c.to_string()))),
        None if word.chars().nth(MAX_LETTERS).is_some() => {
            refuse(say!(text_too_long, most = MAX_LETTERS))
        }
        None => Ok(word.chars().map(|c| u32::from(plain(c)).into()).collect()),
    }
}

impl Notation<'_> {
    /// The position that `words` give, where it has this `schema`.
    pub(super) fn listed(
        &self,
        game: &Ruleset,
        schema: &Schema,
        words: &[&str],
        size: &mut Size,
    ) -> Result<Position> {
        if words.is_empty() {
            let hint = say!(rule_needs, wanted = schema.wanted());
            return Err(Error::input(say!(no_position_after, game)).with_hint(hint));
        } else if schema.is_grid {
            let grids =
                words.iter().map(|word| self.in_word(word, |text| grid(game, text, schema)));
            return grids.collect::<Result<Vec<_>>>().map(Position::sum);
        }
        let whole = |text: &str, is_file: bool, size: &mut Size| match schema.fields[..] {
            [_] if schema.is_text(0)
                || !(looks_numeric(text) || is_file && text.starts_with('#')) =>
            {
                Position::new(game.on_text(), letters(unquoted(text).unwrap_or(text))?)
            }
            [_] => {
                let mut numbers = Vec::new();
                let may_be_text = !is_file && text.contains(char::is_alphabetic);
                size.read_list(text, is_file, &mut numbers).map_err(|error| match may_be_text {
                    true => error.with_hint(say!(quote_the_text)),
                    false => error,
                })?;
                Position::new(game.clone(), numbers)
            }
            _ => tuple(game, text, schema, size),
        };
        match words {
            [word] => self.in_word(word, |text| whole(text, word.starts_with(['@', '＠']), size)),
            _ if schema.fields.len() > 1 => whole(&words.join(" "), false, size),
            _ if schema.is_text(0) || unquoted(&words.join(" ")).is_some() => {
                let text = words.join(" ");
                let hint = say!(text_is_one_word);
                unquoted(&text).ok_or_else(|| unfit(&text, schema).with_hint(hint))?;
                whole(&text, false, size)
            }
            _ => Position::new(game.clone(), self.numbers(game, words, size)?),
        }
    }

    /// What `read` makes of a word, or of the file that it names.
    fn in_word(&self, word: &str, read: impl FnOnce(&str) -> Result<Position>) -> Result<Position> {
        let Some(path) = word.strip_prefix(['@', '＠']) else { return read(word) };
        let text = self.read(path, MAX_FILE_BYTES);
        let blank = |c| plain(c).is_whitespace();
        let position = text.and_then(|text| {
            let position = read(text.trim_matches(blank))?;
            // A failed export leaves an empty file, which must not pass for an empty list.
            match position.len() == 0
                && !["()", "[]", "{}", "\"\""].iter().any(|empty| text.contains(empty))
            {
                true => {
                    Err(Error::input(say!(file_has_no_member)).with_hint(say!(how_to_write_empty)))
                }
                false => Ok(position),
            }
        });
        position.map_err(|error| error.in_file(path))
    }
}

fn grid(game: &Ruleset, text: &str, schema: &Schema) -> Result<Position> {
    let (rows, columns, cells) = match sides(text).transpose()? {
        Some((rows, columns)) => {
            check_sides(rows, columns)?;
            (rows, columns, ".".repeat(rows * columns))
        }
        None => {
            let picture = folded(unquoted(text).unwrap_or(text)).replace(' ', "");
            let rows: Vec<&str> =
                picture.split(['/', '|', '\n', '\r']).filter(|row| !row.is_empty()).collect();
            let first =
                rows.first().ok_or_else(|| Error::input(say!(empty_picture)))?.chars().count();
            let is_known = |c: char| {
                game.rule()
                    .is_some_and(|rule| rule.letters.iter().flatten().any(|&x| x == c as i64))
            };
            if picture.chars().any(|c| c.is_ascii_digit() && !is_known(c))
                && unquoted(text).is_none()
            {
                return Err(unfit(text, schema));
            } else if let Some(at) = rows.iter().position(|row| row.chars().count() != first) {
                let cause = say!(row_of_picture, row = at + 1);
                return Err(Error::input(say!(
                    because,
                    what = cause,
                    cause = say!(uneven_rows, first)
                )));
            }
            check_sides(rows.len(), first)?;
            (rows.len(), first, rows.concat())
        }
    };
    Position::new(game.clone(), [vec![rows.into(), columns.into()], letters(&cells)?].concat())
}

/// `({1, 2}, 0)`, with or without the outer brackets.
fn tuple(game: &Ruleset, text: &str, schema: &Schema, size: &mut Size) -> Result<Position> {
    let plain = folded(text).replace(['“', '”'], "\"").replace('【', "[").replace('】', "]");
    let mut items = items(&plain).ok_or_else(|| unfit(text, schema))?;
    if let [whole] = items[..] {
        items = inside(whole).and_then(self::items).ok_or_else(|| unfit(text, schema))?;
    }
    let (mut fields, mut has_text) = (Vec::new(), false);
    if items.len() != schema.fields.len() {
        return Err(unfit(text, schema));
    }
    for (at, (item, field)) in items.into_iter().zip(&schema.fields).enumerate() {
        let mut members = Vec::new();
        match (field, inside(item)) {
            (Field::Number, None) => members.push(crate::math::parse_number(item)?),
            (Field::Number, _) => return Err(unfit(text, schema)),
            (_, Some(list)) if !list.contains(['(', '[', '{']) => {
                size.read_list(&format!("({list})"), false, &mut members)?
            }
            _ if schema.is_text(at) || !looks_numeric(item) => {
                (members, has_text) = (letters(unquoted(item).unwrap_or(item))?, true);
            }
            _ => return Err(unfit(text, schema)),
        }
        fields.push(members);
    }
    Position::new(if has_text { game.on_text() } else { game.clone() }, schema.join(&fields))
}

fn inside(item: &str) -> Option<&str> {
    [('(', ')'), ('[', ']'), ('{', '}')]
        .iter()
        .find_map(|&(open, close)| item.strip_prefix(open)?.strip_suffix(close))
}

/// What commas and spaces part, outside brackets and quotes, if those are closed.
fn items(text: &str) -> Option<Vec<&str>> {
    let (mut depth, mut is_quoted) = (0, false);
    let items = text.split(|c: char| {
        is_quoted ^= c == '"';
        depth +=
            i32::from(!is_quoted) * (i32::from("([{".contains(c)) - i32::from(")]}".contains(c)));
        depth == 0 && !is_quoted && (c == ',' || c.is_whitespace())
    });
    let items = items.filter(|item| !item.is_empty()).collect();
    (depth == 0 && !is_quoted).then_some(items)
}
