//! Finds a larger quotient when the last one has no element for the next component, after Plambeck
//! and Siegel. It only guesses: the checker decides.

use super::listing::Listing;
use crate::base::{Budget, Result};
use crate::proof::quotient::{Checker, Monoid, Sum};

/// For each component, its distinct options.
pub(super) type Options = [Vec<Vec<u32>>];

/// A reduced monoid, with an element for each component.
pub(super) struct Guess {
    pub checker: Checker,
    pub elements: Vec<u32>,
    /// The least sum whose winner it gets wrong.
    pub failure: Option<Sum>,
}

/// Counts the copies of a component, up to `index`, and from there on by their remainder.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    component: u32,
    index: u32,
    period: u32,
}

impl Counter {
    /// Few quotients need a period above 2, so it grows only with a large index.
    pub fn new(component: u32, index: u32) -> Self {
        Self { component, index, period: 2 * (index / 2).saturating_sub(2).max(1) }
    }

    fn bits(self) -> u32 {
        (self.index + self.period).next_power_of_two().ilog2()
    }
}

/// A monoid beside some counters. A code has an element in its low bits, and each count above.
struct Freed<'a> {
    monoid: &'a Monoid,
    bits: u32,
    counters: &'a [Counter],
}

impl Freed<'_> {
    #[inline]
    fn product(&self, x: u32, y: u32) -> u32 {
        let (mask, mut shift) = ((1 << self.bits) - 1, self.bits);
        let mut product = self.monoid.product(x & mask, y & mask);
        if y >> shift == 0 {
            return product | x & !mask;
        }
        for counter in self.counters {
            let mask = (1 << counter.bits()) - 1;
            let mut count = (x >> shift & mask) + (y >> shift & mask);
            while count >= counter.index + counter.period {
                count -= counter.period;
            }
            product |= count << shift;
            shift += counter.bits();
        }
        product
    }
}

impl Guess {
    /// The guess in which the components of `counters` are rid of the relations that they have in
    /// `monoid`. It is `None` if it is wrong at `floor` or before.
    pub fn freed(
        (monoid, elements): (&Monoid, &[u32]),
        counters: &[Counter],
        floor: Option<&Sum>,
        options: &Options,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let freed = Freed { monoid, bits: monoid.order().next_power_of_two().ilog2(), counters };
        let (mut codes, mut bits) = (elements.to_vec(), freed.bits);
        let size =
            1u64 << counters.iter().fold(bits, |bits, counter| bits + counter.bits()).min(40);
        if size > 1 << 31 {
            return Err(Monoid::too_large());
        }
        budget.hold(64 * size, || say!(for_monoid, order = size))?;
        codes.resize(options.len(), 0);
        for counter in counters {
            codes[counter.component as usize] = 1 << bits;
            bits += counter.bits();
        }
        let product = |x, y| freed.product(x, y);
        let code = |sum: &[u32]| sum.iter().fold(0, |code, &x| product(code, codes[x as usize]));
        let listing = Listing::new(size as usize, &codes, product, budget)?;
        budget.spend(100 * listing.codes.len() + size as usize / 4);

        // An element loses if its least sum has no move to one that does. Those come before it.
        let mut moves = vec![Vec::new(); options.len()];
        for &generator in &listing.generators {
            let moves = &mut moves[generator as usize];
            moves.extend(options[generator as usize].iter().map(|option| code(option)));
            moves.sort_unstable();
            moves.dedup();
        }
        let mut losing = vec![false; size as usize];
        for (element, &own) in listing.codes.iter().enumerate().skip(1) {
            if element % (1 << 14) == 1 {
                budget.check(phrase!(unit_elements), listing.codes.len() as u64)?;
            }
            let (mut at, mut later, mut last, mut wins) = (element, 0, u32::MAX, false);
            while at != 0 && !wins {
                let (earlier, component) = listing.steps[at];
                if component != last {
                    let rest = product(listing.codes[earlier as usize], later);
                    wins = moves[component as usize]
                        .iter()
                        .any(|&to| losing[product(rest, to) as usize]);
                }
                (at, later, last) =
                    (earlier as usize, product(later, codes[component as usize]), component);
            }
            losing[own as usize] = !wins;
        }
        let lost_before = |sum: &Sum| monoid.losing[monoid.of_sum(sum, elements) as usize];
        if floor.is_some_and(|sum| losing[code(sum) as usize] == lost_before(sum)) {
            return Ok(None);
        }
        let losing = listing.codes.iter().map(|&code| losing[code as usize]).collect();
        let (actions, classes) =
            listing.actions(&codes, product, losing, budget)?.reduced(budget)?;
        budget.spend(20 * classes.len() * actions.rows.len());
        let elements = codes.iter().map(|&code| classes[listing.element(code) as usize]);
        Self::checked(Monoid::new(&actions, budget)?, elements.collect(), floor, options, budget)
    }

