//! The lines of a stream, each as soon as it ends.

use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::position::MOST_POSITION_BYTES;
use super::text::printable;

/// The lines of `reader`, whichever way they end. One that is too long for a position is replaced
/// by a filler that is just too long, so that it takes no more memory.
pub fn lines(reader: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let (mut bytes, mut last_end) = (BufReader::new(DecodeReaderBytes::new(reader)).bytes(), None);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        loop {
            let end = match bytes.next().transpose() {
                Err(error) => return Some(Err(error)),
                Ok(end @ (None | Some(b'\r' | b'\n'))) => end,
                Ok(byte) => {
                    line.extend(byte.filter(|_| line.len() <= MOST_POSITION_BYTES));
                    continue;
                }
            };
            let is_long = line.len() > MOST_POSITION_BYTES;
            let text = if is_long { "?".repeat(line.len()) } else { printable(&line) };
            match (std::mem::replace(&mut last_end, end), end, text.is_empty()) {
                (_, None, true) => return None,
                (Some(b'\r'), Some(b'\n'), true) => line.clear(),
                _ => return Some(Ok(text)),
            }
        }
    })
}
