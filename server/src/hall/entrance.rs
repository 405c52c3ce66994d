//! Finds a visitor a place: a new game, their old seat, or a game to watch.
//!
//! Each way in checks all that it can before the visitor leaves their present place, so that a
//! refusal costs them nothing.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::{
    Event, GameId, Goodbye, Join, Limit, Name, Pairing, Refusal, Target, Wait, Wishes,
};

use super::effect::Context;
use super::lobby::{Arrival, WaitingWatcher};
use super::room::{Room, Seat};
use super::terms::{self, Terms};
use super::{CallerKind, ConnectionId, Place, SecretHash, State, attempts};

enum Opponent {
    Person,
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
            Pairing::Anyone => (None, Opponent::Person),
            Pairing::Room(word) => (Some(SecretHash::of_word(word)), Opponent::Person),
            &Pairing::Bot { level, seed } => (None, Opponent::Bot(Seat::bot(level, seed))),
            Pairing::HotSeat => (None, Opponent::Themselves),
            _ => return Err(Refusal::Unsupported),
        };
        self.require_free(from)?;
        terms::check(&wishes, &pairing)?;
        self.charge(from, word.is_some(), context)?;
        let limit = context.settings.max_rooms.get();
        if self.rooms.len() >= limit as usize
            && word.is_none_or(|word| self.rooms.with_word(word).is_none())
        {
            return Err(Refusal::Limit(Limit::Rooms(limit)));
        }

        self.take_out(from, Room::leave, context);
        if let Some(old) = self.lobby.holder_of(token) {
            self.lobby.remove(old);
            self.dismiss(old, context);
        }
        let alone = Terms::agree(&wishes, &Wishes::default());
        match opponent {
            Opponent::Person => {
                return self.meet(Arrival { connection: from, token, name, word, wishes }, context);
            }
            Opponent::Bot(bot) => {
                self.open(None, [Seat::person(name, token, from), bot], alone, context)
            }
            Opponent::Themselves => {
                let seats = Mark::ALL.map(|mark| Seat::person(Name::of_side(mark), token, from));
                self.open(None, seats, Terms { side: Mark::X, ..alone }, context);
            }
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
            old.into_iter().for_each(|old| self.dismiss(old, context));
        }
        self.rooms.change(id, |room| room.resume(token, from, context));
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
        match id {
            Some(id) => return self.admit_watcher(from, name, id, context),
            None => self.lobby.add_watcher(WaitingWatcher { connection: from, name, word }),
        }
        self.wait(from, Wait::Game, context);
        Ok(())
    }

    /// Pairs an arrival with someone who waits, or lets them watch their room, or has them wait.
    fn meet(&mut self, later: Arrival, context: &mut Context<'_>) -> Result<(), Refusal> {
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
            None => self.lobby.take_partner(&later),
        };
        let Some(earlier) = earlier else {
            self.wait(
                later.connection,
                if later.word.is_some() { Wait::Friend } else { Wait::Opponent },
                context,
            );
            self.lobby.add_player(later);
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
    }

    /// Forgets a connection whose token has turned up on another, so that its closing changes nothing.
    fn dismiss(&mut self, old: ConnectionId, context: &mut Context<'_>) {
        self.visitors.remove(&old);
        context.send(old, Event::Goodbye(Goodbye::Replaced));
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
            attempts::charge_guess(&mut visitor.guesses, context.now)?;
        }
        self.attempts.charge(visitor.caller.address, context)
    }
}
