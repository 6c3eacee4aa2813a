//! Games on graphs.

mod digraph;
mod smith;

pub(crate) use digraph::Digraph;
pub(crate) use smith::Solution;
