//! What the player last chose. Each line of the file sets some of it, and a later line overrules.

use std::path::Path;
use std::str::FromStr;

use serde::Serialize;
use serde_json::Value;
use ttt_protocol::Level;
use ttt_protocol::board::{Mark, Opening, Rules};

use super::journal;
use crate::Address;

/// As many as the new-game dialog has room for.
const SERVERS: usize = 4;

/// These names are a stored format.
#[derive(Debug, Default, PartialEq, Serialize)]
pub(crate) struct Choices {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) board: Option<Rules>,
    /// It goes with the board: a line that sets a board and no opening means none.
    #[serde(skip_serializing_if = "Opening::is_none")]
    pub(crate) opening: Opening,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) side: Option<Mark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) bell: Option<bool>,
    /// The servers that were joined, latest first. A line adds to them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) servers: Vec<String>,
}

impl Choices {
    /// A value that this release cannot use is passed over, and costs no other.
    pub(super) fn read(path: &Path) -> Self {
        let mut choices = Self::default();
        let lines = journal::read(path).into_iter().flatten().map_while(Result::ok);
        for line in lines.filter_map(|line| serde_json::from_str::<Value>(&line).ok()) {
            let board = word::<Rules>(&line["board"]).and_then(|board| board.playable().ok());
            if board.is_some() {
                (choices.board, choices.opening) =
                    (board, word(&line["opening"]).unwrap_or_default());
            }
            choices.level = word(&line["level"]).or(choices.level);
            choices.side = word(&line["side"]).or(choices.side);
            choices.bell = line["bell"].as_bool().or(choices.bell);
            let servers = line["servers"].as_array().into_iter().flatten().rev();
            for server in servers.filter_map(Value::as_str) {
                if server.parse::<Address>().is_ok() {
                    choices.servers.retain(|known| known != server);
                    choices.servers.insert(0, server.to_owned());
                    choices.servers.truncate(SERVERS);
                }
            }
        }
        choices
    }
}

/// Reads `value` as the flag for the same choice would, so that `Hard` is as good as `hard`.
fn word<T: FromStr>(value: &Value) -> Option<T> {
    value.as_str()?.parse().ok()
}
