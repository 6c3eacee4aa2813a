//! Rules on lists, bags, text and grids. `docs/rules.md` says which shape gets which method.

mod aimed;
mod boards;
mod cuts;
mod game;
mod heaps;
mod options;
mod search;
mod searched;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use game::ListEngine;
pub(crate) use options::{distinct, keeper, left_of, position_of};
pub(crate) use words::by_rule;
