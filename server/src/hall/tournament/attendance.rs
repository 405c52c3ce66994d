//! Making a tournament, entering one, taking a break, and coming and going.

use std::collections::btree_map;
use std::time::Duration;

use ttt_protocol::wire::club::{
    Activity, Attendance, Bulletin, Errand, Length, Pass, Phase, Plan, TournamentId,
    TournamentRefusal,
};
use ttt_protocol::wire::{Goodbye, Name, Refusal, Request};

use super::reports::Follower;
use super::{Charter, Entry, SavedTournament, Tournament};
use crate::hall::effect::Context;
use crate::hall::records::Switch;
use crate::hall::room::{Holder, Room, SeatKey};
use crate::hall::{ConnectionId, Place, SecretHash, State};

/// Unfinished tournaments on one server, and from one organiser or address.
const MOST: u32 = 100;
const MOST_OWN: u32 = 5;

impl State {
    pub(in crate::hall) fn attend(
        &mut self,
        from: ConnectionId,
        pass: Pass,
        attendance: Attendance,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let found = context.records.newest_tournament(SecretHash::of_word(&pass.word));
        // Moving about within a tournament guesses nothing.
        if found.is_none() || found != self.followed_by(from) {
            self.require_free(from)?;
            self.charge(from, true, context)?;
        }
        let is_host = pass.host_key.is_some_and(|key| {
            SecretHash::of_token(key) == SecretHash::of_token(self.tournaments.host_key)
        });
        let found = found.filter(|&id| self.fetch_tournament(id, context));
        let id = match &attendance {
            Attendance::Organise(plan) => {
                self.organise(from, &pass, plan, found, is_host, context)?
            }
            _ => found.ok_or(TournamentRefusal::Unknown)?,
        };
        if let Attendance::Enter(name) = &attendance {
            self.enter(from, id, &pass, name.clone(), context)?;
        }
        let keys = self.keys_of(from, &pass);
        let tournament = self.tournament(id)?;
        let entrant = keys.iter().find_map(|&key| tournament.entrant_with(key));
        let is_organiser = is_host || keys.contains(&tournament.charter.organiser);
        if entrant.is_none() && !is_organiser && self.player_of(from).is_none() {
            self.require_welcome(from)?;
        }
        let entrant = entrant.filter(|_| attendance != Attendance::Show);
        self.follow(from, id, Follower { entrant, is_organiser }, context)
    }

    /// Goes back to a tournament that is in memory, as the holder of `key`.
    pub(in crate::hall) fn return_to_tournament(
        &mut self,
        from: ConnectionId,
        id: TournamentId,
        key: SeatKey,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        if self.version_of(from) < Request::from(Errand::Standings).since() {
            return Err(Refusal::TooOld);
        }
        let tournament = self.tournament(id)?;
        let entrant = tournament.entrant_with(key);
        let is_organiser = tournament.charter.organiser == key;
        self.follow(from, id, Follower { entrant, is_organiser }, context)
    }

    pub(in crate::hall) fn pause(
        &mut self,
        from: ConnectionId,
        is_paused: bool,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let (tournament, follower) = self.attended(from)?;
        let index = follower.entrant.ok_or(TournamentRefusal::NotEntered)?;
        tournament.set_pause(index, is_paused.then_some(Activity::Paused), context);
        let id = tournament.id;
        self.note_change(id, context.now);
        self.tell_standings(from, context)
    }

    pub(in crate::hall) fn unfollow(
        &mut self,
        connection: ConnectionId,
        context: &mut Context<'_>,
    ) {
        let Some(id) = self.visitors.get_mut(&connection).and_then(|it| it.tournament.take())
        else {
            return;
        };
        if let Ok(tournament) = self.tournament(id) {
            tournament.remove_follower(connection);
        }
        self.note_change(id, context.now);
        context.send(connection, Bulletin::Unfollowed);
    }

