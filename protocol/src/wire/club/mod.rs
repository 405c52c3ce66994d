//! What version 3 says about players: who they are, their games and ratings, and tournaments.
//!
//! These messages travel as JSON. So they can gain fields and kinds without a new wire version: a
//! reader ignores a field that it doesn't know, and reads a kind that it doesn't know as `Unknown`.

mod code;
mod games;
mod ladder;
mod tournament;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Chat, Details, Event, Extras, GameId, Name, Refusal, Request, Role, RoomWord, SeekId,
    TimeControl, Wishes,
};
use crate::board::{Mark, Opening, PerMark, Rules};
pub use code::{PlayerCode, PlayerCodeError};
pub use games::{Outcome, OwnGame, PastGame, PastId, Standing, Tally};
pub use ladder::{Ladder, Rating, Rung};
pub use tournament::{
    Activity, Attendance, BoutRow, Length, LiveBoard, Order, OwnTournament, Pass, Phase, Placing,
    Plan, Report, Results, TournamentId, TournamentRefusal,
};

/// A player's lasting, public number on one server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

/// A player, as others know them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// Their number.
    pub id: PlayerId,
    /// Their name, which no other player on this server has.
    pub name: Name,
}

/// What a player asks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each kind says what its fields are")]
pub enum Errand {
    /// Acts from now on as the player with this code. A code that `is_typed` must be known. Any
    /// other is the device's own, and makes a new player when it is first needed.
    SignIn { code: PlayerCode, is_typed: bool },
    /// Adds a spare code. It replaces the present one once it has been used to sign in, so a lost
    /// answer locks nobody out.
    NewCode { code: PlayerCode },
    /// Changes the player's name. One that is taken gets a number, unless it must be exact.
    Rename { name: Name, is_exact: bool },
    /// Deletes the player.
    Delete,
    /// Steps out of a game or an invitation that waits, and is refused if it would not.
    Later,
    /// Stops waiting, and withdraws any invitation.
    Cancel,
    /// Asks for the player's games.
    Mine,
    /// Returns to one of those. A public game of other people is watched.
    Open { room: GameId },
    /// Asks what a room's word leads to. It takes no seat, but returns to one that is the player's.
    Peek { word: RoomWord },
    /// Lists a game against the bot for watching, or stops listing it.
    Publish { is_listed: bool },
    /// Asks for the newest finished games, or for those before one.
    History { before: Option<PastId> },
    /// The same, to be saved rather than shown.
    Download { before: Option<PastId> },
    /// Asks for one finished game, to go over it.
    Past { game: PastId },
    /// Says that the sender can show every kind of game, and whether an engine will play its seat.
    Greet { is_engine: bool },
    /// Loses the game, since the sender's engine did this rather than move.
    Forfeit { cause: Chat },
    /// Asks for a ladder: by default the busiest board's, in the present season.
    Ladder { board: Option<Rules>, season: Option<u32> },
    /// The same as CSV. Only the page may ask, since it can be longer than a frame.
    LadderSheet { board: Rules, season: u32 },
    /// Goes to a tournament, and follows it until the sender goes anywhere else.
    Attend { pass: Pass, attendance: Attendance },
    /// Takes a break from the tournament, or comes back from one.
    Pause { is_paused: bool },
    /// What its organiser may do.
    Direct { order: Order },
    /// Asks for its standings now.
    Standings,
    /// The same as CSV.
    StandingsSheet,
    /// Asks for its games, or those of one entrant: the newest, or those before a number.
    Results { of: Option<Name>, before: Option<u32> },
    /// Watches the game with this number, or goes over it if it has ended.
    Bout { number: u32 },
    /// One from a later release.
    #[serde(other)]
    Unknown,
}

