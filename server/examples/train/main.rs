//! Makes the search's weights from nothing: plays games against itself, fits the weights to them,
//! and plays again with the better weights.
//!
//! ```sh
//! cargo run --release -p ttt-server --example train -- server/src/engine/search/weights.bin
//! ```
//!
//! The result depends on the seed and on the search's code, but not on the clock or the cores.

mod appeal;
mod fit;
mod layer;
mod network;
mod self_play;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use clap::Parser;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use ttt_server::workers::{in_order, processors};

use crate::fit::Weights;

/// The games of each round, and the nodes for each of their moves. Early rounds are cheap, since
/// weak weights have much to learn from any game.
const ROUNDS: &[(usize, u64)] = &[
    (500, 300),
    (1_000, 300),
    (2_000, 400),
    (3_000, 500),
    (5_000, 700),
    (7_000, 1_000),
    (9_000, 1_200),
    (11_000, 1_500),
    (13_000, 1_800),
    (15_000, 2_000),
    (16_000, 2_400),
];
/// A fit uses the games of this many rounds, the latest ones.
const REMEMBERED_ROUNDS: usize = 3;

/// Trains the weights of the search by self-play.
#[derive(Parser)]
struct Flags {
    /// Where to write the weights, after each round
    file: PathBuf,
    /// Decides the openings and the order of the fit
    #[arg(long, default_value = "1")]
    seed: u64,
    /// Stop after this many rounds
    #[arg(long, default_value_t = ROUNDS.len())]
    rounds: usize,
    /// Play at most this many games a round, for a quick trial
    #[arg(long)]
    games: Option<NonZeroUsize>,
}

fn main() -> anyhow::Result<()> {
    let Flags { file, seed, rounds, games: most } = Flags::parse();
    let (started, mut rng) = (Instant::now(), Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut weights = Weights::random(&mut rng);
    let mut history = Vec::new();
    for (round, &(games, nodes)) in (1..=rounds).zip(ROUNDS) {
        let games = most.map_or(games, |most| games.min(most.get()));
        let model = Arc::new(weights.model());
        let seeds: Vec<u64> = (0..games).map(|_| rng.next_u64()).collect();
        let play = move |seed| self_play::play(&model, nodes, seed);
        let played = in_order(seeds.into_iter(), processors().get(), play)?.into_iter();
        history.push(played.map(|game| game.recv()?).collect::<anyhow::Result<Vec<_>>>()?);

        let lessons = history.iter().rev().take(REMEMBERED_ROUNDS).flatten().collect();
        let losses = weights.fit(lessons, &mut rng);
        std::fs::write(&file, weights.to_bytes())
            .with_context(|| format!("can't write {}", file.display()))?;
        let seconds = started.elapsed().as_secs();
        writeln!(io::stdout(), "round {round}: {games} games, {losses}, {seconds} s")?;
    }
    Ok(())
}
