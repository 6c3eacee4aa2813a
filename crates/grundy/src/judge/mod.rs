//! Stands in for an accepted program on a contest judge.

mod cases;
mod formats;
mod kernel;
mod kit;
mod layout;
mod names;
mod ready;
mod recipe;
mod shapes;
mod stream;

use std::fmt;
use std::io::{Read, Write};

use formats::{FORMATS, Format, Framing};
pub use kit::{Failure, Run, Stress, StressReport};
use layout::Stand;
use ready::Field;
use stream::Stream;

use crate::base::text::Heading;
use crate::base::{Budget, ErrorKind, Locale, Message, Result};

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
    /// The judge for a format such as `hdu-1527`. Case and punctuation in the name do not matter.
    ///
    /// # Errors
    /// If there is no such format.
    pub fn new(format: &str) -> Result<Self> {
        Ok(Self { format: names::find(format)?, budget: Budget::new(), interactive: false })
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
        let report = self.answer_all(&mut stream).map_err(|error| match stream.slip() {
            Some(slip) if error.kind() == ErrorKind::Input => {
                slip.explain(error, stream.has_ended())
            }
            _ => error,
        });
        stream.flush()?;
        report
    }

    fn answer_all(&self, stream: &mut Stream) -> Result<JudgeReport> {
        let Format { framing, shape, .. } = self.format;
        let heading = stream.skip_heading(Heading::Input)?;
        let mut warnings = Vec::from_iter(heading.map(|place| say!(heading_skipped, place)));
        stream.first_line = stream.leftover(true)?.map_or(1, |first| first.line);
        let mut output_heading = None;
        let promised = match framing {
            Framing::Counted => Some(stream.read(Field::any(phrase!(field_cases)))?),
            _ => None,
        };
        let most = promised.as_ref().map_or(u64::MAX, |count| count.try_into().unwrap_or(u64::MAX));
        let most = if *framing == Framing::Single { 1 } else { most };
        stream.case = 1;
        loop {
            stream.case += shape.answer_ready(stream, most - (stream.case - 1));
            stream.stand = Stand::First;
            if stream.case > most {
                break;
            }
            if promised.is_none() && *framing != Framing::Single {
                output_heading = stream.skip_heading(Heading::Output)?;
                if output_heading.is_some() || stream.is_at_end()? {
                    break;
                }
            }
            if *framing == Framing::UntilZero && stream.skip_zero()? {
                break;
            }
            shape.answer_one(stream).map_err(|error| match &promised {
                Some(count) if stream.has_ended() => {
                    let count = crate::math::Brief(count);
                    error.with_hint(say!(promised_cases, count))
                }
                _ => error,
            })?;
            if stream.is_closed {
                break;
            }
            stream.case += 1;
        }
        let last = match framing {
            _ if output_heading.is_some() => say!(after_input),
            Framing::Counted => say!(after_promised),
            Framing::Single => say!(after_one_case),
            _ => say!(after_closing_zero),
        };
        let leftover = output_heading
            .map_or_else(|| stream.leftover(!self.interactive), |place| Ok(Some(place)))?;
        warnings.extend(stream.slip().map(|slip| slip.warning()));
        warnings.extend(leftover.map(|place| say!(text_ignored, place, last)));
        Ok(JudgeReport { cases: stream.case - 1, warnings: Vec::new(), messages: warnings }
            .in_locale(Locale::ENGLISH))
    }
}

impl fmt::Debug for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Judge").field(&self.format.name).finish()
    }
}
