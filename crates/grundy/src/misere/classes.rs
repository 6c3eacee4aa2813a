//! Gives each component of a closure its class, in order: its temper while all are tame, and from
//! the first wild one on, an element of a monoid that the checker has accepted.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use super::growth::{Counter, Guess};
use super::listing::Listing;
use crate::base::{Budget, Error, ErrorKind, Result};
use crate::engines::heap::HeapGame;
use crate::engines::heap_game;
use crate::game::Engine;
use crate::math::{Natural, Period, Seen};
use crate::proof::quotient::{Checker, Monoid, check, classes_of_options, temper};
use crate::search::misere::Closure;

/// Tame games are written out as a monoid while their values are below this.
pub(super) const MOST_TAME_VALUES: u32 = 1 << 12;

pub(crate) struct Classes {
    pub closure: Closure,
    pub games: Vec<Heaps>,
    /// Of the first components.
    pub(super) classes: Vec<u32>,
    /// How many components come before the first wild one, and the monoid, once there is one.
    pub(super) wild: Option<(usize, Checker)>,
    /// The latest guess for one more component.
    pub(super) guess: Option<Guess>,
    /// The options of the first components, which guesses need again and again.
    options: Vec<Vec<Vec<u32>>>,
    options_bytes: usize,
    seen: Seen,
    /// The work that has gone into a period that did not come.
    pub(super) wasted: u64,
}

/// What is known of one game whose heaps may repeat.
#[derive(Default)]
pub(crate) struct Heaps {
    pub game: Option<HeapGame>,
    /// How many of its heaps have classes, from 0 up, and how many had at the last look for a period.
    done: usize,
    looked: usize,
    pub period: Option<Period>,
}

impl Classes {
    pub fn new(games: &[&dyn Engine], budget: &Budget) -> Self {
        let heaps = |game: &&dyn Engine| Heaps { game: heap_game(*game), ..Heaps::default() };
        Self {
            closure: Closure::new(games.iter().map(|game| game.mover(budget)).collect()),
            games: games.iter().map(heaps).collect(),
            classes: Vec::new(),
            wild: None,
            guess: None,
            options: Vec::new(),
            options_bytes: 0,
            seen: Seen::default(),
            wasted: 0,
        }
    }

    pub fn monoid(&self) -> Option<&Monoid> {
        self.wild.as_ref().map(|(_, checker)| &checker.monoid)
    }

    #[inline]
    pub fn product(&self, x: u32, y: u32) -> u32 {
        self.monoid().map_or(temper::product(x, y), |monoid| monoid.product(x, y))
    }

    #[inline]
    pub fn loses(&self, class: u32) -> bool {
        self.monoid().map_or(temper::loses(class), |monoid| monoid.losing[class as usize])
    }

    /// The class of a sum of components, if they all have one.
    #[inline]
    pub fn of_sum(&self, sum: &[u32]) -> Option<u32> {
        sum.iter().try_fold(0, |class, &part| {
            Some(self.product(class, *self.classes.get(part as usize)?))
        })
    }

    /// The class of a heap of a heap game, if it is known.
    pub fn of_heap(&self, game: usize, heap: &Natural) -> Option<u32> {
        let heap = self.games[game]
            .period
            .map_or(heap.try_into().ok(), |period| Some(period.reduce(heap).0))?;
        self.of_sum(&[self.closure.component(game, &[heap as u64])?])
    }

    /// The classes of the heaps of a heap game, from 0 up.
    pub fn heaps(&self, game: usize) -> Vec<u32> {
        let components = (0..self.games[game].done)
            .flat_map(|heap| self.closure.component(game, &[heap as u64]));
        components.map(|component| self.classes[component as usize]).collect()
    }

