//! Induction on a formula, in which a remainder by a parameter is one more number of the position.
//!
//! No automaton can find `x % p`, but one can follow it: a move that changes x by a few p at most
//! changes the remainder by a linear amount.

use super::automaton::{Automaton, Logic, beyond};
use super::compile::{Branch, Case, Compiler, MoveRelations, fold};
use super::measure::Measure;
use super::stated::{Decision, Stated, point, provided, refused, too_far};
use crate::base::Result;
use crate::lang::{Binary, Expr, Kind, Rule};
use crate::math::show;

/// A move may change x by this many times p, and a remainder is known where x is as small.
const NEAR: i64 = 3;
const MOST_RESIDUES: usize = 3;
/// How many flaws at positions with the wrong remainders are passed over.
const MOST_UNREAL: usize = 12;

/// `x % modulus` where x is near 0, and elsewhere `far`.
fn reduced(x: &Expr, modulus: &Expr, far: Expr) -> Expr {
    let multiple = |times: i64| modulus.clone().op(Binary::Multiply, times);
    let near = (-NEAR..=NEAR).rfold(far.clone(), |rest, times| {
        x.clone().below(multiple(times + 1)).choose(x.clone() - multiple(times), rest)
    });
    x.clone().below(multiple(-NEAR)).choose(far, near)
}

impl MoveRelations {
    /// The same game with one more number, which follows `x % modulus`. It may start as any number
    /// below the modulus, which no move may change.
    fn following(mut self, [x, modulus]: &[Expr; 2], logic: &Logic) -> Result<Self> {
        let (width, residue) = (self.position.len(), Expr::slot(self.position.len()));
        self.position.push(width);
        let (numbers, wider) = (self.numbers(), logic.and(&self.domain, &logic.all(vec![width])?)?);
        let is_residue =
            provided(Expr::from(0).below(modulus.clone()), residue.clone().below(modulus.clone()));
        let mut moves =
            self.within(Compiler::new(logic, &numbers).truth(&is_residue, &wider)?, logic)?;

        // The slots hold the position and its residue, and then the part.
        let moved = residue + x.renumbered(&|slot| slot + width + 1) - x.clone();
        let followed = reduced(&moved, modulus, refused());
        let mut branches = Vec::new();
        for branch in moves.branches {
            let parts: Vec<usize> = (0..branch.parts.len()).collect();
            branches.extend(fold(branch, &parts, |branch, &at| {
                let slots = [&numbers[..], &branch.parts[at].numbers].concat();
                let extend = |Case { when, value }| {
                    let mut longer = Branch { when, ..branch.clone() };
                    longer.parts[at].numbers.push(value);
                    longer
                };
                let cases = Compiler::new(logic, &slots).number(&followed, &branch.when)?;
                Ok(cases.into_iter().map(extend).collect())
            })?);
        }
        moves.branches = branches;
        Ok(moves)
    }
}

/// The operands of an innermost remainder by something that only parameters decide.
fn residue_in(term: &Expr, arity: usize, parameters: usize, width: usize) -> Option<[Expr; 2]> {
    let inner = term.kind.children().find_map(|child| residue_in(child, arity, parameters, width));
    inner.or_else(|| {
        let Kind::Binary(Binary::Remainder, both) = &term.kind else { return None };
        let (of_parameters, read) = (((1 << parameters) - 1) << arity, both[1].slots);
        (read != 0 && read & !of_parameters == 0 && term.slots >> width == 0)
            .then(|| (**both).clone())
    })
}

impl Stated {
    /// Decides it of `rule`, which is [opened](Rule::opened) in so many `parameters`, by taking it
    /// for true of the options.
    pub fn by_induction(
        &self,
        rule: &Rule,
        parameters: usize,
        logic: &Logic,
    ) -> Result<Decision<Measure>> {
        if (0..rule.arity).any(|slot| self.domain.reads(slot)) {
            return Err(beyond(say!(formula_omits_positions)));
        }
        let moves = MoveRelations::of(rule, parameters, None, logic)?;
        let real = moves.clone().within(self.region(&moves, logic)?, logic)?;
        let (mut moves, mut stated, mut residues) = (real.clone(), self.clone(), Vec::new());
        while residues.len() < MOST_RESIDUES
            && let Some(both) =
                residue_in(&stated.term, rule.arity, parameters, moves.position.len())
        {
            let old = Expr::from(Kind::Binary(Binary::Remainder, Box::new(both.clone())));
            let new = self.of_natural(&both[0], Expr::slot(moves.position.len()));
            (stated.term, moves) =
                (stated.term.replaced(&old, &new), moves.following(&both, logic)?);
            residues.push(both);
        }
        let said = stated.relation(&moves, None, logic)?;
        let measure =
            real.measure(logic, rule.arity)?.ok_or_else(|| beyond(MoveRelations::ENDLESS))?;
        let due = moves.due(logic, self.goal, &said)?;
        let (numbers, width) = (moves.numbers(), real.position.len());
        let mut flaws =
            logic.and(&moves.domain, &logic.keep(&logic.differ(&said, &due)?, &moves.position)?)?;
        for (slot, [x, modulus]) in (width..).zip(&residues) {
            let may_be_real = Expr::slot(slot).is(reduced(x, modulus, Expr::slot(slot)));
            flaws = Compiler::new(logic, &numbers).truth(&may_be_real, &flaws)?;
        }

        // Below the least flaw the formula is true, so there it is false.
        let mut passed = 0;
        while !flaws.is_empty() {
            let position = measure.least(&flaws, &numbers, logic)?.ok_or_else(too_far)?;
            if is_real(&position, &residues, logic)? {
                let truth = self.truth_at(&position, &due, logic)?;
                return Ok(Decision::Fails { position: position[..width].into(), truth });
            } else if passed == MOST_UNREAL {
                return Err(beyond(say!(
                    step_fails_for_a_remainder,
                    position = show(&position[..width])
                )));
            }
            (flaws, passed) = (logic.and_not(&flaws, &point(&position, logic)?)?, passed + 1);
        }
        Ok(Decision::Holds(measure))
    }
}

/// Whether the last numbers of `position` are the remainders that they stand for.
fn is_real(position: &[i64], residues: &[[Expr; 2]], logic: &Logic) -> Result<bool> {
    let (numbers, mut real): (Vec<_>, Automaton) =
        (position.iter().map(|&number| number.into()).collect(), logic.all(Vec::new())?);
    for (slot, both) in (position.len() - residues.len()..).zip(residues) {
        let remainder = Expr::from(Kind::Binary(Binary::Remainder, Box::new(both.clone())));
        real = Compiler::new(logic, &numbers).truth(&remainder.is(Expr::slot(slot)), &real)?;
    }
    Ok(!real.is_empty())
}
