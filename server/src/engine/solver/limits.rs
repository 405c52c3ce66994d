//! How much a question may cost.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::progress::Progress;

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
    pub(super) threads: NonZeroUsize,
    pub(super) progress: Option<&'static Progress>,
}

impl Default for Limits {
    /// 60 seconds and 1 GiB on one thread, with any number of nodes.
    fn default() -> Self {
        Self {
            time: Duration::from_secs(60),
            memory: 1 << 30,
            nodes: u64::MAX,
            threads: NonZeroUsize::MIN,
            progress: None,
        }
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

    /// Stops after visiting this many positions, which on one thread repeats exactly.
    #[must_use]
    pub const fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Searches on up to this many threads. That changes no result, but which of several good
    /// moves is found may then differ from run to run.
    #[must_use]
    pub const fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Reports to `progress`, and stops when told to there.
    #[doc(hidden)]
    #[must_use]
    pub const fn watched(self, progress: &'static Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }
}

/// A limit ran out. Nothing is concluded from it, and nothing stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spent;

/// How often the clock is read. Most nodes take a microsecond, but some take a millisecond.
const NODES_PER_LOOK: u64 = 4;
/// How many nodes are added to the [`Progress`] at a time, which every thread writes to.
const NODES_PER_REPORT: u64 = 256;

/// What is left of the [`Limits`] on time and nodes.
#[derive(Debug)]
pub(super) struct Budget {
    deadline: Option<Instant>,
    nodes: u64,
    most_nodes: u64,
    /// The node at which the clock is read next.
    next_look: u64,
    pub(super) progress: Option<&'static Progress>,
}

impl Budget {
    /// Starts the clock. The last 64th of the time is kept for giving the table's memory back.
    pub(super) fn start(limits: Limits) -> Self {
        let deadline = Instant::now().checked_add(limits.time - limits.time / 64);
        Self {
            deadline,
            nodes: 0,
            most_nodes: limits.nodes,
            next_look: 0,
            progress: limits.progress,
        }
    }

    /// The budget of one of `threads` threads, which have up to `nodes` nodes between them. What
    /// it spends is not counted here.
    pub(super) fn share(&self, nodes: u64, threads: u64) -> Self {
        let most_nodes = nodes.min(self.most_nodes.saturating_sub(self.nodes)) / threads;
        Self { nodes: 0, most_nodes, next_look: NODES_PER_LOOK, ..*self }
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
        if self.nodes.is_multiple_of(NODES_PER_REPORT)
            && let Some(progress) = self.progress
        {
            progress.nodes.fetch_add(NODES_PER_REPORT, Relaxed);
        }
    }

    /// Counts what the [shares](Self::share) have spent.
    pub(super) fn count_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    #[inline]
    pub(super) fn is_spent(&mut self) -> bool {
        if self.nodes >= self.next_look {
            self.next_look = self.nodes + NODES_PER_LOOK;
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
                || self.progress.is_some_and(|progress| progress.stop.load(Relaxed))
            {
                self.cut_to(0);
            }
        }
        self.nodes >= self.most_nodes
    }
}
