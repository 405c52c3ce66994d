//! The handle of a running server.

use std::io;
use std::sync::Arc;

use tokio::io::DuplexStream;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use super::admission::ConnectionCounts;
use super::hub::Hub;
use super::inbox::{HubHandle, Message};
use super::{handshake, listener};
use crate::Settings;
use crate::store::{Store, StoreError};

/// One hall, with any number of ways in. If this is dropped, it runs as long as the runtime.
pub struct Server {
    hub: HubHandle,
    counts: ConnectionCounts,
    running: JoinHandle<Result<(), StoreError>>,
}

impl Server {
    /// Starts on the current runtime, with no port. With no store, games end with the process.
    pub fn start(settings: Settings, store: Option<Store>) -> Result<Self, StoreError> {
        let (hub, handle) = Hub::new(Arc::new(settings), store)?;
        let running = tokio::spawn(hub.run());
        Ok(Self { hub: handle, counts: ConnectionCounts::default(), running })
    }

    /// Serves the clients and guests that connect to `listener`.
    pub fn listen(&self, listener: TcpListener) {
        tokio::spawn(listener::accept(listener, self.hub.clone(), self.counts.clone()));
    }

    /// A new connection from within this process.
    pub fn connect(&self) -> DuplexStream {
        const BUFFER: usize = 16 * 1024;
        let (near, far) = tokio::io::duplex(BUFFER);
        tokio::spawn(handshake::serve(far, self.hub.clone(), None));
        near
    }

    /// Runs until `stop` completes, and then tells the players. Ends early if a commit fails.
    pub async fn run_until(mut self, stop: impl Future<Output = ()>) -> Result<(), StoreError> {
        let ended = tokio::select! {
            ended = &mut self.running => ended,
            () = stop => {
                let _ = self.hub.inbox.send(Message::Stop).await;
                self.running.await
            }
        };
        ended.map_err(io::Error::other)?
    }
}
