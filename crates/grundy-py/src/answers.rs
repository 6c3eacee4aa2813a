//! A function for each question of the command line.

use std::collections::HashMap;
use std::fs::File;

use grundy::{
    Budget, BuiltIn, Certificate, CountQuery, Entry, Judge, LawQuery, Locale, Message, Natural,
    Notation, Position, Query, Result, Ruleset, TableQuery, parse_number, say,
};
use grundy_cli::Plot;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use serde_json::json;

use crate::quotient::Quotient;
use crate::work::{Call, Limits, raise};

pub fn json(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default()
}

/// What a game's text or file leaves open: its parameters, and the layout of a graph.
#[derive(Default, FromPyObject)]
pub struct Settings(Vec<String>, Option<String>);

impl Settings {
    pub fn notation(&self, budget: &Budget) -> Result<Notation<'static>> {
        let notation = Notation::new().files(|path| File::open(path)).budget(budget.clone());
        self.0.iter().try_fold(notation.layout(self.1.as_deref())?, |notation, setting| {
            notation.set(setting)
        })
    }

    fn position(&self, words: &[String], call: &mut Call) -> Result<Position> {
        let position = self.notation(&call.reading)?.position(words)?;
        call.warnings.extend(position.warnings_in(call.locale));
        Ok(position)
    }
}

/// A game's text, and the settings of its parameters.
#[derive(FromPyObject)]
pub struct Game(String, Vec<String>);

impl Game {
    /// The game of a table up to `upto`.
    pub fn ruleset(&self, upto: Option<u64>, call: &mut Call) -> Result<Ruleset> {
        let game = Settings(self.1.clone(), None).notation(&call.reading)?.game(&self.0)?;
        call.warnings.extend(game.warnings_in(upto, call.locale));
        Ok(game)
    }
}

#[derive(FromPyObject)]
pub struct LawTerms(bool, bool, Option<String>, Option<u64>, Option<usize>);

impl LawTerms {
    fn query(&self, budget: Budget) -> LawQuery {
        let Self(losing, misere, start, upto, length) = self;
        let query = LawQuery::new().losing(*losing).misere(*misere).budget(budget);
        query.start(start.as_deref()).upto(*upto).length(*length)
    }
}

/// Python's own conversions are quadratic, and refuse long numbers.
#[pyfunction]
pub fn to_decimal(bytes: &[u8]) -> String {
    Natural::from_le_bytes(bytes).to_string()
}

#[pyfunction]
pub fn from_decimal(digits: &str) -> Option<Vec<u8>> {
    digits.parse::<Natural>().ok().map(|number| number.to_le_bytes().into())
}

#[pyfunction]
pub fn solve(
    py: Python,
    words: Vec<String>,
    settings: Settings,
    flags: (bool, bool, bool),
    moves: Option<usize>,
    limits: Limits,
) -> PyResult<String> {
    let (misere, conjecture, explain) = flags;
    let query = Query::new()
        .misere(misere)
        .conjecture(conjecture)
        .explain(explain)
        .moves(moves.unwrap_or(usize::MAX));
    limits.run(py, |call| {
        let verdict = query.budget(call.budget.clone()).solve(&settings.position(&words, call)?)?;
        Ok(json(verdict.in_locale(call.locale)))
    })
}

#[pyfunction]
pub fn starts(
    py: Python,
    game: &str,
    layout: Option<String>,
    misere: bool,
    limits: Limits,
) -> PyResult<String> {
    limits.run(py, |call| {
        let game = Settings(Vec::new(), layout).notation(&call.reading)?.game(game)?;
        call.warnings.extend(game.warnings_in(None, call.locale));
        Query::new().misere(misere).budget(call.budget.clone()).solve_all_starts(&game).map(json)
    })
}

/// The first legal moves, or with `best`, the one of perfect play.
#[pyfunction]
pub fn moves(
    py: Python,
    words: Vec<String>,
    settings: Settings,
    flags: (bool, bool),
    most: usize,
    limits: Limits,
) -> PyResult<String> {
    let (best, misere) = flags;
    limits.run(py, |call| {
        let position = settings.position(&words, call)?;
        let moves = match best {
            true => Vec::from_iter(
                Query::new().misere(misere).budget(call.budget.clone()).best_move(&position)?,
            ),
            false => position.moves(most, &call.budget)?,
        };
        Ok(json(Vec::from_iter(moves.into_iter().map(|option| option.in_locale(call.locale)))))
    })
}

