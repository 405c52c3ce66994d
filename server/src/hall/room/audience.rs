//! Watching and chat.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::{Chat, Event, Limit, Name, Refusal, Role};

use super::Room;
use crate::allowance::Rate;
use crate::hall::ConnectionId;
use crate::hall::effect::Context;
use crate::hall::lobby::WaitingWatcher;

/// For each player, and for the watchers together.
const CHAT: Rate = Rate::per_minute(30);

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
        self.watchers.push((connection, name));
        context.send(connection, Event::Started(Box::new(self.table(Role::Watcher, context.now))));
        Ok(())
    }

    /// Takes the watchers out, to wait for the next game under this room's word.
    pub(in crate::hall) fn take_watchers(&mut self) -> Vec<WaitingWatcher> {
        let word = self.word;
        self.watchers
            .drain(..)
            .map(|(connection, name)| WaitingWatcher { connection, name, word })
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
                let (_, name) = self
                    .watchers
                    .iter()
                    .find(|(watcher, _)| *watcher == from)
                    .ok_or(Refusal::NoGame)?;
                (name, &mut self.watchers_chat)
            }
        };
        if !allowance.take(1, CHAT, context.now) {
            return Err(Refusal::Limit(Limit::Chat(CHAT.count)));
        }
        let event = Event::Said(name.clone(), role, text);
        self.tell_all(&event, context);
        Ok(())
    }
}
