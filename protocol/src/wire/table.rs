//! The whole state of a room, as one participant sees it.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Name, Offer, TimeControl};
use crate::board::{Game, Mark, PerMark, Position, ReplayError};
use crate::{Level, Record};

/// Everything that a participant needs to show a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    /// The number that watchers find it by, or `None` in a private room. Rematches keep it.
    pub id: Option<GameId>,
    /// The receiver's part in it.
    pub role: Role,
    /// Who plays each mark.
    pub players: PerMark<Player>,
    /// How many of their games were drawn.
    pub draws: u32,
    /// The start and the moves.
    pub game: Game,
    /// Rises with every move, undo and rematch, so that it names one position in this room.
    pub step: u32,
    /// The clocks, in a timed game.
    pub clocks: Option<Clocks>,
    /// The open offer, and who made it.
    pub offer: Option<(Mark, Offer)>,
    /// How the game ended, once it has.
    pub ending: Option<Ending>,
}

impl Table {
    /// The game in `record`, in no room and with no clock. Its score is its own result.
    #[doc(hidden)]
    pub fn of_record(record: &Record, role: Role) -> Result<Self, ReplayError> {
        let game = record.game()?;
        let ending = Ending::on_board(game.position()).or_else(|| record.ending());
        let counted = ending.filter(|ending| ending.reason != Reason::CalledOff);
        let score_of = |winner| u32::from(counted.is_some_and(|ending| ending.winner == winner));
        let players = PerMark::from_fn(|mark| Player {
            name: record.name(mark),
            bot: None,
            wins: score_of(Some(mark)),
            presence: Presence::Here,
        });
        let (draws, step) = (score_of(None), game.moves().len() as u32);
        Ok(Self { id: None, role, players, draws, game, step, clocks: None, offer: None, ending })
    }

    /// The side that is to move, or `None` once the game is over.
    pub fn to_move(&self) -> Option<Mark> {
        let position = self.game.position();
        (self.ending.is_none() && !position.is_finished()).then(|| position.turn())
    }

    /// Whether the receiver is to move.
    pub fn wants_move(&self) -> bool {
        self.to_move().is_some_and(|mark| self.role.plays(mark))
    }

    /// The receiver's opponent; none for a watcher or in hot seat.
    pub fn opponent(&self) -> Option<&Player> {
        match self.role {
            Role::Player(mark) => Some(&self.players[mark.other()]),
            Role::Both | Role::Watcher => None,
        }
    }

    /// Whether the receiver plays the bot or both sides, so that help would cheat nobody.
    pub fn is_practice(&self) -> bool {
        self.role == Role::Both || self.opponent().is_some_and(|opponent| opponent.bot.is_some())
    }

    /// The terms of the clock, in a timed game.
    #[doc(hidden)]
    pub fn time_control(&self) -> Option<TimeControl> {
        self.clocks.map(|clocks| clocks.control)
    }

    /// A side whose player has lost the connection, and may yet return.
    pub fn missing(&self) -> Option<Mark> {
        let is_missing = |&mark: &Mark| {
            matches!(self.players[mark].presence, Presence::Away(_) | Presence::Absent)
        };
        Mark::ALL.into_iter().find(is_missing)
    }

    /// The offer that awaits the receiver's answer.
    pub fn offer_received(&self) -> Option<Offer> {
        self.offer.filter(|&(by, _)| self.role == Role::Player(by.other())).map(|(_, offer)| offer)
    }

    /// Whether the receiver may claim the win now.
    pub fn can_claim(&self) -> bool {
        self.ending.is_none()
            && self.opponent().is_some_and(|player| player.presence == Presence::Absent)
    }

    /// Whether the game is over, and the receiver has someone to play again.
    pub fn can_rematch(&self) -> bool {
        let is_left = self.opponent().is_some_and(|player| player.presence == Presence::Left);
        self.ending.is_some() && self.role != Role::Watcher && !is_left
    }

    /// The game as it is saved.
    pub fn record(&self) -> Record {
        Record::new(&self.game, self.players.x.name.as_str(), self.players.o.name.as_str())
            .played_with(self.time_control(), |mark| self.players[mark].bot.is_some())
            .with_ending(self.ending)
    }
}

/// The number of a public game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub u64);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Someone's part in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Plays this mark.
    Player(Mark),
    /// Plays both marks, in hot seat.
    Both,
    /// Plays neither.
    Watcher,
}

impl Role {
    /// Whether this role moves for `mark`.
    pub fn plays(self, mark: Mark) -> bool {
        self == Self::Both || self == Self::Player(mark)
    }

    /// The mark of someone who plays only one.
    #[doc(hidden)]
    pub fn mark(self) -> Option<Mark> {
        if let Self::Player(mark) = self { Some(mark) } else { None }
    }

    /// The same person's role once the players have traded marks.
    #[doc(hidden)]
    #[must_use]
    pub fn traded(self) -> Self {
        self.mark().map_or(self, |mark| Self::Player(mark.other()))
    }
}

/// Whoever has one of the two seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// Their name, which need not be unique.
    pub name: Name,
    /// The level, if this is the server's bot.
    pub bot: Option<Level>,
    /// How many games they have won in this room.
    pub wins: u32,
    /// Whether they are connected.
    pub presence: Presence,
}

/// Whether a player is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Presence {
    /// They are.
    Here,
    /// They lost the connection, and have this long left to return.
    Away(Duration),
    /// The grace is over: they may still return, but the opponent may claim the win.
    Absent,
    /// They left for good.
    Left,
    /// They are not connected, and nothing is held against them for it. It needs version 3.
    Elsewhere,
}

/// Both clocks, as they stood when the message was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks {
    /// What each side began with, and gains with each move.
    pub control: TimeControl,
    /// What each side has left.
    pub left: PerMark<Duration>,
    /// Whose time is running.
    pub running: Option<Mark>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// The winner, or `None` for a draw.
    pub winner: Option<Mark>,
    /// Why.
    pub reason: Reason,
}

impl Ending {
    /// How the board has ended the game, if it has.
    #[doc(hidden)]
    pub fn on_board(position: &Position) -> Option<Self> {
        let winner = position.winner();
        let reason = if winner.is_some() { Reason::Line } else { Reason::FullBoard };
        position.is_finished().then_some(Self { winner, reason })
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    /// The winner made a line.
    Line,
    /// The board filled up.
    FullBoard,
    /// The players agreed to a draw.
    Agreement,
    /// The loser resigned.
    Resignation,
    /// The loser left.
    Departure,
    /// The loser's clock ran out.
    Time,
    /// The loser lost the connection, and the winner claimed.
    Absence,
    /// The loser is a bot that gave no legal move.
    Forfeit,
    /// Someone never moved, so the game counts for nobody, and not as a draw. It needs version 3.
    CalledOff,
    /// A tournament's organiser removed the loser. Like a tournament, it needs version 3.
    Removal,
}

impl Reason {
    /// The `reason` of a game record.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::FullBoard => "full board",
            Self::Agreement => "agreement",
            Self::Resignation => "resignation",
            Self::Departure => "departure",
            Self::Time => "time",
            Self::Absence => "absence",
            Self::Forfeit => "forfeit",
            Self::CalledOff => "called off",
            Self::Removal => "removal",
        }
    }
}
