//! Fits the weights to games, by gradient descent with Adam.

use std::fmt;

use fearless_simd::{Level, dispatch};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use ttt_server::engine::search::Model;
use ttt_server::engine::search::layout::{FIRST, FLANK_HALVES, OUTPUT, SHAPE_HALVES, WEIGHTS};
use ttt_server::engine::search::training::{Features, features};

use crate::appeal;
use crate::network::Layers;
use crate::self_play::Lesson;

/// How often a fit goes through its games.
const EPOCHS: usize = 2;
/// The positions of this many games are held, and shuffled, at a time.
const GAMES_AT_ONCE: usize = 250;
/// The positions for each step.
const BATCH: usize = 512;
/// The best move is learnt against this many, the most appealing. The rest have next to no chance.
const RIVALS: usize = 40;
/// The size of the first step. It falls evenly to nothing.
const STEP: f32 = 0.01;
/// The vectors have the most to learn, and move this many times as fast.
const VECTOR_PACE: f32 = 2.0;
/// How hard each step pulls a weight to 0.
const DECAY: f32 = 0.02;
/// Flanks are pulled harder, so that shapes explain all that they can.
const FLANK_DECAY: f32 = 0.3;
/// One position in this many is shown without its flanks, as those of another K than 5 are.
const WITHOUT_FLANKS: usize = 16;

/// Every weight, as [`layout`](ttt_server::engine::search::layout) orders them.
pub(crate) struct Weights(Vec<f32>);

/// The mean losses over the last epoch.
#[derive(Default)]
pub(crate) struct Losses {
    evaluation: Mean,
    appeal: Mean,
}

#[derive(Default)]
struct Mean {
    sum: f64,
    count: usize,
}

/// A position, its mover's expected result, and the place of the best move among its moves.
struct Example(Features, f32, Option<usize>);

impl Weights {
    /// A network that knows nothing, and the same appeal for every move.
    pub(crate) fn random(rng: &mut Xoshiro256PlusPlus) -> Self {
        let mut weights = vec![0.0; WEIGHTS];
        weights[SHAPE_HALVES].fill_with(|| rng.random_range(-0.1..0.1));
        weights[FIRST.start..OUTPUT.end].fill_with(|| rng.random_range(-0.2..0.2));
        Self(weights)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let bytes = |weight: &f32| ((weight * Model::FILE_UNIT).round() as i16).to_le_bytes();
        self.0.iter().flat_map(bytes).collect()
    }

    pub(crate) fn model(&self) -> Model {
        Model::read(&self.to_bytes())
    }

    pub(crate) fn fit(
        &mut self,
        mut lessons: Vec<&Lesson>,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Losses {
        let (mut adam, mut losses) = (Adam::new(), Losses::default());
        let (mut games_done, games) = (0, EPOCHS * lessons.len());
        for _ in 0..EPOCHS {
            losses = Losses::default();
            lessons.shuffle(rng);
            for some in lessons.chunks(GAMES_AT_ONCE) {
                let model = self.model();
                let mut examples = Vec::from_iter(some.iter().flat_map(|it| examples(it, &model)));
                examples.shuffle(rng);
                let step = STEP * (1.0 - games_done as f32 / games as f32);
                dispatch!(Level::new(), _ => for batch in examples.chunks(BATCH) {
                    adam.step(&self.gradient(batch, &mut losses), step, &mut self.0);
                });
                games_done += some.len();
            }
        }
        losses
    }

    #[inline(always)]
    fn gradient(&self, batch: &[Example], losses: &mut Losses) -> Vec<f32> {
        let (weights, mut gradient) = (&self.0, vec![0.0; WEIGHTS]);
        for (index, Example(position, chance, best)) in batch.iter().enumerate() {
            let has_flanks = index % WITHOUT_FLANKS != 0;
            let layers = Layers::of(weights, position, has_flanks);
            let mut errors = Layers::zero(position);
            losses.evaluation.add(layers.learn_result(
                weights,
                &mut gradient,
                &mut errors,
                *chance,
            ));
            if let Some(best) = *best {
                let loss =
                    appeal::learn(weights, &mut gradient, &layers, &mut errors, position, best);
                losses.appeal.add(loss);
            }
            layers.carry_back(weights, &mut gradient, errors, position, has_flanks);
        }
        gradient
    }
}

fn examples(Lesson { game, labels }: &Lesson, model: &Model) -> impl Iterator<Item = Example> {
    features(game, model, RIVALS).into_iter().zip(labels).filter_map(|(features, label)| {
        let (features, label) = (features?, (*label)?);
        let best = label.best.and_then(|cell| game.rules().index_of(cell));
        let place =
            features.moves.iter().position(|it| Some(features.cells[it.cell].point) == best);
        Some(Example(features, label.chance, place))
    })
}

/// The running means of each weight's gradient and of its square.
struct Adam(Vec<(f32, f32)>);

impl Adam {
    fn new() -> Self {
        Self(vec![(0.0, 1.0); WEIGHTS])
    }

    #[inline(always)]
    fn step(&mut self, gradient: &[f32], step: f32, weights: &mut [f32]) {
        /// Keeps the means of an unused weight from becoming subnormal, which is very slow.
        const TINY: f32 = 1e-12;
        /// Keeps one sighting of a rare feature from moving its weight far.
        const DAMPING: f32 = 0.1;
        /// The most that a file of weights can hold.
        const LARGEST: f32 = i16::MAX as f32 / Model::FILE_UNIT;
        for (part, pace, decay) in [
            (SHAPE_HALVES, VECTOR_PACE, DECAY),
            (FLANK_HALVES, VECTOR_PACE, FLANK_DECAY),
            (FIRST.start..WEIGHTS, 0.5, DECAY),
        ] {
            let gradients = gradient[part.clone()].iter().zip(&mut self.0[part.clone()]);
            for (weight, (gradient, (mean, square))) in weights[part].iter_mut().zip(gradients) {
                *mean += 0.1 * (gradient + TINY - *mean);
                *square += 0.01 * (gradient.powi(2) + TINY - *square);
                let pull = *mean / (square.sqrt() + DAMPING) + decay * (*weight - TINY);
                *weight = (*weight - pace * step * pull).clamp(-LARGEST, LARGEST);
            }
        }
    }
}

impl Mean {
    fn add(&mut self, value: f32) {
        self.sum += f64::from(value);
        self.count += 1;
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [evaluation, appeal] =
            [&self.evaluation, &self.appeal].map(|it| it.sum / it.count as f64);
        let positions = self.evaluation.count;
        write!(f, "{positions} positions, squared error {evaluation:.4}, move entropy {appeal:.3}")
    }
}
