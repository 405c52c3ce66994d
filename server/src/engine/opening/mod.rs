//! Starts that are fair to both sides: one that is dealt, and swap2, in which the players make it.

mod even;
pub(super) mod swap2;

use std::time::Instant;

use rand::Rng;
use rand::seq::IteratorRandom;
use ttt_protocol::board::{Cell, Game, Position};

pub use self::even::even_start;
use super::search::{self, Budget};

/// How far from the centre an opening's marks may lie, in king's moves.
const REACH: usize = 3;
/// How many random placings [`most_level`] compares.
const PLACINGS: usize = 32;
/// The nodes that rank them all, and those that rank the few best again.
const NODES: [u64; 2] = [500, 5_000];
/// How many get the second search.
const FINALISTS: usize = 4;

/// Of some random ways to make `moves` moves from `start`, the one that the search scores nearest
/// to level. Those that the `deadline` leaves unsearched come last.
fn most_level(
    start: &Position,
    moves: usize,
    deadline: Option<Instant>,
    rng: &mut impl Rng,
) -> Option<Game> {
    let mut games = Vec::from_iter((0..PLACINGS).flat_map(|_| scatter(start, moves, REACH, rng)));
    for nodes in NODES {
        games.sort_by_cached_key(|game| {
            let budget = match deadline {
                Some(deadline) if Instant::now() >= deadline => return i32::MAX,
                Some(deadline) => Budget::until(deadline).at_most(nodes),
                None => Budget::of_nodes(nodes),
            };
            search::estimate(game.position(), budget).map_or(i32::MAX, |it| it.score.abs())
        });
        games.truncate(FINALISTS);
    }
    games.into_iter().next()
}

/// `moves` random moves from `start`, within `reach` of the centre. `None` if they end the game.
pub(crate) fn scatter(
    start: &Position,
    moves: usize,
    reach: usize,
    rng: &mut impl Rng,
) -> Option<Game> {
    let centre = start.rules().centre();
    let near = |cell: &Cell| {
        cell.column().abs_diff(centre.column()).max(cell.row().abs_diff(centre.row())) <= reach
    };
    let mut game = Game::new(start.clone());
    for _ in 0..moves {
        game.play(game.position().legal_moves().filter(near).choose(rng)?).ok()?;
    }
    (!game.position().is_finished()).then_some(game)
}
