//! From a game's name to its rules.

mod entries;

use std::{fmt, str::FromStr, sync::Arc};

use entries::CATALOG;

use crate::classic::{bash::Bash, nim::Nim, wythoff::Wythoff};
use crate::formula::default_names;
use crate::graph::NamedGraph;
use crate::heap::{Code, HeapGame, HeapRules};
use crate::proof::Proofs;
use crate::rule::{Rule, RuleGame, is_rule};
use crate::rules::Rules;
use crate::text::{nearest, plain, quote};
use crate::{Error, Natural, Result};

/// A game that [`solve`](crate::solve) knows. Parse one from a name (`nim`, `bash:3`), a code
/// (`0.77`) or a rule (`n -> n - 1; n -> n / 2 if n > 0`). A [`Notation`](crate::Notation) also reads
/// files and sets parameters.
#[derive(Clone, Debug)]
pub struct Ruleset {
    name: Arc<str>,
    identity: Arc<str>,
    rules: Arc<dyn Rules>,
    proofs: Arc<Proofs>,
}

/// A description of a built-in game, for people.
#[derive(Debug)]
pub struct BuiltIn {
    names: &'static [&'static str],
    rule: &'static str,
    example: &'static str,
    method: &'static str,
    build: Build,
}

#[derive(Debug)]
enum Build {
    Plain(fn() -> Ruleset),
    /// An octal game that has a name.
    Coded(&'static str),
    /// What follows the colon, and the game that it selects.
    With(&'static str, fn(&str) -> Result<Ruleset>),
    /// The game on the graph in the file that follows the colon.
    Graph(fn(NamedGraph) -> Ruleset),
}

impl BuiltIn {
    /// Every built-in game that has a name.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        CATALOG.iter()
    }

    /// How it is written, with capitals for any argument: `nim`, `bash:M`.
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Its moves.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// A position of it, as written after `grundy solve`.
    pub fn example(&self) -> &'static str {
        self.example
    }

    /// How it is solved.
    pub fn method(&self) -> &'static str {
        self.method
    }

    /// Its name and its aliases, with no argument.
    fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.names.iter().map(|name| name.split_once(':').map_or(*name, |(stem, _)| stem))
    }
}

impl Ruleset {
    pub(crate) fn new(rules: impl Rules) -> Self {
        let (name, identity) = (rules.name().into(), rules.identity().into());
        Self { name, identity, rules: Arc::new(rules), proofs: Arc::default() }
    }

    pub(crate) fn from_rule(rule: Rule) -> Self {
        Self::new(RuleGame::new(rule))
    }

    fn heap(game: HeapGame) -> Self {
        Self::new(HeapRules::new(game))
    }

    /// Bash's game: take 1 to `most` stones from a heap.
    ///
    /// # Errors
    /// If `most` is 0.
    pub fn bash(most: impl Into<Natural>) -> Result<Self> {
        Bash::new(most.into()).map(Self::new)
    }

    /// Nim: take any amount from a heap.
    pub fn nim() -> Self {
        Self::new(Nim)
    }

    /// Wythoff's game: take any amount from one of two heaps, or the same amount from both.
    pub fn wythoff() -> Self {
        Self::new(Wythoff)
    }

    /// How many numbers make one position of a table: 1 for a heap game, 2 for Wythoff's. In a
    /// game such as `staircase`, all the numbers that are given make one position.
    pub fn arity(&self) -> usize {
        self.rules.arity()
    }

    /// Whether the game was written as a rule.
    pub fn is_rule(&self) -> bool {
        self.as_rule().is_some()
    }

    pub(crate) fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    pub(crate) fn as_rule(&self) -> Option<&RuleGame> {
        self.rules.downcast()
    }

    /// The game in the heap engine, if it has that shape.
    pub(crate) fn as_heap(&self) -> Option<&HeapRules> {
        self.rules.downcast().or_else(|| self.as_rule()?.heap.as_ref())
    }

