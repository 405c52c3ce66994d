//! What the search remembers of the positions that it has seen.

use super::grid::Point;
use super::score::{DECISIVE, Score, is_forced, postponed};
use super::selectivity::{Depth, Node};
use super::shape_board::ShapeBoard;

/// A transposition table. The default has no room, and remembers nothing.
#[derive(Debug, Default)]
pub(crate) struct Table {
    slots: Vec<Slot>,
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    AtMost,
    AtLeast,
    Exactly,
}

/// A [`SearchResult`] in 12 bytes, with forced results counted from its own position.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    check: u32,
    best: u16,
    score: i16,
    depth: i16,
    bound: Bound,
}

impl Table {
    /// Grows to about `bytes`, forgetting everything, unless it has half that room already.
    pub(crate) fn reserve(&mut self, bytes: usize) {
        let slots = bytes / size_of::<Slot>();
        if slots / 2 > self.slots.len() {
            // The old slots go first, so that both are never held at once.
            self.slots = Vec::new();
            self.slots = vec![Slot::default(); slots];
        }
    }

    pub(super) fn get(&self, board: &ShapeBoard) -> Option<SearchResult> {
        let (index, check) = self.locate(board);
        let slot = self.slots.get(index).filter(|slot| slot.check == check)?;
        Some(SearchResult {
            best: Some(slot.best.into()).filter(|&point| board.is_empty(point)),
            score: postponed(slot.score.into(), board.ply() as i32),
            bound: slot.bound,
            depth: slot.depth.into(),
        })
    }

    pub(super) fn put(&mut self, board: &ShapeBoard, entry: SearchResult) {
        let (index, check) = self.locate(board);
        if let Some(slot) = self.slots.get_mut(index) {
            *slot = Slot {
                check,
                best: entry.best.map_or(u16::MAX, |point| point as u16),
                score: postponed(entry.score, -(board.ply() as i32)) as i16,
                depth: entry.depth as i16,
                bound: entry.bound,
            };
        }
    }

    /// The hash's high half picks the slot, and its low half tells positions there apart.
    fn locate(&self, board: &ShapeBoard) -> (usize, u32) {
        let hash = board.hash();
        ((((hash >> 32) * self.slots.len() as u64) >> 32) as usize, hash as u32 | 1)
    }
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
