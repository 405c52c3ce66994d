//! The marks just beyond a cell's flanks, which decide whether a five through it would be a six.
//!
//! Only exactly five needs them. They are kept apart from the flanks, so that freestyle pays nothing.

use super::flanks::Flanks;
use super::grid::{Grid, Point};

/// The two cells that lie five steps from a cell along one line. Each side has a *part* of two bits:
/// the low one for its mark before the cell, and the high one for its mark after it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outskirt(u8);

impl Outskirt {
    /// How many values a part has.
    pub(super) const PARTS: usize = 4;
    /// Where the two cells are, by their bit.
    const OFFSETS: [isize; 2] = [-(Flanks::MAX_K as isize), Flanks::MAX_K as isize];

    pub(super) fn part(self, side: usize) -> usize {
        usize::from(self.0 >> (2 * side)) % Self::PARTS
    }

    /// Whether `part` tells of a mark at `offset`.
    pub(super) fn has_mark(part: usize, offset: isize) -> bool {
        Self::OFFSETS.iter().enumerate().any(|(bit, &at)| at == offset && part >> bit & 1 == 1)
    }
}

/// The [`Outskirt`] of every point, in each direction.
#[derive(Debug)]
pub(super) struct Outskirts(Vec<[Outskirt; 4]>);

impl Outskirts {
    /// Those of an empty board.
    pub(super) fn new(area: usize) -> Self {
        Self(vec![Default::default(); area])
    }

    pub(super) fn get(&self, point: Point, direction: usize) -> Outskirt {
        self.0[point][direction]
    }

    /// Adds the mark of `side` at `point`, or takes it away again. `changed` is told of each point
    /// and direction whose outskirt that alters, and of the new outskirt.
    pub(super) fn toggle(
        &mut self,
        grid: &Grid,
        point: Point,
        side: usize,
        mut changed: impl FnMut(Point, usize, Outskirt),
    ) {
        for direction in 0..4 {
            for (bit, offset) in Outskirt::OFFSETS.into_iter().enumerate() {
                if let Some(far) = grid.step(point, direction, -offset) {
                    let outskirt = &mut self.0[far][direction];
                    outskirt.0 ^= 1 << (2 * side + bit);
                    changed(far, direction, *outskirt);
                }
            }
        }
    }
}
