//! What the trainer needs of the search: a player with any weights, and the features of positions.

use ttt_protocol::board::{Game, Position};

use super::cross::Threats;
use super::grid::Point;
use super::layout::{self, PAIRS};
use super::moves::Moves;
use super::shape_board::ShapeBoard;
use super::tactics::Situation;
use super::tree::Search;
use super::{Budget, Estimate, Model, OnlyMove, Table};
use crate::engine::candidates::Candidates;

/// The search with a fixed number of nodes for each move, so that its games repeat exactly.
#[derive(Debug)]
pub struct FixedNodes<'a> {
    model: &'a Model,
    table: Table,
}

impl<'a> FixedNodes<'a> {
    /// A player for one game.
    pub fn new(model: &'a Model) -> Self {
        Self { model, table: Table::default() }
    }

    /// Searches for at most `nodes` nodes. `None` if the game is over.
    pub fn think(&mut self, position: &Position, nodes: u64) -> Option<Estimate> {
        let (budget, candidates) = (Budget::of_nodes(nodes), Candidates::new(position).ranked());
        self.table.reserve(budget.table_bytes());
        super::run(position, &candidates, budget, &mut self.table, OnlyMove::Play, self.model)
    }
}

/// A position as the model sees it.
#[derive(Debug)]
pub struct Features {
    /// How often each pair of shapes counts for the mover, and for the other side. `None` if the
    /// mover must defend, since the search seldom stops to judge such a position.
    pub pairs: Option<[[u16; PAIRS]; 2]>,
    /// The moves that the search would list, the most appealing first: each cell's index in reading
    /// order, and the indices of the weights that add up to its appeal.
    pub moves: Vec<(usize, [u16; MOVE_FEATURES])>,
}

/// How many features a move has.
pub const MOVE_FEATURES: usize = 19;

/// The features before each move of `game`, whose K is 5, with at most `most_moves` moves each.
/// `None` where the move is forced or the result is plain, so that the model is never asked.
pub fn features(game: &Game, model: &Model, most_moves: usize) -> Vec<Option<Features>> {
    let mut table = Table::default();
    let board = ShapeBoard::new(&game.position_after(0), model);
    let mut search = Search::new(board, Budget::of_nodes(u64::MAX), &mut table);
    let points = game.moves().iter().filter_map(|&cell| game.rules().index_of(cell));
    let describe_and_play = |point| {
        let features = search.features(most_moves);
        search.board.play(point);
        features
    };
    points.map(describe_and_play).collect()
}

impl Search<'_> {
    fn features(&mut self, most_moves: usize) -> Option<Features> {
        let mut moves = Moves::default();
        let situation = self.board.situation();
        match situation {
            Situation::Decided(..) | Situation::MustBlock(_) => return None,
            _ if self.chain_of_fours().is_some() => return None,
            Situation::Threatened => moves.list_threatened(&self.board, true),
            Situation::Free => moves.list_free(&self.board),
        }
        let board = &self.board;
        let moves =
            moves.drain(board).take(most_moves).map(|point| (point, board.move_features(point)));
        let pairs = (situation == Situation::Free)
            .then(|| [board.us(), board.them()].map(|side| board.pair_counts(side)));
        Some(Features { pairs, moves: moves.collect() })
    }
}

impl ShapeBoard<'_> {
    pub(super) fn pair_counts(&self, side: usize) -> [u16; PAIRS] {
        let mut counts = [0; PAIRS];
        for point in self.points(side, Threats::TWO) {
            for pair in layout::pairs(self.cell(point).crosses[side].sorted()) {
                counts[pair] += 1;
            }
        }
        counts
    }

    pub(super) fn move_features(&self, point: Point) -> [u16; MOVE_FEATURES] {
        let (cell, pressure) = (self.cell(point), self.pressure());
        let [made, spoilt] = [self.us(), self.them()].map(|side| cell.crosses[side].sorted());
        let nearness = |age| {
            let nearness = self.recent(age + 1).map_or(0, |last| self.grid.nearness(point, last));
            layout::nearness(pressure, age, nearness)
        };
        let mut features = [0; MOVE_FEATURES];
        features[..6].copy_from_slice(&layout::cross(pressure, 0, made));
        features[6..12].copy_from_slice(&layout::cross(pressure, 1, spoilt));
        features[12..16].copy_from_slice(&cell.flanks.map(|at| layout::flanks(self.us(), at)));
        features[16..18].copy_from_slice(&[0, 1].map(nearness));
        features[18] = layout::strongest(pressure, made[3], spoilt[3]);
        features.map(|index| index as u16)
    }
}
