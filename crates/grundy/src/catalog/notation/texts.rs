//! A game's text: a rule or a name, with any lines of a problem around it.

use crate::base::Result;
use crate::base::text::{folded, is_of_word};
use crate::catalog::{Ruleset, is_bare_bash};
use crate::lang::{Key, Parameters, ProblemLines, Rule, Value};

#[derive(Clone, Debug)]
pub(crate) struct GameText {
    /// A rule, or else the name of a built-in game, whose arguments may be parameters.
    pub text: String,
    pub is_rule: bool,
    pub file: Option<String>,
    pub lines: ProblemLines,
}

impl GameText {
    pub fn named(name: &str) -> Self {
        let text = if is_bare_bash(name) { "bash:m".into() } else { folded(name) };
        Self { text, is_rule: false, file: None, lines: ProblemLines::default() }
    }

    pub fn written(text: &str, file: Option<&str>) -> Result<Self> {
        let (lines, text) = ProblemLines::split(text, file)?;
        Ok(match lines.get(Key::Game).map(|game| Self::named(game.text())) {
            Some(game) => Self { lines, ..game },
            None => Self { text, is_rule: true, file: file.map(String::from), lines },
        })
    }

    /// The name of a built-in game, with the values of `parameters` in it.
    pub fn name_with(&self, parameters: &Parameters) -> Option<String> {
        (!self.is_rule).then(|| with_arguments(&self.text, parameters).0)
    }

    /// The game with these parameters, and the names of those that it uses.
    pub fn game(&self, parameters: &Parameters) -> Result<(Ruleset, Vec<String>)> {
        let (game, mut used) = if self.is_rule {
            let rule = Rule::parse(&self.text, self.file.as_deref(), parameters)?;
            let used = rule.uses.iter().map(|((name, _), _)| name.clone()).collect();
            (Ruleset::from_rule(rule), used)
        } else {
            let (name, used) = with_arguments(&self.text, parameters);
            (name.parse()?, used)
        };
        let mut seen = hashbrown::HashSet::new();
        used.retain(|name: &String| seen.insert(name.clone()));
        let is_misere = self.lines.get(Key::Misere).is_some() && !game.is_misere();
        Ok((if is_misere { game.played_misere() } else { game }, used))
    }
}

/// A game's name with the values of the parameters after its colon, and their names.
fn with_arguments(name: &str, parameters: &Parameters) -> (String, Vec<String>) {
    let (mut filled, mut used) = (String::new(), Vec::new());
    for piece in name.split_inclusive(|c| !is_of_word(c)) {
        let word = piece.trim_end_matches(|c| !is_of_word(c));
        let given = parameters.iter().find(|(known, _)| known == word && filled.contains(':'));
        filled += &match given {
            Some((_, Value::Number(number))) => number.to_string(),
            Some((_, Value::Many(given))) => {
                given.numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
            }
            _ => word.into(),
        };
        filled += &piece[word.len()..];
        used.extend(given.map(|(name, _)| name.clone()));
    }
    (filled, used)
}
