//! Finds the moves that changed a game's result.
//!
//! The game is read backwards. Late positions are the easiest to judge, and what they show then
//! holds for the moves that led to them, however far beyond the search's horizon it lay.

use std::time::{Duration, Instant};

use serde::Serialize;
use ttt_protocol::board::{Cell, Game, Mark, Position};

use super::assess::{Evaluation, limits};
use super::{Assessment, Note, Outlook, Overline};
use crate::engine::candidates::Candidates;
use crate::engine::solve_moves;

/// The most that a review takes when nobody says otherwise. Proofs on small boards take far less.
pub const REVIEW_TIME: Duration = Duration::from_secs(8);

/// The time is cut into a slice for each position left, and this many for mistakes to come.
const SPARE_SLICES: u32 = 8;
/// No slice is more than this fraction of the time, or a short game would take as long as any.
const FEWEST_SLICES: u32 = 30;
/// The slices for finding what was better than a mistake.
const MISTAKE_SLICES: u32 = 3;
/// The loss of expected result that makes a move a mistake where nothing is forced.
const SWING: f64 = 0.3;
/// How many moves get a quick look as alternatives to a mistake, and how many of those a long one.
const ESTIMATED: usize = 24;
const STUDIED: usize = 3;
/// An alternative is named if it comes this close to the best.
const AS_GOOD: f64 = 0.1;

/// What the coach makes of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Review {
    /// The moves that changed the result, oldest first.
    pub notes: Vec<Note>,
    /// How X stands at the start, and after each move.
    pub course: Vec<Assessment>,
    /// Whether the game ended on the board, with a line or a full board.
    pub finished: bool,
    /// The moves that made a line too long to win, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub overlines: Vec<Overline>,
    /// How many of the first moves were an opening's marks.
    #[serde(skip)]
    pub(super) opening_marks: usize,
}

impl Review {
    /// This review from the end of an opening of this many `marks`, which are nobody's mistakes.
    #[must_use]
    pub fn after_opening(mut self, marks: usize) -> Self {
        self.notes.retain(|note| note.ply >= marks);
        Self { opening_marks: marks, ..self }
    }
}

/// Reviews `game` within `time`, and calls `progress` with the moves done and their total.
pub fn review_within(
    game: &Game,
    time: Duration,
    mut progress: impl FnMut(usize, usize),
) -> Review {
    let (mut reviewer, total) = (Reviewer::new(game.clone()), game.moves().len());
    progress(0, total);
    reviewer.step(time);
    while reviewer.moves_left() > 0 {
        reviewer.step(time);
        progress(total - reviewer.moves_left(), total);
    }
    reviewer.review()
}

/// A review that is done one position at a time, so that many can share a thread.
pub(crate) struct Reviewer {
    game: Game,
    spent: Duration,
    /// How each position stands for the side to move, from the last one backwards.
    course: Vec<Evaluation>,
    /// Newest first.
    notes: Vec<Note>,
}

impl Reviewer {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, spent: Duration::ZERO, course: Vec::new(), notes: Vec::new() }
    }

    pub(crate) fn moves_left(&self) -> usize {
        self.game.moves().len() - self.course.len().saturating_sub(1)
    }

    /// Judges one more position, as part of a review that may take `time` in all.
    pub(crate) fn step(&mut self, time: Duration) {
        let (started, left) = (Instant::now(), self.moves_left());
        let slice = (time.saturating_sub(self.spent) / (left as u32 + SPARE_SLICES))
            .min(time / FEWEST_SLICES);
        match (self.course.last().copied(), left.checked_sub(1)) {
            (None, _) => self.course.push(Evaluation::of(self.game.position(), slice)),
            (Some(later), Some(ply)) => self.judge_move(ply, later, slice),
            (Some(_), None) => {}
        }
        self.spent += started.elapsed();
    }

    /// How X stands in each position that has been judged, oldest first.
    pub(crate) fn course(&self) -> impl Iterator<Item = Evaluation> {
        (self.moves_left()..).zip(self.course.iter().rev()).map(|(ply, &it)| {
            match self.game.mover(ply) {
                Mark::X => it,
                Mark::O => it.reversed(),
            }
        })
    }

    /// All that has been found so far.
    pub(crate) fn review(&self) -> Review {
        let game = &self.game;
        let overline =
            |(ply, &cell)| Overline::at(&game.position_after(ply), cell, game.mover(ply));
        Review {
            notes: self.notes.iter().rev().cloned().collect(),
            course: self.course().map(|it| it.assessment).collect(),
            finished: game.position().is_finished(),
            overlines: game.moves().iter().enumerate().filter_map(overline).collect(),
            opening_marks: 0,
        }
    }

    /// Judges the move with index `ply`, which led to a position that stands as `later` says.
    fn judge_move(&mut self, ply: usize, later: Evaluation, slice: Duration) {
        let (position, cell) = (self.game.position_after(ply), self.game.moves()[ply]);
        let played = later.reached_by(cell);
        let (before, remedy) = judge(&position, cell, played, slice);
        self.notes.extend(remedy.map(|Remedy { better, complete }| Note {
            ply,
            mark: position.turn(),
            cell,
            before: before.assessment,
            after: played.assessment,
            proved: before.assessment.proved && played.assessment.proved,
            better,
            complete,
            reply: later.best.filter(|_| played.assessment.outlook == Outlook::Losing),
        }));
        self.course.push(before);
    }
}

