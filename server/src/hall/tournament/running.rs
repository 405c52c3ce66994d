//! Moves each tournament on: counts its time, opens its games, takes in their results, and ends it.

use std::time::{Duration, Instant};

use ttt_protocol::board::{Mark, Opening, PerMark, Position};
use ttt_protocol::wire::GameId;
use ttt_protocol::wire::club::{Length, Phase, TournamentId};

use super::{Bout, Tournament};
use crate::hall::State;
use crate::hall::effect::Context;
use crate::hall::records::{DAY, Date};
use crate::hall::room::{BoutRef, Finish, Occupant, Room, Seat};
use crate::hall::terms::Terms;

/// How often a tournament that is under way is looked at, and how soon after anything has changed.
const TURN: Duration = Duration::from_millis(250);
const SOON: Duration = Duration::from_millis(20);
/// The games that begin in one turn, so that those which go on never wait long for the loop.
const GAMES_A_TURN: usize = 20;
/// How often its time is stored.
const STORED_SECONDS: u64 = 5;
/// No more begin after this many.
const MOST_GAMES: usize = 20_000;
/// How long an all-play-all waits when each game that is left needs someone who is missing.
const WAIT_FOR_MISSING: Duration = Duration::from_secs(60);
/// One that nobody follows is ended this long after it last changed.
const FORGOTTEN: Date = 7 * DAY;

impl State {
    pub(in crate::hall) fn restore_tournaments(&mut self, context: &mut Context<'_>) {
        for id in context.records.unfinished_tournaments() {
            self.fetch_tournament(id, context);
            let Some(tournament) = self.tournaments.all.get_mut(&id) else { continue };
            // A game whose room was too damaged to restore counts for nobody.
            let is_lost = |&number: &u32| {
                tournament.room_of(number).and_then(|id| self.rooms.get(id)).is_none()
            };
            for number in Vec::from_iter(tournament.live_bouts().filter(is_lost)) {
                tournament.finish_bout(number, Finish::default(), context);
            }
        }
    }

    /// Has a tournament looked at, and those who follow it told, before long.
    pub(super) fn note_change(&mut self, id: TournamentId, now: Instant) {
        self.expect_news(id);
        self.plan_turn(now + SOON);
    }

    /// Tells the tournament that a room belongs to, if any, that it has changed. If its game has
    /// ended, it closes.
    pub(in crate::hall) fn follow_bout(&mut self, id: GameId, context: &mut Context<'_>) {
        let Some(room) = self.rooms.get(id) else { return };
        let Some(&BoutRef { tournament, number, .. }) = room.bout() else { return };
        let Some(finish) = room.finish() else { return self.expect_news(tournament) };
        if let Ok(tournament) = self.tournament(tournament) {
            tournament.finish_bout(number, finish, context);
        }
        self.close(id, context);
        self.note_change(tournament, context.now);
    }

    pub(in crate::hall) fn run_tournaments(&mut self, context: &mut Context<'_>) {
        for id in Vec::from_iter(self.tournaments.all.keys().copied()) {
            let Ok(tournament) = self.tournament(id) else { continue };
            tournament.count_time(context);
            tournament.move_on(context);
            // Before the pairing, since those who are playing are not told.
            let has_more_to_tell = self.tell_followers(id, context);
            let has_more_to_pair = self.begin_games(id, context);
            let Ok(tournament) = self.tournament(id) else { continue };
            if has_more_to_tell || has_more_to_pair {
                self.plan_turn(context.now + SOON);
            } else if tournament.is_under_way() || tournament.audience.has_news() {
                self.plan_turn(context.now + TURN);
            }
        }
    }

    /// Ends those that nobody has followed for long, and lets finished ones go from memory.
    pub(in crate::hall) fn end_forgotten_tournaments(&mut self, context: &mut Context<'_>) {
        self.tournaments
            .all
            .retain(|_, it| it.charter.phase != Phase::Over || !it.audience.is_empty());
        let is_forgotten = |it: &&Tournament| {
            it.audience.is_empty() && it.charter.active + FORGOTTEN <= context.records.date()
        };
        for id in Vec::from_iter(self.tournaments.unfinished().filter(is_forgotten).map(|it| it.id))
        {
            self.stop_tournament(id, context);
            self.note_change(id, context.now);
        }
    }

    fn expect_news(&mut self, id: TournamentId) {
        if let Ok(tournament) = self.tournament(id) {
            tournament.audience.expect_news();
        }
    }

    fn plan_turn(&mut self, at: Instant) {
        self.tournaments.next_turn =
            Some(self.tournaments.next_turn.map_or(at, |planned| planned.min(at)));
    }

