//! Solves the whole box in dictionary order, where the moves of one position are much like those
//! of the one before, and need not be listed again.

use super::search::{DepthFirst, Halt};
use super::store::{EXCLUDED, Store};
use crate::base::{Flow, Stop};
use crate::lang::{Clause, Machine, Sink, Sum, shape};
use crate::math::Multiset;
use crate::search::fold::Tally;

/// About how much work one step does.
const STEP_WORK: u64 = 1 << 22;

/// The moves that go any distance in one direction. Each line of the box in that direction keeps
/// the set of the values on it so far.
struct Ray {
    /// How much one step takes from each coordinate.
    step: Vec<i64>,
    /// The neighbours on a line are this many cells apart, and no other line has a cell between
    /// them with the same remainder. So a ring of this many sets serves all lines.
    stride: usize,
    at: usize,
    /// The sets, end to end.
    sets: Vec<u64>,
}

/// One heap's moves to a range of heaps, whose ends shift little from one heap to the next.
struct Window {
    line: usize,
    covered: std::ops::Range<usize>,
}

pub(crate) struct Scan {
    pub engine: DepthFirst,
    /// The cells before this one are solved, and this is its position.
    pub next: usize,
    position: Vec<i64>,
    rays: Vec<Ray>,
    /// The words in each set of a ray.
    words: usize,
    windows: Vec<Window>,
    covered: Multiset,
    /// The lines that have no short cut, and those to be listed at this position.
    others: Vec<usize>,
    listed: Vec<usize>,
}

