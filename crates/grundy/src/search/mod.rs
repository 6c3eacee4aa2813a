//! Solvers that know a game only by its moves.

mod plain;

pub use plain::Solver;
