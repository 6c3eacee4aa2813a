//! GML: nested lists of keys and values, of which the nodes and edges of the graph are read.

use hashbrown::{HashMap, HashSet};

use crate::base::Result;
use crate::base::text::{fault, quote};
use crate::engines::graph::named::Builder;

#[derive(Clone, Copy)]
struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    /// A bracket, a word, or a string with its quotes; empty at the end.
    fn next(&mut self) -> Result<&'a str> {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start();
        }
        let ends = |c: char| c.is_whitespace() || "[]\"".contains(c);
        let length = match self.rest.chars().next() {
            Some('[' | ']') => Some(1),
            Some('"') => self.rest[1..].find('"').map(|end| end + 2),
            _ => self.rest.find(ends).or(Some(self.rest.len())),
        };
        let length = length.ok_or_else(|| fault(self.text, self.rest, say!(unclosed_quote)))?;
        let token;
        (token, self.rest) = self.rest.split_at(length);
        Ok(token)
    }

    /// The next key of a list and the first token of its value, or `None` at the list's end.
    fn pair(&mut self) -> Result<Option<(&'a str, &'a str)>> {
        let key = self.next()?;
        let value = if key == "]" { return Ok(None) } else { self.next()? };
        match (key.starts_with(|c: char| c.is_alphabetic() || c == '_'), value) {
            _ if key.is_empty() => Err(fault(self.text, key, say!(gml_ends))),
            (false, _) => Err(fault(self.text, key, say!(expected_gml_key, found = quote(key)))),
            (_, "" | "]") => Err(fault(self.text, key, say!(has_no_value, name = quote(key)))),
            _ => Ok(Some((key, value))),
        }
    }

    /// Passes the rest of a value that starts with `first`.
    fn skip(&mut self, first: &str) -> Result<()> {
        let mut depth = usize::from(first == "[");
        while depth > 0 {
            depth = match self.pair()? {
                Some((_, value)) => depth + usize::from(value == "["),
                None => depth - 1,
            };
        }
        Ok(())
    }

    /// The values of two keys in the rest of a list.
    fn pick(&mut self, keys: [&str; 2]) -> Result<[Option<&'a str>; 2]> {
        let mut values = [None; 2];
        while let Some((key, value)) = self.pair()? {
            if let Some(at) = keys.iter().position(|&wanted| wanted == key).filter(|_| value != "[")
            {
                values[at] = Some(value.trim_matches('"'));
            }
            self.skip(value)?;
        }
        Ok(values)
    }

    /// Passes what comes before `graph [`, and returns whether that comes.
    fn open_graph(&mut self) -> bool {
        const PREAMBLE: [&str; 3] = ["creator", "version", "comment"];
        while let Ok(Some((key, value))) = self.pair() {
            if !PREAMBLE.contains(&&key.to_lowercase()[..]) {
                return (key, value) == ("graph", "[");
            }
        }
        false
    }
}

pub(super) fn is_meant(text: &str) -> bool {
    Tokens { text, rest: text }.open_graph()
}

/// Vertices go by their labels, as in networkx, unless `by_ids` or the labels do not tell them apart.
pub(super) fn read(text: &str, by_ids: bool, graph: &mut Builder) -> Result<()> {
    let (mut tokens, mut nodes) = (Tokens { text, rest: text }, Vec::new());
    tokens.open_graph();
    // Edges may come before their nodes, so they get a pass of their own.
    let mut again = tokens;
    graph.graph.is_undirected = true;
    while let Some((key, value)) = tokens.pair()? {
        match (key, value) {
            ("directed", _) => graph.graph.is_undirected = value == "0",
            ("node", "[") => {
                let [id, label] = tokens.pick(["id", "label"])?;
                nodes.push((id.ok_or_else(|| fault(text, key, say!(gml_no_id)))?, label));
                graph.budget.take_in(
                    text.len() + 200 * nodes.len(),
                    phrase!(unit_vertices),
                    nodes.len(),
                )?;
            }
            _ => tokens.skip(value)?,
        }
    }
    if tokens.open_graph() {
        return Err(fault(text, tokens.rest, say!(gml_second_graph)));
    }
    let vertices = add_vertices(text, &nodes, by_ids, graph)?;
    while let Some((key, value)) = again.pair()? {
        if (key, value) != ("edge", "[") {
            again.skip(value)?;
            continue;
        }
        let [from, to] = again.pick(["source", "target"])?.map(|end| {
            let id = end.ok_or_else(|| fault(text, key, say!(gml_open_edge)))?;
            vertices.get(id).ok_or_else(|| fault(text, id, say!(gml_unknown_id, id = quote(id))))
        });
        graph.add_edge(*from?, *to?)?;
    }
    Ok(())
}

/// Returns the vertex of each id.
fn add_vertices<'a>(
    text: &str,
    nodes: &[(&'a str, Option<&str>)],
    by_ids: bool,
    graph: &mut Builder,
) -> Result<HashMap<&'a str, u32>> {
    let labels: HashSet<String> = nodes.iter().filter_map(|node| node.1).map(unescaped).collect();
    let by_labels = !by_ids && labels.len() == nodes.len();
    let (mut vertices, mut clash) = (HashMap::new(), None);
    for &(id, label) in nodes {
        let name = label.filter(|_| by_labels).map_or(id.into(), unescaped);
        let vertex = graph.vertex(&name)?;
        if vertices.insert(id, vertex).is_some() {
            return Err(fault(text, id, say!(gml_same_id, id = quote(id))));
        }
        if name != id {
            graph.graph.aliases.insert(id.into(), vertex);
            clash = clash.or(labels.contains(id).then_some(id));
        }
    }
    if let Some(id) = clash.map(quote) {
        graph.warn(say!(gml_label_clash, id));
    }
    Ok(vertices)
}

/// GML writes `&#233;` for what is beyond ASCII, and `&amp;` and `&quot;` for its own marks.
fn unescaped(label: &str) -> String {
    let character = |entity: &str| match entity {
        "amp" => Some('&'),
        "quot" => Some('"'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        _ => match entity.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok(),
            None => entity.strip_prefix('#')?.parse().ok(),
        }
        .and_then(char::from_u32),
    };
    let mut pieces = label.split('&');
    let first = String::from(pieces.next().unwrap_or_default());
    pieces.fold(first, |text, piece| {
        match piece.split_once(';').and_then(|(entity, rest)| Some((character(entity)?, rest))) {
            Some((c, rest)) => format!("{text}{c}{rest}"),
            None => format!("{text}&{piece}"),
        }
    })
}
