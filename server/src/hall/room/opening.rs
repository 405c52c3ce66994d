//! What an opening asks of a room: trading sides in swap2, and the start of each game.

use ttt_protocol::board::{Mark, Opening, Position, Rules};
use ttt_protocol::wire::{Details, OpeningState};

use super::{Clock, Room};
use crate::hall::effect::Context;

impl Room {
    pub(in crate::hall) fn opening(&self) -> Opening {
        self.opening.kind
    }

    /// The first wire version that can show this room's game, and any that is proposed.
    pub(in crate::hall) fn version(&self) -> u16 {
        let proposed = self
            .offer
            .and_then(|(_, open)| Some(Details::version_for(open.terms?.0, open.opening)));
        Details::version_for(self.game.rules(), self.opening.kind).max(proposed.unwrap_or(1))
    }

    /// Ends swap2, with the seat that acts taking `mark`. Returns the mark that everyone is told of.
    pub(super) fn take_side(&mut self, mark: Mark) -> Mark {
        if mark != self.actor() {
            self.clock.iter_mut().for_each(Clock::swap);
        }
        // In hot seat the two people change places, and the seats keep their names.
        let mark = if self.is_hot_seat() { self.actor() } else { mark };
        self.opening.take(&self.game, mark);
        self.told.opening = self.opening;
        if self.opening.has_traded {
            self.swap_seats();
            self.ratings.iter_mut().for_each(|ratings| ratings.swap());
            self.told.trade_sides();
        }
        mark
    }

    /// Seats the players for a rematch, and returns its start. Whoever began as O now begins as X.
    pub(super) fn change_ends(
        &mut self,
        rules: Rules,
        kind: Opening,
        context: &mut Context<'_>,
    ) -> Position {
        let (last, last_start) = (self.opening, self.game.start().clone());
        let is_same = (rules, kind) == (last_start.rules(), last.kind);
        let is_replay = is_same && kind == Opening::Even && !last.is_replay;
        self.opening = OpeningState { is_replay, ..OpeningState::new(kind) };
        let is_hot_seat = self.is_hot_seat();
        if !is_hot_seat && !last.has_traded {
            self.swap_seats();
        }
        let kept = if is_same { last_start } else { Position::empty(rules, Mark::X) };
        match kind {
            Opening::Even if !is_replay => context.even_start(rules).unwrap_or(kept),
            // Swapping the seats would change nothing, so the other mark starts.
            Opening::None if is_hot_seat && kept == Position::empty(rules, kept.turn()) => {
                Position::empty(rules, kept.turn().other())
            }
            _ => kept,
        }
    }

    fn swap_seats(&mut self) {
        self.seats.swap();
        self.chat.swap_sides();
    }
}
