//! Where the search spends its effort: what each move costs in depth, and what is left out.
//!
//! The numbers come from self-play matches.

use super::cross::Threats;
use super::score::{DECISIVE, Score, is_forced};

/// How much further to search, in fractions of a [`PLY`].
pub(super) type Depth = i32;

/// The depth that most moves use up. A forced block uses none.
pub(super) const PLY: Depth = 16;
/// The depth that a four uses up.
const FOUR_COST: Depth = 12;
/// The depth that a defence to a three uses up. There are few, so attacks are followed far.
const DEFENCE_COST: Depth = 3;
/// How far past the horizon a three is still answered, before the board is judged as it stands.
const OVERTIME: Depth = 60;

/// A position this far above beta is trusted to stay there...
const LEAD: Score = 36;
/// ...with this much more for each ply left, and a point for the square of the plies.
const LEAD_PER_PLY: Score = 31;
/// The 16ths of such a lead that are left out of its score.
const UNCLAIMED_LEAD: Score = 10;
/// A position this far below alpha gets only a search for fours...
const LAG: Score = 200;
/// ...with this much more for each ply left.
const LAG_PER_PLY: Score = 100;

/// The moves that are tried at the horizon...
const QUOTA: i32 = 1;
/// ...and how many more for each ply left.
const QUOTA_PER_PLY: i32 = 3;
/// How many more are tried while all so far have lost.
const QUOTA_WHEN_LOST: i32 = 6;
/// From this depth on every move is tried before a position is given up, so that losses are sure.
const THOROUGH_DEPTH: Depth = 64;
/// A move whose reduction exceeds the depth left by this much is not tried.
const HOPELESS_REDUCTION: Depth = 22;

/// A late move is reduced by `2 * log2(its place in the order)` times this many 16ths...
const LATE: Depth = 14;
/// ...and times this many more for each step of `2 * log2(plies left)`.
const LATE_AND_DEEP: Depth = 7;
/// The reduction for each 64 of appeal that a move has less than the first.
const UNAPPEALING: Depth = 32;
/// The reduction for each 256 points that the position is short of alpha, within these limits.
const BEHIND: Depth = 22;
const BEHIND_LIMITS: (Score, Score) = (-200, 400);
/// The reduction for a four that only puts off a defence.
const STALLING: Depth = 30;
/// How much less a move is reduced on the line that is expected to be played.
const MAIN_LINE: Depth = 18;
/// Beyond this depth, a position that is not in the table is searched a ply less.
const UNFAMILIAR_DEPTH: Depth = 4 * PLY;
/// Below this depth a move is searched too quickly to be worth telling other threads about.
const SHARED_DEPTH: Depth = 2 * PLY;

/// A position in the search: what is asked about it, and how far the answer has come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) depth: Depth,
    pub(super) alpha: Score,
    pub(super) beta: Score,
    /// Whether the other side is about to fork.
    pub(super) threatened: bool,
    /// The number of moves tried so far.
    pub(super) tried: i32,
    /// The best of their scores.
    pub(super) score: Score,
}

impl Node {
    /// Whether an exact score is wanted, rather than a yes or no.
    pub(super) fn is_main_line(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Whether threads should share out the moves that are left. The first is searched by all.
    pub(super) fn is_worth_sharing(&self) -> bool {
        self.tried > 0 && self.depth >= SHARED_DEPTH
    }

    /// Whether [`Self::is_leaf`] is worth asking, which takes the network.
    pub(super) fn may_be_leaf(&self) -> bool {
        match self.threatened {
            true => self.depth <= -OVERTIME,
            false => self.depth <= 0 || !self.is_main_line() && !is_forced(self.alpha),
        }
    }

    /// Whether a position with this `static_score` can be judged without trying its quiet moves.
    pub(super) fn is_leaf(&self, static_score: Score) -> bool {
        let lead = LEAD + LEAD_PER_PLY * self.depth / PLY + self.depth.pow(2) / PLY.pow(2);
        let lag = LAG + LAG_PER_PLY * self.depth / PLY;
        self.depth <= 0 || static_score - lead >= self.beta || static_score + lag <= self.alpha
    }

    /// The score of a leaf. If it is one only for its lead, a search might have found less, so
    /// it claims only part of that lead.
    pub(super) fn leaf_score(&self, static_score: Score) -> Score {
        let is_cut_short = self.depth > 0 && self.beta > -DECISIVE;
        let lead = if is_cut_short { (static_score - self.beta).max(0) } else { 0 };
        static_score - lead * UNCLAIMED_LEAD / 16
    }

    /// The node as it is searched if the table has never seen it: shallower, since its moves are
    /// poorly ordered. If it matters, the search returns to it with a move to try first.
    pub(super) fn unfamiliar(self) -> Self {
        if self.depth > UNFAMILIAR_DEPTH { Self { depth: self.depth - PLY, ..self } } else { self }
    }

    /// The depth left after a move that makes `made`.
    pub(super) fn depth_after(&self, made: Threats) -> Depth {
        if made.has(Threats::FOUR) {
            self.depth - FOUR_COST
        } else if self.threatened {
            self.depth - DEFENCE_COST
        } else {
            self.depth - PLY
        }
    }

    /// The depth to spare on the next move, which makes `made` and has `gap` less appeal than
    /// the first, in a position of this `static_score`.
    pub(super) fn reduction(&self, made: Threats, gap: i32, static_score: Score) -> Depth {
        let twice_log = |number: i32| number.max(1).pow(2).ilog2() as i32;
        let late = twice_log(self.tried + 1) * (LATE + LATE_AND_DEEP * twice_log(self.depth / PLY));
        let stalling = if self.threatened && made.has(Threats::FOUR) { STALLING } else { 0 };
        let main_line = if self.is_main_line() { MAIN_LINE } else { 0 };
        let lag = (self.alpha - static_score).clamp(BEHIND_LIMITS.0, BEHIND_LIMITS.1);
        let behind = if self.tried == 0 || is_forced(self.alpha) { 0 } else { lag * BEHIND / 256 };
        (late / 16 + gap * UNAPPEALING / 64 + behind + stalling - main_line).max(0)
    }

    /// Whether the next move, which would get `reduction`, is not worth trying.
    pub(super) fn skips(&self, reduction: Depth) -> bool {
        let depth = self.depth.max(0);
        let quota = QUOTA + QUOTA_PER_PLY * depth / PLY;
        if self.score > -DECISIVE {
            self.tried >= quota || reduction > depth + HOPELESS_REDUCTION
        } else {
            !self.threatened && depth < THOROUGH_DEPTH && self.tried >= quota + QUOTA_WHEN_LOST
        }
    }
}
