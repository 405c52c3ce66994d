//! The page's transport: messages in, and pictures out, as JSON over a WebSocket.

use std::mem::take;

use futures_util::{SinkExt, StreamExt};
use tokio::io::{self, AsyncReadExt, ReadHalf, Take, WriteHalf};
use tokio::time::{Interval, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message};
use ttt_protocol::wire::{Event, Goodbye, HEARTBEAT, Limit, SILENCE};

use super::conversation::Conversation;
use crate::host::peer::{End, Heard, Transport};
use crate::host::socket::Stream;

/// The library's default would take 128 KiB for each connection.
const READ_BUFFER: usize = 256;

pub(super) struct PageSocket<S> {
    /// Only so much is read for each message, or one made of empty fragments could go on for ever.
    stream: WebSocketStream<io::Join<Take<ReadHalf<S>>, WriteHalf<S>>>,
    /// The most bytes in a message.
    limit: u32,
    conversation: Conversation,
    /// A hidden page's timers hardly run, so the server pings, and the browser itself answers.
    pings: Interval,
    is_ping_due: bool,
}

impl<S: Stream> PageSocket<S> {
    /// `early` is what was read beyond the HTTP request.
    pub(super) async fn new(
        stream: S,
        early: Vec<u8>,
        limit: u32,
        conversation: Conversation,
    ) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_frame_size(Some(limit as usize))
            .max_message_size(Some(limit as usize));
        let (reader, writer) = io::split(stream);
        let stream = io::join(reader.take(most_read(limit)), writer);
        let mut pings = interval_at(tokio::time::Instant::now() + HEARTBEAT, HEARTBEAT);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self {
            stream: WebSocketStream::from_partially_read(stream, early, Role::Server, Some(config))
                .await,
            limit,
            conversation,
            pings,
            is_ping_due: false,
        }
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        timeout(SILENCE, self.stream.send(message))
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(End::Quietly)
    }
}

/// Enough for the longest message with its framing, and for what is read ahead of it.
fn most_read(limit: u32) -> u64 {
    2 * (u64::from(limit) + READ_BUFFER as u64)
}

impl<S: Stream> Transport for PageSocket<S> {
    const HAS_HEARTBEAT: bool = true;

    async fn receive(&mut self) -> Result<Heard, End> {
        let message = tokio::select! {
            biased;
            message = self.stream.next(), if !self.conversation.is_reading() => message,
            () = self.conversation.consult() => return Ok(Heard::Nothing),
            _ = self.pings.tick() => {
                self.is_ping_due = true;
                // A page that is not being listened to cannot be blamed for its silence.
                return Ok(if self.conversation.is_reading() { Heard::Answered } else { Heard::Nothing });
            }
        };
        self.stream.get_mut().reader_mut().set_limit(most_read(self.limit));
        let message = match message {
            Some(Ok(Message::Text(text))) => serde_json::from_str(&text).ok(),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => return Ok(Heard::Answered),
            Some(Ok(Message::Binary(_) | Message::Frame(_))) => None,
            Some(Err(tungstenite::Error::Capacity(_))) => {
                return Err(End::With(Goodbye::Limit(Limit::MessageSize(self.limit))));
            }
            Some(Ok(Message::Close(_)) | Err(_)) | None => return Err(End::Quietly),
        };
        let request = self.conversation.obey(message.ok_or(End::With(Goodbye::Malformed))?);
        Ok(request.map_or(Heard::Answered, Heard::Request))
    }

    fn write(&mut self, event: &Event) -> Result<(), End> {
        self.conversation.hear(event);
        Ok(())
    }

    async fn flush(&mut self) -> Result<(), End> {
        if take(&mut self.is_ping_due) {
            self.send(Message::Ping(Default::default())).await?;
        }
        let json = self.conversation.take_picture().map(|picture| serde_json::to_string(&picture));
        let Some(json) = json else { return Ok(()) };
        self.send(Message::text(json.map_err(|_| End::Quietly)?)).await
    }

    async fn close(&mut self) {
        // Unlike the stream's own `close`, this also sends the answer to a Close from the page.
        let _ = SinkExt::close(&mut self.stream).await;
        let _ = io::AsyncWriteExt::shutdown(self.stream.get_mut()).await;
        // Closing with unread input would reset the connection, and could destroy the goodbye.
        let _ = io::copy(self.stream.get_mut().reader_mut().get_mut(), &mut io::sink()).await;
    }
}
