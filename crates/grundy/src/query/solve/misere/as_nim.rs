//! Sums of subtraction games, which play as misère Nim on their normal values.

use crate::base::{Message, Result, ToMessage};
use crate::catalog::Position;
use crate::game::Winner;
use crate::math::{Brief, Natural};
use crate::query::solve::{Query, ValuedSum, is_firm};
use crate::query::verdict::Verdict;

const MOST_SHOWN: usize = 8;

pub(super) fn solve(position: &Position, query: &Query) -> Result<Verdict> {
    let sum = ValuedSum::study(position, &Query { needs_value: true, ..query.clone() })?;
    sum.outcome()?;
    let firm = sum.parts.iter().filter(|studied| is_firm(studied)).count();
    let (total, sum) = (sum.known.as_natural().clone(), ValuedSum { firm: Some(firm), ..sum });
    let value = &total ^ Natural::from(firm == 0);
    let (winner, (move_count, moves)) = match value.is_zero() {
        true => (Winner::Second, (Some(Natural::ZERO), Vec::new())),
        false if !query.counts_moves => (Winner::First, (None, Vec::new())),
        false => (Winner::First, query.winning_moves(position, &sum)?),
    };
    let values = sum.parts.iter().take(MOST_SHOWN).flat_map(|studied| &studied.value);
    let values = values.map(|value| Brief(value.as_natural()).to_message());
    let values =
        Message::join(values.chain((sum.parts.len() > MOST_SHOWN).then(|| "...".into())), " ");
    let nim = match firm {
        0 => say!(misere_nim_of_ones, total),
        _ => say!(misere_nim_of_heaps, total = Brief(&total)),
    };
    let lesson = || {
        let workings = sum
            .parts
            .iter()
            .take(MOST_SHOWN)
            .map(|studied| sum.study_of(studied).working(studied.part.numbers));
        say!(
            as_nim_lesson,
            workings = Message::join(workings, "\n  "),
            nim = phrase!(misere_nim_lesson)
        )
    };
    let reason = say!(as_nim_reason, values, nim);
    Ok(Verdict {
        certainty: sum.certainty(),
        misere_value: Some(value),
        move_count,
        moves,
        explanation: query.explain.then(lesson),
        ..Verdict::new(winner, say!(as_nim_method), reason)
    })
}
