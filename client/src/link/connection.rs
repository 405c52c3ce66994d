//! One connection to a server: the handshake, then requests out and events in.

use std::io::{self, ErrorKind};
use std::time::Duration;

use bytes::BytesMut;
use futures_util::stream::{FuturesUnordered, StreamExt};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpStream, lookup_host};
use tokio::time::{sleep, timeout};
use ttt_protocol::wire::{self, Event, FrameError, GreetingError, Request, SILENCE};
use ttt_server::Settings;
use ttt_server::host;
use ttt_server::tls::{self, Fingerprint};

use super::Address;

/// For reaching the host, and again for its greeting.
const CONNECT_TIME: Duration = Duration::from_secs(5);
/// The head start of each of a host's addresses over the next, so that a dead one costs little.
const HEAD_START: Duration = Duration::from_millis(250);

const FIRST_WITH_TLS: u16 = 2;

trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

/// A connection on which the version has been agreed.
///
/// It does not reconnect, and it sends no heartbeat: send a ping at least every
/// [`HEARTBEAT`](wire::HEARTBEAT), or the server takes it for dead.
pub struct Connection {
    stream: Box<dyn Stream>,
    input: BytesMut,
    version: u16,
    /// The server's key, if the link is encrypted.
    pub(super) key: Option<Fingerprint>,
    pub(super) is_tls_only: bool,
}

/// Which server may be spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trust {
    /// Any, with TLS if it has that.
    Anyone,
    Only(Fingerprint),
    /// Any, with no TLS.
    Unencrypted,
}

impl Connection {
    /// Connects to a server over TCP, with TLS if the server has it. That stops a listener, but not
    /// an impostor, since any key is taken.
    pub async fn open(address: &Address) -> Result<Self, ConnectionError> {
        Self::open_trusting(address, Trust::Anyone).await
    }

    /// The caller must check the key, before which nothing but the version has been sent.
    pub(super) async fn open_trusting(
        address: &Address,
        trust: Trust,
    ) -> Result<Self, ConnectionError> {
        let mut stream =
            timeout(CONNECT_TIME, dial(address)).await.map_err(|_| ConnectionError::NoAnswer)??;
        stream.set_nodelay(true)?;
        let greeting = first_line(&mut stream).await?;
        let is_tls_only = greeting.starts_with(wire::TLS_ONLY);
        if trust == Trust::Unencrypted
            || !is_tls_only && wire::read_greeting(&greeting)? < FIRST_WITH_TLS
        {
            return Self::greeted(stream, &greeting).await;
        }
        let (stream, key) = timeout(SILENCE, tls::connect(stream))
            .await
            .map_err(|_| ConnectionError::NoAnswer)??;
        // Anyone on the path could have rewritten the first greeting, so the one inside counts.
        Ok(Self { key: Some(key), is_tls_only, ..Self::over(stream).await? })
    }

    /// Starts a server inside this process, with no port and no store, and connects to it.
    pub async fn embedded() -> Result<Self, ConnectionError> {
        Self::over(
            host::Server::start(Settings::default(), None).map_err(io::Error::other)?.0.connect(),
        )
        .await
    }

    /// Shakes hands with the server at the other end of any stream, such as a TLS tunnel.
    pub async fn over(
        mut stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    ) -> Result<Self, ConnectionError> {
        let greeting = first_line(&mut stream).await?;
        Self::greeted(stream, &greeting).await
    }

    async fn greeted(
        stream: impl Stream + 'static,
        greeting: &str,
    ) -> Result<Self, ConnectionError> {
        let (stream, input, version) =
            (Box::new(stream), BytesMut::new(), wire::read_greeting(greeting)?);
        let mut connection = Self { stream, input, version, key: None, is_tls_only: false };
        connection.write(&wire::hello(version)).await?;
        Ok(connection)
    }

    /// The wire version that both ends speak.
    pub fn version(&self) -> u16 {
        self.version
    }

