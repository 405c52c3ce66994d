//! Watching, chat and muting.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::{Chat, Event, Limit, Name, Refusal};

use super::Room;
use crate::allowance::Rate;
use crate::hall::effect::Context;
use crate::hall::lobby::WaitingWatcher;
use crate::hall::{ConnectionId, attempts};

/// For each player, and for the watchers together.
pub(super) const CHAT: Rate = Rate::per_minute(30);

pub(super) struct Watcher {
    pub(super) connection: ConnectionId,
    name: Name,
    mutes: bool,
}

impl Room {
    pub(in crate::hall) fn check_space_to_watch(
        &self,
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        let limit = context.settings.max_watchers.get();
        if self.watchers.len() < limit as usize {
            Ok(())
        } else {
            Err(Refusal::Limit(Limit::Watchers(limit)))
        }
    }

    pub(in crate::hall) fn watch(
        &mut self,
        connection: ConnectionId,
        name: Name,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.check_space_to_watch(context)?;
        self.watchers.push(Watcher { connection, name, mutes: false });
        self.tell_table(connection, Event::Started, context);
        Ok(())
    }

    /// Takes the watchers out, to wait for the next game under this room's word.
    pub(in crate::hall) fn take_watchers(&mut self) -> Vec<WaitingWatcher> {
        let word = self.word;
        self.watchers
            .drain(..)
            .map(|Watcher { connection, name, .. }| WaitingWatcher { connection, name, word })
            .collect()
    }

    pub(super) fn say(
        &mut self,
        from: ConnectionId,
        text: Chat,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let role = self.role_of(from);
        let (name, allowance) = match Mark::ALL.into_iter().find(|&mark| role.plays(mark)) {
            Some(mark) => {
                let seat = &mut self.seats[mark];
                (&seat.occupant.name, &mut seat.chat)
            }
            None => {
                let watcher = self.watchers.iter().find(|it| it.connection == from);
                (&watcher.ok_or(Refusal::NoGame)?.name, &mut self.watchers_chat)
            }
        };
        attempts::spend(allowance, CHAT, Limit::Chat, context.now)?;
        let event = Event::Said(name.clone(), role, text);
        let listeners = self.connections().filter(|&it| it == from || !self.mutes(it));
        listeners.for_each(|listener| context.send(listener, event.clone()));
        Ok(())
    }

    pub(super) fn mute(&mut self, by: ConnectionId, mutes: bool, context: &mut Context<'_>) {
        let role = self.role_of(by);
        Mark::ALL
            .into_iter()
            .filter(|&mark| role.plays(mark))
            .for_each(|mark| self.seats[mark].mutes = mutes);
        self.watchers.iter_mut().filter(|it| it.connection == by).for_each(|it| it.mutes = mutes);
        context.send(by, Event::Muted(mutes));
        self.tell_details(context);
    }

    pub(super) fn mutes(&self, connection: ConnectionId) -> bool {
        [&self.seats.x, &self.seats.o]
            .iter()
            .any(|seat| seat.mutes && seat.connection() == Some(connection))
            || self.watchers.iter().any(|it| it.mutes && it.connection == connection)
    }
}
