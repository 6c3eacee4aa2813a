//! Reads a graph with an edge on each line, or a vertex and its successors.

use super::counted;
use super::header::{
    Survey, first_columns, header, last_title, named_columns, number, weighted_width,
};
use super::layout::GraphLayout;
use super::rows::{Rows, has_arrow};
use crate::base::Result;
use crate::base::text::place;
use crate::engines::graph::named::Builder;

/// How many rows may be titles, with a few more to show what is under them.
const HEAD: usize = 8;

pub(super) fn read(text: &str, layout: Option<GraphLayout>, graph: &mut Builder) -> Result<()> {
    let budget = graph.budget.clone();
    let mut rows = Rows::typed(text, &budget);
    let promised = preamble(text, graph);
    if layout != Some(GraphLayout::Edges)
        && let Some(title) = last_title(&rows.head(HEAD).unwrap_or_default())
    {
        let line = place(text, title).line;
        graph.warn(say!(skipped_title, line));
        rows = rows.after(title);
    }
    let rows = rows.delimited()?;
    let head = rows.head(HEAD)?;
    let Some((line, first)) = head.first() else { return Ok(()) };
    let rest = Survey::of(rows.after(line), first)?;
    let is_all_edges = promised == Some(rest.edges + 1);
    let is_labelled = |(line, _): &(&str, Vec<String>)| {
        line.split_whitespace().next().is_some_and(|word| word.ends_with([':', '：']))
    };
    match layout {
        Some(GraphLayout::Adjacency) => return adjacency(rows, graph),
        None if head.iter().all(is_labelled) => return adjacency(rows, graph),
        None if is_all_edges || has_arrow(line) => {}
        None | Some(GraphLayout::Counts | GraphLayout::Lists(_))
            if counted::read(rows, layout, graph)? =>
        {
            return Ok(());
        }
        _ => {}
    }
    // pandas and R print an index that has no heading.
    let shift = usize::from(rest.is_indexed && head[1].1.len() == first.len() + 1);
    let columns = match layout {
        Some(GraphLayout::Edges) => None,
        Some(GraphLayout::Header) => named_columns(first).or_else(|| first_columns(first)),
        Some(GraphLayout::Indexed) => {
            let body = if number(&first[0]).is_some() { rows } else { rows.after(line) };
            return edges(body, Some([1, 2]), usize::MAX, false, graph);
        }
        _ => header(rows, &head, &rest, graph),
    };
    let columns = columns.map(|columns| columns.map(|column| column + shift));
    let are_numbers = rest.are_numbers
        && (columns.is_some() || first.iter().take(2).all(|name| number(name).is_some()));
    let width = match columns {
        Some(_) => first.len() + shift,
        None if layout.is_some() => usize::MAX,
        None => weighted_width(first, &rest, graph),
    };
    let body = if columns.is_some() { Rows { is_headed: true, ..rows.after(line) } } else { rows };
    if let Some(row) = commented_row(body) {
        let line = place(text, row).line;
        graph.warn(say!(read_as_comment, line));
    }
    edges(body, columns, width, are_numbers, graph)?;
    match (graph.graph.edges.len(), promised) {
        (0, _) if graph.graph.len() > 1 => graph.warn(say!(no_edges)),
        (found, Some(promised)) if found != promised => {
            graph.warn(say!(comment_count, promised, found))
        }
        _ => {}
    }
    Ok(())
}

/// A line under a header that is a comment by its first character, and a row by all else.
fn commented_row<'a>(rows: Rows<'a>) -> Option<&'a str> {
    let separator = char::from(rows.separator.filter(|_| rows.is_headed)?);
    let is_row = |line: &&str| {
        line.strip_prefix(['#', '%'])
            .is_some_and(|rest| !rest.starts_with(' ') && rest.contains(separator))
    };
    rows.body.lines().find(is_row)
}

/// Heeds the comments that open a file of SNAP or KONECT. Returns the edges that they promise.
fn preamble(text: &str, graph: &mut Builder) -> Option<usize> {
    let comments = text.lines().take(20).take_while(|line| line.starts_with(['#', '%']));
    let comments: Vec<String> = comments.map(|line| line[1..].trim().to_lowercase()).collect();
    graph.graph.is_undirected = comments
        .iter()
        .any(|line| line.starts_with("undirected graph") || line.starts_with("sym "));
    let counts = comments.iter().find(|line| line.starts_with("nodes:"))?;
    counts.split_once("edges:")?.1.split_whitespace().next()?.parse().ok()
}

/// Reads rows of at most `width` fields, whose ends are in `columns` if there is a header.
fn edges(
    rows: Rows,
    columns: Option<[usize; 2]>,
    width: usize,
    are_numbers: bool,
    graph: &mut Builder,
) -> Result<()> {
    let vertex = |graph: &mut Builder, name: &str| {
        let is_respelled = are_numbers && !name.bytes().all(|byte| byte.is_ascii_digit());
        match is_respelled.then(|| number(name)).flatten() {
            Some(number) => graph.vertex(&number.to_string()),
            None => graph.vertex(name),
        }
    };
    let mut margin = None;
    rows.each(|line, fields| {
        // A sheet's table need not start in its first column.
        let empty = fields.iter().take_while(|field| field.is_empty()).count();
        let margin = *margin.get_or_insert(if columns.is_some() || fields.len() < empty + 2 {
            0
        } else {
            empty
        });
        let (fields, ends) = (&fields[margin.min(empty)..], columns.unwrap_or([0, 1]));
        let [from, to] = ends.map(|column| fields.get(column).copied().unwrap_or(""));
        // Typed fields do not keep their columns when one is left out.
        let is_shifted = rows.separator.is_none() && ends != [0, 1] && fields.len() < width;
        if fields.len() > width {
            let cause = say!(too_many_fields, count = fields.len());
            let third = if rows.separator.is_none() { fields[2] } else { line };
            return Err(rows.fault(third, cause).with_hint(say!(layouts_for_fields)));
        } else if fields.len() == 1 {
            vertex(graph, fields[0])?;
        } else if to.is_empty() && !from.is_empty() && fields.len() == ends[0] + 1 && !is_shifted {
            vertex(graph, from)?;
        } else if from.is_empty() || to.is_empty() || is_shifted {
            return Err(rows.fault(line, say!(name_missing)));
        } else {
            let ends = (vertex(graph, from)?, vertex(graph, to)?);
            graph.add_edge(ends.0, ends.1)?;
        }
        Ok(true)
    })
}

/// Reads rows such as `a b c` and `a: b, c`.
fn adjacency(rows: Rows, graph: &mut Builder) -> Result<()> {
    Rows { separator: None, ..rows }.each(|line, fields| {
        let is_spaced = fields.len() == 2 && has_arrow(line) && !line.contains('"');
        let (from, first) = fields[0].split_once([':', '：']).unwrap_or((fields[0], ""));
        let from = graph.vertex(from.trim())?;
        let names =
            fields[1..].iter().flat_map(|field| field.split(move |c| is_spaced && c == ' '));
        for name in [first].into_iter().chain(names) {
            let name = name.trim_matches(|c: char| c.is_whitespace() || "[]{}".contains(c));
            if !name.is_empty() {
                let to = graph.vertex(name)?;
                graph.add_edge(from, to)?;
            }
        }
        Ok(true)
    })
}
