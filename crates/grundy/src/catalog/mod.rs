//! From a game's name to its rules.

mod codes;
mod entries;
mod moves;
mod names;
mod notation;
mod position;
mod twins;

use std::{fmt, mem::take, str::FromStr, sync::Arc};

use entries::CATALOG;
pub use moves::Move;
pub(crate) use names::after_misere;
use names::find;
pub use notation::Notation;
pub(crate) use notation::{GameText, check_used, each_setting};
pub(crate) use position::Part;
pub use position::Position;
pub(crate) use twins::{Gives, Twin};

use crate::base::text::folded;
use crate::base::{Budget, Error, Locale, Message, Result};
use crate::engines::classic::bash::Bash;
use crate::engines::classic::nim::Nim;
use crate::engines::classic::wythoff::Wythoff;
use crate::engines::graph::NamedGraph;
use crate::engines::heap::{Code, HeapEngine, HeapGame};
use crate::engines::rule::RuleEngine;
use crate::engines::runs::Runs;
use crate::engines::{heap_engine, of_rule};
use crate::game::{Engine, Layout};
use crate::lang::formula::default_names;
use crate::lang::{Rule, Schema, is_rule};
use crate::math::Natural;
use crate::misere::{self, Classes, Found, KeptClasses};
use crate::proof::Proofs;

/// A game that [`solve`](crate::solve) knows. Parse one from a name (`nim`, `bash:3`), a code
/// (`0.77`) or a rule (`n -> n - 1; n -> n / 2 if n > 0`). A [`Notation`](crate::Notation) also reads
/// files and sets parameters.
#[derive(Clone, Debug)]
pub struct Ruleset {
    name: Arc<str>,
    identity: Arc<str>,
    rules: Arc<dyn Engine>,
    inner: Option<Arc<Ruleset>>,
    proofs: Arc<Proofs>,
    classes: Arc<KeptClasses>,
    is_misere: bool,
    file: Arc<GraphFile>,
}

/// What else the file of a game on a graph gave.
#[derive(Debug, Default)]
pub(crate) struct GraphFile {
    warnings: Vec<Message>,
    pub bytes: usize,
    pub tokens: Vec<u32>,
}

/// Makes a game on a graph, which keeps this many copies of the edges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OnGraph(usize, fn(NamedGraph) -> Ruleset);

impl OnGraph {
    pub fn build(self, mut graph: NamedGraph, budget: &Budget) -> Result<Ruleset> {
        let bytes = graph.bytes_with(self.0);
        budget.take_in(bytes, phrase!(unit_vertices), graph.len())?;
        let (warnings, tokens) = (graph.warnings.clone(), take(&mut graph.tokens));
        Ok(Ruleset { file: Arc::new(GraphFile { warnings, bytes, tokens }), ..self.1(graph) })
    }
}

/// A description of a built-in game, for people.
#[derive(Debug)]
pub struct BuiltIn {
    names: &'static [&'static str],
    rule: &'static Message,
    example: &'static str,
    method: &'static Message,
    locale: Locale,
    build: Build,
}

#[derive(Clone, Copy, Debug)]
enum Build {
    Plain(fn() -> Ruleset),
    /// An octal game that has a name.
    Coded(&'static str),
    /// What follows the colon, and the game that it selects.
    With(&'static Message, fn(&str) -> Result<Ruleset>),
    /// The game on the graph in the file that follows the colon.
    Graph(OnGraph),
}

impl BuiltIn {
    /// Every built-in game that has a name.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        CATALOG.iter()
    }

    /// The same description, with its words in `locale`.
    #[must_use]
    pub fn in_locale(&self, locale: Locale) -> Self {
        Self { locale, ..*self }
    }

    /// How it is written, with capitals for any argument: `nim`, `bash:M`.
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Its moves.
    pub fn rule(&self) -> &'static str {
        self.rule.text(self.locale)
    }

