//! What each built-in game provides, so that `solve` can treat them, and their sums, alike.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::action::{Action, Site};
use super::layout::Layout;
use super::moves::Moves;
use super::outcome::Entry;
use super::picture::Picture;
use super::shapes::Shapes;
use super::table::{Filler, Plan};
use crate::base::{Budget, Error, Flow, Message, Result};
use crate::lang::Rule;
use crate::lang::formula::Formula;
use crate::math::{Figure, Natural, Nimber, Parts, Period};

/// One game's rules. A *part* is one of its positions.
pub(crate) trait Engine: Any + fmt::Debug + Send + Sync {
    /// The name that selects this game, with its arguments.
    fn name(&self) -> String;

    /// Text that two games share only if they are the same.
    fn identity(&self) -> String {
        self.rule().map_or_else(|| self.name(), |rule| rule.identity())
    }

    /// The rule that it was written as, from which the checks and names below follow.
    fn rule(&self) -> Option<&Arc<Rule>> {
        None
    }

    /// The game that it is made of: that of one heap of a list, or the one after an opening move.
    fn inner(&self) -> Option<Arc<dyn Engine>> {
        None
    }

    fn layout(&self) -> Layout {
        Layout::Parts(1)
    }

    /// Refuses numbers that are no position.
    fn check(&self, _numbers: &[Natural]) -> Result<()> {
        self.rule().map_or(Ok(()), |rule| rule.check_set())
    }

    /// A warning about numbers that are a position, but may not be the one that is meant.
    fn doubt(&self, numbers: &[Natural]) -> Option<Message> {
        self.rule().map(|rule| rule.first()).filter(|rule| !rule.schema.is_plain())?.doubt(numbers)
    }

    /// Whether positions are written with names, and not numbers alone.
    fn has_names(&self) -> bool {
        self.rule().is_some_and(|rule| rule.first().schema.texts != 0)
    }

    /// The number at `index` that `word` stands for.
    fn read(&self, _index: usize, word: &str) -> Result<Natural> {
        crate::math::parse_number(word)
    }

    /// The word for the number at `index`.
    fn label(&self, _index: usize, number: &Natural) -> String {
        number.to_string()
    }

    /// The moves alone, for a search.
    fn mover(&self, budget: &Budget) -> Box<dyn Mover + Send>;

    /// The board of `part` as shapes, if it is one that falls apart. [`options`](Self::options) then has its moves.
    fn shapes(&self, _part: &[Natural], _budget: &Budget) -> Result<Option<Arc<dyn Shapes>>> {
        Ok(None)
    }

    /// Records every move, however large the part. Returns false if only [`mover`](Self::mover) can.
    fn options(&self, _part: &[Natural], _moves: &mut Moves) -> Result<bool> {
        Ok(false)
    }

    /// What each move that takes `amount` leaves, if all moves are such takes, of 1 up to some amount.
    fn takes(&self, _part: &[Natural], _amount: &Natural) -> Option<Vec<Vec<Natural>>> {
        None
    }

    /// Whether it is a heap game in which a move leaves the heaps `left`, which rise and are not
    /// empty. A move can so be checked among more than could be listed.
    fn allows(&self, _part: &[Natural], _left: &[Natural]) -> bool {
        false
    }

    /// Whether the study of one part can use a checkpoint.
    fn resumes(&self) -> bool {
        false
    }

    /// A picture of a part, with any move from it: what that leaves, and its words.
    fn draw(&self, _from: &[Natural], _to: Option<(&[Natural], &Action)>) -> Option<Picture> {
        None
    }

    /// Refuses if the game has no table.
    fn check_table(&self) -> Result<()> {
        self.rule().map_or(Ok(()), |rule| rule.check_set())
    }

    /// Prepares the cheapest exact method that covers all of `parts`.
    fn study<'a>(
        &'a self,
        parts: &[&[Natural]],
        need: Need,
        budget: &Budget,
    ) -> Result<Box<dyn Study + 'a>>;

    /// As [`study`](Self::study), with `inner` as the way to study the [`inner`](Self::inner) game.
    fn study_through<'a>(
        &'a self,
        parts: &[&[Natural]],
        need: Need,
        budget: &Budget,
        _inner: Studier<'a, '_>,
    ) -> Result<Box<dyn Study + 'a>> {
        self.study(parts, need, budget)
    }

    /// The entries of some positions, which need not be those of a box.
    fn entries(&self, parts: &[&[Natural]], _winners: bool, budget: &Budget) -> Result<Vec<Entry>> {
        self.studied_entries(parts, budget)
    }

    /// The same, by one study of their values.
    fn studied_entries(&self, parts: &[&[Natural]], budget: &Budget) -> Result<Vec<Entry>> {
        let study = self.study(parts, Need::Value, budget)?;
        parts.iter().map(|part| study.entry(part, budget)).collect()
    }

    /// The name and the entry of every vertex as a start, if one method gives them all.
    fn starts(&self, _misere: bool, _budget: &Budget) -> Option<Result<Vec<(String, Entry)>>> {
        None
    }

    /// Starts on a table, once [`check_table`](Self::check_table) has passed.
    fn tabulate(&self, _plan: &Plan, _budget: &Budget) -> Result<Box<dyn Filler>> {
        Err(Error::input(say!(has_no_table, game = self.name())))
    }

    /// The game's theorem, as one of `losing` positions where it has such a form.
    fn known_law(&self, _losing: bool) -> Option<KnownLaw> {
        None
    }

    /// The same game as a rule, where a proof about that is within reach.
    fn written(&self) -> Option<String> {
        None
    }

    /// What its losing pairs look like, away from the axes and the diagonal.
    fn figure(&self) -> Option<Figure> {
        None
    }

    /// Says a move in the game's own words, as in "take 2 from heap 1".
    fn describe(&self, from: &[Natural], to: &[Natural], site: Site) -> Action {
        Action::take(&from[0], to, site.heap(0))
    }
}

