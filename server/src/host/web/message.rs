//! What the page sends. Whatever a person typed comes as text, so that a slip gets a clear error.

use std::error::Error;

use serde::{Deserialize, Serialize};
use ttt_protocol::Level;
use ttt_protocol::board::{Cell, Mark};
use ttt_protocol::scene::Choice;
use ttt_protocol::study::Step;
use ttt_protocol::wire::{Join, Name, Pairing, Request, Start, Token, Wishes};

use crate::{cli, invitation};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum PageMessage {
    /// Asks for a new game, or for one to watch.
    Start(Box<NewGame>),
    /// Returns to a place that an earlier socket was in.
    Return(#[cfg_attr(test, ts(type = "Bookmark"))] Box<Bookmark>),
    /// Returns to a seat that the page of release 0.2 kept.
    Resume {
        token: String,
        room: Option<String>,
    },
    Move {
        step: u32,
        #[cfg_attr(test, ts(type = "string"))]
        cell: Cell,
    },
    Choose(#[cfg_attr(test, ts(type = "Choice"))] Choice),
    Step(#[cfg_attr(test, ts(type = "Step"))] Step),
    Rematch {
        board: String,
        clock: Option<String>,
    },
    Say(String),
    /// With the token of the seat to return to, if any.
    Password(String, Option<String>),
    /// The board is before the player's eyes.
    Seen,
    /// Asks for the lobby, now and as it changes.
    Browse,
    /// Asks for the game's record.
    Save,
    /// Asks for the picture again.
    Look,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct NewGame {
    /// 32 hex digits that the page makes up, so that it can return even if the answer is lost.
    token: String,
    name: String,
    pub(super) goal: Goal,
    #[serde(default)]
    #[cfg_attr(test, ts(type = "string", optional))]
    pub(super) level: Level,
    board: Option<String>,
    clock: Option<String>,
    #[cfg_attr(test, ts(type = "Mark", optional))]
    side: Option<Mark>,
}

/// Whom to play, or what to watch.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Goal {
    Bot,
    Anyone,
    HotSeat,
    /// In a room with a new word.
    Friend,
    Room(String),
    /// Any public game.
    Watch,
    /// A row of the lobby.
    Row(#[cfg_attr(test, ts(type = "Choice"))] Choice),
}

/// All that a new socket needs to be where the last one was. The page keeps it, and never looks inside.
#[derive(Serialize, Deserialize)]
pub(super) struct Bookmark {
    pub(super) join: Join,
    pub(super) level: Level,
    pub(super) request: Request,
}

impl NewGame {
    /// Who is playing, and what they would like.
    pub(super) fn join(&self) -> Result<Join, Box<dyn Error>> {
        let pairing = match &self.goal {
            Goal::Bot => Pairing::Bot { level: self.level, seed: None },
            Goal::HotSeat => Pairing::HotSeat,
            Goal::Friend => Pairing::Room(invitation::new_word()),
            Goal::Room(word) => Pairing::Room(word.parse()?),
            Goal::Anyone | Goal::Watch | Goal::Row(_) => Pairing::Anyone,
        };
        let wishes = Wishes {
            start: self.board.as_deref().map(cli::playable_board).transpose()?.map(Start::Empty),
            clock: self.clock.as_deref().map(str::parse).transpose()?,
            side: self.side,
            first: None,
        };
        let name = if self.name.trim().is_empty() { Name::default() } else { self.name.parse()? };
        Ok(Join { token: self.token.parse::<Token>()?, name, pairing, wishes })
    }
}
