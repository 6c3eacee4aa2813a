//! Solvers that know a game only by its moves.

mod plain;
mod pruning;
mod table;
mod worker;

pub use plain::Solver;
pub use pruning::{Compact, PruningSolver};
