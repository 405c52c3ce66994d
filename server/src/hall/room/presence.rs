//! Coming and going: lost connections, the grace, claims, leaving, and the end of a room.

use std::mem::take;
use std::time::{Duration, Instant};

use ttt_protocol::board::Mark;
use ttt_protocol::wire::{Event, Name, Offer, Presence, Reason, Role, Start, Wishes};

use super::seat::{Attendance, Holder};
use super::{Clock, Room};
use crate::hall::effect::Context;
use crate::hall::lobby::Arrival;
use crate::hall::{Change, ConnectionId, SecretHash};

/// How long a room stays open with no player connected to it.
const DESERTED_LIFE: Duration = Duration::from_secs(10 * 60);

impl Room {
    /// The link to `connection` has gone. Its seat, if it has one, is kept.
    pub(in crate::hall) fn lose(&mut self, connection: ConnectionId, context: &mut Context<'_>) {
        self.release(connection, context, |room, mark, context| {
            room.seats[mark].attendance = Attendance::Away(context.now + context.settings.grace);
        });
    }

    /// `connection` leaves for good, and loses a live game.
    pub(in crate::hall) fn leave(&mut self, connection: ConnectionId, context: &mut Context<'_>) {
        if self.is_playing(connection) && !self.is_hot_seat() {
            let winner = Mark::ALL
                .into_iter()
                .find(|&mark| self.seats[mark].connection() != Some(connection));
            self.end(winner, Reason::Departure, context);
        }
        self.release(connection, context, |room, mark, context| {
            room.seats[mark].attendance = Attendance::Gone;
            room.seats[mark].occupant.holder = Holder::Nobody;
            room.offer = None;
            context.store(Change::Changed(Box::new(room.saved())));
        });
    }

