//! The rule language: a game written as its moves. `docs/rules.md` is its manual.

mod batch;
mod bind;
mod cyclic;
mod engine;
mod expressions;
mod lexer;
mod machine;
mod members;
mod operators;
mod parser;
mod rules;
mod runs;
mod shape;
mod solved;
mod source;
mod store;
mod sweep;
mod syntax;
#[cfg(test)]
mod tests;

pub(crate) use cyclic::show;
pub(crate) use expressions::Expressions;
pub(crate) use operators::{Binary, Unary};
pub(crate) use rules::RuleGame;
pub(crate) use source::{MAX_BYTES, is_rule};
pub(crate) use syntax::{Clause, Expr, Family, Kind, Rule, Set, Term};
