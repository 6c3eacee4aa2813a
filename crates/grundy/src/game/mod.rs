//! The trait that describes a game by its moves.

mod action;
mod engine;
mod layout;
mod moves;
mod outcome;
mod picture;
mod shapes;
mod table;

use std::{hash::Hash, slice};

pub(crate) use action::{Action, Mark, Site};
pub(crate) use engine::{Engine, KnownLaw, Mover, Need, Sentence, Sink, Studier, Study};
pub(crate) use layout::Layout;
pub(crate) use moves::{MOST_COPIES, Moves};
pub use outcome::{Certainty, Entry, Winner};
pub(crate) use picture::{Picture, cell_name};
pub(crate) use shapes::{Shape, Shapes, Sums};
pub(crate) use table::{Cells, Computed, Filler, Listed, Plan, Play, Positions};

use crate::base::Flow;

/// An impartial game: both players have the same moves, and whoever cannot move loses.
///
/// ```
/// use grundy::{Flow, Game, Nimber, Solver, Visitor};
///
/// /// Take one stone, or split the heap into two equal halves.
/// struct Halves;
///
/// impl Game for Halves {
///     type Position = u32;
///
///     fn options(&self, &heap: &u32, visit: &mut impl Visitor<u32>) -> Flow {
///         if heap > 0 {
///             visit.position(heap - 1)?;
///         }
///         if heap > 0 && heap % 2 == 0 {
///             visit.sum(&[heap / 2, heap / 2])?;
///         }
///         Ok(())
///     }
/// }
///
/// assert_eq!(Solver::new(Halves).value(&2)?, Nimber::from(2));
/// # Ok::<(), grundy::Error>(())
/// ```
pub trait Game {
    /// A state of play. Equal positions must have the same options.
    type Position: Clone + Eq + Hash;

    /// Hands each option of `position` to `visit`, passing on with `?` its request to stop.
    /// It may be called more than once for a position, and must give the same options each time.
    fn options(&self, position: &Self::Position, visit: &mut impl Visitor<Self::Position>) -> Flow;

    /// The bytes that `position` owns beyond its own size, such as a vector's elements.
    /// Solvers count them against the memory limit.
    fn owned_bytes(&self, _position: &Self::Position) -> usize {
        0
    }
}

/// Receives the options of a position. Any `FnMut(&[P]) -> Flow` is one.
pub trait Visitor<P> {
    /// A move that leaves these independent parts. With no parts, it ends the game.
    fn sum(&mut self, parts: &[P]) -> Flow;

    /// A move that leaves one position.
    fn position(&mut self, position: P) -> Flow {
        self.sum(slice::from_ref(&position))
    }
}

impl<P, F: FnMut(&[P]) -> Flow> Visitor<P> for F {
    fn sum(&mut self, parts: &[P]) -> Flow {
        self(parts)
    }
}
