//! Draws, undos, rematches and giving back a seat: what both players must agree to.
//!
//! [`Room::request`] has already checked that each is allowed. To accept an offer is to make the
//! same one, so offers that cross are granted exactly once.

use std::mem;

use ttt_protocol::board::{Game, Mark, Position, Rules};
use ttt_protocol::wire::{Event, Limit, Offer, Reason, Refusal, Role, TimeControl};

use super::chat::CHAT;
use super::seat::{Device, Holder, SeatKey};
use super::{Clock, Room};
use crate::allowance::Rate;
use crate::hall::effect::Context;
use crate::hall::{Change, SecretHash, attempts};

/// From each player. One that is granted is not counted, so programs may play as fast as they like.
const OFFERS: Rate = Rate::per_minute(10);

/// The board and clock for a rematch.
pub(super) type Proposal = (Rules, Option<TimeControl>);

impl Room {
    pub(super) fn offer(
        &mut self,
        by: Mark,
        offer: Offer,
        terms: Option<Proposal>,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        if self.offer == Some((by.other(), offer)) && self.proposal == terms {
            self.seats[by.other()].offers.refund(OFFERS);
            self.grant(by.other(), offer, terms, context);
            return Ok(());
        }
        let against_bot = self.seats[by.other()].level().is_some();
        if against_bot && offer == Offer::Draw {
            self.tell_all(&Event::Declined(by.other(), offer), context);
        } else if against_bot || self.is_hot_seat() {
            self.grant(by, offer, terms, context);
        } else {
            attempts::spend(&mut self.seats[by].offers, OFFERS, Limit::Offers, context.now)?;
            (self.offer, self.proposal) = (Some((by, offer)), terms);
            if self.ending.is_some() {
                self.active = context.records.date();
            }
            self.tell_all(&Event::Offered(by, offer), context);
            terms
                .into_iter()
                .for_each(|(rules, clock)| self.tell_all(&Event::Proposed(rules, clock), context));
        }
        Ok(())
    }

    /// A guest who lost their token with their window comes back as a watcher. Their friend can
    /// tell them from a stranger, which the server cannot.
    pub(super) fn ask_for_seat(
        &mut self,
        from: Device,
        token: SecretHash,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let mark = self.judge(Role::Watcher, context.now, |situation| situation.empty_seat())?;
        attempts::spend(&mut self.watchers_chat, CHAT, Limit::Chat, context.now)?;
        (self.offer, self.seat_asker) = (Some((mark, Offer::Seat)), Some((from, token)));
        self.proposal = None;
        self.tell_all(&Event::Offered(mark, Offer::Seat), context);
        Ok(())
    }

    fn give_seat(&mut self, mark: Mark, context: &mut Context<'_>) {
        let Some((asker, token)) = self.seat_asker.take() else { return };
        self.watchers.retain(|watcher| watcher.connection != asker.connection);
        self.seats[mark].occupant.holder = Holder::Guest(token);
        self.store(Change::Changed, context);
        self.sit(SeatKey::Token(token), asker, context);
    }

    pub(super) fn decline(&mut self, by: Mark, context: &mut Context<'_>) {
        if let Some((_, offer)) = self.offer.take() {
            self.tell_all(&Event::Declined(by, offer), context);
        }
    }

    fn grant(
        &mut self,
        asker: Mark,
        offer: Offer,
        terms: Option<Proposal>,
        context: &mut Context<'_>,
    ) {
        match offer {
            Offer::Draw => self.end(None, Reason::Agreement, context),
            Offer::Undo => self.undo(asker, context),
            Offer::Rematch | Offer::Proposal => {
                let (rules, clock) = terms.unwrap_or((self.game.rules(), self.time_control()));
                self.rematch(rules, clock, context)
            }
            Offer::Seat => self.give_seat(asker, context),
            _ => {}
        }
    }

    fn undo(&mut self, asker: Mark, context: &mut Context<'_>) {
        let role = if self.is_hot_seat() { Role::Both } else { Role::Player(asker) };
        let kept = self.judge(role, context.now, |situation| situation.moves_kept_by_undo(asker));
        let Some(plies) = kept else { return };
        self.game.truncate(plies);
        self.advance(context);
        self.run_clock(context);
        self.store(Change::Changed, context);
        self.tell_clocks(context);
        self.tell_all(&Event::Undone(plies as u16), context);
    }

    /// The players swap marks. In hot seat that would change nothing, so the other mark starts.
    fn rematch(&mut self, rules: Rules, clock: Option<TimeControl>, context: &mut Context<'_>) {
        let mut start = self.game.start().clone();
        if rules != start.rules() {
            start = Position::empty(rules, Mark::X);
        }
        if !self.is_hot_seat() {
            mem::swap(&mut self.seats.x, &mut self.seats.o);
            self.chat.swap_sides();
        } else if start == Position::empty(start.rules(), start.turn()) {
            start = Position::empty(start.rules(), start.turn().other());
        }
        self.game = Game::new(start);
        self.ending = None;
        self.clock = clock.map(Clock::full);
        self.advance(context);
        self.begin(context);
    }
}
