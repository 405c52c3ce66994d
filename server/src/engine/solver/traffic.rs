//! Where the threads of a [team](super::team) are at work.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::state::{Side, State};
use super::table;

/// Enough that the states on the threads' paths seldom share a junction, which only costs time.
const JUNCTIONS: usize = 4096;

/// What the threads of one run tell each other, apart from their results.
pub(super) struct Traffic {
    junctions: Vec<Junction>,
    /// Set by the first thread whose run ends, which ends that of the others.
    pub(super) is_over: AtomicBool,
}

/// The moves that are being searched from one state, each as the bit of its cell modulo 64.
#[derive(Default)]
pub(super) struct Junction(AtomicU64);

impl Traffic {
    pub(super) fn new() -> Self {
        let junctions = (0..JUNCTIONS).map(|_| Junction::default()).collect();
        Self { junctions, is_over: AtomicBool::new(false) }
    }

    /// Where threads part ways in `state`, if they do. They part where every move will probably
    /// have to be searched: the one-sided game is expected to be a defence, and a game that goes
    /// on from there a win.
    pub(super) fn junction<const N: usize>(&self, state: &State<N>) -> Option<&Junction> {
        let loser = if state.is_one_sided() { Side::Attacker } else { Side::Defender };
        (state.turn == loser)
            .then(|| &self.junctions[(table::hash(state) >> 32) as usize % JUNCTIONS])
    }
}

impl Junction {
    pub(super) fn is_busy(&self, cell: usize) -> bool {
        self.0.load(Relaxed) >> (cell % 64) & 1 == 1
    }

    pub(super) fn enter(&self, cell: usize) {
        self.0.fetch_or(1 << (cell % 64), Relaxed);
    }

    pub(super) fn leave(&self, cell: usize) {
        self.0.fetch_and(!(1 << (cell % 64)), Relaxed);
    }
}
