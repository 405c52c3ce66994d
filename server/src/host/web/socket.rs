//! The page's transport: commands in, and pictures out, as JSON over a WebSocket.

use std::error::Error;
use std::mem::take;
use std::time::Instant;

use futures_util::future::OptionFuture;
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use tokio::io::{self, AsyncReadExt, ReadHalf, Take, WriteHalf};
use tokio::sync::oneshot;
use tokio::time::{Interval, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message};
use ttt_protocol::Level;
use ttt_protocol::board::{Cell, Mark};
use ttt_protocol::text::{Choice, Command, Dialogue, Face, LineKind, Reply, Task, sentences};
use ttt_protocol::wire::{
    Event, GameId, Goodbye, HEARTBEAT, Join, Limit, Name, Pairing, Refusal, Request, RoomWord,
    SILENCE, SeekId, Start, Target, Token, Wait, Wishes,
};

use super::coach::{Advice, Coach};
use super::picture::{Invitation, News, Picture};
use crate::allowance::{Allowance, Rate};
use crate::host::peer::{End, Heard, Transport};
use crate::host::socket::Stream;
use crate::{cli, invitation};

/// Hints and reviews for one connection.
const ADVICE: Rate = Rate::per_minute(20);
/// The library's default would take 128 KiB for each connection.
const READ_BUFFER: usize = 256;

pub(super) struct PageSocket<S> {
    /// Only so much is read for each message, or one made of empty fragments could go on for ever.
    stream: WebSocketStream<io::Join<Take<ReadHalf<S>>, WriteHalf<S>>>,
    /// The most bytes in a message.
    limit: u32,
    /// The link by which a friend reaches this server.
    page: String,
    dialogue: Dialogue,
    /// Set when the page is due a new picture.
    news: Option<News>,
    /// A hidden page's timers hardly run, so the server pings, and the browser itself answers.
    pings: Interval,
    is_ping_due: bool,
    coach: Coach,
    advice: Option<oneshot::Receiver<Advice>>,
    advice_allowance: Allowance,
}

/// What the page sends. Whatever a person typed comes as text, so that a slip gets a clear error.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum PageMessage {
    Join(Box<PageJoin>),
    Resume {
        token: String,
        room: Option<String>,
    },
    Watch {
        token: String,
        name: String,
        game: Option<GameId>,
        room: Option<String>,
    },
    Move {
        step: u32,
        cell: Cell,
    },
    Choose(Choice),
    Rematch {
        board: String,
        clock: Option<String>,
    },
    Say(String),
    /// With the token of the seat to return to, if any.
    Password(String, Option<String>),
    Browse,
    Save,
    Leave,
    /// Asks for the picture again.
    Look,
}

#[derive(Deserialize)]
struct PageJoin {
    token: String,
    name: String,
    opponent: Opponent,
    board: Option<String>,
    clock: Option<String>,
    side: Option<Mark>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Opponent {
    Bot(Level),
    Anyone,
    HotSeat,
    /// In a room with a new word.
    Friend,
    Room(String),
    Seek(SeekId),
}

impl<S: Stream> PageSocket<S> {
    /// `early` is what was read beyond the HTTP request.
    pub(super) async fn new(
        stream: S,
        early: Vec<u8>,
        limit: u32,
        page: String,
        coach: Coach,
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
            page,
            dialogue: Dialogue::new(Face::Plain, Join::new(Token(rand::random()))),
            news: None,
            pings,
            is_ping_due: false,
            coach,
            advice: None,
            advice_allowance: Allowance::default(),
        }
    }

    fn news(&mut self) -> &mut News {
        self.news.get_or_insert_default()
    }

    fn obey(&mut self, message: PageMessage) -> Result<Option<Request>, Box<dyn Error>> {
        let command = match message {
            PageMessage::Join(asked) => {
                self.dialogue.join = asked.read()?;
                Command::Join(self.dialogue.join.pairing.clone())
            }
            PageMessage::Resume { token, room } => {
                // If a newcomer takes the other seat, or the room closes, the page needs its word.
                if let Some(word) = room {
                    self.dialogue.join.pairing = Pairing::Room(word.parse()?);
                }
                self.dialogue.join.token = token.parse()?;
                Command::Send(Request::Resume(self.dialogue.join.token))
            }
            PageMessage::Watch { token, name, game, room } => {
                let room: Option<RoomWord> = room.as_deref().map(str::parse).transpose()?;
                let (name, pairing) =
                    (read_name(&name)?, room.clone().map_or(Pairing::Anyone, Pairing::Room));
                self.dialogue.join = Join { name, pairing, ..Join::new(token.parse()?) };
                Command::Watch(
                    room.map(Target::Room).or(game.map(Target::Game)).unwrap_or(Target::Any),
                )
            }
            PageMessage::Move { step, cell } => Command::Send(Request::Move { step, cell }),
            PageMessage::Choose(choice) => choice.command(),
            PageMessage::Say(text) => Command::Send(Request::Say(text.parse()?)),
            PageMessage::Rematch { board, clock } => {
                let clock = clock.as_deref().map(str::parse).transpose()?;
                Command::RematchOn(Some(cli::playable_board(&board)?), Some(clock))
            }
            PageMessage::Password(text, token) => match text.parse() {
                Ok(password) => {
                    Command::Send(Request::Password(password, token.and_then(|it| it.parse().ok())))
                }
                // What comes next is refused for want of one.
                Err(_) => return Ok(None),
            },
            PageMessage::Browse => Command::Send(Request::Browse),
            PageMessage::Leave => Command::Send(Request::Leave),
            PageMessage::Save => {
                self.news().record = self.dialogue.view().record().map(Box::new);
                return Ok(None);
            }
            PageMessage::Look => {
                self.news();
                return Ok(None);
            }
        };
        match self.dialogue.obey(command, Instant::now())? {
            Reply::Send(request) => Ok(Some(request)),
            Reply::Task(task) => self.consult(&task).map(|()| None).map_err(Into::into),
            Reply::Say(_) | Reply::Quit => Ok(None),
        }
    }

