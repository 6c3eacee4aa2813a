//! Misère quotients: the classes of parts that no sum tells apart. `docs/misere.md` explains them.

mod classes;
mod found;
mod growth;
mod listing;
mod presentation;
mod quotient;
mod saved;

pub(crate) use classes::{Classes, KeptClasses};
pub(crate) use found::Found;
pub(crate) use presentation::Presentation;
pub(crate) use quotient::{find, repeating};
pub(crate) use saved::Stated;
