//! The appeal of moves in floating point, and its gradient.

use std::ops::Range;

use ttt_server::engine::search::layout::{WANTS, WIDTH};
use ttt_server::engine::search::training::{Features, MoveFeatures};

use crate::layer::{add, backward, dot, forward};
use crate::network::Layers;

/// How much the choice of a move counts, beside the result of the game.
const IMPORTANCE: f32 = 0.15;

/// Adds to `errors` and `gradient` where the move at `best` should have been chosen, and returns
/// the cross-entropy of that choice.
#[inline(always)]
pub(crate) fn learn(
    weights: &[f32],
    gradient: &mut [f32],
    layers: &Layers,
    errors: &mut Layers,
    position: &Features,
    best: usize,
) -> f32 {
    let wants: [f32; WIDTH] = forward(&weights[WANTS], &layers.first);
    let [rough, full] = appeals(weights, layers, &wants, position).map(shares);
    let mut wants_errors = [0.0; WIDTH];
    // The rough part learns by itself, since it picks the moves that are weighed in full.
    for (index, features) in position.moves.iter().enumerate() {
        let [rough_error, error] = [rough[index], full[index]]
            .map(|share| IMPORTANCE * (share - f32::from(index == best)));
        for &at in features.rough.as_flattened() {
            gradient[at as usize] += rough_error;
        }
        features.fine.iter().for_each(|&at| gradient[at as usize] += error);
        add(&mut wants_errors, &layers.cells[features.cell], error);
        add(&mut errors.cells[features.cell], &wants, error);
        for (line, along) in lines(position, features) {
            add(&mut gradient[along.clone()], &layers.lines[line], error);
            add(&mut errors.lines[line], &weights[along], error);
        }
    }
    let neurons = backward(&weights[WANTS], &mut gradient[WANTS], &layers.first, &wants_errors);
    add(&mut errors.first, &neurons, 1.0);
    -full[best].ln()
}

/// The rough appeal of each move, and the full one.
#[inline(always)]
pub(crate) fn appeals(
    weights: &[f32],
    layers: &Layers,
    wants: &[f32],
    position: &Features,
) -> [Vec<f32>; 2] {
    let sum = |features: &[u32]| features.iter().map(|&at| weights[at as usize]).sum::<f32>();
    let rough = Vec::from_iter(position.moves.iter().map(|it| sum(it.rough.as_flattened())));
    let mut full = rough.clone();
    for (appeal, features) in full.iter_mut().zip(&position.moves) {
        *appeal += sum(&features.fine) + dot(&layers.cells[features.cell], wants);
        for (line, along) in lines(position, features) {
            *appeal += dot(&layers.lines[line], &weights[along]);
        }
    }
    [rough, full]
}

/// Each line through a move, and where the vector lies that weighs it.
fn lines(
    position: &Features,
    features: &MoveFeatures,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    let along = features.along.map(|at| at as usize..at as usize + WIDTH);
    position.cells[features.cell].lines.into_iter().zip(along)
}

/// Each move's chance of being the best, from their appeals.
fn shares(mut appeals: Vec<f32>) -> Vec<f32> {
    /// Keeps a share from becoming subnormal, which is very slow.
    const LEAST: f32 = -20.0;
    let top = appeals.iter().copied().fold(f32::MIN, f32::max);
    appeals.iter_mut().for_each(|appeal| *appeal = (*appeal - top).max(LEAST).exp());
    let total: f32 = appeals.iter().sum();
    appeals.into_iter().map(|odds| odds / total).collect()
}
