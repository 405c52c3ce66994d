//! The boards, rules and messages of ttt.

mod as_text;
pub mod board;
mod level;
mod record;
#[doc(hidden)]
pub mod text;

pub use level::{Level, LevelError};
pub use record::{GameResult, Record};

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
