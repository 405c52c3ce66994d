//! How strong a bot is.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::safe_text::quote;

/// A bot's strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Plays any empty cell.
    Random,
    /// Takes a win, but often misses a threat.
    Easy,
    /// Wins and blocks, but can be forked.
    #[default]
    Medium,
    /// Looks ahead, and rarely slips.
    Hard,
    /// Perfect wherever it has a proof, and otherwise as strong as its time allows.
    Best,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Best];

    /// The word that names this level in flags and commands.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Best => "best",
        }
    }

    /// How it plays, in a sentence for someone who is choosing.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Random => "Plays anywhere at all.",
            Self::Easy => "Takes a win, but often misses a threat.",
            Self::Medium => "Wins and blocks, but can be forked.",
            Self::Hard => "Looks ahead, and rarely slips.",
            Self::Best => "Perfect on small boards, and fierce on big ones.",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or_else(|| LevelError(quote(text)))
    }
}

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is no level; use random, easy, medium, hard or best")]
pub struct LevelError(String);
