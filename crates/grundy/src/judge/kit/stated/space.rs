//! The cases that a problem's bounds allow, whoever wins them.

use std::ops::RangeInclusive;

use dashu_int::ops::BitTest;

use crate::base::{Budget, Rng};
use crate::judge::Case;
use crate::judge::problem::format::{Item, Sort};
use crate::judge::problem::setup::Setup;
use crate::judge::problem::truth::Truth;
use crate::math::Natural;

/// The bounds on a number and on a length that have none, and the most that any length is.
pub(super) const USUAL_NUMBER: u32 = 1_000_000_000;
pub(super) const USUAL_LENGTH: u32 = 100;
const LONGEST: u32 = 1_000_000;

/// What is being chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    Length(usize),
    Number(usize),
    /// Of this variable, at this index.
    Member(usize, usize),
}

pub(super) type Range = RangeInclusive<Natural>;
pub(super) type Choose<'a> = &'a mut dyn FnMut(Slot, &Range) -> Natural;

/// How far above its least a number may be, and a length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reach {
    pub number: Option<Natural>,
    pub length: u32,
}

impl Reach {
    pub const ALL: Self = Self { number: None, length: LONGEST };
}

pub(in crate::judge) struct Space<'a> {
    pub setup: &'a Setup,
    pub budget: Budget,
    pub(super) reach: Reach,
    /// For each variable, the letters that it may have, if it is text.
    alphabets: Vec<Vec<Natural>>,
}

/// Any number of `range`.
pub(super) fn uniform(rng: &mut Rng, range: &Range) -> Natural {
    let width = range.end() - range.start();
    match u64::try_from(&width) {
        Ok(width) => range.start() + rng.u64(..=width),
        Err(_) => {
            range.start()
                + (0..=width.bit_len() / 64 + 1).fold(Natural::ZERO, |x, _| x << 64 | rng.u64(..))
                    % (width + 1u8)
        }
    }
}

/// The first `2^bits` of `range`.
pub(super) fn lowest(range: &Range, bits: usize) -> Range {
    range.start().clone()..=(range.start() + (Natural::ONE << bits) - 1u8).min(range.end().clone())
}

impl<'a> Space<'a> {
    pub fn new(setup: &'a Setup, budget: &Budget) -> Self {
        let alphabets =
            (0..setup.format.names.all.len()).map(|at| alphabet(setup, at, budget)).collect();
        Self { setup, budget: budget.clone(), reach: Reach::ALL, alphabets }
    }

    /// The same, for a look at what the bounds allow that must be quick.
    pub fn with_short_lists(self) -> Self {
        Self { reach: Reach { number: None, length: 5000 }, ..self }
    }

    /// A number that counts members is chosen as a length.
    pub(super) fn slot(&self, at: usize) -> Slot {
        if self.setup.format.counts_members(at) { Slot::Length(at) } else { Slot::Number(at) }
    }

    /// The names that can be changed alone: no counts, and none that is ignored.
    pub(super) fn free(&self) -> Vec<usize> {
        let format = &self.setup.format;
        format.chosen().filter(|&at| !format.counts_members(at)).collect()
    }

    /// The names that have no upper bound, and so get the usual one.
    pub fn unbounded(&self) -> Vec<&str> {
        let (format, bounds) = (&self.setup.format, &self.setup.bounds);
        let is_open = |&(at, name): &(usize, &String)| match format.item_of(at) {
            item if item.is_of_letters() => {
                item.has_any_length() && bounds.lengths[at][1].is_none()
            }
            _ => bounds.ends[at][1].is_none() && !format.counts_cases(at) && name != "_",
        };
        format.names.all.iter().enumerate().filter(is_open).map(|(_, name)| &name[..]).collect()
    }

