//! A place on a board, and its name.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::Rules;
use crate::safe_text::quote;

const LETTERS: usize = 26;

/// A cell, written as column letters and a row number: `a1` is top left, and `aa` follows `z`.
///
/// Cells sort in reading order. Every cell fits the largest board; [`Rules::contains`] says
/// whether it is on a given one.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay, DeserializeFromStr,
)]
pub struct Cell {
    pub(super) row: u8,
    pub(super) column: u8,
}

impl Cell {
    /// The top left cell, which every board has.
    pub const A1: Self = Self { row: 0, column: 0 };

    /// The cell at a column and row counted from 0, or `None` beyond the largest board.
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        if column < Rules::MAX_SIDE && row < Rules::MAX_SIDE {
            Some(Self { row: row as u8, column: column as u8 })
        } else {
            None
        }
    }

    /// The column, counted from 0 at the left.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The row, counted from 0 at the top.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The letters that name this cell's column.
    pub fn column_name(self) -> String {
        self.column_letters().collect()
    }

    fn column_letters(self) -> impl Iterator<Item = char> {
        let letter = |index: usize| char::from(b'a' + index as u8);
        let leading = (self.column() / LETTERS).checked_sub(1).map(letter);
        leading.into_iter().chain([letter(self.column() % LETTERS)])
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_some() {
            return f.pad(&format!("{}{}", self.column_name(), self.row() + 1));
        }
        self.column_letters().try_for_each(|letter| f.write_char(letter))?;
        write!(f, "{}", self.row() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = CellError;

    /// Reads letters and a number, in any case and with any spaces.
    /// [`Rules::parse_cell`] also knows the digits of 3x3.
    fn from_str(text: &str) -> Result<Self, CellError> {
        let text = text.trim();
        if text.is_empty() {
            return Err(CellError::Empty);
        }
        let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let (letters, digits) = (&text[..text.len() - rest.len()], rest.trim_start());
        if letters.is_empty() && is_pair_of_numbers(digits) {
            return Err(CellError::PairOfNumbers(quote(text)));
        }
        if !(1..=2).contains(&letters.len()) || !is_number(digits) {
            return Err(CellError::Malformed(quote(text)));
        }
        let column = letters.bytes().fold(0, |sum, letter| {
            sum * LETTERS + usize::from(letter.to_ascii_lowercase() - b'a') + 1
        });
        match digits.parse::<usize>() {
            Ok(0) => Err(CellError::RowZero),
            Ok(row) => Self::new(column - 1, row - 1).ok_or_else(|| CellError::TooFar(quote(text))),
            Err(_) => Err(CellError::TooFar(quote(text))),
        }
    }
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_pair_of_numbers(text: &str) -> bool {
    let parts = text.split([' ', '\t', ',', ';', '(', ')']).filter(|part| !part.is_empty());
    parts.clone().count() == 2 && parts.into_iter().all(is_number)
}

/// Why some text names no cell. Text in the variants is quoted and safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CellError {
    /// There was no text.
    #[error("no cell given; type a column letter and a row number, such as b2")]
    Empty,
    /// The text is not letters and a number.
    #[error("{0} is no cell; type a column letter and a row number, such as b2")]
    Malformed(String),
    /// Two numbers, which could be row first or column first.
    #[error("{0} could be row or column first; use a letter for the column, such as b2")]
    PairOfNumbers(String),
    /// A number on 3x3 that is not 1 to 9.
    #[error("{0} is no cell; the numbers run from 1 to 9, or type a cell such as b2")]
    NoSuchNumber(String),
    /// Row 0.
    #[error("there is no row 0; rows are counted from 1")]
    RowZero,
    /// A cell beyond the largest board.
    #[error("{0} is off the board")]
    TooFar(String),
    /// A cell beyond the board in use.
    #[error("{cell} is off the board, which runs from a1 to {last}")]
    OffBoard {
        /// The cell that was named.
        cell: Cell,
        /// The board's bottom right cell.
        last: Cell,
    },
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_survives_its_name() {
        for cell in Rules::new(100, 100, 5).unwrap().cells() {
            assert_eq!(cell.to_string().parse(), Ok(cell));
        }
    }

    #[test]
    fn names_count_like_a_spreadsheet() {
        for (name, column, row) in
            [("a1", 0, 0), (" C 1 ", 2, 0), ("z26", 25, 25), ("aa3", 26, 2), ("cv100", 99, 99)]
        {
            assert_eq!(name.parse().ok(), Cell::new(column, row), "{name}");
        }
        assert_eq!(Cell::new(100, 0), None);
    }

    #[test]
    fn each_typo_has_its_own_error() {
        let error = |text: &str| Rules::CLASSIC.parse_cell(text).unwrap_err().to_string();
        assert!(error("").starts_with("no cell given"));
        assert!(error("0").contains("from 1 to 9"));
        assert!(error(&"7".repeat(30)).contains("from 1 to 9"));
        assert!(error("a0").contains("no row 0"));
        assert_eq!(error("d9"), "d9 is off the board, which runs from a1 to c3");
        assert!(error("é").starts_with("\"é\" is no cell"));
        assert!(error("1 2").contains("row or column first"));
        assert!(error("(1,2)").contains("row or column first"));
        assert!(error(&format!("a{}", "9".repeat(30))).ends_with("off the board"));
    }
}
