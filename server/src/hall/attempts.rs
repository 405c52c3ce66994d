//! Limits how fast anyone can guess room words, tokens, codes and passwords, or begin games.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Instant;

use ttt_protocol::wire::{Limit, Refusal};

use crate::allowance::{Allowance, Rate};

/// Guesses from one connection. This holds on loopback too, where a tunnel may end.
pub(super) const GUESSES: Rate = Rate::per_minute(10);
/// So few addresses are not worth sweeping.
const SWEEP_FLOOR: usize = 1024;

/// What each address has recently tried. It outlives connections, so reconnecting resets nothing.
#[derive(Default)]
pub(super) struct Attempts {
    by_address: HashMap<Option<IpAddr>, Allowance>,
    sweep_at: usize,
}

impl Attempts {
    /// The allowance of `address`, which is `None` for this machine.
    pub(super) fn of(&mut self, address: Option<IpAddr>, now: Instant) -> &mut Allowance {
        if self.by_address.len() >= self.sweep_at.max(SWEEP_FLOOR) {
            self.by_address.retain(|_, allowance| !allowance.is_whole(now));
            self.sweep_at = 2 * self.by_address.len();
        }
        self.by_address.entry(address).or_default()
    }
}

/// Spends one action, or names the `limit` that forbids it.
pub(super) fn spend(
    allowance: &mut Allowance,
    rate: Rate,
    limit: fn(u32) -> Limit,
    now: Instant,
) -> Result<(), Refusal> {
    if allowance.take(1, rate, now) { Ok(()) } else { Err(Refusal::Limit(limit(rate.count))) }
}

/// Counts a guess against each of `limits`, unless it `is_right`. Past a limit even a right one is
/// refused, or the answers would still tell it apart.
pub(super) fn guess(
    limits: &mut [(&mut Allowance, Rate)],
    is_right: bool,
    limit: fn(u32) -> Limit,
    now: Instant,
) -> Result<(), Refusal> {
    if let Some((_, rate)) = limits.iter().find(|(left, rate)| !left.has_any(*rate, now)) {
        return Err(Refusal::Limit(limit(rate.count)));
    }
    if !is_right {
        limits.iter_mut().for_each(|(left, rate)| _ = left.take(1, *rate, now));
    }
    Ok(())
}
