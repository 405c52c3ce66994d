//! TLS handshakes, on a thread of their own, so that a crowd of them never stalls a game.

use std::io;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::runtime::{Builder, Handle};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

use super::bots::lower_priority;
use crate::tls::ServerKey;

/// rustls takes no handshake message over 64 KiB, so this bounds their memory too. The rest wait.
const AT_ONCE: usize = 4096;
/// For one handshake, with its wait.
const TIME: Duration = Duration::from_secs(10);

pub(super) struct Encryption {
    acceptor: TlsAcceptor,
    places: Arc<Semaphore>,
    runtime: Handle,
    /// The thread ends when this is dropped.
    _alive: oneshot::Sender<()>,
}

impl Encryption {
    pub(super) fn start(key: &ServerKey) -> io::Result<Self> {
        let (runtime, (alive, dropped)) =
            (Builder::new_current_thread().enable_time().build()?, oneshot::channel());
        let (handle, places) = (runtime.handle().clone(), Arc::new(Semaphore::new(AT_ONCE)));
        thread::Builder::new().name("handshakes".into()).spawn(move || {
            lower_priority(5);
            runtime.block_on(dropped)
        })?;
        Ok(Self { acceptor: key.config.clone().into(), places, runtime: handle, _alive: alive })
    }

    /// The stream inside TLS, unless the handshake is slow, cut or garbled.
    pub(super) async fn accept(&self, stream: TcpStream) -> Option<Box<TlsStream<TcpStream>>> {
        let (acceptor, places) = (self.acceptor.clone(), self.places.clone());
        let handshake = async move {
            let _place = places.acquire().await.ok()?;
            acceptor.accept(stream).await.ok().map(Box::new)
        };
        self.runtime.spawn(async { timeout(TIME, handshake).await.ok()? }).await.ok()?
    }
}
