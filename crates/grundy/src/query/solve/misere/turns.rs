//! Gives ever longer turns to the exact methods of misère play: the plain search, the classes of the
//! parts, and the search with trees. The last two go on where they were.

use std::sync::Arc;

use super::by_classes;
use super::by_trees::ByTrees;
use super::sum::Sum;
use crate::base::{Budget, Error, ErrorKind, MILLION, Result, Stop};
use crate::engines::heap_game;
use crate::game::Shapes;
use crate::math::{Natural, Parts};
use crate::misere::Classes;
use crate::query::solve::Query;
use crate::query::verdict::Verdict;
use crate::search::misere::{self, Closure, packed};

const FIRST_TURN: u64 = 20 * MILLION;
/// No search ends on a heap above this that can split, and no table of classes reaches the other.
const SEARCHED_HEAP: usize = 1000;
const CLASSED_HEAP: usize = 1 << 24;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Plain,
    /// Lists the parts that play reaches, for the two that follow.
    Closure,
    Classes,
    Trees,
}

/// What a method has when it comes to its end within a turn.
enum End {
    Verdict(Box<Verdict>),
    Closure,
    /// All that its verdict needs, which is then worked out with the whole budget.
    Ready,
}

pub(super) fn solve(sum: &Sum, query: &Query) -> Result<Verdict> {
    let work = |classes: &mut Classes| Turns::new(sum, classes, query)?.take_all();
    match sum.games[..] {
        [game] => game.with_classes(&query.budget, work),
        _ => work(&mut Classes::new(&sum.engines, &query.budget)),
    }
}

struct Turns<'a> {
    sum: &'a Sum<'a>,
    query: &'a Query,
    classes: &'a mut Classes,
    /// For each part, its shapes, if it is a board.
    shapes: Vec<Option<Arc<dyn Shapes>>>,
    /// How many components the parts that are not heaps of a heap game lead to, unless play can cycle.
    others: Option<usize>,
    trees: Option<ByTrees<'a>>,
    /// Those that may still answer, in the order of their turns.
    methods: Vec<Method>,
}

impl<'a> Turns<'a> {
    fn new(sum: &'a Sum<'a>, classes: &'a mut Classes, query: &'a Query) -> Result<Self> {
        let shapes =
            sum.parts.iter().map(|part| part.game.engine().shapes(part.numbers, &query.budget));
        let shapes = shapes.collect::<Result<Vec<_>>>()?;
        let methods = match shapes.iter().any(Option::is_some) {
            true => vec![Method::Closure],
            false if may_be_helped(sum, &classes.closure) => vec![Method::Plain, Method::Closure],
            false => vec![Method::Plain],
        };
        Ok(Self { sum, query, classes, shapes, others: Some(0), trees: None, methods })
    }

    fn take_all(&mut self) -> Result<Verdict> {
        let (query, mut work, mut turn) = (self.query, FIRST_TURN, 0);
        if self.classes.len() > 0
            && let Some(verdict) = by_classes::verdict(self.sum, self.classes, query)?
        {
            return Ok(verdict);
        }
        loop {
            if turn >= self.methods.len() {
                (work, turn) = (work.saturating_mul(4), 0);
            }
            let (method, is_last) = (self.methods[turn], self.methods.len() == 1);
            // A quotient that does not come soon is most often infinite.
            let most = match method {
                _ if is_last => u64::MAX,
                Method::Classes => work / 4,
                _ => work,
            };
            // The plain search holds nothing between its turns, and the others keep what they have.
            let sharers = if method == Method::Plain { 1 } else { self.methods.len() };
            let budget = query.budget.shared_among(sharers);
            match (budget.within(most, |budget| self.take(method, budget)), method) {
                (Ok(None), _) => turn += 1,
                (Ok(Some(End::Verdict(verdict))), _) => return Ok(*verdict),
                (Ok(Some(End::Closure)), _) => (self.methods, turn) = (self.after_closure(), 0),
                (Ok(Some(End::Ready)), _) => return self.verdict(method),
                // The plain search keeps its own stack, so it can follow longer play.
                (Err(error), Method::Trees) if error.kind() == ErrorKind::OutOfReach => {
                    (self.methods[turn], self.trees) = (Method::Plain, None);
                }
                (Err(error), _)
                    if is_last
                        || matches!(error.kind(), ErrorKind::Time | ErrorKind::Cancelled) =>
                {
                    return Err(self.advised(error));
                }
                // Any other method may meet a fault where the plain search need not go.
                (Err(error), Method::Plain) if error.kind() == ErrorKind::Input => {
                    return Err(error);
                }
                (Err(_), _) => match self.methods.remove(turn) {
                    Method::Trees => self.trees = None,
                    _ => self.classes.forget_guess(),
                },
            }
        }
    }

