//! The exact solver: who wins with perfect play, how, and how soon.

mod answer;
mod limits;

use std::collections::HashMap;

use rand::Rng;
use rand::seq::IteratorRandom;
use ttt_protocol::board::{Cell, Position};

pub use answer::{Solution, SolvedMove, Verdict};
pub use limits::Limits;
use limits::{Budget, Spent};

/// The score of a win on the board; each half-move before it costs one.
const WON: i32 = 20_000;
/// Plain minimax recurses once for each empty cell, and cannot finish beyond this many.
const MOST_EMPTY_CELLS: usize = 32;

/// Proves the result of `position`, and finds a move that keeps it.
pub fn solve(position: &Position, limits: Limits) -> Solution {
    let mut search = Minimax::new(limits);
    let best = search.best(position).unwrap_or_default();
    let verdict = position.outcome().map(Verdict::from).or(best.first().map(|best| best.verdict));
    Solution {
        verdict: verdict.unwrap_or(Verdict::Unknown),
        best: best.first().map(|best| best.cell),
        nodes: search.budget.nodes(),
    }
}

/// Proves the result and the distance of each legal move, in reading order.
pub fn solve_moves(position: &Position, limits: Limits) -> Vec<SolvedMove> {
    let mut search = Minimax::new(limits);
    position
        .legal_moves()
        .map(|cell| solved(position, cell, search.score(position, cell)))
        .collect()
}

/// A move that is proved to keep the result: the fastest win or slowest loss, at random among
/// equals. `None` without a proof of the result.
#[allow(dead_code, reason = "for the `best` level")]
pub(crate) fn perfect_move(
    position: &Position,
    limits: Limits,
    rng: &mut impl Rng,
) -> Option<(Cell, Verdict)> {
    let best = Minimax::new(limits).best(position).ok()?.into_iter().choose(rng)?;
    Some((best.cell, best.verdict))
}

fn solved(position: &Position, cell: Cell, score: Result<i32, Spent>) -> SolvedMove {
    let (verdict, plies) = match score {
        Err(Spent) => (Verdict::Unknown, None),
        Ok(0) => (Verdict::Draw, None),
        Ok(score) => {
            let winner = if score > 0 { position.turn() } else { position.turn().other() };
            (Verdict::Win(winner), Some((WON - score.abs()) as usize))
        }
    };
    SolvedMove { cell, verdict, plies }
}

struct Minimax {
    budget: Budget,
    known: HashMap<Position, i32>,
    memory: usize,
}

impl Minimax {
    fn new(limits: Limits) -> Self {
        Self { budget: Budget::start(limits), known: HashMap::new(), memory: limits.memory }
    }

    fn best(&mut self, position: &Position) -> Result<Vec<SolvedMove>, Spent> {
        let best = self.value(position)?;
        let mut moves = Vec::new();
        for cell in urgent_moves(position) {
            if self.score(position, cell)? == best {
                moves.push(solved(position, cell, Ok(best)));
            }
        }
        Ok(moves)
    }

    fn score(&mut self, position: &Position, cell: Cell) -> Result<i32, Spent> {
        let reply = self.value(&position.after(cell).map_err(|_| Spent)?)?;
        Ok(reply.signum() - reply)
    }

    fn value(&mut self, position: &Position) -> Result<i32, Spent> {
        if position.is_finished() {
            return Ok(if position.winner().is_some() { -WON } else { 0 });
        }
        if let Some(&value) = self.known.get(position) {
            return Ok(value);
        }
        self.budget.visit()?;
        let moves = urgent_moves(position);
        if moves.len() > MOST_EMPTY_CELLS {
            return Err(Spent);
        }
        let mut best = -WON;
        for cell in moves {
            best = best.max(self.score(position, cell)?);
        }
        if self.known.len() * (position.rules().area() + 128) < self.memory {
            self.known.insert(position.clone(), best);
        }
        Ok(best)
    }
}

/// The moves that win, or else those that block, or else all.
fn urgent_moves(position: &Position) -> Vec<Cell> {
    let completing = |mark| -> Vec<Cell> {
        position.legal_moves().filter(|&cell| position.board().completes_line(cell, mark)).collect()
    };
    [completing(position.turn()), completing(position.turn().other())]
        .into_iter()
        .find(|moves| !moves.is_empty())
        .unwrap_or_else(|| position.legal_moves().collect())
}
