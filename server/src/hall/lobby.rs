//! Everyone who waits: for an opponent, for a friend, or for a game to watch.

use std::net::IpAddr;

use ttt_protocol::board::{Mark, Opening};
use ttt_protocol::wire::club::{PlayerId, Rating, SeekNote};
use ttt_protocol::wire::{Details, Extras, GameId, Name, Seek, SeekId, VERSION, Wishes};

use super::records::{Invitation, RoomKey};
use super::room::Seat;
use super::{ConnectionId, SecretHash, terms};

/// Those who wait, earliest first. An invitation whose maker is away is here only while it is
/// being looked at; the records keep it.
#[derive(Default)]
pub(super) struct Lobby {
    players: Vec<(SeekId, Arrival)>,
    last_seek: u64,
    /// Each with the word of the room that they want to watch, if any.
    watchers: Vec<(ConnectionId, Option<SecretHash>)>,
    /// Whether an invitation here may have no device.
    has_idle_invitation: bool,
}

/// Someone who has asked for a game.
pub(super) struct Arrival {
    pub(super) seat: Seat,
    /// The room that they asked for, if any.
    pub(super) word: Option<SecretHash>,
    pub(super) wishes: Wishes,
    pub(super) extras: Extras,
    /// The wire version that they can be told things in.
    pub(super) version: u16,
    /// On the board that they wish for, if they wait for anyone.
    pub(super) rating: Option<Rating>,
    /// Set if their place is kept while they are away.
    pub(super) invitation: Option<Invitation>,
    pub(super) address: Option<IpAddr>,
    /// Whether they are a person, rather than a program.
    pub(super) is_person: bool,
    /// Whether they refuse a clock.
    pub(super) is_untimed: bool,
}

impl Arrival {
    /// Someone who is told the terms of their game, rather than matched by them.
    pub(super) fn new(
        seat: Seat,
        word: Option<SecretHash>,
        wishes: Wishes,
        extras: Extras,
    ) -> Self {
        Self {
            seat,
            word,
            wishes,
            extras,
            version: VERSION,
            rating: None,
            invitation: None,
            address: None,
            is_person: false,
            is_untimed: false,
        }
    }

    /// Whoever chooses no board chooses no opening either.
    pub(super) fn wished_opening(&self) -> Option<Opening> {
        self.wishes.start.as_ref().map(|_| self.extras.opening)
    }

    /// The first wire version that can show the game that they wish for.
    pub(super) fn needs(&self) -> u16 {
        Details::version_for(self.wishes.rules(), self.wished_opening().unwrap_or_default())
    }

    pub(super) fn room(&self) -> Option<GameId> {
        self.invitation.as_ref().map(|invitation| invitation.room)
    }
}

impl Lobby {
    /// The earliest player whom `later` should meet: the one with this `seek`, if it names one.
    pub(super) fn partner(&self, later: &Arrival, seek: Option<SeekId>) -> Option<&Arrival> {
        let meets = |&(id, earlier): &(SeekId, &Arrival)| {
            earlier.word == later.word
                && seek
                    .map_or_else(|| later.word.is_some() || suit(earlier, later), |seek| seek == id)
        };
        self.others(later).find(meets).map(|(_, it)| it)
    }

    /// How many others from the address of `arrival` wait for anyone.
    pub(super) fn neighbours(&self, arrival: &Arrival) -> usize {
        let is_neighbour = |it: &Arrival| {
            it.word.is_none() && it.address.is_some() && it.address == arrival.address
        };
        self.others(arrival).filter(|(_, other)| is_neighbour(other)).count()
    }

