//! One connection, as the hall knows it: who it is, where it is, and how it comes and goes.

use ttt_protocol::wire::club::{Bulletin, PlayerId, TournamentId};
use ttt_protocol::wire::{Event, GameId, Goodbye, Limit, Name, Refusal, SeekId};

use super::effect::Context;
use super::room::{Device, Room};
use super::{Caller, CallerKind, ConnectionId, SecretHash, State, attempts};
use crate::allowance::{Allowance, Rate};

pub(super) struct Visitor {
    pub(super) caller: Caller,
    /// The wire version that they can be told things in. A program stays at 2 until it asks for more.
    pub(super) version: u16,
    pub(super) place: Place,
    /// The tournament that they follow. Their place is then one of its rooms, or nowhere.
    pub(super) tournament: Option<TournamentId>,
    /// `None` for a guest.
    pub(super) player: Option<PlayerId>,
    /// A code that no player has yet, which will make one when that is needed.
    pub(super) new_code: Option<SecretHash>,
    pub(super) guesses: Allowance,
    /// Whether they have given the password, or there is none.
    pub(super) is_admitted: bool,
    pub(super) found_door_closed: bool,
    /// Whether they are a person, rather than a program.
    pub(super) is_person: bool,
    /// Whether they have said that an outside engine plays for them.
    pub(super) is_engine: bool,
    /// For a guest. A player's silence is in their profile.
    pub(super) is_silenced: bool,
    /// Whether they have asked for their player's games, and so are told when those change.
    pub(super) follows_games: bool,
    /// The last name that they were shown by, and the last seek that they had.
    pub(super) name: Option<Name>,
    pub(super) seek: Option<SeekId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Nowhere,
    Lobby,
    Room(GameId),
}

impl State {
    pub(super) fn receive(
        &mut self,
        connection: ConnectionId,
        caller: Caller,
        context: &mut Context<'_>,
    ) {
        if let Some(minutes) = caller.address.and_then(|it| self.bans.minutes_left(it, context.now))
        {
            return context.send(connection, Event::Goodbye(Goodbye::Banned(minutes)));
        }
        let visitor = Visitor {
            caller,
            version: if caller.kind == CallerKind::Client {
                caller.version.min(2)
            } else {
                caller.version
            },
            place: Place::Nowhere,
            tournament: None,
            player: None,
            new_code: None,
            guesses: Allowance::default(),
            is_admitted: context.settings.password.is_none(),
            found_door_closed: self.is_door_closed,
            is_person: caller.kind != CallerKind::Client,
            is_engine: false,
            is_silenced: false,
            follows_games: false,
            name: None,
            seek: None,
        };
        self.visitors.insert(connection, visitor);
    }

    pub(super) fn device(&self, connection: ConnectionId) -> Device {
        let kind = self.visitors.get(&connection).map(|visitor| visitor.caller.kind);
        Device { connection, is_page: kind == Some(CallerKind::Browser) }
    }

    pub(super) fn version_of(&self, connection: ConnectionId) -> u16 {
        self.visitors.get(&connection).map_or(0, |visitor| visitor.version)
    }

    pub(super) fn place_of(&self, connection: ConnectionId) -> Option<Place> {
        self.visitors.get(&connection).map(|visitor| visitor.place)
    }

    pub(super) fn room_of(&self, connection: ConnectionId) -> Option<&Room> {
        if let Place::Room(id) = self.place_of(connection)? { self.rooms.get(id) } else { None }
    }

    pub(super) fn put(&mut self, connection: ConnectionId, place: Place) {
        self.visitors.entry(connection).and_modify(|visitor| visitor.place = place);
        if let Place::Room(_) = place {
            self.viewers.remove(connection);
        }
    }

    /// Takes a visitor out of the lobby, or out of their room by way of `exit`, and out of any tournament.
    pub(super) fn take_out(
        &mut self,
        connection: ConnectionId,
        exit: fn(&mut Room, ConnectionId, &mut Context<'_>),
        context: &mut Context<'_>,
    ) {
        self.leave_place(connection, exit, context);
        self.unfollow(connection, context);
    }

    /// The same, but they go on following their tournament.
    pub(super) fn leave_place(
        &mut self,
        connection: ConnectionId,
        exit: fn(&mut Room, ConnectionId, &mut Context<'_>),
        context: &mut Context<'_>,
    ) {
        match self.place_of(connection) {
            Some(Place::Lobby) => self.lobby.remove(connection),
            Some(Place::Room(id)) => {
                self.rooms.change(id, |room| exit(room, connection, context));
                self.close_if_due(id, context);
            }
            Some(Place::Nowhere) | None => {}
        }
        self.put(connection, Place::Nowhere);
    }

    /// Does [`Self::take_out`], and tells the visitor that they are outside.
    pub(super) fn go_outside(
        &mut self,
        from: ConnectionId,
        exit: fn(&mut Room, ConnectionId, &mut Context<'_>),
        context: &mut Context<'_>,
    ) {
        self.take_out(from, exit, context);
        context.send(from, Bulletin::Outside);
    }

    /// Ends a connection, as if its visitor had left for good.
    pub(super) fn put_out(
        &mut self,
        connection: ConnectionId,
        goodbye: Goodbye,
        context: &mut Context<'_>,
    ) {
        self.take_out(connection, Room::leave, context);
        self.dismiss(connection, goodbye, context);
    }

    /// Ends a connection, as if its link had been lost, so that any seat is kept.
    pub(super) fn cut_off(
        &mut self,
        connection: ConnectionId,
        goodbye: Goodbye,
        context: &mut Context<'_>,
    ) {
        self.take_out(connection, Room::lose, context);
        self.dismiss(connection, goodbye, context);
    }

    /// Ends a connection that is in no place, so that its closing changes nothing.
    pub(super) fn dismiss(
        &mut self,
        connection: ConnectionId,
        goodbye: Goodbye,
        context: &mut Context<'_>,
    ) {
        self.forget(connection);
        context.send(connection, Event::Goodbye(goodbye));
    }

    pub(super) fn forget(&mut self, connection: ConnectionId) {
        self.detach(connection);
        self.visitors.remove(&connection);
        self.viewers.remove(connection);
    }

    /// Only leaving or resigning gives up a live game.
    pub(super) fn require_free(&self, connection: ConnectionId) -> Result<(), Refusal> {
        let is_bound = self.room_of(connection).is_some_and(|room| room.binds(connection));
        if is_bound { Err(Refusal::GameNotOver) } else { Ok(()) }
    }

    /// Counts an attempt to begin something against the visitor's address, and a guess against
    /// their connection too.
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
