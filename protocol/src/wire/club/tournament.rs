//! What is asked and told about a tournament.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::{Cell, Opening, PerMark, Position, Rules};
use crate::wire::{Name, Refusal, RoomWord, TimeControl, Token};
use crate::{GameResult, Level};

/// The number of a tournament on its server. Its word may be used again once it is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TournamentId(pub u64);

/// What someone shows to be let in to a tournament, and to be known there again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass {
    /// The tournament's word.
    pub word: RoomWord,
    /// What a guest is known by.
    pub token: Token,
    /// The key from the host's page, whose holder may organise any tournament.
    pub host_key: Option<Token>,
}

/// What someone comes to a tournament for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attendance {
    /// To make it, or to return to the one that they made.
    Organise(Plan),
    /// To play under this name. Someone who has entered already returns, and ends any break.
    Enter(Name),
    /// To be whatever they were there before, or else to look on.
    Return,
    /// Only to look on, even if they have entered. It is for a projector.
    Show,
}

/// What an organiser chooses. It is stored as JSON too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// Its name.
    pub title: Name,
    /// The board of every game.
    pub rules: Rules,
    /// Their clock. With none, each move has a limit.
    pub clock: Option<TimeControl>,
    /// Their opening.
    pub opening: Opening,
    /// Its kind, and how long it lasts.
    pub length: Length,
    /// It starts by itself once this many have entered.
    pub starts_with: Option<u32>,
}

/// How long a tournament lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Length {
    /// Whoever is free is paired, for this many seconds.
    Timed(u32),
    /// All play all, until each pair has met this many times with each mark.
    Cycles(u32),
}

impl Length {
    /// Twenty minutes, which leaves half a lesson.
    pub const USUAL: Self = Self::Timed(20 * 60);
    /// The longest timed tournament.
    pub const MOST_MINUTES: u32 = 24 * 60;
    /// The longest all-play-all.
    pub const MOST_CYCLES: u32 = 100;

    /// How many may enter.
    pub const fn most_entrants(self) -> u32 {
        match self {
            Self::Timed(_) => 1000,
            Self::Cycles(_) => 50,
        }
    }
}

impl Plan {
    /// A plan for children: twenty minutes of quick games with no clock, named after `word`.
    pub fn usual(word: &RoomWord) -> Self {
        let start = String::from_iter(word.to_string().chars().take(Name::MAX));
        Self {
            title: start.parse().unwrap_or_default(),
            rules: Rules::QUICK,
            clock: None,
            opening: Opening::Even,
            length: Length::USUAL,
            starts_with: None,
        }
    }

    /// This plan on another board or opening. Another board has no opening unless one is given.
    #[must_use]
    pub fn on(self, rules: Option<Rules>, opening: Option<Opening>) -> Self {
        let kept = if rules.is_none() { self.opening } else { Opening::None };
        Self { rules: rules.unwrap_or(self.rules), opening: opening.unwrap_or(kept), ..self }
    }

    /// Refuses a length, or a number of entrants to wait for, that is out of range.
    pub fn check(&self) -> Result<(), TournamentRefusal> {
        let most = self.length.most_entrants();
        match self.length {
            Length::Timed(seconds) if seconds == 0 || seconds > 60 * Length::MOST_MINUTES => {
                Err(TournamentRefusal::Length)
            }
            Length::Cycles(cycles) if cycles == 0 || cycles > Length::MOST_CYCLES => {
                Err(TournamentRefusal::Length)
            }
            _ if self.starts_with.is_some_and(|count| count < 2) => Err(TournamentRefusal::TooFew),
            _ if self.starts_with > Some(most) => Err(TournamentRefusal::Full(most)),
            _ => Ok(()),
        }
    }
}

/// What an organiser does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Order {
    /// Starts it, or goes on after a pause.
    Start,
    /// Stops its time and its pairing. The games that have begun go on.
    Hold,
    /// Ends it now. The games that have begun are called off.
    Stop,
    /// Gives a timed tournament more time.
    AddMinutes(u32),
    /// Enters one of the server's bots, as a yardstick.
    AddBot(#[cfg_attr(test, ts(type = "string"))] Level),
    /// Takes an entrant out, and their name off the results. Their games still count for their opponents.
    Remove(#[cfg_attr(test, ts(type = "string"))] Name),
    /// Undoes that.
    Readmit(#[cfg_attr(test, ts(type = "string"))] Name),
    /// Counts the game with this number as that result, or with none voids it.
    Correct(u32, #[cfg_attr(test, ts(type = r#"Mark | "draw" | null"#))] Option<GameResult>),
}

/// How far a tournament has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Phase {
    /// It takes entries, and has yet to start.
    Open,
    /// Games are being paired.
    Running,
    /// The organiser has paused it.
    Held,
    /// Its time is up, and its last games go on.
    Finishing,
    /// It has ended.
    Over,
}

/// How a tournament stands. All who follow it are told the same one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Its word.
    pub word: RoomWord,
    /// What was chosen for it.
    pub plan: Plan,
    /// How far it has come.
    pub phase: Phase,
    /// Its time, or in an all-play-all how long it still waits for someone who is missing.
    pub time_left: Option<Duration>,
    /// How many are in it.
    pub entrants: usize,
    /// How many games have ended.
    pub played: usize,
    /// How many an all-play-all has in all.
    pub planned: Option<usize>,
    /// The leaders, best first.
    pub standings: Vec<Placing>,
    /// A few of the games that go on, the leaders' first.
    pub boards: Vec<LiveBoard>,
    /// Those who were last taken out. Only the organiser is told them.
    pub removed: Vec<Name>,
}

/// One entrant in the standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Placing {
    /// From 1. Those who are level in everything share one.
    pub rank: u32,
    /// No other entrant has it.
    pub name: Name,
    pub is_bot: bool,
    pub activity: Activity,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    /// The Sonneborn-Berger score, in quarters of a point.
    pub tie_break: u64,
}

