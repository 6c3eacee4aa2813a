//! Reads the vertices and edges of a file in Graphviz's DOT language, and skips the rest.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};

use crate::base::text::{fault, place, plain, quote};
use crate::base::{Error, Message, Result, ToMessage};
use crate::engines::graph::named::Builder;

const MAX_DEPTH: usize = 100;

/// Whether `text` starts as a DOT file does.
pub(super) fn is_meant(text: &str) -> bool {
    let mut lexer = Lexer::new(text);
    lexer.keyword("strict");
    (lexer.keyword("digraph") || lexer.keyword("graph"))
        && (lexer.eat("{") || lexer.name().is_ok() && lexer.eat("{"))
}

pub(super) fn read(text: &str, graph: &mut Builder) -> Result<()> {
    let mut lexer = Lexer::new(text);
    let is_strict = lexer.keyword("strict");
    graph.graph.is_undirected = !lexer.keyword("digraph") && lexer.keyword("graph");
    let mut reader = Reader { lexer, graph, subgraphs: HashMap::new(), keyed: HashSet::new() };
    reader.block(0, 0)?;
    let mut lexer = reader.lexer;
    lexer.skip_blanks();
    if !lexer.rest.is_empty() {
        return Err(lexer.expected(say!(the_end_after_graph)));
    }
    if let Some((at, doubt)) = lexer.doubt {
        graph.warn(say!(because, what = place(text, at), cause = doubt));
    }
    if is_strict { graph.merge_parallel_edges() } else { Ok(()) }
}

struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    /// The first place that Graphviz reads in a way that may surprise, with the words for it.
    doubt: Option<(&'a str, Message)>,
}

/// To Graphviz all beyond ASCII is a letter. But these are what a Chinese keyboard gives for DOT's
/// own marks, and no name that is written without quotes is meant to have them.
fn mark(c: char) -> char {
    if "；［］｛｝＝＞－".contains(c) || plain(c) == ' ' { plain(c) } else { c }
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.' || !mark(c).is_ascii()
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, rest: text, doubt: None }
    }

    fn skip_blanks(&mut self) {
        loop {
            self.rest = self.rest.trim_start_matches(|c| mark(c).is_ascii_whitespace());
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

    /// What follows `symbol`, if that comes next.
    fn after(&mut self, symbol: &str) -> Option<&'a str> {
        self.skip_blanks();
        let mut rest = self.rest.chars();
        symbol.chars().all(|c| rest.next().map(mark) == Some(c)).then_some(rest.as_str())
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.after(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn keyword(&mut self, word: &str) -> bool {
        self.skip_blanks();
        let (next, after) = self.rest.split_at_checked(word.len()).unwrap_or_default();
        let is_next = next.eq_ignore_ascii_case(word) && !after.starts_with(is_word);
        self.rest = if is_next { after } else { self.rest };
        is_next
    }

    fn expected(&self, what: impl ToMessage) -> Error {
        let cause = match self.rest.split_whitespace().next() {
            Some(word) => say!(expected_but_found, what, found = quote(word)),
            None => say!(expected_but_file_ends, what),
        };
        fault(self.text, self.rest, cause)
    }

    /// A word, a number, or strings that `+` joins.
    fn name(&mut self) -> Result<Cow<'a, str>> {
        self.skip_blanks();
        if !self.rest.starts_with(['"', '<']) {
            return self.word().map(Cow::from);
        }
        let mut name = self.string()?;
        while self.eat("+") {
            self.skip_blanks();
            name += self.string()?;
        }
        Ok(name)
    }

    fn word(&mut self) -> Result<&'a str> {
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        let after_word = unsigned.trim_start_matches(is_word);
        let digits = |text: &'a str| text.trim_start_matches(|c: char| c.is_ascii_digit());
        let after_number = digits(digits(unsigned).strip_prefix('.').unwrap_or(digits(unsigned)));
        let number = &unsigned[..unsigned.len() - after_number.len()];
        let rest =
            if number.contains(|c: char| c.is_ascii_digit()) { after_number } else { after_word };
        let word = &self.rest[..self.rest.len() - rest.len()];
        if rest.len() == unsigned.len() {
            return Err(self.expected(say!(a_name)));
        } else if rest.len() > after_word.len() {
            self.doubt.get_or_insert((word, say!(dot_digits)));
        } else if !word.is_ascii() && word.contains(['，', '、']) {
            self.doubt.get_or_insert((word, say!(dot_wide_comma)));
        }
        self.rest = rest;
        Ok(word)
    }

    /// HTML in angle brackets, or a string in quotes. There a backslash keeps a quote, or drops the
    /// end of a line.
    fn string(&mut self) -> Result<Cow<'a, str>> {
        let (mut depth, mut is_escaped, is_html) = (1, false, self.rest.starts_with('<'));
        let inside =
            self.rest.strip_prefix(['"', '<']).ok_or_else(|| self.expected(say!(a_string)))?;
        let end = inside.find(|c| {
            let closes = !is_escaped && c == '"';
            is_escaped = !is_escaped && c == '\\';
            depth += i64::from(c == '<') - i64::from(c == '>');
            if is_html { depth == 0 } else { closes }
        });
        let end = end.ok_or_else(|| fault(self.text, self.rest, say!(unclosed_quote)))?;
        self.rest = &inside[end + 1..];
        if is_html || !inside[..end].contains(['\\', '\r']) {
            return Ok(inside[..end].into());
        }
        let lines = inside[..end].replace("\r\n", "\n").replace('\r', "\n");
        let unescaped = |piece: &str| piece.replace("\\\n", "").replace("\\\"", "\"");
        Ok(lines.split("\\\\").map(unescaped).collect::<Vec<_>>().join("\\\\").into())
    }
}

