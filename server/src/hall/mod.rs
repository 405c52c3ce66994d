//! Everything that a server decides, as a plain state machine: `(now, input) -> effects`.
//!
//! The hall holds no socket, lock, clock or thread, so every race and time-out is an ordinary
//! test. This file only routes. `entrance` finds people a place, and a `room` owns its game.

mod access;
mod attempts;
mod effect;
mod entrance;
mod lobby;
mod oversight;
mod room;
mod rooms;
mod secret_hash;
mod terms;
mod viewers;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ttt_protocol::wire::{Event, GameId, Goodbye, Name, Refusal, Request, SeekId};

use crate::Settings;
use crate::allowance::Allowance;
pub(crate) use access::Bans;
use attempts::Attempts;
use effect::Context;
pub(crate) use effect::{BotRequest, Caller, CallerKind, Change, ConnectionId, Effect, Input};
use lobby::Lobby;
#[cfg(test)]
pub(crate) use oversight::Person;
pub(crate) use oversight::{HostOrder, Overview};
use room::Room;
pub(crate) use room::{SavedRoom, Setup};
use rooms::Rooms;
pub(crate) use secret_hash::SecretHash;
use viewers::Viewers;

/// The most games in one listing, which must fit a frame and a screen or two.
const LISTED: usize = 40;

/// How busy a server is.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Counts {
    /// Players, watchers and people who have yet to choose.
    pub connections: usize,
    /// Games that go on, and have a player connected.
    pub games: usize,
}

pub(crate) struct Hall {
    settings: Arc<Settings>,
    state: State,
}

/// Who is where. It is apart from the settings so that both can be borrowed at once.
#[derive(Default)]
struct State {
    visitors: HashMap<ConnectionId, Visitor>,
    lobby: Lobby,
    rooms: Rooms,
    viewers: Viewers,
    joins: Attempts,
    wrong_passwords: Attempts,
    /// Those of people who hold a seat are counted apart, so that no neighbour can keep them from it.
    wrong_passwords_with_seat: Attempts,
    bans: Bans,
}

struct Visitor {
    caller: Caller,
    place: Place,
    guesses: Allowance,
    /// Whether they have given the password, or there is none.
    is_admitted: bool,
    /// Rather than a program.
    is_person: bool,
    /// The last name and the last seek that they had.
    name: Option<Name>,
    seek: Option<SeekId>,
    /// How often they have gone past a limit or given a wrong password, which shows the host a pest.
    strikes: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Nowhere,
    Lobby,
    Room(GameId),
}

impl Hall {
    /// A hall with the rooms that were open when the last one stopped.
    pub(crate) fn new(
        settings: Arc<Settings>,
        saved: Vec<SavedRoom>,
        bans: Vec<(IpAddr, Duration)>,
        now: Instant,
        effects: &mut Vec<Effect>,
    ) -> Self {
        let mut state = State::default();
        let context = &mut Context { now, settings: &settings, effects };
        saved.into_iter().for_each(|room| state.rooms.insert(Room::restore(room, context)));
        state.bans.0.extend(bans.into_iter().map(|(address, left)| (address, now + left)));
        Self { settings, state }
    }

    /// Keeps new rooms from taking the number of one that is stored but could not be reopened.
    pub(crate) fn number_rooms_after(&mut self, last: GameId) {
        self.state.rooms.number_after(last);
    }

    /// Handles whatever fell due by `now`, and then `input`.
    pub(crate) fn handle(&mut self, now: Instant, input: Input, effects: &mut Vec<Effect>) {
        self.wake(now, effects);
        let (state, context) =
            (&mut self.state, &mut Context { now, settings: &self.settings, effects });
        match input {
            Input::Connected(connection, caller) => state.receive(connection, caller, context),
            Input::Request(from, request) => {
                if let Err(refusal) = state.request(from, request, context) {
                    if let Refusal::Limit(_) | Refusal::WrongPassword = refusal {
                        state
                            .visitors
                            .entry(from)
                            .and_modify(|it| it.strikes = it.strikes.saturating_add(1));
                    }
                    context.send(from, Event::Refused(refusal));
                }
            }
            Input::Disconnected(connection) => {
                state.take_out(connection, Room::lose, context);
                state.visitors.remove(&connection);
                state.viewers.remove(connection);
            }
            Input::BotMoved { room, step, cell } => {
                state.rooms.change(room, |room| room.bot_moved(step, cell, context));
            }
            Input::Host(order) => state.obey_host(order, context),
            Input::Stalled => state.rooms.newest_first().for_each(|room| room.tell_clocks(context)),
            Input::Stopping => {
                state.rooms.newest_first().for_each(|room| room.store_clocks(context))
            }
        }
        state.viewers.expect_change(now);
    }

    pub(crate) fn counts(&self) -> Counts {
        self.state.counts()
    }

    /// What the host's page shows.
    pub(crate) fn overview(&self, search: &str, now: Instant) -> Overview {
        self.state.overview(search, now)
    }

