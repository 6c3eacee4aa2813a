//! Whether a guessed formula says just what a proved automaton does.

use super::arithmetic::{Case, not_linear};
use super::expression::Compiler;
use super::moves::MoveRelations;
use crate::base::Result;
use crate::lang::formula::Formula;
use crate::math::Linear;
use crate::proof::automaton::{Automaton, Logic};

/// `said` holds the losing positions, or the positions with their values.
pub(crate) fn is_same(
    formula: &Formula,
    said: &Automaton,
    moves: &MoveRelations,
    logic: &Logic,
) -> Result<bool> {
    Ok(logic.differ(said, &relation(formula, said, moves, logic)?)?.is_empty())
}

/// The formula on the tracks of `said`, which stands for any call of the formula to itself.
pub(crate) fn relation(
    formula: &Formula,
    said: &Automaton,
    moves: &MoveRelations,
    logic: &Logic,
) -> Result<Automaton> {
    let is_of_values = said.tracks.len() > formula.arity;
    if formula.names.len() > formula.arity
        || formula.quick.is_some()
        || formula.term.is_condition() == is_of_values
    {
        return Err(not_linear());
    }
    let slots: Vec<Linear> = moves.position.iter().map(|&var| Linear::var(var)).collect();
    let cases =
        Compiler { logic, slots: &slots, law: Some(said) }.number(&formula.term, &moves.domain)?;
    let mut stated = logic.none(said.tracks.clone())?;
    for Case { when, value } in cases {
        let goal = if is_of_values { Linear::var(moves.value()) } else { 1.into() };
        stated = logic.or(
            &stated,
            &logic.keep(&logic.and(&when, &logic.equal(&value, &goal)?)?, &said.tracks)?,
        )?;
    }
    Ok(stated)
}
