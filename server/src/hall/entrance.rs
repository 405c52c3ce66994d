//! Finds a visitor a place: a new game, their old seat, or a game to watch.
//!
//! Each way in checks all that it can before the visitor leaves their present place, so that a
//! refusal costs them nothing.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::{
    Event, GameId, Goodbye, Join, Limit, Name, Pairing, Refusal, SeekId, Target, Wait, Wishes,
};

use super::effect::Context;
use super::lobby::{Arrival, WaitingWatcher};
use super::room::{Room, Seat};
use super::terms::{self, Terms};
use super::{CallerKind, ConnectionId, Place, SecretHash, State, attempts};
use crate::allowance::Rate;

enum Opponent {
    /// With this seek, if any is named.
    Person(Option<SeekId>),
    Bot(Seat),
    Themselves,
}

impl State {
    pub(super) fn join(
        &mut self,
        from: ConnectionId,
        join: Join,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let Join { token, name, pairing, wishes } = join;
        let token = SecretHash::of_token(token);
        if self.rooms.with_token(token).is_some_and(|room| room.holder_of(token) != Some(from)) {
            return self.resume(from, token, context);
        }
        let (word, opponent) = match &pairing {
            Pairing::Anyone => (None, Opponent::Person(None)),
            Pairing::Room(word) => (Some(SecretHash::of_word(word)), Opponent::Person(None)),
            &Pairing::Seek(seek) => (None, Opponent::Person(Some(seek))),
            &Pairing::Bot { level, seed } => (None, Opponent::Bot(Seat::bot(level, seed))),
            Pairing::HotSeat => (None, Opponent::Themselves),
            _ => return Err(Refusal::Unsupported),
        };
        let wishes = if let Pairing::Seek(_) = pairing { Wishes::default() } else { wishes };
        self.require_free(from)?;
        terms::check(&wishes, &pairing)?;
        self.charge(from, word.is_some(), context)?;
        let Some(visitor) = self.visitors.get_mut(&from) else { return Ok(()) };
        visitor.name = Some(name.clone());
        let (address, is_person) = (visitor.caller.address, visitor.is_person);
        let arrival = Arrival { connection: from, token, name, word, wishes, address, is_person };
        let partner = match opponent {
            Opponent::Person(seek) => self.find_partner(&arrival, seek, context)?,
            Opponent::Bot(_) | Opponent::Themselves => None,
        };
        match word.and_then(|word| self.rooms.with_word(word)) {
            None => self.make_space(context)?,
            Some(room) if room.has_vacancy() || room.connections().any(|it| it == from) => {}
            Some(room) => room.check_space_to_watch(context)?,
        }

        self.take_out(from, Room::leave, context);
        if let Some(old) = self.lobby.holder_of(token) {
            self.lobby.remove(old);
            self.dismiss(old, Goodbye::Replaced, context);
        }
        let alone = Terms::agree(&arrival.wishes, &Wishes::default());
        match opponent {
            Opponent::Person(_) => return self.meet(arrival, partner, context),
            Opponent::Bot(bot) => {
                self.open(None, [Seat::person(arrival.name, token, from), bot], alone, context)
            }
            Opponent::Themselves => {
                let seats = Mark::ALL.map(|mark| Seat::person(Name::of_side(mark), token, from));
                self.open(None, seats, Terms { side: Mark::X, ..alone }, context);
            }
        }
        Ok(())
    }

    /// Whom `arrival` meets in the lobby. With nobody there, they must be allowed to wait.
    fn find_partner(
        &self,
        arrival: &Arrival,
        seek: Option<SeekId>,
        context: &Context<'_>,
    ) -> Result<Option<ConnectionId>, Refusal> {
        let limit = context.settings.most_waiting();
        match self.lobby.partner(arrival, seek) {
            None if seek.is_some() => Err(Refusal::UnknownSeek),
            None if arrival.word.is_none() && self.lobby.neighbours(arrival) >= limit as usize => {
                Err(Refusal::Limit(Limit::Waiting(limit)))
            }
            partner => Ok(partner),
        }
    }

    /// Makes sure that another room can open, if need be by closing one that nobody came back to.
    fn make_space(&mut self, context: &mut Context<'_>) -> Result<(), Refusal> {
        let limit = context.settings.max_rooms.get();
        if self.rooms.len() >= limit as usize {
            let abandoned =
                self.rooms.newest_first().rfind(|room| room.is_abandoned()).map(Room::id);
            self.close(abandoned.ok_or(Refusal::Limit(Limit::Rooms(limit)))?, context);
        }
        Ok(())
    }

    pub(super) fn resume(
        &mut self,
        from: ConnectionId,
        token: SecretHash,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let Some((id, old)) =
            self.rooms.with_token(token).map(|room| (room.id(), room.holder_of(token)))
        else {
            return self.charge(from, true, context).and(Err(Refusal::UnknownSeat));
        };
        if old != Some(from) {
            self.require_free(from)?;
            self.take_out(from, Room::leave, context);
            old.into_iter().for_each(|old| self.dismiss(old, Goodbye::Replaced, context));
        }
        let name = self.rooms.change(id, |room| room.resume(token, from, context)).flatten();
        self.visitors.entry(from).and_modify(|visitor| visitor.name = name);
        self.put(from, Place::Room(id));
        self.admit_waiting_watchers(id, context);
        Ok(())
    }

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
            room.map(|room| room.check_space_to_watch(context).map(|()| room.id())).transpose()?;

