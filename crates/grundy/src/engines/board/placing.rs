//! Games in which a move takes free cells of a board: Cram, Node Kayles and queens.

use std::sync::Arc;

use super::picture::Board;
use crate::engines::graph::NamedGraph;
use crate::game::Action;
use crate::math::Natural;

pub(super) const MOST_CELLS: usize = 256;

#[derive(Clone, Debug)]
pub(crate) enum Placing {
    Cram,
    NodeKayles,
    Queens,
    /// Node Kayles on a graph. Its board is one row, of the vertices.
    Graph(Arc<Graph>),
}

#[derive(Debug)]
pub(crate) struct Graph {
    pub(super) named: NamedGraph,
    /// Each vertex with its neighbours, in order; nothing if the graph is too large to search.
    pub(super) covered: Vec<Vec<usize>>,
}

/// A move: the cells that the player names, and all that are taken.
pub(super) struct Placement {
    pub chosen: Vec<usize>,
    pub taken: Vec<usize>,
}

impl Placing {
    pub fn on_graph(named: NamedGraph) -> Self {
        let digraph = (named.len() <= MOST_CELLS).then(|| named.digraph(true));
        let covered = digraph.iter().flat_map(|digraph| {
            (0..digraph.len()).map(|vertex| {
                let mut covered: Vec<usize> = digraph
                    .targets(vertex as u32)
                    .iter()
                    .map(|&to| to as usize)
                    .chain([vertex])
                    .collect();
                covered.sort_unstable();
                covered.dedup();
                covered
            })
        });
        Self::Graph(Arc::new(Graph { covered: covered.collect(), named }))
    }

    pub(super) fn placements(&self, board: &Board) -> Vec<Placement> {
        let is_reached = |from: usize, to: usize| {
            let ((a, b), (c, d)) = (board.place(from), board.place(to));
            match (self, a.abs_diff(c), b.abs_diff(d)) {
                (Self::Graph(graph), ..) => graph.covered[from].binary_search(&to).is_ok(),
                (Self::Queens, down, across) => down == 0 || across == 0 || down == across,
                (_, down, across) => down + across <= 1,
            }
        };
        let (cells, mut placements) = (board.free_cells().collect::<Vec<_>>(), Vec::new());
        for &cell in &cells {
            let reached = cells.iter().copied().filter(|&to| is_reached(cell, to));
            match self {
                Self::Cram => placements.extend(
                    reached
                        .filter(|&to| to > cell)
                        .map(|to| Placement { chosen: vec![cell, to], taken: vec![cell, to] }),
                ),
                _ => placements.push(Placement { chosen: vec![cell], taken: reached.collect() }),
            }
        }
        placements
    }

    pub(super) fn action(&self, board: &Board, placement: &Placement) -> Action {
        let name = |&cell: &usize| match self {
            Self::Graph(graph) => graph.named.name(cell),
            _ => board.name(cell),
        };
        let cells: Vec<String> = placement.chosen.iter().map(name).collect();
        let words = match (self, &cells[0]) {
            (Self::Cram, first) => say!(move_cover, first, second = cells[1]),
            (Self::Queens, cell) => say!(move_queen, cell),
            (_, cell) => say!(move_take_cell, cell),
        };
        Action::naming(words, &cells)
    }

    /// A move from `board` to the board whose number is `to`.
    pub(super) fn placement_to(&self, board: &Board, to: &Natural) -> Option<Placement> {
        self.placements(board)
            .into_iter()
            .find(|placement| board.without(&placement.taken).number() == *to)
    }
}
