//! A line that is too long to win, and how that is explained.

use std::fmt;

use serde::Serialize;
use ttt_protocol::board::{Cell, Mark, Position};

/// A mark that makes a longer line than the exact rule allows, and no winning one. It displays as
/// "6 in a row, but only exactly 5 wins".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Overline {
    /// Whose line it is.
    pub mark: Mark,
    /// The cell that makes it.
    pub cell: Cell,
    /// How many marks are then in a row.
    pub length: usize,
    #[serde(skip)]
    k: usize,
}

impl Overline {
    /// The overline that `mark` would make on `cell`, if any.
    pub(super) fn at(position: &Position, cell: Cell, mark: Mark) -> Option<Self> {
        let board = position.board();
        let length = board.overline(cell, mark).filter(|_| !board.completes_line(cell, mark))?;
        Some(Self { mark, cell, length, k: board.rules().k() })
    }
}

impl fmt::Display for Overline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in a row, but only exactly {} wins", self.length, self.k)
    }
}
