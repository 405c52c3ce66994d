//! How a connection opens, and how it shows that it is alive.

use std::time::Duration;

use super::VERSION;
use crate::safe_text::clean;

/// The port that a server listens on unless it is told otherwise.
pub const DEFAULT_PORT: u16 = 4000;
/// The longest greeting line, in bytes.
pub const MAX_GREETING: usize = 512;
/// The length of a [`hello`].
pub const HELLO_LENGTH: usize = MAGIC.len() + size_of::<u16>();
/// How often a client sends a ping.
pub const HEARTBEAT: Duration = Duration::from_secs(10);
/// After this long without a message, either end takes the link for dead.
pub const SILENCE: Duration = Duration::from_secs(25);

/// How the first line starts where only TLS is taken. A peer that knows no TLS reads it as a refusal.
pub const TLS_ONLY: &str = "Error: TLS only:";

/// Starts with a byte that nobody types, so one byte tells a client from a guest.
const MAGIC: [u8; 4] = *b"\0ttt";

/// The server's first line: its newest version, then a prompt for someone with only netcat.
pub fn greeting() -> String {
    format!(
        "ttt {VERSION} - Press Enter to play the next person, or type bot, room WORD or help.\r\n"
    )
}

/// Reads a server's first line, and returns the version that both ends speak.
pub fn read_greeting(line: &str) -> Result<u16, GreetingError> {
    if let Some(cause) = line.strip_prefix("Error:") {
        return Err(GreetingError::Refused(clean(cause.trim())));
    }
    let theirs = line
        .strip_prefix("ttt ")
        .and_then(|rest| rest.split_whitespace().next()?.parse::<u16>().ok());
    theirs
        .filter(|&version| version > 0)
        .map(|version| version.min(VERSION))
        .ok_or(GreetingError::Stranger)
}

/// A client's first bytes, which name the agreed version.
pub fn hello(version: u16) -> [u8; HELLO_LENGTH] {
    let ([a, b, c, d], [high, low]) = (MAGIC, version.to_be_bytes());
    [a, b, c, d, high, low]
}

/// Reads a client's first bytes, and returns the version that both ends speak.
pub fn read_hello(bytes: [u8; HELLO_LENGTH]) -> Option<u16> {
    let [magic @ .., high, low] = bytes;
    let version = u16::from_be_bytes([high, low]);
    (magic == MAGIC && version > 0).then_some(version.min(VERSION))
}

/// Why a server's first line is no greeting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GreetingError {
    /// A ttt server turned the connection away, for this reason.
    #[error("{0}")]
    Refused(String),
    /// The peer is some other kind of server.
    #[error("it is no ttt server")]
    Stranger,
}
