//! From a table to a conjecture: fit on its first part, and try the guess on all of it.

use crate::base::{Budget, ErrorKind, Result};
use crate::catalog::Ruleset;
use crate::game::Certainty;
use crate::lang::formula::Formula;
use crate::law::Law;
use crate::law::LawQuery;
use crate::law::form::Form;
use crate::law::guess::{Fit, Sample, guess};
use crate::law::samples::{Data, SAMPLE_BYTES};

/// The fewest samples that a law must meet without having seen them.
const LEAST_UNSEEN: usize = 8;
/// A parameter that is set above this might show only past the end of any table.
const LARGEST_SEEN: i64 = 100;

/// The conjecture for `game`. Where its own parameters give none, it is one for all parameters.
pub(crate) fn conjecture(game: &Ruleset, query: &LawQuery) -> Result<Law> {
    if !game.is_rule() {
        game.engine().check_table()?;
    }
    let parameters = game.parameters();
    let names = |all: bool| -> Vec<String> {
        let is_free = |value: &Option<i64>| value.is_none_or(|value| all || value > LARGEST_SEEN);
        let free = parameters.iter().filter(|(_, value)| is_free(value)).map(|(name, _)| name);
        query.start_parameters.iter().chain(free).cloned().collect()
    };
    let law = from_game(game, &names(false), query)?;
    if law.certainty() == Certainty::Unknown
        && names(true) != names(false)
        && names(true).len() <= 3
    {
        // Other values of a parameter may make no sense, so a failure here is no news.
        return match from_game(game, &names(true), query) {
            Ok(general) if general.certainty() != Certainty::Unknown => Ok(general),
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            _ => Ok(law),
        };
    }
    Ok(law)
}

fn from_game(game: &Ruleset, free: &[String], query: &LawQuery) -> Result<Law> {
    let table = |winners| Data::of_game(game, free, query, winners);
    let law = from_data(&table(query.losing)?, query.losing, !query.losing, &query.budget)?;
    if law.certainty() == Certainty::Unknown
        && query.losing
        && let Ok(values) = table(false)
        && values.samples.iter().all(|sample| sample.value >= 0)
    {
        // The winners may have no simpler law than the values do.
        let of_values = fitted(&values, Target::Values, &query.budget).ok().flatten();
        return Ok(of_values.map_or(law, Law::stated_for_losing));
    }
    Ok(law)
}

/// A law of the values, or with `losing`, of the losing positions. With `may_settle`, the second
/// will do for the first, unless it only says that the losing positions run out.
pub(crate) fn from_data(
    data: &Data,
    losing: bool,
    may_settle: bool,
    budget: &Budget,
) -> Result<Law> {
    let has_codes = data.samples.iter().any(|sample| sample.value < 0);
    let target = if losing || has_codes { Target::Losses } else { Target::Values };
    let search = || match fitted(data, target, budget)? {
        Some(law) if has_codes => with_draws(law, data, budget).map(Some),
        None if may_settle && !has_codes => Ok(fitted(data, Target::Losses, budget)?
            .filter(|law| law.period().is_none_or(|period| period.length > 1))
            .map(|law| law.noting(say!(no_law_of_values)))),
        law => Ok::<_, crate::base::Error>(law),
    };
    let stop = match search() {
        Ok(Some(law)) => return Ok(law),
        Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
        found => found.err(),
    };
    let basis = match data.samples.is_empty() {
        true => say!(where_leaves_nothing, range = data.range(data.bounds)),
        false => say!(no_known_law_fits, range = data.range(data.bounds)),
    };
    Ok(Law {
        basis,
        ..Law::unknown(
            data.bounds.0 as u64,
            data.summary.clone().filter(|_| !data.samples.is_empty()),
        )
    }
    .stopped_by(stop))
}

/// What a guess must give.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Values,
    Losses,
    Draws,
}

/// A law of losing positions, with what is known of the draws among the others.
fn with_draws(mut law: Law, data: &Data, budget: &Budget) -> Result<Law> {
    let draws = data.samples.iter().filter(|sample| sample.value == Sample::DRAW).count();
    let (statement, term) = if draws == 0 {
        return Ok(law);
    } else if draws == data.samples.len() {
        (say!(stated_all_draws), None)
    } else {
        let of_draws = match fitted(data, Target::Draws, budget) {
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            found => found.ok().flatten(),
        };
        let formula = of_draws.as_ref().and_then(|law| law.form.formula());
        let statement = match formula {
            Some(draws) => {
                say!(stated_draws, law = law.statement, draws = draws.words(&draws.term))
            }
            None => say!(stated_some_draws, law = law.statement),
        };
        (statement, formula.map(|formula| formula.term.clone()))
    };
    if let Form::Formula(formula) | Form::Period(_, Some(formula)) = &mut law.form {
        formula.draws = term.or(Some(1.into()));
    }
    Ok(Law { statement, ..law })
}

fn fitted(data: &Data, target: Target, budget: &Budget) -> Result<Option<Law>> {
    if data.lists.is_some() {
        return Ok(None);
    }
    let losing = target != Target::Values;
    let sample = |sample: &Sample| Sample {
        value: match target {
            Target::Values => sample.value,
            Target::Losses => (sample.value == 0).into(),
            Target::Draws => (sample.value == Sample::DRAW).into(),
        },
        ..sample.clone()
    };
    let samples: Vec<Sample> = data.samples.iter().map(sample).collect();
    let budget = &budget.after_input(samples.len() * SAMPLE_BYTES);
    let (largest, parameters) = data.bounds;
    // A short table cannot spare three quarters.
    let bounds =
        (if largest < 100 { largest / 2 } else { (largest / 4).min(1 << 13) }, parameters * 2 / 3);
    let is_seen = |sample: &&Sample| {
        let (position, parameters) = sample.variables.split_at(data.arity);
        position.iter().all(|&x| x <= bounds.0) && parameters.iter().all(|&x| x <= bounds.1)
    };
    let fit = Fit {
        arity: data.arity,
        losing,
        samples: samples.iter().filter(is_seen).collect(),
        budget,
    };
    if fit.samples.is_empty() || samples.len() < fit.samples.len() + LEAST_UNSEEN {
        return Ok(None);
    }
    Ok(guess(&fit, &samples)?.map(|guess| {
        let (names, domain) = (data.names.clone(), data.domain.clone());
        let formula = Formula {
            names,
            arity: data.arity,
            term: guess.term,
            quick: guess.quick,
            domain,
            draws: None,
        };
        let basis =
            say!(fitted_and_held, fitted = data.range(bounds), held = data.range(data.bounds));
        let statement = formula.statement(losing);
        Law::new(Form::new(guess.period, Some(formula)), statement, losing)
            .seen(largest as u64, basis)
    }))
}
