//! Tournaments. This file holds one's state, and `pairing` and `standings` are sums over it.
//!
//! The other files join it to the hall: `attendance` lets people in, `naming` renames them,
//! `direction` obeys the organiser, `running` opens rooms and is told their results, and `reports`
//! tells those who follow.

mod attendance;
mod direction;
mod naming;
mod pairing;
mod reports;
mod running;
mod saved;
mod standings;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use ttt_protocol::board::Mark;
use ttt_protocol::wire::club::{Activity, Phase, TournamentId};
use ttt_protocol::wire::{GameId, Name, Token};

use super::effect::Context;
use super::players::{first_free, is_alike};
use super::room::{Finish, Holder, SeatKey};
use super::{Change, ConnectionId, name_keys};
use reports::Audience;
pub(crate) use saved::{Bout, Charter, Entry, SavedTournament};
use standings::Standings;

/// The time that a person gets to see a result, before their next game.
const REST: Duration = Duration::from_secs(5);

/// Those that have not ended, and finished ones that someone has looked at lately.
pub(super) struct Tournaments {
    all: BTreeMap<TournamentId, Tournament>,
    pub(super) next_turn: Option<Instant>,
    /// Whoever shows this may organise any of them. Only the host's page is told it.
    pub(super) host_key: Token,
}

pub(crate) struct Tournament {
    id: TournamentId,
    charter: Charter,
    entrants: Vec<Entrant>,
    /// A game's number is its place here, counted from 1.
    bouts: Vec<Bout>,
    /// For each pair that has met, lower index first.
    meetings: HashMap<[usize; 2], Meetings>,
    /// The keys by which the entrants' names are told from look-alikes.
    name_keys: HashSet<String>,
    /// `None` when a result has changed them.
    standings: Option<Standings>,
    /// When the charter's time was last brought up to date.
    counted_at: Instant,
    /// When an all-play-all stops waiting for those who are missing.
    gives_up_at: Option<Instant>,
    /// Where it was made from, since the server started.
    address: Option<IpAddr>,
    audience: Audience,
}

struct Entrant {
    entry: Entry,
    devices: Vec<ConnectionId>,
    /// The number of the game that they are in.
    playing: Option<u32>,
    /// From when they can be paired, and how long they waited for their last game.
    free_at: Instant,
    last_wait: Duration,
    last_opponent: Option<usize>,
    /// How many more games they have begun as X than as O.
    lean: i32,
}

#[derive(Clone, Copy, Default)]
struct Meetings {
    count: u32,
    /// The number of the last one.
    last: u32,
}

impl Default for Tournaments {
    fn default() -> Self {
        Self { all: BTreeMap::new(), next_turn: None, host_key: Token(rand::random()) }
    }
}

impl Tournaments {
    /// The newest in which `key` has an entry, or is the organiser's.
    pub(super) fn known_to(&self, key: SeatKey) -> Option<TournamentId> {
        let knows =
            |it: &&Tournament| it.charter.organiser == key || it.entrant_with(key).is_some();
        self.all.values().rev().find(knows).map(|it| it.id)
    }

    fn unfinished(&self) -> impl Iterator<Item = &Tournament> {
        self.all.values().filter(|it| it.charter.phase != Phase::Over)
    }

    #[cfg(test)]
    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }
}

impl Tournament {
    pub(crate) fn new(saved: SavedTournament, now: Instant) -> Self {
        let SavedTournament { id, charter, entries, bouts } = saved;
        let mut tournament = Self {
            id,
            charter,
            entrants: Vec::new(),
            bouts: Vec::new(),
            meetings: HashMap::new(),
            name_keys: HashSet::from(name_keys(Name::of_removed().as_str())),
            standings: None,
            counted_at: now,
            gives_up_at: None,
            address: None,
            audience: Audience::default(),
        };
        for entry in entries {
            tournament.add_entrant(entry, now);
        }
        for bout in bouts {
            tournament.add_bout(bout);
        }
        tournament
    }

    /// Adds and stores a new entrant, under `wanted` or a free name like it.
    fn admit(&mut self, wanted: &Name, holder: Holder, is_engine: bool, context: &mut Context<'_>) {
        let name = self.free_name(wanted);
        let entry = Entry { name, holder, is_engine, pause: None, is_removed: false };
        self.add_entrant(entry, context.now);
        self.store_entrant(self.entrants.len() - 1, context);
    }

    fn add_entrant(&mut self, entry: Entry, now: Instant) {
        self.name_keys.extend(name_keys(entry.name.as_str()));
        self.entrants.push(Entrant {
            entry,
            devices: Vec::new(),
            playing: None,
            free_at: now,
            last_wait: Duration::ZERO,
            last_opponent: None,
            lean: 0,
        });
    }

