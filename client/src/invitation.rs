//! A room word that nobody can guess, and the lines that bring a friend to it.

use std::net::IpAddr;

use rand::random_range;
use ttt_protocol::text::Line;
use ttt_protocol::text::LineKind::{Fact, Paste};
use ttt_protocol::wire::RoomWord;
use ttt_server::host::lan_addresses;

use crate::Address;

/// Letters that are hard to mistake when they are read out.
const CONSONANTS: &[u8; 12] = b"bdfhklmnrstv";
const VOWELS: &[u8; 5] = b"aeiou";
/// Eight syllables of 60 kinds are 47 bits.
const SYLLABLES: usize = 8;

/// A word such as `bako-rimu-tesa-lovi`.
pub(crate) fn new_word() -> RoomWord {
    let letter = |letters: &[u8]| char::from(letters[random_range(..letters.len())]);
    let groups: Vec<String> = (0..SYLLABLES / 2)
        .map(|_| [&CONSONANTS[..], VOWELS, CONSONANTS, VOWELS].map(letter).iter().collect())
        .collect();
    groups.join("-").parse().unwrap_or_else(|_| unreachable!("a few letters are a room word"))
}

/// Where a friend can reach the server.
#[derive(Clone, Debug)]
pub(crate) struct Invitation {
    server: Address,
    /// A word to offer when the player has none.
    pub(crate) word: RoomWord,
}

impl Invitation {
    /// `localhost` would mean the friend's own machine, so this machine's address stands in for it.
    pub(crate) fn new(server: &Address, word: RoomWord) -> Self {
        let is_here = server.host() == "localhost"
            || server.host().parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        // A server that does not listen there is behind a tunnel, and only the player knows its name.
        let outside = is_here
            .then(lan_addresses)
            .and_then(|all| all.into_iter().find(|&ip| is_taken(ip, server.port())));
        Self { server: outside.map_or_else(|| server.clone(), |ip| server.at(ip)), word }
    }

    /// The lines that bring a friend to the room with `word`.
    pub(crate) fn lines(&self, word: &RoomWord) -> Vec<Line> {
        let typed = word.to_string();
        let quoted = shlex::try_quote(&typed).unwrap_or_default();
        vec![
            Fact.line("Send your friend this line:"),
            Paste.line(format!("ttt-client {} --room {quoted}", self.server)),
            Fact.line("Or these two, if they have only netcat:"),
            Paste.line(format!("nc {} {}", self.server.host(), self.server.port())),
            Paste.line(format!("room {word}")),
        ]
    }
}

/// Whether something on this machine listens at `ip`, found out without sending anything.
fn is_taken(ip: IpAddr, port: u16) -> bool {
    std::net::TcpListener::bind((ip, port)).is_err()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_word_has_at_least_40_bits() {
        let words: Vec<String> = (0..2000).map(|_| new_word().to_string()).collect();
        let choices =
            |at| words.iter().map(|word| word.as_bytes()[at]).collect::<HashSet<_>>().len();
        let bits: f64 = (0..words[0].len()).map(|at| (choices(at) as f64).log2()).sum();
        assert!(bits >= 40.0 && words.iter().collect::<HashSet<_>>().len() > 1990, "{bits}");
    }

    #[test]
    fn a_word_stays_one_word_in_a_shell() {
        let word: RoomWord = "a; b".parse().unwrap();
        let lines = Invitation::new(&"games.example".parse().unwrap(), word.clone()).lines(&word);
        assert_eq!(lines[1].text, "ttt-client games.example:4000 --room 'a; b'");
    }
}
