//! One question on several threads.
//!
//! Every thread runs the whole [search](super::search) from the same state, and they share their
//! results through the table. Each marks the moves that it is searching as [busy](Traffic), and the
//! others turn to another move if there is a fair one. The marks only choose where to look, so the
//! number of threads changes no result.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::graph::Graph;
use super::limits::{Budget, Limits};
use super::proof::Proof;
use super::search::{self, Search};
use super::state::State;
use super::symmetry::Symmetry;
use super::table::Table;
use super::traffic::Traffic;

/// A run with fewer nodes than this for each thread is not worth starting a thread for.
const NODES_PER_THREAD: u64 = 512;
/// Thousands of threads could exhaust the system, and would only wait for the table's shards.
const MOST_THREADS: usize = 256;

/// The threads that search one position, and what they share from one run to the next.
pub(super) struct Team<'a, const N: usize> {
    graph: &'a Graph<N>,
    symmetries: &'a [Symmetry],
    table: Table<N>,
    threads: u64,
    pub(super) budget: Budget,
}

impl<'a, const N: usize> Team<'a, N> {
    pub(super) fn new(
        graph: &'a Graph<N>,
        symmetries: &'a [Symmetry],
        limits: Limits,
        budget: Budget,
    ) -> Self {
        let (table, threads) =
            (Table::new(limits.memory), limits.threads.get().min(MOST_THREADS) as u64);
        Self { graph, symmetries, table, threads, budget }
    }

    /// Works on `state` for about `nodes` nodes. A later run takes up where this one stopped.
    pub(super) fn run(&mut self, state: &State<N>, nodes: u64) -> Proof<N> {
        self.table.prepare_for(self.budget.nodes().saturating_add(nodes));
        let threads = self.threads.min(nodes / NODES_PER_THREAD).max(1);
        let traffic = (threads > 1).then(Traffic::new);
        let (graph, symmetries, table) = (self.graph, self.symmetries, &self.table);
        let work = || {
            let (traffic, budget) = (traffic.as_ref(), &mut self.budget.share(nodes, threads));
            let proof = Search { graph, symmetries, table, traffic, budget }.run(state);
            traffic.inspect(|traffic| traffic.is_over.store(true, Relaxed));
            (proof, budget.nodes())
        };
        let (proof, spent) = if threads > 1 { together(threads, work) } else { work() };
        self.budget.count_nodes(spent);
        proof
    }
}

/// Runs `work` on as many of `threads` threads as the system will start. Returns a proof if any
/// found one, and the nodes of them all.
fn together<const N: usize>(
    threads: u64,
    work: impl Fn() -> (Proof<N>, u64) + Sync,
) -> (Proof<N>, u64) {
    thread::scope(|scope| {
        let start = |_| search::thread::<N>().spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..threads).map_while(start).collect();
        helpers.into_iter().fold(work(), |(proof, nodes), helper| {
            let (found, more) = helper.join().unwrap_or_else(|panic| resume_unwind(panic));
            (if matches!(proof, Proof::Open(_)) { found } else { proof }, nodes + more)
        })
    })
}