    fn consult(&mut self, task: &Task) -> Result<(), String> {
        let Some(game) = self.dialogue.view().table().map(|table| table.game.clone()) else {
            return Ok(());
        };
        if !self.advice_allowance.take(1, ADVICE, Instant::now()) {
            let limit = ADVICE.count;
            return Err(format!(
                "too many hints and reviews (limit: {limit} a minute); wait a moment"
            ));
        }
        self.advice = match task {
            Task::Hint => self.coach.hint(game),
            Task::Review => self.coach.review(game),
            Task::Save { .. } | Task::History { .. } | Task::Recall(_) => return Ok(()),
        };
        self.advice.as_ref().map(drop).ok_or("the coach is busy; try again in a moment".into())
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        timeout(SILENCE, self.stream.send(message))
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(End::Quietly)
    }
}

impl PageJoin {
    fn read(self) -> Result<Join, Box<dyn Error>> {
        let pairing = match self.opponent {
            Opponent::Bot(level) => Pairing::Bot { level, seed: None },
            Opponent::Seek(seek) => Pairing::Seek(seek),
            Opponent::Anyone => Pairing::Anyone,
            Opponent::HotSeat => Pairing::HotSeat,
            Opponent::Friend => Pairing::Room(invitation::new_word()),
            Opponent::Room(word) => Pairing::Room(word.parse()?),
        };
        let wishes = Wishes {
            start: self.board.as_deref().map(cli::playable_board).transpose()?.map(Start::Empty),
            clock: self.clock.as_deref().map(str::parse).transpose()?,
            side: self.side,
            first: None,
        };
        Ok(Join { token: self.token.parse()?, name: read_name(&self.name)?, pairing, wishes })
    }
}

/// Enough for the longest message with its framing, and for what is read ahead of it.
fn most_read(limit: u32) -> u64 {
    2 * (u64::from(limit) + READ_BUFFER as u64)
}

fn read_name(text: &str) -> Result<Name, Box<dyn Error>> {
    Ok(if text.trim().is_empty() { Name::default() } else { text.parse()? })
}

impl<S: Stream> Transport for PageSocket<S> {
    const HAS_HEARTBEAT: bool = true;

    async fn receive(&mut self) -> Result<Heard, End> {
        let message = tokio::select! {
            biased;
            message = self.stream.next() => message,
            Some(advice) = OptionFuture::from(self.advice.as_mut()) => {
                (self.news().advice, self.advice) = (advice.ok(), None);
                return Ok(Heard::Nothing);
            }
            _ = self.pings.tick() => {
                self.is_ping_due = true;
                return Ok(Heard::Nothing);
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
        let request =
            self.obey(message.ok_or(End::With(Goodbye::Malformed))?).unwrap_or_else(|cause| {
                self.news().error = Some(sentences::error(cause));
                None
            });
        Ok(request.map_or(Heard::Answered, Heard::Request))
    }

    fn write(&mut self, event: &Event) -> Result<(), End> {
        self.dialogue.note(event, Instant::now());
        if let Event::Admitted = event {
            // The page takes its first picture to mean that the old socket has been replaced.
            return Ok(());
        }
        let news = self.news.get_or_insert_default();
        match event {
            Event::Refused(refusal) => {
                news.needs_password |= matches!(
                    refusal,
                    Refusal::PasswordNeeded
                        | Refusal::WrongPassword
                        | Refusal::Limit(Limit::Passwords(_))
                );
                if *refusal != Refusal::PasswordNeeded {
                    news.error = Some(sentences::error(refusal));
                }
            }
            Event::Waiting(Wait::Friend) => {
                if let Pairing::Room(word) = &self.dialogue.join.pairing {
                    news.invitation = Some(Invitation::new(&self.page, word).into());
                }
            }
            Event::Notice(text) => news.log.push(sentences::notice(text)),
            // The page comes back by itself after these two.
            Event::Goodbye(Goodbye::Stopping) => {
                news.log.push(LineKind::Notice.line("The server has stopped."))
            }
            Event::Goodbye(Goodbye::Limit(Limit::Queue(_))) => {}
            Event::Goodbye(goodbye) => news.goodbye = Some(goodbye.to_string()),
            Event::Overruled(wish) => news.log.push(sentences::overruled(*wish).into()),
            // Advice on its way is about another position now.
            Event::Moved(_) | Event::Started(_) => self.advice = None,
            Event::Undone(_) => {
                self.advice = None;
                news.log.push(sentences::UNDONE.to_owned().into());
            }
            _ => news.log.extend(
                self.dialogue.view().table().and_then(|table| sentences::remark(event, table)),
            ),
        }
        Ok(())
    }

    async fn flush(&mut self) -> Result<(), End> {
        if take(&mut self.is_ping_due) {
            self.send(Message::Ping(Default::default())).await?;
        }
        let Some(json) = self.news.take().map(|news| {
            serde_json::to_string(&Picture::new(&self.dialogue, &news, Instant::now()))
        }) else {
            return Ok(());
        };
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
