//! Returns a visitor to a seat that is already theirs.

use ttt_protocol::wire::club::{PastId, PlayerId};
use ttt_protocol::wire::{GameId, Goodbye, Name, Pairing, Refusal, Target, Token};

use super::effect::Context;
use super::records::RoomKey;
use super::room::{Room, SeatKey};
use super::{Change, ConnectionId, Place, SecretHash, State};

impl State {
    pub(super) fn resume(
        &mut self,
        from: ConnectionId,
        token: Token,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        if let Some((id, key)) = self.seat_with_token(from, SecretHash::of_token(token), context) {
            return self.sit(from, id, key, context);
        }
        self.charge(from, true, context)?;
        let key = SeatKey::Token(SecretHash::of_entry(token));
        let id = self.tournaments.known_to(key).ok_or(Refusal::UnknownSeat)?;
        self.return_to_tournament(from, id, key, context)
    }

    /// Goes to the room with this number: to one's own seat or invitation, or to what is left of
    /// one's game there, or else to watch.
    pub(super) fn open_room(
        &mut self,
        from: ConnectionId,
        id: GameId,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        if let Some(player) = self.player_of(from) {
            let (key, number) = (SeatKey::Player(player), RoomKey::Number(id));
            // Numbers are easy to guess, so another's room is not even fetched.
            if context.records.has_seat(player, id) {
                self.fetch(number, context);
                return match self.rooms.get(id) {
                    Some(_) => self.sit(from, id, key, context),
                    None => self.return_to_invitation(from, id, context),
                };
            }
            if let Some(game) = context.records.last_played(player, number) {
                return self.show_past(from, game, context);
            }
        }
        if !self.rooms.get(id).is_some_and(Room::is_public) {
            return Err(Refusal::NotYourGame);
        }
        self.watch(from, Name::default(), &Target::Game(id), context)
    }

    /// Opens a finished game: in its room, with its chat, if that still waits for a rematch.
    pub(super) fn open_past(
        &mut self,
        from: ConnectionId,
        game: PastId,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let records = context.records;
        if let Some(player) = self.player_of(from)
            && let Some(id) = records.room_of(player, game)
            && records.has_seat(player, id)
            && records.last_played(player, RoomKey::Number(id)) == Some(game)
        {
            self.fetch(RoomKey::Number(id), context);
            if self.rooms.get(id).is_some_and(Room::waits_for_rematch) {
                return self.sit(from, id, SeatKey::Player(player), context);
            }
        }
        self.show_past(from, game, context)
    }

    /// The seat that a request for a game should lead back to: the one that its token asked for
    /// through another connection, or a player's game with a stranger if they ask for a stranger.
    pub(super) fn seat_already_given(
        &mut self,
        from: ConnectionId,
        token: SecretHash,
        pairing: &Pairing,
        context: &mut Context<'_>,
    ) -> Option<(GameId, SeatKey)> {
        let seat = self.seat_with_token(from, token, context).or_else(|| {
            let player = self.player_of(from).filter(|_| pairing.is_open())?;
            Some((self.game_with_stranger(player, context)?, SeatKey::Player(player)))
        });
        seat.filter(|&(id, key)| !self.is_at(from, id, key))
    }

    /// A player's seat in the room with this word, unless they are asking for a new game there.
    pub(super) fn own_seat_in(
        &self,
        from: ConnectionId,
        word: SecretHash,
    ) -> Option<(GameId, SeatKey)> {
        let (room, key) = (self.rooms.with_word(word)?, SeatKey::Player(self.player_of(from)?));
        let is_done = room.is_spent() || !room.is_live() && room.seats(from);
        room.seat_with(key).filter(|_| !is_done).map(|_| (room.id(), key))
    }

    /// Puts `from` at the seat that `key` holds in a room that is in memory.
    pub(super) fn sit(
        &mut self,
        from: ConnectionId,
        id: GameId,
        key: SeatKey,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let room = self.rooms.get(id).ok_or(Refusal::NotYourGame)?;
        let others = Vec::from_iter(room.seat_with(key).ok_or(Refusal::NotYourGame)?.connections());
        let tournament = room.bout().map(|bout| bout.tournament);
        if room.version() > self.version_of(from) {
            return Err(Refusal::TooOld);
        }
        if let Some(id) = tournament.filter(|_| tournament != self.followed_by(from)) {
            return self.return_to_tournament(from, id, key, context);
        }
        if !others.contains(&from) {
            self.require_free(from)?;
            match tournament {
                Some(_) => self.leave_place(from, Room::leave, context),
                None => self.take_out(from, Room::leave, context),
            }
        }
        match key {
            SeatKey::Token(_) => {
                let replaced = others.into_iter().filter(|&old| old != from);
                replaced.for_each(|old| self.dismiss(old, Goodbye::Replaced, context));
            }
            SeatKey::Player(player) => context.store(Change::Seen(player, id)),
        }
        let device = self.device(from);
        let name = self.rooms.change(id, |room| room.sit(key, device, context)).flatten();
        self.visitors.entry(from).and_modify(|visitor| visitor.name = name);
        self.put(from, Place::Room(id));
        self.admit_waiting_watchers(id, context);
        Ok(())
    }

    fn is_at(&self, from: ConnectionId, id: GameId, key: SeatKey) -> bool {
        self.rooms.get(id).and_then(|room| room.seat_with(key)).is_some_and(|seat| seat.has(from))
    }

    /// The guest's seat that `token` holds, or the seat that the visitor's player asked for with it.
    fn seat_with_token(
        &mut self,
        from: ConnectionId,
        token: SecretHash,
        context: &mut Context<'_>,
    ) -> Option<(GameId, SeatKey)> {
        if let Some(room) = self.rooms.with_token(token) {
            return Some((room.id(), SeatKey::Token(token)));
        }
        let player = self.player_of(from)?;
        let id = context.records.room_with_ticket(player, token)?;
        self.fetch(RoomKey::Number(id), context);
        self.rooms.get(id).map(|_| (id, SeatKey::Player(player)))
    }

    fn game_with_stranger(&self, player: PlayerId, context: &Context<'_>) -> Option<GameId> {
        let is_wanted = |room: &Room| room.has_strangers() && room.is_live();
        let mut rooms = context.records.rooms_of(player).into_iter();
        rooms.find(|&id| self.rooms.get(id).is_some_and(is_wanted))
    }
}
