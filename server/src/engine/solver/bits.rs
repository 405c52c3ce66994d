//! Sets of small numbers, which stand for cells or for lines.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

/// A set of numbers below `64 * N`. Number `i` is bit `i % 64` of word `i / 64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub(super) const NONE: Self = Self([0; N]);

    #[inline]
    pub(super) fn only(index: usize) -> Self {
        Self::NONE.with(index)
    }

    /// Every number below `end`.
    #[inline]
    pub(super) fn below(end: usize) -> Self {
        let ones = |count: usize| if count < 64 { (1 << count) - 1 } else { u64::MAX };
        Self(std::array::from_fn(|word| ones(end.saturating_sub(64 * word))))
    }

    #[inline]
    pub(super) fn with(mut self, index: usize) -> Self {
        self.insert(index);
        self
    }

    #[inline]
    pub(super) fn without(mut self, index: usize) -> Self {
        self.remove(index);
        self
    }

    #[inline]
    pub(super) fn insert(&mut self, index: usize) {
        self.0[Self::word(index)] |= 1 << (index % 64);
    }

    #[inline]
    pub(super) fn remove(&mut self, index: usize) {
        self.0[Self::word(index)] &= !(1 << (index % 64));
    }

    #[inline]
    pub(super) fn contains(&self, index: usize) -> bool {
        self.0[Self::word(index)] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are at least two members, which is quicker to tell than how many.
    #[inline]
    pub(super) fn has_two(&self) -> bool {
        let (mut any, mut two) = (false, false);
        for word in self.0 {
            two |= (word & word.wrapping_sub(1) != 0) | (any & (word != 0));
            any |= word != 0;
        }
        two
    }

    #[inline]
    pub(super) fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    /// Stirs the set into `hash`, whose high bits come out best mixed.
    #[inline]
    pub(super) fn stir(&self, hash: u64) -> u64 {
        /// 2^64 divided by the golden ratio.
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        self.0.iter().fold(hash, |hash, word| (hash.rotate_left(29) ^ word).wrapping_mul(ODD))
    }

    /// Spares a set of one word its bounds check.
    #[inline]
    fn word(index: usize) -> usize {
        if N == 1 { 0 } else { index / 64 }
    }

    #[inline]
    fn combine(mut self, other: Self, operator: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..N {
            self.0[word] = operator(self.0[word], other.0[word]);
        }
        self
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<const N: usize> BitXor for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }
}

impl<const N: usize> Sub for Bits<N> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl<const N: usize> BitAndAssign for Bits<N> {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> SubAssign for Bits<N> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(indexes: I) -> Self {
        let mut set = Self::NONE;
        for index in indexes {
            set.insert(index);
        }
        set
    }
}

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = usize;
    type IntoIter = Members<N>;

    #[inline]
    fn into_iter(self) -> Members<N> {
        Members { rest: self.0[0], word: 0, set: self }
    }
}

/// The members of a set, in ascending order.
pub(super) struct Members<const N: usize> {
    set: Bits<N>,
    word: usize,
    /// What is still to come of the current word.
    rest: u64,
}

impl<const N: usize> Iterator for Members<N> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.rest == 0 {
            if N == 1 {
                return None;
            }
            self.word += 1;
            self.rest = *self.set.0.get(self.word)?;
        }
        let bit = self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(self.word * 64 + bit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_work_across_words() {
        let set: Bits<3> = [191, 0, 63, 64].into_iter().collect();
        assert_eq!(set.into_iter().collect::<Vec<_>>(), [0, 63, 64, 191]);
        assert_eq!((set - Bits::only(0).with(63)).first(), Some(64));
        assert_eq!((set ^ Bits::only(64).with(65)).len(), 4);
        assert!((set & Bits::only(128)).is_empty());
        assert!(Bits::<3>::only(0).with(191).has_two() && Bits::<3>::only(64).with(65).has_two());
        assert!(!Bits::<3>::only(64).has_two() && !Bits::<3>::NONE.has_two());
    }
}
