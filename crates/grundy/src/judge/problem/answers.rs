//! The lines that a problem's answers are.

use crate::base::{Error, ErrorKind, Result};
use crate::game::Winner;
use crate::lang::{Key, ProblemLines};
use crate::math::Natural;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::judge) enum Gap {
    Case,
    Value,
    Count,
}

/// Text, with a gap after each run of it but the last.
#[derive(Clone, Debug)]
pub(in crate::judge) struct Template(pub Vec<(String, Option<Gap>)>);

/// The lines for a win, a loss and a draw.
#[derive(Clone, Debug)]
pub(in crate::judge) struct Answers(pub [Template; 3]);

/// What is true of a case.
#[derive(Clone, Debug)]
pub(in crate::judge) struct Outcome {
    pub winner: Winner,
    pub value: Option<Natural>,
    /// Of the winning moves.
    pub count: Option<Natural>,
    pub is_conjectured: bool,
}

impl Outcome {
    /// `value` may be 1 for any win, unless it `is_known`.
    pub fn of_value(value: Natural, is_known: bool) -> Self {
        let loses = value.is_zero();
        Self {
            winner: if loses { Winner::Second } else { Winner::First },
            value: (is_known || loses).then_some(value),
            count: loses.then_some(Natural::ZERO),
            is_conjectured: false,
        }
    }

    pub fn loses(&self) -> bool {
        self.winner == Winner::Second
    }
}

impl Template {
    fn new(mut text: &str) -> Self {
        let (gaps, mut runs) =
            ([("{case}", Gap::Case), ("{value}", Gap::Value), ("{count}", Gap::Count)], Vec::new());
        while let Some((at, (mark, gap))) =
            gaps.iter().filter_map(|gap| Some((text.find(gap.0)?, gap))).min_by_key(|(at, _)| *at)
        {
            runs.push((text[..at].into(), Some(*gap)));
            text = &text[at + mark.len()..];
        }
        runs.push((text.into(), None));
        Self(runs)
    }

    pub fn has(&self, wanted: Gap) -> bool {
        self.0.iter().any(|(_, gap)| *gap == Some(wanted))
    }
}

impl Answers {
    pub fn new(lines: &ProblemLines) -> Self {
        let defaults = [(Key::Win, "first"), (Key::Lose, "second"), (Key::Draw, "draw")];
        Self(defaults.map(|(key, default)| {
            Template::new(lines.get(key).map_or(default, |line| line.text()))
        }))
    }

    /// Whether a win's line has `gap`. The value and the count of a loss are 0.
    pub fn need(&self, gap: Gap) -> bool {
        self.0[0].has(gap)
    }

    /// Adds the line of the case with this `number`.
    pub fn write(&self, outcome: &Outcome, number: u64, text: &mut String) -> Result<()> {
        let template = match outcome.winner {
            Winner::First => &self.0[0],
            Winner::Second => &self.0[1],
            Winner::Draw => &self.0[2],
        };
        for (run, gap) in &template.0 {
            *text += run;
            let (known, cause) = match gap {
                None => continue,
                Some(Gap::Case) => {
                    *text += itoa::Buffer::new().format(number);
                    continue;
                }
                Some(Gap::Value) => (&outcome.value, phrase!(value_not_known)),
                Some(Gap::Count) => (&outcome.count, phrase!(count_not_known)),
            };
            *text += &known
                .as_ref()
                .ok_or_else(|| Error::new(ErrorKind::OutOfReach, cause))?
                .to_string();
        }
        text.push('\n');
        Ok(())
    }
}
