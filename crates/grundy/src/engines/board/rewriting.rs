//! A grid rule for the search. A cell holds the code of its letter, a bit in each of `P` planes;
//! code 0 is for a cell that no move can ever need again.

use super::bits::Bits;
use super::grid::Grid;
use super::shapes::Packed;
use crate::base::Flow;
use crate::game::{Game, Visitor};
use crate::lang::Rewrite;
use crate::search::Compact;

/// The most distances at which moves join two cells.
const MOST_LINKS: usize = 16;

pub(super) type Planes<const N: usize, const P: usize> = [Bits<N>; P];

pub(super) struct Rewriting<const N: usize, const P: usize> {
    grid: Grid<N>,
    stencils: Vec<Stencil<N, P>>,
    distances: Vec<usize>,
    /// The images under which the rule is the same. There are none if the board's edges matter.
    maps: Vec<usize>,
}

/// One picture, with its cells as their distances from its corner.
struct Stencil<const N: usize, const P: usize> {
    /// Each cell that must hold a letter, with its code.
    needs: Vec<(usize, usize)>,
    corners: Bits<N>,
    /// For each corner, the cells that are written, and what with.
    writes: Vec<(Bits<N>, Planes<N, P>)>,
    /// Enough pairs of its cells to join them all: the first of two, and the index of their distance.
    links: Vec<(usize, usize)>,
    /// The sum of any two cells that it touches.
    sums: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key<const N: usize, const P: usize>([[u64; N]; P]);

impl<const N: usize, const P: usize> AsRef<[u64]> for Key<N, P> {
    #[inline(always)]
    fn as_ref(&self) -> &[u64] {
        self.0.as_flattened()
    }
}

/// The planes in which each of some cells has its code.
pub(super) fn planes<const N: usize, const P: usize>(
    cells: impl Iterator<Item = (usize, usize)> + Clone,
) -> Planes<N, P> {
    std::array::from_fn(|plane| {
        cells.clone().filter(|(_, code)| code >> plane & 1 == 1).map(|(cell, _)| cell).collect()
    })
}

#[inline(always)]
fn alive<const N: usize, const P: usize>(planes: &Planes<N, P>) -> Bits<N> {
    planes.iter().fold(Bits::EMPTY, |any, &plane| any | plane)
}

impl<const N: usize, const P: usize> Rewriting<N, P> {
    /// `code` gives each letter's. A row has room after it for all but one column of any picture.
    pub fn new(
        rewrites: &[Rewrite],
        sides: (usize, usize),
        stride: usize,
        code: &dyn Fn(i64) -> usize,
    ) -> Option<Self> {
        let (mut stencils, mut distances) = (Vec::new(), Vec::new());
        for rewrite in
            rewrites.iter().filter(|rewrite| rewrite.corners(sides, stride).next().is_some())
        {
            let cells = || rewrite.spread(stride);
            let needs: Vec<_> =
                cells().filter_map(|(at, change)| Some((at, code(change.from?)))).collect();
            let written: Vec<_> =
                cells().filter_map(|(at, change)| Some((at, code(change.to?)))).collect();
            let blind = cells().filter(|(_, change)| change.from.is_none() && change.to.is_some());
            let first = needs.first().filter(|_| written.iter().all(|(at, _)| *at < 64))?.0;
            let pairs = needs.windows(2).map(|pair| (pair[0].0, pair[1].0));
            let links = pairs.chain(blind.map(|(at, _)| (at.min(first), at.max(first)))).map(
                |(from, to)| {
                    distances.extend((!distances.contains(&(to - from))).then_some(to - from));
                    (from, distances.iter().take_while(|&&known| known != to - from).count())
                },
            );
            let mut writes = vec![(Bits::EMPTY, [Bits::EMPTY; P]); sides.0 * stride];
            for corner in rewrite.corners(sides, stride) {
                let placed = written.iter().map(|&(at, code)| (corner + at, code));
                writes[corner] = (placed.clone().map(|(cell, _)| cell).collect(), planes(placed));
            }
            let mut sums: Vec<usize> =
                written.iter().flat_map(|x| written.iter().map(|y| x.0 + y.0)).collect();
            sums.sort_unstable();
            sums.dedup();
            let (links, corners) = (links.collect(), rewrite.corners(sides, stride).collect());
            stencils.push(Stencil { needs, corners, writes, links, sums });
        }
        let is_kept =
            |&map: &usize| rewrites.iter().all(|rewrite| rewrites.contains(&rewrite.image(map)));
        let is_movable = rewrites.iter().all(Rewrite::needs_its_edges);
        let maps = (0..Rewrite::MAPS).filter(|_| is_movable).filter(is_kept).collect();
        let grid = Grid::new(sides.0, sides.1, stride);
        (distances.len() <= MOST_LINKS).then_some(Self { grid, stencils, distances, maps })
    }

