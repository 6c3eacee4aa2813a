//! Rules on numbers, and what those on lists share with them. `docs/rules.md` is their manual.

mod account;
mod cyclic;
mod extent;
mod game;
mod heap;
mod misere;
mod mover;
mod numbers;
mod runs;
mod scan;
mod search;
mod solved;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use account::{lesson_of, reason_of, working_of};
pub(crate) use cyclic::Cyclic;
pub(crate) use game::{RuleEngine, VALUE_ALLOWANCE};
pub(crate) use mover::Spelled;
pub(crate) use numbers::{check_copies, has_value, is_idle, is_position, kept_copies, numbers};
pub(crate) use runs::MoveRun;
pub(crate) use store::EXCLUDED;
