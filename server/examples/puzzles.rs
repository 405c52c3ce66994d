//! Finds the built-in puzzles in self-play, and prints them. Every run prints the same.
//!
//! ```text
//! cargo run --release -p ttt-server --example puzzles > puzzles.txt
//! mv puzzles.txt server/src/engine/puzzles/built_in.txt
//! ```

use std::collections::HashMap;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use ttt_protocol::Level;
use ttt_protocol::board::{Game, Mark, Position, Rules};
use ttt_server::engine::puzzles::{Puzzle, Selection, pose_within, stored_line};
use ttt_server::engine::{Bot, Opponent};

/// Each board, the most puzzles to take from it, and the most of those with one idea.
const BOARDS: [(&str, usize, usize); 9] = [
    ("3x3:3", 40, 14),
    ("4x4:3", 20, 7),
    ("5x5:4", 70, 11),
    ("6x6:4", 70, 11),
    ("7x7:4", 50, 8),
    ("9x9:5", 80, 12),
    ("11x11:5", 50, 8),
    ("15x15:5", 150, 22),
    ("15x15:5=", 20, 4),
];
/// The levels that meet in turn. Uneven games give short wins, and even ones deep wins.
const PAIRS: [[Level; 2]; 4] = [
    [Level::Medium, Level::Medium],
    [Level::Hard, Level::Medium],
    [Level::Medium, Level::Hard],
    [Level::Easy, Level::Medium],
];
const MOST_GAMES: u64 = 800;
/// Keeps the test that proves the set again to a few seconds.
const PROOF_NODES: u64 = 3000;
/// A more crowded board is tiring to read.
const MOST_MARKS: usize = 50;

fn main() -> anyhow::Result<()> {
    let mut puzzles = Vec::new();
    for (rules, wanted, most_alike) in BOARDS {
        puzzles.extend(find(rules.parse()?, wanted, most_alike)?);
    }
    puzzles.sort_by_key(|puzzle| puzzle.difficulty);
    let mut stdout = io::stdout().lock();
    Ok(puzzles.iter().try_for_each(|puzzle| writeln!(stdout, "{}", stored_line(puzzle)))?)
}

/// Takes at most one puzzle from a game, so that none is the end of another.
fn find(rules: Rules, wanted: usize, most_alike: usize) -> anyhow::Result<Vec<Puzzle>> {
    let (mut puzzles, mut selection) = (Vec::new(), Selection::default());
    let mut taken: HashMap<&str, usize> = HashMap::new();
    for seed in 0..MOST_GAMES {
        if puzzles.len() == wanted {
            break;
        }
        let game = play(rules, seed)?;
        if game.position().winner().is_none() {
            continue;
        }
        // The winner's last turns, before the one that made the line.
        let turns = (0..game.moves().len()).rev().step_by(2).skip(1).take(6);
        let posed = turns.map_while(|ply| pose_within(&game.position_after(ply), PROOF_NODES));
        let offered = posed.filter(|puzzle| selection.takes(puzzle));
        let alike = |puzzle: &Puzzle| taken.get(puzzle.idea).copied().unwrap_or(0);
        if let Some(puzzle) = offered.min_by_key(alike).filter(|it| alike(it) < most_alike) {
            *taken.entry(puzzle.idea).or_default() += 1;
            puzzles.push(puzzle);
        }
    }
    Ok(puzzles)
}

fn play(rules: Rules, seed: u64) -> anyhow::Result<Game> {
    // So far off that it cuts no search short.
    let deadline = Instant::now() + Duration::from_secs(3600);
    let [x, o] = PAIRS[seed as usize % PAIRS.len()];
    let mut bots = [Bot::new(x, 2 * seed), Bot::new(o, 2 * seed + 1)];
    let mut game = Game::new(Position::empty(rules, Mark::X));
    // Left to themselves, the bots play the same few openings on a small board.
    let random_moves = if rules.k() < 5 { seed as usize / PAIRS.len() % 5 } else { 0 };
    let mut random = Bot::new(Level::Random, seed);
    while !game.position().is_finished() && game.moves().len() < MOST_MARKS {
        let ply = game.moves().len();
        let bot = if ply < random_moves { &mut random } else { &mut bots[ply % 2] };
        game.play(bot.choose(game.position(), deadline)?)?;
    }
    Ok(game)
}
