//! The lines that bring a friend to a room, or an entrant to a tournament.

use ttt_protocol::text::Line;
use ttt_protocol::text::LineKind::{Fact, Paste};
use ttt_protocol::wire::club::PlayerCode;
use ttt_protocol::wire::{Page, RoomWord};
use ttt_server::invitation::{
    client_command, projector_link, room_link, shell_argument, sign_in_link, tournament_link,
};
use ttt_server::tls::Fingerprint;

use crate::Address;
use crate::link::Acquaintance;

/// Where a friend can reach the server.
#[derive(Clone, Debug)]
pub(crate) struct Invitation {
    server: Address,
    page: Option<String>,
    key: Option<Fingerprint>,
    has_netcat: bool,
    /// A word to offer when the player has none.
    pub(crate) word: RoomWord,
}

/// What someone is invited to, by its word.
#[derive(Clone, Copy)]
pub(crate) enum Door<'a> {
    Room(&'a RoomWord),
    Tournament(&'a RoomWord),
}

impl Invitation {
    /// For the server that was `dialled`, or with none the one in this process.
    pub(crate) fn new(
        dialled: Option<&Address>,
        met: &Acquaintance,
        word: RoomWord,
    ) -> Option<Self> {
        // `localhost` would mean the friend's own machine. A server that listens nowhere else is
        // behind a tunnel, and only the player knows its name.
        let server = match (dialled, met.directions.address.map(Address::from)) {
            (Some(dialled), Some(own)) if dialled.is_local() && !own.is_local() => own,
            (dialled, own) => dialled.cloned().or(own)?,
        };
        let page = met.directions.page.as_ref().map(|page| match page {
            Page::Port(port) => format!("http://{}/", server.on_port(*port)),
            Page::At(url) => url.to_string(),
        });
        Some(Self { server, page, key: met.key, has_netcat: !met.is_tls_only, word })
    }

    /// The link to `door`, if the server has a page.
    pub(crate) fn link(&self, door: Door<'_>) -> Option<String> {
        let page = self.page.as_ref()?;
        Some(match door {
            Door::Room(word) => room_link(page, word),
            Door::Tournament(word) => tournament_link(page, word),
        })
    }

    /// The link that shows a tournament on a projector, if the server has a page.
    pub(crate) fn projector_link(&self, word: &RoomWord) -> Option<String> {
        Some(projector_link(self.page.as_ref()?, word))
    }

    /// The link that signs a browser in with `code`, if the server has a page.
    pub(crate) fn sign_in_link(&self, code: &PlayerCode) -> Option<String> {
        Some(sign_in_link(self.page.as_ref()?, code))
    }

    pub(crate) fn command(&self, door: Door<'_>) -> String {
        let (name, word) = door.words();
        let flag = match (shell_argument(&word), door) {
            (Some(word), _) => format!("--{name} {word}"),
            (None, Door::Room(_)) => {
                format!("--room-hex {}", data_encoding::HEXLOWER.encode(word.as_bytes()))
            }
            (None, _) => format!("--{name}={}", shlex::try_quote(&word).unwrap_or_default()),
        };
        format!("{} {flag}", client_command(&self.server, self.key))
    }

    pub(crate) fn netcat(&self, door: Door<'_>) -> Vec<Line> {
        if !self.has_netcat {
            return Vec::new();
        }
        let (name, word) = door.words();
        let dial = Paste.line(format!("nc {} {}", self.server.host(), self.server.port()));
        let enter = Paste.line(format!("{name} {word}"));
        match door {
            Door::Room(_) => vec![Fact.line("With only netcat, these two lines:"), dial, enter],
            Door::Tournament(_) => {
                let lead = Fact.line("With only netcat, these lines, with their own name for Ada:");
                vec![lead, dial, Paste.line("name Ada"), enter]
            }
        }
    }

    /// Every way in.
    pub(crate) fn lines(&self, door: Door<'_>) -> Vec<Line> {
        let whom = if let Door::Room(_) = door { "your friend" } else { "the entrants" };
        let mut lines = match self.link(door) {
            Some(link) => vec![
                Fact.line(format!("Send {whom} this link:")),
                Paste.line(link),
                Fact.line("Or this line:"),
            ],
            None => vec![Fact.line(format!("Send {whom} this line:"))],
        };
        lines.push(Paste.line(self.command(door)));
        lines.extend(self.netcat(door));
        if let Door::Tournament(word) = door
            && let Some(link) = self.projector_link(word)
        {
            lines.extend([Fact.line("For a projector, open this link:"), Paste.line(link)]);
        }
        lines
    }
}

impl Door<'_> {
    /// The name of its flag and its command, and the word that follows either.
    fn words(self) -> (&'static str, String) {
        match self {
            Self::Room(word) => ("room", word.to_string()),
            Self::Tournament(word) => ("tournament", word.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use ttt_protocol::wire::{Directions, Pairing};

    use super::*;
    use crate::flags::Flags;
    use crate::plan::{Goal, User};

    fn invitation(dialled: &str, own: &str) -> Invitation {
        let directions = Directions { address: own.parse().ok(), page: Some(Page::Port(81)) };
        Invitation::new(
            dialled.parse().ok().as_ref(),
            &Acquaintance { directions, ..Default::default() },
            "tea".parse().unwrap(),
        )
        .unwrap()
    }

    #[test]
    fn a_friend_is_given_an_address_that_works_from_elsewhere() {
        for (dialled, own, page) in [
            ("localhost", "192.0.2.1:80", "http://192.0.2.1:81/"),
            ("", "192.0.2.1:80", "http://192.0.2.1:81/"),
            ("localhost", "127.0.0.1:80", "http://localhost:81/"),
            ("games.example", "192.0.2.1:80", "http://games.example:81/"),
        ] {
            assert_eq!(invitation(dialled, own).page.unwrap(), page);
        }
    }

    #[test]
    fn any_word_is_spelt_so_that_every_shell_passes_it_on_unchanged() {
        let invitation = invitation("::1", "");
        for (word, spelling) in [
            ("tea", "--room tea"),
            ("it's a; b", "--room \"it's a; b\""),
            ("$a", "--room-hex 2461"),
            ("-%", "--room-hex 2d25"),
        ] {
            let word = word.parse().unwrap();
            let command = invitation.command(Door::Room(&word));
            assert_eq!(command, format!("ttt-client \"[::1]:4000\" {spelling}"));
            let goal = Flags::plan_pasted(&command, &User::default()).unwrap().goal;
            assert!(matches!(goal, Goal::Play(Pairing::Room(read)) if read == word));
        }
    }
}
