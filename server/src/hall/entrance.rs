//! Finds a visitor a new game.
//!
//! Each way in checks all that it can before the visitor leaves their present place, so that a
//! refusal costs them nothing.

use ttt_protocol::board::Mark;
use ttt_protocol::wire::club::Bulletin;
use ttt_protocol::wire::{
    Event, Extras, GameId, Goodbye, Join, Limit, Name, Pairing, Refusal, SeekId, Wait, Wishes,
};

use super::effect::Context;
use super::lobby::Arrival;
use super::players::mark_if_taken;
use super::records::RoomKey;
use super::room::{Holder, Occupant, Room, Seat, SeatKey};
use super::terms::{self, Terms};
use super::{Change, ConnectionId, Place, SecretHash, State, ratings};

impl State {
    pub(super) fn join(
        &mut self,
        from: ConnectionId,
        join: Join,
        extras: Extras,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let Join { token, name, pairing, wishes } = join;
        let token = SecretHash::of_token(token);
        if let Some((id, key)) = self.seat_already_given(from, token, &pairing, context) {
            return self.sit(from, id, key, context);
        }
        let (word, seek) = match &pairing {
            Pairing::Room(word) => (Some(SecretHash::of_word(word)), None),
            &Pairing::Seek(seek) => (None, Some(seek)),
            Pairing::Anyone | Pairing::Untimed | Pairing::Bot { .. } | Pairing::HotSeat => {
                (None, None)
            }
            _ => return Err(Refusal::Unsupported),
        };
        let (wishes, extras) = match pairing {
            Pairing::Seek(_) => Default::default(),
            Pairing::Untimed => (Wishes { clock: None, ..wishes }, extras),
            _ => (wishes, extras),
        };
        self.require_free(from)?;
        terms::check(&wishes, extras, &pairing)?;
        self.charge(from, word.is_some(), context)?;
        let occupant = self.introduce(from, name, token, context)?;
        if let Some(word) = word {
            self.fetch(RoomKey::Word(word), context);
            if let Some((id, key)) = self.own_seat_in(from, word) {
                return self.sit(from, id, key, context);
            }
        }
        let Some(visitor) = self.visitors.get(&from) else { return Ok(()) };
        let mut arrival = Arrival {
            address: visitor.caller.address,
            version: visitor.version,
            is_person: visitor.is_person,
            is_untimed: pairing == Pairing::Untimed,
            ..Arrival::new(Seat::new(occupant, vec![self.device(from)]), word, wishes, extras)
        };
        let partner = match pairing {
            Pairing::Bot { .. } | Pairing::HotSeat => None,
            _ => self.find_partner(&arrival, seek, context)?,
        };
        self.check_game(&arrival, partner, context)?;
        let partner = partner.and_then(|it| it.seat.key());
        self.check_space(from, &arrival, context)?;

        self.take_out(from, Room::leave, context);
        if let Some(old) = self.lobby.take(|it| it.seat.key() == Some(SeatKey::Token(token))) {
            old.seat.connections().for_each(|old| self.dismiss(old, Goodbye::Replaced, context));
        }
        match pairing {
            Pairing::Bot { level, seed } => {
                let terms = Terms::agree(&arrival, &arrival, context);
                self.open(None, None, [arrival.seat, Seat::bot(level, seed)], terms, context);
            }
            // Two people share the device, so the game is no player's own.
            Pairing::HotSeat => {
                let seats = Mark::ALL.map(|mark| {
                    let occupant = Occupant::new(Name::of_side(mark), Holder::Guest(token));
                    Seat::new(occupant, arrival.seat.devices.clone())
                });
                let terms = Terms { side: Mark::X, ..Terms::agree(&arrival, &arrival, context) };
                self.open(None, None, seats, terms, context);
            }
            Pairing::Room(word) => {
                arrival.invitation = self.new_invitation(&arrival, word, context);
                self.meet(from, arrival, partner, context)?;
            }
            _ => self.meet(from, arrival, partner, context)?,
        }
        Ok(())
    }

