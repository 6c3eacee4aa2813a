//! The library, tested through its public interface.

mod classic;
mod games;
mod heap;
mod judge;
mod kit;
mod laws;
mod misere;
mod notation;
mod oracle;
mod rules;
mod shared;
mod solver;
#[path = "../../src/testing.rs"]
mod testing;
