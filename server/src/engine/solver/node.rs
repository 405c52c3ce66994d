//! A state whose moves are being searched.

use super::bits::Bits;
use super::graph::Graph;
use super::order::{self, Candidate};
use super::proof::{Costs, HIGHEST_COST, Proof};
use super::state::{PerSide, Side, State};
use super::table::Table;
use super::tactics::Parries;
use super::traffic::Junction;
use super::{dominance, exact, horizon, pairing, potential};

/// How many times dearer a move looks while another thread is searching it.
const BUSY_FACTOR: u32 = 16;

pub(super) struct Node<'a, const N: usize> {
    graph: &'a Graph<N>,
    state: &'a State<N>,
    parries: Parries<N>,
    /// The moves that may yet succeed, the most promising first.
    open: Vec<Candidate>,
    /// What has been learnt of the moves, and is not in the table yet.
    unsaved: Vec<(usize, Proof<N>)>,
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
    /// needs no search. Only a state that `is_new` can have one, but the one-sided game looks for a
    /// pairing each time, for its shortfall.
    #[inline(never)] // Keeps the ranking out of the frames of the recursion.
    pub(super) fn open(
        graph: &'a Graph<N>,
        state: &'a State<N>,
        is_new: bool,
    ) -> Result<Self, Bits<N>> {
        let potential = potential::of(graph, state);
        let mut shortfall = 0;
        // A pairing comes first, since its zone is the smaller.
        if (is_new || state.is_one_sided()) && pairing::is_worth_trying(state, potential) {
            match pairing::find(graph, state) {
                Ok(zone) => return Err(zone),
                Err(missed) => shortfall = missed,
            }
        }
        if is_new && (potential::is_too_low(graph, state, potential) || horizon::is_too_late(state))
        {
            return Err(state.empty);
        }
        let parries = Parries::of(graph, state);
        let moves = match state.is_exact {
            true => exact::with_one_pass(graph, state, parries.moves),
            false => dominance::undominated(graph, state, parries.moves),
        };
        let open = order::rank(graph, state, potential, shortfall, moves);
        let (unrefuted, zone) = (parries.moves, Bits::NONE);
        Ok(Self { graph, state, parries, open, unsaved: Vec::new(), unrefuted, zone })
    }

    /// `None` once every move has failed. A move that is busy at the `junction` looks dearer than
    /// it is, though never so dear as to reach the node's `ceilings`.
    #[inline]
    pub(super) fn standing(
        &self,
        junction: Option<&Junction>,
        ceilings: Costs,
    ) -> Option<Standing> {
        let (mover, other) = (self.state.turn, self.state.turn.other());
        let (mut index, mut lowest, mut runner_up) = (0, u32::MAX, u32::MAX);
        let (mut least, mut sum) = (u32::MAX, 0_u32);
        for (at, candidate) in self.open.iter().enumerate() {
            let mut cost = candidate.costs[mover];
            least = least.min(cost);
            sum = sum.saturating_add(candidate.costs[other]);
            if junction.is_some_and(|junction| junction.is_busy(candidate.cell)) {
                let dearer = cost.saturating_mul(BUSY_FACTOR);
                cost = cost.max(dearer.min(ceilings[mover].saturating_sub(1)));
            }
            runner_up = runner_up.min(cost.max(lowest));
            if cost < lowest {
                (index, lowest) = (at, cost);
            }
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
        self.unsaved.retain(|&(other, _)| other != cell);
        self.unsaved.push((cell, proof));
        self.apply(index, proof)
    }

    #[inline]
    fn apply(&mut self, index: usize, proof: Proof<N>) -> Option<Proof<N>> {
        let cell = self.open[index].cell;
        match (self.state.turn, proof) {
            (_, Proof::Open(costs)) => self.open[index] = Candidate { cell, costs, tried: true },
            (Side::Attacker, Proof::Win) => return Some(Proof::Win),
            (Side::Defender, Proof::Safe(zone)) => return Some(Proof::Safe(zone.with(cell))),
            (Side::Attacker, Proof::Safe(zone)) if !self.state.is_exact => {
                self.zone |= zone;
                self.unrefuted &= zone;
                // The move just refuted goes too: its cell was taken, so it is outside the zone.
                self.open.retain(|candidate| zone.contains(candidate.cell));
            }
            (Side::Attacker, Proof::Safe(_)) | (Side::Defender, Proof::Win) => {
                self.open.remove(index);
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

    /// Stores what was learnt of the moves since the last time, for [`Self::load`]. The states go in
    /// just as the moves leave them, so that finding them again takes no simplifying.
    pub(super) fn save(&mut self, table: &Table<N>) {
        for (cell, proof) in self.unsaved.drain(..) {
            table.put(&self.state.after(self.graph, cell), proof, 1);
        }
    }

    /// Learns what the table knows of the moves. They are first tried in their order, so the
    /// first untried one that it lacks is the end.
    pub(super) fn load(&mut self, table: &Table<N>) -> Option<Proof<N>> {
        let mut loaded = Bits::<N>::NONE;
        while let Some(index) = self.open.iter().position(|open| !loaded.contains(open.cell)) {
            let Candidate { cell, tried, .. } = self.open[index];
            loaded.insert(cell);
            match table.get(&self.state.after(self.graph, cell)) {
                Some(proof) => {
                    if let Some(success) = self.apply(index, proof) {
                        return Some(success);
                    }
                }
                None if tried => {}
                None => break,
            }
        }
        None
    }
}
