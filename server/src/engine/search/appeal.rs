//! How good each move of a position looks to the model, before any search.

use fearless_simd::{Simd, dispatch};

use super::cross::{Kind, Threats};
use super::grid::Point;
use super::layout;
use super::model::{APPEAL_PER_ODDS, Vector};
use super::shape::Shape;
use super::shape_board::ShapeBoard;

impl ShapeBoard<'_> {
    /// Which of the [`layout::PRESSURES`] the side to move is under.
    pub(super) fn pressure(&self) -> usize {
        let faces = |threats| usize::from(self.can_make(self.them(), threats));
        faces(Threats::FORK) + faces(Threats::FORK | Threats::FOUR_THREE | Threats::DOUBLE_THREE)
    }

    /// How good the moves of this position look.
    pub(super) fn appeal(&mut self) -> Appeal<'_> {
        self.evaluate();
        let pressure = self.pressure();
        Appeal {
            board: self,
            pressure,
            recent: [self.recent(1), self.recent(2)],
            crosses: &self.model.crosses[pressure],
        }
    }
}

/// Weighs the moves of one position.
pub(super) struct Appeal<'a> {
    pub(super) board: &'a ShapeBoard<'a>,
    pressure: usize,
    recent: [Option<Point>; 2],
    crosses: &'a [(i16, i16, Shape); Kind::COUNT],
}

impl Appeal<'_> {
    /// The cheap part of the appeal: that of the crosses made and spoilt.
    #[inline(always)]
    pub(super) fn roughly(&self, point: Point) -> i16 {
        let [(made, ..), (_, spoilt, _)] = self.crosses(point);
        made + spoilt
    }

    /// Gives each of `moves` its full appeal.
    pub(super) fn weigh(&self, moves: &mut [Move]) {
        let wants = self.board.network.wants(self.board.us());
        dispatch!(self.board.model.level, simd => for weighed in moves {
            *weighed = Move::new(weighed.point(), self.of(simd, &wants, weighed.point()));
        });
    }

    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, wants: &Vector, point: Point) -> i16 {
        let Self { board, pressure, .. } = *self;
        let (cell, along) = (board.cell(point), &board.model.heads[board.us()].along);
        let lines = board.grid.lines()[point];
        let lines = std::array::from_fn(|at| (lines[at], &along[usize::from(cell.shapes(at))]));
        let odds = board.network.appeal(simd, wants, point, lines);
        let [(.., made), (.., spoilt)] = self.crosses(point);
        let mut appeal = (odds * APPEAL_PER_ODDS) as i32 + i32::from(self.roughly(point));
        appeal += board.model.appeal(layout::strongest(pressure, made, spoilt));
        for (age, recent) in self.recent.into_iter().enumerate() {
            let nearness = recent.map_or(0, |recent| board.grid.nearness(point, recent));
            appeal += board.model.appeal(layout::nearness(pressure, age, nearness));
        }
        appeal.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }

    #[inline(always)]
    fn crosses(&self, point: Point) -> [(i16, i16, Shape); 2] {
        let (kinds, us) = (&self.board.cell(point).kinds, self.board.us());
        [self.crosses[kinds[us].index()], self.crosses[kinds[us ^ 1].index()]]
    }
}

/// A point with its appeal in the high half of one number, so that moves compare quickly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move(i32);

impl Move {
    pub(super) fn new(point: Point, appeal: i16) -> Self {
        Self(i32::from(appeal) << 16 | point as i32)
    }

    pub(super) fn point(self) -> Point {
        (self.0 & 0xFFFF) as Point
    }

    pub(super) fn appeal(self) -> i32 {
        self.0 >> 16
    }
}
