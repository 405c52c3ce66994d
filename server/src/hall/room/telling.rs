//! A room as those in it, and the lobby, are told of it.

use std::time::Instant;

use ttt_protocol::board::{Mark, PerMark};
use ttt_protocol::wire::club::Bulletin;
use ttt_protocol::wire::{Details, Event, Listing, Player, Role, Table, TimeControl};

use super::{Clock, Room};
use crate::hall::ConnectionId;
use crate::hall::effect::Context;

impl Room {
    pub(in crate::hall) fn listing(&self) -> Listing {
        Listing {
            id: self.id,
            rules: self.game.rules(),
            names: PerMark::from_fn(|mark| self.seats[mark].occupant.shown_name()),
            moves: self.game.moves().len() as u16,
        }
    }

    pub(in crate::hall) fn time_control(&self) -> Option<TimeControl> {
        self.clock.as_ref().map(Clock::control)
    }

    pub(in crate::hall) fn table(&self, role: Role, now: Instant) -> Table {
        Table {
            id: self.word.is_none().then_some(self.id),
            role,
            players: PerMark::from_fn(|mark| self.player(mark, now)),
            draws: self.draws,
            game: self.game.clone(),
            step: self.step,
            clocks: self.clock.as_ref().map(|clock| clock.read(now)),
            offer: self.offer.map(|(by, open)| (by, open.offer)),
            ending: self.ending,
        }
    }

    /// In a tournament a bot is shown as any other opponent, since it gives no hints or undos.
    fn player(&self, mark: Mark, now: Instant) -> Player {
        let player = self.seats[mark].player(now);
        Player { bot: player.bot.filter(|_| self.bout.is_none()), ..player }
    }

    pub(super) fn details(&self) -> Details {
        let [x, o] = Mark::ALL.map(|mark| self.seats[mark].occupant.wins);
        let ended = [x, o, self.draws, self.called_off].into_iter().fold(0, u32::saturating_add);
        Details {
            room: Some(self.id),
            rematches: ended.saturating_sub(self.ending.is_some().into()),
            players: PerMark::from_fn(|mark| self.seats[mark].member()),
            waits: self.waits(),
            is_unlisted: self.policy.is_unlisted,
            watchers: if self.has_player() { self.watchers.len() } else { 0 },
            mutes: PerMark::from_fn(|mark| self.seats[mark].occupant.mutes),
            awaited: PerMark::from_fn(|mark| self.seats[mark].occupant.is_awaited),
            programs: PerMark::from_fn(|mark| {
                self.seats[mark].occupant.is_engine
                    || self.bout.is_some() && self.seats[mark].level().is_some()
            }),
            opening: self.opening,
            proposed_opening: self.offer.map(|(_, open)| open.opening).unwrap_or_default(),
            ratings: self.ratings,
            tournament: self.bout().map(|bout| bout.word.clone()),
        }
    }

    /// Tells everyone the details, if they have changed.
    pub(super) fn tell_details(&mut self, context: &mut Context<'_>) {
        let details = self.details();
        if details != self.told {
            self.tell_all(&Event::Details(details.clone().into()), context);
            self.told = details;
        }
    }

    /// Sends `connection` the whole table as `event`, and then what a table cannot hold.
    pub(super) fn tell_table(
        &self,
        connection: ConnectionId,
        event: fn(Box<Table>) -> Event,
        context: &mut Context<'_>,
    ) {
        let Details { opening, proposed_opening, ratings, tournament, .. } = &self.told;
        if !opening.kind.is_none()
            || !proposed_opening.is_none()
            || ratings.is_some()
            || tournament.is_some()
        {
            context.send(connection, Bulletin::Preface { details: self.told.clone() });
        }
        let table = self.table(self.role_of(connection), context.now);
        context.send(connection, event(Box::new(table)));
        if let Some((mark, left)) = self.idle(context.now) {
            context.send(connection, Event::Idle(mark, left));
        }
        if let Some((rules, clock)) = self.offer.and_then(|(_, open)| open.terms) {
            context.send(connection, Event::Proposed(rules, clock));
        }
        if self.mutes(connection) {
            context.send(connection, Event::Muted(true));
        }
        // These may be out of date, but the review that follows tells everyone of any change.
        context.send(connection, Event::Details(self.told.clone().into()));
    }

    pub(super) fn tell_all(&self, event: &Event, context: &mut Context<'_>) {
        self.connections().for_each(|connection| context.send(connection, event.clone()));
    }
}
