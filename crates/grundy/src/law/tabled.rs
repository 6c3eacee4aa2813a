//! What a table alone shows of a game that no theorem covers.

use super::{Law, LawQuery};
use crate::heap::apparent_period;
use crate::rules::Rules;
use crate::table::{Plan, Play, Summary};
use crate::values::Values;
use crate::{Entry, ErrorKind, Result};

/// About how many positions are looked at by default.
const POSITIONS: u64 = 1 << 16;

pub(crate) fn from_table(rules: &dyn Rules, query: &LawQuery) -> Result<Law> {
    let (arity, budget) = (rules.arity(), &query.budget);
    let default =
        (1..).take_while(|side: &u64| side.saturating_pow(arity as u32) <= POSITIONS).last();
    let upto = query.upto.unwrap_or(default.unwrap_or(2) - 1);
    let plan = Plan {
        play: if query.misere { Play::Misere } else { Play::Normal },
        winners: query.losing,
        ..Plan::new(arity, upto, budget)?
    };
    let mut filler = plan.filler(rules, budget)?;
    let mut stop = None;
    while stop.is_none() && filler.cells().len() < plan.len {
        match filler.grow(budget) {
            Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) => {
                stop = Some(error)
            }
            grown => grown?,
        }
    }
    let (cells, budget) = (filler.cells(), budget.without_time_limit());
    let len = cells.len().min(plan.len);
    let last = (len / plan.side.pow(arity as u32 - 1)).saturating_sub(1) as u64;
    let unknown =
        || Summary::of(&cells, len, &plan, &budget).map(|facts| Law::unknown(last, facts));
    if arity > 1 || !cells.odd.is_empty() {
        let scope = "periods are looked for only on one heap, where every heap has a finite value";
        return unknown().map(|law| Law { basis: scope.into(), ..law }.stopped_by(stop));
    }

    let mut values = Values::default();
    let value = |index| match cells.get(index) {
        Entry::Value(value) if !query.losing => value as u32,
        entry => u32::from(!entry.is_losing()),
    };
    values.extend(&(0..len).map(value).collect::<Vec<_>>(), &budget)?;
    // With no theorem in sight, a pattern must fill most of the table: a sparse losing set
    // looks constant for a long while.
    let period = apparent_period(&values, !query.losing, &budget)?;
    if let Some(period) = period.filter(|p| 16 * p.start <= len && 4 * p.length <= len) {
        let law = match query.losing {
            true => Law::periodic_winners(period, |heap| values.get(heap) == 0),
            false => Law::periodic(period, |heap| values.get(heap)),
        };
        return Ok(law
            .conjectured(last, "no known theorem covers this game".into())
            .stopped_by(stop));
    }
    unknown().map(|law| law.stopped_by(stop))
}
