//! Reads a user's own table, in any form that `table` writes or that a brute force prints.

mod bare;
mod cells;
mod columns;
mod json;
mod labelled;
mod lists;

use std::io::Read;

use super::data::{Data, SAMPLE_BYTES, summary};
use crate::base::text::{self, choice};
use crate::base::{Budget, Error, Message, Result};
use crate::game::{Entry, Plan};
use crate::lang::formula::default_names;
use crate::lang::{Binary, Expr};
use crate::law::guess::Sample;
use crate::math::show;

const MAX_FILE_BYTES: usize = 16 << 20;
/// The most positions that a list of losing ones is spread out to.
const MOST_SPREAD: u64 = 1 << 20;

/// What bare numbers mean.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TableLayout {
    /// The values of the heaps from 0.
    List,
    /// On each line, a position and its value.
    Rows,
    /// On line a, the values of (a, 0), (a, 1) and so on.
    Grid,
    /// The heaps that lose.
    Heaps,
    /// On each line, a position that loses.
    Positions,
}

const LAYOUTS: [(&str, TableLayout); 5] = [
    ("list", TableLayout::List),
    ("rows", TableLayout::Rows),
    ("grid", TableLayout::Grid),
    ("losing-heaps", TableLayout::Heaps),
    ("losing-positions", TableLayout::Positions),
];

/// What the user has said of the table.
#[derive(Clone, Copy)]
pub(crate) struct Asked<'a> {
    pub losing: bool,
    pub layout: Option<&'a str>,
    pub column: Option<&'a str>,
    pub budget: &'a Budget,
}

/// What a text says, and the words for how it was read.
struct Reading(Content, Message);

type Entries = Vec<(Vec<u64>, Entry)>;

enum Content {
    Entries(Entries),
    /// The positions that lose, of all up to a bound if that is given.
    Losing(Vec<Vec<u64>>, Option<u64>),
}

/// The table, and the words for how it was read.
pub(crate) fn read(source: impl Read, asked: Asked) -> Result<(Data, Message)> {
    let layout =
        asked.layout.map(|name| choice(name, say!(a_layout_of_table), &LAYOUTS)).transpose()?;
    let text = crate::base::input::read_to_string(source, MAX_FILE_BYTES, asked.budget)?;
    let text = &*text::ordinary(&text);
    let numbers = text.as_bytes().chunk_by(|x, y| x.is_ascii_digit() && y.is_ascii_digit());
    let numbers = numbers.filter(|run| run[0].is_ascii_digit()).count();
    asked.budget.take_in(text.len() + numbers * SAMPLE_BYTES, phrase!(unit_numbers), numbers)?;

    let source = cells::Source::new(text, asked);
    if layout.is_none()
        && asked.column.is_none()
        && let Some(data) = lists::read(&source)?
    {
        return Ok((data, say!(read_lists)));
    }
    let Reading(content, mut words) = match json::read(text)? {
        Some(reading) => reading,
        None => match source.after_count().filter(|_| layout.is_none()) {
            Some(rest) => {
                let Reading(content, words) = rest.read(layout)?;
                Reading(content, say!(read_count_first, words))
            }
            None => source.read(layout)?,
        },
    };
    let (entries, domain) = match content {
        Content::Entries(entries) if entries.is_empty() && numbers > 0 => {
            return Err(Error::input(say!(numbers_in_comments)));
        }
        Content::Entries(entries) => match one_side(&entries) {
            Some(side) => {
                let positions = entries.into_iter().map(|(position, _)| position).collect();
                spread(positions, side, None, &mut words, asked.budget)?
            }
            None => (entries, None),
        },
        Content::Losing(positions, upto) => {
            spread(positions, Entry::Value(0), upto, &mut words, asked.budget)?
        }
    };
    Ok((Data { domain, ..data(entries, asked.budget)? }, words))
}

impl cells::Source<'_> {
    fn read(&self, layout: Option<TableLayout>) -> Result<Reading> {
        if let Some(reading) = columns::read(self, layout)? {
            return Ok(reading);
        }
        if self.asked.column.is_some() {
            return Err(Error::input(say!(no_headings)));
        }
        labelled::read(self)?.map_or_else(|| bare::read(self, layout), Ok)
    }
}

/// The one entry of a table that gives only its losses or only its wins, and leaves gaps.
fn one_side(entries: &[(Vec<u64>, Entry)]) -> Option<Entry> {
    let (first, side) =
        entries.first().filter(|(_, side)| matches!(side, Entry::Value(0) | Entry::Win))?;
    let is_alike = |(at, entry): &(Vec<u64>, Entry)| entry == side && at.len() == first.len();
    let numbers = || entries.iter().flat_map(|(position, _)| position);
    let span = (numbers().max()? - numbers().min()?).saturating_add(1);
    let has_gaps = span.saturating_pow(first.len() as u32) > entries.len() as u64;
    (entries.len() > 2 && has_gaps && entries.iter().all(is_alike)).then_some(*side)
}

