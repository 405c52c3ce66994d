//! The one place that knows which version each message came with.

use super::{Event, Request};

/// The newest wire version that this release speaks. It speaks every older one too.
pub const VERSION: u16 = 2;

impl Request {
    /// The first version that has this request. An older server would hang up on it.
    pub fn since(&self) -> u16 {
        match self {
            Self::Ping(_)
            | Self::Join(_)
            | Self::Resume(_)
            | Self::Watch(..)
            | Self::ListGames
            | Self::Move { .. }
            | Self::Resign
            | Self::Offer(_)
            | Self::Decline
            | Self::Claim
            | Self::Say(_)
            | Self::Leave => 1,
            Self::Directions => 2,
        }
    }
}

impl Event {
    /// How many variants this release knows.
    pub(super) const KINDS: u8 = 19;

    /// What a peer that speaks `version` is told of this event, if anything.
    pub fn for_version(self, version: u16) -> Option<Self> {
        // No wildcard, so that a new variant must be given a version.
        let since = match self {
            Self::Pong(_)
            | Self::Waiting(_)
            | Self::Started(_)
            | Self::Resumed(_)
            | Self::Moved(_)
            | Self::Undone(_)
            | Self::Ended(_)
            | Self::Clocks(_)
            | Self::LowTime(_)
            | Self::Offered(..)
            | Self::Declined(..)
            | Self::Presence(..)
            | Self::Said(..)
            | Self::Games(_)
            | Self::Overruled(_)
            | Self::Refused(_)
            | Self::RoomClosed
            | Self::Goodbye(_) => 1,
            Self::Directions(_) => 2,
        };
        (version >= since).then_some(self)
    }
}
