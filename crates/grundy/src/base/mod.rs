//! What all else stands on: errors, text, budgets and checkpoints.

mod budget;
mod checkpoint;
mod clock;
mod error;
mod flow;
pub(crate) mod input;
mod interner;
mod kernel;
mod meter;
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
pub(crate) use meter::MILLION;
