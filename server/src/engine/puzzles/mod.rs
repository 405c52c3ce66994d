//! Puzzles: positions in which the side to move forces a win in a few moves.
//!
//! The win, its length and its first moves are proofs. Only the difficulty is an estimate. All work
//! is bounded by nodes, so every machine gives the same answers.

mod built_in;
mod idea;
mod judge;
mod select;
#[cfg(test)]
mod tests;

use serde::Serialize;
use ttt_protocol::board::{Cell, Position, Rules};

use super::Limits;
use super::candidates::Candidates;
use super::solver::fastest_wins;
pub use built_in::{built_in, stored_line};
use idea::Attack;
pub use judge::{Judgement, judge, solution};
pub use select::Selection;

/// The longest puzzle, in the winner's moves.
const MOST_MOVES: u16 = 8;
/// What [`pose`] may spend on a proof.
const POSING_NODES: u64 = 10_000;

/// A position in which the side to move can force a win, but not at once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Puzzle {
    /// Where it starts.
    pub position: Position,
    /// Every first move that wins in the fewest moves, in reading order.
    pub moves: Vec<Cell>,
    /// The winner's moves against the stubbornest defence, with the one that makes the line.
    pub wins_in: usize,
    /// An estimate, which is higher for a harder puzzle.
    pub difficulty: u32,
    /// How the win works, in a few words.
    pub idea: &'static str,
}

/// The puzzle that `position` makes, if the side to move is quickly proved to win in 2 to 8 moves.
pub fn pose(position: &Position) -> Option<Puzzle> {
    pose_within(position, POSING_NODES)
}

/// As [`pose`], if the proof takes at most `nodes` nodes.
pub fn pose_within(position: &Position, nodes: u64) -> Option<Puzzle> {
    let (wins_in, moves) = fastest_wins(position, MOST_MOVES, limits(position, nodes))?;
    let wins_in = usize::from(wins_in);
    let line = judge::line_from(position, wins_in, *moves.first()?);
    if wins_in == 1 || line.len() != 2 * wins_in - 1 {
        return None;
    }
    let attacks = Attack::along(position, &line);
    Some(Puzzle {
        difficulty: difficulty(position, &moves, &attacks),
        idea: idea::name(position.rules(), &attacks),
        position: position.clone(),
        moves,
        wins_in,
    })
}

/// Adds up what makes a puzzle hard: its length, its moves that threaten nothing yet, the cells
/// that look better than the answer, and the size of the board and of a line.
fn difficulty(position: &Position, moves: &[Cell], attacks: &[Attack]) -> u32 {
    const MOST_DECOYS: usize = 10;
    let quiet = attacks.iter().filter(|attack| !attack.is_forcing()).count();
    let natural = Candidates::new(position).ranked();
    let decoys = natural.iter().take(MOST_DECOYS).take_while(|cell| !moves.contains(cell)).count();
    let rules = position.rules();
    (100 * attacks.len() + 150 * quiet + 15 * decoys + 50 * rules.k() + rules.area()) as u32
}

/// A limit of `nodes`, or fewer on a board beyond gomoku's size, where each costs more.
fn limits(position: &Position, nodes: u64) -> Limits {
    let size = position.rules().area().div_ceil(Rules::GOMOKU.area());
    Limits::default().nodes(nodes / size as u64).memory(64 << 20)
}
