//! Where each weight lies in the one list that the trainer writes and a [`Model`](super::Model)
//! reads, and what the network does with it.
//!
//! Each line through an empty cell has a vector: one half for how the mover sees it, and one for
//! how the other side does. A half is that of the line's shapes, plus that of its exact marks where
//! K is 5. Only cells where a side can make a two or better count, so the open part of a board of
//! any size counts for nothing.
//!
//! ```text
//! cell    = the sum of its four vectors, kept between 0 and CELL_LIMIT
//! line    = the sum of the cells on one whole row, column or diagonal
//! inputs  = INPUT_SCALE * (the sum of every cell², and the sum of every max(0, line - 1))
//! first   = FIRST * inputs, times LEAK where that is negative
//! second  = SECOND * first, likewise
//!
//! log-odds of winning = OUTPUT * second
//! ```
//!
//! A move's *appeal* is the log of its chance of being the best, give or take a constant. Its rough
//! part is quick to find, and picks the moves that are worth the rest:
//!
//! ```text
//! rough  = the weights of the crosses that it makes and spoils
//! appeal = rough + the weights of its strongest shapes and of its nearness to the last moves
//!        + its cell * (WANTS * first)
//!        + each of its four lines * ALONG for its shapes there
//! ```

use std::ops::Range;

use super::flanks::Flanks;
use super::grid::Grid;
use super::shape::Shape;

/// The length of one side's half of a vector.
pub const HALF: usize = 16;
/// The length of a vector, and the size of each layer.
pub const WIDTH: usize = 2 * HALF;
/// The inputs of the first layer: a vector from the cells, and one from the lines.
pub const INPUTS: usize = 2 * WIDTH;
/// What is left of a negative neuron. With none, many would stop learning for good.
pub const LEAK: f32 = 0.125;
/// The most that a number in a cell can be.
pub const CELL_LIMIT: f32 = 255.0 / 64.0;
/// Brings sums over a whole board near to 1.
pub const INPUT_SCALE: f32 = 0.0625;
/// The other side has no threat to make (0), can make a double threat (1), or can fork (2). Most
/// features of a move have a weight for each of these pressures.
pub(super) const PRESSURES: usize = 3;
const SHAPES: usize = Shape::ALL.len();
/// How many pairs of shapes there are, in either order.
const PAIRS: usize = pairs_of(SHAPES);

/// A half for each shape of one side's, with each of the other's.
pub const SHAPE_HALVES: Range<usize> = 0..SHAPES * SHAPES * HALF;
/// A half for each set of marks beside a cell, which its mirror image shares.
pub const FLANK_HALVES: Range<usize> =
    after(SHAPE_HALVES, pairs_of(Flanks::HALVES as usize) * HALF);
/// A layer has a row for each input, with its weight in each output, and then a row of biases.
pub const FIRST: Range<usize> = after(FLANK_HALVES, (INPUTS + 1) * WIDTH);
/// The second layer.
pub const SECOND: Range<usize> = after(FIRST, (WIDTH + 1) * WIDTH);
/// The layer that judges the position, which has one output.
pub const OUTPUT: Range<usize> = after(SECOND, WIDTH + 1);
/// The layer that says what kind of cell the position calls for.
pub const WANTS: Range<usize> = after(OUTPUT, (WIDTH + 1) * WIDTH);
const ALONG: Range<usize> = after(WANTS, SHAPES * SHAPES * WIDTH);
const CROSSES: Range<usize> = after(ALONG, PRESSURES * 2 * PAIRS);
const STRONGEST: Range<usize> = after(CROSSES, PRESSURES * SHAPES * SHAPES);
const NEARNESS: Range<usize> = after(STRONGEST, PRESSURES * 2 * Grid::NEARNESSES);
/// The weights that are added to a move's appeal as they are.
pub(super) const MOVE_WEIGHTS: Range<usize> = CROSSES.start..NEARNESS.end;
/// How many weights there are.
pub const WEIGHTS: usize = NEARNESS.end;

/// Where the half starts for a line on which a side would make `own`, and the other side `other`.
pub(super) fn shape_half(own: Shape, other: Shape) -> usize {
    SHAPE_HALVES.start + (own as usize * SHAPES + other as usize) * HALF
}

/// Where the half starts for `flanks`, as `side` sees them.
pub(super) fn flank_half(side: usize, flanks: Flanks) -> usize {
    let Flanks(halves) = flanks.seen_by(side);
    let (before, after) = (halves % Flanks::HALVES, halves / Flanks::HALVES);
    FLANK_HALVES.start + pair(before.into(), after.into()) * HALF
}

/// Where the vector starts that weighs a line on which a move makes `made` and spoils `spoilt`.
pub(super) fn along(made: Shape, spoilt: Shape) -> usize {
    ALONG.start + (made as usize * SHAPES + spoilt as usize) * WIDTH
}

/// The features of the cross that a move makes (`role` 0) or spoils (`role` 1): its six pairs.
pub(super) fn cross(pressure: usize, role: usize, shapes: [Shape; 4]) -> [usize; 6] {
    let [a, b, c, d] = shapes.map(|shape| shape as usize);
    let pairs = [pair(a, b), pair(a, c), pair(a, d), pair(b, c), pair(b, d), pair(c, d)];
    pairs.map(|pair| CROSSES.start + (2 * pressure + role) * PAIRS + pair)
}

/// The feature of the strongest shape that a move makes, with the strongest that it spoils.
pub(super) fn strongest(pressure: usize, made: Shape, spoilt: Shape) -> usize {
    STRONGEST.start + (pressure * SHAPES + made as usize) * SHAPES + spoilt as usize
}

/// The feature of a move's nearness to the last move (`age` 0) or to the one before (`age` 1).
pub(super) fn nearness(pressure: usize, age: usize, nearness: usize) -> usize {
    NEARNESS.start + (2 * pressure + age) * Grid::NEARNESSES + nearness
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
