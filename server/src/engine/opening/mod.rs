//! Starts that are fair to both sides: one that is dealt, and swap2, in which the players make it.

mod even;
pub(super) mod swap2;

use rand::Rng;
use rand::seq::IteratorRandom;
use ttt_protocol::board::{Cell, Game, Position};

pub use self::even::even_start;

/// How far from the centre an opening's marks may lie, in king's moves.
const REACH: usize = 3;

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
