//! What goes into the hall, and what comes out.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use skillratings::glicko2::Glicko2Rating;
use ttt_protocol::board::{Cell, PerMark, Position, Rules, Step};
use ttt_protocol::wire::club::{Outcome, PlayerId, TournamentId};
use ttt_protocol::wire::{Event, GameId, Request};
use ttt_protocol::{Level, Record};

use super::records::{Date, Invitation, Part, Profile, Records, Switch, Tickets};
use super::starts::Starts;
use super::tournament::{Bout, Charter, Entry};
use super::{SavedRoom, SecretHash};

/// One connection. Numbers are never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ConnectionId(pub(crate) u64);

/// Who is at the other end of a connection.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Caller {
    /// The address that limits count against; `None` if it is exempt from them.
    pub(crate) address: Option<IpAddr>,
    pub(crate) kind: CallerKind,
    /// The agreed wire version.
    pub(crate) version: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum CallerKind {
    Client,
    Guest,
    Browser,
}

/// Something that happened.
#[derive(Debug)]
pub(crate) enum Input {
    /// A peer has answered the greeting.
    Connected(ConnectionId, Caller),
    Request(ConnectionId, Request),
    Disconnected(ConnectionId),
    /// It is time to look for what has waited too long.
    Sweep,
    /// The server was held up for a while, which the hall's time leaves out and a client's does not.
    Stalled,
    /// The server is about to stop.
    Stopping,
    /// The answer to a [`BotRequest`]; no step is a forfeit.
    BotMoved {
        room: GameId,
        step: u32,
        steps: Vec<Step>,
    },
    /// The answer to [`Effect::FindStart`].
    StartFound(Rules, Option<Position>),
}

/// Something to do. Every change must be committed before any later event is sent.
#[derive(Debug)]
pub(crate) enum Effect {
    /// After a `Goodbye` the hall has forgotten the connection.
    Send(ConnectionId, Event),
    /// It has been written to the records, but not yet committed.
    Store(Change),
    AskBot(Box<BotRequest>),
    /// Search for an even start on this board.
    FindStart(Rules),
}

/// What the store must learn.
#[derive(Debug)]
pub(crate) enum Change {
    /// A game begins in this room.
    Began(Box<SavedRoom>),
    /// The room changed other than by a move.
    Changed(Box<SavedRoom>),
    /// These players now hold the room's seats, each with the ticket that they asked with.
    Seated(GameId, Tickets),
    Moved {
        room: GameId,
        cell: Cell,
        step: u32,
        left: Option<PerMark<Duration>>,
    },
    /// A game will change no more.
    Archived(GameId, Box<Record>),
    /// Follows `Archived`, once for each player of that game.
    Played(Box<Part>),
    /// The player has learnt how their games in this room ended.
    Seen(PlayerId, GameId),
    /// The room leaves memory.
    Shelved {
        room: GameId,
        word: Option<SecretHash>,
        /// Unless somebody comes back to it.
        closes: Date,
        /// The players for whom it holds nothing to do or to wait for.
        done: Vec<PlayerId>,
    },
    Unshelved(GameId),
    Invited(Box<Invitation>),
    /// A room or an invitation is no more.
    Closed(GameId),
    /// A new player, or a change to one.
    Player(Box<Profile>),
    /// This becomes the player's only code.
    Code(PlayerId, SecretHash),
    /// This becomes the player's only spare code.
    SpareCode(PlayerId, SecretHash),
    /// A player who was due to be forgotten is still about.
    Reprieved(PlayerId),
    /// Their name is taken off their games a few at a time, so they may fall due again.
    Deleted(PlayerId),
    /// The host has turned this on or off.
    Switched(Switch, bool),
    /// A player's rating after a game in the present season.
    Rated {
        player: PlayerId,
        rules: Rules,
        glicko: Glicko2Rating,
        outcome: Outcome,
    },
    /// Everyone's rating starts afresh.
    NewSeason,
    /// A new tournament, or a change to one.
    Tournament(TournamentId, Box<Charter>),
    /// The same for its entrant with this index.
    Entered(TournamentId, usize, Box<Entry>),
    /// The same for its game with this number.
    Bout(TournamentId, u32, Box<Bout>),
    /// An address is banned for this long from now, in place of any earlier ban.
    Banned(IpAddr, Duration),
}

/// Asks a bot for its move. It replaces any earlier request from the same room.
#[derive(Debug)]
pub(crate) struct BotRequest {
    pub(crate) room: GameId,
    pub(crate) step: u32,
    pub(crate) position: Position,
    /// Whether swap2 has yet to settle the sides.
    pub(crate) is_picking: bool,
    pub(crate) level: Level,
    pub(crate) seed: Option<u64>,
    pub(crate) time: Duration,
}

/// What handling one input needs: the time, the settings, the records, the even starts, and the
/// effects so far.
pub(super) struct Context<'a> {
    pub(super) now: Instant,
    pub(super) settings: &'a crate::Settings,
    pub(super) records: &'a dyn Records,
    pub(super) starts: &'a mut Starts,
    pub(super) effects: &'a mut Vec<Effect>,
}

impl Context<'_> {
    pub(super) fn send(&mut self, to: ConnectionId, event: impl Into<Event>) {
        self.effects.push(Effect::Send(to, event.into()));
    }

    pub(super) fn store(&mut self, change: Change) {
        self.records.write(&change);
        self.effects.push(Effect::Store(change));
    }
}
