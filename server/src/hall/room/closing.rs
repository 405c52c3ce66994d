//! The end of a room: when it closes, when its word is free again, and what is kept of its games.

use std::mem::take;
use std::time::{Duration, Instant};

use ttt_protocol::board::Mark;
use ttt_protocol::wire::club::Outcome;
use ttt_protocol::wire::{Ending, Event, Extras, Name, Presence, Start, Wishes};

use super::seat::{Holder, Occupant};
use super::{Room, Seat};
use crate::hall::Change;
use crate::hall::effect::Context;
use crate::hall::records::{Part, Rival};

/// How long a room that does not wait stays open with no player connected to it.
const DESERTED_LIFE: Duration = Duration::from_secs(10 * 60);

impl Room {
    pub(super) fn desertion_ends(&self) -> Option<Instant> {
        Some(self.deserted_since.filter(|_| self.is_dispensable())? + DESERTED_LIFE)
    }

    /// Whether nothing keeps it open but the people in it.
    fn is_dispensable(&self) -> bool {
        self.closes().is_none() && self.bout.is_none()
    }

    /// Whether every person has left, or no player has been connected for too long.
    pub(in crate::hall) fn should_close(&self, now: Instant) -> bool {
        self.bout.is_none() && Mark::ALL.iter().all(|&mark| self.seats[mark].key().is_none())
            || self.desertion_ends().is_some_and(|end| end <= now)
    }

    /// Whether no player is connected or within their grace, in a room that does not wait.
    pub(in crate::hall) fn is_abandoned(&self) -> bool {
        !self.is_attended() && self.graces().next().is_none() && self.is_dispensable()
    }

    /// Whether one of the players has left for good.
    pub(in crate::hall) fn is_spent(&self) -> bool {
        Mark::ALL.iter().any(|&mark| self.seats[mark].occupant.holder == Holder::Nobody)
    }

    /// Whether a newcomer with the room's word should play rather than watch, since there is
    /// nothing left to see: no rematch is in sight, or neither player came back to the game.
    pub(in crate::hall) fn has_vacancy(&self, now: Instant) -> bool {
        let is_gone =
            |mark| matches!(self.seats[mark].presence(now), Presence::Absent | Presence::Left);
        match self.ending {
            Some(_) if self.waits() && self.offer.is_some() => false,
            Some(_) => Mark::ALL.into_iter().any(is_gone) || !self.is_attended(),
            None => self.is_abandoned(),
        }
    }

    /// The name of a player who is still here, and the wishes for the same game again.
    pub(in crate::hall) fn remaining_player(&self) -> Option<(Name, Wishes, Extras)> {
        let wishes = Wishes {
            start: Some(Start::Empty(self.game.rules())),
            clock: self.time_control(),
            ..Wishes::default()
        };
        let extras = Extras { opening: self.opening.kind, is_rated: self.policy.is_rated };
        Some((self.seats[self.attended_mark()?].occupant.shown_name(), wishes, extras))
    }

    /// Takes that player out, to meet a newcomer.
    pub(in crate::hall) fn take_remaining_player(&mut self) -> Option<Seat> {
        let mark = self.attended_mark()?;
        let Seat { occupant, devices, .. } = &mut self.seats[mark];
        Some(Seat::new(Occupant { wins: 0, mutes: false, ..occupant.clone() }, take(devices)))
    }

    fn attended_mark(&self) -> Option<Mark> {
        Mark::ALL.into_iter().find(|&mark| !self.seats[mark].devices.is_empty())
    }

    /// Closes the room. A game that was begun and never ended is kept as unfinished.
    pub(in crate::hall) fn close(&mut self, context: &mut Context<'_>) {
        if self.ending.is_none() {
            self.archive(self.verdict(None), context);
        }
        context.store(Change::Closed(self.id));
        // Everyone knows that a tournament's room closes with its game.
        if self.bout.is_none() {
            self.tell_all(&Event::RoomClosed, context);
        }
    }

    /// Keeps the game, which will change no more, and adds it to its players' histories.
    pub(super) fn archive(&mut self, ending: Option<Ending>, context: &mut Context<'_>) {
        let mut record = self.saved().record().with_ending(ending);
        if let Some((cause, winner)) = self.forfeit.as_ref().zip(ending.and_then(|it| it.winner)) {
            record.reason = Some(format!("forfeit: {} {cause}", winner.other()));
        }
        context.store(Change::Archived(self.id, Box::new(record)));
        self.archived_as = self.bout().and_then(|_| context.records.last_game());
        for side in Mark::ALL {
            let (seat, other) = (&self.seats[side], &self.seats[side.other()]);
            let Some(player) = seat.occupant.player() else { continue };
            let (outcome, is_unseen) = (Outcome::of(ending, side), seat.devices.is_empty());
            // A game that never got going is worth a line only to someone who would wonder where it went.
            let is_listed = outcome != Outcome::CalledOff || is_unseen && !self.is_practice();
            let is_unseen = is_unseen && is_listed;
            let rival = match other.occupant.holder {
                Holder::Player { id, .. } => Rival::Player(id),
                Holder::Bot { level, .. } => Rival::Named(Name::of_bot(level)),
                Holder::Guest(_) | Holder::Nobody => Rival::Named(Name::default()),
            };
            let (room, word, rules) = (self.id, self.word, self.game.rules());
            let part =
                Part { player, side, room, word, rules, rival, outcome, is_listed, is_unseen };
            context.store(Change::Played(Box::new(part)));
        }
    }
}
