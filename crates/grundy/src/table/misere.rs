//! Quicker ways to the entries of a misère table than a search of each whole sum.

use crate::base::{Budget, Result};
use crate::catalog::Ruleset;
use crate::engines::heap_game;
use crate::game::{Entry, Plan, Play};
use crate::search::misere::{Forest, Shortcut, TreeSearch};

/// On a grid of so few numbers, the plain search is the quicker: it shares its work among positions.
const SMALL_GRID: usize = 2 + 12;

pub(super) fn shortcut(game: &Ruleset, plan: &Plan, budget: &Budget) -> Result<Shortcut> {
    let (game, Plan { play, winners, len, .. }) = (game.clone(), *plan);
    let winner = |loses| if loses { Entry::Value(0) } else { Entry::Win };
    let splits = heap_game(game.engine()).is_some_and(|game| game.may_split());
    if play == Play::Misere
        && winners
        && splits
        && let Some(found) = game.repeating_quotient(len as u64, budget)?
    {
        return Ok(Box::new(move |heap, _| {
            Ok(found.element(&heap[0]).map(|element| winner(found.loses(element))))
        }));
    }
    if let Some(rule) = game.as_rule().filter(|_| play == Play::Misere)
        && let Some(scanned) = rule.misere_table(plan, budget)?
    {
        return Ok(scanned);
    }
    Ok(Box::new(move |part, budget| {
        let is_large = play == Play::Misere && part.len() > SMALL_GRID;
        let Some(board) =
            is_large.then(|| game.engine().shapes(part, budget)).transpose()?.flatten()
        else {
            return Ok(None);
        };
        let (mut search, sum) =
            (TreeSearch::new(vec![board], Some(0), budget)?, (part, Forest::EMPTY));
        Ok(Some(match winners {
            true => winner(search.loses(sum)?),
            false => Entry::Value(search.misere_value(sum)?),
        }))
    }))
}