    /// Takes `connection` out of the room, with `vacate` for each of its seats, and tells the rest.
    fn release(
        &mut self,
        connection: ConnectionId,
        context: &mut Context<'_>,
        vacate: fn(&mut Self, Mark, &mut Context<'_>),
    ) {
        let role = self.role_of(connection);
        let marks = Mark::ALL.into_iter().filter(|&mark| role.plays(mark));
        marks.clone().for_each(|mark| vacate(self, mark, context));
        marks.for_each(|mark| self.tell_presence(mark, context));
        self.watchers.retain(|watcher| watcher.connection != connection);
        if self.seat_asker.take_if(|&mut (asker, _)| asker == connection).is_some()
            && let Some((mark, offer)) = self.offer.take_if(|(_, offer)| *offer == Offer::Seat)
        {
            self.tell_all(&Event::Declined(mark.other(), offer), context);
        }
        if !self.is_attended() {
            self.deserted_since.get_or_insert(context.now);
        }
    }

    /// The connection through which `token` holds its seat now.
    pub(in crate::hall) fn holder_of(&self, token: SecretHash) -> Option<ConnectionId> {
        Mark::ALL
            .iter()
            .map(|&mark| &self.seats[mark])
            .find(|seat| seat.token() == Some(token))?
            .connection()
    }

    /// Gives the seat that `token` holds to `connection`, and returns the name on it.
    pub(in crate::hall) fn resume(
        &mut self,
        token: SecretHash,
        connection: ConnectionId,
        context: &mut Context<'_>,
    ) -> Option<Name> {
        let marks: Vec<Mark> =
            Mark::ALL.into_iter().filter(|&mark| self.seats[mark].token() == Some(token)).collect();
        // The others are told first, so that the newcomer hears nothing before its table.
        for &mark in &marks {
            if self.seats[mark].connection().is_none() {
                self.tell_all(&Event::Presence(mark, Presence::Here), context);
            }
        }
        marks
            .iter()
            .for_each(|&mark| self.seats[mark].attendance = Attendance::Connected(connection));
        self.deserted_since = None;
        self.offer.take_if(|(by, offer)| *offer == Offer::Seat && marks.contains(by));
        self.tell_table(connection, Event::Resumed, context);
        let all_here =
            Mark::ALL.iter().all(|&mark| self.seats[mark].presence(context.now) == Presence::Here);
        if all_here && take(&mut self.interrupted) {
            self.run_clock(context);
            self.tell_clocks(context);
        }
        marks.first().map(|&mark| self.seats[mark].occupant.name.clone())
    }

    /// Stops keeping the clocks waiting for whoever has `role`.
    pub(super) fn note_seen(&mut self, role: Role, context: &mut Context<'_>) {
        if let Role::Player(mark) = role
            && take(&mut self.seats[mark].is_awaited)
        {
            self.run_clock(context);
            self.tell_details(context);
            self.tell_clocks(context);
        }
    }

    pub(super) fn claim(&mut self, by: Mark, context: &mut Context<'_>) {
        let is_absent = self.seats[by.other()].presence(context.now) == Presence::Absent;
        self.end(Some(by), if is_absent { Reason::Absence } else { Reason::Time }, context);
    }

    pub(super) fn presence_deadlines(&self) -> impl Iterator<Item = Instant> {
        let [x, o] = Mark::ALL.map(|mark| self.seats[mark].grace_ends());
        [x, o, self.deserted_since.map(|since| since + DESERTED_LIFE)].into_iter().flatten()
    }

    pub(super) fn end_graces(&mut self, context: &mut Context<'_>) {
        for mark in Mark::ALL {
            if self.seats[mark].grace_ends().is_some_and(|until| until <= context.now) {
                self.seats[mark].attendance = Attendance::Gone;
                self.offer.take_if(|&mut (by, _)| by == mark);
                self.tell_presence(mark, context);
            }
        }
    }

    /// Whether a player is connected. Watchers alone keep no room open.
    pub(super) fn is_attended(&self) -> bool {
        Mark::ALL.iter().any(|&mark| self.seats[mark].connection().is_some())
    }

    /// Whether every person has left, or no player has been connected for too long.
    pub(in crate::hall) fn should_close(&self, now: Instant) -> bool {
        self.tokens() == [None, None]
            || self.deserted_since.is_some_and(|since| since + DESERTED_LIFE <= now)
    }

    /// Whether a newcomer with the room's word should play rather than watch, since there is
    /// nothing left to see: no rematch can follow the game, or neither player came back to it.
    pub(in crate::hall) fn has_vacancy(&self) -> bool {
        let is_gone = |mark| self.seats[mark].attendance == Attendance::Gone;
        match self.ending {
            Some(_) => Mark::ALL.into_iter().any(is_gone) || !self.is_attended(),
            None => self.is_abandoned(),
        }
    }

    /// Whether no player is connected, or within their grace.
    pub(in crate::hall) fn is_abandoned(&self) -> bool {
        Mark::ALL.iter().all(|&mark| self.seats[mark].attendance == Attendance::Gone)
    }

    /// A player who is still here, as an arrival to meet a newcomer. They play the same game
    /// again, unless the newcomer `asks` for another.
    pub(in crate::hall) fn remaining_player(&self, asks: &Wishes) -> Option<Arrival> {
        let seat = Mark::ALL
            .iter()
            .map(|&mark| &self.seats[mark])
            .find(|seat| seat.connection().is_some())?;
        let mut wishes = Wishes::default();
        if asks.start.is_none() && asks.clock.is_none() {
            wishes.start = Some(Start::Empty(self.game.rules()));
            wishes.clock = self.clock.as_ref().map(Clock::control);
        }
        Some(Arrival {
            connection: seat.connection()?,
            token: seat.token()?,
            name: seat.occupant.name.clone(),
            word: self.word,
            wishes,
            // Neither matters in a room.
            address: None,
            is_person: false,
        })
    }

    /// Closes the room. A game that was begun and never ended is kept as unfinished.
    pub(in crate::hall) fn close(&self, context: &mut Context<'_>) {
        if self.ending.is_none() {
            self.archive(context);
        }
        context.store(Change::Closed(self.id));
        self.watchers
            .iter()
            .for_each(|watcher| context.send(watcher.connection, Event::RoomClosed));
    }

    fn tell_presence(&self, mark: Mark, context: &mut Context<'_>) {
        self.tell_all(&Event::Presence(mark, self.seats[mark].presence(context.now)), context);
    }
}
