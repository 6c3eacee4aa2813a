//! The library, tested through its public interface.

mod assertions;
mod boards;
mod classic;
mod counts;
mod emitted;
mod games;
mod heap;
mod judge;
mod kit;
mod languages;
mod laws;
mod layers;
mod list_laws;
mod lists;
mod misere;
mod misere_sums;
mod notation;
mod oracle;
mod play;
mod problems;
mod programs;
mod proofs;
mod quotients;
mod readable;
mod routes;
mod rules;
mod shared;
mod slips;
mod solver;
mod sweeps;
#[path = "../../src/testing.rs"]
mod testing;
mod text;
mod user_tables;
