//! Turns expressions and moves into automata.

mod arithmetic;
mod expression;
mod functions;
mod idioms;
mod moves;

pub(crate) use arithmetic::{Case, Cases, not_linear};
pub(crate) use expression::Compiler;
pub(crate) use moves::{Branch, MoveRelations, Part, fold};
