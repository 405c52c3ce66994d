//! A peer with only netcat or telnet: lines in, and line mode's words out.

use bytes::BytesMut;
use tokio::time::Instant;
use ttt_protocol::text::{Dialogue, Face, Reply};
use ttt_protocol::wire::{Event, Goodbye, Join, Limit, Name, Pairing, Request, Token, Wishes};

use super::connection::{End, Heard};
use super::telnet::{self, Line};

pub(super) struct Guest {
    dialogue: Dialogue,
    progress: Progress,
    is_leaving: bool,
}

/// Each line is read against what the one before it did. A ping after each request finds out
/// when the hall has answered.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Ready,
    MustPing,
    AwaitsPong,
}

impl Guest {
    pub(super) fn new() -> Self {
        let join = Join {
            token: Token(rand::random()),
            name: Name::default(),
            pairing: Pairing::Anyone,
            wishes: Wishes::default(),
        };
        Self {
            dialogue: Dialogue::new(Face::Guest, join),
            progress: Progress::Ready,
            is_leaving: false,
        }
    }

    /// Whether `input` holds a first line from a person. A browser or a TLS hello is turned away,
    /// since either would soon send an empty line, and so take a seat.
    pub(super) fn has_spoken(input: &[u8], limit: u32) -> Result<bool, End> {
        const TLS_HANDSHAKE: u8 = 0x16;
        if input.first() == Some(&TLS_HANDSHAKE) {
            return Err(End::Quietly);
        }
        match telnet::take_line(&mut BytesMut::from(input), limit as usize) {
            Line::Whole(line)
                if line.rsplit(' ').next().is_some_and(|word| word.starts_with("HTTP/")) =>
            {
                Err(End::With(Goodbye::Malformed))
            }
            line => Ok(line != Line::Partial),
        }
    }

    pub(super) fn awaits_hall(&self) -> bool {
        self.progress != Progress::Ready
    }

    pub(super) fn next_message(
        &mut self,
        input: &mut BytesMut,
        output: &mut BytesMut,
        limit: u32,
    ) -> Result<Heard, End> {
        match self.progress {
            Progress::AwaitsPong => return Ok(Heard::Nothing),
            Progress::MustPing => {
                self.progress = Progress::AwaitsPong;
                return Ok(Heard::Request(Request::Ping(0)));
            }
            Progress::Ready if self.is_leaving => {
                // Some netcats stay open after the server has closed.
                write_lines(
                    &["Goodbye. If you are still connected, press Ctrl-C.".to_owned()],
                    output,
                );
                return Err(End::Quietly);
            }
            Progress::Ready => {}
        }
        let line = match telnet::take_line(input, limit as usize) {
            Line::Whole(line) => line,
            Line::Partial => return Ok(Heard::Nothing),
            Line::TooLong => return Err(End::With(Goodbye::Limit(Limit::MessageSize(limit)))),
            Line::Interrupt => return Err(End::Quietly),
            Line::TimingMark => {
                output.extend_from_slice(&telnet::TIMING_MARK_ANSWER);
                return Ok(Heard::Answered);
            }
        };
        let request = match self.dialogue.respond(&line, Instant::now().into_std()) {
            Reply::Send(request) => request,
            Reply::Quit => {
                self.is_leaving = true;
                Request::Leave
            }
            Reply::Say(lines) => {
                write_lines(&lines, output);
                return Ok(Heard::Answered);
            }
            Reply::Errand(_) => return Ok(Heard::Answered),
        };
        self.progress = Progress::MustPing;
        Ok(Heard::Request(request))
    }

    pub(super) fn write(&mut self, event: &Event, output: &mut BytesMut) {
        if let Event::Pong(_) = event {
            self.progress = Progress::Ready;
        }
        let mut lines = self.dialogue.hear(event, Instant::now().into_std());
        if self.is_leaving {
            // The result, but no advice on what to type next.
            lines.truncate(1);
        }
        write_lines(&lines, output);
    }
}

fn write_lines(lines: &[String], output: &mut BytesMut) {
    for line in lines {
        output.extend_from_slice(line.as_bytes());
        output.extend_from_slice(b"\r\n");
    }
}
