//! The tokio shell round the hall: listeners, a task for each connection, and one loop.

mod admission;
mod bots;
mod handshake;
mod hub;
mod inbox;
mod listener;
mod outbox;
mod peer;
mod server;
mod socket;
mod transport;

pub use listener::{bind, lan_addresses};
pub use server::Server;

#[cfg(test)]
mod tests;
