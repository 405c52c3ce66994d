//! What can be asked about a room: who is in it, and what kind of game it holds.

use ttt_protocol::board::{Mark, PerMark};
use ttt_protocol::wire::club::PlayerId;
use ttt_protocol::wire::{GameId, Role};

use super::{Holder, Room, Seat, SeatKey};
use crate::hall::{ConnectionId, SecretHash};

impl Room {
    pub(in crate::hall) fn id(&self) -> GameId {
        self.id
    }

    pub(in crate::hall) fn word(&self) -> Option<SecretHash> {
        self.word
    }

    /// The tokens that hold a guest's seat here.
    pub(in crate::hall) fn tokens(&self) -> [Option<SecretHash>; 2] {
        Mark::ALL.map(|mark| match self.seats[mark].occupant.holder {
            Holder::Guest(token) => Some(token),
            _ => None,
        })
    }

    /// The players, as against guests, who have a seat here.
    pub(in crate::hall) fn members(&self) -> impl Iterator<Item = PlayerId> + use<> {
        Mark::ALL.map(|mark| self.seats[mark].occupant.player()).into_iter().flatten()
    }

    /// The same, each with how many of their devices are at the seat.
    pub(in crate::hall) fn members_devices(
        &self,
    ) -> impl Iterator<Item = (PlayerId, usize)> + use<> {
        let at = |seat: &Seat| Some((seat.occupant.player()?, seat.devices.len()));
        [at(&self.seats.x), at(&self.seats.o)].into_iter().flatten()
    }

    /// The members and those who have left for good, since their names are still here.
    pub(in crate::hall) fn named_players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        let formers = Mark::ALL.map(|mark| self.seats[mark].occupant.former);
        self.members().chain(formers.into_iter().flatten())
    }

    /// The seat that `key` holds.
    pub(in crate::hall) fn seat_with(&self, key: SeatKey) -> Option<&Seat> {
        self.marks_with(key).next().map(|mark| &self.seats[mark])
    }

    /// Whether `connection` is at a seat.
    pub(in crate::hall) fn seats(&self, connection: ConnectionId) -> bool {
        self.role_of(connection) != Role::Watcher
    }

    pub(in crate::hall) fn is_live(&self) -> bool {
        self.ending.is_none()
    }

    /// Whether `connection` would lose a game by leaving.
    pub(in crate::hall) fn binds(&self, connection: ConnectionId) -> bool {
        self.is_live() && self.seats(connection) && !self.waits()
    }

    /// Whether the game here goes on, and has someone to play it.
    pub(in crate::hall) fn is_in_play(&self) -> bool {
        self.is_live() && self.is_attended()
    }

    /// Whether anyone may watch.
    pub(in crate::hall) fn is_public(&self) -> bool {
        self.word.is_none() && !self.policy.is_unlisted
    }

    pub(in crate::hall) fn is_listed(&self) -> bool {
        self.is_public() && self.is_in_play()
    }

    /// Whether one person plays the bot, or both sides, for nothing.
    pub(in crate::hall) fn is_practice(&self) -> bool {
        let has_bot = Mark::ALL.iter().any(|&mark| self.seats[mark].level().is_some());
        self.bout.is_none() && (self.is_hot_seat() || has_bot)
    }

    /// Whether it was the lobby, or a tournament, that brought two people together here.
    pub(in crate::hall) fn has_strangers(&self) -> bool {
        self.word.is_none() && !self.is_practice()
    }

    /// Whether nothing can happen here until somebody comes.
    pub(in crate::hall) fn is_idle(&self) -> bool {
        let is_bots_turn = self.seats[self.actor()].level().is_some();
        self.connections().next().is_none() && !(self.is_live() && is_bots_turn)
    }

    /// Each connection in the room once, players first.
    pub(in crate::hall) fn connections(&self) -> impl Iterator<Item = ConnectionId> + '_ {
        self.players().chain(self.watchers.iter().map(|watcher| watcher.connection))
    }

    /// Each connection that is at a seat, once.
    pub(in crate::hall) fn players(&self) -> impl Iterator<Item = ConnectionId> + '_ {
        let PerMark { x, o } = &self.seats;
        x.connections().chain(o.connections().filter(|&it| !x.has(it)))
    }

    /// Whether someone is at a seat. Watchers alone keep no room open.
    pub(super) fn is_attended(&self) -> bool {
        self.players().next().is_some()
    }

    pub(super) fn has_player(&self) -> bool {
        self.members().next().is_some()
    }

    pub(super) fn has_moved(&self, mark: Mark) -> bool {
        self.opening.has_acted(&self.game, mark)
    }

    /// The seat that is to move, or in swap2 to place or pick.
    pub(super) fn actor(&self) -> Mark {
        self.opening.actor(&self.game)
    }

    pub(super) fn awaits_anyone(&self) -> bool {
        Mark::ALL.iter().any(|&mark| self.seats[mark].occupant.is_awaited)
    }

    pub(super) fn role_of(&self, connection: ConnectionId) -> Role {
        match Mark::ALL.map(|mark| self.seats[mark].has(connection)) {
            [true, true] => Role::Both,
            [true, false] => Role::Player(Mark::X),
            [false, true] => Role::Player(Mark::O),
            [false, false] => Role::Watcher,
        }
    }

    pub(super) fn marks_of(&self, connection: ConnectionId) -> impl Iterator<Item = Mark> + use<> {
        let role = self.role_of(connection);
        Mark::ALL.into_iter().filter(move |&mark| role.plays(mark))
    }

    pub(super) fn marks_with(&self, key: SeatKey) -> impl Iterator<Item = Mark> + '_ {
        Mark::ALL.into_iter().filter(move |&mark| self.seats[mark].key() == Some(key))
    }

    pub(super) fn is_hot_seat(&self) -> bool {
        matches!(self.tokens(), [Some(x), Some(o)] if x == o)
    }
}
