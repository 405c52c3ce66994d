//! What the search remembers of the positions that it has seen.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::grid::Point;
use super::score::{DECISIVE, Score, is_forced, postponed};
use super::selectivity::{Depth, Node};
use super::shape_board::ShapeBoard;

/// More positions are judged than are searched.
const SCORES_PER_SLOT: usize = 2;

/// A transposition table, which threads can share. The default has no room, and remembers nothing.
#[derive(Debug, Default)]
pub(crate) struct Table {
    slots: Vec<Slot>,
    /// What the network made of a position: most of its hash, and the score in the low 16 bits.
    static_scores: Vec<AtomicU64>,
}

/// The result of searching one position.
#[derive(Clone, Copy, Debug)]
pub(super) struct SearchResult {
    pub(super) best: Option<Point>,
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
}

/// How the true score relates to a result's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost,
    AtLeast,
    Exactly,
}

/// A [`SearchResult`] in 12 bytes, with forced results counted from its own position.
///
/// The words are the check, the score with the move, and the depth with the bound. The check has
/// the other two mixed in, so a slot that two threads wrote at once matches no position.
type Slot = [AtomicU32; 3];

impl Table {
    /// Grows to about `bytes`, forgetting everything, unless it has half that room already.
    pub(crate) fn reserve(&mut self, bytes: usize) {
        let slots = bytes / (size_of::<Slot>() + SCORES_PER_SLOT * size_of::<u64>());
        if slots / 2 > self.slots.len() {
            // The old table goes first, so that both are never held at once.
            *self = Self::default();
            self.slots.resize_with(slots, Default::default);
            self.static_scores.resize_with(SCORES_PER_SLOT * slots, Default::default);
        }
    }

    /// The static score of the position with this `hash`, from `judge` unless it is remembered.
    pub(super) fn static_score(&self, hash: u64, judge: impl FnOnce() -> Score) -> Score {
        let Some(word) = self.static_scores.get(place(hash, self.static_scores.len())) else {
            return judge();
        };
        let known = word.load(Relaxed);
        if known >> 16 == hash << 16 >> 16 {
            return (known as i16).into();
        }
        let score = judge();
        word.store(hash << 16 | u64::from(score as u16), Relaxed);
        score
    }

    pub(super) fn get(&self, board: &ShapeBoard) -> Option<SearchResult> {
        let (index, check) = self.locate(board);
        let [mixed, found, effort] = self.slots.get(index)?.each_ref().map(|it| it.load(Relaxed));
        (mixed ^ found ^ effort == check).then(|| SearchResult {
            best: Some((found as u16).into()).filter(|&point| board.is_empty(point)),
            score: postponed(found.cast_signed() >> 16, board.ply() as i32),
            bound: match effort & 3 {
                0 => Bound::AtMost,
                1 => Bound::AtLeast,
                _ => Bound::Exactly,
            },
            depth: effort.cast_signed() >> 2,
        })
    }

    pub(super) fn put(&self, board: &ShapeBoard, entry: SearchResult) {
        let (index, check) = self.locate(board);
        let score = postponed(entry.score, -(board.ply() as i32)).cast_unsigned();
        let found = score << 16 | entry.best.map_or(u16::MAX.into(), |point| point as u32);
        let effort = entry.depth.cast_unsigned() << 2 | entry.bound as u32;
        let words = [check ^ found ^ effort, found, effort];
        for (word, value) in self.slots.get(index).into_iter().flatten().zip(words) {
            word.store(value, Relaxed);
        }
    }

    /// The position's slot, and the check that tells it from others there.
    fn locate(&self, board: &ShapeBoard) -> (usize, u32) {
        let hash = board.hash();
        (place(hash, self.slots.len()), hash as u32 | 1)
    }
}

/// One of so many `places`, by the high half of `hash`.
fn place(hash: u64, places: usize) -> usize {
    (((hash >> 32) * places as u64) >> 32) as usize
}

impl SearchResult {
    /// Whether the score answers what `node` asks. A forced result does so from any depth.
    pub(super) fn settles(self, node: &Node) -> bool {
        let deep_enough = self.depth >= node.depth && !node.is_main_line();
        match self.bound {
            Bound::AtMost => self.score <= node.alpha && (deep_enough || self.score < -DECISIVE),
            Bound::AtLeast => self.score >= node.beta && (deep_enough || self.score > DECISIVE),
            Bound::Exactly => deep_enough || is_forced(self.score),
        }
    }
}
