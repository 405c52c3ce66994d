//! What a server's host sees and does. These shapes are the JSON of the host's page.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ttt_protocol::text::sentences;
use ttt_protocol::wire::{Chat, Event, GameId, Goodbye, Name};

use super::effect::Context;
use super::{CallerKind, ConnectionId, Counts, Place, State, Visitor};

/// The most people, and the most games, in one answer.
const SHOWN: usize = 200;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum HostOrder {
    Remove(#[cfg_attr(test, ts(type = "number"))] ConnectionId),
    /// No minutes lift a ban.
    Ban {
        address: IpAddr,
        minutes: u16,
    },
    Tell(#[cfg_attr(test, ts(type = "string"))] Chat),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Overview {
    counts: Counts,
    waiting: usize,
    /// Newest first.
    people: Vec<Person>,
    games: Vec<String>,
    /// Each with its minutes left.
    bans: Vec<(IpAddr, u32)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Person {
    #[cfg_attr(test, ts(type = "number"))]
    id: ConnectionId,
    #[cfg_attr(test, ts(type = "string | null"))]
    name: Option<Name>,
    kind: CallerKind,
    address: Option<IpAddr>,
    /// The connections from that address, this one among them.
    sharing: usize,
    #[cfg_attr(test, ts(type = "number | null"))]
    game: Option<GameId>,
    doing: &'static str,
    strikes: u32,
}

impl State {
    pub(super) fn obey_host(&mut self, order: HostOrder, context: &mut Context<'_>) {
        match order {
            HostOrder::Remove(connection) => self.put_out(connection, Goodbye::Removed, context),
            HostOrder::Ban { address, minutes } => {
                self.ban(address, Duration::from_secs(60 * u64::from(minutes)), context)
            }
            HostOrder::Tell(text) => {
                let admitted = self.visitors.iter().filter(|(_, visitor)| visitor.is_admitted);
                admitted.for_each(|(&to, _)| context.send(to, Event::Notice(text.clone())));
            }
        }
    }

    /// With the people whose name or address holds `search`.
    pub(super) fn overview(&self, search: &str, now: std::time::Instant) -> Overview {
        let mut sharing = HashMap::new();
        self.visitors.values().for_each(|it| *sharing.entry(it.caller.address).or_default() += 1);
        let search = search.trim().to_lowercase();
        let is_wanted = |visitor: &Visitor| {
            search.is_empty()
                || visitor
                    .name
                    .as_ref()
                    .is_some_and(|name| name.as_str().to_lowercase().contains(&search))
                || visitor
                    .caller
                    .address
                    .is_some_and(|address| address.to_string().contains(&search))
        };
        let mut wanted =
            Vec::from_iter(self.visitors.iter().filter(|(_, visitor)| is_wanted(visitor)));
        wanted.sort_unstable_by_key(|&(&id, _)| std::cmp::Reverse(id));
        let person = |(&id, visitor): (&ConnectionId, &Visitor)| {
            let (game, doing) = match visitor.place {
                Place::Nowhere => (None, "choosing"),
                Place::Lobby => (None, "waiting"),
                Place::Room(game) => {
                    let is_seated =
                        self.rooms.get(game).is_some_and(|room| room.players().any(|it| it == id));
                    (Some(game), if is_seated { "playing" } else { "watching" })
                }
            };
            let (name, kind, address) =
                (visitor.name.clone(), visitor.caller.kind, visitor.caller.address);
            let sharing = sharing.get(&address).copied().unwrap_or(0);
            Person { id, name, kind, address, sharing, game, doing, strikes: visitor.strikes }
        };
        let games =
            self.rooms.newest_first().filter(|room| room.is_in_play()).take(SHOWN).map(|room| {
                sentences::listing(&room.listing())
                    + if room.word().is_some() { " (private)" } else { "" }
            });
        Overview {
            counts: self.counts(),
            waiting: self.visitors.values().filter(|visitor| visitor.place == Place::Lobby).count(),
            people: wanted.into_iter().take(SHOWN).map(person).collect(),
            games: games.collect(),
            bans: self
                .bans
                .0
                .keys()
                .filter_map(|&it| Some((it, self.bans.minutes_left(it, now)?)))
                .collect(),
        }
    }
}
