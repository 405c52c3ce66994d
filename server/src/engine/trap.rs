//! Traps: moves that keep a draw, but after which the natural reply loses.

use std::time::Instant;

use ttt_protocol::board::{Cell, Position, Rules};

use super::candidates::Candidates;
use super::{Limits, Verdict, solve};

/// How many of the most promising moves are tried.
const MOST_TRIED: usize = 12;
/// What each proof may take. A trap that needs more is passed over.
const PROOF_NODES: u64 = 20_000;
/// Enough for that many nodes.
const PROOF_MEMORY: usize = 1 << 20;

/// A move that is proved to keep the draw, and gives a player who doesn't look ahead a way to lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Trap {
    pub(super) cell: Cell,
    /// The natural reply, which is proved to lose. `None` if that reply holds, but allows a trap.
    pub(super) bait: Option<Cell>,
}

impl Trap {
    /// The traps in a drawn `position` that are found by `deadline`, the most natural move first.
    /// If there are none, and few cells are left, the moves that prepare one.
    pub(super) fn all(position: &Position, deadline: Instant) -> Vec<Self> {
        let verdict = |position: &Position| {
            let left = deadline.saturating_duration_since(Instant::now());
            let limits = Limits::default().time(left).nodes(PROOF_NODES).memory(PROOF_MEMORY);
            solve(position, limits).verdict
        };
        let moves = Candidates::new(position).ranked();
        let tries = moves.into_iter().take(MOST_TRIED).filter_map(|cell| {
            let next = position.after(cell).ok()?;
            let reply = natural_move(&next)?;
            Some((cell, reply, next.after(reply).ok()?, next))
        });
        let (mut traps, mut preparations) = (Vec::new(), Vec::new());
        let is_small = position.legal_moves().count() <= Rules::CLASSIC.area();
        for (cell, reply, replied, next) in tries {
            if verdict(&replied) == Verdict::Win(position.turn()) {
                let trap = Self { cell, bait: Some(reply) };
                traps.extend((verdict(&next) == Verdict::Draw).then_some(trap));
            } else if is_small
                && traps.is_empty()
                && verdict(&next) == Verdict::Draw
                && !Self::all(&replied, deadline).is_empty()
            {
                preparations.push(Self { cell, bait: None });
            }
        }
        if traps.is_empty() { preparations } else { traps }
    }
}

/// A win, a block, or else the cell on the most promising lines. So a threat that must simply be
/// blocked is no trap.
fn natural_move(position: &Position) -> Option<Cell> {
    let sides = [position.turn(), position.turn().other()];
    let urgent = sides.into_iter().find_map(|mark| position.completing_cells(mark).next());
    urgent.or_else(|| Candidates::new(position).ranked().first().copied())
}