    fn take(&mut self, method: Method, budget: &Budget) -> Result<End> {
        let sum = self.sum;
        match method {
            Method::Plain => {
                let found = misere::solve(&sum.engines, &sum.roots, budget)?;
                Ok(End::Verdict(sum.verdict(found, self.query).into()))
            }
            Method::Closure => self.reach_others(budget).map(|()| End::Closure),
            Method::Classes => {
                by_classes::classify(sum, self.classes, self.others.unwrap_or(0), budget)?;
                Ok(End::Ready)
            }
            Method::Trees => {
                for (game, heap) in
                    by_classes::largest_heaps(sum, self.classes).into_iter().enumerate()
                {
                    let last = heap.and_then(|heap| u64::try_from(heap).ok());
                    for heap in last.into_iter().flat_map(|last| 0..=last) {
                        self.classes.closure.reach_heap(game, heap, budget)?;
                    }
                }
                let trees = match &mut self.trees {
                    Some(trees) => trees,
                    none => none.insert(ByTrees::new(sum, &self.shapes, budget)?),
                };
                trees.search(&self.classes.closure, budget)?;
                Ok(End::Ready)
            }
        }
    }

    /// That of a `method` that is ready.
    fn verdict(&mut self, method: Method) -> Result<Verdict> {
        if let (Method::Trees, Some(trees)) = (method, &mut self.trees) {
            self.classes.forget_guess();
            return trees.verdict(&self.classes.closure, self.query);
        }
        by_classes::verdict(self.sum, self.classes, self.query)?.ok_or_else(|| {
            Error::new(ErrorKind::OutOfReach, say!(too_large_for_misere, game = self.sum.games[0]))
        })
    }

    fn reach_others(&mut self, budget: &Budget) -> Result<()> {
        let Classes { closure, games, .. } = self.classes;
        for (&(game, part), shapes) in self.sum.roots.iter().zip(&self.shapes) {
            if games[game].game.is_none() && shapes.is_none() && self.others.is_some() {
                let words = packed(self.sum.engines[game], &*closure.movers[game], part)?;
                self.others = closure.reach(game, &words, budget)?.then(|| closure.len());
            }
        }
        Ok(())
    }

    fn after_closure(&self) -> Vec<Method> {
        let largest = by_classes::largest_heaps(self.sum, self.classes);
        let heaps = || {
            largest
                .iter()
                .zip(&self.classes.games)
                .flat_map(|(heap, heaps)| heap.zip(heaps.game.as_ref()))
        };
        let has_classes = self.shapes.iter().all(Option::is_none)
            && heaps().all(|(heap, game)| game.may_repeat() || *heap < CLASSED_HEAP.into());
        // Trees gain nothing on one heap that never splits.
        let is_chain = self.sum.parts.len() == 1 && heaps().any(|(_, game)| !game.may_split());
        let has_trees = !is_chain
            && heaps().all(|(heap, game)| {
                *heap < Natural::from(if game.may_split() { SEARCHED_HEAP } else { CLASSED_HEAP })
            });
        let is_plain = !has_trees && heaps().all(|(_, game)| !game.may_split());
        let methods =
            [(has_classes, Method::Classes), (has_trees, Method::Trees), (is_plain, Method::Plain)]
                .into_iter();
        let methods: Vec<Method> = methods
            .filter(|&(is_open, _)| is_open && self.others.is_some())
            .map(|(_, method)| method)
            .collect();
        if methods.is_empty() { vec![Method::Plain] } else { methods }
    }

    /// `error`, with how far the quotient of a lone heap game came.
    fn advised(&self, error: Error) -> Error {
        let is_of_heaps = matches!(&self.classes.games[..], [heaps] if heaps.game.is_some());
        match self.classes.len().checked_sub(1) {
            Some(heap) if is_of_heaps && error.kind() != ErrorKind::Cancelled => {
                error.with_hint(say!(quotient_came_to, heap))
            }
            _ => error,
        }
    }
}

/// Whether more than the plain search could help: the position has several parts, one of its first
/// moves leaves several, or its classes may have a period.
fn may_be_helped(sum: &Sum, closure: &Closure) -> bool {
    const LOOKED_AT: usize = 1000;
    if heap_game(sum.engines[0]).is_some_and(|game| game.may_repeat()) {
        return true;
    }
    let ([(_, part)], mover) = (&sum.roots[..], &*closure.movers[0]) else { return true };
    let Some(words) = mover.pack(part) else { return true };
    let pieces = |parts: Parts| -> usize {
        parts.map(|part| mover.pieces(part).map_or(1, |pieces| pieces.len())).sum()
    };
    let (mut has_fallen, mut looked) = (pieces(Parts::one(&words)) > 1, 0);
    // The search itself reports any fault.
    let _ = mover.options(&words, &mut |left| {
        (has_fallen, looked) = (has_fallen || pieces(left) > 1, looked + 1);
        if has_fallen || looked == LOOKED_AT { Err(Stop::ENOUGH) } else { Ok(()) }
    });
    has_fallen
}
