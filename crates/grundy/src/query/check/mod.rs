//! A user's formula against the rule.

mod report;

pub use report::{CheckReport, Counterexample};

use super::solve::Query;
use crate::base::{Budget, Error, ErrorKind, Locale, MILLION, Message, Result};
use crate::catalog::{Move, Position, Ruleset};
use crate::lang::formula::Formula;
use crate::lang::{Schema, Statement};
use crate::law::{Assertion, Data, LawQuery, Sample, first_line};
use crate::math::{Natural, show};
use crate::proof::automaton::beyond;
use crate::proof::{Decision, Goal};

/// The work of the look for a move that shows a fault.
const FOR_A_MOVE: u64 = 3000 * MILLION;

/// `text`, or if it is one of the game's theorems in prose, the formula of that.
fn in_symbols(game: &Ruleset, text: &str, misere: bool) -> Result<String> {
    let theorems = [false, true].into_iter().filter_map(|losing| game.engine().known_law(losing));
    let cited = { theorems }.find(|law| {
        !misere && Locale::all().any(|locale| law.statement.words.text(locale) == text.trim())
    });
    let cause = match cited.map(|law| law.formula) {
        Some(Some(formula)) => return Ok(formula.statement(false).to_string()),
        Some(None)
            if Statement::parse(
                text,
                &game.variables(),
                &Schema::tuple(game.arity()),
                &Budget::new(),
            )
            .is_err() =>
        {
            say!(theorem_in_words)
        }
        _ if Locale::all().any(|locale| text.contains(say!(names_an_automaton).text(locale))) => {
            say!(automaton_not_given)
        }
        _ => return Ok(text.into()),
    };
    Err(Error::input(cause).with_hint(say!(use_a_certificate)))
}

impl LawQuery {
    /// Tests `formula`, an expression of the rule language in the game's names, on a table, and
    /// then tries to prove it for all positions. It is the value, or if the query is about [losing](Self::losing) positions, true where they lose.
    /// It may have the words of a law, or be a law's whole [statement](crate::Law::statement).
    ///
    /// # Errors
    /// If the formula is malformed or has no value somewhere, or the budget runs out.
    pub fn check(&self, game: &Ruleset, formula: &str) -> Result<CheckReport> {
        if game.is_misere() && !self.misere {
            return self.clone().misere(true).check(game, formula);
        }
        let of_one = |locale| {
            formula.trim().strip_prefix(say!(law_of_members, law = "").text(locale).trim())
        };
        // In misère play the members' values do not add up.
        let heap = game.of_members().filter(|_| !self.misere);
        if let Some((heap, formula)) = heap.zip(Locale::all().find_map(of_one)) {
            return self.clone().length(None).check(heap, formula);
        }
        let (names, values) = Assertion::names(game, game.variables());
        let free = names[game.variables().len()..names.len() - values.len()].to_vec();
        if self.start.is_some() {
            return Err(Error::input(say!(check_has_no_start)));
        }
        let formula = in_symbols(game, formula, self.misere)?;
        let schema = game.schema().cloned().unwrap_or_else(|| Schema::tuple(game.arity()));
        let mut statement = Statement::parse(&formula, &names, &schema, &self.budget)?;
        let query = self.clone().losing(statement.is_losing.unwrap_or(self.losing));
        let mut data = Data::of_game(game, &free, &query, query.losing)?;
        let size = |numbers: &[i64]| (numbers.len(), numbers.iter().sum::<i64>());
        data.samples.sort_by_cached_key(|sample| size(&sample.variables));
        let mut report = CheckReport {
            range: match &data.domain {
                Some(domain) => say!(
                    both_hold,
                    first = data.range(),
                    second = Formula { names: data.names.clone(), ..Formula::new(&[], 0.into()) }
                        .words(domain)
                ),
                None => data.range(),
            },
            positions: data.samples.len() as u64,
            counterexample: None,
            free: free.clone(),
            basis: Message::default(),
            certificate: None,
            locale: Locale::ENGLISH,
        };
        // `None` if the formula does not speak of the position.
        let test = |statement: &Statement, variables: &[i64], truth: i64, is_refuted: bool| {
            let all = [variables, &values].concat();
            let (part, setting) = variables.split_at(variables.len() - free.len());
            let fields = schema.cut(part).map(|range| &part[range]);
            let members: Vec<&[i64]> = fields.chain(all[part.len()..].chunks(1)).collect();
            let wrong = |(explanation, shown_by)| {
                let named = data.names.iter().zip(&members).enumerate();
                let numbers = named.clone().filter(|(at, _)| schema.lists() >> at & 1 == 0);
                let shown = named.map(|(at, (name, members))| {
                    format!("{name} = {}", schema.of_field(at).show(members))
                });
                Counterexample {
                    variables: numbers
                        .map(|(_, (name, members))| (name.clone(), members[0]))
                        .collect(),
                    position: if schema.is_grid {
                        schema.show(part)
                    } else {
                        shown.collect::<Vec<_>>().join(", ")
                    },
                    explanation,
                    locale: Locale::ENGLISH,
                    shown_by,
                }
            };
            let is_right = |claim: i64| match query.losing {
                true => (claim != 0) == (truth == 0),
                false => claim == truth && claim >= 0,
            };
            let said = match statement.says(&members) {
                // A recurrence, or the formula's own arithmetic, may not reach as far as a proof does.
                Err(error) if is_refuted && error.kind() != ErrorKind::Cancelled => {
                    let explanation = match query.losing {
                        true if truth == 0 => say!(check_loses),
                        true => say!(check_wins),
                        false => say!(check_true_value, truth),
                    };
                    return Ok(Some(Some(wrong((explanation, None)))));
                }
                said => said?,
            };
            Ok::<_, Error>(Some(match said {
                Some((claim, _)) if !is_right(claim) => {
                    let parameters: Vec<_> =
                        free.iter().cloned().zip(setting.iter().copied()).collect();
                    let position = Position::new(
                        game.with_parameters(&parameters)?,
                        part.iter().map(|&x| x as u64),
                    )?;
                    Some(wrong(query.refute(&position, claim, truth)?))
                }
                Some((_, Some(is_draw))) if is_draw != (truth == Sample::DRAW) => {
                    let explanation = match is_draw {
                        true => say!(check_not_a_draw),
                        false => say!(check_a_draw),
                    };
                    Some(wrong((explanation, None)))
                }
                Some(_) => None,
                None => return Ok(None),
            }))
        };
        for &Sample { ref variables, value: truth, .. } in &data.samples {
            let tested = test(&statement, variables, truth, false)?;
            report.positions -= u64::from(tested.is_none());
            report.counterexample = tested.flatten();
            if report.counterexample.is_some() {
                break;
            }
            statement.learn(
                [variables, &values[..]].concat(),
                if query.losing { (truth == 0).into() } else { truth },
            );
        }
        if report.positions == 0 && !data.samples.is_empty() {
            let cause = say!(nothing_checked, range = report.range);
            return Err(Error::input(cause).with_hint(say!(larger_upto)));
        } else if report.counterexample.is_some() {
            return Ok(report);
        }
        match query
            .asserted(game, &formula)
            .and_then(|assertion| assertion.settle(Assertion::WORK, &self.budget))
        {
            Ok(Decision::Holds((basis, certificate))) => {
                let is_whole = statement.parts().0[0].as_number().is_some();
                report.basis = if is_whole { basis } else { say!(within_own_condition, basis) };
                report.certificate = Some(certificate);
            }
            Ok(Decision::Fails { position, truth }) => {
                report.counterexample = test(&statement, &position, truth, true)?.flatten();
                if report.counterexample.is_none() {
                    report.basis = say!(step_fails, position = show(&position));
                }
            }
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => report.basis = first_line(&error),
        }
        Ok(report)
    }

