//! The memoised search on a [`Game`] of the caller's own.

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::HashMap;

use super::fold::{Fold, OPEN, Tally, UNKNOWN, Valuation};
use super::misere::Search;
use super::plain::endless;
use crate::base::{Budget, Flow, Result, Stop};
use crate::game::{Game, Mover, Sink};
use crate::math::Parts;

/// Finds the values of a [`Game`]'s positions in normal and in misère play, and remembers them.
///
/// ```
/// use grundy::{Flow, Game, SumSolver, Visitor};
///
/// struct Nim;
///
/// impl Game for Nim {
///     type Position = u32;
///
///     fn options(&self, &heap: &u32, visit: &mut impl Visitor<u32>) -> Flow {
///         (0..heap).try_for_each(|left| visit.position(left))
///     }
/// }
///
/// let mut solver = SumSolver::new(Nim, &grundy::Budget::new());
/// assert_eq!((solver.value(&[1, 1])?, solver.misere_value(&[1, 1])?), (0, 1));
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct SumSolver<G: Game> {
    normal: Apart<G>,
    misere: Search<Rc<Numbered<G>>>,
}

impl<G: Game> SumSolver<G> {
    /// A solver that has found nothing yet.
    pub fn new(game: G, budget: &Budget) -> Self {
        let (numbers, positions, bytes) = Default::default();
        let game = Rc::new(Numbered { game, budget: budget.clone(), numbers, positions, bytes });
        let misere = Search::new(vec![game.clone()], Valuation::MisereValue, budget);
        let tally = Tally::new(Valuation::Nimber);
        Self { normal: Apart { game, cells: Vec::new(), tally }, misere }
    }

    /// The value of the sum of `parts`. The player to move loses exactly when it is 0.
    ///
    /// # Errors
    /// If the budget runs out, if play can return to a position, or with the game's own error.
    pub fn value(&mut self, parts: &[G::Position]) -> Result<u64> {
        self.normal.game.clone().number(parts)?.into_iter().try_fold(0, |total, index| {
            self.normal.make_cells();
            let value = self.normal.fold(index as usize)?.map_err(|_| endless())?;
            Ok(total ^ u64::from(value))
        })
    }

    /// Its misère value, which is 0 exactly when the player to move loses in misère play.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn misere_value(&mut self, parts: &[G::Position]) -> Result<u64> {
        let sum = self.misere.parts.sum(0, Parts::heaps(&self.normal.game.number(parts)?))?;
        self.misere.solve(&sum)?.map(u64::from).ok_or_else(endless)
    }
}

/// A game whose positions are numbered as they are met.
struct Numbered<G: Game> {
    game: G,
    budget: Budget,
    numbers: RefCell<HashMap<G::Position, u64>>,
    positions: RefCell<Vec<G::Position>>,
    bytes: RefCell<usize>,
}

impl<G: Game> Numbered<G> {
    fn number(&self, parts: &[G::Position]) -> Result<Vec<u64>> {
        let (mut numbers, mut positions) = (self.numbers.borrow_mut(), self.positions.borrow_mut());
        let number = |part: &G::Position| {
            if let Some(&number) = numbers.get(part) {
                return Ok(number);
            }
            let (count, mut bytes) = (positions.len() as u64, self.bytes.borrow_mut());
            *bytes += 6 * (size_of::<G::Position>() + 8) + self.game.owned_bytes(part);
            self.budget.hold(*bytes as u64, || say!(for_more_positions, index = count))?;
            positions.push(part.clone());
            numbers.insert(part.clone(), count);
            Ok(count)
        };
        parts.iter().map(number).collect()
    }
}

impl<G: Game> Mover for Numbered<G> {
    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        let (position, mut listed) = (self.positions.borrow()[part[0] as usize].clone(), 0u64);
        self.game.options(&position, &mut |left: &[G::Position]| {
            if listed.is_multiple_of(1024) {
                self.budget.step(
                    phrase!(unit_positions),
                    self.positions.borrow().len() as u64,
                    None,
                )?;
            }
            listed += 1;
            visit(Parts::heaps(&self.number(left)?))
        })
    }
}

/// Normal play, in which each part is solved alone.
struct Apart<G: Game> {
    game: Rc<Numbered<G>>,
    cells: Vec<u32>,
    tally: Tally,
}

impl<G: Game> Apart<G> {
    fn make_cells(&mut self) {
        self.cells.resize(self.game.positions.borrow().len(), UNKNOWN);
    }
}

impl<G: Game> Fold for Apart<G> {
    fn cells(&mut self) -> &mut [u32] {
        &mut self.cells
    }

    fn tally(&mut self) -> (&mut Tally, &Budget) {
        (&mut self.tally, &self.game.budget)
    }

    fn bytes(&self) -> usize {
        *self.game.bytes.borrow()
    }

    fn survey(
        &mut self,
        index: usize,
        quota: usize,
        unsolved: &mut Vec<usize>,
        _: usize,
    ) -> Result<()> {
        let listed = self.game.options(&[index as u64], &mut |left| {
            let (mut total, before) = (0, unsolved.len());
            for &part in left.numbers {
                match self.cells.get(part as usize).copied().unwrap_or(UNKNOWN) {
                    OPEN.. => unsolved.push(part as usize),
                    value => total ^= value,
                }
            }
            match unsolved.len() {
                count if count == before => self.tally.add(total),
                count if count < quota => Ok(()),
                _ => Err(Stop::ENOUGH),
            }
        });
        self.make_cells();
        listed.or_else(Stop::into_result)
    }
}
