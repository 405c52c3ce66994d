//! The part of a tournament that outlives a restart. Each piece is stored as JSON, so these names
//! are part of the store's format.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ttt_protocol::GameResult;
use ttt_protocol::board::{PerMark, Position};
use ttt_protocol::wire::club::{Activity, PastId, Phase, Plan, TournamentId};
use ttt_protocol::wire::{GameId, Name, RoomWord};

use crate::hall::records::Date;
use crate::hall::room::{Holder, SeatKey};

pub(crate) struct SavedTournament {
    pub(crate) id: TournamentId,
    pub(crate) charter: Charter,
    pub(crate) entries: Vec<Entry>,
    /// Each names two of those.
    pub(crate) bouts: Vec<Bout>,
}

/// All but its entrants and its games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Charter {
    /// It is kept as it is, so that those who follow can be shown the link.
    pub(crate) word: RoomWord,
    pub(crate) plan: Plan,
    pub(crate) organiser: SeatKey,
    pub(crate) phase: Phase,
    /// In a timed tournament. It is kept rather than its end, so that an outage takes none of it.
    pub(super) time_left: Option<Duration>,
    /// When it last changed.
    pub(super) active: Date,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(super) name: Name,
    pub(crate) holder: Holder,
    pub(super) is_engine: bool,
    /// The kind of break that they are on.
    pub(super) pause: Option<Activity>,
    pub(crate) is_removed: bool,
}

/// One game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bout {
    /// The index of the entrant who began with each mark.
    pub(crate) seats: PerMark<usize>,
    /// Whether swap2 then gave each the other's.
    pub(super) has_traded: bool,
    /// Its even start, if the same two are to play from it again.
    pub(super) start: Option<Position>,
    /// While it goes on.
    pub(super) room: Option<GameId>,
    /// Its record, once it has ended.
    pub(crate) game: Option<PastId>,
    /// What it counts as, if anything.
    pub(crate) result: Option<GameResult>,
    /// Whether the loser was not there, or their engine failed.
    #[serde(default)]
    pub(super) is_forfeit: bool,
    /// Whether the result is the organiser's ruling.
    pub(crate) is_corrected: bool,
}

impl Entry {
    pub(super) fn shown_name(&self) -> Name {
        if self.is_removed { Name::of_removed() } else { self.name.clone() }
    }

    pub(super) fn is_bot(&self) -> bool {
        self.is_engine || matches!(self.holder, Holder::Bot { .. })
    }
}

impl Bout {
    /// The index of the entrant who played each mark in the end.
    pub(super) fn sides(&self) -> PerMark<usize> {
        let PerMark { x, o } = self.seats;
        if self.has_traded { PerMark { x: o, o: x } } else { self.seats }
    }

    /// Each side's entrant, their opponent and their half points, if the game counts.
    pub(super) fn scores(&self) -> impl Iterator<Item = (usize, usize, u32)> + use<> {
        let PerMark { x, o } = self.sides();
        let of_x = self.result.map(|result| match result {
            GameResult::X => 2,
            GameResult::Draw => 1,
            GameResult::O => 0,
        });
        of_x.into_iter().flat_map(move |of_x| [(x, o, of_x), (o, x, 2 - of_x)])
    }
}