    pub(in crate::hall) fn followed_by(&self, connection: ConnectionId) -> Option<TournamentId> {
        self.visitors.get(&connection)?.tournament
    }

    /// The entry that `connection` has in the tournament that it follows.
    pub(in crate::hall) fn entry_of(&self, connection: ConnectionId) -> Option<&Entry> {
        let tournament = self.tournaments.all.get(&self.followed_by(connection)?)?;
        Some(&tournament.entrants[tournament.audience.follower(connection)?.entrant?].entry)
    }

    /// Brings a tournament into memory, and says whether it is there.
    pub(super) fn fetch_tournament(&mut self, id: TournamentId, context: &mut Context<'_>) -> bool {
        if let btree_map::Entry::Vacant(place) = self.tournaments.all.entry(id) {
            let Some(saved) = context.records.tournament(id) else { return false };
            let mut tournament = Tournament::new(saved, context.now);
            // One that was not in memory has not heard of new names.
            for index in 0..tournament.entrants.len() {
                tournament.update_name(index, context);
            }
            place.insert(tournament);
            self.note_change(id, context.now);
        }
        true
    }

    pub(super) fn tournament(
        &mut self,
        id: TournamentId,
    ) -> Result<&mut Tournament, TournamentRefusal> {
        self.tournaments.all.get_mut(&id).ok_or(TournamentRefusal::Unknown)
    }

    /// The tournament that `connection` follows, and what it is there.
    pub(super) fn attended(
        &mut self,
        connection: ConnectionId,
    ) -> Result<(&mut Tournament, Follower), TournamentRefusal> {
        let tournament =
            self.tournament(self.followed_by(connection).ok_or(TournamentRefusal::NotAttending)?)?;
        let follower =
            tournament.audience.follower(connection).ok_or(TournamentRefusal::NotAttending)?;
        Ok((tournament, follower))
    }

    /// What a visitor can be known by. A new entry or tournament is kept under the first.
    fn keys_of(&self, from: ConnectionId, pass: &Pass) -> Vec<SeatKey> {
        let guest = SeatKey::Token(SecretHash::of_entry(pass.token));
        self.player_of(from).map(SeatKey::Player).into_iter().chain([guest]).collect()
    }

    /// Makes a tournament, unless the visitor has one going under that word: the one that was `found`.
    fn organise(
        &mut self,
        from: ConnectionId,
        pass: &Pass,
        plan: &Plan,
        found: Option<TournamentId>,
        is_host: bool,
        context: &mut Context<'_>,
    ) -> Result<TournamentId, Refusal> {
        if let Some(going) = self.tournaments.unfinished().find(|it| Some(it.id) == found) {
            let is_own = self.keys_of(from, pass).contains(&going.charter.organiser);
            return if is_own { Ok(going.id) } else { Err(TournamentRefusal::WordTaken.into()) };
        }
        if !is_host && context.records.is_on(Switch::HostOrganises) {
            return Err(TournamentRefusal::HostOnly.into());
        }
        plan.check()?;
        plan.rules.playable().or(Err(Refusal::BoardTooBig))?;
        context.check_opening(plan.rules, plan.opening)?;
        self.take_name(from, Name::default(), context)?;
        // Someone who is silenced must not speak through a title.
        self.require_voice(from)?;
        let organiser = self.keys_of(from, pass)[0];
        let address = self.visitors.get(&from).and_then(|it| it.caller.address);
        let is_own = |it: &&Tournament| {
            it.charter.organiser == organiser || address.is_some() && it.address == address
        };
        if !is_host && self.tournaments.unfinished().filter(is_own).count() >= MOST_OWN as usize {
            return Err(TournamentRefusal::TooManyOwn(MOST_OWN).into());
        }
        if !is_host && self.tournaments.unfinished().count() >= MOST as usize {
            return Err(TournamentRefusal::TooMany(MOST).into());
        }
        let time_left = if let Length::Timed(seconds) = plan.length {
            Some(Duration::from_secs(seconds.into()))
        } else {
            None
        };
        let (word, plan, id) = (pass.word.clone(), plan.clone(), context.records.next_tournament());
        let charter = Charter { word, plan, organiser, phase: Phase::Open, time_left, active: 0 };
        let saved = SavedTournament { id, charter, entries: Vec::new(), bouts: Vec::new() };
        let mut tournament = Tournament { address, ..Tournament::new(saved, context.now) };
        tournament.store_charter(context);
        self.tournaments.all.insert(id, tournament);
        Ok(id)
    }

