//! A client: requests and events as the wire's frames.

use ttt_protocol::wire::{self, Event, FrameError, Goodbye, Limit};

use crate::host::peer::{End, Heard, Transport};
use crate::host::socket::{Socket, Stream};

/// Room for most events, so that the buffer seldom has to grow.
const USUAL_WRITE: usize = 512;

pub(in crate::host) struct Frames<S> {
    pub(in crate::host) socket: Socket<S>,
    /// The most bytes in a request.
    pub(in crate::host) limit: u32,
}

impl<S: Stream> Transport for Frames<S> {
    const HAS_HEARTBEAT: bool = true;

    async fn receive(&mut self) -> Result<Heard, End> {
        loop {
            match wire::decode(&mut self.socket.input, self.limit as usize) {
                Ok(None) => {}
                Ok(Some(request)) => return Ok(Heard::Request(request)),
                Err(FrameError::TooLong { .. }) => {
                    return Err(End::With(Goodbye::Limit(Limit::MessageSize(self.limit))));
                }
                Err(_) => return Err(End::With(Goodbye::Malformed)),
            }
            self.socket.read().await?;
        }
    }

    fn write(&mut self, event: &Event) -> Result<(), End> {
        self.socket.output.reserve(USUAL_WRITE);
        wire::encode(event, &mut self.socket.output).map_err(|_| End::Quietly)
    }

    async fn flush(&mut self) -> Result<(), End> {
        self.socket.flush().await
    }

    async fn close(&mut self) {
        self.socket.close().await;
    }
}
