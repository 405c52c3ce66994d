//! One side of the table, and who holds it.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use ttt_protocol::Level;
use ttt_protocol::wire::club::{Member, PlayerId};
use ttt_protocol::wire::{Name, Player, Presence, is_default};

use crate::allowance::Allowance;
use crate::hall::players::as_guest;
use crate::hall::{ConnectionId, SecretHash};

/// In hot seat, both seats have the same holder and device.
pub(in crate::hall) struct Seat {
    pub(in crate::hall) occupant: Occupant,
    /// A guest has one at most. A player may be here on several.
    pub(in crate::hall) devices: Vec<Device>,
    /// How things stand while there is no device.
    pub(super) absence: Absence,
    pub(super) chat: Allowance,
    pub(super) offers: Allowance,
}

/// The part of a seat that outlives a restart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Occupant {
    pub(crate) name: Name,
    pub(crate) wins: u32,
    pub(crate) holder: Holder,
    /// The player who has left this seat for good.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) former: Option<PlayerId>,
    /// Whether this is a guest whose name is a player's or the bot's, and so is shown as a guest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_marked: bool,
    /// Whether they have silenced the others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) mutes: bool,
    /// Whether they may not have seen the board. The clocks wait until they say that they have, or move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_awaited: bool,
    /// Whether an outside engine plays for them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_engine: bool,
    /// Whether their opponent has said something since they were last here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) has_unread: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Holder {
    /// Whoever has this token.
    #[serde(rename = "person")]
    Guest(SecretHash),
    /// The ticket is the token that the seat was asked for with, so that asking again returns to it.
    /// It opens nothing to anyone but this player.
    Player {
        id: PlayerId,
        ticket: Option<SecretHash>,
    },
    Bot {
        level: Level,
        seed: Option<u64>,
    },
    /// Its person has left for good.
    Nobody,
}

/// What a person shows to be let into a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SeatKey {
    Token(SecretHash),
    Player(PlayerId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hall) struct Device {
    pub(in crate::hall) connection: ConnectionId,
    /// A browser can be connected while nobody looks at it, and says when somebody does.
    pub(in crate::hall) is_page: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Absence {
    /// Nothing is held against them.
    Excused,
    /// They have until this moment to return.
    Grace(Instant),
    /// Their grace is over.
    Gone,
}

impl Holder {
    /// `None` unless it is a person.
    pub(crate) fn key(self) -> Option<SeatKey> {
        match self {
            Self::Guest(token) => Some(SeatKey::Token(token)),
            Self::Player { id, .. } => Some(SeatKey::Player(id)),
            Self::Bot { .. } | Self::Nobody => None,
        }
    }
}

impl SeatKey {
    pub(crate) fn player(self) -> Option<PlayerId> {
        if let Self::Player(id) = self { Some(id) } else { None }
    }
}

impl Occupant {
    pub(in crate::hall) fn new(name: Name, holder: Holder) -> Self {
        Self {
            name,
            wins: 0,
            holder,
            former: None,
            is_marked: false,
            mutes: false,
            is_awaited: false,
            is_engine: false,
            has_unread: false,
        }
    }

    /// The name that others are shown.
    pub(in crate::hall) fn shown_name(&self) -> Name {
        if self.is_marked { as_guest(&self.name) } else { self.name.clone() }
    }

    pub(in crate::hall) fn player(&self) -> Option<PlayerId> {
        self.holder.key()?.player()
    }
}

impl Seat {
    pub(in crate::hall) fn new(occupant: Occupant, devices: Vec<Device>) -> Self {
        let (chat, offers) = Default::default();
        Self { occupant, devices, absence: Absence::Excused, chat, offers }
    }

    pub(in crate::hall) fn bot(level: Level, seed: Option<u64>) -> Self {
        Self::new(Occupant::new(Name::of_bot(level), Holder::Bot { level, seed }), Vec::new())
    }

    /// `None` unless a person holds it.
    pub(in crate::hall) fn key(&self) -> Option<SeatKey> {
        self.occupant.holder.key()
    }

    pub(in crate::hall) fn connections(&self) -> impl Iterator<Item = ConnectionId> {
        self.devices.iter().map(|device| device.connection)
    }

    pub(in crate::hall) fn has(&self, connection: ConnectionId) -> bool {
        self.connections().any(|it| it == connection)
    }

    /// Lets the token that asked for this seat ask for another.
    pub(in crate::hall) fn drop_ticket(&mut self) {
        if let Holder::Player { ticket, .. } = &mut self.occupant.holder {
            *ticket = None;
        }
    }

    pub(super) fn grace_ends(&self) -> Option<Instant> {
        match self.absence {
            Absence::Grace(until) if self.devices.is_empty() => Some(until),
            _ => None,
        }
    }

    pub(super) fn level(&self) -> Option<Level> {
        if let Holder::Bot { level, .. } = self.occupant.holder { Some(level) } else { None }
    }

    pub(super) fn presence(&self, now: Instant) -> Presence {
        match (self.occupant.holder, self.absence) {
            (Holder::Nobody, _) => Presence::Left,
            (Holder::Bot { .. }, _) => Presence::Here,
            _ if !self.devices.is_empty() => Presence::Here,
            (_, Absence::Excused) => Presence::Elsewhere,
            (_, Absence::Grace(until)) => Presence::Away(until.duration_since(now)),
            (_, Absence::Gone) => Presence::Absent,
        }
    }

    pub(super) fn member(&self) -> Option<Member> {
        Some(Member { id: self.occupant.player()?, name: self.occupant.name.clone() })
    }

    pub(super) fn player(&self, now: Instant) -> Player {
        let (name, wins) = (self.occupant.shown_name(), self.occupant.wins);
        Player { name, bot: self.level(), wins, presence: self.presence(now) }
    }
}
