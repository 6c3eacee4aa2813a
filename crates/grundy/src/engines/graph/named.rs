//! A graph as a file gives it: edges between vertices that have names.

use std::fmt;

use hashbrown::HashMap;

use crate::base::text::{folded, quote, whole_number};
use crate::base::{Budget, Error, Interner, Message, Result};
use crate::math::Natural;
use crate::search::Digraph;

pub(crate) const MAX_FILE_BYTES: usize = 512 << 20;
pub(crate) const MAX_VERTICES: usize = 20_000_000;
const MAX_EDGES: usize = 100_000_000;

const SHORT: usize = 11;

pub(crate) struct NamedGraph {
    pub file: String,
    names: Interner<u8>,
    /// Other words for some vertices, which count where no vertex has that name.
    pub(crate) aliases: HashMap<String, u32>,
    pub(crate) edges: Vec<(u32, u32)>,
    /// Whether the file says that its edges go both ways.
    pub(crate) is_undirected: bool,
    /// Whether the vertices are numbers from a range, so that leading zeros do not matter.
    pub(crate) is_numbered: bool,
    /// The vertices on which the file puts tokens.
    pub tokens: Vec<u32>,
    /// Words for a reason, that tell what the first line was taken for.
    pub(crate) caveat: Option<&'static Message>,
    /// Where the file could be read in another way, which way was taken.
    pub warnings: Vec<Message>,
}

/// A graph while it is read.
pub(crate) struct Builder {
    pub graph: NamedGraph,
    /// For a name that is a small number, one more than its vertex: a look-up with no hashing.
    numbered: Vec<u32>,
    /// The vertices of other short names, whose keys need no further memory to compare.
    short: HashMap<[u8; SHORT + 1], u32>,
    text_bytes: usize,
    pub budget: Budget,
}

impl Builder {
    pub fn new(file: &str, text_bytes: usize, budget: &Budget) -> Self {
        let graph = NamedGraph {
            file: file.into(),
            names: Interner::new(),
            aliases: HashMap::new(),
            edges: Vec::new(),
            is_undirected: false,
            is_numbered: false,
            tokens: Vec::new(),
            caveat: None,
            warnings: Vec::new(),
        };
        let (numbered, short) = Default::default();
        Self { graph, numbered, short, text_bytes, budget: budget.clone() }
    }

    /// The vertex called `name`, which is added if it is new.
    pub fn vertex(&mut self, name: &str) -> Result<u32> {
        let most = (self.text_bytes / 4).max(self.graph.len() + 1).min(MAX_VERTICES);
        let number = name.parse().ok().filter(|&number: &usize| {
            number <= most && (name == "0" || !name.starts_with(['+', '0']))
        });
        if let Some(&known @ 1..) = number.and_then(|number| self.numbered.get(number)) {
            return Ok(known - 1);
        }
        let key = (number.is_none() && name.len() <= SHORT).then(|| {
            let mut key = [name.len() as u8; SHORT + 1];
            key[..name.len()].copy_from_slice(name.as_bytes());
            key
        });
        if let Some(&known) = key.and_then(|key| self.short.get(&key)) {
            return Ok(known);
        }
        let vertex = self.graph.names.add(name.as_bytes())? as u32;
        if self.graph.len() > MAX_VERTICES {
            return Err(too_many(phrase!(unit_vertices), MAX_VERTICES));
        }
        self.short.extend(key.map(|key| (key, vertex)));
        if let Some(number) = number {
            self.numbered.resize(self.numbered.len().max(number + 1), 0);
            self.numbered[number] = vertex + 1;
        }
        self.weigh(self.graph.len(), phrase!(unit_vertices)).map(|()| vertex)
    }

    /// Adds the vertices that are named by `count` numbers from `first`.
    pub fn number_vertices(&mut self, first: usize, count: usize) -> Result<()> {
        if count > MAX_VERTICES {
            return Err(too_many(phrase!(unit_vertices), MAX_VERTICES));
        }
        self.graph.is_numbered = true;
        (first..first + count)
            .try_for_each(|number| self.vertex(itoa::Buffer::new().format(number)).map(drop))
    }

    pub fn add_edge(&mut self, from: u32, to: u32) -> Result<()> {
        if self.graph.edges.len() == MAX_EDGES {
            return Err(too_many(phrase!(unit_edges), MAX_EDGES));
        }
        self.graph.edges.push((from, to));
        self.weigh(self.graph.edges.len(), phrase!(unit_edges))
    }

    /// Keeps the first of each set of parallel edges.
    pub fn merge_parallel_edges(&mut self) -> Result<()> {
        let NamedGraph { edges, is_undirected, .. } = &mut self.graph;
        self.budget.take_in(
            self.text_bytes + 32 * edges.len(),
            phrase!(unit_edges),
            edges.len(),
        )?;
        let mut seen = hashbrown::HashSet::with_capacity(edges.len());
        edges.retain(|&(x, y)| seen.insert(if *is_undirected && x > y { (y, x) } else { (x, y) }));
        Ok(())
    }

