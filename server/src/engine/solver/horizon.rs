//! Wins within a given number of moves, which is how distances are proved.
//!
//! A line that needs more cells than its side has moves before the attacker's last one cannot be
//! completed in time, so dropping it changes nothing. Every other rule then sees only the lines
//! that count, and needs to know nothing of the limit.

use super::bits::Bits;
use super::graph::Graph;
use super::state::{Side, State};

/// Drops the lines that are out of reach. Returns what this adds to a zone: with the gift of more
/// cells, a dropped line of the attacker's would be in reach again.
#[inline]
pub(super) fn drop_distant_lines<const N: usize>(
    graph: &Graph<N>,
    state: &mut State<N>,
) -> Bits<N> {
    let Some(attacks) = state.moves_left.map(usize::from) else { return Bits::NONE };
    let defences = attacks.saturating_sub(usize::from(state.turn == Side::Attacker));
    let attacking = state.lines[Side::Attacker];
    for (side, moves) in [(Side::Attacker, attacks), (Side::Defender, defences)] {
        if moves <= 2 {
            state.lines[side] &= state.short;
        }
        if moves < graph.layout.rules.k() {
            let in_reach = |&line: &usize| graph.count_cells(line, &state.empty) <= moves;
            state.lines[side] = state.lines[side].into_iter().filter(in_reach).collect();
        }
    }
    state.short &= state.live_lines();
    if state.lines[Side::Attacker] == attacking { Bits::NONE } else { state.empty }
}

/// Whether the attacker, to move in a quiet state, has too few moves left. With two it needs a
/// fork, since a single threat is blocked, and a quiet state has none.
#[inline]
pub(super) fn is_too_late<const N: usize>(state: &State<N>) -> bool {
    state.turn == Side::Attacker && state.moves_left.is_some_and(|moves| moves <= 2)
}
