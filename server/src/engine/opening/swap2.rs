//! How the built-in levels play the opening of swap2.

use std::time::Instant;

use rand::{Rng, RngExt};
use ttt_protocol::board::{Mark, Position, Step, Swap2};

use super::{REACH, scatter};
use crate::engine::search::{self, Budget};

/// How many random placings are drawn, to pick the most level one.
const PLACINGS: usize = 24;
/// The nodes that rank them all, and those that rank the few best again.
const NODES: [u64; 2] = [1_000, 10_000];
/// How many get the second search.
const FINALISTS: usize = 4;
/// Within this score, a chance of 55%, there is little to choose between the sides.
const LEVEL: i32 = 40;

/// All that the player who is to act does before the other acts. It searches at most `nodes` to
/// pick a side. `None` if the board has no room for the opening.
pub(in crate::engine) fn steps(
    position: &Position,
    nodes: u64,
    deadline: Instant,
    rng: &mut impl Rng,
) -> Option<Vec<Step>> {
    let marks = position.board().marks().iter().flatten().count();
    let stage = Swap2::after(marks);
    if stage == Swap2::Opening {
        return place(position, 3 - marks, deadline, rng);
    }
    // Half the time is kept for placing marks.
    let halfway = deadline - deadline.saturating_duration_since(Instant::now()) / 2;
    let score = search::estimate(position, Budget::until(halfway).at_most(nodes))?.score;
    let better = if score > 0 { position.turn() } else { position.turn().other() };
    let adds = match stage {
        Swap2::FirstPick => score.abs() <= LEVEL && rng.random(),
        Swap2::Adding => better == Mark::X,
        Swap2::Opening | Swap2::LastPick => false,
    };
    if adds { place(position, 5 - marks, deadline, rng) } else { Some(vec![Step::Take(better)]) }
}

/// `count` marks that leave the sides as level as may be, since the other player picks next.
fn place(
    position: &Position,
    count: usize,
    deadline: Instant,
    rng: &mut impl Rng,
) -> Option<Vec<Step>> {
    let mut games =
        Vec::from_iter((0..PLACINGS).flat_map(|_| scatter(position, count, REACH, rng)));
    for nodes in NODES {
        games.sort_by_cached_key(|game| {
            let budget =
                (Instant::now() < deadline).then(|| Budget::until(deadline).at_most(nodes));
            let estimate = budget.and_then(|budget| search::estimate(game.position(), budget));
            estimate.map_or(i32::MAX, |it| it.score.abs())
        });
        games.truncate(FINALISTS);
    }
    Some(games.first()?.moves().iter().copied().map(Step::Place).collect())
}
