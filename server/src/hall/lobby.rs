//! Everyone who waits: for an opponent, for a friend, or for a game to watch.

use ttt_protocol::wire::{Name, Wishes};

use super::{ConnectionId, SecretHash, terms};

/// Those who wait, earliest first. Only connected people wait, so nobody is paired with a ghost
/// that the server knows of.
#[derive(Default)]
pub(super) struct Lobby {
    players: Vec<Arrival>,
    watchers: Vec<WaitingWatcher>,
}

/// Someone who has asked for a game.
pub(super) struct Arrival {
    pub(super) connection: ConnectionId,
    pub(super) token: SecretHash,
    pub(super) name: Name,
    /// The room that they asked for, if any.
    pub(super) word: Option<SecretHash>,
    pub(super) wishes: Wishes,
}

/// Someone who has asked to watch.
pub(super) struct WaitingWatcher {
    pub(super) connection: ConnectionId,
    pub(super) name: Name,
    pub(super) word: Option<SecretHash>,
}

impl Lobby {
    /// Takes out the earliest player whom `later` should meet.
    pub(super) fn take_partner(&mut self, later: &Arrival) -> Option<Arrival> {
        let meets = |earlier: &Arrival| {
            earlier.word == later.word
                && (later.word.is_some() || terms::suit(&earlier.wishes, &later.wishes))
        };
        self.players.iter().position(meets).map(|index| self.players.remove(index))
    }

    /// Takes out those who wait to watch the room with this word, or any public game.
    pub(super) fn take_watchers(&mut self, word: Option<SecretHash>) -> Vec<WaitingWatcher> {
        self.watchers.extract_if(.., |watcher| watcher.word == word).collect()
    }

    pub(super) fn add_player(&mut self, arrival: Arrival) {
        self.players.push(arrival);
    }

    pub(super) fn add_watcher(&mut self, watcher: WaitingWatcher) {
        self.watchers.push(watcher);
    }

    /// The connection that waits with this token.
    pub(super) fn holder_of(&self, token: SecretHash) -> Option<ConnectionId> {
        self.players.iter().find(|arrival| arrival.token == token).map(|arrival| arrival.connection)
    }

    pub(super) fn remove(&mut self, connection: ConnectionId) {
        self.players.retain(|arrival| arrival.connection != connection);
        self.watchers.retain(|watcher| watcher.connection != connection);
    }
}
