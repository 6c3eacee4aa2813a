//! What a formula states, as a relation.

use super::automaton::{Automaton, Logic, beyond};
use super::claim::Goal;
use super::compile::{Case, Compiler, MoveRelations, not_linear};
use crate::base::Result;
use crate::lang::{Binary, Expr, Kind};
use crate::math::Linear;

/// A formula in a position's fields, and then the free parameters.
#[derive(Clone)]
pub(crate) struct Stated {
    pub goal: Goal,
    /// The value, or what is not 0 just where a position loses.
    pub term: Expr,
    /// Where it is said to hold.
    pub domain: Expr,
    /// Whether it must also mean the same in emitted code. See [`Compiler::is_law`].
    pub is_law: bool,
}

/// What became of a formula.
pub(crate) enum Decision<T> {
    Holds(T),
    /// It is false at this position, whose free parameters come last. The truth is the value, or 1
    /// for any win.
    Fails {
        position: Vec<i64>,
        truth: i64,
    },
}

impl<T> Decision<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Decision<U> {
        match self {
            Self::Holds(proof) => Decision::Holds(change(proof)),
            Self::Fails { position, truth } => Decision::Fails { position, truth },
        }
    }
}

/// `then`, which has no translation unless `test` holds wherever it is worked out.
pub(super) fn provided(test: Expr, then: Expr) -> Expr {
    test.choose(then, Expr::from(Kind::Name(String::new())))
}

/// What has no translation wherever it is worked out.
pub(super) fn refused() -> Expr {
    provided(0.into(), 0.into())
}

impl Stated {
    fn compiler<'a>(&self, logic: &'a Logic, slots: &'a [Linear]) -> Compiler<'a> {
        Compiler { is_law: self.is_law, ..Compiler::new(logic, slots) }
    }

    /// The positions of `moves` that it speaks of.
    pub fn region(&self, moves: &MoveRelations, logic: &Logic) -> Result<Automaton> {
        let region = self.compiler(logic, &moves.numbers()).truth(&self.domain, &moves.domain)?;
        if region.is_empty() { Err(beyond(say!(speaks_of_nothing))) } else { Ok(region) }
    }

    /// The positions that it calls losing, or the positions with their values. `truth` stands for
    /// its calls to itself.
    pub fn relation(
        &self,
        moves: &MoveRelations,
        truth: Option<&Automaton>,
        logic: &Logic,
    ) -> Result<Automaton> {
        let (slots, tracks) = (moves.numbers(), moves.tracks(self.goal));
        let itself = truth.filter(|_| self.goal == Goal::Values && slots.len() == 1);
        let compiler = Compiler { itself, ..self.compiler(logic, &slots) };
        let (term, mut said) = (self.without_quotients(&self.term), logic.none(tracks.clone())?);
        if self.goal != Goal::Values {
            return logic.or(&said, &compiler.truth(&term, &moves.domain)?);
        }
        for Case { when, value } in compiler.number(&term, &moves.domain)? {
            let valued = logic.and(&when, &logic.equal(&value, &Linear::var(moves.value()))?)?;
            said = logic.or(&said, &logic.keep(&valued, &tracks)?)?;
        }
        Ok(said)
    }

    /// `x / d == c` is linear even where d is no constant.
    fn without_quotients(&self, term: &Expr) -> Expr {
        term.rewritten(&|node| {
            let Kind::Binary(Binary::Equal, sides) = &node.kind else { return None };
            let Kind::Binary(Binary::Divide, both) = &sides[0].kind else { return None };
            let times = sides[1]
                .as_number()
                .filter(|times| (0..64).contains(times) && both[1].as_number().is_none())?;
            let [x, divisor] = both.each_ref().map(|side| self.without_quotients(side));
            let multiple = |times: i64| divisor.clone().op(Binary::Multiply, times);
            let fits = multiple(times)
                .at_most(x.clone())
                .op(Binary::And, x.clone().below(multiple(times + 1)));
            Some(provided(Expr::from(0).below(divisor), self.of_natural(&x, fits)))
        })
    }

    /// `result`, which stands for a quotient or a remainder of `x`.
    pub(super) fn of_natural(&self, x: &Expr, result: Expr) -> Expr {
        if self.is_law { provided(Expr::from(0).at_most(x.clone()), result) } else { result }
    }

    /// Holds it to `truth`, which is known for the positions of `moves`.
    pub fn against(
        &self,
        truth: &Automaton,
        moves: &MoveRelations,
        logic: &Logic,
    ) -> Result<Decision<()>> {
        let moves = moves.clone().within(self.region(moves, logic)?, logic)?;
        let differences = logic.differ(&self.relation(&moves, Some(truth), logic)?, truth)?;
        let wrong = logic.and(&moves.domain, &logic.keep(&differences, &moves.position)?)?;
        if wrong.is_empty() {
            return Ok(Decision::Holds(()));
        }
        let position =
            super::Measure::sum(moves.position.len()).least(&wrong, &moves.numbers(), logic)?;
        let position = position.ok_or_else(too_far)?;
        Ok(Decision::Fails { truth: self.truth_at(&position, truth, logic)?, position })
    }

    /// What `truth` says of `position`: its value, or 1 for any win.
    pub(super) fn truth_at(
        &self,
        position: &[i64],
        truth: &Automaton,
        logic: &Logic,
    ) -> Result<i64> {
        let there = logic.and(truth, &point(position, logic)?)?;
        match (logic.example(&there)?, self.goal) {
            (Some(found), Goal::Values) => {
                i64::try_from(&found[position.len()]).map_err(|_| too_far())
            }
            (None, Goal::Values) => Err(not_linear()),
            (found, _) => Ok(found.is_none().into()),
        }
    }
}

pub(super) fn point(position: &[i64], logic: &Logic) -> Result<Automaton> {
    position.iter().enumerate().try_fold(logic.all(Vec::new())?, |so_far, (var, &number)| {
        logic.and(&so_far, &logic.equal(&Linear::var(var), &number.into())?)
    })
}

pub(super) fn too_far() -> crate::base::Error {
    beyond(say!(fails_past_64_bits))
}
