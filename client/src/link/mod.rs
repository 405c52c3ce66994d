//! A connection that keeps itself alive: it sends heartbeats, and when it is lost it dials again
//! and resumes.

mod address;
mod connection;
mod entering;
mod resumption;

use std::convert::Infallible;
use std::fmt;
use std::time::Duration;

use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use ttt_protocol::wire::club::{Bulletin, PlayerCode};
use ttt_protocol::wire::{
    Directions, Event, Goodbye, HEARTBEAT, Limit, Password, Refusal, Request, SILENCE,
};
use ttt_server::host;
use ttt_server::tls::Fingerprint;

pub use address::{Address, AddressError};
pub(crate) use connection::Trust;
pub use connection::{Connection, ConnectionError};
use resumption::Resumption;

const QUEUE: usize = 256;
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(crate) enum Destination {
    Remote(Address),
    Embedded(host::Server),
}

/// How to get in, on the first connection and on each one after it.
#[derive(Clone)]
pub(crate) struct Access {
    pub(crate) server: Destination,
    pub(crate) trust: Trust,
    pub(crate) password: Option<Password>,
    pub(crate) credential: Option<Credential>,
    /// Rather than a script or an engine.
    pub(crate) is_person: bool,
    /// Whether an outside engine plays the seat.
    pub(crate) is_engine: bool,
    /// How long to keep trying when the connection is lost.
    pub(crate) retry: Duration,
}

/// What to sign in with.
#[derive(Clone)]
pub(crate) struct Credential {
    pub(crate) code: PlayerCode,
    /// Whether the user gave it, so that to play as anyone else would be wrong.
    pub(crate) is_given: bool,
}

/// What to ask of the server first.
pub(crate) struct Entrance {
    pub(crate) request: Request,
    /// Whether to leave it unasked if one of the player's games needs them.
    pub(crate) yields_to_games: bool,
}

/// What the first connection showed of the server.
#[derive(Clone, Debug, Default)]
pub(crate) struct Acquaintance {
    pub(crate) version: u16,
    /// `None` if the link is not encrypted.
    pub(crate) key: Option<Fingerprint>,
    pub(crate) is_tls_only: bool,
    pub(crate) directions: Directions,
}

pub(crate) enum Report {
    Event(Event),
    /// The connection was lost, in this way.
    Reconnecting(&'static str),
    /// The link is up, but something has gone wrong on the way, such as a request that may be lost.
    Warning(String),
    /// The link has given up, for this reason.
    Failed(String),
    /// The link has given up, because the server no longer knows the seat.
    SeatGone,
}

/// The handle of a task that owns the connection.
pub(crate) struct Link {
    requests: Sender<Request>,
    reports: Receiver<Report>,
}

struct LinkTask {
    access: Access,
    resumption: Resumption,
    requests: Receiver<Request>,
    reports: Sender<Report>,
}

/// Why a connection ended.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Break {
    /// Another may do better.
    #[error("{0}")]
    Lost(String),
    /// The server said that it is stopping, and may return.
    #[error("{}", Goodbye::Stopping)]
    Stopped,
    /// The server has this key, or none, rather than the one that is trusted. It was sent nothing.
    #[error("that seat is gone, or someone is in the way: the server no longer has the same key")]
    Untrusted(Option<Fingerprint>),
    #[error("{0}")]
    Refused(Refusal),
    #[error("{0}")]
    Final(String),
}

impl Link {
    /// Connects and sends `entrance`. Fails, with no retry, unless that is accepted. Either way,
    /// `access` trusts only the key that was met from then on.
    pub(crate) async fn open(
        access: &mut Access,
        entrance: &Entrance,
        credential_for: impl FnOnce(Option<Fingerprint>) -> Option<Credential>,
    ) -> Result<(Self, Acquaintance), Break> {
        let ((ask, requests), (reports, hear)) = (mpsc::channel(QUEUE), mpsc::channel(QUEUE));
        let mut task = LinkTask {
            access: access.clone(),
            resumption: Resumption::default(),
            requests,
            reports,
        };
        let mut connection = task.dial().await?;
        access.trust = task.access.trust;
        task.access.credential = credential_for(connection.key);
        let directions = task.enter(&mut connection, Some(entrance)).await?;
        let met = Acquaintance {
            version: connection.version(),
            key: connection.key,
            is_tls_only: connection.is_tls_only,
            directions,
        };
        tokio::spawn(task.run(connection));
        Ok((Self { requests: ask, reports: hear }, met))
    }

    /// Whether so much waits to be sent that more could be dropped.
    pub(crate) fn is_backed_up(&self) -> bool {
        self.requests.capacity() < QUEUE / 2
    }

    /// Sends a request now, or once the link is back.
    pub(crate) fn send(&self, request: Request) {
        // If the task has given up, `next` says so.
        let _ = self.requests.try_send(request);
    }

