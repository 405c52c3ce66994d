//! The terminal client of ttt, and a [`Connection`] for programs that want to play as it does.
//!
//! ```
//! use ttt_client::Connection;
//! use ttt_protocol::wire::{Join, Pairing, Request, Token, Wishes};
//! use ttt_protocol::{Level, View};
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! // Or `Connection::open(&"host:4000".parse()?)`.
//! let mut server = Connection::embedded().await?;
//! let join = Join {
//!     token: Token(rand::random()),
//!     name: "First empty cell".parse()?,
//!     pairing: Pairing::Bot { level: Level::Best, seed: None },
//!     wishes: Wishes::default(),
//! };
//! server.send(&Request::Join(Box::new(join))).await?;
//!
//! let mut view = View::default();
//! while !view.is_over() {
//!     view.apply(&server.receive().await?, std::time::Instant::now());
//!     let first = view.table().and_then(|table| table.game.position().legal_moves().next());
//!     if let Some(cell) = first.filter(|_| view.wants_move()) {
//!         server.send(&view.request_move(cell)?).await?;
//!     }
//! }
//! assert_eq!(view.table().map(|table| table.players.o.wins), Some(1));
//! # Ok(())
//! # }
//! ```

mod engine_seat;
mod entry;
mod failure;
mod flags;
mod hosting;
mod identity;
mod invitation;
mod known_keys;
mod last_words;
mod launch;
mod line;
mod link;
mod memory;
mod plan;
mod private_files;
mod saving;
mod screen;
mod seat_file;
mod session;
mod signals;
mod start;
mod visit;

#[doc(hidden)]
pub use launch::main;
pub use link::{Address, AddressError, Connection, ConnectionError};
