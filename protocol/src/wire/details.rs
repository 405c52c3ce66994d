//! What version 3 tells of a room beyond its table. It travels as JSON, so it can gain fields.

use serde::{Deserialize, Serialize};

use super::GameId;
use super::club::Member;
use crate::board::PerMark;

/// The facts about a room that a [`Table`](super::Table) has no field for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The room's number, by which a player [opens](super::club::Errand::Open) it again.
    pub room: Option<GameId>,
    /// How many games the room had before this one.
    pub rematches: u32,
    /// Who has each seat, unless that is a guest or the bot.
    pub players: PerMark<Option<Member>>,
    /// Whether the game waits for its players, so that leaving it costs nothing.
    pub waits: bool,
    /// Whether it is a player's game against the bot, which they have not listed for watching.
    pub is_unlisted: bool,
    /// How many watch a game that has a player in it. Their chat reaches the players when it ends.
    pub watchers: usize,
    /// Which players have silenced chat and offers.
    pub mutes: PerMark<bool>,
    /// Which players the clocks wait for, until they say that they have [seen](super::Request::Seen) the board.
    pub awaited: PerMark<bool>,
}

impl Details {
    /// How long a game waits after its last move.
    pub const DAYS_FOR_A_GAME: u32 = 30;
    /// How long an invitation waits, or a finished game for its rematch.
    pub const DAYS_FOR_AN_ANSWER: u32 = 7;
}