    /// With its least failure, unless that is at `floor` or before. The monoid's elements are in the
    /// order of their least sums.
    pub fn checked(
        monoid: Monoid,
        elements: Vec<u32>,
        floor: Option<&Sum>,
        options: &Options,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let listing = Listing::of(&monoid, &elements, budget)?;
        let mut checker = Checker::new(monoid, budget)?;
        let (mut failure, mut live) = (None::<Sum>, Vec::new());
        for ((component, options), &own) in (0..).zip(options).zip(&elements) {
            let mut options: Vec<u32> =
                options.iter().map(|sum| checker.monoid.of_sum(sum, &elements)).collect();
            budget.spend(20 * options.len());
            options.sort_unstable();
            options.dedup();
            let answers = checker.answers(&options);
            if let Some(beside) = checker.clash(own, &answers) {
                let mut sum = listing.sum(listing.element(beside));
                sum.insert(sum.partition_point(|&part| part > component), component);
                failure = failure.into_iter().chain([sum]).min();
            }
            // Only a guess from a checkpoint can give a part that has no move another element.
            if options.is_empty() && own != 0 {
                return Ok(None);
            }
            live.extend((!options.is_empty()).then_some((component, own, answers)));
        }
        let is_low =
            |failure: &Option<Sum>| failure.as_ref().zip(floor).is_some_and(|(x, y)| x <= y);
        for (component, own, answers) in live {
            if is_low(&failure) || failure.as_ref().is_some_and(|sum| sum[0] < component) {
                break;
            }
            failure =
                failure.into_iter().chain(checker.add(component, own, &answers, budget)?).min();
        }
        Ok((!is_low(&failure)).then_some(Self { checker, elements, failure }))
    }

    /// A guess that gets past `failure`, by freeing as few of its components as will do.
    pub fn improved(
        &self,
        failure: &Sum,
        options: &Options,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let (monoid, known) = (&self.checker.monoid, (&self.checker.monoid, &self.elements[..]));
        let counters = |more: u32| -> Vec<Counter> {
            let counter = |copies: &[u32]| {
                let index = monoid.index(self.elements[copies[0] as usize]) as u32;
                Counter::new(copies[0], index.max(copies.len() as u32 + more - 1))
            };
            failure.chunk_by(|x, y| x == y).map(counter).collect()
        };
        let all = counters(0);
        let mut subsets: Vec<u32> = (1..1 << all.len().min(12)).collect();
        subsets.sort_by_key(|subset| subset.count_ones());
        let budget = &budget.less(3 * monoid.order().pow(2));
        for subset in subsets {
            let chosen = (0..).zip(&all).filter(|(at, _)| subset >> at & 1 == 1);
            let chosen: Vec<Counter> = chosen.map(|(_, &counter)| counter).collect();
            if let Some(guess) = Self::freed(known, &chosen, Some(failure), options, budget)? {
                return Ok(Some(guess));
            }
        }
        Self::freed(known, &counters(2), None, options, budget)
    }
}
