//! What the coach is asked, and what it answers. The coach itself is in the server's crate.

use serde::Serialize;

use super::{Progress, Puzzle};
use crate::board::{Cell, Game, Position};

/// Something for the coach to work out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// A move to make.
    Hint(Position),
    /// The game's mistakes, but for this many moves at its start.
    Review(Game, usize),
    /// Who wins from here, and with `true` where each move leads.
    Look(Position, bool),
    /// Whether this move reaches the goal.
    Judge(Position, Cell, Goal),
    /// Both sides' moves, to a win in this many.
    Solve(Position, usize),
    /// The puzzle that suits this progress, or else the one for this day.
    Puzzle(Progress, Option<u32>),
}

/// What a move must do to be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Keep this chance, for the side that makes it.
    Keep(Chance),
    /// Win within this many of its own moves.
    WinIn(usize),
}

/// The expected result in hundredths. Only a forced win is 100, and only a forced loss 0.
pub type Chance = u8;

/// The answer to the [`Job`] of the same name.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "`Job` says what each one is")]
pub enum Advice {
    Hint(Option<Hint>),
    Review(Findings),
    Look(Look),
    Judge(Ruling),
    Solve(Vec<Cell>),
    /// With the progress from now on, which has moved on to the next puzzle.
    Puzzle(Option<Puzzle>, Progress),
}

impl Advice {
    /// Whether more of it is on its way.
    pub fn is_partial(&self) -> bool {
        matches!(self, Self::Review(findings) if findings.moves_left > 0)
    }
}

/// A suggested move.
#[derive(Clone, Debug)]
pub struct Hint {
    /// Where to play.
    pub cell: Cell,
    /// The sentence that says so, and why.
    pub text: String,
}

/// A review, in sentences. It is worked out from the end of the game towards its start.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// How many of the first moves have yet to be reviewed.
    pub moves_left: usize,
    /// X's chance after that many moves, and after each later one.
    pub course: Vec<Chance>,
    /// How the game stood at the start, or after swap2's marks.
    pub opening: Option<String>,
    /// The moves that changed the result, oldest first.
    pub mistakes: Vec<Mistake>,
    /// What is to be said after them.
    pub closing: Vec<String>,
}

impl Findings {
    /// What there is to say of the game as a whole.
    pub(crate) fn summary(&self) -> String {
        Vec::from_iter(self.opening.iter().chain(&self.closing).cloned()).join(" ")
    }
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
    /// The chance that its maker had before it.
    #[serde(skip)]
    pub chance: Chance,
    /// What it cost, and what was better.
    pub text: String,
    /// How it is punished.
    pub answer: Option<String>,
}

/// How a position stands.
#[derive(Clone, Debug)]
pub struct Look {
    /// Who wins, and by which move.
    pub verdict: String,
    /// That move.
    pub best: Option<Cell>,
    /// Where each move leads, if that was asked.
    pub shades: Vec<Sign>,
    /// What those signs mean.
    pub legend: Option<&'static str>,
}

/// What the coach makes of a move in a puzzle, or of a second try at a mistake.
#[derive(Clone, Debug)]
pub struct Ruling {
    /// Whether it reaches the goal.
    pub is_right: bool,
    /// Whether it is neither right nor a slip, as a slower win is.
    pub is_excused: bool,
    /// The defence to a right move, or the refutation of a wrong one.
    pub reply: Option<Cell>,
    /// The same in a sentence.
    pub text: String,
}

/// Something to show in an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sign {
    /// Where.
    #[cfg_attr(test, ts(type = "string"))]
    pub cell: Cell,
    /// What.
    pub kind: SignKind,
    /// Whether it is only an estimate.
    pub is_unproved: bool,
}

/// What a [`Sign`] says of the move in its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum SignKind {
    /// It is the one to play.
    Best,
    /// It wins.
    Win,
    /// It draws.
    Draw,
    /// It loses.
    Loss,
    /// The user has tried it, and it is wrong.
    Wrong,
    /// It is the other side's answer to that.
    Reply,
}

impl SignKind {
    /// Its word, and its character for a cell that has no room for the word.
    pub fn label(self) -> (&'static str, char) {
        match self {
            Self::Best => ("best", '!'),
            Self::Win => ("win", '+'),
            Self::Draw => ("draw", '='),
            Self::Loss => ("loss", '-'),
            Self::Wrong => ("wrong", '?'),
            Self::Reply => ("reply", '*'),
        }
    }

    pub(crate) fn at(self, cell: Cell) -> Sign {
        Sign { cell, kind: self, is_unproved: false }
    }
}
