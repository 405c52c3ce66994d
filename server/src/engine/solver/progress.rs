//! A search as another thread sees it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError};

use ttt_protocol::board::{Cell, Mark};

/// How far the search for one position has come, and a way to stop it.
#[derive(Debug, Default)]
pub struct Progress {
    nodes: AtomicU64,
    is_stopped: AtomicBool,
    settled: Mutex<Settled>,
}

/// What is proved of a position whose search is not over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settled {
    /// A side that cannot force a win.
    pub cannot_win: Option<Mark>,
    /// Moves by which the side to move cannot force a win, in reading order.
    pub refuted: Vec<Cell>,
    /// How many moves still have no result, once the search has gone on to the moves.
    pub open_moves: Option<usize>,
}

impl Progress {
    /// Roughly how many positions have been visited.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// What was proved when the search last took stock.
    pub fn settled(&self) -> Settled {
        self.settled.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Ends the search as if its time had run out.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(super) fn update(&self, change: impl FnOnce(&mut Settled)) {
        change(&mut self.settled.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

/// Each is equal only to itself.
impl PartialEq for Progress {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Progress {}
