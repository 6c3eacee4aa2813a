//! What all else stands on: errors, text, budgets and checkpoints.

#[macro_use]
mod message;

mod budget;
mod checkpoint;
mod clock;
mod error;
mod flow;
pub(crate) mod input;
mod interner;
mod kernel;
pub(crate) mod memory;
mod meter;
mod pool;
mod random;
pub(crate) mod text;
pub(crate) mod threads;

pub use budget::{Budget, Progress};
pub use checkpoint::CheckpointStore;
pub(crate) use checkpoint::{Keeper, Reader, damaged};
pub use error::{Error, ErrorKind, Place, Result};
pub use flow::{Flow, Stop};
pub use input::TextReader;
pub(crate) use interner::Interner;
pub use kernel::Kernel;
pub(crate) use kernel::Level;
pub use message::{Locale, Message, ToMessage};
pub(crate) use message::{wording, wordless};
pub(crate) use meter::MILLION;
pub(crate) use random::Rng;
