//! What every connection has, whatever carries it. Whatever a peer sends can end only its own task.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::time::{Instant, sleep_until};
use ttt_protocol::wire::club::{Bulletin, Errand};
use ttt_protocol::wire::{Event, Goodbye, Limit, Request, SILENCE};

use super::inbox::{HubHandle, Message};
use super::outbox::Outbox;
use super::places::Place;
use super::uptime::STALL;
use crate::allowance::{Allowance, Rate};
use crate::hall::{Caller, CallerKind, ConnectionId, Input};

/// The message rate is averaged over this many seconds.
const RATE_WINDOW: u32 = 5;
/// A request with a long answer counts as this many, which bounds the memory that a queue takes.
const LONG_ANSWER: u32 = 10;
/// Pending events share a write, but only so many, since a guest is sent a whole board for each.
const EVENTS_A_WRITE: usize = 8;

/// Turns bytes into requests and events into bytes, and decides nothing about a game.
pub(super) trait Transport {
    /// Whether a peer that sends nothing for [`SILENCE`] is taken for dead.
    const HAS_HEARTBEAT: bool;

    /// Waits for a message, or for something of its own to flush. Cancelling this must lose nothing.
    async fn receive(&mut self) -> Result<Heard, End>;
    /// Adds an event to what the next flush sends.
    fn write(&mut self, event: &Event) -> Result<(), End>;
    async fn flush(&mut self) -> Result<(), End>;
    async fn close(&mut self);
}

pub(super) enum Heard {
    Request(Request),
    /// A message that needs nothing of the hall.
    Answered,
    Nothing,
}

/// Why a connection ends.
pub(super) enum End {
    /// There is nobody to tell, or nothing more to say.
    Quietly,
    With(Goodbye),
}

pub(super) struct Peer {
    id: ConnectionId,
    hub: Arc<HubHandle>,
    place: Place,
    kind: CallerKind,
    /// The agreed wire version.
    version: u16,
    /// Whether the peer shows that it wants what version 3 tells unasked. A program that was only
    /// rebuilt on a newer library does not, and so hears just what it always has.
    wants_news: bool,
    outbox: Outbox,
    allowance: Allowance,
    /// Clients follow each request with a ping, and the two count as one message.
    is_ping_free: bool,
}

impl Peer {
    pub(super) fn new(hub: Arc<HubHandle>, place: Place, kind: CallerKind, version: u16) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = ConnectionId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        let (outbox, allowance) = Default::default();
        if hub.settings.password.is_none() {
            place.admit();
        }
        let wants_news = kind != CallerKind::Client;
        Self { id, hub, place, kind, version, wants_news, outbox, allowance, is_ping_free: false }
    }

    /// Joins `transport` to the hall until either ends.
    pub(super) async fn serve(mut self, transport: &mut impl Transport) {
        let lost = self.place.lost();
        let end = tokio::select! {
            biased;
            goodbye = lost => End::With(goodbye),
            Err(end) = self.converse(transport) => end,
        };
        if let End::With(goodbye) = end {
            let _ = self.write(Event::Goodbye(goodbye), transport);
        }
        // First, since a server that is stopping waits only for the next message.
        self.place.linger(transport.flush()).await;
        let _ = self.tell_hub(Message::Input(Input::Disconnected(self.id))).await;
        self.place.linger(transport.close()).await;
    }

    async fn converse<T: Transport>(&mut self, transport: &mut T) -> Result<Infallible, End> {
        let address = self.place.address;
        self.tell_hub(Message::Open(
            self.id,
            Caller { address, kind: self.kind, version: self.version },
            self.outbox.clone(),
        ))
        .await?;
        let mut last_heard = Instant::now();
        let mut silence = pin!(sleep_until(last_heard + SILENCE));
        loop {
            // Nothing is read while this waits, so a peer that doesn't read can't ask for more.
            transport.flush().await?;
            let request = tokio::select! {
                biased;
                events = self.outbox.take() => {
                    for (event, count) in events.into_iter().zip(1usize..) {
                        self.write(event, transport)?;
                        if count % EVENTS_A_WRITE == 0 {
                            transport.flush().await?;
                        }
                    }
                    continue;
                }
                heard = transport.receive() => match heard? {
                    Heard::Request(request) => Some(request),
                    Heard::Answered => None,
                    Heard::Nothing => continue,
                },
                // Moved on only when it fires, which is cheaper than on every message.
                () = &mut silence, if T::HAS_HEARTBEAT => {
                    if silence.deadline().elapsed() > STALL {
                        // The server was held up, so the silence is not the peer's.
                        last_heard = Instant::now();
                    } else if last_heard.elapsed() >= SILENCE {
                        return Err(End::Quietly);
                    }
                    silence.as_mut().reset(last_heard + SILENCE);
                    continue;
                }
            };
            last_heard = Instant::now();
            self.charge(request.as_ref(), last_heard)?;
            self.wants_news |= request.as_ref().is_some_and(Request::asks_for_news);
            match request {
                // The hall knows no addresses.
                Some(Request::Directions) => {
                    let directions = self.hub.addresses.directions(address.is_none());
                    self.outbox.push(
                        Event::Directions(directions.into()),
                        self.hub.settings.max_queue.get(),
                    );
                }
                Some(request) => {
                    self.tell_hub(Message::Input(Input::Request(self.id, request))).await?
                }
                None => {}
            }
        }
    }

    /// Counts a message against the rate.
    fn charge(&mut self, request: Option<&Request>, now: Instant) -> Result<(), End> {
        let cost = match request {
            Some(Request::Ping(_)) if self.is_ping_free => 0,
            Some(request) if matches!(request.errand(), Some(Errand::Forfeit { .. })) => 1,
            Some(
                Request::ListGames
                | Request::Browse
                | Request::Directions
                | Request::Watch(..)
                | Request::Resume(_)
                | Request::Club(_),
            ) => LONG_ANSWER,
            _ => 1,
        };
        self.is_ping_free = !matches!(request, Some(Request::Ping(_)));
        if self.allowance.take(cost, self.rate(), now.into_std()) {
            Ok(())
        } else {
            Err(End::With(Goodbye::Limit(Limit::Rate(self.hub.settings.max_rate.get()))))
        }
    }

    /// Passes on an event in the form that the peer's version knows. A goodbye is the last.
    fn write(&mut self, event: Event, transport: &mut impl Transport) -> Result<(), End> {
        match event {
            Event::Admitted => self.place.admit(),
            // Programs may play as fast as they like.
            Event::Moved(_) | Event::Took(_) | Event::Started(_) => {
                self.allowance.refund(self.rate())
            }
            // A long history takes many requests, each of which waits for the last one's answer.
            _ if matches!(event.bulletin(), Some(Bulletin::Download { older: Some(_), .. })) => {
                (1..LONG_ANSWER).for_each(|_| self.allowance.refund(self.rate()));
            }
            _ => {}
        }
        let version = if self.wants_news { self.version } else { self.version.min(2) };
        let Some(event) = event.for_version(version) else { return Ok(()) };
        transport.write(&event)?;
        if let Event::Goodbye(_) = event { Err(End::Quietly) } else { Ok(()) }
    }

    fn rate(&self) -> Rate {
        let count = self.hub.settings.max_rate.get().saturating_mul(RATE_WINDOW);
        Rate { count, period: Duration::from_secs(RATE_WINDOW.into()) }
    }

    async fn tell_hub(&self, message: Message) -> Result<(), End> {
        self.hub.inbox.send(message).await.map_err(|_| End::With(Goodbye::Stopping))
    }
}
