//! What each built-in game provides, so that `solve` can treat them, and their sums, alike.

use std::fmt;
use std::sync::Arc;

use dashu_int::IBig;

use crate::heap::HeapRules;
use crate::law::Proofs;
use crate::misere;
use crate::rule::{Rule, show};
use crate::table::{Filler, Plan};
use crate::{Budget, Entry, Flow, Law, LawQuery, Natural, Nimber, Result};

/// The most copies of one part that a move spells out.
pub(crate) const MOST_COPIES: usize = 100;

/// One game's rules. A *part* is one of its positions: `arity` numbers.
pub(crate) trait Rules: fmt::Debug + Send + Sync {
    /// The name that selects this game, with its arguments.
    fn name(&self) -> String;

    /// Text that two games share only if they are the same.
    fn identity(&self) -> String {
        self.name()
    }

    /// How many numbers make a part.
    fn arity(&self) -> usize {
        1
    }

    /// Whether all the numbers given make one part, however many. The arity is then a table's.
    fn is_whole(&self) -> bool {
        false
    }

    /// Refuses numbers that are no position.
    fn check(&self, _numbers: &[Natural]) -> Result<()> {
        Ok(())
    }

    /// Whether positions are written with names, and not numbers alone.
    fn has_names(&self) -> bool {
        false
    }

    /// The number at `index` that `word` stands for.
    fn read(&self, _index: usize, word: &str) -> Result<Natural> {
        crate::parse_number(word)
    }

    /// The word for the number at `index`.
    fn label(&self, _index: usize, number: &Natural) -> String {
        number.to_string()
    }

    /// The moves alone, for a search.
    fn mover(&self, budget: &Budget) -> Box<dyn Mover>;

    /// Records every move, however large the part. Returns false if only [`mover`](Self::mover) can.
    fn options(&self, _part: &[Natural], _moves: &mut Moves) -> Result<bool> {
        Ok(false)
    }

    /// What each move that takes `amount` leaves, if all moves are such takes, of 1 up to some amount.
    fn takes(&self, _part: &[Natural], _amount: &Natural) -> Option<Vec<Vec<Natural>>> {
        None
    }

    /// Whether the study of one part can use a checkpoint.
    fn resumes(&self) -> bool {
        false
    }

    /// A picture of a part, with any move from it: what that leaves, and its words.
    fn draw(&self, _from: &[Natural], _to: Option<(&[Natural], &str)>) -> Option<String> {
        None
    }

    fn misere_formula(&self) -> Option<misere::Formula> {
        None
    }

    /// Refuses if the game has no table.
    fn check_table(&self) -> Result<()> {
        Ok(())
    }

    /// Prepares the cheapest exact method that covers all of `parts`.
    fn study<'a>(
        &'a self,
        parts: &[&[Natural]],
        need: Need,
        budget: &Budget,
    ) -> Result<Box<dyn Study + 'a>>;

    /// The entries of some positions, for a law along a line of them.
    fn entries(&self, parts: &[&[Natural]], _winners: bool, budget: &Budget) -> Result<Vec<Entry>> {
        let study = self.study(parts, Need::Value, budget)?;
        Ok(parts
            .iter()
            .map(|part| {
                study.value(part).and_then(|value| value.to_u64()).map_or(Entry::Win, Entry::Value)
            })
            .collect())
    }

    /// The rule that the game was written as.
    fn rule(&self) -> Option<&Rule> {
        None
    }

    /// Where the proofs about that rule are kept.
    fn proofs(&self) -> Option<&Proofs> {
        None
    }

    /// The game in the heap engine, if it has that shape.
    fn heap(&self) -> Option<&HeapRules> {
        None
    }

    /// Whether a law is worth guessing when the exact methods fail.
    fn may_be_guessed(&self) -> bool {
        false
    }

    /// What a law calls the numbers of a position.
    fn variables(&self) -> Vec<String> {
        crate::law::default_names(self.arity())
    }

    /// The parameters, with the values of those that are set.
    fn parameters(&self) -> Vec<(String, Option<i64>)> {
        Vec::new()
    }

    /// The game with these parameters changed, if it has any.
    fn with_parameters(&self, _values: &[(String, i64)]) -> Result<Option<Arc<dyn Rules>>> {
        Ok(None)
    }

    /// Refuses a part that is not surely a position, however large it is.
    fn check_large(&self, _part: &[Natural]) -> Result<()> {
        Ok(())
    }

    /// Moves from a part that is too large to search, and whether they are all.
    fn runs(&self, _part: &[Natural], _budget: &Budget) -> Result<(Vec<Run>, bool)> {
        Ok((Vec::new(), false))
    }

    /// Starts on a table.
    fn tabulate(&self, plan: &Plan, budget: &Budget) -> Result<Box<dyn Filler>>;

    fn law(&self, query: &LawQuery) -> Result<Law>;

    /// Says a move in the game's own words, as in "take 2 from heap 1".
    fn describe(&self, from: &[Natural], to: &[Natural], site: Site) -> String {
        describe_take(from, to, site)
    }
}