    /// What was found in trying to prove the game's laws.
    pub(crate) fn proofs(&self) -> &Proofs {
        &self.proofs
    }

    /// What a law calls the numbers of a position.
    pub(crate) fn variables(&self) -> Vec<String> {
        self.as_rule().map_or_else(|| default_names(self.arity()), RuleGame::variables)
    }

    /// The parameters, with the values of those that are set.
    pub(crate) fn parameters(&self) -> Vec<(String, Option<i64>)> {
        self.as_rule().map(RuleGame::parameters).unwrap_or_default()
    }

    pub(crate) fn with_parameters(&self, values: &[(String, i64)]) -> Result<Self> {
        match self.as_rule() {
            Some(game) if !values.is_empty() => game.with_parameters(values).map(Self::from_rule),
            _ => Ok(self.clone()),
        }
    }
}

/// Whether `word` is the name of Bash's game with no largest take.
pub(crate) fn is_bare_bash(word: &str) -> bool {
    find(word, false).is_ok_and(|game| game.name() == "bash:M")
}

/// If `name` is that of a game on a graph, what makes the game.
pub(crate) fn graph_game(name: &str) -> Option<fn(NamedGraph) -> Ruleset> {
    if let Build::Graph(build) = find(name, true).ok()?.build { Some(build) } else { None }
}

/// The game called `name`. Where two share a name, the argument tells them apart.
fn find(name: &str, has_argument: bool) -> Result<&'static BuiltIn> {
    let key: String = name.chars().map(plain).collect();
    let key = key.trim().to_lowercase().replace(['_', ' '], "-").replace(['\'', '’'], "");
    let suffixes = ["游戏", "博弈", "博奕", "-game"];
    let stem = suffixes.iter().find_map(|suffix| key.strip_suffix(suffix)).unwrap_or(&key);
    let called =
        CATALOG.iter().filter(|game| game.keys().any(|known| known == key || known == stem));
    called.min_by_key(|game| game.name().contains(':') != has_argument).ok_or_else(|| {
        let names = CATALOG.iter().flat_map(BuiltIn::keys);
        let same_script = names.filter(|name| name.is_ascii() == stem.is_ascii());
        let error = Error::input(format!("there is no game called {}", quote(name)));
        match nearest(stem, same_script) {
            Some(near) => error.with_hint(format!("the nearest known name is `{near}`")),
            None => error,
        }
    })
}

impl FromStr for Ruleset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if is_rule(text) {
            return Rule::parse(text, None, &[]).map(Self::from_rule);
        }
        let text: String = text.chars().map(plain).collect();
        if Code::is_meant_by(text.trim()) {
            return Ok(Self::heap(HeapGame::Code(text.trim().parse()?)));
        }
        let (name, argument) = text.split_once(':').unwrap_or((&text, ""));
        let game = find(name, !argument.trim().is_empty())?;
        let (name, example) =
            (game.keys().next().unwrap_or(name), game.example.split(' ').next().unwrap_or(name));
        let needs = |what| {
            Error::input(format!("{name} needs {what}"))
                .with_hint(format!("write it after a colon, as in `{example}`"))
        };
        match (&game.build, argument.trim()) {
            (Build::Plain(build), "") => Ok(build()),
            (Build::Coded(code), "") => {
                Ok(Self::new(HeapRules::named(name, HeapGame::Code(code.parse()?))))
            }
            (Build::Plain(_) | Build::Coded(_), _) => {
                Err(Error::input(format!("{name} takes nothing after a colon"))
                    .with_hint(format!("write `{name}`, then a space and the position")))
            }
            (Build::With(what, _), "") => Err(needs(*what)),
            (Build::With(_, build), argument) => build(argument),
            (Build::Graph(_), "") => Err(needs("a graph's file")),
            (Build::Graph(_), _) => Err(Error::input("files cannot be read here")),
        }
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.identity, &other.identity) || self.identity == other.identity
    }
}

impl Eq for Ruleset {}
