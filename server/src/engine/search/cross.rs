//! The four shapes that meet in a cell, and what they amount to.

use std::ops::BitOr;
use std::sync::LazyLock;

use super::shape::Shape;
use super::weights;

/// One side's shapes through a cell, four bits for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cross(u16);

impl Cross {
    pub(super) fn with(self, direction: usize, shape: Shape) -> Self {
        Self(self.0 & !(0xF << (4 * direction)) | (shape as u16) << (4 * direction))
    }

    pub(super) fn shape(self, direction: usize) -> Shape {
        let index = usize::from(self.0 >> (4 * direction) & 0xF);
        Shape::ALL.get(index).copied().unwrap_or(Shape::Dead)
    }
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

/// A [`Cross`]'s threats and weights. Each pair is for its owner to move, then for it to wait.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CrossValue {
    pub(super) threats: Threats,
    /// What the cell adds to its owner's score while it stays empty.
    pub(super) worth: [i16; 2],
    /// How much the cross draws the side to move to play there.
    pub(super) appeal: [i16; 2],
}

impl CrossValue {
    fn of(cross: Cross) -> Self {
        let mut shapes = [0, 1, 2, 3].map(|direction| cross.shape(direction));
        shapes.sort_unstable();
        Self {
            threats: Threats::of(shapes[3], shapes[2]),
            worth: weights::WORTH.each_ref().map(|weights| weights.weigh(shapes)),
            appeal: weights::APPEAL.each_ref().map(|weights| weights.weigh(shapes)),
        }
    }
}

/// The value of every cross.
#[derive(Clone, Copy, Debug)]
pub(super) struct CrossValues(&'static [CrossValue]);

impl CrossValues {
    /// The one table, built on first use.
    pub(super) fn shared() -> Self {
        static VALUES: LazyLock<Vec<CrossValue>> =
            LazyLock::new(|| (0..=u16::MAX).map(Cross).map(CrossValue::of).collect());
        Self(&VALUES)
    }

    pub(super) fn get(self, cross: Cross) -> CrossValue {
        // Naming the length leaves one bounds check for a whole loop of look-ups.
        self.0[..1 << 16][usize::from(cross.0)]
    }
}
