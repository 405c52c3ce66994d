//! What is known of each empty cell, with a journal to undo changes.

use std::array::from_fn;

use ttt_protocol::board::Rules;

use super::cross::{Cross, CrossTable, Kind, Threats};
use super::flanks::{Flanks, ShapeTable};
use super::grid::Point;
use super::points::{Block, union};
use super::shape::Shape;

/// The [`CellScore`] of every point. Side 0 is X and side 1 is O.
#[derive(Debug)]
pub(super) struct CellScores {
    cells: Vec<CellScore>,
    /// Each side's [`Threats`] at each point, side by side, so that they scan quickly.
    threats: [Vec<Block>; 2],
    /// Each changed cell as it was before, and its point. Entries from `changes` on are spare.
    journal: Vec<(CellScore, u16)>,
    changes: usize,
    /// By the side that plays, then for each direction and each of [`Flanks::OFFSETS`]: how far off
    /// that point is, and what the mark adds to its flanks.
    neighbours: [[(i16, u16); 32]; 2],
    crosses: &'static CrossTable,
}

/// One cell, in 16 bytes that copy as one. A taken cell's crosses are dead.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct CellScore {
    pub(super) flanks: [Flanks; 4],
    pub(super) crosses: [Cross; 2],
    pub(super) kinds: [Kind; 2],
}

impl CellScore {
    /// Whether either side would make a two or better here.
    #[inline(always)]
    pub(super) fn has_two(&self) -> bool {
        const _: () = assert!(Shape::ClosedTwo as u8 == 0b0100);
        (self.crosses[0].0 | self.crosses[1].0) & 0xCCCC != 0
    }

    /// Both sides' shapes in one direction, as [`pack`](super::flanks::pack) gives them.
    #[inline(always)]
    pub(super) fn shapes(&self, direction: usize) -> u8 {
        let [x, o] = self.crosses;
        (x.0 >> (4 * direction) & 0xF | (o.0 >> (4 * direction) & 0xF) << 4) as u8
    }
}

/// The parts of [`CellScores`] that a change writes to. Taken apart like this, they stay in
/// registers through a loop.
struct Writer<'a> {
    cells: &'a mut [CellScore],
    threats: [&'a mut [u8]; 2],
    journal: &'a mut [(CellScore, u16)],
    changes: usize,
    kinds: &'a [Kind; 1 << 16],
    threats_by_kind: &'a [Threats; Kind::COUNT],
}

impl CellScores {
    /// The most cells that one [`Writer`] changes.
    const MOST_CHANGES: usize = 32;

    /// Cells through which no line runs yet.
    pub(super) fn new(rules: Rules) -> Self {
        let area = rules.area();
        let neighbour = |side: usize, index: usize| {
            let (columns, rows) = Rules::DIRECTIONS[index / 8];
            let offset = Flanks::OFFSETS[index % 8];
            let step = offset * (columns + rows * rules.width() as isize);
            (step as i16, Flanks::place(-offset) << side)
        };
        Self {
            cells: vec![CellScore::default(); area],
            threats: [(); 2].map(|()| vec![[0; 64]; area.div_ceil(64)]),
            journal: Vec::new(),
            changes: 0,
            neighbours: from_fn(|side| from_fn(|index| neighbour(side, index))),
            crosses: CrossTable::shared(),
        }
    }

    pub(super) fn cells(&self) -> &[CellScore] {
        &self.cells
    }

    pub(super) fn threats(&self, side: usize) -> &[Block] {
        &self.threats[side]
    }

    /// All the threats that each side can make.
    pub(super) fn all_threats(&self) -> [Threats; 2] {
        [union(&self.threats[0]), union(&self.threats[1])]
    }

    /// Records that `point` is taken.
    pub(super) fn take(&mut self, point: Point) {
        self.write(|writer| writer.set_crosses(point, Default::default()));
    }

    /// Records what one line through `point` now holds, and the packed `shapes` on it.
    pub(super) fn set_line(&mut self, point: Point, direction: usize, flanks: Flanks, shapes: u8) {
        self.write(|writer| writer.set_line(point, direction, flanks, shapes));
    }

