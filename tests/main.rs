//! End-to-end tests of the real binaries, over real sockets and a real terminal.

#![allow(
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used,
    reason = "a test fails by panicking"
)]

mod arena;
mod connecting;
mod durability;
mod encryption;
mod friends;
#[cfg(unix)]
mod full_screen;
mod harness;
#[cfg(unix)]
mod hosting;
mod limits;
mod line_mode;
mod openings;
#[cfg(unix)]
mod players;
mod programs;
mod puzzles;
mod reconnecting;
#[cfg(unix)]
mod released;
mod released_api;
#[cfg(unix)]
mod remembering;
mod review;
mod solve;
#[cfg(unix)]
mod store;
mod tournaments;
