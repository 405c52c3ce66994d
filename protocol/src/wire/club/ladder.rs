//! Ratings, and the ladder that they make on each board.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Rules;
use crate::wire::Name;

/// A rating, as people are shown it: `1512`, or `1512?` while it is provisional.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// The nearest whole number.
    pub value: i32,
    /// Whether it rests on too few games, or too old ones, to be trusted.
    pub is_provisional: bool,
    /// What the game that has just ended added to it.
    pub change: Option<i32>,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.value, if self.is_provisional { "?" } else { "" })?;
        self.change.map_or(Ok(()), |change| write!(f, " ({change:+})"))
    }
}

/// The best players on one board, in one season.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ladder {
    /// The board.
    pub rules: Rules,
    /// The season, counted from 1.
    pub season: u32,
    /// The present season.
    pub last_season: u32,
    /// The boards that had rated games in that season. Those that most players joined come first.
    pub boards: Vec<Rules>,
    /// Best first.
    pub rungs: Vec<Rung>,
    /// The asker, if they are on it.
    pub you: Option<Rung>,
}

/// One player on a ladder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Rung {
    /// From 1. It is not counted for someone who is far down a long ladder.
    pub rank: Option<u32>,
    pub name: Name,
    pub rating: Rating,
    pub deviation: u32,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}
