//! A quotient as certificates and checkpoints state it. Nothing that is read is trusted.

use serde::{Deserialize, Serialize};

use super::classes::Classes;
use super::found::Found;
use super::listing::Listing;
use super::presentation::Presentation;
use crate::base::{Budget, Error, Keeper, Message, Result, damaged};
use crate::game::Engine;
use crate::math::Period;
use crate::proof::quotient::{Actions, Monoid};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stated {
    order: usize,
    /// What each generator takes each element to.
    generators: Vec<Vec<u32>>,
    losing: Vec<u32>,
    /// The heaps and their elements. Each comes after its options.
    heaps: Vec<(u64, u32)>,
}

/// Numbers `heap` and all that it leads to. Returns how many components it takes to have it, or 0 if
/// it is no position.
pub(super) fn reach(
    game: &dyn Engine,
    classes: &mut Classes,
    heap: u64,
    budget: &Budget,
) -> Result<usize> {
    let (known, closure) = (classes.closure.len(), &mut classes.closure);
    let other_parts = || Error::input(say!(quotient_needs_heaps, game = game.name()));
    // The options of a heap game's heap are smaller heaps, so the next one needs no look at them.
    if classes.games[0].game.is_some() && heap == known as u64 && closure.next_heap(0) == known {
        closure.reach_heap(0, heap, budget)?;
    }
    if closure.movers[0].pack(&[heap.into()]).is_none_or(|words| words != [heap]) {
        return Err(other_parts());
    } else if !closure.movers[0].admits(&[heap])? {
        return Ok(0);
    } else if !closure.reach(0, &[heap], budget)? {
        return Err(Error::input(say!(quotient_needs_an_end, heap)));
    }
    let is_of_heaps =
        (known..closure.len()).all(|component| closure.part(component as u32).1.len() == 1);
    let component = closure.component(0, &[heap]).filter(|_| is_of_heaps);
    component.map(|component| component as usize + 1).ok_or_else(other_parts)
}

impl Stated {
    fn new(Actions { rows, losing }: Actions, heaps: Vec<(u64, u32)>) -> Self {
        let losers = (0..).zip(&losing).filter(|(_, loses)| **loses).map(|(element, _)| element);
        Self { order: losing.len(), generators: rows, losing: losers.collect(), heaps }
    }

    pub fn of(found: &Found) -> Self {
        Self::new(found.presentation.actions.clone(), found.heaps.clone())
    }

    /// Its monoid, and the elements of the first components, which are numbered here.
    fn read(
        &self,
        game: &dyn Engine,
        classes: &mut Classes,
        budget: &Budget,
    ) -> Result<(Monoid, Vec<u32>)> {
        let ill_formed = || Error::input(say!(no_monoid));
        let elements: Vec<u32> = self.heaps.iter().map(|&(_, element)| element).collect();
        let order = self.generators.first().map_or(1, Vec::len);
        if order != self.order || elements.iter().chain(&self.losing).any(|&x| x as usize >= order)
        {
            return Err(ill_formed());
        }
        let mut actions = Actions { rows: self.generators.clone(), losing: vec![false; order] };
        self.losing.iter().for_each(|&element| actions.losing[element as usize] = true);
        if !actions.are_sound(budget)? {
            return Err(ill_formed());
        }
        for (count, &(heap, _)) in (1..).zip(&self.heaps) {
            if reach(game, classes, heap, budget)? != count {
                return Err(Error::input(say!(heap_out_of_order, heap)));
            }
        }
        Ok((Monoid::new(&actions, budget)?, elements))
    }

