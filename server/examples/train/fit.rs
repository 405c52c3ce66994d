//! Fits the weights to games, by gradient descent with Adam.

use std::fmt;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use ttt_server::engine::search::Model;
use ttt_server::engine::search::layout::{FLANKS, HIDDEN, TEMPO, VECTORS, WEIGHTS};
use ttt_server::engine::search::training::{Features, features};

use crate::self_play::Lesson;
use crate::{appeal, evaluation};

/// How often a fit goes through its games.
const EPOCHS: usize = 3;
/// The positions of this many games are held, and shuffled, at a time.
const GAMES_AT_ONCE: usize = 500;
/// The positions for each step.
const BATCH: usize = 256;
/// The best move is learnt against this many, the most appealing. The rest have next to no chance.
const RIVALS: usize = 40;
/// The size of the first step. It falls evenly to nothing.
const STEP: f32 = 0.008;
/// A vector is added in hundreds of times, so it starts and moves this much smaller.
const VECTOR_SCALE: f32 = 0.1;
/// Pulls the weights of flanks to 0, so that shapes explain all that they can: with another K
/// than 5, only the shapes count.
const FLANK_DECAY: f32 = 0.01;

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
        weights[VECTORS].fill_with(|| VECTOR_SCALE * rng.random_range(-0.03..0.03));
        weights[HIDDEN.start..TEMPO.start].fill_with(|| rng.random_range(-0.25..0.25));
        Self(weights)
    }

    pub(crate) fn to_bytes(&self) -> [u8; 2 * WEIGHTS] {
        let bytes = |weight: f32| ((weight * Model::FILE_UNIT).round() as i16).to_le_bytes();
        std::array::from_fn(|index| bytes(self.0[index / 2])[index % 2])
    }

    pub(crate) fn model(&self) -> Model {
        Model::read(&self.to_bytes())
    }

    pub(crate) fn fit(
        &mut self,
        mut lessons: Vec<&Lesson>,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Losses {
        let (model, mut adam, mut losses) = (self.model(), Adam::new(), Losses::default());
        let (mut games_done, games) = (0, EPOCHS * lessons.len());
        for _ in 0..EPOCHS {
            losses = Losses::default();
            lessons.shuffle(rng);
            for some in lessons.chunks(GAMES_AT_ONCE) {
                let mut examples = Vec::from_iter(some.iter().flat_map(|it| examples(it, &model)));
                examples.shuffle(rng);
                let step = STEP * (1.0 - games_done as f32 / games as f32);
                for batch in examples.chunks(BATCH) {
                    adam.step(&self.gradient(batch, &mut losses), step, &mut self.0);
                }
                games_done += some.len();
            }
        }
        losses
    }

    fn gradient(&self, batch: &[Example], losses: &mut Losses) -> Vec<f32> {
        let mut gradient = vec![0.0; WEIGHTS];
        FLANKS.for_each(|index| gradient[index] = FLANK_DECAY * self.0[index]);
        for Example(Features { pairs, moves }, chance, best) in batch {
            if let Some(pairs) = pairs {
                losses.evaluation.add(evaluation::learn(&self.0, &mut gradient, pairs, *chance));
            }
            if let Some(best) = *best {
                losses.appeal.add(appeal::learn(&self.0, &mut gradient, moves, best));
            }
        }
        gradient
    }
}

fn examples(Lesson { game, labels }: &Lesson, model: &Model) -> impl Iterator<Item = Example> {
    features(game, model, RIVALS).into_iter().zip(labels).filter_map(|(features, label)| {
        let (features, label) = (features?, (*label)?);
        let best = label.best.and_then(|cell| game.rules().index_of(cell));
        let place = features.moves.iter().position(|&(point, _)| Some(point) == best);
        Some(Example(features, label.chance, place))
    })
}

/// The running means of each weight's gradient and of its square.
struct Adam(Vec<(f32, f32)>);

impl Adam {
    fn new() -> Self {
        Self(vec![(0.0, 1.0); WEIGHTS])
    }

    fn step(&mut self, gradient: &[f32], step: f32, weights: &mut [f32]) {
        /// Keeps the means of an unused weight from becoming subnormal, which is very slow.
        const TINY: f32 = 1e-12;
        /// Keeps one sighting of a rare feature from moving its weight far.
        const DAMPING: f32 = 0.1;
        for (index, (mean, square)) in self.0.iter_mut().enumerate() {
            *mean += 0.1 * (gradient[index] + TINY - *mean);
            *square += 0.01 * (gradient[index].powi(2) + TINY - *square);
            let scale = if VECTORS.contains(&index) { VECTOR_SCALE } else { 1.0 };
            weights[index] -= scale * step * *mean / (square.sqrt() + DAMPING);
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
