//! Who may come in: the password, and the host's bans.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use ttt_protocol::wire::{Event, Goodbye, Limit, Password, Refusal, Token};

use super::attempts::GUESSES;
use super::effect::Context;
use super::room::Room;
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
            let by_address =
                match token.and_then(|it| self.rooms.with_token(SecretHash::of_token(it))) {
                    Some(_) => &mut self.wrong_passwords_with_seat,
                    None => &mut self.wrong_passwords,
                };
            let now = context.now;
            let mut limits = [
                (&mut visitor.guesses, GUESSES),
                (by_address.of(visitor.caller.address, now), WRONG_PASSWORDS),
            ];
            // Past a limit even the right one is refused, or the answers would still tell it apart.
            if let Some((_, rate)) = limits.iter().find(|(left, rate)| !left.has_any(*rate, now)) {
                return Err(Refusal::Limit(Limit::Passwords(rate.count)));
            }
            if !SecretHash::is_same_password(password, given) {
                limits.iter_mut().for_each(|(left, rate)| _ = left.take(1, *rate, now));
                return Err(Refusal::WrongPassword);
            }
        }
        visitor.is_admitted = true;
        context.send(from, Event::Admitted);
        Ok(())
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

    /// Ends a connection, as if its visitor had left for good.
    pub(super) fn put_out(
        &mut self,
        connection: ConnectionId,
        goodbye: Goodbye,
        context: &mut Context<'_>,
    ) {
        self.take_out(connection, Room::leave, context);
        self.dismiss(connection, goodbye, context);
    }
}
