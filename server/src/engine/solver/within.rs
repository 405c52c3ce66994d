//! Questions about wins within a few moves. They can be answered where the result itself is too
//! hard, since only the lines in [reach](super::horizon) count.
//!
//! A count of moves is the winner's own, with the one that makes the line. Each function answers
//! `None` if a limit runs out before there is a proof.

use ttt_protocol::board::{Cell, Mark, Position};

use super::inquiry::decide;
use super::limits::{Limits, Spent};
use super::prover::{Prover, Start, WinQuery, with_prover};

/// The reply that delays the other side's win the most.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Defence {
    pub(crate) cell: Cell,
    /// Whether it holds out for all the moves that were asked about.
    pub(crate) holds: bool,
}

/// The fewest moves in which the side to move forces a win, if that is at most `most`, and every
/// first move that does it, in reading order.
pub(crate) fn fastest_wins(
    position: &Position,
    most: u16,
    limits: Limits,
) -> Option<(u16, Vec<Cell>)> {
    let attacker = position.turn();
    let at_once: Vec<Cell> = position.completing_cells(attacker).collect();
    if !at_once.is_empty() || position.is_finished() {
        return (!at_once.is_empty()).then_some((1, at_once));
    }
    with_prover(position, limits, |prover| {
        for moves in 2..=most {
            if wins(prover, attacker, Start::Now, moves).ok()? {
                let mut firsts = Vec::new();
                for cell in position.legal_moves() {
                    let is_fastest = wins(prover, attacker, Start::After(cell), moves - 1).ok()?;
                    firsts.extend(is_fastest.then_some(cell));
                }
                return Some((moves, firsts));
            }
        }
        None
    })?
}

/// How the side to move, in an unfinished game, best resists a win within `most` moves. Of equal
/// replies it takes a line of its own, then a block, then the most promising.
pub(crate) fn longest_defence(position: &Position, most: u16, limits: Limits) -> Option<Defence> {
    let attacker = position.turn().other();
    if let Some(cell) = position.completing_cells(position.turn()).next() {
        return Some(Defence { cell, holds: true });
    }
    with_prover(position, limits, |prover| {
        let blocks = position.completing_cells(attacker);
        let mut replies = blocks.chain(prover.ranked_moves()).chain(position.legal_moves());
        let mut cell = replies.next()?;
        for moves in 1..=most {
            if wins(prover, attacker, Start::Now, moves).ok()? {
                return Some(Defence { cell, holds: false });
            }
            // A reply that loses within fewer moves loses within these too.
            while wins(prover, attacker, Start::After(cell), moves).ok()? {
                cell = replies.next()?;
            }
        }
        Some(Defence { cell, holds: true })
    })?
}

fn wins(prover: &mut dyn Prover, attacker: Mark, start: Start, moves: u16) -> Result<bool, Spent> {
    decide(prover, WinQuery { attacker, start, within: Some(moves) })
}
