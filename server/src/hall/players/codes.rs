//! Signing in, and becoming a player.
//!
//! A device makes up its own code, so that a lost answer loses nothing. The player is made only
//! when one is needed, so that a link's preview or a glance at the lobby makes none.

use std::time::Duration;

use ttt_protocol::wire::club::{Bulletin, PlayerCode};
use ttt_protocol::wire::{Goodbye, Limit, Name, Refusal};

use crate::allowance::Rate;
use crate::hall::attempts::{self, GUESSES};
use crate::hall::conduct::Person;
use crate::hall::effect::Context;
use crate::hall::records::{CodeState, Profile};
use crate::hall::room::Room;
use crate::hall::{Change, ConnectionId, Place, SecretHash, State};

/// Unknown codes from one address. Every visit by someone who has yet to play brings one.
const UNKNOWN_CODES: Rate = Rate::per_minute(300);
/// From one address: five classes of 40.
const NEW_PLAYERS: Rate = Rate { count: 200, period: Duration::from_secs(24 * 60 * 60) };

impl State {
    pub(in crate::hall) fn sign_in(
        &mut self,
        from: ConnectionId,
        code: PlayerCode,
        is_typed: bool,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let hash = SecretHash::of_code(&code);
        let found = context.records.code(hash);
        let found = found.and_then(|(id, state)| Some((context.records.player(id)?, state)));
        self.count_guess(from, found.as_ref().map(|(profile, _)| profile), context)?;
        match found {
            None if is_typed => return Err(Refusal::UnknownCode),
            Some((_, CodeState::Retired)) => return Err(Refusal::CodeReplaced),
            Some((Profile { is_suspended: true, .. }, _)) => {
                self.cut_off(from, Goodbye::Suspended, context);
                return Ok(());
            }
            _ => {}
        }
        let player = found.as_ref().map(|(profile, _)| profile.id);
        let is_placed =
            self.place_of(from) != Some(Place::Nowhere) || self.followed_by(from).is_some();
        if player != self.player_of(from) && is_placed {
            self.require_free(from)?;
            self.go_outside(from, Room::leave, context);
        }
        context.send(from, Bulletin::Code { code, is_spare: false });
        let Some((profile, state)) = found else {
            self.detach(from);
            self.visitors.entry(from).and_modify(|visitor| visitor.new_code = Some(hash));
            return Ok(());
        };
        if state == CodeState::Spare {
            context.store(Change::Code(profile.id, hash));
            self.sign_out(profile.id, Some(from), Goodbye::SignedOut, context);
        }
        self.attach(from, profile, context);
        // A device asks for its games as it connects, but not again when its user signs in.
        if is_typed && self.visitors.get(&from).is_some_and(|visitor| visitor.is_admitted) {
            self.follow_games(from, context)?;
        }
        Ok(())
    }

    /// A player who was lately at this address is spared its limit, so that no neighbour can lock them out.
    fn count_guess(
        &mut self,
        from: ConnectionId,
        found: Option<&Profile>,
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        let Some(visitor) = self.visitors.get_mut(&from) else { return Ok(()) };
        let (address, now) = (visitor.caller.address, context.now);
        let mut limits = vec![(&mut visitor.guesses, GUESSES)];
        let lately = found.and_then(|profile| self.conduct.get(&Person::Player(profile.id)));
        if address.is_some() && lately.is_none_or(|it| it.caller.address != address) {
            limits.push((self.unknown_codes.of(address, now), UNKNOWN_CODES));
        }
        attempts::guess(&mut limits, found.is_some(), Limit::Codes, now)
    }

    pub(in crate::hall) fn add_spare_code(
        &mut self,
        from: ConnectionId,
        code: PlayerCode,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        self.charge(from, true, context)?;
        let player = self.require_player(from, context)?.id;
        context.store(Change::SpareCode(player, SecretHash::of_code(&code)));
        context.send(from, Bulletin::Code { code, is_spare: true });
        Ok(())
    }

    /// The visitor's player, who is made now if the visitor has brought a new code.
    pub(in crate::hall) fn require_player(
        &mut self,
        from: ConnectionId,
        context: &mut Context<'_>,
    ) -> Result<Profile, Refusal> {
        if let Some(profile) = self.profile_of(from) {
            return Ok(profile.clone());
        }
        self.require_welcome(from)?;
        let visitor = self.visitors.get(&from).ok_or(Refusal::NotAPlayer)?;
        let (code, records) = (visitor.new_code.ok_or(Refusal::NotAPlayer)?, context.records);
        if let address @ Some(_) = visitor.caller.address {
            let allowance = self.new_players.of(address, context.now);
            attempts::spend(allowance, NEW_PLAYERS, Limit::NewPlayers, context.now)?;
        }
        let id = records.next_player();
        let name = super::names::free_name(&Name::of_number(id.0), id, records);
        let profile =
            Profile { id, name, is_named: false, is_silenced: false, is_suspended: false };
        context.store(Change::Player(Box::new(profile.clone())));
        context.store(Change::Code(id, code));
        // The other tabs of one browser have the same code.
        let sharing = self.visitors.iter().filter(|(_, visitor)| visitor.new_code == Some(code));
        for device in Vec::from_iter(sharing.map(|(&device, _)| device)) {
            self.attach(device, profile.clone(), context);
        }
        Ok(profile)
    }
}
