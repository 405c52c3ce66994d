//! Everyone who waits: for an opponent, for a friend, or for a game to watch.

use std::net::IpAddr;

use ttt_protocol::wire::{Name, Seek, SeekId, Wishes};

use super::{ConnectionId, SecretHash, terms};

/// Those who wait, earliest first. Only connected people wait, so nobody is paired with a ghost
/// that the server knows of.
#[derive(Default)]
pub(super) struct Lobby {
    players: Vec<(SeekId, Arrival)>,
    last_seek: u64,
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
    pub(super) address: Option<IpAddr>,
    /// Rather than a program.
    pub(super) is_person: bool,
}

/// Someone who has asked to watch.
pub(super) struct WaitingWatcher {
    pub(super) connection: ConnectionId,
    pub(super) name: Name,
    pub(super) word: Option<SecretHash>,
}

impl Lobby {
    /// The connection of the earliest player whom `later` should meet: the one with this `seek`,
    /// if it names one.
    pub(super) fn partner(&self, later: &Arrival, seek: Option<SeekId>) -> Option<ConnectionId> {
        let meets = |&(id, earlier): &(SeekId, &Arrival)| {
            earlier.word == later.word
                && seek
                    .map_or_else(|| later.word.is_some() || suit(earlier, later), |seek| seek == id)
        };
        self.others(later).find(meets).map(|(_, earlier)| earlier.connection)
    }

    /// How many others from the address of `arrival` wait for anyone.
    pub(super) fn neighbours(&self, arrival: &Arrival) -> usize {
        let is_neighbour = |it: &Arrival| {
            it.word.is_none() && it.address.is_some() && it.address == arrival.address
        };
        self.others(arrival).filter(|(_, other)| is_neighbour(other)).count()
    }

    fn others(&self, than: &Arrival) -> impl Iterator<Item = (SeekId, &Arrival)> {
        let all = self.players.iter().map(|(id, arrival)| (*id, arrival));
        all.filter(|(_, it)| it.connection != than.connection && it.token != than.token)
    }

    pub(super) fn take_player(&mut self, connection: ConnectionId) -> Option<Arrival> {
        self.players.extract_if(.., |(_, it)| it.connection == connection).next().map(|(_, it)| it)
    }

    /// Those who wait for anyone, newest first.
    pub(super) fn seeks(&self) -> impl Iterator<Item = Seek> {
        self.players.iter().rev().filter(|(_, it)| it.word.is_none()).map(|(id, it)| Seek {
            id: *id,
            name: it.name.clone(),
            rules: it.wishes.rules(),
            clock: it.wishes.clock,
        })
    }

    /// Takes out those who wait to watch the room with this word, or any public game.
    pub(super) fn take_watchers(&mut self, word: Option<SecretHash>) -> Vec<WaitingWatcher> {
        self.watchers.extract_if(.., |watcher| watcher.word == word).collect()
    }

    pub(super) fn add_player(&mut self, arrival: Arrival) -> SeekId {
        self.last_seek += u64::from(arrival.word.is_none());
        self.players.push((SeekId(self.last_seek), arrival));
        SeekId(self.last_seek)
    }

    pub(super) fn add_watcher(&mut self, watcher: WaitingWatcher) {
        self.watchers.push(watcher);
    }

    /// The connection that waits with this token.
    pub(super) fn holder_of(&self, token: SecretHash) -> Option<ConnectionId> {
        self.players
            .iter()
            .find(|(_, arrival)| arrival.token == token)
            .map(|(_, arrival)| arrival.connection)
    }

    pub(super) fn remove(&mut self, connection: ConnectionId) {
        self.players.retain(|(_, arrival)| arrival.connection != connection);
        self.watchers.retain(|watcher| watcher.connection != connection);
    }
}

/// Whether two strangers may be paired unasked.
fn suit(one: &Arrival, other: &Arrival) -> bool {
    let is_rushed =
        |it: &Arrival, by: &Arrival| it.is_person && terms::rushes(&by.wishes, &it.wishes);
    terms::suit(&one.wishes, &other.wishes) && !is_rushed(one, other) && !is_rushed(other, one)
}