        self.take_out(from, Room::leave, context);
        self.visitors.entry(from).and_modify(|visitor| visitor.name = Some(name.clone()));
        match id {
            Some(id) => return self.admit_watcher(from, name, id, context),
            None => self.lobby.add_watcher(WaitingWatcher { connection: from, name, word }),
        }
        self.wait(from, Wait::Game, context);
        Ok(())
    }

    /// Pairs an arrival with the `partner` who waits, or lets them watch their room, or has them wait.
    fn meet(
        &mut self,
        later: Arrival,
        partner: Option<ConnectionId>,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let earlier = match later.word.and_then(|word| self.rooms.with_word(word)) {
            Some(room) if room.has_vacancy() => {
                let (id, remaining_player) = (room.id(), room.remaining_player(&later.wishes));
                for watcher in self.rooms.change(id, Room::take_watchers).unwrap_or_default() {
                    self.wait(watcher.connection, Wait::Game, context);
                    self.lobby.add_watcher(watcher);
                }
                self.close(id, context);
                remaining_player
            }
            Some(room) => {
                return self.admit_watcher(later.connection, later.name, room.id(), context);
            }
            None => partner.and_then(|partner| self.lobby.take_player(partner)),
        };
        let Some(earlier) = earlier else {
            let (connection, is_public) = (later.connection, later.word.is_none());
            let seek = Some(self.lobby.add_player(later)).filter(|_| is_public);
            self.visitors.entry(connection).and_modify(|visitor| visitor.seek = seek);
            self.wait(connection, if is_public { Wait::Opponent } else { Wait::Friend }, context);
            return Ok(());
        };
        for wish in terms::overruled(&earlier.wishes, &later.wishes) {
            context.send(later.connection, Event::Overruled(wish));
        }
        let (word, terms) = (later.word, Terms::agree(&earlier.wishes, &later.wishes));
        // Sending an invitation means leaving the browser, which a phone then freezes unnoticed.
        let is_awaited = word.is_some()
            && self
                .visitors
                .get(&earlier.connection)
                .is_some_and(|it| it.caller.kind == CallerKind::Browser);
        let mut seats = [earlier, later]
            .map(|arrival| Seat::person(arrival.name, arrival.token, arrival.connection));
        seats[0].is_awaited = is_awaited;
        self.open(word, seats, terms, context);
        Ok(())
    }

    fn open(
        &mut self,
        word: Option<SecretHash>,
        seats: [Seat; 2],
        terms: Terms,
        context: &mut Context<'_>,
    ) {
        let id = self.rooms.next_id();
        let room = Room::open(id, word, seats, terms, context);
        room.connections().for_each(|connection| self.put(connection, Place::Room(id)));
        self.rooms.insert(room);
        self.admit_waiting_watchers(id, context);
    }

    /// Lets in those who wait for a game to watch, if this room has one for them.
    pub(super) fn admit_waiting_watchers(&mut self, id: GameId, context: &mut Context<'_>) {
        let room = self.rooms.get(id).filter(|room| room.is_listed() || room.word().is_some());
        let Some(word) = room.map(Room::word) else { return };
        for WaitingWatcher { connection, name, .. } in self.lobby.take_watchers(word) {
            if let Err(refusal) = self.admit_watcher(connection, name, id, context) {
                self.put(connection, Place::Nowhere);
                context.send(connection, Event::Refused(refusal));
            }
        }
    }

    fn admit_watcher(
        &mut self,
        connection: ConnectionId,
        name: Name,
        id: GameId,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.rooms
            .change(id, |room| room.watch(connection, name, context))
            .ok_or(Refusal::UnknownGame(id))??;
        self.put(connection, Place::Room(id));
        Ok(())
    }

    fn wait(&mut self, connection: ConnectionId, wait: Wait, context: &mut Context<'_>) {
        self.put(connection, Place::Lobby);
        context.send(connection, Event::Waiting(wait));
        self.viewers.remove(connection);
        if wait != Wait::Friend && self.visitors.get(&connection).is_some_and(|it| it.is_person) {
            self.browse(connection, context);
        }
    }

    /// Forgets a connection, so that its closing changes nothing.
    pub(super) fn dismiss(
        &mut self,
        connection: ConnectionId,
        goodbye: Goodbye,
        context: &mut Context<'_>,
    ) {
        self.visitors.remove(&connection);
        self.viewers.remove(connection);
        context.send(connection, Event::Goodbye(goodbye));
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
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        let Some(visitor) = self.visitors.get_mut(&connection) else { return Ok(()) };
        if is_guess {
            attempts::spend(&mut visitor.guesses, attempts::GUESSES, Limit::Joins, context.now)?;
        }
        let address @ Some(_) = visitor.caller.address else { return Ok(()) };
        let rate = Rate::per_minute(context.settings.max_joins.get());
        attempts::spend(self.joins.of(address, context.now), rate, Limit::Joins, context.now)
    }
}