    /// A position of it, as written after `grundy solve`.
    pub fn example(&self) -> &'static str {
        self.example
    }

    /// How it is solved.
    pub fn method(&self) -> &'static str {
        self.method.text(self.locale)
    }

    /// The first name of the game that has the name or alias `word`, with no argument.
    pub(crate) fn stem_of(word: &str) -> Option<&'static str> {
        names::called(word, false)?.keys().next()
    }

    /// Its name and its aliases, with no argument.
    fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.names.iter().map(|name| name.split_once(':').map_or(*name, |(stem, _)| stem))
    }
}

impl Ruleset {
    pub(crate) fn new(rules: impl Engine) -> Self {
        Self::shared(Arc::new(rules))
    }

    fn shared(rules: Arc<dyn Engine>) -> Self {
        let (name, identity) = (rules.name().into(), rules.identity().into());
        let (inner, (proofs, classes, file)) =
            (rules.inner().map(Self::shared).map(Arc::new), Default::default());
        Self { name, identity, rules, inner, proofs, classes, is_misere: false, file }
    }

    pub(crate) fn from_rule(rule: Rule) -> Self {
        Self::shared(of_rule(rule))
    }

    pub(crate) fn played_misere(self) -> Self {
        Self { identity: format!("misere-{}", self.identity).into(), is_misere: true, ..self }
    }

    /// This game, which is made from `source`, in misère play if that is.
    fn ending_as(self, source: &Self) -> Self {
        if source.is_misere && !self.is_misere { self.played_misere() } else { self }
    }

    /// The same game, even if its name asks for misère play.
    pub(crate) fn played_normally(&self) -> Self {
        Self { is_misere: false, ..self.clone() }
    }

    fn heap(game: HeapGame) -> Self {
        Self::new(HeapEngine::new(game))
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
        self.rules.layout().arity()
    }

    /// Whether the game was written as a rule.
    pub fn is_rule(&self) -> bool {
        self.rule().is_some()
    }

    /// Whether its positions are or hold lists, bags, text or grids. Its tables then list them by size.
    pub fn has_lists(&self) -> bool {
        self.schema().is_some()
    }

    /// Whether its name asks for misère play, as `anti-nim` does. Every query then plays it so.
    pub fn is_misere(&self) -> bool {
        self.is_misere
    }

