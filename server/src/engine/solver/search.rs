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

use super::graph::Graph;
use super::limits::Budget;
use super::node::{Node, Standing};
use super::proof::{Costs, HIGHEST_COST, NO_CEILING, Proof};
use super::state::{PerSide, Side, State};
use super::symmetry::{self, Symmetry};
use super::table::Table;
use super::tactics::{self, Urgency};
use super::{dominance, horizon};

/// How many times the runner-up's cost a move may reach before the attacker, or the defender,
/// turns to the runner-up. Each change of mind costs a way down the tree.
const PATIENCE: PerSide<f32> = PerSide([2.5, 1.1]);
/// Bounds the stack. No proof on a board with more live cells than this goes so deep in practice.
pub(super) const MOST_PLIES: usize = 128;

pub(super) struct Search<'a, const N: usize> {
    graph: &'a Graph<N>,
    symmetries: &'a [Symmetry],
    table: Table<N>,
    pub(super) budget: Budget,
    /// The node count at which the current run stops.
    pause: u64,
}

impl<'a, const N: usize> Search<'a, N> {
    pub(super) fn new(
        graph: &'a Graph<N>,
        symmetries: &'a [Symmetry],
        memory: usize,
        budget: Budget,
    ) -> Self {
        Self { graph, symmetries, table: Table::new(memory), budget, pause: 0 }
    }

    /// Works on `state` for about `nodes` nodes. A later run takes up where this one stopped.
    pub(super) fn run(&mut self, state: &State<N>, nodes: u64) -> Proof<N> {
        self.pause = self.budget.nodes().saturating_add(nodes);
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
        if !is_new && let Some(success) = node.resume(&self.table) {
            return success;
        }
        while let Some(standing) = node.standing() {
            if reaches(standing.costs, ceilings)
                || self.budget.nodes() >= self.pause
                || self.budget.is_spent()
            {
                node.suspend(&mut self.table);
                return Proof::Open(standing.costs);
            }
            let next = state.after(self.graph, standing.cheapest.cell);
            let proof = self.visit(next, ceilings_below(&standing, state.turn, ceilings), ply + 1);
            if let Some(success) = node.learn(standing.index, proof) {
                return success;
            }
        }
        node.failure()
    }
}

/// The ceilings for the cheapest move: it is left when the runner-up looks clearly better, or
/// when its costs would take the node to its own `ceilings`.
fn ceilings_below(standing: &Standing, mover: Side, ceilings: Costs) -> Costs {
    let patience = (standing.runner_up as f32 * PATIENCE[mover]) as u32;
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
