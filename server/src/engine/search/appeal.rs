//! How good each move of a position looks to the model, before any search.

use super::cross::{Kind, Threats};
use super::flanks::Flanks;
use super::grid::Point;
use super::layout;
use super::shape::Shape;
use super::shape_board::ShapeBoard;

impl ShapeBoard<'_> {
    /// Which of the [`layout::PRESSURES`] the side to move is under.
    pub(super) fn pressure(&self) -> usize {
        let faces = |threats| usize::from(self.can_make(self.them(), threats));
        faces(Threats::FORK) + faces(Threats::FORK | Threats::FOUR_THREE | Threats::DOUBLE_THREE)
    }

    /// How good the moves of this position look.
    pub(super) fn appeal(&self) -> Appeal<'_> {
        let pressure = self.pressure();
        Appeal {
            board: self,
            pressure,
            recent: [self.recent(1), self.recent(2)],
            crosses: &self.model.crosses[pressure],
            flanks: (self.grid.k() == Flanks::MAX_K).then_some(&self.model.flanks[self.us()]),
        }
    }
}

/// Weighs the moves of one position.
pub(super) struct Appeal<'a> {
    board: &'a ShapeBoard<'a>,
    pressure: usize,
    recent: [Option<Point>; 2],
    crosses: &'a [(i16, i16, Shape); Kind::COUNT],
    flanks: Option<&'a [i8; Flanks::COUNT]>,
}

impl Appeal<'_> {
    /// The larger and cheaper part of [`Self::of`]: that of the crosses made and spoilt.
    #[inline(always)]
    pub(super) fn roughly(&self, point: Point) -> i32 {
        let [(made, ..), (_, spoilt, _)] = self.crosses(point);
        i32::from(made) + i32::from(spoilt)
    }

    #[inline(always)]
    pub(super) fn of(&self, point: Point) -> i32 {
        let Self { board, pressure, .. } = *self;
        let weight = |feature: usize| i32::from(board.model.appeals[feature]);
        let [(.., made), (.., spoilt)] = self.crosses(point);
        let mut appeal = self.roughly(point) + weight(layout::strongest(pressure, made, spoilt));
        for (age, recent) in self.recent.into_iter().enumerate() {
            let nearness = recent.map_or(0, |recent| board.grid.nearness(point, recent));
            appeal += weight(layout::nearness(pressure, age, nearness));
        }
        if let Some(weights) = self.flanks {
            let flanks = board.cell(point).flanks.iter();
            appeal += flanks.map(|line| i32::from(weights[line.index()])).sum::<i32>();
        }
        appeal
    }

    #[inline(always)]
    fn crosses(&self, point: Point) -> [(i16, i16, Shape); 2] {
        let (kinds, us) = (&self.board.cell(point).kinds, self.board.us());
        [self.crosses[kinds[us].index()], self.crosses[kinds[us ^ 1].index()]]
    }
}
