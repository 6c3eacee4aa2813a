//! A folder for each family of games.

pub(crate) mod board;
pub(crate) mod classic;
pub(crate) mod graph;
pub(crate) mod heap;
pub(crate) mod list;
mod opening;
pub(crate) mod rule;
pub(crate) mod runs;

use std::sync::Arc;

use crate::game::Engine;
use crate::lang::Rule;
use classic::{Bash, nim::Nim};
pub use heap::SparseSpace;
use heap::{HeapEngine, HeapGame, Ranges, Takes};

/// The engine that suits a rule's positions.
pub(crate) fn of_rule(rule: Rule) -> Arc<dyn Engine> {
    match (&rule.opening, rule.schema.is_plain()) {
        (Some(_), _) => {
            let later = of_rule(Rule { opening: None, ..rule.clone() });
            Arc::new(opening::Opening::new(rule, later))
        }
        (None, true) => Arc::new(rule::RuleEngine::new(rule)),
        (None, false) => Arc::new(list::ListEngine::new(rule)),
    }
}

/// The heap engine that `engine` is, or that plays its rule.
pub(crate) fn heap_engine(engine: &dyn Engine) -> Option<&HeapEngine> {
    engine.downcast().or_else(|| engine.downcast::<rule::RuleEngine>()?.heap.as_ref())
}

/// The heap game that has the moves of `engine`, on the same numbers.
pub(crate) fn heap_game(engine: &dyn Engine) -> Option<HeapGame> {
    if let Some(bash) = engine.downcast::<Bash>() {
        let takes =
            Some(Ranges::new([1..=(&bash.most).try_into().ok()?])).filter(Ranges::is_within_limit);
        return takes.map(Takes::Finite).map(HeapGame::Subtract);
    } else if engine.downcast::<Nim>().is_some() {
        return Some(HeapGame::AllBut(Ranges::new([])));
    }
    heap_engine(engine).filter(|heap| heap.offset() == 0).map(|heap| heap.game.clone())
}

/// Whether a move takes from one heap any amount of a fixed set. By Ferguson's pairing, a heap of
/// value 0 that has a move then has one to the value 1, so misère sums play as Nim on their values.
pub(crate) fn is_subtraction(engine: &dyn Engine) -> bool {
    engine.downcast::<Bash>().is_some()
        || heap_game(engine).is_some_and(|game| match game {
            HeapGame::Code(code) => {
                code.most_heaps() == 1 && code.takes_leaving(0).eq(code.takes_leaving(1))
            }
            HeapGame::Subtract(_) | HeapGame::AllBut(_) => true,
        })
}
