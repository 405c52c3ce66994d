//! The network that judges a position, in floating point, and its gradient.

use ttt_server::engine::search::layout::{BIASES, HIDDEN, NEURONS, OUTPUT, PAIRS, TEMPO, WIDTH};

/// The expected result, from 0 to 1, at these log-odds of winning.
pub(crate) fn chance(log_odds: f32) -> f32 {
    (1.0 + (-log_odds).exp()).recip()
}

/// Adds the gradient of the cross-entropy against `target` to `gradient`, and returns the squared
/// error of the chance.
pub(crate) fn learn(
    weights: &[f32],
    gradient: &mut [f32],
    pairs: &[[u16; PAIRS]; 2],
    target: f32,
) -> f32 {
    let counted = |side: usize| {
        let counts = pairs[side].iter().enumerate().filter(|&(_, &count)| count > 0);
        counts.map(|(pair, &count)| (pair * WIDTH..(pair + 1) * WIDTH, f32::from(count)))
    };
    let row = |input: usize| HIDDEN.start + input * NEURONS..HIDDEN.start + (input + 1) * NEURONS;

    let mut sums = [[0.0; WIDTH]; 2];
    for (side, sum) in sums.iter_mut().enumerate() {
        counted(side).for_each(|(vector, count)| add(sum, &weights[vector], count));
    }
    let mut neurons = [0.0; NEURONS];
    add(&mut neurons, &weights[BIASES], 1.0);
    for (input, &value) in sums.as_flattened().iter().enumerate() {
        add(&mut neurons, &weights[row(input)], value);
    }
    let neurons = neurons.map(|neuron| neuron.max(0.0));
    let error = chance(weights[TEMPO.start] + dot(&neurons, &weights[OUTPUT])) - target;

    gradient[TEMPO.start] += error;
    add(&mut gradient[OUTPUT], &neurons, error);
    let neuron_errors: [f32; NEURONS] =
        std::array::from_fn(|n| if neurons[n] > 0.0 { error * weights[OUTPUT][n] } else { 0.0 });
    add(&mut gradient[BIASES], &neuron_errors, 1.0);
    let mut sum_errors = [[0.0; WIDTH]; 2];
    for (input, &value) in sums.as_flattened().iter().enumerate() {
        add(&mut gradient[row(input)], &neuron_errors, value);
        sum_errors.as_flattened_mut()[input] = dot(&neuron_errors, &weights[row(input)]);
    }
    for (side, errors) in sum_errors.iter().enumerate() {
        counted(side).for_each(|(vector, count)| add(&mut gradient[vector], errors, count));
    }
    error * error
}

fn add(sum: &mut [f32], values: &[f32], times: f32) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += times * value);
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
