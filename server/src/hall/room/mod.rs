//! Two seats, their watchers, and the games between them.
//!
//! This file holds the state and who is told of it. The rules are in `play`, `offer`, `presence`
//! and `audience`.

mod audience;
mod clock;
mod offer;
mod play;
mod presence;
mod saved;
mod seat;

use std::time::Instant;

use ttt_protocol::board::{Game, Mark, PerMark};
use ttt_protocol::wire::{
    Ending, Event, GameId, Listing, Name, Offer, Refusal, Request, Role, Table,
};

use super::effect::Moment;
use super::terms::Terms;
use super::{ConnectionId, Key};
use crate::allowance::Allowance;
use clock::Clock;
pub(crate) use saved::{SavedRoom, Setup};
pub(super) use seat::Seat;

pub(super) struct Room {
    id: GameId,
    /// The word of a private room.
    word: Option<Key>,
    seats: PerMark<Seat>,
    draws: u32,
    game: Game,
    step: u32,
    clock: Option<Clock>,
    offer: Option<(Mark, Offer)>,
    ending: Option<Ending>,
    watchers: Vec<(ConnectionId, Name)>,
    /// Shared, so that a crowd cannot drown the players.
    watchers_chat: Allowance,
    /// Set after a restart, which stops the clock until the players are back.
    interrupted: bool,
    /// When the last player's connection went.
    deserted_since: Option<Instant>,
}

impl Room {
    /// Opens a room and begins its first game.
    pub(super) fn open(
        id: GameId,
        word: Option<Key>,
        [earlier, later]: [Seat; 2],
        terms: Terms,
        moment: &mut Moment<'_>,
    ) -> Self {
        let mut room = Self {
            id,
            word,
            seats: match terms.side {
                Mark::X => PerMark { x: earlier, o: later },
                Mark::O => PerMark { x: later, o: earlier },
            },
            draws: 0,
            game: Game::new(terms.start),
            step: 0,
            clock: terms.clock.map(Clock::full),
            offer: None,
            ending: None,
            watchers: Vec::new(),
            watchers_chat: Allowance::default(),
            interrupted: false,
            deserted_since: None,
        };
        room.begin(moment);
        room
    }

    /// Handles a request about this room from someone in it.
    pub(super) fn request(
        &mut self,
        from: ConnectionId,
        request: Request,
        moment: &mut Moment<'_>,
    ) -> Result<(), Refusal> {
        if let Request::Say(text) = request {
            return self.say(from, text, moment);
        }
        let mark = match self.role_of(from) {
            Role::Player(mark) => mark,
            Role::Both => self.game.position().turn(),
            Role::Watcher => return Err(Refusal::Watching),
        };
        match request {
            Request::Move { step, cell } => self.play(mark, step, cell, moment),
            Request::Resign => self.resign(mark, moment),
            Request::Offer(offer) => self.offer(mark, offer, moment),
            Request::Decline => self.decline(mark, moment),
            Request::Claim => self.claim(mark, moment),
            _ => Err(Refusal::Unsupported),
        }
    }

    /// When [`Self::wake`] next has something to do.
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.clock
            .as_ref()
            .and_then(Clock::deadline)
            .into_iter()
            .chain(self.presence_deadlines())
            .min()
    }

    /// Acts on the deadlines that have passed.
    pub(super) fn wake(&mut self, moment: &mut Moment<'_>) {
        self.check_clock(moment);
        self.end_graces(moment);
    }

    pub(super) fn id(&self) -> GameId {
        self.id
    }

    pub(super) fn word(&self) -> Option<Key> {
        self.word
    }

    /// The tokens that hold a seat here.
    pub(super) fn tokens(&self) -> [Option<Key>; 2] {
        Mark::ALL.map(|mark| self.seats[mark].token())
    }

    /// Whether `connection` has a seat in a game that goes on.
    pub(super) fn is_playing(&self, connection: ConnectionId) -> bool {
        self.ending.is_none() && self.role_of(connection) != Role::Watcher
    }

    /// Whether the game here is public, goes on, and has someone to play it.
    pub(super) fn is_listed(&self) -> bool {
        self.word.is_none() && self.ending.is_none() && self.is_attended()
    }

    pub(super) fn listing(&self) -> Listing {
        let names = PerMark::from_fn(|mark| self.seats[mark].occupant.name.clone());
        Listing {
            id: self.id,
            rules: self.game.rules(),
            names,
            moves: self.game.moves().len() as u16,
        }
    }

    pub(super) fn table(&self, role: Role, now: Instant) -> Table {
        Table {
            id: self.word.is_none().then_some(self.id),
            role,
            players: PerMark::from_fn(|mark| self.seats[mark].player(now)),
            draws: self.draws,
            game: self.game.clone(),
            step: self.step,
            clocks: self.clock.as_ref().map(|clock| clock.read(now)),
            offer: self.offer,
            ending: self.ending,
        }
    }

    /// Each connection in the room once, players first.
    pub(super) fn connections(&self) -> impl Iterator<Item = ConnectionId> + '_ {
        let [x, o] = Mark::ALL.map(|mark| self.seats[mark].connection());
        x.into_iter()
            .chain(o.filter(|_| o != x))
            .chain(self.watchers.iter().map(|&(connection, _)| connection))
    }

    fn role_of(&self, connection: ConnectionId) -> Role {
        match Mark::ALL.map(|mark| self.seats[mark].connection() == Some(connection)) {
            [true, true] => Role::Both,
            [true, false] => Role::Player(Mark::X),
            [false, true] => Role::Player(Mark::O),
            [false, false] => Role::Watcher,
        }
    }

    fn is_hot_seat(&self) -> bool {
        matches!(self.tokens(), [Some(x), Some(o)] if x == o)
    }

    fn require_live(&self) -> Result<(), Refusal> {
        if self.ending.is_none() { Ok(()) } else { Err(Refusal::GameOver) }
    }

    fn tell_all(&self, event: &Event, moment: &mut Moment<'_>) {
        self.connections().for_each(|connection| moment.send(connection, event.clone()));
    }
}
