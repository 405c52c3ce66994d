//! Messages as bytes: a big-endian `u16` length, then that much bincode. No other file knows either.

use bincode::Options;
use bytes::{Buf, BufMut, BytesMut};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Event;
use crate::safe_text::clean;

const HEADER: usize = size_of::<u16>();

/// The longest message that a frame can hold, in bytes.
pub const MAX_FRAME: usize = u16::MAX as usize;

/// Appends `message` to `output` as one frame. A failure leaves `output` as it was.
pub fn encode<T: Serialize>(message: &T, output: &mut BytesMut) -> Result<(), FrameError> {
    let start = output.len();
    output.put_u16(0);
    let written =
        bincode::options().serialize_into(output.writer(), message).map_err(FrameError::malformed);
    let length = output.len() - start - HEADER;
    let header = written
        .and(u16::try_from(length).map_err(|_| FrameError::TooLong { length, limit: MAX_FRAME }));
    header
        .map(|header| output[start..start + HEADER].copy_from_slice(&header.to_be_bytes()))
        .inspect_err(|_| output.truncate(start))
}

/// Takes one frame off the front of `input`, or nothing if it has not all arrived.
/// A message longer than `limit` is refused as soon as its length is known.
pub fn decode<T: DeserializeOwned>(
    input: &mut BytesMut,
    limit: usize,
) -> Result<Option<T>, FrameError> {
    let Some((&header, rest)) = input.split_first_chunk::<HEADER>() else { return Ok(None) };
    let length = usize::from(u16::from_be_bytes(header));
    if length > limit {
        return Err(FrameError::TooLong { length, limit });
    }
    let Some(body) = rest.get(..length) else { return Ok(None) };
    // `options()` rather than the free functions, which write another format and accept trailing bytes.
    let message = bincode::options().deserialize(body).map_err(FrameError::malformed)?;
    input.advance(HEADER + length);
    Ok(Some(message))
}

/// Like [`decode`], but passes over any event of a kind that this release does not know.
pub fn decode_event(input: &mut BytesMut) -> Result<Option<Event>, FrameError> {
    loop {
        match (decode(input, MAX_FRAME), &input[..]) {
            (Err(_), &[high, low, Event::KINDS..=u8::MAX, ..]) if [high, low] != [0, 0] => {
                input.advance(HEADER + usize::from(u16::from_be_bytes([high, low])));
            }
            (decoded, _) => return decoded,
        }
    }
}

/// Why bytes are no message. The stream cannot be read any further.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FrameError {
    /// The message is over the limit.
    #[error("a message of {length} bytes is over the limit of {limit}")]
    TooLong {
        /// The message's length.
        length: usize,
        /// The most that is allowed.
        limit: usize,
    },
    /// The bytes are not a valid message.
    #[error("a message is malformed: {0}")]
    Malformed(String),
}

impl FrameError {
    fn malformed(cause: bincode::Error) -> Self {
        Self::Malformed(clean(&cause.to_string()))
    }
}
