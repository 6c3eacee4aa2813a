//! Tests for any problem, from its bounds and its truth.

mod drawing;
mod edges;
mod hunter;
mod space;
mod writing;

use hunter::Hunter;
pub(in crate::judge) use space::Space;
use space::{USUAL_LENGTH, USUAL_NUMBER};

use super::shrink::{lowered, weight, with_less};
use super::trials::Trials;
use super::{MOST_NUMBERS, size};
use crate::base::{Error, MILLION, Message, Result};
use crate::judge::Case;
use crate::judge::problem::format::Item;
use crate::judge::problem::truth::Truth;

/// The work for each sort of case, and for one input at random.
const STAGE: u64 = 1000 * MILLION;
const ROUND: u64 = 300 * MILLION;
/// The most small cases, the most inputs for each sort of case, and the most cases at random in one.
const MOST_SMALL: usize = 4096;
const MOST_RUNS: usize = 250;
const MOST_DRAWN: usize = 1000;
const MOST_IN_AN_INPUT: usize = 1_000_000;
/// A case of more numbers than this is long.
const LONG: usize = 2000;

pub(super) struct Stated<'a> {
    hunter: Hunter<'a>,
    /// Each case with whether it loses.
    small: Vec<(Case, bool)>,
    corners: Vec<(Case, bool)>,
    edges: Vec<(Case, bool)>,
}

impl<'a> Stated<'a> {
    pub fn new(truth: Truth<'a>, seed: u64) -> Result<Self> {
        truth.setup.check_apart()?;
        let (mut hunter, mut small) = (Hunter::new(truth, seed)?, Vec::new());
        let format = &hunter.space.setup.format;
        let has_head = format.levels[0].variables.clone().any(|at| !format.counts_cases(at));
        let in_a_run = hunter.space.capacity(0).min(if has_head { 4 } else { MOST_SMALL });
        let most = (MOST_RUNS * in_a_run).min(MOST_SMALL);
        let (mut cases, until) = (hunter.space.small(most), hunter.work() + STAGE);
        cases.sort_by_cached_key(weight);
        for case in cases {
            if hunter.work() < until
                && let Some(loses) = hunter.loses(&case)?
            {
                hunter.losses.extend(loses.then(|| case.clone()));
                small.push((case, loses));
            }
        }
        let mut corners = hunter.space.corners(&mut hunter.rng);
        corners.sort_by_cached_key(|case| size(case) > LONG);
        let corners = hunter.with_losses(corners, hunter.work() + 2 * STAGE)?;
        let edges = hunter.edges(STAGE)?;
        if small.is_empty() && corners.is_empty() && hunter.any(None)?.is_none() {
            let none = say!(no_case_within_bounds);
            return Err(hunter.fault.unwrap_or(Error::input(none)));
        }
        Ok(Self { hunter, small, corners, edges })
    }

    /// `cases` in as few inputs as their order allows.
    fn packed(&self, mut cases: Vec<Case>, most: usize) -> Vec<Vec<Case>> {
        let space = &self.hunter.space;
        let outer = space.setup.format.outer();
        cases.sort_by_cached_key(|case| {
            (weight(&case[outer.clone()].into()), case[outer.clone()].to_vec())
        });
        let (mut rest, mut inputs) = (&cases[..], Vec::new());
        while !rest.is_empty() {
            let (input, taken) = space.first_input(rest, MOST_NUMBERS);
            inputs.push(input);
            rest = &rest[taken..];
        }
        let stride = inputs.len().div_ceil(most).max(1);
        inputs.into_iter().step_by(stride).filter(|input| space.fit_together(input)).collect()
    }

