//! What a client and a server say to each other.
//!
//! The server sends a [`greeting`] line and the client a [`hello`] that names the version. From
//! then on the client sends [`Request`]s and the server [`Event`]s, one to a frame.
//!
//! bincode names an enum's variants by index and a struct's fields by order. So on the wire an
//! enum only gains variants at its end, a struct never changes, and each addition raises
//! [`VERSION`].

#[doc(hidden)]
pub mod club;
mod details;
mod directions;
mod event;
mod frame;
mod handshake;
mod json;
mod lobby;
mod refusal;
mod request;
mod table;
mod token;
mod version;
mod words;

pub use crate::time_control::{TimeControl, TimeControlError};
#[doc(hidden)]
pub use details::{Details, OpeningState};
pub use directions::{Directions, Page, PageUrl, PageUrlError};
pub use event::{Event, Goodbye, Listing, Overruled, Wait};
pub use frame::{FrameError, MAX_FRAME, decode, decode_event, encode};
pub use handshake::{
    DEFAULT_PORT, GreetingError, HEARTBEAT, HELLO_LENGTH, MAX_GREETING, SILENCE, TLS_ONLY,
    greeting, hello, read_greeting, read_hello,
};
#[doc(hidden)]
pub use json::{Json, is_default};
pub use lobby::{Lobby, Seek, SeekId};
pub use refusal::{Limit, Refusal};
pub use request::{Extras, Join, Offer, OpenOffer, Pairing, Request, Start, Target, Wishes};
pub use table::{Clocks, Ending, GameId, Player, Presence, Reason, Role, Table};
pub use token::{Token, TokenError};
pub use version::VERSION;
pub use words::{Chat, Name, Password, RoomWord, WordsError};

#[cfg(test)]
mod tests;
