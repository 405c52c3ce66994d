//! Draws, undos, rematches and giving back a seat: what both players must agree to.
//!
//! [`Room::request`] has already checked that each is allowed. To accept an offer is to make the
//! same one, so offers that cross are granted exactly once.

use ttt_protocol::board::{Game, Mark};
use ttt_protocol::wire::{Event, Limit, Offer, OpenOffer, Reason, Refusal, Role};

use super::chat::CHAT;
use super::seat::{Device, Holder, SeatKey};
use super::{Clock, Room};
use crate::allowance::Rate;
use crate::hall::effect::Context;
use crate::hall::{Change, SecretHash, attempts};

/// From each player. One that is granted is not counted, so programs may play as fast as they like.
const OFFERS: Rate = Rate::per_minute(10);

impl Room {
    pub(super) fn offer(
        &mut self,
        by: Mark,
        open: OpenOffer,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let OpenOffer { offer, terms, .. } = open;
        if self.offer == Some((by.other(), open)) {
            self.seats[by.other()].offers.refund(OFFERS);
            self.grant(by.other(), open, context);
            return Ok(());
        }
        let against_bot = self.seats[by.other()].level().is_some();
        if against_bot && offer == Offer::Draw {
            self.tell_all(&Event::Declined(by.other(), offer), context);
        } else if against_bot || self.is_hot_seat() {
            self.grant(by, open, context);
        } else {
            attempts::spend(&mut self.seats[by].offers, OFFERS, Limit::Offers, context.now)?;
            self.offer = Some((by, open));
            if self.ending.is_some() {
                self.active = context.records.date();
            }
            // The details go first, since they hold the opening that is proposed.
            self.tell_details(context);
            self.tell_all(&Event::Offered(by, offer), context);
            if let Some((rules, clock)) = terms {
                self.tell_all(&Event::Proposed(rules, clock), context);
            }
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
        (self.offer, self.seat_asker) = (Some((mark, Offer::Seat.into())), Some((from, token)));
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
        if let Some((_, open)) = self.offer.take() {
            self.tell_all(&Event::Declined(by, open.offer), context);
        }
    }

    /// Ends the open offer, if it is of this kind and `is_by` holds for its maker.
    pub(super) fn drop_offer(&mut self, kind: Offer, is_by: impl Fn(Mark) -> bool) -> Option<Mark> {
        self.offer.take_if(|(by, open)| open.offer == kind && is_by(*by)).map(|(by, _)| by)
    }

    fn grant(&mut self, asker: Mark, open: OpenOffer, context: &mut Context<'_>) {
        match open.offer {
            Offer::Draw => self.end(None, Reason::Agreement, context),
            Offer::Undo => self.undo(asker, context),
            Offer::Rematch | Offer::Proposal => self.rematch(open, context),
            Offer::Seat => self.give_seat(asker, context),
            _ => {}
        }
    }

    fn undo(&mut self, asker: Mark, context: &mut Context<'_>) {
        let role = if self.is_hot_seat() { Role::Both } else { Role::Player(asker) };
        let kept = self.judge(role, context.now, |situation| situation.moves_kept_by_undo(asker));
        let Some(plies) = kept else { return };
        self.game.truncate(plies);
        self.ratings = None;
        self.advance(context);
        self.run_clock(context);
        self.store(Change::Changed, context);
        self.tell_clocks(context);
        self.tell_all(&Event::Undone(plies as u16), context);
    }

    fn rematch(&mut self, open: OpenOffer, context: &mut Context<'_>) {
        let (rules, clock) = open.terms.unwrap_or((self.game.rules(), self.time_control()));
        let opening = open.terms.map_or(self.opening.kind, |_| open.opening);
        self.game = Game::new(self.change_ends(rules, opening, context));
        self.forfeit = None;
        self.ending = None;
        self.clock = clock.map(Clock::full);
        self.advance(context);
        self.begin(context);
    }
}