    /// Adds an entry, or ends the break of the one that the visitor has. Once no more games will
    /// begin, they only look on.
    fn enter(
        &mut self,
        from: ConnectionId,
        id: TournamentId,
        pass: &Pass,
        name: Name,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let keys = self.keys_of(from, pass);
        let tournament = self.tournament(id)?;
        match keys.iter().find_map(|&key| tournament.entrant_with(key)) {
            _ if matches!(tournament.charter.phase, Phase::Finishing | Phase::Over) => {
                return Ok(());
            }
            Some(index) if tournament.entrants[index].entry.is_removed => {
                return Err(TournamentRefusal::Removed.into());
            }
            Some(index) => tournament.set_pause(index, None, context),
            None => {
                tournament.check_space()?;
                self.charge(from, true, context)?;
                let occupant =
                    self.introduce(from, name, SecretHash::of_entry(pass.token), context)?;
                let holder = occupant
                    .player()
                    .map_or(occupant.holder, |id| Holder::Player { id, ticket: None });
                let tournament = self.tournament(id)?;
                tournament.admit(&occupant.shown_name(), holder, occupant.is_engine, context);
            }
        }
        Ok(())
    }

    /// Has `from` follow a tournament, and puts it at its entrant's game, or else in no room.
    fn follow(
        &mut self,
        from: ConnectionId,
        id: TournamentId,
        follower: Follower,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let tournament = self.tournament(id)?;
        let entrant = follower.entrant.map(|index| &tournament.entrants[index]);
        let key = entrant.and_then(|it| it.entry.holder.key());
        let room = entrant.and_then(|it| tournament.room_of(it.playing?));
        // As at any seat, a guest has one device.
        let guests = entrant.filter(|_| matches!(key, Some(SeatKey::Token(_))));
        let replaced = Vec::from_iter(
            guests.iter().flat_map(|it| it.devices.clone()).filter(|&it| it != from),
        );
        if room.map(Place::Room) != self.place_of(from) {
            self.require_free(from)?;
            self.leave_place(from, Room::leave, context);
        }
        if self.followed_by(from) != Some(id) {
            self.unfollow(from, context);
        }
        for old in replaced {
            self.cut_off(old, Goodbye::Replaced, context);
        }
        self.viewers.remove(from);
        self.visitors.entry(from).and_modify(|visitor| visitor.tournament = Some(id));
        self.tournament(id)?.add_follower(from, follower, context.now);
        self.note_change(id, context.now);
        self.tell_standings(from, context)?;
        match room.zip(key) {
            Some((room, key)) => self.sit(from, room, key, context)?,
            None => context.send(from, Bulletin::Outside),
        }
        Ok(())
    }
}

impl Tournament {
    /// Those who were taken out still count, so that coming and going cannot make it grow for ever.
    pub(super) fn check_space(&self) -> Result<(), TournamentRefusal> {
        let most = self.charter.plan.length.most_entrants();
        let is_full =
            self.field().count() >= most as usize || self.entrants.len() >= 2 * most as usize;
        if is_full { Err(TournamentRefusal::Full(most)) } else { Ok(()) }
    }

    fn set_pause(&mut self, index: usize, pause: Option<Activity>, context: &mut Context<'_>) {
        let entrant = &mut self.entrants[index];
        if std::mem::replace(&mut entrant.entry.pause, pause) != pause {
            entrant.free_at = entrant.free_at.max(context.now);
            self.store_entrant(index, context);
        }
    }
}