    /// Goes on to the next heap of a heap game.
    pub fn add_heap(&mut self, game: usize, budget: &Budget) -> Result<()> {
        let heap = [self.games[game].done as u64];
        self.closure.reach_heap(game, heap[0], budget)?;
        let count =
            self.closure.component(game, &heap).map_or(0, |component| component as usize + 1);
        self.classify(count, budget)?;
        self.games[game].done += 1;
        let Heaps { done, looked, .. } = self.games[game];
        if done > looked + looked / 16 {
            budget.spend(50 * done);
            let period =
                self.games[game].game.as_ref().and_then(|rules| period(rules, &self.heaps(game)));
            (self.games[game].looked, self.games[game].period) = (done, period);
        }
        Ok(())
    }

    /// Gives classes to the first `count` components. After an error it can go on where it was.
    pub fn classify(&mut self, count: usize, budget: &Budget) -> Result<()> {
        while self.classes.len() < count {
            self.step(budget)?;
        }
        Ok(())
    }

    /// Gives the next component its class, or comes one guess nearer to that.
    pub(super) fn step(&mut self, budget: &Budget) -> Result<()> {
        let component = self.classes.len() as u32;
        let held = self.closure.bytes() + self.options_bytes;
        let budget =
            &budget.less(held + self.monoid().map_or(0, |monoid| 3 * monoid.order().pow(2)));
        if self.guess.is_some() {
            return self.improve(budget);
        }
        budget.step(phrase!(unit_heaps), component.into(), None)?;
        let (place, classes, seen) = ((&self.closure, component), &self.classes, &mut self.seen);
        let Some((_, checker)) = &mut self.wild else {
            return if self.add_if_tame(budget)? { Ok(()) } else { self.leave_tame(budget) };
        };
        let options =
            classes_of_options(place, classes, |x, y| checker.monoid.product(x, y), seen, budget)?;
        if options.is_empty() {
            self.classes.push(0);
            return Ok(());
        }
        let (answers, order) = (checker.answers(&options), checker.monoid.order());
        budget.spend(order * (10 + order / 64));
        let mut likely: Vec<u32> =
            (0..order as u32).filter(|&x| checker.clash(x, &answers).is_none()).collect();
        likely.sort_by_cached_key(|&x| !checker.covers(x, &answers));
        for element in likely {
            if checker.add(component, element, &answers, budget)?.is_none() {
                self.classes.push(element);
                return Ok(());
            }
        }
        self.list_options(budget)?;
        if let Some(monoid) = self.monoid() {
            let counter = [Counter::new(component, 2)];
            self.guess =
                Guess::freed((monoid, &self.classes), &counter, None, &self.options, budget)?;
        }
        Ok(())
    }

    /// Gives the next component its temper, unless it is wild. All before it must be tame.
    pub(super) fn add_if_tame(&mut self, budget: &Budget) -> Result<bool> {
        let place = (&self.closure, self.classes.len() as u32);
        let options =
            classes_of_options(place, &self.classes, temper::product, &mut self.seen, budget)?;
        let temper = if options.is_empty() { Some(0) } else { temper::of(&self.seen) };
        self.classes.extend(temper);
        Ok(temper.is_some())
    }

    fn leave_tame(&mut self, budget: &Budget) -> Result<()> {
        let (monoid, elements) = self.written_out(self.classes.len(), budget)?;
        let checked = self.assume(monoid, elements, budget)?;
        checked.map_err(|_| unreachable!("tempers give the winners of tame sums"))
    }

    /// Takes `elements` of `monoid` as the classes of the first components, if they pass the check.
    /// The tame components have their classes already.
    pub(super) fn assume(
        &mut self,
        monoid: Monoid,
        elements: Vec<u32>,
        budget: &Budget,
    ) -> Result<Result<(), u32>> {
        let checked = check(&self.closure, monoid, &elements, budget)?;
        Ok(checked.map(|checker| {
            (self.wild, self.classes) = (Some((self.classes.len(), checker)), elements)
        }))
    }

    /// Takes a guess for the next component, which may be wrong.
    pub(super) fn resume(
        &mut self,
        monoid: Monoid,
        elements: Vec<u32>,
        budget: &Budget,
    ) -> Result<()> {
        self.list_options(budget)?;
        self.guess = Guess::checked(monoid, elements, None, &self.options, budget)?;
        Ok(())
    }

