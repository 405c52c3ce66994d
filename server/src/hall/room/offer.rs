//! Draws, undos, rematches and giving back a seat: what both players must agree to.
//!
//! To accept an offer is to make the same one. So offers that cross are granted exactly once.

use std::mem;

use ttt_protocol::board::{Game, Mark, Position, Rules};
use ttt_protocol::wire::{Event, Limit, Offer, Reason, Refusal, Role, TimeControl};

use super::audience::CHAT;
use super::seat::Holder;
use super::{Clock, Room};
use crate::allowance::Rate;
use crate::hall::effect::Context;
use crate::hall::{Change, ConnectionId, SecretHash, attempts};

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
        self.check_offer(by, offer, terms)?;
        let against_bot = self.seats[by.other()].level().is_some();
        if against_bot && offer == Offer::Draw {
            self.tell_all(&Event::Declined(by.other(), offer), context);
        } else if against_bot || self.is_hot_seat() {
            self.grant(by, offer, terms, context);
        } else if self.seats[by.other()].mutes {
            return Err(Refusal::Muted);
        } else {
            attempts::spend(&mut self.seats[by].offers, OFFERS, Limit::Offers, context.now)?;
            (self.offer, self.proposal) = (Some((by, offer)), terms);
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
        from: ConnectionId,
        token: SecretHash,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let may_ask =
            self.word.is_some() && self.role_of(from) == Role::Watcher && self.is_attended();
        let empty = self.table(Role::Watcher, context.now).missing();
        let mark = empty.filter(|_| may_ask).ok_or(Refusal::NoEmptySeat)?;
        // The first to ask is the one that the answer is about.
        if self.offer == Some((mark, Offer::Seat)) {
            return Err(Refusal::AlreadyOffered(Offer::Seat));
        }
        if self.seats[mark.other()].mutes {
            return Err(Refusal::Muted);
        }
        attempts::spend(&mut self.watchers_chat, CHAT, Limit::Chat, context.now)?;
        (self.offer, self.seat_asker) = (Some((mark, Offer::Seat)), Some((from, token)));
        self.proposal = None;
        self.tell_all(&Event::Offered(mark, Offer::Seat), context);
        Ok(())
    }

    fn give_seat(&mut self, mark: Mark, context: &mut Context<'_>) {
        let Some((asker, token)) = self.seat_asker.take() else { return };
        self.watchers.retain(|watcher| watcher.connection != asker);
        self.seats[mark].occupant.holder = Holder::Person(token);
        context.store(Change::Changed(Box::new(self.saved())));
        self.resume(token, asker, context);
    }

    pub(super) fn decline(&mut self, by: Mark, context: &mut Context<'_>) -> Result<(), Refusal> {
        let (_, offer) =
            self.offer.take_if(|&mut (asker, _)| asker != by).ok_or(Refusal::NoOffer)?;
        self.tell_all(&Event::Declined(by, offer), context);
        Ok(())
    }

    fn check_offer(&self, by: Mark, offer: Offer, terms: Option<Proposal>) -> Result<(), Refusal> {
        match offer {
            _ if self.offer == Some((by, offer)) && self.proposal == terms => {
                Err(Refusal::AlreadyOffered(offer))
            }
            Offer::Draw => self.require_live(),
            Offer::Undo => self
                .require_live()
                .and(self.plies_kept_by_undo(by).map(drop).ok_or(Refusal::NothingToUndo)),
            Offer::Proposal if terms.is_none() => Err(Refusal::NoOffer),
            _ if terms.is_some_and(|(rules, _)| rules.playable().is_err()) => {
                Err(Refusal::BoardTooBig)
            }
            Offer::Rematch | Offer::Proposal if self.ending.is_none() => Err(Refusal::GameNotOver),
            Offer::Rematch | Offer::Proposal if self.seats[by.other()].has_left() => {
                Err(Refusal::OpponentLeft)
            }
            Offer::Rematch | Offer::Proposal => Ok(()),
            Offer::Seat => Err(Refusal::NoOffer),
            _ => Err(Refusal::Unsupported),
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
                let (rules, clock) =
                    terms.unwrap_or((self.game.rules(), self.clock.as_ref().map(Clock::control)));
                self.rematch(rules, clock, context)
            }
            Offer::Seat => self.give_seat(asker, context),
            _ => {}
        }
    }

    /// How many moves stand once the asker's last one is gone; in hot seat, anyone's last one.
    fn plies_kept_by_undo(&self, asker: Mark) -> Option<usize> {
        (0..self.game.moves().len())
            .rfind(|&ply| self.is_hot_seat() || self.game.mover(ply) == asker)
    }

    fn undo(&mut self, asker: Mark, context: &mut Context<'_>) {
        let Some(plies) = self.plies_kept_by_undo(asker) else { return };
        self.game.truncate(plies);
        self.advance();
        self.run_clock(context);
        context.store(Change::Changed(Box::new(self.saved())));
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
        } else if start == Position::empty(start.rules(), start.turn()) {
            start = Position::empty(start.rules(), start.turn().other());
        }
        self.game = Game::new(start);
        self.ending = None;
        self.clock = clock.map(Clock::full);
        self.advance();
        self.begin(context);
    }
}