    /// The range of `slot` by its own bounds.
    pub(super) fn range(&self, slot: Slot, reach: &Reach) -> Range {
        let (Slot::Length(at) | Slot::Number(at) | Slot::Member(at, _)) = slot;
        let (setup, is_length) = (self.setup, matches!(slot, Slot::Length(_)));
        let is_text = is_length && setup.format.item_of(at).sort == Sort::Text;
        if let (Some(last), false) = (self.alphabets[at].len().checked_sub(1), is_length) {
            return Natural::ZERO..=last.into();
        }
        let [least, most] =
            if is_text { &setup.bounds.lengths[at] } else { &setup.bounds.ends[at] }.clone();
        let is_positive = is_length
            || setup.parameters.iter().any(|parameter| parameter.variables.contains(&at))
            || setup.format.names.all[at] == "_";
        let least = least.unwrap_or(is_positive.into()).max(is_text.into());
        let most = most.unwrap_or_else(|| {
            &least + if is_length { USUAL_LENGTH } else { USUAL_NUMBER }
                - u8::from(!least.is_zero())
        });
        let cap = if is_length { Some(reach.length.into()) } else { reach.number.clone() };
        least.clone()..=cap.map_or(most.clone(), |cap| most.min(least + cap))
    }

    /// The range of each member of a name, once the names before it are chosen.
    fn narrowed(&self, slot: Slot, at: usize, case: &Case) -> impl Fn(usize) -> Range + use<> {
        let links = self.setup.bounds.links.iter().filter(|link| {
            link.variable == at && link.other.reads >> at == 0 && self.alphabets[at].is_empty()
        });
        let limits: Vec<_> = links
            .filter_map(|link| Some((link.is_upper, link.limits(case, &self.budget).ok()?)))
            .collect();
        let own = self.range(slot, &self.reach);
        move |index| {
            let (mut least, mut most) = own.clone().into_inner();
            for (is_upper, limits) in limits.iter().filter(|(_, limits)| !limits.is_empty()) {
                let limit =
                    Natural::try_from(limits[index % limits.len()].clone()).unwrap_or_default();
                if *is_upper { most = most.min(limit) } else { least = least.max(limit) }
            }
            least.clone()..=most.max(least)
        }
    }

    /// A case whose numbers `choose` picks, which may yet break a bound. It has the outer names of `head`.
    pub(super) fn build(&self, head: Option<&Case>, choose: Choose) -> Option<Case> {
        let format = &self.setup.format;
        let mut case = head.cloned().unwrap_or_else(|| format.blank());
        let is_open =
            |at: usize| !format.counts_cases(at) && (head.is_none() || at >= format.outer().end);
        for item in format.items().filter(|item| is_open(item.variables.start)) {
            let first = item.variables.start;
            let len = match item.has_any_length() {
                true => choose(Slot::Length(first), &self.range(Slot::Length(first), &self.reach))
                    .try_into()
                    .ok()?,
                false => {
                    item.len(&case, &self.budget)
                        .ok()
                        .filter(|&len| len <= 4 * u64::from(LONGEST))? as usize
                }
            };
            for at in item.variables.clone() {
                let slot = |index| match item.sort {
                    Sort::Number => self.slot(at),
                    _ => Slot::Member(at, index),
                };
                let range = self.narrowed(slot(0), at, &case);
                let member = |index| {
                    let chosen = if format.names.all[at] == "_" {
                        range(index).start().clone()
                    } else {
                        choose(slot(index), &range(index))
                    };
                    usize::try_from(&chosen)
                        .ok()
                        .and_then(|place| self.alphabets[at].get(place))
                        .cloned()
                        .unwrap_or(chosen)
                };
                case[at] = (0..len).map(member).collect();
            }
        }
        Some(case)
    }

    /// Whether `case` is within the bounds, and would not be taken for the end of the input.
    pub fn allows(&self, case: &Case) -> bool {
        let (setup, format) = (self.setup, &self.setup.format);
        let is_whole = |item: &Item| {
            let len = if item.has_any_length() {
                Some(case[item.variables.start].len() as u64)
            } else {
                item.len(case, &self.budget).ok()
            };
            item.variables.clone().all(|at| Some(case[at].len() as u64) == len)
        };
        let is_in_range = |at: usize| {
            let (range, letters) = (self.range(self.slot(at), &Reach::ALL), &self.alphabets[at]);
            let is_long_enough = !format.item_of(at).has_any_length()
                || self.range(Slot::Length(at), &Reach::ALL).contains(&case[at].len().into());
            is_long_enough
                && case[at].iter().all(|x| {
                    if letters.is_empty() { range.contains(x) } else { letters.contains(x) }
                })
        };
        !format.levels.iter().any(|level| level.is_closed_by(case))
            && format.items().all(is_whole)
            && (0..case.len()).filter(|&at| !format.counts_cases(at)).all(is_in_range)
            && setup.bounds.allow(case, format.case_counters(), &self.budget)
    }

