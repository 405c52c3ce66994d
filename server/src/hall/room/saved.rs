//! The part of a room that outlives a restart.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ttt_protocol::Record;
use ttt_protocol::board::{Game, Mark, PerMark};
use ttt_protocol::wire::club::{PlayerId, Rating, Standing};
use ttt_protocol::wire::{
    Ending, GameId, Offer, OpenOffer, OpeningState, Table, TimeControl, Token, is_default,
};

use super::chat::Transcript;
use super::seat::{Holder, Occupant};
use super::{BoutRef, Clock, Policy, Room, Seat};
use crate::hall::effect::Context;
use crate::hall::records::{Date, Tickets};
use crate::hall::{Change, SecretHash};

/// Watchers are not kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedRoom {
    pub(crate) id: GameId,
    pub(crate) setup: Setup,
    pub(crate) game: Game,
    pub(crate) step: u32,
    /// The clocks as of the last move, or of a clean stop.
    pub(crate) left: Option<PerMark<Duration>>,
}

/// What a move does not change. It is stored as JSON, so these names are part of the store's format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) word: Option<SecretHash>,
    pub(crate) seats: PerMark<Occupant>,
    pub(crate) draws: u32,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) ending: Option<Ending>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) called_off: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) policy: Policy,
    /// Only in a room that waits.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) offer: Option<(Mark, OpenOffer)>,
    /// Only in a room that has a player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) chat: Transcript,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) opening: OpeningState,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) ratings: Option<PerMark<Rating>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) bout: Option<Box<BoutRef>>,
}

impl Setup {
    fn tickets(&self) -> Tickets {
        let ticket = |mark| match self.seats[mark].holder {
            Holder::Player { id, ticket } => Some((id, ticket)),
            _ => None,
        };
        Mark::ALL.into_iter().filter_map(ticket).collect()
    }

    pub(in crate::hall) fn side_of(&self, player: PlayerId) -> Option<Mark> {
        Mark::ALL.into_iter().find(|&mark| self.seats[mark].player() == Some(player))
    }

    /// What the room waits for, as the player of `mark` sees it. `None` if it waits for nothing.
    pub(in crate::hall) fn standing(&self, game: &Game, mark: Mark) -> Option<Standing> {
        let Setup { seats, ending, offer, opening, .. } = self;
        let is_asked = offer.is_some_and(|(by, _)| by != mark);
        Some(match ending {
            None if opening.actor(game) == mark => Standing::YourTurn,
            None if seats[mark].is_awaited && !seats[mark.other()].is_awaited => Standing::Awaited,
            None if is_asked => Standing::Asked,
            Some(_) if is_asked => Standing::Challenged,
            _ if seats[mark].has_unread => Standing::Unread,
            None => Standing::TheirTurn,
            Some(_) => offer.map(|_| Standing::Challenging)?,
        })
    }
}

impl SavedRoom {
    /// A room as `table` shows it, in which `token` holds the seats of the table's role. Any other
    /// person has left.
    pub(crate) fn of_table(table: &Table, opening: OpeningState, token: Token) -> Self {
        let seats = PerMark::from_fn(|mark| {
            let player = &table.players[mark];
            let holder = match player.bot {
                _ if table.role.plays(mark) => Holder::Guest(SecretHash::of_token(token)),
                Some(level) => Holder::Bot { level, seed: None },
                None => Holder::Nobody,
            };
            Seat::new(
                Occupant { wins: player.wins, ..Occupant::new(player.name.clone(), holder) },
                Vec::new(),
            )
        });
        let room = Room {
            draws: table.draws,
            opening,
            step: table.step,
            clock: table.clocks.map(|clocks| Clock::new(clocks.control, clocks.left)),
            ending: table.ending,
            ..Room::new(GameId(1), None, seats, table.game.clone())
        };
        room.saved()
    }

    /// The record of the game, without its result.
    pub(crate) fn record(&self) -> Record {
        let Setup { seats, clock, opening, ratings, bout, .. } = &self.setup;
        Record::new(&self.game, seats.x.name.as_str(), seats.o.name.as_str())
            .played_with(*clock, |mark| {
                seats[mark].is_engine || matches!(seats[mark].holder, Holder::Bot { .. })
            })
            .between(|mark| Some(seats[mark].player()?.0))
            .opened_with(*opening)
            .counted(bout.as_ref().map(|bout| &bout.word), *ratings)
    }
}

