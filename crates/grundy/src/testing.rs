//! What the unit tests and the integration tests share.

use proptest::test_runner::{Config, RngSeed};

/// Runs this many cases, the same ones every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1901), failure_persistence: None, ..Config::default() }
}
