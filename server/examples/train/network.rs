//! The network in floating point, and its gradient. `layout` describes it.

use std::array::from_fn;

use ttt_server::engine::search::layout::{
    CELL_LIMIT, FIRST, HALF, INPUT_SCALE, INPUTS, LEAK, OUTPUT, SECOND, WIDTH,
};
use ttt_server::engine::search::training::{CellFeatures, Features};

use crate::layer::{add, backward, dot, forward};

type Vector = [f32; WIDTH];

/// The network's numbers for one position, or else the error in each of them.
pub(crate) struct Layers {
    pub(crate) cells: Vec<Vector>,
    pub(crate) lines: Vec<Vector>,
    inputs: [f32; INPUTS],
    pub(crate) first: Vector,
}

/// The expected result, from 0 to 1, at these log-odds of winning.
pub(crate) fn chance(log_odds: f32) -> f32 {
    (1.0 + (-log_odds).exp()).recip()
}

impl Layers {
    pub(crate) fn zero(position: &Features) -> Self {
        Self {
            cells: vec![[0.0; WIDTH]; position.cells.len()],
            lines: vec![[0.0; WIDTH]; position.lines],
            inputs: [0.0; INPUTS],
            first: [0.0; WIDTH],
        }
    }

    /// Without `has_flanks`, it sees the position as it would where K is not 5.
    #[inline(always)]
    pub(crate) fn of(weights: &[f32], position: &Features, has_flanks: bool) -> Self {
        let mut layers = Self::zero(position);
        let (squares, excess) = layers.inputs.split_at_mut(WIDTH);
        for (cell, features) in layers.cells.iter_mut().zip(&position.cells) {
            for (side, half) in cell.as_chunks_mut::<HALF>().0.iter_mut().enumerate() {
                for &at in halves(features, side, has_flanks) {
                    add(half, &weights[at as usize..][..HALF], 1.0);
                }
            }
            *cell = from_fn(|n| cell[n].clamp(0.0, CELL_LIMIT));
            add(squares, &from_fn::<_, WIDTH, _>(|n| cell[n] * cell[n]), INPUT_SCALE);
            for line in features.lines {
                add(&mut layers.lines[line], cell, 1.0);
            }
        }
        for line in &layers.lines {
            add(excess, &from_fn::<_, WIDTH, _>(|n| (line[n] - 1.0).max(0.0)), INPUT_SCALE);
        }
        layers.first = leak(forward(&weights[FIRST], &layers.inputs));
        layers
    }

    /// Adds to `errors` and `gradient` for a mover whose expected result is `target`, and returns
    /// the squared error of the chance.
    #[inline(always)]
    pub(crate) fn learn_result(
        &self,
        weights: &[f32],
        gradient: &mut [f32],
        errors: &mut Self,
        target: f32,
    ) -> f32 {
        let (second, output) = (leak(forward(&weights[SECOND], &self.first)), &weights[OUTPUT]);
        let error = chance(dot(output, &second) + output[WIDTH]) - target;
        add(&mut gradient[OUTPUT], &second, error);
        gradient[OUTPUT][WIDTH] += error;
        let second = leak_back(&second, from_fn(|n| error * output[n]));
        errors.first = backward(&weights[SECOND], &mut gradient[SECOND], &self.first, &second);
        error * error
    }

    /// Carries `errors` back to the `gradient` of the weights that made these layers.
    #[inline(always)]
    pub(crate) fn carry_back(
        &self,
        weights: &[f32],
        gradient: &mut [f32],
        mut errors: Self,
        position: &Features,
        has_flanks: bool,
    ) {
        let only_if = |is_live: bool, error: f32| if is_live { error } else { 0.0 };
        let first = leak_back(&self.first, errors.first);
        let inputs = backward(&weights[FIRST], &mut gradient[FIRST], &self.inputs, &first);
        let (squares, excess) = inputs.split_at(WIDTH);
        for (error, line) in errors.lines.iter_mut().zip(&self.lines) {
            let slopes: Vector = from_fn(|n| only_if(line[n] > 1.0, excess[n]));
            add(error, &slopes, INPUT_SCALE);
        }
        for ((mut error, cell), features) in
            errors.cells.into_iter().zip(&self.cells).zip(&position.cells)
        {
            for line in features.lines {
                add(&mut error, &errors.lines[line], 1.0);
            }
            for n in 0..WIDTH {
                let is_live = (cell[n] > 0.0) & (cell[n] < CELL_LIMIT);
                error[n] = only_if(is_live, error[n] + 2.0 * INPUT_SCALE * cell[n] * squares[n]);
            }
            for (side, half) in error.as_chunks::<HALF>().0.iter().enumerate() {
                for &at in halves(features, side, has_flanks) {
                    add(&mut gradient[at as usize..][..HALF], half, 1.0);
                }
            }
        }
    }
}

#[inline(always)]
fn leak(neurons: Vector) -> Vector {
    from_fn(|n| neurons[n].max(LEAK * neurons[n]))
}

/// The errors before [`leak`], from the `errors` in the `neurons` that it gave.
#[inline(always)]
fn leak_back(neurons: &Vector, errors: Vector) -> Vector {
    from_fn(|n| errors[n] * if neurons[n] > 0.0 { 1.0 } else { LEAK })
}

/// The start of each half that adds up to one side's half of a cell.
fn halves(cell: &CellFeatures, side: usize, has_flanks: bool) -> &[u32] {
    &cell.halves[side][..if has_flanks { 8 } else { 4 }]
}