    /// `case`, and then its arrays as statements often want them: with no repeats, in order, and so on.
    pub(super) fn variants(&self, case: Case, seed: u64) -> impl Iterator<Item = Case> {
        let format = &self.setup.format;
        let arrays: Vec<usize> = format
            .items()
            .filter(|item| item.sort == Sort::Members && item.variables.len() == 1)
            .map(|item| item.variables.start)
            .collect();
        let has_conditions = !self.setup.bounds.tests.is_empty()
            || self.setup.sample.rule().is_none_or(|rule| !rule.first().domain.is_empty());
        (0..if arrays.is_empty() || !has_conditions { 1 } else { 8 }).map(move |way| {
            let mut changed = case.clone();
            for &at in arrays.iter().filter(|_| way > 0) {
                let (row, range) =
                    (&mut changed[at], self.narrowed(Slot::Member(at, 0), at, &case)(0));
                if way <= 5 {
                    row.sort();
                }
                if way <= 3 {
                    spread_out(row, range.end());
                }
                match way {
                    1 => Rng::with_seed(seed).shuffle(row),
                    3 | 5 => row.reverse(),
                    6 => row.iter_mut().take(1).for_each(|first| *first = range.start().clone()),
                    7 => row
                        .iter_mut()
                        .zip(1usize..)
                        .for_each(|(x, count)| *x = range.start() + &*x % count),
                    _ => {}
                }
            }
            changed
        })
    }

    /// `case` with its arrays cut or repeated to the lengths that their counts give.
    pub(super) fn refitted(&self, mut case: Case) -> Option<Case> {
        for item in self.setup.format.items().filter(|item| !item.sides.is_empty()) {
            let len =
                item.len(&case, &self.budget).ok().filter(|&len| len <= LONGEST.into())? as usize;
            for row in case[item.variables.clone()].iter_mut().filter(|row| row.len() != len) {
                *row = row.iter().cycle().take(len).cloned().collect();
            }
        }
        Some(case)
    }

    /// Whether its game has such a position.
    pub fn is_position(&self, case: &Case) -> bool {
        let mut truth = Truth::bare(self.setup, &self.budget);
        truth.numbers(case).and_then(|numbers| truth.admits(case, &numbers)).unwrap_or(false)
    }
}

/// Makes rising numbers distinct, with none above `most` if there is room.
fn spread_out(row: &mut [Natural], most: &Natural) {
    for at in 1..row.len() {
        row[at] = row[at].clone().max(&row[at - 1] + 1u8);
    }
    for (x, above) in
        row.iter_mut().rev().zip(0usize..).filter(|(_, above)| *most >= (*above).into())
    {
        *x = x.clone().min(most - above);
    }
}

/// The letters that the bounds allow, or else those of the rule, or else a few.
fn alphabet(setup: &Setup, at: usize, budget: &Budget) -> Vec<Natural> {
    let (bounds, item) = (&setup.bounds, setup.format.item_of(at));
    let tests: Vec<_> = bounds
        .tests
        .iter()
        .filter(|test| test.each == 1 << at && test.reads == test.each)
        .collect();
    let is_allowed = |letter: &Natural| {
        let mut case = setup.format.blank();
        case[at] = vec![letter.clone()];
        bounds.ends[at][0].as_ref().is_none_or(|least| least <= letter)
            && bounds.ends[at][1].as_ref().is_none_or(|most| letter <= most)
            && tests
                .iter()
                .all(|test| test.integers(&case, budget).is_ok_and(|truths| !truths[0].is_zero()))
    };
    let of_rule = setup
        .sample
        .rule()
        .and_then(|rule| rule.letters.clone())
        .filter(|letters| !letters.is_empty());
    let letters: Vec<i64> = match of_rule {
        _ if !item.is_of_letters() => return Vec::new(),
        _ if !tests.is_empty() || bounds.ends[at].iter().all(Option::is_some) => {
            (33..127).collect()
        }
        Some(letters) if letters.len() > 1 => letters,
        letters => letters
            .into_iter()
            .flatten()
            .chain(if item.sort == Sort::Grid { ".#" } else { "abc" }.bytes().map(i64::from))
            .collect(),
    };
    letters
        .into_iter()
        .filter(|&letter| letter > 32)
        .map(|letter| Natural::from(letter as u64))
        .filter(is_allowed)
        .collect()
}
