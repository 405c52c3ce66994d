//! One mistake in a game, and how it is worded.

use std::fmt;

use serde::{Serialize, Serializer};
use ttt_protocol::board::{Cell, Mark, Position};

use super::tactic::Tactic;
use super::{Assessment, Outlook};

/// How many of the better moves a sentence names.
const NAMED: usize = 4;

/// A move that changed the result. It displays as one sentence: "Move 2, O b1, lost the game; only
/// b2 holds the draw".
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    /// The move's index in the game, counted from 0.
    #[serde(rename = "move", serialize_with = "from_one")]
    pub ply: usize,
    /// Who made it.
    pub mark: Mark,
    /// The move.
    pub cell: Cell,
    /// What the mover could have had.
    pub before: Assessment,
    /// What the move left them with.
    pub after: Assessment,
    /// Whether both of those are proved.
    pub proved: bool,
    /// Moves that keep `before`, best first. There is at least one.
    pub better: Vec<Cell>,
    /// Whether every move that is not in `better` is proved to be worse.
    pub complete: bool,
    /// If the move loses, the answer that shows it.
    pub reply: Option<Cell>,
}

impl Note {
    /// How the mistake is punished, given the position after it: "X's answer, c1, makes two
    /// threats".
    pub fn punishment(&self, after: &Position) -> Option<String> {
        let reply = self.reply?;
        let effect = match (Tactic::of(after, reply), self.after.proved) {
            (
                Some(tactic @ (Tactic::Completes(_) | Tactic::Forks | Tactic::BlocksAndForks(_))),
                _,
            ) => tactic.to_string(),
            (_, true) => "forces a win".to_owned(),
            (_, false) => "seems to force a win".to_owned(),
        };
        Some(format!("{}'s answer, {reply}, {effect}", self.mark.other()))
    }

    fn damage(&self) -> &'static str {
        match (self.before.outlook, self.after.outlook, self.proved) {
            (Outlook::Winning, Outlook::Losing, true) => "turned a win into a loss",
            (Outlook::Winning, Outlook::Losing, false) => "probably turned a win into a loss",
            (Outlook::Winning, _, true) => "let the win slip to a draw",
            (Outlook::Winning, _, false) => "probably let a win slip",
            (_, Outlook::Losing, true) => "lost the game",
            (_, Outlook::Losing, false) => "probably lost the game",
            _ => "was probably a mistake",
        }
    }

    fn remedy(&self) -> String {
        let (one, many) = match (self.before.outlook, self.before.proved) {
            (Outlook::Winning, true) => ("wins", "win"),
            (Outlook::Winning, false) => ("seems to win", "seem to win"),
            (Outlook::Drawing, true) => ("holds the draw", "hold the draw"),
            _ => ("looks better", "look better"),
        };
        let mut names: Vec<String> = self.better.iter().map(Cell::to_string).collect();
        let only = if self.complete && names.len() <= NAMED { "only " } else { "" };
        if names.len() > NAMED {
            let others = names.split_off(NAMED - 1).len();
            names.push(format!("{others} others"));
        }
        match names.split_last() {
            Some((last, [])) => format!("{only}{last} {one}"),
            Some((last, rest)) => format!("{only}{} and {last} {many}", rest.join(", ")),
            None => format!("another move {one}"),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ply, mark, cell, .. } = self;
        write!(f, "Move {}, {mark} {cell}, {}; {}", ply + 1, self.damage(), self.remedy())
    }
}

fn from_one<S: Serializer>(ply: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    (ply + 1).serialize(serializer)
}
