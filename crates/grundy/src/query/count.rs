//! Counts the losing sums of heaps.

use dashu_int::IBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::UnsignedAbs;

use crate::base::{Budget, Error, ErrorKind, Result};
use crate::catalog::Ruleset;
use crate::game::Entry;
use crate::law::proved_period;
use crate::math::{MAX_DIGITS, Natural, walsh};
use crate::table::TableQuery;

/// Counts the ordered tuples of heaps in which the player to move loses.
///
/// ```
/// let query = grundy::CountQuery::new(3, 7);
/// assert_eq!(query.count(&grundy::Ruleset::nim())?, 42u8.into());
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CountQuery {
    heaps: u64,
    upto: u64,
    modulus: Option<Natural>,
    budget: Budget,
}

impl CountQuery {
    /// Asks about tuples of this many `heaps`, each from 1 to `upto`.
    pub fn new(heaps: u64, upto: u64) -> Self {
        Self { heaps, upto, modulus: None, budget: Budget::new() }
    }

    /// Asks only for the count's remainder by `modulus`, which allows any number of heaps.
    #[must_use]
    pub fn modulo(mut self, modulus: impl Into<Natural>) -> Self {
        self.modulus = Some(modulus.into());
        self
    }

    /// Sets the budget.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// The count for `game`. With h the histogram of its values, padded to a power of two P, and H
    /// its Walsh-Hadamard transform, that is the sum of H^heaps, divided by P.
    ///
    /// # Errors
    /// If a position of `game` is not one heap, the modulus is 0, an exact count would pass
    /// [`MAX_DIGITS`], or the budget runs out.
    pub fn count(&self, game: &Ruleset) -> Result<Natural> {
        self.check(game)?;
        let mut terms = self.histogram(game)?;
        let size = terms.len();
        walsh::transform(&mut terms, |&x, &y| (x + y, x - y));
        terms.sort_unstable();

        // P has no inverse if the modulus is even, so work modulo their product and then divide.
        let ring = self.modulus.as_ref().map(|modulus| ConstDivisor::new(modulus * size * 2u8));
        let (mut total, mut done) = (IBig::ZERO, 0);
        for equal in terms.chunk_by(|x, y| x == y) {
            self.budget.step(phrase!(unit_terms), done, Some(size as u64))?;
            let power = match &ring {
                Some(ring) => ring.reduce(equal[0]).pow(&self.heaps.into()).residue().into(),
                None => IBig::from(equal[0]).pow(self.exponent(equal[0])),
            };
            (total, done) = (total + power * equal.len(), done + equal.len() as u64);
        }
        let count = total.unsigned_abs() / size;
        Ok(self.modulus.iter().fold(count, |count, modulus| count % modulus))
    }

    /// How many of the heaps have each value, padded to a power of two. A heap of infinite value is
    /// in no losing sum, and it is not counted either.
    fn histogram(&self, game: &Ruleset) -> Result<Vec<i128>> {
        // A look at a sixteenth of the heaps costs little if it finds nothing.
        let period =
            proved_period(game, self.upto / 16, &self.budget)?.filter(|period| period.saltus == 0);
        let cycle = period.map(|period| (period.preperiod().max(1), period.period()));
        let last = cycle
            .map_or(self.upto, |(start, length)| self.upto.min(start.saturating_add(length - 1)));
        let table = TableQuery::new().budget(self.budget.clone()).compute(game, last);
        let table = table.map_err(|error| match error.kind() {
            ErrorKind::Memory | ErrorKind::OutOfReach if cycle.is_none() => {
                error.with_hint(say!(count_needs_period))
            }
            _ => error,
        })?;
        let size = table.summary()?.histogram().len().next_power_of_two();
        self.budget.hold(table.size() + 16 * size as u64, || say!(for_transform, size))?;
        let mut counts = vec![0; size];
        for (heap, entry) in (1..).zip(table.entries(1..table.size())) {
            if let Entry::Value(value) = entry {
                let repeating = cycle.filter(|&(start, _)| heap >= start);
                let repeats = repeating.map_or(0, |(_, length)| (self.upto - heap) / length);
                counts[value as usize] += 1 + i128::from(repeats);
            }
        }
        Ok(counts)
    }

    /// The number of heaps, or for a `base` that never grows, a small exponent that does as well.
    fn exponent(&self, base: i128) -> usize {
        (if base.abs() > 1 { self.heaps } else { self.heaps.min(2 + self.heaps % 2) }) as usize
    }

    fn check(&self, game: &Ruleset) -> Result<()> {
        if game.is_misere() {
            return Err(Error::input(say!(count_in_normal_play)));
        }
        if game.arity() != 1 || game.has_lists() {
            return Err(Error::input(say!(count_needs_heaps, game)));
        }
        // Floating point here only decides a refusal.
        let digits = self.heaps as f64 * (self.upto.max(1) as f64).log10();
        match &self.modulus {
            Some(modulus) if modulus.is_zero() => Err(Error::input(say!(modulus_at_least_one))),
            None if digits > MAX_DIGITS as f64 => {
                Err(crate::math::too_large(say!(the_exact_count)).with_hint(say!(ask_modulo)))
            }
            _ => Ok(()),
        }
    }
}
