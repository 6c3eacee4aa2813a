//! The native part of the Python package. Answers cross as the command's JSON, and large numbers as
//! decimal text; `python/grundy` makes Python objects of them.

mod answers;
mod function;
mod sweep;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::answers::{
        Law, check, count, from_decimal, games, generate, judge, language, law, law_from, moves,
        say, solve, starts, stress, table, table_facts, to_decimal, verify,
    };
    #[pymodule_export]
    use crate::function::Search;
    #[pymodule_export]
    use crate::sweep::{run_command, sweep, sweep_task};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
