//! Who is who: a connection becomes a player by a code, and a player has a name and games.

mod codes;
mod games;
mod names;
pub(crate) mod ratings;

use ttt_protocol::wire::club::{Bulletin, Member, PlayerId};
use ttt_protocol::wire::{GameId, Goodbye, Name};

use super::conduct::Person;
use super::effect::Context;
use super::records::{Profile, RoomKey};
use super::room::Room;
use super::{Change, ConnectionId, State};
pub(crate) use names::name_keys;
pub(super) use names::{as_guest, first_free, free_name, is_alike, mark_if_taken};

/// A player who is connected.
pub(super) struct Online {
    pub(super) profile: Profile,
    pub(super) devices: Vec<ConnectionId>,
}

impl State {
    pub(super) fn player_of(&self, connection: ConnectionId) -> Option<PlayerId> {
        self.visitors.get(&connection)?.player
    }

    pub(super) fn profile_of(&self, connection: ConnectionId) -> Option<&Profile> {
        Some(&self.players.get(&self.player_of(connection)?)?.profile)
    }

    /// The name that others know a visitor by, if they have given one.
    pub(super) fn name_of(&self, connection: ConnectionId) -> Option<&Name> {
        let given = || self.visitors.get(&connection)?.name.as_ref();
        self.profile_of(connection).map(|profile| &profile.name).or_else(given)
    }

    pub(super) fn devices_of(&self, player: Option<PlayerId>) -> Vec<ConnectionId> {
        player.and_then(|it| self.players.get(&it)).map(|it| it.devices.clone()).unwrap_or_default()
    }

    /// Makes `connection` one of the devices of a player.
    fn attach(&mut self, connection: ConnectionId, profile: Profile, context: &mut Context<'_>) {
        self.detach(connection);
        let Some(visitor) = self.visitors.get_mut(&connection) else { return };
        visitor.player = Some(profile.id);
        context.send(connection, you(&profile));
        let online =
            self.players.entry(profile.id).or_insert(Online { profile, devices: Vec::new() });
        online.devices.push(connection);
        if online.devices.len() > 1 {
            self.on_several_devices.insert(online.profile.id);
        }
        self.conduct_of(connection, context.now);
    }

    /// Makes `connection` a guest.
    pub(super) fn detach(&mut self, connection: ConnectionId) {
        let Some(visitor) = self.visitors.get_mut(&connection) else { return };
        visitor.new_code = None;
        let Some(player) = visitor.player.take() else { return };
        (visitor.name, visitor.follows_games) = (None, false);
        if let Some(online) = self.players.get_mut(&player) {
            online.devices.retain(|&device| device != connection);
            match online.devices.len() {
                0 => drop(self.players.remove(&player)),
                1 => drop(self.on_several_devices.remove(&player)),
                _ => {}
            }
        }
    }

    /// Stores a change to a player, and shows it wherever they are.
    pub(super) fn update_profile(&mut self, profile: Profile, context: &mut Context<'_>) {
        context.store(Change::Player(Box::new(profile.clone())));
        self.lobby.rename(profile.id, &profile.name);
        for id in self.rooms_in_memory_of(profile.id) {
            self.rooms
                .change(id, |room| room.update_player(profile.id, Some(&profile.name), context));
        }
        self.update_entries(profile.id, Some(&profile.name), context);
        if let Some(online) = self.players.get_mut(&profile.id) {
            online.devices.iter().for_each(|&device| context.send(device, you(&profile)));
            online.profile = profile;
        }
    }

    /// Ends the connections of a player, but for one. Their seats are kept.
    pub(super) fn sign_out(
        &mut self,
        player: PlayerId,
        but: Option<ConnectionId>,
        goodbye: Goodbye,
        context: &mut Context<'_>,
    ) {
        for device in self.devices_of(Some(player)).into_iter().filter(|&it| Some(it) != but) {
            self.cut_off(device, goodbye, context);
        }
    }

    /// Ends the player's games and forgets them. The device that asked for it goes on as a guest.
    pub(super) fn delete_player(
        &mut self,
        player: PlayerId,
        asker: Option<ConnectionId>,
        context: &mut Context<'_>,
    ) {
        self.sign_out(player, asker, Goodbye::SignedOut, context);
        if let Some(asker) = asker {
            self.take_out(asker, Room::lose, context);
            self.detach(asker);
        }
        for id in context.records.rooms_of(player) {
            self.withdraw_invitation(id, context);
            self.fetch(RoomKey::Number(id), context);
        }
        for id in self.rooms_in_memory_of(player) {
            self.rooms.change(id, |room| room.update_player(player, None, context));
        }
        self.update_entries(player, None, context);
        self.conduct.remove(&Person::Player(player));
        context.store(Change::Deleted(player));
        self.next_sweep = Some(context.now);
    }

    fn rooms_in_memory_of(&self, player: PlayerId) -> Vec<GameId> {
        let rooms =
            self.rooms.newest_first().filter(|room| room.named_players().any(|it| it == player));
        rooms.map(Room::id).collect()
    }
}

fn you(profile: &Profile) -> Bulletin {
    let player = Member { id: profile.id, name: profile.name.clone() };
    Bulletin::You { player, is_named: profile.is_named }
}
