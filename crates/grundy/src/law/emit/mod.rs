//! A law or a rule as code.

mod code;
mod cost;
mod helpers;
mod identifiers;
mod language;
mod laws;
mod listing;
mod loops;
mod matching;
mod moves;
mod names;
pub(crate) mod plain;
mod render;
mod sieve;
mod statement;
pub(crate) mod step;
mod tables;

pub(crate) use code::Code;
pub(crate) use cost::{Sweep, check_ends, lookups};
pub(crate) use identifiers::{identifier, identifiers};
pub use language::Language;
pub(crate) use moves::{Aim, Played};
pub(crate) use render::Writer;
