//! The trained weights, as whole numbers in tables that are quick to use. [`layout`] says what
//! they mean.

use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::Level;
use ttt_protocol::board::Rules;

use super::cross::{CrossTable, Kind, filled};
use super::flanks::{Flanks, ShapeTable, pack, unpack};
use super::layout::{self, FIRST, HALF, INPUTS, OUTPUT, PRESSURES, SECOND, WANTS, WEIGHTS, WIDTH};
use super::score::POINTS_PER_ODDS;
use super::shape::Shape;

/// A move with this much more appeal than another is e times as likely to be the best.
pub(super) const APPEAL_PER_ODDS: f32 = 32.0;
/// What 1 becomes, as a power of two: in the vector of a line through a cell...
pub(super) const VECTOR_BITS: u32 = 10;
/// ...in a cell, and in a sum of cells along a line...
pub(super) const CELL_BITS: u32 = 6;
/// ...in a cell's square...
pub(super) const SQUARE_BITS: u32 = 7;
/// ...in a neuron...
pub(super) const NEURON_BITS: u32 = 9;
/// ...and in a weight that one of those is multiplied by.
pub(super) const FACTOR_BITS: u32 = 10;

/// X's half and then O's, in one line of the processor's cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Vector(pub(super) [i16; WIDTH]);

impl Vector {
    pub(super) const ZERO: Self = Self([0; WIDTH]);
}

/// Judges positions and moves without a search.
#[derive(Debug)]
pub struct Model {
    /// The vector instructions that it is used with.
    pub(super) level: Level,
    /// By [`Flanks`], and from [`Self::SHAPES_ALONE`] on by packed shapes.
    pub(super) vectors: Box<[Vector; Flanks::COUNT]>,
    /// The packed shapes that the vectors of flanks stand for: those of freestyle gomoku.
    trained_shapes: Option<&'static ShapeTable>,
    /// By the side to move.
    pub(super) heads: [Head; 2],
    /// The appeal of each of the [`layout::MOVE_WEIGHTS`].
    appeals: Vec<i16>,
    /// By pressure and kind of cross: its appeal if made, and if spoilt, and its strongest shape.
    pub(super) crosses: [Box<[(i16, i16, Shape); Kind::COUNT]>; PRESSURES],
}

/// The weights that depend on whose turn it is.
#[derive(Debug)]
pub(super) struct Head {
    pub(super) first: Layer<{ INPUTS / 2 }>,
    pub(super) second: Layer<{ WIDTH / 2 }>,
    pub(super) wants: Layer<{ WIDTH / 2 }>,
    /// Each neuron's weight in the log-odds of winning.
    pub(super) output: Vector,
    /// The points for having the move.
    pub(super) tempo: i32,
    /// By packed shapes.
    pub(super) along: Box<[Vector; 256]>,
}

/// A layer with twice `PAIRS` inputs.
#[derive(Debug)]
pub(super) struct Layer<const PAIRS: usize> {
    /// For each two inputs and each half of the outputs, their weights side by side.
    pub(super) weights: [[Vector; 2]; PAIRS],
    pub(super) biases: [i32; WIDTH],
    /// How many bits a sum has too many for an output.
    pub(super) shift: u32,
}

impl Model {
    /// What 1 becomes in a file of weights, where each is a little-endian `i16`.
    pub const FILE_UNIT: f32 = 4096.0;
    const SHAPES_ALONE: usize = Flanks::COUNT - 256;

