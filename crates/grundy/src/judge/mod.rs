//! Stands in for an accepted program on a contest judge.

mod cases;
mod formats;
mod kernel;
mod kit;
mod layout;
mod library;
mod names;
mod problem;
mod program;
mod ready;
mod recipe;
mod running;
mod shapes;
mod stream;

use std::fmt;
use std::io::{Read, Write};
use std::sync::Arc;

use formats::{FORMATS, Format};
pub use kit::{Failure, Generated, Run, Stress, StressReport};
pub use library::ProblemFile;
pub use problem::Problem;
use problem::setup::Setup;
use problem::truth::Truth;
pub use program::Program;

use crate::base::{Budget, Locale, Message, Result};
use crate::catalog::Notation;
use crate::math::Natural;

/// The members of each name of the input, of which a number has one. In a format that has a reader
/// of its own, they are its rows without their counts.
type Case = Vec<Vec<Natural>>;

/// Answers the input of one contest problem, as an accepted program would.
///
/// It streams, so memory does not grow with the input, and it writes each answer before it waits
/// for more. Numbers past the judge's own bounds get the exact answer.
#[derive(Clone)]
pub struct Judge {
    name: String,
    reading: Reading,
    budget: Budget,
    interactive: bool,
    conjecture: bool,
}

#[derive(Clone)]
enum Reading {
    /// A format that has a reader of its own.
    Own(&'static Format),
    Stated(Arc<Setup>),
}

/// What a run of a [`Judge`] did besides answering.
#[derive(Clone, Debug)]
pub struct JudgeReport {
    cases: u64,
    warnings: Vec<String>,
    messages: Vec<Message>,
}

impl JudgeReport {
    /// How many cases were answered.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// What looked wrong, but did not stop the run. Each names its place.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The same report, with its warnings in `locale`.
    #[must_use]
    pub fn in_locale(self, locale: Locale) -> Self {
        Self {
            warnings: self.messages.iter().map(|warning| warning.text(locale).into()).collect(),
            ..self
        }
    }
}

impl Judge {
    /// The judge for a format such as `hdu-1527`, or a problem of the [library](ProblemFile). Case
    /// and punctuation in the name do not matter.
    ///
    /// # Errors
    /// If there is no such format.
    pub fn new(format: &str) -> Result<Self> {
        let name = names::format(format)
            .map(|format| format.name)
            .or(names::file(format).map(|file| file.name()));
        Self::of(&Problem::new(name.ok_or_else(|| names::unknown(format))?, &Notation::new())?)
    }

    /// The judge for any problem.
    ///
    /// # Errors
    /// If it has no input format, or its lines do not fit each other or its game.
    pub fn of(problem: &Problem) -> Result<Self> {
        let text = &problem.family.text;
        let (name, reading) = match names::format(&problem.name).filter(|_| problem.has_own_reader)
        {
            Some(format) => (format.name.into(), Reading::Own(format)),
            None if !text.is_rule && text.lines.is_empty() => {
                return Err(names::unknown(&problem.name));
            }
            None => (problem.name.clone(), Reading::Stated(Arc::new(Setup::new(&problem.family)?))),
        };
        Ok(Self { name, reading, budget: Budget::new(), interactive: false, conjecture: false })
    }

    /// Whether a case that no exact method reaches in a moment may be answered by a conjectured law.
    /// A warning, a note or the [`Failure`] then says so.
    #[must_use]
    pub fn conjecture(mut self, conjecture: bool) -> Self {
        self.conjecture = conjecture;
        self
    }

    /// The names of the formats that have a reader of their own.
    pub fn formats() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().map(|format| format.name)
    }

    /// Sets the kernel, and the limits for the formats whose answers need a table.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// For input that a person types: ends after the last case, without waiting for more text.
    #[must_use]
    pub fn interactive(mut self, interactive: bool) -> Self {
        self.interactive = interactive;
        self
    }

    /// Reads cases from `input` and writes their answers to `output`. Neither needs a buffer.
    ///
    /// # Errors
    /// At the first fault in the input, with its place, once the answers before it are written.
    pub fn run(&self, mut input: impl Read, mut output: impl Write) -> Result<JudgeReport> {
        let has_text = match &self.reading {
            Reading::Own(_) => false,
            Reading::Stated(setup) => setup.format.items().any(|item| item.is_of_letters()),
        };
        let (cases, messages) = running::run(
            (&mut input, &mut output),
            (has_text, !self.interactive),
            &self.budget,
            |stream| match &self.reading {
                Reading::Own(format) => format.answer_all(stream),
                Reading::Stated(setup) => {
                    Truth::new(setup, self.conjecture, &self.budget).answer_all(stream)
                }
            },
        )?;
        Ok(JudgeReport { cases, warnings: Vec::new(), messages }.in_locale(Locale::ENGLISH))
    }
}

impl fmt::Debug for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Judge").field(&self.name).finish()
    }
}
