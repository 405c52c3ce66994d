//! The coach's answers in the form that a scene takes, for the client and for the page.

mod coach;
mod look;
mod quiz;

use std::time::{Duration, Instant};

use ttt_protocol::board::{Game, Mark};
use ttt_protocol::scene::{Annotations, Dialogue};
use ttt_protocol::study::{Advice, Chance, Findings, Hint, Job, Mistake};

use crate::engine::coach::{Evaluation, Note, Outlook, Reviewer, hint};
use crate::import::write_sgf;
pub use coach::{Coach, Consultation};

/// The longest that a review goes on before it says how far it has come.
const REVIEW_TURN: Duration = Duration::from_millis(250);

/// A job, and how far it has come.
pub struct Work {
    job: Job,
    reviewer: Option<Reviewer>,
}

impl Work {
    /// A job that has yet to begin.
    pub fn new(job: Job) -> Self {
        Self { job, reviewer: None }
    }

    /// Works for about `turn`, and says what has come of it. Only a review, which may take
    /// `review_time` in all, needs more than one turn.
    pub fn take_turn(&mut self, turn: Duration, review_time: Duration) -> Advice {
        match &self.job {
            Job::Hint(position) => Advice::Hint(
                hint(position, turn)
                    .map(|hint| Hint { cell: hint.cell, text: format!("Hint: {hint}.") }),
            ),
            Job::Review(game, spared) => {
                let end = Instant::now() + turn.min(REVIEW_TURN);
                let reviewer = self.reviewer.get_or_insert_with(|| Reviewer::new(game.clone()));
                reviewer.step(review_time);
                while reviewer.moves_left() > 0 && Instant::now() < end {
                    reviewer.step(review_time);
                }
                Advice::Review(findings(game, reviewer, *spared))
            }
            Job::Look(position, shades) => Advice::Look(look::at(position, *shades, turn)),
            Job::Judge(position, cell, goal) => {
                Advice::Judge(quiz::rule(position, *cell, *goal, turn))
            }
            Job::Solve(position, moves) => {
                Advice::Solve(crate::engine::puzzles::solution(position, *moves))
            }
            Job::Puzzle(progress, day) => {
                let mut progress = progress.clone();
                Advice::Puzzle(quiz::choose(&mut progress, *day), progress)
            }
        }
    }
}

/// The game that `dialogue` shows as SGF, with its branches and what has been said of it.
pub fn sgf(dialogue: &Dialogue) -> Option<String> {
    let Annotations { lines, comments } = dialogue.annotations();
    Some(write_sgf(&dialogue.shown().record()?, &lines, &comments))
}

fn findings(game: &Game, reviewer: &Reviewer, spared: usize) -> Findings {
    let (review, moves_left) = (reviewer.review().after_opening(spared), reviewer.moves_left());
    let course = Vec::from_iter(reviewer.course().map(chance));
    let mistake = |note: &Note| Mistake {
        number: note.ply + 1,
        better: note.better.clone(),
        chance: match note.mark {
            Mark::X => course[note.ply - moves_left],
            Mark::O => 100 - course[note.ply - moves_left],
        },
        text: format!("{note}."),
        answer: note.punishment(&game.position_after(note.ply + 1)).map(|answer| answer + "."),
    };
    let mistakes = review.notes.iter().map(mistake).collect();
    let (opening, closing) = if moves_left == 0 {
        (review.opening_line(), review.closing_lines())
    } else {
        Default::default()
    };
    Findings { moves_left, course, opening, mistakes, closing }
}

fn chance(evaluation: Evaluation) -> Chance {
    match evaluation.assessment.outlook {
        Outlook::Winning => 100,
        Outlook::Losing => 0,
        _ => (evaluation.chance * 100.0).round().clamp(1.0, 99.0) as Chance,
    }
}

#[cfg(test)]
mod tests;
