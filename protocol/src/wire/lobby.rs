//! Who waits, and what is being played.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Listing, Name, TimeControl};
use crate::board::Rules;

/// The newest of the people who wait for anyone, and of the public games. Rooms are in neither.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// Newest first.
    pub seeks: Vec<Seek>,
    /// Newest first.
    pub games: Vec<Listing>,
}

/// Someone who waits for an opponent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seek {
    /// The number to take it by. It names these very terms.
    pub id: SeekId,
    /// Who waits.
    pub name: Name,
    /// The board that whoever takes it will play on.
    pub rules: Rules,
    /// The clock, if there will be one.
    pub clock: Option<TimeControl>,
}

/// The number of a [`Seek`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeekId(pub u64);

impl fmt::Display for SeekId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