    pub(crate) async fn next(&mut self) -> Report {
        self.reports
            .recv()
            .await
            .unwrap_or_else(|| Report::Failed("the connection has closed".to_owned()))
    }
}

impl LinkTask {
    async fn run(mut self, mut connection: Connection) {
        let last = loop {
            match self.converse(connection).await {
                // The embedded server's link times out only while this process is suspended.
                Err(Break::Lost(_)) if matches!(self.access.server, Destination::Embedded(_)) => {}
                Err(Break::Lost(_)) => {
                    self.report(Report::Reconnecting("The connection dropped")).await
                }
                Err(Break::Stopped) => {
                    self.report(Report::Reconnecting("The server has stopped")).await
                }
                Err(cause) => break Report::Failed(cause.to_string()),
            }
            connection = match self.redial().await {
                Ok(connection) => connection,
                Err(last) => break last,
            };
        };
        self.report(last).await;
    }

    async fn converse(&mut self, mut connection: Connection) -> Result<Infallible, Break> {
        let (mut last_sent, mut last_heard) = (Instant::now(), Instant::now());
        loop {
            let request = tokio::select! {
                biased;
                event = connection.receive() => {
                    self.pass_on(event?).await?;
                    last_heard = Instant::now();
                    continue;
                }
                () = sleep_until(last_heard + SILENCE) => return Err(ConnectionError::NoAnswer.into()),
                request = self.requests.recv() => request.ok_or_else(|| Break::Final(String::new()))?,
                () = sleep_until(last_sent + HEARTBEAT) => self.resumption.heartbeat(),
            };
            // The server may have gone back to an older release since the first connection.
            let Some(request) = request.for_version(connection.version()) else {
                self.report(Report::Warning("This server is too old for that.".to_owned())).await;
                continue;
            };
            self.resumption.sent(&request);
            timeout(SILENCE, connection.send(&request))
                .await
                .map_err(|_| ConnectionError::NoAnswer)??;
            last_sent = Instant::now();
        }
    }

    /// Tries again with pauses that double. They vary, so that a restarted server is not met by
    /// everyone at once.
    async fn redial(&mut self) -> Result<Connection, Report> {
        let (deadline, mut pause) = (Instant::now() + self.access.retry, FIRST_PAUSE);
        loop {
            sleep(pause.mul_f64(rand::random_range(0.5..1.0))).await;
            pause = LONGEST_PAUSE.min(2 * pause);
            let entered = async {
                let mut connection = self.dial().await?;
                self.enter(&mut connection, None).await.map(|_| connection)
            };
            match entered.await {
                Ok(connection) => return Ok(connection),
                Err(Break::Refused(Refusal::UnknownSeat | Refusal::NotYourGame)) => {
                    return Err(Report::SeatGone);
                }
                Err(cause @ (Break::Final(_) | Break::Refused(_) | Break::Untrusted(_))) => {
                    return Err(Report::Failed(cause.to_string()));
                }
                Err(_) if Instant::now() < deadline => {}
                Err(cause) => {
                    return Err(Report::Failed(format!(
                        "gave up on {}: {cause}",
                        self.access.server
                    )));
                }
            }
        }
    }

    async fn pass_on(&mut self, event: Event) -> Result<(), Break> {
        self.resumption.heard(&event);
        match event.bulletin() {
            Some(Bulletin::Code { code, is_spare: false }) => {
                self.access.credential = Some(Credential { code: code.clone(), is_given: false });
            }
            Some(Bulletin::Deleted) => self.access.credential = None,
            _ => {}
        }
        match event {
            Event::Goodbye(Goodbye::Stopping) => Err(Break::Stopped),
            Event::Goodbye(Goodbye::Limit(limit @ Limit::Queue(_))) => {
                Err(Break::Lost(limit.to_string()))
            }
            Event::Goodbye(goodbye) => Err(Break::Final(goodbye.to_string())),
            event => {
                self.report(Report::Event(event)).await;
                Ok(())
            }
        }
    }

    async fn report(&mut self, report: Report) {
        // With the handle gone, the request channel closes too, which ends the task.
        let _ = self.reports.send(report).await;
    }
}

impl From<ConnectionError> for Break {
    fn from(error: ConnectionError) -> Self {
        match error {
            ConnectionError::Frame(error) => {
                Self::Final(format!("the server is at fault: {error}"))
            }
            error => Self::Lost(error.to_string()),
        }
    }
}

impl From<Refusal> for Break {
    fn from(refusal: Refusal) -> Self {
        if let Refusal::Limit(limit) = refusal {
            Self::Lost(limit.to_string())
        } else {
            Self::Refused(refusal)
        }
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Remote(address) => address.fmt(f),
            Self::Embedded(_) => f.write_str("the built-in server"),
        }
    }
}

#[cfg(test)]
mod tests;
