//! How news from the server and the coach changes the screen.

use std::time::Instant;

use ttt_protocol::text::{Line, LineKind, sentences};
use ttt_protocol::wire::{Event, Presence, Role, Table};

use super::app::{Action, App, Mode, Notice};
use super::lobby;
use super::study::{Reviewing, Study};
use crate::coach::Advice;
use crate::session::{News, deserves_bell};

/// More messages than any panel shows.
const LOG_LENGTH: usize = 100;

impl App {
    pub(super) fn on_news(&mut self, news: News, now: Instant) -> Vec<Action> {
        match news {
            News::Event(event) => self.on_event(&event, now),
            News::Advice(advice) => self.on_advice(advice),
            News::Reconnecting(cause) => self.outage = Some(cause),
            News::Warning(warning) => {
                self.inform(&warning);
                self.remember(warning);
            }
            News::Failed(_) | News::EngineFault(_) | News::Signal(_) => {}
        }
        self.finish()
    }

    fn on_event(&mut self, event: &Event, now: Instant) {
        let was = self.outage.take().and_then(|_| Some(self.view().table()?.game.clone()));
        let handover = self.view().table().and_then(|last| handover(last, event));
        let had_table = self.view().table().is_some();
        self.dialogue.note(event, now);
        if self.options.bell && deserves_bell(event, self.view()) {
            self.actions.push(Action::Bell);
        }
        match event {
            Event::Waiting(_) if had_table => self.log.clear(),
            // A game that is still the same one keeps its cursor, and any review.
            Event::Resumed(table) if was.as_ref() == Some(&table.game) => self.notice = None,
            Event::Started(table) | Event::Resumed(table) => {
                (self.study, self.notice) = (Study::default(), None);
                self.recalled.take_if(|_| table.ending.is_none());
                self.entry.clear();
                self.point_at(
                    table.game.moves().last().copied().unwrap_or(table.game.rules().centre()),
                );
                // Keys that were meant for a prompt or a dialog must not fall on the new board.
                match self.mode {
                    Mode::Board | Mode::Chat(_) | Mode::Command(_) => {}
                    Mode::NewGame(_) | Mode::Lobby(_) | Mode::History(_) => {
                        self.inform("A game has started. Esc shows it.")
                    }
                    Mode::Confirm(_) | Mode::Help | Mode::Text(_) => self.mode = Mode::Board,
                }
                if let Some(handover) = handover {
                    self.inform(&handover);
                    self.remember(handover);
                }
            }
            Event::Moved(cell) => {
                self.notice = None;
                if self.entry.is_empty() && self.layout().grid.rect(*cell).is_none() {
                    self.point_at(*cell);
                }
            }
            Event::Undone(_) => self.inform(sentences::UNDONE),
            Event::Ended(_) => {
                self.notice = None;
                self.entry.clear();
                self.show_winning_line();
                if let Mode::Confirm(_) = self.mode {
                    self.mode = Mode::Board;
                }
            }
            Event::Games(_) | Event::Lobby(..) => {
                if let Mode::Lobby(chosen) = self.mode {
                    self.mode = Mode::Lobby(lobby::step(self.view(), chosen, 0));
                }
            }
            Event::Notice(text) => {
                self.inform(sentences::notice(text).text);
                self.remember(sentences::notice(text));
            }
            Event::Overruled(wish) => self.remember(sentences::overruled(*wish)),
            Event::Refused(refusal) => self.show_error(refusal),
            // The notice line shows these for as long as they hold.
            Event::Offered(..)
            | Event::Proposed(..)
            | Event::Idle(..)
            | Event::Presence(_, Presence::Away(_) | Presence::Absent) => self.notice = None,
            _ => {
                if let Some(remark) =
                    self.view().table().and_then(|table| sentences::remark(event, table))
                {
                    let is_shown = match remark.kind {
                        LineKind::Aside if self.view().is_playing() => false,
                        LineKind::Chat | LineKind::Aside => self.layout().panel.is_none(),
                        _ => true,
                    };
                    if is_shown {
                        self.inform(remark.to_string());
                    }
                    self.remember(remark);
                }
            }
        }
    }

    fn on_advice(&mut self, advice: Advice) {
        let game = self.dialogue.view().table().map(|table| &table.game);
        match advice {
            Advice::Hint(position, Some(hint))
                if game.is_some_and(|game| *game.position() == position) =>
            {
                self.point_at(hint.cell);
                self.shading.follow_hint(hint.cell);
                self.inform(format!("Hint: {hint}."));
            }
            Advice::Shade(position, cells, hint) => {
                self.shading.learn(&position, cells, hint);
                if let Some(legend) = self
                    .shading
                    .legend(self.view())
                    .filter(|_| matches!(self.notice, None | Some(Notice::Thinking)))
                {
                    self.inform(legend);
                }
            }
            Advice::Progress(done, all) if matches!(self.study.review, Reviewing::Running(..)) => {
                self.study.review = Reviewing::Running(done, all);
            }
            Advice::Review(reviewed, review)
                if game == Some(&reviewed) && self.view().is_over() =>
            {
                let opponent = match self.view().table().map(|table| table.role) {
                    Some(Role::Player(mark)) => Some(mark.other()),
                    _ => None,
                };
                let first = review.notes.iter().find(|note| Some(note.mark) != opponent);
                let ply = first.map(|note| note.ply + 1);
                if review.notes.is_empty() {
                    self.inform(review.closing_lines().join(" "));
                } else if ply.is_none() {
                    self.inform("The review found no mistake of yours. ↓ shows your opponent's.");
                }
                self.study = Study { ply, review: Reviewing::Done(review) };
                self.follow_study();
            }
            Advice::Saved(Ok(message)) => self.inform(message),
            Advice::Saved(Err(cause)) => self.show_error(cause),
            _ => {}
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

/// Explains a game that begins because the seat opposite, in the `last` one, has been taken anew.
fn handover(last: &Table, event: &Event) -> Option<String> {
    let Event::Started(table) = event else { return None };
    let was_vacant = last.id.is_none() && last.opponent()?.presence != Presence::Here;
    let (name, result) = (&table.opponent()?.name, sentences::result(last, last.ending?));
    (was_vacant && table.id.is_none() && table.step == 0 && table.opponent()?.bot.is_none())
        .then(|| format!("New game, with {name}. In the last one, {result}."))
}
