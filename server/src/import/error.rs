//! Why some text is no position or no game.

use ttt_protocol::board::{Rules, RulesError};
use ttt_protocol::text::clean;

/// Why some text is no position or no game. Text in the variants is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    #[error("0 could be O or an empty cell; use the letter O, and . for an empty cell")]
    Zero,
    #[error("the blank rows or columns at the edge could be margins; use . for an empty cell")]
    Margins,
    #[error("the rule is {0}, which ttt doesn't play; it plays freestyle and exactly five")]
    OtherRule(String),
    #[error("ttt doesn't read C5 contest records; list the moves, such as h8 h9 i8")]
    ContestRecord,
    #[error("{0} could be a move number or a cell; use a letter for the column, such as b2")]
    NumberOrCell(String),
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// A cause that only one place gives, and that nothing needs to tell from the others.
    #[error("{0}")]
    Other(String),
}

impl From<String> for ReadError {
    fn from(cause: String) -> Self {
        Self::Other(clean(&cause))
    }
}

/// Returns from the function with a cause, which is written as for `format!`.
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err(format!($($cause)*).into())
    };
}
pub(super) use refuse;
