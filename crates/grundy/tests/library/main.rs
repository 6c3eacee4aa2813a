//! The library, tested through its public interface.

mod boards;
mod classic;
mod games;
mod heap;
mod judge;
mod kit;
mod laws;
mod misere;
mod notation;
mod oracle;
mod proofs;
mod rules;
mod shared;
mod solver;
#[path = "../../src/testing.rs"]
mod testing;
