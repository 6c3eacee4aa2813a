//! From a game to a conjecture: which table to guess from, and what to settle for.

use dashu_int::IBig;

use super::fitting::{Scope, Target, fitted, from_data};
use super::runs;
use crate::base::{ErrorKind, Result};
use crate::catalog::Ruleset;
use crate::game::Certainty;
use crate::lang::formula::Formula;
use crate::law::form::Form;
use crate::law::guess::Sample;
use crate::law::samples::Data;
use crate::law::{Law, LawQuery};

/// A parameter that is set above this might show only past the end of any table, of numbers or of lists.
const LARGEST_SEEN: i64 = 100;
const LARGEST_SEEN_IN_LISTS: i64 = 4;
/// So might a number above this that a rule on lists spells out.
const LARGEST_LITERAL: i64 = 6;
/// Up to this one, the rule's own table is tried first.
const LARGEST_NEAR: i64 = 16;

/// The conjecture for `game`.
pub(crate) fn conjecture(game: &Ruleset, query: &LawQuery) -> Result<Law> {
    if !game.is_rule() {
        game.engine().check_table()?;
    }
    let is_drawn = game.schema().is_some_and(|schema| !schema.is_grid) && query.start.is_none();
    let literals = game
        .rule()
        .filter(|_| is_drawn)
        .map_or(Vec::new(), |rule| rule.literals_above(LARGEST_LITERAL));
    let is_far = literals.last().is_some_and(|&literal| literal > LARGEST_NEAR);
    let freed = |now: bool| if now { with_literals_free(game, &literals, query) } else { Ok(None) };
    if let Some(law) = freed(is_far)? {
        return Ok(law);
    }
    let is_searched = is_drawn && (query.misere || game.after_a_move().inner().is_none());
    let largest = if is_searched { LARGEST_SEEN_IN_LISTS } else { LARGEST_SEEN };
    let law = with_parameters_free(
        game,
        largest,
        &LawQuery { literal: literals.last().copied(), ..query.clone() },
    )?;
    let law = freed(!is_far && law.certainty() == Certainty::Unknown)?.unwrap_or(law);
    let Some(heap) = game
        .of_members()
        .filter(|_| law.certainty() == Certainty::Unknown && is_drawn && !query.misere)
    else {
        return Ok(law);
    };
    // A recurrence cannot stand within a xor, and is stated beside it.
    let own = conjecture(heap, &query.clone().losing(false).length(None))?;
    let statement = say!(law_of_members, law = own.statement);
    Ok(if own.formula().is_some() && !own.is_losing { Law { statement, ..own } } else { law })
}

/// The parameters that are not set, or are set above `largest`.
fn free_above(game: &Ruleset, largest: i64, query: &LawQuery) -> Vec<String> {
    let free = game
        .parameters()
        .into_iter()
        .filter(|(_, value)| value.is_none_or(|value| value > largest));
    query.start_parameters.iter().cloned().chain(free.map(|(name, _)| name)).collect()
}

/// Where the game's own parameters give no law, it is one for all parameters from 1 up.
fn with_parameters_free(game: &Ruleset, largest: i64, query: &LawQuery) -> Result<Law> {
    let (free, all) = (free_above(game, largest, query), free_above(game, 0, query));
    let law = from_game(game, &free, query)?;
    if is_contradicted(&law, game, &free, query) {
        return from_game(game, &[], query);
    }
    let is_open = law.certainty() == Certainty::Unknown && all != free && all.len() <= 3;
    Ok(is_open.then(|| if_any(from_game(game, &all, query))).transpose()?.flatten().unwrap_or(law))
}

/// Whether a law for small values of the `free` parameters fails on the table of the values that they
/// are set to. A number in the rule may come into play only there.
fn is_contradicted(law: &Law, game: &Ruleset, free: &[String], query: &LawQuery) -> bool {
    let set = game.parameters();
    let value = |name: &String| set.iter().find(|(known, _)| known == name)?.1;
    let has_literal =
        game.rule().is_some_and(|rule| !rule.literals_above(LARGEST_LITERAL).is_empty());
    let is_tested = |formula: &&Formula| {
        let is_plain = formula.lists.is_none() && !formula.term.is_recurrence();
        has_literal && is_plain && !free.is_empty() && formula.parameters() == free.len()
    };
    let values: Option<Vec<i64>> = free.iter().map(value).collect();
    let Some((formula, values)) = law.formula().filter(is_tested).zip(values) else { return false };
    let (budget, is_losing) = (&query.budget, formula.term.is_condition());
    let fails = |sample: &Sample| {
        let arguments: Vec<IBig> =
            sample.variables.iter().chain(&values).map(|&x| x.into()).collect();
        let value = if is_losing { (sample.value == 0).into() } else { sample.value };
        value >= 0
            && formula.covers(&arguments, budget).unwrap_or(false)
            && matches!(formula.value(formula.quickest(), &arguments, budget), Ok(Some(said)) if said != value.into())
    };
    Data::for_a_law(game, &[], query, is_losing).is_ok_and(|data| data.samples.iter().any(fails))
}

/// Other values of a parameter may make no sense, so a failure to find a law for them is no news.
fn if_any(found: Result<Law>) -> Result<Option<Law>> {
    match found {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
        found => Ok(found.ok().filter(|law| law.certainty() != Certainty::Unknown)),
    }
}

/// The law of the rule with small numbers in place of `literals`, and then those put back in it.
fn with_literals_free(game: &Ruleset, literals: &[i64], query: &LawQuery) -> Result<Option<Law>> {
    let free = free_above(game, LARGEST_SEEN_IN_LISTS, query);
    let rule = game.rule().filter(|_| !literals.is_empty() && free.len() + literals.len() <= 2);
    let Some((rule, names)) = rule.and_then(|rule| rule.with_parameters_for(literals)) else {
        return Ok(None);
    };
    let Some(law) =
        if_any(from_game(&Ruleset::from_rule(rule), &[&free[..], &names].concat(), query))?
    else {
        return Ok(None);
    };
    let Some(formula) =
        law.formula().map(|formula| Formula::with_last_parameters(formula, literals))
    else {
        return Ok(None);
    };
    let numbers: Vec<String> = literals.iter().map(i64::to_string).collect();
    let note = say!(literals_were_freed, names = names.join(", "), numbers = numbers.join(", "));
    Ok(Some(
        Law { statement: formula.statement(query.losing), form: Form::Formula(formula), ..law }
            .noting(note),
    ))
}

fn from_game(game: &Ruleset, free: &[String], query: &LawQuery) -> Result<Law> {
    let table = |winners| Data::for_a_law(game, free, query, winners);
    let data = table(query.losing)?;
    if let Some(literal) = query
        .literal
        .filter(|&literal| data.lists.as_ref().is_some_and(|lists| lists.reach <= 2 * literal))
    {
        let basis = say!(literal_past_table, literal, range = data.range());
        return Ok(Law { basis, ..Law::unknown(data.bounds.0 as u64, data.summary) });
    } else if let Some(law) = runs::law(game, &data, query)? {
        return Ok(law);
    }
    let law = from_data(&data, query.losing, !query.losing, &query.budget)?;
    if law.certainty() == Certainty::Unknown
        && query.losing
        && !(query.misere && (game.has_lists() || query.start.is_some()))
        && let Ok(values) = table(false)
        && values.samples.iter().all(|sample| sample.value >= 0)
    {
        // The winners may have no simpler law than the values do.
        let of_values =
            fitted(&values, Target::Values, Scope::Thorough, &query.budget).ok().flatten();
        return Ok(of_values.map_or(law, Law::stated_for_losing));
    }
    Ok(law)
}
