//! A game from its beginning to its end: moves, clocks and results.

use ttt_protocol::board::{Cell, Mark};
use ttt_protocol::wire::{Ending, Event, Reason, Refusal, Role};

use super::Room;
use super::clock::Alarm;
use super::seat::Holder;
use crate::hall::effect::Moment;
use crate::hall::{Change, Effect, Question};

impl Room {
    /// Starts the game that has been set up.
    pub(super) fn begin(&mut self, moment: &mut Moment<'_>) {
        self.run_clock(moment);
        moment.store(Change::Began(Box::new(self.saved())));
        for connection in self.connections() {
            moment.send(
                connection,
                Event::Started(Box::new(self.table(self.role_of(connection), moment.now))),
            );
        }
        self.ask_bot(moment);
    }

    pub(super) fn play(
        &mut self,
        mark: Mark,
        step: u32,
        cell: Cell,
        moment: &mut Moment<'_>,
    ) -> Result<(), Refusal> {
        self.require_live()?;
        if mark != self.game.position().turn() {
            return Err(Refusal::NotYourTurn);
        }
        if step != self.step {
            return Err(Refusal::Stale);
        }
        self.game.play(cell).map_err(Refusal::Move)?;
        self.advance();
        if let Some(clock) = &mut self.clock {
            clock.add_increment(mark);
        }
        self.run_clock(moment);
        let left = self.clock.as_ref().map(|clock| clock.banked());
        moment.store(Change::Moved { room: self.id, cell, step: self.step, left });
        self.tell_clocks(moment);
        self.tell_all(&Event::Moved(cell), moment);
        match self.game.position().winner() {
            Some(winner) => self.end(Some(winner), Reason::Line, moment),
            None if self.game.position().is_finished() => self.end(None, Reason::FullBoard, moment),
            None => self.ask_bot(moment),
        }
        Ok(())
    }

    /// Plays a bot's answer, unless the game has moved on since the question.
    pub(in crate::hall) fn bot_moved(
        &mut self,
        step: u32,
        cell: Option<Cell>,
        moment: &mut Moment<'_>,
    ) {
        let mark = self.game.position().turn();
        if self.ending.is_none()
            && step == self.step
            && cell.is_none_or(|cell| self.play(mark, step, cell, moment).is_err())
        {
            self.end(Some(mark.other()), Reason::Forfeit, moment);
        }
    }

    pub(super) fn resign(&mut self, mark: Mark, moment: &mut Moment<'_>) -> Result<(), Refusal> {
        self.require_live()?;
        self.end(Some(mark.other()), Reason::Resignation, moment);
        Ok(())
    }

    pub(super) fn check_clock(&mut self, moment: &mut Moment<'_>) {
        match self.clock.as_mut().and_then(|clock| clock.alarm(moment.now)) {
            Some(Alarm::Out(mark)) => self.end(Some(mark.other()), Reason::Time, moment),
            Some(Alarm::Low(mark)) => {
                self.tell_clocks(moment);
                self.tell_all(&Event::LowTime(mark), moment);
            }
            None => {}
        }
    }

    /// Gives the live game its one result.
    pub(super) fn end(&mut self, winner: Option<Mark>, reason: Reason, moment: &mut Moment<'_>) {
        let ending = Ending { winner, reason };
        self.ending = Some(ending);
        self.offer = None;
        let count = winner.map_or(&mut self.draws, |mark| &mut self.seats[mark].occupant.wins);
        *count = count.saturating_add(1);
        self.run_clock(moment);
        moment.store(Change::Changed(Box::new(self.saved())));
        self.archive(moment);
        self.tell_clocks(moment);
        self.tell_all(&Event::Ended(ending), moment);
    }

    pub(super) fn archive(&self, moment: &mut Moment<'_>) {
        moment.store(Change::Archived(
            self.id,
            Box::new(self.table(Role::Watcher, moment.now).record()),
        ));
    }

    /// Notes that the position has changed, which outdates any offer and any move on its way.
    pub(super) fn advance(&mut self) {
        self.step = self.step.wrapping_add(1);
        self.offer = None;
    }

    /// Runs the clock of whoever is to move, if anyone is.
    pub(super) fn run_clock(&mut self, moment: &Moment<'_>) {
        let position = self.game.position();
        let runs = self.ending.is_none() && !position.is_finished() && !self.interrupted;
        if let Some(clock) = &mut self.clock {
            clock.run(runs.then(|| position.turn()), moment.now);
        }
    }

    pub(super) fn tell_clocks(&self, moment: &mut Moment<'_>) {
        if let Some(clock) = &self.clock {
            self.tell_all(&Event::Clocks(clock.read(moment.now)), moment);
        }
    }

    pub(super) fn ask_bot(&self, moment: &mut Moment<'_>) {
        let position = self.game.position();
        if let (None, Holder::Bot { level, seed }) =
            (self.ending, self.seats[position.turn()].occupant.holder)
        {
            let usual = moment.settings.bot_time;
            let time = self
                .clock
                .as_ref()
                .map_or(usual, |clock| clock.thinking_time(position.turn()).min(usual));
            let question = Question {
                room: self.id,
                step: self.step,
                position: position.clone(),
                level,
                seed,
                time,
            };
            moment.effects.push(Effect::Ask(Box::new(question)));
        }
    }
}