type Spread = (Entries, Option<Expr>);

/// An entry for each position of the box that the `listed` ones fill, and any condition on
/// them. Those that are listed have the entry `side`.
fn spread(
    listed: Vec<Vec<u64>>,
    side: Entry,
    upto: Option<u64>,
    words: &mut Message,
    budget: &Budget,
) -> Result<Spread> {
    let arity = listed.first().map_or(1, Vec::len);
    if arity == 0 {
        return Err(Error::input(say!(positions_differ)));
    }
    let numbers = || listed.iter().flatten().copied();
    let most = (1..).take_while(|side: &u64| side.saturating_pow(arity as u32) <= MOST_SPREAD);
    let last = upto.or(numbers().max()).unwrap_or(0).min(most.last().unwrap_or(1) - 1);
    // People often start at 1, and list a pair in one order only.
    let first = u64::from(upto.is_none() && numbers().all(|number| number > 0));
    let is_sorted = upto.is_none()
        && listed.iter().all(|at| at.is_sorted())
        && listed.iter().any(|at| at.first() != at.last());
    let plan = Plan::new(arity, last, budget)?;
    budget.take_in(plan.len * SAMPLE_BYTES, phrase!(unit_positions), plan.len)?;
    let (other, outcome) = match side {
        Entry::Win => (Entry::Value(0), say!(a_loss)),
        _ => (Entry::Win, say!(a_win)),
    };
    *words = match is_sorted {
        true => say!(read_rising_others, words = *words, first, last, outcome),
        false => say!(read_others, words = *words, first, last, outcome),
    };
    let listed: hashbrown::HashSet<Vec<u64>> = listed.into_iter().collect();
    let positions = (0..plan.len as u64).map(|index| plan.position(index).collect::<Vec<u64>>());
    let entries = positions
        .filter(|at| at.iter().all(|&number| number >= first) && (!is_sorted || at.is_sorted()))
        .map(|at| {
            let entry = if listed.contains(&at) { side } else { other };
            (at, entry)
        });
    let rises = (1..arity).map(|at| Expr::slot(at - 1).at_most(Expr::slot(at)));
    let domain = rises.reduce(|all, next| all.op(Binary::And, next)).filter(|_| is_sorted);
    Ok((entries.collect(), domain))
}

fn data(mut entries: Entries, budget: &Budget) -> Result<Data> {
    entries.retain(|(_, entry)| *entry != Entry::Excluded);
    entries.sort_unstable_by(|x, y| x.0.cmp(&y.0));
    entries.dedup();
    let arity = entries.first().ok_or_else(|| Error::input(say!(no_numbers)))?.0.len();
    let largest = largest(&entries);
    check_distinct(&entries)?;
    if entries.iter().any(|(position, _)| position.len() != arity) || !(1..=16).contains(&arity) {
        return Err(Error::input(say!(positions_differ)));
    } else if largest > u32::MAX.into() {
        return Err(Error::input(say!(table_numbers_limit)));
    }
    let summary = Some(summary(&entries, budget)?);
    let (names, bounds) = (default_names(arity), (largest as i64, 0));
    Ok(Data { names, arity, samples: samples(entries), bounds, summary, ..Data::default() })
}

/// The largest number of any position.
fn largest(entries: &Entries) -> u64 {
    entries.iter().flat_map(|(position, _)| position).copied().max().unwrap_or(0)
}

/// Fails if a position stands twice in `sorted`.
fn check_distinct(sorted: &Entries) -> Result<()> {
    match sorted.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(Error::input(say!(two_values, position = show(&pair[0].0)))),
        None => Ok(()),
    }
}

fn samples(entries: Entries) -> Vec<Sample> {
    let signed = |position: Vec<u64>| position.into_iter().map(|number| number as i64).collect();
    entries
        .into_iter()
        .filter_map(|(position, entry)| Sample::of(signed(position), entry))
        .collect()
}

#[test]
fn a_losing_position_of_no_numbers_is_refused() {
    let text = r#"{"game": "nim", "upto": "5", "losing": [[]], "complete": true}"#;
    let asked = Asked { losing: false, layout: None, column: None, budget: &Budget::new() };
    assert!(
        read(text.as_bytes(), asked)
            .is_err_and(|error| error.kind() == crate::base::ErrorKind::Input)
    );
}
