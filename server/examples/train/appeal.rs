//! The appeal of moves as a softmax regression, and its gradient.

use ttt_server::engine::search::training::MOVE_FEATURES;

/// Adds the gradient of the cross-entropy to `gradient`, where `moves[best]` should have been
/// chosen, and returns that cross-entropy.
pub(crate) fn learn(
    weights: &[f32],
    gradient: &mut [f32],
    moves: &[(usize, [u16; MOVE_FEATURES])],
    best: usize,
) -> f32 {
    let appeal = |features: &[u16]| features.iter().map(|&at| weights[usize::from(at)]).sum();
    let odds: Vec<f32> = moves.iter().map(|(_, features)| f32::exp(appeal(features))).collect();
    let total: f32 = odds.iter().sum();
    for (index, (_, features)) in moves.iter().enumerate() {
        let error = odds[index] / total - f32::from(index == best);
        features.iter().for_each(|&at| gradient[usize::from(at)] += error);
    }
    (total / odds[best]).ln()
}
