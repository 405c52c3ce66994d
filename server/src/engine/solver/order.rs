//! Which moves to try first, and what each is likely to cost. Only speed depends on this.
//!
//! A move is as promising as its cell is heavy. The figures below gave the fewest nodes over a mix
//! of drawn and won positions with K of 4 and 5.

use super::bits::Bits;
use super::graph::Graph;
use super::potential::{ONE, Weights};
use super::proof::Costs;
use super::state::{PerSide, Side, State};

/// How a side rates its moves.
struct Temper {
    /// What the defender's lines count for, in eighths of what the attacker's do.
    defence: u64,
    /// Succeeding by the heaviest move costs `2^(a + b * potential)`.
    success: (f32, f32),
    /// And so does refuting it.
    refutation: (f32, f32),
    /// How much dearer success gets as the moves get lighter.
    fussiness: f32,
    /// How much dearer it gets with each place down the list.
    queueing: f32,
}

const TEMPERS: PerSide<Temper> = PerSide([
    Temper {
        defence: 3,
        success: (8.0, 1.0),
        refutation: (8.6, 1.0),
        fussiness: 8.0,
        queueing: 0.0,
    },
    Temper {
        defence: 8,
        success: (8.0, 1.0),
        refutation: (5.0, -2.0),
        fussiness: 8.0,
        queueing: 0.5,
    },
]);
/// A higher potential means only a larger board.
const HIGHEST_POTENTIAL: f32 = 4.0;
/// Leaves room to add up the costs of many moves.
const DEAREST_GUESS: f32 = 1e7;

/// A move, and what it is thought to cost each side to get its way after it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) cell: usize,
    pub(super) costs: Costs,
    /// Whether `costs` come from a search, rather than from a guess.
    pub(super) tried: bool,
}

/// `moves`, the most promising first. `attack` holds the attacker's weights.
#[inline]
pub(super) fn rank<const N: usize>(
    graph: &Graph<N>,
    state: &State<N>,
    attack: &Weights<N>,
    moves: Bits<N>,
) -> Vec<Candidate> {
    let (mover, temper) = (state.turn, &TEMPERS[state.turn]);
    let defence = Weights::of(graph, state, Side::Defender);
    let weight = |cell| {
        8 * u64::from(attack.cell(cell)) + temper.defence * u64::from(defence.cell(cell)) + 1
    };
    // A weight and a cell sort faster as one number.
    let mut keys = Vec::with_capacity(moves.len());
    keys.extend(moves.into_iter().map(|cell| weight(cell) << 16 | u64::from(!(cell as u16))));
    keys.sort_unstable();

    let potential = (attack.total as f32 / ONE as f32).min(HIGHEST_POTENTIAL);
    let [success, refutation] =
        [temper.success, temper.refutation].map(|(a, b)| (a + b * potential).exp2());
    let heaviest = keys.last().map_or(1, |key| key >> 16) as f32;
    let candidate = |(&key, place): (&u64, u16)| {
        let lightness = (heaviest / (key >> 16) as f32).powi(2);
        let doubt = 1.0 + temper.fussiness * (lightness - 1.0) + temper.queueing * f32::from(place);
        let mut costs = PerSide([(refutation / lightness) as u32 + 1; 2]);
        costs[mover] = (success * doubt).min(DEAREST_GUESS) as u32 + 1;
        Candidate { cell: usize::from(!(key as u16)), costs, tried: false }
    };
    keys.iter().rev().zip(0..u16::MAX).map(candidate).collect()
}
