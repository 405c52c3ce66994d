//! The tokio shell round the hall: the listener, a task for each connection, and one loop.

mod bots;
mod connection;
mod gate;
mod guest;
mod hub;
mod listener;
mod outbox;
mod telnet;

use std::future::pending;
use std::io;
use std::sync::Arc;

use tokio::io::DuplexStream;
use tokio::net::TcpListener;

use crate::Settings;
use crate::store::{Store, StoreError};
use connection::Door;
use hub::Hub;
pub use listener::{bind, lan_addresses};

/// Hosts games on `listener` until `stop` completes, and then tells the players.
/// Ends early if a commit fails. With no store, games last as long as the process.
pub async fn serve(
    listener: TcpListener,
    store: Option<Store>,
    settings: Settings,
    stop: impl Future<Output = ()> + Send + 'static,
) -> Result<(), StoreError> {
    let settings = Arc::new(settings);
    let (hub, inbox) = Hub::new(settings.clone(), store)?;
    let accepting = tokio::spawn(listener::accept(listener, Door::new(inbox, settings)));
    // As a task, since waking the runtime's main future costs a system call.
    let ended = tokio::spawn(hub.run(stop)).await;
    accepting.abort();
    ended.map_err(io::Error::other)?
}

/// A server inside this process, with no port and no store. It runs as long as the runtime.
#[derive(Clone)]
pub struct Embedded(Door);

impl Embedded {
    /// Starts it on the current runtime.
    pub fn start(settings: Settings) -> Result<Self, StoreError> {
        let settings = Arc::new(settings);
        let (hub, inbox) = Hub::new(settings.clone(), None)?;
        tokio::spawn(hub.run(pending()));
        Ok(Self(Door::new(inbox, settings)))
    }

    /// A new connection to it.
    pub fn connect(&self) -> DuplexStream {
        const BUFFER: usize = 16 * 1024;
        let (near, far) = tokio::io::duplex(BUFFER);
        tokio::spawn(self.0.clone().attend(far, None));
        near
    }
}

#[cfg(test)]
mod tests;
