//! A byte stream with a small buffer for input, and one for output while there is any.

use bytes::{Buf, BytesMut};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::timeout;
use ttt_protocol::wire::SILENCE;

use super::peer::End;

/// Most messages are a few bytes, and ten thousand connections each hold a buffer.
const BUFFER: usize = 128;

pub trait Stream: AsyncRead + AsyncWrite + Unpin {}
impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

pub(super) struct Socket<S> {
    stream: S,
    pub(super) input: BytesMut,
    pub(super) output: BytesMut,
}

impl<S: Stream> Socket<S> {
    pub(super) fn new(stream: S) -> Self {
        Self { stream, input: BytesMut::with_capacity(BUFFER), output: BytesMut::new() }
    }

    /// Waits for more input. Cancelling this loses nothing.
    pub(super) async fn read(&mut self) -> Result<(), End> {
        self.input.reserve(BUFFER / 2);
        match self.stream.read_buf(&mut self.input).await {
            Ok(1..) => Ok(()),
            _ => Err(End::Quietly),
        }
    }

    pub(super) fn write_line(&mut self, line: impl std::fmt::Display) {
        self.output.extend_from_slice(format!("{line}\r\n").as_bytes());
    }

    pub(super) async fn flush(&mut self) -> Result<(), End> {
        if self.output.is_empty() {
            return Ok(());
        }
        let write = async {
            // Not `write_all_buf`, whose vectored write costs the kernel more.
            while !self.output.is_empty() {
                match self.stream.write(&self.output).await? {
                    0 => return Err(std::io::ErrorKind::WriteZero.into()),
                    written => self.output.advance(written),
                }
            }
            self.stream.flush().await
        };
        let written = timeout(SILENCE, write).await;
        self.output = BytesMut::new();
        written.ok().and_then(Result::ok).ok_or(End::Quietly)
    }

    /// Sends the last words, and reads on until the peer closes too: closing with unread input
    /// resets the connection, which could destroy them.
    pub(super) async fn close(&mut self) {
        if self.flush().await.is_ok() && self.stream.shutdown().await.is_ok() {
            while self.read().await.is_ok() {
                self.input.clear();
            }
        }
    }
}
