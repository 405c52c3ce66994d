//! Why some text is no position.

use ttt_protocol::board::{Rules, RulesError};
use ttt_protocol::text::quote;

/// Why some text is no position. Text in the variants is quoted and safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ReadError {
    #[error("there is no board; write its rows, such as XX./.O./XOO")]
    NoBoard,
    #[error("the text is over 1 MiB, which is too long for a position")]
    TooLong,
    #[error("the board is too large; sides run up to {}", Rules::MAX_SIDE)]
    TooLarge,
    #[error("there is more than one board, or text between its rows; a batch has one board a line")]
    SeveralBoards,
    #[error("{0} cells make no square; separate the rows with /, such as XX./.O./XOO")]
    NoSquare(usize),
    #[error("row {row} has {cells} cells and row 1 has {expected}")]
    Ragged { row: usize, cells: usize, expected: usize },
    #[error("{sign} in row {row} is no mark; use X, O and . for an empty cell")]
    Sign { sign: String, row: usize },
    #[error("row {0} has a blank where other cells have a sign for empty; use one or the other")]
    Blank(usize),
    #[error("0 could be O or an empty cell; use the letter O, and . for an empty cell")]
    Zero,
    #[error("the spaces could be empty cells or gaps between cells; use . for an empty cell")]
    Spaces,
    #[error("the blank rows or columns at the edge could be margins; use . for an empty cell")]
    Margins,
    #[error("{0} could be a title or a mistyped row; put # before a title")]
    TitleOrRow(String),
    #[error("the text gives two different values for {0}")]
    Contradiction(&'static str),
    #[error("the last column, {0}, could be a cell, the turn or a label; name it in a header line")]
    LastColumn(String),
    #[error("{0} in the turn column is no side; use x or o")]
    Turn(String),
    #[error(transparent)]
    Rules(#[from] RulesError),
}

impl ReadError {
    pub(super) fn title_or_row(line: &str) -> Self {
        Self::TitleOrRow(quote(line))
    }
}
