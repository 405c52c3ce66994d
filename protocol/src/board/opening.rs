//! Ways to start a game that take away the first player's advantage.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Cell, Mark, Rules};
use crate::safe_text::quote;

/// How a game starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Opening {
    /// From the empty board, or from the position that was asked for.
    #[default]
    None,
    /// From a few marks that give both sides the same chances.
    Even,
    /// One player places three marks, and the other picks a side: see [`Swap2`].
    Swap2,
}

impl Opening {
    /// Every opening.
    pub const ALL: &[Self] = &[Self::None, Self::Even, Self::Swap2];

    /// The word that names this opening in flags and commands.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Even => "even",
            Self::Swap2 => "swap2",
        }
    }

    /// Whether the game has no opening.
    pub fn is_none(&self) -> bool {
        *self == Self::None
    }

    /// Refuses swap2 where its three X marks could win. Only a search can tell whether a board
    /// has an even start.
    pub fn check(self, rules: Rules) -> Result<(), OpeningError> {
        if self == Self::Swap2 && rules.k() <= 3 { Err(OpeningError::ShortLine) } else { Ok(()) }
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Opening {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let named = |opening: &Self| opening.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or_else(|| OpeningError::Unknown(quote(text)))
    }
}

/// Why a game cannot start that way.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningError {
    /// The text names no opening. It is quoted and safe to print.
    #[error("{0} is no opening; use none, even or swap2")]
    Unknown(String),
    /// Swap2 was asked for with three in a row or fewer.
    #[error("swap2 needs a board where 4 or more in a row win, such as gomoku")]
    ShortLine,
    /// No start that is fair and decisive was found on this board.
    #[error("{} has no even start; try 7x7:4 or gomoku", .0.in_words())]
    NoEvenStart(Rules),
}

/// How far a swap2 opening has come, until somebody picks a side.
///
/// The marks go down as the moves of a game do, X first, so that the opening is ordinary moves once
/// it is over. Until then the opener is called X, and the other player O.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap2 {
    /// The opener places X, O and X.
    Opening,
    /// With three marks down, the other player takes a side, or places an O.
    FirstPick,
    /// That player adds an X, or takes O, which makes the fourth mark their first move.
    Adding,
    /// With five marks down, the opener takes a side.
    LastPick,
}

impl Swap2 {
    /// The marks that the opener places.
    pub(crate) const FEWEST_MARKS: usize = 3;
    /// Those, and the two that the other player may add.
    pub(crate) const MOST_MARKS: usize = 5;

    /// The stage at which this many marks are down.
    pub const fn after(marks: usize) -> Self {
        match marks {
            0..3 => Self::Opening,
            3 => Self::FirstPick,
            4 => Self::Adding,
            _ => Self::LastPick,
        }
    }

    /// Who acts now: X for the opener, and O for the other player.
    pub const fn actor(self) -> Mark {
        match self {
            Self::Opening | Self::LastPick => Mark::X,
            Self::FirstPick | Self::Adding => Mark::O,
        }
    }

    /// Whether the actor may take `step`, if its cell is free.
    pub const fn allows(self, step: Step) -> bool {
        match step {
            Step::Place(_) => !matches!(self, Self::LastPick),
            Step::Take(Mark::X) => matches!(self, Self::FirstPick | Self::LastPick),
            Step::Take(Mark::O) => !matches!(self, Self::Opening),
        }
    }
}

/// One thing that a player does in a swap2 opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Places the next mark.
    Place(Cell),
    /// Plays this side for the rest of the game, which ends the opening.
    Take(Mark),
}
