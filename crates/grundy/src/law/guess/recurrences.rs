//! Laws that give a heap's value from that of a smaller one.

use super::expressions;
use super::fit::{Fit, Guess};
use crate::lang::{Expr, Unary};
use crate::math::index;

fn n() -> Expr {
    Expr::slot(0)
}

/// g(n) follows from g(n / b) and n mod b, after a few first values.
pub(super) fn self_similar(fit: &Fit) -> Vec<Guess> {
    const MOST_VALUES: usize = 16;
    /// In a larger base, g(n) must be g(n / b) itself.
    const LARGEST_WITH_STEPS: i64 = 4;
    if fit.losing || fit.arity != 1 {
        return Vec::new();
    }
    let values: hashbrown::HashMap<i64, i64> =
        fit.samples.iter().map(|sample| (sample.variables[0], sample.value)).collect();
    let late = |base: i64, start: i64| {
        let pairs =
            fit.samples.iter().map(|sample| sample.variables[0]).filter(|&heap| heap >= start);
        let pairs = pairs.map(|heap| (heap, values.get(&(heap / base)).copied(), values[&heap]));
        if pairs.clone().all(|(_, before, value)| before == Some(value)) {
            return Some((n() / base).recall());
        }
        let mut steps =
            vec![[None; MOST_VALUES]; (base <= LARGEST_WITH_STEPS).then_some(base as usize)?];
        for (heap, before, value) in pairs {
            let step = steps[(heap % base) as usize].get_mut(index(before?))?;
            (*step.get_or_insert(value) == value).then_some(())?;
        }
        let case = |steps: &[Option<i64>; MOST_VALUES]| {
            let (filler, last) =
                (*steps.iter().flatten().next()?, steps.iter().rposition(Option::is_some)?);
            Some(
                (n() / base)
                    .recall()
                    .pick(steps[..=last].iter().map(|step| step.unwrap_or(filler)).collect()),
            )
        };
        let cases =
            steps.iter().map(case).collect::<Option<Vec<Expr>>>()?.into_iter().enumerate().rev();
        { cases }
            .reduce(|(_, later), (rest, case)| {
                (rest, (n() % base).is(rest as i64).choose(case, later))
            })
            .map(|(_, late)| late)
    };
    fit.keep((2..=64).filter_map(|base| {
        (1..=base.max(24)).find_map(|start| {
            let first: Vec<i64> =
                (0..start).map(|heap| values.get(&heap).copied()).collect::<Option<_>>()?;
            Some(n().below(start).choose(n().pick(first), late(base, start)?))
        })
    }))
}

/// g(n) is the largest take where that rises, and otherwise the value of a smaller heap.
pub(super) fn descent(fit: &Fit) -> Vec<Guess> {
    if fit.losing || fit.arity != 1 {
        return Vec::new();
    }
    let root = || n().call(Unary::Isqrt);
    let mut laws =
        vec![((root() * root()).is(n()).choose(root(), (n() - root() - 1).recall()), None)];
    for k in fit.parameters().map(Expr::slot).chain((2..=100).map(Expr::from)) {
        // A shift of the heap moves the remainder at which the descent ends.
        for (shift, extra) in [(0, 0), (1, 0), (0, 1), (1, 1), (1, -1), (-1, 0)] {
            let (quotient, rest) = ((n() + shift) / k.clone(), (n() + shift) % k.clone());
            let ends = k.as_number().map_or(rest.clone().is(0), |k| (n() % k).is((k - shift) % k));
            let last = if extra < 0 { n() / k.clone() } else { quotient.clone() + extra };
            let law = |next: Expr| ends.clone().choose(last.clone(), next.recall());
            // While the quotient stays, so does the step, and many steps can be taken at once.
            let step = quotient.clone() + 1;
            let leap =
                n() - 1 - (rest.clone() - 1) / step.clone() * step.clone() - quotient.clone();
            laws.extend([(law(n() - quotient - 1), Some(law(leap))), (law(n() / k.clone()), None)]);
        }
    }
    // A descent to a heap of 0 has no value until that heap is made an exception.
    let start = fit
        .samples
        .iter()
        .filter(|sample| fit.is_sequence() && sample.variables == [0])
        .copied()
        .collect::<Vec<_>>();
    let ended = |term: Expr| {
        if start.iter().all(|zero| fit.agrees(&term, zero)) {
            term
        } else {
            fit.with_exceptions(term, &start)
        }
    };
    let likely = laws.into_iter().map(|(term, quick)| (ended(term), quick.map(ended)));
    let likely = likely.filter(|(term, _)| {
        fit.samples.iter().rev().take(64).all(|sample| fit.agrees(term, sample))
    });
    likely
        .filter_map(|(term, quick)| {
            Some(Guess { quick: quick.and_then(|quick| fit.mend(quick)), ..fit.mend(term)?.into() })
        })
        .collect()
}

/// One case split, on a parameter's remainder or the heap's parity, with a short law in each case.
pub(super) fn split(fit: &Fit) -> Vec<Guess> {
    let on_parameters = fit.parameters().flat_map(|at| [2, 3].map(|modulus| (at, modulus)));
    let solve = |case: Fit| {
        let mut guesses = expressions::short(&case);
        // A recurrence stays in its case only if the split is on a parameter.
        guesses.extend(if fit.parameters == 0 { Vec::new() } else { self_similar(&case) });
        guesses.into_iter().map(|guess| guess.term).min_by_key(Expr::length)
    };
    let splits =
        on_parameters.chain((fit.arity == 1).then_some((0, 2))).filter_map(|(at, modulus)| {
            let case = |divides| {
                fit.only(|sample| (sample.variables[at] % modulus == 0) == divides).and_then(solve)
            };
            Some(fit.choice((Expr::slot(at) % modulus).is(0), case(true)?, case(false)?))
        });
    fit.keep(splits)
}
