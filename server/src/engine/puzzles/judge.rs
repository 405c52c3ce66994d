//! Playing a puzzle out: whether a move is right, and the reply to it.

use ttt_protocol::board::{Cell, Position};

use super::{POSING_NODES, limits};
use crate::engine::solver::{Defence, fastest_wins, longest_defence};
use crate::engine::{Verdict, solve};

/// What a verdict on one move may cost. It is seldom more than posing the puzzle did.
const JUDGING_NODES: u64 = 8 * POSING_NODES;
/// What is spent on telling a slower win from a wrong move. On a large board it is often all used.
const SLOWER_NODES: u64 = POSING_NODES / 2;

/// What is proved of a move in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It wins as fast as any.
    Right {
        /// The stubbornest defence, or `None` if the move made the line.
        reply: Option<Cell>,
    },
    /// It wins too, but more slowly.
    Slower,
    /// It does not win in the moves that are left. On a large board it might still win later.
    Wrong {
        /// The reply that shows it, or `None` if the board is full or the move is illegal.
        refutation: Option<Cell>,
    },
    /// There was no time for a proof either way, which never happens in a built-in puzzle.
    Unproved,
}

/// Judges `cell` in `position`, which is a puzzle's or follows from one, with `wins_in` moves left.
pub fn judge(position: &Position, wins_in: usize, cell: Cell) -> Judgement {
    let next = match position.after(cell) {
        Ok(next) if !next.is_finished() => next,
        Ok(end) if end.winner().is_some() => return Judgement::Right { reply: None },
        _ => return Judgement::Wrong { refutation: None },
    };
    let delay = match defend(&next, wins_in.saturating_sub(1)) {
        Some(Defence { cell, holds: true }) => cell,
        Some(Defence { cell, holds: false }) => return Judgement::Right { reply: Some(cell) },
        None => return Judgement::Unproved,
    };
    let solution = solve(&next, limits(position, SLOWER_NODES));
    match solution.verdict {
        Verdict::Win(mark) if mark == position.turn() => Judgement::Slower,
        // A reply that stops the win for good shows more than one that delays it.
        _ => Judgement::Wrong { refutation: solution.best.or(Some(delay)) },
    }
}

/// Both sides' moves to a win in `wins_in`, against the stubbornest defence. It stops short where
/// there is no proof, which never happens in a built-in puzzle.
pub fn solution(position: &Position, wins_in: usize) -> Vec<Cell> {
    attack(position, wins_in).map_or_else(Vec::new, |first| line_from(position, wins_in, first))
}

/// The [`solution`] that starts with `first`, which must be right.
pub(super) fn line_from(position: &Position, wins_in: usize, first: Cell) -> Vec<Cell> {
    let mut line = vec![first];
    if let Some(mut next) = position.after(first).ok().filter(|next| !next.is_finished())
        && let Some(Defence { cell: reply, holds: false }) = defend(&next, wins_in - 1)
        && next.play(reply).is_ok()
    {
        line.push(reply);
        line.extend(solution(&next, wins_in - 1));
    }
    line
}

fn attack(position: &Position, wins_in: usize) -> Option<Cell> {
    let most = wins_in.try_into().ok().filter(|&most| most > 0)?;
    fastest_wins(position, most, limits(position, JUDGING_NODES))?.1.first().copied()
}

pub(super) fn defend(position: &Position, moves_left: usize) -> Option<Defence> {
    longest_defence(position, moves_left.try_into().ok()?, limits(position, JUDGING_NODES))
}
