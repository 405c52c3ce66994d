//! Two seats, their watchers, and the games between them.
//!
//! This file holds the state, and routes requests. Each of the others has one part of the rules.

mod audience;
mod bout;
mod chat;
mod clock;
mod closing;
mod idle;
mod offer;
mod opening;
mod play;
mod policy;
mod presence;
mod queries;
mod saved;
mod seat;
mod telling;

use std::time::Instant;

use ttt_protocol::allowed::Situation;
use ttt_protocol::board::{Game, Mark, PerMark, Step};
use ttt_protocol::wire::club::{PastId, Rating};
use ttt_protocol::wire::{
    Chat, Details, Ending, GameId, OpenOffer, OpeningState, Reason, Refusal, Request, Role,
};

use super::effect::Context;
use super::records::Date;
use super::terms::Terms;
use super::{ConnectionId, SecretHash};
use crate::allowance::Allowance;
use audience::Watcher;
pub(super) use bout::{BoutRef, Finish};
use chat::Transcript;
use clock::Clock;
use idle::MoveLimit;
use policy::Policy;
pub(crate) use saved::{SavedRoom, Setup};
pub(super) use seat::{Device, Occupant, Seat};
pub(crate) use seat::{Holder, SeatKey};

pub(super) struct Room {
    id: GameId,
    /// The word of a private room.
    word: Option<SecretHash>,
    policy: Policy,
    seats: PerMark<Seat>,
    draws: u32,
    /// How many of its games were called off.
    called_off: u32,
    game: Game,
    opening: OpeningState,
    step: u32,
    clock: Option<Clock>,
    offer: Option<(Mark, OpenOffer)>,
    ending: Option<Ending>,
    /// What an engine did, if that is how the game ended.
    forfeit: Option<Chat>,
    /// The players' ratings, while the game is rated.
    ratings: Option<PerMark<Rating>>,
    /// Its place in a tournament.
    bout: Option<Box<BoutRef>>,
    /// The number of a tournament's game among the finished ones.
    archived_as: Option<PastId>,
    move_limit: Option<MoveLimit>,
    watchers: Vec<Watcher>,
    /// The watcher who last asked for an empty seat, and the token that would hold it.
    seat_asker: Option<(Device, SecretHash)>,
    chat: Transcript,
    /// Shared, so that a crowd cannot drown the players.
    watchers_chat: Allowance,
    /// Set after a restart, which stops the clock until the players are back.
    interrupted: bool,
    /// When the last player's connection went.
    deserted_since: Option<Instant>,
    /// The date of the last move or offer.
    active: Date,
    /// The details as everyone here was last told them.
    told: Details,
    /// What was last stored, if the room has a player.
    stored: Option<Box<Setup>>,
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
        (room.clock, room.bout) = (terms.clock.map(Clock::full), terms.bout.map(Box::new));
        room.opening = OpeningState::new(terms.opening);
        room.policy.is_rated |= terms.is_rated;
        if room.bout.is_some() {
            room.policy = Policy::TOURNAMENT;
        }
        room.begin(context);
        room
    }

    fn new(id: GameId, word: Option<SecretHash>, seats: PerMark<Seat>, game: Game) -> Self {
        Self {
            id,
            word,
            policy: Policy::of(&seats, word.is_some()),
            seats,
            draws: 0,
            called_off: 0,
            game,
            opening: OpeningState::default(),
            step: 0,
            clock: None,
            offer: None,
            ending: None,
            forfeit: None,
            ratings: None,
            bout: None,
            archived_as: None,
            move_limit: None,
            watchers: Vec::new(),
            seat_asker: None,
            chat: Transcript::default(),
            watchers_chat: Allowance::default(),
            interrupted: false,
            deserted_since: None,
            active: 0,
            told: Details::default(),
            stored: None,
        }
    }

    /// Handles a request about this room from someone in it.
    pub(super) fn request(
        &mut self,
        device: Device,
        request: Request,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let (from, role) = (device.connection, self.role_of(device.connection));
        let mark = role.mark().unwrap_or(self.actor());
        if let Request::Move { step, cell } = request {
            let seat = (role != Role::Watcher).then_some(mark).ok_or(Refusal::Watching)?;
            return self.play(seat, step, &[Step::Place(cell)], context);
        }
        self.check(from, &request, context)?;
        if let Some(offer) = request.offer() {
            return self.offer(mark, offer, context);
        }
        match request {
            Request::Mute(mutes) => self.mute(from, mutes, context),
            Request::Seen => self.note_seen(role, context),
            Request::AskForSeat(token) => {
                self.ask_for_seat(device, SecretHash::of_token(token), context)?
            }
            Request::Resign => self.end(Some(mark.other()), Reason::Resignation, context),
            Request::Take { step, mark: taken } => {
                self.play(mark, step, &[Step::Take(taken)], context)?
            }
            Request::Decline | Request::Answer(_, false) => self.decline(mark, context),
            Request::Claim => self.claim(mark, context),
            _ => return Err(Refusal::Unsupported),
        }
        Ok(())
    }

    /// Refuses a request that is not allowed now, or that proposes an opening which its board lacks.
    pub(super) fn check(
        &self,
        from: ConnectionId,
        request: &Request,
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        self.judge(self.role_of(from), context.now, |situation| situation.check(request))?;
        let proposed = request.offer().and_then(|open| Some((open.terms?.0, open.opening)));
        proposed.map_or(Ok(()), |(rules, opening)| context.check_opening(rules, opening))
    }

    /// Puts a `question` to the rule for what is allowed, on behalf of someone in `role`.
    fn judge<T>(&self, role: Role, now: Instant, question: impl FnOnce(Situation<'_>) -> T) -> T {
        question(Situation {
            table: &self.table(role, now),
            proposal: self.offer.and_then(|(_, open)| open.terms),
            idle: self.idle(now).map(|(_, left)| left),
            details: &self.details(),
        })
    }

    /// When [`Self::wake`] next has something to do.
    pub(super) fn deadline(&self) -> Option<Instant> {
        let of_clock = self.clock.as_ref().and_then(Clock::deadline);
        let of_move = self.move_limit.and_then(|limit| limit.alarm);
        self.graces().chain(of_clock).chain(of_move).chain(self.desertion_ends()).min()
    }

    /// Acts on the deadlines that have passed.
    pub(super) fn wake(&mut self, context: &mut Context<'_>) {
        self.check_clock(context);
        self.end_graces(context);
        self.claim_for_tournament(context);
        self.check_move_limit(context);
    }

    /// Draws the consequences of whatever has changed: graces start and stop, everyone is told the
    /// new details, and the store learns the rest.
    pub(super) fn review(&mut self, context: &mut Context<'_>) {
        for mark in Mark::ALL {
            if self.judge_absence(mark, context) {
                self.tell_presence(mark, context);
            }
        }
        self.tell_details(context);
        self.store_changes(context);
    }
}
