//! A state whose moves are being searched.

use super::bits::Bits;
use super::graph::Graph;
use super::order::{self, Candidate};
use super::proof::{Costs, HIGHEST_COST, Proof};
use super::state::{PerSide, Side, State};
use super::table::Table;
use super::tactics::Parries;
use super::{dominance, exact, horizon, pairing, potential};

pub(super) struct Node<'a, const N: usize> {
    graph: &'a Graph<N>,
    state: &'a State<N>,
    parries: Parries<N>,
    /// The moves that may yet succeed, the most promising first.
    open: Vec<Candidate>,
    /// The moves that are proved to fail.
    failed: Vec<(usize, Proof<N>)>,
    /// The attacker's parries that lie in the zones of all its failed moves.
    unrefuted: Bits<N>,
    /// The union of those zones.
    zone: Bits<N>,
}

/// How a node stands.
pub(super) struct Standing {
    /// The mover's cost is that of its cheapest move, and the other side's the sum over all.
    pub(super) costs: Costs,
    /// Where the cheapest move is among the open ones.
    pub(super) index: usize,
    pub(super) cheapest: Candidate,
    /// What the next cheapest costs the mover.
    pub(super) runner_up: u32,
}

impl<'a, const N: usize> Node<'a, N> {
    /// Lists the moves worth trying in a quiet state, or else returns the zone of a defence that
    /// needs no search. Only a state that `is_new` can have one.
    #[inline(never)] // Keeps the ranking out of the frames of the recursion.
    pub(super) fn open(
        graph: &'a Graph<N>,
        state: &'a State<N>,
        is_new: bool,
    ) -> Result<Self, Bits<N>> {
        let potential = potential::of(graph, state);
        if is_new {
            // A pairing comes first, since its zone is the smaller.
            if pairing::is_worth_trying(state, potential)
                && let Some(zone) = pairing::find(graph, state)
            {
                return Err(zone);
            }
            if potential::is_too_low(graph, state, potential) || horizon::is_too_late(state) {
                return Err(state.empty);
            }
        }
        let parries = Parries::of(graph, state);
        let moves = match state.is_exact {
            true => exact::with_one_pass(graph, state, parries.moves),
            false => dominance::undominated(graph, state, parries.moves),
        };
        let open = order::rank(graph, state, potential, moves);
        let (unrefuted, zone) = (parries.moves, Bits::NONE);
        Ok(Self { graph, state, parries, open, failed: Vec::new(), unrefuted, zone })
    }

    /// `None` once every move has failed.
    #[inline]
    pub(super) fn standing(&self) -> Option<Standing> {
        let (mover, other) = (self.state.turn, self.state.turn.other());
        let (mut index, mut least, mut runner_up, mut sum) = (0, u32::MAX, u32::MAX, 0_u32);
        for (at, candidate) in self.open.iter().enumerate() {
            let cost = candidate.costs[mover];
            runner_up = runner_up.min(cost.max(least));
            if cost < least {
                (index, least) = (at, cost);
            }
            sum = sum.saturating_add(candidate.costs[other]);
        }
        let mut costs = PerSide([least; 2]);
        costs[other] = sum.min(HIGHEST_COST);
        Some(Standing { costs, index, cheapest: *self.open.get(index)?, runner_up })
    }

    /// Takes in what is known after the open move at `index`. If that move succeeds, returns the
    /// node's own proof.
    #[inline]
    pub(super) fn learn(&mut self, index: usize, proof: Proof<N>) -> Option<Proof<N>> {
        let cell = self.open[index].cell;
        match (self.state.turn, proof) {
            (_, Proof::Open(costs)) => self.open[index] = Candidate { cell, costs, tried: true },
            (Side::Attacker, Proof::Win) => return Some(Proof::Win),
            (Side::Defender, Proof::Safe(zone)) => return Some(Proof::Safe(zone.with(cell))),
            (Side::Defender, Proof::Win) => {
                self.open.remove(index);
                self.failed.push((cell, proof));
            }
            (Side::Attacker, Proof::Safe(_)) if self.state.is_exact => {
                self.open.remove(index);
                self.failed.push((cell, proof));
            }
            (Side::Attacker, Proof::Safe(zone)) => {
                self.zone |= zone;
                self.unrefuted &= zone;
                // The move just refuted goes too: its cell was taken, so it is outside the zone.
                self.open.retain(|candidate| zone.contains(candidate.cell));
                self.failed.push((cell, proof));
            }
        }
        None
    }

    /// The node's proof once every move has failed.
    pub(super) fn failure(&self) -> Proof<N> {
        match self.state.turn {
            Side::Defender => Proof::Win,
            Side::Attacker if self.state.is_exact => Proof::Safe(self.state.empty),
            Side::Attacker => {
                let zone = dominance::cover(self.graph, self.state, self.unrefuted, self.zone);
                Proof::Safe(self.parries.cover(self.graph, self.state, zone))
            }
        }
    }

    /// Stores what is known after each move, for [`Self::resume`]. The states go in just as the
    /// moves leave them, so that finding them again takes no simplifying.
    pub(super) fn suspend(&self, table: &mut Table<N>) {
        let tried = self.open.iter().filter(|candidate| candidate.tried);
        let open = tried.map(|candidate| (candidate.cell, Proof::Open(candidate.costs)));
        for (cell, proof) in open.chain(self.failed.iter().copied()) {
            table.put(&self.state.after(self.graph, cell), proof, 1);
        }
    }

    /// Learns what the table knows of the moves. They are first tried in their order, so the
    /// first that it lacks is the end.
    pub(super) fn resume(&mut self, table: &Table<N>) -> Option<Proof<N>> {
        let mut success = None;
        while success.is_none()
            && let Some(index) = self.open.iter().position(|candidate| !candidate.tried)
            && let Some(proof) = table.get(&self.state.after(self.graph, self.open[index].cell))
        {
            success = self.learn(index, proof);
        }
        self.failed.clear();
        success
    }
}
