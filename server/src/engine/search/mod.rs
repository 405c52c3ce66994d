//! The engine that estimates, for positions that are too big to prove.
//!
//! From the bottom up: [`shape`] reads one line, [`cross`] combines the four through a cell, and
//! [`field`] keeps those up to date for the whole board. [`tactics`] says what they force,
//! [`fours`] follows chains of forcing moves, and [`tree`] and [`root`] are the alpha-beta search.

mod cross;
mod field;
mod fours;
mod grid;
mod meter;
mod moves;
mod root;
mod score;
mod selectivity;
mod shape;
mod spots;
mod table;
mod tactics;
mod tree;
mod weights;

use std::time::Instant;

use ttt_protocol::board::{Cell, Position};

use self::field::Field;
pub(crate) use self::meter::Meter;
use self::root::OnlyMove;
pub(crate) use self::table::Table;
use self::tree::Search;
use super::glance::Glance;

/// What a search makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Estimate {
    /// The best move found.
    pub(crate) best: Cell,
    /// How the side to move stands. 0 is level, and in gomoku each 200 points multiply the odds
    /// of winning by about e: 200 is 73%, and 600 is 95%. Beyond ±5,000 the result is forced; see
    /// [`Self::wins_in`] and [`Self::loses_in`].
    pub(crate) score: i32,
    /// The number of moves that the search played.
    pub(crate) nodes: u64,
}

impl Estimate {
    /// If the search found a forced win, its length in plies, `best` included. There may be a
    /// shorter one. It is no proof: replies far from every line in play are not tried.
    pub(crate) fn wins_in(&self) -> Option<usize> {
        score::plies_to_win(self.score)
    }

    /// Like [`Self::wins_in`], for a forced loss.
    pub(crate) fn loses_in(&self) -> Option<usize> {
        score::plies_to_win(-self.score)
    }
}

/// Searches until `deadline`, or until the result is forced. `None` if the game is over.
pub(crate) fn estimate(position: &Position, deadline: Instant) -> Option<Estimate> {
    let (meter, mut table) = (Meter::until(deadline), Table::default());
    table.reserve(meter.table_bytes());
    let candidates = Glance::new(position).candidates();
    run(position, &candidates, meter, &mut table, OnlyMove::Score)
}

/// Like [`estimate`], for a player: a forced move comes at once, with only a rough score.
/// Of `candidates` that seem equal, the earlier is chosen.
pub(crate) fn choose(
    position: &Position,
    candidates: &[Cell],
    meter: Meter,
    table: &mut Table,
) -> Option<Estimate> {
    run(position, candidates, meter, table, OnlyMove::Play)
}

fn run(
    position: &Position,
    candidates: &[Cell],
    meter: Meter,
    table: &mut Table,
    only_move: OnlyMove,
) -> Option<Estimate> {
    if position.is_finished() {
        return None;
    }
    let points: Vec<_> =
        candidates.iter().filter_map(|&cell| position.rules().index_of(cell)).collect();
    let mut search = Search::new(Field::new(position), meter, table);
    let (point, score) = search.deepen(&points, only_move)?;
    Some(Estimate { best: search.field.grid.cell(point), score, nodes: search.meter.nodes() })
}

#[cfg(test)]
mod tests;
