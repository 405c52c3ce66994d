//! A start that gives both sides the same chances.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use ttt_protocol::board::{Mark, Position, Rules};

use super::{REACH, scatter};
use crate::engine::search::{self, Budget};

/// A few marks from which either side can win, or `None` if this board has no such start.
pub fn even_start(rules: Rules, seed: u64) -> Option<Position> {
    if rules.k() < 4 || rules.area() < 2 * rules.k().pow(2) {
        return None;
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let empty = Position::empty(rules, Mark::X);
    let starts = (0..20).filter_map(|_| scatter(&empty, 3, REACH, &mut rng));
    let lead = |start: &Position| {
        search::estimate(start, Budget::of_nodes(2_000)).map(|it| it.score.abs())
    };
    starts.map(|game| game.position().clone()).min_by_key(lead)
}