/// The arity; the entries as 64-bit integers, or with `losing` as bytes; and the positions, if they hold lists.
#[pyfunction]
pub fn table(
    py: Python,
    game: Game,
    bounds: (u64, Option<usize>),
    losing: bool,
    misere: bool,
    limits: Limits,
) -> PyResult<(usize, Bound<PyByteArray>, Option<String>)> {
    let (upto, length) = bounds;
    let (width, memory) =
        (if losing { 1 } else { 8 }, limits.memory.unwrap_or(Budget::DEFAULT_MEMORY));
    let table = limits.run(py, |call| {
        let mut table = TableQuery::new()
            .winners_only(losing)
            .misere(misere)
            .length(length)
            .budget(call.budget.clone())
            .start(&game.ruleset(Some(upto), call)?, upto)?;
        if table.size().saturating_mul(width) > memory {
            return Err(grundy::Error::new(
                grundy::ErrorKind::Memory,
                say!(array_too_large, count = table.size()),
            ));
        }
        while table.grow()? {}
        Ok(table)
    })?;
    let array = PyByteArray::new_with(py, (table.size() * width) as usize, |bytes| {
        for (cell, entry) in bytes.chunks_mut(width as usize).zip(table.entries(0..table.size())) {
            let number = match entry {
                _ if losing => entry.is_losing().into(),
                Entry::Value(value) => value as i64,
                Entry::Win => -1,
                Entry::Draw => -2,
                _ => -3,
            };
            cell.copy_from_slice(&number.to_le_bytes()[..cell.len()]);
        }
        Ok(())
    })?;
    let fields = (0..table.size()).map(|index| table.fields(index));
    let labels = table.has_lists().then(|| json(fields.collect::<Vec<_>>()));
    Ok((table.arity(), array, labels))
}

/// A table's picture as SVG and as PNG.
#[pyfunction]
pub fn plot(
    py: Python,
    game: Game,
    upto: u64,
    losing: bool,
    misere: bool,
    limits: Limits,
) -> PyResult<(String, Vec<u8>)> {
    limits.run(py, |call| {
        let game = game.ruleset(Some(upto), call)?;
        Plot::check(&game)?;
        let query = TableQuery::new().winners_only(losing).misere(misere);
        let table = query.budget(call.budget.clone()).compute(&game, upto)?;
        let plot = Plot::new(&game, &table, losing);
        let drawn = plot.svg(call.locale).and_then(|svg| Ok((svg, plot.png()?)));
        drawn.map_err(|error| grundy::Error::failed(say!(plot_not_drawn), error))
    })
}

/// A table's summary, or with `genus`, the genus of each position.
#[pyfunction]
pub fn table_facts(
    py: Python,
    game: Game,
    bounds: (u64, Option<usize>),
    genus: bool,
    limits: Limits,
) -> PyResult<String> {
    let (upto, length) = bounds;
    limits.run(py, |call| {
        let table = TableQuery::new()
            .genus(genus)
            .length(length)
            .budget(call.budget.clone())
            .compute(&game.ruleset(Some(upto), call)?, upto)?;
        let genera =
            (0..table.size()).map(|index| table.genus(index).map(|genus| genus.to_string()));
        if genus { Ok(json(genera.collect::<Vec<_>>())) } else { table.summary().map(json) }
    })
}

#[pyclass(frozen, module = "grundy._native")]
pub struct Law(grundy::Law, Locale);

impl Law {
    fn new(law: grundy::Law, locale: Locale) -> Self {
        Self(law.in_locale(locale), locale)
    }

    fn raise(&self, error: grundy::Error) -> PyErr {
        raise(error.in_locale(self.1))
    }
}

#[pymethods]
impl Law {
    fn json(&self) -> String {
        json(&self.0)
    }

    fn arguments(&self) -> Vec<String> {
        self.0.arguments()
    }

    fn free_parameters(&self) -> Vec<String> {
        self.0.free_parameters().into()
    }

    fn quotient(&self) -> Option<Quotient> {
        self.0.quotient().cloned().map(Quotient)
    }

    fn takes_list(&self, argument: usize) -> bool {
        self.0.takes_list(argument)
    }

