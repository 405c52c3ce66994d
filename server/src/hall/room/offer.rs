//! Draws, undos and rematches: what both players must agree to.
//!
//! To accept an offer is to make the same one. So offers that cross are granted exactly once.

use std::mem;

use ttt_protocol::board::{Game, Mark, Position};
use ttt_protocol::wire::{Event, Offer, Reason, Refusal};

use super::{Clock, Room};
use crate::hall::Change;
use crate::hall::effect::Context;

impl Room {
    pub(super) fn offer(
        &mut self,
        by: Mark,
        offer: Offer,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        if self.offer == Some((by.other(), offer)) {
            self.grant(by.other(), offer, context);
            return Ok(());
        }
        self.check_offer(by, offer)?;
        let against_bot = self.seats[by.other()].level().is_some();
        if against_bot && offer == Offer::Draw {
            self.tell_all(&Event::Declined(by.other(), offer), context);
        } else if against_bot || self.is_hot_seat() {
            self.grant(by, offer, context);
        } else {
            self.offer = Some((by, offer));
            self.tell_all(&Event::Offered(by, offer), context);
        }
        Ok(())
    }

    pub(super) fn decline(&mut self, by: Mark, context: &mut Context<'_>) -> Result<(), Refusal> {
        let (_, offer) =
            self.offer.take_if(|&mut (asker, _)| asker != by).ok_or(Refusal::NoOffer)?;
        self.tell_all(&Event::Declined(by, offer), context);
        Ok(())
    }

    fn check_offer(&self, by: Mark, offer: Offer) -> Result<(), Refusal> {
        match offer {
            _ if self.offer == Some((by, offer)) => Err(Refusal::AlreadyOffered(offer)),
            Offer::Draw => self.require_live(),
            Offer::Undo => self
                .require_live()
                .and(self.plies_kept_by_undo(by).map(drop).ok_or(Refusal::NothingToUndo)),
            Offer::Rematch if self.ending.is_none() => Err(Refusal::GameNotOver),
            Offer::Rematch if self.seats[by.other()].has_left() => Err(Refusal::OpponentLeft),
            Offer::Rematch => Ok(()),
            _ => Err(Refusal::Unsupported),
        }
    }

    fn grant(&mut self, asker: Mark, offer: Offer, context: &mut Context<'_>) {
        match offer {
            Offer::Draw => self.end(None, Reason::Agreement, context),
            Offer::Undo => self.undo(asker, context),
            Offer::Rematch => self.rematch(context),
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
    fn rematch(&mut self, context: &mut Context<'_>) {
        let mut start = self.game.start().clone();
        if !self.is_hot_seat() {
            mem::swap(&mut self.seats.x, &mut self.seats.o);
        } else if start == Position::empty(start.rules(), start.turn()) {
            start = Position::empty(start.rules(), start.turn().other());
        }
        self.game = Game::new(start);
        self.ending = None;
        self.clock = self.clock.as_ref().map(|clock| Clock::full(clock.control()));
        self.advance();
        self.begin(context);
    }
}
