//! The rooms in memory, and the ways to find one: by number, word, token or deadline.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Instant;

use ttt_protocol::wire::GameId;

use super::SecretHash;
use super::effect::Context;
use super::room::Room;

#[derive(Default)]
pub(super) struct Rooms {
    by_id: BTreeMap<GameId, Box<Room>>,
    by_word: HashMap<SecretHash, GameId>,
    by_token: HashMap<SecretHash, GameId>,
    by_deadline: BTreeSet<(Instant, GameId)>,
    in_play: usize,
    last_id: u64,
    /// Those that have changed since they were last reviewed.
    touched: BTreeSet<GameId>,
}

impl Rooms {
    pub(super) fn len(&self) -> usize {
        self.by_id.len()
    }

    pub(super) fn in_play(&self) -> usize {
        self.in_play
    }

    /// Takes the next number.
    pub(super) fn new_id(&mut self) -> GameId {
        self.last_id += 1;
        GameId(self.last_id)
    }

    pub(super) fn number_after(&mut self, last: GameId) {
        self.last_id = self.last_id.max(last.0);
    }

    pub(super) fn get(&self, id: GameId) -> Option<&Room> {
        self.by_id.get(&id).map(Box::as_ref)
    }

    pub(super) fn with_word(&self, word: SecretHash) -> Option<&Room> {
        self.get(*self.by_word.get(&word)?)
    }

    pub(super) fn with_token(&self, token: SecretHash) -> Option<&Room> {
        self.get(*self.by_token.get(&token)?)
    }

    /// The public games in progress that this wire version can show, newest first.
    pub(super) fn listed(&self, version: u16) -> impl Iterator<Item = &Room> {
        self.newest_first().filter(move |room| room.is_listed() && room.version() <= version)
    }

    pub(super) fn newest_first(&self) -> impl DoubleEndedIterator<Item = &Room> {
        self.by_id.values().rev().map(Box::as_ref)
    }

    /// The earliest deadline, and whose it is.
    pub(super) fn next_deadline(&self) -> Option<(Instant, GameId)> {
        self.by_deadline.first().copied()
    }

    pub(super) fn insert(&mut self, room: Room) {
        let id = room.id();
        self.last_id = self.last_id.max(id.0);
        self.by_word.extend(room.word().map(|word| (word, id)));
        self.by_token.extend(room.tokens().into_iter().flatten().map(|token| (token, id)));
        self.by_deadline.extend(room.deadline().map(|deadline| (deadline, id)));
        self.in_play += usize::from(room.is_in_play());
        self.by_id.insert(id, Box::new(room));
        self.touched.insert(id);
    }

    /// Reviews a room that has changed, if any has.
    pub(super) fn review_next(&mut self, context: &mut Context<'_>) -> Option<GameId> {
        let id = *self.touched.first()?;
        self.change(id, |room| room.review(context));
        self.touched.take(&id)
    }

    /// Changes a room, and keeps the ways to find it up to date.
    pub(super) fn change<T>(
        &mut self,
        id: GameId,
        change: impl FnOnce(&mut Room) -> T,
    ) -> Option<T> {
        let room = self.by_id.get_mut(&id)?;
        self.touched.insert(id);
        let (deadline, tokens) = (room.deadline(), room.tokens());
        self.in_play -= usize::from(room.is_in_play());
        let result = change(room);
        self.in_play += usize::from(room.is_in_play());
        if room.deadline() != deadline {
            if let Some(old) = deadline {
                self.by_deadline.remove(&(old, id));
            }
            self.by_deadline.extend(room.deadline().map(|new| (new, id)));
        }
        if room.tokens() != tokens {
            for token in tokens.iter().flatten() {
                self.by_token.remove(token);
            }
            self.by_token.extend(room.tokens().into_iter().flatten().map(|token| (token, id)));
        }
        Some(result)
    }

    pub(super) fn remove(&mut self, id: GameId) -> Option<Box<Room>> {
        let room = self.by_id.remove(&id)?;
        self.in_play -= usize::from(room.is_in_play());
        if let Some(word) = room.word() {
            self.by_word.remove(&word);
        }
        for token in room.tokens().iter().flatten() {
            self.by_token.remove(token);
        }
        if let Some(deadline) = room.deadline() {
            self.by_deadline.remove(&(deadline, id));
        }
        Some(room)
    }

    /// Whether nothing at all is remembered.
    #[cfg(test)]
    pub(super) fn is_empty(&self) -> bool {
        self.by_id.len()
            + self.by_word.len()
            + self.by_token.len()
            + self.by_deadline.len()
            + self.in_play
            == 0
    }
}
