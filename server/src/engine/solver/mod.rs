//! The exact solver: who wins with perfect play, how, and how soon.
//!
//! Everything rests on one question, "can this side force a line?", asked of the live lines alone.
//! Each technique has a file, which opens with why it is sound. In reading order:
//!
//! | part | files |
//! |---|---|
//! | the question | `layout`, `graph`, `state`, `proof` |
//! | answers without a search | `tactics`, `potential`, `pairing` |
//! | fewer moves and states | `zone`, `dominance`, `symmetry`, `horizon` |
//! | exactly K in a row | `exact` |
//! | the search | `search`, `node`, `order`, `table` |
//! | several threads | `team`, `traffic` |
//! | from answers to results | `prover`, `inquiry`, `choice`, `all_moves`, `within` |
//! | what `ttt-engine solve` adds | `analysis`, `openers`, `progress` |

mod all_moves;
mod analysis;
mod answer;
mod bits;
mod choice;
mod dominance;
mod exact;
mod graph;
mod horizon;
mod inquiry;
mod layout;
mod limits;
mod node;
mod openers;
mod order;
mod pairing;
mod potential;
mod progress;
mod proof;
mod prover;
#[cfg(test)]
pub(crate) mod samples;
mod search;
mod state;
mod symmetry;
mod table;
mod tactics;
mod team;
#[cfg(test)]
mod tests;
mod traffic;
mod within;
mod zone;

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use ttt_protocol::board::{Cell, Position};

pub use analysis::Analysis;
pub use answer::{Solution, SolvedMove, Verdict};
use choice::Choice;
use inquiry::Inquiry;
pub use limits::Limits;
pub use progress::{Progress, Settled};
use prover::{Start, with_prover};
pub(crate) use symmetry::images;
pub(crate) use within::{Defence, fastest_wins, longest_defence};

/// With more empty cells than this, only a short forced line can be proved in a move's time.
pub(crate) const PROVABLE_CELLS: usize = 50;

/// What [`solve`] spends on the distance once it has the result: a few milliseconds, which is
/// enough for any board up to 4x4.
const DISTANCE_NODES: u64 = 10_000;

/// Proves the result of `position`, and finds a move that keeps it. The answer is never a guess:
/// if a limit runs out first, it is [`Verdict::Unknown`].
///
/// ```
/// use ttt_protocol::board::Mark;
/// use ttt_server::engine::{Limits, Verdict, solve};
///
/// let solution = solve(&"XO./.../... x".parse()?, Limits::default());
/// assert_eq!(solution.verdict, Verdict::Win(Mark::X));
/// assert_eq!(solution.plies, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(position: &Position, limits: Limits) -> Solution {
    let unsearched = |verdict, best, plies| Solution { verdict, best, plies, nodes: 0 };
    if let Some(outcome) = position.outcome() {
        return unsearched(outcome.into(), None, None);
    }
    if let Some(cell) = position.completing_cells(position.turn()).next() {
        return unsearched(Verdict::Win(position.turn()), Some(cell), Some(1));
    }
    let solution = with_prover(position, limits, |prover| {
        let mut choice = Choice::new(position);
        // A limit leaves the choice with what was proved until then.
        let _ = choice.prove(prover, position).and_then(|()| {
            let nodes = DISTANCE_NODES / prover.node_cost();
            prover.budget().cut_to(nodes);
            choice.prove_distance(prover)
        });
        let Choice { verdict, best, plies, .. } = choice;
        Solution { verdict, best, plies, nodes: prover.budget().nodes() }
    });
    solution.unwrap_or(unsearched(Verdict::Unknown, None, None))
}

/// Proves the result and the distance of each legal move, in reading order. The moves share the
/// limits, and the easy ones are answered first.
///
/// ```
/// use ttt_server::engine::{Limits, Verdict, solve_moves};
///
/// let moves = solve_moves(&"X../.../...".parse()?, Limits::default());
/// let holding: Vec<_> = moves.iter().filter(|reply| reply.verdict == Verdict::Draw).collect();
/// assert_eq!(holding.len(), 1);
/// assert_eq!(holding[0].cell.to_string(), "b2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_moves(position: &Position, limits: Limits) -> Vec<SolvedMove> {
    let mover = position.turn();
    let (wins, others): (Vec<Cell>, Vec<Cell>) =
        position.legal_moves().partition(|&cell| position.board().completes_line(cell, mover));
    let mut inquiries: Vec<_> = others
        .into_iter()
        .map(|cell| (cell, Inquiry::new(Start::After(cell), mover.other())))
        .collect();
    if !inquiries.is_empty() {
        // A limit leaves each inquiry with what was proved until then.
        with_prover(position, limits, |prover| all_moves::prove(prover, mover, &mut inquiries));
    }
    let wins = wins.into_iter().map(|cell| SolvedMove {
        cell,
        verdict: Verdict::Win(mover),
        plies: Some(1),
    });
    let others = inquiries.into_iter().map(|(cell, inquiry)| SolvedMove {
        cell,
        verdict: inquiry.verdict(),
        plies: inquiry.plies().map(|plies| plies + 1),
    });
    let mut moves: Vec<_> = wins.chain(others).collect();
    moves.sort_by_key(|solved| solved.cell);
    moves
}

/// A move that is proved to keep the result: the fastest win or slowest loss where the limits
/// allow proving that, at random among equals, though a doomed side still blocks. `None` without a
/// proof of the result.
pub(crate) fn perfect_move(
    position: &Position,
    limits: Limits,
    rng: &mut impl Rng,
) -> Option<(Cell, Verdict)> {
    if position.is_finished() {
        return None;
    }
    if let Some(cell) = position.completing_cells(position.turn()).choose(rng) {
        return Some((cell, Verdict::Win(position.turn())));
    }
    let mut shuffled: Vec<Cell> = position.completing_cells(position.turn().other()).collect();
    if shuffled.is_empty() {
        shuffled.extend(position.legal_moves());
    }
    shuffled.shuffle(rng);
    with_prover(position, limits, |prover| {
        let mut choice = Choice::new(position);
        // A limit leaves the choice with what was proved until then.
        let _ = choice
            .prove(prover, position)
            .and_then(|()| choice.prove_distance(prover))
            .and_then(|()| choice.prefer(prover, &shuffled));
        Some((choice.best?, choice.verdict))
    })?
}