    /// The model of `weights.bin`, which the example `train` writes.
    pub fn built_in() -> &'static Self {
        static MODEL: LazyLock<Model> =
            LazyLock::new(|| Model::read(include_bytes!("weights.bin")));
        &MODEL
    }

    /// The model of a file of weights. Any that it lacks are 0.
    pub fn read(file: &[u8]) -> Self {
        let weight = |&bytes| f32::from(i16::from_le_bytes(bytes)) / Self::FILE_UNIT;
        let mut weights = Vec::from_iter(file.as_chunks().0.iter().map(weight));
        weights.resize(WEIGHTS, 0.0);
        let appeal = |weight: f32| (weight * APPEAL_PER_ODDS).round() as i16;
        let mut model = Self {
            level: Level::new(),
            vectors: filled(Vector::ZERO),
            trained_shapes: ShapeTable::of(Rules::GOMOKU),
            heads: from_fn(|mover| Head::read(&weights, mover)),
            appeals: weights[layout::MOVE_WEIGHTS].iter().copied().map(appeal).collect(),
            crosses: from_fn(|_| filled((0, 0, Shape::Dead))),
        };
        let vector = |shapes: u8, flanks: Option<Flanks>| {
            let [x, o] = unpack(shapes);
            let of_shapes = [layout::shape_half(x, o), layout::shape_half(o, x)];
            let of_flanks = flanks.map(|it| [0, 1].map(|side| layout::flank_half(side, it)));
            let part = |starts: [usize; 2], n: usize| weights[starts[n / HALF] + n % HALF];
            let sum = |n| part(of_shapes, n) + of_flanks.map_or(0.0, |starts| part(starts, n));
            // With this much more on each of its four lines, a cell is rounded to the nearest.
            let nudge = 0.125 / (1 << CELL_BITS) as f32;
            Vector(from_fn(|n| fixed(sum(n) + nudge, VECTOR_BITS)))
        };
        for shapes in 0..=u8::MAX {
            model.vectors[Self::SHAPES_ALONE + usize::from(shapes)] = vector(shapes, None);
        }
        if let Some(table) = model.trained_shapes {
            for flanks in Flanks::all() {
                model.vectors[flanks.index()] = vector(table.shapes(flanks), Some(flanks));
            }
        }
        for (kind, &shapes) in CrossTable::shared().shapes.iter().enumerate() {
            for (pressure, crosses) in model.crosses.iter_mut().enumerate() {
                let pairs = |role| layout::cross(pressure, role, shapes).map(|at| weights[at]);
                let [made, spoilt] = [0, 1].map(|role| appeal(pairs(role).iter().sum()));
                crosses[kind] = (made, spoilt, shapes[3]);
            }
        }
        model
    }

    /// The same model, used with only the vector instructions that every such processor has.
    #[must_use]
    pub fn on_plain_vectors(self) -> Self {
        Self { level: Level::baseline(), ..self }
    }

    /// The vector of one line through a cell. Its `flanks` count only where they make the packed
    /// `shapes` that they made in training.
    #[inline(always)]
    pub(super) fn vector(&self, k: usize, flanks: Flanks, shapes: u8) -> &Vector {
        let trained = self.trained_shapes.filter(|_| k == Flanks::MAX_K);
        match trained.is_some_and(|table| table.shapes(flanks) == shapes) {
            true => &self.vectors[flanks.index()],
            false => &self.vectors[Self::SHAPES_ALONE + usize::from(shapes)],
        }
    }

    /// The appeal of one of the [`layout::MOVE_WEIGHTS`].
    #[inline(always)]
    pub(super) fn appeal(&self, feature: usize) -> i32 {
        self.appeals[feature - layout::MOVE_WEIGHTS.start].into()
    }
}

impl Head {
    fn read(weights: &[f32], mover: usize) -> Self {
        // The file has the mover's half first, and the board has X's.
        let in_file = |n: usize| n ^ (mover * HALF);
        let at =
            |layer: Range<usize>, row: usize, column: usize| weights[layer][row * WIDTH + column];
        // A sum of lines is in larger units than a sum of squares, and has larger weights for it.
        let first = |row: usize, column: usize| match row {
            ..WIDTH => at(FIRST, in_file(row), column),
            WIDTH..INPUTS => {
                at(FIRST, in_file(row), column) * (1 << (SQUARE_BITS - CELL_BITS)) as f32
            }
            _ => at(FIRST, row, column),
        };
        let input_bits = SQUARE_BITS + (layout::INPUT_SCALE.recip() as u32).ilog2();
        let mut along = filled(Vector::ZERO);
        for shapes in Shape::ALL.into_iter().flat_map(|x| Shape::ALL.map(|o| [x, o])) {
            let start = layout::along(shapes[mover], shapes[mover ^ 1]);
            along[usize::from(pack(shapes))] =
                Vector(from_fn(|n| fixed(weights[start + in_file(n)], FACTOR_BITS)));
        }
        Self {
            first: Layer::read(first, input_bits, NEURON_BITS),
            second: Layer::read(|row, column| at(SECOND, row, column), NEURON_BITS, NEURON_BITS),
            wants: Layer::read(
                |row, column| at(WANTS, row, in_file(column)),
                NEURON_BITS,
                FACTOR_BITS,
            ),
            output: Vector(from_fn(|n| fixed(weights[OUTPUT][n], FACTOR_BITS))),
            tempo: (weights[OUTPUT][WIDTH] * POINTS_PER_ODDS) as i32,
            along,
        }
    }
}

impl<const PAIRS: usize> Layer<PAIRS> {
    /// The layer with this `weight` for each row and column, and these bits in its inputs and outputs.
    fn read(weight: impl Fn(usize, usize) -> f32, input_bits: u32, output_bits: u32) -> Self {
        let vector = |pair: usize, half: usize| {
            Vector(from_fn(|n| fixed(weight(2 * pair + n % 2, half * HALF + n / 2), FACTOR_BITS)))
        };
        let sum_bits = input_bits + FACTOR_BITS;
        Self {
            weights: from_fn(|pair| from_fn(|half| vector(pair, half))),
            biases: from_fn(|column| (weight(2 * PAIRS, column) * (1 << sum_bits) as f32) as i32),
            shift: sum_bits - output_bits,
        }
    }
}

/// `value` as a whole number, in which 1 is two to the power of `bits`.
fn fixed(value: f32, bits: u32) -> i16 {
    (value * (1 << bits) as f32).round() as i16
}
