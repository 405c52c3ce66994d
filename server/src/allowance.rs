//! A rate limit that allows bursts.

use std::time::{Duration, Instant};

/// At most `count` actions at once, and `count` more in each `period`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    pub(crate) count: u32,
    pub(crate) period: Duration,
}

impl Rate {
    pub(crate) const fn per_minute(count: u32) -> Self {
        Self { count, period: Duration::from_secs(60) }
    }

    fn interval(self) -> Duration {
        self.period / self.count.max(1)
    }
}

/// How much of a [`Rate`] someone has used, kept as the moment when it will all be back.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance {
    whole_at: Option<Instant>,
}

impl Allowance {
    /// Spends `actions` if that many are left.
    pub(crate) fn take(&mut self, actions: u32, rate: Rate, now: Instant) -> bool {
        let whole_at = self.whole_at.map_or(now, |then| then.max(now))
            + rate.interval() * actions.min(rate.count);
        let allowed = whole_at <= now + rate.period;
        if allowed {
            self.whole_at = Some(whole_at);
        }
        allowed
    }

    /// Whether an action is left.
    pub(crate) fn has_any(mut self, rate: Rate, now: Instant) -> bool {
        self.take(1, rate, now)
    }

    /// Returns one action.
    pub(crate) fn refund(&mut self, rate: Rate) {
        self.whole_at = self.whole_at.and_then(|then| then.checked_sub(rate.interval()));
    }

    /// Whether nothing is spent, so that there is nothing to remember.
    pub(crate) fn is_whole(self, now: Instant) -> bool {
        self.whole_at.is_none_or(|then| then <= now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_the_steady_rate() {
        let (mut allowance, rate, now) =
            (Allowance::default(), Rate::per_minute(6), Instant::now());
        let mut granted = |at| (0..100).filter(|_| allowance.take(1, rate, at)).count();
        assert_eq!(granted(now), 6);
        assert_eq!(granted(now + Duration::from_secs(25)), 2);
        assert_eq!(granted(now + Duration::from_secs(3600)), 6);
    }
}
