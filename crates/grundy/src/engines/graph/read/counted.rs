//! The layouts of contests, which start with the number of vertices: `n m` and m edges, `n` and the
//! edges of a tree, `n m k` with k tokens after the edges, and `n` with a list for each vertex.

use super::layout::GraphLayout;
use super::rows::Rows;
use crate::base::Result;
use crate::base::text::{place, whole_number};
use crate::engines::graph::named::Builder;

fn numbers(fields: &[impl AsRef<str>]) -> Option<Vec<usize>> {
    fields.iter().map(|field| number(field.as_ref())).collect()
}

fn number(field: &str) -> Option<usize> {
    whole_number(field)?.try_into().ok()
}

/// Reads `rows` if they have such a layout, or `layout` says so. Returns whether it did.
pub(crate) fn read(rows: Rows, layout: Option<GraphLayout>, graph: &mut Builder) -> Result<bool> {
    let head = rows.head(2)?;
    let (line, rest) = (head[0].0, rows.after(head[0].0));
    let Some(counts) = numbers(&head[0].1).filter(|counts| counts[0] > 0 && counts.len() <= 4)
    else {
        let refusal = rows.fault(line, say!(no_vertex_count));
        return if layout.is_some() { Err(refusal) } else { Ok(false) };
    };
    let second = head.get(1).and_then(|(line, fields)| Some((*line, numbers(fields)?)));
    if counts.len() == 1
        && layout != Some(GraphLayout::Counts)
        && lists(rest, counts[0], layout, graph)?
    {
        return Ok(true);
    }
    let (counts, rest) = match (&counts[..], &second) {
        _ if matches!(layout, Some(GraphLayout::Lists(_))) => {
            return Err(rows.fault(line, say!(lists_need_count)));
        }
        // One vertex has no edges to speak of, so this is the number of cases.
        ([1], Some((_, next))) if next[0] > 1 && read(rest, layout, graph)? => return Ok(true),
        (&[vertices], Some((line, next)))
            if next[..] == [Survey::of(rest.after(line), vertices, usize::MAX)?.edges] =>
        {
            (vec![vertices, next[0]], rest.after(line))
        }
        _ => (counts, rest),
    };
    let found = Survey::of(rest, counts[0], counts.get(1).copied().unwrap_or(usize::MAX))?;
    if layout.is_none() && !is_borne_out(rows, line, &counts, &found, graph)? {
        return Ok(false);
    }
    if let Some(&promised) = counts.get(1).filter(|&&promised| found.edges < promised) {
        let cause = say!(too_few_edges, promised, found = found.edges);
        return Err(rows.fault(line, cause));
    }
    let first = usize::from(!found.has_zero);
    graph.number_vertices(first, counts[0]).map_err(|error| error.at(place(rows.text, line)))?;
    graph.graph.caveat = Some(match counts.len() {
        1 => phrase!(caveat_count),
        _ => phrase!(caveat_counts),
    });
    let could_be_edges = counts.len() == 1 || found.width == Some(counts.len());
    if layout.is_none() && could_be_edges {
        let line = place(rows.text, line).line;
        graph.warn(match counts.len() {
            1 => say!(read_as_count, line),
            _ => say!(read_as_counts, line),
        });
    }
    edges(rest, &counts, first, graph).map(|()| true)
}

/// What follows a line of counts.
#[derive(Default)]
struct Survey {
    /// The rows of several fields, up to the promised number, and their one length if they have one.
    edges: usize,
    width: Option<usize>,
    /// Whether their ends are numbers, from 0 or from 1, that so many vertices have.
    fits: bool,
    has_zero: bool,
    largest: usize,
    /// The rows of several fields after those, and whether all that is there could be more edges.
    further: usize,
    are_more_edges: bool,
}

impl Survey {
    fn of(rows: Rows, vertices: usize, promised: usize) -> Result<Self> {
        let mut all = Self { fits: true, are_more_edges: true, ..Self::default() };
        rows.each(|_, fields| {
            let ends = [0, 1].map(|at| number(fields[at.min(fields.len() - 1)]));
            let ends = ends[0].zip(ends[1]);
            if all.edges == promised {
                all.further += usize::from(fields.len() > 1);
                all.are_more_edges &= [1, all.width.unwrap_or(2)].contains(&fields.len());
                all.are_more_edges &= ends != Some((0, 0));
                all.has_zero |= ends == Some((0, 0)) && all.largest < vertices && fields.len() == 1;
                return Ok(true);
            }
            if fields.len() > 1 {
                all.edges += 1;
                all.fits &= *all.width.get_or_insert(fields.len()) == fields.len();
            }
            let (x, y) = ends.unwrap_or((1, usize::MAX));
            (all.largest, all.has_zero) =
                (all.largest.max(x.max(y)), all.has_zero || x.min(y) == 0);
            all.fits &= all.largest.saturating_add(all.has_zero.into()) <= vertices;
            Ok(all.fits)
        })?;
        Ok(all)
    }
}