impl Placing {
    /// A win is 1 point, and a draw a half.
    pub fn points(&self) -> f64 {
        f64::from(self.won) + f64::from(self.drawn) / 2.0
    }

    /// The games that count.
    pub fn played(&self) -> u64 {
        [self.won, self.drawn, self.lost].map(u64::from).iter().sum()
    }
}

/// What an entrant is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// They wait for their next game.
    Ready,
    /// They are in one.
    Playing,
    /// They have asked for a break.
    Paused,
    /// They were put on one, since they lost their last game by not being there.
    Missed,
    /// They are not connected.
    Away,
}

/// A game that goes on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct LiveBoard {
    pub number: u32,
    pub names: PerMark<Name>,
    pub position: Position,
    pub last_move: Option<Cell>,
}

/// A tournament's games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    /// The entrant whose games they are, if not everyone's.
    pub of: Option<Name>,
    /// Newest first.
    pub games: Vec<BoutRow>,
    /// What asks for older ones, if there are any.
    pub older: Option<u32>,
    /// The leaders, each with the half points that they took from each of the others, if they met.
    pub cross: Vec<(Name, Vec<Option<u32>>)>,
}

/// One game of a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoutRow {
    /// From 1, in the order in which they began.
    pub number: u32,
    /// Who played each mark.
    pub names: PerMark<Name>,
    /// Whether it goes on.
    pub is_live: bool,
    /// What it counts as, if anything.
    pub result: Option<GameResult>,
    /// Whether the loser was not there, or their engine failed.
    pub is_forfeit: bool,
    /// Whether the result is the organiser's ruling, rather than how it ended.
    pub is_corrected: bool,
}

/// A tournament that a player has entered or made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct OwnTournament {
    pub id: TournamentId,
    pub word: RoomWord,
    pub plan: Plan,
    pub phase: Phase,
}

/// Why a request about a tournament was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each has its cause in words")]
pub enum TournamentRefusal {
    #[error("no tournament here has that word; check it with the organiser")]
    Unknown,
    #[error("someone else's tournament has that word now; choose another")]
    WordTaken,
    #[error("only the host makes tournaments on this server")]
    HostOnly,
    #[error("the server has too many tournaments going (limit: {0}); try again later")]
    TooMany(u32),
    #[error("you or your address have too many tournaments going (limit: {0}); end one first")]
    TooManyOwn(u32),
    #[error(
        "a tournament lasts up to {} minutes, or 1 to {} cycles",
        Length::MOST_MINUTES,
        Length::MOST_CYCLES
    )]
    Length,
    #[error("this kind of tournament has room for {0} entrants, and no more")]
    Full(u32),
    #[error("a tournament needs at least 2 entrants")]
    TooFew,
    #[error("you are not at a tournament; type tournament and its word")]
    NotAttending,
    #[error("you have not entered this tournament")]
    NotEntered,
    #[error("the organiser has taken you out of this tournament")]
    Removed,
    #[error("only the organiser can do that")]
    NotOrganiser,
    #[error("the tournament is over")]
    Over,
    #[error("the tournament has started already")]
    Started,
    #[error("the tournament is not running")]
    NotRunning,
    #[error("an all-play-all has no time to add to")]
    Untimed,
    #[error("no entrant has that name")]
    UnknownEntrant,
    #[error("that bot has entered already")]
    SameBot,
    #[error("the tournament has no game with that number")]
    UnknownGame,
    #[error("that game has not ended yet")]
    Unfinished,
    #[error("there are no undos in a tournament")]
    NoUndo,
    #[error("these standings are too long to send; use the page, or ttt-server --standings")]
    SheetTooLong,
}

impl From<TournamentRefusal> for Refusal {
    fn from(refusal: TournamentRefusal) -> Self {
        Self::Tournament(refusal)
    }
}