    /// Whom `arrival` meets in the lobby. With nobody there, they must be allowed to wait.
    fn find_partner(
        &self,
        arrival: &Arrival,
        seek: Option<SeekId>,
        context: &Context<'_>,
    ) -> Result<Option<&Arrival>, Refusal> {
        let limit = context.settings.most_waiting();
        match self.lobby.partner(arrival, seek) {
            None if seek.is_some() => Err(Refusal::UnknownSeek),
            None if arrival.word.is_none() && self.lobby.neighbours(arrival) >= limit as usize => {
                Err(Refusal::Limit(Limit::Waiting(limit)))
            }
            partner => Ok(partner),
        }
    }

    /// Refuses a game that has no such opening, or that one of the two could not be shown.
    fn check_game(
        &self,
        arrival: &Arrival,
        partner: Option<&Arrival>,
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        let room = arrival.word.and_then(|word| self.rooms.with_word(word));
        let chooser = partner.filter(|it| it.wishes.start.is_some()).unwrap_or(arrival);
        let is_too_old = |it| self.version_of(it) < chooser.needs();
        if room.map_or(chooser.needs(), Room::version) > arrival.version {
            Err(Refusal::TooOld)
        } else if room.is_some_and(|room| !room.has_vacancy(context.now)) {
            Ok(())
        } else if partner.is_some_and(|it| it.seat.connections().any(is_too_old))
            || room.is_some_and(|room| room.players().any(is_too_old))
        {
            Err(Refusal::OpponentTooOld)
        } else {
            context.check_opening(chooser.wishes.rules(), chooser.extras.opening)
        }
    }

    /// Makes sure that there is room for `arrival`, if need be by closing one that nobody came back to.
    fn check_space(
        &mut self,
        from: ConnectionId,
        arrival: &Arrival,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        match arrival.word.and_then(|word| self.rooms.with_word(word)) {
            Some(room) if room.connections().any(|it| it == from) => return Ok(()),
            Some(room) if !room.has_vacancy(context.now) => {
                return room.check_space_to_watch(context);
            }
            Some(_) => return self.check_games(arrival, context),
            None => self.check_games(arrival, context)?,
        }
        let limit = context.settings.max_rooms.get();
        if self.rooms.len() >= limit as usize {
            let abandoned =
                self.rooms.newest_first().rfind(|room| room.is_abandoned()).map(Room::id);
            self.close(abandoned.ok_or(Refusal::Limit(Limit::Rooms(limit)))?, context);
        }
        Ok(())
    }

    /// Pairs an arrival with the `partner` who waits, or lets them watch their room, or has them wait.
    fn meet(
        &mut self,
        from: ConnectionId,
        mut later: Arrival,
        partner: Option<SeatKey>,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let (word, own) = (later.word, later.seat.key());
        if let Some(room) = word.and_then(|word| self.rooms.with_word(word)) {
            if !room.has_vacancy(context.now) {
                return self.admit_watcher(from, room.id(), context);
            }
            self.clear_for_newcomer(room.id(), &later.wishes, context);
        }
        // A player who waits here already does so on all their devices together.
        if let Some(before) = self.lobby.take(|it| it.word == word && it.seat.key() == own) {
            later.seat.devices.extend(before.seat.devices);
            later.invitation = before.invitation.or(later.invitation);
            if word.is_some() && later.wishes == Wishes::default() {
                (later.wishes, later.extras) = (before.wishes, before.extras);
            }
        }
        let is_partner = |it: &Arrival| word.is_some() || it.seat.key() == partner;
        let Some(earlier) = self.lobby.take(|it| it.word == word && is_partner(it)) else {
            self.have_wait(later, context);
            return Ok(());
        };
        for wish in terms::overruled(&earlier, &later) {
            context.send(from, Event::Overruled(wish));
        }
        let (id, terms) = (earlier.room(), Terms::agree(&earlier, &later, context));
        if let Some(id) = id {
            context.store(Change::Closed(id));
        }
        self.open(id, word, [earlier.seat, later.seat], terms, context);
        Ok(())
    }

