//! Laws of one sequence: a period, or a sparse losing set.

use super::fit::{Fit, Guess, Sample};
use crate::lang::{Binary, Expr, Sequence};
use crate::math::{Period, index};

/// The most values that a periodic law spells out.
pub(crate) const LONGEST_TABLE: usize = 1 << 12;

/// The term of `period`, whose values are at hand up to the end of its first turn. With `losing`,
/// those are 1 where the heap loses.
pub(crate) fn periodic_term(
    Period { start, length, saltus }: Period,
    losing: bool,
    value: impl Fn(usize) -> i64,
) -> Expr {
    let (n, modulus) = (|| Expr::slot(0), length as i64);
    let mut turn = vec![0; length];
    (start..start + length).for_each(|heap| {
        turn[heap % length] = value(heap) - (heap / length) as i64 * i64::from(saltus)
    });
    let early: Vec<i64> = (0..start).map(value).collect();
    let ones = |list: &[i64]| {
        (0..).zip(list).filter(|(_, one)| **one == 1).map(|(index, _)| index).collect::<Vec<i64>>()
    };
    if !losing {
        let late = Expr::from(i64::from(saltus)) * (n() / modulus) + (n() % modulus).pick(turn);
        return if start == 0 {
            late
        } else {
            n().below(start as i64).choose(n().pick(early), late)
        };
    }
    // Whichever of the losers and the winners are the fewer are listed.
    let others: Vec<i64> = turn.iter().map(|one| 1 - one).collect();
    let late = match ones(&others).len() {
        count if (1..ones(&turn).len()).contains(&count) => {
            (n() % modulus).among(ones(&others)).negated()
        }
        _ => (n() % modulus).among(ones(&turn)),
    };
    let from = Expr::from(start as i64).at_most(n());
    let late = if length == 1 {
        from
    } else if start == 0 {
        late
    } else {
        from.op(Binary::And, late)
    };
    match (ones(&early).is_empty(), ones(&turn).is_empty()) {
        (_, true) => n().among(ones(&early)),
        (true, false) => late,
        (false, false) => n().among(ones(&early)).op(Binary::Or, late),
    }
}

/// The term of values that are constant on runs, each given with its last argument.
pub(crate) fn runs_term(of: &Expr, runs: &[(i64, i64)], losing: bool) -> Expr {
    let Some(((_, last), earlier)) = runs.split_last() else { return 0.into() };
    earlier.iter().rfold((*last).into(), |later, &(end, value)| {
        let is_within = if end == 0 { of.clone().is(0) } else { of.clone().at_most(end) };
        if losing { is_within.decide(value.into(), later) } else { is_within.choose(value, later) }
    })
}

/// A few small positions that alone lose, or alone win.
pub(super) fn few(fit: &Fit) -> Vec<Guess> {
    let constants = (0..=1).filter(|_| fit.losing && !fit.is_sequence()).map(Expr::from);
    let always = |term: Expr| match term.as_number() {
        Some(truth) => Expr::slot(0).below(0).decide((1 - truth).into(), truth.into()),
        None => term,
    };
    constants.filter_map(|constant| fit.mend(constant)).map(|term| always(term).into()).collect()
}

pub(super) fn periodic(fit: &Fit) -> Vec<Guess> {
    Vec::from_iter(period_of(fit, &fit.samples, 2))
}

/// A period that starts too late for the first part of the table to show it.
pub(super) fn late_period(fit: &Fit) -> Vec<Guess> {
    const TURNS: usize = 6;
    let guess = period_of(fit, &fit.all, TURNS).filter(|guess| {
        // Values that stay the same must do so for far longer than they have before.
        let runs = fit.all.chunk_by(|x, y| x.value == y.value).map(<[_]>::len).collect::<Vec<_>>();
        let is_settled = runs
            .split_last()
            .is_some_and(|(last, before)| before.iter().all(|run| 5 * run <= *last));
        guess.period.is_some_and(|period| period.length > 1 || is_settled)
    });
    Vec::from_iter(guess.map(|guess| Guess { saw_all: true, ..guess }))
}

