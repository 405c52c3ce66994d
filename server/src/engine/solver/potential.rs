//! The Erdős-Selfridge criterion.
//!
//! A line that needs `n` cells weighs `2^-n`, and a cell as much as the lines through it. The
//! *potential* is the weight of all the attacker's lines. The defender's move lowers it by the
//! weight of its cell, and the attacker's raises it by the weight of its own. A defender who always
//! takes the heaviest cell therefore keeps it from rising, and a completed line alone weighs 1. So
//! the attacker cannot win if the potential is below 1 with the defender to move.

use super::bits::Bits;
use super::graph::Graph;
use super::state::{Side, State};

/// The weight of a completed line.
pub(super) const ONE: u64 = 1 << 32;

/// The weight of all the attacker's lines.
#[inline]
pub(super) fn of<const N: usize>(graph: &Graph<N>, state: &State<N>) -> u64 {
    let attacking = state.lines[Side::Attacker];
    // A line that is live for both sides holds no mark.
    let untouched = attacking & state.lines[Side::Defender];
    untouched.len() as u64 * weight(graph.layout.rules.k())
        + total(graph, state, attacking - untouched)
}

/// Whether a state of this `potential` is safe, even after the attacker's move if that comes next.
#[inline]
pub(super) fn is_too_low<const N: usize>(
    graph: &Graph<N>,
    state: &State<N>,
    potential: u64,
) -> bool {
    let gain = |cell| total(graph, state, graph.lines_through(cell) & state.lines[Side::Attacker]);
    // No move can more than double the potential.
    2 * potential < ONE
        || potential < ONE
            && (state.turn == Side::Defender
                || state.empty.into_iter().all(|cell| potential + gain(cell) < ONE))
}

#[inline]
fn total<const N: usize>(graph: &Graph<N>, state: &State<N>, lines: Bits<N>) -> u64 {
    lines.into_iter().map(|line| weight(graph.count_cells(line, &state.empty))).sum()
}

/// A line that needs over 32 cells is rounded up, which errs on the safe side.
#[inline]
fn weight(needed: usize) -> u64 {
    ONE >> needed.min(ONE.ilog2() as usize)
}
