//! A guest, who has only netcat or telnet: lines in, and line mode's words out.

use bytes::BytesMut;
use tokio::time::Instant;
use ttt_protocol::scene::{Dialogue, Reply};
use ttt_protocol::text::{Face, LineKind};
use ttt_protocol::wire::{Event, Goodbye, Join, Limit, Request, Token};

use super::telnet::{self, Typed};
use crate::host::peer::{End, Heard, Transport};
use crate::host::socket::{Socket, Stream};

pub(in crate::host) struct Lines<S> {
    socket: Socket<S>,
    /// The most bytes in a line.
    limit: u32,
    dialogue: Dialogue,
    progress: Progress,
    is_leaving: bool,
}

/// Each line is read against what the one before it did. A ping after each request finds out
/// when the hall has answered.
#[derive(Clone, Copy)]
enum Progress {
    Ready,
    MustPing,
    AwaitsPong,
}

/// Whether `input` holds a first line from a person. A browser is turned away, since it would soon
/// send an empty line, and so take a seat.
pub(in crate::host) fn has_spoken(input: &[u8], limit: u32) -> Result<bool, End> {
    match telnet::take_line(&mut BytesMut::from(input), limit as usize) {
        Typed::Line(line)
            if line.rsplit(' ').next().is_some_and(|word| word.starts_with("HTTP/")) =>
        {
            Err(End::With(Goodbye::Malformed))
        }
        typed => Ok(typed != Typed::Partial),
    }
}

impl<S: Stream> Lines<S> {
    pub(in crate::host) fn new(socket: Socket<S>, limit: u32) -> Self {
        let dialogue = Dialogue::new(Face::Guest, Join::new(Token(rand::random())));
        Self { socket, limit, dialogue, progress: Progress::Ready, is_leaving: false }
    }

    fn respond(&mut self, line: &str) -> Heard {
        let request = match self.dialogue.respond(line, Instant::now().into_std()) {
            Reply::Send(request) => request,
            Reply::Quit => {
                self.is_leaving = true;
                Request::Leave
            }
            Reply::Say(lines) => {
                lines.iter().for_each(|line| self.socket.write_line(line));
                return Heard::Answered;
            }
            Reply::Task(_) => return Heard::Answered,
        };
        self.progress = Progress::MustPing;
        Heard::Request(request)
    }
}

impl<S: Stream> Transport for Lines<S> {
    const HAS_HEARTBEAT: bool = false;

    async fn receive(&mut self) -> Result<Heard, End> {
        match self.progress {
            Progress::AwaitsPong => std::future::pending().await,
            Progress::MustPing => {
                self.progress = Progress::AwaitsPong;
                return Ok(Heard::Request(Request::Ping(0)));
            }
            Progress::Ready if self.is_leaving => {
                // Some netcats stay open after the server has closed.
                self.socket.write_line("Goodbye. If you are still connected, press Ctrl-C.");
                return Err(End::Quietly);
            }
            Progress::Ready => {}
        }
        loop {
            match telnet::take_line(&mut self.socket.input, self.limit as usize) {
                Typed::Line(line) => return Ok(self.respond(&line)),
                Typed::Partial => self.socket.read().await?,
                Typed::TooLong => {
                    return Err(End::With(Goodbye::Limit(Limit::MessageSize(self.limit))));
                }
                Typed::Interrupt => return Err(End::Quietly),
                Typed::TimingMark => {
                    self.socket.output.extend_from_slice(&telnet::TIMING_MARK_ANSWER);
                    return Ok(Heard::Answered);
                }
            }
        }
    }

    fn write(&mut self, event: &Event) -> Result<(), End> {
        if let Event::Pong(_) = event {
            self.progress = Progress::Ready;
        }
        for line in self.dialogue.hear(event, Instant::now().into_std()).lines {
            if !(self.is_leaving && line.kind == LineKind::Guidance) {
                self.socket.write_line(line);
            }
        }
        Ok(())
    }

    async fn flush(&mut self) -> Result<(), End> {
        self.socket.flush().await
    }

    async fn close(&mut self) {
        self.socket.close().await;
    }
}
