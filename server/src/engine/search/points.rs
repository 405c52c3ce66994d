//! Finds the points with a given threat, 64 at a time.

use wide::u8x16;

use super::cross::Threats;
use super::grid::Point;

/// The [`Threats`] of 64 points in a row, a byte each.
pub(super) type Block = [u8; 64];

/// The points at which either of two lists of threats has any of those wanted, lowest first.
#[derive(Clone, Debug)]
pub(super) struct Points<'a> {
    lists: [&'a [Block]; 2],
    wanted: Threats,
    /// How many blocks have been read.
    blocks: usize,
    /// A bit for each point still to come from the last of them.
    bits: u64,
}

impl<'a> Points<'a> {
    pub(super) fn new(lists: [&'a [Block]; 2], wanted: Threats) -> Self {
        Self { lists, wanted, blocks: 0, bits: 0 }
    }
}

impl Iterator for Points<'_> {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        while self.bits == 0 {
            let (a, b) = (self.lists[0].get(self.blocks)?, self.lists[1].get(self.blocks)?);
            let mut without = 0;
            for (index, (a, b)) in vectors(a).zip(vectors(b)).enumerate() {
                let lacks = ((a | b) & u8x16::splat(self.wanted.0)).simd_eq(u8x16::ZERO);
                without |= u64::from(lacks.to_bitmask()) << (16 * index);
            }
            (self.bits, self.blocks) = (!without, self.blocks + 1);
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(64 * (self.blocks - 1) + bit)
    }
}

/// All the threats in `list`.
pub(super) fn union(list: &[Block]) -> Threats {
    let mut all = u8x16::ZERO;
    for block in list {
        all |= vectors(block).fold(u8x16::ZERO, |all, vector| all | vector);
    }
    let bytes = u128::from_le_bytes(all.to_array());
    let word = [32, 16, 8].into_iter().fold(bytes as u64 | (bytes >> 64) as u64, |w, n| w | w >> n);
    Threats(word as u8)
}

fn vectors(block: &Block) -> impl Iterator<Item = u8x16> {
    block.as_chunks().0.iter().copied().map(u8x16::new)
}
