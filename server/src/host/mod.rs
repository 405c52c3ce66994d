//! The tokio shell round the hall: listeners, a task for each connection, and one loop.

pub mod addresses;
mod admission;
mod bots;
mod encryption;
mod handshake;
mod hub;
mod inbox;
mod listener;
mod outbox;
mod peer;
mod places;
mod server;
mod socket;
mod transport;
mod uptime;
mod web;

pub(crate) use bots::lower_priority;
pub use listener::{bind, bind_web};
pub use server::Server;
pub use web::{Site, WebSettings};

#[cfg(test)]
mod tests;
