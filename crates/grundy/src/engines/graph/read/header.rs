//! What the first lines of a list of edges are, and which of its columns hold the ends.

use super::rows::Rows;
use crate::base::Result;
use crate::base::input::{is_rule, is_serial};
use crate::base::text::{Heading, folded, place, quote, whole_number};
use crate::engines::graph::named::Builder;

/// What a header calls the two ends of an edge, without spaces, underscores and digits.
const HEADINGS: &str = "from to, source target, src dst, src dest, src tgt, source destination, \
    source dest, origin destination, tail head, parent child, u v, start end, node node, \
    vertex vertex, fromnode tonode, fromnodeid tonodeid, fromid toid, sourceid targetid, \
    sourcenode targetnode, 起点 终点, 始点 终点, 起始 结束, 从 到, 源 目标, 源点 汇点, 源点 终点, \
    源节点 目标节点, 起始节点 目标节点, 起始节点 终止节点, 父节点 子节点, 父 子, 节点 节点, 顶点 顶点";
/// What the heading of a column of weights has in it.
const WEIGHTS: [&str; 9] = ["weight", "cost", "len", "dist", "val", "权", "长", "距", "值"];

type Head<'a> = [(&'a str, Vec<String>)];

/// A name that is a number, however it is spelled. `1e5` is not, since it may be a hash.
pub(super) fn number(name: &str) -> Option<u64> {
    let is_spelled_out = || name.contains('.') || !name.contains(['e', 'E']);
    name.parse().ok().or_else(|| whole_number(name).filter(|_| is_spelled_out()))
}

fn is_numeric(field: &str) -> bool {
    folded(field).replace(',', ".").parse::<f64>().is_ok()
}

/// The last of the lines above a header, or above numbers, that are not shaped as those are.
pub(super) fn last_title<'a>(head: &Head<'a>) -> Option<&'a str> {
    let shape = |(line, fields): &(&str, Vec<String>)| {
        let filled = fields.iter().filter(|field| !field.is_empty()).count();
        (filled, line.chars().find(|c| ",;\t".contains(*c)))
    };
    let is_wordy = |fields: &[String]| !fields.iter().any(|field| is_numeric(field));
    let is_header = |at: usize| {
        let recurs = |name| head[at + 1..].iter().any(|(_, row)| row.contains(name));
        named_columns(&head[at].1).is_some_and(|[from, to]| {
            !recurs(&head[at].1[from]) && !recurs(&head[at].1[to]) && at + 1 < head.len()
        })
    };
    let are_numbers = |rows: &Head| rows.iter().all(|(_, row)| row.iter().all(|x| is_numeric(x)));
    let is_title = |at: usize, model: usize| {
        let is_heading =
            Heading::of(head[at].0) == Some(Heading::Input) && are_numbers(&head[model..]);
        let (fields, below) = (&head[at].1, &head[model].1);
        let is_over_index =
            fields.len() > 2 && fields.len() == below.len() && !fields[1].is_empty();
        let is_odd =
            !is_over_index && shape(&head[at]) != shape(&head[model]) || shape(&head[at]).0 == 1;
        is_heading || is_odd && (is_header(model) || is_wordy(&head[at].1))
    };
    let is_declared = head.first()?.0.starts_with("sep=");
    let model = (0..head.len()).find(|&at| is_header(at) || are_numbers(&head[at..]))?;
    let titles = (0..model).take_while(|&at| is_title(at, model)).count();
    // A row of words that stays is the header of the numbers.
    let fits = titles == model || titles + 1 == model && is_wordy(&head[titles].1);
    head[..titles].last().filter(|_| fits && !is_declared).map(|(line, _)| *line)
}

/// What the rows after the first hold.
#[derive(Default)]
pub(super) struct Survey {
    pub edges: usize,
    lone: usize,
    /// Whether all edges have as many fields as the first row, with numbers from the third on.
    are_weighted: bool,
    pub are_numbers: bool,
    repeats_first: bool,
    /// Whether each has two fields after a number, which is one more than the last.
    pub is_indexed: bool,
}

