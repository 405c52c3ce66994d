//! What the page sends. Whatever a person typed comes as text, so that a slip gets a clear error.

use std::error::Error;

use serde::{Deserialize, Serialize};
use ttt_protocol::Level;
use ttt_protocol::board::{Cell, Mark, Opening, Rules, RulesError};
use ttt_protocol::scene::Choice;
use ttt_protocol::study::Step;
use ttt_protocol::wire::club::{Attendance, Length, Order, Pass, PastId, Plan};
use ttt_protocol::wire::{
    Extras, GameId, Join, Name, Pairing, Request, RoomWord, Start, TimeControl, Token, Wishes,
    WordsError,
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
    /// Tries these moves from the game's start, as after a reload.
    Line(#[cfg_attr(test, ts(type = "string[]"))] Vec<Cell>),
    /// The progress at puzzles that the page has kept.
    Progress(#[cfg_attr(test, ts(type = "object"))] serde_json::Value),
    /// Shows an empty board of this kind, to set a position up on.
    SetUp(String),
    /// Shows a position or a game, as a file or a link has it. A long one comes in parts.
    Read {
        bytes: Vec<u8>,
        is_last: bool,
    },
    /// Asks for the game as SGF.
    SaveSgf,
    Rematch {
        board: String,
        clock: Option<String>,
        #[cfg_attr(test, ts(type = "Opening"))]
        opening: Opening,
    },
    /// Goes to a tournament, or makes one.
    Tournament(Box<TournamentVisit>),
    /// What its organiser does, beyond the scene's choices.
    Direct(#[cfg_attr(test, ts(type = "Order"))] Order),
    /// Asks for its games, or one entrant's: the newest, or those before a number.
    Results {
        of: Option<String>,
        before: Option<u32>,
    },
    /// Asks for its standings as CSV.
    StandingsSheet,
    /// Asks for a ladder: by default the busiest board's, in the present season.
    Ladder {
        board: Option<String>,
        season: Option<u32>,
    },
    /// Asks for one as CSV.
    LadderSheet {
        board: String,
        season: u32,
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
    #[cfg_attr(test, ts(type = "Opening", optional))]
    opening: Option<Opening>,
    /// Whether an invitation is to a rated game.
    is_rated: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct TournamentVisit {
    /// As for a new game. The page keeps it, since a guest is known by nothing else.
    token: String,
    /// A new tournament that has none is given one.
    word: Option<String>,
    /// The key in a link from the host's page.
    host_key: Option<String>,
    purpose: Purpose,
}

/// What a page comes to a tournament for.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Purpose {
    /// To be whatever it was there before, or else to look on.
    Return,
    /// Only to look on, as a projector.
    Show,
    /// To play. The name is used unless the player has chosen one already.
    Enter(String),
    /// To make it. With no cycles it is timed.
    Organise {
        title: String,
        board: String,
        clock: Option<String>,
        #[cfg_attr(test, ts(type = "Opening"))]
        opening: Opening,
        minutes: u32,
        cycles: Option<u32>,
    },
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
    #[serde(default)]
    pub(super) extras: Extras,
    pub(super) host_key: Option<Token>,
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
        Ok(Join { token: self.token.parse::<Token>()?, name: name(&self.name)?, pairing, wishes })
    }

    pub(super) fn extras(&self) -> Extras {
        Extras {
            opening: self.opening.unwrap_or_default(),
            is_rated: self.is_rated.unwrap_or_default(),
        }
    }
}

impl TournamentVisit {
    pub(super) fn read(self) -> Result<(Pass, Attendance), Box<dyn Error>> {
        let word = self.word.map_or_else(|| Ok(RoomWord::short()), |word| word.parse())?;
        let attendance = match self.purpose {
            Purpose::Return => Attendance::Return,
            Purpose::Show => Attendance::Show,
            Purpose::Enter(text) => Attendance::Enter(name(&text)?),
            Purpose::Organise { title, board: spec, clock: control, opening, minutes, cycles } => {
                let usual = Plan::usual(&word).on(Some(board(&spec)?), Some(opening));
                Attendance::Organise(Plan {
                    title: if title.trim().is_empty() {
                        usual.title.clone()
                    } else {
                        title.parse()?
                    },
                    clock: clock(control.as_deref())?,
                    length: cycles
                        .map_or(Length::Timed(minutes.saturating_mul(60)), Length::Cycles),
                    ..usual
                })
            }
        };
        // A key that makes no sense opens nothing.
        let host_key = self.host_key.and_then(|key| key.parse().ok());
        Ok((Pass { word, token: self.token.parse()?, host_key }, attendance))
    }
}

fn name(text: &str) -> Result<Name, WordsError> {
    if text.trim().is_empty() { Ok(Name::default()) } else { text.parse() }
}

/// The page's user is shown an example, rather than the notation's grammar.
pub(super) fn board(text: &str) -> Result<Rules, String> {
    let most = Rules::MAX_PLAY_SIDE;
    if let Err(cause @ RulesError::OtherGame(_)) = text.parse::<Rules>() {
        return Err(cause.to_string());
    }
    cli::playable_board(text).map_err(|_| {
        format!("that is no board to play on; try 7x7:4, which is 7 by 7 with 4 in a row, with sides up to {most}")
    })
}

pub(super) fn clock(text: Option<&str>) -> Result<Option<TimeControl>, &'static str> {
    let clock = text.filter(|text| !["", "any"].contains(text)).map(str::parse).transpose();
    clock
        .map_err(|_| "that is no clock; try 3+2, which is 3 minutes each and 2 seconds more a move")
}
