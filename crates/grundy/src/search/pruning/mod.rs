//! The pruning solver. Its workers run until they have the answer, or the table needs attention;
//! then they start again, and the table takes them straight back to where they were.

mod table;
mod worker;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use table::{LARGEST_VALUE, Table, hash};
use worker::{NODES_PER_POLL, Shared, Worker};

use crate::base::threads::{Seat, share_out};
use crate::base::{Budget, Keeper, Result, Stop};
use crate::game::Game;
use crate::math::Nimber;

const STACK_PER_MOVE: usize = 4096;
/// The longest line of play on a thread of its own, and on the caller's stack where none can start.
const DEEPEST: usize = 20_000;
const DEEPEST_UNAIDED: usize = 200;
const NODE_WORK: usize = 1000;

/// A [`Game`] whose positions pack into a few words, so that a [`PruningSolver`] can search it.
pub trait Compact: Game<Position: Sync> + Sync {
    /// An array of words, such as `[u64; 1]`.
    type Key: Copy + Eq + AsRef<[u64]>;

    /// Positions may share a key only if they have the same value. The more do, as mirror images
    /// may, the quicker the search.
    fn key(&self, position: &Self::Position) -> Self::Key;

    /// About how many moves the position has. Lighter options are tried first.
    fn weight(&self, position: &Self::Position) -> u32;

    /// Whether the value is plainly 0, as when the second player can mirror each move.
    fn is_surely_losing(&self, _position: &Self::Position) -> bool {
        false
    }
}

/// Finds values without visiting most positions, on all the [`Budget`]'s threads. It suits games
/// that fall into independent parts. Play must end within 20,000 moves.
///
/// ```
/// use grundy::{Compact, Flow, Game, Nimber, PruningSolver, Visitor};
///
/// /// Put a domino on a strip.
/// struct Strip;
///
/// impl Game for Strip {
///     type Position = u64;
///
///     fn options(&self, &len: &u64, visit: &mut impl Visitor<u64>) -> Flow {
///         (2..=len).try_for_each(|end| visit.sum(&[end - 2, len - end]))
///     }
/// }
///
/// impl Compact for Strip {
///     type Key = [u64; 1];
///
///     fn key(&self, &len: &u64) -> [u64; 1] { [len] }
///     fn weight(&self, &len: &u64) -> u32 { len as u32 }
/// }
///
/// assert_eq!(PruningSolver::new(Strip).value(&[64])?, Nimber::from(4));
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct PruningSolver<G> {
    game: G,
    pub(crate) budget: Budget,
    table: Option<Table>,
    entries: usize,
    nodes: u64,
    /// The name under which the table is kept in the budget's checkpoint.
    name: Option<String>,
    keeper: Option<Keeper>,
    is_saved: bool,
}

impl<G: Compact> PruningSolver<G> {
    /// A solver with the default budget.
    pub fn new(game: G) -> Self {
        Self {
            game,
            budget: Budget::new(),
            table: None,
            entries: 0,
            nodes: 0,
            name: None,
            keeper: None,
            is_saved: true,
        }
    }

