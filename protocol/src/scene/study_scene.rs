//! How a study is shown: as part of a scene, and in lines.

use std::time::Instant;

use serde::Serialize;

use super::{Choice, Dialogue};
use crate::board::{Cell, Mark};
use crate::study::quiz::{Quiz, Stage, Subject};
use crate::study::{Advice, Chance, Goal, Job, Sign, SignKind, Source, tree};
use crate::text::{Face, Inquiry, answers, draw_grid, narration, sentences};
use crate::wire::Table;

/// The part of a table that the user and the coach have added.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StudyScene {
    /// Whether the table is a puzzle, a position or a file, and so has no players to speak of.
    pub is_aside: bool,
    /// Whether a cell that is chosen is tried, or changed, rather than played.
    pub is_trying: bool,
    /// Whether a move is asked for, so that the others must not be shown.
    pub is_asking: bool,
    /// Whether the move that was asked for has been found.
    pub is_solved: bool,
    /// How many moves were shown at the last hint, while a move is asked for.
    pub hinted_at: Option<usize>,
    /// Whether a cell that is chosen changes its mark.
    pub is_editing: bool,
    /// Whether each cell is to be shaded.
    pub is_shading: bool,
    /// Whether the coach has yet to answer something.
    pub is_consulting: bool,
    /// Whether a review has been asked for.
    pub is_reviewed: bool,
    /// Whether a step to the next mistake would lead to another.
    pub has_other_mistake: bool,
    /// X's chance in hundredths at the game's start and after each move, as far as a review has come.
    pub course: Vec<Option<Chance>>,
    /// The lines that have been tried.
    pub branches: Vec<Branch>,
    /// The index of the one that the table's moves are those of. With none they are the game's.
    pub branch: Option<usize>,
    /// What to show in empty cells, at most one for each.
    pub signs: Vec<Sign>,
}

/// A line that leaves the game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Branch {
    /// How many of its moves are the game's.
    pub shared: usize,
    /// All its moves, from the game's start.
    #[cfg_attr(test, ts(type = "string[]"))]
    pub moves: Vec<Cell>,
}

impl StudyScene {
    /// Whether choosing a cell is all that there is to do, rather than stepping through the moves.
    pub fn wants_cell(&self) -> bool {
        self.is_asking || self.is_editing
    }

    pub(super) fn new(table: &Table, dialogue: &Dialogue) -> Self {
        let study = dialogue.study();
        let course = study.review.iter().flat_map(|findings| {
            std::iter::repeat_n(None, findings.moves_left)
                .chain(findings.course.iter().copied().map(Some))
        });
        let branch = |moves: &Vec<Cell>| Branch {
            shared: tree::shared(moves, &table.game),
            moves: moves.clone(),
        };
        Self {
            is_aside: dialogue.is_aside(),
            is_trying: dialogue.is_trying(),
            is_asking: study.is_asking(),
            is_solved: study.quiz.as_ref().is_some_and(|quiz| quiz.stage == Stage::Solved),
            hinted_at: study.question().and_then(|quiz| quiz.hinted_at),
            is_editing: dialogue.is_editing(),
            is_shading: study.is_shading,
            is_consulting: study.is_consulting(),
            is_reviewed: study.review.is_some(),
            has_other_mistake: study.has_other_mistake(),
            course: course.collect(),
            branches: study.tree.lines.iter().map(branch).collect(),
            branch: study.tree.followed,
            signs: dialogue.signs(table),
        }
    }
}

impl Dialogue {
    /// What the study has to say in place of the game's status, and whose colour that has.
    pub(super) fn study_headline(&self) -> Option<(String, Option<Mark>)> {
        let (study, table) = (self.study(), self.shown().table()?);
        let shown = study.tree.shown(&table.game);
        let (count, turn) = (shown.moves().len(), shown.position().turn());
        let is_fresh = |quiz: &&Quiz| quiz.stage == Stage::Asking || quiz.remark.is_some();
        let text = match (study.quiz.as_ref().filter(is_fresh), shown.moves().last()) {
            (Some(Quiz { stage: Stage::Asking, goal: Goal::WinIn(moves), .. }), _) => {
                format!("{turn} to move, and win in {moves}")
            }
            (Some(Quiz { stage: Stage::Asking, .. }), _) => {
                format!("Find a better move for {turn}")
            }
            (Some(Quiz { stage: Stage::Solved, .. }), _)
                if count == study.tree.moves(&table.game).len() =>
            {
                return Some(("Solved!".to_owned(), Some(turn.other())));
            }
            (Some(_), Some(cell)) if study.is_puzzle() => {
                format!("Move {count}: {} {cell}", turn.other())
            }
            _ if self.is_editing() => format!("Setting up, with {turn} to move"),
            (_, None) if self.is_aside() && shown.position().is_finished() => {
                return Some(("The game is over".to_owned(), None));
            }
            (_, None) if self.is_aside() && table.game.moves().is_empty() => {
                format!("{turn} to move")
            }
            _ if !study.has_stepped() && (table.ending.is_some() || !self.is_aside()) => {
                return None;
            }
            (_, None) => return Some(("The start of the game".to_owned(), None)),
            (_, Some(cell)) => {
                let (mover, all) = (turn.other(), table.game.moves().len());
                let text = match count > tree::shared(shown.moves(), &table.game) {
                    true => format!("Trying move {count}: {mover} {cell}"),
                    false => format!("Move {count} of {all}: {mover} {cell}"),
                };
                return Some((text, Some(mover)));
            }
        };
        Some((text, Some(turn)))
    }

