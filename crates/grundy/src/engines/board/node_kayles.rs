//! Node Kayles for the search: a move takes a vertex with all its neighbours.

use super::bits::Bits;
use super::grid::Grid;
use super::shapes::Packed;
use crate::base::Flow;
use crate::game::{Game, Visitor};
use crate::search::Compact;

pub(super) struct NodeKayles<const N: usize> {
    /// Each vertex with its neighbours.
    pub covered: Vec<Bits<N>>,
    pub symmetry: Symmetry<N>,
}

/// The maps that keep a graph's edges.
pub(super) enum Symmetry<const N: usize> {
    None,
    /// The flips of a board, and if it is square, its turns.
    Board(Grid<N>, bool),
    /// Those, and every shift.
    Plane(Grid<N>),
}

impl<const N: usize> NodeKayles<N> {
    #[inline(always)]
    pub fn split(&self, mut set: Bits<N>, parts: &mut Vec<Bits<N>>) {
        while !set.is_empty() {
            let part = match &self.symmetry {
                Symmetry::Plane(grid) => grid.first_part(set),
                _ => self.first_part(set),
            };
            parts.push(part);
            set = set & !part;
        }
    }

    #[inline(always)]
    fn first_part(&self, set: Bits<N>) -> Bits<N> {
        let (mut part, mut done) = (Bits::only(set.first()), Bits::EMPTY);
        while part != done && part != set {
            let vertex = (part & !done).first();
            (part, done) = (part | (self.covered[vertex] & set), done | Bits::only(vertex));
        }
        part
    }
}

impl<const N: usize> Game for NodeKayles<N> {
    type Position = Bits<N>;

    #[inline(always)]
    fn options(&self, &set: &Bits<N>, visit: &mut impl Visitor<Bits<N>>) -> Flow {
        let mut parts = Vec::with_capacity(8);
        for vertex in set.cells() {
            parts.clear();
            self.split(set & !self.covered[vertex], &mut parts);
            visit.sum(&parts)?;
        }
        Ok(())
    }
}

impl<const N: usize> Compact for NodeKayles<N> {
    type Key = [u64; N];

    #[inline(always)]
    fn key(&self, &set: &Bits<N>) -> [u64; N] {
        match &self.symmetry {
            Symmetry::None => set,
            Symmetry::Board(grid, is_square) => grid
                .images::<8>(set)
                .into_iter()
                .take(if *is_square { 8 } else { 4 })
                .fold(set, Bits::lesser),
            Symmetry::Plane(grid) => grid.canonical(set, Bits::EMPTY)[0],
        }
        .0
    }

    #[inline(always)]
    fn weight(&self, set: &Bits<N>) -> u32 {
        match &self.symmetry {
            Symmetry::Plane(grid) => {
                (16 * set.len()).saturating_sub(grid.spread(*set) + 4 * grid.neck(*set))
            }
            _ => 16 * set.len(),
        }
    }
}

impl<const N: usize> Packed for NodeKayles<N> {
    #[inline(always)]
    fn pack(set: &Bits<N>) -> [u64; N] {
        set.0
    }

    fn unpack(words: &[u64]) -> Bits<N> {
        Bits::nth(words, 0)
    }
}
