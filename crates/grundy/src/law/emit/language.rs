//! The languages that a law can be written in.

use std::str::FromStr;

use crate::base::text::quote;
use crate::base::{Error, Result};

/// A language that a [`Law`](crate::Law) can be written in. Parse one from `cpp`, `python`, `rust` or `dot`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// C++11.
    Cpp,
    /// Python 3.
    Python,
    /// Rust.
    Rust,
    /// Graphviz's DOT, for a picture of an automaton.
    Dot,
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match &name.to_lowercase()[..] {
            "cpp" | "c++" => Ok(Self::Cpp),
            "python" | "py" => Ok(Self::Python),
            "rust" | "rs" => Ok(Self::Rust),
            "dot" => Ok(Self::Dot),
            _ => Err(Error::input(say!(no_such_code_language, name = quote(name)))),
        }
    }
}
