//! A contest problem: a game, an input format, its bounds and the lines to print.

pub(super) mod answers;
pub(super) mod bounds;
pub(super) mod format;
mod instance;
pub(super) mod measure;
pub(super) mod placing;
pub(super) mod reading;
pub(super) mod setup;
mod slips;
pub(super) mod truth;
pub(super) mod way;

use setup::{Family, Setup};

use super::names;
use crate::base::{Message, Result};
use crate::catalog::{GameText, Notation, Ruleset, check_used, graph_game};
use crate::lang::Key;

/// A game with an input format. A [`Judge`](crate::Judge) answers it, and it can be written as a
/// [program](Self::program). `docs/judge.md` explains each line.
///
/// ```
/// use grundy::{Judge, Notation, Problem};
///
/// let problem = Problem::new("bash:m", &Notation::new())?.input("T {n m}").win("A").lose("B");
/// let mut answers = Vec::new();
/// Judge::of(&problem)?.run("2\n23 2\n4 3\n".as_bytes(), &mut answers)?;
/// assert_eq!(answers, b"A\nB\n");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) family: Family,
    /// The word that gave it.
    pub(super) name: String,
    /// A built-in format has one for as long as no line is changed.
    pub(super) has_own_reader: bool,
}

impl Problem {
    /// The problem that `word` gives: one of the [library](crate::ProblemFile), or a game as for
    /// [`Notation::game`] with any lines that its text has.
    ///
    /// # Errors
    /// If a file cannot be read, or has a line twice. Other faults show when it is used.
    pub fn new(word: &str, notation: &Notation) -> Result<Self> {
        let is_graph =
            word.split_once([':', '：']).is_some_and(|(name, _)| graph_game(name).is_some());
        let is_name = !is_graph && !word.contains(['.', '>', '→', '\n']);
        let text = match names::file(word).filter(|_| is_name) {
            Some(file) => GameText::written(file.text(), Some(file.name()))?,
            None => notation.text(word)?,
        };
        let (graph, fixed) =
            (is_graph.then(|| notation.game(word)).transpose()?, notation.parameters.clone());
        let has_own_reader = is_name && fixed.is_empty() && names::format(word).is_some();
        Ok(Self { family: Family { text, fixed, graph }, name: word.into(), has_own_reader })
    }

    fn with(mut self, key: Key, text: Option<&str>) -> Self {
        if let Some(text) = text {
            self.family.text.lines.set(key, text);
            self.has_own_reader = false;
        }
        self
    }

    /// Sets the input format, such as `T {n a[n]}`. Here and below, `None` changes nothing.
    #[must_use]
    pub fn input<'a>(self, format: impl Into<Option<&'a str>>) -> Self {
        self.with(Key::Input, format.into())
    }

    /// Sets the bounds, such as `1 <= n <= 10^9, sum(n) <= 2e5`.
    #[must_use]
    pub fn bounds<'a>(self, bounds: impl Into<Option<&'a str>>) -> Self {
        self.with(Key::Bounds, bounds.into())
    }

    /// Says how the input's names make the position, as in `n, n - 1`.
    #[must_use]
    pub fn position<'a>(self, position: impl Into<Option<&'a str>>) -> Self {
        self.with(Key::Position, position.into())
    }

    /// Sets the line for a win. It may hold `{case}`, `{value}` and `{count}`.
    #[must_use]
    pub fn win<'a>(self, line: impl Into<Option<&'a str>>) -> Self {
        self.with(Key::Win, line.into())
    }

    /// Sets the line for a loss.
    #[must_use]
    pub fn lose<'a>(self, line: impl Into<Option<&'a str>>) -> Self {
        self.with(Key::Lose, line.into())
    }

    /// Sets the line for a draw.
    #[must_use]
    pub fn draw<'a>(self, line: impl Into<Option<&'a str>>) -> Self {
        self.with(Key::Draw, line.into())
    }

    /// Makes whoever cannot move win, if `misere`.
    #[must_use]
    pub fn misere(self, misere: bool) -> Self {
        self.with(Key::Misere, misere.then_some(""))
    }

    /// Whether it has an input format.
    pub fn has_input(&self) -> bool {
        self.family.text.lines.get(Key::Input).is_some()
    }

    /// Its game, in which the parameters that are not set are free.
    ///
    /// # Errors
    /// As for [`Notation::game`].
    pub fn game(&self) -> Result<Ruleset> {
        if let Some(format) = names::format(&self.name).filter(|_| !self.has_input()) {
            return Err(names::no_file(format));
        }
        match self.family.game(Vec::new()) {
            Ok((game, used)) => check_used(&self.family.fixed, &used).map(|()| game),
            Err(error) if self.family.is_open()? => {
                self.family.as_rule(&Vec::new(), &[]).ok().flatten().ok_or(error)
            }
            Err(error) => Err(error),
        }
    }

    /// What is legal but may not be meant, in its rule, its graph or its lines.
    pub fn warnings(&self) -> Vec<Message> {
        let setup = Setup::new(&self.family).ok();
        // A name that the input gives is meant, however it looks.
        let game = self.game().ok().map(|game| {
            match (&setup, game.rule().and_then(|rule| rule.misnamed())) {
                (Some(setup), Some(_)) => setup.sample.clone(),
                _ => game,
            }
        });
        game.iter().flat_map(Ruleset::slips).chain(setup.iter().flat_map(Setup::slips)).collect()
    }
}