    /// Tells the empty cells in line with `point` of the mark that `side` has put there. `shapes` gives
    /// those of a point and direction, from its new flanks.
    pub(super) fn look_up_lines(
        &mut self,
        point: Point,
        side: usize,
        table: &ShapeTable,
        shapes: impl Fn(Point, usize, Flanks) -> u8,
    ) {
        let mut empty = u32::from_le_bytes(self.cells[point].flanks.map(|at| table.empty(at)));
        let neighbours = self.neighbours[side];
        self.write(|writer| {
            while empty != 0 {
                let index = empty.trailing_zeros() as usize;
                empty &= empty - 1;
                let (direction, (step, place)) = (index / 8, neighbours[index]);
                let near = point.wrapping_add_signed(step.into());
                let flanks = Flanks(writer.cells[near].flanks[direction].0 + place);
                writer.set_line(near, direction, flanks, shapes(near, direction, flanks));
            }
        });
    }

    #[inline(always)]
    fn write(&mut self, change: impl FnOnce(&mut Writer)) {
        if self.journal.len() < self.changes + Self::MOST_CHANGES {
            self.journal.resize(2 * self.changes + Self::MOST_CHANGES, Default::default());
        }
        let (area, [x, o]) = (self.cells.len(), &mut self.threats);
        let mut writer = Writer {
            cells: &mut self.cells,
            threats: [&mut x.as_flattened_mut()[..area], &mut o.as_flattened_mut()[..area]],
            journal: &mut self.journal[self.changes..][..Self::MOST_CHANGES],
            changes: 0,
            kinds: &self.crosses.kinds,
            threats_by_kind: &self.crosses.threats,
        };
        change(&mut writer);
        self.changes += writer.changes;
    }

    /// Starts the journal afresh, with one change for each cell, and nothing to take back before that.
    pub(super) fn restart_journal(&mut self) {
        self.journal = self.cells.iter().copied().zip(0..).collect();
        self.changes = self.journal.len();
    }

    /// Each changed cell as it was before, and its point, oldest first.
    pub(super) fn changes(&self) -> &[(CellScore, u16)] {
        &self.journal[..self.changes]
    }

    /// Takes back all but the first `kept` changes.
    pub(super) fn restore(&mut self, kept: usize) {
        let cells = self.cells.as_mut_slice();
        let [x, o] = &mut self.threats;
        let x = &mut x.as_flattened_mut()[..cells.len()];
        let o = &mut o.as_flattened_mut()[..cells.len()];
        let threats = &*self.crosses.threats;
        for (cell, point) in self.journal[kept..self.changes].iter().rev() {
            let point = usize::from(*point);
            cells[point] = *cell;
            x[point] = threats[cell.kinds[0].index()].0;
            o[point] = threats[cell.kinds[1].index()].0;
        }
        self.changes = kept;
    }
}

impl Writer<'_> {
    #[inline(always)]
    fn set_line(&mut self, point: Point, direction: usize, flanks: Flanks, shapes: u8) {
        // Both crosses change at once, as the halves of one word.
        const FIRST_DIRECTION: u32 = 0x000F_000F;
        let [x, o] = self.cells[point].crosses;
        let (old, shift) = (u32::from(x.0) | u32::from(o.0) << 16, 4 * direction);
        let shapes = (u32::from(shapes) | u32::from(shapes) << 12) & FIRST_DIRECTION;
        let new = old & !(FIRST_DIRECTION << shift) | shapes << shift;
        self.set_crosses(point, [Cross(new as u16), Cross((new >> 16) as u16)]);
        self.cells[point].flanks[direction] = flanks;
    }

    #[inline(always)]
    fn set_crosses(&mut self, point: Point, crosses: [Cross; 2]) {
        let cell = &mut self.cells[point];
        self.journal[self.changes % CellScores::MOST_CHANGES] = (*cell, point as u16);
        self.changes += 1;
        for (side, cross) in crosses.into_iter().enumerate() {
            let kind = self.kinds[usize::from(cross.0)];
            cell.kinds[side] = kind;
            self.threats[side][point] = self.threats_by_kind[kind.index()].0;
        }
        cell.crosses = crosses;
    }
}
