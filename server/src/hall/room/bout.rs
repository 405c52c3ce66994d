//! A room that holds one game of a tournament. Its game always ends, and it closes as soon as it has.

use serde::{Deserialize, Serialize};
use ttt_protocol::GameResult;
use ttt_protocol::board::Mark;
use ttt_protocol::wire::club::{LiveBoard, PastId, TournamentId};
use ttt_protocol::wire::{Ending, Presence, Reason, RoomWord};

use super::Room;
use crate::hall::effect::Context;

/// Which game of which tournament it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BoutRef {
    pub(in crate::hall) tournament: TournamentId,
    pub(in crate::hall) number: u32,
    pub(in crate::hall) word: RoomWord,
}

/// How it ended.
#[derive(Clone, Copy, Default)]
pub(in crate::hall) struct Finish {
    /// `None` if it was called off.
    pub(in crate::hall) result: Option<GameResult>,
    pub(in crate::hall) has_traded: bool,
    /// The side that lost by not being there.
    pub(in crate::hall) no_show: Option<Mark>,
    /// Whether it was lost in that way, or by an engine's fault.
    pub(in crate::hall) is_forfeit: bool,
    pub(in crate::hall) game: Option<PastId>,
}

impl Room {
    pub(in crate::hall) fn bout(&self) -> Option<&BoutRef> {
        self.bout.as_deref()
    }

    pub(in crate::hall) fn finish(&self) -> Option<Finish> {
        let Ending { winner, reason } = self.ending?;
        // Running out a clock is part of the game, unless one never moved.
        let was_not_there = |&loser: &Mark| match reason {
            Reason::Time => self.clock.is_none() || !self.has_moved(loser),
            _ => reason == Reason::Absence,
        };
        let no_show = winner.map(Mark::other).filter(was_not_there);
        Some(Finish {
            result: (reason != Reason::CalledOff).then(|| GameResult::won_by(winner)),
            has_traded: self.opening.has_traded,
            no_show,
            is_forfeit: no_show.is_some() || reason == Reason::Forfeit,
            game: self.archived_as,
        })
    }

    pub(in crate::hall) fn live_board(&self) -> Option<LiveBoard> {
        Some(LiveBoard {
            number: self.bout()?.number,
            names: self.listing().names,
            position: self.game.position().clone(),
            last_move: self.game.moves().last().copied(),
        })
    }

    /// Ends the game so that it counts for nobody.
    pub(in crate::hall) fn call_off(&mut self, context: &mut Context<'_>) {
        if self.is_live() {
            self.end(None, Reason::CalledOff, context);
        }
    }

    /// Nobody has to claim a win here.
    pub(super) fn claim_for_tournament(&mut self, context: &mut Context<'_>) {
        let actor = self.actor();
        let is_late = self.idle(context.now).is_some_and(|(_, left)| left.is_zero());
        let is_gone = self.seats[actor].presence(context.now) == Presence::Absent;
        if self.bout.is_some() && self.is_live() && (is_late || is_gone) {
            self.claim(actor.other(), context);
        }
    }
}
