//! The search for a period of a sequence.

use memchr::memmem;

use crate::base::{Budget, Result};
use crate::math::{Period, Values};

/// The period that the longest end of `values` keeps to, of those that repeat at least `least`
/// values. The search ends at the first that `is_enough`. Shorter periods come first.
///
/// It looks for the last values again, earlier in the sequence. After each find it looks further
/// back for a longer end than that one matched, so the whole search is about linear.
pub(crate) fn search(
    values: &Values,
    least: usize,
    may_rise: bool,
    is_enough: impl Fn(&Period) -> bool,
    budget: &Budget,
) -> Result<Option<Period>> {
    let len = values.len();
    // A rising period repeats in the steps between values. Their low bytes will do to find it.
    let steps: Vec<u8>;
    let (bytes, width) = if may_rise {
        let step = |n: usize| values.get(n).wrapping_sub(values.get(n.saturating_sub(1))) as u8;
        steps = (0..len).map(step).collect();
        (&steps[..], 1)
    } else {
        (values.as_bytes(), values.width())
    };
    let (mut best, mut wanted, mut shift) = (None, least.max(2), 1);
    while wanted < len && width * wanted + shift <= bytes.len() {
        budget.check(phrase!(unit_values), len as u64)?;
        let end = &bytes[bytes.len() - width * (wanted - usize::from(may_rise))..];
        let Some(at) = memmem::rfind(&bytes[..bytes.len() - shift], end) else { break };
        shift = bytes.len() - end.len() - at;
        if shift % width == 0
            && shift / width < len
            && let Some(period) = ending(values, shift / width, may_rise)
            && len - period.start - period.length >= wanted
        {
            best = Some(period);
            if is_enough(&period) {
                break;
            }
            wanted = len - period.start - period.length + 1;
        }
        shift += 1;
    }
    Ok(best)
}

/// The period of this length that holds up to the last of `values`, from as early as it can.
fn ending(values: &Values, length: usize, may_rise: bool) -> Option<Period> {
    let last = values.len() - 1;
    let saltus = values.get(last).checked_sub(values.get(last - length))?;
    let breaks = |&n: &usize| values.get(n).checked_add(saltus) != Some(values.get(n + length));
    let start = (0..=last - length).rev().find(breaks).map_or(0, |n| n + 1);
    (may_rise || saltus == 0).then_some(Period { start, length, saltus })
}
