//! How much a question may cost.

use std::time::{Duration, Instant};

/// What the solver may spend on one position before it answers [`Unknown`](super::Verdict::Unknown).
///
/// ```
/// use std::time::Duration;
/// use ttt_server::engine::Limits;
///
/// let brief = Limits::default().time(Duration::from_millis(50)).memory(16 << 20);
/// assert_ne!(brief, Limits::default());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(super) time: Duration,
    pub(super) memory: usize,
    pub(super) nodes: u64,
}

impl Default for Limits {
    /// 60 seconds and 1 GiB, with any number of nodes.
    fn default() -> Self {
        Self { time: Duration::from_secs(60), memory: 1 << 30, nodes: u64::MAX }
    }
}

impl Limits {
    /// Stops after this much wall-clock time.
    #[must_use]
    pub const fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Keeps what the search remembers within this many bytes. Less memory costs time, and never
    /// changes a proved answer.
    #[must_use]
    pub const fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Stops after visiting this many positions, which unlike a time repeats exactly.
    #[must_use]
    pub const fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }
}

/// A limit ran out. Nothing is concluded from it, and nothing stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spent;

/// How often the clock is read. Most nodes take a microsecond, but some take a millisecond.
const NODES_PER_LOOK: u64 = 4;

/// What is left of the [`Limits`] on time and nodes.
#[derive(Debug)]
pub(super) struct Budget {
    deadline: Option<Instant>,
    nodes: u64,
    most_nodes: u64,
    /// The node at which the clock is read next.
    next_look: u64,
}

impl Budget {
    /// Starts the clock. The last 64th of the time is kept for giving the table's memory back.
    pub(super) fn start(limits: Limits) -> Self {
        let deadline = Instant::now().checked_add(limits.time - limits.time / 64);
        Self { deadline, nodes: 0, most_nodes: limits.nodes, next_look: 0 }
    }

    /// Allows at most this many more nodes.
    pub(super) fn cut_to(&mut self, nodes: u64) {
        self.most_nodes = self.most_nodes.min(self.nodes.saturating_add(nodes));
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline]
    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
    }

    #[inline]
    pub(super) fn is_spent(&mut self) -> bool {
        if self.nodes >= self.next_look {
            self.next_look = self.nodes + NODES_PER_LOOK;
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                self.cut_to(0);
            }
        }
        self.nodes >= self.most_nodes
    }
}