    /// Sets the budget. At its memory limit, the table forgets what was least work to find.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    pub(crate) fn resuming(mut self, name: String) -> Self {
        self.name = Some(name);
        self
    }

    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    /// The value of `position`, if the table has it.
    pub(crate) fn known(&self, position: &G::Position) -> Option<u32> {
        let key = self.game.key(position);
        self.table.as_ref()?.get(key.as_ref(), hash(key.as_ref())).value()
    }

    /// How many positions were expanded. On one thread it is the same in every run.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The value of the sum of `parts`.
    ///
    /// # Errors
    /// If the budget runs out, or play goes on too long.
    pub fn value(&mut self, parts: &[G::Position]) -> Result<Nimber> {
        self.answer(parts, None).map(|value| u64::from(value).into())
    }

    /// Whether the sum of `parts` has `value`, which is quicker to find than its value.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn has_value(&mut self, parts: &[G::Position], value: &Nimber) -> Result<bool> {
        match value.to_u64().filter(|&value| value <= LARGEST_VALUE.into()) {
            Some(value) => self.answer(parts, Some(value as u32)).map(|answer| answer == 1),
            None => self.value(parts).map(|found| found == *value),
        }
    }

    fn answer(&mut self, parts: &[G::Position], wanted: Option<u32>) -> Result<u32> {
        loop {
            let found = self.make_room().and_then(|()| self.run(parts, wanted));
            if found.is_err() || self.keeper.as_ref().is_some_and(Keeper::is_due) {
                self.save()?;
            }
            if let Some(answer) = found? {
                return Ok(answer);
            }
        }
    }

    /// `None` if the table is full, or is due to be saved.
    fn run(&mut self, parts: &[G::Position], wanted: Option<u32>) -> Result<Option<u32>> {
        let Some(table) = &self.table else { return Ok(None) };
        let busy: Vec<_> =
            (0..(self.budget.thread_count() - 1) << 12).map(|_| AtomicU64::new(0)).collect();
        let shared = Shared {
            table,
            kernel: self.budget.chosen_kernel(),
            entries: self.entries.into(),
            nodes: self.nodes.into(),
            is_over: false.into(),
            busy: &busy,
        };
        let (game, budget, keeper, nodes_before) =
            (&self.game, &self.budget, &self.keeper, self.nodes);
        let work = |index: usize, seat| -> Result<Option<u32>> {
            let deepest = if seat == Seat::Thread { DEEPEST } else { DEEPEST_UNAIDED };
            let mut polls = 0u64;
            let mut poll = || {
                polls += 1;
                budget.spend(NODE_WORK * NODES_PER_POLL as usize);
                let is_look = index == 0 && polls.is_multiple_of(16);
                if is_look {
                    budget.step(phrase!(unit_nodes), shared.nodes.load(Relaxed), None)?;
                }
                // A run must get well past where the last one stopped.
                let is_due = is_look
                    && shared.nodes.load(Relaxed) > nodes_before + (1 << 14)
                    && keeper.as_ref().is_some_and(Keeper::is_due);
                let is_over = is_due
                    || shared.is_over.load(Relaxed)
                    || is_full(table, shared.entries.load(Relaxed));
                if is_over { Err(Stop::ENOUGH) } else { Ok(()) }
            };
            let mut worker = Worker::new(game, &shared, &mut poll, deepest);
            let found = worker.answer(parts, wanted);
            worker.report();
            shared.is_over.store(true, Relaxed);
            found.map(Some).or_else(|stop| stop.into_result().map(|()| None))
        };
        let ((), found) =
            share_out(0..self.budget.thread_count(), DEEPEST * STACK_PER_MOVE, work, |_| ());
        (self.entries, self.nodes) = (shared.entries.into_inner(), shared.nodes.into_inner());
        self.is_saved &= self.nodes == nodes_before;
        match found.iter().find_map(|found| *found.as_ref().ok()?) {
            Some(answer) => Ok(Some(answer)),
            None => found.into_iter().find(Result::is_err).unwrap_or(Ok(None)),
        }
    }

    fn make_room(&mut self) -> Result<()> {
        self.budget.check(phrase!(unit_nodes), self.nodes)?;
        let Some(table) = &mut self.table else { return self.start() };
        if !is_full(table, self.entries) {
            return Ok(());
        }
        // The old table stands beside the new one while it is copied.
        let fits = |slots: usize| {
            self.budget.hold(((slots + table.slots()) * table.slot_bytes()) as u64, || {
                say!(for_search_table)
            })
        };
        if let Some(slots) = [8, 6, 4, 3]
            .map(|halves| table.slots() * halves / 2)
            .into_iter()
            .find(|&slots| fits(slots).is_ok())
        {
            *table = table.resized(slots);
            return Ok(());
        }
        let refusal = fits(2 * table.slots());
        let (kept, forgotten_work) = table.thin(table.slots() / 3);
        self.entries = kept;
        // If what is forgotten takes a table of its own to find again, the search goes in circles.
        if forgotten_work * 64 > table.slots() as u64 { refusal } else { Ok(()) }
    }

    fn start(&mut self) -> Result<()> {
        // Each thread may add a few polls' worth of entries after the table is full.
        let slots = (16 * NODES_PER_POLL as usize * self.budget.thread_count()).max(1 << 13);
        let words = size_of::<G::Key>() / 8;
        self.budget.hold((slots * 8 * (words + 1)) as u64, || say!(for_search_table))?;
        self.table = Some(Table::new(words, slots));
        let Some(keeper) = self.name.take().and_then(|name| self.budget.keeper(name)) else {
            return Ok(());
        };
        let loaded = keeper.load(|reader| {
            let mut entry = vec![0u64; words + 1];
            for _ in 0..u64::from_le_bytes(reader.array()?) {
                entry.iter_mut().try_for_each(|word| {
                    reader.array().map(|bytes| *word = u64::from_le_bytes(bytes))
                })?;
                if self.table.as_ref().is_some_and(|table| is_full(table, self.entries)) {
                    self.make_room()?;
                }
                self.entries += self.table.iter().filter(|table| table.restore(&entry)).count();
            }
            Ok(())
        });
        // A table that is half loaded must not be used, nor saved.
        loaded.inspect_err(|_| (self.table, self.entries) = (None, 0))?;
        self.keeper = Some(keeper);
        self.make_room()
    }

    /// Brings the checkpoint, if there is one, up to date.
    pub(crate) fn save(&mut self) -> Result<()> {
        let (Some(keeper), Some(table), false) = (&mut self.keeper, &self.table, self.is_saved)
        else {
            return Ok(());
        };
        self.is_saved = true;
        keeper.save(|out| {
            out.write_all(&(self.entries as u64).to_le_bytes())?;
            table.try_each(|entry| {
                entry.iter().try_for_each(|word| out.write_all(&word.to_le_bytes()))
            })
        })
    }
}

fn is_full(table: &Table, entries: usize) -> bool {
    entries >= table.slots() / 8 * 5
}
