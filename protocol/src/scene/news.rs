//! What an event means for the user.

use std::mem::take;
use std::time::Instant;

use super::chat::ChatLog;
use super::{Choice, Dialogue};
use crate::View;
use crate::board::Swap2;
use crate::study::{Job, Study};
use crate::text::{Face, Line, LineKind, narration, sentences};
use crate::wire::club::{Bulletin, Spoken};
use crate::wire::{Event, Presence, Reason, Role, Table, Wait};

/// What to tell the user of one event.
#[derive(Debug)]
pub struct News {
    /// A face that prints lines gets all of it in words. A screen gets only what its scene does not show.
    pub lines: Vec<Line>,
    /// Whether a person has just made it the user's turn, or is about to claim the win.
    pub rings: bool,
}

impl Dialogue {
    /// Takes in an event that arrived at `now`.
    pub fn hear(&mut self, event: &Event, now: Instant) -> News {
        let known = matches!(event, Event::Lobby(..)).then(|| self.lobby_rows());
        let details = matches!(event, Event::Details(_)).then(|| self.view.details().clone());
        let handover = self.view.table().and_then(|last| handover(last, event));
        self.prepare_for(event);
        self.view.apply(event, now);
        if let Event::Details(_) | Event::Took(_) = event {
            self.chat.follow(self.view.details());
        }
        let mut lines = match known {
            _ if self.face.is_screen() => {
                self.tell_screen(event).into_iter().chain(handover).collect()
            }
            Some(known) => self.tell_lobby(&Vec::from_iter(known.iter().map(|row| row.choice))),
            None => {
                let token = self.club.you.is_none().then_some(self.join.token);
                narration::narrate(event, &self.view, self.face, token, now)
            }
        };
        if let Some(bulletin) = event.bulletin() {
            lines.extend(self.hear_bulletin(bulletin, now));
        }
        if let Some(before) = details {
            lines.extend(self.hear_details(&before));
        }
        // The page has the chat from its scene.
        lines.retain(|it| {
            self.face != Face::Page || !matches!(it.kind, LineKind::Chat | LineKind::Aside)
        });
        // The game beneath a puzzle is told when it is shown again.
        if self.is_aside()
            && matches!(event, Event::Started(_) | Event::Resumed(_) | Event::Moved(_))
        {
            lines.clear();
        }
        News { lines, rings: rings(event, &self.view) }
    }

    /// What a screen's scene does not show of `event`.
    fn tell_screen(&self, event: &Event) -> Option<Line> {
        match event {
            Event::Refused(refusal) => {
                Some(LineKind::Error.line(sentences::refusal_on_screen(*refusal)))
            }
            _ => sentences::remark(event, &self.view).filter(|_| !is_standing(event)),
        }
    }

    /// Updates what depends on the view as it was before `event`.
    fn prepare_for(&mut self, event: &Event) {
        let table = self.view.table();
        let is_arrival = matches!(event, Event::Waiting(_) | Event::Started(_) | Event::Resumed(_));
        if is_arrival || matches!(event.bulletin(), Some(Bulletin::Outside | Bulletin::Past { .. }))
        {
            (self.club.peeked, self.club.past) = (None, None);
        }
        match event {
            Event::Resumed(resumed) => {
                self.join.token = self.resuming.take().unwrap_or(self.join.token);
                self.make_way_for(resumed);
            }
            Event::Waiting(wait) => {
                self.study = Study::default();
                self.aside.take_if(|_| self.has_asked_for_game);
                self.club.invitation.take_if(|_| *wait != Wait::Friend);
            }
            Event::Started(started) => self.make_way_for(started),
            Event::Said(name, role, text) => {
                self.chat.push(Spoken { name: name.clone(), role: *role, text: text.clone() });
            }
            Event::Club(bulletin) => {
                // Between a tournament's games, this is what answers a guest's token.
                if let Bulletin::Tournament { .. } = *bulletin.0 {
                    self.join.token = self.resuming.take().unwrap_or(self.join.token);
                }
                if let Bulletin::Past { game } = &*bulletin.0 {
                    self.club.past = self.attending.is_none().then_some(game.id);
                }
                if let Bulletin::Outside | Bulletin::Past { .. } = *bulletin.0 {
                    self.aside.take_if(|_| self.has_asked_for_game);
                    (self.study, self.chat) = (Study::default(), ChatLog::default());
                    (self.club.invitation, self.club.known_room) = (None, None);
                }
            }
            Event::Moved(_) | Event::Undone(_) | Event::Ended(_) => {
                self.study.hint = None;
                self.study.awaited.retain(|job| !matches!(job, Job::Hint(_)));
            }
            Event::Offered(..) => {
                self.has_offer_changed = table.is_some_and(|it| it.offer_received().is_some());
            }
            Event::Refused(_) => self.resuming = None,
            _ => {}
        }
    }

    /// The whole lobby if it was asked for, or else the rows that are not `known`.
    fn tell_lobby(&mut self, known: &[Choice]) -> Vec<Line> {
        let (is_asked, mut rows) = (take(&mut self.wants_whole_lobby), self.lobby_rows());
        if !is_asked {
            rows.retain(|row| !known.contains(&row.choice) && !self.view.is_playing());
        } else if rows.is_empty() {
            return vec![sentences::EMPTY_LOBBY.to_owned().into()];
        }
        rows.iter().map(|row| row.with_advice().into()).collect()
    }
}

/// Whether the scene's note tells of `event` for as long as it holds.
fn is_standing(event: &Event) -> bool {
    matches!(
        event,
        Event::Offered(..)
            | Event::Proposed(..)
            | Event::Idle(..)
            | Event::Presence(_, Presence::Away(_) | Presence::Absent | Presence::Elsewhere)
    )
}

fn rings(event: &Event, view: &View) -> bool {
    let has_turn_come = match event {
        // In swap2 one player places several marks running.
        Event::Moved(_) => !matches!(view.swap2(), Some(Swap2::Opening | Swap2::Adding)),
        _ => matches!(event, Event::Took(_) | Event::Started(_) | Event::Idle(..)),
    };
    let is_paired = matches!(event, Event::Started(_)) && view.details().tournament.is_some();
    view.is_with_others() && view.wants_move() && has_turn_come || is_paired && view.is_playing()
}

/// Explains a game that begins because a newcomer has taken the seat opposite. On a screen it
/// replaces the `last` game unasked.
fn handover(last: &Table, event: &Event) -> Option<Line> {
    let Event::Started(table) = event else { return None };
    let was_vacant = last.id.is_none() && last.opponent()?.presence != Presence::Here;
    let is_first_game = table.id.is_none() && table.step == 0 && table.role != Role::Watcher;
    let (name, ending) = (&table.opponent()?.name, last.ending?);
    let result = match ending.reason {
        Reason::CalledOff => "The last one was called off".to_owned(),
        _ => format!("In the last one, {}", sentences::result(last, ending)),
    };
    (was_vacant && is_first_game && !table.is_practice())
        .then(|| format!("New game, with {name}. {result}.").into())
}
