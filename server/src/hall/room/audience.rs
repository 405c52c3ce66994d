//! Watching and muting.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::{Event, Limit, Refusal};

use super::Room;
use crate::hall::ConnectionId;
use crate::hall::effect::Context;

pub(super) struct Watcher {
    pub(super) connection: ConnectionId,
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
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.check_space_to_watch(context)?;
        self.watchers.push(Watcher { connection, mutes: false });
        self.tell_table(connection, Event::Started, context);
        self.tell_chat(connection, context);
        Ok(())
    }

    pub(in crate::hall) fn take_watchers(&mut self) -> Vec<ConnectionId> {
        self.watchers.drain(..).map(|watcher| watcher.connection).collect()
    }

    /// Lists a player's game against the bot for watching, or stops listing it.
    pub(in crate::hall) fn publish(
        &mut self,
        by: ConnectionId,
        is_listed: bool,
    ) -> Result<(), Refusal> {
        if !self.seats(by) || !self.is_practice() || !self.has_player() {
            return Err(Refusal::Unsupported);
        }
        self.policy.is_unlisted = !is_listed;
        Ok(())
    }

    pub(super) fn mute(&mut self, by: ConnectionId, mutes: bool, context: &mut Context<'_>) {
        for mark in self.marks_of(by) {
            self.seats[mark].occupant.mutes = mutes;
        }
        self.watchers.iter_mut().filter(|it| it.connection == by).for_each(|it| it.mutes = mutes);
        let is_same_person =
            |&it: &ConnectionId| it == by || self.marks_of(by).any(|mark| self.seats[mark].has(it));
        self.connections()
            .filter(is_same_person)
            .for_each(|it| context.send(it, Event::Muted(mutes)));
    }

    pub(super) fn mutes(&self, connection: ConnectionId) -> bool {
        self.marks_of(connection).any(|mark: Mark| self.seats[mark].occupant.mutes)
            || self.watchers.iter().any(|it| it.mutes && it.connection == connection)
    }
}
