//! Which moves the search tries, and in what order.

use std::iter::from_fn;

use super::appeal::{Appeal, Move};
use super::cross::Threats;
use super::grid::Point;
use super::shape_board::ShapeBoard;

/// Moves whose rough appeal is this close to the best are weighed in full together.
const BATCH_SPREAD: i32 = 128;

/// The moves of one position, to be drawn about in order of their appeal.
///
/// Most searches stop after a few, so the moves are never sorted, and are weighed in full only a
/// batch at a time.
#[derive(Debug, Default)]
pub(super) struct Moves {
    /// With their full appeal.
    batch: Vec<Move>,
    /// With their rough appeal.
    rest: Vec<Move>,
}

impl Moves {
    /// Lists the moves that make or spoil a shape worth having.
    pub(super) fn list_free(&mut self, board: &mut ShapeBoard) {
        let appeal = board.appeal();
        self.list(&appeal, appeal.board.points_of_either(Threats::TWO));
    }

    /// Lists the defences to a fork and, if `with_fours`, the fours that put it off.
    pub(super) fn list_threatened(&mut self, board: &mut ShapeBoard, with_fours: bool) {
        let appeal = board.appeal();
        let board = appeal.board;
        let is_four = |point| board.threats_at(board.us(), point).has(Threats::FOUR);
        let defences = board.defences().filter(|&point| !(with_fours && is_four(point)));
        let fours = board.points(board.us(), Threats::FOUR).take_while(|_| with_fours);
        self.list(&appeal, defences.chain(fours));
    }

    fn list(&mut self, appeal: &Appeal, points: impl Iterator<Item = Point>) {
        self.batch.clear();
        self.rest.clear();
        points.for_each(|point| self.rest.push(Move::new(point, appeal.roughly(point))));
    }

    /// The next move, on the `board` that they were listed for.
    pub(super) fn next(&mut self, board: &mut ShapeBoard) -> Option<Move> {
        if self.batch.is_empty() {
            self.start_batch(board);
        }
        let best = self.batch.iter().copied().max()?;
        Some(self.batch.swap_remove(self.batch.iter().position(|&other| other == best)?))
    }

    /// All the moves that are left.
    pub(super) fn drain(mut self, board: &mut ShapeBoard) -> impl Iterator<Item = Move> {
        from_fn(move || self.next(board))
    }

    fn start_batch(&mut self, board: &mut ShapeBoard) {
        let Some(best) = self.rest.iter().copied().max() else { return };
        let least = best.appeal() - BATCH_SPREAD;
        // Each move is written to both lists and kept in one, which needs no branch.
        self.batch.resize(self.rest.len(), Move::default());
        let mut taken = 0;
        for index in 0..self.rest.len() {
            let listed = self.rest[index];
            (self.batch[taken], self.rest[index - taken]) = (listed, listed);
            taken += usize::from(listed.appeal() >= least);
        }
        self.batch.truncate(taken);
        self.rest.truncate(self.rest.len() - taken);
        board.appeal().weigh(&mut self.batch);
    }
}
