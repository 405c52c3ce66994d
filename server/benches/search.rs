//! The search's nodes a second with the widest vector instructions that this processor has, and with
//! only those that every processor of its kind has. Both search the same positions, turn about.

use std::error::Error;
use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use ttt_protocol::board::Rules;
use ttt_server::engine::even_start;
use ttt_server::engine::search::Model;
use ttt_server::engine::search::training::FixedNodes;

const GAMES: u64 = 4;
const NODES: u64 = 100_000;

fn main() -> Result<(), Box<dyn Error>> {
    let plain = Model::read(include_bytes!("../src/engine/search/weights.bin")).on_plain_vectors();
    let (mut nodes, mut times) = (0, [Duration::ZERO; 2]);
    for seed in 0..GAMES {
        let mut position = even_start(Rules::GOMOKU, seed).ok_or("gomoku has no even start")?;
        let mut players = [&plain, Model::built_in()].map(FixedNodes::new);
        while let [Some(_), Some(estimate)] = [0, 1].map(|index| {
            let started = Instant::now();
            let estimate = players[index].think(&position, NODES);
            times[index] += started.elapsed();
            estimate
        }) {
            nodes += estimate.nodes;
            position.play(estimate.best)?;
        }
    }
    let [plain, widest] = times.map(|time| nodes as f64 / time.as_secs_f64());
    let ratio = widest / plain;
    writeln!(stdout(), "nodes a second: {plain:.0} plain, {widest:.0} widest, ratio {ratio:.2}")?;
    Ok(())
}
