//! A player's games: those that go on, and those that are finished.

use serde::{Deserialize, Serialize};

use crate::Record;
use crate::board::{Mark, Rules};
use crate::wire::{Ending, GameId, Name, Reason, Role, Table, TimeControl};

/// One of "your games".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnGame {
    /// The number to open it by.
    pub room: GameId,
    /// `None` for an invitation.
    pub opponent: Option<Name>,
    /// Its board, or that of a rematch which has been proposed.
    pub rules: Rules,
    /// Likewise its clock.
    pub clock: Option<TimeControl>,
    /// The player's mark.
    pub side: Mark,
    /// What it waits for.
    pub standing: Standing,
    /// How many more days it waits, if it does.
    pub days_left: Option<u32>,
}

/// How one of a player's games stands, most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// The player is to move.
    YourTurn,
    /// The opponent is at the board, and the clocks wait until the player is too.
    Awaited,
    /// The opponent has offered a draw, or asks for an undo.
    Asked,
    /// The opponent wants a rematch.
    Challenged,
    /// The opponent said something while the player was away.
    Unread,
    /// It ended while the player was away.
    Ended(Outcome),
    /// The opponent is to move, or to answer.
    TheirTurn,
    /// The player has asked for a rematch.
    Challenging,
    /// Nobody has taken the invitation yet.
    Invitation,
}

impl Standing {
    /// Whether there is something for the player to do or see.
    pub fn is_pressing(self) -> bool {
        self < Self::TheirTurn
    }
}

/// What a game came to, for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Outcome {
    /// They won.
    Won,
    /// Neither did.
    Drawn,
    /// They lost.
    Lost,
    /// Someone never moved, so it counts for nobody.
    CalledOff,
    /// Its room closed before it was finished.
    Closed,
}

impl Outcome {
    /// For the player of `mark`, in a game that will change no more.
    pub fn of(ending: Option<Ending>, mark: Mark) -> Self {
        match ending {
            None => Self::Closed,
            Some(Ending { reason: Reason::CalledOff, .. }) => Self::CalledOff,
            Some(Ending { winner: None, .. }) => Self::Drawn,
            Some(Ending { winner, .. }) if winner == Some(mark) => Self::Won,
            Some(_) => Self::Lost,
        }
    }
}

/// The number of a finished game on its server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastId(pub u64);

/// A game in a player's history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastGame {
    /// Its number.
    pub id: PastId,
    /// The player's mark.
    pub you: Mark,
    /// Whether it is other people's game, from a tournament. Then `you` means nothing.
    pub is_anothers: bool,
    /// The game.
    pub record: Record,
}

impl PastGame {
    /// What it came to.
    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.record.ending(), self.you)
    }

    /// The name on one side.
    pub fn name(&self, mark: Mark) -> Name {
        self.record.name(mark)
    }

    /// The game as a table. `None` if its moves are illegal.
    pub(crate) fn table(&self) -> Option<Table> {
        let role = if self.is_anothers { Role::Watcher } else { Role::Player(self.you) };
        Table::of_record(&self.record, role).ok()
    }
}

/// A player's results on one board against one opponent, who may be a level of the bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// The board.
    pub rules: Rules,
    /// The opponent. All guests count as one.
    pub opponent: Name,
    /// Games won.
    pub won: u32,
    /// Games drawn.
    pub drawn: u32,
    /// Games lost.
    pub lost: u32,
}
