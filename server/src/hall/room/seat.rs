//! One side of the table, and who holds it.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use ttt_protocol::Level;
use ttt_protocol::wire::{Name, Player, Presence};

use crate::allowance::Allowance;
use crate::hall::{ConnectionId, Key};

/// In hot seat, both seats have the same holder and connection.
pub(in crate::hall) struct Seat {
    pub(super) occupant: Occupant,
    pub(super) link: Link,
    pub(super) chat: Allowance,
}

/// The part of a seat that outlives a restart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Occupant {
    pub(crate) name: Name,
    pub(crate) wins: u32,
    pub(crate) holder: Holder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Holder {
    /// Whoever has this token.
    Person(Key),
    Bot {
        level: Level,
        seed: Option<u64>,
    },
    /// The player has left for good.
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Connected(ConnectionId),
    /// Lost, with grace until this moment.
    Away(Instant),
    /// No connection, and no grace running.
    None,
}

impl Seat {
    pub(in crate::hall) fn person(name: Name, token: Key, connection: ConnectionId) -> Self {
        Self::new(
            Occupant { name, wins: 0, holder: Holder::Person(token) },
            Link::Connected(connection),
        )
    }

    pub(in crate::hall) fn bot(level: Level, seed: Option<u64>) -> Self {
        Self::new(
            Occupant { name: Name::of_bot(level), wins: 0, holder: Holder::Bot { level, seed } },
            Link::None,
        )
    }

    pub(super) fn new(occupant: Occupant, link: Link) -> Self {
        Self { occupant, link, chat: Allowance::default() }
    }

    pub(super) fn token(&self) -> Option<Key> {
        if let Holder::Person(token) = self.occupant.holder { Some(token) } else { None }
    }

    pub(super) fn connection(&self) -> Option<ConnectionId> {
        if let Link::Connected(connection) = self.link { Some(connection) } else { None }
    }

    pub(super) fn grace_ends(&self) -> Option<Instant> {
        if let Link::Away(until) = self.link { Some(until) } else { None }
    }

    pub(super) fn level(&self) -> Option<Level> {
        if let Holder::Bot { level, .. } = self.occupant.holder { Some(level) } else { None }
    }

    pub(super) fn has_left(&self) -> bool {
        self.occupant.holder == Holder::Nobody
    }

    pub(super) fn presence(&self, now: Instant) -> Presence {
        match (self.occupant.holder, self.link) {
            (Holder::Nobody, _) => Presence::Left,
            (Holder::Bot { .. }, _) | (_, Link::Connected(_)) => Presence::Here,
            (_, Link::Away(until)) => Presence::Away(until.duration_since(now)),
            (_, Link::None) => Presence::Absent,
        }
    }

    pub(super) fn player(&self, now: Instant) -> Player {
        let Occupant { name, wins, .. } = self.occupant.clone();
        Player { name, bot: self.level(), wins, presence: self.presence(now) }
    }
}
