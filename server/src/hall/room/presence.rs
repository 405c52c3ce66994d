//! Coming and going: devices, lost connections, the grace, claims and leaving.

use std::mem::take;
use std::time::Instant;

use ttt_protocol::board::Mark;
use ttt_protocol::wire::club::PlayerId;
use ttt_protocol::wire::{Event, Name, Offer, Presence, Reason, Role};

use super::Room;
use super::seat::{Absence, Device, Holder, SeatKey};
use crate::hall::effect::Context;
use crate::hall::{Change, ConnectionId};

impl Room {
    /// Puts `device` at the seat that `key` holds, and returns the name on it. It replaces a
    /// guest's last device, and joins a player's others.
    pub(in crate::hall) fn sit(
        &mut self,
        key: SeatKey,
        device: Device,
        context: &mut Context<'_>,
    ) -> Option<Name> {
        let marks = Vec::from_iter(self.marks_with(key));
        // The others are told first, so that the newcomer hears nothing before its table.
        for &mark in marks.iter().filter(|&&mark| self.seats[mark].devices.is_empty()) {
            self.tell_all(&Event::Presence(mark, Presence::Here), context);
        }
        for &mark in &marks {
            let devices = &mut self.seats[mark].devices;
            devices.retain(|other| matches!(key, SeatKey::Player(_)) && *other != device);
            devices.push(device);
        }
        self.deserted_since = None;
        self.drop_offer(Offer::Seat, |by| marks.contains(&by));
        self.tell_table(device.connection, Event::Resumed, context);
        self.tell_chat(device.connection, context);
        let all_here =
            Mark::ALL.iter().all(|&mark| self.seats[mark].presence(context.now) == Presence::Here);
        if all_here && take(&mut self.interrupted) {
            self.run_clock(context);
            self.tell_clocks(context);
        }
        if !device.is_page {
            self.note_seen(self.role_of(device.connection), context);
        }
        marks.first().map(|&mark| self.seats[mark].occupant.shown_name())
    }

    /// The link to `connection` has gone. Its seat, if it has one, is kept.
    pub(in crate::hall) fn lose(&mut self, connection: ConnectionId, context: &mut Context<'_>) {
        self.release(connection, context, |room, mark, context| {
            room.seats[mark].absence = Absence::Excused;
            // Someone who leaves while a timed game waits must not come back to a running clock.
            let is_held_up = room.waits() && room.awaits_anyone();
            if room.seats[mark].occupant.player().is_some() && (is_held_up || room.must_await(mark))
            {
                room.seats[mark].occupant.is_awaited = true;
                room.run_clock(context);
                room.tell_clocks(context);
            }
            room.judge_absence(mark, context);
        });
    }

    /// `connection` goes on purpose, and keeps its seat.
    fn step_out(&mut self, connection: ConnectionId, context: &mut Context<'_>) {
        self.marks_of(connection).for_each(|mark| self.seats[mark].drop_ticket());
        self.lose(connection, context);
    }

    /// The same, for someone who has asked that the game wait.
    pub(in crate::hall) fn set_aside(
        &mut self,
        connection: ConnectionId,
        context: &mut Context<'_>,
    ) {
        self.policy.is_set_aside = true;
        self.step_out(connection, context);
    }

    /// `connection` leaves for good, and loses a live game. But it only steps out if its player is
    /// here on another device, or has a game or an offer here that waits.
    pub(in crate::hall) fn leave(&mut self, connection: ConnectionId, context: &mut Context<'_>) {
        if let Role::Player(mark) = self.role_of(connection) {
            let is_pending = self.ending.is_none() || self.offer.is_some_and(|(by, _)| by == mark);
            if self.seats[mark].devices.len() > 1 || is_pending && self.closes().is_some() {
                return self.step_out(connection, context);
            }
            if self.ending.is_none() {
                self.end(Some(mark.other()), Reason::Departure, context);
            }
        }
        self.release(connection, context, Self::vacate);
    }

