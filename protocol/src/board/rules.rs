//! The size of a board and the length of a winning line.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::cell::is_number;
use super::{Cell, CellError};
use crate::safe_text::quote;

/// A board's width and height, and how many marks in a row win on it. Written `WxH:K`, or `WxH:K=`
/// if a longer line does not win.
///
/// ```
/// use ttt_protocol::board::Rules;
///
/// assert_eq!("gomoku".parse(), Rules::new(15, 15, 5));
/// assert_eq!("7x4".parse::<Rules>()?.to_string(), "7x4:4");
/// assert_eq!("15x15:5=".parse(), Ok(Rules::GOMOKU.exactly(true)));
/// assert!("3x3:4".parse::<Rules>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
pub struct Rules {
    width: u8,
    height: u8,
    k: u8,
    exact: bool,
}

impl Rules {
    /// The shortest side, and the shortest winning line.
    pub const MIN_SIDE: usize = 2;
    /// The longest side of any board.
    pub const MAX_SIDE: usize = 100;
    /// The longest side of a board for play: each column has one letter.
    pub const MAX_PLAY_SIDE: usize = 26;
    /// 3x3, three in a row.
    pub const CLASSIC: Self = Self { width: 3, height: 3, k: 3, exact: false };
    /// 15x15, five or more in a row.
    pub const GOMOKU: Self = Self { width: 15, height: 15, k: 5, exact: false };
    /// 7x7, four in a row. From an even start it makes a short game that either side can win.
    pub const QUICK: Self = Self { width: 7, height: 7, k: 4, exact: false };
    /// 15x15, exactly five in a row.
    pub const STANDARD: Self = Self::GOMOKU.exactly(true);
    /// The steps, as (columns, rows), along which lines run.
    pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

    /// Rules for a board on which a line of `k` fits.
    pub fn new(width: usize, height: usize, k: usize) -> Result<Self, RulesError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            Err(RulesError::Size { width, height })
        } else if k < Self::MIN_SIDE {
            Err(RulesError::LineTooShort)
        } else if k > width.max(height) {
            Err(RulesError::LineTooLong { width, height, k })
        } else {
            Ok(Self { width: width as u8, height: height as u8, k: k as u8, exact: false })
        }
    }

    /// These rules with a longer line than K counting for nothing if `exact`, and winning if not.
    #[must_use]
    pub const fn exactly(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// These rules, if the board is small enough to play on.
    pub fn playable(self) -> Result<Self, RulesError> {
        if self.width().max(self.height()) <= Self::MAX_PLAY_SIDE {
            Ok(self)
        } else {
            Err(RulesError::TooBigToPlay)
        }
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// How many marks in a row win. More win too, unless the rule [is exact](Self::is_exact).
    pub const fn k(self) -> usize {
        self.k as usize
    }

    /// Whether a line that is longer than K counts for nothing.
    pub const fn is_exact(self) -> bool {
        self.exact
    }

    /// Whether an unbroken line of `length` marks wins.
    pub const fn wins_with(self, length: usize) -> bool {
        length == self.k() || (length > self.k() && !self.exact)
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether `cell` is on the board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.column < self.width && cell.row < self.height
    }

    /// The cell at a column and row counted from 0, if it is on the board.
    pub fn cell(self, column: usize, row: usize) -> Option<Cell> {
        Cell::new(column, row).filter(|&cell| self.contains(cell))
    }

    /// The bottom right cell.
    pub const fn last_cell(self) -> Cell {
        Cell { column: self.width - 1, row: self.height - 1 }
    }

    /// The cell at half the width and half the height, rounded down.
    pub const fn centre(self) -> Cell {
        Cell { column: self.width / 2, row: self.height / 2 }
    }

    /// Where `cell` comes in reading order, if it is on the board.
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| cell.row() * self.width() + cell.column())
    }

    /// The cell that comes at `index` in reading order.
    pub fn cell_at(self, index: usize) -> Option<Cell> {
        self.cell(index % self.width(), index / self.width())
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |column| Cell { row, column }))
    }

    /// The cell that lies `(columns, rows)` from `cell`, if it is on the board.
    pub fn step(self, cell: Cell, (columns, rows): (isize, isize)) -> Option<Cell> {
        self.cell(cell.column().checked_add_signed(columns)?, cell.row().checked_add_signed(rows)?)
    }

    /// Every run of exactly K cells, each in reading order.
    pub fn lines(self) -> impl Iterator<Item = Vec<Cell>> {
        self.cells().flat_map(move |start| {
            Self::DIRECTIONS.into_iter().filter_map(move |(columns, rows)| {
                (0..self.k() as isize).map(|n| self.step(start, (n * columns, n * rows))).collect()
            })
        })
    }

    /// Reads a cell of this board as a player types it: `b2`, or `1` to `9` on 3x3.
    pub fn parse_cell(self, text: &str) -> Result<Cell, CellError> {
        let text = text.trim();
        if self.has_numbered_cells() && is_number(text) {
            let index = text.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            return index
                .and_then(|index| self.cell_at(index))
                .ok_or_else(|| CellError::NoSuchNumber(quote(text)));
        }
        let cell = text.parse()?;
        if self.contains(cell) {
            Ok(cell)
        } else {
            Err(CellError::OffBoard { cell, last: self.last_cell() })
        }
    }

    /// Whether `1` to `9` name the cells, as they do on 3x3.
    pub const fn has_numbered_cells(self) -> bool {
        self.width == 3 && self.height == 3
    }

    /// The rule as a player would say it: "4x4, 3 in a row".
    pub fn in_words(self) -> String {
        format!("{}x{}, {}", self.width, self.height, self.aim())
    }

    /// What wins: "3 in a row", or "exactly 5 in a row".
    pub fn aim(self) -> String {
        format!("{}{} in a row", if self.exact { "exactly " } else { "" }, self.k)
    }

    /// K as the notation has it: `5`, or `5=`.
    pub(super) fn written_k(self) -> String {
        format!("{}{}", self.k, if self.exact { "=" } else { "" })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}:{}", self.width, self.height, self.written_k()))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    /// Reads `WxH:K`, `classic`, `gomoku` or `standard`, and a `=` after it for the exact rule.
    /// `N` means `NxN`, and a missing K the shorter side.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        let spec = text.trim().to_ascii_lowercase();
        let (spec, exact) = without_equals(&spec);
        match spec {
            "classic" => return Ok(Self::CLASSIC.exactly(exact)),
            "gomoku" => return Ok(Self::GOMOKU.exactly(exact)),
            "standard" => return Ok(Self::STANDARD),
            "renju" => return Err(RulesError::OtherGame("renju")),
            "caro" => return Err(RulesError::OtherGame("caro")),
            _ => {}
        }
        let number = |part: &str| {
            part.trim().parse::<usize>().map_err(|_| RulesError::Malformed(quote(text)))
        };
        let (size, k) = spec.split_once(':').map_or((spec, None), |(size, k)| (size, Some(k)));
        let (width, height) = size.split_once(['x', '×']).unwrap_or((size, size));
        let (width, height) = (number(width)?, number(height)?);
        Ok(Self::new(width, height, k.map_or(Ok(width.min(height)), number)?)?.exactly(exact))
    }
}

