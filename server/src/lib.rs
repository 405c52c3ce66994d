//! The solver, bots and server of ttt, tic-tac-toe from 3x3 to gomoku.
//!
//! ```
//! use ttt_protocol::board::Mark;
//! use ttt_server::engine::{Limits, Verdict, solve};
//!
//! // An edge is the wrong answer to the centre.
//! let solution = solve(&".O./.X./...".parse()?, Limits::default());
//! assert_eq!(solution.verdict, Verdict::Win(Mark::X));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`engine`] is the library. The rest of the crate serves the programs `ttt-server`, `ttt-engine`
//! and `ttt-client`, and may change in any release.

#[doc(hidden)]
pub mod advice;
mod allowance;
#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod cli;
pub mod engine;
mod hall;
#[doc(hidden)]
pub mod host;
#[doc(hidden)]
pub mod import;
#[doc(hidden)]
pub mod invitation;
#[doc(hidden)]
pub mod locked;
mod settings;
mod sheets;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod tls;
#[doc(hidden)]
pub mod workers;

#[doc(hidden)]
pub use settings::Settings;

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