    pub fn warn(&mut self, warning: Message) {
        self.graph.warnings.push(say!(because, what = self.graph.file, cause = warning));
    }

    /// Now and then looks at the budget. A table that grows is held three times over for a moment.
    fn weigh(&self, done: usize, unit: &'static Message) -> Result<()> {
        if !done.is_multiple_of(1 << 12) {
            return Ok(());
        }
        let look_ups = 4 * self.numbered.len() + 3 * self.short.allocation_size();
        let names = self.graph.names.bytes() + 2 * self.graph.names.table_bytes();
        let bytes = self.text_bytes + look_ups + names + size_of_val(&self.graph.edges[..]);
        self.budget.take_in(bytes, unit, done)
    }
}

fn too_many(what: &Message, most: usize) -> Error {
    Error::input(say!(graph_limit, most, what))
}

impl NamedGraph {
    /// Each vertex's name, with its item.
    pub fn with_names<T>(&self, items: Vec<T>, budget: &Budget) -> Result<Vec<(String, T)>> {
        budget.hold((self.names.bytes() + 160 * items.len()) as u64, || {
            say!(for_graph, len = items.len())
        })?;
        Ok((0..).map(|vertex| self.name(vertex)).take(items.len()).zip(items).collect())
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    fn bytes(&self) -> usize {
        self.names.bytes() + size_of_val(&self.edges[..]) + 64 * self.aliases.len()
    }

    /// The bytes of the graph with `copies` of its edges arranged by vertex.
    pub fn bytes_with(&self, copies: usize) -> usize {
        let copies = copies.max(1 + usize::from(self.is_undirected));
        self.bytes() + copies * (8 * self.len() + 4 * self.edges.len())
    }

    /// The name as it is written.
    pub(crate) fn spelling(&self, vertex: usize) -> &str {
        str::from_utf8(self.names.get(vertex)).unwrap_or_default()
    }

    /// The name, with nothing in it that a terminal obeys.
    pub fn name(&self, vertex: usize) -> String {
        let visible =
            |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
        self.spelling(vertex).chars().map(visible).collect()
    }

    pub(crate) fn exactly(&self, name: &str) -> Option<usize> {
        self.names.find(name.as_bytes())
    }

    /// The vertex that a user's `word` names: as it is written, or else as it may be typed.
    pub fn find(&self, word: &str) -> Result<Natural> {
        let typed = folded(word);
        let typed = typed.trim();
        // Without a range of numbers, `01` and `1` may well be two strings of bits.
        let number = whole_number(typed).filter(|_| self.is_numbered || typed.contains('.'));
        let look_alike = || {
            let is_alike = |&vertex: &usize| folded(&self.name(vertex)) == typed;
            let mut alike = (0..self.len()).filter(is_alike);
            alike.next().filter(|_| alike.next().is_none())
        };
        let found = self
            .exactly(word)
            .or_else(|| self.exactly(typed))
            .or_else(|| self.exactly(&number?.to_string()))
            .or_else(|| self.aliases.get(typed).map(|&vertex| vertex as usize))
            .or_else(look_alike);
        found.map(Natural::from).ok_or_else(|| {
            let first: Vec<String> =
                (0..self.len().min(5)).map(|vertex| quote(self.spelling(vertex))).collect();
            let mut hints = vec![say!(first_vertices, names = first.join(", "))];
            // A few bytes can be sound in more than one encoding.
            if !word.is_ascii() && !first.concat().is_ascii() {
                hints.push(say!(garbled));
            }
            hints.extend_from_slice(&self.warnings);
            Error::input(say!(no_such_vertex, file = self.file, name = quote(word)))
                .with_hint(Message::join(hints, say!(between_clauses)))
        })
    }

    /// Refuses numbers that are no vertices.
    pub(crate) fn check(&self, vertices: &[Natural]) -> Result<()> {
        match vertices.iter().all(|vertex| *vertex < self.len().into()) {
            true => Ok(()),
            false => {
                Err(Error::input(say!(only_so_many_vertices, file = self.file, count = self.len())))
            }
        }
    }

    /// Each edge as it is written, and if `both_ways`, backward too.
    pub fn digraph(&self, both_ways: bool) -> Digraph {
        let backward = self.edges.iter().filter(move |_| both_ways).map(|&(from, to)| (to, from));
        Digraph::from_edges(self.len(), self.edges.iter().copied().chain(backward))
    }
}

pub(crate) fn index(vertex: &Natural) -> u32 {
    vertex.try_into().unwrap_or(0)
}

impl fmt::Debug for NamedGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NamedGraph").field(&self.file).finish()
    }
}
