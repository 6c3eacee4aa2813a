//! Winning moves by a conjectured law, in a rule on a few numbers, whose moves lie on straight runs.

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::assumption::Assumption;
use crate::base::{Budget, Result, Stop};
use crate::engines::rule::{MoveRun, RuleEngine};
use crate::game::{Engine, Moves};
use crate::lang::{Binary, Kind};
use crate::math::Natural;

/// A run of at most this many moves is tried whole.
const SHORT_RUN: u64 = 1 << 17;
/// How many moves are tried at each end of a longer run.
const RUN_ENDS: u64 = 256;

/// The part whose numbers are all 0, if it is a position with no move. To leave it is to leave nothing.
pub(super) fn idle_part(
    rule: &RuleEngine,
    arity: usize,
    budget: &Budget,
) -> Result<Option<Vec<Natural>>> {
    let (zero, mover) = (vec![0; arity], rule.mover(budget));
    let is_idle = mover.admits(&zero)? && mover.options(&zero, &mut |_| Err(Stop::ENOUGH)).is_ok();
    Ok(is_idle.then(|| vec![Natural::ZERO; arity]))
}

/// Records the moves from `part`, of this `value`, to `target`, and returns whether they are all.
pub(super) fn moves_to(
    rule: &RuleEngine,
    law: &Assumption,
    part: &[Natural],
    [value, target]: [&Natural; 2],
    moves: &mut Moves,
) -> Result<bool> {
    let budget = moves.budget();
    // The winner is known, and a long look for moves must not lose it. A lower value has a move for sure.
    let may_try =
        |count: u64| law.tries.get().checked_sub(count).map(|left| law.tries.set(left)).is_some();
    if target > value && law.tries.get() < 4 * SHORT_RUN || !may_try(64) {
        return Ok(false);
    }
    let (runs, mut complete) = rule.runs(part, budget)?;
    if !may_try(64 * runs.len() as u64) {
        return Ok(false);
    }
    let (mut seen, idle) = (hashbrown::HashSet::new(), idle_part(rule, part.len(), budget)?);
    let short = if law.formula.quick.is_some() { RUN_ENDS } else { SHORT_RUN };
    for run in &runs {
        let indices = match u64::try_from(&run.len) {
            Ok(len) if len <= short => (0..len).map(IBig::from).collect(),
            _ => {
                complete = false;
                likely(law, run, part, [value, target], budget)?
            }
        };

        for index in indices {
            // Moves that cannot all be counted are worth finding only to be listed.
            if !complete && !moves.wants_more() || !may_try(1) {
                return Ok(false);
            }
            moves.weigh()?;
            let left = run.at(&index);
            let Some(left_value) = law.of_sum(left.chunks(part.len()), budget)? else {
                complete = false;
                continue;
            };
            let mut parts: Vec<Vec<Natural>> = left
                .chunks(part.len())
                .map(|part| part.iter().map(|x| x.unsigned_abs()).collect())
                .collect();
            parts.sort();
            if left_value == *target
                && parts.iter().all(|part| rule.check_large(part).is_ok())
                && seen.insert(Vec::from_iter(
                    parts.iter().filter(|&part| Some(part) != idle.as_ref()).cloned(),
                ))
            {
                moves.push(parts.concat());
            }
        }
    }
    Ok(complete)
}

/// The indices in a long run at which a move to `target` is likely.
fn likely(
    law: &Assumption,
    run: &MoveRun,
    part: &[Natural],
    [value, target]: [&Natural; 2],
    budget: &Budget,
) -> Result<Vec<IBig>> {
    let last = IBig::from(&run.len - 1u8);
    if law.formula.quick.is_some() {
        // Each try of a descent is slow, and its moves to a value lie nowhere in particular.
        return Ok(Vec::new());
    }
    let mut indices: Vec<IBig> = (0..RUN_ENDS).flat_map(|at| [at.into(), &last - at]).collect();
    // Where the law is a xor, a multiple or near a heap's own size, the heap to aim at is known.
    let change = value ^ target;
    let scales = law.parameters.iter().copied().chain(1..=8).map(IBig::from);
    let mut goals: Vec<IBig> = scales.map(|scale| scale * target).collect();
    for shift in 0..3u8 {
        let sum = part.iter().fold(Natural::ZERO, |sum, heap| sum ^ (heap + shift));
        goals.extend(part.iter().flat_map(|heap| {
            [&change, &sum].map(|flip| IBig::from((heap + shift) ^ flip) - shift)
        }));
    }
    let moving = || run.first.iter().zip(&run.step).filter(|(_, step)| !step.is_zero());
    for (first, step) in moving() {
        indices.extend(goals.iter().map(|goal| (goal - first) / step));
    }
    // Where it compares two sides, halving finds where they cross.
    let may_cross = run.first.len() == part.len() && law.formula.term.is_condition();
    for node in law.formula.term.nodes().into_iter().filter(|_| may_cross) {
        let Kind::Binary(Binary::Equal | Binary::Less | Binary::LessOrEqual, sides) = &node.kind
        else {
            continue;
        };
        let test = sides[0].clone().op(Binary::Less, sides[1].clone());
        let side = |index: &IBig| test.evaluate(&law.arguments(&run.at(index)), budget);
        let mut marks: Vec<IBig> = indices
            .iter()
            .filter(|index| (IBig::ZERO..=last.clone()).contains(index))
            .cloned()
            .collect();
        marks.extend((0..=16u8).map(|at| &last * at / 16u8));
        for (first, step) in moving() {
            marks.extend(
                run.first
                    .iter()
                    .map(|other| ((other - first) / step).clamp(IBig::ZERO, last.clone())),
            );
        }
        marks.sort();
        for pair in marks.windows(2).take(2048) {
            let (mut low, mut high, below) = (pair[0].clone(), pair[1].clone(), side(&pair[0])?);
            while &high - &low > IBig::ONE && side(&high)? != below {
                budget.check(phrase!(unit_moves), 0)?;
                let middle: IBig = (&low + &high) / 2u8;
                if side(&middle)? == below { low = middle } else { high = middle }
            }
            indices.extend((&high - &low == IBig::ONE).then_some(low));
        }
    }
    let mut near: Vec<IBig> =
        indices.iter().flat_map(|index| (-3..=3).map(move |by| index + by)).collect();
    near.retain(|index| IBig::ZERO <= *index && *index <= last);
    near.sort();
    near.dedup();
    Ok(near)
}
