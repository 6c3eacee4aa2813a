//! McKay's graph6, digraph6 and sparse6: a graph on one line, with six bits in each character.
//! Vertices count from 0.

use crate::base::text::fault;
use crate::base::{Error, Result};
use crate::engines::graph::named::Builder;

const HEADERS: [&str; 3] = [">>graph6<<", ">>digraph6<<", ">>sparse6<<"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Graph,
    Digraph,
    Sparse,
}

struct Code<'a> {
    kind: Kind,
    vertices: usize,
    data: &'a [u8],
}

fn bits(data: &[u8]) -> impl Iterator<Item = bool> {
    data.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - 63) >> bit & 1 == 1))
}

fn number(bits: impl Iterator<Item = bool>) -> u64 {
    bits.fold(0, |number, bit| 2 * number + u64::from(bit))
}

impl<'a> Code<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let line = HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line);
        let (kind, bytes) = match line.as_bytes() {
            [b'&', rest @ ..] => (Kind::Digraph, rest),
            [b':', rest @ ..] => (Kind::Sparse, rest),
            bytes => (Kind::Graph, bytes),
        };
        bytes.iter().all(|byte| (63..=126).contains(byte)).then_some(())?;
        let (size, data) = match bytes {
            [126, 126, rest @ ..] => rest.split_at_checked(6),
            [126, rest @ ..] => rest.split_at_checked(3),
            _ => bytes.split_at_checked(1),
        }?;
        let vertices = usize::try_from(number(bits(size))).ok()?;
        let cells = match kind {
            Kind::Graph => vertices.checked_mul(vertices.saturating_sub(1))? / 2,
            Kind::Digraph => vertices.checked_mul(vertices)?,
            Kind::Sparse => 6 * data.len(),
        };
        let is_padded = || !bits(&data[cells / 6..]).skip(cells % 6).any(|bit| bit);
        (data.len() == cells.div_ceil(6) && is_padded()).then_some(Self { kind, vertices, data })
    }

    fn add_edges(&self, graph: &mut Builder) -> Result<()> {
        let count = self.vertices as u32;
        let cells: Box<dyn Iterator<Item = (u32, u32)>> = match self.kind {
            Kind::Sparse => return self.add_sparse_edges(graph),
            Kind::Graph => Box::new((0..count).flat_map(|y| (0..y).map(move |x| (x, y)))),
            Kind::Digraph => Box::new((0..count).flat_map(|x| (0..count).map(move |y| (x, y)))),
        };
        let mut edges = cells.zip(bits(self.data)).filter(|(_, is_edge)| *is_edge);
        edges.try_for_each(|((x, y), _)| graph.add_edge(x, y))
    }

    /// Each item is a bit that steps to the next vertex, and a vertex to join or else to jump to.
    fn add_sparse_edges(&self, graph: &mut Builder) -> Result<()> {
        let width = self.vertices.next_power_of_two().ilog2() as usize;
        // networkx gives a lone vertex one bit where the format gives it none; either has only loops.
        let (width, mut bits, mut current) = (width.max(1), bits(self.data), 0);
        for _ in 0..6 * self.data.len() / (width + 1) {
            current += number(bits.by_ref().take(1));
            let other = number(bits.by_ref().take(width));
            if current.max(other) >= self.vertices as u64 {
                break;
            } else if other > current {
                current = other;
            } else {
                graph.add_edge(other as u32, current as u32)?;
            }
        }
        Ok(())
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty() && !HEADERS.contains(line))
}

pub(super) fn is_meant(text: &str, file: &str) -> bool {
    let is_declared = [".g6", ".s6", ".d6"].iter().any(|end| file.to_lowercase().ends_with(end))
        || HEADERS.iter().any(|header| text.starts_with(header));
    let is_code = |line| Code::parse(line).is_some_and(|code| code.vertices > 1);
    is_declared || lines(text).next().is_some() && lines(text).all(is_code)
}

pub(super) fn read(text: &str, graph: &mut Builder) -> Result<()> {
    let Some(line) = lines(text).next() else { return Ok(()) };
    if let count @ 2.. = lines(text).count() {
        return Err(Error::input(say!(graph6_many, count)).with_hint(say!(graph6_one)));
    }
    let code = Code::parse(line).ok_or_else(|| fault(text, line, say!(graph6_wrong)))?;
    graph.graph.is_undirected = code.kind != Kind::Digraph;
    graph.number_vertices(0, code.vertices)?;
    code.add_edges(graph)
}
