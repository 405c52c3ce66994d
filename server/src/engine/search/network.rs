//! The network's view of one board, as [`layout`](super::layout) describes it.
//!
//! It catches up with the board only when a position is judged, and then looks only at the cells
//! that have changed. The search spends about half its time here, so this uses the widest vector
//! instructions that the processor has. They all give the same results.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32, i32x16};

use super::cell_scores::{CellScore, CellScores};
use super::flanks::Flanks;
use super::grid::{Grid, Point};
use super::layout::{CELL_LIMIT, HALF, LEAK, WIDTH};
use super::model::{
    CELL_BITS, FACTOR_BITS, Head, Layer, Model, NEURON_BITS, SQUARE_BITS, VECTOR_BITS, Vector,
};
use super::score::POINTS_PER_ODDS;

/// The most that a cell can be: nothing at all, unless a side can make a two there.
const LIMITS: [Vector; 2] =
    [Vector::ZERO, Vector([(CELL_LIMIT * (1 << CELL_BITS) as f32) as i16; WIDTH])];

/// What the network has worked out for a board, and for the earlier ones that led to it.
#[derive(Debug)]
pub(super) struct Network<'a> {
    model: &'a Model,
    cells: Vec<Vector>,
    /// Each changed cell as it was before, in step with the journal of the [`CellScores`].
    journal: Vec<Vector>,
    /// One for each position on the way here that was judged. Those beyond `depth` are spare.
    frames: Vec<Frame>,
    depth: usize,
}

/// One position that has been judged. Its sums wrap round if they overflow, which takes a board
/// crowded with thousands of marks and only makes the estimate poor.
#[derive(Debug)]
struct Frame {
    /// How much of the journal of the [`CellScores`] it takes in.
    changes: usize,
    squares: Vector,
    lines: [Vector; 256],
    first_layer: Vector,
    score: i32,
}

impl<'a> Network<'a> {
    /// The network for a board that has seen no change yet, so that no cell counts.
    pub(super) fn new(grid: &Grid, model: &'a Model) -> Self {
        let cells = vec![Vector::ZERO; grid.lines().len()];
        Self { model, cells, journal: Vec::new(), frames: vec![Frame::EMPTY], depth: 0 }
    }

    /// How much better `mover` stands.
    pub(super) fn judge(&mut self, grid: &Grid, scores: &CellScores, mover: usize) -> i32 {
        if self.frames[self.depth].changes < scores.changes().len() {
            let model = self.model;
            let vectors = &*model.vectors;
            dispatch!(self.model.level, simd => {
                if grid.k() == Flanks::MAX_K && !grid.is_exact() {
                    self.catch_up(simd, grid, scores, |cell, at| &vectors[cell.flanks[at].index()]);
                } else {
                    self.catch_up(simd, grid, scores, |cell, at| {
                        model.vector(grid.k(), cell.flanks[at], cell.shapes(at))
                    });
                }
                self.frames[self.depth].judge(simd, grid, &model.heads[mover]);
            });
        }
        self.frames[self.depth].score
    }

    /// Forgets all that came after the first `kept` changes of `scores`, which are about to be undone.
    pub(super) fn go_back(&mut self, scores: &CellScores, kept: usize) {
        while let [.., earlier, frame] = &self.frames[..=self.depth]
            && frame.changes > kept
        {
            let (undone, cells) = (earlier.changes..frame.changes, self.cells.as_mut_slice());
            let changes = scores.changes()[undone.clone()].iter().zip(&self.journal[undone]);
            dispatch!(self.model.level, _ => for (&(_, point), old) in changes.rev() {
                cells[usize::from(point)] = *old;
            });
            self.depth -= 1;
        }
    }

    /// The kind of cell that the position last judged calls for.
    pub(super) fn wants(&self, mover: usize) -> Vector {
        let (wants, inputs) =
            (&self.model.heads[mover].wants, &self.frames[self.depth].first_layer);
        dispatch!(self.model.level, simd => Vector(wants.apply([load(simd, inputs)]).to_array()))
    }

    /// The network's part of a move's appeal in the position last judged, in odds.
    #[inline(always)]
    pub(super) fn appeal<S: Simd>(
        &self,
        simd: S,
        wants: &Vector,
        point: Point,
        lines: [(u8, &Vector); 4],
    ) -> f32 {
        let mut sums = load(simd, &self.cells[point]).pairwise_dot_product(load(simd, wants));
        for (line, along) in lines {
            let line = &self.frames[self.depth].lines[usize::from(line)];
            sums += load(simd, line).pairwise_dot_product(load(simd, along));
        }
        sums.reduce_sum() as f32 / (1 << (CELL_BITS + FACTOR_BITS)) as f32
    }

