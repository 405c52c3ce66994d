//! What the user's commands do to a study. A puzzle, a board that they set up or a file is studied
//! aside from the game in view, whose room is not left.

use std::mem::take;

use super::{Dialogue, Reply};
use crate::board::{Board, Cell, Game, Mark, Position};
use crate::study::quiz::{Quiz, Subject};
use crate::study::{Advice, Job, Progress, Step, Study, today};
use crate::text::{CommandError, Face, Inquiry, clean};
use crate::wire::{Refusal, Role, Table};
use crate::{Record, View};

/// What a guest with only netcat is told.
pub(super) const NEEDS_CLIENT: &str = "hints, reviews and files need ttt-client";

/// A board that is shown in place of the game in view.
#[derive(Clone, Debug)]
pub(super) struct Aside {
    view: View,
    study: Study,
    /// `Some` on a board that the user sets up: whether a cell changes its mark, rather than being played.
    is_editing: Option<bool>,
}

/// A game's branches and comments, as a file holds them.
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    /// Each is a whole list of moves from the game's start.
    pub lines: Vec<Vec<Cell>>,
    /// Each has the number of moves played.
    pub comments: Vec<(usize, String)>,
}

impl Study {
    pub(super) fn annotated(game: &Game, Annotations { lines, comments }: Annotations) -> Self {
        let comments = comments.into_iter().map(|(moves, text)| (moves, clean(&text))).collect();
        let mut study = Self::default();
        lines.iter().for_each(|line| study.tree.add(game, line));
        study.tree.show_game(None);
        study.comments = comments;
        study
    }
}

impl Dialogue {
    /// What is on the screen: the game in view, or what is studied aside from it.
    pub fn shown(&self) -> &View {
        self.aside.as_ref().map_or(&self.view, |aside| &aside.view)
    }

    /// The study of what is on the screen.
    pub fn study(&self) -> &Study {
        self.aside.as_ref().map_or(&self.study, |aside| &aside.study)
    }

    /// Whether something is shown in place of the game in view.
    pub fn is_aside(&self) -> bool {
        self.aside.is_some()
    }

    /// Shows a puzzle rather than the first game, which waits beneath it.
    pub fn open_with_puzzle(&mut self) {
        let mut study = Study::default();
        // A visit begins with a missed win, if one is waiting.
        self.progress.was_missed = false;
        study.ask(Job::Puzzle(self.progress.clone(), None));
        self.aside = Some(Box::new(Aside { view: View::default(), study, is_editing: None }));
    }