    /// Returns its number.
    fn add_bout(&mut self, bout: Bout) -> u32 {
        let number = self.bouts.len() as u32 + 1;
        let meetings = self.meetings.entry(pair(bout.seats.x, bout.seats.o)).or_default();
        *meetings = Meetings { count: meetings.count + 1, last: number };
        for (mark, lean) in [(Mark::X, 1), (Mark::O, -1)] {
            let entrant = &mut self.entrants[bout.seats[mark]];
            entrant.playing = bout.room.map(|_| number);
            entrant.last_opponent = Some(bout.seats[mark.other()]);
            entrant.lean += lean;
        }
        self.bouts.push(bout);
        number
    }

    /// Takes in how a game ended.
    fn finish_bout(&mut self, number: u32, finish: Finish, context: &mut Context<'_>) {
        let Some(bout) = self.bout_mut(number).filter(|bout| bout.room.is_some()) else { return };
        (bout.room, bout.result, bout.has_traded, bout.game) =
            (None, finish.result, finish.has_traded, finish.game);
        bout.is_forfeit = finish.is_forfeit;
        let sides = bout.sides();
        self.store_bout(number, context);
        for mark in Mark::ALL {
            let entrant = &mut self.entrants[sides[mark]];
            let is_person = !entrant.entry.is_bot();
            entrant.playing = None;
            entrant.free_at = context.now + if is_person { REST } else { Duration::ZERO };
            // Bots end games so fast that nobody else would ever be told.
            if is_person {
                self.audience.hurry(&entrant.devices);
            }
            if is_person && finish.no_show == Some(mark) && entrant.entry.pause.is_none() {
                entrant.entry.pause = Some(Activity::Missed);
                self.store_entrant(sides[mark], context);
            }
        }
    }

    fn bout(&self, number: u32) -> Option<&Bout> {
        self.bouts.get(number.checked_sub(1)? as usize)
    }

    /// The room of the game with this number, while it goes on.
    fn room_of(&self, number: u32) -> Option<GameId> {
        self.bout(number)?.room
    }

    fn bout_mut(&mut self, number: u32) -> Option<&mut Bout> {
        self.bouts.get_mut(number.checked_sub(1)? as usize)
    }

    /// The numbers of the games that go on, each once.
    fn live_bouts(&self) -> impl Iterator<Item = u32> {
        let is_x = |&(index, number): &(usize, u32)| {
            self.bout(number).is_some_and(|it| it.seats.x == index)
        };
        let playing =
            self.entrants.iter().enumerate().filter_map(|(index, it)| Some((index, it.playing?)));
        playing.filter(is_x).map(|(_, number)| number)
    }

    /// The index of each entrant who has not been taken out.
    fn field(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.entrants.len()).filter(|&index| !self.entrants[index].entry.is_removed)
    }

    fn entrant_with(&self, key: SeatKey) -> Option<usize> {
        self.entrants.iter().position(|it| it.entry.holder.key() == Some(key))
    }

    /// The entrant whose name this is, or else whose name it looks like.
    fn entrant_named(&self, name: &Name) -> Option<usize> {
        let exact = self.entrants.iter().position(|it| it.entry.name == *name);
        exact.or_else(|| self.entrants.iter().position(|it| is_alike(&it.entry.name, name)))
    }

    /// `wanted`, or if that would pass for an entrant's, the same with a number.
    fn free_name(&self, wanted: &Name) -> Name {
        let is_free =
            |name: &Name| name_keys(name.as_str()).iter().all(|key| !self.name_keys.contains(key));
        first_free(wanted, self.entrants.len() as u64, is_free)
    }

    fn store_charter(&mut self, context: &mut Context<'_>) {
        self.charter.active = context.records.date();
        context.store(Change::Tournament(self.id, Box::new(self.charter.clone())));
    }

    fn store_entrant(&mut self, index: usize, context: &mut Context<'_>) {
        let entry = self.entrants[index].entry.clone();
        context.store(Change::Entered(self.id, index, Box::new(entry)));
        self.standings = None;
    }

    fn store_bout(&mut self, number: u32, context: &mut Context<'_>) {
        let Some(bout) = self.bout(number).cloned() else { return };
        self.standings.take_if(|_| bout.room.is_none());
        context.store(Change::Bout(self.id, number, Box::new(bout)));
    }
}

impl Entrant {
    fn activity(&self) -> Activity {
        match (self.playing, self.entry.pause) {
            (Some(_), _) => Activity::Playing,
            (_, Some(pause)) => pause,
            _ if self.devices.is_empty() && !self.is_yardstick() => Activity::Away,
            _ => Activity::Ready,
        }
    }

    /// Whether it is one of the server's own bots.
    fn is_yardstick(&self) -> bool {
        matches!(self.entry.holder, Holder::Bot { .. })
    }
}

fn pair(one: usize, other: usize) -> [usize; 2] {
    [one.min(other), one.max(other)]
}