impl dyn Engine {
    /// The game as its own type, for what only that sort of game can do.
    pub fn downcast<G: Engine>(&self) -> Option<&G> {
        (self as &dyn Any).downcast_ref()
    }
}

/// A law that is cited, and not derived.
pub(crate) struct KnownLaw {
    pub statement: Sentence,
    /// Whose theorem it is, or why it holds.
    pub source: &'static Message,
    pub formula: Option<Formula>,
    pub period: Option<Period>,
}

impl KnownLaw {
    pub fn new(statement: Sentence, source: &'static Message) -> Self {
        Self { statement, source, formula: None, period: None }
    }
}

/// The statement of a built-in game's theorem.
pub(crate) struct Sentence {
    /// As stored certificates have it. It must never change, so no catalogue holds it.
    pub frozen: String,
    pub words: Message,
}

impl Sentence {
    pub fn new(frozen: impl Into<String>, words: Message) -> Self {
        Self { frozen: frozen.into(), words }
    }

    pub fn in_symbols(law: String) -> Self {
        Self::new(&law, law.as_str().into())
    }

    /// That a heap n loses just when `condition` holds, which is in symbols.
    pub fn of_losses(condition: String) -> Self {
        let words = say!(stated_losing, position = "n", condition);
        Sentence::new(format!("n loses exactly when {condition}"), words)
    }
}

/// Studies some parts of a game.
pub(crate) type Studier<'a, 'b> = &'b dyn Fn(&[&[Natural]], Need) -> Result<Box<dyn Study + 'a>>;

/// Receives what a move leaves.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Parts) -> Flow;

/// A game's moves on machine words.
pub(crate) trait Mover {
    fn options(&self, part: &[u64], visit: Sink) -> Flow;

    /// The words by which the other methods know `part`, unless it is too large for a search.
    fn pack(&self, part: &[Natural]) -> Option<Vec<u64>> {
        crate::math::words(part)
    }

    /// The numbers of what [`options`](Self::options) says that a move leaves.
    fn unpack(&self, left: &[u64]) -> Vec<Natural> {
        left.iter().map(|&word| word.into()).collect()
    }

    /// The independent pieces that a part falls into, if it can.
    fn pieces(&self, _part: &[u64]) -> Option<Vec<Vec<u64>>> {
        None
    }

    /// Whether the game has such a position.
    fn admits(&self, _part: &[u64]) -> Result<bool> {
        Ok(true)
    }
}

/// What `solve` must know about each part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// Each part is asked about alone: its winner will do, and its value is welcome if it is cheap.
    Winner,
    /// The part is in a sum.
    Value,
}

/// What is known about the parts that a game was asked to study.
pub(crate) trait Study {
    /// The method, in a few words.
    fn method(&self) -> Message;

    /// The part's value, or `None` if it is infinite, or all that is known is that it is not 0.
    fn value(&self, part: &[Natural]) -> Option<Nimber>;

    /// What a table says of the part.
    fn entry(&self, part: &[Natural], budget: &Budget) -> Result<Entry> {
        if !self.is_infinite(part) {
            return Ok(self
                .value(part)
                .and_then(|value| value.to_u64())
                .map_or(Entry::Win, Entry::Value));
        }
        let mut wins = Moves::keeping(1, budget);
        self.moves_to(part, &Nimber::ZERO, &mut wins)?;
        Ok(if wins.count.is_zero() { Entry::Draw } else { Entry::Win })
    }

    fn is_conjectured(&self) -> bool {
        false
    }

    /// How many positions a search expanded.
    fn nodes(&self) -> Option<u64> {
        None
    }

    /// Whether play can cycle so that no nimber is the part's value.
    fn is_infinite(&self, _part: &[Natural]) -> bool {
        false
    }

    /// How many moves best play lasts from the part alone, where that is worked out.
    fn length(&self, _part: &[Natural]) -> Option<u64> {
        None
    }

    /// Whether the game is solved as a graph, on which play might cycle.
    fn may_cycle(&self) -> bool {
        false
    }

    /// In such a game, the lower this is, the more a winning move in a sum brings the end nearer.
    fn progress(&self, _from: &[Natural], _to: &[Natural]) -> i64 {
        i64::MIN
    }

    /// Records each move to an option of value `target`. Returns false if those are not known.
    fn moves_to(&self, part: &[Natural], target: &Nimber, moves: &mut Moves) -> Result<bool>;

    /// Why the part, standing alone, wins or loses: one sentence.
    fn reason(&self, part: &[Natural]) -> Message {
        say!(sentence, words = self.working(part))
    }

    /// Where the part's value comes from, as one line in the account of a sum.
    fn working(&self, part: &[Natural]) -> Message;

    /// The idea behind the method, shown on the part's own numbers.
    fn lesson(&self, part: &[Natural]) -> Message;

    /// Whether a part is its own value, so that a sum needs no working.
    fn is_nim(&self) -> bool {
        false
    }
}
