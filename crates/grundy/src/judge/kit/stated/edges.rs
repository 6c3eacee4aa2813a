//! The cases on which programs go wrong: at the law's exceptions and case splits, where integers
//! overflow, and where a root is rounded.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use hashbrown::HashSet;

use super::hunter::Hunter;
use super::space::{Slot, lowest, uniform};
use crate::base::Result;
use crate::judge::Case;
use crate::judge::kit::shrink::weight;
use crate::judge::kit::size;
use crate::lang::{Binary, Expr, Kind, Unary};
use crate::math::Natural;

/// Where a number, twice it or its square leaves a machine's integers, or a double's.
const POWERS_OF_TWO: [usize; 12] = [7, 8, 15, 16, 24, 30, 31, 32, 53, 62, 63, 64];
const ROOTS: [u64; 4] = [20_725, 46_341, 94_906_266, 3_037_000_500];
const DRAWS: usize = 600;

impl Hunter<'_> {
    /// The numbers that the rule and the law spell out, and those at which integers overflow. Unless
    /// a formula shows that bits do not matter, each power of two is one.
    fn special_numbers(&self) -> Vec<Natural> {
        let formula = self.truth.way.as_ref().and_then(|way| way.law.formula());
        let mut spelled =
            self.truth.setup.sample.rule().map_or(Vec::new(), |rule| rule.literals_above(1));
        for node in formula.iter().flat_map(|formula| formula.term.nodes()) {
            match &node.kind {
                Kind::Number(number) => spelled.push(*number),
                Kind::Entry(table, _) => spelled.push(table.len() as i64),
                Kind::Among(_, sequence) => spelled.extend(&sequence.seeds),
                _ => {}
            }
        }
        let spelled = spelled.into_iter().map(i64::unsigned_abs).chain(ROOTS).map(Natural::from);
        let all = spelled
            .chain(POWERS_OF_TWO.map(|bits| Natural::ONE << bits))
            .filter(|number| !number.is_zero());
        let mut near: Vec<Natural> =
            all.flat_map(|number| [&number - 1u8, &number + 1u8, number]).collect();
        let reads_bits = |node: &&Expr| {
            use Unary::{Bitlen, Highbit, Lowbit, Popcount, Twos};
            matches!(node.kind, Kind::Unary(Bitlen | Highbit | Lowbit | Popcount | Twos, _))
        };
        if formula.is_none_or(|formula| formula.term.nodes().iter().any(reads_bits)) {
            near.extend((1..64).map(|bits| Natural::ONE << bits));
        }
        near.sort();
        near.dedup();
        near
    }

    fn at_special_numbers(&mut self) -> Vec<Case> {
        let (mut cases, rng) = (Vec::new(), &mut self.rng.fork());
        let (numbers, free) = (self.special_numbers(), self.space.free());
        for (at, number) in numbers.iter().flat_map(|x| free.iter().map(move |&at| (at, x))) {
            let is_letter = self.space.setup.format.item_of(at).is_of_letters();
            if is_letter || !self.space.range(Slot::Number(at), &self.space.reach).contains(number)
            {
                continue;
            }
            for way in 0..3 {
                cases.extend(self.space.build(None, &mut |slot, range| match slot {
                    Slot::Number(own) | Slot::Member(own, 0) if own == at => number.clone(),
                    Slot::Length(_) => uniform(rng, &lowest(range, way)),
                    _ if way == 0 => uniform(rng, &lowest(range, 2)),
                    _ if way == 1 && range.contains(number) => number.clone(),
                    _ => uniform(rng, range),
                }));
            }
        }
        cases
    }

    /// Pairs whose ratio is nearest to a simple root, where any rounding fails first.
    fn near_roots(&mut self) -> Vec<Case> {
        let formula = self.truth.way.as_ref().map(|way| way.law.formula());
        let has_root = |node: &&Expr| {
            matches!(node.kind, Kind::Unary(Unary::Isqrt, _) | Kind::Binary(Binary::Multiply, _))
        };
        let is_likely = formula.is_some_and(|formula| {
            formula.is_none_or(|formula| formula.term.nodes().iter().any(has_root))
        });
        let placed: Vec<usize> =
            self.space.setup.placing.measures().filter_map(|measure| measure.variable()).collect();
        let (&[first, second], true, Some(base)) = (&placed[..], is_likely, self.losses.first())
        else {
            return Vec::new();
        };
        let (most, mut cases) =
            (self.space.range(Slot::Number(second), &self.space.reach).end().clone(), Vec::new());
        for factor in (1..=3u8).filter(|_| self.space.setup.placing.is_of_numbers()) {
            let pairs = std::iter::successors(Some((Natural::ONE, Natural::ONE)), |(x, y)| {
                Some((y.clone(), y * factor + x))
            });
            let pairs: Vec<_> = pairs.take_while(|(_, y)| *y <= most).collect();
            for (x, y) in pairs.iter().rev().take(100) {
                for (lower, is_turned) in [(0u8, false), (1, false), (1, true)] {
                    let mut case = base.clone();
                    (case[first][0], case[second][0]) =
                        if is_turned { (y - lower, x - lower) } else { (x - lower, y - lower) };
                    cases.push(case);
                }
            }
        }
        cases
    }

    /// A case for each way that the law's comparisons were seen to fall, at each size of number.
    fn at_case_splits(&mut self, until: u64) -> Result<Vec<Case>> {
        let (mut seen, mut cases, names) = (HashSet::new(), Vec::new(), self.movable(false));
        for _ in 0..DRAWS {
            if self.work() > until || self.truth.way.is_none() {
                break;
            }
            let Some((case, outcome)) = self.any(None)? else { break };
            let aims = self.aims(&case, outcome.value.as_ref(), &names);
            let near: Vec<Case> = aims
                .iter()
                .take(24)
                .filter_map(|(spots, by)| self.moved(&case, spots, by))
                .collect();
            for case in near.into_iter().chain([case]).filter(|case| size(case) <= 64) {
                let near = |[left, right]: &[IBig; 2]| {
                    (left.cmp(right), [IBig::ONE, IBig::NEG_ONE].contains(&(left - right)))
                };
                let orders: Vec<(Ordering, bool)> = self.sides(&case).iter().map(near).collect();
                if cases.len() < 400
                    && self.space.allows(&case)
                    && seen.insert((orders, weight(&case).1.bit_len().min(48) / 16))
                {
                    cases.push(case);
                }
            }
        }
        Ok(cases)
    }

    /// Each of `cases` that has an answer, with a loss near each win, until the work is done.
    pub fn with_losses(&mut self, cases: Vec<Case>, until: u64) -> Result<Vec<(Case, bool)>> {
        let (mut kept, names) = (Vec::new(), self.movable(false));
        for case in cases {
            if self.work() > until {
                break;
            }
            let Some(outcome) = self.outcome(&case)? else { continue };
            if !outcome.loses() && self.work() < until - until / 8 {
                kept.extend(self.toward_loss(&case, &outcome, &names)?.map(|loss| (loss, true)));
            }
            kept.push((case, outcome.loses()));
        }
        Ok(kept)
    }

    /// All such cases, with the largest losses that are known and their neighbours.
    pub fn edges(&mut self, work: u64) -> Result<Vec<(Case, bool)>> {
        let start = self.work();
        self.grow_losses(start + work / 4)?;
        let mut losses = self.losses.clone();
        losses.sort_by_cached_key(weight);
        let largest = losses.iter().rev().take(100);
        let names = self.movable(false);
        let near = largest.flat_map(|loss| {
            let spots = names
                .iter()
                .filter(|&&at| !loss[at].is_empty())
                .flat_map(|&at| [-1, 0, 1].map(|by| ((at, 0), IBig::from(by))));
            spots.filter_map(|(spot, by)| self.moved(loss, &[spot], &by)).collect::<Vec<_>>()
        });
        let mut cases = [
            near.collect(),
            self.near_roots(),
            self.at_special_numbers(),
            self.at_case_splits(start + work / 2)?,
        ]
        .concat();
        cases.sort_by_cached_key(weight);
        cases.dedup();
        self.rng.shuffle(&mut cases);
        self.with_losses(cases, start + work)
    }
}
