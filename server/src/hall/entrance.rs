//! Finds a visitor a place: a new game, their old seat, or a game to watch.
//!
//! Each way in checks all that it can before the visitor leaves their present place, so that a
//! refusal costs them nothing.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::{
    Event, GameId, Goodbye, Join, Limit, Name, Pairing, Refusal, Target, Wait, Wishes,
};

use super::effect::Moment;
use super::lobby::{Arrival, Onlooker};
use super::room::{Room, Seat};
use super::terms::{self, Terms};
use super::{ConnectionId, Floor, Key, Place, attempts};

impl Floor {
    pub(super) fn join(
        &mut self,
        from: ConnectionId,
        join: Join,
        moment: &mut Moment<'_>,
    ) -> Result<(), Refusal> {
        let Join { token, name, pairing, wishes } = join;
        let token = Key::of_token(token);
        if self.rooms.with_token(token).is_some_and(|room| room.holder_of(token) != Some(from)) {
            return self.resume(from, token, moment);
        }
        let word = if let Pairing::Room(word) = &pairing { Some(Key::of_word(word)) } else { None };
        self.require_free(from)?;
        terms::check(&wishes, &pairing)?;
        self.charge(from, word.is_some(), moment)?;
        let limit = moment.settings.max_rooms.get();
        if self.rooms.len() >= limit as usize
            && word.is_none_or(|word| self.rooms.with_word(word).is_none())
        {
            return Err(Refusal::Limit(Limit::Rooms(limit)));
        }

        self.take_out(from, Room::leave, moment);
        if let Some(old) = self.lobby.holder_of(token) {
            self.lobby.remove(old);
            self.dismiss(old, moment);
        }
        let alone = Terms::agree(&wishes, &Wishes::default());
        match pairing {
            Pairing::Anyone | Pairing::Room(_) => {
                return self.meet(Arrival { connection: from, token, name, word, wishes }, moment);
            }
            Pairing::Bot { level, seed } => self.open(
                None,
                [Seat::person(name, token, from), Seat::bot(level, seed)],
                alone,
                moment,
            ),
            Pairing::HotSeat => {
                let seats = Mark::ALL.map(|mark| Seat::person(Name::of_side(mark), token, from));
                self.open(None, seats, Terms { side: Mark::X, ..alone }, moment);
            }
            _ => return Err(Refusal::Unsupported),
        }
        Ok(())
    }

    pub(super) fn resume(
        &mut self,
        from: ConnectionId,
        token: Key,
        moment: &mut Moment<'_>,
    ) -> Result<(), Refusal> {
        let Some((id, old)) =
            self.rooms.with_token(token).map(|room| (room.id(), room.holder_of(token)))
        else {
            return self.charge(from, true, moment).and(Err(Refusal::UnknownSeat));
        };
        if old != Some(from) {
            self.require_free(from)?;
            self.take_out(from, Room::leave, moment);
            old.into_iter().for_each(|old| self.dismiss(old, moment));
        }
        self.rooms.change(id, |room| room.resume(token, from, moment));
        self.put(from, Place::Room(id));
        self.admit_onlookers(id, moment);
        Ok(())
    }

    pub(super) fn watch(
        &mut self,
        from: ConnectionId,
        name: Name,
        target: &Target,
        moment: &mut Moment<'_>,
    ) -> Result<(), Refusal> {
        let word = if let Target::Room(word) = target { Some(Key::of_word(word)) } else { None };
        self.require_free(from)?;
        self.charge(from, word.is_some(), moment)?;
        let room = match *target {
            Target::Any => self.rooms.listed().next(),
            Target::Game(id) => Some(
                self.rooms
                    .get(id)
                    .filter(|room| room.word().is_none())
                    .ok_or(Refusal::UnknownGame(id))?,
            ),
            Target::Room(_) => word.and_then(|word| self.rooms.with_word(word)),
            _ => return Err(Refusal::Unsupported),
        };
        let id =
            room.map(|room| room.check_space_to_watch(moment).map(|()| room.id())).transpose()?;

        self.take_out(from, Room::leave, moment);
        match id {
            Some(id) => return self.admit_watcher(from, name, id, moment),
            None => self.lobby.add_onlooker(Onlooker { connection: from, name, word }),
        }
        self.wait(from, Wait::Game, moment);
        Ok(())
    }

