//! The handle of a running server.

use std::io;
use std::sync::Arc;

use tokio::io::DuplexStream;
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::task::JoinHandle;
use ttt_protocol::wire::{self, OpeningState, Table, Token};

use super::addresses::Addresses;
use super::encryption::Encryption;
use super::handshake::Handshake;
use super::hub::Hub;
use super::inbox::{HubHandle, Message};
use super::listener;
use super::web::{self, Site, WebSettings};
use crate::Settings;
use crate::advice::Coach;
use crate::hall::{Counts, SavedRoom};
use crate::store::{Store, StoreError};
use crate::tls::ServerKey;

/// The bytes that a connection within this process holds each way.
const BUFFER: usize = 16 * 1024;

/// One hall, with any number of ways in. If every clone is dropped, it runs as long as its runtime.
#[derive(Clone)]
pub struct Server {
    hub: Arc<HubHandle>,
    runtime: Handle,
}

impl Server {
    /// Starts on the current runtime, with no port. With no store, games end with the process.
    /// The task ends once the server has stopped, or a commit has failed.
    pub fn start(
        settings: Settings,
        store: Option<Store>,
    ) -> Result<(Self, JoinHandle<Result<(), StoreError>>), StoreError> {
        let (hub, handle) = Hub::new(Arc::new(settings), store, None)?;
        Ok((Self { hub: Arc::new(handle), runtime: Handle::current() }, tokio::spawn(hub.run())))
    }

    /// Starts with no store, and with one room as `table` shows it, which `token` resumes.
    pub fn start_at(
        settings: Settings,
        table: &Table,
        opening: OpeningState,
        token: Token,
    ) -> Result<Self, StoreError> {
        let room = SavedRoom::of_table(table, opening, token);
        let (hub, handle) = Hub::new(Arc::new(settings), None, Some(room))?;
        tokio::spawn(hub.run());
        Ok(Self { hub: Arc::new(handle), runtime: Handle::current() })
    }

    /// Serves the clients and guests that connect to `listener`, with `key` for those that use TLS.
    pub fn listen(&self, listener: TcpListener, key: &ServerKey) -> io::Result<()> {
        let (hub, encryption) = (self.hub.clone(), Arc::new(Encryption::start(key)?));
        let _ = hub.addresses.game.set(listener.local_addr()?);
        self.runtime.spawn(async move {
            loop {
                let (stream, ip) = listener::accept(&listener).await;
                match hub.door.enter(ip).await {
                    Ok(place) => {
                        let handshake = Handshake::new(hub.clone(), place);
                        tokio::spawn(handshake.serve_tcp(stream, encryption.clone()));
                    }
                    Err(cause) => listener::turn_away(&stream, cause),
                }
            }
        });
        Ok(())
    }

    /// Serves the page to the browsers that connect to `listener`. Returns the secret path of the
    /// host's page.
    pub fn listen_for_browsers(
        &self,
        listener: TcpListener,
        web: WebSettings,
    ) -> io::Result<String> {
        let _ = self.hub.addresses.web.set(listener.local_addr()?);
        let _ = web.public_url.clone().map(|url| self.hub.addresses.public_url.set(url));
        let site = Site::new(self.hub.clone(), web, Coach::start(true)?)?;
        let path = site.host_path();
        self.runtime.spawn(async move {
            loop {
                let (stream, ip) = listener::accept(&listener).await;
                let local = stream.local_addr().map_or(ip, |local| local.ip());
                site.accept(stream, ip, local).await;
            }
        });
        Ok(path)
    }

    /// The same site with no port, and no hints or reviews. It is for tests and fuzzing.
    pub fn site_in_process(&self, web: WebSettings) -> io::Result<Arc<Site>> {
        Site::new(self.hub.clone(), web, Coach::absent())
    }

    /// A new connection from within this process.
    pub fn connect(&self) -> DuplexStream {
        let (near, far) = tokio::io::duplex(BUFFER);
        let hub = self.hub.clone();
        self.runtime.spawn(async move {
            if let Ok(place) = hub.door.enter_from_within().await {
                Handshake::new(hub, place).serve(far, wire::greeting()).await;
            }
        });
        near
    }

    /// The same for the page, as an open WebSocket that gets no hints or reviews. It is for fuzzing.
    pub fn connect_page(&self) -> DuplexStream {
        let (near, far) = tokio::io::duplex(BUFFER);
        self.runtime.spawn(web::serve_in_process(self.hub.clone(), far));
        near
    }

    /// Where it listens.
    pub fn addresses(&self) -> &Addresses {
        &self.hub.addresses
    }

    /// How busy it is.
    pub fn counts(&self) -> Counts {
        *self.hub.counts.borrow()
    }

    /// Has it tell the players, and stop.
    pub async fn stop(&self) {
        // It may have stopped already.
        let _ = self.hub.inbox.send(Message::Stop).await;
    }
}
