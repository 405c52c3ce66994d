//! Watching and chat.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::{Chat, Event, Limit, Name, Refusal, Role};

use super::Room;
use crate::allowance::Rate;
use crate::hall::ConnectionId;
use crate::hall::effect::Moment;
use crate::hall::lobby::Onlooker;

/// For each player, and for the watchers together.
const CHAT: Rate = Rate::per_minute(30);

impl Room {
    pub(in crate::hall) fn check_space_to_watch(&self, moment: &Moment<'_>) -> Result<(), Refusal> {
        let limit = moment.settings.max_watchers.get();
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
        moment: &mut Moment<'_>,
    ) -> Result<(), Refusal> {
        self.check_space_to_watch(moment)?;
        self.watchers.push((connection, name));
        moment.send(connection, Event::Started(Box::new(self.table(Role::Watcher, moment.now))));
        Ok(())
    }

    /// Takes the watchers out, to wait for the next game under this room's word.
    pub(in crate::hall) fn take_watchers(&mut self) -> Vec<Onlooker> {
        let word = self.word;
        self.watchers
            .drain(..)
            .map(|(connection, name)| Onlooker { connection, name, word })
            .collect()
    }

    pub(super) fn say(
        &mut self,
        from: ConnectionId,
        text: Chat,
        moment: &mut Moment<'_>,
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
        if !allowance.take(1, CHAT, moment.now) {
            return Err(Refusal::Limit(Limit::Chat(CHAT.count)));
        }
        let event = Event::Said(name.clone(), role, text);
        self.tell_all(&event, moment);
        Ok(())
    }
}