/// Moves whose results lie evenly on a line.
pub(crate) struct Run {
    /// The numbers that the first leaves, and what each further one adds to them.
    pub first: Vec<IBig>,
    pub step: Vec<IBig>,
    pub len: Natural,
}

impl Run {
    pub fn at(&self, index: &IBig) -> Vec<IBig> {
        self.first.iter().zip(&self.step).map(|(first, step)| first + step * index).collect()
    }
}

/// A take from one heap, which may split the rest.
pub(crate) fn describe_take(from: &[Natural], to: &[Natural], site: Site) -> String {
    let taken = to.iter().fold(from[0].clone(), |rest, heap| rest - heap);
    match (taken.is_zero(), to.len()) {
        (true, _) if site.total == 1 => "split the heap".into(),
        (true, _) => format!("split heap {}", site.heap(0)),
        (false, ..=1) => format!("take {taken}{}", site.from_heap(0)),
        (false, _) => format!("take {taken}{} and split the rest", site.from_heap(0)),
    }
}

/// Takes from some of the part's heaps.
pub(crate) fn describe_takes(from: &[Natural], to: &[Natural], site: Site) -> String {
    let changed = (0..from.len()).filter(|&at| from[at] != to[at]);
    let takes: Vec<_> =
        changed.map(|at| format!("{}{}", &from[at] - &to[at], site.from_heap(at))).collect();
    format!("take {}", takes.join(" and "))
}

/// Receives what a move leaves: the numbers of its parts in turn.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[u64]) -> Flow;

/// A game's moves on machine words.
pub(crate) trait Mover: Send {
    fn options(&self, part: &[u64], visit: Sink) -> Flow;

    /// Whether the game has such a position.
    fn admits(&self, _part: &[u64]) -> Result<bool> {
        Ok(true)
    }
}

/// What `solve` must know about each part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// The part stands alone: its winner will do, and its value is welcome if it is cheap.
    Winner,
    /// The part is in a sum.
    Value,
}

/// What is known about the parts that a game was asked to study.
pub(crate) trait Study {
    /// The method, in a few words.
    fn method(&self) -> String;

    /// The part's value, or `None` if it is infinite, or all that is known is that it is not 0.
    fn value(&self, part: &[Natural]) -> Option<Nimber>;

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
    fn reason(&self, part: &[Natural]) -> String;

    /// Where the part's value comes from, as one line in the account of a sum.
    fn working(&self, part: &[Natural]) -> String;

    /// The idea behind the method, shown on the part's own numbers.
    fn lesson(&self, part: &[Natural]) -> String;

    /// Whether a part is its own value, so that a sum needs no working.
    fn is_nim(&self) -> bool {
        false
    }
}

/// The moves found in one part: all are counted, and the first few are kept.
pub(crate) struct Moves<'a> {
    pub count: Natural,
    /// What each move leaves of the part, as the numbers of its parts, and the words for a move
    /// that those numbers do not tell.
    pub kept: Vec<(Vec<Natural>, Option<String>)>,
    room: usize,
    budget: &'a Budget,
    ticks: u64,
}

impl<'a> Moves<'a> {
    /// About what a listed move takes, its numbers' digits aside.
    const BYTES: usize = 192;

