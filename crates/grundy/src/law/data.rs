//! The table that a law is guessed from, or a formula checked on.

use std::io::Read;
use std::time::{Duration, Instant};

use super::LawQuery;
use super::guess::Sample;
use super::term::{Op, Term};
use crate::rule::Expressions;
use crate::rules::Rules;
use crate::table::{Cells, Plan, Play, Summary};
use crate::text::{self, Cursor, plain, quote};
use crate::values::Values;
use crate::{Budget, Entry, Error, ErrorKind, Natural, Result};

/// A table doubles its side until it has about this many positions, or one side took this long.
const POSITIONS: u64 = 1 << 17;
const PATIENCE: Duration = Duration::from_millis(350);
const VALUE_HEADINGS: [&str; 5] = ["value", "g", "sg", "grundy", "nimber"];
const MAX_FILE_BYTES: usize = 16 << 20;

pub(super) struct Data {
    /// The position's names, then the free parameters'.
    pub names: Vec<String>,
    pub arity: usize,
    /// With winners only, a win has the value 1. A draw has the value -1.
    pub samples: Vec<Sample>,
    /// Each number of a position is at most the first, and each parameter from 1 to the second.
    pub bounds: (i64, i64),
    /// What the parameters must meet for the game to have any move.
    pub domain: Option<Term>,
    pub summary: Option<Summary>,
}

impl Data {
    /// The values of `rules`, or the winners alone, over a range of the parameters that are `free`.
    pub fn of_game(
        rules: &dyn Rules,
        free: &[String],
        query: &LawQuery,
        winners: bool,
    ) -> Result<Self> {
        let start = query
            .start
            .as_deref()
            .map(|text| Expressions::parse(text, &["n".into()], Some(rules.arity())))
            .transpose()?;
        let mut names = if start.is_some() { vec!["n".into()] } else { rules.variables() };
        let arity = names.len();
        names.extend_from_slice(free);
        let most: i64 = *[1, 18, 9, 5]
            .get(free.len())
            .ok_or_else(|| Error::input("at most 3 parameters can be left free"))?;
        let setting = |code: i64| {
            (0..free.len() as u32)
                .rev()
                .map(|at| 1 + code / most.pow(at) % most)
                .collect::<Vec<i64>>()
        };
        let settings: Vec<Vec<i64>> = (0..most.pow(free.len() as u32)).map(setting).collect();

        let mut upto = query.upto.unwrap_or(*[127, 15, 7].get(arity - 1).unwrap_or(&1));
        let mut data = None;
        loop {
            let (began, mut samples, mut summary, mut idle) =
                (Instant::now(), Vec::new(), None, Vec::new());
            let side = upto.saturating_add(1).saturating_pow(arity as u32);
            query.budget.hold(side.saturating_mul(96 * settings.len() as u64), || {
                format!("a table up to {upto}")
            })?;
            let filled = settings.iter().try_for_each(|setting| {
                let game = rules.with_parameters(
                    &free.iter().cloned().zip(setting.iter().copied()).collect::<Vec<_>>(),
                )?;
                let source =
                    Source { rules: game.as_deref().unwrap_or(rules), query, winners, upto };
                let (rows, facts) =
                    start.as_ref().map_or_else(|| source.whole(), |start| source.along(start))?;
                summary = facts.filter(|_| free.is_empty());
                idle.push(rows.iter().all(|(_, entry)| entry.is_losing()));
                samples.extend(rows.into_iter().filter_map(|(mut variables, entry)| {
                    variables.extend(setting);
                    let value = match entry {
                        Entry::Value(value) => value as i64,
                        Entry::Win if winners => 1,
                        Entry::Excluded => return None,
                        _ => -1 - i64::from(entry == Entry::Win),
                    };
                    Some(Sample { variables, value })
                }));
                Ok::<(), Error>(())
            });
            match (filled, data) {
                (Err(error), Some(data))
                    if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) =>
                {
                    return Ok(data);
                }
                (filled, _) => filled?,
            }
            // Where one parameter above another leaves no move, the law need not cover it.
            let pairs = (0..free.len()).flat_map(|x| (0..free.len()).map(move |y| (x, y)));
            let order = { pairs }.find(|&(x, y)| {
                x != y && settings.iter().zip(&idle).all(|(at, &idle)| idle == (at[x] > at[y]))
            });
            samples.retain(|sample| {
                order
                    .is_none_or(|(x, y)| sample.variables[arity + x] <= sample.variables[arity + y])
            });
            let domain = order
                .map(|(x, y)| Term::Variable(arity + x).op(Op::AtMost, Term::Variable(arity + y)));
            let grown = Self {
                names: names.clone(),
                arity,
                samples,
                bounds: (upto as i64, most),
                domain,
                summary,
            };
            if query.upto.is_some()
                || began.elapsed() > PATIENCE
                || (side * settings.len() as u64) << arity > POSITIONS * arity as u64
            {
                return Ok(grown);
            }
            (data, upto) = (Some(grown), 2 * upto + 1);
        }
    }

    /// Reads a list of values from 0, or lines that each end with a value.
    pub fn read(source: impl Read, budget: &Budget) -> Result<Self> {
        let mut rows = rows(&text::read_to_string(source, MAX_FILE_BYTES)?)?;
        // One damaged line must not turn a table into a list.
        let width = rows.get(rows.len().saturating_sub(1) / 2).map_or(0, Vec::len);
        // Lines are positions with their values if they are short and alike, and none repeats.
        let mut seen = hashbrown::HashSet::new();
        let is_keyed = rows.len() > 1
            && (2..=4).contains(&width)
            && rows.iter().all(|row| row.len() == width && seen.insert(row[..width - 1].to_vec()));
        if !is_keyed {
            if rows.len() > 1 && (2..=4).contains(&width) {
                return Err(Error::input("the lines look like positions with values, but a position repeats or a line differs in length")
                    .with_hint("give a plain list of values in one row or one column"));
            }
            rows = (0..).zip(rows.concat()).map(|(heap, value)| vec![heap, value]).collect();
        }
        let arity =
            rows.first().ok_or_else(|| Error::input("there are no numbers in the file"))?.len() - 1;
        rows.sort();
        let samples: Vec<Sample> = rows
            .into_iter()
            .map(|row| Sample { value: row[arity], variables: row[..arity].into() })
            .collect();
        let largest =
            samples.iter().flat_map(|sample| &sample.variables).copied().max().unwrap_or(0);
        let mut values = Values::default();
        values.extend(
            &samples.iter().map(|sample| sample.value as u32).collect::<Vec<_>>(),
            budget,
        )?;
        let summary =
            Summary::of(&Cells::of(&values), samples.len(), &Plan::line(samples.len()), budget)?;
        let summary = summary.with_positions(|index| {
            samples[index as usize].variables.iter().map(|&x| x as u64).collect()
        });
        Ok(Self {
            names: default_names(arity),
            arity,
            samples,
            bounds: (largest, 0),
            domain: None,
            summary: Some(summary),
        })
    }

    /// The range that `(positions, parameters)` bound, in words.
    pub fn range(&self, (positions, parameters): (i64, i64)) -> String {
        let mut range = format!("{} <= {positions}", self.names[..self.arity].join(", "));
        if self.names.len() > self.arity {
            range += &format!(" and 1 <= {} <= {parameters}", self.names[self.arity..].join(", "));
        }
        range
    }
}

