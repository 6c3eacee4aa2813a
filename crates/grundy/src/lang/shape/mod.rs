//! Reads a rule's shape from its text. A shape is shown by algebra for all positions, never
//! guessed from samples, since proofs rest on it.

mod cases;
mod members;
mod mirror;
mod swap;
mod unrolled;
mod window;

pub(crate) use cases::{Case, cases, change_variables};
pub(crate) use window::{Window, windows};

use super::eval::Machine;
use super::rule::Line;
use super::syntax::MAX_SLOTS;
use crate::math::Linear;

/// The work that reading a shape may take.
const ALLOWANCE: u64 = 1 << 24;

/// A machine of its own, so that a shape that is costly to read is given up.
pub(crate) fn reader(machine: &Machine) -> Machine {
    let reader = Machine::plain(machine.rule.clone(), &machine.budget);
    reader.allowance.set(ALLOWANCE / machine.rule.lines.len() as u64);
    reader
}

/// If the moves of `line` are to take any multiple of some steps, those steps.
pub(crate) fn rays(machine: &Machine, line: &Line) -> Option<Vec<Vec<i64>>> {
    cases(&reader(machine), line)?.iter().map(|case| ray(case, machine.rule.arity)).collect()
}

fn ray(Case { free, condition, result }: &Case, arity: usize) -> Option<Vec<i64>> {
    let (&[slot], true) = (&free[..], result.len() == arity) else { return None };
    // The variable counts the steps, or it is what is left of the one coordinate that changes.
    let left = (0..arity).find(|&at| result[at] == Linear::var(slot));
    let count = match left {
        Some(at) => Linear::var(at).plus(-1, &Linear::var(slot)).ok()?,
        None => Linear::var(slot),
    };
    let sign = count.factor(slot);
    let step: Vec<i64> =
        result.iter().map(|x| x.factor(slot).checked_mul(-sign)).collect::<Option<_>>()?;
    let is_straight = (0..arity)
        .all(|at| Linear::var(at).plus(-step[at], &count).ok().as_ref() == Some(&result[at]));
    if !is_straight || step.iter().any(|&x| x < 0) || step.iter().all(|&x| x == 0) {
        return None;
    }
    // In terms of what is left and of the count, each alternative must ask for a count of 1 or
    // more, and one must ask for nothing else.
    let meanings = [&result[..], &[count]].concat();
    let alternatives: Vec<_> =
        condition.iter().map(|forms| change_variables(forms, &meanings)).collect::<Option<_>>()?;
    let count = MAX_SLOTS + arity;
    let at_least_one = Linear::var(count).shifted(-1).ok()?;
    let is_implied = |form: &Linear| {
        form.factors.values().all(|&c| c >= 0)
            && form.constant + i128::from(form.factor(count)) >= 0
    };
    let is_ray = alternatives.iter().all(|forms| forms.contains(&at_least_one))
        && alternatives.iter().any(|forms| forms.iter().all(is_implied));
    is_ray.then_some(step)
}

/// Every way to take `taken` from one number and split the rest between two copies of the position.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub place: usize,
    pub taken: u32,
    /// The least that the smaller share may be, and the larger.
    pub least: [u32; 2],
}

/// If the moves of `line` are such cuts, those.
pub(crate) fn cuts(machine: &Machine, line: &Line) -> Option<Vec<Cut>> {
    cases(&reader(machine), line)?.iter().map(|case| cut(case, machine.rule.arity)).collect()
}

fn cut(Case { free, condition, result }: &Case, arity: usize) -> Option<Cut> {
    let ([_], [forms], true) = (&free[..], &condition[..], result.len() == 2 * arity) else {
        return None;
    };
    let is_kept = |at: usize| [at, arity + at].iter().all(|&to| result[to] == Linear::var(at));
    let [place] = (0..arity).filter(|&at| !is_kept(at)).collect::<Vec<_>>()[..] else {
        return None;
    };
    let taken = Linear::var(place).plus(-1, &result[place]).ok()?;
    let taken = taken.plus(-1, &result[arity + place]).ok()?.as_number()?.try_into().ok()?;
    // In terms of the first part and the second share, the forms may only bound each share from below.
    let meanings = [&result[..arity], &result[arity + place..][..1]].concat();
    let (forms, shares) =
        (change_variables(forms, &meanings)?, [place, arity].map(|at| MAX_SLOTS + at));
    let least = shares.map(|share| {
        let bounds = forms.iter().filter(|form| form.factors == Linear::var(share).factors);
        bounds.fold(0, |least, form| least.max(form.constant.saturating_neg()))
    });
    let least = [u32::try_from(least[0]).ok()?, u32::try_from(least[1]).ok()?];
    let is_implied = |form: &Linear| {
        let at_least =
            |side: usize| i128::from(form.factor(shares[side])) * i128::from(least[side]);
        form.factors.values().all(|&c| c >= 0)
            && form.constant.saturating_add(at_least(0) + at_least(1)) >= 0
    };
    let least = [least[0].min(least[1]), least[0].max(least[1])];
    (forms.iter().all(is_implied) && (taken > 0 || least[0] > 0)).then_some(Cut {
        place,
        taken,
        least,
    })
}
