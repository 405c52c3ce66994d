//! Which puzzles are worth setting.

use std::collections::HashSet;

use ttt_protocol::board::{Cell, Mark, Position, Rules};

use super::{Puzzle, built_in};
use crate::engine::solver::images;

/// With more right first moves than this, a guess would do.
const MOST_ANSWERS: usize = 2;

/// Picks puzzles that have few answers, and never the same one twice.
#[derive(Debug, Default)]
pub struct Selection {
    seen: HashSet<Shape>,
}

/// The cells of the side to move and of the other, in the least of the board's reflections and
/// rotations. So a puzzle is also the same with X and O exchanged.
type Shape = (Rules, [Vec<Cell>; 2]);

impl Selection {
    /// A selection that leaves out the built-in puzzles.
    pub fn beyond_built_in() -> Self {
        Self { seen: built_in().iter().map(|puzzle| shape(&puzzle.position)).collect() }
    }

    /// Whether `puzzle` is a good one, and no image of it was offered before.
    pub fn takes(&mut self, puzzle: &Puzzle) -> bool {
        let Puzzle { position, moves, wins_in, .. } = puzzle;
        // A block takes no finding, so it is only worth setting where it also decides the game.
        let must_block = position.completing_cells(position.turn().other()).next().is_some();
        let is_good = moves.len() <= MOST_ANSWERS && (!must_block || *wins_in == 2);
        is_good && self.seen.insert(shape(position))
    }
}

pub(super) fn shape(position: &Position) -> Shape {
    let rules = position.rules();
    let sides = [position.turn(), position.turn().other()];
    let reflected = images(rules).map(|image| {
        sides.map(|mark: Mark| {
            let mut cells: Vec<_> = position.board().cells_of(mark).filter_map(&image).collect();
            cells.sort_unstable();
            cells
        })
    });
    (rules, reflected.min().unwrap_or_default())
}
