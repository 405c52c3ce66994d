//! One peer, from the greeting to the close. Whatever it sends can end only this task.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bytes::{Buf, BytesMut};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc::Sender;
use tokio::time::{Instant, sleep_until, timeout};
use ttt_protocol::text::sentences;
use ttt_protocol::wire::{self, Event, FrameError, Goodbye, Limit, Request, SILENCE};

use super::gate::Pass;
use super::guest::Guest;
use super::hub::Message;
use super::outbox::Outbox;
use crate::Settings;
use crate::allowance::{Allowance, Rate};
use crate::hall::{ConnectionId, Input};

/// Most messages are a few bytes, and ten thousand connections each hold two buffers.
const BUFFER: usize = 128;
/// The message rate is averaged over this many seconds.
const RATE_WINDOW: u32 = 5;
/// A request with a long answer counts as this many, which bounds the memory that a queue takes.
const LONG_ANSWER: u32 = 10;
/// How long a goodbye gets to be read.
const LINGER: Duration = Duration::from_secs(1);

/// What a new connection needs to reach the hall.
#[derive(Clone)]
pub(super) struct Door {
    inbox: Sender<Message>,
    settings: Arc<Settings>,
}

/// What a peer's next message comes to.
pub(super) enum Heard {
    /// It has not all arrived, or must wait for the hall.
    Nothing,
    /// It has been answered already.
    Answered,
    Request(Request),
}

/// Why a connection ends.
pub(super) enum End {
    /// There is nobody to tell, or nothing more to say.
    Quietly,
    With(Goodbye),
}

struct Connection<S> {
    id: ConnectionId,
    door: Door,
    stream: S,
    input: BytesMut,
    output: BytesMut,
    /// `None` for a client, which speaks in frames.
    guest: Option<Box<Guest>>,
    allowance: Allowance,
    /// Clients follow each request with a ping, and the two count as one message.
    is_ping_free: bool,
    last_heard: Instant,
}

