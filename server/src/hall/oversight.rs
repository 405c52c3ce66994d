//! What a server's host sees. These shapes are the JSON of the host's page.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::net::IpAddr;

use serde::Serialize;
use ttt_protocol::text::{sentences, standings};
use ttt_protocol::wire::{Chat, GameId, Name};

use super::conduct::Person;
use super::effect::Context;
use super::orders::Subject;
use super::players::name_keys;
use super::records::Switch;
use super::{CallerKind, ConnectionId, Counts, Place, State};

/// The most people, and the most games, in one answer.
const SHOWN: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Overview {
    counts: Counts,
    waiting: usize,
    is_door_closed: bool,
    /// Those who are connected, newest first, and then some who are not.
    people: Vec<PersonRow>,
    games: Vec<String>,
    /// Each with its minutes left.
    bans: Vec<(IpAddr, u32)>,
    /// Those that have not ended, newest first.
    tournaments: Vec<TournamentRow>,
    /// Lets a page organise any of them, or make one, until the server next starts.
    host_key: String,
    /// Whether only the host may make one.
    is_host_only: bool,
    /// The ladder's present season.
    season: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TournamentRow {
    word: String,
    title: String,
    /// Its terms, and how it stands.
    description: String,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PersonRow {
    /// What an order names them by. A guest who has gone has nothing.
    id: Option<Subject>,
    name: Option<String>,
    kind: Option<CallerKind>,
    address: Option<IpAddr>,
    /// The connections from that address.
    sharing: usize,
    #[cfg_attr(test, ts(type = "number | null"))]
    game: Option<GameId>,
    doing: &'static str,
    is_silenced: bool,
    is_suspended: bool,
    /// How often they have gone past a limit or guessed wrong.
    strikes: u32,
    /// The last few kinds of those.
    refusals: Vec<String>,
    /// Their last few lines in public games.
    #[cfg_attr(test, ts(type = "string[]"))]
    chat: Vec<Chat>,
}

impl State {
    /// With the people whose name or address holds `search`.
    pub(super) fn overview(&mut self, search: &str, context: &Context<'_>) -> Overview {
        let tournaments = self.reports(context.now).into_iter().map(|report| TournamentRow {
            word: report.word.to_string(),
            title: report.plan.title.to_string(),
            description: format!(
                "{} {} entered. {}.",
                standings::terms(&report.plan),
                report.entrants,
                standings::state(&report)
            ),
        });
        let games =
            self.rooms.newest_first().filter(|room| room.is_in_play()).take(SHOWN).map(|room| {
                sentences::listing(&room.listing())
                    + if room.is_public() { "" } else { " (private)" }
            });
        let bans = self.bans.0.keys();
        Overview {
            counts: self.counts(),
            waiting: self.visitors.values().filter(|visitor| visitor.place == Place::Lobby).count(),
            is_door_closed: self.is_door_closed,
            people: self.people(&search.trim().to_lowercase(), context),
            games: games.collect(),
            tournaments: tournaments.collect(),
            host_key: self.tournaments.host_key.to_string(),
            is_host_only: context.records.is_on(Switch::HostOrganises),
            season: context.records.season(),
            bans: bans
                .filter_map(|&it| Some((it, self.bans.minutes_left(it, context.now)?)))
                .collect(),
        }
    }

    fn people(&self, search: &str, context: &Context<'_>) -> Vec<PersonRow> {
        let mut connections = Vec::from_iter(self.visitors.keys().copied());
        connections.sort_unstable_by_key(|&it| Reverse(it));
        let connected =
            connections.into_iter().filter_map(|it| Some((self.person_at(it)?, Some(it))));
        let [key, _] = name_keys(search);
        let stored = context.records.find_players(&key).into_iter().map(|it| Person::Player(it.id));
        let mut lately = Vec::from_iter(&self.conduct);
        lately.sort_unstable_by_key(|(_, conduct)| Reverse(conduct.last_seen));
        let absent = stored.chain(lately.into_iter().map(|(person, _)| person.clone()));

        // Guests of one name at one address may be several people, so each connection has a row.
        let mut listed = HashSet::new();
        let is_new = |(person, connection): &(Person, Option<ConnectionId>)| {
            listed.insert(person.clone())
                || matches!((person, connection), (Person::Guest(..), Some(_)))
        };
        let is_wanted = |row: &PersonRow| {
            let texts = [
                row.name.as_ref().map(|it| it.to_lowercase()),
                row.address.map(|it| it.to_string()),
            ];
            search.is_empty() || texts.iter().flatten().any(|text| text.contains(search))
        };
        let everyone = connected.chain(absent.map(|person| (person, None))).filter(is_new);
        let rows =
            everyone.filter_map(|(person, connection)| self.row(&person, connection, context));
        let mut rows = Vec::from_iter(rows.filter(is_wanted).take(SHOWN));
        let mut sharing = HashMap::new();
        self.visitors.values().for_each(|it| *sharing.entry(it.caller.address).or_default() += 1);
        rows.iter_mut()
            .for_each(|row| row.sharing = sharing.get(&row.address).copied().unwrap_or(0));
        rows
    }

    fn row(
        &self,
        person: &Person,
        connection: Option<ConnectionId>,
        context: &Context<'_>,
    ) -> Option<PersonRow> {
        let visitor = connection.and_then(|it| self.visitors.get(&it));
        let conduct = self.conduct.get(person);
        let mut row = match *person {
            Person::Player(player) => {
                let online = self.players.get(&player).map(|it| it.profile.clone());
                let profile = online.or_else(|| context.records.player(player))?;
                PersonRow {
                    id: Some(Subject::Player { player }),
                    name: Some(Name::to_string(&profile.name)),
                    is_silenced: profile.is_silenced,
                    is_suspended: profile.is_suspended,
                    ..PersonRow::default()
                }
            }
            Person::Guest(_, ref name) => PersonRow {
                id: connection.map(Subject::Guest),
                name: name.clone(),
                is_silenced: visitor.is_some_and(|it| it.is_silenced),
                ..PersonRow::default()
            },
        };
        if let Some(caller) = visitor.map(|it| it.caller).or(conduct.map(|it| it.caller)) {
            (row.kind, row.address) = (Some(caller.kind), caller.address);
        }
        if let Some(conduct) = conduct {
            (row.strikes, row.chat) = (conduct.strikes, conduct.chat.clone());
            row.refusals = conduct.refusals.iter().map(ToString::to_string).collect();
        }
        // A player may have a game on one device and the front page on another.
        let devices =
            connection.into_iter().chain(self.devices_of(visitor.and_then(|it| it.player)));
        let room = devices.filter_map(|it| Some((self.room_of(it)?, it))).next();
        row.game = room.map(|(room, _)| room.id());
        row.doing = match (visitor, room) {
            (None, _) => "away",
            (_, Some((room, device))) if room.seats(device) => "playing",
            (_, Some(_)) => "watching",
            (Some(visitor), _) if !visitor.is_admitted => "at the door",
            (Some(visitor), _) if visitor.place == Place::Lobby => "waiting",
            _ => "choosing",
        };
        Some(row)
    }
}