    /// What is legal but may not be meant, in a rule or in the way that a file was read. `upto` is
    /// the bound of the table that is wanted, if one is given. No warning changes an answer.
    ///
    /// ```
    /// let game: grundy::Ruleset = "n -> n - 1 | n - 2".parse()?;
    /// assert!(game.warnings(None)[0].ends_with("write `n -> n - 1; n -> n - 2`"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn warnings(&self, upto: Option<u64>) -> Vec<String> {
        self.warnings_in(upto, Locale::ENGLISH)
    }

    /// Its [`warnings`](Self::warnings) in `locale`.
    pub fn warnings_in(&self, upto: Option<u64>, locale: Locale) -> Vec<String> {
        let emptiness = self.rule().and_then(|rule| rule.emptiness(upto));
        self.slips()
            .into_iter()
            .chain(emptiness)
            .map(|warning| warning.text(locale).into())
            .collect()
    }

    /// The warnings that hold whatever is asked.
    pub(crate) fn slips(&self) -> Vec<Message> {
        self.rule().map_or_else(|| self.file.warnings.clone(), |rule| rule.slips())
    }

    /// Its name, without the prefix that asks for misère play.
    pub(crate) fn normal_name(&self) -> &str {
        self.name.strip_prefix("misere-").unwrap_or(&self.name)
    }

    /// Its description and its argument, if it is a built-in game that has a name.
    pub(crate) fn built_in(&self) -> Option<(&'static BuiltIn, &str)> {
        let name = self.normal_name();
        let (stem, argument) = name.split_once(':').unwrap_or((name, ""));
        Some((names::called(stem, !argument.is_empty())?, argument))
    }

    pub(crate) fn file(&self) -> &GraphFile {
        &self.file
    }

    pub(crate) fn engine(&self) -> &dyn Engine {
        &*self.rules
    }

    pub(crate) fn rule(&self) -> Option<&Rule> {
        self.rules.rule().map(|rule| &**rule)
    }

    /// What its positions are made of, if that is more than numbers.
    pub(crate) fn schema(&self) -> Option<&Schema> {
        self.rule().map(|rule| &rule.first().schema).filter(|schema| !schema.is_plain())
    }

    /// The game of one of its heaps, or the one after its opening move.
    pub(crate) fn inner(&self) -> Option<&Self> {
        self.inner.as_deref()
    }

    /// The game that a move leaves positions of.
    pub(crate) fn after_a_move(&self) -> &Self {
        self.inner()
            .filter(|_| self.rule().is_some_and(|rule| rule.opening.is_some()))
            .unwrap_or(self)
    }

    /// Whether its first move leaves positions of another game.
    fn has_opening(&self) -> bool {
        self.after_a_move() != self
    }

    /// Whether what a move leaves may differ in shape from the part that it is made in.
    fn has_varied_parts(&self) -> bool {
        self.has_lists() || self.has_opening()
    }

    /// The same game, on positions that were typed as words.
    pub(crate) fn on_text(&self) -> Self {
        let rule = self.rule().filter(|rule| rule.first().schema.texts == 0);
        rule.map_or_else(|| self.clone(), |rule| Self::from_rule(rule.on_text()).ending_as(self))
    }

    /// The words that are typed for a part, or for parts side by side.
    pub(crate) fn words(&self, numbers: &[Natural]) -> Vec<String> {
        match self.schema() {
            Some(schema) => schema.words(numbers),
            None if self.rules.downcast::<Runs>().is_some() => {
                numbers.chunks(2).map(Runs::word).collect()
            }
            None => numbers
                .iter()
                .enumerate()
                .map(|(at, number)| self.rules.label(at, number))
                .collect(),
        }
    }

    /// The game, if it is a rule on a fixed count of numbers with no opening move.
    pub(crate) fn as_rule(&self) -> Option<&RuleEngine> {
        self.rules.downcast()
    }

    /// The game of one member, if a position is a list that is the sum of its members.
    pub(crate) fn of_members(&self) -> Option<&Self> {
        self.inner().filter(|heap| {
            !self.has_opening() && heap.rule().is_some_and(|rule| rule.is_of_members)
        })
    }

    /// Whether a position of it is one heap.
    pub(crate) fn is_of_heaps(&self) -> bool {
        self.rules.layout() == Layout::Parts(1) && !self.rules.has_names() && !self.has_opening()
    }

    /// The same game, whose parts are runs of heaps, if a position of it is one heap.
    pub(crate) fn on_runs(&self) -> Option<Self> {
        self.is_of_heaps().then(|| Self {
            name: self.name.clone(),
            ..Self::new(Runs { heap: self.rules.clone() }).ending_as(self)
        })
    }

    /// A built-in game as a rule, where a proof about that is within reach.
    pub(crate) fn as_written(&self) -> Option<Self> {
        self.rules.written()?.parse().ok()
    }

    /// The game in the heap engine, if it has that shape.
    pub(crate) fn as_heap(&self) -> Option<&HeapEngine> {
        heap_engine(&*self.rules)
    }

    /// What was found in trying to prove the game's laws.
    pub(crate) fn proofs(&self) -> &Proofs {
        &self.proofs
    }

    /// Does `work` on the misère classes of its parts, as far as they have been found.
    pub(crate) fn with_classes<T>(
        &self,
        budget: &Budget,
        work: impl FnOnce(&mut Classes) -> T,
    ) -> T {
        self.classes.with(self.engine(), budget, work)
    }

    /// Its misère quotient, if it is a heap game and that soon has a proved period. The larger the
    /// `last` heap that is wanted, the longer the look.
    pub(crate) fn repeating_quotient(&self, last: u64, budget: &Budget) -> Result<Option<Found>> {
        misere::repeating(self.engine(), &self.classes, last, budget)
    }

    /// What a law calls the numbers of a position.
    pub(crate) fn variables(&self) -> Vec<String> {
        self.rule().map_or_else(|| default_names(self.arity()), |rule| rule.first().variables())
    }

    /// The parameters, with the values of those that are set.
    pub(crate) fn parameters(&self) -> Vec<(String, Option<i64>)> {
        let Some(rule) = self.rule() else { return Vec::new() };
        let set = rule.parameters().into_iter().map(|(name, value)| (name, Some(value)));
        let mut all: Vec<_> =
            set.chain(rule.free.iter().map(|(name, _)| (name.clone(), None))).collect();
        all.sort();
        all
    }

    pub(crate) fn with_parameters(&self, values: &[(String, i64)]) -> Result<Self> {
        match self.rule() {
            Some(rule) if !values.is_empty() => {
                Ok(Self::from_rule(rule.reparsed(values)?).ending_as(self))
            }
            _ => Ok(self.clone()),
        }
    }
}

