//! Contest problems: their answers, tests and programs.

use std::ffi::OsString;

use grundy::{
    Budget, Judge, LawQuery, Locale, Message, ProblemFile, Result, Run, Stress, StressReport,
};
use pyo3::prelude::*;

use crate::answers::{Settings, json};
use crate::work::{Limits, Thrown, raise};

/// A game or a problem's name, with the lines that stand for those of its file.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Problem {
    game: String,
    settings: Settings,
    input: Option<String>,
    bounds: Option<String>,
    position: Option<String>,
    win: Option<String>,
    lose: Option<String>,
    draw: Option<String>,
    misere: bool,
    conjecture: bool,
}

impl Problem {
    fn stated(&self, budget: &Budget) -> Result<grundy::Problem> {
        let problem = grundy::Problem::new(&self.game, &self.settings.notation(budget)?)?;
        let problem = problem
            .input(self.input.as_deref())
            .bounds(self.bounds.as_deref())
            .position(self.position.as_deref());
        Ok(problem
            .win(self.win.as_deref())
            .lose(self.lose.as_deref())
            .draw(self.draw.as_deref())
            .misere(self.misere))
    }

    fn judge(&self, budget: &Budget) -> Result<Judge> {
        Ok(Judge::of(&self.stated(budget)?)?.conjecture(self.conjecture).budget(budget.clone()))
    }
}

fn texts<'a>(messages: impl IntoIterator<Item = &'a Message>, locale: Locale) -> Vec<String> {
    messages.into_iter().map(|message| message.text(locale).into()).collect()
}

#[pyfunction]
pub fn judge(py: Python, problem: Problem, input: &[u8], limits: Limits) -> PyResult<String> {
    limits.run(py, |call| {
        call.warnings.extend(texts(&problem.stated(&call.budget)?.warnings(), call.locale));
        let mut output = Vec::new();
        let report = problem.judge(&call.budget)?.run(input, &mut output)?;
        call.warnings.extend(report.in_locale(call.locale).warnings().to_vec());
        Ok(String::from_utf8_lossy(&output).into())
    })
}

#[pyfunction]
pub fn generate(py: Python, problem: Problem, seed: u64, limits: Limits) -> PyResult<String> {
    limits.run(py, |call| {
        let generated = problem.judge(&call.budget)?.generated(seed)?;
        call.warnings.extend(texts(generated.notes(), call.locale));
        Ok(generated.input().into())
    })
}

/// A failing input with the right output and the program's, and the warnings.
type Found = (Option<(String, String, String)>, Vec<String>);

fn found(report: &StressReport, locale: Locale) -> Found {
    let failure = report.failure().map(|failure| {
        let output = match failure.run() {
            Run::Finished(output) | Run::Crashed(output) => output,
            _ => "",
        };
        (failure.input().into(), failure.expected().into(), output.into())
    });
    let guess = report.failure().and_then(|failure| failure.conjecture());
    let guess = guess.map(|law| grundy::say!(failure_conjectured, law));
    (failure, texts(report.notes().iter().chain(&guess), locale))
}

#[pyfunction]
pub fn stress(
    problem: Problem,
    program: Bound<PyAny>,
    seed: u64,
    limits: Limits,
) -> PyResult<Found> {
    let thrown = Thrown::default();
    let run = |input: &str| {
        let output = program.call1((input,)).and_then(|output| output.extract());
        output.map(Run::Finished).map_err(|exception| thrown.keep(exception))
    };
    let report =
        problem.judge(&limits.budget()).and_then(|judge| Stress::new(judge).seed(seed).test(run));
    Ok(found(
        &report.map_err(|error| thrown.raise(error.in_locale(limits.locale())))?,
        limits.locale(),
    ))
}

/// The same for a command, whose first word may be a source file.
#[pyfunction]
pub fn stress_command(
    py: Python,
    problem: Problem,
    command: Vec<OsString>,
    seed: u64,
    limits: Limits,
) -> PyResult<Found> {
    limits.run(py, |call| {
        let (judge, program) =
            (problem.judge(&call.budget)?, grundy_cli::Program::new(command, None)?);
        Ok(found(&Stress::new(judge).seed(seed).test(|input| program.run(input))?, call.locale))
    })
}

#[pyfunction]
pub fn program(py: Python, problem: Problem, language: &str, limits: Limits) -> PyResult<String> {
    limits.run(py, |call| {
        let (problem, query) =
            (problem.stated(&call.reading)?, LawQuery::new().budget(call.budget.clone()));
        call.warnings.extend(texts(&problem.warnings(), call.locale));
        match problem.has_input() {
            true => Ok(problem.program(language.parse()?, &query, call.locale)?.code().into()),
            false => problem.function(
                &problem.law(&query)?.in_locale(call.locale),
                language.parse()?,
                &query,
            ),
        }
    })
}

/// The whole library, or the problem that has this `name`.
#[pyfunction]
pub fn problems(name: Option<&str>, lang: &str) -> PyResult<String> {
    let locale = lang.parse().unwrap_or_default();
    let files = match name {
        Some(name) => vec![ProblemFile::named(name).map_err(|e| raise(e.in_locale(locale)))?],
        None => ProblemFile::all().collect(),
    };
    Ok(json(Vec::from_iter(files.into_iter().map(|file| file.in_locale(locale)))))
}
