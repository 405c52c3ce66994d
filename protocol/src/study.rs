//! Looking at a game with the coach: which move is shown, a hint, and the mistakes of a review.

use serde::{Deserialize, Serialize};

use crate::board::{Cell, Game, Mark, Position};
use crate::wire::{Role, Table};

/// Where the user has stepped to in one game, and what the coach has said of it.
#[derive(Clone, Debug, Default)]
pub struct Study {
    /// How many moves are shown, once the user has stepped back from the end or to a mistake.
    shown: Option<usize>,
    pub(crate) hint: Coaching<Hint>,
    pub(crate) review: Coaching<Findings>,
    /// How many moves a review that is at work has done, and of how many.
    pub(crate) progress: Option<(usize, usize)>,
}

/// How far the coach is with one kind of advice.
#[derive(Clone, Debug, Default)]
pub(crate) enum Coaching<T> {
    #[default]
    NotAsked,
    Asked,
    Given(T),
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
    /// To the position after this many moves.
    To(usize),
    /// To the end, where the result is shown.
    End,
    /// To the next mistake, going round.
    NextMistake,
    /// To the mistake before, going round.
    PreviousMistake,
}

/// What the coach has worked out, with what it is about, since the game may have moved on.
#[derive(Clone, Debug)]
pub enum Advice {
    /// The move to make in this position.
    Hint(Position, Hint),
    /// A review has done this many moves of that many.
    Progress(usize, usize),
    /// The review of this game.
    Review(Game, Findings),
}

/// A suggested move.
#[derive(Clone, Debug)]
pub struct Hint {
    /// Where to play.
    pub cell: Cell,
    /// The sentence that says so, and why.
    pub text: String,
}

/// A review, in sentences.
#[derive(Clone, Debug)]
pub struct Findings {
    /// How the game stood at the start.
    pub opening: Option<String>,
    /// The moves that changed the result, oldest first.
    pub mistakes: Vec<Mistake>,
    /// What is to be said after them.
    pub closing: Vec<String>,
}

/// A move that changed the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mistake {
    /// The move's number, from 1.
    pub number: usize,
    /// The moves that would have kept the result.
    #[cfg_attr(test, ts(type = "string[]"))]
    pub better: Vec<Cell>,
    /// What it cost, and what was better.
    pub text: String,
    /// How it is punished.
    pub answer: Option<String>,
}

impl Study {
    /// Whether the user is looking at an earlier move or a mistake, rather than at the game as it stands.
    pub fn has_stepped(&self) -> bool {
        self.shown.is_some()
    }

    /// How many of `game`'s moves are on the board.
    pub(crate) fn shown(&self, game: &Game) -> usize {
        self.shown.unwrap_or(usize::MAX).min(game.moves().len())
    }

    pub(crate) fn step(&mut self, step: Step, game: &Game) {
        let (shown, end) = (self.shown(game), game.moves().len());
        let mut numbers = self.mistakes().iter().map(|mistake| mistake.number);
        self.shown = match step {
            Step::Back => Some(shown.saturating_sub(1)).filter(|&moves| moves < end),
            Step::On => Some(shown + 1).filter(|&moves| moves < end),
            Step::To(moves) => Some(moves.min(end)),
            Step::End => None,
            Step::NextMistake => {
                let later = numbers.clone().find(|&number| self.has_stepped() && number > shown);
                later.or(numbers.next()).or(self.shown)
            }
            Step::PreviousMistake => {
                let earlier = numbers.clone().rfind(|&number| number < shown);
                earlier.filter(|_| self.has_stepped()).or(numbers.next_back()).or(self.shown)
            }
        };
    }

    /// Takes in advice about the game at `table`. Says whether it still applies.
    pub(crate) fn learn(&mut self, advice: Advice, table: &Table) -> bool {
        match advice {
            Advice::Hint(position, hint) if position == *table.game.position() => {
                self.hint = Coaching::Given(hint);
            }
            Advice::Progress(done, all) if matches!(self.review, Coaching::Asked) => {
                self.progress = Some((done, all));
            }
            Advice::Review(game, findings) if game == table.game => {
                (self.review, self.progress) = (Coaching::Given(findings), None);
                self.shown = self.shown.or(self.first_own_mistake(table));
            }
            _ => return false,
        }
        true
    }

    /// Whether the coach has been asked something, and has yet to answer.
    pub fn is_consulting(&self) -> bool {
        matches!(self.hint, Coaching::Asked) || matches!(self.review, Coaching::Asked)
    }

    /// Stops waiting for the coach, which could not take the job.
    pub fn give_up(&mut self) {
        self.hint.give_up();
        self.review.give_up();
    }

    pub(crate) fn mistakes(&self) -> &[Mistake] {
        self.review.given().map_or(&[], |findings| &findings.mistakes)
    }

    /// The mistake that the user has stepped to.
    pub(crate) fn mistake(&self) -> Option<&Mistake> {
        self.mistakes().iter().find(|mistake| Some(mistake.number) == self.shown)
    }

    /// The number of the first mistake that was not the opponent's. A review opens on it.
    pub(crate) fn first_own_mistake(&self, table: &Table) -> Option<usize> {
        let is_opponents = |mover: Mark| table.role == Role::Player(mover.other());
        let mut numbers = self.mistakes().iter().map(|mistake| mistake.number);
        numbers.find(|number| !is_opponents(table.game.mover(number.saturating_sub(1))))
    }

    /// The position to play on from: the one shown, or the one before a mistake or the game's last move.
    pub fn position_to_retry(&self, game: &Game) -> Position {
        let shown = self.shown(game);
        let steps_back = self.mistake().is_some() || game.position_after(shown).is_finished();
        game.position_after(shown.saturating_sub(steps_back.into()))
    }
}

impl<T> Coaching<T> {
    pub(crate) fn given(&self) -> Option<&T> {
        if let Self::Given(advice) = self { Some(advice) } else { None }
    }

    fn give_up(&mut self) {
        if let Self::Asked = self {
            *self = Self::NotAsked;
        }
    }
}
