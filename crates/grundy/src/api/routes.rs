//! The page's questions, each one call of the library. None can name a file. `docs/page.md` lists them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::question::Question;
use crate::base::{Budget, Error, Locale, Result};

/// One of the questions that the page asks, in JSON. An [`Error`] serializes as the page expects it.
///
/// ```
/// let route = grundy::Route::named("solve").expect("it is a route");
/// let answer = route.answer(br#"{"game": "nim", "position": "3 4 5"}"#, &grundy::Budget::new())?;
/// assert!(answer.contains(r#""winner":"first""#));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Route {
    answer: fn(&Question, &Budget) -> Result<String>,
    /// Whether any request will do, even an empty one.
    is_lenient: bool,
}

impl Route {
    /// `games`, `words`, `game`, `solve`, `play`, `scene`, `table`, `law`, `check`, `count`,
    /// `quotient`, `problems`, `judge`, `gen` or `program`.
    pub fn named(name: &str) -> Option<Self> {
        let answer: fn(&Question, &Budget) -> _ = match name {
            "games" => Question::games,
            "words" => |_, _| Ok(page_words()),
            "solve" => Question::solve,
            "play" => Question::play,
            "scene" => Question::scene,
            "game" => Question::game,
            "check" => Question::check,
            "count" => Question::count,
            "table" => Question::table,
            "law" => Question::law,
            "quotient" => Question::quotient,
            "problems" => Question::problems,
            "judge" => Question::judge,
            "gen" => Question::generate,
            "program" => Question::program,
            _ => return None,
        };
        Some(Self { answer, is_lenient: matches!(name, "games" | "problems" | "words") })
    }

    /// The answer to `request`, as a JSON object. Its words, and those of an error, are in the
    /// language of the field `lang`.
    ///
    /// # Errors
    /// If the request is not understood, or its question fails.
    pub fn answer(self, request: &[u8], budget: &Budget) -> Result<String> {
        #[derive(Deserialize)]
        struct Asked {
            lang: String,
        }
        let asked = serde_json::from_slice(request).map(|Asked { lang }| lang.parse());
        let locale = asked.ok().transpose()?.unwrap_or_default();
        let question = match serde_json::from_slice(request) {
            Err(_) if self.is_lenient => Ok(Question::default()),
            read => read.map_err(|error| {
                Error::input(say!(request_not_understood, error = error.to_string()))
            }),
        };
        question
            .and_then(|question| (self.answer)(&Question { locale, ..question }, budget))
            .map_err(|error| error.for_page().in_locale(locale))
    }
}

/// The page's own words, in every language.
fn page_words() -> String {
    let of = |locale: Locale| -> BTreeMap<_, _> {
        locale.family("page_").map(|(id, words)| (&id["page_".len()..], words)).collect()
    };
    json!(Locale::all().map(|locale| (locale.tag(), of(locale))).collect::<BTreeMap<_, _>>())
        .to_string()
}
