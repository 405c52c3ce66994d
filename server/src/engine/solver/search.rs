//! Depth-first proof-number search.
//!
//! The side to move gets its way if one move gets it, and fails if all fail. So its
//! [cost](Costs) at a node is the least among the moves, and the other side's is their sum. The
//! search follows the cheapest move until it has become clearly dearer than the runner-up, and
//! then changes its mind. Costs only choose where to look: a [`Proof`] comes from the rules alone.
//!
//! A node keeps its moves' costs in its own frame while it is being searched, and each visit to a
//! move raises that move's cost or ends the node's turn. So the search gets on however little the
//! table retains.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::graph::Graph;
use super::limits::Budget;
use super::node::{Node, Standing};
use super::proof::{Costs, HIGHEST_COST, NO_CEILING, Proof};
use super::state::{PerSide, Side, State};
use super::symmetry::{self, Symmetry};
use super::table::Table;
use super::tactics::{self, Urgency};
use super::traffic::Traffic;
use super::{dominance, horizon};

/// How many times the runner-up's cost a move may reach before the attacker, or the defender,
/// turns to the runner-up. Each change of mind costs a way down the tree.
const PATIENCE: PerSide<f32> = PerSide([2.5, 1.1]);
/// The one-sided game is mostly a defence, for which every move of the attacker's must be refuted.
const ONE_SIDED_PATIENCE: PerSide<f32> = PerSide([8.0, 1.1]);
/// Bounds the stack. No proof on a board with more live cells than this goes so deep in practice.
const MOST_PLIES: usize = 128;
/// After a move that took this many nodes, a thread catches up with the others' work on the node.
const LONG_VISIT: u64 = 256;

/// One thread's run.
pub(super) struct Search<'a, const N: usize> {
    pub(super) graph: &'a Graph<N>,
    pub(super) symmetries: &'a [Symmetry],
    pub(super) table: &'a Table<N>,
    /// `None` if there is no other thread.
    pub(super) traffic: Option<&'a Traffic>,
    pub(super) budget: &'a mut Budget,
}

/// A thread whose stack has room for a search, which on a large board an ordinary one has not.
/// Only the pages that the search reaches take memory.
pub(super) fn thread<const N: usize>() -> thread::Builder {
    /// Several times what an unoptimised build keeps on the stack for each ply.
    const STATES_PER_PLY: usize = 64;
    let stack = (1 << 20) + MOST_PLIES * STATES_PER_PLY * size_of::<State<N>>();
    thread::Builder::new().stack_size(stack)
}

