//! What the page sends. Whatever a person typed comes as text, so that a slip gets a clear error.

use std::error::Error;

use serde::{Deserialize, Serialize};
use ttt_protocol::Level;
use ttt_protocol::board::{Cell, Mark, Rules};
use ttt_protocol::scene::Choice;
use ttt_protocol::study::Step;
use ttt_protocol::wire::club::PastId;
use ttt_protocol::wire::{
    GameId, Join, Name, Pairing, Request, RoomWord, Start, TimeControl, Token, Wishes,
};

use crate::cli;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum PageMessage {
    /// The first thing that a socket says. With no code, the page is given a new one.
    SignIn {
        code: Option<String>,
        /// Whether it came from a person or a link, and so must be some player's.
        is_typed: bool,
    },
    /// Changes the player's name, unless it is taken.
    Rename(String),
    /// Asks for the player's games, now and as they change.
    Mine,
    /// Asks what a room's word leads to.
    Peek(String),
    /// Goes to a room by its number.
    Open(#[cfg_attr(test, ts(type = "number"))] GameId),
    /// Asks for finished games to save: the newest, or those before one.
    Download(#[cfg_attr(test, ts(type = "number | null"))] Option<PastId>),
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
    /// The empty text is no clock. `any` lets a stranger choose, and is otherwise none.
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
            Goal::Friend => Pairing::Room(RoomWord::random()),
            Goal::Room(word) => Pairing::Room(word.parse()?),
            Goal::Anyone if self.clock.as_deref() == Some("") => Pairing::Untimed,
            Goal::Anyone | Goal::Watch | Goal::Row(_) => Pairing::Anyone,
        };
        let wishes = Wishes {
            start: self.board.as_deref().map(board).transpose()?.map(Start::Empty),
            clock: clock(self.clock.as_deref())?,
            side: self.side,
            first: None,
        };
        let name = if self.name.trim().is_empty() { Name::default() } else { self.name.parse()? };
        Ok(Join { token: self.token.parse::<Token>()?, name, pairing, wishes })
    }
}

/// The page's user is shown an example, rather than the notation's grammar.
pub(super) fn board(text: &str) -> Result<Rules, String> {
    let most = Rules::MAX_PLAY_SIDE;
    cli::playable_board(text).map_err(|_| {
        format!("that is no board to play on; try 7x7:4, which is 7 by 7 with 4 in a row, with sides up to {most}")
    })
}

pub(super) fn clock(text: Option<&str>) -> Result<Option<TimeControl>, &'static str> {
    let clock = text.filter(|text| !["", "any"].contains(text)).map(str::parse).transpose();
    clock
        .map_err(|_| "that is no clock; try 3+2, which is 3 minutes each and 2 seconds more a move")
}
