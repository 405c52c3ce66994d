//! TLS handshakes, on a thread of their own, so that a crowd of them never stalls a game.

use std::{io, thread};

use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;

use super::bots::lower_priority;
use super::socket::Stream;
use crate::tls::ServerKey;

/// The most that a handshake may send, which bounds its memory. rustls alone would hold 64 KiB, and
/// a client needs under 3 even with a post-quantum key.
const MOST_BYTES: u64 = 8 * 1024;

pub(super) struct Encryption {
    acceptor: TlsAcceptor,
    runtime: Handle,
    /// The thread ends when this is dropped.
    _alive: oneshot::Sender<()>,
}

impl Encryption {
    pub(super) fn start(key: &ServerKey) -> io::Result<Self> {
        let (runtime, (alive, dropped)) =
            (Builder::new_current_thread().build()?, oneshot::channel());
        let handle = runtime.handle().clone();
        thread::Builder::new().name("handshakes".into()).spawn(move || {
            lower_priority(5);
            runtime.block_on(dropped)
        })?;
        Ok(Self { acceptor: key.config.clone().into(), runtime: handle, _alive: alive })
    }

    /// The stream inside TLS, unless the handshake is cut or garbled. Cancelling this ends it.
    pub(super) async fn accept(&self, stream: TcpStream) -> Option<impl Stream + use<>> {
        let (acceptor, (reader, writer)) = (self.acceptor.clone(), stream.into_split());
        let handshake = async move {
            let limited = tokio::io::join(reader.take(MOST_BYTES), writer);
            let mut stream = Box::new(acceptor.accept(limited).await.ok()?);
            stream.get_mut().0.reader_mut().set_limit(u64::MAX);
            Some(stream)
        };
        // Unlike a plain handle, a set aborts its task when it is dropped.
        let mut task = JoinSet::new();
        task.spawn_on(handshake, &self.runtime);
        task.join_next().await?.ok()?
    }
}