impl<const N: usize> Search<'_, N> {
    /// Works on `state` until it is proved, or the budget is spent, or another thread's run ends.
    pub(super) fn run(mut self, state: &State<N>) -> Proof<N> {
        self.visit(*state, PerSide([NO_CEILING; 2]), 0)
    }

    /// Searches until `state` is proved, or a side's cost reaches its ceiling, or the run stops.
    fn visit(&mut self, mut state: State<N>, ceilings: Costs, ply: usize) -> Proof<N> {
        let graph = self.graph;
        self.budget.count_node();
        let distant = horizon::drop_distant_lines(graph, &mut state);
        let proof = match tactics::urgency(graph, &state) {
            Urgency::Decided(proof) => proof,
            _ if ply >= MOST_PLIES => Proof::Open(PerSide([HIGHEST_COST; 2])),
            Urgency::Forced(block) => self
                .visit(state.after(graph, block), ceilings, ply + 1)
                .map_zone(|zone| tactics::zone_before_block(graph, &state, block, zone)),
            Urgency::Quiet => self.visit_quiet(state, ceilings, ply),
        };
        proof.map_zone(|zone| zone | distant)
    }

    /// Brings `state` to its simplest form, which is the one that the table knows.
    fn visit_quiet(&mut self, mut state: State<N>, ceilings: Costs, ply: usize) -> Proof<N> {
        let twins = dominance::remove_idle_cells(self.graph, &mut state);
        if let Some(cell) = dominance::free_threat(self.graph, &state) {
            let proof = self.visit(state.after(self.graph, cell), ceilings, ply + 1);
            return proof.map_zone(|zone| zone.with(cell) | twins);
        }
        let symmetry = symmetry::normalise(self.symmetries, &mut state);
        let proof = match self.table.get(&state) {
            Some(proof @ (Proof::Win | Proof::Safe(_))) => proof,
            Some(Proof::Open(costs)) if reaches(costs, ceilings) => Proof::Open(costs),
            known => {
                let before = self.budget.nodes();
                let proof = self.expand(&state, known.is_none(), ceilings, ply);
                self.table.put(&state, proof, self.budget.nodes() - before);
                proof
            }
        };
        proof.map_zone(|zone| symmetry.map_or(zone, |symmetry| symmetry.undo(zone)) | twins)
    }

    /// Searches the moves of a quiet state.
    fn expand(&mut self, state: &State<N>, is_new: bool, ceilings: Costs, ply: usize) -> Proof<N> {
        let mut node = match Node::open(self.graph, state, is_new) {
            Ok(node) => node,
            Err(zone) => return Proof::Safe(zone),
        };
        if !is_new && let Some(success) = node.load(self.table) {
            return success;
        }
        let junction = self.traffic.and_then(|traffic| traffic.junction(state));
        while let Some(standing) = node.standing(junction, ceilings) {
            if reaches(standing.costs, ceilings) || self.must_stop() {
                node.save(self.table);
                return Proof::Open(standing.costs);
            }
            let (cell, before) = (standing.cheapest.cell, self.budget.nodes());
            let below = ceilings_below(&standing, state, ceilings);
            junction.inspect(|junction| junction.enter(cell));
            let proof = self.visit(state.after(self.graph, cell), below, ply + 1);
            junction.inspect(|junction| junction.leave(cell));
            // A move that is cut short keeps its old costs, so that the next run returns to it.
            if matches!(proof, Proof::Open(_)) && self.must_stop() {
                continue;
            }
            if let Some(success) = node.learn(standing.index, proof) {
                return success;
            }
            if self.traffic.is_some()
                && self.budget.nodes() - before >= LONG_VISIT
                && let Some(proof) = self.catch_up(state, &mut node)
            {
                return proof;
            }
        }
        node.failure()
    }

    /// Trades what is known of the `node` of `state` with the other threads, which may prove it.
    fn catch_up(&self, state: &State<N>, node: &mut Node<N>) -> Option<Proof<N>> {
        node.save(self.table);
        let proved = self.table.get(state).filter(|proof| !matches!(proof, Proof::Open(_)));
        proved.or_else(|| node.load(self.table))
    }

    /// Once true, this stays so.
    fn must_stop(&mut self) -> bool {
        self.budget.is_spent() || self.traffic.is_some_and(|traffic| traffic.is_over.load(Relaxed))
    }
}

/// The ceilings for the cheapest move: it is left when the runner-up looks clearly better, or
/// when its costs would take the node to its own `ceilings`.
fn ceilings_below<const N: usize>(standing: &Standing, state: &State<N>, ceilings: Costs) -> Costs {
    let mover = state.turn;
    let patience = if state.is_one_sided() { ONE_SIDED_PATIENCE } else { PATIENCE };
    let patience = (standing.runner_up as f32 * patience[mover]) as u32;
    let (mut below, other) = (ceilings, mover.other());
    below[mover] = ceilings[mover].min(patience.saturating_add(1));
    if ceilings[other] != NO_CEILING {
        below[other] -= standing.costs[other] - standing.cheapest.costs[other];
    }
    below
}

fn reaches(costs: Costs, ceilings: Costs) -> bool {
    [Side::Attacker, Side::Defender].into_iter().any(|side| costs[side] >= ceilings[side])
}
