//! The games, bots and solver of ttt.

#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod cli;
pub mod engine;
#[doc(hidden)]
pub mod import;
