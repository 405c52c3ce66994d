//! Looking at a game with the coach: the lines that are tried, what the coach has been asked and
//! has said, and any quiz.

mod advice;
mod progress;
pub(crate) mod quiz;
pub(crate) mod tree;

use std::mem::{discriminant, take};

use serde::{Deserialize, Serialize};

use crate::board::{Game, Mark, Position};
use crate::wire::{Role, Table};
pub use advice::{
    Advice, Chance, Findings, Goal, Hint, Job, Look, Mistake, Ruling, Sign, SignKind,
};
pub use progress::{Progress, Puzzle, Source, today};
use quiz::{Quiz, Subject};
use tree::Tree;

/// All that the user and the coach have made of one game.
#[derive(Clone, Debug, Default)]
pub struct Study {
    pub(crate) tree: Tree,
    /// What a file said of the game, each with the number of moves played. It is safe to print.
    pub(crate) comments: Vec<(usize, String)>,
    pub(crate) hint: Option<Hint>,
    pub(crate) review: Option<Findings>,
    /// With the job that it answers.
    look: Option<(Job, Look)>,
    pub(crate) is_shading: bool,
    pub(crate) quiz: Option<Quiz>,
    /// The jobs that have yet to be answered, at most one of each kind.
    pub(crate) awaited: Vec<Job>,
    /// Those of them that the coach has yet to be given.
    unsent: Vec<Job>,
}

/// A way to move through a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Step {
    /// One move earlier.
    Back,
    /// One move later.
    On,
    /// To the position after this many moves, of the line that is followed.
    To(usize),
    /// To the end of the game, where the result is shown.
    End,
    /// To the next mistake, going round.
    NextMistake,
    /// To the mistake before, going round.
    PreviousMistake,
    /// To the end of the branch with this index.
    Branch(usize),
    /// From a branch, to where it leaves the game.
    Game,
}

impl Study {
    /// Whether the user is looking at a move, rather than at the game as it stands.
    pub fn has_stepped(&self) -> bool {
        self.tree.cursor.is_some()
    }

