//! Random openings, so that two bots that always play alike still meet in many games.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use ttt_protocol::board::{Game, Mark, OpeningError, Position, Rules};

use crate::engine::{even_start, scatter};

/// How often to draw again for an opening that is new and leaves the game open.
const ATTEMPTS: usize = 100;
/// Openings stay within this many cells of the centre, where a real game starts.
const REACH: usize = 3;
/// Each even start takes a search, so a longer match repeats this many.
const MOST_EVEN_STARTS: usize = 500;

/// How many random moves open a game when nobody says otherwise. Where lines are short or room is
/// scarce, a second random move would often decide the game.
pub fn usual_opening_moves(rules: Rules) -> usize {
    if rules.k() >= 5 && rules.width().min(rules.height()) >= 7 { 3 } else { 1 }
}

/// `count` unfinished games of `moves` random moves near the centre, all different as far as the
/// board allows.
pub fn random_openings(
    rules: Rules,
    moves: usize,
    count: usize,
    seed: u64,
) -> Result<Vec<Game>, OpeningTooLong> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut openings: Vec<Game> = Vec::new();
    while openings.len() < count {
        let is_new = |game: &Game| openings.iter().all(|old| old.position() != game.position());
        match (0..ATTEMPTS).filter_map(|_| draw(rules, moves, &mut rng)).find(is_new) {
            Some(game) => openings.push(game),
            None if openings.is_empty() => return Err(OpeningTooLong { rules, moves }),
            None => break,
        }
    }
    Ok(openings)
}

/// `count` games that stand at an even start.
pub fn even_openings(rules: Rules, count: usize, seed: u64) -> Result<Vec<Game>, OpeningError> {
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
    let starts = (0..count.min(MOST_EVEN_STARTS)).map(|_| even_start(rules, seeds.next_u64()));
    starts.map(|start| start.map(Game::new).ok_or(OpeningError::NoEvenStart(rules))).collect()
}

pub(super) fn empty_game(rules: Rules) -> Game {
    Game::new(Position::empty(rules, Mark::X))
}

fn draw(rules: Rules, moves: usize, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let reach = (rules.width().max(rules.height()) / 4).clamp(2, REACH).max(moves.isqrt());
    scatter(&Position::empty(rules, Mark::X), moves, reach, rng)
}

/// So many random moves leave nothing to play for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an opening of {moves} moves ends the game on {rules}; ask for fewer")]
pub struct OpeningTooLong {
    rules: Rules,
    moves: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn openings_differ_until_there_are_no_more() {
        assert_eq!(random_openings(Rules::CLASSIC, 1, 50, 1).unwrap().len(), 9);
        assert_eq!(random_openings(Rules::CLASSIC, 0, 50, 1).unwrap().len(), 1);
        assert_eq!(random_openings(Rules::GOMOKU, 3, 50, 1).unwrap().len(), 50);
        assert!(random_openings(Rules::CLASSIC, 9, 1, 1).is_err());
    }

    #[test]
    fn the_seed_decides_them() {
        let openings = |seed| random_openings(Rules::GOMOKU, 3, 5, seed).unwrap();
        assert_eq!(openings(1), openings(1));
        assert_ne!(openings(1), openings(2));
    }
}
