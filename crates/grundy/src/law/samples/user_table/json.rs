//! The JSON that `table` writes.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::cells::outcome;
use super::{Content, Reading};
use crate::base::text::quote;
use crate::base::{Error, Result};
use crate::catalog::Ruleset;
use crate::game::{Entry, Plan};
use crate::math::index;

#[derive(Deserialize)]
struct Written<'a> {
    game: String,
    upto: String,
    #[serde(borrow)]
    values: Option<Vec<Option<&'a str>>>,
    losing: Option<Vec<Position<'a>>>,
    complete: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Position<'a> {
    Heap(&'a str),
    Tuple(Vec<&'a str>),
}

fn number(word: &str) -> Result<u64> {
    word.parse().map_err(|_| Error::input(say!(not_a_number, text = quote(word))))
}

/// `None` if `text` is no JSON object with named fields.
pub(super) fn read(text: &str) -> Result<Option<Reading>> {
    let fields = serde_json::from_str::<std::collections::BTreeMap<String, IgnoredAny>>(text);
    if !fields.is_ok_and(|fields| fields.keys().any(|key| key.starts_with(char::is_alphabetic))) {
        return Ok(None);
    }
    let refusal = || Error::input(say!(json_is_no_table)).with_hint(say!(table_json_writes));
    let written: Written = serde_json::from_str(text).map_err(|_| refusal())?;
    let upto = number(&written.upto)?;
    Ok(Some(match (&written.values, &written.losing) {
        (Some(values), _) => Reading(written.entries(values, upto)?, say!(read_field_values)),
        (_, Some(losing)) => {
            let positions = losing.iter().map(|position| match position {
                Position::Heap(heap) => Ok(vec![number(heap)?]),
                Position::Tuple(numbers) => numbers.iter().copied().map(number).collect(),
            });
            let positions: Vec<Vec<u64>> = positions.collect::<Result<_>>()?;
            // A table that was cut short is whole up to the row of its last losing position.
            let reached = positions
                .last()
                .and_then(|last| last.first()?.checked_sub((last.len() > 1).into()));
            let upto = if written.complete { Some(upto) } else { reached };
            Reading(Content::Losing(positions, upto), say!(read_field_losing))
        }
        _ => return Err(refusal()),
    }))
}

impl Written<'_> {
    fn entries(&self, values: &[Option<&str>], upto: u64) -> Result<Content> {
        let side = index(upto).saturating_add(1);
        let arity = match self.complete {
            true => (1..=16).find(|&arity| side.checked_pow(arity as u32) == Some(values.len())),
            false => self.game.trim_matches('\'').parse().ok().map(|game: Ruleset| game.arity()),
        };
        let arity = arity.filter(|&arity| side.checked_pow(arity as u32).is_some());
        let arity = arity.ok_or_else(|| Error::input(say!(values_do_not_fill)))?;
        let plan = Plan { arity, side, ..Plan::line(values.len()) };
        let entry = |(at, word): (u64, &Option<&str>)| {
            let value = |word| number(word).map(|value| Entry::Value(value.min(u32::MAX.into())));
            let entry = word
                .map_or(Ok(Entry::Excluded), |word| outcome(word).map_or_else(|| value(word), Ok));
            Ok((plan.position(at).collect(), entry?))
        };
        (0..).zip(values).map(entry).collect::<Result<_>>().map(Content::Entries)
    }
}
