//! What the solver answers.

use ttt_protocol::board::{Cell, Mark, Outcome};

/// How a position ends with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// This side has won, or can force a win.
    Win(Mark),
    /// Neither side can force a win.
    Draw,
    /// Both sides have a line already, which no real game reaches.
    Both,
    /// A limit ran out before there was a proof.
    Unknown,
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(mark) => Self::Win(mark),
            Outcome::Draw => Self::Draw,
            Outcome::Both => Self::Both,
        }
    }
}

/// The answer of [`solve`](super::solve).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result with perfect play.
    pub verdict: Verdict,
    /// A move that keeps that result: `None` if the game is over or the result unknown.
    pub best: Option<Cell>,
    /// Half-moves to the end, with the winner hurrying and the loser stalling, if that was quick
    /// to prove; `best` is then the fastest win or slowest loss. `None` for a draw or a finished game.
    pub plies: Option<usize>,
    /// How many positions the search visited.
    pub nodes: u64,
}

/// One move in the answer of [`solve_moves`](super::solve_moves).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolvedMove {
    /// The move.
    pub cell: Cell,
    /// The result after it, with perfect play.
    pub verdict: Verdict,
    /// Half-moves to the end, this one counted, with the winner hurrying and the loser stalling.
    /// `None` for a draw, or if a limit ran out before the distance was proved.
    pub plies: Option<usize>,
}
