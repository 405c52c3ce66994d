//! Starts the real programs and watches what they do.

mod binaries;
mod players;
mod proxy;
#[cfg(unix)]
mod terminal;
mod transcript;

pub(crate) use binaries::{Finished, binary, run};
#[cfg(unix)]
pub(crate) use players::signal;
pub(crate) use players::{Running, Server};
pub(crate) use proxy::{Proxy, Way};
#[cfg(unix)]
pub(crate) use terminal::Terminal;
pub(crate) use transcript::{PATIENCE, Transcript};
