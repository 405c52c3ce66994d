//! The game port's greeting, and the choice of transport by the peer's first byte.

use std::net::Ipv4Addr;
use std::sync::Arc;

use bytes::Buf;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use ttt_protocol::text::sentences;
use ttt_protocol::wire;

use super::encryption::Encryption;
use super::inbox::HubHandle;
use super::peer::{End, Peer};
use super::places::Place;
use super::socket::{Socket, Stream};
use super::transport::{Frames, Lines, lines};
use crate::hall::CallerKind;

const HELLO_START: u8 = 0x00;
const TLS_START: u8 = 0x16;

enum Dialect {
    /// With the agreed version.
    Frames(u16),
    Lines,
}

/// One connection, until it is known what it speaks.
pub(super) struct Handshake {
    hub: Arc<HubHandle>,
    place: Place,
}

impl Handshake {
    pub(super) fn new(hub: Arc<HubHandle>, place: Place) -> Self {
        Self { hub, place }
    }

    /// Greets a connection to the game port, and serves it in the clear or, greeted again, inside TLS.
    pub(super) async fn serve_tcp(self, mut stream: TcpStream, encryption: Arc<Encryption>) {
        let is_tls_only = self.hub.settings.encrypted_only;
        let local = stream.local_addr().map_or(Ipv4Addr::LOCALHOST.into(), |local| local.ip());
        let mut first = [HELLO_START];
        let greeting = self.greeting(local, is_tls_only);
        let greet = async {
            stream.write_all(greeting.as_bytes()).await?;
            stream.peek(&mut first).await
        };
        // If this fails or the place is lost, the same goes for the next read, which says so.
        tokio::select! {
            biased;
            _ = greet => {}
            _ = self.place.lost() => {}
        }
        drop(greeting);
        match first {
            [TLS_START] => {
                let stream = tokio::select! {
                    stream = encryption.accept(stream) => stream,
                    _ = self.place.lost() => None,
                };
                if let Some(stream) = stream {
                    let greeting = self.greeting(local, false);
                    self.serve(stream, greeting).await;
                }
            }
            _ if is_tls_only => self.place.linger(Socket::new(stream).close()).await,
            _ => self.serve(stream, String::new()).await,
        }
    }

    fn greeting(&self, local: std::net::IpAddr, is_refusal: bool) -> String {
        let start = match (is_refusal, &self.hub.settings.password) {
            (true, _) => format!(
                "{} this server takes only encrypted connections, such as a newer ttt-client's.",
                wire::TLS_ONLY
            ),
            (false, Some(_)) => format!(
                "ttt {} - This server has a password. Type password and the word.",
                wire::VERSION
            ),
            (false, None) => wire::greeting().trim_end().to_owned(),
        };
        let page = self.hub.addresses.page(local).map(|page| format!(" In a browser: {page}"));
        format!("{start}{}\r\n", page.unwrap_or_default())
    }

    /// Sends `greeting`, and serves the connection to its close.
    pub(super) async fn serve(self, stream: impl Stream, greeting: String) {
        let Self { hub, place } = self;
        let limit = hub.settings.max_message.get();
        let mut socket = Socket::new(stream);
        socket.output.extend_from_slice(greeting.as_bytes());
        drop(greeting);
        let dialect = tokio::select! {
            biased;
            goodbye = place.lost() => Err(End::With(goodbye)),
            dialect = learn_dialect(&mut socket, limit) => dialect,
        };
        match dialect {
            Ok(Dialect::Frames(version)) => {
                let peer = Peer::new(hub, place, CallerKind::Client, version);
                peer.serve(&mut Frames { socket, limit }).await
            }
            Ok(Dialect::Lines) => {
                let peer = Peer::new(hub, place, CallerKind::Guest, wire::VERSION);
                // Boxed, so that a client's task is not as big as a guest's.
                Box::pin(async { peer.serve(&mut Lines::new(socket, limit)).await }).await
            }
            Err(end) => {
                if let End::With(goodbye) = end {
                    socket.write_line(sentences::error(goodbye));
                }
                place.linger(socket.close()).await;
            }
        }
    }
}

async fn learn_dialect(socket: &mut Socket<impl Stream>, limit: u32) -> Result<Dialect, End> {
    socket.flush().await?;
    loop {
        socket.read().await?;
        match (socket.input.first(), socket.input.first_chunk()) {
            (Some(&HELLO_START), Some(&hello)) => {
                socket.input.advance(wire::HELLO_LENGTH);
                return wire::read_hello(hello).map(Dialect::Frames).ok_or(End::Quietly);
            }
            (Some(&HELLO_START), None) => {}
            (Some(&TLS_START), _) => return Err(End::Quietly),
            // Until a whole line has come, this may be a scanner that will never send one.
            _ if lines::has_spoken(&socket.input, limit)? => return Ok(Dialect::Lines),
            _ => {}
        }
    }
}
