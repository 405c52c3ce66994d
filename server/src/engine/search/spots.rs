//! What is known of each empty cell, with running totals and a way back.

use std::iter::from_fn;

use super::cross::{Cross, Meanings, Threats};
use super::grid::Point;
use super::shape::{Flanks, Shape};

/// The [`Spot`] of every point. Side 0 is X and side 1 is O.
#[derive(Debug)]
pub(super) struct Spots {
    spots: Vec<Spot>,
    /// Each side's [`Threats`] at each point again, eight to a word, so that they scan quickly.
    threats: [Vec<[u8; 8]>; 2],
    /// The sum of each side's [`Meaning::worth`](super::cross::Meaning::worth).
    worth: [[i32; 2]; 2],
    /// Each spot that has been changed, as it was before.
    journal: Vec<Spot>,
    meanings: Meanings,
}

/// One cell, in 16 bytes that copy as one. A taken cell's crosses are dead.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Spot {
    point: u16,
    pub(super) flanks: [Flanks; 4],
    pub(super) crosses: [Cross; 2],
    pub(super) threats: [Threats; 2],
}

/// A state that [`Spots::restore`] can return to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint {
    journal_length: usize,
    worth: [[i32; 2]; 2],
}

impl Spots {
    /// `area` dead spots.
    pub(super) fn new(area: usize) -> Self {
        Self {
            spots: (0..area as u16).map(|point| Spot { point, ..Spot::default() }).collect(),
            threats: [(); 2].map(|()| vec![[0; 8]; area.div_ceil(8)]),
            worth: Default::default(),
            journal: Vec::new(),
            meanings: Meanings::shared(),
        }
    }

    pub(super) fn get(&self, point: Point) -> &Spot {
        &self.spots[point]
    }

    /// How much more the spots are worth to `mover` than to the other side.
    pub(super) fn lead(&self, mover: usize) -> i32 {
        self.worth[mover][0] - self.worth[mover ^ 1][1]
    }

    /// The appeal of the shapes that `mover` would make and spoil at `point`.
    pub(super) fn appeal(&self, mover: usize, point: Point) -> i32 {
        let appeal = |side: usize| self.meanings.get(self.spots[point].crosses[side]).appeal;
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
        let [x, o] = self.spots[point].crosses;
        self.set_crosses(point, [x.with(direction, shapes[0]), o.with(direction, shapes[1])]);
        self.spots[point].flanks[direction] = flanks;
    }

    /// Records that `point` is taken.
    pub(super) fn kill(&mut self, point: Point) {
        self.set_crosses(point, Default::default());
    }

    #[inline(always)]
    fn set_crosses(&mut self, point: Point, crosses: [Cross; 2]) {
        let spot = &mut self.spots[point];
        self.journal.push(*spot);
        for (side, cross) in crosses.into_iter().enumerate() {
            let (old, new) = (self.meanings.get(spot.crosses[side]), self.meanings.get(cross));
            for role in 0..2 {
                self.worth[side][role] += i32::from(new.worth[role] - old.worth[role]);
            }
            spot.threats[side] = new.threats;
            self.threats[side].as_flattened_mut()[point] = new.threats.0;
        }
        spot.crosses = crosses;
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { journal_length: self.journal.len(), worth: self.worth }
    }

    /// Takes back every change since `checkpoint`.
    pub(super) fn restore(&mut self, checkpoint: Checkpoint) {
        self.worth = checkpoint.worth;
        let spots = self.spots.as_mut_slice();
        let [x, o] =
            self.threats.each_mut().map(|words| &mut words.as_flattened_mut()[..spots.len()]);
        for spot in self.journal[checkpoint.journal_length..].iter().rev() {
            let point = usize::from(spot.point);
            spots[point] = *spot;
            [x[point], o[point]] = spot.threats.map(|threats| threats.0);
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
