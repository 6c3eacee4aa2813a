//! Reads a graph with an edge on each line.

use super::named::{MAX_VERTICES, NamedGraph};
use crate::Result;
use crate::text::fault;

/// What a header calls the two ends of an edge, without spaces, underscores and digits.
const HEADINGS: [[&str; 2]; 14] = [
    ["from", "to"],
    ["source", "target"],
    ["src", "dst"],
    ["src", "dest"],
    ["source", "destination"],
    ["tail", "head"],
    ["parent", "child"],
    ["u", "v"],
    ["start", "end"],
    ["node", "node"],
    ["vertex", "vertex"],
    ["fromnode", "tonode"],
    ["fromnodeid", "tonodeid"],
    ["起点", "终点"],
];

/// A line and its fields.
type Row<'a> = (&'a str, Vec<&'a str>);

pub(super) fn read(text: &str, graph: &mut NamedGraph) -> Result<()> {
    let lines = || {
        text.split(['\n', '\r']).map(str::trim).filter(|line| {
            !line.is_empty() && !line.starts_with(['#', '%']) && !line.starts_with("//")
        })
    };
    let Some(first) = lines().next() else { return Ok(()) };
    let mut head: Row = (first, Vec::new());
    split(text, first, &mut head.1)?;

    // Whether the first line is an edge depends on the others.
    let (mut fields, mut rest) =
        (Vec::new(), Rest { edges: 0, largest: Some(0), has_zero: false, repeats_head: false });
    for line in lines().skip(1) {
        split(text, line, &mut fields)?;
        rest.edges += usize::from(fields.len() > 1);
        for field in fields.iter().take(2) {
            let number = field.parse::<usize>().ok();
            rest.largest = rest.largest.zip(number).map(|(largest, number)| largest.max(number));
            rest.has_zero |= number == Some(0);
            rest.repeats_head |= number.is_none() && head.1.contains(field);
        }
    }
    let counts = counts(text, &head, &rest)?;
    let header = header(&head.1, &rest);
    let (is_header, [tail, tip]) = (header.is_some(), header.unwrap_or([0, 1]));
    for number in (0..counts.unwrap_or(0)).map(|index| index + usize::from(!rest.has_zero)) {
        graph.vertex(itoa::Buffer::new().format(number))?;
    }
    graph.has_counts = counts.is_some();
    for line in lines().skip(usize::from(is_header || counts.is_some())) {
        split(text, line, &mut fields)?;
        match fields[..] {
            [] => {}
            [lone] => drop(graph.vertex(lone)?),
            _ if fields.len() == 2 || is_header && fields.len() <= head.1.len() => {
                let [from, to] =
                    [tail, tip].map(|column| fields.get(column).copied().unwrap_or(""));
                if from.is_empty() || to.is_empty() {
                    return Err(fault(text, line, "a vertex's name is missing"));
                }
                let ends = (graph.vertex(from)?, graph.vertex(to)?);
                graph.add_edge(ends.0, ends.1)?;
            }
            _ => {
                return Err(fault(
                    text,
                    fields[2],
                    format!("an edge is two vertices, but this line has {} fields", fields.len()),
                )
                .with_hint(
                    "to ignore further columns, name them in a header such as `from to weight`",
                ));
            }
        }
    }
    Ok(())
}

/// What the lines after the first hold.
struct Rest {
    edges: usize,
    /// The largest vertex, if all are numbers.
    largest: Option<usize>,
    has_zero: bool,
    repeats_head: bool,
}

/// The number of vertices, if the first line is `n m` and the rest bears that out.
fn counts(text: &str, (line, fields): &Row, rest: &Rest) -> Result<Option<usize>> {
    let ([vertices, edges], Some(largest)) = (&fields[..], rest.largest) else { return Ok(None) };
    let (Ok(vertices), Ok(edges)) = (vertices.parse::<usize>(), edges.parse::<usize>()) else {
        return Ok(None);
    };
    if vertices == 0 || largest.saturating_add(rest.has_zero.into()) > vertices {
        return Ok(None);
    }
    match edges == rest.edges {
        true if vertices > MAX_VERTICES => {
            Err(fault(text, line, format!("the graph passes the limit of {MAX_VERTICES} vertices")))
        }
        true => Ok(Some(vertices)),
        false
            if edges > vertices
                && rest.edges > 0
                && largest == vertices - usize::from(rest.has_zero) =>
        {
            Err(fault(
                text,
                line,
                format!("this line seems to promise {edges} edges, but {} follow", rest.edges),
            )
            .with_hint("if it is an edge, put the line `from to` before it"))
        }
        false => Ok(None),
    }
}

/// If `fields` are a header, the columns of the two ends of an edge.
fn header(fields: &[&str], rest: &Rest) -> Option<[usize; 2]> {
    let word = |field: &&str| field.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let words: Vec<String> = fields.iter().map(word).collect();
    let named = HEADINGS.iter().find_map(|[from, to]| {
        let from = words.iter().position(|word| word == from)?;
        Some([from, (0..words.len()).find(|&at| at != from && words[at] == *to)?])
    });
    let is_over_numbers =
        rest.largest.is_some() && words.len() > 1 && words.iter().all(|word| !word.is_empty());
    named.or(is_over_numbers.then_some([0, 1])).filter(|_| rest.edges > 0 && !rest.repeats_head)
}

/// Cuts a line at its commas, semicolons, tabs or arrows, or if it has none, at its spaces.
fn split<'a>(text: &str, line: &'a str, fields: &mut Vec<&'a str>) -> Result<()> {
    fields.clear();
    // Nearly every line of a large file is of one of these two forms.
    if line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ' || byte == b'\t') {
        fields.extend(line.split_ascii_whitespace());
        return Ok(());
    }
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    if let Some(gap @ 1..) = line.bytes().position(|byte| !is_plain(byte))
        && let [b' ' | b'\t' | b',', second @ ..] = &line.as_bytes()[gap..]
        && !second.is_empty()
        && second.iter().copied().all(is_plain)
    {
        fields.extend([&line[..gap], &line[gap + 1..]]);
        return Ok(());
    }
    let mark = |rest: &str| {
        [",", ";", "\t", "->", "--"].into_iter().find(|mark| rest.starts_with(mark)).map(str::len)
    };
    let is_comment = |rest: &str| rest.starts_with('#') || rest.starts_with("//");
    let ends = |text: &str, at: usize| text[..at].ends_with([' ', '\t']) && is_comment(&text[at..]);
    let code = line.char_indices().map(|(at, _)| at).take_while(|&at| !ends(line, at));
    let is_marked = { code }
        .any(|at| mark(line[at..].trim_end()).is_some() && !is_comment(line[at..].trim_start()));
    let mut rest = line;
    while !rest.is_empty() && !is_comment(rest) {
        let (field, after) = match rest.strip_prefix('"') {
            Some(inside) => inside
                .split_once('"')
                .ok_or_else(|| fault(text, rest, "this quote is not closed"))?,
            None => {
                let stops = |&(at, c): &(usize, char)| {
                    mark(&rest[at..]).is_some() || ends(rest, at) || !is_marked && c == ' '
                };
                rest.split_at(rest.char_indices().find(stops).map_or(rest.len(), |(at, _)| at))
            }
        };
        fields.push(field.trim());
        let after = after.trim_start_matches(' ');
        rest = after[mark(after).unwrap_or(0)..].trim_start();
    }
    Ok(())
}
