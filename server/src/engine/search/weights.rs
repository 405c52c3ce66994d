//! What shapes are worth.

use super::shape::Shape;

/// A weight for each shape; a cross weighs their sum.
pub(super) struct Weights([i16; 14]);

impl Weights {
    pub(super) fn weigh(&self, shapes: [Shape; 4]) -> i16 {
        let [_, _, second, best] = shapes.map(|shape| self.0[shape as usize]);
        shapes.iter().map(|&shape| self.0[shape as usize]).sum::<i16>() + second.min(best)
    }
}

pub(super) static WORTH: [Weights; 2] = [
    Weights([0, 0, 0, 0, 1, 2, 3, 4, 5, 16, 20, 20, 60, 60]),
    Weights([0, 0, 0, 0, 1, 2, 2, 3, 4, 10, 13, 14, 30, 30]),
];

pub(super) static APPEAL: [Weights; 2] = [
    Weights([0, 0, 1, 2, 5, 16, 22, 26, 24, 56, 66, 30, 200, 400]),
    Weights([0, 0, 1, 2, 3, 9, 13, 16, 12, 38, 50, 28, 90, 200]),
];

/// Added to a move's appeal on a line with the mover's last mark, then with the other side's.
pub(super) const IN_LINE: [i32; 2] = [12, 6];

/// Added to the score of the side to move.
pub(super) const TEMPO: i32 = 30;
