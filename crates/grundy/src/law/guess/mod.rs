//! Guesses a law. A guesser sees only a table, and never a rule. Most see only its first part, and
//! each guess is then tried on the whole.

mod bank;
mod cases;
mod expressions;
mod fit;
mod lists;
mod patterns;
mod recurrences;
mod shapes;
mod slopes;
mod states;
mod tables;
mod terms;

pub(crate) use fit::{Fit, Guess, Sample};
pub(crate) use patterns::{LONGEST_TABLE, periodic_term, runs_term};

use crate::base::Result;

/// One family of laws.
#[derive(Clone, Copy)]
struct Guesser {
    guess: fn(&Fit) -> Vec<Guess>,
    /// It is not tried if a law of at most this length holds.
    content_with: usize,
    /// Whether it picks from so many laws that a long one could fit by luck.
    is_search: bool,
    /// How much shorter its laws count as.
    favour: usize,
}

const fn family(guess: fn(&Fit) -> Vec<Guess>, content_with: usize) -> Guesser {
    Guesser { guess, content_with, is_search: false, favour: 0 }
}

const fn search(guess: fn(&Fit) -> Vec<Guess>, content_with: usize) -> Guesser {
    Guesser { guess, content_with, is_search: true, favour: 0 }
}

const ANY: usize = usize::MAX;

/// The guessers that take little time.
const QUICK: &[Guesser] = &[
    family(patterns::periodic, 0),
    family(patterns::sparse, 0),
    family(patterns::few, 0),
    search(cases::shallow, 3),
    search(expressions::short, 0),
    search(shapes::xor, 0),
    search(shapes::digits, 6),
    search(recurrences::self_similar, 8),
    search(recurrences::descent, 8),
    search(recurrences::split, 12),
    family(slopes::beatty, 24),
    family(slopes::cone, 24),
    search(tables::of_a_function, 24),
    family(patterns::late_period, ANY),
];

/// What is easiest to read as one case among several.
const PLAIN: &[Guesser] = &[family(patterns::periodic, 0), family(patterns::few, 0)];

const SLOW: &[Guesser] = &[
    Guesser { favour: 14, ..family(states::by_state, 12) },
    search(cases::deep, 30),
    search(expressions::long, ANY),
];

/// The shortest guess that holds on the whole table. Unless it `is_thorough`, it gives up soon.
pub(super) fn guess(fit: &Fit, is_thorough: bool) -> Result<Option<Guess>> {
    let found = match fit.lists {
        Some(_) => lists::guess(fit),
        None => best(fit, QUICK.iter().chain(SLOW.iter().filter(|_| is_thorough))),
    };
    // A guesser that runs out of time only gives up.
    found.map_or_else(
        || fit.budget.check(phrase!(unit_guesses), 0).map(|()| None),
        |found| Ok(Some(found)),
    )
}

/// Of two guesses that are as long, the earlier guesser's is taken.
fn best<'a>(fit: &Fit, guessers: impl IntoIterator<Item = &'a Guesser>) -> Option<Guess> {
    let (room, mut best) = (fit.room(), None::<(usize, Guess)>);
    for guesser in guessers.into_iter().take_while(|_| fit.is_in_time()) {
        let to_beat = best.as_ref().map(|(length, _)| *length);
        if to_beat.is_some_and(|length| length <= guesser.content_with) {
            continue;
        }
        let is_short = |length: usize| {
            to_beat.is_none_or(|best| length < best) && (!guesser.is_search || length <= room)
        };
        let measured = (guesser.guess)(fit)
            .into_iter()
            .map(|guess| (guess.term.length().saturating_sub(guesser.favour), guess));
        let mut guesses: Vec<_> = measured.filter(|(length, _)| is_short(*length)).collect();
        guesses.sort_by_key(|(length, _)| *length);
        best = guesses.into_iter().find(|(_, guess)| fit.holds(guess)).or(best);
    }
    best.map(|(_, guess)| guess)
}
