//! The languages that a law can be written in.

use std::str::FromStr;

use crate::base::text::quote;
use crate::base::{Error, Result};

/// A language that a [`Law`](crate::Law) can be written in. Parse one from `cpp`, `python`, `rust`, `dot` or `walnut`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// C++98.
    Cpp,
    /// Python 3.
    Python,
    /// Rust.
    Rust,
    /// Graphviz's DOT, for a picture of an automaton.
    Dot,
    /// An automaton and its theorem, for the prover Walnut.
    Walnut,
}

impl Language {
    /// Whether programs are written in it, and not automata.
    pub fn is_of_programs(self) -> bool {
        matches!(self, Self::Cpp | Self::Python | Self::Rust)
    }

    /// Its own of the spellings in C++, Python and Rust.
    pub(crate) fn pick<T: Copy>(self, spellings: [T; 3]) -> T {
        spellings[(self as usize).min(2)]
    }

    /// A list as the argument of a call.
    pub(crate) fn lent(self, list: &str) -> String {
        format!("{}{list}", self.pick(["", "", "&"]))
    }

    pub(crate) fn length(self, list: &str) -> String {
        match self {
            Self::Cpp => format!("{list}.size()"),
            Self::Python => format!("len({list})"),
            _ => format!("{list}.len() as _"),
        }
    }

    pub(crate) fn member(self, list: &str, index: &str) -> String {
        match self {
            Self::Cpp | Self::Python => format!("{list}[{index}]"),
            // Such a move is never legal, but its code must compile.
            _ if index.parse::<i64>().is_ok_and(|x| x < 0) => {
                format!("{list}[{index}_i64 as usize]")
            }
            _ if index.contains(' ') => format!("{list}[({index}) as usize]"),
            _ => format!("{list}[{index} as usize]"),
        }
    }

    /// The opposite of a call or of a table's entry.
    pub(crate) fn not(self, test: &str) -> String {
        format!("{}{test}", self.pick(["!", "not ", "!"]))
    }

    pub(crate) fn truth(self, truth: bool) -> &'static str {
        self.pick(if truth { ["true", "True", "true"] } else { ["false", "False", "false"] })
    }

    pub(crate) fn number(self, number: i64) -> String {
        // On 32 bits, C++98 takes a longer number only with its suffix.
        format!(
            "{number}{}",
            if self == Self::Cpp && i32::try_from(number).is_err() { "LL" } else { "" }
        )
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match &name.to_lowercase()[..] {
            "cpp" | "c++" => Ok(Self::Cpp),
            "python" | "py" => Ok(Self::Python),
            "rust" | "rs" => Ok(Self::Rust),
            "dot" => Ok(Self::Dot),
            "walnut" => Ok(Self::Walnut),
            _ => Err(Error::input(say!(no_such_code_language, name = quote(name)))),
        }
    }
}
