//! What one visit to a server needs to know, however the player asked for it.

use std::net::IpAddr;
use std::time::Duration;

use ttt_protocol::board::Rules;
use ttt_protocol::wire::club::{Attendance, Errand, Pass, PlayerCode};
use ttt_protocol::wire::{Extras, Join, Name, Pairing, Request, RoomWord, Target, Wishes};
use ttt_server::tls::Fingerprint;

use crate::seat_file::Secrets;
use crate::{Address, engine_seat};

pub(crate) struct Plan {
    pub(crate) site: Site,
    pub(crate) user: User,
    pub(crate) goal: Goal,
    pub(crate) wishes: Wishes,
    pub(crate) extras: Extras,
    /// The sign-in code that was given for this server.
    pub(crate) code: Option<PlayerCode>,
    /// Text that is the same just when the same game is asked of the same server. It names the seat file.
    pub(crate) identity: String,
}

/// Where the server is.
pub(crate) enum Site {
    /// In this process, and for this player alone.
    Local,
    /// In this process, and open to others.
    Hosted {
        port: u16,
        bind: Option<IpAddr>,
    },
    Remote {
        address: Address,
        key: Option<Fingerprint>,
        is_unencrypted: bool,
    },
}

/// What stays the same from one server to the next.
#[derive(Clone, Default)]
pub(crate) struct User {
    /// The name that was asked for, if any.
    pub(crate) name: Option<Name>,
    /// The command of the engine that plays the seat.
    pub(crate) engine: Option<String>,
    /// Whether they want no server to remember them.
    pub(crate) is_guest: bool,
    /// The time a move for that engine, or for the bot of a local server.
    pub(crate) thinking_time: Option<Duration>,
    /// How long to keep trying when the connection is lost.
    pub(crate) retry: Duration,
}

pub(crate) enum Goal {
    Play(Pairing),
    /// Wait in a room, and show how a friend gets there. With no word, one is made up.
    Invite(Option<RoomWord>),
    Watch(Target),
    /// Go to the tournament with this word.
    Attend(RoomWord, Attendance),
}

impl Plan {
    /// The server's address, if it is another process.
    pub(crate) fn address(&self) -> Option<&Address> {
        if let Site::Remote { address, .. } = &self.site { Some(address) } else { None }
    }

    /// The game to ask for.
    pub(crate) fn join(&self, secrets: &Secrets) -> Join {
        let pairing = match &self.goal {
            Goal::Play(pairing) => pairing.clone(),
            Goal::Invite(Some(word)) | Goal::Watch(Target::Room(word)) => {
                Pairing::Room(word.clone())
            }
            Goal::Invite(None) => Pairing::Room(secrets.invitation.clone()),
            Goal::Watch(_) | Goal::Attend(..) => Pairing::Anyone,
        };
        Join { token: secrets.token, name: self.user.name(), pairing, wishes: self.wishes.clone() }
    }

    /// The board that is likely to be played, unless a tournament will choose it.
    pub(crate) fn board(&self) -> Option<Rules> {
        (!matches!(self.goal, Goal::Attend(..))).then(|| self.wishes.rules())
    }

    /// Whether it asks for nothing in particular, so that a game that needs the player comes first.
    pub(crate) fn is_plain(&self) -> bool {
        let is_open = matches!(
            (&self.goal, &self.site),
            (Goal::Play(Pairing::Anyone), _) | (Goal::Invite(None), Site::Hosted { .. })
        );
        is_open
            && (&self.wishes, self.extras) == (&Wishes::default(), Extras::default())
            && self.user.engine.is_none()
    }

    /// The first thing to say to the server.
    pub(crate) fn entrance(&self, join: &Join) -> Request {
        match &self.goal {
            Goal::Watch(target) => Request::Watch(join.name.clone(), target.clone()),
            Goal::Play(_) | Goal::Invite(_) => Request::joining(join.clone(), self.extras),
            Goal::Attend(word, attendance) => {
                let pass = Pass { word: word.clone(), token: join.token, host_key: None };
                Errand::Attend { pass, attendance: attendance.clone() }.into()
            }
        }
    }
}

impl User {
    /// The name that was asked for, or else the engine's, or else the login name.
    pub(crate) fn name(&self) -> Name {
        let login = || {
            ["USER", "LOGNAME", "USERNAME"]
                .iter()
                .find_map(|variable| std::env::var(variable).ok()?.parse().ok())
        };
        let name = self.name.clone().or_else(|| engine_seat::name(self.engine.as_ref()?));
        name.or_else(login).unwrap_or_default()
    }
}