    /// The quotient, if this is that of the heaps up to `upto` and they prove the `period`. Or else
    /// what is wrong with it.
    pub fn confirm(
        &self,
        game: &dyn Engine,
        (upto, period): (u64, Option<Period>),
        budget: &Budget,
    ) -> Result<Result<Found, Message>> {
        let (mut classes, count) = (Classes::new(&[game], budget), self.heaps.len());
        let (monoid, elements) = self.read(game, &mut classes, budget)?;
        // The quotient of more heaps is another one, so it must have just those that play reaches.
        // `classes` has every stated heap by now, in the stated order, so they are counted afresh.
        let mut reached = Classes::new(&[game], budget);
        for heap in 0..=upto {
            budget.check(phrase!(unit_heaps), heap)?;
            if reach(game, &mut reached, heap, budget)? > 0
                && classes.closure.component(0, &[heap]).is_none()
            {
                return Ok(Err(say!(heap_has_no_element, heap)));
            }
        }
        if reached.closure.len() != count {
            return Ok(Err(say!(heaps_past_the_bound, upto)));
        }
        while classes.len() < count && classes.add_if_tame(budget)? {}
        // The tempers prove a tame quotient, and far sooner than the general check.
        let tame = (classes.len() == count)
            .then(|| Found::new(&classes, count, upto, budget))
            .transpose()?;
        let found = match tame.filter(|found| Self::of(found) == *self) {
            Some(found) => found,
            None => match classes.assume(monoid, elements, budget)? {
                Ok(()) => Found::new(&classes, count, upto, budget)?,
                Err(component) => {
                    let heap = self.heaps.get(component as usize).map_or(0, |&(heap, _)| heap);
                    return Ok(Err(say!(quotient_fails, heap)));
                }
            },
        };
        Ok(if found.monoid.order() != self.order {
            Err(say!(quotient_not_least, order = found.monoid.order()))
        } else if period.is_some() && period != found.period {
            Err(say!(quotient_period_fails))
        } else {
            Ok(found)
        })
    }
}

/// The verified monoid, unless all is tame so far, and any guess for the next heap.
#[derive(Serialize, Deserialize)]
struct Saved {
    verified: Option<Stated>,
    guess: Option<Stated>,
}

pub(super) fn save(keeper: &mut Keeper, classes: &Classes) -> Result<()> {
    let stated = |monoid: &Monoid, elements: &[u32]| {
        let heaps = (0..).map(|component| classes.closure.part(component).1[0]);
        let heaps = elements.iter().zip(heaps).map(|(&element, heap)| (heap, element));
        // A run that is stopped must still save.
        Presentation::new(monoid, elements, &Budget::new())
            .map(|found| Stated::new(found.actions, heaps.collect()))
    };
    let verified = classes.monoid().map(|monoid| stated(monoid, &classes.classes)).transpose()?;
    let guess = classes
        .guess
        .as_ref()
        .map(|guess| stated(&guess.checker.monoid, &guess.elements))
        .transpose()?;
    let text = serde_json::to_vec(&Saved { verified, guess }).unwrap_or_default();
    keeper.save(|out| {
        out.write_all(&(text.len() as u64).to_le_bytes()).and_then(|()| out.write_all(&text))
    })
}

pub(super) fn load(
    keeper: &Keeper,
    game: &dyn Engine,
    classes: &mut Classes,
    budget: &Budget,
) -> Result<()> {
    let text = keeper.load(|reader| {
        (0..u64::from_le_bytes(reader.array()?))
            .map(|_| reader.array().map(|[byte]| byte))
            .collect()
    })?;
    let Some::<Vec<u8>>(text) = text else { return Ok(()) };
    let unsound = || damaged(say!(checkpoint_not_a_quotient));
    let Saved { verified, guess } = serde_json::from_slice(&text).map_err(|_| unsound())?;
    let Some(verified) = verified else { return Ok(()) };
    let (monoid, elements) = verified.read(game, classes, budget)?;
    while classes.len() < elements.len() && classes.add_if_tame(budget)? {}
    classes.assume(monoid, elements, budget)?.map_err(|_| unsound())?;
    let Some(guess) = guess else { return Ok(()) };
    let (monoid, elements) = guess.read(game, classes, budget)?;
    let is_generated = Listing::of(&monoid, &elements, budget)?.codes.len() == monoid.order();
    if elements.len() != classes.len() + 1 || monoid.losing[0] || !is_generated {
        return Err(unsound());
    }
    classes.resume(monoid, elements, budget)
}