    pub(super) fn coach_at_work(&self) -> Option<String> {
        let study = self.study();
        let only_reviews = study.awaited.iter().all(|job| matches!(job, Job::Review(..)));
        match (&study.review, self.shown().table()) {
            (Some(findings), Some(table)) if only_reviews && findings.moves_left > 0 => {
                let all = table.game.moves().len();
                Some(format!("Reviewing: {} of {all} moves…", all - findings.moves_left))
            }
            _ => study.is_consulting().then(|| "Thinking…".to_owned()),
        }
    }

    /// What there is to say of the position that is shown.
    pub(super) fn coach_note(&self, table: &Table) -> Option<String> {
        let study = self.study();
        let shown = study.tree.shown(&table.game);
        let look = study.look_at(shown.position());
        if let Some(quiz) =
            study.quiz.as_ref().filter(|_| study.mistake().is_none() && look.is_none())
        {
            return quiz
                .remark
                .clone()
                .or_else(|| study.question().map(|quiz| introduction(quiz, table)));
        }
        if let Some(hint) = &study.hint {
            return Some(hint.text.clone());
        }
        if let Some(look) = look {
            let verdict = self.shown().is_over().then_some(look.verdict.as_str());
            let legend = look.legend.filter(|_| verdict.is_none() || !self.face.is_screen());
            let how =
                self.is_editing().then_some("Choose a cell to change it: X, then O, then empty.");
            return Some(Vec::from_iter([verdict, legend, how].into_iter().flatten()).join(" "));
        }
        let is_shown = |(moves, _): &&(usize, String)| {
            study.tree.followed.is_none() && *moves == shown.moves().len()
        };
        let comment =
            study.comments.iter().find(is_shown).map(|(_, text)| format!("Comment: {text}"));
        let Some(findings) = study.finished_review() else { return comment };
        match study.mistake() {
            Some(mistake) => mistake.answer.clone(),
            None if comment.is_some() || study.has_stepped() => comment,
            None if findings.mistakes.is_empty() => Some(findings.summary()),
            None if study.own_mistakes(table).next().is_none() => {
                Some("The review found no mistake of yours, only your opponent's.".to_owned())
            }
            None => None,
        }
    }

    /// Whether a choice has a place on the screen, if that is for the study to say.
    pub(super) fn study_shows(&self, choice: Choice, is_enabled: bool) -> Option<bool> {
        let (view, study) = (self.shown(), self.study());
        let is_puzzle = study.is_puzzle();
        let is_free = self.attending.is_none() && view.waiting().is_none() && !view.is_playing();
        // One way on at a time: to the next retry while there is one, or else out of a branch.
        let is_retrying = study.quiz.is_some() && self.check_inquiry(&Inquiry::Retry).is_ok();
        let can_leave_branch = study.tree.followed.is_some() && !is_puzzle && !is_retrying;
        Some(match choice {
            Choice::Hint if study.is_asking() => true,
            Choice::Hint if self.is_aside() => false,
            Choice::Review => is_enabled && study.review.is_none(),
            Choice::Retry => is_enabled && !can_leave_branch,
            Choice::Answer | Choice::OtherTurn | Choice::Close => is_enabled,
            Choice::Shade if view.is_over() => is_enabled && self.is_trying(),
            Choice::Shade => is_enabled && view.is_playing(),
            Choice::MainLine => can_leave_branch,
            Choice::Edit => is_enabled && !self.is_editing(),
            Choice::TryMoves => self.is_editing(),
            // The front page has these three.
            Choice::Puzzle | Choice::Daily | Choice::SetUp if self.face == Face::Page => {
                choice == Choice::Puzzle && is_puzzle
            }
            Choice::Puzzle | Choice::Daily | Choice::SetUp => {
                is_enabled && (is_free || !self.face.is_screen() || self.is_yet_to_begin())
            }
            _ if self.is_aside() => choice == Choice::Quit && self.face != Face::Page,
            _ => return None,
        })
    }

