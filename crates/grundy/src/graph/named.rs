//! A graph as a file gives it: edges between vertices that have names.

use std::fmt;

use hashbrown::HashMap;

use super::{Digraph, dot, edge_list};
use crate::interner::Interner;
use crate::text::{self, plain, quote};
use crate::{Budget, Error, Natural, Result};

pub(crate) const MAX_FILE_BYTES: usize = 512 << 20;
pub(super) const MAX_VERTICES: usize = 20_000_000;
pub(super) const MAX_EDGES: usize = 100_000_000;

const SHORT: usize = 11;

pub(crate) struct NamedGraph {
    pub file: String,
    names: Interner<u8>,
    /// For a name that is a small number, one more than its vertex: a look-up with no hashing.
    numbered: Vec<u32>,
    /// The vertices of other short names, whose keys need no further memory to compare.
    short: HashMap<[u8; SHORT + 1], u32>,
    pub(super) edges: Vec<(u32, u32)>,
    /// Whether the file says that its edges go both ways.
    pub(super) is_undirected: bool,
    /// Whether a first line that could be an edge was taken for the counts of vertices and edges.
    pub(super) has_counts: bool,
    budget: Budget,
}

impl NamedGraph {
    pub fn parse(text: &str, file: &str) -> Result<Self> {
        let (names, numbered, edges, budget) =
            (Interner::new(), Vec::new(), Vec::new(), Budget::new());
        let mut graph = Self {
            file: file.into(),
            names,
            numbered,
            short: HashMap::new(),
            edges,
            is_undirected: false,
            has_counts: false,
            budget,
        };
        let text = &*text::ordinary(text);
        match dot::is_dot(text) {
            true => dot::read(text, &mut graph),
            false => edge_list::read(text, &mut graph),
        }?;
        (graph.numbered, graph.short) = Default::default();
        if graph.len() == 0 {
            Err(Error::input("there is no graph in the file"))
        } else {
            Ok(graph)
        }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// The vertex called `name`, which is added if it is new.
    pub(super) fn vertex(&mut self, name: &str) -> Result<u32> {
        let name = self.spelling(name);
        let number = name.parse().ok().filter(|&number: &usize| {
            number <= MAX_VERTICES && (name == "0" || !name.starts_with(['+', '0']))
        });
        if let Some(&known @ 1..) = number.and_then(|number| self.numbered.get(number)) {
            return Ok(known - 1);
        }
        let key = (number.is_none() && name.len() <= SHORT).then(|| {
            let mut key = [name.len() as u8; SHORT + 1];
            key[..name.len()].copy_from_slice(name.as_bytes());
            key
        });
        if let Some(&known) = key.and_then(|key| self.short.get(&key)) {
            return Ok(known);
        }
        let vertex = self.names.intern(name.as_bytes(), 0, &self.budget)? as u32;
        if self.len() > MAX_VERTICES {
            return Err(Error::input(format!(
                "the graph passes the limit of {MAX_VERTICES} vertices"
            )));
        }
        self.short.extend(key.map(|key| (key, vertex)));
        if let Some(number) = number {
            self.numbered.resize(self.numbered.len().max(number + 1), 0);
            self.numbered[number] = vertex + 1;
        }
        Ok(vertex)
    }

    pub(super) fn add_edge(&mut self, from: u32, to: u32) -> Result<()> {
        if self.edges.len() == MAX_EDGES {
            return Err(Error::input(format!("the graph passes the limit of {MAX_EDGES} edges")));
        }
        self.edges.push((from, to));
        Ok(())
    }

    pub fn name(&self, vertex: usize) -> String {
        String::from_utf8_lossy(self.names.get(vertex))
            .chars()
            .filter(|c| !c.is_control())
            .collect()
    }

    /// The vertex that a user's `word` names.
    pub fn find(&self, word: &str) -> Result<Natural> {
        let name: String = word.chars().map(plain).collect();
        self.names.find(self.spelling(name.trim()).as_bytes()).map(Natural::from).ok_or_else(|| {
            let first: Vec<String> =
                (0..self.len().min(5)).map(|vertex| quote(&self.name(vertex))).collect();
            Error::input(format!("{} has no vertex {}", self.file, quote(word)))
                .with_hint(format!("its first vertices are {}", first.join(", ")))
        })
    }

    /// Where a line of counts makes the vertices numbers, leading zeros do not matter. Elsewhere
    /// `01` and `1` may well be two strings of bits.
    fn spelling<'a>(&self, name: &'a str) -> &'a str {
        match name.trim_start_matches('0') {
            _ if !self.has_counts => name,
            "" => &name[..name.len().min(1)],
            digits => digits,
        }
    }

    /// Refuses numbers that are no vertices.
    pub(super) fn check(&self, vertices: &[Natural]) -> Result<()> {
        match vertices.iter().all(|vertex| *vertex < self.len().into()) {
            true => Ok(()),
            false => Err(Error::input(format!("{} has only {} vertices", self.file, self.len()))),
        }
    }

    /// Each edge as it is written, and if `both_ways`, backward too.
    pub fn digraph(&self, both_ways: bool) -> Digraph {
        let backward = self.edges.iter().filter(move |_| both_ways).map(|&(from, to)| (to, from));
        Digraph::from_edges(self.len(), self.edges.iter().copied().chain(backward))
    }

    /// Words that tell how a doubtful file was read.
    pub(super) fn caveat(&self) -> &'static str {
        if self.has_counts {
            " (the file's first line was read as the counts of vertices and edges)"
        } else {
            ""
        }
    }
}

pub(super) fn index(vertex: &Natural) -> u32 {
    vertex.try_into().unwrap_or(0)
}

impl fmt::Debug for NamedGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NamedGraph").field(&self.file).finish()
    }
}
