//! Between a rule's numbers and a position's.

use hashbrown::HashSet;

use crate::base::{Error, ErrorKind, Flow, Result, Stop};
use crate::engines::rule::{check_copies, kept_copies};
use crate::game::Moves;
use crate::lang::{Machine, Schema, Sum};
use crate::math::Natural;

/// The numbers of `part`, which must be a position of the machine's rule.
pub(crate) fn position_of(part: &[Natural], game: &str, machine: &Machine) -> Result<Vec<i64>> {
    let shown = || machine.rule.schema.show_briefly(part);
    let position: Vec<i64> =
        part.iter().map(i64::try_from).collect::<Result<_, _>>().map_err(|_| {
            Error::new(ErrorKind::OutOfReach, say!(too_large_for_search, position = shown(), game))
                .with_hint(say!(rule_numbers_limit))
        })?;
    machine.check_domain(&position, shown).map(|()| position)
}

/// What a move leaves in normal play, as its layout has it.
pub(crate) fn left_of<'a>(sum: &'a Sum, schema: &'a Schema) -> impl Iterator<Item = Natural> + 'a {
    spelled(sum, schema, kept_copies)
}

fn spelled<'a>(
    sum: &'a Sum,
    schema: &'a Schema,
    kept: fn(i64) -> usize,
) -> impl Iterator<Item = Natural> + 'a {
    sum.parts().zip(&sum.copies).flat_map(move |(part, &copies)| {
        let len = (!schema.is_plain()).then_some(part.len() as u64);
        let numbers = len.into_iter().chain(part.iter().map(|&number| number as u64));
        std::iter::repeat_n(numbers, kept(copies)).flatten().map(Natural::from)
    })
}

/// A test of whether a move is the first to leave its parts: in that order, or else in any.
pub(crate) fn distinct(machine: &Machine, is_ordered: bool) -> impl FnMut(&Sum) -> Result<bool> {
    let (mut seen, mut bytes) = (HashSet::new(), 0);
    move |sum: &Sum| {
        let mut parts: Vec<(Vec<i64>, i64)> =
            sum.parts().map(Vec::from).zip(sum.copies.clone()).collect();
        if !is_ordered {
            parts.sort();
        }
        let is_new = seen.insert(parts);
        bytes += if is_new { 128 + 8 * sum.numbers.len() as u64 } else { 0 };
        machine.budget.hold(bytes, || say!(for_counting_moves)).map(|()| is_new)
    }
}

/// Records the legal moves that it is handed, each once, for as long as more are wanted.
/// They leave every copy, since play may be misère.
pub(crate) fn keeper<'a>(machine: &'a Machine, moves: &'a mut Moves) -> impl FnMut(&Sum) -> Flow {
    let mut is_new = distinct(machine, true);
    move |sum: &Sum| {
        if moves.wants_more() && is_new(sum)? {
            check_copies(sum, machine)?;
            let left = spelled(sum, &machine.rule.schema, |copies| copies as usize);
            moves.push_lazily(|| left.collect())?;
        }
        if moves.wants_more() { Ok(()) } else { Err(Stop::ENOUGH) }
    }
}
