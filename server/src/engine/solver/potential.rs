//! The Erdős-Selfridge criterion.
//!
//! A line that needs `n` cells weighs `2^-n`, and a cell as much as the lines through it. The
//! *potential* is the weight of all the attacker's lines. The defender's move lowers it by the
//! weight of its cell, and the attacker's raises it by the weight of its own. A defender who always
//! takes the heaviest cell therefore keeps it from rising, and a completed line alone weighs 1. So
//! the attacker cannot win if the potential is below 1 with the defender to move.

use super::graph::Graph;
use super::state::{Side, State};

/// The weight of a completed line. A line of over 20 cells is rounded up to the least weight,
/// which errs on the safe side.
pub(super) const ONE: u32 = 1 << 20;

/// The weights of one side's lines.
pub(super) struct Weights<const N: usize> {
    cells: [[u32; 64]; N],
    pub(super) total: u64,
}

impl<const N: usize> Weights<N> {
    #[inline]
    pub(super) fn of(graph: &Graph<N>, state: &State<N>, side: Side) -> Self {
        let mut weights = Self { cells: [[0; 64]; N], total: 0 };
        let cells = weights.cells.as_flattened_mut();
        for line in state.lines[side] {
            let needed = graph.count_cells(line, &state.empty) as u32;
            let weight = ONE >> needed.min(ONE.ilog2());
            weights.total += u64::from(weight);
            graph.visit_cells(line, &state.empty, |cell| cells[cell] += weight);
        }
        weights
    }

    #[inline]
    pub(super) fn cell(&self, cell: usize) -> u32 {
        self.cells.as_flattened()[cell]
    }

    /// Whether these weights, the attacker's, prove that it cannot win.
    #[inline]
    pub(super) fn are_too_light(&self, turn: Side) -> bool {
        let gain = || match turn {
            Side::Attacker => self.cells.as_flattened().iter().copied().max().unwrap_or(0),
            Side::Defender => 0,
        };
        self.total < u64::from(ONE) && self.total + u64::from(gain()) < u64::from(ONE)
    }
}
