//! All that `ttt-engine solve` says of one position.

use std::time::Instant;

use ttt_protocol::board::{Mark, Position};

use super::openers::openers;
use super::{Limits, Solution, SolvedMove, Verdict, solve, solve_moves};

/// A position with its result, and perhaps its moves' results.
#[derive(Debug)]
pub struct Analysis {
    /// What was asked.
    pub position: Position,
    /// Its result.
    pub solution: Solution,
    /// The marks that could have begun a real game that reaches this board.
    pub openers: Vec<Mark>,
    /// Every legal move, if they were asked for.
    pub moves: Option<Vec<SolvedMove>>,
}

impl Analysis {
    /// Solves `position`.
    pub fn new(position: Position, limits: Limits) -> Self {
        Self {
            solution: solve(&position, limits),
            openers: openers(&position),
            moves: None,
            position,
        }
    }

    /// Solves `position` and each move, within the same limits. A quarter of the time is kept for
    /// the moves, since some may be easy where the position is too hard.
    pub fn with_moves(position: Position, limits: Limits) -> Self {
        let started = Instant::now();
        let mut analysis = Self::new(position, limits.time(limits.time / 4 * 3));
        let moves = solve_moves(
            &analysis.position,
            limits.time(limits.time.saturating_sub(started.elapsed())),
        );
        analysis.improve_by(&moves);
        Self { moves: Some(moves), ..analysis }
    }

    /// Takes the best of `moves`, if they prove more than the solution does.
    fn improve_by(&mut self, moves: &[SolvedMove]) {
        let (mover, solution) = (self.position.turn(), &mut self.solution);
        let from_best =
            [Verdict::Win(mover), Verdict::Unknown, Verdict::Draw, Verdict::Win(mover.other())];
        let has = |verdict: Verdict| moves.iter().any(|solved| solved.verdict == verdict);
        if solution.verdict == Verdict::Unknown {
            solution.verdict =
                from_best.into_iter().find(|&verdict| has(verdict)).unwrap_or(Verdict::Unknown);
        }
        let verdict = solution.verdict;
        if verdict == Verdict::Unknown || solution.plies.is_some() {
            return;
        }
        let keeping = moves.iter().filter(|solved| solved.verdict == verdict);
        let timed = keeping.clone().filter(|solved| solved.plies.is_some());
        let best = if verdict == Verdict::Win(mover) {
            timed.min_by_key(|solved| solved.plies)
        } else {
            timed.max_by_key(|solved| solved.plies)
        };
        let is_exact =
            !has(Verdict::Unknown) && keeping.clone().all(|solved| solved.plies.is_some());
        let proved = best.filter(|_| is_exact);
        let any = best.or(keeping.clone().next()).map(|solved| solved.cell);
        solution.best = proved.map(|solved| solved.cell).or(solution.best).or(any);
        solution.plies = proved.and_then(|solved| solved.plies);
    }
}
