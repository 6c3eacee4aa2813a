//! The games that have a formula, one to a file.

pub(crate) mod bash;
pub(crate) mod coins;
pub(crate) mod euclid;
pub(crate) mod fraenkel;
pub(crate) mod game;
mod interval;
pub(crate) mod lasker;
pub(crate) mod misere;
pub(crate) mod moore;
pub(crate) mod multiple;
pub(crate) mod nim;
pub(crate) mod staircase;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod wythoff;

pub(crate) use bash::Bash;
pub(crate) use game::{Classic, Lister};
pub(crate) use interval::Interval;
#[cfg(test)]
pub(crate) use tests::check;
