//! What is said in a room, who hears it, and what is kept of it.

use std::mem::take;

use serde::{Deserialize, Serialize};
use ttt_protocol::board::Mark;
use ttt_protocol::wire::club::{Bulletin, Spoken};
use ttt_protocol::wire::{Chat, Event, Limit, Name, Refusal, Role};

use super::{Room, Seat};
use crate::allowance::Rate;
use crate::hall::effect::Context;
use crate::hall::{ConnectionId, attempts};

/// For each player, and for the watchers together.
pub(super) const CHAT: Rate = Rate::per_minute(30);
/// How many lines are kept. They are counted apart, so that watchers can't push the players' out.
const PLAYERS_LINES: usize = 20;
const WATCHERS_LINES: usize = 10;

/// A room's recent chat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Transcript {
    /// Oldest first, each with whether it is kept from the players until the game ends.
    lines: Vec<(Spoken, bool)>,
}

impl Transcript {
    fn push(&mut self, line: Spoken, is_held: bool) {
        let is_aside = line.role == Role::Watcher;
        self.lines.push((line, is_held));
        let is_alike = |(line, _): &(Spoken, bool)| (line.role == Role::Watcher) == is_aside;
        let most = if is_aside { WATCHERS_LINES } else { PLAYERS_LINES };
        if self.lines.iter().filter(|it| is_alike(it)).count() > most {
            self.lines.extract_if(.., |it| is_alike(it)).next();
        }
    }

    /// Keeps each line with its speaker when the players swap marks.
    pub(super) fn swap_sides(&mut self) {
        for (line, _) in &mut self.lines {
            line.role = line.role.traded();
        }
    }

    pub(super) fn erase(&mut self, mark: Mark) {
        self.lines.retain(|(line, _)| line.role != Role::Player(mark));
    }
}

impl Room {
    /// `name` is the speaker's, if they are a watcher.
    pub(in crate::hall) fn say(
        &mut self,
        from: ConnectionId,
        name: Name,
        text: Chat,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let role = self.role_of(from);
        let (name, allowance) = match Mark::ALL.into_iter().find(|&mark| role.plays(mark)) {
            Some(mark) => (self.seats[mark].occupant.shown_name(), &mut self.seats[mark].chat),
            None => (name, &mut self.watchers_chat),
        };
        attempts::spend(allowance, CHAT, Limit::Chat, context.now)?;
        let line = Spoken { name, role, text };
        let is_held = role == Role::Watcher && self.ending.is_none() && self.has_player();
        for listener in self.connections() {
            if listener == from || self.hears(listener, &line, is_held) {
                context.send(listener, said(&line));
            }
        }
        if let Role::Player(speaker) = role {
            let Seat { occupant, devices, .. } = &mut self.seats[speaker.other()];
            occupant.has_unread |= devices.is_empty() && !occupant.mutes;
        }
        self.chat.push(line, is_held);
        Ok(())
    }

    /// Tells the players what the watchers said during the game.
    pub(super) fn release_chat(&mut self, context: &mut Context<'_>) {
        for (line, _) in self.chat.lines.iter().filter(|(_, is_held)| *is_held) {
            let listeners = self.players().filter(|&it| self.hears(it, line, false));
            listeners.for_each(|listener| context.send(listener, said(line)));
        }
        self.chat.lines.iter_mut().for_each(|(_, is_held)| *is_held = false);
    }

    /// Tells someone who has just come what they may have missed. Anyone might hit on a private
    /// room's word, so a watcher there is not told what the players said earlier.
    pub(super) fn tell_chat(&mut self, to: ConnectionId, context: &mut Context<'_>) {
        let is_outsider = self.word.is_some() && self.role_of(to) == Role::Watcher;
        let lines = self.chat.lines.iter().filter(|(line, is_held)| {
            self.hears(to, line, *is_held) && (!is_outsider || line.role == Role::Watcher)
        });
        let lines = Vec::from_iter(lines.map(|(line, _)| line.clone()));
        let mark = self.role_of(to).mark();
        let has_unread = mark.is_some_and(|mark| take(&mut self.seats[mark].occupant.has_unread));
        if !lines.is_empty() {
            context.send(to, Bulletin::Chat { lines, has_unread });
        }
    }

    fn hears(&self, listener: ConnectionId, line: &Spoken, is_held: bool) -> bool {
        match self.role_of(listener) {
            Role::Watcher => !self.mutes(listener),
            role => role == line.role || !is_held && !self.mutes(listener),
        }
    }
}

fn said(line: &Spoken) -> Event {
    Event::Said(line.name.clone(), line.role, line.text.clone())
}