    fn improve(&mut self, budget: &Budget) -> Result<()> {
        if let Some(guess @ Guess { failure: Some(failure), .. }) = &self.guess {
            budget.step(phrase!(unit_elements), guess.checker.monoid.order() as u64, None)?;
            self.guess = guess.improved(failure, &self.options, budget)?;
        } else if let (Some(guess), Some((_, checker))) = (self.guess.take(), &mut self.wild) {
            (*checker, self.classes) = (guess.checker, guess.elements);
            // Heaps that had one class may have two now.
            self.games.iter_mut().for_each(|heaps| heaps.period = None);
        }
        Ok(())
    }

    fn list_options(&mut self, budget: &Budget) -> Result<()> {
        while self.options.len() <= self.classes.len() {
            let mut options = Vec::new();
            self.closure
                .options(self.options.len() as u32, budget, |sum| options.push(sum.to_vec()))?;
            self.options_bytes += options.iter().map(|option| 48 + 4 * option.len()).sum::<usize>();
            self.options.push(options);
            budget.hold(self.options_bytes as u64, || say!(for_moves))?;
        }
        Ok(())
    }

    /// The quotient of the first `count` components, and their elements in it.
    pub fn written_out(&self, count: usize, budget: &Budget) -> Result<(Monoid, Vec<u32>)> {
        let (classes, product) = (&self.classes[..count], |x, y| self.product(x, y));
        let tempers = classes.iter().max().map_or(1, |&most| (most + 1).next_power_of_two());
        if self.wild.is_none() && tempers > 2 * MOST_TAME_VALUES {
            return Err(too_many_values());
        }
        let listing = Listing::new(
            self.monoid().map_or(tempers as usize, Monoid::order),
            classes,
            product,
            budget,
        )?;
        let losing = listing.codes.iter().map(|&class| self.loses(class)).collect();
        let (actions, merged) =
            listing.actions(classes, product, losing, budget)?.reduced(budget)?;
        let elements = classes.iter().map(|&class| merged[listing.element(class) as usize]);
        Ok((Monoid::new(&actions, budget)?, elements.collect()))
    }

    /// Frees the memory of a search that will not go on.
    pub fn forget_guess(&mut self) {
        self.guess = None;
    }

    /// The classes of the first components.
    pub fn elements(&self) -> &[u32] {
        &self.classes
    }

    pub fn len(&self) -> usize {
        self.classes.len()
    }
}

pub(super) fn too_many_values() -> Error {
    Error::new(ErrorKind::OutOfReach, say!(tame_values_limit, most = MOST_TAME_VALUES))
}

/// The least period of `classes`, from heap 1 on or later, if they prove it.
pub(super) fn period(game: &HeapGame, classes: &[u32]) -> Option<Period> {
    let is_proved = |period: &Period| {
        game.heaps_for_classes(period).is_some_and(|count| count <= classes.len())
    };
    let shortest = (1..classes.len()).map(|length| Period { start: 1, length, saltus: 0 });
    let mut periods = shortest.take_while(is_proved).map(|period @ Period { length, .. }| {
        let last_break =
            (0..classes.len() - length).rfind(|&heap| classes[heap] != classes[heap + length]);
        Period { start: last_break.map_or(1, |heap| heap + 1), ..period }
    });
    periods.find(is_proved)
}

/// The classes of a heap game, kept from one question to the next.
#[derive(Default)]
pub(crate) struct KeptClasses(Mutex<Option<Box<Classes>>>);

impl KeptClasses {
    /// Other games' movers hold the budget that they were made with, so their classes are not kept.
    pub fn with<T>(
        &self,
        game: &dyn Engine,
        budget: &Budget,
        work: impl FnOnce(&mut Classes) -> T,
    ) -> T {
        let slot = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = slot().take();
        let mut classes = kept.unwrap_or_else(|| Box::new(Classes::new(&[game], budget)));
        let result = work(&mut classes);
        *slot() = classes.games[0].game.is_some().then_some(classes);
        result
    }
}

impl fmt::Debug for KeptClasses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeptClasses").finish_non_exhaustive()
    }
}