    /// When [`Self::wake`] next has something to do.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        let of_rooms = self.state.rooms.next_deadline().map(|(deadline, _)| deadline);
        of_rooms.into_iter().chain(self.state.viewers.next_turn).min()
    }

    /// Handles whatever fell due by `now`.
    pub(crate) fn wake(&mut self, now: Instant, effects: &mut Vec<Effect>) {
        let (state, context) =
            (&mut self.state, &mut Context { now, settings: &self.settings, effects });
        while let Some((_, id)) =
            state.rooms.next_deadline().filter(|&(deadline, _)| deadline <= now)
        {
            state.rooms.change(id, |room| room.wake(context));
            state.close_if_due(id, context);
            state.viewers.expect_change(now);
        }
        state.update_viewers(context);
    }
}

impl State {
    fn counts(&self) -> Counts {
        Counts { connections: self.visitors.len(), games: self.rooms.in_play() }
    }

    fn receive(&mut self, connection: ConnectionId, caller: Caller, context: &mut Context<'_>) {
        if let Some(minutes) = caller.address.and_then(|it| self.bans.minutes_left(it, context.now))
        {
            return context.send(connection, Event::Goodbye(Goodbye::Banned(minutes)));
        }
        let visitor = Visitor {
            caller,
            place: Place::Nowhere,
            guesses: Allowance::default(),
            is_admitted: context.settings.password.is_none(),
            is_person: caller.kind != CallerKind::Client,
            name: None,
            seek: None,
            strikes: 0,
        };
        self.visitors.insert(connection, visitor);
    }

    fn request(
        &mut self,
        from: ConnectionId,
        request: Request,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        // A connection that was replaced may still have had requests on their way.
        let Some(visitor) = self.visitors.get_mut(&from) else { return Ok(()) };
        match (request, visitor.place) {
            (Request::Ping(number), _) => context.send(from, Event::Pong(number)),
            (Request::InPerson, _) => visitor.is_person = true,
            (Request::Password(password, token), _) => {
                self.try_password(from, &password, token, context)?
            }
            (Request::Leave, _) => self.take_out(from, Room::leave, context),
            _ if !visitor.is_admitted => return Err(Refusal::PasswordNeeded),
            (Request::Browse, _) => self.browse(from, context),
            (Request::Join(join), _) => self.join(from, *join, context)?,
            (Request::Resume(token), _) => {
                self.resume(from, SecretHash::of_token(token), context)?
            }
            (Request::Watch(name, target), _) => self.watch(from, name, &target, context)?,
            (Request::ListGames, _) => {
                context.send(
                    from,
                    Event::Games(self.rooms.listed().take(LISTED).map(Room::listing).collect()),
                );
            }
            (request, Place::Room(id)) => {
                self.check_in_room(id, &request)?;
                let is_rematch = request.asks_for_rematch();
                if is_rematch {
                    // Every game is stored, so no address may begin them without limit.
                    self.charge(from, false, context)?;
                }
                self.rooms
                    .change(id, |room| room.request(from, request, context))
                    .ok_or(Refusal::NoGame)??;
                if is_rematch {
                    self.admit_waiting_watchers(id, context);
                }
            }
            // The game that was seen may have closed since.
            (Request::Seen, _) => {}
            (_, Place::Nowhere | Place::Lobby) => return Err(Refusal::NoGame),
        }
        Ok(())
    }

    /// Refuses what a room cannot judge alone.
    fn check_in_room(&self, id: GameId, request: &Request) -> Result<(), Refusal> {
        let is_old = |player| {
            self.visitors.get(&player).is_some_and(|it| it.caller.version < request.since())
        };
        match request {
            &Request::AskForSeat(token)
                if self.rooms.with_token(SecretHash::of_token(token)).is_some() =>
            {
                Err(Refusal::NoEmptySeat)
            }
            Request::Propose(..) | Request::AskForSeat(_)
                if self.rooms.get(id).is_some_and(|room| room.players().any(is_old)) =>
            {
                Err(Refusal::OpponentTooOld)
            }
            _ => Ok(()),
        }
    }

    fn place_of(&self, connection: ConnectionId) -> Option<Place> {
        self.visitors.get(&connection).map(|visitor| visitor.place)
    }

    fn put(&mut self, connection: ConnectionId, place: Place) {
        self.visitors.entry(connection).and_modify(|visitor| visitor.place = place);
        if let Place::Room(_) = place {
            self.viewers.remove(connection);
        }
    }

    /// Takes a visitor out of the lobby, or out of their room by way of `exit`.
    fn take_out(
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

    fn close_if_due(&mut self, id: GameId, context: &mut Context<'_>) {
        if self.rooms.get(id).is_some_and(|room| room.should_close(context.now)) {
            self.close(id, context);
        }
    }

    fn close(&mut self, id: GameId, context: &mut Context<'_>) {
        if let Some(room) = self.rooms.remove(id) {
            room.close(context);
            room.connections().for_each(|connection| self.put(connection, Place::Nowhere));
        }
    }
}

#[cfg(test)]
pub(crate) mod tests;
