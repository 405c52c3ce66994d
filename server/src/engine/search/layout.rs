//! Where each weight lies in the one list that the trainer writes and a [`Model`](super::Model)
//! reads.
//!
//! **The evaluation** is a small network. Each pair of shapes has a vector. A side's sum adds up
//! the vectors of the six pairs in each of its crosses that holds a two or better, so the open part
//! of a board of any size counts for nothing. Both sums, the mover's first, feed one hidden layer:
//!
//! ```text
//! log-odds of winning = TEMPO + OUTPUT * max(0, BIASES + HIDDEN * sums)
//! ```
//!
//! **A move's appeal** is the log of its chance of being the best, give or take a constant. It is
//! the sum of a weight for each of its features.

use std::ops::Range;

use super::flanks::Flanks;
use super::grid::Grid;
use super::shape::Shape;

/// The length of a vector.
pub const WIDTH: usize = 8;
/// The size of the hidden layer.
pub const NEURONS: usize = 16;
/// How many pairs of shapes there are, in either order.
pub const PAIRS: usize = pairs_of(SHAPES);
/// The other side has no threat to make (0), can make a double threat (1), or can fork (2). Most
/// features of a move have a weight for each of these pressures.
pub(super) const PRESSURES: usize = 3;
const SHAPES: usize = Shape::ALL.len();

/// A vector for each pair of shapes.
pub const VECTORS: Range<usize> = 0..PAIRS * WIDTH;
/// For each number in the two sums, its weight in each neuron.
pub const HIDDEN: Range<usize> = after(VECTORS, 2 * WIDTH * NEURONS);
/// Each neuron's value on an empty board.
pub const BIASES: Range<usize> = after(HIDDEN, NEURONS);
/// Each neuron's weight in the result.
pub const OUTPUT: Range<usize> = after(BIASES, NEURONS);
/// The worth of having the move.
pub const TEMPO: Range<usize> = after(OUTPUT, 1);
const CROSSES: Range<usize> = after(TEMPO, PRESSURES * 2 * PAIRS);
const STRONGEST: Range<usize> = after(CROSSES, PRESSURES * SHAPES * SHAPES);
const NEARNESS: Range<usize> = after(STRONGEST, PRESSURES * 2 * Grid::NEARNESSES);
/// The appeal of the exact marks beside a move along a line, beyond that of the shapes that they
/// make. It is used only where K is 5.
pub const FLANKS: Range<usize> = after(NEARNESS, pairs_of(Flanks::HALVES as usize));
/// How many weights there are.
pub const WEIGHTS: usize = FLANKS.end;

/// The six pairs among four shapes.
pub(super) fn pairs(shapes: [Shape; 4]) -> [usize; 6] {
    let [a, b, c, d] = shapes.map(|shape| shape as usize);
    [pair(a, b), pair(a, c), pair(a, d), pair(b, c), pair(b, d), pair(c, d)]
}

/// The features of the cross that a move makes (`role` 0) or spoils (`role` 1).
pub(super) fn cross(pressure: usize, role: usize, shapes: [Shape; 4]) -> [usize; 6] {
    pairs(shapes).map(|pair| CROSSES.start + (2 * pressure + role) * PAIRS + pair)
}

/// The feature of the strongest shape that a move makes, with the strongest that it spoils.
pub(super) fn strongest(pressure: usize, made: Shape, spoilt: Shape) -> usize {
    STRONGEST.start + (pressure * SHAPES + made as usize) * SHAPES + spoilt as usize
}

/// The feature of a move's nearness to the last move (`age` 0) or to the one before (`age` 1).
pub(super) fn nearness(pressure: usize, age: usize, nearness: usize) -> usize {
    NEARNESS.start + (2 * pressure + age) * Grid::NEARNESSES + nearness
}

/// The feature of one line through a move of `side`'s, which its mirror image shares.
pub(super) fn flanks(side: usize, flanks: Flanks) -> usize {
    let Flanks(halves) = flanks.seen_by(side);
    FLANKS.start + pair((halves % Flanks::HALVES).into(), (halves / Flanks::HALVES).into())
}

fn pair(a: usize, b: usize) -> usize {
    pairs_of(a.max(b)) + a.min(b)
}

const fn pairs_of(count: usize) -> usize {
    count * (count + 1) / 2
}

const fn after(before: Range<usize>, length: usize) -> Range<usize> {
    before.end..before.end + length
}
