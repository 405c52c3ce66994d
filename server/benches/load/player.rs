//! One connection to the process that is measured.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bytes::BytesMut;
use futures_util::{SinkExt, StreamExt};
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use ttt_protocol::wire::club::Errand;
use ttt_protocol::wire::{self, Event, Offer, Pairing, Request};

use crate::subject::Kind;

pub(crate) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

pub(crate) enum Player {
    Frames { is_relayed: bool, stream: Box<dyn Stream>, input: BytesMut },
    Page(Box<WebSocketStream<TcpStream>>),
}

impl Player {
    pub(crate) async fn connect(kind: Kind, address: SocketAddr) -> Result<Self> {
        let mut stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        // Tens of thousands of closed connections would otherwise hold their ports for a minute.
        socket2::SockRef::from(&stream).set_linger(Some(Duration::ZERO))?;
        let mut stream: Box<dyn Stream> = match kind {
            Kind::Relay | Kind::Server => Box::new(stream),
            Kind::Tls => {
                skip_greeting(&mut stream).await?;
                Box::new(ttt_server::tls::connect(stream).await?.0)
            }
            Kind::Web => {
                let config = WebSocketConfig::default().read_buffer_size(2048);
                let socket = client_async_with_config(
                    format!("ws://{address}/socket"),
                    stream,
                    Some(config),
                );
                return Ok(Self::Page(socket.await?.0.into()));
            }
        };
        let is_relayed = kind == Kind::Relay;
        if !is_relayed {
            skip_greeting(&mut stream).await?;
            stream.write_all(&wire::hello(wire::VERSION)).await?;
        }
        Ok(Self::Frames { is_relayed, stream, input: BytesMut::with_capacity(256) })
    }

    pub(crate) async fn send(&mut self, requests: &[Request]) -> Result<()> {
        match self {
            Self::Frames { stream, .. } => {
                let mut frames = BytesMut::new();
                requests.iter().try_for_each(|request| wire::encode(request, &mut frames))?;
                stream.write_all(&frames).await?;
            }
            Self::Page(socket) => {
                for request in requests {
                    socket.send(as_the_page_says(request)?).await?;
                }
            }
        }
        Ok(())
    }

    /// Waits for the answer. From the relay that is the request itself, and a page gets one picture.
    pub(crate) async fn hear(&mut self, is_answer: fn(&Event) -> bool) -> Result<()> {
        loop {
            match self {
                Self::Frames { is_relayed: true, stream, input } => {
                    return next::<Request>(stream, input).await.map(drop);
                }
                Self::Frames { .. } => {
                    if is_answer(&self.next_event().await?) {
                        return Ok(());
                    }
                }
                Self::Page(socket) => return next_picture(socket).await.map(drop),
            }
        }
    }

    /// As [`Self::hear`], but a page waits for a picture of the game at `step`, since one event
    /// can bring several.
    pub(crate) async fn reach(&mut self, step: u32, is_answer: fn(&Event) -> bool) -> Result<()> {
        let Self::Page(socket) = self else { return self.hear(is_answer).await };
        let sign = format!(r#""step":{step},"#);
        while !next_picture(socket).await?.contains(&sign) {}
        Ok(())
    }

    /// Cancelling this loses nothing.
    pub(crate) async fn next_event(&mut self) -> Result<Event> {
        let Self::Frames { stream, input, .. } = self else { bail!("a page is sent no events") };
        match next(stream, input).await? {
            event @ (Event::Refused(_) | Event::Goodbye(_)) => bail!("{event:?}"),
            event => Ok(event),
        }
    }
}

async fn next_picture(socket: &mut WebSocketStream<TcpStream>) -> Result<Utf8Bytes> {
    loop {
        if let Message::Text(picture) = socket.next().await.context("it closed")?? {
            ensure!(!picture.contains(r#""kind":"error""#), "{picture}");
            return Ok(picture);
        }
    }
}

async fn next<T: DeserializeOwned>(
    stream: &mut Box<dyn Stream>,
    input: &mut BytesMut,
) -> Result<T> {
    loop {
        match wire::decode(input, wire::MAX_FRAME)? {
            Some(message) => return Ok(message),
            None => ensure!(stream.read_buf(input).await? > 0, "the connection closed"),
        }
    }
}

async fn skip_greeting(stream: &mut impl Stream) -> Result<()> {
    let mut greeting = Vec::with_capacity(wire::MAX_GREETING);
    while !greeting.ends_with(b"\n") {
        ensure!(stream.read_buf(&mut greeting).await? > 0, "the connection closed");
    }
    Ok(())
}

fn as_the_page_says(request: &Request) -> Result<Message> {
    let message = match request {
        Request::Join(join) => {
            let Pairing::Room(word) = &join.pairing else { bail!("only rooms are joined") };
            json!({"start": {"token": join.token.to_string(), "name": "", "goal": {"room": word}}})
        }
        Request::Move { step, cell } => json!({"move": {"step": step, "cell": cell}}),
        Request::Offer(Offer::Rematch) => json!({"choose": "rematch"}),
        _ => {
            let Some(Errand::Attend { pass, .. }) = request.errand() else {
                bail!("the benchmark's page never sends {request:?}")
            };
            json!({"tournament": {"token": pass.token.to_string(), "word": pass.word, "purpose": "show"}})
        }
    };
    Ok(Message::text(message.to_string()))
}