    fn others<'a>(&'a self, than: &Arrival) -> impl Iterator<Item = (SeekId, &'a Arrival)> {
        let is_same = |it: &Seat| {
            it.key() == than.seat.key() || than.seat.connections().any(|device| it.has(device))
        };
        self.players.iter().map(|(id, it)| (*id, it)).filter(move |(_, it)| !is_same(&it.seat))
    }

    /// Whoever waits for a friend in this room.
    pub(super) fn inviter(&self, key: RoomKey) -> Option<&Arrival> {
        self.players.iter().map(|(_, it)| it).find(|it| match key {
            RoomKey::Number(id) => it.room() == Some(id),
            RoomKey::Word(word) => it.word == Some(word),
        })
    }

    pub(super) fn arrival_of(&self, connection: ConnectionId) -> Option<&Arrival> {
        self.players.iter().map(|(_, it)| it).find(|it| it.seat.has(connection))
    }

    /// Takes out the first arrival that `is_wanted`.
    pub(super) fn take(&mut self, is_wanted: impl Fn(&Arrival) -> bool) -> Option<Arrival> {
        self.players.extract_if(.., |(_, it)| is_wanted(it)).next().map(|(_, it)| it)
    }

    /// Those who wait for anyone, newest first.
    pub(super) fn seeks(&self) -> impl Iterator<Item = (Seek, SeekNote)> {
        self.players.iter().rev().filter(|(_, it)| it.word.is_none()).map(|(id, it)| {
            let (name, Wishes { clock, side, .. }) = (it.seat.occupant.shown_name(), &it.wishes);
            let seek = Seek { id: *id, name, rules: it.wishes.rules(), clock: *clock };
            let side = side.unwrap_or(Mark::X).other();
            (seek, SeekNote { id: *id, side, opening: it.extras.opening, rating: it.rating })
        })
    }

    /// Takes out those who wait to watch the room with this word, or any public game.
    pub(super) fn take_watchers(&mut self, word: Option<SecretHash>) -> Vec<ConnectionId> {
        self.watchers.extract_if(.., |(_, wanted)| *wanted == word).map(|(it, _)| it).collect()
    }

    pub(super) fn add_player(&mut self, arrival: Arrival) -> SeekId {
        self.last_seek += u64::from(arrival.word.is_none());
        self.has_idle_invitation |= arrival.seat.devices.is_empty();
        self.players.push((SeekId(self.last_seek), arrival));
        SeekId(self.last_seek)
    }

    pub(super) fn add_watcher(&mut self, connection: ConnectionId, word: Option<SecretHash>) {
        self.watchers.push((connection, word));
    }

    pub(super) fn rename(&mut self, player: PlayerId, name: &Name) {
        let occupants = self.players.iter_mut().map(|(_, it)| &mut it.seat.occupant);
        occupants.filter(|it| it.player() == Some(player)).for_each(|it| it.name = name.clone());
    }

    pub(super) fn remove(&mut self, connection: ConnectionId) {
        for (_, arrival) in self.players.iter_mut().filter(|(_, it)| it.seat.has(connection)) {
            arrival.seat.devices.retain(|device| device.connection != connection);
            arrival.seat.drop_ticket();
            self.has_idle_invitation |= arrival.invitation.is_some();
        }
        self.players.retain(|(_, it)| !it.seat.devices.is_empty() || it.invitation.is_some());
        self.watchers.retain(|&(watcher, _)| watcher != connection);
    }

    /// Leaves to the records each invitation whose maker is away.
    pub(super) fn forget_idle_invitations(&mut self) {
        if std::mem::take(&mut self.has_idle_invitation) {
            self.players.retain(|(_, it)| !it.seat.devices.is_empty());
        }
    }
}

/// Whether two strangers may be paired unasked.
fn suit(one: &Arrival, other: &Arrival) -> bool {
    let is_rushed = |it: &Arrival, by: &Arrival| {
        it.is_untimed && by.wishes.clock.is_some()
            || it.is_person && terms::rushes(&by.wishes, &it.wishes)
    };
    // A program that has asked for no board may have been written before there were these rules.
    let is_lost = |it: &Arrival, by: &Arrival| {
        by.needs() > it.version || by.needs() > it.needs() && !it.is_person
    };
    let is_put_out = |it, by| is_rushed(it, by) || is_lost(it, by);
    terms::suit(one, other) && !is_put_out(one, other) && !is_put_out(other, one)
}