    /// The study in lines, with its board if that `has_moved`.
    pub(super) fn study_in_words(&self, has_moved: bool) -> Vec<String> {
        let (Some(table), Some(game)) = (self.shown().table(), self.shown_game()) else {
            return Vec::new();
        };
        let study = self.study();
        let mut lines = if has_moved { answers::board(&game, self.face) } else { Vec::new() };
        if has_moved || !study.is_consulting() {
            lines.extend(study.mistake().map(|mistake| mistake.text.clone()));
            lines.extend(
                self.coach_note(table).filter(|_| study.look_at(game.position()).is_none()),
            );
            lines.extend(self.study_headline().map(|(text, _)| text));
            lines.extend(narration::prompt(self.shown(), self.face, Instant::now()));
        }
        lines
    }

    /// What the coach has just said, in lines.
    pub(super) fn advice_in_words(&self, advice: &Advice, has_moved: bool) -> Vec<String> {
        let Some(table) = self.shown().table() else { return Vec::new() };
        match advice {
            Advice::Hint(hint) => hint.iter().map(|hint| hint.text.clone()).collect(),
            Advice::Review(findings) if advice.is_partial() => {
                let all = table.game.moves().len();
                vec![format!("Reviewed {} of {all} moves.", all - findings.moves_left)]
            }
            Advice::Review(findings) => {
                let mistakes = findings.mistakes.iter().map(|mistake| &mistake.text);
                let first =
                    self.study().own_mistakes(table).next().filter(|_| table.opponent().is_some());
                let first = first.map(|it| {
                    format!(" Your first mistake was move {}. Type retry to try again.", it.number)
                });
                let last = format!("The review is finished.{}", first.unwrap_or_default());
                findings
                    .opening
                    .iter()
                    .chain(mistakes)
                    .chain(&findings.closing)
                    .cloned()
                    .chain([last])
                    .collect()
            }
            Advice::Look(look) if look.shades.is_empty() => Vec::from_iter(self.coach_note(table)),
            Advice::Look(_) => {
                self.signs_in_words(table).into_iter().chain(self.coach_note(table)).collect()
            }
            _ => self.study_in_words(has_moved),
        }
    }

    fn signs_in_words(&self, table: &Table) -> Vec<String> {
        let (signs, shown) = (self.signs(table), self.study().tree.shown(&table.game));
        if self.face == Face::Speech {
            let list = |kind: SignKind| {
                let cells = signs.iter().filter(|it| it.kind == kind).map(|it| it.cell);
                let cells = sentences::cells(cells, ", ");
                (!cells.is_empty()).then(|| format!("To a {}: {cells}.", kind.label().0))
            };
            return [SignKind::Win, SignKind::Draw, SignKind::Loss]
                .into_iter()
                .filter_map(list)
                .collect();
        }
        draw_grid(shown.rules(), |cell| {
            let sign = signs.iter().find(|it| it.cell == cell).map_or('.', |it| it.kind.label().1);
            format!(" {} ", shown.position().board().get(cell).map_or(sign, Mark::letter))
        })
    }

    fn signs(&self, table: &Table) -> Vec<Sign> {
        let study = self.study();
        if let Some(quiz) = study.question() {
            return quiz.signs.clone();
        }
        let Some(look) = study.look_at(study.tree.shown(&table.game).position()) else {
            return Vec::new();
        };
        // Two searches may differ, and the sign must not contradict a hint that was asked for.
        let best = look.best.map(|best| study.hint.as_ref().map_or(best, |hint| hint.cell));
        let others = look.shades.iter().copied().filter(|sign| Some(sign.cell) != best);
        best.map(|cell| SignKind::Best.at(cell)).into_iter().chain(others).collect()
    }
}

/// What a quiz is about, before anything has been tried.
fn introduction(quiz: &Quiz, table: &Table) -> String {
    let aim = table.game.rules().aim();
    match &quiz.subject {
        Subject::Mistake(it) => {
            format!("In the game, move {} was {}.", it.number, table.game.moves()[it.number - 1])
        }
        Subject::Puzzle(puzzle) => match puzzle.source {
            Source::Level(index, count) => {
                format!("Puzzle {} of {count}. Make {aim}.", index + 1)
            }
            Source::Daily => format!("The puzzle of the day. Make {aim}."),
            Source::Missed => format!("You missed this win in a game. Make {aim}."),
        },
    }
}
