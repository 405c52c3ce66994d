//! Threats and forks: what is decided, or forced, within two moves.
//!
//! A *threat* is a cell that completes a line. A *fork* is a cell that makes two different threats.
//! In order of urgency, the side to move
//!
//! 1. wins if it has a threat;
//! 2. loses if the other side has two, since it can block only one;
//! 3. must block if the other side has one;
//! 4. wins if it has a fork, by rule 2;
//! 5. facing forks, must spoil them all or make a threat, or else loses by rule 4.

use super::bits::Bits;
use super::graph::Graph;
use super::proof::Proof;
use super::state::{Side, State};
use super::zone::keep_distance;

/// What rules 1 to 4 say of a state.
pub(super) enum Urgency<const N: usize> {
    Decided(Proof<N>),
    /// Every move but this block loses at once.
    Forced(usize),
    Quiet,
}

#[inline]
pub(super) fn urgency<const N: usize>(graph: &Graph<N>, state: &State<N>) -> Urgency<N> {
    if state.lines[Side::Attacker].is_empty() {
        return Urgency::Decided(Proof::Safe(Bits::NONE));
    }
    if state.short.is_empty() {
        return Urgency::Quiet;
    }
    // The winner needs `cells`, and the attacker must be `distance` moves from a line meanwhile.
    let won = |winner, cells, distance| {
        Urgency::Decided(match winner {
            Side::Attacker => Proof::Win,
            Side::Defender => Proof::Safe(keep_distance(graph, state, cells, distance)),
        })
    };
    let (own, other) = (Chances::of(graph, state, state.turn), state.turn.other());
    if let Some(cell) = own.threats.first() {
        return won(state.turn, Bits::only(cell), 1);
    }
    let threats = Chances::of(graph, state, other).threats;
    if let Some(cell) = threats.first() {
        let single = threats == Bits::only(cell);
        return if single { Urgency::Forced(cell) } else { won(other, threats, 2) };
    }
    for cell in own.crossings {
        let threats = threats_after(graph, state, state.turn, cell);
        if threats.len() >= 2 {
            return won(state.turn, threats.with(cell), 2);
        }
    }
    Urgency::Quiet
}

/// The zone of a node whose only move was `block`, from the zone after that move.
pub(super) fn zone_before_block<const N: usize>(
    graph: &Graph<N>,
    state: &State<N>,
    block: usize,
    zone: Bits<N>,
) -> Bits<N> {
    match state.turn {
        Side::Attacker => keep_distance(graph, state, zone.with(block), 2),
        Side::Defender => zone.with(block),
    }
}

/// What rule 5 leaves to the side to move in a quiet state.
pub(super) struct Parries<const N: usize> {
    pub(super) moves: Bits<N>,
    /// The cells of the forks that rule out the other moves.
    forks: Bits<N>,
}

impl<const N: usize> Parries<N> {
    #[inline]
    pub(super) fn of(graph: &Graph<N>, state: &State<N>) -> Self {
        let other = state.turn.other();
        let (mut moves, mut forks) = (state.empty, Bits::NONE);
        for cell in Chances::of(graph, state, other).crossings {
            let threats = threats_after(graph, state, other, cell);
            moves &= match threats.len() {
                0 | 1 => continue,
                2 => threats.with(cell),
                _ => Bits::only(cell),
            };
            forks |= threats.with(cell);
        }
        if !forks.is_empty() {
            moves |= Chances::of(graph, state, state.turn).forcing;
        }
        Self { moves, forks }
    }

    /// Widens the zone of the attacker's parries so that its other moves still lose: the forks
    /// must stand, and no further move may make a threat.
    pub(super) fn cover(&self, graph: &Graph<N>, state: &State<N>, zone: Bits<N>) -> Bits<N> {
        if self.forks.is_empty() { zone } else { keep_distance(graph, state, zone | self.forks, 3) }
    }
}

/// The cells on one side's short lines.
struct Chances<const N: usize> {
    threats: Bits<N>,
    /// The cells that would make a threat.
    forcing: Bits<N>,
    /// The cells that would make a threat on two lines: forks, unless it is the same threat.
    crossings: Bits<N>,
}

impl<const N: usize> Chances<N> {
    #[inline]
    fn of(graph: &Graph<N>, state: &State<N>, side: Side) -> Self {
        let mut chances = Self { threats: Bits::NONE, forcing: Bits::NONE, crossings: Bits::NONE };
        for line in state.short & state.lines[side] {
            if !Graph::<N>::TABLED {
                chances.add_cell_by_cell(graph, state, line);
                continue;
            }
            let needs = state.needs(graph, line);
            if !needs.has_two() {
                chances.threats |= needs;
            } else {
                chances.crossings |= chances.forcing & needs;
                chances.forcing |= needs;
            }
        }
        chances
    }

    /// On a large board, whole sets for each of many short lines would make one node outlast a
    /// time limit.
    fn add_cell_by_cell(&mut self, graph: &Graph<N>, state: &State<N>, line: usize) {
        let is_threat = graph.count_cells(line, &state.empty) < 2;
        graph.visit_cells(line, &state.empty, |cell| {
            match (is_threat, self.forcing.contains(cell)) {
                (true, _) => self.threats.insert(cell),
                (false, true) => self.crossings.insert(cell),
                (false, false) => self.forcing.insert(cell),
            }
        });
    }
}

/// The threats that `side` would make by taking `cell`.
#[inline]
fn threats_after<const N: usize>(
    graph: &Graph<N>,
    state: &State<N>,
    side: Side,
    cell: usize,
) -> Bits<N> {
    let lines = graph.lines_through(cell) & state.short & state.lines[side];
    lines.into_iter().fold(Bits::NONE, |cells, line| cells | state.needs(graph, line)).without(cell)
}
