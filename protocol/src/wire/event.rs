//! What a server tells.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::club::Bulletin;
use super::{
    Chat, Clocks, Details, Directions, Ending, GameId, Json, Limit, Lobby, Name, Offer, Presence,
    Refusal, Role, SeekId, Table, TimeControl,
};
use crate::board::{Cell, Mark, PerMark, Rules};

/// A message from a server. [`View`](crate::View) folds these into the state that they describe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// Answers a ping.
    Pong(u32),
    /// There is no game yet.
    Waiting(Wait),
    /// A game begins, or a watcher joins one.
    Started(Box<Table>),
    /// A player is back in their seat.
    Resumed(Box<Table>),
    /// The side to move has played this cell. The step rises by one, and any offer lapses.
    Moved(Cell),
    /// Only this many moves stand. The step rises by one, and the offer is spent.
    Undone(u16),
    /// The game is over. The score counts it, and any offer lapses.
    Ended(Ending),
    /// The clocks, sent just before whatever changed them.
    Clocks(Clocks),
    /// This side is short of time.
    LowTime(Mark),
    /// This side makes an offer, which replaces any other.
    Offered(Mark, Offer),
    /// This side turns an offer down.
    Declined(Mark, Offer),
    /// This side's player has come or gone. Leaving for good ends any offer, and being absent
    /// ends their own.
    Presence(Mark, Presence),
    /// Someone in the room speaks.
    Said(Name, Role, Chat),
    /// The newest public games.
    Games(Vec<Listing>),
    /// The game that follows differs from this player's wishes.
    Overruled(Overruled),
    /// A request changed nothing.
    Refused(Refusal),
    /// The room has closed. The connection stays open.
    RoomClosed,
    /// The server is about to close the connection.
    Goodbye(Goodbye),

    /// How a friend can reach this server. From here on, variants need version 2.
    Directions(Box<Directions>),
    /// The password is right, or none is needed.
    Admitted,
    /// The lobby, and the receiver's own seek if it may be there.
    Lobby(Arc<Lobby>, Option<SeekId>),
    /// This side has this long left to move. At zero the opponent may claim the win, until it moves.
    Idle(Mark, Duration),
    /// Whether the receiver has muted the others. If so, this follows each table too.
    Muted(bool),
    /// The server's host speaks to everyone.
    Notice(Chat),
    /// The terms of an open [`Offer::Proposal`]. This follows each event that tells of one.
    Proposed(Rules, Option<TimeControl>),

    /// More about the room. It follows each table, and comes again when they change.
    /// From here on, variants need version 3.
    #[doc(hidden)]
    Details(Json<Details>),
    /// News for a player.
    #[doc(hidden)]
    Club(Json<Bulletin>),
    /// Whoever was to pick a side in swap2 plays this mark from now on, so the two may have traded.
    /// The step rises by one, and any offer lapses.
    Took(Mark),
}

/// What someone is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Wait {
    /// Any opponent.
    Opponent,
    /// Someone with the room's word.
    Friend,
    /// A game to watch.
    Game,
}

/// A public game in progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// The number to watch it by.
    pub id: GameId,
    /// Its board.
    pub rules: Rules,
    /// Its players.
    pub names: PerMark<Name>,
    /// How many moves have been played.
    pub moves: u16,
}

/// A wish that gave way to the earlier arrival's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Overruled {
    /// The board.
    Board,
    /// The clock.
    Clock,
    /// The player's mark.
    Side,
    /// Who moves first.
    First,
}

/// Why a server closes a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goodbye {
    /// The server is stopping. Seats are kept for when it returns.
    #[error("the server is stopping")]
    Stopping,
    /// Another connection has resumed this seat, so this one should not try to.
    #[error("this seat was resumed from another connection")]
    Replaced,
    /// The peer sent something that is no message.
    #[error("the server could not read what it was sent")]
    Malformed,
    /// The peer went past a limit.
    #[error(transparent)]
    Limit(Limit),
    /// The host has put this peer out. From here on, variants need version 2.
    #[error("the host has removed you")]
    Removed,
    /// The host has banned this address, for this many more minutes.
    #[error("the host has banned your address (minutes left: {0})")]
    Banned(u32),
    /// The player's code has been replaced, or the player deleted. From here on, variants need version 3.
    #[error("this device has been signed out")]
    SignedOut,
    /// The host keeps this player out.
    #[error("the host has suspended you")]
    Suspended,
}