struct Reader<'a, 'b> {
    lexer: Lexer<'a>,
    graph: &'b mut Builder,
    /// By its parent's number and its name, a subgraph's number and its vertices so far.
    subgraphs: HashMap<(usize, Cow<'a, str>), (usize, Vec<u32>)>,
    /// Edges with the same ends and the same `key` are one.
    keyed: HashSet<(u32, u32, Cow<'a, str>)>,
}

impl<'a> Reader<'a, '_> {
    /// Reads `[name] { statements }`, and returns the vertices in it, unless it is the whole graph.
    fn block(&mut self, parent: usize, depth: usize) -> Result<Vec<u32>> {
        let start = self.lexer.rest;
        if depth > MAX_DEPTH {
            let cause = say!(nests_too_deep, max_depth = MAX_DEPTH);
            return Err(fault(self.lexer.text, start, cause));
        }
        self.graph.budget.check(phrase!(unit_vertices), self.graph.graph.len() as u64)?;
        let name = self.lexer.after("{").is_none().then(|| self.lexer.name()).transpose()?;
        if !self.lexer.eat("{") {
            return Err(self.lexer.expected("`{`"));
        }
        let key = name.map(|name| (parent, name));
        let known = key.as_ref().and_then(|key| self.subgraphs.remove(key));
        let (number, mut all) = known.unwrap_or((self.lexer.rest.len(), Vec::new()));
        while !self.lexer.eat("}") {
            if self.lexer.rest.is_empty() {
                return Err(self.lexer.expected("`}`"));
            }
            if self.lexer.eat(";")
                || ["graph", "node", "edge"].iter().any(|word| self.lexer.keyword(word))
            {
                self.attributes()?;
            } else {
                let vertices = self.statement(number, depth)?;
                all.extend(vertices.into_iter().filter(|_| depth > 0));
            }
        }
        all.sort_unstable();
        all.dedup();
        self.subgraphs.extend(key.map(|key| (key, (number, all.clone()))));
        Ok(all)
    }

    fn statement(&mut self, parent: usize, depth: usize) -> Result<Vec<u32>> {
        let is_undirected = self.graph.graph.is_undirected;
        let [arrow, other] = if is_undirected { ["--", "->"] } else { ["->", "--"] };
        let mut groups = vec![self.ends(parent, depth)?];
        while self.lexer.eat(arrow) {
            groups.push(self.ends(parent, depth)?);
        }
        if self.lexer.after(other).is_some() {
            return Err(self.lexer.expected(say!(arrow_of_kind, arrow)));
        }
        let key = self.attributes()?;
        for pair in groups.windows(2) {
            for (&from, &to) in
                pair[0].iter().flat_map(|from| pair[1].iter().map(move |to| (from, to)))
            {
                let (x, y) = if is_undirected && from > to { (to, from) } else { (from, to) };
                if key.clone().is_none_or(|key| self.keyed.insert((x, y, key))) {
                    self.graph.add_edge(from, to)?;
                }
            }
        }
        Ok(groups.concat())
    }

    /// The vertices at one end of an edge; none for a setting such as `rankdir=LR`.
    fn ends(&mut self, parent: usize, depth: usize) -> Result<Vec<u32>> {
        if self.lexer.keyword("subgraph") || self.lexer.after("{").is_some() {
            return self.block(parent, depth + 1);
        }
        let mut vertices = Vec::new();
        loop {
            let name = self.lexer.name()?;
            if self.lexer.eat("=") {
                return self.lexer.name().map(|_| vertices);
            }
            vertices.push(self.graph.vertex(&name)?);
            while self.lexer.eat(":") {
                self.lexer.name()?;
            }
            if !self.lexer.eat(",") {
                return Ok(vertices);
            }
        }
    }

    /// Passes any lists of attributes, and returns the `key` among them.
    fn attributes(&mut self) -> Result<Option<Cow<'a, str>>> {
        let (lexer, mut key, mut last) = (&mut self.lexer, None, Cow::from(""));
        while lexer.eat("[") {
            while !lexer.eat("]") {
                let start = lexer.rest;
                if lexer.eat("=") {
                    match (&*last, lexer.name()?) {
                        ("key", value) => key = Some(value),
                        ("dir", value) if value != "forward" && !self.graph.graph.is_undirected => {
                            lexer.doubt.get_or_insert((start, say!(dot_dir)));
                        }
                        _ => {}
                    }
                } else if !lexer.eat(",") && !lexer.eat(";") {
                    last = lexer.name()?;
                }
            }
        }
        Ok(key)
    }
}
