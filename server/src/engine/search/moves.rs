//! Which moves the search tries, and in what order.

use std::iter::from_fn;

use super::cross::Threats;
use super::grid::Point;
use super::shape_board::ShapeBoard;

/// Moves whose rough appeal is this close to the best are weighed in full together.
const BATCH_SPREAD: i32 = 80;

/// The moves of one position, to be drawn about in order of their appeal.
///
/// Most searches stop after a few, so the moves are never sorted, and are weighed in full only a
/// batch at a time. Each has its appeal in the high half and its point in the low half, so that
/// they compare quickly.
#[derive(Debug, Default)]
pub(super) struct Moves {
    /// With their full appeal.
    batch: Vec<i32>,
    /// With their rough appeal.
    rest: Vec<i32>,
}

impl Moves {
    /// Lists the moves that make or spoil a shape worth having.
    pub(super) fn list_free(&mut self, board: &ShapeBoard) {
        self.list(board, board.points_of_either(Threats::TWO));
    }

    /// Lists the defences to a fork and, if `with_fours`, the fours that put it off.
    pub(super) fn list_threatened(&mut self, board: &ShapeBoard, with_fours: bool) {
        let is_four = |point| board.threats_at(board.us(), point).has(Threats::FOUR);
        let defences = board.defences().filter(|&point| !(with_fours && is_four(point)));
        let fours = board.points(board.us(), Threats::FOUR).take_while(|_| with_fours);
        self.list(board, defences.chain(fours));
    }

    fn list(&mut self, board: &ShapeBoard, points: impl Iterator<Item = Point>) {
        let appeal = board.appeal();
        self.batch.clear();
        self.rest.clear();
        points.for_each(|point| self.rest.push(appeal.roughly(point) << 16 | point as i32));
    }

    /// The next move and its appeal, on the `board` that they were listed for.
    pub(super) fn next(&mut self, board: &ShapeBoard) -> Option<(Point, i32)> {
        if self.batch.is_empty() {
            self.start_batch(board);
        }
        let best = self.batch.iter().copied().max()?;
        self.batch.swap_remove(self.batch.iter().position(|&packed| packed == best)?);
        Some((point_of(best), best >> 16))
    }

    /// All the moves that are left.
    pub(super) fn drain(mut self, board: &ShapeBoard) -> impl Iterator<Item = Point> {
        from_fn(move || Some(self.next(board)?.0))
    }

    fn start_batch(&mut self, board: &ShapeBoard) {
        let Some(best) = self.rest.iter().copied().max() else { return };
        let least = best.saturating_sub(BATCH_SPREAD << 16);
        // Each move is written to both lists and kept in one, which needs no branch.
        self.batch.resize(self.rest.len(), 0);
        let mut taken = 0;
        for index in 0..self.rest.len() {
            let packed = self.rest[index];
            (self.batch[taken], self.rest[index - taken]) = (packed, packed);
            taken += usize::from(packed >= least);
        }
        self.batch.truncate(taken);
        self.rest.truncate(self.rest.len() - taken);
        let appeal = board.appeal();
        for packed in &mut self.batch {
            *packed = appeal.of(point_of(*packed)) << 16 | *packed & 0xFFFF;
        }
    }
}

fn point_of(packed: i32) -> Point {
    (packed & 0xFFFF) as Point
}