/// `text` without the `=` that may end it, and whether one did.
pub(super) fn without_equals(text: &str) -> (&str, bool) {
    text.strip_suffix('=').map_or((text, false), |rest| (rest.trim_end(), true))
}

/// Why there is no such board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The text is not `WxH:K`. It is quoted and safe to print.
    #[error("{0} is no board; write WIDTHxHEIGHT:K, such as 5x5:4, or classic or gomoku")]
    Malformed(String),
    /// A side is out of range.
    #[error(
        "there is no {width}x{height} board; sides run from {} to {}, or to {} in the solver",
        Rules::MIN_SIDE,
        Rules::MAX_PLAY_SIDE,
        Rules::MAX_SIDE
    )]
    Size {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// K is below 2.
    #[error("a winning line needs at least {} marks", Rules::MIN_SIDE)]
    LineTooShort,
    /// K is longer than both sides.
    #[error("no line of {k} fits a {width}x{height} board")]
    LineTooLong {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
        /// The line length asked for.
        k: usize,
    },
    /// The board can be solved, but not played on.
    #[error("a board for play has sides of at most {}", Rules::MAX_PLAY_SIDE)]
    TooBigToPlay,
    /// The name of a related game, whose rules are not played here.
    #[error("ttt does not play {0}; the nearest is standard, where exactly 5 in a row wins")]
    OtherGame(&'static str),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_forms_are_filled_in() {
        for (text, full) in [
            ("4", "4x4:4"),
            ("5:4", "5x5:4"),
            ("7X3", "7x3:3"),
            ("7x3:5", "7x3:5"),
            ("Classic", "3x3:3"),
            ("standard", "15x15:5="),
            ("gomoku=", "15x15:5="),
            ("6:4 =", "6x6:4="),
        ] {
            assert_eq!(text.parse::<Rules>().unwrap().to_string(), full);
        }
    }

    #[test]
    fn impossible_boards_are_refused() {
        assert_eq!("0x0".parse::<Rules>(), Err(RulesError::Size { width: 0, height: 0 }));
        assert_eq!("101x3".parse::<Rules>(), Err(RulesError::Size { width: 101, height: 3 }));
        assert_eq!("3:1".parse::<Rules>(), Err(RulesError::LineTooShort));
        assert_eq!(
            "3:4".parse::<Rules>(),
            Err(RulesError::LineTooLong { width: 3, height: 3, k: 4 })
        );
        assert!(matches!("3x".parse::<Rules>(), Err(RulesError::Malformed(_))));
        assert_eq!("27:5".parse::<Rules>().unwrap().playable(), Err(RulesError::TooBigToPlay));
        assert_eq!("Renju".parse::<Rules>(), Err(RulesError::OtherGame("renju")));
        assert!(matches!("5:4==".parse::<Rules>(), Err(RulesError::Malformed(_))));
        assert!(serde_json::from_str::<Rules>("\"0x0:0\"").is_err());
    }

    #[test]
    fn digits_name_cells_only_on_3x3() {
        assert_eq!(Rules::CLASSIC.parse_cell("6").unwrap().to_string(), "c2");
        assert!(Rules::GOMOKU.parse_cell("6").is_err());
    }
}
