//! A game from its beginning to its end: moves, clocks and results.

use ttt_protocol::board::{Mark, PerMark, Step};
use ttt_protocol::wire::club::PlayerId;
use ttt_protocol::wire::{Chat, Ending, Event, Reason, Refusal, Request};

use super::Room;
use super::clock::Alarm;
use super::seat::Holder;
use crate::hall::effect::Context;
use crate::hall::{BotRequest, Change, ConnectionId, Effect, ratings};

impl Room {
    /// Starts the game that has been set up.
    pub(super) fn begin(&mut self, context: &mut Context<'_>) {
        for mark in Mark::ALL {
            self.seats[mark].occupant.is_awaited = self.must_await(mark);
        }
        for mark in Mark::ALL {
            self.judge_absence(mark, context);
        }
        let (rules, records) = (self.game.rules(), context.records);
        self.ratings = self.rated_players().map(|players| ratings::before(players, rules, records));
        (self.active, self.told) = (context.records.date(), self.details());
        self.run_clock(context);
        self.store(Change::Began, context);
        self.connections()
            .for_each(|connection| self.tell_table(connection, Event::Started, context));
        self.ask_bot(context);
    }

    /// Takes the `steps` of the seat of `mark`, up to the first that is refused. There are several
    /// only from a bot in swap2.
    pub(super) fn play(
        &mut self,
        mark: Mark,
        step: u32,
        steps: &[Step],
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        for (&next, count) in steps.iter().zip(0..) {
            if self.ending.is_some() {
                return Err(Refusal::GameOver);
            }
            if mark != self.actor() {
                return Err(Refusal::NotYourTurn);
            }
            if step.wrapping_add(count) != self.step {
                return Err(Refusal::Stale);
            }
            self.take_step(next, context)?;
        }
        self.ask_bot(context);
        Ok(())
    }

    fn take_step(&mut self, step: Step, context: &mut Context<'_>) -> Result<(), Refusal> {
        let mark = self.actor();
        let allowed = self.opening.stage(&self.game).map(|it| it.allows(step));
        match step {
            Step::Place(_) if allowed == Some(false) => return Err(Refusal::MustPick),
            Step::Take(_) if allowed != Some(true) => return Err(Refusal::NothingToPick),
            Step::Place(cell) => self.game.play(cell).map_err(Refusal::Move)?,
            Step::Take(_) => {}
        }
        self.advance(context);
        self.seats[mark].occupant.is_awaited = false;
        let (event, mover) = match step {
            Step::Place(cell) => (Event::Moved(cell), mark),
            Step::Take(taken) => (Event::Took(self.take_side(taken)), taken),
        };
        // In swap2 a turn can have several steps, and only its last earns the increment.
        if self.actor() != mover {
            self.clock.iter_mut().for_each(|clock| clock.add_increment(mover));
        }
        self.run_clock(context);
        if let Step::Place(cell) = step {
            let left = self.clock.as_ref().map(|clock| clock.at_last_move());
            context.store(Change::Moved { room: self.id, cell, step: self.step, left });
        } else {
            self.store(Change::Changed, context);
        }
        self.tell_clocks(context);
        self.tell_all(&event, context);
        if let Some(Ending { winner, reason }) = Ending::on_board(self.game.position()) {
            self.end(winner, reason, context);
        }
        Ok(())
    }

    /// Plays a bot's answer, unless the game has moved on since it was asked.
    pub(in crate::hall) fn bot_moved(
        &mut self,
        step: u32,
        steps: &[Step],
        context: &mut Context<'_>,
    ) {
        let mark = self.actor();
        if self.ending.is_none()
            && step == self.step
            && (steps.is_empty() || self.play(mark, step, steps, context).is_err())
            && self.ending.is_none()
        {
            self.end(Some(mark.other()), Reason::Forfeit, context);
        }
    }

    /// The engine at the seat of `by` has no move, perhaps for a stated `cause`.
    pub(in crate::hall) fn forfeit(
        &mut self,
        by: ConnectionId,
        cause: Option<Chat>,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let role = self.role_of(by);
        self.judge(role, context.now, |situation| situation.check(&Request::Resign))?;
        let loser = role.mark().unwrap_or(self.actor());
        self.forfeit = cause;
        self.end(Some(loser.other()), Reason::Forfeit, context);
        Ok(())
    }

