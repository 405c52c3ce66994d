//! What the search knows about a state.

use super::bits::Bits;
use super::state::PerSide;

/// For each side, a guess at the work needed to prove that it gets its way: the proof number and
/// the disproof number. They steer the search, and no answer depends on them.
pub(super) type Costs = PerSide<u32>;

/// A limit on a cost that is never reached.
pub(super) const NO_CEILING: u32 = u32::MAX;
pub(super) const HIGHEST_COST: u32 = NO_CEILING - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Proof<const N: usize> {
    /// The attacker can force a line.
    Win,
    /// The attacker cannot, even if given every empty cell outside this [zone](super::zone).
    Safe(Bits<N>),
    /// Neither is proved.
    Open(Costs),
}

impl<const N: usize> Proof<N> {
    #[inline]
    pub(super) fn map_zone(self, map: impl FnOnce(Bits<N>) -> Bits<N>) -> Self {
        match self {
            Self::Safe(zone) => Self::Safe(map(zone)),
            other => other,
        }
    }
}
