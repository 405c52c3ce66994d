//! Finds a visitor a game to watch.

use ttt_protocol::wire::{Event, GameId, Name, Refusal, Target, Wait};

use super::effect::Context;
use super::records::RoomKey;
use super::room::{Room, SeatKey};
use super::{ConnectionId, Place, SecretHash, State};

/// A game between people is looked for among this many of the newest.
const CANDIDATES: usize = 200;

impl State {
    pub(super) fn watch(
        &mut self,
        from: ConnectionId,
        name: Name,
        target: &Target,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let word =
            if let Target::Room(word) = target { Some(SecretHash::of_word(word)) } else { None };
        self.require_free(from)?;
        self.charge(from, word.is_some(), context)?;
        self.take_name(from, name, context)?;
        if let Some(word) = word {
            self.fetch(RoomKey::Word(word), context);
        }
        let room = match *target {
            Target::Any => self.best_to_watch(from),
            Target::Game(id) => Some(
                self.rooms
                    .get(id)
                    .filter(|room| room.is_public())
                    .ok_or(Refusal::UnknownGame(id))?,
            ),
            Target::Room(_) => word.and_then(|word| self.rooms.with_word(word)),
            _ => return Err(Refusal::Unsupported),
        };
        if let Some((room, key)) = room.and_then(|room| Some((room, self.own_key(from, room)?))) {
            return self.sit(from, room.id(), key, context);
        }
        if room.is_some_and(|room| room.version() > self.version_of(from)) {
            return Err(Refusal::TooOld);
        }
        let id =
            room.map(|room| room.check_space_to_watch(context).map(|()| room.id())).transpose()?;

        self.take_out(from, Room::leave, context);
        match id {
            Some(id) => return self.admit_watcher(from, id, context),
            None => self.lobby.add_watcher(from, word),
        }
        self.wait(from, Wait::Game, context);
        Ok(())
    }

    /// The newest public game. A person would rather see one between people.
    fn best_to_watch(&self, from: ConnectionId) -> Option<&Room> {
        let games = || {
            self.rooms
                .listed(self.version_of(from))
                .filter(|room| self.own_key(from, room).is_none())
        };
        let is_person = self.visitors.get(&from).is_some_and(|visitor| visitor.is_person);
        let between_people = games().take(CANDIDATES).find(|room| is_person && !room.is_practice());
        between_people.or_else(|| games().next())
    }

    /// Lets in those who wait for a game to watch, if this room has one for them.
    pub(super) fn admit_waiting_watchers(&mut self, id: GameId, context: &mut Context<'_>) {
        let room = self.rooms.get(id).filter(|room| room.is_listed() || room.word().is_some());
        let Some((word, version)) = room.map(|room| (room.word(), room.version())) else { return };
        for connection in self.lobby.take_watchers(word) {
            let is_too_old = self.version_of(connection) < version;
            if is_too_old && word.is_none() {
                self.lobby.add_watcher(connection, word);
            } else if is_too_old {
                self.put(connection, Place::Nowhere);
                self.refuse_as_too_old(connection, context);
            } else if let Err(refusal) = self.admit_watcher(connection, id, context) {
                self.put(connection, Place::Nowhere);
                context.send(connection, Event::Refused(refusal));
            }
        }
    }

    /// Makes way for a game that needs `version`, which the player at `proposer` is about to propose.
    pub(super) fn send_away_old_watchers(
        &mut self,
        proposer: ConnectionId,
        version: u16,
        context: &mut Context<'_>,
    ) {
        let Some(room) = self.room_of(proposer) else { return };
        let is_old_watcher = |&it: &ConnectionId| !room.seats(it) && self.version_of(it) < version;
        for watcher in Vec::from_iter(room.connections().filter(is_old_watcher)) {
            self.take_out(watcher, Room::leave, context);
            context.send(watcher, Event::RoomClosed);
        }
    }

    /// A player never watches their own game, but sits down to it.
    pub(super) fn admit_watcher(
        &mut self,
        connection: ConnectionId,
        id: GameId,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        if let Some(key) = self.rooms.get(id).and_then(|room| self.own_key(connection, room)) {
            return self.sit(connection, id, key, context);
        }
        self.rooms
            .change(id, |room| room.watch(connection, context))
            .ok_or(Refusal::UnknownGame(id))??;
        self.put(connection, Place::Room(id));
        Ok(())
    }

    fn own_key(&self, connection: ConnectionId, room: &Room) -> Option<SeatKey> {
        self.player_of(connection).map(SeatKey::Player).filter(|&key| room.seat_with(key).is_some())
    }
}
