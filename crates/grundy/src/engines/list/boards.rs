//! What the pruning solver finds out about grids.

use std::cell::RefCell;

use super::options::{distinct, left_of};
use crate::base::{ErrorKind, Message, Result, Stop};
use crate::engines::board::{GridSearch, grid_search};
use crate::game::{Moves, Study};
use crate::lang::Machine;
use crate::math::{Natural, Nimber};

struct Board {
    grid: Vec<i64>,
    value: Nimber,
    search: RefCell<Box<dyn GridSearch>>,
}

pub(super) struct Boards {
    machine: Machine,
    boards: Vec<Board>,
}

impl Boards {
    /// `None` unless every grid suits that solver.
    pub fn new(machine: &Machine, grids: &[Vec<i64>]) -> Result<Option<Self>> {
        let (budget, mut boards) =
            (machine.budget.shared_among(grids.len().max(1)), Vec::<Board>::new());
        for grid in grids {
            if boards.iter().all(|known| known.grid != *grid) {
                let Some(mut search) = grid_search(&machine.rule.rewrites, grid, &budget) else {
                    return Ok(None);
                };
                boards.push(Board {
                    grid: grid.clone(),
                    value: search.value(grid)?,
                    search: search.into(),
                });
            }
        }
        Ok(Some(Self { machine: Machine::new(machine.rule.clone(), &machine.budget), boards }))
    }

    fn board(&self, part: &[Natural]) -> &Board {
        let is_it = |board: &&Board| {
            board.grid.iter().map(|&x| Natural::from(x as u64)).eq(part.iter().cloned())
        };
        self.boards.iter().find(is_it).unwrap_or(&self.boards[0])
    }
}

impl Study for Boards {
    fn method(&self) -> Message {
        say!(pruning_method)
    }

    fn value(&self, part: &[Natural]) -> Option<Nimber> {
        Some(self.board(part).value.clone())
    }

    fn nodes(&self) -> Option<u64> {
        Some(self.boards.iter().map(|board| board.search.borrow().nodes()).sum())
    }

    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool> {
        let Board { grid, search, .. } = self.board(part);
        let (mut is_new, mut is_complete) = (distinct(&self.machine, true), true);
        let flow = self.machine.moves(grid, |sum| {
            is_complete = moves.wants_more();
            if is_complete && is_new(sum)? && search.borrow_mut().has_value(&sum.numbers, target)? {
                moves.push(left_of(sum, &self.machine.rule.schema));
            }
            if is_complete { Ok(()) } else { Err(Stop::ENOUGH) }
        });
        match flow.or_else(Stop::into_result) {
            // The value is known by now, and is worth more than the rest of the moves.
            Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) => Ok(false),
            listed => listed.map(|()| is_complete),
        }
    }

    fn working(&self, part: &[Natural]) -> Message {
        let board = self.machine.rule.schema.show_briefly(part);
        say!(board_working, board, value = self.board(part).value, caveat = "")
    }

    fn lesson(&self, _: &[Natural]) -> Message {
        say!(board_lesson)
    }
}
