//! The fields of a request, and what they stand for.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::text::{folded, quote};
use crate::base::{Budget, Error, Locale, Message, Result, ToMessage};
use crate::catalog::{Notation, Position, Ruleset};
use crate::lang::is_rule;
use crate::math::{Natural, parse_number};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Question {
    pub game: String,
    pub set: String,
    pub position: String,
    pub misere: bool,
    pub losing: bool,
    pub upto: Amount,
    pub length: Amount,
    /// The moves so far, and whether grundy is to add one.
    pub moves: Vec<String>,
    pub reply: bool,
    /// Whether a scene is to have its verdict, which may take long.
    pub advice: bool,
    pub formula: String,
    pub range: String,
    pub heaps: Amount,
    pub start: String,
    #[serde(rename = "where")]
    pub condition: String,
    pub winning: bool,
    pub sum: String,
    #[serde(rename = "mod")]
    pub modulus: Amount,
    pub format: String,
    pub input: String,
    pub conjecture: bool,
    pub seed: Amount,
    pub language: String,
    #[serde(rename = "lang")]
    pub _lang: String,
    #[serde(skip)]
    pub locale: Locale,
}

/// A number, or one as it was typed, such as `10^5`. A blank is none.
#[derive(Default, Deserialize)]
pub(super) struct Amount(Value);

impl Amount {
    /// A fault names the `field`.
    pub fn read<T: TryFrom<Natural>>(&self, field: &Message) -> Result<Option<T>> {
        let text = match &self.0 {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let fault = |cause| Error::input(say!(because, what = field, cause));
        let read = |text| {
            let number = parse_number(text).map_err(|error| fault(error.to_message()))?;
            number.try_into().map_err(|_| fault(say!(amount_too_large, text = quote(text))))
        };
        given(&text).map(read).transpose()
    }
}

/// A field's text, unless it is blank.
pub(super) fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

impl Question {
    pub fn notation(&self, budget: &Budget) -> Result<Notation<'static>> {
        let notation = Notation::new().budget(budget.clone());
        given(&self.set).into_iter().try_fold(notation, Notation::set)
    }

    pub fn ruleset(&self, budget: &Budget) -> Result<Ruleset> {
        self.notation(budget)?.game(&self.game).map_err(|error| self.explained(error))
    }

    pub fn position(&self, budget: &Budget) -> Result<Position> {
        let count = self.position.split_whitespace().count();
        budget.take_in(64 * count, phrase!(unit_numbers), 0)?;
        // The hints give a position with its game, and it may be pasted so.
        let mut own = words(&self.position).into_iter().peekable();
        own.next_if(|first| first == self.game.trim() && first.starts_with(char::is_alphabetic));
        let words = [self.game.clone()].into_iter().chain(own);
        self.notation(budget)?.position(words).map_err(|error| self.explained(error))
    }

    pub fn upto(&self) -> Result<Option<u64>> {
        self.upto.read(phrase!(page_upto))
    }

    pub fn length(&self) -> Result<Option<usize>> {
        self.length.read(phrase!(page_length))
    }

    /// With a better hint, if the field of the game holds a position too.
    fn explained(&self, error: Error) -> Error {
        let is_game = |text: &str| text.parse::<Ruleset>().is_ok();
        match self.game.trim().split_once(char::is_whitespace) {
            Some((game, rest)) if !is_rule(&self.game) && !is_game(&self.game) && is_game(game) => {
                error.with_hint(say!(
                    game_field_has_position,
                    game = quote(game),
                    position = quote(rest.trim())
                ))
            }
            _ => error,
        }
    }
}

/// The words of a position, in which `10^100 + 5` is one number. A `+` before a game makes a sum.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut rest) = (Vec::<String>::new(), text.split_whitespace().peekable());
    while let Some(word) = rest.next() {
        let is_operator = ["+", "-", "*", "^", "**", "×"].contains(&&*folded(word));
        let joined = words.last().zip(rest.peek()).filter(|(_, next)| {
            is_operator && parse_number(next).is_ok() && next.parse::<Ruleset>().is_err()
        });
        match joined
            .map(|(last, next)| format!("{last}{word}{next}"))
            .filter(|joined| parse_number(joined).is_ok())
        {
            Some(joined) => {
                rest.next();
                words.pop();
                words.push(joined);
            }
            None => words.push(word.into()),
        }
    }
    words
}

/// The fields of both as one object. What can be large goes straight to text, with no tree between.
pub(super) fn answer(small: Value, large: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Both<T> {
        #[serde(flatten)]
        small: Value,
        #[serde(flatten)]
        large: T,
    }
    serde_json::to_string(&Both { small, large }).unwrap_or_default()
}
