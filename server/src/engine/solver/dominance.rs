//! Cells that are no better than another cell.
//!
//! One cell *dominates* another if every live line through the other, of either side, passes
//! through it too. Three rules follow.
//!
//! - **A dominated cell need not be tried.** Take its dominator instead, and play on as if the two
//!   were swapped. If the opponent gets the weaker cell, it completes nothing with it, since all
//!   its lines are blocked.
//! - **Twins, which dominate each other, leave the game** with all their lines. Whoever wins the
//!   rest of the game answers one twin with the other, and loses no time by it.
//! - **A free threat is the only move to try.** If a line of the mover's needs two cells, one of
//!   them on no other line, taking the other forces a useless reply. That gains a mark for
//!   nothing, and an extra mark never hurts.
//!
//! The last two rules spend moves, so they keep the winner but not the distance. None holds in an
//! [exact](super::exact) state.

use super::bits::Bits;
use super::graph::Graph;
use super::state::{Side, State};

/// The other cells that lie on every live line through `cell`, which must be on one.
#[inline]
fn dominators<const N: usize>(graph: &Graph<N>, state: &State<N>, cell: usize) -> Bits<N> {
    let mut common = state.empty.without(cell);
    for line in graph.lines_through(cell) & state.live_lines() {
        common &= graph.cells_on(line);
    }
    common
}

/// Removes the twins, and the cells on no live line. Returns what this adds to a zone.
#[inline]
pub(super) fn remove_idle_cells<const N: usize>(graph: &Graph<N>, state: &mut State<N>) -> Bits<N> {
    let mut zone = Bits::NONE;
    if state.is_exact {
        return zone;
    } else if !Graph::<N>::CRAMPED {
        if state.moves_left.is_some() {
            let mut used = Bits::NONE;
            for line in state.live_lines() {
                graph.visit_cells(line, &state.empty, |cell| used.insert(cell));
            }
            state.empty = used;
        }
        return zone;
    }
    let mut unchecked = state.empty;
    while let Some(cell) = unchecked.first() {
        unchecked.remove(cell);
        let live = state.live_lines();
        let lines = graph.lines_through(cell) & live;
        let Some(line) = lines.first() else {
            state.empty.remove(cell);
            continue;
        };
        let is_twin = |&other: &usize| graph.lines_through(other) & live == lines;
        if state.moves_left.is_none()
            && let Some(twin) =
                (state.needs(graph, line).without(cell) - unchecked).into_iter().find(is_twin)
        {
            if !(lines & state.lines[Side::Attacker]).is_empty() {
                zone |= Bits::only(cell).with(twin);
            }
            state.lines[Side::Attacker] -= lines;
            state.lines[Side::Defender] -= lines;
            state.short -= lines;
            // Without these lines, their other cells may be dead or twins in turn.
            for line in lines {
                unchecked |= state.needs(graph, line);
            }
        }
    }
    zone
}

/// Those of `cells` that no other cell dominates. Of twins, that is the first.
#[inline]
pub(super) fn undominated<const N: usize>(
    graph: &Graph<N>,
    state: &State<N>,
    cells: Bits<N>,
) -> Bits<N> {
    if !Graph::<N>::CRAMPED {
        return cells;
    }
    cells.into_iter().filter(|&cell| better_cell(graph, state, cell).is_none()).collect()
}

/// Widens a zone so that the attacker's `skipped` moves stay dominated: it must not be given
/// their dominators for nothing.
pub(super) fn cover<const N: usize>(
    graph: &Graph<N>,
    state: &State<N>,
    skipped: Bits<N>,
    mut zone: Bits<N>,
) -> Bits<N> {
    for mut cell in skipped {
        while let Some(better) = better_cell(graph, state, cell) {
            cell = better;
        }
        zone.insert(cell);
    }
    zone
}

#[inline]
fn better_cell<const N: usize>(graph: &Graph<N>, state: &State<N>, cell: usize) -> Option<usize> {
    let lines = |cell| graph.lines_through(cell) & state.live_lines();
    let mut dominators = dominators(graph, state, cell).into_iter();
    dominators.find(|&other| other < cell || lines(other) != lines(cell))
}

/// A free threat of the side to move, in a quiet state.
#[inline]
pub(super) fn free_threat<const N: usize>(graph: &Graph<N>, state: &State<N>) -> Option<usize> {
    if state.moves_left.is_some() || state.is_exact {
        return None;
    }
    (state.short & state.lines[state.turn]).into_iter().find_map(|line| {
        let needs = state.needs(graph, line);
        let is_useless =
            |&cell: &usize| graph.lines_through(cell) & state.live_lines() == Bits::only(line);
        needs.without(needs.into_iter().find(is_useless)?).first()
    })
}
