//! Moves idle games between memory and the records, and ends what has waited too long.

use std::time::Duration;

use ttt_protocol::wire::GameId;

use super::effect::Context;
use super::lobby::Arrival;
use super::records::{Due, RoomKey};
use super::room::{Holder, Occupant, Room, Seat};
use super::{Change, Place, SecretHash, State};

/// While more is due, a little is swept this often, so that play never waits for it.
const SWEEP_PAUSE: Duration = Duration::from_millis(50);

impl State {
    /// Brings a room or an invitation into memory, if the records have it. It stays there only for
    /// the present input, unless somebody enters it.
    pub(super) fn fetch(&mut self, key: RoomKey, context: &mut Context<'_>) {
        let room = match key {
            RoomKey::Number(id) => self.rooms.get(id),
            RoomKey::Word(word) => self.rooms.with_word(word),
        };
        if room.is_some() || self.lobby.inviter(key).is_some() {
            return;
        }
        let records = context.records;
        if let Some((saved, closes)) = records.shelved(key) {
            context.store(Change::Unshelved(saved.id));
            let mut room = Room::restore(saved, Some(closes), context);
            for player in room.named_players() {
                let name = records.player(player).map(|profile| profile.name);
                room.update_player(player, name.as_ref(), context);
            }
            room.review(context);
            self.rooms.insert(room);
        } else if let Some(invitation) = records.invitation(key)
            && let Some(maker) = records.player(invitation.maker)
        {
            let occupant = Occupant::new(maker.name, Holder::Player { id: maker.id, ticket: None });
            let (word, wishes) = (SecretHash::of_word(&invitation.word), invitation.wishes.clone());
            let arrival = Arrival::new(
                Seat::new(occupant, Vec::new()),
                Some(word),
                wishes,
                invitation.extras,
            );
            self.lobby.add_player(Arrival { invitation: Some(invitation), ..arrival });
        }
    }

    /// Ends an input. Each room that it changed is reviewed, and leaves memory if it is done or idle.
    pub(super) fn settle(&mut self, context: &mut Context<'_>) {
        while let Some(id) = self.rooms.review_next(context) {
            self.close_if_due(id, context);
            self.follow_bout(id, context);
            let Some(room) = self.rooms.get(id) else { continue };
            let closes = room.closes().filter(|_| room.is_idle());
            self.note_room_changed(id, context);
            if let Some(closes) = closes
                && let Some(mut room) = self.rooms.remove(id)
            {
                room.shelve(closes, context);
            }
        }
        self.lobby.forget_idle_invitations();
    }

    pub(super) fn close_if_due(&mut self, id: GameId, context: &mut Context<'_>) {
        if self.rooms.get(id).is_some_and(|room| room.should_close(context.now)) {
            self.close(id, context);
        }
    }

    pub(super) fn close(&mut self, id: GameId, context: &mut Context<'_>) {
        if let Some(mut room) = self.rooms.remove(id) {
            room.close(context);
            room.connections().for_each(|connection| self.put(connection, Place::Nowhere));
            room.members().for_each(|player| self.note_games_changed(player, context));
        }
    }

    /// Deals with a few of the things whose time is up, and plans the next few.
    pub(super) fn sweep(&mut self, context: &mut Context<'_>) {
        self.end_forgotten_tournaments(context);
        let due = context.records.due();
        self.next_sweep = (!due.is_empty()).then(|| context.now + SWEEP_PAUSE);
        for due in due {
            match due {
                Due::Room(id) => {
                    self.fetch(RoomKey::Number(id), context);
                    self.close(id, context);
                }
                Due::Invitation(id) => self.withdraw_invitation(id, context),
                Due::Player(id) => {
                    let is_about =
                        self.players.contains_key(&id) || !context.records.rooms_of(id).is_empty();
                    context.store(if is_about {
                        Change::Reprieved(id)
                    } else {
                        Change::Deleted(id)
                    });
                }
            }
        }
    }
}
