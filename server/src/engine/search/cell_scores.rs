//! What is known of each empty cell, with running totals and a journal to undo changes.

use std::iter::from_fn;

use super::cross::{Cross, CrossValues, Threats};
use super::grid::Point;
use super::shape::{Flanks, Shape};

/// The [`CellScore`] of every point. Side 0 is X and side 1 is O.
#[derive(Debug)]
pub(super) struct CellScores {
    cells: Vec<CellScore>,
    /// Each side's [`Threats`] at each point again, eight to a word, so that they scan quickly.
    threats: [Vec<[u8; 8]>; 2],
    /// The sum of each side's [`CrossValue::worth`](super::cross::CrossValue::worth).
    worth: [[i32; 2]; 2],
    /// Each cell that has been changed, as it was before.
    journal: Vec<CellScore>,
    values: CrossValues,
}

/// One cell, in 16 bytes that copy as one. A taken cell's crosses are dead.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct CellScore {
    point: u16,
    pub(super) flanks: [Flanks; 4],
    pub(super) crosses: [Cross; 2],
    pub(super) threats: [Threats; 2],
}

/// A state that [`CellScores::restore`] can return to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint {
    journal_length: usize,
    worth: [[i32; 2]; 2],
}

impl CellScores {
    /// `area` cells through which no line runs yet.
    pub(super) fn new(area: usize) -> Self {
        Self {
            cells: (0..area as u16)
                .map(|point| CellScore { point, ..CellScore::default() })
                .collect(),
            threats: [(); 2].map(|()| vec![[0; 8]; area.div_ceil(8)]),
            worth: Default::default(),
            journal: Vec::new(),
            values: CrossValues::shared(),
        }
    }

    pub(super) fn get(&self, point: Point) -> &CellScore {
        &self.cells[point]
    }

    /// How much more the cells are worth to `mover` than to the other side.
    pub(super) fn lead(&self, mover: usize) -> i32 {
        self.worth[mover][0] - self.worth[mover ^ 1][1]
    }

    /// The appeal of the shapes that `mover` would make and spoil at `point`.
    pub(super) fn appeal(&self, mover: usize, point: Point) -> i32 {
        let appeal = |side: usize| self.values.get(self.cells[point].crosses[side]).appeal;
        i32::from(appeal(mover)[0] + appeal(mover ^ 1)[1])
    }

    /// All the threats that each side can make.
    pub(super) fn all_threats(&self) -> [Threats; 2] {
        [0, 1].map(|side| {
            let word = self.words(side).fold(0, |all, word| all | word);
            Threats(word.to_le_bytes().into_iter().fold(0, |all, byte| all | byte))
        })
    }

    /// The points where `side` would make `threat`.
    pub(super) fn making(&self, side: usize, threat: Threats) -> impl Iterator<Item = Point> {
        points_in(self.words(side), threat)
    }

    /// The points where either side would make `threat`.
    pub(super) fn either_making(&self, threat: Threats) -> impl Iterator<Item = Point> {
        points_in(self.words(0).zip(self.words(1)).map(|(x, o)| x | o), threat)
    }

    fn words(&self, side: usize) -> impl Iterator<Item = u64> {
        self.threats[side].iter().copied().map(u64::from_le_bytes)
    }

    /// Records what one line through `point` now holds, and the shapes that each side has on it.
    #[inline(always)]
    pub(super) fn set_line(
        &mut self,
        point: Point,
        direction: usize,
        flanks: Flanks,
        shapes: [Shape; 2],
    ) {
        let [x, o] = self.cells[point].crosses;
        self.set_crosses(point, [x.with(direction, shapes[0]), o.with(direction, shapes[1])]);
        self.cells[point].flanks[direction] = flanks;
    }

    /// Records that `point` is taken.
    pub(super) fn take(&mut self, point: Point) {
        self.set_crosses(point, Default::default());
    }

    #[inline(always)]
    fn set_crosses(&mut self, point: Point, crosses: [Cross; 2]) {
        let cell = &mut self.cells[point];
        self.journal.push(*cell);
        for (side, cross) in crosses.into_iter().enumerate() {
            let (old, new) = (self.values.get(cell.crosses[side]), self.values.get(cross));
            for role in 0..2 {
                self.worth[side][role] += i32::from(new.worth[role] - old.worth[role]);
            }
            cell.threats[side] = new.threats;
            self.threats[side].as_flattened_mut()[point] = new.threats.0;
        }
        cell.crosses = crosses;
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { journal_length: self.journal.len(), worth: self.worth }
    }

    /// Takes back every change since `checkpoint`.
    pub(super) fn restore(&mut self, checkpoint: Checkpoint) {
        self.worth = checkpoint.worth;
        let cells = self.cells.as_mut_slice();
        let [x, o] =
            self.threats.each_mut().map(|words| &mut words.as_flattened_mut()[..cells.len()]);
        for cell in self.journal[checkpoint.journal_length..].iter().rev() {
            let point = usize::from(cell.point);
            cells[point] = *cell;
            [x[point], o[point]] = cell.threats.map(|threats| threats.0);
        }
        self.journal.truncate(checkpoint.journal_length);
    }
}

fn points_in(words: impl Iterator<Item = u64>, threat: Threats) -> impl Iterator<Item = Point> {
    let mask = u64::from_le_bytes([threat.0; 8]);
    words.enumerate().flat_map(move |(n, word)| ones(word & mask).map(move |bit| 8 * n + bit / 8))
}

/// The indices of the bits that are set, lowest first.
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
