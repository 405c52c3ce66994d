//! The game port's greeting, and the choice of transport by the peer's first byte.

use std::sync::Arc;
use std::time::Duration;

use bytes::Buf;
use tokio::time::timeout;
use ttt_protocol::text::sentences;
use ttt_protocol::wire::{self, Goodbye, Limit};

use super::admission::Admission;
use super::inbox::HubHandle;
use super::peer::{End, LINGER, Peer};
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

/// Serves one connection from its greeting to its close. One from within this process is not
/// counted, and so has no admission.
pub(super) async fn serve(
    stream: impl Stream,
    greeting: String,
    hub: Arc<HubHandle>,
    admission: Option<Admission>,
) {
    let (seconds, limit) = (hub.settings.greet_time.get(), hub.settings.max_message.get());
    let mut socket = Socket::new(stream);
    let late = Err(End::With(Goodbye::Limit(Limit::GreetTime(seconds))));
    let greeted =
        timeout(Duration::from_secs(seconds.into()), greet(&mut socket, greeting, limit)).await;
    match greeted.unwrap_or(late) {
        Ok(Dialect::Frames(version)) => {
            Peer::new(hub, admission, CallerKind::Client, version)
                .serve(&mut Frames { socket, limit })
                .await
        }
        Ok(Dialect::Lines) => {
            let peer = Peer::new(hub, admission, CallerKind::Guest, wire::VERSION);
            // Boxed, so that a client's task is not as big as a guest's.
            Box::pin(async { peer.serve(&mut Lines::new(socket, limit)).await }).await
        }
        Err(end) => {
            if let End::With(goodbye) = end {
                socket.write_line(sentences::error(goodbye));
            }
            let _ = timeout(LINGER, socket.close()).await;
        }
    }
}

async fn greet(
    socket: &mut Socket<impl Stream>,
    greeting: String,
    limit: u32,
) -> Result<Dialect, End> {
    socket.output.extend_from_slice(greeting.as_bytes());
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