impl Door {
    pub(super) fn new(inbox: Sender<Message>, settings: Arc<Settings>) -> Self {
        Self { inbox, settings }
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Serves one peer. It has a pass unless it is in this process.
    pub(super) async fn attend(
        self,
        stream: impl AsyncRead + AsyncWrite + Unpin,
        pass: Option<Pass>,
    ) {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = ConnectionId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        let mut connection = Connection {
            id,
            door: self,
            stream,
            input: BytesMut::with_capacity(BUFFER),
            output: BytesMut::from(wire::greeting().as_bytes()),
            guest: None,
            allowance: Allowance::default(),
            is_ping_free: false,
            last_heard: Instant::now(),
        };
        if connection.greet().await.is_ok() {
            let (outbox, address) =
                (Outbox::default(), pass.as_ref().and_then(|pass| pass.address));
            if connection.door.inbox.send(Message::Open(id, address, outbox.clone())).await.is_ok()
            {
                if let Err(End::With(goodbye)) = connection.converse(&outbox).await {
                    let _ = connection.write(Event::Goodbye(goodbye));
                }
                // First, since a server that is stopping waits only for the next message.
                let _ = timeout(LINGER, connection.flush()).await;
                let _ = connection.tell_hall(Input::Disconnected(id)).await;
            }
        }
        let _ = timeout(LINGER, connection.close()).await;
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> Connection<S> {
    /// Sends the greeting, and learns from the peer's first bytes what it speaks.
    async fn greet(&mut self) -> Result<(), End> {
        let seconds = self.door.settings.greet_time.get();
        let limit = self.door.settings.max_message.get();
        let introduction = async {
            self.flush().await?;
            loop {
                self.read().await?;
                if !self.input.starts_with(&wire::hello(wire::VERSION)[..1]) {
                    // Until a whole line has come, this may be a scanner that will never send one.
                    if Guest::has_spoken(&self.input, limit)? {
                        self.guest = Some(Box::new(Guest::new()));
                        return Ok(());
                    }
                } else if let Some(&hello) = self.input.first_chunk() {
                    self.input.advance(wire::HELLO_LENGTH);
                    return wire::read_hello(hello).map(drop).ok_or(End::Quietly);
                }
            }
        };
        let late = Err(End::With(Goodbye::Limit(Limit::GreetTime(seconds))));
        timeout(Duration::from_secs(seconds.into()), introduction)
            .await
            .unwrap_or(late)
            .inspect_err(|end| {
                if let End::With(goodbye) = end {
                    self.output
                        .extend_from_slice(format!("{}\r\n", sentences::error(goodbye)).as_bytes());
                }
            })
    }

    async fn converse(&mut self, outbox: &Outbox) -> Result<Infallible, End> {
        self.last_heard = Instant::now();
        let mut events = Vec::new();
        let mut silence = pin!(sleep_until(self.last_heard + SILENCE));
        loop {
            self.forward_input().await?;
            // Nothing is read while this waits, so a peer that doesn't read can't ask for more.
            self.flush().await?;
            let may_read = self.guest.as_ref().is_none_or(|guest| !guest.awaits_hall());
            tokio::select! {
                biased;
                // All that is pending goes out in one write.
                () = outbox.take(&mut events) => events.drain(..).try_for_each(|event| self.write(event))?,
                read = self.read(), if may_read => read?,
                // Moved on only when it fires, which is cheaper than on every message.
                () = &mut silence, if self.guest.is_none() => {
                    if self.last_heard.elapsed() >= SILENCE {
                        return Err(End::Quietly);
                    }
                    silence.as_mut().reset(self.last_heard + SILENCE);
                }
            }
        }
    }

    /// Passes on each whole message that has been read.
    async fn forward_input(&mut self) -> Result<(), End> {
        loop {
            let request = match self.next_message()? {
                Heard::Nothing => return Ok(()),
                Heard::Answered => None,
                Heard::Request(request) => Some(request),
            };
            self.last_heard = Instant::now();
            self.charge(request.as_ref())?;
            if let Some(request) = request {
                self.tell_hall(Input::Request(self.id, request)).await?;
            }
        }
    }

    /// Counts a message against the rate.
    fn charge(&mut self, request: Option<&Request>) -> Result<(), End> {
        let cost = match request {
            Some(Request::Ping(_)) if self.is_ping_free => 0,
            Some(Request::ListGames | Request::Watch(..) | Request::Resume(_)) => LONG_ANSWER,
            _ => 1,
        };
        self.is_ping_free = !matches!(request, Some(Request::Ping(_)));
        if self.allowance.take(cost, self.rate(), self.last_heard.into_std()) {
            Ok(())
        } else {
            Err(End::With(Goodbye::Limit(Limit::Rate(self.door.settings.max_rate.get()))))
        }
    }

    fn next_message(&mut self) -> Result<Heard, End> {
        let limit = self.door.settings.max_message.get();
        match &mut self.guest {
            Some(guest) => guest.next_message(&mut self.input, &mut self.output, limit),
            None => match wire::decode(&mut self.input, limit as usize) {
                Ok(request) => Ok(request.map_or(Heard::Nothing, Heard::Request)),
                Err(FrameError::TooLong { .. }) => {
                    Err(End::With(Goodbye::Limit(Limit::MessageSize(limit))))
                }
                Err(_) => Err(End::With(Goodbye::Malformed)),
            },
        }
    }

    /// Adds an event to the output. A goodbye is the last.
    fn write(&mut self, event: Event) -> Result<(), End> {
        if let Event::Moved(_) | Event::Started(_) = event {
            // Programs may play as fast as they like.
            self.allowance.refund(self.rate());
        }
        match &mut self.guest {
            Some(guest) => guest.write(&event, &mut self.output),
            None => wire::encode(&event, &mut self.output).map_err(|_| End::Quietly)?,
        }
        if let Event::Goodbye(_) = event { Err(End::Quietly) } else { Ok(()) }
    }

    fn rate(&self) -> Rate {
        let count = self.door.settings.max_rate.get().saturating_mul(RATE_WINDOW);
        Rate { count, period: Duration::from_secs(RATE_WINDOW.into()) }
    }

    async fn tell_hall(&mut self, input: Input) -> Result<(), End> {
        self.door.inbox.send(Message::Input(input)).await.map_err(|_| End::With(Goodbye::Stopping))
    }

    async fn read(&mut self) -> Result<(), End> {
        self.input.reserve(BUFFER / 2);
        match self.stream.read_buf(&mut self.input).await {
            Ok(1..) => Ok(()),
            _ => Err(End::Quietly),
        }
    }

    async fn flush(&mut self) -> Result<(), End> {
        let is_big = self.output.len() > 4 * BUFFER;
        // Not `write_all_buf`, whose vectored write costs the kernel more.
        while !self.output.is_empty() {
            let Ok(Ok(written @ 1..)) = timeout(SILENCE, self.stream.write(&self.output)).await
            else {
                self.output.clear();
                return Err(End::Quietly);
            };
            self.output.advance(written);
        }
        if is_big {
            self.output = BytesMut::new();
        }
        Ok(())
    }

    /// Sends the last words, and reads on until the peer closes too: closing with unread input
    /// resets the connection, which could destroy them.
    async fn close(&mut self) -> Result<Infallible, End> {
        self.flush().await?;
        self.stream.shutdown().await.map_err(|_| End::Quietly)?;
        loop {
            self.input.clear();
            self.read().await?;
        }
    }
}
