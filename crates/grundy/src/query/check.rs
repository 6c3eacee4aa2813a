//! A user's formula against the rule.

use super::solve::Query;
use crate::base::{Budget, Error, Locale, Message, Result};
use crate::catalog::{Move, Position, Ruleset};
use crate::lang::Statement;
use crate::law::{Data, LawQuery, Sample};
use crate::math::Natural;

/// The result of [`LawQuery::check`].
#[derive(Clone, Debug)]
pub struct CheckReport {
    range: Message,
    locale: Locale,
    positions: u64,
    counterexample: Option<Counterexample>,
}

/// The smallest position at which a formula is wrong.
#[derive(Clone, Debug)]
pub struct Counterexample {
    variables: Vec<(String, i64)>,
    explanation: Message,
    locale: Locale,
    shown_by: Option<Move>,
}

impl CheckReport {
    /// The same report, with its words in `locale`.
    #[must_use]
    pub fn in_locale(self, locale: Locale) -> Self {
        let counterexample = self.counterexample.map(|wrong| Counterexample {
            locale,
            shown_by: wrong.shown_by.map(|shown| shown.in_locale(locale)),
            ..wrong
        });
        Self { locale, counterexample, ..self }
    }

    /// The range that was checked, for people.
    pub fn range(&self) -> &str {
        self.range.text(self.locale)
    }

    /// How many positions are in it.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Where the formula first fails, if it does.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }
}

impl Counterexample {
    fn new(variables: Vec<(String, i64)>, explanation: Message, shown_by: Option<Move>) -> Self {
        Self { variables, explanation, shown_by, locale: Locale::ENGLISH }
    }

    /// The position's numbers and then the free parameters, each with its name.
    pub fn variables(&self) -> &[(String, i64)] {
        &self.variables
    }

    /// What the formula says there, and what is true.
    pub fn explanation(&self) -> &str {
        self.explanation.text(self.locale)
    }

    /// The move that refutes the formula, unless it is the lack of a move that does.
    pub fn shown_by(&self) -> Option<&Move> {
        self.shown_by.as_ref()
    }
}

/// `text`, or if it is one of the game's theorems in prose, the formula of that.
fn in_symbols(game: &Ruleset, text: &str, misere: bool) -> Result<String> {
    let theorems = [false, true].into_iter().filter_map(|losing| game.engine().known_law(losing));
    let cited = { theorems }.find(|law| {
        !misere && Locale::all().any(|locale| law.statement.words.text(locale) == text.trim())
    });
    let cause = match cited.map(|law| law.formula) {
        Some(Some(formula)) => return Ok(formula.statement(false).to_string()),
        Some(None)
            if Statement::parse(text, &game.variables(), game.arity(), &Budget::new()).is_err() =>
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
    /// Tests `formula`, an expression of the rule language in the game's names, on a table. It is
    /// the value, or if the query is about [losing](Self::losing) positions, true where they lose.
    /// It may have the words of a law, or be a law's whole [statement](crate::Law::statement).
    ///
    /// # Errors
    /// If the formula is malformed or has no value somewhere, or the budget runs out.
    pub fn check(&self, game: &Ruleset, formula: &str) -> Result<CheckReport> {
        if game.is_misere() && !self.misere {
            return self.clone().misere(true).check(game, formula);
        }
        let parameters = game.parameters();
        let free: Vec<String> = parameters
            .iter()
            .filter(|(_, value)| value.is_none())
            .map(|(name, _)| name.clone())
            .collect();
        let (fixed, values): (Vec<String>, Vec<i64>) =
            parameters.into_iter().filter_map(|(name, value)| Some((name, value?))).unzip();
        if self.start.is_some() {
            return Err(Error::input(say!(check_has_no_start)));
        }
        let formula = in_symbols(game, formula, self.misere)?;
        let names = [game.variables(), free.clone(), fixed].concat();
        let mut statement = Statement::parse(&formula, &names, game.arity(), &self.budget)?;
        let query = self.clone().losing(statement.is_losing.unwrap_or(self.losing));
        let mut data = Data::of_game(game, &free, &query, query.losing)?;
        data.samples.sort_by_cached_key(|sample| sample.variables.iter().sum::<i64>());
        let mut report = CheckReport {
            range: data.range(data.bounds),
            positions: data.samples.len() as u64,
            counterexample: None,
            locale: Locale::ENGLISH,
        };
        for sample in &data.samples {
            let (all, truth) = ([&sample.variables[..], &values].concat(), sample.value);
            let variables =
                || data.names.iter().cloned().zip(sample.variables.iter().copied()).collect();
            let is_right = |claim: i64| match query.losing {
                true => (claim != 0) == (truth == 0),
                false => claim == truth && claim >= 0,
            };
            report.counterexample = match statement.says(&all)? {
                Some((claim, _)) if !is_right(claim) => {
                    Some(query.refute(game, variables(), claim, truth)?)
                }
                Some((_, Some(is_draw))) if is_draw != (truth == Sample::DRAW) => {
                    let explanation = match is_draw {
                        true => say!(check_not_a_draw),
                        false => say!(check_a_draw),
                    };
                    Some(Counterexample::new(variables(), explanation, None))
                }
                said => {
                    report.positions -= u64::from(said.is_none());
                    None
                }
            };
            if report.counterexample.is_some() {
                break;
            }
            statement.learn(all, if query.losing { (truth == 0).into() } else { truth });
        }
        if report.positions == 0 && !data.samples.is_empty() {
            let cause = say!(nothing_checked, range = report.range);
            return Err(Error::input(cause).with_hint(say!(larger_upto)));
        }
        Ok(report)
    }

    fn refute(
        &self,
        game: &Ruleset,
        variables: Vec<(String, i64)>,
        claim: i64,
        truth: i64,
    ) -> Result<Counterexample> {
        let (numbers, parameters) = variables.split_at(game.arity());
        let game = game.with_parameters(parameters)?;
        let position = Position::new(game, numbers.iter().map(|(_, number)| *number as u64))?;
        // A move to an option of some value is a winning move beside a Nim heap of that size.
        let move_to = |value: i64| -> Result<Option<Move>> {
            let heap = Position::new(Ruleset::nim(), [Natural::from(value as u64)])?;
            let sum = if value == 0 { position.clone() } else { position.clone() + heap };
            let verdict = Query::new()
                .misere(self.misere)
                .moves(1)
                .budget(self.budget.without_time_limit())
                .solve(&sum)?;
            Ok(verdict
                .moves
                .into_iter()
                .find(|found| found.offset == 0)
                .map(|found| Move { from: position.clone(), ..found }))
        };
        let (explanation, shown_by) = match (self.losing, truth) {
            (true, 0) => (say!(check_loses), None),
            (true, _) => (say!(check_wins), move_to(0)?),
            (false, ..0) => (say!(check_infinite, claim), None),
            _ if self.misere => (say!(check_misere, claim, truth), None),
            _ if (0..truth).contains(&claim) => {
                (say!(check_too_low, claim, truth), move_to(claim)?)
            }
            _ => (say!(check_too_high, claim, truth), None),
        };
        Ok(Counterexample::new(variables, explanation, shown_by))
    }
}