    /// Says whether more could begin at once.
    fn begin_games(&mut self, id: TournamentId, context: &mut Context<'_>) -> bool {
        let space = (context.settings.max_rooms.get() as usize).saturating_sub(self.rooms.len());
        let Ok(tournament) = self.tournament(id) else { return false };
        if tournament.charter.phase != Phase::Running {
            return false;
        }
        let pairs = tournament.pairs(context.now);
        let has_more = pairs.len().min(space) > GAMES_A_TURN;
        for seats in pairs.into_iter().take(GAMES_A_TURN.min(space)) {
            self.begin_game(id, seats, context);
        }
        has_more
    }

    fn begin_game(
        &mut self,
        id: TournamentId,
        seats: PerMark<usize>,
        context: &mut Context<'_>,
    ) -> Option<()> {
        let tournament = self.tournaments.all.get_mut(&id)?;
        let plan = tournament.charter.plan.clone();
        let first_leg = tournament.first_leg(seats.x, seats.o);
        let is_first_leg = first_leg.is_none() && matches!(plan.length, Length::Cycles(_));
        let start = match (plan.opening, first_leg.and_then(|bout| bout.start.clone())) {
            (_, Some(start)) => start,
            (Opening::Even, None) => context.even_start(plan.rules)?,
            _ => Position::empty(plan.rules, Mark::X),
        };
        let room = self.rooms.new_id();
        let number = tournament.add_bout(Bout {
            seats,
            has_traded: false,
            start: (is_first_leg && plan.opening == Opening::Even).then(|| start.clone()),
            room: Some(room),
            game: None,
            result: None,
            is_forfeit: false,
            is_corrected: false,
        });
        tournament.store_bout(number, context);
        let bout = Some(BoutRef { tournament: id, number, word: tournament.charter.word.clone() });
        let people = Mark::ALL.map(|mark| {
            let entrant = &mut tournament.entrants[seats[mark]];
            entrant.last_wait = context.now.duration_since(entrant.free_at);
            let occupant = Occupant::new(entrant.entry.name.clone(), entrant.entry.holder);
            (Occupant { is_engine: entrant.entry.is_engine, ..occupant }, entrant.devices.clone())
        });
        let seats = people.map(|(occupant, devices)| {
            // They may be watching another game.
            devices.iter().for_each(|&device| self.leave_place(device, Room::leave, context));
            Seat::new(occupant, devices.into_iter().map(|device| self.device(device)).collect())
        });
        let terms = Terms {
            start,
            clock: plan.clock,
            side: Mark::X,
            opening: plan.opening,
            is_rated: true,
            bout,
        };
        self.open(Some(room), None, seats, terms, context);
        Some(())
    }
}

impl Tournament {
    /// Brings the time left up to date. A kill gives back what has passed since it was last stored.
    pub(super) fn count_time(&mut self, context: &mut Context<'_>) {
        let spent =
            context.now.duration_since(std::mem::replace(&mut self.counted_at, context.now));
        if let (Phase::Running, Some(before)) = (self.charter.phase, self.charter.time_left) {
            let left = before.saturating_sub(spent);
            self.charter.time_left = Some(left);
            if left.as_secs() / STORED_SECONDS != before.as_secs() / STORED_SECONDS {
                self.store_charter(context);
            }
        }
    }

    /// Whether time alone can change it.
    fn is_under_way(&self) -> bool {
        let is_timed = self.charter.time_left.is_some();
        let is_alive = is_timed || !self.audience.is_empty() || self.live_bouts().next().is_some();
        matches!(self.charter.phase, Phase::Running | Phase::Finishing) && is_alive
    }

    /// Goes on to the next phase, if it is time.
    fn move_on(&mut self, context: &mut Context<'_>) {
        let is_full = self
            .charter
            .plan
            .starts_with
            .is_some_and(|count| self.field().count() >= count as usize);
        if self.charter.phase == Phase::Open && is_full {
            let _ = self.start(context);
        }
        let is_quiet = self.live_bouts().next().is_none();
        if self.charter.phase == Phase::Running && self.is_spent(is_quiet, context.now) {
            self.enter_phase(Phase::Finishing, context);
        }
        if self.charter.phase == Phase::Finishing && is_quiet {
            self.enter_phase(Phase::Over, context);
        }
    }

    /// Whether no more games are to begin. It `is_quiet` if none goes on.
    fn is_spent(&mut self, is_quiet: bool, now: Instant) -> bool {
        if self.bouts.len() >= MOST_GAMES {
            return true;
        }
        if let Some(left) = self.charter.time_left {
            return left.is_zero();
        }
        // With no entrant there, as after a restart, nobody is being held up.
        let is_held_up = is_quiet
            && self.field().any(|it| !self.entrants[it].devices.is_empty())
            && !self.has_games_among(self.field().filter(|&it| self.is_ready(it)));
        let gives_up_at = is_held_up.then(|| self.gives_up_at.unwrap_or(now + WAIT_FOR_MISSING));
        if std::mem::replace(&mut self.gives_up_at, gives_up_at) != gives_up_at {
            self.audience.expect_news();
        }
        is_quiet && !self.has_games_among(self.field()) || gives_up_at.is_some_and(|at| at <= now)
    }
}
