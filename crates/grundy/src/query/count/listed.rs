//! Counts by looking at every position. The other methods are held to this one.

use hashbrown::HashMap;

use super::question::{Question, Totals, points};
use crate::base::{Error, ErrorKind, Result};
use crate::catalog::Position;
use crate::game::{Entry, Winner};
use crate::law::{Assumption, entries};
use crate::math::{Brief, Natural};
use crate::query::solve::Query;
use crate::table::TableQuery;

pub(super) const MOST_POINTS: u64 = 1 << 32;
/// The positions that are solved together, and so share their search.
const BATCH: usize = 1 << 18;

/// Each position is solved, unless a `law` is to be asked.
pub(super) fn totals(question: &Question, law: Option<&Assumption>) -> Result<Totals> {
    let Question { game, budget, spans, .. } = question;
    let too_many = || {
        let (size, last) = (question.size(), question.largest().cloned().unwrap_or_default());
        Error::new(
            ErrorKind::OutOfReach,
            say!(too_many_to_count, count = Brief(&size), last = Brief(&last)),
        )
    };
    let mut all = points(spans, MOST_POINTS).ok_or_else(too_many)?.peekable();
    let (condition, sum) =
        (question.function(&question.condition, 1), question.function(&question.sum, 0));
    // A box that the spans fill much of is quickest as a table.
    let side = question.largest().and_then(|last| u64::try_from(last).ok()).unwrap_or(0);
    let is_dense = Natural::from(side).pow(spans.len()) <= question.size() * 16u8
        && game.engine().check_table().is_ok();
    let query = TableQuery::new().misere(question.misere).winners_only(true).budget(budget.clone());
    let table = match (law.is_none() && question.is_plain() && is_dense)
        .then(|| query.compute(game, side))
    {
        // The fault may lie outside the spans.
        Some(Err(error)) if error.kind() == ErrorKind::Input => None,
        table => table.transpose()?,
    };
    let (mut totals, mut done) = (Totals::default(), 0);
    // Numbers that are no position are left out, but if all are, the start is at fault.
    let (mut fault, mut has_position) = (None, false);
    let mut checked = |numbers: Vec<Natural>| match game.engine().check(&numbers) {
        Err(error) if error.kind() == ErrorKind::Input => {
            fault.get_or_insert(error);
            Ok(None)
        }
        other => {
            has_position = true;
            other.map(|()| Some(numbers))
        }
    };
    while all.peek().is_some() {
        budget.step(phrase!(unit_positions), done, question.size().try_into().ok())?;
        let mut batch = Vec::new();
        for point in all.by_ref().take(BATCH) {
            budget.spend(100);
            batch.extend((condition(&point)? != 0).then_some(point));
        }
        budget.hold(400 * batch.len() as u64, || say!(for_table_of_values, len = batch.len()))?;
        let found = match &table {
            Some(table) => batch
                .iter()
                .map(|point| {
                    table
                        .get(&Vec::from_iter(point.iter().map(|&x| x as u64)))
                        .unwrap_or(Entry::Excluded)
                })
                .collect(),
            None => {
                let starts = question.start.positions(game, &batch, budget)?.into_iter();
                let positions = starts.map(|start| start.map_or(Ok(None), &mut checked));
                solved(question, law, positions.collect::<Result<_>>()?)?
            }
        };
        for (point, _) in batch.iter().zip(found).filter(|(_, entry)| question.counts(*entry)) {
            totals += Totals { count: 1.into(), sum: sum(point)?.into() };
        }
        done += BATCH as u64;
    }
    fault.filter(|_| !has_position).map_or(Ok(totals), Err)
}

fn solved(
    question: &Question,
    law: Option<&Assumption>,
    positions: Vec<Option<Vec<Natural>>>,
) -> Result<Vec<Entry>> {
    let Question { game, budget, parts, misere, .. } = question;
    let cut = |position: &'_ [Natural]| -> Vec<Vec<Natural>> {
        (0..*parts)
            .map(|at| position[at * position.len() / parts..][..position.len() / parts].into())
            .collect()
    };
    let mut distinct: Vec<Vec<Natural>> =
        positions.iter().flatten().flat_map(|position| cut(position)).collect();
    distinct.sort_unstable();
    distinct.dedup();
    // A game with a formula has nothing to share between positions.
    let known = match law {
        Some(law) => law.entries(game, &distinct, budget)?,
        None if game.is_rule()
            || game.as_heap().is_some()
            || game.engine().layout().is_whole() && !misere =>
        {
            entries(game, &distinct, (*parts == 1, *misere), budget)?
        }
        None => Vec::new(),
    };
    let known: HashMap<Vec<Natural>, Entry> = distinct.into_iter().zip(known).collect();
    let entry = |position: Option<Vec<Natural>>| {
        let Some(position) = position else { return Ok(Entry::Excluded) };
        let own: Vec<Option<Entry>> =
            cut(&position).iter().map(|part| known.get(part).copied()).collect();
        let sum = own.iter().try_fold(0, |sum, entry| {
            if let Some(Entry::Value(value)) = entry { Some(sum ^ value) } else { None }
        });
        match (&own[..], sum) {
            _ if own.contains(&Some(Entry::Excluded)) => Ok(Entry::Excluded),
            ([Some(entry)], _) => Ok(*entry),
            (_, Some(sum)) if !misere => Ok(Entry::Value(sum)),
            _ => alone(question, position),
        }
    };
    positions.into_iter().map(entry).collect()
}

fn alone(question: &Question, numbers: Vec<Natural>) -> Result<Entry> {
    question.budget.spend(3000);
    question.budget.check(phrase!(unit_positions), 0)?;
    let position = match Position::new(question.game.clone(), numbers) {
        Err(error) if error.kind() == ErrorKind::Input => return Ok(Entry::Excluded),
        position => position?,
    };
    let query = Query::new().moves(0).misere(question.misere).budget(question.budget.clone());
    Ok(match query.solve(&position)?.winner() {
        Winner::Second => Entry::Value(0),
        Winner::Draw => Entry::Draw,
        _ => Entry::Win,
    })
}
