//! How news from the server and the coach changes the screen.

use std::time::Instant;

use ttt_protocol::scene::List;
use ttt_protocol::study::{Advice, Job};
use ttt_protocol::text::{Command, Line, LineKind};
use ttt_protocol::wire::Event;
use ttt_protocol::wire::club::{Bulletin, Phase};

use super::app::{Action, App, Mode};
use crate::session::News;

/// More messages than any panel shows.
const LOG_LENGTH: usize = 100;

impl App {
    pub(super) fn on_news(&mut self, news: News, now: Instant) -> Vec<Action> {
        match news {
            News::Event(event) => self.on_event(&event, now),
            News::Coach(job, advice) => self.on_advice(job, advice, now),
            News::Reconnecting(cause) => self.outage = Some(cause),
            News::Warning(warning) => {
                self.inform(&warning);
                self.remember(warning);
            }
            News::Done(Ok(told)) => self.inform(told),
            News::Done(Err(cause)) => self.show_error(cause),
            News::Failed(_) | News::EngineFault(_) | News::Signal(_) => {}
        }
        self.finish()
    }

    fn on_event(&mut self, event: &Event, now: Instant) {
        let was = self.outage.take().and_then(|_| Some(self.view().table()?.game.clone()));
        let before = self.dialogue.scene(now);
        let told = self.dialogue.hear(event, now);
        if self.options.bell && told.rings {
            self.actions.push(Action::Bell);
        }
        // A notice would hide the scene's note.
        if self.dialogue.scene(now).note != before.note {
            self.notice = None;
        }
        match event {
            Event::Waiting(_) if before.table.is_some() => self.log.clear(),
            // A game that is still the same one keeps its cursor.
            Event::Resumed(table) if was.as_ref() == Some(&table.game) => self.notice = None,
            Event::Started(table) | Event::Resumed(table) => {
                // Rather than come back after an outage, the player has gone to another of their games.
                if matches!(event, Event::Resumed(_)) && was.is_none() && before.table.is_some() {
                    self.log.clear();
                }
                if before.tournament.is_some() {
                    self.log.clear();
                }
                // The chat goes on, but the last game's news would pass for this one's.
                if matches!(event, Event::Started(_)) && before.table.is_some() {
                    self.log.retain(|line| line.kind != LineKind::Fact);
                }
                self.notice = None;
                self.recalled.take_if(|_| table.ending.is_none());
                self.entry.clear();
                self.point_at(
                    table.game.moves().last().copied().unwrap_or(table.game.rules().centre()),
                );
                // Keys that were meant for a prompt or a dialog must not fall on the new board.
                match self.mode {
                    Mode::Board | Mode::Chat(_) | Mode::Command(_) => {}
                    // A tournament's game does not wait.
                    _ if before.tournament.is_some() => self.mode = Mode::Board,
                    Mode::NewGame(_) | Mode::List(..) | Mode::History(_) => {
                        self.inform("A game has started. Esc shows it.")
                    }
                    Mode::Confirm(..) | Mode::Help | Mode::Code | Mode::Ladder | Mode::Text(_) => {
                        self.mode = Mode::Board
                    }
                }
            }
            Event::Moved(cell) => {
                self.notice = None;
                if self.entry.is_empty() && self.layout().grid.rect(*cell).is_none() {
                    self.point_at(*cell);
                }
            }
            Event::Ended(_) => {
                self.notice = None;
                self.entry.clear();
                self.show_winning_line();
                if let Mode::Confirm(..) = self.mode {
                    self.mode = Mode::Board;
                }
            }
            Event::Club(bulletin)
                if matches!(*bulletin.0, Bulletin::Outside | Bulletin::Past { .. }) =>
            {
                self.log.clear();
                self.point_at(self.rules().centre());
                // The player came for a game that needs them.
                if before.table.is_none()
                    && before.waiting.is_none()
                    && before.tournament.is_none()
                    && self.view().table().is_none()
                {
                    self.move_in(List::Games, None, 0, now);
                }
            }
            // A list would hide the cause, and show what an earlier request brought.
            Event::Refused(_) if matches!(self.mode, Mode::List(..) | Mode::Ladder) => {
                self.mode = Mode::Board
            }
            Event::Games(_) | Event::Lobby(..) | Event::Club(_) => {
                if let Mode::List(list, chosen) = self.mode {
                    self.move_in(list, chosen, 0, now);
                }
            }
            _ => {}
        }
        let was_running = before.tournament.is_some_and(|it| it.phase != Phase::Over);
        if was_running
            && self.dialogue.tournament_phase() == Some(Phase::Over)
            && before.table.is_some()
        {
            self.obey(Command::Standings, now);
        }
        told.lines.into_iter().for_each(|line| self.tell(line));
    }

    /// Puts `line` under the board and in the log, as far as its kind calls for either.
    fn tell(&mut self, line: Line) {
        match line.kind {
            LineKind::Error => return self.show_error(line.text),
            LineKind::Notice => self.host_notice = Some(line.text.clone()),
            LineKind::Aside if self.view().is_playing() => {}
            LineKind::Chat | LineKind::Aside if self.layout().panel.is_some() => {}
            _ => self.inform(line.to_string()),
        }
        self.remember(line);
    }

    fn on_advice(&mut self, job: Job, advice: Advice, now: Instant) {
        let is_quiet = advice.is_partial() || matches!(job, Job::Look(..));
        if !self.dialogue.advise(job, advice).is_empty() && !is_quiet {
            self.notice = None;
            self.follow_study(now);
        }
    }

    /// Scrolls to both ends of the winning line, if there is one.
    fn show_winning_line(&mut self) {
        let Some(table) = self.view().table() else { return };
        let cells = table.game.position().winning_cells();
        cells.first().into_iter().chain(cells.last()).for_each(|&cell| self.point_at(cell));
    }

    fn remember(&mut self, line: impl Into<Line>) {
        if self.log.len() == LOG_LENGTH {
            self.log.pop_front();
        }
        self.log.push_back(line.into());
    }
}
