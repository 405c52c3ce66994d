//! The rules that differ from one kind of room to another.

use serde::{Deserialize, Serialize};
use ttt_protocol::board::{Mark, PerMark};
use ttt_protocol::wire::{Details, Ending, Reason, is_default};

use super::{Holder, Room, Seat};
use crate::hall::records::{DAY, Date};

/// It is chosen when a room opens, and stored with it. The default is a room with a guest in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Policy {
    /// While no clock runs, the room waits for days, and leaving it costs nothing.
    pub(super) waits: bool,
    /// A grace runs only while the absent player is to move.
    claims_on_turn: bool,
    /// A game in which someone never moved counts for nobody.
    calls_off: bool,
    /// Nobody else can find the game to watch it.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) is_unlisted: bool,
    /// A player has left it for later, and so it is kept however little has happened in it.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) is_set_aside: bool,
    /// Its games count for the ladder, if both seats are players'.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) is_rated: bool,
}

impl Policy {
    const STRANGERS: Self = Self {
        waits: false,
        claims_on_turn: true,
        calls_off: true,
        is_unlisted: false,
        is_set_aside: false,
        is_rated: true,
    };
    const FRIENDS: Self = Self { waits: true, is_rated: false, ..Self::STRANGERS };
    pub(super) const TOURNAMENT: Self =
        Self { calls_off: false, is_unlisted: true, ..Self::STRANGERS };
    const BOT: Self = Self { is_unlisted: true, ..Self::FRIENDS };

    pub(super) fn of(seats: &PerMark<Seat>, is_private: bool) -> Self {
        match Mark::ALL.map(|mark| seats[mark].occupant.holder) {
            [Holder::Guest(_), _] | [_, Holder::Guest(_)] => Self::default(),
            [Holder::Bot { .. }, _] | [_, Holder::Bot { .. }] => Self::BOT,
            _ if is_private => Self::FRIENDS,
            _ => Self::STRANGERS,
        }
    }
}

impl Room {
    /// Whether leaving the room costs nothing now.
    pub(in crate::hall) fn waits(&self) -> bool {
        self.policy.waits
            && match self.ending {
                None => self.clock.is_none() || self.awaits_anyone(),
                // For a rematch.
                Some(_) => !self.is_practice(),
            }
    }

    /// Whether a game has been played out here, and the room waits for another.
    pub(in crate::hall) fn waits_for_rematch(&self) -> bool {
        self.waits() && !self.is_live() && self.is_played()
    }

    /// When the room closes if nobody comes back to it, provided that it is worth keeping for days.
    /// A game against the bot that its player has not moved in is not.
    pub(in crate::hall) fn closes(&self) -> Option<Date> {
        let is_begun = |mark| self.seats[mark].level().is_some() || self.has_moved(mark);
        let is_kept = self.waits()
            && (self.policy.is_set_aside
                || !self.is_practice()
                || Mark::ALL.into_iter().all(is_begun));
        is_kept.then(|| self.active + self.life())
    }

    /// How long the room waits after its last move or offer.
    pub(super) fn life(&self) -> Date {
        DAY * Date::from(match self.ending {
            None => Details::DAYS_FOR_A_GAME,
            Some(_) => Details::DAYS_FOR_AN_ANSWER,
        })
    }

    /// Whether no grace should run for `mark`, who is not connected.
    pub(super) fn excuses(&self, mark: Mark) -> bool {
        let is_to_move = self.ending.is_none() && self.actor() == mark;
        self.policy.claims_on_turn && (self.waits() || !is_to_move)
    }

    /// Whether the game must wait to hear that `mark` has seen the board.
    pub(super) fn must_await(&self, mark: Mark) -> bool {
        let seat = &self.seats[mark];
        // Sending an invitation means leaving the browser, so even a guest is awaited then.
        let is_owed = seat.occupant.player().is_some() || self.word.is_some();
        let is_hurried = self.clock.is_some() || !self.policy.waits;
        let may_not_look = seat.devices.iter().all(|device| device.is_page);
        let is_starting = self.ending.is_none() && !self.has_moved(mark);
        is_owed
            && is_hurried
            && may_not_look
            && is_starting
            && !self.is_practice()
            && self.bout.is_none()
    }

    /// Whether the game got going.
    pub(super) fn is_played(&self) -> bool {
        Mark::ALL.iter().all(|&mark| self.has_moved(mark)) || self.game.position().is_finished()
    }

    /// What comes of a game that would end so, or with `None` would close unfinished.
    pub(super) fn verdict(&self, ending: Option<Ending>) -> Option<Ending> {
        // Even against a guest, a player neither wins nor loses a game that they never saw.
        let occupants = Mark::ALL.map(|mark| &self.seats[mark].occupant);
        let is_unseen = occupants.iter().any(|it| it.is_awaited && it.player().is_some());
        if !self.is_played() && (self.policy.calls_off || is_unseen) {
            Some(Ending { winner: None, reason: Reason::CalledOff })
        } else {
            ending
        }
    }
}
