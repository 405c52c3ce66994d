//! What the host may want to know of how people have behaved lately. It outlives a connection, but
//! not the server.

use std::net::IpAddr;
use std::time::Instant;

use ttt_protocol::wire::club::PlayerId;
use ttt_protocol::wire::{Chat, Name, Refusal};

use super::{Caller, ConnectionId, State};

/// The people who are remembered. When there are more, the older half is forgotten.
const MOST_PEOPLE: usize = 4096;
/// The lines, and the refusals, that are remembered of each.
const RECENT: usize = 5;

/// Someone, as far as they can be known again after a reload.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Person {
    Player(PlayerId),
    Guest(Option<IpAddr>, Option<String>),
}

pub(super) struct Conduct {
    pub(super) caller: Caller,
    pub(super) last_seen: Instant,
    /// How often they have gone past a limit, or guessed wrong.
    pub(super) strikes: u32,
    pub(super) refusals: Vec<Refusal>,
    /// What they said in public games.
    pub(super) chat: Vec<Chat>,
}

impl State {
    pub(super) fn person_at(&self, connection: ConnectionId) -> Option<Person> {
        let visitor = self.visitors.get(&connection)?;
        let guest =
            || Person::Guest(visitor.caller.address, visitor.name.as_ref().map(Name::to_string));
        Some(visitor.player.map_or_else(guest, Person::Player))
    }

    /// Notes that the visitor's person was here at `now`, and returns what is known of them.
    pub(super) fn conduct_of(
        &mut self,
        connection: ConnectionId,
        now: Instant,
    ) -> Option<&mut Conduct> {
        let person = self.person_at(connection)?;
        let caller = self.visitors.get(&connection)?.caller;
        let book = &mut self.conduct;
        if book.len() >= MOST_PEOPLE {
            let mut times = Vec::from_iter(book.values().map(|it| it.last_seen));
            let (_, &mut middle, _) = times.select_nth_unstable(MOST_PEOPLE / 2);
            book.retain(|_, it| it.last_seen > middle);
        }
        let conduct = book.entry(person).or_insert(Conduct {
            caller,
            last_seen: now,
            strikes: 0,
            refusals: Vec::new(),
            chat: Vec::new(),
        });
        (conduct.caller, conduct.last_seen) = (caller, now);
        Some(conduct)
    }

    /// Remembers a refusal that may show the host a pest.
    pub(super) fn note_refusal(&mut self, from: ConnectionId, refusal: Refusal, now: Instant) {
        use Refusal::*;
        if matches!(refusal, Limit(_) | WrongPassword | UnknownCode | DoorClosed | Silenced)
            && let Some(conduct) = self.conduct_of(from, now)
        {
            conduct.strikes = conduct.strikes.saturating_add(1);
            conduct.refusals.retain(|&earlier| earlier != refusal);
            push_recent(&mut conduct.refusals, refusal);
        }
    }

    pub(super) fn note_chat(&mut self, from: ConnectionId, text: Chat, now: Instant) {
        if let Some(conduct) = self.conduct_of(from, now) {
            push_recent(&mut conduct.chat, text);
        }
    }
}

fn push_recent<T>(list: &mut Vec<T>, item: T) {
    list.push(item);
    list.drain(..list.len().saturating_sub(RECENT));
}
