//! Hexadecimal games, in which a move may leave three heaps.
//!
//! A split in three is one heap and a split in two. So with the values of each total's splits in
//! two kept as a set, a value takes one look-up for each first heap, and most are found early.

use super::code::Code;
use crate::base::{Budget, Result};
use crate::math::{ValueSet, Values, narrow};

/// About how many look-ups one step makes.
const STEP_WORK: usize = 1 << 22;

pub(super) struct Triples {
    code: Code,
    values: Vec<u32>,
    /// For each total, the values of its splits in two.
    pairs: Vec<ValueSet>,
    bytes: usize,
    /// For each value, the first heap that last gave it. Neighbouring heaps often share one.
    hints: Vec<usize>,
    /// For each value, the least even heap and the least odd heap that have it, from heap 1 up.
    least_heaps: Vec<[usize; 2]>,
}

impl Triples {
    pub fn new(code: Code, values: &Values) -> Self {
        let values = values.range(0..values.len()).collect();
        Self {
            code,
            values,
            pairs: Vec::new(),
            bytes: 0,
            hints: Vec::new(),
            least_heaps: Vec::new(),
        }
    }

    pub fn advance(&mut self, values: &mut Values, goal: usize, budget: &Budget) -> Result<()> {
        let mut work = 0;
        while values.len() < goal && work < STEP_WORK {
            let (total, heap) = (self.pairs.len(), values.len());
            let mut pairs = ValueSet::default();
            for a in 1..=total / 2 {
                pairs.insert((self.values[a] ^ self.values[total - a]).into());
            }
            self.bytes += pairs.bytes() + 64;
            budget.hold(self.bytes as u64, || say!(for_more_values, heap))?;
            self.pairs.push(pairs);
            work += total;
            // After a resumed start, the sets must first catch up with the values.
            if total == heap {
                let value = narrow(self.mex(heap, &mut work))?;
                values.extend(&[value], budget)?;
                self.values.push(value);
            }
            let value = self.values[total] as usize;
            self.least_heaps.resize(self.least_heaps.len().max(value + 1), [usize::MAX; 2]);
            let least = &mut self.least_heaps[value][total % 2];
            *least = if total > 0 { total.min(*least) } else { *least };
        }
        Ok(())
    }

    fn mex(&mut self, heap: usize, work: &mut usize) -> u64 {
        let rests = |heaps| self.code.takes_leaving(heaps).filter(|&k| k < heap).map(|k| heap - k);
        let mut seen = ValueSet::default();
        if self.code.may_take_whole(heap) {
            seen.insert(0);
        }
        rests(1).for_each(|rest| seen.insert(self.values[rest].into()));
        rests(2).for_each(|rest| seen.insert_all(&self.pairs[rest]));
        let totals: Vec<usize> = rests(3).collect();
        let largest_first = totals.first().map_or(0, |total| total / 3);
        for value in 0.. {
            // Two equal heaps cancel, which gives nearly every value at once.
            let beside_twins =
                |least: &[usize; 2]| totals.iter().any(|&total| least[total % 2] < total);
            *work += 1;
            if seen.contains(value as u64) || self.least_heaps.get(value).is_some_and(beside_twins)
            {
                continue;
            }
            self.hints.resize(self.hints.len().max(value + 1), 1);
            let hint = self.hints[value];
            let gives_value = |&a: &usize| {
                *work += totals.len();
                let mut totals = totals.iter().filter(|&&total| a < total);
                totals.any(|total| {
                    self.pairs[total - a].contains(value as u64 ^ u64::from(self.values[a]))
                })
            };
            match [hint, hint + 1].into_iter().chain(1..=largest_first).find(gives_value) {
                Some(a) => self.hints[value] = a,
                None => return value as u64,
            }
        }
        unreachable!("a heap has finitely many options")
    }
}
