//! The one rule for what may be asked about a game.
//!
//! The server's hall asks it before it acts, and a scene asks it to enable a choice, so the two
//! cannot disagree. A move is judged by the rule book, and limits on how often to ask by the hall.

use std::time::Duration;

use crate::board::{Mark, Rules, Step};
use crate::wire::club::TournamentRefusal;
use crate::wire::{
    Details, Offer, OpenOffer, Presence, Refusal, Request, Role, Table, TimeControl,
};

/// All that decides whether a request about a game is granted.
pub struct Situation<'a> {
    /// The game, with the asker's role in it.
    pub table: &'a Table,
    /// The terms of the open offer, if it is a proposal.
    pub proposal: Option<(Rules, Option<TimeControl>)>,
    /// What the side to move has left before a claim, once its countdown has begun.
    pub idle: Option<Duration>,
    /// The rest of what is known of the room.
    pub details: &'a Details,
}

impl Situation<'_> {
    /// Says why `request` would be refused. Requests that are not about the game pass.
    pub fn check(&self, request: &Request) -> Result<(), Refusal> {
        match *request {
            Request::Resign => self.own_mark().and(self.require_live()),
            Request::Claim => self.claim(self.own_mark()?),
            Request::Offer(_) | Request::Propose(..) | Request::ProposeWith(..) => {
                request.offer().map_or(Ok(()), |offer| self.offer(self.own_mark()?, offer))
            }
            Request::Take { mark, .. } => self.take(self.own_mark()?, mark),
            Request::Decline => self.awaiting_answer().map(drop),
            Request::Answer(answered, _) if self.awaiting_answer()? != answered => {
                Err(Refusal::OfferChanged)
            }
            Request::AskForSeat(_) => self.empty_seat().map(drop),
            _ => Ok(()),
        }
    }

    /// The opponent's offer.
    pub fn awaiting_answer(&self) -> Result<OpenOffer, Refusal> {
        self.offer_by(self.own_mark()?.other()).ok_or(Refusal::NoOffer)
    }

    /// How many moves stand once `asker`'s last one is taken back. In hot seat, anyone's last one goes.
    pub fn moves_kept_by_undo(&self, asker: Mark) -> Option<usize> {
        let Table { game, role, .. } = self.table;
        let may_go = |owner| *role == Role::Both || owner == asker;
        (0..game.moves().len())
            .rfind(|&ply| self.details.opening.owner_of(game, ply).is_some_and(may_go))
    }

    /// The seat that a watcher of a private room may ask the remaining player for.
    pub fn empty_seat(&self) -> Result<Mark, Refusal> {
        let table = self.table;
        let has_host = |mark: &Mark| table.players[mark.other()].presence == Presence::Here;
        let may_ask = table.id.is_none() && table.role == Role::Watcher;
        // A player has a code to come back with, so their seat is never given away.
        let is_guests = |mark: &Mark| self.details.players[*mark].is_none();
        let mark = table.missing().filter(|mark| may_ask && has_host(mark) && is_guests(mark));
        match mark.ok_or(Refusal::NoEmptySeat)? {
            // The first to ask is the one that the answer is about.
            mark if table.offer == Some((mark, Offer::Seat)) => {
                Err(Refusal::AlreadyOffered(Offer::Seat))
            }
            mark if self.details.mutes[mark.other()] => Err(Refusal::Muted),
            mark => Ok(mark),
        }
    }

    /// The mark that the asker acts for. In hot seat it is the one to move.
    fn own_mark(&self) -> Result<Mark, Refusal> {
        match self.table.role {
            Role::Player(mark) => Ok(mark),
            Role::Both => Ok(self.actor()),
            Role::Watcher => Err(Refusal::Watching),
        }
    }

    fn actor(&self) -> Mark {
        self.details.opening.actor(&self.table.game)
    }

    fn take(&self, by: Mark, mark: Mark) -> Result<(), Refusal> {
        self.require_live()?;
        match self.details.opening.stage(&self.table.game) {
            Some(stage) if stage.actor() != by => Err(Refusal::NotYourTurn),
            Some(stage) if stage.allows(Step::Take(mark)) => Ok(()),
            _ => Err(Refusal::NothingToPick),
        }
    }

    fn require_live(&self) -> Result<(), Refusal> {
        if self.table.ending.is_none() { Ok(()) } else { Err(Refusal::GameOver) }
    }

    fn offer_by(&self, mark: Mark) -> Option<OpenOffer> {
        let (_, offer) = self.table.offer.filter(|&(by, _)| by == mark)?;
        let opening = self.proposal.map(|_| self.details.proposed_opening).unwrap_or_default();
        Some(OpenOffer { offer, terms: self.proposal, opening })
    }

    fn offer(&self, by: Mark, asked: OpenOffer) -> Result<(), Refusal> {
        // To make the offer that the opponent has made is to accept it.
        if self.offer_by(by.other()) == Some(asked) {
            return Ok(());
        }
        if self.offer_by(by) == Some(asked) {
            return Err(Refusal::AlreadyOffered(asked.offer));
        }
        match (asked.offer, asked.terms) {
            (Offer::Draw, _) => self.require_live()?,
            (Offer::Undo, _) if self.details.tournament.is_some() => {
                return Err(TournamentRefusal::NoUndo.into());
            }
            (Offer::Undo, _) => {
                self.require_live()?;
                self.moves_kept_by_undo(by).ok_or(Refusal::NothingToUndo)?;
            }
            (Offer::Seat, _) | (Offer::Proposal, None) => return Err(Refusal::NoOffer),
            (_, Some((rules, _))) if rules.playable().is_err() => return Err(Refusal::BoardTooBig),
            (_, Some((rules, _))) if asked.opening.check(rules).is_err() => {
                return Err(Refusal::NoSwap2);
            }
            _ if self.table.ending.is_none() => return Err(Refusal::GameNotOver),
            _ if !self.table.can_rematch() => return Err(Refusal::OpponentLeft),
            (Offer::Rematch | Offer::Proposal, _) => {}
        }
        let is_unheard = self.details.mutes[by.other()] && self.table.role != Role::Both;
        if is_unheard { Err(Refusal::Muted) } else { Ok(()) }
    }

    fn claim(&self, by: Mark) -> Result<(), Refusal> {
        self.require_live()?;
        let idle = self.idle.filter(|_| self.actor() != by);
        match (self.table.players[by.other()].presence, idle) {
            (Presence::Absent, _) | (_, Some(Duration::ZERO)) => Ok(()),
            (Presence::Away(left), _) | (_, Some(left)) => {
                Err(Refusal::TooSoonToClaim(left.as_secs_f64().ceil() as u32))
            }
            (Presence::Elsewhere, _) => Err(Refusal::OpponentExcused),
            _ => Err(Refusal::NothingToClaim),
        }
    }
}