    /// Starts a frame that takes in all the changes of `scores`. `vector` gives that of one line
    /// through a cell.
    #[inline(always)]
    fn catch_up<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        scores: &CellScores,
        vector: impl Fn(&CellScore, usize) -> &'a Vector,
    ) {
        let (changes, seen) = (scores.changes(), self.frames[self.depth].changes);
        self.depth += 1;
        if self.frames.len() == self.depth {
            self.frames.push(Frame::EMPTY);
        }
        self.journal.resize(self.journal.len().max(changes.len()), Vector::ZERO);
        let [.., earlier, frame] = &mut self.frames[..=self.depth] else { return };
        frame.lines[..grid.line_count()].copy_from_slice(&earlier.lines[..grid.line_count()]);
        let mut squares = load(simd, &earlier.squares);
        let cells = self.cells.as_mut_slice();
        let (scores, lines) = (&scores.cells()[..cells.len()], &grid.lines()[..cells.len()]);
        for (&(_, point), saved) in changes[seen..].iter().zip(&mut self.journal[seen..]) {
            let point = usize::from(point);
            let (cell, score) = (&mut cells[point], &scores[point]);
            let mut sum = i16x32::splat(simd, 0);
            for direction in 0..4 {
                sum = sum.saturating_add(load(simd, vector(score, direction)));
            }
            let limit = load(simd, &LIMITS[usize::from(score.has_two())]);
            let (old, new) =
                (load(simd, cell), (sum >> (VECTOR_BITS - CELL_BITS)).max(0).min(limit));
            (saved.0, cell.0) = (old.to_array(), new.to_array());
            squares += square(new) - square(old);
            for line in lines[point] {
                let line = &mut frame.lines[usize::from(line)];
                line.0 = (load(simd, line) + (new - old)).to_array();
            }
        }
        (frame.changes, frame.squares.0) = (changes.len(), squares.to_array());
    }
}

impl Frame {
    const EMPTY: Self = Self {
        changes: 0,
        squares: Vector::ZERO,
        lines: [Vector::ZERO; 256],
        first_layer: Vector::ZERO,
        score: 0,
    };

    #[inline(always)]
    fn judge<S: Simd>(&mut self, simd: S, grid: &Grid, head: &Head) {
        let mut excess = i16x32::splat(simd, 0).cast_unsigned();
        for line in &self.lines[..grid.line_count()] {
            excess += load(simd, line).cast_unsigned().saturating_sub(1 << CELL_BITS);
        }
        let first = leak(head.first.apply([load(simd, &self.squares), excess.cast_signed()]));
        let second = leak(head.second.apply([first]));
        let odds = second.pairwise_dot_product(load(simd, &head.output)).reduce_sum();
        let points = odds as f32 * POINTS_PER_ODDS / (1 << (NEURON_BITS + FACTOR_BITS)) as f32;
        (self.first_layer.0, self.score) = (first.to_array(), points as i32 + head.tempo);
    }
}

impl<const PAIRS: usize> Layer<PAIRS> {
    #[inline(always)]
    fn apply<S: Simd, const N: usize>(&self, inputs: [i16x32<S>; N]) -> i16x32<S> {
        let (simd, (low, high)) = (inputs[0].simd, self.biases.split_at(HALF));
        let (mut low, mut high) = (i32x16::from_slice(simd, low), i32x16::from_slice(simd, high));
        for (inputs, weights) in inputs.into_iter().zip(self.weights.as_chunks::<HALF>().0) {
            let pairs = inputs.bitcast::<i32x16<S>>().to_array();
            for (&pair, [of_low, of_high]) in pairs.iter().zip(weights) {
                let repeated: i16x32<S> = i32x16::splat(simd, pair).bitcast();
                low += repeated.pairwise_dot_product(load(simd, of_low));
                high += repeated.pairwise_dot_product(load(simd, of_high));
            }
        }
        (low >> self.shift).saturating_narrow(high >> self.shift)
    }
}

#[inline(always)]
fn leak<S: Simd>(neurons: i16x32<S>) -> i16x32<S> {
    neurons.max(neurons >> (LEAK.recip() as u32).ilog2())
}

#[inline(always)]
fn square<S: Simd>(cell: i16x32<S>) -> i16x32<S> {
    ((cell * cell).cast_unsigned() >> (2 * CELL_BITS - SQUARE_BITS)).cast_signed()
}

#[inline(always)]
fn load<S: Simd>(simd: S, vector: &Vector) -> i16x32<S> {
    i16x32::load_array_ref(simd, &vector.0)
}
