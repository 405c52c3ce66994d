//! What the hall keeps outside its memory: players, idle games and history.
//!
//! Every question here reads a bounded part of an index, so none takes longer as the history grows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ttt_protocol::Record;
use ttt_protocol::board::{Mark, Rules};
use ttt_protocol::wire::club::{
    Outcome, OwnTournament, PastGame, PastId, PlayerId, Rung, Tally, TournamentId,
};
use ttt_protocol::wire::{Extras, GameId, Name, RoomWord, Wishes};

use super::ratings::Skill;
use super::tournament::SavedTournament;
use super::{Change, SavedRoom, SecretHash};

/// Unix time, in seconds. What lasts for days goes by the calendar, and so outlives a restart.
pub(crate) type Date = i64;
pub(crate) const DAY: Date = 24 * 60 * 60;

/// The players in a room's seats, each with the hash of the token that asked for the seat.
pub(crate) type Tickets = BTreeMap<PlayerId, Option<SecretHash>>;

/// The store, as the hall sees it during one turn. A change shows in the very next answer.
pub(crate) trait Records {
    fn date(&self) -> Date;
    fn write(&self, change: &Change);

    fn player(&self, id: PlayerId) -> Option<Profile>;
    /// A number that no player has ever had.
    fn next_player(&self) -> PlayerId;
    fn code(&self, code: SecretHash) -> Option<(PlayerId, CodeState)>;
    /// The player whose name has this [key](super::name_keys).
    fn owner_of(&self, key: &str) -> Option<PlayerId>;
    /// Some of the players with a key that starts so. For no text, those whom the host has restricted.
    fn find_players(&self, start: &str) -> Vec<Profile>;
    fn is_on(&self, switch: Switch) -> bool;

    /// The rooms and invitations that make up "your games", and any finished room still in memory.
    fn rooms_of(&self, player: PlayerId) -> Vec<GameId>;
    /// Whether the player has a seat in this room, or made this invitation.
    fn has_seat(&self, player: PlayerId, room: GameId) -> bool;
    fn room_with_ticket(&self, player: PlayerId, ticket: SecretHash) -> Option<GameId>;
    /// A room that is not in memory, and when it closes.
    fn shelved(&self, key: RoomKey) -> Option<(SavedRoom, Date)>;
    fn invitation(&self, key: RoomKey) -> Option<Invitation>;
    /// A few of the things whose time is up.
    fn due(&self) -> Vec<Due>;

    /// The room in which the player played one of their finished games.
    fn room_of(&self, player: PlayerId, game: PastId) -> Option<GameId>;
    /// The player's finished games, newest first: at most `count`, and no more than fit a message.
    fn history(&self, player: PlayerId, before: Option<PastId>, count: u32) -> Vec<PastGame>;
    /// The last of them that was played in this room, unless hundreds have come since.
    fn last_played(&self, player: PlayerId, key: RoomKey) -> Option<PastId>;
    /// Those that ended while the player was away, each with its room.
    fn unseen(&self, player: PlayerId) -> Vec<(GameId, PastId)>;
    fn tallies(&self, player: PlayerId) -> Vec<Tally>;
    /// The game that was archived last.
    fn last_game(&self) -> Option<PastId>;
    fn game(&self, id: PastId) -> Option<Record>;

    /// The present season, counted from 1.
    fn season(&self) -> u32;
    fn skill(&self, player: PlayerId, rules: Rules) -> Option<Skill>;
    /// Those that changed last, in the present season.
    fn skills(&self, player: PlayerId) -> Vec<(Rules, Skill)>;
    /// Those that most players have joined come first.
    fn rated_boards(&self, season: u32) -> Vec<Rules>;
    /// The top of a ladder.
    fn rungs(&self, rules: Rules, season: u32, most: usize) -> Vec<Rung>;
    fn rung(&self, player: PlayerId, rules: Rules, season: u32) -> Option<Rung>;

    /// A number that no tournament has had.
    fn next_tournament(&self) -> TournamentId;
    fn unfinished_tournaments(&self) -> Vec<TournamentId>;
    fn newest_tournament(&self, word: SecretHash) -> Option<TournamentId>;
    fn tournament(&self, id: TournamentId) -> Option<SavedTournament>;
    /// The last few that the player has entered or made, newest first.
    fn tournaments_of(&self, player: PlayerId) -> Vec<OwnTournament>;
}

/// Something that the host turns on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Switch {
    /// No newcomer gets in.
    ClosedDoor,
    /// Nobody else makes a tournament.
    HostOrganises,
}

/// All that is known of a player, apart from their games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Profile {
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    /// Whether they chose that name.
    pub(crate) is_named: bool,
    pub(crate) is_silenced: bool,
    pub(crate) is_suspended: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CodeState {
    Current,
    /// It becomes current when it is first used.
    Spare,
    /// It has been replaced. It is kept so that a device that still has it can be told so.
    Retired,
}

/// A way to find a room, or the invitation that is to become one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RoomKey {
    Number(GameId),
    Word(SecretHash),
}

/// A player's seat at a game that has yet to find its second player. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Invitation {
    /// The number that its room will have.
    pub(crate) room: GameId,
    pub(crate) maker: PlayerId,
    /// It is kept as it is, so that the maker can be shown the link again.
    pub(crate) word: RoomWord,
    pub(crate) wishes: Wishes,
    pub(crate) extras: Extras,
    pub(crate) closes: Date,
}

/// Something whose time is up.
pub(crate) enum Due {
    Room(GameId),
    Invitation(GameId),
    /// One who has never finished a game, or whose deletion is under way.
    Player(PlayerId),
}

/// A player's part in the game that has just been archived.
#[derive(Debug)]
pub(crate) struct Part {
    pub(crate) player: PlayerId,
    pub(crate) side: Mark,
    pub(crate) room: GameId,
    pub(crate) word: Option<SecretHash>,
    pub(crate) rules: Rules,
    pub(crate) rival: Rival,
    pub(crate) outcome: Outcome,
    /// Whether it is shown in their history. If not, it is noted only so that it can be erased.
    pub(crate) is_listed: bool,
    /// Whether they were away, and so have yet to learn of it.
    pub(crate) is_unseen: bool,
}

/// Whom a player's results are counted against.
#[derive(Debug)]
pub(crate) enum Rival {
    Player(PlayerId),
    /// A level of the bot, or all guests together.
    Named(Name),
}
