//! A misère sum by a search in which its parts are reduced trees.

use std::sync::Arc;

use hashbrown::HashSet;

use super::sum::{Sum, others};
use crate::base::{Budget, Error, Result};
use crate::game::{Action, Moves, Shapes, Sums, Winner};
use crate::math::{Natural, Parts};
use crate::query::solve::Query;
use crate::query::verdict::Verdict;
use crate::search::misere::{Closure, Forest, TreeSearch, options, packed};

/// Once a winning move and the value are known, the other moves get so many nodes, unless more than
/// the usual number are asked for.
const FOR_MORE_MOVES: u64 = 100_000;

pub(super) struct ByTrees<'a> {
    sum: &'a Sum<'a>,
    search: TreeSearch,
    /// For each part, the index of its board, if it is one.
    boards: Vec<Option<usize>>,
    /// The part whose board is searched.
    main: Option<usize>,
}

/// A move in one part, and the sum that it leaves: a position of the main board, beside a forest.
struct Step {
    part: usize,
    kept: (Vec<Natural>, Option<Action>),
    main: Vec<Natural>,
    rest: Forest,
}

impl<'a> ByTrees<'a> {
    /// `shapes` are those of the parts that are boards.
    pub fn new(
        sum: &'a Sum<'a>,
        shapes: &[Option<Arc<dyn Shapes>>],
        budget: &Budget,
    ) -> Result<Self> {
        let weight = |&index: &usize| {
            let (board, mut sums) = (shapes[index].as_ref()?, Sums::default());
            board.split(sum.parts[index].numbers, &mut sums);
            sums.iter(board.words()).flatten().map(|shape| shape.weight).max()
        };
        let main = (0..shapes.len()).filter(|&index| shapes[index].is_some()).max_by_key(weight);
        let mut indices = 0..;
        let boards: Vec<_> =
            shapes.iter().map(|board| board.as_ref().and_then(|_| indices.next())).collect();
        let all = shapes.iter().flatten().cloned().collect();
        Ok(Self {
            sum,
            search: TreeSearch::new(all, main.and_then(|main| boards[main]), budget)?,
            boards,
            main,
        })
    }

    /// Finds the winner, and keeps what it has found if the budget runs out. The closure has all the
    /// parts that are not boards.
    pub fn search(&mut self, closure: &Closure, budget: &Budget) -> Result<bool> {
        self.search.set_budget(&budget.less(closure.bytes()));
        self.search.plant(closure, budget)?;
        let (_, all) = self.forests(closure)?;
        let main = self.main_part();
        self.search.loses((main, all))
    }