    /// One input. Where it has room, it has the bounds and the edges, and with `is_full` a long case.
    fn mixed(&mut self, is_full: bool) -> Result<Vec<Case>> {
        let (hunter, mut cases, mut balance) = (&mut self.hunter, Vec::<Case>::new(), 0i64);
        let (format, until) = (&hunter.space.setup.format, hunter.work() + ROUND);
        let (outer, room) = (format.outer(), hunter.space.capacity(0).min(MOST_DRAWN));
        let has_head = outer.clone().any(|at| !format.counts_cases(at));
        let block = if format.levels.len() > 2 {
            hunter.space.capacity(format.levels.len() - 1).min(40)
        } else {
            room
        };
        let mut pools = [&self.corners, &self.edges, &self.small]
            .map(|pool| pool.iter().filter(|(case, _)| size(case) <= LONG).collect::<Vec<_>>());
        pools.iter_mut().for_each(|pool| hunter.rng.shuffle(pool));
        let long = self.corners.iter().filter(|(case, _)| {
            size(case) > LONG
                && (is_full || hunter.space.setup.bounds.totals.is_empty() && room > 4)
        });
        if let Some((case, loses)) = hunter.rng.choice(long.collect::<Vec<_>>()) {
            (cases, balance) = (vec![case.clone()], if *loses { 1 } else { -1 });
        }
        let mut numbers = 0;
        for turn in cases.len()..4 * room + 20 {
            if cases.len() >= room || numbers > MOST_NUMBERS {
                break;
            }
            let losing = balance < 0 || balance == 0 && hunter.rng.bool();
            let head = cases.last().filter(|_| has_head && cases.len() % block != 0).cloned();
            let is_spent = hunter.work() > until;
            // The bounds come first, as far as the input has room for the others too.
            let pool = if room > 16 && turn % 2 == 0 && !pools[0].is_empty() {
                0
            } else {
                [0, 1, 1, 3, 3, 3][hunter.rng.usize(..6)]
            };
            let fits = |(case, loses): &&(Case, bool)| {
                (*loses == losing || pool == 0 && room > 16 && balance.abs() < room as i64 / 8)
                    && head.as_ref().is_none_or(|head| head[outer.clone()] == case[outer.clone()])
            };
            let pool = pools.get_mut(if is_spent && pool == 3 { 2 } else { pool });
            let known = pool
                .and_then(|pool| pool.iter().rposition(fits).map(|at| pool.remove(at).0.clone()));
            let case = if known.is_some() || is_spent && !cases.is_empty() {
                known
            } else {
                hunter.wanted(losing, head.as_ref())?
            };
            let Some(case) = case else { continue };
            balance += if hunter.loses(&case)? == Some(true) { 1 } else { -1 };
            numbers += size(&case);
            cases.push(case);
        }
        if cases.is_empty() {
            cases.extend(
                self.small.iter().chain(&self.corners).take(1).map(|(case, _)| case.clone()),
            );
        }
        let space = &self.hunter.space;
        // Under a bound on a sum, the largest cases would leave the others no room.
        if !is_full && !has_head {
            cases.sort_by_cached_key(|case| {
                space.setup.bounds.room(&vec![case.clone(); 8], &space.budget) < 8
            });
        }
        let mut input =
            if cases.is_empty() { cases } else { space.first_input(&cases, usize::MAX).0 };
        if !has_head {
            self.hunter.rng.shuffle(&mut input);
        }
        Ok(input)
    }
}

