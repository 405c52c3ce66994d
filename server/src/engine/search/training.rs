//! What the trainer needs of the search: a player with any weights, and the features of positions.

use std::array::from_fn;

use ttt_protocol::board::{Game, Position};

use super::appeal::Move;
use super::cross::Threats;
use super::grid::Point;
use super::layout;
use super::model::APPEAL_PER_ODDS;
use super::moves::Moves;
use super::shape_board::ShapeBoard;
use super::tactics::Situation;
use super::team::Team;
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
        super::run(position, &candidates, budget, &self.table, OnlyMove::Play, self.model)
    }
}

/// A position as the model sees it. Most of its numbers are places in the list of weights.
#[derive(Debug)]
pub struct Features {
    /// What the search's own network makes of it, in points.
    pub score: i32,
    /// The cells that count.
    pub cells: Vec<CellFeatures>,
    /// How many rows, columns and diagonals the board has.
    pub lines: usize,
    /// The moves that the search would list, the most appealing first.
    pub moves: Vec<MoveFeatures>,
}

/// One empty cell.
#[derive(Debug)]
pub struct CellFeatures {
    /// Its index in reading order.
    pub point: usize,
    /// For the mover and for the other side, the halves of its lines' shapes, and then of their flanks.
    pub halves: [[u32; 8]; 2],
    /// The numbers of its lines.
    pub lines: [usize; 4],
}

/// One move.
#[derive(Debug)]
pub struct MoveFeatures {
    /// Its appeal by the search's own network, in log-odds.
    pub appeal: f32,
    /// Its place among [`Features::cells`].
    pub cell: usize,
    /// The weights of its rough appeal.
    pub rough: [[u32; 6]; 2],
    /// Those that its full appeal adds.
    pub fine: [u32; 3],
    /// The vectors that weigh its lines.
    pub along: [u32; 4],
}

/// The features before each move of `game`, whose K is 5, with at most `most_moves` moves each.
/// `None` where the move is forced or the result is plain, so that the model is never asked.
pub fn features(game: &Game, model: &Model, most_moves: usize) -> Vec<Option<Features>> {
    let (table, team) = (Table::default(), Team::default());
    let board = ShapeBoard::new(&game.position_after(0), model);
    let mut search = Search::new(board, Budget::of_nodes(u64::MAX), &table, &team);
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
            Situation::Threatened => moves.list_threatened(&mut self.board, true),
            Situation::Free => moves.list_free(&mut self.board),
        }
        let moves = Vec::from_iter(moves.drain(&mut self.board).take(most_moves));
        let (score, board) = (self.board.evaluate(), &self.board);
        let points = Vec::from_iter(board.points_of_either(Threats::TWO));
        let describe =
            |it: Move| Some(board.move_features(it, points.binary_search(&it.point()).ok()?));
        Some(Features {
            score,
            cells: points.iter().map(|&point| board.cell_features(point)).collect(),
            lines: board.grid.line_count(),
            moves: moves.into_iter().filter_map(describe).collect(),
        })
    }
}

impl ShapeBoard<'_> {
    fn cell_features(&self, point: Point) -> CellFeatures {
        let half = |side: usize, index: usize| match index {
            0..4 => layout::shape_half(
                self.shape(side, point, index),
                self.shape(side ^ 1, point, index),
            ),
            _ => layout::flank_half(side, self.cell(point).flanks[index - 4]),
        };
        CellFeatures {
            point,
            halves: [self.us(), self.them()].map(|side| from_fn(|index| half(side, index) as u32)),
            lines: self.grid.lines()[point].map(usize::from),
        }
    }

    fn move_features(&self, weighed: Move, cell: usize) -> MoveFeatures {
        let (point, pressure) = (weighed.point(), self.pressure());
        let [made, spoilt] = [self.us(), self.them()].map(|side| self.cell(point).crosses[side]);
        let sorted = [made.sorted(), spoilt.sorted()];
        let nearness = |age| {
            let nearness = self.recent(age + 1).map_or(0, |last| self.grid.nearness(point, last));
            layout::nearness(pressure, age, nearness)
        };
        let strongest = layout::strongest(pressure, sorted[0][3], sorted[1][3]);
        MoveFeatures {
            appeal: weighed.appeal() as f32 / APPEAL_PER_ODDS,
            cell,
            rough: from_fn(|role| layout::cross(pressure, role, sorted[role]).map(|at| at as u32)),
            fine: [strongest, nearness(0), nearness(1)].map(|at| at as u32),
            along: from_fn(|at| layout::along(made.shape(at), spoilt.shape(at)) as u32),
        }
    }
}