    fn evaluate(
        &self,
        py: Python,
        arguments: Vec<Vec<String>>,
        limits: Limits,
    ) -> PyResult<String> {
        let numbers = |words: &Vec<String>| words.iter().map(|word| parse_number(word)).collect();
        let arguments =
            arguments.iter().map(numbers).collect::<Result<Vec<Vec<_>>>>().map_err(raise)?;
        limits.run(py, |call| {
            self.0.evaluate_lists(&arguments, &call.budget).map(|value| value.to_string())
        })
    }

    fn emit(&self, language: &str) -> PyResult<String> {
        language
            .parse()
            .and_then(|language| self.0.emit(language))
            .map_err(|error| self.raise(error))
    }

    fn certificate(&self) -> PyResult<String> {
        self.0.certificate().map(ToString::to_string).map_err(|error| self.raise(error))
    }
}

#[pyfunction]
pub fn law(py: Python, game: Game, terms: LawTerms, limits: Limits) -> PyResult<Law> {
    limits.run(py, |call| {
        terms
            .query(call.budget.clone())
            .find(&game.ruleset(terms.3, call)?)
            .map(|law| Law::new(law, call.locale))
    })
}

#[pyfunction]
pub fn law_from(
    py: Python,
    text: &[u8],
    terms: (bool, bool, Option<String>, Option<String>),
    limits: Limits,
) -> PyResult<Law> {
    let (losing, misere, layout, column) = terms;
    let query = LawQuery::new().losing(losing).misere(misere);
    let query = query.layout(layout.as_deref()).column(column.as_deref());
    limits.run(py, |call| {
        query.budget(call.budget.clone()).find_in(text).map(|law| Law::new(law, call.locale))
    })
}

#[pyfunction]
pub fn check(
    py: Python,
    game: Game,
    formula: &str,
    terms: LawTerms,
    limits: Limits,
) -> PyResult<String> {
    limits.run(py, |call| {
        terms
            .query(call.budget.clone())
            .check(&game.ruleset(terms.3, call)?, formula)
            .map(|report| json(report.in_locale(call.locale)))
    })
}

#[pyfunction]
pub fn verify(py: Python, certificate: &[u8], limits: Limits) -> PyResult<String> {
    limits.run(py, |call| {
        Certificate::read(certificate)?
            .verify(&call.budget)
            .map(|found| json(found.in_locale(call.locale)))
    })
}

/// The ranges, and any start, condition, sum and modulus.
type CountTexts = (String, Option<String>, Option<String>, Option<String>, Option<String>);

#[pyfunction]
pub fn count(
    py: Python,
    game: Game,
    texts: CountTexts,
    terms: (Option<u64>, bool, bool, bool),
    limits: Limits,
) -> PyResult<String> {
    let ((ranges, start, condition, sum, modulus), (heaps, winning, misere, conjecture)) =
        (texts, terms);
    limits.run(py, |call| {
        let query = CountQuery::over(&ranges)
            .heaps(heaps)
            .start(start.as_deref())
            .condition(condition.as_deref())
            .sum(sum.as_deref());
        let query = query
            .winning(winning)
            .misere(misere)
            .conjecture(conjecture)
            .budget(call.budget.clone());
        let query = modulus
            .as_deref()
            .map(parse_number)
            .transpose()?
            .into_iter()
            .fold(query, CountQuery::modulo);
        query.tally(&game.ruleset(None, call)?).map(|found| json(found.in_locale(call.locale)))
    })
}

#[pyfunction]
pub fn games(lang: &str) -> String {
    let games = BuiltIn::all().map(|game| game.in_locale(lang.parse().unwrap_or_default()));
    json(
        json!({ "games": games.collect::<Vec<_>>(), "formats": Judge::formats().collect::<Vec<_>>() }),
    )
}

/// The tag of the language that `name` means.
#[pyfunction]
pub fn language(name: &str) -> PyResult<&'static str> {
    name.parse().map(Locale::tag).map_err(raise)
}

#[pyfunction]
pub fn say(id: &str, lang: &str, arguments: HashMap<String, String>) -> String {
    let arguments: Vec<_> = arguments.iter().map(|(name, text)| (&name[..], text.into())).collect();
    Message::filled(id, &arguments).text(lang.parse().unwrap_or_default()).into()
}