    /// Hands over each set of cells that the moves which may yet be made join.
    #[inline(always)]
    pub fn split(&self, planes: Planes<N, P>, mut each: impl FnMut(Planes<N, P>)) {
        let (alive, mut needed, mut links) =
            (alive(&planes), Bits::EMPTY, [Bits::EMPTY; MOST_LINKS]);
        for stencil in &self.stencils {
            let corners = stencil.possible(alive);
            needed = stencil.needs.iter().fold(needed, |needed, &(at, _)| needed | corners << at);
            for &(at, link) in &stencil.links {
                links[link % MOST_LINKS] = links[link % MOST_LINKS] | corners << at;
            }
        }
        while !needed.is_empty() {
            let mut part = Bits::only(needed.first());
            loop {
                let before = part;
                for (&link, &distance) in links.iter().zip(&self.distances) {
                    part = (part | (part & link) << distance | (part >> distance) & link) & needed;
                }
                if part == before || part == needed {
                    break;
                }
            }
            each(planes.map(|plane| plane & part));
            needed = needed & !part;
        }
    }
}

impl<const N: usize, const P: usize> Stencil<N, P> {
    /// The corners at which it needs no cell that is out of play.
    #[inline(always)]
    fn possible(&self, alive: Bits<N>) -> Bits<N> {
        self.needs.iter().fold(self.corners, |corners, &(at, _)| corners & alive >> at)
    }

    #[inline(always)]
    fn legal(&self, planes: &Planes<N, P>) -> Bits<N> {
        self.needs.iter().fold(self.corners, |corners, &(at, code)| {
            let plane = |index: usize| {
                if P == 1 || code >> index & 1 == 1 { planes[index] } else { !planes[index] }
            };
            corners & (1..P).fold(plane(0), |cells, index| cells & plane(index)) >> at
        })
    }
}

impl<const N: usize, const P: usize> Game for Rewriting<N, P> {
    type Position = Planes<N, P>;

    #[inline(always)]
    fn options(&self, planes: &Planes<N, P>, visit: &mut impl Visitor<Planes<N, P>>) -> Flow {
        let mut parts = Vec::with_capacity(8);
        for stencil in &self.stencils {
            for corner in stencil.legal(planes).cells() {
                let (cells, written) = &stencil.writes[corner];
                parts.clear();
                self.split(std::array::from_fn(|at| planes[at] & !*cells | written[at]), |part| {
                    parts.push(part)
                });
                visit.sum(&parts)?;
            }
        }
        Ok(())
    }
}

impl<const N: usize, const P: usize> Compact for Rewriting<N, P> {
    type Key = Key<N, P>;

    #[inline(always)]
    fn key(&self, planes: &Planes<N, P>) -> Key<N, P> {
        if self.maps.is_empty() {
            return Key(planes.map(|plane| plane.0));
        }
        let (top, is_tall) = self.grid.extent(alive(planes));
        let images = planes.map(|plane| self.grid.images::<8>(plane >> top));
        let mut least = [!Bits::EMPTY; P];
        for &map in self.maps.iter().take_while(|&&map| map < 4 || !is_tall) {
            let image = images.map(|images| images[map % Rewrite::MAPS]);
            let first = alive(&image).first();
            let image = image.map(|plane| plane >> first);
            least = if P == 1 { [least[0].lesser(image[0]); P] } else { least.min(image) };
        }
        Key(least.map(|plane| plane.0))
    }

    #[inline(always)]
    fn weight(&self, planes: &Planes<N, P>) -> u32 {
        let moves = self.stencils.iter().map(|stencil| stencil.legal(planes).len()).sum();
        self.grid.weight(alive(planes), moves)
    }

    /// If a half turn maps the cells to themselves, and no move can meet its image, the image answers it.
    #[inline(always)]
    fn is_surely_losing(&self, planes: &Planes<N, P>) -> bool {
        let (cells, turn) = (alive(planes), |set| self.grid.image(set, Grid::<N>::HALF_TURN));
        let (ends, first) = (cells.first() + cells.last(), turn(cells).first());
        let meets_image = |stencil: &Stencil<N, P>| {
            stencil
                .possible(cells)
                .cells()
                .any(|corner| stencil.sums.iter().any(|sum| 2 * corner + sum == ends))
        };
        self.maps.contains(&Grid::<N>::HALF_TURN)
            && planes.iter().all(|&plane| plane >> cells.first() == turn(plane) >> first)
            && !self.stencils.iter().any(meets_image)
    }
}

impl<const N: usize, const P: usize> Packed for Rewriting<N, P> {
    #[inline(always)]
    fn pack(planes: &Planes<N, P>) -> Key<N, P> {
        Key(planes.map(|plane| plane.0))
    }

    fn unpack(words: &[u64]) -> Planes<N, P> {
        std::array::from_fn(|plane| Bits::nth(words, plane))
    }
}
