//! How much time a game gives each player.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::safe_text::quote;

const MAX_MINUTES: f64 = 600.0;
const MAX_INCREMENT: u16 = 600;

/// Minutes for the game and seconds added with each move, written `3+2` or `0.5+0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct TimeControl {
    base_seconds: u16,
    increment_seconds: u16,
}

impl TimeControl {
    /// What each player starts with: a whole number of seconds.
    pub fn base(self) -> Duration {
        Duration::from_secs(self.base_seconds.into())
    }

    /// What a player gains with each move.
    pub fn increment(self) -> Duration {
        Duration::from_secs(self.increment_seconds.into())
    }

    /// A player with this much left is warned: an eighth of the base, within 10 to 60 seconds,
    /// but never over half of it.
    pub fn low(self) -> Duration {
        (self.base() / 8)
            .clamp(Duration::from_secs(10), Duration::from_secs(60))
            .min(self.base() / 2)
    }

    /// How long a program with `left` on its clock may think without risking its flag: a twentieth
    /// of it and half the increment, but never over half of it.
    pub fn thinking_time(self, left: Duration) -> Duration {
        (left / 20 + self.increment() / 2).min(left / 2)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Two decimals are enough to tell every second from the next.
        let minutes = (f64::from(self.base_seconds) / 60.0 * 100.0).round() / 100.0;
        write!(f, "{minutes}+{}", self.increment_seconds)
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let minutes = minutes
            .trim()
            .parse::<f64>()
            .ok()
            .filter(|minutes| (0.0..=MAX_MINUTES).contains(minutes));
        let base = minutes.map(|minutes| (minutes * 60.0).round() as u16).filter(|&base| base > 0);
        let increment = seconds.trim().parse().ok().filter(|&seconds| seconds <= MAX_INCREMENT);
        let (base_seconds, increment_seconds) =
            base.zip(increment).ok_or_else(|| TimeControlError(quote(text)))?;
        Ok(Self { base_seconds, increment_seconds })
    }
}

/// Text that is no time control.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0} is no clock; write MINUTES+SECONDS, such as 3+2, with up to {MAX_MINUTES} minutes (not 0) and {MAX_INCREMENT} seconds"
)]
pub struct TimeControlError(String);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_clock_survives_its_notation() {
        for base_seconds in 1..=36_000 {
            let control = TimeControl { base_seconds, increment_seconds: 2 };
            assert_eq!(control.to_string().parse(), Ok(control));
        }
        assert_eq!("0.5".parse::<TimeControl>().unwrap().to_string(), "0.5+0");
    }

    #[test]
    fn clocks_that_cannot_run_are_refused() {
        for text in ["", "0+5", "-1+0", "NaN", "inf+1", "3+-1", "601+0", "3+601", "3:2"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
