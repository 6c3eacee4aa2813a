//! Sweeps and the command, with Dask as their cluster.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::{Budget, Error, ErrorKind, Result, Sweep, say};
use grundy_cli::Journal;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::answers::Settings;
use crate::work::{Limits, Thrown, raise};

/// Hands `finished` each line that the Python iterator `results` gives.
fn gather(
    results: PyResult<Bound<PyAny>>,
    keep: &dyn Fn(PyErr) -> Error,
    finished: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<()> {
    for line in results.and_then(|results| results.try_iter()).map_err(keep)? {
        finished(&line.and_then(|line| line.extract::<String>()).map_err(keep)?)?;
    }
    Ok(())
}

/// All the family's results. `cluster` turns a list of tasks into an iterator of results.
#[pyfunction]
pub fn sweep(
    py: Python,
    games: (String, Vec<String>),
    terms: (bool, bool, bool, Option<u64>),
    out: Option<PathBuf>,
    cluster: Option<Bound<PyAny>>,
    limits: Limits,
) -> PyResult<Vec<String>> {
    let ((family, ranges), (losing, misere, quotients, upto)) = (games, terms);
    let ranges: Vec<&str> = ranges.iter().map(String::as_str).collect();
    let locale = limits.locale();
    let raise = |error: Error| raise(error.in_locale(locale));
    let sweep = Settings::default()
        .notation(&limits.budget().time_limit(None))
        .and_then(|notation| Sweep::new(&family, &ranges, &notation))
        .map_err(raise)?;
    let sweep = sweep.losing(losing).misere(misere).limits(
        limits.time().unwrap_or(Sweep::DEFAULT_TIME),
        limits.memory.unwrap_or(Budget::DEFAULT_MEMORY),
    );
    let (mut sweep, mut lines) = (sweep.upto(upto).quotients(quotients), Vec::new());
    let mut journal = out
        .map(|path| Journal::open(&path, &mut sweep, |line| lines.push(line.into())))
        .transpose()
        .map_err(raise)?;
    let mut finished = |line: &str| {
        lines.push(line.into());
        journal.as_mut().map_or(Ok(()), |journal| journal.append(line))
    };
    match cluster {
        None => limits.without_time().run(py, |call| sweep.run(&call.budget, finished))?,
        Some(cluster) => {
            let (thrown, results) = (Thrown::default(), cluster.call1((sweep.tasks(),)));
            let mut record = |line: &str| if sweep.record(line)? { finished(line) } else { Ok(()) };
            gather(results, &|exception| thrown.keep(exception), &mut record)
                .map_err(|error| thrown.raise(error.in_locale(locale)))?;
        }
    }
    Ok(lines)
}

#[pyfunction]
pub fn sweep_task(py: Python, task: &str) -> PyResult<String> {
    py.detach(|| Sweep::work(task, &Budget::new())).map_err(raise)
}

#[pyfunction]
pub fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    let cluster =
        |address: Option<&str>, workers, tasks, finished: &mut dyn FnMut(&str) -> Result<()>| {
            Python::attach(|py| {
                let results = py.import("grundy._cluster").and_then(|module| {
                    module.call_method1("results_for_the_command", (tasks, address, workers))
                });
                let report =
                    |exception: PyErr| match exception.is_instance_of::<PyKeyboardInterrupt>(py) {
                        true => Error::new(ErrorKind::Cancelled, say!(interrupted)),
                        false => Error::new(ErrorKind::Input, exception.value(py).to_string()),
                    };
                gather(results, &report, finished)
            })
        };
    py.detach(|| grundy_cli::run(arguments, Some(&cluster)))
}
