//! How a position or a move stands: proved if the time allows, and otherwise estimated.

use std::time::{Duration, Instant};

use serde::Serialize;
use ttt_protocol::board::{Cell, Mark, Position};

use crate::engine::search::{self, Budget, Estimate, POINTS_PER_ODDS};
use crate::engine::solver::PROVABLE_CELLS;
use crate::engine::{Limits, Verdict, solve, solve_moves};

/// The coach runs on a player's own machine, beside whatever else they do.
const MEMORY: usize = 256 << 20;

/// Where best play leads, for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outlook {
    /// It can force a win.
    Winning,
    /// Neither side can.
    Drawing,
    /// The other side can.
    Losing,
    /// Nothing forced was found in the time.
    Unclear,
}

/// An [`Outlook`], and how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Assessment {
    /// Where best play leads.
    pub outlook: Outlook,
    /// Whether the solver proved it. Otherwise it is the search's estimate.
    pub proved: bool,
}

/// Assesses each legal move for the side that would make it, in reading order, within `time`.
pub fn assess_moves(position: &Position, time: Duration) -> Vec<(Cell, Assessment)> {
    let started = Instant::now();
    let mut moves: Vec<(Cell, Assessment)> = solve_moves(position, proof_limits(position, time))
        .into_iter()
        .map(|solved| (solved.cell, Assessment::of(solved.verdict, position.turn())))
        .collect();
    let open: Vec<_> = moves.iter_mut().filter(|(_, assessment)| !assessment.proved).collect();
    for (left, (cell, assessment)) in (1..=open.len() as u32).rev().zip(open) {
        let share = time.saturating_sub(started.elapsed()) / left;
        if let Some(next) = position.after(*cell).ok().filter(|_| !share.is_zero()) {
            *assessment = Evaluation::estimate(&next, share).assessment.reversed();
        }
    }
    moves
}

impl Assessment {
    /// What the solver's `verdict` means for `side`.
    pub(crate) fn of(verdict: Verdict, side: Mark) -> Self {
        let outlook = match verdict {
            Verdict::Win(winner) if winner == side => Outlook::Winning,
            Verdict::Win(_) => Outlook::Losing,
            Verdict::Draw => Outlook::Drawing,
            Verdict::Both | Verdict::Unknown => Outlook::Unclear,
        };
        Self { outlook, proved: outlook != Outlook::Unclear }
    }

    /// The same, for the other side.
    #[must_use]
    pub fn reversed(self) -> Self {
        let outlook = match self.outlook {
            Outlook::Winning => Outlook::Losing,
            Outlook::Losing => Outlook::Winning,
            level => level,
        };
        Self { outlook, ..self }
    }
}

/// All that is known of a position, for the side to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Evaluation {
    pub(crate) assessment: Assessment,
    /// The expected result, from 0 for a loss to 1 for a win.
    pub(crate) chance: f64,
    pub(crate) best: Option<Cell>,
}

impl Evaluation {
    /// Proves or else estimates `position`, within `time`.
    pub(crate) fn of(position: &Position, time: Duration) -> Self {
        let started = Instant::now();
        let solution = solve(position, proof_limits(position, time));
        match Assessment::of(solution.verdict, position.turn()) {
            assessment if assessment.proved => Self::new(assessment, 0, solution.best),
            _ => Self::estimate(position, time.saturating_sub(started.elapsed())),
        }
    }

    /// Searches `position` for `time`, with no attempt at a proof.
    pub(super) fn estimate(position: &Position, time: Duration) -> Self {
        let Some(estimate) = search::estimate(position, Budget::until(Instant::now() + time))
        else {
            let verdict = position.outcome().map_or(Verdict::Unknown, Verdict::from);
            return Self::new(Assessment::of(verdict, position.turn()), 0, None);
        };
        let assessment = Assessment { outlook: outlook(&estimate), proved: false };
        Self::new(assessment, estimate.score, Some(estimate.best))
    }

    /// How the position stands for the side that reached it by playing `cell`.
    pub(super) fn reached_by(self, cell: Cell) -> Self {
        Self { best: Some(cell), ..self.reversed() }
    }

    /// The same, for the other side.
    pub(crate) fn reversed(self) -> Self {
        Self { assessment: self.assessment.reversed(), chance: 1.0 - self.chance, ..self }
    }

    fn new(assessment: Assessment, score: i32, best: Option<Cell>) -> Self {
        let chance = match assessment.outlook {
            Outlook::Winning => 1.0,
            Outlook::Drawing => 0.5,
            Outlook::Losing => 0.0,
            // Kept off the ends, so that whatever is forced ranks beyond any mere score.
            Outlook::Unclear => (1.0 + (-f64::from(score) / f64::from(POINTS_PER_ODDS)).exp())
                .recip()
                .clamp(0.001, 0.999),
        };
        Self { assessment, chance, best }
    }
}

fn outlook(estimate: &Estimate) -> Outlook {
    match (estimate.wins_in(), estimate.loses_in()) {
        (Some(_), _) => Outlook::Winning,
        (_, Some(_)) => Outlook::Losing,
        _ => Outlook::Unclear,
    }
}

/// All of `time`, for the solver.
pub(super) fn limits(time: Duration) -> Limits {
    Limits::default().time(time).memory(MEMORY)
}

/// The solver's share of `time`, when the search is to have the rest.
fn proof_limits(position: &Position, time: Duration) -> Limits {
    let provable = position.legal_moves().count() <= PROVABLE_CELLS;
    limits(time.mul_f64(if provable { 0.75 } else { 0.25 }))
}
