//! Prints random openings that the search judges even, for `ttt-engine arena --openings`. A match
//! from these says more than one in which the opening often decides the game.

use std::io::{self, Write};

use clap::Parser;
use ttt_protocol::board::{Game, Rules};
use ttt_server::arena::tournament::random_openings;
use ttt_server::cli::playable_board;
use ttt_server::engine::search::Model;
use ttt_server::engine::search::training::FixedNodes;

const MOVES: usize = 5;
/// How many openings are drawn, at most, for each that is wanted.
const DRAWS: usize = 50;
/// An even opening scores within this many points, a chance of 58%, after each of two searches.
const EVEN: i32 = 65;
const NODES: [u64; 2] = [500, 10_000];

/// Prints even openings, one a line.
#[derive(Parser)]
struct Flags {
    /// WxH:K, or gomoku
    #[arg(value_parser = playable_board)]
    board: Rules,
    /// How many, at most
    count: u16,
    /// Decides the openings
    #[arg(long, default_value = "1")]
    seed: u64,
}

fn main() -> anyhow::Result<()> {
    let Flags { board, count, seed } = Flags::parse();
    let is_even = |game: &Game| {
        let mut player = FixedNodes::new(Model::built_in());
        let mut score = |nodes| player.think(game.position(), nodes).map(|it| it.score);
        NODES.into_iter().all(|nodes| score(nodes).is_some_and(|score| score.abs() <= EVEN))
    };
    let drawn = random_openings(board, MOVES, DRAWS * usize::from(count), seed)?;
    for game in drawn.into_iter().filter(is_even).take(count.into()) {
        let cells = Vec::from_iter(game.moves().iter().map(ToString::to_string));
        writeln!(io::stdout(), "{}", cells.join(" "))?;
    }
    Ok(())
}
