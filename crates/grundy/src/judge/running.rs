//! One run over a judge's input, with what goes before and after its cases.

use std::io::{Read, Write};

use super::formats::{Format, Framing};
use super::layout::Stand;
use super::problem::format::Framing as Framed;
use super::problem::reading::Reader;
use super::problem::truth::Truth;
use super::ready::Field;
use super::stream::Stream;
use crate::base::text::Heading;
use crate::base::{Budget, Error, ErrorKind, Message, Place, Result};
use crate::math::Brief;

/// How the cases of an input ended.
pub(super) struct Ending {
    cases: u64,
    /// What any further text comes after.
    last: Message,
    output_heading: Option<Place>,
    warning: Option<Message>,
}

/// Has `answer` read all cases, and returns their number and the warnings. Unless it `waits`, text
/// that has not come yet is not looked for.
pub(super) fn run(
    (input, output): (&mut dyn Read, &mut dyn Write),
    (has_text, waits): (bool, bool),
    budget: &Budget,
    answer: impl FnOnce(&mut Stream) -> Result<Ending>,
) -> Result<(u64, Vec<Message>)> {
    let mut stream = Stream::new(input, output, budget);
    stream.has_text = has_text;
    let all = |stream: &mut Stream| {
        let heading = stream.skip_heading(Heading::Input)?;
        let mut warnings = Vec::from_iter(heading.map(|place| say!(heading_skipped, place)));
        stream.first_line = stream.leftover(true)?.map_or(1, |first| first.line);
        let Ending { cases, last, output_heading, warning } = answer(stream)?;
        let last = if output_heading.is_some() { say!(after_input) } else { last };
        let leftover =
            output_heading.map_or_else(|| stream.leftover(waits), |place| Ok(Some(place)))?;
        warnings.extend(stream.slip().map(|slip| slip.warning()));
        warnings.extend(leftover.map(|place| say!(text_ignored, place, last)));
        warnings.extend(warning);
        Ok::<_, Error>((cases, warnings))
    };
    let report = all(&mut stream).map_err(|error| match stream.slip() {
        Some(slip) if error.kind() == ErrorKind::Input => slip.explain(error, stream.has_ended()),
        _ => error,
    });
    stream.flush()?;
    report
}

impl Truth<'_> {
    pub(super) fn answer_all(self, stream: &mut Stream) -> Result<Ending> {
        let last = match self.setup.format.levels.get(1).map(|level| &level.framing) {
            Some(Framed::Counted(_)) => say!(after_promised),
            Some(_) => say!(after_closing),
            None => say!(after_one_case),
        };
        let mut reader = Reader::new(self, stream);
        reader.cases(0)?;
        let warning = reader
            .conjecture()
            .map(|law| say!(answers_conjectured, count = reader.conjectured, law));
        Ok(Ending { cases: reader.answered, last, output_heading: reader.output_heading, warning })
    }
}

impl Format {
    /// Answers every case, and says what any text after them comes after.
    pub fn answer_all(&self, stream: &mut Stream) -> Result<Ending> {
        let Format { framing, shape, .. } = self;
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
            if !matches!(framing, Framing::Counted | Framing::Single) {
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
                    error.with_hint(say!(promised_cases, count = Brief(count)))
                }
                _ => error,
            })?;
            if stream.is_closed {
                break;
            }
            stream.case += 1;
        }
        let last = match framing {
            Framing::Counted => say!(after_promised),
            Framing::Single => say!(after_one_case),
            _ => say!(after_closing_zero),
        };
        Ok(Ending { cases: stream.case - 1, last, output_heading, warning: None })
    }
}
