//! The two sides.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::safe_text::quote;

/// A side, and the sign that it puts on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// Crosses.
    X,
    /// Noughts.
    O,
}

impl Mark {
    /// Both marks, X first.
    pub const ALL: [Self; 2] = [Self::X, Self::O];

    /// The opposing side.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// The capital letter that stands for this mark on a board.
    pub const fn letter(self) -> char {
        match self {
            Self::X => 'X',
            Self::O => 'O',
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl FromStr for Mark {
    type Err = MarkError;

    fn from_str(text: &str) -> Result<Self, MarkError> {
        match text.trim() {
            "x" | "X" => Ok(Self::X),
            "o" | "O" => Ok(Self::O),
            other => Err(MarkError(quote(other))),
        }
    }
}

/// Text that names neither side.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is no side; use x or o")]
pub struct MarkError(String);

/// One value for each side, indexed by [`Mark`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PerMark<T> {
    /// X's value.
    pub x: T,
    /// O's value.
    pub o: T,
}

impl<T> PerMark<T> {
    /// Asks `value` for X's value, then for O's.
    pub fn from_fn(mut value: impl FnMut(Mark) -> T) -> Self {
        Self { x: value(Mark::X), o: value(Mark::O) }
    }

    /// Gives each side the other's value.
    pub fn swap(&mut self) {
        std::mem::swap(&mut self.x, &mut self.o);
    }
}

impl<T> Index<Mark> for PerMark<T> {
    type Output = T;

    fn index(&self, mark: Mark) -> &T {
        match mark {
            Mark::X => &self.x,
            Mark::O => &self.o,
        }
    }
}

impl<T> IndexMut<Mark> for PerMark<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        match mark {
            Mark::X => &mut self.x,
            Mark::O => &mut self.o,
        }
    }
}