    /// Sends one request.
    pub async fn send(&mut self, request: &Request) -> Result<(), ConnectionError> {
        let mut frame = BytesMut::new();
        wire::encode(request, &mut frame)?;
        self.write(&frame).await
    }

    /// Waits for the next event of a kind that this release knows. Cancelling this loses nothing.
    pub async fn receive(&mut self) -> Result<Event, ConnectionError> {
        loop {
            if let Some(event) = wire::decode_event(&mut self.input)? {
                return Ok(event);
            }
            self.read().await?;
        }
    }

    async fn read(&mut self) -> Result<(), ConnectionError> {
        if self.stream.read_buf(&mut self.input).await? > 0 {
            Ok(())
        } else {
            Err(ConnectionError::Closed)
        }
    }

    async fn write(&mut self, bytes: &[u8]) -> Result<(), ConnectionError> {
        self.stream.write_all(bytes).await?;
        Ok(self.stream.flush().await?)
    }
}

/// Reads a byte at a time, so as to take nothing that comes after the line.
async fn first_line(stream: &mut impl Stream) -> Result<String, ConnectionError> {
    let (mut line, mut byte) = (Vec::new(), [0]);
    let read = async {
        while byte != *b"\n" {
            match stream.read(&mut byte).await? {
                0 => return Err(ConnectionError::Closed),
                _ if line.len() == wire::MAX_GREETING => return Err(GreetingError::Stranger.into()),
                _ => line.extend(byte),
            }
        }
        Ok(String::from_utf8_lossy(&line).into_owned())
    };
    timeout(CONNECT_TIME, read).await.map_err(|_| ConnectionError::NoGreeting)?
}

async fn dial(address: &Address) -> Result<TcpStream, ConnectionError> {
    let found = lookup_host((address.host(), address.port()))
        .await
        .map_err(|_| ConnectionError::UnknownHost)?;
    let (mut untried, mut attempts) = (found.peekable(), FuturesUnordered::new());
    let mut failure = ConnectionError::UnknownHost;
    loop {
        attempts.extend(untried.next().map(TcpStream::connect));
        tokio::select! {
            attempt = attempts.next() => match attempt {
                Some(Ok(stream)) => return Ok(stream),
                Some(Err(error)) if error.kind() == ErrorKind::ConnectionRefused => failure = ConnectionError::Refused,
                // That one address refused says more than that another cannot be reached.
                Some(Err(_)) if matches!(failure, ConnectionError::Refused) => {}
                Some(Err(error)) => failure = error.into(),
                None => return Err(failure),
            },
            () = sleep(HEAD_START), if untried.peek().is_some() => {}
        }
    }
}

/// Why a server cannot be reached or heard. `Display` says what to try.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConnectionError {
    /// The name has no address.
    #[error("no such host is known; check its spelling, or use an address that ttt-server printed")]
    UnknownHost,
    /// Nothing listens on the port.
    #[error("the connection was refused; check that ttt-server is running there, on that port")]
    Refused,
    /// The host did not answer.
    #[error("there was no answer; check the address, and that no firewall blocks the port")]
    NoAnswer,
    /// Something listens, but did not speak.
    #[error("something listens there but never answered as a ttt server does; check the port")]
    NoGreeting,
    /// The first line was a refusal, or another program's.
    #[error("{0}{advice}", advice = if *.0 == GreetingError::Stranger { "; check the port" } else { "" })]
    Greeting(GreetingError),
    /// The peer hung up.
    #[error("it closed the connection; check that it is a running ttt server")]
    Closed,
    /// The peer sent bytes that are no message.
    #[error(transparent)]
    Frame(#[from] FrameError),
    /// The network failed.
    #[error("{0}; check the address and your network")]
    Io(io::Error),
}

impl From<GreetingError> for ConnectionError {
    fn from(error: GreetingError) -> Self {
        Self::Greeting(error)
    }
}

impl From<io::Error> for ConnectionError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