    pub(super) fn check_clock(&mut self, context: &mut Context<'_>) {
        match self.clock.as_mut().and_then(|clock| clock.alarm(context.now)) {
            Some(Alarm::Out(mark)) => self.end(Some(mark.other()), Reason::Time, context),
            Some(Alarm::Low(mark)) => {
                self.tell_clocks(context);
                self.tell_all(&Event::LowTime(mark), context);
            }
            None => {}
        }
    }

    /// Gives the live game its one result.
    pub(super) fn end(&mut self, winner: Option<Mark>, reason: Reason, context: &mut Context<'_>) {
        let ending = self.verdict(Some(Ending { winner, reason }));
        let count = match ending {
            Some(Ending { reason: Reason::CalledOff, .. }) => &mut self.called_off,
            _ => winner.map_or(&mut self.draws, |mark| &mut self.seats[mark].occupant.wins),
        };
        *count = count.saturating_add(1);
        (self.ending, self.offer, self.active) = (ending, None, context.records.date());
        Mark::ALL.into_iter().for_each(|mark| self.seats[mark].occupant.is_awaited = false);
        self.run_clock(context);
        let was_rated = self.rate(ending, context);
        self.store(Change::Changed, context);
        self.archive(ending, context);
        if was_rated {
            // First, so that the result can be told with what it did to the ratings.
            self.tell_details(context);
        }
        self.tell_clocks(context);
        if let Some(ending) = ending {
            self.tell_all(&Event::Ended(ending), context);
        }
        self.release_chat(context);
    }

    /// Both players, if a game between them here would be rated.
    fn rated_players(&self) -> Option<PerMark<PlayerId>> {
        let [x, o] = Mark::ALL.map(|mark| self.seats[mark].occupant.player());
        Some(PerMark { x: x?, o: o? }).filter(|_| self.policy.is_rated)
    }

    /// Changes the ratings, if the game was rated and both played in it. Says whether it was rated.
    fn rate(&mut self, ending: Option<Ending>, context: &mut Context<'_>) -> bool {
        let Some(players) = self.ratings.take().and(self.rated_players()) else { return false };
        let ending = ending.filter(|it| it.reason != Reason::CalledOff && self.is_played());
        self.ratings = ending.map(|it| ratings::after(players, self.game.rules(), it, context));
        true
    }

    /// Notes that the position has changed, which outdates any offer and any move on its way.
    pub(super) fn advance(&mut self, context: &Context<'_>) {
        self.active = context.records.date();
        self.step = self.step.wrapping_add(1);
        self.offer = None;
    }

    /// Runs the clock, or the move limit, of whoever is to move, if anyone is.
    pub(super) fn run_clock(&mut self, context: &Context<'_>) {
        let wants_move = self.ending.is_none() && !self.game.position().is_finished();
        let running =
            (wants_move && !self.interrupted && !self.awaits_anyone()).then(|| self.actor());
        if let Some(clock) = &mut self.clock {
            clock.run(running, context.now);
        }
        self.limit_move(wants_move, context);
    }

    pub(in crate::hall) fn tell_clocks(&self, context: &mut Context<'_>) {
        if let Some(clock) = &self.clock {
            self.tell_all(&Event::Clocks(clock.read(context.now)), context);
        }
    }

    pub(super) fn ask_bot(&self, context: &mut Context<'_>) {
        let actor = self.actor();
        if let (None, Holder::Bot { level, seed }) =
            (self.ending, self.seats[actor].occupant.holder)
        {
            let usual = context.settings.bot_time;
            let time =
                self.clock.as_ref().map_or(usual, |clock| clock.thinking_time(actor).min(usual));
            let request = BotRequest {
                room: self.id,
                step: self.step,
                position: self.game.position().clone(),
                is_picking: self.opening.stage(&self.game).is_some(),
                level,
                seed,
                time,
            };
            context.effects.push(Effect::AskBot(Box::new(request)));
        }
    }
}
