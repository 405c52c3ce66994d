//! A player's invitation, which keeps their seat and terms while they are away.

use ttt_protocol::wire::club::{Bulletin, Peeked};
use ttt_protocol::wire::{Details, GameId, Refusal, RoomWord};

use super::effect::Context;
use super::lobby::Arrival;
use super::records::{DAY, Date, Invitation, RoomKey};
use super::room::{Room, SeatKey};
use super::{Change, ConnectionId, Place, SecretHash, State};

/// Stands for the number of an invitation until it is kept. Most arrivals find their friend waiting.
const UNNUMBERED: GameId = GameId(0);

impl State {
    /// What would keep the place of `arrival`, if they are a player and have to wait.
    pub(super) fn new_invitation(
        &self,
        arrival: &Arrival,
        word: RoomWord,
        context: &Context<'_>,
    ) -> Option<Invitation> {
        let (maker, wishes) = (arrival.seat.occupant.player()?, arrival.wishes.clone());
        let closes = context.records.date() + DAY * Date::from(Details::DAYS_FOR_AN_ANSWER);
        Some(Invitation { room: UNNUMBERED, maker, word, wishes, extras: arrival.extras, closes })
    }

    pub(super) fn keep_invitation(
        &mut self,
        invitation: &mut Invitation,
        context: &mut Context<'_>,
    ) {
        if invitation.room == UNNUMBERED {
            invitation.room = self.rooms.new_id();
        }
        context.store(Change::Invited(Box::new(invitation.clone())));
        self.note_games_changed(invitation.maker, context);
    }

    /// Puts `from` back at the invitation with this number, which is theirs and in the lobby.
    pub(super) fn return_to_invitation(
        &mut self,
        from: ConnectionId,
        id: GameId,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.require_free(from)?;
        self.take_out(from, Room::leave, context);
        let mut arrival =
            self.lobby.take(|it| it.room() == Some(id)).ok_or(Refusal::NotYourGame)?;
        arrival.seat.devices.push(self.device(from));
        self.have_wait(arrival, context);
        Ok(())
    }

    pub(super) fn withdraw_invitation(&mut self, id: GameId, context: &mut Context<'_>) {
        let Some(invitation) = context.records.invitation(RoomKey::Number(id)) else { return };
        if let Some(arrival) = self.lobby.take(|it| it.room() == Some(id)) {
            for device in arrival.seat.connections() {
                self.put(device, Place::Nowhere);
                context.send(device, Bulletin::Outside);
            }
        }
        context.store(Change::Closed(id));
        self.note_games_changed(invitation.maker, context);
    }

    /// Says what `word` leads to, and takes no seat. Someone who has one there returns to it.
    pub(super) fn peek(
        &mut self,
        from: ConnectionId,
        word: RoomWord,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.charge(from, true, context)?;
        let (hash, player) = (SecretHash::of_word(&word), self.player_of(from));
        self.fetch(RoomKey::Word(hash), context);
        let (room, inviter) = (self.rooms.with_word(hash), self.lobby.inviter(RoomKey::Word(hash)));
        if let Some(key) = player.map(SeatKey::Player) {
            if let Some(room) = room.filter(|room| room.seat_with(key).is_some()) {
                return self.sit(from, room.id(), key, context);
            }
            if let Some(id) =
                inviter.filter(|it| it.seat.key() == Some(key)).and_then(Arrival::room)
            {
                return self.return_to_invitation(from, id, context);
            }
        }
        let invitation =
            inviter.map(|it| (it.seat.occupant.shown_name(), it.wishes.clone(), it.extras));
        let found = match room {
            Some(room) if !room.has_vacancy(context.now) => {
                Peeked::Game { names: room.listing().names }
            }
            _ => match invitation.or_else(|| room?.remaining_player()) {
                Some((name, wishes, extras)) => Peeked::Invitation { name, wishes, extras },
                None => Peeked::Nobody {
                    past: player
                        .and_then(|it| context.records.last_played(it, RoomKey::Word(hash))),
                },
            },
        };
        context.send(from, Bulletin::Peeked { word, found });
        Ok(())
    }
}
