//! Games on boards: Cram, Node Kayles, queens and Chomp. `docs/boards.md` explains the methods.

mod bits;
mod chomp;
mod chomp_table;
mod cram;
mod free_cells;
mod grid;
mod grid_search;
mod node_kayles;
mod picture;
mod placing;
mod rewriting;
mod search;
mod shapes;
mod study;

pub(crate) use chomp::Chomp;
pub(crate) use grid_search::{GridSearch, grid_search};
pub(crate) use picture::{Board, check_sides, is_picture, sides};
pub(crate) use placing::Placing;

use crate::base::Error;
use crate::game::Engine;

fn no_table(game: &dyn Engine) -> Error {
    Error::input(say!(boards_have_no_table, game = game.name()))
        .with_hint(say!(solve_takes_a_board))
}
