//! The library, tested through its public interface.

mod classic;
mod heap;
mod judge;
mod notation;
mod oracle;
mod rules;
mod shared;
mod solver;
#[path = "../../src/testing.rs"]
mod testing;
