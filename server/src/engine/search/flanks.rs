//! The marks beside a cell along one line, as one small number, and the shapes that they make.

use std::sync::OnceLock;

use ttt_protocol::board::Rules;

use super::cross::{Cross, filled};
use super::outskirts::Outskirt;
use super::shape::{Shape, Slot};

/// The four cells before a cell and the four after it, as `before + HALVES * after`.
///
/// Each half is a number in base 3 with the digits 1 (empty), 2 (X) and 3 (O), the nearest cell
/// lowest. It has no digit for a cell off the board. So playing a mark adds a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Flanks(pub(super) u16);

impl Flanks {
    /// The longest K for which flanks hold all that decides a shape, given the [`Outskirt`] too.
    pub(super) const MAX_K: usize = 5;
    /// The cells of the flanks, counted from the cell between them.
    pub(super) const OFFSETS: [isize; 8] = [-4, -3, -2, -1, 1, 2, 3, 4];
    /// How many values a half has: 1 + 3 + 9 + 27 + 81.
    pub(super) const HALVES: u16 = 121;
    /// A power of two above every value.
    pub(super) const COUNT: usize = 1 << 14;

    /// The flanks where `slot(side, offset)` says how each side sees each cell.
    pub(super) fn read(slot: impl Fn(usize, isize) -> Slot) -> Self {
        let digit = |offset| match (slot(0, offset), slot(1, offset)) {
            (Slot::Empty, _) => 1,
            (Slot::Own, _) => 2,
            (_, Slot::Own) => 3,
            _ => 0,
        };
        Self(Self::OFFSETS.iter().map(|&offset| digit(offset) * Self::place(offset)).sum())
    }

    /// What a digit at `offset` counts for.
    pub(super) fn place(offset: isize) -> u16 {
        3_u16.pow(offset.unsigned_abs() as u32 - 1) * if offset < 0 { 1 } else { Self::HALVES }
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..Self::HALVES.pow(2)).map(Self)
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    /// How `side` sees the cell at `offset`, which is not 0.
    fn slot(self, side: usize, offset: isize) -> Slot {
        let half = if offset < 0 { self.0 % Self::HALVES } else { self.0 / Self::HALVES };
        let digits = (1..offset.abs()).fold(half, |digits, _| digits.saturating_sub(1) / 3);
        match digits.checked_sub(1).map(|digits| usize::from(digits % 3)) {
            Some(0) => Slot::Empty,
            Some(mark) if mark == side + 1 => Slot::Own,
            _ => Slot::Blocked,
        }
    }

    /// The flanks as they would be if `side` were X.
    pub(super) fn seen_by(self, side: usize) -> Self {
        /// Each half, with its digits for X and O exchanged.
        const SWAPPED: [u16; Flanks::HALVES as usize] = {
            let (mut swapped, mut rest) = ([0; Flanks::HALVES as usize], 0);
            while rest + 1 < swapped.len() {
                swapped[rest + 1] = 3 * swapped[rest / 3] + [1, 3, 2][rest % 3];
                rest += 1;
            }
            swapped
        };
        let swap = |half: u16| SWAPPED[usize::from(half)];
        let (before, after) = (self.0 % Self::HALVES, self.0 / Self::HALVES);
        if side == 0 { self } else { Self(swap(before) + Self::HALVES * swap(after)) }
    }
}

/// What all [`Flanks`] amount to, under one rule.
#[derive(Debug)]
pub(super) struct ShapeTable {
    /// X's shape in the low four bits, and O's in the high four.
    shapes: Box<[u8; Flanks::COUNT]>,
    /// Where the [`Outskirt`] matters: the same, for each value of one side's part of it.
    by_outskirt: Option<Box<[[u8; Flanks::COUNT]; Outskirt::PARTS]>>,
    /// A bit for each of [`Flanks::OFFSETS`] that is empty.
    empty: Box<[u8; Flanks::COUNT]>,
}

impl ShapeTable {
    /// The table for `rules`, built on first use, if K is short enough to have one.
    pub(super) fn of(rules: Rules) -> Option<&'static Self> {
        static TABLES: [[OnceLock<ShapeTable>; 2]; Flanks::MAX_K + 1] =
            [const { [const { OnceLock::new() }; 2] }; Flanks::MAX_K + 1];
        let (k, exact) = (rules.k(), rules.is_exact());
        Some(TABLES.get(k)?[usize::from(exact)].get_or_init(|| Self::build(k, exact)))
    }

    fn build(k: usize, exact: bool) -> Self {
        let by_outskirt = (exact && k == Flanks::MAX_K).then(|| filled([0; Flanks::COUNT]));
        let mut table = Self { shapes: filled(0), by_outskirt, empty: filled(0) };
        for flanks in Flanks::all() {
            let shapes = |part: usize| {
                let slot = |side, offset| match Outskirt::has_mark(part, offset) {
                    true => Slot::Own,
                    false => flanks.slot(side, offset),
                };
                pack([0, 1].map(|side| Shape::read(k, exact, |offset| slot(side, offset))))
            };
            table.shapes[flanks.index()] = shapes(0);
            for (part, table) in
                table.by_outskirt.iter_mut().flat_map(|it| it.iter_mut().enumerate())
            {
                table[flanks.index()] = shapes(part);
            }
            for (bit, offset) in Flanks::OFFSETS.into_iter().enumerate() {
                table.empty[flanks.index()] |=
                    u8::from(flanks.slot(0, offset) == Slot::Empty) << bit;
            }
        }
        table
    }

    /// Both sides' shapes, as [`pack`] gives them.
    pub(super) fn shapes(&self, flanks: Flanks) -> u8 {
        self.shapes[flanks.index()]
    }

    /// Whether [`Self::shapes`] may be wrong, and [`Self::shapes_within`] is needed.
    pub(super) fn needs_outskirts(&self) -> bool {
        self.by_outskirt.is_some()
    }

    /// Like [`Self::shapes`], with `outskirt` beyond the flanks.
    pub(super) fn shapes_within(&self, flanks: Flanks, outskirt: Outskirt) -> u8 {
        let Some(tables) = &self.by_outskirt else { return self.shapes(flanks) };
        let [x, o] = [0, 1].map(|side| tables[outskirt.part(side)][flanks.index()]);
        x & 0x0F | o & 0xF0
    }

    pub(super) fn empty(&self, flanks: Flanks) -> u8 {
        self.empty[flanks.index()]
    }
}

/// X's shape and O's in one byte.
pub(super) fn pack([x, o]: [Shape; 2]) -> u8 {
    x as u8 | (o as u8) << 4
}

/// The shapes that [`pack`] was given.
pub(super) fn unpack(shapes: u8) -> [Shape; 2] {
    [0, 1].map(|side| Cross(shapes.into()).shape(side))
}
