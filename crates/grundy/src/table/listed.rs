//! Tables of rules that no engine fills in order: of lists, text and grids, and of start positions.

use crate::base::{Budget, Error, Interner, Result, Stop};
use crate::catalog::Ruleset;
use crate::game::{Cells, Entry, Filler, Listed, Positions};
use crate::lang::{Extent, Machine, Rule};
use crate::math::{Natural, index};

/// The most members of a list, unless another length is asked for.
const DEFAULT_LENGTH: usize = 3;
const MAX_LENGTH: usize = 1 << 16;

/// The most members that a position of a table has, unless it is of blank grids.
pub(super) fn length(rule: &Rule, upto: u64, asked: Option<usize>) -> Result<Option<usize>> {
    let length = match &rule.schema {
        schema if schema.is_grid => asked,
        schema if schema.fields.len() == 1 && schema.is_text(0) => asked.or(Some(index(upto))),
        _ => asked.or(Some(rule.longest_pattern().max(DEFAULT_LENGTH))),
    };
    match length {
        Some(length) if length > MAX_LENGTH => {
            Err(Error::input(say!(length_limit, most = MAX_LENGTH)))
        }
        length => Ok(length),
    }
}

/// The positions that the rule has, by size.
pub(super) fn positions(
    rule: &Rule,
    upto: u64,
    length: Option<usize>,
    budget: &Budget,
) -> Result<Interner<u64>> {
    let upto = upto.min(if rule.schema.is_grid { 511 } else { i64::MAX as u64 / 2 }) as i64;
    let extent = Extent { upto, length, letters: rule.letters.as_deref().unwrap_or_default() };
    let (machine, mut positions) = (Machine::plain(rule.clone().into(), budget), Interner::new());
    let listed = rule.schema.positions(&extent, &mut |position| {
        machine.progress.set((positions.len() as u64, None));
        machine.tick(16 + position.len() as u64)?;
        if machine.admits(position)? {
            // Each is also a part, a key and an entry while it is solved.
            let held = 5 * positions.bytes();
            positions.intern(&Vec::from_iter(position.iter().map(|&x| x as u64)), held, budget)?;
        }
        Ok(())
    });
    listed.or_else(Stop::into_result).map(|()| positions)
}

/// Asks the game about ever more positions at once.
pub(super) struct ByEntries {
    pub game: Ruleset,
    pub positions: Positions,
    pub entries: Listed,
}

impl Filler for ByEntries {
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        let (done, plan, engine) =
            (self.entries.cells().len(), self.positions.plan, self.game.engine());
        budget.step(phrase!(unit_values), done as u64, Some(plan.len as u64))?;
        let is_of_boards =
            self.game.schema().is_some_and(|schema| schema.is_grid) && plan.len < 1 << 10;
        let end = plan.len.min(if is_of_boards { done + 1 } else { 8 * done + 256 });
        let (mover, mut parts) = (engine.mover(budget), Vec::new());
        budget.hold(128 * (end - done) as u64, || say!(for_table_of_values, len = plan.len))?;
        for index in done..end {
            let part: Vec<Natural> = self.positions.get(index as u64).map(Natural::from).collect();
            let is_position = mover.pack(&part).map_or(Ok(true), |words| mover.admits(&words))?;
            parts.push(is_position.then_some(part));
        }
        let admitted: Vec<&[Natural]> = parts.iter().flatten().map(Vec::as_slice).collect();
        let mut entries = engine.entries(&admitted, plan.winners, budget)?.into_iter();
        let all = parts
            .iter()
            .map(|part| part.as_ref().and_then(|_| entries.next()).unwrap_or(Entry::Excluded));
        self.entries.extend(all, budget)
    }

    fn cells(&self) -> Cells<'_> {
        self.entries.cells()
    }
}
