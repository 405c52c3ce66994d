//! Which moves the search tries, and in what order.

use super::cross::Threats;
use super::grid::Point;
use super::shape_board::ShapeBoard;
use super::weights;

/// The moves of one position, to be drawn most appealing first.
///
/// Most searches stop after a few, so they are never sorted.
#[derive(Debug, Default)]
pub(super) struct Moves {
    /// The appeal in the high half and the point in the low half, so that they compare quickly.
    packed: Vec<i32>,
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
        self.packed.clear();
        points.for_each(|point| self.packed.push(point as i32));
        let recent = [board.recent(2), board.recent(1)];
        for packed in &mut self.packed {
            let point = *packed as Point;
            let mut appeal = board.appeal(point);
            for (recent, bonus) in recent.into_iter().zip(&weights::IN_LINE) {
                appeal += recent
                    .map_or(0, |recent| bonus[board.grid.steps_in_line(point, recent).min(4)]);
            }
            *packed |= appeal << 16;
        }
    }
}

impl Iterator for Moves {
    /// A move and its appeal.
    type Item = (Point, i32);

    fn next(&mut self) -> Option<Self::Item> {
        let best = self.packed.iter().copied().max()?;
        self.packed.swap_remove(self.packed.iter().position(|&packed| packed == best)?);
        Some(((best & 0xFFFF) as Point, best >> 16))
    }
}
