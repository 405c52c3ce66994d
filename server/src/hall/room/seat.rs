//! One side of the table, and who holds it.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use ttt_protocol::Level;
use ttt_protocol::wire::{Name, Player, Presence};

use crate::allowance::Allowance;
use crate::hall::{ConnectionId, SecretHash};

/// In hot seat, both seats have the same holder and connection.
pub(in crate::hall) struct Seat {
    pub(super) occupant: Occupant,
    pub(super) attendance: Attendance,
    pub(super) chat: Allowance,
    pub(super) offers: Allowance,
    /// Whether its holder has silenced the others.
    pub(super) mutes: bool,
    /// Whether its holder may not be looking. The clocks wait until they say that they are, or move.
    pub(in crate::hall) is_awaited: bool,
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
    Person(SecretHash),
    Bot {
        level: Level,
        seed: Option<u64>,
    },
    /// The player has left for good.
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attendance {
    Connected(ConnectionId),
    /// Lost, with grace until this moment.
    Away(Instant),
    /// No connection, and no grace running.
    Gone,
}

impl Seat {
    pub(in crate::hall) fn person(name: Name, token: SecretHash, connection: ConnectionId) -> Self {
        Self::new(
            Occupant { name, wins: 0, holder: Holder::Person(token) },
            Attendance::Connected(connection),
        )
    }

    pub(in crate::hall) fn bot(level: Level, seed: Option<u64>) -> Self {
        Self::new(
            Occupant { name: Name::of_bot(level), wins: 0, holder: Holder::Bot { level, seed } },
            Attendance::Gone,
        )
    }

    pub(super) fn new(occupant: Occupant, attendance: Attendance) -> Self {
        let (chat, offers) = Default::default();
        Self { occupant, attendance, chat, offers, mutes: false, is_awaited: false }
    }

    pub(super) fn token(&self) -> Option<SecretHash> {
        if let Holder::Person(token) = self.occupant.holder { Some(token) } else { None }
    }

    pub(super) fn connection(&self) -> Option<ConnectionId> {
        if let Attendance::Connected(connection) = self.attendance {
            Some(connection)
        } else {
            None
        }
    }

    pub(super) fn grace_ends(&self) -> Option<Instant> {
        if let Attendance::Away(until) = self.attendance { Some(until) } else { None }
    }

    pub(super) fn level(&self) -> Option<Level> {
        if let Holder::Bot { level, .. } = self.occupant.holder { Some(level) } else { None }
    }

    pub(super) fn presence(&self, now: Instant) -> Presence {
        match (self.occupant.holder, self.attendance) {
            (Holder::Nobody, _) => Presence::Left,
            (Holder::Bot { .. }, _) | (_, Attendance::Connected(_)) => Presence::Here,
            (_, Attendance::Away(until)) => Presence::Away(until.duration_since(now)),
            (_, Attendance::Gone) => Presence::Absent,
        }
    }

    pub(super) fn player(&self, now: Instant) -> Player {
        let Occupant { name, wins, .. } = self.occupant.clone();
        Player { name, bot: self.level(), wins, presence: self.presence(now) }
    }
}
