//! The boards, rules and messages of ttt, tic-tac-toe from 3x3 to gomoku.
//!
//! ```
//! use ttt_protocol::board::{Game, Mark, Position};
//!
//! let mut game = Game::new(Position::empty("4x4:3".parse()?, Mark::X));
//! for cell in ["b2", "a1", "c2", "a2", "d2"] {
//!     game.play(cell.parse()?)?;
//! }
//! assert_eq!(game.position().winner(), Some(Mark::X));
//! assert_eq!(game.position().to_string(), "O.../OXXX/..../.... o 3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`board`] is the rule book, [`wire`] holds what a client and a server say to each other, and a
//! [`View`] turns what a server says into the state of a game. Nothing here does any I/O.

#[doc(hidden)]
pub mod allowed;
pub mod board;
mod level;
mod record;
mod safe_text;
#[doc(hidden)]
pub mod scene;
#[doc(hidden)]
pub mod study;
mod syllables;
#[doc(hidden)]
pub mod text;
mod time_control;
mod view;
#[doc(hidden)]
pub mod way_back;
pub mod wire;

pub use level::{Level, LevelError};
pub use record::{GameResult, Record};
pub use view::View;

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
