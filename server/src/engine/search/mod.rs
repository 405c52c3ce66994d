//! The engine that estimates, for positions that are too big to prove.
//!
//! From the bottom up: `shape` reads one line, `cross` combines the four through a cell, `network`
//! judges them with the weights of `model`, and `shape_board` keeps all that up to date for the whole
//! board. `appeal` ranks the moves, `tactics` says what they force, `fours` follows chains of forcing
//! moves, `tree` and `root` are the alpha-beta search, and `team` runs it on several threads. What is
//! public here is so for the trainer and the programs.

mod appeal;
mod budget;
mod cell_scores;
mod cross;
mod flanks;
mod fours;
mod grid;
pub mod layout;
mod model;
mod moves;
mod network;
mod outskirts;
mod points;
mod root;
mod score;
mod selectivity;
mod shape;
mod shape_board;
mod table;
mod tactics;
mod team;
pub mod training;
mod tree;

use ttt_protocol::board::{Cell, Position};

pub(crate) use self::budget::Budget;
pub use self::model::Model;
pub(crate) use self::root::OnlyMove;
pub use self::score::POINTS_PER_ODDS;
use self::shape_board::ShapeBoard;
pub(crate) use self::table::Table;
use self::team::Team;
pub use self::team::search_on;
use self::tree::Search;
use super::candidates::Candidates;

/// What a search makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// The best move found.
    pub best: Cell,
    /// How the side to move stands. 0 is level, and in gomoku each 200 points multiply the odds
    /// of winning by about e: 200 is 73%, and 600 is 95%. Beyond ±5,000 the result is forced; see
    /// [`Self::wins_in`] and [`Self::loses_in`].
    pub score: i32,
    /// The number of moves that the search played.
    pub nodes: u64,
}

impl Estimate {
    /// If the search found a forced win, its length in plies, `best` included. There may be a
    /// shorter one. It is no proof: replies far from every line in play are not tried.
    pub fn wins_in(&self) -> Option<usize> {
        score::plies_to_win(self.score)
    }

    /// Like [`Self::wins_in`], for a forced loss.
    pub fn loses_in(&self) -> Option<usize> {
        score::plies_to_win(-self.score)
    }
}

/// Searches until `budget` is spent, or until the result is forced. `None` if the game is over.
pub(crate) fn estimate(position: &Position, budget: Budget) -> Option<Estimate> {
    let mut table = Table::default();
    table.reserve(budget.table_bytes());
    let candidates = Candidates::new(position).ranked();
    run(position, &candidates, budget, &table, OnlyMove::Score, Model::built_in())
}

/// Searches `candidates` within `budget`. Of those that seem equal, the earlier is chosen.
pub(crate) fn run(
    position: &Position,
    candidates: &[Cell],
    budget: Budget,
    table: &Table,
    only_move: OnlyMove,
    model: &Model,
) -> Option<Estimate> {
    if position.is_finished() {
        return None;
    }
    let points = Vec::from_iter(candidates.iter().flat_map(|&at| position.rules().index_of(at)));
    let searches = Team::run(budget.is_only_time(), |team| {
        let mut search = Search::new(ShapeBoard::new(position, model), budget, table, team);
        (search.deepen(&points, only_move), search.budget.nodes())
    });
    let nodes = searches.iter().map(|&(_, nodes)| nodes).sum();
    let (point, score) = searches.first()?.0?;
    Some(Estimate { best: position.rules().cell_at(point)?, score, nodes })
}

#[cfg(test)]
mod tests;
