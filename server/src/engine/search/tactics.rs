//! What the threats on the board settle without any search.

use super::cross::Threats;
use super::grid::Point;
use super::score::{Score, win_in};
use super::shape::Shape;
use super::shape_board::ShapeBoard;

/// What the side to move is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Situation {
    /// The game is decided with this score, and this move is as good as any.
    Decided(Point, Score),
    /// Every other move loses at once.
    MustBlock(Point),
    /// The other side is about to fork: only a defence or a four will do.
    Threatened,
    /// Any move may be played.
    Free,
}

impl ShapeBoard<'_> {
    pub(super) fn situation(&self) -> Situation {
        let (us, them) = (self.us(), self.them());
        let win = |threats, plies| {
            let point = self.can_make(us, threats).then(|| self.points(us, threats).next())??;
            Some(Situation::Decided(point, win_in(self.ply() + plies)))
        };
        let block = || {
            let mut fives =
                self.can_make(them, Threats::FIVE).then(|| self.points(them, Threats::FIVE))?;
            let first = fives.next()?;
            Some(match fives.next() {
                Some(_) => Situation::Decided(first, -win_in(self.ply() + 2)),
                None => Situation::MustBlock(first),
            })
        };
        // One mark can't stop two lines, so only a four of theirs could gain them the time.
        let double_threat = || match self.can_make(them, Threats::FOUR) {
            true => None,
            false => win(Threats::FOUR_THREE | Threats::DOUBLE_THREE, 5),
        };
        win(Threats::FIVE, 1)
            .or_else(block)
            .or_else(|| win(Threats::FORK, 3))
            .or_else(double_threat)
            .unwrap_or(match self.can_make(them, Threats::FORK) {
                true => Situation::Threatened,
                false => Situation::Free,
            })
    }

    /// The moves that may spoil every fork of the other side. None that does is left out.
    ///
    /// A fork is spoilt on its own cell, or on a cell that would finish one of its fours.
    pub(super) fn defences(&self) -> impl Iterator<Item = Point> {
        let them = self.them();
        let spoils = move |point, fork| {
            point == fork
                || self.grid.link(point, fork).is_some_and(|direction| {
                    self.shape(them, point, direction) >= Shape::ClosedFour
                        && self.shape(them, fork, direction) >= Shape::ClosedFour
                })
        };
        self.points(them, Threats::FOUR)
            .filter(move |&point| self.points(them, Threats::FORK).all(|fork| spoils(point, fork)))
    }
}