impl Scan {
    pub fn new(engine: DepthFirst) -> Self {
        let (DepthFirst { machine, store, .. }, mut rays) = (&engine, Vec::<Ray>::new());
        let (mut windows, mut others) = (Vec::new(), Vec::new());
        for (index, line) in machine.rule.lines.iter().enumerate() {
            let plan = machine.plans.get(index).and_then(Option::as_ref);
            let is_one_run = plan.is_some_and(|plan| {
                plan.is_straight
                    && line.clauses[..plan.clause].iter().all(|c| matches!(c, Clause::If(_)))
            });
            if is_one_run && machine.rule.arity == 1 && line.result.len() == 1 {
                windows.push(Window { line: index, covered: 0..0 });
            } else if let Some(steps) =
                shape::rays(machine, line).filter(|steps| rays.len() + steps.len() <= 64)
            {
                // A step that leaves the box from everywhere in it is no move.
                let strides =
                    steps.into_iter().filter_map(|step| Some((store.in_box(&step)?, step)));
                rays.extend(strides.map(|(stride, step)| Ray {
                    step,
                    stride,
                    at: 0,
                    sets: Vec::new(),
                }));
            } else {
                others.push(index);
            }
        }
        let (position, covered) = (vec![0; machine.rule.arity], Multiset::default());
        Self {
            engine,
            next: 0,
            position,
            rays,
            words: 0,
            windows,
            covered,
            others,
            listed: Vec::new(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.next == self.engine.store.boxed
    }

    /// Does a moment's work.
    pub fn advance(&mut self) -> Result<(), Halt> {
        let pause = self.engine.machine.work.get().saturating_add(STEP_WORK);
        while !self.is_done() && self.engine.machine.work.get() < pause {
            let DepthFirst { machine, store, .. } = &self.engine;
            machine.progress.set((self.next as u64, Some(store.boxed as u64)));
            let work = 4 + self.rays.len() * (1 + self.words / 4);
            let admitted = machine.tick(work as u64).and_then(|()| machine.admits(&self.position));
            let admitted = admitted.or_else(|stop| stop.into_result().map(|()| false))?;
            for ray in &mut self.rays {
                if self.position.iter().zip(&ray.step).any(|(number, step)| number < step) {
                    ray.sets[ray.at * self.words..][..self.words].fill(0);
                }
            }
            let value = if admitted { self.value()? } else { EXCLUDED };
            if admitted && value as usize >= 64 * self.words && !self.rays.is_empty() {
                self.widen(value as usize / 64 + 1 + self.words / 2)?;
            }
            self.record(value);
        }
        Ok(())
    }

    fn value(&mut self) -> Result<u32, Halt> {
        self.listed.clone_from(&self.others);
        for window in &mut self.windows {
            let DepthFirst { machine, store, .. } = &self.engine;
            let mut targets = Targets { before: self.next, range: 0..0 };
            if let Err(stop) = machine.line_moves(window.line, &self.position, &mut targets) {
                stop.into_result()?;
                self.listed.push(window.line);
            }
            let work = window.slide(targets.range, store, &mut self.covered);
            machine.tick(work as u64).or_else(Stop::into_result)?;
        }
        let mut value = self.next_absent(0);
        let is_surveyed = !(self.listed.is_empty() || self.engine.winners && value > 0);
        if is_surveyed {
            self.engine.survey_fully(&self.position, &self.listed, self.engine.winners)?;
            while let absent = self.engine.tally.seen.next_absent(value)
                && absent > value
            {
                value = self.next_absent(absent);
            }
        }
        let (Tally { valuation, seen, .. }, words) = (&self.engine.tally, self.words);
        let has_ended = || {
            let mut on_rays = self.rays.iter().flat_map(|ray| &ray.sets[ray.at * words..][..words]);
            self.covered.is_empty()
                && on_rays.all(|&word| word == 0)
                && (!is_surveyed || seen.is_empty())
        };
        Ok(match value {
            0 => (valuation.is_misere() && has_ended()).into(),
            _ if self.engine.winners => 1,
            _ => value,
        })
    }

    /// The least value from `least` up that no ray and no window has.
    #[inline]
    fn next_absent(&self, mut least: u32) -> u32 {
        loop {
            least = self.covered.next_absent(least);
            let (mut word, mut taken) = (least as usize / 64, (1u64 << (least % 64)) - 1);
            while word < self.words {
                taken = self
                    .rays
                    .iter()
                    .fold(taken, |all, ray| all | ray.sets[ray.at * self.words + word]);
                if taken != u64::MAX {
                    break;
                }
                (word, taken) = (word + 1, 0);
            }
            let absent = 64 * word as u32 + taken.trailing_ones();
            if absent == least || self.windows.is_empty() {
                return absent;
            }
            least = absent;
        }
    }

    fn widen(&mut self, words: usize) -> Result<(), Halt> {
        let DepthFirst { machine, store, .. } = &self.engine;
        let sets: usize = self.rays.iter().map(|ray| ray.stride).sum();
        let bytes = store.bytes() + 8 * sets * (words + self.words);
        machine.budget.hold(bytes as u64, || say!(for_more_positions, index = self.next))?;
        for ray in &mut self.rays {
            let mut wider = vec![0; ray.stride * words];
            for (wide, set) in wider.chunks_mut(words).zip(ray.sets.chunks(self.words.max(1))) {
                wide[..set.len()].copy_from_slice(set);
            }
            ray.sets = wider;
        }
        self.words = words;
        Ok(())
    }

    fn record(&mut self, value: u32) {
        self.engine.store.cells[self.next] = value;
        self.next += 1;
        for ray in &mut self.rays {
            if value != EXCLUDED {
                ray.sets[ray.at * self.words + value as usize / 64] |= 1 << (value % 64);
            }
            ray.at = if ray.at + 1 == ray.stride { 0 } else { ray.at + 1 };
        }
        for (number, &side) in self.position.iter_mut().zip(&self.engine.store.sides).rev() {
            *number += 1;
            if (*number as usize) < side {
                break;
            }
            *number = 0;
        }
    }
}

impl Window {
    /// Covers `heaps` in place of the last ones, and returns how many came or went.
    fn slide(
        &mut self,
        heaps: std::ops::Range<usize>,
        store: &Store,
        covered: &mut Multiset,
    ) -> usize {
        let old = std::mem::replace(&mut self.covered, heaps.clone());
        let outside = |all: &std::ops::Range<usize>, kept: &std::ops::Range<usize>| {
            let below = all.start..all.end.min(kept.start);
            below
                .chain(all.start.max(kept.end)..all.end)
                .map(|heap| store.cells[heap])
                .filter(|&v| v != EXCLUDED)
        };
        let added = outside(&heaps, &old).map(|value| covered.add(value)).count();
        added + outside(&old, &heaps).map(|value| covered.remove(value)).count()
    }
}

/// Takes the moves of a line as a range of earlier heaps, or stops if they are not one.
struct Targets {
    before: usize,
    range: std::ops::Range<usize>,
}

impl Sink for Targets {
    fn one(&mut self, _: &Sum) -> Flow {
        Err(Stop::ENOUGH)
    }

    fn run(&mut self, sum: &mut Sum, step: &[i64], len: u64, _: &Machine) -> Flow {
        let (first, last) = (sum.numbers[0], sum.numbers[0] + (len as i64 - 1) * step[0]);
        if step[0].unsigned_abs() != 1 || first.max(last) as u64 >= self.before as u64 {
            return Err(Stop::ENOUGH);
        }
        self.range = first.min(last) as usize..first.max(last) as usize + 1;
        Ok(())
    }
}
