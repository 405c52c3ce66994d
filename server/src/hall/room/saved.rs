//! The part of a room that outlives a restart.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ttt_protocol::board::{Game, PerMark};
use ttt_protocol::wire::{Ending, GameId, TimeControl};

use super::seat::{Holder, Link, Occupant};
use super::{Clock, Room, Seat};
use crate::allowance::Allowance;
use crate::hall::Key;
use crate::hall::effect::Moment;

/// Offers, watchers and chat are not kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedRoom {
    pub(crate) id: GameId,
    pub(crate) setup: Setup,
    pub(crate) game: Game,
    pub(crate) step: u32,
    /// The clocks as of the last move.
    pub(crate) left: Option<PerMark<Duration>>,
}

/// What a move does not change. It is stored as JSON, so these names are part of the store's format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) word: Option<Key>,
    pub(crate) seats: PerMark<Occupant>,
    pub(crate) draws: u32,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) ending: Option<Ending>,
}

impl Room {
    pub(in crate::hall) fn saved(&self) -> SavedRoom {
        let setup = Setup {
            word: self.word,
            seats: PerMark::from_fn(|mark| self.seats[mark].occupant.clone()),
            draws: self.draws,
            clock: self.clock.as_ref().map(Clock::control),
            ending: self.ending,
        };
        SavedRoom {
            id: self.id,
            setup,
            game: self.game.clone(),
            step: self.step,
            left: self.clock.as_ref().map(Clock::banked),
        }
    }

    /// Reopens a room. Everyone's grace starts afresh, and the clock waits for them.
    pub(in crate::hall) fn restore(saved: SavedRoom, moment: &mut Moment<'_>) -> Self {
        let SavedRoom { id, setup, game, step, left } = saved;
        let seat = |occupant: Occupant| {
            let is_person = matches!(occupant.holder, Holder::Person(_));
            Seat::new(
                occupant,
                if is_person { Link::Away(moment.now + moment.settings.grace) } else { Link::None },
            )
        };
        let room = Self {
            id,
            word: setup.word,
            seats: PerMark { x: seat(setup.seats.x), o: seat(setup.seats.o) },
            draws: setup.draws,
            game,
            step,
            clock: setup.clock.zip(left).map(|(control, left)| Clock::new(control, left)),
            offer: None,
            ending: setup.ending,
            watchers: Vec::new(),
            watchers_chat: Allowance::default(),
            interrupted: true,
            deserted_since: Some(moment.now),
        };
        room.ask_bot(moment);
        room
    }
}
