//! Guesses a law. A guesser sees only the first part of a table, and never a rule. Each guess is
//! then tried on the whole table.

mod expressions;
mod patterns;
mod shapes;

use dashu_int::IBig;

pub(crate) use patterns::{LONGEST_TABLE, periodic_term};

use crate::base::{Budget, Result};
use crate::game::Entry;
use crate::lang::{Binary, Expr};
use crate::math::Period;

/// A law may have this many exceptions, at positions whose numbers are at most as large.
const MOST_EXCEPTIONS: usize = 6;

/// A position with any free parameters after it, and its value; or for a law of losing positions,
/// 1 if it loses and 0 if not.
#[derive(Clone)]
pub(crate) struct Sample {
    pub variables: Vec<i64>,
    pub value: i64,
}

/// What a guesser sees.
#[derive(Clone)]
pub(super) struct Fit<'a> {
    pub arity: usize,
    pub losing: bool,
    /// Not empty.
    pub samples: Vec<&'a Sample>,
    pub budget: &'a Budget,
}

/// A term that fits.
pub(super) struct Guess {
    pub term: Expr,
    pub quick: Option<Expr>,
    pub period: Option<Period>,
}

impl From<Expr> for Guess {
    fn from(term: Expr) -> Self {
        Self { term, quick: None, period: None }
    }
}

impl Sample {
    /// What stands for an entry with no finite value. No guesser sees these, so no law shows them.
    pub const DRAW: i64 = -1;
    const WIN: i64 = -2;

    /// The sample of `entry`, unless that is of no position.
    pub fn of(variables: Vec<i64>, entry: Entry) -> Option<Self> {
        let value = match entry {
            Entry::Value(value) => value as i64,
            Entry::Win => Self::WIN,
            Entry::Draw => Self::DRAW,
            Entry::Excluded => return None,
        };
        Some(Self { variables, value })
    }

    pub fn agrees(&self, term: &Expr, budget: &Budget) -> bool {
        budget.spend(20 + 6 * term.size);
        if let Some(value) = term.on_words(&self.variables) {
            return value == self.value;
        }
        budget.spend(40 + 15 * term.size);
        let variables: Vec<IBig> = self.variables.iter().map(|&number| number.into()).collect();
        term.evaluate(&variables, budget).is_ok_and(|value| value == Some(self.value.into()))
    }
}

impl Fit<'_> {
    fn parameters(&self) -> std::ops::Range<usize> {
        self.arity..self.samples[0].variables.len()
    }

    /// Whether a position is one heap, with no free parameter.
    fn is_sequence(&self) -> bool {
        self.samples[0].variables.len() == 1
    }

    fn is_early(&self, sample: &Sample) -> bool {
        self.parameters().is_empty()
            && sample.variables.iter().all(|&number| number <= MOST_EXCEPTIONS as i64)
    }

    /// `term` with its few early exceptions, if it fits all else.
    fn mend(&self, term: Expr) -> Option<Expr> {
        // Most terms fail, and samples from all over the table tell soonest.
        let mut scattered = (0..512).map(|at| self.samples[at * 7919 % self.samples.len()]);
        scattered
            .all(|sample| self.is_early(sample) || sample.agrees(&term, self.budget))
            .then_some(())?;
        let mut wrong =
            self.samples.iter().rev().filter(|sample| !sample.agrees(&term, self.budget));
        let wrong: Vec<_> = wrong.try_fold(Vec::new(), |mut all, sample| {
            all.push(sample);
            (self.is_early(sample)
                && all.len() <= MOST_EXCEPTIONS
                && all.len() * 4 <= self.samples.len())
            .then_some(all)
        })?;
        Some(wrong.iter().fold(term, |term, sample| {
            let tests = |op, join| {
                let each = sample
                    .variables
                    .iter()
                    .enumerate()
                    .map(|(at, &number)| Expr::slot(at).op(op, number));
                each.reduce(|all, next| all.op(join, next)).unwrap_or(0.into())
            };
            match (self.losing, sample.value) {
                (true, 0) => tests(Binary::Unequal, Binary::Or).op(Binary::And, term),
                (true, _) => tests(Binary::Equal, Binary::And).op(Binary::Or, term),
                (false, value) => tests(Binary::Equal, Binary::And).choose(value, term),
            }
        }))
    }

    /// Those of `terms` that fit.
    fn keep(&self, terms: impl Iterator<Item = Expr>) -> Vec<Guess> {
        let in_time = terms.take_while(|_| self.budget.check(phrase!(unit_guesses), 0).is_ok());
        in_time.filter_map(|term| self.mend(term)).take(8).map(Guess::from).collect()
    }

    fn only(&self, test: impl Fn(&Sample) -> bool) -> Option<Self> {
        let samples: Vec<_> = self.samples.iter().copied().filter(|sample| test(sample)).collect();
        (!samples.is_empty()).then_some(Self { samples, ..*self })
    }
}

type Guesser = fn(&Fit) -> Vec<Guess>;

/// The cheap guessers first. A later round runs only if no earlier guess held.
const ROUNDS: [&[Guesser]; 3] = [
    &[
        patterns::periodic,
        patterns::sparse,
        expressions::short,
        shapes::xor,
        shapes::self_similar,
        shapes::descent,
        split,
    ],
    &[shapes::beatty, shapes::cone],
    &[expressions::long],
];

/// The shortest guess that holds on all of `samples`.
pub(super) fn guess(fit: &Fit, samples: &[Sample]) -> Result<Option<Guess>> {
    for round in ROUNDS {
        let mut guesses: Vec<Guess> = round.iter().flat_map(|guesser| guesser(fit)).collect();
        guesses.sort_by_key(|guess| guess.term.length());
        let holds =
            |term: &Expr| samples.iter().rev().all(|sample| sample.agrees(term, fit.budget));
        let held =
            guesses.into_iter().find(|guess| holds(guess.quick.as_ref().unwrap_or(&guess.term)));
        if held.is_some() {
            return Ok(held);
        }
        fit.budget.check(phrase!(unit_guesses), 0)?;
    }
    Ok(None)
}

/// One case split, on a parameter's remainder or the heap's parity, with a short law in each case.
fn split(fit: &Fit) -> Vec<Guess> {
    let on_parameters = fit.parameters().flat_map(|at| [2, 3].map(|modulus| (at, modulus)));
    let solve = |case: Fit| {
        let mut guesses = expressions::short(&case);
        // A recurrence stays in its case only if the split is on a parameter.
        guesses.extend(if fit.parameters().is_empty() {
            Vec::new()
        } else {
            shapes::self_similar(&case)
        });
        guesses.into_iter().map(|guess| guess.term).min_by_key(Expr::length)
    };
    let splits =
        on_parameters.chain((fit.arity == 1).then_some((0, 2))).filter_map(|(at, modulus)| {
            let case = |divides| {
                fit.only(|sample| (sample.variables[at] % modulus == 0) == divides).and_then(solve)
            };
            let (multiples, others, remainder) =
                (case(true)?, case(false)?, Expr::slot(at) % modulus);
            Some(match fit.losing {
                true => remainder
                    .clone()
                    .is(0)
                    .op(Binary::And, multiples)
                    .op(Binary::Or, remainder.op(Binary::Unequal, 0).op(Binary::And, others)),
                false => remainder.is(0).choose(multiples, others),
            })
        });
    fit.keep(splits)
}
