//! Shares the time between a game's exact methods, a proof of its law, and a conjecture.

use std::time::Duration;

use super::Query;
use crate::law::{Assumed, Proven, prove};
use crate::proof::Goal;
use crate::rules::{Moves, Need, Rules, Study};
use crate::{
    Budget, Certainty, Error, ErrorKind, Move, Natural, Nimber, Position, Result, Ruleset, Verdict,
    Winner,
};

/// How long an exact method gets before a conjecture that was asked for is tried.
const MOMENT: Duration = Duration::from_secs(2);
/// How long a search from a large position gets before a proof is tried.
const INSTANT: Duration = Duration::from_millis(200);
/// How long a conjecture that was not asked for is looked for, only to mention it.
const GLANCE: Duration = Duration::from_secs(5);
/// A position is large if more than this many lie below it.
const LARGE: u64 = 1 << 26;
const LARGE_IN_MISERE: u64 = 1 << 14;

fn is_out_of_reach(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory | ErrorKind::OutOfReach)
}

/// `None` if the method did not reach far enough.
fn reached<T>(result: Result<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|error| if is_out_of_reach(&error) { Ok(None) } else { Err(error) })
}

fn exceeds(part: &[Natural], size: u64) -> bool {
    let side = |number: &Natural| u64::try_from(number + 1u8).unwrap_or(u64::MAX);
    part.iter().map(side).fold(1, u64::saturating_mul) > size
}

fn proven<'a>(
    rules: &'a dyn Rules,
    parts: &[&[Natural]],
    goals: &[Goal],
    budget: &Budget,
) -> Result<Option<Box<dyn Study + 'a>>> {
    let Some(rule) = rules.rule() else { return Ok(None) };
    match prove(rules, goals, None, &budget.for_a_while(|left| left / 2)) {
        Ok(proof) => Ok(Some(Box::new(Proven::new(rules, rule, proof, parts, budget)?))),
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        Err(_) => Ok(None),
    }
}

pub(super) fn study<'a>(
    game: &'a Ruleset,
    parts: &[&[Natural]],
    need: Need,
    query: &Query,
) -> Result<Box<dyn Study + 'a>> {
    let (rules, budget) = (game.rules(), &query.budget);
    let goals: &[Goal] =
        if need == Need::Winner { &[Goal::Values, Goal::Losing] } else { &[Goal::Values] };
    let is_large = rules.rule().is_some() && parts.iter().any(|part| exceeds(part, LARGE));
    if is_large || query.conjecture {
        let wait = if is_large { INSTANT } else { MOMENT };
        if let Some(exact) =
            reached(rules.study(parts, need, &budget.for_a_while(|left| wait.min(left / 4))))?
        {
            return Ok(exact);
        }
        if let Some(proven) = proven(rules, parts, goals, budget)? {
            // A conjecture that was asked for may add the value to a proved winner.
            let has_values =
                |study: &dyn Study| parts.iter().all(|part| study.value(part).is_some());
            let is_open = query.conjecture && !has_values(&*proven);
            let assumed = is_open
                .then(|| reached(Assumed::new(rules, parts, need, budget)))
                .transpose()?
                .flatten()
                .flatten();
            let adds_value =
                |assumed: &Assumed| assumed.value(parts[0]).is_some_and(|value| !value.is_zero());
            return Ok(assumed.filter(adds_value).map_or(proven, |assumed| Box::new(assumed)));
        }
    }
    if query.conjecture {
        let exact = is_large
            .then(|| rules.study(parts, need, &budget.for_a_while(|left| MOMENT.min(left / 4))));
        if let Some(exact) = exact.map(reached).transpose()?.flatten() {
            return Ok(exact);
        }
        return match Assumed::new(rules, parts, need, budget)? {
            Some(assumed) => Ok(Box::new(assumed)),
            None => {
                rules.study(parts, need, budget).map_err(|error| match is_out_of_reach(&error) {
                    true => {
                        error.with_hint("no conjecture that covers this position was found either")
                    }
                    false => error,
                })
            }
        };
    }
    if !rules.may_be_guessed() {
        return rules.study(parts, need, budget);
    }
    let error =
        match rules.study(parts, need, &budget.for_a_while(|left| left - GLANCE.min(left / 4))) {
            Err(error) if is_out_of_reach(&error) => error,
            exact => return exact,
        };
    if !is_large && let Some(proven) = proven(rules, parts, goals, budget)? {
        return Ok(proven);
    }
    Err(match Assumed::new(rules, parts, need, &budget.for_a_while(|_| GLANCE)) {
        Ok(Some(assumed)) => error.with_hint(format!(
            "there is a conjecture, which `--conjecture` will use: {}",
            assumed.statement()
        )),
        _ => error,
    })
}

/// The misère verdict on one large position of a rule, if its law can be proved.
pub(super) fn proven_misere(position: &Position, query: &Query) -> Result<Option<Verdict>> {
    let parts: Vec<_> = position.parts().take(2).collect();
    let [part] = &parts[..] else { return Ok(None) };
    if !exceeds(part.numbers, LARGE_IN_MISERE) {
        return Ok(None);
    }
    let Some(study) =
        proven(part.game.rules(), &[part.numbers], &[Goal::MisereLosing], &query.budget)?
    else {
        return Ok(None);
    };
    let mut moves = Moves::keeping(query.moves, &query.budget);
    let is_complete = study.moves_to(part.numbers, &Nimber::ZERO, &mut moves)?;
    Ok(Some(Verdict {
        winner: if study.value(part.numbers).is_some() { Winner::Second } else { Winner::First },
        value: None,
        certainty: Certainty::Proved,
        method: study.method(),
        move_count: is_complete.then_some(moves.count),
        moves: moves
            .kept
            .into_iter()
            .map(|(left, words)| Move { from: position.clone(), offset: 0, left, words })
            .collect(),
        length: None,
        nodes: None,
        reason: study.reason(part.numbers),
        explanation: query.explain.then(|| study.lesson(part.numbers)),
    }))
}
