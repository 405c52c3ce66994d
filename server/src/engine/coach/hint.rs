//! A good move, and why.

use std::fmt;
use std::time::{Duration, Instant};

use ttt_protocol::board::{Cell, Mark, Position};

use super::assess::{Assessment, Evaluation, Outlook, limits};
use super::overline::Overline;
use super::tactic::Tactic;
use crate::engine::candidates::Candidates;
use crate::engine::trap::Trap;
use crate::engine::{SolvedMove, solve_moves};

/// A move for the side to move. It displays as the move and its reason: "b2 blocks a1-c3".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The move.
    pub cell: Cell,
    /// Where it leads.
    pub assessment: Assessment,
    mover: Mark,
    tactic: Option<Tactic>,
    /// For a proved win, how many moves the mover needs, this one counted.
    moves_to_win: Option<usize>,
    /// Whether every other move is proved to be worse.
    only: bool,
    trap: Option<Trap>,
    /// A cell that looks like a win or a threat, and is none.
    lure: Option<Overline>,
}

/// Finds a move within `time`, or `None` if the game is over.
pub fn hint(position: &Position, time: Duration) -> Option<Hint> {
    let started = Instant::now();
    let mover = position.turn();
    let urgent =
        [mover, mover.other()].into_iter().find_map(|mark| position.completing_cells(mark).next());
    // A block needs no thought, only a glance at whether it comes too late.
    let time = if urgent.is_some() { time / 4 } else { time };
    let Evaluation { assessment, best, .. } = Evaluation::of(position, time);
    let mut hint = Hint {
        cell: urgent.or(best)?,
        assessment,
        mover,
        tactic: None,
        moves_to_win: None,
        only: false,
        trap: None,
        lure: [mover, mover.other()].into_iter().find_map(|mark| {
            position.legal_moves().find_map(|cell| Overline::at(position, cell, mark))
        }),
    };
    if assessment.proved && urgent.is_none() {
        // Proving every move of a big board would take all the time, and add little.
        let share = || time.saturating_sub(started.elapsed()) / 2;
        hint.refine(position, &solve_moves(position, limits(share())));
        if assessment.outlook == Outlook::Drawing && !hint.only {
            hint.trap = Trap::all(position, Instant::now() + share()).first().copied();
            hint.cell = hint.trap.map_or(hint.cell, |trap| trap.cell);
        }
    }
    // A trap is reason enough.
    let tactic = Tactic::of(position, hint.cell).filter(|_| hint.trap.is_none());
    Some(Hint { tactic, ..hint })
}

impl Hint {
    /// Of the moves that keep the result, takes the fastest win, the slowest loss, or the draw that
    /// looks most natural.
    fn refine(&mut self, position: &Position, moves: &[SolvedMove]) {
        let assess = |solved: &SolvedMove| Assessment::of(solved.verdict, self.mover);
        let keeping: Vec<_> =
            moves.iter().filter(|solved| assess(solved) == self.assessment).collect();
        let natural = Candidates::new(position).ranked();
        let rank = |solved: &&SolvedMove| {
            // A distance that is not proved is a long one.
            let plies = solved.plies.unwrap_or(usize::MAX);
            let haste =
                if self.assessment.outlook == Outlook::Losing { usize::MAX - plies } else { plies };
            (haste, natural.iter().position(|&cell| cell == solved.cell).unwrap_or(usize::MAX))
        };
        let Some(best) = keeping.iter().copied().min_by_key(rank) else { return };
        self.only = keeping.len() == 1
            && moves.len() > 1
            && moves.iter().all(|solved| assess(solved).proved);
        self.moves_to_win = best.plies.map(|plies| plies.div_ceil(2));
        self.cell = best.cell;
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, assessment: Assessment { outlook, proved }, .. } = *self;
        let other = self.mover.other();
        let result = match (outlook, proved, self.moves_to_win) {
            (Outlook::Winning, true, Some(moves)) => format!("wins in {moves}"),
            (Outlook::Winning, true, None) => "forces a win".to_owned(),
            (Outlook::Winning, false, _) => "seems to force a win".to_owned(),
            (Outlook::Drawing, ..) if self.only => {
                "is the only move that holds the draw".to_owned()
            }
            (Outlook::Drawing, ..) => match self.trap.map(|trap| trap.bait) {
                Some(Some(bait)) => {
                    format!("holds the draw and sets a trap: the natural reply, {bait}, loses")
                }
                Some(None) => "holds the draw and prepares a trap".to_owned(),
                None => "holds the draw".to_owned(),
            },
            (Outlook::Losing, true, _) => format!("{other} can force a win"),
            (Outlook::Losing, false, _) => format!("{other} seems to have a forced win"),
            (Outlook::Unclear, ..) => "looks strongest".to_owned(),
        };
        match (self.tactic, outlook) {
            (Some(tactic @ Tactic::Completes(_)), _) => write!(f, "{cell} {tactic} and wins"),
            (Some(tactic), Outlook::Losing) => write!(f, "{cell} {tactic}, but {result}"),
            (None, Outlook::Losing) => write!(f, "{cell} is the best try, but {result}"),
            (Some(tactic @ (Tactic::Blocks(_) | Tactic::Forks | Tactic::BlocksAndForks(_))), _)
            | (Some(tactic), Outlook::Unclear) => write!(f, "{cell} {tactic}"),
            (Some(tactic), _) => write!(f, "{cell} {tactic}, and {result}"),
            (None, _) => write!(f, "{cell} {result}"),
        }?;
        self.lure
            .map_or(Ok(()), |lure| write!(f, " ({} at {} would make {lure})", lure.mark, lure.cell))
    }
}
