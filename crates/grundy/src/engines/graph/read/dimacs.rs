//! DIMACS: a line `p edge n m`, then undirected edges `e u v` or arcs `a u v`. PACE drops the letter.

use super::rows::lines;
use crate::base::Result;
use crate::base::text::{fault, place, quote};
use crate::engines::graph::named::Builder;

/// The lines that are not comments, with their words.
fn rows(text: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    let rows = lines(text).map(|line| (line, line.split_whitespace().collect::<Vec<_>>()));
    rows.filter(|(_, words)| words.first().is_some_and(|&first| first != "c"))
}

/// The kind of problem, and its vertices and edges.
fn problem<'a>(words: &[&'a str]) -> Option<(&'a str, usize, usize)> {
    let ["p", kind, vertices, edges, ..] = words else { return None };
    Some((kind, vertices.parse().ok()?, edges.parse().ok()?))
}

pub(super) fn is_meant(text: &str) -> bool {
    rows(text).next().is_some_and(|(_, words)| problem(&words).is_some())
}

pub(super) fn read(text: &str, graph: &mut Builder) -> Result<()> {
    let mut rows = rows(text);
    let (head, words) = rows.next().unwrap_or_default();
    let (kind, count, promised) = problem(&words).unwrap_or_default();
    if ["cnf", "wcnf", "sat", "hs"].contains(&kind) {
        return Err(fault(text, head, say!(dimacs_problem, kind = quote(kind))));
    }
    graph.number_vertices(1, count).map_err(|error| error.at(place(text, head)))?;
    let mut are_arcs = None;
    for (line, words) in rows {
        let (is_arc, ends) = match &words[..] {
            ["n" | "v" | "d" | "x", ..] => continue,
            [kind @ ("a" | "e"), from, to, ..] => (*kind == "a", [from, to]),
            [from, to, ..] if from.starts_with(|c: char| c.is_ascii_digit()) => (false, [from, to]),
            _ => return Err(fault(text, line, say!(expected_dimacs))),
        };
        if *are_arcs.get_or_insert(is_arc) != is_arc {
            return Err(fault(text, line, say!(dimacs_mixed)));
        }
        let [from, to] = ends.map(|end| {
            let vertex =
                end.parse::<u32>().ok().filter(|&end| (1..=count).contains(&(end as usize)));
            vertex.ok_or_else(|| fault(text, end, say!(vertex_range, first = 1, last = count)))
        });
        graph.add_edge(from? - 1, to? - 1)?;
    }
    let listed = graph.graph.edges.len();
    graph.graph.is_undirected = are_arcs != Some(true);
    if graph.graph.is_undirected {
        // Many published files list each edge from both of its ends.
        graph.merge_parallel_edges()?;
    }
    if ![listed, 2 * listed, graph.graph.edges.len()].contains(&promised) {
        graph.warn(say!(dimacs_count, promised, listed));
    }
    Ok(())
}