    /// Whether the coach has been asked something, and has yet to answer.
    pub fn is_consulting(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Whether the coach's answer may change the position that is shown.
    pub fn is_about_to_move(&self) -> bool {
        self.awaited
            .iter()
            .any(|job| matches!(job, Job::Judge(..) | Job::Solve(..) | Job::Puzzle(..)))
    }

    /// Whether a move is asked for, in a puzzle or at a mistake.
    pub fn is_asking(&self) -> bool {
        self.question().is_some()
    }

    pub(crate) fn is_puzzle(&self) -> bool {
        matches!(self.quiz, Some(Quiz { subject: Subject::Puzzle(_), .. }))
    }

    /// The position to play on from: the one shown, or the one before a mistake or the last move.
    pub fn position_to_retry(&self, game: &Game) -> Position {
        let shown = self.tree.shown(game);
        let steps_back = self.mistake().is_some() || shown.position().is_finished();
        shown.position_after(shown.moves().len().saturating_sub(steps_back.into()))
    }

    /// Stepping ends a second try at a mistake. A puzzle must be solved or given up first.
    pub(crate) fn step(&mut self, step: Step, game: &Game) {
        let retried = self.retried();
        match &mut self.quiz {
            Some(Quiz { subject: Subject::Mistake(_), .. }) => self.end_quiz(),
            Some(quiz) if quiz.stage == quiz::Stage::Asking => return,
            _ => {}
        }
        let (tree, mistakes) = (&self.tree, self.mistakes());
        let (shown, end) = (tree.shown(game).moves().len(), tree.moves(game).len());
        let fork = shown.min(tree::shared(tree.moves(game), game));
        let here = retried.unwrap_or(fork);
        let mut numbers = mistakes.iter().map(|mistake| mistake.number);
        // The end of the game itself shows its result.
        let within = |moves: usize| match tree.followed {
            Some(_) => (tree.followed, Some(moves.min(end))),
            None => (None, Some(moves).filter(|&moves| moves < end)),
        };
        (self.tree.followed, self.tree.cursor) = match step {
            Step::Back => within(shown.saturating_sub(1)),
            Step::On => within(shown + 1),
            Step::To(moves) => (tree.followed, Some(moves.min(end))),
            Step::End => (None, None),
            Step::NextMistake => {
                let later = numbers.clone().find(|&number| self.has_stepped() && number > here);
                (None, later.or(numbers.next()).or(tree.cursor.and(Some(fork))))
            }
            Step::PreviousMistake => {
                let earlier = numbers.clone().rfind(|&number| self.has_stepped() && number < here);
                (None, earlier.or(numbers.next_back()).or(tree.cursor.and(Some(fork))))
            }
            Step::Branch(index) => match tree.lines.get(index) {
                Some(line) => (Some(index), Some(line.len())),
                None => return,
            },
            Step::Game => (None, Some(fork)),
        };
    }

    pub(crate) fn end_quiz(&mut self) {
        self.quiz = None;
        self.awaited.retain(|job| !matches!(job, Job::Judge(..) | Job::Solve(..)));
    }

    /// Asks the coach, in place of any earlier job of the same kind.
    pub(crate) fn ask(&mut self, job: Job) {
        for jobs in [&mut self.awaited, &mut self.unsent] {
            jobs.retain(|earlier| discriminant(earlier) != discriminant(&job));
            jobs.push(job.clone());
        }
    }

    /// The jobs to give the coach now, with a look at the position that is `wanted`, if any.
    pub(crate) fn take_jobs(&mut self, wanted: Option<Position>) -> Vec<Job> {
        let wanted = wanted.map(|position| Job::Look(position, self.is_shading));
        self.look.take_if(|(job, _)| Some(&*job) != wanted.as_ref());
        self.awaited.retain(|job| !matches!(job, Job::Look(..)) || Some(job) == wanted.as_ref());
        if let Some(job) = wanted.filter(|job| self.look.is_none() && !self.awaited.contains(job)) {
            self.ask(job);
        }
        take(&mut self.unsent)
    }

    /// What the coach has said of `position`.
    pub(crate) fn look_at(&self, position: &Position) -> Option<&Look> {
        let (Job::Look(seen, _), look) = self.look.as_ref()? else { return None };
        (seen == position).then_some(look)
    }

    /// Says whether `job` is awaited. It then no longer is, unless its `advice` is partial.
    pub(crate) fn receive(&mut self, job: &Job, advice: &Advice) -> bool {
        let is_awaited = self.awaited.contains(job);
        self.awaited.retain(|other| other != job || advice.is_partial());
        is_awaited
    }

    /// Takes in the answer to a `job` about the game at `table`.
    pub(crate) fn learn(
        &mut self,
        job: Job,
        advice: Advice,
        table: &Table,
        progress: &mut Progress,
    ) {
        match (advice, job) {
            (Advice::Hint(hint), _) => self.hint = hint,
            (Advice::Look(look), job) => self.look = Some((job, look)),
            (Advice::Judge(ruling), Job::Judge(_, cell, _)) => {
                self.take_ruling(&table.game, cell, ruling, progress)
            }
            (Advice::Solve(line), _) => self.take_solution(&table.game, &line, progress),
            (Advice::Review(findings), _) => {
                self.review = Some(findings);
                if self.finished_review().is_none() {
                    return;
                }
                // It opens on the first mistake that was not the opponent's.
                let first = self.own_mistakes(table).next().map(|mistake| mistake.number);
                self.tree.cursor = self.tree.cursor.or(first);
                let missed = self.own_mistakes(table).filter(|mistake| mistake.chance == 100);
                for mistake in missed.filter(|_| table.opponent().is_some()) {
                    progress.note_missed(table.game.position_after(mistake.number - 1));
                }
            }
            _ => {}
        }
    }

    pub(crate) fn finished_review(&self) -> Option<&Findings> {
        self.review.as_ref().filter(|findings| findings.moves_left == 0)
    }

    pub(crate) fn mistakes(&self) -> &[Mistake] {
        self.review.as_ref().map_or(&[], |findings| &findings.mistakes)
    }

    /// The mistake that the user has stepped to.
    pub(crate) fn mistake(&self) -> Option<&Mistake> {
        let shown =
            self.tree.cursor.filter(|_| self.tree.followed.is_none() && self.question().is_none());
        self.mistakes().iter().find(|mistake| Some(mistake.number) == shown)
    }

    /// The mistakes that were not the opponent's.
    pub(crate) fn own_mistakes(&self, table: &Table) -> impl Iterator<Item = &Mistake> {
        let is_opponents = |mover: Mark| table.role == Role::Player(mover.other());
        self.mistakes().iter().filter(move |it| !is_opponents(table.game.mover(it.number - 1)))
    }

    /// The mistake to have a second try at: the first, or the one after the last that was tried.
    pub(crate) fn next_to_retry(&self, table: &Table) -> Option<&Mistake> {
        let last = self.retried().unwrap_or(0);
        self.finished_review().and(self.own_mistakes(table).find(|it| it.number > last))
    }

    /// Whether there is a mistake besides the one that is shown, or has just been retried.
    pub(crate) fn has_other_mistake(&self) -> bool {
        let here = self.retried().or(self.mistake().map(|it| it.number));
        !self.is_asking() && self.mistakes().iter().any(|it| Some(it.number) != here)
    }

    /// The number of the move that the quiz is a second try at.
    fn retried(&self) -> Option<usize> {
        let Subject::Mistake(mistake) = &self.quiz.as_ref()?.subject else { return None };
        Some(mistake.number)
    }
}
