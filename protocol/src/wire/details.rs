//! What version 3 tells of a room beyond its table. It travels as JSON, so it can gain fields.

use serde::{Deserialize, Serialize};

use super::club::{Member, Rating};
use super::{GameId, RoomWord, is_default};
use crate::board::{Game, Mark, Opening, PerMark, Swap2};

/// The facts about a room that a [`Table`](super::Table) has no field for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The room's number, by which a player [opens](super::club::Errand::Open) it again.
    pub room: Option<GameId>,
    /// How many games the room had before this one.
    pub rematches: u32,
    /// Who has each seat, unless that is a guest or the bot.
    pub players: PerMark<Option<Member>>,
    /// Whether the game waits for its players, so that leaving it costs nothing.
    pub waits: bool,
    /// Whether it is a player's game against the bot, which they have not listed for watching.
    #[serde(skip_serializing_if = "is_default")]
    pub is_unlisted: bool,
    /// How many watch a game that has a player in it. Their chat reaches the players when it ends.
    #[serde(skip_serializing_if = "is_default")]
    pub watchers: usize,
    /// Which players have silenced chat and offers.
    #[serde(skip_serializing_if = "is_default")]
    pub mutes: PerMark<bool>,
    /// Which players the clocks wait for, until they say that they have [seen](super::Request::Seen) the board.
    #[serde(skip_serializing_if = "is_default")]
    pub awaited: PerMark<bool>,
    /// Which seats an outside engine plays, or in a tournament the server's bot.
    #[serde(skip_serializing_if = "is_default")]
    pub programs: PerMark<bool>,
    /// How the game starts, and how far that has come.
    #[serde(skip_serializing_if = "is_default")]
    pub opening: OpeningState,
    /// The opening of the rematch that is proposed, if one is.
    #[serde(skip_serializing_if = "is_default")]
    pub proposed_opening: Opening,
    /// The players' ratings, if the game is rated.
    #[serde(skip_serializing_if = "is_default")]
    pub ratings: Option<PerMark<Rating>>,
    /// The word of the tournament that the game is part of.
    #[serde(skip_serializing_if = "is_default")]
    pub tournament: Option<RoomWord>,
}

impl Details {
    /// How long a game waits after its last move.
    pub const DAYS_FOR_A_GAME: u32 = 30;
    /// How long an invitation waits, or a finished game for its rematch.
    pub const DAYS_FOR_AN_ANSWER: u32 = 7;

    /// Keeps each fact with its person when the two trade marks.
    pub fn trade_sides(&mut self) {
        self.players.swap();
        self.mutes.swap();
        self.awaited.swap();
        self.programs.swap();
        self.ratings.iter_mut().for_each(PerMark::swap);
    }

    /// Whether the two have each other's marks, compared with the start of their first game.
    pub fn has_swapped(&self) -> bool {
        (self.rematches % 2 == 1) != self.opening.has_traded
    }
}

/// A game's opening, and what has come of it. It is stored as JSON too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct OpeningState {
    /// Which opening it is.
    pub kind: Opening,
    /// In swap2, how many marks were down when a side was taken.
    pub picked_at: Option<usize>,
    /// Whether the opener then came to play O.
    pub has_traded: bool,
    /// Whether this is the second game from its even start, so that the next needs a new one.
    pub is_replay: bool,
}

impl OpeningState {
    /// How many marks swap2 placed before anyone had a side. They aim at balance, so none is a mistake.
    pub fn unowned_marks(&self) -> usize {
        match (self.kind, self.picked_at.map(Swap2::after)) {
            (Opening::Swap2, None | Some(Swap2::LastPick)) => Swap2::MOST_MARKS,
            (Opening::Swap2, _) => Swap2::FEWEST_MARKS,
            _ => 0,
        }
    }

    /// As a game begins.
    pub fn new(kind: Opening) -> Self {
        Self { kind, ..Self::default() }
    }

    /// How far swap2 has come in `game`, until a side is taken.
    pub fn stage(self, game: &Game) -> Option<Swap2> {
        self.is_picking().then(|| Swap2::after(game.moves().len()))
    }

    /// The seat that acts next. In swap2 it need not be that of the mark that goes down next.
    pub fn actor(self, game: &Game) -> Mark {
        self.stage(game).map_or(game.position().turn(), Swap2::actor)
    }

    /// The seat that may take back the move with this index. A finished opening is nobody's.
    pub fn owner_of(self, game: &Game, ply: usize) -> Option<Mark> {
        match self.picked_at {
            Some(marks) if ply < marks => None,
            _ if self.is_picking() => Some(Swap2::after(ply).actor()),
            _ => Some(game.mover(ply)),
        }
    }

    /// Whether the seat of `mark` has done anything in `game`.
    pub fn has_acted(self, game: &Game, mark: Mark) -> bool {
        let is_own = |ply| self.owner_of(game, ply) == Some(mark);
        self.picked_at.is_some() || (0..game.moves().len()).any(is_own)
    }

    /// Ends swap2, with its actor taking `mark`.
    pub fn take(&mut self, game: &Game, mark: Mark) {
        self.has_traded = self.actor(game) != mark;
        self.picked_at = Some(game.moves().len());
    }

    fn is_picking(self) -> bool {
        self.kind == Opening::Swap2 && self.picked_at.is_none()
    }
}
