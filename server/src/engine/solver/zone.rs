//! Relevance zones: the cells that a defence relies on.
//!
//! A proof that the attacker cannot win comes with a *zone*, and claims more: that the attacker
//! cannot win **even if given every empty cell outside the zone**. An extra mark never hurts, so
//! a larger zone is always a true claim too.
//!
//! This is what spares the search most of the attacker's moves. Once one of them is refuted with
//! some zone, the same defence refutes every move outside that zone, whose cell it has given away
//! already. Only the moves inside all the zones so far remain to be tried, and when none is left
//! the union of those zones is a zone for the whole node.
//!
//! In an [exact](super::exact) state the claim is false, and the search makes no use of zones.

use super::bits::Bits;
use super::graph::Graph;
use super::state::{Side, State};

/// Widens `zone` until each of the attacker's lines has `cells` of its empty cells inside, or all
/// of them. A defence that wins a race needs this, or the gift of the other cells would let the
/// attacker get there first.
pub(super) fn keep_distance<const N: usize>(
    graph: &Graph<N>,
    state: &State<N>,
    mut zone: Bits<N>,
    cells: usize,
) -> Bits<N> {
    if !Graph::<N>::CRAMPED || state.is_exact {
        return state.empty;
    }
    for line in state.lines[Side::Attacker] {
        let needs = state.needs(graph, line);
        let missing = cells.saturating_sub((needs & zone).len());
        for cell in (needs - zone).into_iter().take(missing) {
            zone.insert(cell);
        }
    }
    zone
}
