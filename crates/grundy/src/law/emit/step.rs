//! The few kinds of statement that emitted code needs.

use crate::lang::{Expr, Kind};

/// Expressions are in C's spelling.
#[derive(Clone)]
pub(crate) enum Step {
    /// Declares a variable.
    Hold(String, Type, String),
    /// A list that starts empty.
    Start(String),
    Push(String, String),
    Set(String, String),
    /// With an operator before the `=`.
    Update(String, &'static str, String),
    While(String, Vec<Step>),
    When(String, Vec<Step>),
    Choose(String, [Vec<Step>; 2]),
    /// For each member of a list.
    Over(String, String, Vec<Step>),
    /// For each of some numbers.
    Among(String, Vec<String>, Vec<Step>),
    /// From the first number up to the last.
    Range(String, [String; 2], Vec<Step>),
    /// From a number down to 0.
    Down(String, String, Vec<Step>),
    Return(String),
    /// A whole line, in the language's own spelling.
    Line(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    Int,
    Bool,
    List,
    /// With so many indices, and whether its entries are truths.
    Table(usize, bool),
    /// From a position's numbers to its value, or to a truth.
    Memo(bool),
}

impl Type {
    pub fn of(is_list: bool) -> Self {
        if is_list { Self::List } else { Self::Int }
    }
}

/// A variable of the code, or any text that is one operand.
pub(crate) fn named(name: &str) -> Expr {
    Kind::Name(name.into()).into()
}

pub(crate) fn new(name: &str, value: &str) -> Step {
    Step::Hold(name.into(), Type::Int, value.into())
}

pub(crate) fn set(name: &str, value: &str) -> Step {
    Step::Set(name.into(), value.into())
}

pub(crate) fn push(list: &str, value: &str) -> Step {
    Step::Push(list.into(), value.into())
}

pub(crate) fn when(test: &str, body: Vec<Step>) -> Step {
    Step::When(test.into(), body)
}

/// `body`, if all of `tests` hold.
pub(crate) fn guarded(tests: &[String], body: Vec<Step>) -> Vec<Step> {
    if tests.is_empty() { body } else { vec![when(&tests.join(" && "), body)] }
}

pub(crate) fn repeat(test: &str, body: Vec<Step>) -> Step {
    Step::While(test.into(), body)
}

pub(crate) fn range(name: &str, first: &str, last: &str, body: Vec<Step>) -> Step {
    Step::Range(name.into(), [first.into(), last.into()], body)
}

pub(crate) fn over(name: &str, list: &str, body: Vec<Step>) -> Step {
    Step::Over(name.into(), list.into(), body)
}

pub(crate) fn give(value: &str) -> Step {
    Step::Return(value.into())
}

/// Whether any of `steps` changes `variable`.
pub(super) fn changes(steps: &[Step], variable: &str) -> bool {
    steps.iter().any(|step| match step {
        Step::Set(name, _) | Step::Update(name, ..) | Step::Push(name, _) => {
            name.split('[').next() == Some(variable)
        }
        Step::Choose(_, sides) => sides.iter().any(|side| changes(side, variable)),
        Step::While(_, body)
        | Step::When(_, body)
        | Step::Over(.., body)
        | Step::Among(.., body)
        | Step::Range(.., body)
        | Step::Down(.., body) => changes(body, variable),
        _ => false,
    })
}
