//! The four shapes that meet in a cell, and what they amount to.

use std::ops::BitOr;
use std::sync::LazyLock;

use super::shape::Shape;

/// One side's shapes through a cell, four bits for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cross(pub(super) u16);

impl Cross {
    pub(super) fn shape(self, direction: usize) -> Shape {
        let index = usize::from(self.0 >> (4 * direction) & 0xF);
        Shape::ALL.get(index).copied().unwrap_or(Shape::Dead)
    }

    /// The strongest shape in the other three directions.
    pub(super) fn best_across(self, direction: usize) -> Shape {
        let [a, b, c] = [1, 2, 3].map(|turn| self.shape((direction + turn) % 4));
        a.max(b).max(c)
    }

    /// The four shapes, weakest first.
    pub(super) fn sorted(self) -> [Shape; 4] {
        let mut shapes = [0, 1, 2, 3].map(|direction| self.shape(direction));
        shapes.sort_unstable();
        shapes
    }
}

/// A number that crosses share if they hold the same shapes, in whatever directions. Tables by
/// kind are small enough to stay in the processor's cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Kind(u16);

impl Kind {
    /// A power of two above the 2,380 ways to choose four shapes.
    pub(super) const COUNT: usize = 1 << 12;

    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// What follows from each [`Cross`], whatever the weights.
#[derive(Debug)]
pub(super) struct CrossTable {
    pub(super) kinds: Box<[Kind; 1 << 16]>,
    /// By kind.
    pub(super) threats: Box<[Threats; Kind::COUNT]>,
    /// By kind, weakest first.
    pub(super) shapes: Vec<[Shape; 4]>,
}

impl CrossTable {
    /// The one table, built on first use.
    pub(super) fn shared() -> &'static Self {
        static TABLE: LazyLock<CrossTable> = LazyLock::new(CrossTable::build);
        &TABLE
    }

    fn build() -> Self {
        let (mut kinds, mut threats) = (filled(Kind(0)), filled(Threats::default()));
        let mut shapes = Vec::new();
        for cross in (0..=u16::MAX).map(Cross) {
            let sorted = cross.sorted();
            // Of all crosses with these shapes this is the lowest, and so the first to be met.
            let lowest = sorted.iter().fold(0, |bits, &shape| bits << 4 | shape as usize);
            if lowest == usize::from(cross.0) {
                kinds[lowest] = Kind(shapes.len() as u16);
                threats[shapes.len()] = Threats::of(sorted[3], sorted[2]);
                shapes.push(sorted);
            }
            kinds[usize::from(cross.0)] = kinds[lowest];
        }
        Self { kinds, threats, shapes }
    }
}

/// A table on the heap. Its length is in its type, so that a small index needs no bounds check.
pub(super) fn filled<T: Copy, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}

/// A set of things that a mark on some cell would make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Threats(pub(super) u8);

impl Threats {
    /// A two or better: the cell is worth a look.
    pub(super) const TWO: Self = Self(1);
    /// An open three.
    pub(super) const THREE: Self = Self(1 << 1);
    /// Two open threes.
    pub(super) const DOUBLE_THREE: Self = Self(1 << 2);
    /// A four of any kind.
    pub(super) const FOUR: Self = Self(1 << 3);
    /// A four that also builds on another line, and so may start a chain of fours.
    pub(super) const LINKED_FOUR: Self = Self(1 << 4);
    /// A four and an open three.
    pub(super) const FOUR_THREE: Self = Self(1 << 5);
    /// An open four or two fours: two ways to finish.
    pub(super) const FORK: Self = Self(1 << 6);
    /// A finished line.
    pub(super) const FIVE: Self = Self(1 << 7);

    /// Whether the sets share a threat.
    pub(super) fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }

    fn of(best: Shape, second: Shape) -> Self {
        let four = best >= Shape::ClosedFour;
        [
            (Self::TWO, best >= Shape::ClosedTwo),
            (Self::THREE, !four && best >= Shape::OpenThree),
            (Self::DOUBLE_THREE, !four && second >= Shape::OpenThree),
            (Self::FOUR, four),
            (Self::LINKED_FOUR, four && second >= Shape::OpenTwo),
            (Self::FOUR_THREE, four && second >= Shape::OpenThree),
            (Self::FORK, best >= Shape::OpenFour || second >= Shape::ClosedFour),
            (Self::FIVE, best == Shape::Five),
        ]
        .into_iter()
        .filter(|&(_, made)| made)
        .fold(Self::default(), |all, (threat, _)| all | threat)
    }
}

impl BitOr for Threats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
