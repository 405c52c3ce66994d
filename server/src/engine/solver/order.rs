//! Which moves to try first, and what each is likely to cost. Only speed depends on this.
//!
//! A move is as promising as the lines through it are near to completion. The figures below gave
//! the fewest nodes over a mix of drawn and won positions with K from 4 to 6.

use super::bits::Bits;
use super::graph::Graph;
use super::potential::ONE;
use super::proof::Costs;
use super::state::{PerSide, Side, State};

/// How a side rates its moves.
struct OrderWeights {
    /// What a line of the attacker's and one of the defender's count for.
    lines: PerSide<u64>,
    /// How many times each mark on a line doubles that.
    steepness: usize,
    /// What it costs to succeed by the most promising move.
    success: Guess,
    /// What it costs to refute that move.
    refutation: Guess,
    /// A move with 1/n of that promise is n to this power times cheaper to refute.
    falloff: i32,
    /// How much dearer success gets as the promise falls.
    gap_cost: f32,
    /// How much dearer it gets with each place down the list.
    place_cost: f32,
}

/// `Guess(a, b, c)` is a cost of `2^(a + b * potential + c * shortfall)`, with the shortfall of
/// the [pairing](super::pairing::find).
#[derive(Clone, Copy)]
struct Guess(f32, f32, f32);

/// Up to this [potential](super::potential) a game is close, and beyond it the attacker has room.
const CLOSE_POTENTIAL: f32 = 4.0;

/// The attacker's and the defender's weights in a close game.
#[rustfmt::skip]
const CLOSE: PerSide<OrderWeights> = PerSide([
    OrderWeights { lines: PerSide([8, 3]), steepness: 1, success: Guess(8.0, 2.0, 0.0), refutation: Guess(8.6, 1.0, 0.0), falloff: 2, gap_cost: 8.0, place_cost: 0.0 },
    OrderWeights { lines: PerSide([8, 8]), steepness: 1, success: Guess(8.0, 1.0, 0.0), refutation: Guess(5.0, 0.0, 0.0), falloff: 2, gap_cost: 8.0, place_cost: 0.5 },
]);

/// In a close game whose defender can only block.
#[rustfmt::skip]
const ONE_SIDED: PerSide<OrderWeights> = PerSide([
    OrderWeights { lines: PerSide([8, 0]), steepness: 1, success: Guess(12.4, -0.4, 0.1), refutation: Guess(5.7, 1.9, 0.16), falloff: 1, gap_cost: 32.0, place_cost: 0.05 },
    OrderWeights { lines: PerSide([8, 0]), steepness: 1, success: Guess(5.6, 1.6, 0.0), refutation: Guess(11.3, -2.0, 0.0), falloff: 0, gap_cost: 7.0, place_cost: 0.25 },
]);

/// Where there is room, many moves look alike, and the attacker does best to press on with a few.
#[rustfmt::skip]
const ROOMY: PerSide<OrderWeights> = PerSide([
    OrderWeights { lines: PerSide([8, 0]), steepness: 2, success: Guess(11.0, 0.0, 0.0), refutation: Guess(10.0, 0.0, 0.0), falloff: 2, gap_cost: 16.0, place_cost: 3.0 },
    OrderWeights { lines: PerSide([8, 12]), steepness: 2, success: Guess(13.0, 0.0, 0.0), refutation: Guess(0.0, 0.0, 0.0), falloff: 2, gap_cost: 8.0, place_cost: 0.5 },
]);

/// Leaves room to add up the costs of many moves.
const DEAREST_GUESS: f32 = 1e7;
/// What a line counts for just before it is complete, as a power of 2.
const MAX_LINE_WEIGHT: usize = 32;

/// A move, and what it is thought to cost each side to get its way after it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) cell: usize,
    pub(super) costs: Costs,
    /// Whether `costs` come from a search, rather than from a guess.
    pub(super) tried: bool,
}

/// `moves`, the most promising first. Of equals, the lower number comes first.
#[inline]
pub(super) fn rank<const N: usize>(
    graph: &Graph<N>,
    state: &State<N>,
    potential: u64,
    shortfall: usize,
    moves: Bits<N>,
) -> Vec<Candidate> {
    let (mover, potential) = (state.turn, potential as f32 / ONE as f32);
    let weights = match potential <= CLOSE_POTENTIAL {
        true if state.is_one_sided() => &ONE_SIDED[mover],
        true => &CLOSE[mover],
        false => &ROOMY[mover],
    };
    let mut promises = [[0; 64]; N];
    let promises = promises.as_flattened_mut();
    add_promises(graph, state, weights, &moves, promises);
    // A move's promise and its cell are packed into one number, which sorts faster.
    let mut keys = Vec::with_capacity(moves.len());
    keys.extend(
        moves.into_iter().map(|cell| (promises[cell] + 1) << 16 | u64::from(!(cell as u16))),
    );
    keys.sort_unstable();

    let [success, refutation] = [weights.success, weights.refutation]
        .map(|Guess(a, b, c)| (a + b * potential + c * shortfall as f32).exp2());
    let highest = keys.last().map_or(1, |key| key >> 16) as f32;
    let candidate = |(place, &key): (usize, &u64)| {
        let gap = highest / (key >> 16) as f32;
        let doubt = 1.0 + weights.gap_cost * (gap * gap - 1.0) + weights.place_cost * place as f32;
        let refutation = (refutation / gap.powi(weights.falloff)).min(DEAREST_GUESS);
        let mut costs = PerSide([refutation as u32 + 1; 2]);
        costs[mover] = (success * doubt).min(DEAREST_GUESS) as u32 + 1;
        Candidate { cell: usize::from(!(key as u16)), costs, tried: false }
    };
    keys.iter().rev().enumerate().map(candidate).collect()
}

/// Adds what each line counts for to the promise of the `moves` on it.
#[inline]
fn add_promises<const N: usize>(
    graph: &Graph<N>,
    state: &State<N>,
    weights: &OrderWeights,
    moves: &Bits<N>,
    promises: &mut [u64],
) {
    let ripeness = |needed: usize| MAX_LINE_WEIGHT.saturating_sub(weights.steepness * needed);
    // A line that is live for both sides holds no mark.
    let untouched = state.lines[Side::Attacker] & state.lines[Side::Defender];
    let promise = weights.lines.0.iter().sum::<u64>() << ripeness(graph.layout.rules.k());
    for line in untouched {
        graph.visit_cells(line, moves, |cell| promises[cell] += promise);
    }
    for side in [Side::Attacker, Side::Defender] {
        for line in state.lines[side] - untouched {
            let promise = weights.lines[side] << ripeness(graph.count_cells(line, &state.empty));
            graph.visit_cells(line, moves, |cell| promises[cell] += promise);
        }
    }
}
