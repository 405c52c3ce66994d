//! The rule under which a longer line than K does not win.
//!
//! A line then also dies when its owner takes a cell just beyond either end. So an extra mark can
//! hurt, a pass can be the best move, and a side can lose by having to move. While that can happen
//! a state [is exact](State::is_exact), and the search changes:
//!
//! | | techniques | why |
//! |---|---|---|
//! | off | `zone`, `dominance`, dropping longer lines, strategy stealing, asking after a pass | they give a side marks for nothing |
//! | on | `tactics` | a mark on a line is not beyond its end, and never kills the other side's line from outside |
//! | on | `potential`, `pairing` | the attacker only ever has fewer lines than they count |
//! | on | `horizon`, `symmetry` | they don't depend on the rule |
//!
//! The [one-sided](State::one_sided) game also lets longer lines win, which helps only the attacker.
//! Every technique applies there, and a defence found there holds under the exact rule.

use super::bits::Bits;
use super::graph::Graph;
use super::state::State;

/// `moves` with only one of their passes: the cells that are neither on a live line nor beyond its
/// end. Those are all alike.
pub(super) fn with_one_pass<const N: usize>(
    graph: &Graph<N>,
    state: &State<N>,
    moves: Bits<N>,
) -> Bits<N> {
    let (live, mut passes) = (state.live_lines(), moves);
    for line in live {
        graph.visit_cells(line, &moves, |cell| passes.remove(cell));
    }
    let is_pass = |&cell: &usize| graph.lines_beside(cell).all(|line| !live.contains(line));
    moves - passes.into_iter().filter(is_pass).skip(1).collect()
}
