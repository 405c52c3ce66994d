//! Players that go by the look of the board, and never look ahead.

use rand::{Rng, RngExt};
use ttt_protocol::board::{Cell, Position};

use super::candidates::{Candidates, WeighedCell};

/// How a casual player attends to the board. Its mistakes are plausible moves: it builds a line
/// of its own when it should have blocked, or picks the second best of two good cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Casual {
    /// The chance, on each move, that it looks at the other side's lines at all.
    watchfulness: f64,
    /// How much those lines then count, next to its own.
    caution: f32,
    /// The most by which it underrates a cell, as a share of the cell's weight.
    blur: f32,
}

impl Casual {
    pub(super) const EASY: Self = Self { watchfulness: 0.5, caution: 0.6, blur: 0.8 };
    pub(super) const MEDIUM: Self = Self { watchfulness: 1.0, caution: 0.8, blur: 0.35 };

    /// A win if there is one, then a block if it is noticed, then a cell on promising lines.
    pub(super) fn choose(self, position: &Position, rng: &mut impl Rng) -> Option<Cell> {
        let watchful = rng.random_bool(self.watchfulness);
        let caution = if watchful { self.caution } else { 0.0 };
        let mut rate = |weighed: &WeighedCell| {
            let near = weighed.distance < WeighedCell::FAR;
            let weight = weighed.attack + caution * weighed.defence;
            let seen = weight * (1.0 - self.blur * rng.random::<f32>());
            // Floats that are not negative sort as their bits do.
            (weighed.wins, watchful && weighed.blocks, near && seen > 0.0, seen.to_bits(), near)
        };
        Candidates::new(position)
            .cells
            .iter()
            .max_by_key(|weighed| rate(weighed))
            .map(|weighed| weighed.cell)
    }
}
