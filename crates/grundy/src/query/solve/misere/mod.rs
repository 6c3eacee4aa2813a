//! Verdicts in misère play.

mod as_nim;
mod by_classes;
mod by_trees;
mod sum;
mod turns;

use sum::Sum;

use super::Query;
use super::method::{INSTANT, MOMENT, exceeds, may_have_theorem, proven, theorem};
use crate::base::{Budget, Result};
use crate::catalog::{Move, Part, Position, Ruleset};
use crate::engines::{classic, is_subtraction};
use crate::game::{Certainty, Moves, Need, Study, Winner};
use crate::law::Assumed;
use crate::math::{Natural, Nimber};
use crate::proof::{Effort, Goal};
use crate::query::verdict::Verdict;
use crate::search::fold::Valuation;
use crate::search::misere::solve_for;

/// A proof is tried first if more than this many positions lie below a lone part.
const LARGE: u64 = 1 << 14;

pub(super) fn solve(position: &Position, query: &Query) -> Result<Verdict> {
    let verdict = by_any_method(position, query)?;
    let has_no_move = verdict.winner == Winner::First
        && verdict.move_count.as_ref().is_some_and(Natural::is_zero);
    Ok(if has_no_move { Verdict { reason: say!(no_move_in_misere), ..verdict } } else { verdict })
}

/// The quickest win, if play from `position` can cycle.
pub(in crate::query) fn quickest_win(position: &Position, budget: &Budget) -> Result<Option<Move>> {
    let sum = Sum::of(position);
    let may_cycle =
        |game: &&Ruleset| game.engine().has_names() || game.is_rule() && game.as_heap().is_none();
    if !sum.games.iter().any(may_cycle) {
        return Ok(None);
    }
    let found = solve_for(Valuation::MisereValue, &sum.engines, &sum.roots, budget)?;
    let verdict = sum.verdict(found, &Query::new().moves(1));
    Ok(verdict.length.and(verdict.moves.into_iter().next()))
}

fn by_any_method(position: &Position, query: &Query) -> Result<Verdict> {
    let (sum, budget) = (Sum::of(position), &query.budget);
    if let [game] = sum.engines[..]
        && let Some(found) = classic::misere::solve(game, &sum.roots, budget)?
    {
        return Ok(sum.verdict(found, query));
    }
    let exactly = |query: &Query| turns::solve(&sum, query);
    let is_small = matches!(sum.parts[..], [part] if !exceeds(part.numbers, LARGE));
    if !is_small && sum.engines.iter().all(|game| is_subtraction(*game)) {
        return as_nim::solve(position, query);
    }
    let [part] = sum.parts[..] else { return exactly(query) };
    let scanned = |budget: &Budget| {
        let found = part.game.as_rule().map(|rule| rule.misere_alone(part.numbers, budget));
        Ok(found.transpose()?.flatten().map(|found| sum.verdict(found, query)))
    };
    if let Some(Some(verdict)) = budget.within(INSTANT, scanned)? {
        return Ok(verdict);
    }
    let written = part.game.as_heap().and_then(|_| part.game.as_written());
    let by_proof = |effort| {
        let game = written.as_ref().unwrap_or(part.game);
        let law = exceeds(part.numbers, LARGE)
            .then(|| proven(game, &[part.numbers], &[Goal::MisereLosing], effort, budget));
        law.transpose()?.flatten().map(|law| by_law(position, part, &law, query)).transpose()
    };
    if query.conjecture {
        if let Some(verdict) = by_proof(Effort::Brief)? {
            return Ok(verdict);
        }
        match budget.within(MOMENT, |budget| exactly(&query.clone().budget(budget.clone()))) {
            Ok(Some(verdict)) => return Ok(verdict),
            Err(error) if !error.kind().is_limit() => return Err(error),
            _ => {}
        }
        if let Some(law) = Assumed::new(part.game, &[part.numbers], Need::Winner, true, budget)? {
            return by_law(position, part, &law, query);
        }
    }
    if !query.conjecture
        && part.game.as_rule().is_some()
        && may_have_theorem(part.game, &[part.numbers])
    {
        if let Some(verdict) = by_proof(Effort::Brief)? {
            return Ok(verdict);
        } else if let Some(law) = theorem(part.game, &[part.numbers], Need::Winner, true, budget)? {
            return by_law(position, part, &law, query);
        }
    }
    match by_proof(Effort::Full)? {
        Some(verdict) => Ok(verdict),
        None => scanned(budget)?.map_or_else(|| exactly(query), Ok),
    }
}

fn by_law(position: &Position, part: Part, law: &dyn Study, query: &Query) -> Result<Verdict> {
    let mut moves = Moves::keeping(query.moves, &query.budget);
    let winner = if law.value(part.numbers).is_some() { Winner::Second } else { Winner::First };
    let is_complete =
        winner == Winner::Second || law.moves_to(part.numbers, &Nimber::ZERO, &mut moves)?;
    let listed: Vec<Move> = moves.kept.into_iter().map(|kept| position.play(part, kept)).collect();
    Ok(Verdict {
        move_count: is_complete.then_some(moves.count),
        moves: listed,
        certainty: if law.is_conjectured() { Certainty::Conjectured } else { Certainty::Proved },
        explanation: query.explain.then(|| law.lesson(part.numbers)),
        ..Verdict::new(winner, law.method(), law.reason(part.numbers))
    })
}
