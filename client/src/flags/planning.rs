//! From the flags to what a visit needs.

use clap::Parser;
use ttt_protocol::Level;
use ttt_protocol::wire::club::{self, Attendance, Length};
use ttt_protocol::wire::{DEFAULT_PORT, Extras, GameId, Pairing, RoomWord, Start, Target, Wishes};

use super::Flags;
use crate::memory::{Choices, FileToOpen};
use crate::plan::{Goal, Plan, Site, User};

impl Flags {
    /// The file that `--open` names, and how to play on from it.
    pub(crate) fn file_to_open(&self) -> Option<FileToOpen> {
        Some(FileToOpen {
            path: self.open.clone()?,
            number: self.game,
            board: self.board,
            name: self.user().name(),
            side: self.side,
            level: self.level,
            clock: self.clock,
            is_hot_seat: self.hotseat,
            wants_bot: self.wants_bot(),
        })
    }

    /// The visit that the flags ask for. With no server, what was last `chosen` fills their gaps.
    pub(crate) fn plan(&self, chosen: &Choices) -> Plan {
        let site = match (&self.server, self.host) {
            (Some(address), _) => Site::Remote {
                address: address.clone(),
                key: self.key,
                is_unencrypted: self.unencrypted,
            },
            (None, Some(port)) => {
                Site::Hosted { port: port.unwrap_or(DEFAULT_PORT), bind: self.bind }
            }
            (None, None) => Site::Local,
        };
        let chosen = Some(chosen).filter(|_| matches!(site, Site::Local));
        let level = self.level.or(chosen.and_then(|chosen| chosen.level)).unwrap_or_default();
        let (start, side) = match &self.from {
            Some(position) => (Some(Start::From(position.clone())), Some(position.turn())),
            None => (
                self.board.or(chosen.and_then(|chosen| chosen.board)).map(Start::Empty),
                chosen.and_then(|chosen| chosen.side),
            ),
        };
        let wishes =
            Wishes { start, clock: self.clock, side: self.side.or(side), first: self.first };
        let usual =
            chosen.filter(|_| self.board.is_none() && self.from.is_none() && self.first.is_none());
        let opening = self.opening.or(usual.map(|chosen| chosen.opening)).unwrap_or_default();
        let extras = Extras { opening, is_rated: self.rated };
        let (user, goal, code) = (self.user(), self.goal(level), self.code.clone());
        Plan { site, user, goal, wishes, extras, code, identity: self.identity() }
    }

    /// The visit that `--host` alone asks for, with these wishes.
    pub(crate) fn plan_hosting(user: User, wishes: Wishes, extras: Extras) -> Plan {
        let flags = Self { host: Some(None), ..Self::default() };
        Plan { user, wishes, extras, ..flags.plan(&Choices::default()) }
    }

    /// The visit to the server in a `pasted` address or invitation. Nothing else is taken from the
    /// line, which may be a stranger's.
    pub(crate) fn plan_pasted(pasted: &str, user: &User) -> Result<Plan, &'static str> {
        if pasted.contains("://") {
            return Err("that link is for a browser; paste the line that starts with ttt-client");
        }
        let mut words = shlex::split(pasted).unwrap_or_default();
        match &words[..] {
            [nc, host, port, ..] if nc == "nc" => words = vec![format!("[{host}]:{port}")],
            [program, ..] if program == "ttt-client" => drop(words.remove(0)),
            _ => {}
        }
        let Ok(Self { server: server @ Some(_), room, room_hex, tournament, key, .. }) =
            Self::try_parse_from([String::new()].into_iter().chain(words))
        else {
            return Err("give HOST:PORT, or the whole line of an invitation");
        };
        // The name and the engine are part of the seat file's name.
        let User { name, engine, .. } = user.clone();
        let flags =
            Self { server, room, room_hex, tournament, key, name, engine, ..Self::default() };
        Ok(Plan { user: user.clone(), ..flags.plan(&Choices::default()) })
    }

    fn user(&self) -> User {
        let (name, engine) = (self.name.clone(), self.engine.clone());
        User { name, engine, is_guest: self.guest, thinking_time: self.time, retry: self.retry }
    }

    fn goal(&self, level: Level) -> Goal {
        if let Some(word) = &self.organise {
            return Goal::Attend(word.clone(), Attendance::Organise(self.tournament_plan(word)));
        } else if let Some(word) = &self.tournament {
            return Goal::Attend(word.clone(), Attendance::Enter(self.user().name()));
        }
        match (self.watch, self.room().cloned()) {
            (Some(Some(number)), _) => Goal::Watch(Target::Game(GameId(number))),
            (Some(None), word) => Goal::Watch(word.map_or(Target::Any, Target::Room)),
            (None, word) if self.invite || self.host.is_some() => Goal::Invite(word),
            (None, Some(word)) => Goal::Play(Pairing::Room(word)),
            _ if self.hotseat => Goal::Play(Pairing::HotSeat),
            _ if self.wants_bot() || self.server.is_none() || self.from.is_some() => {
                Goal::Play(Pairing::Bot { level, seed: self.seed })
            }
            _ => Goal::Play(Pairing::Anyone),
        }
    }

    fn tournament_plan(&self, word: &RoomWord) -> club::Plan {
        let usual = club::Plan::usual(word).on(self.board, self.opening);
        club::Plan {
            title: self.title.clone().unwrap_or(usual.title.clone()),
            clock: self.clock,
            length: self.cycles.map(Length::Cycles).or(self.minutes).unwrap_or(usual.length),
            starts_with: self.entrants,
            ..usual
        }
    }

    fn wants_bot(&self) -> bool {
        self.bot || self.level.is_some() || self.seed.is_some()
    }

    fn room(&self) -> Option<&RoomWord> {
        self.room.as_ref().or(self.room_hex.as_ref())
    }

    /// Seat files are named by the hash of this, so it must not change for flags that have been released.
    fn identity(&self) -> String {
        fn shown(value: &Option<impl ToString>) -> String {
            value.as_ref().map(ToString::to_string).unwrap_or_default()
        }
        if let Some(port) = self.host {
            // A port has one host at a time, who returns to their game whatever else they ask for.
            return format!("host {}", port.unwrap_or(DEFAULT_PORT));
        }
        let Self { bot, hotseat, invite, .. } = self;
        let later_flags =
            [shown(&self.opening), shown(&self.organise.as_ref().or(self.tournament.as_ref()))];
        let released = [
            shown(&self.server),
            shown(&self.name),
            shown(&self.engine),
            format!("{bot} {hotseat} {invite}"),
            shown(&self.level),
            shown(&self.room()),
            shown(&self.board),
            shown(&self.from),
            shown(&self.side),
            shown(&self.first),
            shown(&self.clock),
        ];
        let later_flags = later_flags.into_iter().filter(|flag| !flag.is_empty());
        Vec::from_iter(released.into_iter().chain(later_flags)).join("\n")
    }
}
