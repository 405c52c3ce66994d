//! Everything that a server decides, as a plain state machine: `(now, input) -> effects`.
//!
//! The hall holds no socket, lock, clock or thread, so every race and time-out is an ordinary
//! test. What is idle or past it leaves to the [`Records`] that come with each input. `routing`
//! passes each request on: `entrance` finds people a game, and a `room` owns it.
//! A `tournament` opens rooms of its own, and is told their results.

mod access;
mod attempts;
mod conduct;
mod effect;
mod entrance;
mod invitations;
mod lobby;
mod orders;
mod oversight;
mod players;
pub(crate) mod records;
mod returning;
mod room;
mod rooms;
mod routing;
mod secret_hash;
mod shelf;
mod starts;
mod terms;
pub(crate) mod tournament;
mod viewers;
mod visitor;
mod watching;

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ttt_protocol::wire::GameId;
use ttt_protocol::wire::club::PlayerId;

use crate::Settings;
pub(crate) use access::Bans;
use attempts::Attempts;
use conduct::{Conduct, Person};
use effect::Context;
pub(crate) use effect::{BotRequest, Caller, CallerKind, Change, ConnectionId, Effect, Input};
use lobby::Lobby;
#[cfg(test)]
pub(crate) use orders::Subject;
pub(crate) use orders::{HostOrder, Receipt};
pub(crate) use oversight::Overview;
#[cfg(test)]
pub(crate) use oversight::{PersonRow, TournamentRow};
use players::Online;
pub(crate) use players::{name_keys, ratings};
use records::{Records, Switch};
use room::Room;
pub(crate) use room::{Holder, SavedRoom, Setup};
use rooms::Rooms;
pub(crate) use secret_hash::SecretHash;
use starts::Starts;
use tournament::Tournaments;
use viewers::Viewers;
use visitor::{Place, Visitor};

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
    starts: Starts,
    state: State,
}

/// Who is where. It is apart from the rest so that all can be borrowed at once.
#[derive(Default)]
struct State {
    visitors: HashMap<ConnectionId, Visitor>,
    players: HashMap<PlayerId, Online>,
    /// These are few, so asking here after each move is quicker than looking a player up.
    on_several_devices: BTreeSet<PlayerId>,
    lobby: Lobby,
    rooms: Rooms,
    tournaments: Tournaments,
    viewers: Viewers,
    conduct: HashMap<Person, Conduct>,
    joins: Attempts,
    new_players: Attempts,
    unknown_codes: Attempts,
    wrong_passwords: Attempts,
    /// Those of players and of guests with a seat are counted apart, so that no stranger at their
    /// address can lock them out.
    wrong_passwords_of_members: Attempts,
    bans: Bans,
    is_door_closed: bool,
    /// Set while there may be more to sweep.
    next_sweep: Option<Instant>,
}

/// What the last hall left, to be kept in memory.
#[derive(Default)]
pub(crate) struct Legacy {
    pub(crate) rooms: Vec<SavedRoom>,
    /// Each with its time left.
    pub(crate) bans: Vec<(IpAddr, Duration)>,
    /// The highest number of any room that is stored, or that has ever had a player.
    pub(crate) last_room: u64,
}

/// One moment of the hall's life: its time, its records, and where its effects go.
pub(crate) struct Turn<'a> {
    pub(crate) now: Instant,
    pub(crate) records: &'a dyn Records,
    pub(crate) effects: &'a mut Vec<Effect>,
}

impl Hall {
    pub(crate) fn new(settings: Arc<Settings>, legacy: Legacy, turn: &mut Turn<'_>) -> Self {
        let mut hall = Self { settings, starts: Starts::default(), state: State::default() };
        hall.act(turn, |state, context| {
            state.rooms.number_after(GameId(legacy.last_room));
            for room in legacy.rooms {
                state.rooms.insert(Room::restore(room, None, context));
            }
            let bans = legacy.bans.into_iter();
            state.bans.0.extend(bans.map(|(address, left)| (address, context.now + left)));
            state.is_door_closed = context.records.is_on(Switch::ClosedDoor);
            state.restore_tournaments(context);
        });
        hall
    }

    /// Handles whatever has fallen due, and then `input`.
    pub(crate) fn handle(&mut self, input: Input, turn: &mut Turn<'_>) {
        self.wake(turn);
        self.act(turn, |state, context| match input {
            Input::Connected(connection, caller) => state.receive(connection, caller, context),
            Input::Request(from, request) => state.answer(from, request, context),
            Input::StartFound(rules, start) => {
                for (from, requests) in context.starts.found(rules, start) {
                    for request in requests {
                        state.answer(from, request, context);
                        state.settle(context);
                    }
                }
            }
            Input::Disconnected(connection) => {
                state.take_out(connection, Room::lose, context);
                state.forget(connection);
            }
            Input::BotMoved { room, step, steps } => {
                state.rooms.change(room, |room| room.bot_moved(step, &steps, context));
            }
            Input::Sweep => state.sweep(context),
            Input::Stalled => state.rooms.newest_first().for_each(|room| room.tell_clocks(context)),
            Input::Stopping => {
                state.rooms.newest_first().for_each(|room| room.store_for_stop(context));
                state.finish_telling(context);
            }
        });
    }

    pub(crate) fn obey_host(&mut self, order: HostOrder, turn: &mut Turn<'_>) -> Receipt {
        self.wake(turn);
        self.act(turn, |state, context| state.obey_host(order, context))
    }

    /// What the host's page shows.
    pub(crate) fn overview(&mut self, search: &str, turn: &mut Turn<'_>) -> Overview {
        self.act(turn, |state, context| state.overview(search, context))
    }

    pub(crate) fn counts(&self) -> Counts {
        self.state.counts()
    }

    /// When [`Self::wake`] next has something to do.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        let of_rooms = self.state.rooms.next_deadline().map(|(deadline, _)| deadline);
        let State { viewers, tournaments, next_sweep, .. } = &self.state;
        [of_rooms, viewers.next_turn, tournaments.next_turn, *next_sweep]
            .into_iter()
            .flatten()
            .min()
    }

    /// Handles whatever has fallen due.
    pub(crate) fn wake(&mut self, turn: &mut Turn<'_>) {
        while let Some((_, id)) = self.state.rooms.next_deadline().filter(|&(at, _)| at <= turn.now)
        {
            self.act(turn, |state, context| state.rooms.change(id, |room| room.wake(context)));
        }
        if self.state.next_sweep.is_some_and(|at| at <= turn.now) {
            self.act(turn, State::sweep);
        }
        if self.state.tournaments.next_turn.take_if(|at| *at <= turn.now).is_some() {
            self.act(turn, State::run_tournaments);
        }
        self.state.update_viewers(&mut turn.context(&self.settings, &mut self.starts));
    }

    /// Does one thing, and then all that follows from it.
    fn act<T>(
        &mut self,
        turn: &mut Turn<'_>,
        action: impl FnOnce(&mut State, &mut Context<'_>) -> T,
    ) -> T {
        let context = &mut turn.context(&self.settings, &mut self.starts);
        let result = action(&mut self.state, context);
        self.state.settle(context);
        self.state.viewers.expect_change(context.now);
        result
    }
}

impl Turn<'_> {
    fn context<'a>(&'a mut self, settings: &'a Settings, starts: &'a mut Starts) -> Context<'a> {
        Context { now: self.now, settings, records: self.records, starts, effects: self.effects }
    }
}

impl State {
    fn counts(&self) -> Counts {
        Counts { connections: self.visitors.len(), games: self.rooms.in_play() }
    }
}

#[cfg(test)]
pub(crate) mod tests;
