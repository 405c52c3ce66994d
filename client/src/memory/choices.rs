//! What the player last chose. Each line of the file sets some of it, and a later line overrules.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ttt_protocol::Level;
use ttt_protocol::board::{Mark, Rules};

use super::journal;
use crate::Address;

/// As many as the new-game dialog has room for.
const SERVERS: usize = 4;

/// These names are a stored format.
#[derive(Debug, Default, PartialEq, Serialize)]
pub(crate) struct Choices {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) board: Option<Rules>,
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
        let (text, mut choices) = (journal::read(path).unwrap_or_default(), Self::default());
        for line in journal::lines(&text).rev().filter_map(|line| serde_json::from_str(line).ok()) {
            choices.board =
                choices.board.or_else(|| field::<Rules>(&line, "board")?.playable().ok());
            choices.level = choices.level.or(field(&line, "level"));
            choices.side = choices.side.or(field(&line, "side"));
            choices.bell = choices.bell.or(field(&line, "bell"));
            for server in field::<Vec<String>>(&line, "servers").unwrap_or_default() {
                let is_new = choices.servers.len() < SERVERS && !choices.servers.contains(&server);
                if is_new && server.parse::<Address>().is_ok() {
                    choices.servers.push(server);
                }
            }
        }
        choices
    }
}

fn field<T: DeserializeOwned>(line: &Value, name: &str) -> Option<T> {
    T::deserialize(line.get(name)?).ok()
}
