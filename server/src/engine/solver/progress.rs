//! A search as another thread sees it.

use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use ttt_protocol::board::{Cell, Mark};

/// How far the search for one position has come, and a way to stop it.
#[derive(Debug, Default)]
pub struct Progress {
    /// Roughly how many positions have been visited.
    pub nodes: AtomicU64,
    /// Setting this ends the search as if its time had run out.
    pub stop: Arc<AtomicBool>,
    /// What was proved when the search last took stock.
    pub settled: Mutex<Settled>,
}

/// What is proved of a position whose verdict is still open.
#[derive(Clone, Debug, Default)]
pub struct Settled {
    /// A side that cannot force a win.
    pub cannot_win: Option<Mark>,
    /// Moves by which the side to move cannot force a win, in reading order.
    pub refuted: Vec<Cell>,
}

/// Each is equal only to itself.
impl PartialEq for Progress {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Progress {}