/// What should have been played.
struct Remedy {
    better: Vec<Cell>,
    complete: bool,
}

/// How `position` stands, given where `cell` led, and what was better if that was a mistake.
fn judge(
    position: &Position,
    cell: Cell,
    played: Evaluation,
    slice: Duration,
) -> (Evaluation, Option<Remedy>) {
    if played.assessment == (Assessment { outlook: Outlook::Winning, proved: true }) {
        return (played, None);
    }
    let before = Evaluation::of(position, slice);
    if before.assessment.proved {
        let remedy = || proved_remedy(position, before, slice * MISTAKE_SLICES);
        // The move itself may only have needed longer for its proof.
        let is_cleared = || {
            let look = |next| Evaluation::of(&next, slice * MISTAKE_SLICES).reached_by(cell);
            !played.assessment.proved
                && position.after(cell).is_ok_and(|next| !is_mistake(before, look(next)))
        };
        let erred = before.best != Some(cell) && is_mistake(before, played) && !is_cleared();
        return (before, erred.then(remedy));
    }
    // A position is at least as good as any move in it, but that proves nothing of the others.
    let unproved = |evaluation: Evaluation| Evaluation {
        assessment: match evaluation.assessment.outlook {
            Outlook::Winning => evaluation.assessment,
            Outlook::Losing => Assessment { outlook: Outlook::Losing, proved: false },
            _ => Assessment { outlook: Outlook::Unclear, proved: false },
        },
        ..evaluation
    };
    if !is_mistake(before, played) {
        return (if played.chance > before.chance { unproved(played) } else { before }, None);
    }
    // The drop may come only from a deeper search, so each alternative is searched as deeply.
    let mut others = alternatives(position, cell, before.best, slice * MISTAKE_SLICES);
    others.retain(|&other| is_mistake(other, played));
    let Some(&best) = others.first() else { return (unproved(played), None) };
    let as_good = |other: &&Evaluation| {
        other.assessment == best.assessment && best.chance - other.chance < AS_GOOD
    };
    let better = others.iter().filter(as_good).filter_map(|other| other.best).collect();
    (unproved(best), Some(Remedy { better, complete: false }))
}

fn is_mistake(possible: Evaluation, played: Evaluation) -> bool {
    let (could, did) = (possible.assessment.outlook, played.assessment.outlook);
    let changed = could != did && (could == Outlook::Winning || did == Outlook::Losing);
    changed || possible.chance - played.chance >= SWING
}

/// The moves that are proved to keep `before`, the fastest wins first.
fn proved_remedy(position: &Position, before: Evaluation, time: Duration) -> Remedy {
    let mut moves = solve_moves(position, limits(time));
    moves.sort_by_key(|solved| solved.plies.unwrap_or(usize::MAX));
    let assessed =
        moves.iter().map(|solved| (solved.cell, Assessment::of(solved.verdict, position.turn())));
    let keeping = assessed.clone().filter(|&(_, assessment)| assessment == before.assessment);
    let mut better: Vec<Cell> = keeping.map(|(cell, _)| cell).collect();
    better.extend(before.best.filter(|best| !better.contains(best)));
    Remedy { better, complete: assessed.into_iter().all(|(_, assessment)| assessment.proved) }
}

/// The most promising moves other than `played`, best first. The search's `favourite` is always
/// studied, since a quick look may not show what it saw.
fn alternatives(
    position: &Position,
    played: Cell,
    favourite: Option<Cell>,
    time: Duration,
) -> Vec<Evaluation> {
    let rank = |cells: &[Cell], time: Duration, look: fn(&Position, Duration) -> Evaluation| {
        let share = time / cells.len().max(1) as u32;
        let judge = |&cell: &Cell| Some(look(&position.after(cell).ok()?, share).reached_by(cell));
        let mut evaluations: Vec<Evaluation> = cells.iter().filter_map(judge).collect();
        evaluations.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        evaluations
    };
    let favourite = favourite.filter(|&cell| cell != played);
    let mut cells = Candidates::new(position).ranked();
    cells.retain(|&cell| cell != played && Some(cell) != favourite);
    cells.truncate(ESTIMATED);
    let estimated = rank(&cells, time / 4, Evaluation::estimate);
    let hopeful = estimated.iter().filter(|other| other.assessment.outlook != Outlook::Losing);
    let cells: Vec<Cell> =
        favourite.into_iter().chain(hopeful.filter_map(|other| other.best)).take(STUDIED).collect();
    rank(&cells, time - time / 4, Evaluation::of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn giving_up_a_forced_win_is_a_mistake_however_good_the_rest_looks() {
        let evaluation = |outlook, chance| Evaluation {
            assessment: Assessment { outlook, proved: false },
            chance,
            best: None,
        };
        let (won, ahead) = (evaluation(Outlook::Winning, 1.0), evaluation(Outlook::Unclear, 0.9));
        assert!(is_mistake(won, ahead));
        assert!(!is_mistake(ahead, won) && !is_mistake(ahead, evaluation(Outlook::Unclear, 0.7)));
    }
}
