//! Counts the lists of one length, through a law that is the xor of some of their members or gaps.

use dashu_int::IBig;

use super::CountQuery;
use super::question::{Span, Totals};
use crate::base::{Budget, Result, Rng};
use crate::catalog::Ruleset;
use crate::lang::formula::{Arguments, Word};
use crate::lang::{Binary, Fold, Kind};
use crate::law::{Assumption, admits};
use crate::math::Natural;

/// The most members, and how many lists are tried to see what the law reads and which lists there are.
const LONGEST: u64 = 2000;
const TRIES: usize = 64;

/// `None` unless the law and the rule's `where` are of one of those two forms.
pub(super) fn totals(
    query: &CountQuery,
    game: &Ruleset,
    law: &Assumption,
    span: &Span,
    length: u64,
) -> Result<Option<Totals>> {
    let (Ok(first), Ok(last), 1..=LONGEST) =
        (u32::try_from(&span.first), u32::try_from(&span.last), length)
    else {
        return Ok(None);
    };
    let (first, length, budget, mut rng) =
        (i64::from(first), length as usize, &query.budget, Rng::with_seed(1));
    let mover = game.engine().mover(budget);
    let is_position = |list: &[i64]| {
        admits(&*mover, &Vec::from_iter(list.iter().map(|&x| Natural::from(x as u64))))
    };
    // With no step the heaps are the members. With one, the members rise by at least that, and a heap is what is over.
    for step in [None, Some(1), Some(0)] {
        let (mut fits, mut places) = (true, 0);
        for _ in 0..TRIES {
            let most = 1 << rng.u32(..12);
            let mut list: Vec<i64> = (0..length).map(|_| rng.i64(0..=most)).collect();
            let heaps: Vec<i64> = list.iter().map(|&x| step.map_or(x + first, |_| x)).collect();
            (0..length).for_each(|at| {
                list[at] += step.filter(|_| at > 0).map_or(first, |step| list[at - 1] + step)
            });
            let Some(read) = heaps_of(law, &list, budget) else { return Ok(None) };
            fits &= is_position(&list)?
                && read.iter().all(|&(place, Word(heap))| heaps.get(place) == Some(&heap));
            places = read.len();
            if let Some((step, at)) = step.zip(rng.choice(1..length)) {
                list[at] = (list[at - 1] + step - 1).max(0);
                fits &= list[at] >= list[at - 1] + step || !is_position(&list)?;
            }
        }
        if fits {
            let [losing, all] = match step {
                None => of_members(query, span, places, length)?,
                Some(step) => of_gaps(
                    query,
                    i64::from(last) - first - step * (length as i64 - 1),
                    places,
                    length,
                )?,
            };
            return Ok(Some(Totals {
                count: if query.winning { all - losing } else { losing },
                sum: IBig::ZERO,
            }));
        }
    }
    Ok(None)
}

/// The heaps whose xor the law takes, with their places.
fn heaps_of(law: &Assumption, list: &[i64], budget: &Budget) -> Option<Vec<(usize, Word)>> {
    let formula = law.whole_formula()?;
    let total = match &formula.term.kind {
        Kind::Binary(Binary::Equal, sides) if sides[1].as_number() == Some(0) => &sides[0],
        _ => &formula.term,
    };
    let Kind::Fold(Fold::By(Binary::Xor), heaps) = &total.kind else { return None };
    let numbers = [list, &law.parameters].concat();
    Some(
        Arguments::new(&numbers, (formula.lists.as_ref(), formula.parameters()), budget)
            .members(heaps),
    )
}

/// The lists that lose, and all lists, where so many members are heaps of Nim.
fn of_members(query: &CountQuery, span: &Span, heaps: usize, length: usize) -> Result<[IBig; 2]> {
    let losing = CountQuery { winning: false, misere: false, ..query.clone() }
        .heaps(heaps as u64)
        .count(&Ruleset::nim())?;
    Ok([losing * span.len().pow(length - heaps), span.len().pow(length)].map(IBig::from))
}

/// The same where so many gaps are, and all the gaps share at most `room`.
fn of_gaps(query: &CountQuery, room: i64, heaps: usize, length: usize) -> Result<[IBig; 2]> {
    let (Ok(room), budget) = (usize::try_from(room), &query.budget) else {
        return Ok(Default::default());
    };
    budget.hold(
        room as u64 * (32 + query.modulus.as_ref().map_or(4 * length as u64, |_| 0)),
        || say!(for_table_of_values, len = room),
    )?;
    let reduced =
        |number: Natural| query.modulus.iter().fold(number, |number, modulus| number % modulus);
    let choices = |count: usize, from: usize| {
        (0..count).fold(Natural::ONE, |ways, at| ways * (from - at) / (at + 1))
    };
    let odd: Vec<Natural> =
        (0..=heaps).step_by(2).map(|count| reduced(choices(count, heaps))).collect();
    // By their sum, the ways for the heaps to have xor 0: an even number are odd, and so again for their halves.
    let mut ways = vec![Natural::ONE];
    for sum in 1..=room {
        budget.check(phrase!(unit_terms), sum as u64)?;
        let halves = ways.iter().take(sum / 2 + 1).rev().zip(&odd).filter(|_| sum % 2 == 0);
        ways.push(reduced(halves.map(|(ways, odd)| ways * odd).sum()));
    }
    // Each other gap, and the room after the last member, takes any part of what is left.
    for gap in heaps..=length {
        budget.step(phrase!(unit_terms), gap as u64, Some(length as u64))?;
        (1..=room).for_each(|sum| ways[sum] = reduced(&ways[sum] + &ways[sum - 1]));
    }
    Ok([ways.swap_remove(room), choices(length, room + length)].map(IBig::from))
}