    pub fn keeping(room: usize, budget: &'a Budget) -> Self {
        Self { count: Natural::ZERO, kept: Vec::new(), room, budget, ticks: 0 }
    }

    pub fn wants_more(&self) -> bool {
        self.kept.len() < self.room
    }

    pub fn push(&mut self, left: impl IntoIterator<Item = Natural>) {
        self.count += 1u8;
        if self.wants_more() {
            self.kept.push((left.into_iter().collect(), None));
        }
    }

    pub fn push_said(&mut self, left: impl IntoIterator<Item = Natural>, words: String) {
        self.count += 1u8;
        if self.wants_more() {
            self.kept.push((left.into_iter().collect(), Some(words)));
        }
    }

    /// Records a move from `from` to parts that each come with their copies.
    pub fn push_copies(&mut self, from: &[Natural], parts: &[(Vec<Natural>, Natural)]) {
        let few =
            |copies: &Natural| usize::try_from(copies).ok().filter(|&copies| copies <= MOST_COPIES);
        // Pairs cancel, so a great many copies are left as one or two.
        let left = parts
            .iter()
            .flat_map(|(part, copies)| {
                std::iter::repeat_n(part, few(copies).unwrap_or(2 - copies % 2usize))
            })
            .flatten()
            .cloned();
        if parts.iter().all(|(_, copies)| few(copies).is_some()) {
            return self.push(left);
        }
        let lists: Vec<_> =
            parts.iter().map(|(part, copies)| format!("[{}] * {copies}", show(part))).collect();
        self.push_said(
            left,
            format!("move {} -> {}, in which pairs cancel", show(from), lists.join(" + ")),
        );
    }

    /// Records `count` moves, of which only those that are kept are worked out by `nth`.
    pub fn push_many(&mut self, count: Natural, nth: impl Fn(usize) -> Vec<Natural>) -> Result<()> {
        let wanted = if count.is_zero() { 0 } else { self.room_for(&count, &nth(0))? };

        for index in 0..wanted {
            self.kept.push((nth(index), None));
            self.weigh()?;
        }
        self.count += count;
        Ok(())
    }

    /// How many of `count` more moves are kept, if those fit in memory when they are `like` this one.
    pub fn room_for(&self, count: &Natural, like: &[Natural]) -> Result<usize> {
        let wanted = usize::try_from(count).unwrap_or(usize::MAX).min(self.room - self.kept.len());
        self.hold(self.kept.len().saturating_add(wanted), like).map(|()| wanted)
    }

    /// Looks at the budget after a move that may have been costly to work out.
    pub fn weigh(&self) -> Result<()> {
        self.budget.check("moves", self.kept.len() as u64)?;
        self.hold(self.kept.len(), self.kept.last().map_or(&[], |(left, _)| left))
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Notes one step of a long search, and now and then looks at the budget.
    pub fn tick(&mut self) -> Result<()> {
        self.ticks += 1;
        if self.ticks.is_multiple_of(1024) {
            self.budget.step("moves", self.ticks, None)?;
            self.weigh()?;
        }
        Ok(())
    }

    fn hold(&self, moves: usize, like: &[Natural]) -> Result<()> {
        let each = Self::BYTES
            + like
                .iter()
                .map(|number| size_of::<Natural>() + size_of_val(number.as_words()))
                .sum::<usize>();
        let held = self
            .budget
            .hold(moves.saturating_mul(each) as u64, || "listing the winning moves".into());
        held.map_err(|error| error.with_hint("ask for fewer moves; they are counted all the same"))
    }
}

/// Where a part stands in the whole position.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    /// How many numbers come before the part.
    pub offset: usize,
    /// How many numbers the whole position has.
    pub total: usize,
}

impl Site {
    /// The number by which people know the part's heap `index`.
    pub fn heap(self, index: usize) -> usize {
        self.offset + index + 1
    }

    /// " from heap 2", or nothing if there is no other heap.
    #[expect(clippy::wrong_self_convention, reason = "it is the English word")]
    pub fn from_heap(self, index: usize) -> String {
        if self.total == 1 { String::new() } else { format!(" from heap {}", self.heap(index)) }
    }
}
