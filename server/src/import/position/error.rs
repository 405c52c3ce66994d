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
    #[error("(1) could be 1 or a spreadsheet's -1; write it without brackets")]
    Bracketed,
    #[error("{0} is no side to move; use x or o")]
    Turn(String),
    #[error("{0} is no value for K; use a number, such as 4")]
    K(String),
    #[error("K needs a turn before it, as in \"x {0}\"; or use -k {0}")]
    LoneK(usize),
    #[error("\"{0} in a row\" could be the rule or a remark; write K = {0}, or give K with -k")]
    DoubtfulK(usize),
    #[error(
        "the column with {0} could be a cell, the turn, K or a label; name it turn, k or label in a header line"
    )]
    Column(String),
    #[error("the header does not tell which of {0} columns are the cells; name the others label")]
    WhichColumns(usize),
    #[error("the line has {columns} columns and the header names {names}")]
    Width { columns: usize, names: usize },
    #[error(
        "{0} cells look like one row of a board; use --file for a row a line, or put / between the rows"
    )]
    OneRow(usize),
    #[error(transparent)]
    Rules(#[from] RulesError),
}

impl ReadError {
    pub(super) fn title_or_row(line: &str) -> Self {
        Self::TitleOrRow(quote(line))
    }
}
