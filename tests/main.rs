//! End-to-end tests of the real binaries, over real sockets and a real terminal.

#![allow(
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used,
    reason = "a test fails by panicking"
)]

mod arena;
mod harness;
mod programs;
mod review;
mod solve;