/// What a player is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each kind says what its fields are")]
pub enum Bulletin {
    /// This code has been accepted. A device keeps it, and signs in with it if it `is_spare`.
    Code { code: PlayerCode, is_spare: bool },
    /// Who the receiver is. A player who has yet to choose a name has a made-up one.
    You { player: Member, is_named: bool },
    /// The `wanted` name is another's, and `free` is not. It `is_given` unless an exact one was asked for.
    NameTaken { wanted: Name, free: Name, is_given: bool },
    /// The receiver could not be made a player, and so plays as a guest.
    StillGuest { cause: Refusal },
    /// The receiver's player has been deleted, and so the receiver is a guest.
    Deleted,
    /// The player's games, most pressing first. It comes again when they change.
    Games { games: Vec<OwnGame>, tournaments: Vec<OwnTournament> },
    /// The receiver is in no room, and waits for nothing.
    Outside,
    /// The receiver's invitation, which waits even while they are away. `Waiting` follows.
    Invited { room: GameId, word: RoomWord, wishes: Wishes, extras: Extras },
    /// Answers a peek.
    Peeked { word: RoomWord, found: Peeked },
    /// Finished games, newest first. `older` asks for the next ones. The newest come with the results.
    History { games: Vec<PastGame>, older: Option<PastId>, results: Option<Vec<Tally>> },
    /// The same, to be saved.
    Download { games: Vec<PastGame>, older: Option<PastId> },
    /// The receiver has left their place, to look at this finished game.
    Past { game: PastGame },
    /// The room's recent chat, oldest first. It follows a table that has any. `has_unread` is whether
    /// the receiver's opponent spoke while they were away.
    Chat { lines: Vec<Spoken>, has_unread: bool },
    /// More about the lobby. It comes just before the lobby itself.
    Lobby(LobbyNotes),
    /// The details of the table that comes next, when they are needed to make sense of it.
    Preface { details: Details },
    /// The player's ratings, the most lately changed first. They come before the lobby.
    Ratings { ratings: Vec<(Rules, Rating)> },
    /// A ladder.
    Ladder(Ladder),
    /// CSV, to be saved.
    Sheet { text: String },
    /// How the tournament stands, and the receiver in it. It comes again when that changes, unless
    /// they are playing. On arrival, a table or `Outside` follows.
    Tournament { report: Arc<Report>, you: Option<Placing>, is_organiser: bool, is_removed: bool },
    /// Its games.
    Results(Results),
    /// The receiver follows it no more.
    Unfollowed,
    /// One from a later release.
    #[serde(other)]
    Unknown,
}

/// What a room's word leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each kind says what its fields are")]
pub enum Peeked {
    /// Someone invites, with these wishes.
    Invitation { name: Name, wishes: Wishes, extras: Extras },
    /// Both seats are taken.
    Game { names: PerMark<Name> },
    /// Nobody is there. The receiver may have played there, in a game that is now `past`.
    Nobody { past: Option<PastId> },
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spoken {
    /// Who said it.
    pub name: Name,
    /// Their part in the present game.
    pub role: Role,
    /// What they said.
    pub text: Chat,
}

/// The facts about the lobby that a [`Lobby`](super::Lobby) has no field for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LobbyNotes {
    /// How many people are connected.
    pub people: usize,
    /// More about each seek.
    pub seeks: Vec<SeekNote>,
    /// The clock and the opening of each game.
    pub games: Vec<(GameId, Option<TimeControl>, Opening)>,
}

/// The facts about a seek that it has no field for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeekNote {
    /// The seek.
    pub id: SeekId,
    /// The mark that whoever takes it gets.
    pub side: Mark,
    /// How its game starts.
    pub opening: Opening,
    /// The seeker's rating on its board, if they have one.
    pub rating: Option<Rating>,
}

impl From<Errand> for Request {
    fn from(errand: Errand) -> Self {
        Self::Club(errand.into())
    }
}

impl From<Bulletin> for Event {
    fn from(bulletin: Bulletin) -> Self {
        Self::Club(bulletin.into())
    }
}

impl Request {
    /// What it asks, if it is a player's request.
    #[doc(hidden)]
    pub fn errand(&self) -> Option<&Errand> {
        if let Self::Club(errand) = self { Some(&errand.0) } else { None }
    }
}

impl Event {
    /// What it tells, if it is news for a player.
    #[doc(hidden)]
    pub fn bulletin(&self) -> Option<&Bulletin> {
        if let Self::Club(bulletin) = self { Some(&bulletin.0) } else { None }
    }
}