impl Room {
    pub(in crate::hall) fn saved(&self) -> SavedRoom {
        let left = self.clock.as_ref().map(Clock::at_last_move);
        SavedRoom {
            id: self.id,
            setup: self.setup(),
            game: self.game.clone(),
            step: self.step,
            left,
        }
    }

    fn setup(&self) -> Setup {
        Setup {
            word: self.word,
            seats: PerMark::from_fn(|mark| self.seats[mark].occupant.clone()),
            draws: self.draws,
            clock: self.time_control(),
            ending: self.ending,
            called_off: self.called_off,
            policy: self.policy,
            offer: self.offer.filter(|_| self.policy.waits),
            chat: if self.has_player() { self.chat.clone() } else { Transcript::default() },
            opening: self.opening,
            ratings: self.ratings,
            bout: self.bout.clone(),
        }
    }

    /// Stores the whole room, as `change`.
    pub(in crate::hall) fn store(
        &mut self,
        change: fn(Box<SavedRoom>) -> Change,
        context: &mut Context<'_>,
    ) {
        let saved = self.saved();
        let tickets = saved.setup.tickets();
        if tickets != self.stored.as_deref().map(Setup::tickets).unwrap_or_default() {
            context.store(Change::Seated(self.id, tickets));
        }
        self.stored = self.has_player().then(|| Box::new(saved.setup.clone()));
        context.store(change(Box::new(saved)));
    }

    /// Stores a room that is leaving memory.
    pub(in crate::hall) fn shelve(&mut self, closes: Date, context: &mut Context<'_>) {
        self.store(Change::Changed, context);
        let done = self.members().filter(|&player| self.is_done_for(player)).collect();
        context.store(Change::Shelved { room: self.id, word: self.word, closes, done });
    }

    /// Whether the room is no longer one of this player's games.
    pub(in crate::hall) fn is_done_for(&self, player: PlayerId) -> bool {
        let setup = self.setup();
        setup.side_of(player).and_then(|side| setup.standing(&self.game, side)).is_none()
    }

    /// Stores a room that has a player, if anything but its moves has changed.
    pub(super) fn store_changes(&mut self, context: &mut Context<'_>) {
        let Some(stored) = &self.stored else { return };
        let mut setup = self.setup();
        // A rematch is soon settled while both are here, so its offer is stored only once one goes.
        if Mark::ALL.iter().all(|&mark| !self.seats[mark].devices.is_empty()) {
            setup.offer.take_if(|(_, open)| open.offer == Offer::Rematch && stored.offer.is_none());
        }
        if **stored != setup {
            self.store(Change::Changed, context);
        }
    }

    /// Stores what is put off in play: the time that the present move has taken, and an offer.
    pub(in crate::hall) fn store_for_stop(&self, context: &mut Context<'_>) {
        let clocks = self.clock.as_ref().map(|clock| clock.read(context.now));
        if clocks.is_some_and(|it| it.running.is_some()) || self.offer.is_some() && self.waits() {
            let saved = SavedRoom { left: clocks.map(|it| it.left), ..self.saved() };
            context.store(Change::Changed(Box::new(saved)));
        }
    }

    /// Reopens a room, which `closes` at some date if it comes from the shelf. Everyone's grace
    /// starts afresh, and the clock waits for them.
    pub(in crate::hall) fn restore(
        saved: SavedRoom,
        closes: Option<Date>,
        context: &mut Context<'_>,
    ) -> Self {
        let SavedRoom { id, setup, game, step, left } = saved;
        let seats = PerMark::from_fn(|mark| Seat::new(setup.seats[mark].clone(), Vec::new()));
        let mut room = Self {
            policy: setup.policy,
            draws: setup.draws,
            called_off: setup.called_off,
            step,
            clock: setup.clock.zip(left).map(|(control, left)| Clock::new(control, left)),
            offer: setup.offer,
            opening: setup.opening,
            ratings: setup.ratings,
            bout: setup.bout.clone(),
            ending: setup.ending,
            chat: setup.chat.clone(),
            interrupted: true,
            deserted_since: Some(context.now),
            ..Self::new(id, setup.word, seats, game)
        };
        room.active = closes.map_or(context.records.date(), |closes| closes - room.life());
        room.stored = room.has_player().then(|| Box::new(setup));
        room.run_clock(context);
        room.review(context);
        room.ask_bot(context);
        room
    }
}
