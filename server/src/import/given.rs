//! What the command line says of a text.

use ttt_protocol::board::{Mark, Rules};

use super::error::{ReadError, refuse};

/// What the command line says of a text. The default says nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given {
    /// The side to move, whatever the text says.
    pub turn: Option<Mark>,
    /// The length of a winning line, whatever the text says.
    pub k: Option<usize>,
    /// The board of a list of moves. A text that names its own board must agree.
    pub board: Option<Rules>,
    /// Whether the columns of a list of moves skip the letter I, as in Go.
    pub skips_i: bool,
}

impl Given {
    /// The rules of a text with this size and K. If nothing gives K, it is 5, where that fits.
    pub(super) fn rules(self, size: (usize, usize), k: Option<usize>) -> Result<Rules, ReadError> {
        let (width, height) = size;
        let board_k = self.board.filter(|it| size == (it.width(), it.height())).map(Rules::k);
        let k = self.k.or(k).or(board_k).unwrap_or(width.min(height).min(Rules::GOMOKU.k()));
        if let Some(board) = self.board
            && (board_k.is_none() || self.k.or(board_k) != Some(k))
        {
            refuse!("the game is on {width}x{height}:{k}, not {board}; leave out --board");
        }
        Ok(Rules::new(width, height, k)?)
    }
}
