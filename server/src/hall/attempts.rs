//! Limits how fast anyone can guess room words and tokens, or begin games.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Instant;

use ttt_protocol::wire::{Limit, Refusal};

use super::effect::Context;
use crate::allowance::{Allowance, Rate};

/// Guesses from one connection. This holds on loopback too, where a tunnel may end.
const GUESSES: Rate = Rate::per_minute(10);
/// So few addresses are not worth sweeping.
const SWEEP_FLOOR: usize = 1024;

/// What each address has recently tried. It outlives connections, so reconnecting resets nothing.
#[derive(Default)]
pub(super) struct Attempts {
    by_address: HashMap<IpAddr, Allowance>,
    sweep_at: usize,
}

impl Attempts {
    /// Counts an attempt against `address`, which is `None` if it is exempt.
    pub(super) fn charge(
        &mut self,
        address: Option<IpAddr>,
        context: &Context<'_>,
    ) -> Result<(), Refusal> {
        let Some(address) = address else { return Ok(()) };
        if self.by_address.len() >= self.sweep_at.max(SWEEP_FLOOR) {
            self.by_address.retain(|_, allowance| !allowance.is_whole(context.now));
            self.sweep_at = 2 * self.by_address.len();
        }
        let rate = Rate::per_minute(context.settings.max_joins.get());
        take(self.by_address.entry(address).or_default(), rate, context.now)
    }
}

/// Counts a room word or a wrong token against one connection.
pub(super) fn charge_guess(guesses: &mut Allowance, now: Instant) -> Result<(), Refusal> {
    take(guesses, GUESSES, now)
}

fn take(allowance: &mut Allowance, rate: Rate, now: Instant) -> Result<(), Refusal> {
    if allowance.take(1, rate, now) {
        Ok(())
    } else {
        Err(Refusal::Limit(Limit::Joins(rate.count)))
    }
}