    /// Closes a room that has a vacancy, and has those in it wait for the newcomer. Its remaining
    /// player plays the same game again, unless the newcomer `asks` for another.
    fn clear_for_newcomer(&mut self, id: GameId, asks: &Wishes, context: &mut Context<'_>) {
        let Some(room) = self.rooms.get(id) else { return };
        let word = room.word();
        let same = room.remaining_player().map(|(_, wishes, extras)| (wishes, extras));
        let (wishes, extras) =
            same.filter(|_| asks.start.is_none() && asks.clock.is_none()).unwrap_or_default();
        for watcher in self.rooms.change(id, Room::take_watchers).unwrap_or_default() {
            self.wait(watcher, Wait::Game, context);
            self.lobby.add_watcher(watcher, word);
        }
        if let Some(seat) = self.rooms.change(id, Room::take_remaining_player).flatten() {
            self.lobby.add_player(Arrival::new(seat, word, wishes, extras));
        }
        self.close(id, context);
    }

    /// Puts `arrival` in the lobby, and tells their devices.
    pub(super) fn have_wait(&mut self, mut arrival: Arrival, context: &mut Context<'_>) {
        let devices = Vec::from_iter(arrival.seat.connections());
        let player = arrival.seat.occupant.player();
        if let Some(invitation) = &mut arrival.invitation {
            (invitation.wishes, invitation.extras) = (arrival.wishes.clone(), arrival.extras);
            self.keep_invitation(invitation, context);
            for &device in &devices {
                let (word, wishes) = (invitation.word.clone(), invitation.wishes.clone());
                let (room, extras) = (invitation.room, invitation.extras);
                context.send(device, Bulletin::Invited { room, word, wishes, extras });
            }
        }
        let wait = if arrival.word.is_none() { Wait::Opponent } else { Wait::Friend };
        let rated = player.filter(|_| wait == Wait::Opponent);
        arrival.rating =
            rated.and_then(|it| ratings::of(it, arrival.wishes.rules(), context.records));
        let seek = self.lobby.add_player(arrival);
        if wait == Wait::Opponent {
            for device in self.devices_of(player).into_iter().chain(devices.iter().copied()) {
                self.visitors.entry(device).and_modify(|visitor| visitor.seek = Some(seek));
            }
        }
        devices.into_iter().for_each(|device| self.wait(device, wait, context));
    }

    /// Opens a room, under the number that its invitation had if there was one.
    pub(super) fn open(
        &mut self,
        id: Option<GameId>,
        word: Option<SecretHash>,
        mut seats: [Seat; 2],
        terms: Terms,
        context: &mut Context<'_>,
    ) {
        let id = id.unwrap_or_else(|| self.rooms.new_id());
        // A player may have taken a guest's name while the guest waited.
        if terms.bout.is_none() && seats.iter().any(|seat| seat.occupant.player().is_some()) {
            seats.iter_mut().for_each(|seat| mark_if_taken(&mut seat.occupant, context.records));
        }
        let room = Room::open(id, word, seats, terms, context);
        room.connections().for_each(|connection| self.put(connection, Place::Room(id)));
        self.rooms.insert(room);
        self.admit_waiting_watchers(id, context);
    }

    pub(super) fn wait(&mut self, connection: ConnectionId, wait: Wait, context: &mut Context<'_>) {
        self.put(connection, Place::Lobby);
        context.send(connection, Event::Waiting(wait));
        self.viewers.remove(connection);
        if wait != Wait::Friend && self.visitors.get(&connection).is_some_and(|it| it.is_person) {
            self.browse(connection, context);
        }
    }
}
