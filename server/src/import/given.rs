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
    /// Whether a longer line does not win, whatever the text says.
    pub exact: bool,
    /// The board of a list of moves. A text that names its own board must agree.
    pub board: Option<Rules>,
    /// Whether the columns of a list of moves skip the letter I, as in Go.
    pub skips_i: bool,
}

impl Given {
    /// The rules of a text that has this size, and may say what K is and whether it is `exact`.
    /// If nothing gives K, it is 5, where that fits.
    pub(super) fn rules(
        self,
        (width, height): (usize, usize),
        k: Option<usize>,
        exact: Option<bool>,
    ) -> Result<Rules, ReadError> {
        let board = self.board.filter(|it| (width, height) == (it.width(), it.height()));
        let usual = width.min(height).min(Rules::GOMOKU.k());
        let k = self.k.or(k).or(board.map(Rules::k)).unwrap_or(usual);
        let exact = self.exact || exact.or(board.map(Rules::is_exact)).unwrap_or(false);
        let agrees =
            |it: Rules| self.k.unwrap_or(it.k()) == k && (self.exact || it.is_exact()) == exact;
        if let Some(named) = self.board.filter(|_| !board.is_some_and(agrees)) {
            let sign = if exact { "=" } else { "" };
            refuse!("the game is on {width}x{height}:{k}{sign}, not {named}; leave out --board");
        }
        Ok(Rules::new(width, height, k)?.exactly(exact))
    }
}