pub(crate) fn default_names(arity: usize) -> Vec<String> {
    if arity == 1 { vec!["n".into()] } else { ('a'..='z').take(arity).map(String::from).collect() }
}

/// The numbers on each line, without comments and a header.
fn rows(text: &str) -> Result<Vec<Vec<i64>>> {
    let (mut rows, mut cursor, mut is_value_first) = (Vec::<Vec<i64>>::new(), Cursor::START, false);
    for line in text.split_inclusive(['\n', '\r']) {
        let plain: String = line.chars().map(plain).take_while(|&c| c != '#').collect();
        let words = || {
            plain
                .split(|c: char| c.is_whitespace() || ",;[](){}\"".contains(c))
                .filter(|word| !word.is_empty())
        };
        if rows.is_empty()
            && words().next().is_some()
            && words().all(|word| word.starts_with(char::is_alphabetic))
        {
            is_value_first = words()
                .next()
                .is_some_and(|word| VALUE_HEADINGS.contains(&&word.to_lowercase()[..]));
        } else if words().next().is_some() {
            let number = |word: &str| {
                whole_number(word).ok_or_else(|| {
                    let mut cursor = cursor;
                    plain[..word.as_ptr().addr() - plain.as_ptr().addr()]
                        .chars()
                        .zip(line.chars())
                        .for_each(|(_, c)| cursor.pass(c));
                    Error::input(format!(
                        "expected a whole number from 0 to 2^32-1, found {}",
                        quote(word)
                    ))
                    .at(cursor.place)
                })
            };
            rows.push(words().map(number).collect::<Result<_>>()?);
        }
        line.chars().for_each(|c| cursor.pass(c));
    }
    if is_value_first && rows.len() > 1 {
        rows.iter_mut().filter(|row| row.len() <= 4).for_each(|row| row.rotate_left(1));
    }
    Ok(rows)
}

/// Spreadsheets and NumPy write 30 as `30.0` or `3.000e+01`.
fn whole_number(word: &str) -> Option<i64> {
    let (digits, power) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = power.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    format!("{whole}{fraction}")
        .parse::<u32>()
        .ok()?
        .checked_mul(10u32.checked_pow(zeros)?)
        .map(i64::from)
}

type Rows = (Vec<(Vec<i64>, Entry)>, Option<Summary>);

struct Source<'a> {
    rules: &'a dyn Rules,
    query: &'a LawQuery,
    winners: bool,
    upto: u64,
}

impl Source<'_> {
    fn whole(&self) -> Result<Rows> {
        let (budget, play) =
            (&self.query.budget, if self.query.misere { Play::Misere } else { Play::Normal });
        let plan = Plan {
            play,
            winners: self.winners,
            ..Plan::new(self.rules.arity(), self.upto, budget)?
        };
        let mut filler = plan.filler(self.rules, budget)?;
        while filler.cells().len() < plan.len {
            filler.grow(budget)?;
        }
        let cells = filler.cells();
        let rows = (0..plan.len).map(|index| {
            (plan.position(index as u64).map(|x| x as i64).collect(), cells.get(index))
        });
        Ok((rows.collect(), Some(Summary::of(&cells, plan.len, &plan, budget)?)))
    }

    /// The positions that `start` gives for each n.
    fn along(&self, start: &Expressions) -> Result<Rows> {
        if self.query.misere {
            return Err(Error::input("a start cannot be given in misère play"));
        }
        let (budget, mut heaps, mut parts) = (&self.query.budget, Vec::new(), Vec::new());
        let mover = self.rules.mover(budget);
        for heap in 0..=self.upto as i64 {
            let part: Option<Vec<u64>> =
                start.evaluate(&[heap], budget)?.into_iter().map(|x| x.try_into().ok()).collect();
            if let Some(part) = part
                && mover.admits(&part)?
            {
                heaps.push(heap);
                parts.push(part.into_iter().map(Natural::from).collect::<Vec<_>>());
            }
        }
        let entries = self.rules.entries(
            &parts.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            self.winners,
            budget,
        )?;
        Ok((heaps.into_iter().map(|heap| vec![heap]).zip(entries).collect(), None))
    }
}