impl Trials for Stated<'_> {
    fn generated(&mut self, seed: u64) -> Result<Vec<Case>> {
        self.mixed(seed % 3 == 2)
    }

    fn fixed(&mut self) -> Result<Vec<Vec<Case>>> {
        let [small, mut corners, mut edges] = [&self.small, &self.corners, &self.edges]
            .map(|pool| pool.iter().map(|(case, _)| case.clone()).collect::<Vec<_>>());
        [&mut corners, &mut edges].into_iter().for_each(|cases| cases.sort_by_cached_key(weight));
        let space = &self.hunter.space;
        let first = small
            .iter()
            .take_while(|case| self.packed(vec![small[0].clone(), (*case).clone()], 2).len() == 1)
            .take(64);
        let most: Vec<Case> = first
            .cloned()
            .collect::<Vec<_>>()
            .into_iter()
            .cycle()
            .take(space.capacity(0).min(200_000))
            .collect();
        // What a program keeps from a large case may spoil a small one.
        let falling = corners
            .iter()
            .rev()
            .filter(|case| size(case) <= LONG)
            .chain(small.iter().take(20))
            .cloned()
            .collect();
        let mut inputs = [
            self.packed(small, 2 * MOST_RUNS),
            self.packed(corners, MOST_RUNS),
            self.packed(edges, MOST_RUNS),
        ]
        .concat();
        if space.capacity(0) > 1 {
            inputs.extend(self.packed(falling, 4));
            inputs.extend((!most.is_empty()).then(|| space.first_input(&most, usize::MAX).0));
        }
        // Where the statement bounds the cases, a program must be quick enough for as many of the largest.
        let counters = space.setup.format.case_counters();
        let is_bounded = space.setup.bounds.sizes(counters).is_some()
            && counters.count_ones() as usize + 1 == space.setup.format.levels.len();
        let largest = self.corners.iter().map(|(case, _)| case).max_by_key(|case| weight(case));
        if let Some(largest) = largest.filter(|_| is_bounded && counters != 0) {
            let count = space.capacity(0).min(MOST_IN_AN_INPUT / size(largest)).max(1);
            inputs.push(space.first_input(&vec![largest.clone(); count], usize::MAX).0);
        }
        Ok(inputs)
    }

    fn round(&mut self) -> Result<Vec<Vec<Case>>> {
        let count = 10usize.div_ceil(self.hunter.space.capacity(0));
        (0..count).map(|_| self.mixed(false)).collect()
    }

    fn input(&self, cases: &[Case]) -> String {
        self.hunter.space.input(cases)
    }

    fn answers(&mut self, cases: &[Case]) -> Result<Option<String>> {
        let mut text = String::new();
        if cases.is_empty() || !self.hunter.space.fit_together(cases) {
            return Ok(None);
        }
        for (case, number) in cases.iter().zip(1..) {
            let Some(outcome) = self.hunter.outcome(case)? else { return Ok(None) };
            self.hunter.truth.setup.answers.write(&outcome, number, &mut text)?;
        }
        Ok(Some(text))
    }

    fn smaller<'c>(&'c self, case: &'c Case) -> Box<dyn Iterator<Item = Case> + 'c> {
        let (space, format) = (&self.hunter.space, &self.hunter.space.setup.format);
        let arrays = format
            .items()
            .filter(|item| format.names.is_list(item.variables.start) && item.sides.len() < 2);
        let counter_of =
            |item: &Item| item.sides.first().map(|side| side.reads.trailing_zeros() as usize);
        let shorter = arrays.flat_map(move |item| {
            let (all, counter) =
                (Vec::from_iter(0..case[item.variables.start].len()), counter_of(item));
            let fewer: Vec<Vec<usize>> =
                with_less(&all).take(if all.len() > LONG { 30 } else { usize::MAX }).collect();
            fewer.into_iter().filter_map(move |kept| {
                let (mut case, len) = (case.clone(), case[item.variables.start].len());
                let is_alike = |&at: &usize| {
                    format.names.is_list(at)
                        && counter_of(format.item_of(at)) == counter
                        && (counter.is_some() || item.variables.contains(&at))
                };
                for at in (0..case.len()).filter(is_alike) {
                    case[at] =
                        kept.iter().filter_map(|&index| case[at].get(index).cloned()).collect();
                }
                if let Some(row) = counter.and_then(|counter| case.get_mut(counter)) {
                    row[0] = (row[0] >= (len - kept.len()).into())
                        .then(|| &row[0] - (len - kept.len()))?;
                }
                Some(case)
            })
        });
        // Numbers of one list often matter only by their order.
        let ranked = case.iter().enumerate().map(|(at, row)| {
            let mut sorted = row.clone();
            sorted.sort();
            sorted.dedup();
            let rank = |x| sorted.partition_point(|y| y < x) + 1;
            if format.names.is_list(at) && !format.item_of(at).is_of_letters() {
                row.iter().map(|x| rank(x).into()).collect()
            } else {
                row.clone()
            }
        });
        let ranked = Some(ranked.collect()).filter(|ranked| weight(ranked) < weight(case));
        let lower = lowered(case).take(20_000_000 / (size(case) + 1000));
        Box::new(
            shorter
                .chain(ranked)
                .chain(lower)
                .filter_map(|case| space.refitted(case))
                .filter(|case| space.allows(case)),
        )
    }

    fn conjecture(&mut self, cases: &[Case]) -> Result<Option<Message>> {
        let truth = &mut self.hunter.truth;
        for case in cases {
            let (outcome, numbers) = (truth.decide(case)?, truth.numbers(case)?);
            if outcome.is_conjectured
                && truth
                    .exactly(case, &numbers, STAGE)
                    .ok()
                    .flatten()
                    .is_none_or(|exact| exact.winner != outcome.winner)
            {
                return Ok(truth.way.as_ref().map(|way| way.law.words().clone()));
            }
        }
        Ok(None)
    }

    fn notes(&self) -> Vec<Message> {
        let (hunter, unbounded) = (&self.hunter, self.hunter.space.unbounded());
        let usual = (!unbounded.is_empty()).then(|| {
            say!(
                usual_bounds,
                names = unbounded.join(", "),
                number = USUAL_NUMBER,
                length = USUAL_LENGTH
            )
        });
        let guess = hunter.truth.way.as_ref().filter(|way| way.is_conjectured());
        let guess = guess.map(|way| say!(tests_conjectured, law = way.law.words()));
        [usual, hunter.shortfall(), guess].into_iter().flatten().collect()
    }
}
