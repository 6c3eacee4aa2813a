//! The moves of a placing game on one machine word: which of a board's free cells are still free.
//! So a search is bound by those cells, and not by the size of the board around them.

use std::cell::RefCell;

use super::picture::Board;
use super::placing::Placing;
use crate::base::Flow;
use crate::game::{Mover, Sink};
use crate::math::{Natural, Parts};

/// The low bits of a word are cells, and the rest is the index of the board that play started on.
const MOST_CELLS: usize = 46;
const MOST_BOARDS: usize = 1 << 16;

pub(super) struct FreeCells {
    kind: Placing,
    starts: RefCell<Vec<Start>>,
}

struct Start {
    board: Board,
    /// For each move, the cells that must be free, and those that it takes.
    moves: Vec<(u64, u64)>,
}

impl FreeCells {
    pub fn new(kind: Placing) -> Self {
        Self { kind, starts: RefCell::default() }
    }
}

impl Mover for FreeCells {
    fn pack(&self, part: &[Natural]) -> Option<Vec<u64>> {
        let (board, mut starts) = (Board::from_number(&part[0]), self.starts.borrow_mut());
        let cells: Vec<usize> = board.free_cells().collect();
        let index = starts.iter().position(|start| start.board == board).unwrap_or(starts.len());
        if cells.len() > MOST_CELLS || index == MOST_BOARDS {
            return None;
        }
        let mask = |some: &[usize]| {
            some.iter().flat_map(|cell| cells.binary_search(cell)).map(|bit| 1 << bit).sum()
        };
        if index == starts.len() {
            let moves = self
                .kind
                .placements(&board)
                .iter()
                .map(|at| (mask(&at.chosen), mask(&at.taken)))
                .collect();
            starts.push(Start { board, moves });
        }
        Some(vec![(index as u64) << MOST_CELLS | mask(&cells)])
    }

    fn unpack(&self, left: &[u64]) -> Vec<Natural> {
        let board = &self.starts.borrow()[(left[0] >> MOST_CELLS) as usize].board;
        let taken = (0..).zip(board.free_cells()).filter(|(bit, _)| left[0] >> bit & 1 == 0);
        vec![board.without(&taken.map(|(_, cell)| cell).collect::<Vec<_>>()).number()]
    }

    fn options(&self, part: &[u64], visit: Sink) -> Flow {
        let moves = &self.starts.borrow()[(part[0] >> MOST_CELLS) as usize].moves;
        let mut legal = moves.iter().filter(|&&(chosen, _)| part[0] & chosen == chosen);
        legal.try_for_each(|(_, taken)| visit(Parts::one(&[part[0] & !taken])))
    }
}