    fn main_part(&self) -> &'a [Natural] {
        self.main.map_or(&[], |main| self.sum.parts[main].numbers)
    }

    /// For each part, the forest of all the others but the main board; and that of all of those.
    fn forests(&self, closure: &Closure) -> Result<(Vec<Forest>, Forest)> {
        let forest =
            |(index, &(game, part)): (usize, &(usize, &[Natural]))| match self.boards[index] {
                _ if self.main == Some(index) => Ok(Forest::EMPTY),
                Some(board) => self.search.of_board(board, part),
                None => self.planted(
                    closure,
                    game,
                    Parts::one(&packed(self.sum.engines[game], &*closure.movers[game], part)?),
                ),
            };
        let forests = self.sum.roots.iter().enumerate().map(forest).collect::<Result<Vec<_>>>()?;
        others(&forests, Forest::EMPTY, |x, y| self.search.sum(x, y))
    }

    fn planted(&self, closure: &Closure, game: usize, parts: Parts) -> Result<Forest> {
        let mut components = Vec::new();
        closure.sum(game, parts, &mut components);
        self.search.of_components(&components)
    }

    fn options(&self, closure: &Closure, others: &[Forest], budget: &Budget) -> Result<Vec<Step>> {
        let mut all = Vec::new();
        for (index, (&(game, part), &rest)) in self.sum.roots.iter().zip(others).enumerate() {
            let (engine, mover) = (self.sum.engines[game], &*closure.movers[game]);
            let mut add = |kept, main: &[Natural], left| {
                all.push(Step {
                    part: index,
                    kept,
                    main: main.into(),
                    rest: self.search.sum(rest, left)?,
                });
                budget.hold(300 * all.len() as u64, || say!(for_moves))
            };
            let Some(board) = self.boards[index] else {
                let lefts =
                    options((engine, mover), &packed(engine, mover, part)?, budget, |_| true)?;
                for left in (0..lefts.len()).map(|at| lefts.get(at)) {
                    add(
                        (mover.unpack(left.numbers), None),
                        self.main_part(),
                        self.planted(closure, game, left)?,
                    )?;
                }
                continue;
            };
            let (mut moves, mut seen) = (Moves::keeping(usize::MAX, budget), HashSet::new());
            engine.options(part, &mut moves)?;
            for kept in moves.kept.into_iter().filter(|(left, _)| seen.insert(left.clone())) {
                let left = engine.layout().cut(&kept.0).concat();
                match self.main == Some(index) {
                    true => add(kept, &left, Forest::EMPTY)?,
                    false => add(kept, self.main_part(), self.search.of_board(board, &left)?)?,
                }
            }
        }
        Ok(all)
    }

    pub fn verdict(&mut self, closure: &Closure, query: &Query) -> Result<Verdict> {
        let (loses, (others, all)) = (self.search(closure, &query.budget)?, self.forests(closure)?);
        let (winner, how) = if loses {
            (Winner::Second, say!(misere_loses))
        } else {
            (Winner::First, say!(misere_wins))
        };
        let method = say!(trees_method);
        let mut verdict = Verdict::new(winner, method, say!(misere_search_shows, how));
        if loses {
            (verdict.misere_value, verdict.move_count) = (Some(Natural::ZERO), Some(Natural::ZERO));
        } else if query.counts_moves {
            let options = self.options(closure, &others, &query.budget)?;
            let mut wins = options
                .iter()
                .map(|option| {
                    self.search
                        .is_known_to_lose((&option.main, option.rest))
                        .map(|loses| loses.then_some(true))
                })
                .collect::<Result<Vec<_>>>()?;
            match self.refine(all, &options, &mut wins, &mut verdict, query.moves) {
                // The winner is known by now, and is worth more than the rest.
                Err(error) if error.kind().is_limit() => {}
                refined => refined?,
            }
            let count =
                wins.iter().try_fold(0usize, |count, &wins| Some(count + usize::from(wins?)));
            let winning = options
                .into_iter()
                .zip(wins)
                .filter(|(_, wins)| *wins == Some(true))
                .take(query.moves);
            verdict.moves = winning
                .map(|(option, _)| self.sum.position.play(self.sum.parts[option.part], option.kept))
                .collect();
            verdict.move_count = count.map(Natural::from);
        }
        let lesson = || say!(trees_lesson);
        Ok(Verdict {
            nodes: Some(self.search.nodes()),
            explanation: query.explain.then(lesson),
            ..verdict
        })
    }

    /// Finds one winning move, then the value, and then whether more moves win.
    fn refine(
        &mut self,
        all: Forest,
        options: &[Step],
        wins: &mut [Option<bool>],
        verdict: &mut Verdict,
        wanted: usize,
    ) -> Result<()> {
        let mut decide =
            |search: &mut TreeSearch, is_enough: &dyn Fn(&TreeSearch, &[Option<bool>]) -> bool| {
                for (index, option) in options.iter().enumerate() {
                    if wins[index].is_none() && !is_enough(search, wins) {
                        wins[index] = Some(search.loses((&option.main, option.rest))?);
                    }
                }
                Ok::<_, Error>(())
            };
        decide(&mut self.search, &|_, wins| wins.contains(&Some(true)))?;
        let main = self.main_part();
        verdict.misere_value = Some(self.search.misere_value((main, all))?.into());
        let most = self.search.nodes() + FOR_MORE_MOVES;
        let has_enough = |wins: &[Option<bool>]| {
            wanted <= Query::DEFAULT_MOVES
                || wins.iter().filter(|&&wins| wins == Some(true)).count() >= wanted
        };
        decide(&mut self.search, &|search, wins| search.nodes() > most && has_enough(wins))
    }
}
