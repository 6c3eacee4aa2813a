//! The rule language: a game written as its moves. `docs/rules.md` is its manual.

mod account;
mod cyclic;
mod extent;
mod game;
mod heap;
mod misere;
mod mover;
mod runs;
mod scan;
mod search;
mod solved;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use account::{lesson_of, reason_of, working_of};
pub(crate) use cyclic::Cyclic;
pub(crate) use game::RuleEngine;
pub(crate) use mover::Spelled;
pub(crate) use runs::MoveRun;
