//! A rule on lists as `solve` and `table` see it.

use std::sync::Arc;

use super::boards::Boards;
use super::cuts::Cuts;
use super::heaps::{Heaps, Summed};
use super::options::{keeper, position_of};
use super::searched::Searched;
use super::words;
use crate::base::{Budget, ErrorKind, Flow, Result, Stop};
use crate::engines::board::grid_search;
use crate::engines::rule::{Spelled, is_position};
use crate::game::{
    Action, Engine, Entry, Layout, Mover, Moves, Need, Picture, Shapes, Sink, Site, Studier, Study,
};
use crate::lang::{Machine, Rule, Schema};
use crate::math::Natural;

#[derive(Clone, Debug)]
pub(crate) struct ListEngine {
    rule: Arc<Rule>,
    heaps: Option<Heaps>,
}

impl ListEngine {
    pub fn new(rule: Rule) -> Self {
        Self { heaps: Heaps::of(&rule), rule: Arc::new(rule) }
    }

    fn schema(&self) -> &Schema {
        &self.rule.schema
    }

    fn roots(&self, parts: &[&[Natural]], budget: &Budget) -> Result<(Machine, Vec<Vec<i64>>)> {
        let (machine, name) = (Machine::new(self.rule.clone(), budget), self.name());
        let roots =
            parts.iter().map(|part| position_of(part, &name, &machine)).collect::<Result<_>>()?;
        Ok((machine, roots))
    }

    /// `None` where play on a heap can cycle, so that values do not simply add up.
    fn summed<'a>(
        &self,
        heaps: &'a Heaps,
        parts: &[&[Natural]],
        budget: &Budget,
        inner: Studier<'a, '_>,
    ) -> Result<Option<Summed<'a>>> {
        let mut sizes: Vec<Natural> =
            parts.iter().flat_map(|part| heaps.within(part)).map(|(_, heap)| heap).collect();
        sizes.sort_unstable();
        sizes.dedup();
        let sizes: Vec<&[Natural]> = sizes.iter().map(std::slice::from_ref).collect();
        match inner(&sizes, Need::Value) {
            Ok(study) if study.may_cycle() => Ok(None),
            Ok(study) => {
                Ok(Some(Summed::new(heaps, study, Machine::new(heaps.game.rule.clone(), budget))))
            }
            // Only a cycle among moves that split is a fault with no place.
            Err(error) if error.kind() == ErrorKind::Input && error.place().is_none() => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Engine for ListEngine {
    fn name(&self) -> String {
        self.rule.name()
    }

    fn rule(&self) -> Option<&Arc<Rule>> {
        Some(&self.rule)
    }

    fn inner(&self) -> Option<Arc<dyn Engine>> {
        self.heaps.as_ref().map(|heaps| heaps.game.clone() as _)
    }

    fn layout(&self) -> Layout {
        Layout::Listed
    }

    fn mover(&self, budget: &Budget) -> Box<dyn Mover + Send> {
        let (machine, cuts) = (Machine::new(self.rule.clone(), budget), Cuts::of(&self.rule));
        Box::new(ListMover {
            machine,
            cuts,
            are_members: self.heaps.as_ref().is_some_and(Heaps::are_members),
        })
    }

    fn shapes(&self, part: &[Natural], budget: &Budget) -> Result<Option<Arc<dyn Shapes>>> {
        if !self.schema().is_grid {
            return Ok(None);
        }
        let search = grid_search(&self.rule.rewrites, &self.roots(&[part], budget)?.1[0], budget);
        Ok(search.map(|search| (search as Box<dyn Shapes>).into()))
    }

    fn options(&self, part: &[Natural], moves: &mut Moves) -> Result<bool> {
        let (machine, roots) = self.roots(&[part], moves.budget())?;
        machine.moves(&roots[0], keeper(&machine, moves)).or_else(Stop::into_result).map(|()| true)
    }

    fn study<'a>(
        &'a self,
        parts: &[&[Natural]],
        need: Need,
        budget: &Budget,
    ) -> Result<Box<dyn Study + 'a>> {
        self.study_through(parts, need, budget, &|heaps, need| match &self.heaps {
            Some(own) => own.game.study(heaps, need, budget),
            None => unreachable!("only a sum of heaps asks for them"),
        })
    }

    fn study_through<'a>(
        &'a self,
        parts: &[&[Natural]],
        need: Need,
        budget: &Budget,
        inner: Studier<'a, '_>,
    ) -> Result<Box<dyn Study + 'a>> {
        if let Some(heaps) = &self.heaps
            && let Some(summed) = self.summed(heaps, parts, budget, inner)?
        {
            return Ok(Box::new(summed));
        }
        let (machine, roots) = self.roots(parts, budget)?;
        if self.schema().is_grid
            && let Some(boards) = Boards::new(&machine, &roots)?
        {
            return Ok(Box::new(boards));
        }
        Ok(Box::new(Searched::solved(self.schema(), &machine, roots, need)?))
    }

    fn entries(&self, parts: &[&[Natural]], winners: bool, budget: &Budget) -> Result<Vec<Entry>> {
        // Boards share nothing, unless they are so small that the general search is the quicker.
        let is_large_board = |part: &&[Natural]| self.schema().is_grid && part.len() > 2 + 12;
        if self.heaps.is_some() {
            return self.studied_entries(parts, budget);
        } else if parts.iter().any(is_large_board) && parts.len() <= 1 << 10 {
            let each = parts.iter().map(|part| self.studied_entries(&[part], budget));
            return Ok(each.collect::<Result<Vec<_>>>()?.concat());
        }
        let (machine, roots) = self.roots(parts, budget)?;
        Searched::new(self.schema(), &machine, roots, winners).entries()
    }

    fn describe(&self, from: &[Natural], left: &[Natural], _: Site) -> Action {
        words::describe(self.schema(), from, &Layout::Listed.cut(left))
    }

    fn draw(&self, from: &[Natural], to: Option<(&[Natural], &Action)>) -> Option<Picture> {
        self.schema().is_grid.then(|| words::picture(to.map_or(from, |(left, _)| &left[1..])))?
    }
}

/// Each part comes after its length, so that even an empty one has a word.
struct ListMover {
    machine: Machine,
    cuts: Cuts,
    are_members: bool,
}

fn signed(part: &[u64]) -> Vec<i64> {
    part[1..].iter().map(|&number| number as i64).collect()
}

fn counted(part: &[i64]) -> Vec<u64> {
    [part.len() as u64].into_iter().chain(part.iter().map(|&number| number as u64)).collect()
}

impl Mover for ListMover {
    fn pack(&self, part: &[Natural]) -> Option<Vec<u64>> {
        Some([vec![part.len() as u64], crate::math::words(part)?].concat())
    }

    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        let mut left = Spelled::default();
        self.machine.moves(&signed(part), |sum| visit(left.of(sum, &self.machine)?))
    }

    fn admits(&self, part: &[u64]) -> Result<bool> {
        is_position(&signed(part), &self.machine)
    }

    fn pieces(&self, part: &[u64]) -> Option<Vec<Vec<u64>>> {
        let part = (self.are_members || !self.cuts.are_none()).then(|| signed(part))?;
        if self.are_members {
            return Some(part.chunks(1).map(counted).collect());
        }
        let mut pieces = Vec::new();
        let cut = self.cuts.pieces(&part, |piece| {
            pieces.push(counted(piece));
            Ok(true)
        });
        cut.ok().map(|_| pieces)
    }
}
