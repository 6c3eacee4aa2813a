//! The native part of the Python package. Answers cross as the command's JSON, and large numbers as
//! decimal text; `python/grundy` makes Python objects of them.

mod answers;
mod function;
mod problems;
mod quotient;
mod sweep;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::answers::{
        Law, check, count, from_decimal, games, language, law, law_from, moves, plot, say, solve,
        starts, table, table_facts, to_decimal, verify,
    };
    #[pymodule_export]
    use crate::function::Search;
    #[pymodule_export]
    use crate::problems::{generate, judge, problems, program, stress, stress_command};
    #[pymodule_export]
    use crate::quotient::{Quotient, quotient};
    #[pymodule_export]
    use crate::sweep::{run_command, sweep, sweep_task};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