    /// Pairs an arrival with someone who waits, or lets them watch their room, or has them wait.
    fn meet(&mut self, later: Arrival, moment: &mut Moment<'_>) -> Result<(), Refusal> {
        let earlier = match later.word.and_then(|word| self.rooms.with_word(word)) {
            Some(room) if room.has_vacancy() => {
                let (id, stayer) = (room.id(), room.stayer(&later.wishes));
                for onlooker in self.rooms.change(id, Room::take_watchers).unwrap_or_default() {
                    self.wait(onlooker.connection, Wait::Game, moment);
                    self.lobby.add_onlooker(onlooker);
                }
                self.close(id, moment);
                stayer
            }
            Some(room) => {
                return self.admit_watcher(later.connection, later.name, room.id(), moment);
            }
            None => self.lobby.take_partner(&later),
        };
        let Some(earlier) = earlier else {
            self.wait(
                later.connection,
                if later.word.is_some() { Wait::Friend } else { Wait::Opponent },
                moment,
            );
            self.lobby.add_player(later);
            return Ok(());
        };
        for wish in terms::overruled(&earlier.wishes, &later.wishes) {
            moment.send(later.connection, Event::Overruled(wish));
        }
        let (word, terms) = (later.word, Terms::agree(&earlier.wishes, &later.wishes));
        let seats = [earlier, later]
            .map(|arrival| Seat::person(arrival.name, arrival.token, arrival.connection));
        self.open(word, seats, terms, moment);
        Ok(())
    }

    fn open(&mut self, word: Option<Key>, seats: [Seat; 2], terms: Terms, moment: &mut Moment<'_>) {
        let id = self.rooms.next_id();
        let room = Room::open(id, word, seats, terms, moment);
        room.connections().for_each(|connection| self.put(connection, Place::Room(id)));
        self.rooms.insert(room);
        self.admit_onlookers(id, moment);
    }

    /// Lets in those who wait for a game to watch, if this room has one for them.
    pub(super) fn admit_onlookers(&mut self, id: GameId, moment: &mut Moment<'_>) {
        let room = self.rooms.get(id).filter(|room| room.is_listed() || room.word().is_some());
        let Some(word) = room.map(Room::word) else { return };
        for Onlooker { connection, name, .. } in self.lobby.take_onlookers(word) {
            if let Err(refusal) = self.admit_watcher(connection, name, id, moment) {
                self.put(connection, Place::Door);
                moment.send(connection, Event::Refused(refusal));
            }
        }
    }

    fn admit_watcher(
        &mut self,
        connection: ConnectionId,
        name: Name,
        id: GameId,
        moment: &mut Moment<'_>,
    ) -> Result<(), Refusal> {
        self.rooms
            .change(id, |room| room.watch(connection, name, moment))
            .ok_or(Refusal::UnknownGame(id))??;
        self.put(connection, Place::Room(id));
        Ok(())
    }

    fn wait(&mut self, connection: ConnectionId, wait: Wait, moment: &mut Moment<'_>) {
        self.put(connection, Place::Lobby);
        moment.send(connection, Event::Waiting(wait));
    }

    /// Forgets a connection whose token has turned up on another, so that its closing changes nothing.
    fn dismiss(&mut self, old: ConnectionId, moment: &mut Moment<'_>) {
        self.visitors.remove(&old);
        moment.send(old, Event::Goodbye(Goodbye::Replaced));
    }

    /// Only leaving or resigning gives up a live game.
    fn require_free(&self, connection: ConnectionId) -> Result<(), Refusal> {
        match self.place_of(connection) {
            Some(Place::Room(id))
                if self.rooms.get(id).is_some_and(|room| room.is_playing(connection)) =>
            {
                Err(Refusal::GameNotOver)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn charge(
        &mut self,
        connection: ConnectionId,
        is_guess: bool,
        moment: &Moment<'_>,
    ) -> Result<(), Refusal> {
        let Some(visitor) = self.visitors.get_mut(&connection) else { return Ok(()) };
        if is_guess {
            attempts::charge_guess(&mut visitor.guesses, moment.now)?;
        }
        self.attempts.charge(visitor.address, moment)
    }
}
