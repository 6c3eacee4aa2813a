//! The ways to read a graph's file that its text may leave open.

use std::str::FromStr;

use crate::base::text::choice;
use crate::base::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GraphLayout {
    /// Every line is an edge, the first too.
    Edges,
    /// The first line names the columns.
    Header,
    /// The first column numbers the rows, perhaps under a header.
    Indexed,
    /// The first line gives the number of vertices, and perhaps that of edges.
    Counts,
    /// A line is a vertex and then its successors.
    Adjacency,
    /// The number of vertices, and for each from this one on, the count and the list of its successors.
    Lists(usize),
    /// In GML, vertices go by their ids and not their labels.
    Ids,
}

impl FromStr for GraphLayout {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let layouts = [
            ("edges", Self::Edges),
            ("header", Self::Header),
            ("indexed", Self::Indexed),
            ("counts", Self::Counts),
            ("adjacency", Self::Adjacency),
            ("lists-from-0", Self::Lists(0)),
            ("lists-from-1", Self::Lists(1)),
            ("ids", Self::Ids),
        ];
        choice(name, say!(a_layout_of_graph), &layouts)
    }
}
