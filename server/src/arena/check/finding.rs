//! The marking of one answer, and the picture that explains a bad one.

use serde::Serialize;
use ttt_protocol::board::{Cell, Mark, Position};

use super::cases::Case;
use crate::arena::external::stderr_lines;
use crate::arena::wire::coordinates;
use crate::arena::{Fault, FaultKind};
use crate::engine::coach::{Outlook, diagram};

/// How many of the right moves are named. The picture shows them all.
const NAMED: usize = 4;

/// What an answer is worth, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Grade {
    Unanswered,
    Illegal,
    Thrown,
    Slow,
    /// The key has no proof for this move.
    Unproved,
    Right,
}

/// One answer, marked.
#[derive(Debug, Serialize)]
pub(super) struct Finding {
    pub(super) grade: Grade,
    position: Position,
    played: Option<Cell>,
    /// The result that the bot could have had, and the one that its move leads to.
    before: Outlook,
    after: Option<Outlook>,
    /// The moves that keep the result or, after a slow win, the fastest.
    #[serde(rename = "right_moves")]
    right: Vec<Cell>,
    pub(super) fault: Option<Fault>,
    /// The end of what the bot printed while it answered, unless the fault holds that.
    #[serde(skip)]
    stderr: Vec<String>,
    /// Half-moves to the end of the fastest win, and to the end after the bot's move.
    #[serde(skip)]
    plies: [Option<usize>; 2],
}

impl Finding {
    pub(super) fn new(case: &Case, answer: Result<Cell, Fault>, stderr: Vec<String>) -> Self {
        let before = case.outlook();
        let keeping =
            || case.moves().filter(|&(_, outlook)| outlook == before).map(|(solved, _)| solved);
        let fastest = keeping()
            .filter_map(|solved| solved.plies)
            .min()
            .filter(|_| before == Outlook::Winning);
        let played = answer.as_ref().ok().copied();
        let key = case.moves().find(|(solved, _)| Some(solved.cell) == played);
        let (after, plies) =
            (key.map(|(_, after)| after), key.and_then(|(solved, _)| solved.plies));
        let grade = match (&answer, after) {
            (Err(fault), _) if fault.kind != FaultKind::Illegal => Grade::Unanswered,
            (_, None) => Grade::Illegal,
            (_, Some(Outlook::Unclear)) => Grade::Unproved,
            (_, Some(after)) if after != before => Grade::Thrown,
            _ if fastest.is_some() && plies > fastest => Grade::Slow,
            _ => Grade::Right,
        };
        let right = keeping().filter(|solved| grade != Grade::Slow || solved.plies == fastest);
        Self {
            grade,
            position: case.position.clone(),
            played,
            before,
            after,
            right: right.map(|solved| solved.cell).collect(),
            fault: answer.err(),
            stderr,
            plies: [fastest, plies],
        }
    }

    /// Lower for a mistake that takes less looking ahead to see, and then for fewer marks.
    pub(super) fn difficulty(&self) -> (usize, usize) {
        let lookahead = match self.fault {
            Some(_) => 0,
            None => self.plies.into_iter().flatten().min().unwrap_or(usize::MAX),
        };
        (lookahead, Mark::ALL.map(|mark| self.position.board().count(mark)).iter().sum())
    }

    /// Whether the two teach the same lesson.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        match (&self.fault, &other.fault) {
            (Some(this), Some(that)) => this.kind == that.kind,
            (None, None) => (self.grade, self.before) == (other.grade, other.before),
            _ => false,
        }
    }

    /// What went wrong, the board, and what was right.
    pub(super) fn lines(&self) -> Vec<String> {
        let mover = self.position.turn();
        let mut lines =
            vec![format!("As {mover} in {}, it {}.", self.position, self.what_it_did())];
        lines.extend(diagram(&self.position, self.played, &self.right));
        let mut right: Vec<String> =
            self.right.iter().take(NAMED).map(|&cell| name(cell)).collect();
        if self.right.len() > NAMED {
            right.push(format!("{} more", self.right.len() - NAMED));
        }
        let label = if self.grade == Grade::Slow { "Faster" } else { "Right" };
        lines.push(format!("  {label} (*): {}", right.join(", ")));
        lines.extend(self.fault.iter().flat_map(Fault::stderr_lines));
        lines.extend(stderr_lines(&self.stderr));
        lines
    }

    fn what_it_did(&self) -> String {
        if let Some(fault) = &self.fault {
            return fault.reason.clone();
        }
        let [could, does] = self.plies.map(|plies| {
            plies.map(|plies| format!(" in {}", plies.div_ceil(2))).unwrap_or_default()
        });
        let other = self.position.turn().other();
        let effect = match (self.before, self.after) {
            (_, Some(Outlook::Winning)) => format!("wins{does}, when it could win{could}"),
            (Outlook::Winning, Some(Outlook::Drawing)) => {
                format!("only draws, when it could win{could}")
            }
            (Outlook::Winning, _) => format!("lets {other} win{does}, when it could win{could}"),
            _ => format!("lets {other} win{does}, when it could draw"),
        };
        format!("played {}, which {effect}", self.played.map(name).unwrap_or_default())
    }
}

/// A cell as the picture labels it, and as the bot wrote it.
fn name(cell: Cell) -> String {
    format!("{cell} ({})", coordinates(cell))
}