/// The shortest period that fills the later half of `samples`, with so many `turns`. A missing heap fits any.
fn period_of(fit: &Fit, samples: &[&Sample], turns: usize) -> Option<Guess> {
    let last = samples.iter().map(|sample| index(sample.variables[0])).max().unwrap_or(0);
    if !fit.is_sequence() || last > 4 * samples.len() {
        return None;
    }
    let mut values = vec![None; last + 1];
    samples.iter().for_each(|sample| values[sample.variables[0] as usize] = Some(sample.value));
    (1..=(last / 3).min(LONGEST_TABLE)).find_map(|length| {
        let rise = |heap: usize| Some(values[heap + length]? - values[heap]?);
        let saltus = (0..=last - length).rev().find_map(rise)?;
        let start = (0..=last - length)
            .rfind(|&heap| rise(heap).is_some_and(|rise| rise != saltus))
            .map_or(0, |heap| heap + 1);
        let period = Period {
            start,
            length,
            saltus: saltus.try_into().ok().filter(|&saltus| saltus == 0 || !fit.losing)?,
        };
        // A missing heap takes its value from a later turn of the period.
        let later = |heap: usize| {
            (heap..=last)
                .step_by(length)
                .zip(0..)
                .find_map(|(at, turns)| Some(values[at]? - turns * saltus))
        };
        let value = |heap| if heap < start { values[heap] } else { later(heap) }.unwrap_or(0);
        (2 * start <= last && start + turns * length <= last && start + length <= LONGEST_TABLE)
            .then(|| Guess {
                period: Some(period),
                ..periodic_term(period, fit.losing, value).into()
            })
    })
}

/// Losing heaps that follow a linear recurrence, perhaps after a few that do not.
pub(super) fn sparse(fit: &Fit) -> Vec<Guess> {
    const FACTORS: [i64; 9] = [1, 0, 2, -1, 3, 4, -2, 5, -3];
    if !fit.losing || !fit.is_sequence() {
        return Vec::new();
    }
    let mut members: Vec<i64> = fit
        .samples
        .iter()
        .filter(|sample| sample.value == 1)
        .map(|sample| sample.variables[0])
        .collect();
    members.sort_unstable();
    // A dense set takes too many steps to test, and is left to the periods.
    let is_dense =
        members.last().is_some_and(|&last| (members.len() as i64).pow(2) > 8 * last + 64);
    // So is one whose later members only add a constant, which people know by its remainders.
    let later = &members[members.len() / 3..];
    let repeats = |step: usize| {
        let rises = || later.windows(step + 1).map(|run| run[step] - run[0]);
        rises().count() > step && rises().min() == rises().max()
    };
    if is_dense || (1..=4).any(repeats) {
        return Vec::new();
    }
    let members = &members;
    let orders = (1..=4).filter(|&order| members.len() >= order + 3);
    let choices = orders
        .flat_map(|order| (0..FACTORS.len().pow(order as u32)).map(move |code| (order, code)));
    fit.keep(choices.filter_map(|(order, code)| {
        let factors: Vec<i64> = (0..order as u32)
            .map(|at| FACTORS[code / FACTORS.len().pow(at) % FACTORS.len()])
            .collect();
        let left_over = |at: usize| {
            factors
                .iter()
                .zip(members[..at].iter().rev())
                .try_fold(members[at], |rest, (f, x)| rest.checked_sub(f.checked_mul(*x)?))
        };
        let constant = left_over(members.len() - 1).filter(|_| factors[order - 1] != 0)?;
        let seeds = (order..members.len())
            .rfind(|&at| left_over(at) != Some(constant))
            .map_or(order, |at| at + 1);
        let sequence = Sequence { seeds: members[..seeds].into(), factors, constant };
        // A recurrence that only adds a constant is a period, which is quicker to work out.
        let is_sound = seeds <= order + 4
            && members.len() >= seeds + 3
            && (order > 1 || sequence.factors[0] > 1);
        is_sound.then(|| Expr::slot(0).in_sequence(sequence))
    }))
}
