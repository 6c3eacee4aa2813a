//! Cram for the search. A free cell with one free neighbour can only be taken with it, so it is
//! dropped and the neighbour is marked: which way it lay, and whether there were two, never matters.

use super::bits::Bits;
use super::grid::Grid;
use super::shapes::Packed;
use crate::base::Flow;
use crate::game::{Game, Visitor};
use crate::search::Compact;

/// The moves that are put in order together, and those that are split side by side.
const BATCH: usize = 32;
const LANES: usize = 8;

pub(super) struct Cram<const N: usize>(pub Grid<N>);

/// Connected cells. A move takes two neighbours, or one marked cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Region<const N: usize> {
    cells: Bits<N>,
    marked: Bits<N>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key<const N: usize>([[u64; N]; 2]);

impl<const N: usize> AsRef<[u64]> for Key<N> {
    #[inline(always)]
    fn as_ref(&self) -> &[u64] {
        self.0.as_flattened()
    }
}

impl<const N: usize> Cram<N> {
    pub fn regions(&self, free: Bits<N>) -> Vec<Region<N>> {
        let Region { mut cells, marked } = self.trimmed(free, Bits::EMPTY);
        let mut regions = Vec::new();
        while !cells.is_empty() {
            let part = self.0.first_part(cells);
            regions.push(Region { cells: part, marked: marked & part });
            cells = cells & !part;
        }
        regions
    }

    /// Drops the cells that have one neighbour or none.
    #[inline(always)]
    fn trimmed(&self, cells: Bits<N>, marked: Bits<N>) -> Region<N> {
        let [left, right, up, down] = self.0.beside(cells);
        let crowded = (left & right) | (up & down) | ((left | right) & (up | down));
        let ends = cells & !crowded & !marked;
        // Of two ends that are each other's neighbours, the first stays.
        let paired = ends & (ends >> 1 | ends >> self.0.stride);
        let cells = cells & (!ends | paired);
        Region { cells, marked: (marked | self.0.around(ends)) & cells }
    }

    /// Visits the options that the first `count` moves leave. Those whose parts are small come first,
    /// as they are the likeliest to be known.
    #[inline(always)]
    fn visit_moves(
        &self,
        region: &Region<N>,
        moves: &[Bits<N>; BATCH],
        count: usize,
        visit: &mut impl Visitor<Region<N>>,
    ) -> Flow {
        let [mut joined, mut firsts, mut marks] = [[Bits::EMPTY; BATCH]; 3];
        let mut order = [u16::MAX; BATCH];
        for group in 0..count.div_ceil(LANES) {
            let mut sets = [Bits::EMPTY; LANES];
            for (lane, set) in sets.iter_mut().enumerate() {
                let at = (group * LANES + lane) % BATCH;
                let left = self.trimmed(region.cells & !moves[at], region.marked & !moves[at]);
                (*set, marks[at]) = (left.cells & self.0.around(left.cells), left.marked);
            }
            joined[group * LANES..][..LANES].copy_from_slice(&sets);
            firsts[group * LANES..][..LANES].copy_from_slice(&self.0.first_parts(&sets));
        }
        for at in 0..count {
            let largest = firsts[at].len().max((joined[at] & !firsts[at]).len());
            order[at] = (largest as usize * BATCH + at) as u16;
        }
        // A move cuts off at most the six cells around it.
        let mut parts = [*region; 8];
        for _ in 0..count {
            let at =
                usize::from(order.iter().fold(u16::MAX, |least, &next| least.min(next))) % BATCH;
            order[at] = u16::MAX;
            let (mut part, mut rest, marked) = (firsts[at], joined[at], marks[at]);
            let mut len = 0;
            while !part.is_empty() {
                parts[len] = Region { cells: part, marked: marked & part };
                (len, rest) = (len + 1, rest & !part);
                part = if rest.is_empty() { rest } else { self.0.first_part(rest) };
            }
            // A lone cell is one move, and two of them cancel, in misère play too.
            parts[len] = Region { cells: Bits::only(0), marked: Bits::only(0) };
            len += (marked & !joined[at]).len() as usize % 2;
            visit.sum(&parts[..len])?;
        }
        Ok(())
    }
}

impl<const N: usize> Game for Cram<N> {
    type Position = Region<N>;

    #[inline(always)]
    fn options(&self, region: &Region<N>, visit: &mut impl Visitor<Region<N>>) -> Flow {
        let (Region { cells, marked }, stride) = (*region, self.0.stride);
        let mut kinds = [(marked, 0), (cells & cells >> 1, 1), (cells & cells >> stride, stride)];
        loop {
            let (mut moves, mut count) = ([cells; BATCH], 0);
            for (firsts, step) in &mut kinds {
                while count < BATCH && !firsts.is_empty() {
                    let first = firsts.lowest();
                    (moves[count], *firsts) = (first | first << *step, *firsts & !first);
                    count += 1;
                }
            }
            self.visit_moves(region, &moves, count, visit)?;
            if count < BATCH {
                return Ok(());
            }
        }
    }
}

impl<const N: usize> Compact for Cram<N> {
    type Key = Key<N>;

    #[inline(always)]
    fn key(&self, region: &Region<N>) -> Key<N> {
        if region.cells == Bits::only(0) {
            return Self::pack(region);
        }
        Key(self.0.canonical(region.cells, region.marked).map(|bits| bits.0))
    }

    #[inline(always)]
    fn weight(&self, &Region { cells, marked }: &Region<N>) -> u32 {
        let (across, down) = (cells & cells >> 1, cells & cells >> self.0.stride);
        self.0.weight(cells, across.len() + down.len() + marked.len())
    }

    /// If a half turn maps the region to itself, and no move meets its image, the image answers it.
    #[inline(always)]
    fn is_surely_losing(&self, &Region { cells, marked }: &Region<N>) -> bool {
        let turn = |set| self.0.image(set, Grid::<N>::HALF_TURN);
        let (ends, turned) = (cells.first() + cells.last(), turn(cells));
        let is_kept =
            |set: Bits<N>, image: Bits<N>| set >> cells.first() == image >> turned.first();
        let meets_image =
            |cell: usize| [0, 1, self.0.stride].contains(&(ends - cell).abs_diff(cell));
        is_kept(cells, turned) && is_kept(marked, turn(marked)) && !cells.cells().any(meets_image)
    }
}

impl<const N: usize> Packed for Cram<N> {
    #[inline(always)]
    fn pack(region: &Region<N>) -> Key<N> {
        Key([region.cells.0, region.marked.0])
    }

    fn unpack(words: &[u64]) -> Region<N> {
        Region { cells: Bits::nth(words, 0), marked: Bits::nth(words, 1) }
    }
}
