//! How much a search may do, and how much it has done.

use std::time::{Duration, Instant};

/// Counts nodes, and says when they or the time have run out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    max_nodes: u64,
    nodes: u64,
}

impl Budget {
    /// Often enough for the slow nodes of a long K, and too seldom to cost anything.
    const NODES_PER_LOOK_AT_CLOCK: u64 = 32;

    /// Allows a search to run until `deadline`.
    pub(crate) fn until(deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..Self::of_nodes(u64::MAX) }
    }

    /// Allows a search `max_nodes`, however long they take.
    pub(crate) fn of_nodes(max_nodes: u64) -> Self {
        Self { deadline: None, max_nodes, nodes: 0 }
    }

    /// Stops the search after `max_nodes` too, which repeats exactly.
    pub(crate) fn at_most(self, max_nodes: u64) -> Self {
        Self { max_nodes, ..self }
    }

    /// The size of table that the search can use: about two bytes for each node that it may visit.
    pub(crate) fn table_bytes(&self) -> usize {
        const NODES_PER_MILLISECOND: u128 = 4 << 10;
        const MAX_NODES: u128 = 64 << 20;
        let time = self.deadline.map_or(Duration::MAX, |end| end.duration_since(Instant::now()));
        let nodes = (time.as_millis() * NODES_PER_MILLISECOND).min(self.max_nodes.into());
        2 * (nodes.clamp(NODES_PER_MILLISECOND, MAX_NODES) as usize).next_power_of_two()
    }

    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::NODES_PER_LOOK_AT_CLOCK)
            && self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            self.max_nodes = 0;
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn is_spent(&self) -> bool {
        self.nodes >= self.max_nodes
    }
}
