//! How much a search may do, and how much it has done.

use std::time::{Duration, Instant};

use super::team::Team;

/// Counts nodes, and says when they or the time have run out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    /// When the search began, and how long an ordinary position should take it.
    pace: Option<(Instant, Duration)>,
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
        Self { deadline: None, pace: None, max_nodes, nodes: 0 }
    }

    /// Stops the search after `max_nodes` too, which repeats exactly.
    pub(crate) fn at_most(self, max_nodes: u64) -> Self {
        Self { max_nodes, ..self }
    }

    /// Where time that is saved can be spent on a later move: takes about the `usual` time, less
    /// once the search has made up its mind, and more while it has not.
    pub(crate) fn paced(self, usual: Option<Duration>) -> Self {
        Self { pace: usual.map(|usual| (Instant::now(), usual)), ..self }
    }

    /// The size of table that the search can use: about eight bytes for each node that it may visit.
    pub(crate) fn table_bytes(&self) -> usize {
        const NODES_PER_MILLISECOND: u128 = 1 << 10;
        const MAX_NODES: u128 = 16 << 20;
        let time = self.deadline.map_or(Duration::MAX, |end| end.duration_since(Instant::now()));
        let nodes = (time.as_millis() * NODES_PER_MILLISECOND).min(self.max_nodes.into());
        8 * (nodes.clamp(NODES_PER_MILLISECOND, MAX_NODES) as usize).next_power_of_two()
    }

    /// Whether only time limits the search, so that it would not repeat exactly anyway.
    pub(super) fn is_only_time(&self) -> bool {
        self.max_nodes == u64::MAX
    }

    /// Whether a paced search with this much `doubt` should stop rather than go a step deeper.
    pub(super) fn is_enough(&self, doubt: f32) -> bool {
        /// The share of the usual time that a search with no doubt takes.
        const WHEN_SURE: f32 = 0.17;
        /// The further share for each unit of doubt. With the depth under way, it averages out at 1.
        const PER_DOUBT: f32 = 0.42;
        let share = WHEN_SURE + PER_DOUBT * doubt;
        self.pace.is_some_and(|(start, usual)| start.elapsed() >= usual.mul_f32(share))
    }

    /// Counts a node, and now and then looks at the clock and at whether the `team` is done.
    pub(super) fn count_node(&mut self, team: &Team) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::NODES_PER_LOOK_AT_CLOCK)
            && self.deadline.is_some_and(|end| team.is_over() || Instant::now() >= end)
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
