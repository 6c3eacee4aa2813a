//! Runs the library without the GIL, while the calling thread hears of progress and of Ctrl-C.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use grundy::{Budget, Error, ErrorKind, Locale, Progress};
use pyo3::prelude::*;

const LOOK_EVERY: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 8 << 20;

/// The keyword arguments that bound a call.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Limits {
    time_limit: Option<f64>,
    pub memory: Option<u64>,
    threads: Option<usize>,
    progress: Option<Py<PyAny>>,
    checkpoint: Option<PathBuf>,
    lang: String,
    /// Whether the caller set the time limit, which then counts the reading of files too.
    is_strict: bool,
}

/// One call's budgets, and the warnings that it gathers.
pub struct Call {
    pub budget: Budget,
    pub reading: Budget,
    pub locale: Locale,
    pub warnings: Vec<String>,
}

impl Limits {
    pub fn time(&self) -> Option<Duration> {
        self.time_limit.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    }

    pub fn locale(&self) -> Locale {
        self.lang.parse().unwrap_or_default()
    }

    pub fn without_time(self) -> Self {
        Self { time_limit: None, ..self }
    }

    pub fn budget(&self) -> Budget {
        Budget::new()
            .time_limit(self.time())
            .memory_limit(self.memory.unwrap_or(Budget::DEFAULT_MEMORY))
            .threads(self.threads.unwrap_or(0))
    }

    fn report(&self, py: Python, Progress { unit, done, total, .. }: Progress) -> PyResult<()> {
        self.progress
            .iter()
            .try_for_each(|callback| callback.call1(py, (unit, done, total)).map(drop))
    }

    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Call) -> grundy::Result<T> + Send,
    ) -> PyResult<T> {
        let (is_cancelled, latest) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(None)));
        let heard = latest.clone();
        let budget = self.budget().cancel_on(is_cancelled.clone()).on_progress(move |progress| {
            drop(heard.lock().map(|mut latest| *latest = Some(*progress)))
        });
        let raise = |error: Error| raise(error.in_locale(self.locale()));
        let resume = grundy_cli::Resume::to(self.checkpoint.clone());
        let budget = resume.add_to(budget).map_err(raise)?;
        let reading = if self.is_strict { budget.clone() } else { budget.clone().time_limit(None) };
        let mut call = Call { budget, reading, locale: self.locale(), warnings: Vec::new() };
        let look = |py: Python| {
            let progress = latest.lock().ok().and_then(|mut latest| latest.take());
            py.check_signals()
                .and_then(|()| progress.map_or(Ok(()), |progress| self.report(py, progress)))
        };
        let (sender, outcome) = mpsc::channel();
        let wait = move || loop {
            match outcome.recv_timeout(LOOK_EVERY) {
                Ok(result) => return PyResult::Ok(result),
                Err(RecvTimeoutError::Timeout) => {
                    // With the interpreter shutting down, nobody waits for the result.
                    let looked = Python::try_attach(look);
                    is_cancelled.fetch_or(!matches!(looked, Some(Ok(()))), Relaxed);
                    looked.transpose()?;
                }
                Err(RecvTimeoutError::Disconnected) => unreachable!("the work sends its result"),
            }
        };
        let (result, warnings): (grundy::Result<T>, Vec<String>) = py.detach(move || {
            thread::scope(|scope| {
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    drop(sender.send((work(&mut call), call.warnings)))
                })?;
                wait()
            })
        })?;
        for warning in warnings {
            py.import("grundy._errors")?.call_method1("warn", (warning,))?;
        }
        result.and_then(|answer| resume.confirm().map(|()| answer)).map_err(raise)
    }
}

/// The package's exception for `error`.
pub fn raise(error: Error) -> PyErr {
    let class = if error.kind().is_of_input() { "InputError" } else { "BudgetError" };
    let place = error.place().map(|place| (place.line, place.column));
    Python::attach(|py| {
        let made = py.import("grundy._errors").and_then(|errors| {
            errors.call_method1(class, (error.to_string(), error.hint(), error.excerpt(), place))
        });
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}

/// Keeps an exception of Python code while the library unwinds, so that it comes through unchanged.
#[derive(Default)]
pub struct Thrown(RefCell<Option<PyErr>>);

impl Thrown {
    pub fn keep(&self, exception: PyErr) -> Error {
        let error = Error::new(ErrorKind::Cancelled, exception.to_string());
        self.0.replace(Some(exception));
        error
    }

    pub fn raise(&self, error: Error) -> PyErr {
        self.0.take().unwrap_or_else(|| raise(error))
    }
}