    fn asserted(&self, game: &Ruleset, formula: &str) -> Result<Assertion> {
        match self.misere && !self.losing || game.rule().is_some_and(|rule| rule.is_of_members) {
            true => Err(beyond(say!(no_proof_of_this_sort))),
            false => {
                Ok(Assertion::parse(game, None, Goal::new(self.losing, self.misere), formula)?.0)
            }
        }
    }

    /// What is true where the formula claims otherwise, and any move that shows it.
    fn refute(
        &self,
        position: &Position,
        claim: i64,
        truth: i64,
    ) -> Result<(Message, Option<Move>)> {
        // A move to an option of some value is a winning move beside a Nim heap of that size.
        let move_to = |value: i64| -> Result<Option<Move>> {
            let heap = Position::new(Ruleset::nim(), [Natural::from(value as u64)])?;
            let sum = if value == 0 { position.clone() } else { position.clone() + heap };
            let solve = |budget: &Budget| {
                Query::new().misere(self.misere).moves(1).budget(budget.clone()).solve(&sum)
            };
            let moves = match self.budget.without_time_limit().metered(FOR_A_MOVE, solve).0 {
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                verdict => verdict.map_or(Vec::new(), |verdict| verdict.moves),
            };
            Ok(moves
                .into_iter()
                .find(|found| found.spot == (0, 0))
                .map(|found| Move { from: position.clone(), ..found }))
        };
        Ok(match (self.losing, truth) {
            (true, 0) => (say!(check_loses), None),
            (true, _) => (say!(check_wins), move_to(0)?),
            (false, ..0) => (say!(check_infinite, claim), None),
            _ if self.misere => (say!(check_misere, claim, truth), None),
            _ if (0..truth).contains(&claim) => {
                (say!(check_too_low, claim, truth), move_to(claim)?)
            }
            _ => (say!(check_too_high, claim, truth), None),
        })
    }
}
