//! A game from its beginning to its end: moves, clocks and results.

use ttt_protocol::board::{Cell, Mark};
use ttt_protocol::wire::{Ending, Event, Reason, Refusal};

use super::clock::Alarm;
use super::seat::Holder;
use super::{Room, SavedRoom};
use crate::hall::effect::Context;
use crate::hall::{BotRequest, Change, Effect};

impl Room {
    /// Starts the game that has been set up.
    pub(super) fn begin(&mut self, context: &mut Context<'_>) {
        for mark in Mark::ALL {
            self.seats[mark].occupant.is_awaited = self.must_await(mark);
        }
        for mark in Mark::ALL {
            self.judge_absence(mark, context);
        }
        (self.active, self.told) = (context.records.date(), self.details());
        self.run_clock(context);
        self.store(Change::Began, context);
        self.connections()
            .for_each(|connection| self.tell_table(connection, Event::Started, context));
        self.ask_bot(context);
    }

    pub(super) fn play(
        &mut self,
        mark: Mark,
        step: u32,
        cell: Cell,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        if self.ending.is_some() {
            return Err(Refusal::GameOver);
        }
        if mark != self.game.position().turn() {
            return Err(Refusal::NotYourTurn);
        }
        if step != self.step {
            return Err(Refusal::Stale);
        }
        self.game.play(cell).map_err(Refusal::Move)?;
        self.advance(context);
        self.seats[mark].occupant.is_awaited = false;
        if let Some(clock) = &mut self.clock {
            clock.add_increment(mark);
        }
        self.run_clock(context);
        let left = self.clock.as_ref().map(|clock| clock.at_last_move());
        context.store(Change::Moved { room: self.id, cell, step: self.step, left });
        self.tell_clocks(context);
        self.tell_all(&Event::Moved(cell), context);
        match self.game.position().winner() {
            Some(winner) => self.end(Some(winner), Reason::Line, context),
            None if self.game.position().is_finished() => {
                self.end(None, Reason::FullBoard, context)
            }
            None => self.ask_bot(context),
        }
        Ok(())
    }

    /// Plays a bot's answer, unless the game has moved on since it was asked.
    pub(in crate::hall) fn bot_moved(
        &mut self,
        step: u32,
        cell: Option<Cell>,
        context: &mut Context<'_>,
    ) {
        let mark = self.game.position().turn();
        if self.ending.is_none()
            && step == self.step
            && cell.is_none_or(|cell| self.play(mark, step, cell, context).is_err())
        {
            self.end(Some(mark.other()), Reason::Forfeit, context);
        }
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
        self.store(Change::Changed, context);
        self.archive(ending, context);
        self.tell_clocks(context);
        ending.into_iter().for_each(|ending| self.tell_all(&Event::Ended(ending), context));
        self.release_chat(context);
    }

    /// Notes that the position has changed, which outdates any offer and any move on its way.
    pub(super) fn advance(&mut self, context: &Context<'_>) {
        self.active = context.records.date();
        self.step = self.step.wrapping_add(1);
        self.offer = None;
    }

    /// Runs the clock, or the move limit, of whoever is to move, if anyone is.
    pub(super) fn run_clock(&mut self, context: &Context<'_>) {
        let position = self.game.position();
        let wants_move = self.ending.is_none() && !position.is_finished() && !self.interrupted;
        let runs = wants_move && !self.awaits_anyone();
        if let Some(clock) = &mut self.clock {
            clock.run(runs.then(|| position.turn()), context.now);
        }
        self.limit_move(wants_move, context);
    }

    /// Stores the clocks as they stand, with the time that the present move has taken.
    pub(in crate::hall) fn store_clocks(&self, context: &mut Context<'_>) {
        if let Some(clocks) = self
            .clock
            .as_ref()
            .map(|clock| clock.read(context.now))
            .filter(|it| it.running.is_some())
        {
            context.store(Change::Changed(Box::new(SavedRoom {
                left: Some(clocks.left),
                ..self.saved()
            })));
        }
    }

    pub(in crate::hall) fn tell_clocks(&self, context: &mut Context<'_>) {
        if let Some(clock) = &self.clock {
            self.tell_all(&Event::Clocks(clock.read(context.now)), context);
        }
    }

    pub(super) fn ask_bot(&self, context: &mut Context<'_>) {
        let position = self.game.position();
        if let (None, Holder::Bot { level, seed }) =
            (self.ending, self.seats[position.turn()].occupant.holder)
        {
            let usual = context.settings.bot_time;
            let time = self
                .clock
                .as_ref()
                .map_or(usual, |clock| clock.thinking_time(position.turn()).min(usual));
            let request = BotRequest {
                room: self.id,
                step: self.step,
                position: position.clone(),
                level,
                seed,
                time,
            };
            context.effects.push(Effect::AskBot(Box::new(request)));
        }
    }
}
