//! Formats that are not read, and that would otherwise pass for a list of edges.

use super::rows::lines;
use crate::base::{Error, Message};

/// How a format's first line starts, in lower case.
const OPENINGS: [(&[&str], &Message); 9] = [
    (&["*vertices", "*network", "*arcs", "*edges"], phrase!(format_pajek)),
    (&["leda.graph"], phrase!(format_leda)),
    (&["dl n", "dl,"], phrase!(format_ucinet)),
    (&["nodedef>"], phrase!(format_gdf)),
    (&["(tlp"], phrase!(format_tulip)),
    (&["@startuml"], phrase!(format_plantuml)),
    (
        &["flowchart ", "graph td", "graph tb", "graph lr", "graph rl", "graph bt", "```mermaid"],
        phrase!(format_mermaid),
    ),
    (&["---", "- ", "nodes:", "edges:"], phrase!(format_yaml)),
    (&["{", "[[", "[{", "[(", "[\"", "[ "], phrase!(format_json)),
];

/// The refusal of `text`, if it is in such a format.
pub(super) fn refusal(text: &str) -> Option<Error> {
    Some(Error::input(say!(foreign_format, format = name(text)?)).with_hint(say!(save_graph_as)))
}

fn name(text: &str) -> Option<Message> {
    let start = text.chars().take(2000).collect::<String>().to_lowercase();
    let first = lines(&start).next()?;
    let opens = |opening: &&str| format!("{first} ").starts_with(opening);
    let opened = OPENINGS.iter().find(|(openings, _)| openings.iter().any(opens));
    Some(match opened {
        _ if start.starts_with("%%matrixmarket") => say!(format_matrix_market),
        Some((_, name)) => (*name).into(),
        None if first.starts_with('<') && start.contains("<graphml") => "GraphML".into(),
        None if first.starts_with('<') && start.contains("<gexf") => "GEXF".into(),
        None if first.starts_with("<?xml") || first.starts_with('<') && start.contains("</") => {
            "XML".into()
        }
        None if is_matrix(text) => say!(format_matrix),
        None if is_trivial_graph_format(text) => "TGF".into(),
        None if is_multiline_adjacency(&start) => say!(format_multiline),
        None => return None,
    })
}

/// Whether the rows make a square of 0s and 1s, or one with 0s on its diagonal. The size or the
/// names of the vertices may come with it.
fn is_matrix(text: &str) -> bool {
    fn cells(line: &str) -> Vec<&str> {
        let cells =
            line.split([' ', '\t', ',', ';', '[', ']', '"']).filter(|cell| !cell.is_empty());
        match cells.collect::<Vec<_>>()[..] {
            [bits] if bits.bytes().all(|bit| b"01".contains(&bit)) => {
                bits.matches(['0', '1']).collect()
            }
            ref cells => cells.into(),
        }
    }
    let head: Vec<Vec<&str>> = lines(text).take(2).map(cells).collect();
    let [first, second] = &head[..] else { return false };
    let is_labelled = second.len() == first.len() + 1 && second.first() == first.first();
    let size = second.len() - usize::from(is_labelled);
    let is_headed = is_labelled || first[..] == [size.to_string()];
    let rows = || lines(text).skip(is_headed.into()).map(cells);
    let is_among =
        |cell: &str, values: &[f64]| cell.parse().is_ok_and(|cell| values.contains(&cell));
    let is_row = |(at, row): (usize, Vec<&str>)| {
        let row = row.get(usize::from(is_labelled)..).unwrap_or_default();
        let is_loopless = row.get(at).is_some_and(|cell| is_among(cell, &[0.0]));
        row.len() == size && (is_loopless || row.iter().all(|cell| is_among(cell, &[0.0, 1.0])))
    };
    size > 2 && rows().take(size + 1).count() == size && rows().enumerate().all(is_row)
}

/// Under a vertex and its degree, each successor has a line with its attributes.
fn is_multiline_adjacency(start: &str) -> bool {
    let is_degree = |word: &str| word.parse::<u64>().is_ok();
    let mut seconds = lines(start).map(|line| line.split_whitespace().nth(1).unwrap_or(""));
    seconds.next().is_some_and(is_degree)
        && seconds.find(|word| !is_degree(word)).is_some_and(|word| word.starts_with('{'))
}

/// TGF lists numbered nodes with their labels, then a lone `#`, and then edges.
fn is_trivial_graph_format(text: &str) -> bool {
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let mut lines = text.lines().map(|line| line.split_whitespace().take(2).collect::<Vec<_>>());
    let mut is_labelled = false;
    for words in lines.by_ref() {
        match words[..] {
            ["#"] => break,
            [id] if is_number(id) => {}
            [id, label] if is_number(id) && !is_number(label) => is_labelled = true,
            _ => return false,
        }
    }
    let is_edge = |words: Vec<&str>| words.len() == 2 && words.into_iter().all(is_number);
    is_labelled && lines.next().is_some_and(is_edge)
}
