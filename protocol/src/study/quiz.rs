//! Asking the user for a move: in a puzzle, or as a second try at one of their mistakes.

use super::{Goal, Job, Mistake, Progress, Puzzle, Ruling, Sign, SignKind, Study, today};
use crate::board::{Cell, Game, MoveError};
use crate::text::sentences::{cells, count};

#[derive(Clone, Debug)]
pub(crate) struct Quiz {
    pub(crate) subject: Subject,
    pub(crate) goal: Goal,
    pub(crate) stage: Stage,
    /// Whether there has been a hint or a wrong move.
    has_had_help: bool,
    /// How many moves were on the board at the last hint.
    pub(crate) hinted_at: Option<usize>,
    /// Whether the solution that is on its way is to be shown whole, rather than hinted at.
    wants_answer: bool,
    /// What was last said, and the signs that go with it.
    pub(crate) remark: Option<String>,
    pub(crate) signs: Vec<Sign>,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Puzzle(Puzzle),
    Mistake(Mistake),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Asking,
    Solved,
    GivenUp,
}

impl Quiz {
    pub(crate) fn new(subject: Subject) -> Self {
        let goal = match &subject {
            Subject::Puzzle(puzzle) => Goal::WinIn(puzzle.wins_in),
            Subject::Mistake(mistake) => Goal::Keep(mistake.chance),
        };
        Self {
            subject,
            goal,
            stage: Stage::Asking,
            has_had_help: false,
            hinted_at: None,
            wants_answer: false,
            remark: None,
            signs: Vec::new(),
        }
    }

    fn say(&mut self, remark: String) {
        (self.remark, self.signs) = (Some(remark), Vec::new());
    }
}

impl Study {
    /// The quiz, while it waits for a move.
    pub(crate) fn question(&self) -> Option<&Quiz> {
        self.quiz.as_ref().filter(|quiz| quiz.stage == Stage::Asking)
    }

    /// Takes `cell` as the answer. It goes on the board only once it is found right.
    pub(crate) fn attempt(
        &mut self,
        game: &Game,
        cell: Cell,
        progress: &mut Progress,
    ) -> Result<(), MoveError> {
        let position = self.tree.shown(game).position().clone();
        position.check(cell)?;
        let Some(quiz) = self.question() else { return Ok(()) };
        // What the review has said needs no second opinion, which might differ.
        let known = match &quiz.subject {
            Subject::Mistake(it) if it.better.contains(&cell) => Some((true, "is a better move")),
            Subject::Mistake(it) if game.moves().get(it.number - 1) == Some(&cell) => {
                Some((false, "is the move that was played. Try another"))
            }
            _ => None,
        };
        match known {
            Some((is_right, what)) => {
                let text = format!("{cell} {what}.");
                let ruling = Ruling { is_right, is_excused: false, reply: None, text };
                self.take_ruling(game, cell, ruling, progress);
            }
            None => self.ask(Job::Judge(position, cell, quiz.goal)),
        }
        Ok(())
    }

    pub(super) fn take_ruling(
        &mut self,
        game: &Game,
        cell: Cell,
        ruling: Ruling,
        progress: &mut Progress,
    ) {
        let Some(quiz) = &mut self.quiz else { return };
        let Ruling { is_right, is_excused, reply, text } = ruling;
        quiz.say(text);
        if !is_right {
            quiz.has_had_help |= !is_excused;
            quiz.signs.extend((!is_excused).then(|| SignKind::Wrong.at(cell)));
            return quiz.signs.extend(reply.map(|reply| SignKind::Reply.at(reply)));
        }
        self.awaited.retain(|job| !matches!(job, Job::Solve(..)));
        let _ = [cell].into_iter().chain(reply).try_for_each(|it| self.tree.play(game, it));
        match (&quiz.subject, quiz.goal, reply) {
            (_, Goal::WinIn(moves), Some(_)) => quiz.goal = Goal::WinIn(moves.saturating_sub(1)),
            (Subject::Mistake(_), ..) => quiz.stage = Stage::Solved,
            (Subject::Puzzle(puzzle), ..) => {
                quiz.stage = Stage::Solved;
                progress.note_solved(puzzle, quiz.has_had_help, today());
                let days = count(progress.streak(today()).into(), "day");
                quiz.say(format!("The idea: {}. Your streak: {days}.", puzzle.idea));
            }
        }
    }

    /// Gives a hint, or with `wants_answer` the answer.
    pub(crate) fn reveal(&mut self, game: &Game, wants_answer: bool) {
        let position = self.tree.shown(game).position().clone();
        let Some(quiz) = &mut self.quiz else { return };
        (quiz.has_had_help, quiz.wants_answer) = (true, wants_answer);
        quiz.hinted_at = Some(self.tree.cursor.unwrap_or(0));
        match (&quiz.subject, quiz.goal) {
            (_, Goal::WinIn(moves)) => self.ask(Job::Solve(position, moves)),
            (Subject::Mistake(mistake), _) if wants_answer => {
                self.tree.show_game(Some(mistake.number));
                quiz.stage = Stage::GivenUp;
                self.awaited.retain(|job| !matches!(job, Job::Judge(..)));
            }
            (Subject::Mistake(mistake), _) => {
                let row = mistake.better.first().map_or(0, |cell| cell.row()) + 1;
                quiz.say(format!("Hint: look at row {row}."));
            }
            _ => {}
        }
    }

    pub(super) fn take_solution(&mut self, game: &Game, line: &[Cell], progress: &mut Progress) {
        let Some(quiz) = &mut self.quiz else { return };
        let (Subject::Puzzle(puzzle), Some(first)) = (&quiz.subject, line.first()) else { return };
        if !quiz.wants_answer {
            return quiz.say(format!("Hint: {}. Look at row {}.", puzzle.idea, first.row() + 1));
        }
        self.awaited.retain(|job| !matches!(job, Job::Judge(..)));
        progress.note_given_up(puzzle);
        let _ = line.iter().try_for_each(|&cell| self.tree.play(game, cell));
        let moves = cells(line.iter().copied(), " ");
        quiz.say(format!("The answer: {moves}. The idea: {}.", puzzle.idea));
        quiz.stage = Stage::GivenUp;
    }
}