    /// Gives `player` their present `name`. With none they have been deleted, and so lose their seat.
    pub(in crate::hall) fn update_player(
        &mut self,
        player: PlayerId,
        name: Option<&Name>,
        context: &mut Context<'_>,
    ) {
        let is_theirs = |&mark: &Mark| {
            let occupant = &self.seats[mark].occupant;
            occupant.player() == Some(player) || name.is_none() && occupant.former == Some(player)
        };
        let Some(mark) = Mark::ALL.into_iter().find(is_theirs) else { return };
        self.seats[mark].occupant.name = name.map_or_else(Name::of_deleted, Name::clone);
        if name.is_none() {
            if self.ending.is_none() {
                self.end(Some(mark.other()), Reason::Departure, context);
            }
            // Before the seat is vacated, since the details name only those who hold a seat.
            self.review(context);
            self.chat.erase(mark);
            self.vacate(mark, context);
            self.tell_presence(mark, context);
        }
    }

    /// The holder of `key` loses the game, as if they had left.
    pub(in crate::hall) fn expel(&mut self, key: SeatKey, context: &mut Context<'_>) {
        let mark = self.marks_with(key).next().filter(|_| self.is_live());
        if let Some(mark) = mark {
            self.end(Some(mark.other()), Reason::Removal, context);
        }
    }

    fn vacate(&mut self, mark: Mark, context: &mut Context<'_>) {
        let occupant = &mut self.seats[mark].occupant;
        (occupant.former, occupant.holder) = (occupant.player(), Holder::Nobody);
        self.offer = None;
        self.store(Change::Changed, context);
    }

    /// Takes `connection` out of the room, with `empty` for each seat that it was the last device at.
    fn release(
        &mut self,
        connection: ConnectionId,
        context: &mut Context<'_>,
        empty: fn(&mut Self, Mark, &mut Context<'_>),
    ) {
        let mut marks = Vec::from_iter(self.marks_of(connection));
        for &mark in &marks {
            self.seats[mark].devices.retain(|device| device.connection != connection);
        }
        marks.retain(|&mark| self.seats[mark].devices.is_empty());
        marks.iter().for_each(|&mark| empty(self, mark, context));
        marks.iter().for_each(|&mark| self.tell_presence(mark, context));
        self.watchers.retain(|watcher| watcher.connection != connection);
        if self.seat_asker.take_if(|(asker, _)| asker.connection == connection).is_some()
            && let Some(mark) = self.drop_offer(Offer::Seat, |_| true)
        {
            self.tell_all(&Event::Declined(mark.other(), Offer::Seat), context);
        }
        if !self.is_attended() {
            self.deserted_since.get_or_insert(context.now);
        }
    }

    /// Starts or stops the grace of a person who is not connected, as the policy now has it.
    /// Says whether that changed anything.
    pub(super) fn judge_absence(&mut self, mark: Mark, context: &Context<'_>) -> bool {
        let (is_excused, seat) = (self.excuses(mark), &mut self.seats[mark]);
        let is_missing = seat.devices.is_empty() && seat.key().is_some();
        let changes = is_missing && is_excused != (seat.absence == Absence::Excused);
        if changes {
            let grace = Absence::Grace(context.now + context.settings.grace);
            seat.absence = if is_excused { Absence::Excused } else { grace };
        }
        changes
    }

    /// Stops keeping the clocks waiting for whoever has `role`.
    pub(super) fn note_seen(&mut self, role: Role, context: &mut Context<'_>) {
        if let Role::Player(mark) = role
            && take(&mut self.seats[mark].occupant.is_awaited)
        {
            self.run_clock(context);
            self.tell_clocks(context);
        }
    }

    pub(super) fn claim(&mut self, by: Mark, context: &mut Context<'_>) {
        let is_absent = self.seats[by.other()].presence(context.now) == Presence::Absent;
        self.end(Some(by), if is_absent { Reason::Absence } else { Reason::Time }, context);
    }

    pub(super) fn graces(&self) -> impl Iterator<Item = Instant> {
        Mark::ALL.into_iter().filter_map(|mark| self.seats[mark].grace_ends())
    }

    pub(super) fn end_graces(&mut self, context: &mut Context<'_>) {
        for mark in Mark::ALL {
            if self.seats[mark].grace_ends().is_some_and(|until| until <= context.now) {
                self.seats[mark].absence = Absence::Gone;
                self.offer.take_if(|&mut (by, _)| by == mark);
                self.tell_presence(mark, context);
            }
        }
    }

    pub(super) fn tell_presence(&self, mark: Mark, context: &mut Context<'_>) {
        self.tell_all(&Event::Presence(mark, self.seats[mark].presence(context.now)), context);
    }
}
