//! The plain solver: the mex rule and a memo. Every faster method is tested against it.

use hashbrown::{HashMap, HashSet};

use crate::base::{Budget, Error, ErrorKind, Flow, Result, Stop};
use crate::game::Game;
use crate::math::{Nimber, ValueSet};

/// Options and positions looked at between two looks at the budget.
const STEPS_PER_CHECK: u64 = 1024;

/// Solves any [`Game`] by the mex rule, remembering the value of each position that it meets.
///
/// Time is about linear in the moves of all reachable positions, and memory in their number. It
/// does not recurse, so a game may be of any depth.
pub struct Solver<G: Game> {
    game: G,
    budget: Budget,
    /// `None` marks a position on the current line of play, whose value is still open.
    values: HashMap<G::Position, Option<u64>>,
    owned_bytes: usize,
    steps: u64,
}

pub(super) fn endless() -> Error {
    Error::input(say!(play_can_return))
}

/// A position that waits for its options' values.
struct Waiting<P> {
    position: P,
    /// How many unsolved options were queued at the last look; 0 before the first. Doubling it
    /// bounds both the queue of a deep game and the repeated listings of a wide one.
    quota: usize,
}

impl<G: Game> Solver<G> {
    /// A solver with the default [`Budget`].
    pub fn new(game: G) -> Self {
        Self { game, budget: Budget::new(), values: HashMap::new(), owned_bytes: 0, steps: 0 }
    }

    /// Replaces the budget. What has been solved is kept, so work that ran out can go on.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// The value of `position`.
    ///
    /// # Errors
    /// If the budget runs out, if play can return to a position, or with the game's own error.
    pub fn value(&mut self, position: &G::Position) -> Result<Nimber> {
        self.word_value(position).map(Nimber::from)
    }

    /// Every winning move from the sum of `parts`, each as the whole sum that it leaves.
    /// There is none exactly when the player to move loses.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn winning_moves(&mut self, parts: &[G::Position]) -> Result<Vec<Vec<G::Position>>> {
        let values = parts.iter().map(|part| self.word_value(part)).collect::<Result<Vec<_>>>()?;
        let total = values.iter().fold(0, |total, value| total ^ value);
        let mut moves = Vec::new();
        for (index, (part, value)) in parts.iter().zip(values).enumerate() {
            for option in self.options_of_value(part, &(value ^ total).into())? {
                moves.push([&parts[..index], &option, &parts[index + 1..]].concat());
            }
        }
        Ok(moves)
    }

    /// The distinct options of `position`, which is solved, that have the value `target`.
    pub(crate) fn options_of_value(
        &self,
        position: &G::Position,
        target: &Nimber,
    ) -> Result<Vec<Vec<G::Position>>> {
        let (mut listed, mut options) = (HashSet::new(), Vec::new());
        let mut keep_if_equal = |option: &[G::Position]| -> Flow {
            let known = option.iter().map(|part| self.values.get(part).copied().flatten());
            let value = known.flatten().fold(0, |total, value| total ^ value);
            if Some(value) == target.to_u64() && listed.insert(option.to_vec()) {
                options.push(option.to_vec());
            }
            Ok(())
        };
        self.game.options(position, &mut keep_if_equal).or_else(Stop::into_result).map(|()| options)
    }

    fn word_value(&mut self, position: &G::Position) -> Result<u64> {
        let mut stack = vec![Waiting { position: position.clone(), quota: 0 }];
        let mut seen = ValueSet::default();
        loop {
            if let Some(&Some(value)) = self.values.get(position) {
                return Ok(value);
            }
            if let Err(error) = self.advance(&mut stack, &mut seen) {
                self.values.retain(|_, value| value.is_some());
                return Err(error);
            }
        }
    }

    /// Solves the position on top of the stack, or queues some of its unsolved options.
    fn advance(
        &mut self,
        stack: &mut Vec<Waiting<G::Position>>,
        seen: &mut ValueSet,
    ) -> Result<()> {
        let Some(Waiting { position, quota }) = stack.pop() else { return Ok(()) };
        if quota == 0 {
            if self.values.contains_key(&position) {
                return Ok(());
            }
            self.make_room(&position, stack.capacity())?;
            self.values.insert(position.clone(), None);
        }
        let quota = (2 * quota).max(1);
        let unsolved = self.survey(&position, quota, seen)?;
        if unsolved.is_empty() {
            self.values.insert(position, Some(seen.mex()));
        } else {
            stack.push(Waiting { position, quota });
            stack.extend(unsolved.into_iter().map(|position| Waiting { position, quota: 0 }));
        }
        Ok(())
    }

    /// Collects the options' values in `seen`, and returns up to about `quota` unsolved parts.
    fn survey(
        &mut self,
        position: &G::Position,
        quota: usize,
        seen: &mut ValueSet,
    ) -> Result<Vec<G::Position>> {
        let mut unsolved = Vec::new();
        seen.clear();
        let mut look_up = |option: &[G::Position]| -> Flow {
            if self.steps.is_multiple_of(STEPS_PER_CHECK) {
                self.budget.spend(30 * STEPS_PER_CHECK as usize);
                self.budget.step(phrase!(unit_positions), self.values.len() as u64, None)?;
            }
            self.steps += 1;
            let mut total = 0;
            for part in option {
                match self.values.get(part) {
                    Some(Some(value)) => total ^= value,
                    Some(None) => return Err(endless().into()),
                    None => unsolved.push(part.clone()),
                }
            }
            seen.insert(total);
            if unsolved.len() < quota { Ok(()) } else { Err(Stop::ENOUGH) }
        };
        self.game.options(position, &mut look_up).or_else(Stop::into_result)?;
        Ok(unsolved)
    }

    fn make_room(&mut self, position: &G::Position, stack_capacity: usize) -> Result<()> {
        let count = self.values.len();
        // While a table grows, the old one and the new one, twice its size, are both alive.
        let tables = if count == self.values.capacity() { 3 } else { 1 };
        let owned = self.game.owned_bytes(position);
        let stack = stack_capacity * (size_of::<Waiting<G::Position>>() + owned);
        let bytes = tables * self.values.allocation_size() + self.owned_bytes + stack;
        self.budget.hold(bytes as u64, || say!(for_more_positions, index = count))?;
        self.owned_bytes += owned;
        self.values
            .try_reserve(1)
            .map_err(|_| Error::new(ErrorKind::Memory, say!(out_of_memory_after, index = count)))
    }
}
