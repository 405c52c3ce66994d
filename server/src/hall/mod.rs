//! Everything that a server decides, as a plain state machine: `(now, input) -> effects`.
//!
//! The hall holds no socket, lock, clock or thread, so every race and time-out is an ordinary
//! test. This file only routes. `entrance` finds people a place, and a `room` owns its game.

mod attempts;
mod effect;
mod entrance;
mod key;
mod lobby;
mod room;
mod rooms;
mod terms;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use ttt_protocol::wire::{Event, GameId, Offer, Refusal, Request};

use crate::Settings;
use crate::allowance::Allowance;
use attempts::Attempts;
use effect::Moment;
pub(crate) use effect::{Change, ConnectionId, Effect, Input, Question};
use key::Key;
use lobby::Lobby;
use room::Room;
pub(crate) use room::{SavedRoom, Setup};
use rooms::Rooms;

/// The most games in one listing, which must fit a frame and a screen or two.
const LISTED: usize = 40;

pub(crate) struct Hall {
    settings: Arc<Settings>,
    floor: Floor,
}

/// Who is where.
#[derive(Default)]
struct Floor {
    visitors: HashMap<ConnectionId, Visitor>,
    lobby: Lobby,
    rooms: Rooms,
    attempts: Attempts,
}

struct Visitor {
    address: Option<IpAddr>,
    place: Place,
    guesses: Allowance,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Door,
    Lobby,
    Room(GameId),
}

impl Hall {
    /// A hall with the rooms that were open when the last one stopped.
    pub(crate) fn new(
        settings: Arc<Settings>,
        saved: Vec<SavedRoom>,
        now: Instant,
        effects: &mut Vec<Effect>,
    ) -> Self {
        let mut floor = Floor::default();
        let moment = &mut Moment { now, settings: &settings, effects };
        saved.into_iter().for_each(|room| floor.rooms.insert(Room::restore(room, moment)));
        Self { settings, floor }
    }

    /// Handles whatever fell due by `now`, and then `input`.
    pub(crate) fn handle(&mut self, now: Instant, input: Input, effects: &mut Vec<Effect>) {
        self.wake(now, effects);
        let (floor, moment) =
            (&mut self.floor, &mut Moment { now, settings: &self.settings, effects });
        match input {
            Input::Connected(connection, address) => {
                floor.visitors.insert(
                    connection,
                    Visitor { address, place: Place::Door, guesses: Allowance::default() },
                );
            }
            Input::Request(from, request) => {
                if let Err(refusal) = floor.request(from, request, moment) {
                    moment.send(from, Event::Refused(refusal));
                }
            }
            Input::Disconnected(connection) => {
                floor.take_out(connection, Room::lose, moment);
                floor.visitors.remove(&connection);
            }
            Input::BotMoved { room, step, cell } => {
                floor.rooms.change(room, |room| room.bot_moved(step, cell, moment));
            }
        }
    }

    /// When [`Self::wake`] next has something to do.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.floor.rooms.next_deadline().map(|(deadline, _)| deadline)
    }

    /// Handles whatever fell due by `now`.
    pub(crate) fn wake(&mut self, now: Instant, effects: &mut Vec<Effect>) {
        let (floor, moment) =
            (&mut self.floor, &mut Moment { now, settings: &self.settings, effects });
        while let Some((_, id)) =
            floor.rooms.next_deadline().filter(|&(deadline, _)| deadline <= now)
        {
            floor.rooms.change(id, |room| room.wake(moment));
            floor.close_if_spent(id, moment);
        }
    }
}

impl Floor {
    fn request(
        &mut self,
        from: ConnectionId,
        request: Request,
        moment: &mut Moment<'_>,
    ) -> Result<(), Refusal> {
        // A connection that was replaced may still have had requests on their way.
        let Some(place) = self.place_of(from) else { return Ok(()) };
        match (request, place) {
            (Request::Ping(number), _) => moment.send(from, Event::Pong(number)),
            (Request::Join(join), _) => self.join(from, *join, moment)?,
            (Request::Resume(token), _) => self.resume(from, Key::of_token(token), moment)?,
            (Request::Watch(name, target), _) => self.watch(from, name, &target, moment)?,
            (Request::Leave, _) => self.take_out(from, Room::leave, moment),
            (Request::ListGames, _) => {
                moment.send(
                    from,
                    Event::Games(self.rooms.listed().take(LISTED).map(Room::listing).collect()),
                );
            }
            (request, Place::Room(id)) => {
                let is_rematch = request == Request::Offer(Offer::Rematch);
                if is_rematch {
                    // Every game is stored, so no address may begin them without limit.
                    self.charge(from, false, moment)?;
                }
                self.rooms
                    .change(id, |room| room.request(from, request, moment))
                    .ok_or(Refusal::NoGame)??;
                if is_rematch {
                    self.admit_onlookers(id, moment);
                }
            }
            (_, Place::Door | Place::Lobby) => return Err(Refusal::NoGame),
        }
        Ok(())
    }

    fn place_of(&self, connection: ConnectionId) -> Option<Place> {
        self.visitors.get(&connection).map(|visitor| visitor.place)
    }

    fn put(&mut self, connection: ConnectionId, place: Place) {
        self.visitors.entry(connection).and_modify(|visitor| visitor.place = place);
    }

    /// Takes a visitor out of the lobby, or out of their room by way of `exit`.
    fn take_out(
        &mut self,
        connection: ConnectionId,
        exit: fn(&mut Room, ConnectionId, &mut Moment<'_>),
        moment: &mut Moment<'_>,
    ) {
        match self.place_of(connection) {
            Some(Place::Lobby) => self.lobby.remove(connection),
            Some(Place::Room(id)) => {
                self.rooms.change(id, |room| exit(room, connection, moment));
                self.close_if_spent(id, moment);
            }
            Some(Place::Door) | None => {}
        }
        self.put(connection, Place::Door);
    }

    fn close_if_spent(&mut self, id: GameId, moment: &mut Moment<'_>) {
        if self.rooms.get(id).is_some_and(|room| room.is_spent(moment.now)) {
            self.close(id, moment);
        }
    }

    fn close(&mut self, id: GameId, moment: &mut Moment<'_>) {
        if let Some(room) = self.rooms.remove(id) {
            room.close(moment);
            room.connections().for_each(|connection| self.put(connection, Place::Door));
        }
    }
}

#[cfg(test)]
pub(crate) mod tests;
