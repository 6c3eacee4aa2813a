//! Solves the whole box in dictionary order, where the moves of one position are much like those
//! of the one before, and need not be listed again.

mod cuts;
mod rays;
mod window;

use cuts::Cuts;
use rays::Rays;
use window::{Targets, Window};

use super::search::{DepthFirst, Halt};
use super::store::EXCLUDED;
use crate::base::Stop;
use crate::lang::{Clause, shape};
use crate::math::Multiset;

/// About how much work one step does.
const STEP_WORK: u64 = 1 << 20;

pub(crate) struct Scan {
    pub engine: DepthFirst,
    /// The cells before this one are solved, and this is its position.
    pub next: usize,
    position: Vec<i64>,
    rays: Rays,
    cuts: Cuts,
    windows: Vec<Window>,
    covered: Multiset,
    /// The lines to be listed at this position, of which so many have no short cut at any.
    others: usize,
    listed: Vec<usize>,
}

impl Scan {
    pub fn new(engine: DepthFirst) -> Self {
        let (DepthFirst { machine, store, .. }, mut rays) = (&engine, Rays::default());
        let (mut cuts, mut windows, mut listed) = (Cuts::default(), Vec::new(), Vec::new());
        for (index, line) in machine.rule.lines.iter().enumerate() {
            let plan = machine.plans.get(index).and_then(Option::as_ref);
            let is_one_run = plan.is_some_and(|plan| {
                plan.is_straight
                    && line.clauses[..plan.clause].iter().all(|c| matches!(c, Clause::If(_)))
            });
            if is_one_run && machine.rule.arity == 1 && line.result.len() == 1 {
                windows.push(Window { line: index, covered: 0..0 });
            } else if line.result.len() == 2
                && machine.rule.domain.is_empty()
                && let Some(found) = shape::cuts(machine, line)
            {
                found.into_iter().for_each(|cut| cuts.add(cut, store));
            } else if let Some(steps) =
                shape::rays(machine, line).filter(|steps| rays.len() + steps.len() <= 64)
            {
                // A step that leaves the box from everywhere in it is no move.
                let strides =
                    steps.into_iter().filter_map(|step| Some((store.in_box(&step)?, step)));
                strides.for_each(|(stride, step)| rays.add(step, stride));
            } else {
                listed.push(index);
            }
        }
        let (position, covered, others) =
            (vec![0; machine.rule.arity], Multiset::default(), listed.len());
        rays.start_row(&position);
        Self { engine, next: 0, position, rays, cuts, windows, covered, others, listed }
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
            machine.tick(4 + self.rays.work() as u64).or_else(Stop::into_result)?;
            let is_admitted = machine.rule.domain.is_empty()
                || machine
                    .admits(&self.position)
                    .or_else(|stop| stop.into_result().map(|()| false))?;
            self.rays.enter(self.position[self.position.len() - 1]);
            let value = if is_admitted { Some(self.value()?) } else { None };
            // The rings start to turn with the first cell, even if that is no position.
            if let Some((width, bytes)) = self.rays.needs(value.unwrap_or(0)) {
                let DepthFirst { machine, store, .. } = &self.engine;
                let bytes = bytes.saturating_add(store.bytes()) as u64;
                machine.budget.hold(bytes, || say!(for_more_positions, index = self.next))?;
                self.rays.widen(width);
            }
            self.record(value);
        }
        Ok(())
    }

    #[inline(always)]
    fn value(&mut self) -> Result<u32, Halt> {
        if !self.windows.is_empty() {
            self.slide_windows()?;
        }
        let mut value = self.next_absent(0);
        let is_settled = self.engine.winners && value > 0;
        let is_surveyed = !(is_settled || self.listed.is_empty() && self.cuts.is_empty());
        if is_surveyed {
            let bits = self.survey()?;
            let unmarked = |value: u32| value + bits.unbounded_shr(value).trailing_ones();
            while let absent = self.engine.tally.seen.next_absent(unmarked(value))
                && absent > value
            {
                value = self.next_absent(absent);
            }
        }
        let has_ended = || {
            self.covered.is_empty()
                && self.rays.reach_nothing()
                && (!is_surveyed || self.engine.tally.seen.is_empty())
        };
        Ok(match value {
            0 => (self.engine.tally.valuation.is_misere() && has_ended()).into(),
            _ if self.engine.winners => 1,
            _ => value,
        })
    }

    fn slide_windows(&mut self) -> Result<(), Halt> {
        self.listed.truncate(self.others);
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
        Ok(())
    }

    /// Tallies the options that no ray and no window has, but for small values that it returns as bits.
    #[inline(always)]
    fn survey(&mut self) -> Result<u32, Halt> {
        match self.listed.is_empty() {
            true => self.engine.tally.clear(),
            false => self.engine.survey_fully(&self.position, &self.listed, self.engine.winners)?,
        }
        if self.cuts.is_empty() {
            return Ok(0);
        }
        let DepthFirst { machine, store, tally, .. } = &mut self.engine;
        let kernel = machine.budget.chosen_kernel();
        let (bits, moves) =
            self.cuts.mark(&self.position, self.next, store, &mut tally.seen, kernel);
        machine.tick(moves as u64 / 4).or_else(Stop::into_result)?;
        Ok(bits)
    }

    /// The least value from `least` up that no ray and no window has.
    #[inline(always)]
    fn next_absent(&self, mut least: u32) -> u32 {
        while !self.windows.is_empty() {
            let uncovered = self.covered.next_absent(least);
            least = self.rays.next_absent(uncovered);
            if least == uncovered {
                return least;
            }
        }
        self.rays.next_absent(least)
    }

    #[inline(always)]
    fn record(&mut self, value: Option<u32>) {
        self.engine.store.cells[self.next] = value.unwrap_or(EXCLUDED);
        self.next += 1;
        self.cuts.largest = self.cuts.largest.max(value.unwrap_or(0));
        self.rays.record(value);
        for (number, &side) in self.position.iter_mut().zip(&self.engine.store.sides).rev() {
            *number += 1;
            if (*number as usize) < side {
                break;
            }
            *number = 0;
        }
        if self.position.last() == Some(&0) {
            self.rays.start_row(&self.position);
        }
    }
}
