//! Who may come in: the password, the door, and the host's bans.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use ttt_protocol::wire::{Event, Goodbye, Limit, Password, Refusal, Token};

use super::attempts::{self, GUESSES};
use super::effect::Context;
use super::{Change, ConnectionId, SecretHash, State};
use crate::allowance::Rate;

/// From one address, which a whole class may share. It is more than one connection may use up.
const WRONG_PASSWORDS: Rate = Rate::per_minute(30);

/// When each banned address may return.
#[derive(Default)]
pub(crate) struct Bans(pub(super) BTreeMap<IpAddr, Instant>);

impl Bans {
    /// Bans `address` for `time`, in place of any earlier ban.
    pub(crate) fn set(&mut self, address: IpAddr, time: Duration, now: Instant) {
        self.0.insert(address, now + time);
        self.0.retain(|_, until| *until > now);
    }

    pub(crate) fn minutes_left(&self, address: IpAddr, now: Instant) -> Option<u32> {
        let left = self.0.get(&address)?.duration_since(now);
        Some((left.as_secs_f64() / 60.0).ceil() as u32).filter(|&minutes| minutes > 0)
    }
}

impl State {
    pub(super) fn try_password(
        &mut self,
        from: ConnectionId,
        given: &Password,
        token: Option<Token>,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        let Some(visitor) = self.visitors.get_mut(&from) else { return Ok(()) };
        if let Some(password) = &context.settings.password {
            let has_seat =
                token.is_some_and(|it| self.rooms.with_token(SecretHash::of_token(it)).is_some());
            let by_address = match has_seat || visitor.player.is_some() {
                true => &mut self.wrong_passwords_of_members,
                false => &mut self.wrong_passwords,
            };
            let (is_right, now) = (SecretHash::is_same_password(password, given), context.now);
            let mut limits = [
                (&mut visitor.guesses, GUESSES),
                (by_address.of(visitor.caller.address, now), WRONG_PASSWORDS),
            ];
            attempts::guess(&mut limits, is_right, Limit::Passwords, now)?;
            if !is_right {
                return Err(Refusal::WrongPassword);
            }
        }
        visitor.is_admitted = true;
        context.send(from, Event::Admitted);
        if context.settings.password.is_some() {
            // They become a player now if they can, to be known next time as one who has given it.
            let _ = self.require_player(from, context);
        }
        Ok(())
    }

    /// Refuses a guest who has come since the door was closed.
    pub(super) fn require_welcome(&self, from: ConnectionId) -> Result<(), Refusal> {
        let is_newcomer = self.visitors.get(&from).is_some_and(|visitor| visitor.found_door_closed);
        if self.is_door_closed && is_newcomer { Err(Refusal::DoorClosed) } else { Ok(()) }
    }

    /// Refuses someone whom the host has silenced.
    pub(super) fn require_voice(&self, from: ConnectionId) -> Result<(), Refusal> {
        let is_silenced = self.profile_of(from).is_some_and(|profile| profile.is_silenced)
            || self.visitors.get(&from).is_some_and(|visitor| visitor.is_silenced);
        if is_silenced { Err(Refusal::Silenced) } else { Ok(()) }
    }

    /// Puts out everyone from `address`, and keeps them out for `time`. No time lifts a ban.
    pub(super) fn ban(&mut self, address: IpAddr, time: Duration, context: &mut Context<'_>) {
        self.bans.set(address, time, context.now);
        context.store(Change::Banned(address, time));
        let Some(minutes) = self.bans.minutes_left(address, context.now) else { return };
        let sharing =
            self.visitors.iter().filter(|(_, visitor)| visitor.caller.address == Some(address));
        for connection in Vec::from_iter(sharing.map(|(&connection, _)| connection)) {
            self.put_out(connection, Goodbye::Banned(minutes), context);
        }
    }
}
