//! Two seats, their watchers, and the games between them.
//!
//! This file holds the state and who is told of it. The rules are in `play`, `offer`, `idle`, `presence`
//! and `audience`.

mod audience;
mod clock;
mod idle;
mod offer;
mod play;
mod presence;
mod saved;
mod seat;

use std::time::Instant;

use ttt_protocol::allowed::Situation;
use ttt_protocol::board::{Game, Mark, PerMark};
use ttt_protocol::wire::{
    Details, Ending, Event, GameId, Listing, Offer, OpenOffer, Reason, Refusal, Request, Role,
    Table,
};

use super::effect::Context;
use super::terms::Terms;
use super::{ConnectionId, SecretHash};
use crate::allowance::Allowance;
use audience::Watcher;
use clock::Clock;
use idle::MoveLimit;
use offer::Proposal;
pub(crate) use saved::{SavedRoom, Setup};
pub(super) use seat::Seat;

pub(super) struct Room {
    id: GameId,
    /// The word of a private room.
    word: Option<SecretHash>,
    seats: PerMark<Seat>,
    draws: u32,
    game: Game,
    step: u32,
    clock: Option<Clock>,
    offer: Option<(Mark, Offer)>,
    /// The terms of the last offer, if that was a proposal.
    proposal: Option<Proposal>,
    ending: Option<Ending>,
    move_limit: Option<MoveLimit>,
    watchers: Vec<Watcher>,
    /// The watcher who last asked for an empty seat, and the token that would hold it.
    seat_asker: Option<(ConnectionId, SecretHash)>,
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
        word: Option<SecretHash>,
        [earlier, later]: [Seat; 2],
        terms: Terms,
        context: &mut Context<'_>,
    ) -> Self {
        let seats = match terms.side {
            Mark::X => PerMark { x: earlier, o: later },
            Mark::O => PerMark { x: later, o: earlier },
        };
        let mut room = Self::new(id, word, seats, Game::new(terms.start));
        room.clock = terms.clock.map(Clock::full);
        room.begin(context);
        room
    }

    fn new(id: GameId, word: Option<SecretHash>, seats: PerMark<Seat>, game: Game) -> Self {
        Self {
            id,
            word,
            seats,
            draws: 0,
            game,
            step: 0,
            clock: None,
            offer: None,
            proposal: None,
            ending: None,
            move_limit: None,
            watchers: Vec::new(),
            seat_asker: None,
            watchers_chat: Allowance::default(),
            interrupted: false,
            deserted_since: None,
        }
    }

    /// Handles a request about this room from someone in it.
    pub(super) fn request(
        &mut self,
        from: ConnectionId,
        request: Request,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let role = self.role_of(from);
        let mark = if let Role::Player(mark) = role { mark } else { self.game.position().turn() };
        if let Request::Move { step, cell } = request {
            let seat = (role != Role::Watcher).then_some(mark).ok_or(Refusal::Watching)?;
            return self.play(seat, step, cell, context);
        }
        self.judge(role, context.now, |situation| situation.check(&request))?;
        match request {
            Request::Say(text) => self.say(from, text, context)?,
            Request::Mute(mutes) => self.mute(from, mutes, context),
            Request::Seen => self.note_seen(role, context),
            Request::AskForSeat(token) => {
                self.ask_for_seat(from, SecretHash::of_token(token), context)?
            }
            Request::Resign => self.end(Some(mark.other()), Reason::Resignation, context),
            Request::Offer(offer) => self.offer(mark, offer, None, context)?,
            Request::Propose(rules, clock) => {
                self.offer(mark, Offer::Proposal, Some((rules, clock)), context)?
            }
            Request::Answer(OpenOffer { offer, terms }, true) => {
                self.offer(mark, offer, terms, context)?
            }
            Request::Decline | Request::Answer(_, false) => self.decline(mark, context),
            Request::Claim => self.claim(mark, context),
            _ => return Err(Refusal::Unsupported),
        }
        Ok(())
    }

    /// Puts a `question` to the rule for what is allowed, on behalf of someone in `role`.
    fn judge<T>(&self, role: Role, now: Instant, question: impl FnOnce(Situation<'_>) -> T) -> T {
        question(Situation {
            table: &self.table(role, now),
            proposal: self.proposal.filter(|_| self.offer.is_some()),
            idle: self.idle(now).map(|(_, left)| left),
            mutes: self.details().mutes,
        })
    }

    /// When [`Self::wake`] next has something to do.
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.clock
            .as_ref()
            .and_then(Clock::deadline)
            .into_iter()
            .chain(self.move_limit.and_then(|limit| limit.alarm))
            .chain(self.presence_deadlines())
            .min()
    }

    /// Acts on the deadlines that have passed.
    pub(super) fn wake(&mut self, context: &mut Context<'_>) {
        self.check_clock(context);
        self.check_move_limit(context);
        self.end_graces(context);
    }

    pub(super) fn id(&self) -> GameId {
        self.id
    }

    pub(super) fn word(&self) -> Option<SecretHash> {
        self.word
    }

    /// The tokens that hold a seat here.
    pub(super) fn tokens(&self) -> [Option<SecretHash>; 2] {
        Mark::ALL.map(|mark| self.seats[mark].token())
    }

    /// Whether `connection` has a seat in a game that goes on.
    pub(super) fn is_playing(&self, connection: ConnectionId) -> bool {
        self.ending.is_none() && self.role_of(connection) != Role::Watcher
    }

    /// Whether the game here goes on, and has someone to play it.
    pub(super) fn is_in_play(&self) -> bool {
        self.ending.is_none() && self.is_attended()
    }

    pub(super) fn is_listed(&self) -> bool {
        self.word.is_none() && self.is_in_play()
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
        self.players().chain(self.watchers.iter().map(|watcher| watcher.connection))
    }

    pub(super) fn players(&self) -> impl Iterator<Item = ConnectionId> + use<> {
        let [x, o] = Mark::ALL.map(|mark| self.seats[mark].connection());
        x.into_iter().chain(o.filter(|_| o != x))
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

    fn details(&self) -> Details {
        Details {
            mutes: PerMark::from_fn(|mark| self.seats[mark].mutes),
            awaited: PerMark::from_fn(|mark| self.seats[mark].is_awaited),
        }
    }

    fn tell_details(&self, context: &mut Context<'_>) {
        self.tell_all(&Event::Details(self.details().into()), context);
    }

    /// Sends `connection` the whole table as `event`, and then what a table cannot hold.
    fn tell_table(
        &self,
        connection: ConnectionId,
        event: fn(Box<Table>) -> Event,
        context: &mut Context<'_>,
    ) {
        context
            .send(connection, event(Box::new(self.table(self.role_of(connection), context.now))));
        if let Some((mark, left)) = self.idle(context.now) {
            context.send(connection, Event::Idle(mark, left));
        }
        if let Some((rules, clock)) = self.proposal.filter(|_| self.offer.is_some()) {
            context.send(connection, Event::Proposed(rules, clock));
        }
        if self.mutes(connection) {
            context.send(connection, Event::Muted(true));
        }
        if self.details() != Details::default() {
            context.send(connection, Event::Details(self.details().into()));
        }
    }

    fn tell_all(&self, event: &Event, context: &mut Context<'_>) {
        self.connections().for_each(|connection| context.send(connection, event.clone()));
    }
}
