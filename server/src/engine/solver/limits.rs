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

/// What is left of the [`Limits`] on time and nodes.
#[derive(Debug)]
pub(super) struct Budget {
    started: Instant,
    limits: Limits,
    nodes: u64,
}

impl Budget {
    pub(super) fn start(limits: Limits) -> Self {
        Self { started: Instant::now(), limits, nodes: 0 }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Pays for one node.
    pub(super) fn visit(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.limits.nodes || self.started.elapsed() >= self.limits.time {
            return Err(Spent);
        }
        self.nodes += 1;
        Ok(())
    }
}
