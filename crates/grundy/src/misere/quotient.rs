//! The quotient of a game on one heap: heap after heap, until a period is proved.

use super::classes::{Classes, KeptClasses, MOST_TAME_VALUES, too_many_values};
use super::found::Found;
use super::saved::{self, reach};
use crate::base::{Budget, Error, ErrorKind, MILLION, Result, Stop};
use crate::game::Engine;
use crate::proof::quotient::temper;

/// How far a game is followed by default, if no theorem could prove a period of it.
const OPEN_ENDED: u64 = 1 << 14;
/// The look for a period that was not asked for: at most, and for each square of a heap that a search
/// could take instead.
const FOR_A_PERIOD: u64 = 1500 * MILLION;
const FOR_A_SQUARE: u64 = 10_000;

/// The quotient of the heaps up to `upto`, or of all. If a limit stops it, it is the last one that was
/// verified, and comes with that limit.
pub(crate) fn find(
    game: &dyn Engine,
    upto: Option<u64>,
    budget: &Budget,
) -> Result<(Found, Option<Error>)> {
    let mut classes = Classes::new(&[game], budget);
    let mut keeper = budget.keeper(format!("quotient of {}", game.identity()));
    if let Some(keeper) = &keeper {
        saved::load(keeper, game, &mut classes, budget)?;
    }
    let (last, mut done) =
        (upto.unwrap_or(if may_repeat(&classes) { u64::MAX } else { OPEN_ENDED }), (0, 0));
    let ascent = (0..=last).try_for_each(|heap| {
        let count = reach(game, &mut classes, heap, budget)?.max(done.0);
        while classes.len() < count {
            classes.step(budget)?;
            if let Some(keeper) = keeper.as_mut().filter(|keeper| keeper.is_due()) {
                saved::save(keeper, &classes)?;
            }
        }
        let is_large = |&class: &u32| temper::value(class) >= MOST_TAME_VALUES;
        if classes.wild.is_none() && classes.classes[done.0..count].iter().any(is_large) {
            return Err(too_many_values().into());
        }
        done = (count, heap);
        if classes.games[0].game.is_some() {
            classes.add_heap(0, budget)?;
        }
        if classes.games[0].period.is_some() { Err(Stop::ENOUGH) } else { Ok(()) }
    });
    let (ascent, budget) = (ascent.or_else(Stop::into_result), &budget.without_time_limit());
    keeper.iter_mut().try_for_each(|keeper| saved::save(keeper, &classes))?;
    let stop = match ascent {
        Err(error) if error.kind().is_limit() && done.0 > 0 => Some(error),
        ascent => ascent.map(|()| None)?,
    };
    classes.forget_guess();
    let found = Found::new(&classes, done.0, done.1, budget)?;
    let endless = || Error::new(ErrorKind::OutOfReach, say!(no_theorem_for_quotient));
    let stop = stop.or_else(|| upto.is_none().then(endless)).filter(|_| found.period.is_none());
    Ok((found, stop))
}

fn may_repeat(classes: &Classes) -> bool {
    classes.games[0].game.as_ref().is_some_and(|game| game.may_repeat())
}

/// The whole quotient of a heap game, if its period is proved with no more work than suits the
/// heaps up to `last`.
pub(crate) fn repeating(
    game: &dyn Engine,
    kept: &KeptClasses,
    last: u64,
    budget: &Budget,
) -> Result<Option<Found>> {
    let work = last.saturating_pow(2).saturating_mul(FOR_A_SQUARE).min(FOR_A_PERIOD);
    kept.with(game, budget, |classes| {
        if !may_repeat(classes) || classes.wasted >= work && classes.games[0].period.is_none() {
            return Ok(None);
        }
        let (ascent, spent) = budget.metered(work, |budget| {
            while classes.games[0].period.is_none() {
                classes.add_heap(0, budget)?;
            }
            Ok(())
        });
        classes.wasted += spent;
        classes.forget_guess();
        match ascent.and_then(|()| Found::new(classes, classes.heaps(0).len(), 0, budget)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            found => Ok(found.ok()),
        }
    })
}
