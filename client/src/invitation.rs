//! The lines that bring a friend to a room.

use ttt_protocol::text::Line;
use ttt_protocol::text::LineKind::{Fact, Paste};
use ttt_protocol::wire::club::PlayerCode;
use ttt_protocol::wire::{Page, RoomWord};
use ttt_server::invitation::{client_command, room_link, shell_argument, sign_in_link};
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

    /// The link into the room with `word`, if the server has a page.
    pub(crate) fn link(&self, word: &RoomWord) -> Option<String> {
        Some(room_link(self.page.as_ref()?, word))
    }

    /// The link that signs a browser in with `code`, if the server has a page.
    pub(crate) fn sign_in_link(&self, code: &PlayerCode) -> Option<String> {
        Some(sign_in_link(self.page.as_ref()?, code))
    }

    pub(crate) fn command(&self, word: &RoomWord) -> String {
        let word = word.to_string();
        let room = shell_argument(&word).map_or(
            format!("--room-hex {}", data_encoding::HEXLOWER.encode(word.as_bytes())),
            |word| format!("--room {word}"),
        );
        format!("{} {room}", client_command(&self.server, self.key))
    }

    pub(crate) fn netcat(&self, word: &RoomWord) -> Vec<Line> {
        if !self.has_netcat {
            return Vec::new();
        }
        vec![
            Fact.line("With only netcat, these two lines:"),
            Paste.line(format!("nc {} {}", self.server.host(), self.server.port())),
            Paste.line(format!("room {word}")),
        ]
    }

    /// Every way into the room with `word`.
    pub(crate) fn lines(&self, word: &RoomWord) -> Vec<Line> {
        let mut lines = match self.link(word) {
            Some(link) => vec![
                Fact.line("Send your friend this link:"),
                Paste.line(link),
                Fact.line("Or this line:"),
            ],
            None => vec![Fact.line("Send your friend this line:")],
        };
        lines.push(Paste.line(self.command(word)));
        lines.extend(self.netcat(word));
        lines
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
            let command = invitation.command(&word);
            assert_eq!(command, format!("ttt-client \"[::1]:4000\" {spelling}"));
            let goal = Flags::plan_pasted(&command, &User::default()).unwrap().goal;
            assert!(matches!(goal, Goal::Play(Pairing::Room(read)) if read == word));
        }
    }
}
