//! The trained weights, spread into tables that are quick to use. [`layout`] says what they mean.

use std::array::from_fn;
use std::sync::LazyLock;

use wide::{i16x8, i32x4};

use super::cross::{CrossTable, Kind, filled};
use super::flanks::Flanks;
use super::layout::{self, BIASES, HIDDEN, NEURONS, OUTPUT, PRESSURES, TEMPO, WEIGHTS, WIDTH};
use super::score::POINTS_PER_ODDS;
use super::shape::Shape;

/// A vector of the evaluation, or a sum of them. A sum wraps round if it overflows, which takes a
/// board crowded with thousands of marks and only makes the estimate poor.
pub(super) type Vector = i16x8;

/// A move with this much more appeal than another is e times as likely to be the best.
pub(super) const APPEAL_PER_ODDS: f32 = 32.0;
/// What 1 becomes in a [`Vector`], and in a weight of the hidden layer.
const VECTOR_UNIT: f32 = 512.0;
const HIDDEN_UNIT: f32 = 1024.0;

/// Judges positions and moves without a search.
#[derive(Debug)]
pub struct Model {
    /// By kind of cross.
    pub(super) vectors: Box<[Vector; Kind::COUNT]>,
    /// For each two inputs and each four neurons, their weights as [`i16x8::dot`] wants them.
    hidden: [[i16x8; NEURONS / 4]; WIDTH],
    biases: [i32x4; NEURONS / 4],
    output: [f32; NEURONS],
    tempo: f32,
    /// The appeal of every feature.
    pub(super) appeals: Box<[i16; WEIGHTS]>,
    /// By pressure and kind of cross: its appeal if made, and if spoilt, and its strongest shape.
    pub(super) crosses: [Box<[(i16, i16, Shape); Kind::COUNT]>; PRESSURES],
    /// By the side to move.
    pub(super) flanks: [Box<[i8; Flanks::COUNT]>; 2],
}

impl Model {
    /// What 1 becomes in a file of weights, where each is a little-endian `i16`.
    pub const FILE_UNIT: f32 = 4096.0;

    /// The model of `weights.bin`, which the example `train` writes.
    pub fn built_in() -> &'static Self {
        static FILE: &[u8; 2 * WEIGHTS] = include_bytes!("weights.bin");
        static MODEL: LazyLock<Model> = LazyLock::new(|| Model::read(FILE));
        &MODEL
    }

    /// The model of a file of weights.
    pub fn read(file: &[u8; 2 * WEIGHTS]) -> Self {
        let weight = |index: usize| {
            f32::from(i16::from_le_bytes([file[2 * index], file[2 * index + 1]])) / Self::FILE_UNIT
        };
        let round = |value: f32, unit: f32| (value * unit).round() as i16;
        let appeal = |index: usize| round(weight(index), APPEAL_PER_ODDS);
        let hidden = |inputs: usize, neurons: usize| {
            let index = |n: usize| (2 * inputs + n % 2) * NEURONS + 4 * neurons + n / 2;
            i16x8::new(from_fn(|n| round(weight(HIDDEN.start + index(n)), HIDDEN_UNIT)))
        };
        let unit = VECTOR_UNIT * HIDDEN_UNIT;
        let bias = |neuron| (weight(BIASES.start + neuron) * unit) as i32;
        let mut model = Self {
            vectors: filled(Vector::ZERO),
            hidden: from_fn(|inputs| from_fn(|neurons| hidden(inputs, neurons))),
            biases: from_fn(|neurons| i32x4::new(from_fn(|n| bias(4 * neurons + n)))),
            output: from_fn(|neuron| weight(OUTPUT.start + neuron) * POINTS_PER_ODDS / unit),
            tempo: weight(TEMPO.start) * POINTS_PER_ODDS,
            appeals: filled(0),
            crosses: from_fn(|_| filled((0, 0, Shape::Dead))),
            flanks: from_fn(|_| filled(0)),
        };
        model.appeals.iter_mut().enumerate().for_each(|(index, slot)| *slot = appeal(index));
        for (kind, &shapes) in CrossTable::shared().shapes.iter().enumerate() {
            if shapes[3] >= Shape::ClosedTwo {
                let sum = |n| layout::pairs(shapes).map(|at| weight(at * WIDTH + n)).iter().sum();
                model.vectors[kind] = Vector::new(from_fn(|n| round(sum(n), VECTOR_UNIT)));
            }
            for (pressure, crosses) in model.crosses.iter_mut().enumerate() {
                let sum = |role| layout::cross(pressure, role, shapes).map(weight).iter().sum();
                let [made, spoilt] = [0, 1].map(|role| round(sum(role), APPEAL_PER_ODDS));
                crosses[kind] = (made, spoilt, shapes[3]);
            }
        }
        for (side, table) in model.flanks.iter_mut().enumerate() {
            for flanks in Flanks::all() {
                table[flanks.index()] = appeal(layout::flanks(side, flanks)).clamp(-127, 127) as i8;
            }
        }
        model
    }

    /// The score of the side to move, from its sum and the other side's.
    pub(super) fn evaluate(&self, mover: Vector, other: Vector) -> i32 {
        let inputs: [i32; WIDTH] = wide::bytemuck::cast([mover, other]);
        let mut neurons = self.biases;
        for (two_inputs, weights) in inputs.into_iter().zip(&self.hidden) {
            let repeated: i16x8 = wide::bytemuck::cast(i32x4::splat(two_inputs));
            for (four_neurons, &weights) in neurons.iter_mut().zip(weights) {
                *four_neurons += repeated.dot(weights);
            }
        }
        let mut sums = wide::f32x4::ZERO;
        for (four_neurons, &output) in neurons.into_iter().zip(self.output.as_chunks().0) {
            sums += four_neurons.max(i32x4::ZERO).round_float() * wide::f32x4::new(output);
        }
        let [a, b, c, d] = sums.to_array();
        (self.tempo + (a + b) + (c + d)) as i32
    }
}
