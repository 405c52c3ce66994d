//! The part of a room that outlives a restart.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ttt_protocol::Record;
use ttt_protocol::board::{Game, PerMark};
use ttt_protocol::wire::{Ending, GameId, Table, TimeControl, Token};

use super::seat::{Attendance, Holder, Occupant};
use super::{Clock, Room, Seat};
use crate::hall::SecretHash;
use crate::hall::effect::Context;

/// Offers, watchers and chat are not kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedRoom {
    pub(crate) id: GameId,
    pub(crate) setup: Setup,
    pub(crate) game: Game,
    pub(crate) step: u32,
    /// The clocks as of the last move, or of a clean stop.
    pub(crate) left: Option<PerMark<Duration>>,
}

/// What a move does not change. It is stored as JSON, so these names are part of the store's format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) word: Option<SecretHash>,
    pub(crate) seats: PerMark<Occupant>,
    pub(crate) draws: u32,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) ending: Option<Ending>,
}

impl SavedRoom {
    /// A room as `table` shows it, in which `token` holds the seats of the table's role. Any other
    /// person has left.
    pub(crate) fn of_table(table: &Table, token: Token) -> Self {
        let seats = PerMark::from_fn(|mark| {
            let player = &table.players[mark];
            let holder = match player.bot {
                _ if table.role.plays(mark) => Holder::Person(SecretHash::of_token(token)),
                Some(level) => Holder::Bot { level, seed: None },
                None => Holder::Nobody,
            };
            Occupant { name: player.name.clone(), wins: player.wins, holder }
        });
        let (clock, left) = table.clocks.map(|clocks| (clocks.control, clocks.left)).unzip();
        let setup = Setup { word: None, seats, draws: table.draws, clock, ending: table.ending };
        Self { id: GameId(1), setup, game: table.game.clone(), step: table.step, left }
    }

    /// The record of a game that goes on.
    pub(crate) fn record(&self) -> Record {
        let Setup { seats, clock, .. } = &self.setup;
        Record::new(&self.game, seats.x.name.as_str(), seats.o.name.as_str())
            .played_with(*clock, |mark| matches!(seats[mark].holder, Holder::Bot { .. }))
    }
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
            left: self.clock.as_ref().map(Clock::at_last_move),
        }
    }

    /// Reopens a room. Everyone's grace starts afresh, and the clock waits for them.
    pub(in crate::hall) fn restore(saved: SavedRoom, context: &mut Context<'_>) -> Self {
        let SavedRoom { id, setup, game, step, left } = saved;
        let seats = PerMark::from_fn(|mark| match setup.seats[mark].clone() {
            person @ Occupant { holder: Holder::Person(_), .. } => {
                Seat::new(person, Attendance::Away(context.now + context.settings.grace))
            }
            other => Seat::new(other, Attendance::Gone),
        });
        let room = Self {
            draws: setup.draws,
            step,
            clock: setup.clock.zip(left).map(|(control, left)| Clock::new(control, left)),
            ending: setup.ending,
            interrupted: true,
            deserted_since: Some(context.now),
            ..Self::new(id, setup.word, seats, game)
        };
        room.ask_bot(context);
        room
    }
}
