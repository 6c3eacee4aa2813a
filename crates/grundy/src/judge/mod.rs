//! Stands in for an accepted program on a contest judge.

mod cases;
mod formats;
mod kernel;
mod kit;
mod shapes;
mod stream;

use std::fmt;
use std::io::{Read, Write};

use formats::{FORMATS, Format, Framing};
pub use kit::{Failure, Run, Stress, StressReport};
use shapes::Field;
use stream::Stream;

use crate::text::{nearest, plain, quote};
use crate::{Budget, Error, Result};

/// Answers the input of one contest problem, as an accepted program would.
///
/// It streams, so memory does not grow with the input, and it writes each answer before it waits
/// for more. Numbers past the judge's own bounds get the exact answer.
#[derive(Clone)]
pub struct Judge {
    format: &'static Format,
    budget: Budget,
    interactive: bool,
}

/// What a run of a [`Judge`] did besides answering.
#[derive(Clone, Debug)]
pub struct JudgeReport {
    cases: u64,
    warnings: Vec<String>,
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
}

impl Judge {
    /// The judge for a format such as `hdu-1527`. Case and punctuation in the name do not matter.
    ///
    /// # Errors
    /// If there is no such format.
    pub fn new(format: &str) -> Result<Self> {
        let key = |name: &str| -> String {
            name.to_lowercase().chars().map(plain).filter(|c| c.is_alphanumeric()).collect()
        };
        match FORMATS.iter().find(|known| key(known.name) == key(format)) {
            Some(format) => Ok(Self { format, budget: Budget::new(), interactive: false }),
            None => {
                let near = nearest(&format.to_lowercase(), Self::formats()).unwrap_or_default();
                let all = Self::formats().collect::<Vec<_>>().join(", ");
                Err(Error::input(format!("there is no judge format called {}", quote(format)))
                    .with_hint(format!("the nearest is `{near}`; the formats are {all}")))
            }
        }
    }

    /// The names of all formats.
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
        let mut stream = Stream::new(&mut input, &mut output, &self.budget);
        let report = self.answer_all(&mut stream);
        stream.flush()?;
        report
    }

    fn answer_all(&self, stream: &mut Stream) -> Result<JudgeReport> {
        let Format { framing, shape, .. } = self.format;
        let promised = match framing {
            Framing::Counted => Some(stream.read(Field::any("the number of cases"))?),
            _ => None,
        };
        let most = promised.as_ref().map_or(u64::MAX, |count| count.try_into().unwrap_or(u64::MAX));
        let most = if *framing == Framing::Single { 1 } else { most };
        stream.case = 1;
        loop {
            stream.case += shape.answer_ready(stream, most - (stream.case - 1));
            if stream.case > most
                || (promised.is_none() && *framing != Framing::Single && stream.is_at_end()?)
            {
                break;
            }
            if *framing == Framing::UntilZero && stream.skip_zero()? {
                break;
            }
            shape.answer_one(stream).map_err(|error| match &promised {
                Some(count) if stream.has_ended() => {
                    let count = crate::number::Brief(count);
                    error.with_hint(format!("the first number promises {count} cases"))
                }
                _ => error,
            })?;
            if stream.is_closed {
                break;
            }
            stream.case += 1;
        }
        let last = match framing {
            Framing::Counted => "the last promised case",
            Framing::Single => "the one case",
            _ => "the closing 0",
        };
        let leftover = stream.leftover(!self.interactive)?;
        let warnings = leftover.map(|place| format!("{place}: the text after {last} was ignored"));
        Ok(JudgeReport { cases: stream.case - 1, warnings: warnings.into_iter().collect() })
    }
}

impl fmt::Debug for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Judge").field(&self.format.name).finish()
    }
}
