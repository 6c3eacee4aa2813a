//! The sets of takes of subtraction and all-but games.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use crate::base::text::quote;
use crate::base::{Error, Flow, Message, Result};
use crate::math::{Endless, parse_number};

/// A finite set of positive numbers, as rising ranges with gaps between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ranges(Vec<RangeInclusive<u64>>);

impl Ranges {
    const LARGEST: u64 = 10u64.pow(18);

    pub fn new(ranges: impl IntoIterator<Item = RangeInclusive<u64>>) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, last| {
            let touches = *next.start() <= last.end().saturating_add(1);
            if touches {
                *last = *last.start()..=*next.end().max(last.end());
            }
            touches
        });
        Self(ranges)
    }

    pub fn largest(&self) -> u64 {
        self.0.last().map_or(0, |range| *range.end())
    }

    pub fn is_within_limit(&self) -> bool {
        self.largest() <= Self::LARGEST
    }

    /// The positive numbers that are missing below the largest member.
    pub fn gaps(&self) -> Self {
        let floors = [0].into_iter().chain(self.0.iter().map(|range| *range.end()));
        Self::new(self.0.iter().zip(floors).map(|(range, floor)| floor + 1..=range.start() - 1))
    }

    pub fn contains(&self, number: u64) -> bool {
        self.after(number - 1).is_some_and(|range| *range.start() == number)
    }

    /// The first run of members above `floor`.
    pub fn after(&self, floor: u64) -> Option<RangeInclusive<u64>> {
        let range = self.0.get(self.0.partition_point(|range| *range.end() <= floor))?;
        Some(*range.start().max(&(floor + 1))..=*range.end())
    }

    pub fn members(&self) -> impl Iterator<Item = u64> + '_ {
        self.0.iter().cloned().flatten()
    }
}

impl FromStr for Ranges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fault = |cause: Message| {
            Error::input(say!(in_the_takes, takes = quote(text), cause))
                .with_hint(say!(how_to_write_takes))
        };
        let take = |word: &str| {
            // `2-9` reads as a difference, but here it surely means a range.
            if word.contains(['-', '~']) && !word.contains('^') {
                return Err(fault(say!(no_take_or_range, word = quote(word))));
            }
            match u64::try_from(parse_number(word)?) {
                Ok(0) => Err(fault(say!(zero_take))),
                Ok(take @ ..=Self::LARGEST) => Ok(take),
                _ => Err(fault(say!(take_too_large, word = quote(word)))),
            }
        };
        let items = text.trim_start_matches('{').trim_end_matches('}').split(',').map(|item| {
            let (first, last) = item.split_once("..").unwrap_or((item, item));
            if first.trim().is_empty() || last.trim().is_empty() {
                return Err(fault(say!(number_missing)));
            }
            let range = take(first)?..=take(last)?;
            if range.is_empty() {
                Err(fault(say!(empty_takes, range = quote(item))))
            } else {
                Ok(range)
            }
        });
        items.collect::<Result<Vec<_>>>().map(Self::new)
    }
}

impl fmt::Display for Ranges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.0.iter().map(|range| match range.clone().into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) if first + 1 == last => format!("{first},{last}"),
            (first, last) => format!("{first}..{last}"),
        });
        f.write_str(&items.collect::<Vec<_>>().join(","))
    }
}

/// What a subtraction game may take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    Finite(Ranges),
    Endless(Endless),
}

impl Takes {
    /// The first run of takes above `floor`. Runs never overlap, but they may touch.
    pub fn after(&self, floor: u64) -> Option<RangeInclusive<u64>> {
        match self {
            Self::Finite(ranges) => ranges.after(floor),
            Self::Endless(set) => set.after(floor).map(|take| take..=take),
        }
    }

    /// Visits the takes up to `most`, rising.
    pub fn try_each(&self, most: u64, mut visit: impl FnMut(u64) -> Flow) -> Flow {
        let mut floor = 0;
        while let Some(run) = self.after(floor).filter(|run| *run.start() <= most) {
            floor = most.min(*run.end());
            (*run.start()..=floor).try_for_each(&mut visit)?;
        }
        Ok(())
    }
}

impl fmt::Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(ranges) => write!(f, "subtract:{ranges}"),
            Self::Endless(Endless::Squares) => f.write_str("subtract-square"),
            Self::Endless(Endless::Primes) => f.write_str("subtract-prime"),
            Self::Endless(Endless::Fibonacci) => f.write_str("subtract-fibonacci"),
        }
    }
}