/// Whether `word` is the name of Bash's game with no largest take.
pub(crate) fn is_bare_bash(word: &str) -> bool {
    BuiltIn::stem_of(word) == Some("bash")
}

/// If `name` is that of a game on a graph, what makes the game.
pub(crate) fn graph_game(name: &str) -> Option<OnGraph> {
    if let Build::Graph(build) = names::called(name, true)?.build { Some(build) } else { None }
}

impl FromStr for Ruleset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if is_rule(text) {
            return Notation::new().rule(text);
        }
        let text = folded(text);
        match text.trim() {
            code if !Code::is_meant_by(&code.replace('!', "")) => {}
            code if code.contains(['!', '[']) => return codes::extended(code),
            code => return Ok(Self::heap(HeapGame::Code(code.parse()?))),
        }
        if let Some(normal) = after_misere(text.trim()).filter(|rest| after_misere(rest).is_none())
        {
            let hint = say!(name_normal_game);
            let game: Self = normal.parse().map_err(|error: Error| error.with_hint(hint))?;
            return Ok(Self {
                name: format!("misere-{}", game.name).into(),
                ..game.played_misere()
            });
        }
        let (name, argument) = text.split_once(':').unwrap_or((&text, ""));
        let game = find(name, !argument.trim().is_empty())?;
        let (name, example) =
            (game.keys().next().unwrap_or(name), game.example.split(' ').next().unwrap_or(name));
        let needs = |what| {
            Error::input(say!(game_needs, name, what)).with_hint(say!(after_a_colon, example))
        };
        match (&game.build, argument.trim()) {
            (Build::Plain(build), "") => Ok(build()),
            (Build::Coded(code), "") => {
                Ok(Self::new(HeapEngine::named(name, HeapGame::Code(code.parse()?))))
            }
            (Build::Plain(_) | Build::Coded(_), _) => {
                Err(Error::input(say!(takes_no_argument, name))
                    .with_hint(say!(name_then_position, name)))
            }
            (Build::With(what, _), "") => Err(needs(*what)),
            (Build::With(_, build), argument) => build(argument),
            (Build::Graph(_), "") => Err(needs(phrase!(a_graph_file))),
            (Build::Graph(_), _) => Err(Error::input(say!(no_files_here))),
        }
    }
}

crate::base::wordless!(Ruleset, Position);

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

#[cfg(test)]
mod tests {
    use super::*;

    fn position(words: &[&str]) -> Position {
        Notation::new().position(words).unwrap()
    }

    #[test]
    fn what_is_made_from_a_misere_game_is_misere() {
        assert!(position(&["misere\n(*a, x, *b) -> (*a, *b)", "abc"]).is_misere());
        assert!(position(&["nim", "1..1000000", "+", "anti-nim", "1..1000000"]).is_mixed());

        let free: Ruleset = "misere\nn -> n - k for k in 1..m".parse().unwrap();
        assert!(free.with_parameters(&[("m".into(), 2)]).unwrap().is_misere());

        let start = position(&["misere\nstart n -> (n, 1)\n(n, c) -> (n - 1, c)", "3", "4"]);
        let opened = start.replacing((0, 0), &[3u8.into(), 1u8.into()]);
        assert!(opened.is_misere() && !opened.is_mixed());
    }
}