/// Whether what follows bears out that `line` has `counts`. A near miss gets a warning.
fn is_borne_out(
    rows: Rows,
    line: &str,
    counts: &[usize],
    found: &Survey,
    graph: &mut Builder,
) -> Result<bool> {
    let needed = found.largest.checked_add(found.has_zero.into());
    let is_tight = found.edges > 0 && needed == Some(counts[0]);
    let is_shaped_apart = found.width.is_some_and(|width| width != counts.len());
    let number = place(rows.text, line).line;
    let doubt = match *counts {
        [vertices] if found.fits && (is_tight || found.edges.max(1) + 1 == vertices) => {
            return Ok(found.edges > 0);
        }
        [_] if found.edges == 0 && found.fits => return Ok(false),
        [_] => say!(read_as_vertex, number),
        _ if !found.fits || counts.len() > 2 && counts[1] == 0 => return Ok(false),
        [_, edges, ..] if found.edges == edges => {
            if found.further == 0 || is_shaped_apart || !found.are_more_edges {
                return Ok(true);
            }
            if !is_tight {
                return Ok(false);
            }
            say!(read_as_edge, number, edges)
        }
        [vertices, edges, ..] if is_shaped_apart || is_tight && edges > vertices => {
            let cause = say!(seems_too_few_edges, edges, found = found.edges);
            return Err(rows.fault(line, cause).with_hint(say!(layout_edges_reads)));
        }
        [_, edges, ..] if is_tight => {
            say!(read_as_edge_by_count, number, found = found.edges, edges)
        }
        _ => return Ok(false),
    };
    graph.warn(doubt);
    Ok(false)
}

/// The vertex that `field` numbers, among `count` from `first`.
fn vertex(rows: Rows, line: &str, field: &str, first: usize, count: usize) -> Result<u32> {
    let vertex = number(field).and_then(|number| number.checked_sub(first));
    vertex
        .filter(|&vertex| vertex < count)
        .map(|vertex| vertex as u32)
        .ok_or_else(|| rows.fault(line, say!(vertex_range, first, last = first + count - 1)))
}

/// Reads the edges, and then any tokens that `counts` promise.
fn edges(rows: Rows, counts: &[usize], first: usize, graph: &mut Builder) -> Result<()> {
    let (mut tokens, mut ignored) = (Some(Vec::new()), None);
    rows.each(|line, fields| {
        let vertex = |field| vertex(rows, line, field, first, counts[0]);
        if counts.get(1) == Some(&graph.graph.edges.len()) {
            ignored.get_or_insert(line);
            let more: Option<Vec<u32>> = fields.iter().map(|field| vertex(field).ok()).collect();
            tokens = tokens.take().zip(more).map(|(mut all, more)| {
                all.extend(more);
                all
            });
            return Ok(tokens.is_some());
        }
        if let [from, to, ..] = fields {
            graph.add_edge(vertex(from)?, vertex(to)?)?;
        }
        Ok(true)
    })?;
    match (tokens, ignored) {
        (Some(tokens), _) if counts[1..].get(1..) == Some(&[tokens.len()]) => {
            graph.graph.tokens = tokens
        }
        (_, Some(line)) => ignore(rows, line, graph),
        _ => {}
    }
    Ok(())
}

fn ignore(rows: Rows, line: &str, graph: &mut Builder) {
    let line = place(rows.text, line).line;
    graph.warn(say!(graph_ends_before, line));
}

/// Reads a row for each of `count` vertices, with the number of its successors and then those.
/// Unless `layout` says so, it returns false where the rows are not like that.
fn lists(
    rows: Rows,
    count: usize,
    layout: Option<GraphLayout>,
    graph: &mut Builder,
) -> Result<bool> {
    // For vertices that count from 0 and from 1: whether all successors exist, and any is a loop.
    let (mut done, mut exist, mut loops, mut flaw) = (0, [true; 2], [false; 2], None);
    rows.each(|line, fields| {
        let Some(row) = numbers(fields).filter(|row| row[0] == row.len() - 1) else {
            flaw = Some(line);
            return Ok(false);
        };
        for first in 0..2 {
            exist[first] &= row[1..].iter().all(|&to| to >= first && to - first < count);
            loops[first] |= row[1..].contains(&(done + first));
        }
        done += 1;
        Ok(done < count)
    })?;
    let first = match layout {
        Some(GraphLayout::Lists(_)) if done < count => {
            let end = &rows.body[rows.body.len()..];
            return Err(rows.fault(flaw.unwrap_or(end), say!(expected_successors)));
        }
        Some(GraphLayout::Lists(first)) => first,
        _ if done < count || exist == [false; 2] => return Ok(false),
        _ => usize::from(!exist[0] || exist[1] && loops == [true, false]),
    };
    graph.number_vertices(first, count)?;
    graph.graph.caveat = Some(phrase!(caveat_lists));
    if layout.is_none() {
        let other = match exist {
            [true, true] => say!(layout_lists_from, first = 1 - first),
            _ => say!(layout_counts_reads),
        };
        graph.warn(say!(read_as_lists, first, other));
    }
    let mut from = 0;
    rows.each(|line, fields| {
        if from as usize == count {
            ignore(rows, line, graph);
            return Ok(false);
        }
        for field in &fields[1..] {
            graph.add_edge(from, vertex(rows, line, field, first, count)?)?;
        }
        from += 1;
        Ok(true)
    })?;
    Ok(true)
}
