//! Keeps each entry's name up to date.

use ttt_protocol::wire::club::{PlayerId, TournamentRefusal};
use ttt_protocol::wire::{Name, Refusal};

use super::{Entry, Tournament};
use crate::hall::effect::Context;
use crate::hall::room::{Holder, SeatKey};
use crate::hall::{ConnectionId, State, name_keys};

impl State {
    /// Gives a player's entries their new `name`. With none they have been deleted.
    pub(in crate::hall) fn update_entries(
        &mut self,
        player: PlayerId,
        name: Option<&Name>,
        context: &mut Context<'_>,
    ) {
        let mut changed = Vec::new();
        for tournament in self.tournaments.all.values_mut() {
            if let Some(index) = tournament.entrant_with(SeatKey::Player(player)) {
                tournament.rename(index, name, context);
                changed.push(tournament.id);
            }
        }
        changed.into_iter().for_each(|id| self.note_change(id, context.now));
    }

    /// A guest has no profile, so their entry is all that there is to rename.
    pub(in crate::hall) fn rename_guest_entry(
        &mut self,
        from: ConnectionId,
        name: Name,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.charge(from, true, context)?;
        self.require_voice(from)?;
        let name = self.take_name(from, name, context)?;
        let (tournament, follower) = self.attended(from)?;
        let index = follower.entrant.ok_or(TournamentRefusal::NotEntered)?;
        tournament.rename(index, Some(&name), context);
        let id = tournament.id;
        self.note_change(id, context.now);
        self.tell_standings(from, context)
    }
}

impl Tournament {
    /// Gives a player's entry the name that they have now.
    pub(super) fn update_name(&mut self, index: usize, context: &mut Context<'_>) {
        let player = self.entrants[index].entry.holder.key().and_then(SeatKey::player);
        if let Some(profile) = player.and_then(|it| context.records.player(it)) {
            self.rename(index, Some(&profile.name), context);
        }
    }

    /// With no name, its player has been deleted. Someone who is removed keeps the name that the
    /// organiser knows them by.
    fn rename(&mut self, index: usize, name: Option<&Name>, context: &mut Context<'_>) {
        let Entry { name: old, is_removed, .. } = &self.entrants[index].entry;
        if name.is_some_and(|name| name == old || *is_removed) {
            return;
        }
        name_keys(old.as_str()).iter().for_each(|key| _ = self.name_keys.remove(key));
        let new = self.free_name(name.unwrap_or(&Name::of_deleted()));
        self.name_keys.extend(name_keys(new.as_str()));
        let entry = &mut self.entrants[index].entry;
        (entry.name, entry.holder) = (new, name.map_or(Holder::Nobody, |_| entry.holder));
        self.store_entrant(index, context);
    }
}
