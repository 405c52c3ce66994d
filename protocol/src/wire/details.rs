//! What version 3 tells of a room beyond its table. It travels as JSON, so it can gain fields.

use serde::{Deserialize, Serialize};

use crate::board::PerMark;

/// The facts about a room that a [`Table`](super::Table) has no field for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// Which players have silenced chat and offers.
    pub mutes: PerMark<bool>,
    /// Which players the clocks wait for, until they say that they have [seen](super::Request::Seen) the board.
    pub awaited: PerMark<bool>,
}
