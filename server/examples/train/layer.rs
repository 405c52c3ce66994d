//! Sums of products, forwards and backwards. Each adds in a fixed order, so that a run repeats.

use std::array::from_fn;

/// Applies a layer whose `weights` are a row for each input, and then a row of biases.
#[inline(always)]
pub(crate) fn forward<const N: usize>(weights: &[f32], inputs: &[f32]) -> [f32; N] {
    let mut outputs = [0.0; N];
    for (row, &input) in weights.as_chunks::<N>().0.iter().zip(inputs.iter().chain(&[1.0])) {
        add(&mut outputs, row, input);
    }
    outputs
}

/// Adds to `gradient` for the `errors` in the outputs of a layer, and returns those in its inputs.
#[inline(always)]
pub(crate) fn backward<const M: usize, const N: usize>(
    weights: &[f32],
    gradient: &mut [f32],
    inputs: &[f32; M],
    errors: &[f32; N],
) -> [f32; M] {
    for (row, &input) in gradient.as_chunks_mut::<N>().0.iter_mut().zip(inputs.iter().chain(&[1.0]))
    {
        add(row, errors, input);
    }
    from_fn(|input| dot(&weights[input * N..][..N], errors))
}

/// Here and in [`dot`], the lengths are multiples of eight. Eight numbers at a time, copied out
/// first, are what the compiler turns into one instruction.
#[inline(always)]
pub(crate) fn add(sum: &mut [f32], values: &[f32], times: f32) {
    for (sum, &values) in sum.as_chunks_mut::<8>().0.iter_mut().zip(values.as_chunks::<8>().0) {
        let before = *sum;
        *sum = from_fn(|n| before[n] + times * values[n]);
    }
}

#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        sums = from_fn(|n| sums[n] + a[n] * b[n]);
    }
    sums.iter().sum()
}