    /// The jobs to give the coach. A face asks after each command, event and piece of advice.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        let wanted = self.position_to_look_at();
        let beneath = if self.is_aside() { self.study.take_jobs(None) } else { Vec::new() };
        [beneath, self.parts().1.take_jobs(wanted)].concat()
    }

    /// The progress at puzzles, if it has changed since it was last taken.
    pub fn take_progress(&mut self) -> Option<&Progress> {
        let has_changed = self.kept_progress != self.progress;
        self.kept_progress.clone_from(&self.progress);
        has_changed.then_some(&self.progress)
    }

    /// Goes on from progress that was kept.
    pub fn set_progress(&mut self, progress: Progress) {
        (self.kept_progress, self.progress) = (progress.clone(), progress);
    }

    /// Takes in the coach's answer to `job`, unless it is no longer wanted. Returns it in words, for a
    /// face that prints lines.
    pub fn advise(&mut self, job: Job, advice: Advice) -> Vec<String> {
        let is_for_aside = self.aside.as_mut().is_some_and(|it| it.study.receive(&job, &advice));
        if !is_for_aside && !self.study.receive(&job, &advice) {
            return Vec::new();
        }
        if let Advice::Puzzle(Some(puzzle), progress) = advice {
            let game = Game::new(puzzle.position.clone());
            let role = Role::Player(puzzle.position.turn());
            let mut study = Study::default();
            study.quiz = Some(Quiz::new(Subject::Puzzle(puzzle)));
            self.progress = progress;
            self.put_aside(&Record::new(&game, "X", "O"), role, study, None);
            return self.study_in_words(true);
        }
        let before = self.shown_game();
        let (view, study) = match &mut self.aside {
            Some(aside) if is_for_aside => (&aside.view, &mut aside.study),
            _ => (&self.view, &mut self.study),
        };
        let Some(table) = view.table() else { return Vec::new() };
        study.learn(job, advice.clone(), table, &mut self.progress);
        match is_for_aside == self.is_aside() {
            true => self.advice_in_words(&advice, before != self.shown_game()),
            false => Vec::new(),
        }
    }

    /// Shows a game from a file or a link. One with no moves is a board that can be changed.
    pub fn open_aside(&mut self, record: &Record, notes: Annotations) -> Result<(), CommandError> {
        self.check_inquiry(&Inquiry::SetUp(None))?;
        let game = record.game().map_err(CommandError::new)?;
        game.rules().playable().map_err(CommandError::new)?;
        let mut study = Study::annotated(&game, notes);
        study.is_shading = game.moves().is_empty();
        self.put_aside(record, Role::Both, study, game.moves().is_empty().then_some(false));
        Ok(())
    }

    /// The branches of the game that is shown, and what its file and the coach have said of it.
    pub fn annotations(&self) -> Annotations {
        let study = self.study();
        let mut comments = study.comments.clone();
        for mistake in study.mistakes() {
            let text = Vec::from_iter([&mistake.text].into_iter().chain(&mistake.answer).cloned())
                .join(" ");
            match comments.iter_mut().find(|(moves, _)| *moves == mistake.number) {
                Some((_, known)) if known.contains(&text) => {}
                Some((_, known)) => *known = format!("{known} {text}"),
                None => comments.push((mistake.number, text)),
            }
        }
        Annotations { lines: study.tree.lines.clone(), comments }
    }

    pub(super) fn inquire(&mut self, inquiry: Inquiry) -> Result<Reply, CommandError> {
        self.check_inquiry(&inquiry)?;
        let (before, was_aside) = (self.shown_game(), self.is_aside());
        let start = self.shown().table().map(|table| table.game.start().clone());
        match (inquiry, start) {
            (Inquiry::Puzzle { is_daily }, _) => {
                let job = Job::Puzzle(self.progress.clone(), is_daily.then(today));
                self.parts().1.ask(job);
                return Ok(Reply::Say(Vec::new()));
            }
            (Inquiry::SetUp(Some(position)), _) => self.set_up(position, false),
            (Inquiry::SetUp(None), _) => {
                let rules = before.as_ref().map_or(self.join.wishes.rules(), Game::rules);
                self.set_up(Position::empty(rules, Mark::X), true);
            }
            (Inquiry::Close, _) => self.aside = None,
            (Inquiry::Edit(is_editing), Some(start)) => {
                self.set_up(before.as_ref().map_or(start, |it| it.position().clone()), is_editing)
            }
            (Inquiry::OtherTurn, Some(start)) => {
                self.set_up(Position::new(start.board().clone(), start.turn().other()), true)
            }
            (Inquiry::Try(cell), Some(start)) if self.is_editing() => {
                self.set_up(changed(&start, cell), true)
            }
            (inquiry, _) => self.inquire_at_table(inquiry)?,
        }
        let has_moved = before != self.shown_game() || was_aside != self.is_aside();
        Ok(Reply::Say(if self.face.is_screen() {
            Vec::new()
        } else {
            self.study_in_words(has_moved)
        }))
    }

    fn inquire_at_table(&mut self, inquiry: Inquiry) -> Result<(), CommandError> {
        let mut progress = self.progress.clone();
        let (view, study) = self.parts();
        let table = view.table().ok_or(Refusal::NoGame)?;
        let game = &table.game;
        match inquiry {
            Inquiry::Step(step) => study.step(step, game),
            Inquiry::Try(cell) if study.is_asking() => {
                study.attempt(game, cell, &mut progress).map_err(CommandError::new)?
            }
            Inquiry::Try(cell) => {
                // At a mistake, what is tried is another move in its place.
                let mut tree = study.tree.clone();
                tree.cursor = study.mistake().map(|it| it.number - 1).or(tree.cursor);
                tree.play(game, cell).map_err(CommandError::new)?;
                study.tree = tree;
                if let Some(quiz) = &mut study.quiz {
                    quiz.remark = None;
                }
            }
            Inquiry::Line(moves) => study.tree.add(game, &moves),
            Inquiry::Hint | Inquiry::Answer if study.is_asking() => {
                study.reveal(game, inquiry == Inquiry::Answer)
            }
            Inquiry::Hint => study.ask(Job::Hint(game.position().clone())),
            Inquiry::Review => {
                study.step(Step::End, game);
                study.ask(Job::Review(game.clone(), view.opening().unowned_marks()));
            }
            Inquiry::Retry => {
                let mistake = study.next_to_retry(table).cloned();
                study.end_quiz();
                study.tree.show_game(mistake.as_ref().map(|it| it.number - 1));
                study.quiz = mistake.map(|it| Quiz::new(Subject::Mistake(it)));
            }
            Inquiry::Shade => study.is_shading = !study.is_shading,
            _ => {}
        }
        self.progress = progress;
        Ok(())
    }

    /// Refuses help that would cheat a person, and what there is nothing to do to.
    pub(super) fn check_inquiry(&self, inquiry: &Inquiry) -> Result<(), CommandError> {
        use Inquiry::*;
        let (view, study) = (self.shown(), self.study());
        let is_against_person = !self.view.is_over() && self.view.is_with_others();
        let is_asked = study.is_asking();
        let cause = match (inquiry, view.table()) {
            _ if self.face == Face::Guest => NEEDS_CLIENT,
            (Hint, _) if is_against_person => {
                "hints are only for games against the bot, and hot seat"
            }
            (Review, Some(_)) if !view.is_over() => "a review comes after the game",
            _ if is_against_person => "that is off until this game is over",
            (Puzzle { .. } | SetUp(_), _) => return Ok(()),
            (Close, _) if !self.is_aside() => "there is no puzzle or position to close",
            (_, None) => return Err(Refusal::NoGame.into()),
            (Hint | Answer, _) if is_asked => return Ok(()),
            (Answer, _) => "there is no question to answer",
            (Hint, _) if view.is_over() => return Err(Refusal::GameOver.into()),
            (Hint, _) if !view.wants_move() => return Err(Refusal::NotYourTurn.into()),
            (Hint | Shade, _) if view.swap2().is_some() && !view.is_over() => {
                "hints begin once the sides are picked"
            }
            (Shade | Line(_), _) if is_asked => "answer first",
            (Hint | Shade, _) => return Ok(()),
            _ if !view.is_over() => "that comes after the game",
            (Review, Some(table)) if table.game.moves().is_empty() && self.is_aside() => {
                "there are no moves to review"
            }
            (Review, _) if study.awaited.iter().any(|job| matches!(job, Job::Review(..))) => {
                "the review is on its way"
            }
            (Retry, _) if study.finished_review().is_none() => "review the game first",
            (Retry, Some(table)) if study.next_to_retry(table).is_none() => {
                "there is no mistake left to retry"
            }
            (Edit(_), _) if !self.is_set_up() => "only a position that you set up can be changed",
            (OtherTurn, _) if !self.is_editing() => {
                "the turn is changed while you set up a position"
            }
            _ => return Ok(()),
        };
        Err(CommandError::new(cause))
    }

    /// Whether a cell is tried, rather than played in the game. After the game, trying starts only
    /// with a step or a review, so that a move that comes too late does not begin a branch.
    pub fn is_trying(&self) -> bool {
        let study = self.study();
        self.is_aside() || self.view.is_over() && (study.has_stepped() || study.review.is_some())
    }

    /// Whether the board that is shown is one that the user has set up.
    fn is_set_up(&self) -> bool {
        self.aside.as_ref().is_some_and(|aside| aside.is_editing.is_some())
    }

    pub(super) fn is_editing(&self) -> bool {
        self.aside.as_ref().is_some_and(|aside| aside.is_editing == Some(true))
    }

    /// The moves that are on the board.
    pub(super) fn shown_game(&self) -> Option<Game> {
        self.shown().table().map(|table| self.study().tree.shown(&table.game))
    }

    /// Starts the study afresh if `table` is another game. One that the user asked for, or a live one
    /// against a person, also closes what is aside and drops any puzzle that is on its way.
    pub(super) fn make_way_for(&mut self, table: &Table) {
        let is_asked = take(&mut self.has_asked_for_game);
        let mut jobs = take(&mut self.study.awaited);
        if table.ending.is_none() && !table.is_practice() || is_asked {
            self.aside = None;
            jobs.retain(|job| !matches!(job, Job::Puzzle(..)));
        }
        if self.view.table().is_some_and(|last| last.game == table.game && last.step == table.step)
        {
            self.study.awaited = jobs;
            return;
        }
        let is_shading = self.study.is_shading && self.view.is_playing() && table.is_practice();
        self.study = Study::annotated(&table.game, take(&mut self.annotations));
        self.study.is_shading = is_shading;
        jobs.into_iter()
            .filter(|job| matches!(job, Job::Puzzle(..)))
            .for_each(|job| self.study.ask(job));
    }

    fn position_to_look_at(&self) -> Option<Position> {
        let (view, study) = (self.shown(), self.study());
        let is_wanted = if view.is_over() {
            let is_tried = study.tree.followed.is_some()
                && study.quiz.as_ref().is_none_or(|it| it.remark.is_none());
            !study.is_asking() && (study.is_shading || is_tried || self.is_set_up())
        } else {
            study.is_shading && self.check_inquiry(&Inquiry::Hint).is_ok()
        };
        is_wanted.then(|| self.shown_game()).flatten().map(|game| game.position().clone())
    }

    fn parts(&mut self) -> (&View, &mut Study) {
        match &mut self.aside {
            Some(aside) => (&aside.view, &mut aside.study),
            None => (&self.view, &mut self.study),
        }
    }

    fn set_up(&mut self, position: Position, is_editing: bool) {
        let mut study = Study::default();
        study.is_shading = !self.is_set_up() || self.study().is_shading;
        self.put_aside(
            &Record::new(&Game::new(position), "X", "O"),
            Role::Both,
            study,
            Some(is_editing),
        );
    }

    fn put_aside(&mut self, record: &Record, role: Role, study: Study, is_editing: Option<bool>) {
        self.aside =
            Some(Box::new(Aside { view: View::of_record(record, role), study, is_editing }));
    }
}

/// `position` with the next thing in `cell`: X, then O, then nothing.
fn changed(position: &Position, cell: Cell) -> Position {
    let mark = |at| match position.board().get(at) {
        mark if at != cell => mark,
        None => Some(Mark::X),
        Some(Mark::X) => Some(Mark::O),
        Some(Mark::O) => None,
    };
    Position::with_usual_turn(Board::from_fn(position.rules(), mark))
}
