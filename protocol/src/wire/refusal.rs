//! Why a request changed nothing.

use serde::{Deserialize, Serialize};

use super::club::TournamentRefusal;
use super::{GameId, Offer};
use crate::board::{MoveError, OpeningError, Rules};

/// Why a request was refused. `Display` gives the cause in words for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refusal {
    /// The move is against the rules.
    #[error(transparent)]
    Move(MoveError),
    /// The other side is to move.
    #[error("it is not your turn")]
    NotYourTurn,
    /// The move was meant for another position.
    #[error("the board changed before that move arrived")]
    Stale,
    /// The request needs a game.
    #[error("you are not in a game yet")]
    NoGame,
    /// The request needs a seat.
    #[error("you are watching, not playing")]
    Watching,
    /// The request needs a live game.
    #[error("the game is over")]
    GameOver,
    /// The request must wait for the end of the game.
    #[error("your game is not over; finish it or resign first")]
    GameNotOver,
    /// The asker has made no move.
    #[error("you have no move to take back")]
    NothingToUndo,
    /// The opponent has made no offer.
    #[error("there is no offer to answer")]
    NoOffer,
    /// This offer of the asker's is still open.
    #[error("you have already asked; your opponent has yet to answer")]
    AlreadyOffered(Offer),
    /// The opponent has left for good.
    #[error("your opponent has left")]
    OpponentLeft,
    /// The opponent is connected.
    #[error("both players are here, so there is no win to claim")]
    NothingToClaim,
    /// The opponent has this many seconds left to return.
    #[error("your opponent still has {0} second{s} to return", s = if *.0 == 1 { "" } else { "s" })]
    TooSoonToClaim(u32),
    /// The token holds no seat.
    #[error("that seat is gone: its game has closed, or the token is wrong")]
    UnknownSeat,
    /// No public game has this number.
    #[error("there is no public game {0}")]
    UnknownGame(GameId),
    /// The board is too big to play on.
    #[error("a board for play has sides of at most {}", Rules::MAX_PLAY_SIDE)]
    BoardTooBig,
    /// The starting position is already finished.
    #[error("that position is already finished")]
    StartFinished,
    /// A stranger would be handed a position that they never chose.
    #[error("a game from a position needs a bot, a room or the hot seat")]
    StartNeedsConsent,
    /// The request goes past a limit.
    #[error(transparent)]
    Limit(Limit),
    /// The server does not offer this.
    #[error("this server does not offer that")]
    Unsupported,
    /// The server has a password. From here on, variants need version 2.
    #[error("this server needs a password; type password and the word")]
    PasswordNeeded,
    /// That is not it.
    #[error("that is not this server's password")]
    WrongPassword,
    /// Nobody else waits under that number.
    #[error("nobody else is waiting under that number now")]
    UnknownSeek,
    /// The opponent hears no offers.
    #[error("your opponent has muted chat and offers")]
    Muted,
    /// The opponent speaks version 1.
    #[error("your opponent's client is too old to be asked that")]
    OpponentTooOld,
    /// The request needs a watcher, a private room, an empty seat and a player to ask.
    #[error("there is no empty seat here that you could be given")]
    NoEmptySeat,
    /// The answer was to another offer than the one that is open. From here on, variants need version 3.
    #[error(
        "the offer has just changed, so nothing was agreed; read the new one, and answer again"
    )]
    OfferChanged,
    /// No player has this code.
    #[error("nobody on this server has that sign-in code; check it, or ask the host for a new one")]
    UnknownCode,
    /// The player has a newer code.
    #[error("that sign-in code has been replaced; sign in with the new one")]
    CodeReplaced,
    /// The request needs a player.
    #[error("you are a guest here, and that is for players")]
    NotAPlayer,
    /// The game would be lost by leaving it.
    #[error("this game cannot wait; finish it or resign")]
    CannotWait,
    /// The game is not this player's, or is no more.
    #[error("that game is not open to you; it may have closed, or you may need to sign in")]
    NotYourGame,
    /// The host lets no new people in.
    #[error("the host has closed the door to newcomers")]
    DoorClosed,
    /// The host has silenced this player.
    #[error("the host has silenced you")]
    Silenced,
    /// The opponent is [elsewhere](super::Presence::Elsewhere).
    #[error("there is no win to claim: this game waits for your opponent")]
    OpponentExcused,
    /// The board is too small for swap2.
    #[error("{}", OpeningError::ShortLine)]
    NoSwap2,
    /// The board has no even start.
    #[error("{}", OpeningError::NoEvenStart(*.0))]
    NoEvenStart(Rules),
    /// Both a position and an opening were asked for.
    #[error("a game starts from a position or with an opening, but not both")]
    TwoStarts,
    /// Swap2 has come to its last pick.
    #[error("pick a side first: take X or take O")]
    MustPick,
    /// No such pick is open.
    #[error("that side is not there to be taken now")]
    NothingToPick,
    /// The game has a rule or an opening that the asker's version cannot show.
    #[error(
        "that game is played with swap2 or an exact line, which your program is too old for; \
        use ttt 0.3 or later, or a browser"
    )]
    TooOld,
    /// The request is about a tournament.
    #[doc(hidden)]
    #[error(transparent)]
    Tournament(TournamentRefusal),
}

/// A limit that a server keeps, with its value there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Limit {
    /// Connections in all.
    #[error("the server is full (limit: {0} connections); try again later")]
    Connections(u32),
    /// Connections from one address.
    #[error("too many connections from your address (limit: {0})")]
    ConnectionsPerAddress(u32),
    /// Seconds to answer the greeting and give any password.
    #[error(
        "nothing arrived in time (limit: {0} seconds to answer the greeting and give any password)"
    )]
    GreetTime(u32),
    /// Bytes in a request or a line.
    #[error("a message was too long (limit: {0} bytes)")]
    MessageSize(u32),
    /// Requests or lines a second.
    #[error("too many messages (limit: {0} a second)")]
    Rate(u32),
    /// Events waiting to be sent.
    #[error("you are not reading fast enough (limit: {0} queued messages)")]
    Queue(u32),
    /// Open rooms.
    #[error("the server has no room for another game (limit: {0} rooms); try again later")]
    Rooms(u32),
    /// Watchers of one game.
    #[error("that game has too many watchers (limit: {0})")]
    Watchers(u32),
    /// Attempts to join or begin a game, a minute.
    #[error("too many attempts to join or begin a game (limit: {0} a minute); wait a moment")]
    Joins(u32),
    /// Chat messages a minute.
    #[error("too much chat (limit: {0} messages a minute); wait a moment")]
    Chat(u32),
    /// Offers a minute that are not granted. From here on, variants need version 2.
    #[error("too many offers (limit: {0} a minute); wait a moment")]
    Offers(u32),
    /// People from one address who wait for anyone.
    #[error("too many from your address are waiting (limit: {0}); play one of them, or use a room")]
    Waiting(u32),
    /// Wrong passwords a minute, from one connection or one address.
    #[error(
        "too many wrong passwords from you or your address (limit: {0} a minute); wait a moment"
    )]
    Passwords(u32),
    /// Games and invitations that one player has going. From here on, variants need version 3.
    #[error("you have too many games going (limit: {0}); finish or cancel one first")]
    Games(u32),
    /// New players a day from one address.
    #[error("too many new players from your address (limit: {0} a day); you are a guest for now")]
    NewPlayers(u32),
    /// Unknown sign-in codes a minute, from one connection or one address.
    #[error("too many wrong sign-in codes (limit: {0} a minute); wait a moment")]
    Codes(u32),
}
