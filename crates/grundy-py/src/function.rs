//! The memoised search on a game that Python gives. Its positions are numbered on the Python side.

use std::rc::Rc;

use grundy::{Flow, Game, Locale, SumSolver, Visitor};
use pyo3::prelude::*;

use crate::work::{Limits, Thrown};

/// About what Python holds for a position and its number.
const POSITION_BYTES: usize = 200;

struct Function {
    options: Py<PyAny>,
    thrown: Rc<Thrown>,
}

impl Game for Function {
    type Position = u64;

    fn options(&self, position: &u64, visit: &mut impl Visitor<u64>) -> Flow {
        Python::attach(|py| {
            let keep = |exception| self.thrown.keep(exception);
            for option in self
                .options
                .bind(py)
                .call1((position,))
                .and_then(|options| options.try_iter())
                .map_err(keep)?
            {
                let option = option.map_err(keep)?;
                match option.extract::<u64>() {
                    Ok(only) => visit.position(only)?,
                    Err(_) => visit.sum(&option.extract::<Vec<u64>>().map_err(keep)?)?,
                }
            }
            Ok(())
        })
    }

    fn owned_bytes(&self, _: &u64) -> usize {
        POSITION_BYTES
    }
}

/// Remembers the values that it has found.
#[pyclass(unsendable, module = "grundy._native")]
pub struct Search {
    solver: SumSolver<Function>,
    thrown: Rc<Thrown>,
    locale: Locale,
}

#[pymethods]
impl Search {
    /// `options` gives, for a position's number, each option's number or list of numbers.
    #[new]
    fn new(options: Py<PyAny>, limits: Limits) -> Self {
        let thrown = Rc::<Thrown>::default();
        let function = Function { options, thrown: thrown.clone() };
        Self { solver: SumSolver::new(function, &limits.budget()), thrown, locale: limits.locale() }
    }

    fn value(&mut self, parts: Vec<u64>, misere: bool) -> PyResult<u64> {
        let value =
            if misere { self.solver.misere_value(&parts) } else { self.solver.value(&parts) };
        value.map_err(|error| self.thrown.raise(error.in_locale(self.locale)))
    }
}
