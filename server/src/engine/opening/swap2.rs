//! How the built-in levels play the opening of swap2.

use std::time::Instant;

use rand::{Rng, RngExt};
use ttt_protocol::board::{Mark, Position, Step, Swap2};

use super::most_level;
use crate::engine::search::{self, Budget};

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
    let game = most_level(position, count, Some(deadline), rng)?;
    Some(game.moves().iter().copied().map(Step::Place).collect())
}
