//! Reads the vertices and edges of a file in Graphviz's DOT language, and skips the rest.

use super::named::NamedGraph;
use crate::text::{fault, quote};
use crate::{Error, Result};

const MAX_DEPTH: usize = 100;

/// Whether `text` starts as a DOT file does.
pub(super) fn is_dot(text: &str) -> bool {
    let mut reader = Reader { text, rest: text };
    reader.keyword("strict");
    (reader.keyword("digraph") || reader.keyword("graph"))
        && (reader.eat("{") || reader.name().is_ok() && reader.eat("{"))
}

pub(super) fn read(text: &str, graph: &mut NamedGraph) -> Result<()> {
    let mut reader = Reader { text, rest: text };
    let is_strict = reader.keyword("strict");
    graph.is_undirected = !reader.keyword("digraph") && reader.keyword("graph");
    reader.block(graph, 0)?;
    reader.skip_blanks();
    if !reader.rest.is_empty() {
        return Err(reader.expected("the end of the file after the graph"));
    }
    if is_strict {
        let mut seen = hashbrown::HashSet::new();
        let is_undirected = graph.is_undirected;
        graph.edges.retain(|&(x, y)| {
            seen.insert(if is_undirected { (x.min(y), x.max(y)) } else { (x, y) })
        });
    }
    Ok(())
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.' || !c.is_ascii()
}

impl<'a> Reader<'a> {
    fn skip_blanks(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            let length = if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.rest.find(['\n', '\r'])
            } else if self.rest.starts_with("/*") {
                self.rest[2..].find("*/").map(|at| at + 4)
            } else {
                return;
            };
            self.rest = &self.rest[length.unwrap_or(self.rest.len())..];
        }
    }

    fn is_at(&mut self, symbol: &str) -> bool {
        self.skip_blanks();
        self.rest.starts_with(symbol)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let is_next = self.is_at(symbol);
        self.rest = &self.rest[if is_next { symbol.len() } else { 0 }..];
        is_next
    }

    fn keyword(&mut self, word: &str) -> bool {
        self.skip_blanks();
        let (next, after) = self.rest.split_at_checked(word.len()).unwrap_or_default();
        let is_next = next.eq_ignore_ascii_case(word) && !after.starts_with(is_word);
        self.rest = if is_next { after } else { self.rest };
        is_next
    }

    fn expected(&self, what: &str) -> Error {
        let found = self
            .rest
            .split_whitespace()
            .next()
            .map_or("but the file ends".into(), |word| format!("found {}", quote(word)));
        fault(self.text, self.rest, format!("expected {what}, {found}"))
    }

    /// A word, a number, a string in quotes or HTML in angle brackets.
    fn name(&mut self) -> Result<&'a str> {
        self.skip_blanks();
        let (mut depth, mut is_escaped) = (1, false);
        let end = match self.rest.chars().next() {
            Some('"') => self.rest[1..].find(|c| {
                let closes = !is_escaped && c == '"';
                is_escaped = !is_escaped && c == '\\';
                closes
            }),
            Some('<') => self.rest[1..].find(|c| {
                depth += i64::from(c == '<') - i64::from(c == '>');
                depth == 0
            }),
            _ => {
                let sign = usize::from(self.rest.starts_with('-'));
                let length =
                    self.rest[sign..].find(|c| !is_word(c)).unwrap_or(self.rest.len() - sign);
                if length == 0 {
                    return Err(self.expected("a name"));
                }
                let name;
                (name, self.rest) = self.rest.split_at(sign + length);
                return Ok(name);
            }
        };
        let end = end.ok_or_else(|| fault(self.text, self.rest, "this quote is not closed"))?;
        let name = &self.rest[1..=end];
        self.rest = &self.rest[end + 2..];
        Ok(name)
    }

    /// Reads `[name] { statements }`, and returns the vertices in it, unless it is the whole graph.
    fn block(&mut self, graph: &mut NamedGraph, depth: usize) -> Result<Vec<u32>> {
        if depth > MAX_DEPTH {
            return Err(fault(
                self.text,
                self.rest,
                format!("this nests past the limit of {MAX_DEPTH} levels"),
            ));
        }
        if !(self.eat("{") || self.name().is_ok() && self.eat("{")) {
            return Err(self.expected("`{`"));
        }
        let mut all = Vec::new();
        while !self.eat("}") {
            if self.rest.is_empty() {
                return Err(self.expected("`}`"));
            }
            if !(self.eat(";")
                || self.keyword("graph")
                || self.keyword("node")
                || self.keyword("edge"))
            {
                let vertices = self.statement(graph, depth)?;
                all.extend(vertices.into_iter().filter(|_| depth > 0));
            }
            self.attributes()?;
        }
        all.sort_unstable();
        all.dedup();
        Ok(all)
    }

    fn statement(&mut self, graph: &mut NamedGraph, depth: usize) -> Result<Vec<u32>> {
        let [arrow, other] = if graph.is_undirected { ["--", "->"] } else { ["->", "--"] };
        let (mut all, mut last) = (Vec::new(), 0);
        loop {
            let ends = self.ends(graph, depth)?;
            for &from in &all[last..] {
                ends.iter().try_for_each(|&to| graph.add_edge(from, to))?;
            }
            last = all.len();
            all.extend(ends);
            if self.is_at(other) {
                return Err(self.expected(&format!("`{arrow}` in this kind of graph")));
            }
            if !self.eat(arrow) {
                return Ok(all);
            }
        }
    }

    /// The vertices at one end of an edge; none for a setting such as `rankdir=LR`.
    fn ends(&mut self, graph: &mut NamedGraph, depth: usize) -> Result<Vec<u32>> {
        if self.keyword("subgraph") || self.is_at("{") {
            return self.block(graph, depth + 1);
        }
        let mut vertices = Vec::new();
        loop {
            let name = self.name()?;
            if self.eat("=") {
                return self.name().map(|_| vertices);
            }
            vertices.push(graph.vertex(name)?);
            while self.eat(":") {
                self.name()?;
            }
            if !self.eat(",") {
                return Ok(vertices);
            }
        }
    }

    fn attributes(&mut self) -> Result<()> {
        while self.eat("[") {
            while !self.eat("]") {
                if !["=", ",", ";", "+"].iter().any(|mark| self.eat(mark)) {
                    self.name()?;
                }
            }
        }
        Ok(())
    }
}