impl Survey {
    pub fn of(rows: Rows, first: &[String]) -> Result<Self> {
        let mut all = Self { are_weighted: true, are_numbers: true, ..Self::default() };
        let mut next = None;
        rows.each(|_, fields| {
            if all.is_indexed || all.edges + all.lone == 0 {
                let index = number(fields[0])
                    .filter(|&index| next.map_or(index <= 2, |next| next == index));
                (all.is_indexed, next) =
                    (index.is_some() && fields.len() > 2, index.map(|index| index + 1));
            }
            *if fields.len() > 1 { &mut all.edges } else { &mut all.lone } += 1;
            all.are_weighted &= fields.len() == 1
                || fields.len() == first.len() && fields[2..].iter().all(|field| is_numeric(field));
            for name in fields.iter().filter(|name| !name.is_empty()).take(2) {
                all.are_numbers = all.are_numbers && number(name).is_some();
                let is_same = |known: &String| known.bytes().eq(name.bytes());
                all.repeats_first = all.repeats_first || first.iter().any(is_same);
            }
            Ok(true)
        })?;
        Ok(all)
    }
}

pub(super) fn named_columns(fields: &[String]) -> Option<[usize; 2]> {
    let word =
        |field: &String| folded(field).to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let words: Vec<String> = fields.iter().map(word).collect();
    HEADINGS.split(", ").filter_map(|pair| pair.split_once(' ')).find_map(|(from, to)| {
        let from = words.iter().position(|word| word == from)?;
        Some([from, (0..words.len()).find(|&at| at != from && words[at] == to)?])
    })
}

/// The first two columns that have a heading. One without is the index that pandas and R add.
pub(super) fn first_columns(fields: &[String]) -> Option<[usize; 2]> {
    let mut headed = (0..fields.len()).filter(|&at| !fields[at].is_empty());
    Some([headed.next()?, headed.next()?])
}

/// If the first row is a header, the columns of the two ends of an edge.
pub(super) fn header(
    rows: Rows,
    head: &Head,
    rest: &Survey,
    graph: &mut Builder,
) -> Option<[usize; 2]> {
    let [(line, first), (_, second), ..] = head else { return None };
    let is_indexed = first[0].is_empty() && !second[0].is_empty();
    let is_ruled = rows.after(line).body.trim_start().lines().next().is_some_and(is_rule);
    if rest.edges == 0 || rest.repeats_first && !is_indexed && !is_ruled {
        return None;
    }
    if let Some(named) = named_columns(first) {
        return Some(named);
    }
    // Under `id,parent,weight`, the column that counts is an end.
    let is_weight =
        |heading: &String| WEIGHTS.iter().any(|word| heading.to_lowercase().contains(word));
    let is_numbered = rest.is_indexed
        && !is_indexed
        && is_serial(&first[0])
        && first.get(2).is_some_and(|third| !is_weight(third));
    let columns = if is_numbered { [1, 2] } else { first_columns(first)? };
    let line = place(rows.text, line).line;
    let is_word = |field: &String| field.contains(char::is_alphabetic) && !is_numeric(field);
    let is_over_weights = first.len() > 2 && rest.are_weighted && first[2..].iter().all(is_word);
    let are_words = columns.iter().all(|&at| is_word(&first[at]));
    let [from, to] = columns.map(|at| quote(&first[at]));
    if is_indexed || is_numbered || is_ruled || is_over_weights || rest.are_numbers && are_words {
        let other = match (is_numbered, rest.is_indexed && first.len() > 2 && !is_indexed) {
            (true, _) => say!(layout_header_takes),
            (_, true) => say!(layout_indexed_skips),
            _ => say!(layout_edges_reads),
        };
        graph.warn(say!(read_as_header, line, from, to, other));
        return Some(columns);
    }
    if rows.separator.is_some() && are_words {
        graph.warn(say!(read_as_lone_edge, line, from, to));
    }
    None
}

/// How many fields an edge may have in a file with no header.
pub(super) fn weighted_width(first: &[String], rest: &Survey, graph: &mut Builder) -> usize {
    let has_weights = (3..=4).contains(&first.len()) && first[2..].iter().all(|x| is_numeric(x));
    if !has_weights || !rest.are_weighted || rest.lone > 0 || first[0].is_empty() {
        return 2;
    }
    let other = (rest.is_indexed && rest.edges > 1).then(|| say!(or_layout_indexed));
    graph.warn(say!(read_as_weighted, other));
    first.len()
}
