//! What the engines of all rules ask about a machine's numbers.

use crate::base::{Flow, Result, Stop};
use crate::game::{Entry, MOST_COPIES};
use crate::lang::{Machine, Sum};
use crate::math::Natural;

/// The numbers of a part that is known to fit a machine.
pub(crate) fn numbers(part: &[Natural]) -> Vec<i64> {
    part.iter().flat_map(i64::try_from).collect()
}

/// Pairs cancel, so a great many copies are left as one or two.
pub(crate) fn kept_copies(copies: i64) -> usize {
    (if copies > MOST_COPIES as i64 { 2 - copies % 2 } else { copies }) as usize
}

/// Stops unless the budget allows every copy in `sum` to be spelled out.
#[inline]
pub(crate) fn check_copies(sum: &Sum, machine: &Machine) -> Flow {
    sum.parts().zip(&sum.copies).try_for_each(|(part, &copies)| {
        let bytes = (copies as u64).saturating_mul(64 * part.len().max(1) as u64);
        machine.budget.hold(bytes, || say!(for_sum, copies))?;
        machine.tick(copies as u64)
    })
}

/// Whether `part` is in the rule's domain.
#[inline]
pub(crate) fn is_position(part: &[i64], machine: &Machine) -> Result<bool> {
    machine.admits(part).or_else(|stop| stop.into_result().map(|()| true))
}

/// Whether `part` is a position with no move.
pub(crate) fn is_idle(part: &[i64], machine: &Machine) -> bool {
    machine.admits(part).is_ok_and(|admitted| admitted)
        && machine.moves(part, |_| Err(Stop::ENOUGH)).is_ok()
}

/// Whether all the parts of `sum` have values, and those add up to `target`.
pub(crate) fn has_value(
    sum: &Sum,
    target: Option<u64>,
    entry: impl Fn(&[i64]) -> Result<Entry>,
) -> Result<bool> {
    let mut total = Some(0);
    for (part, &copies) in sum.parts().zip(&sum.copies) {
        total = match entry(part)? {
            Entry::Value(value) => total.map(|total| total ^ (value * (copies as u64 % 2))),
            _ => None,
        };
    }
    Ok(target.is_some() && total == target)
}
