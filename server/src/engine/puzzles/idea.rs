//! What each of the winner's moves does, and from that the name of a puzzle's idea.
//!
//! A *threat* is a cell that would complete a line, and a *fork* is a move that makes two. With five
//! in a row, players call a move that makes a threat a *four*, and one that prepares a fork a *three*.

use ttt_protocol::board::{Cell, Position, Rules};

use super::{POSING_NODES, limits};
use crate::engine::solver::fastest_wins;

/// What a move does on the way to a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attack {
    /// It makes a threat at each end of one row of marks.
    OpenEnds,
    /// It makes any other two threats.
    Fork,
    /// It makes one threat.
    Threat,
    /// It stops the other side's threat, and makes at least one.
    Counter,
    /// It only stops the other side's threat.
    Block,
    /// It threatens to fork.
    Preparation,
    Quiet,
}

impl Attack {
    /// The winner's moves in `line`, without the last, which only completes a line.
    pub(super) fn along(start: &Position, line: &[Cell]) -> Vec<Self> {
        let mut position = start.clone();
        let attack = |round: &[Cell]| {
            let next = position.after(round[0]).ok()?;
            let attack = Self::of(&position, round[0], &next);
            position = next.after(round[1]).ok()?;
            Some(attack)
        };
        line.chunks_exact(2).map_while(attack).collect()
    }

    /// Whether the move leaves one of the two sides no choice.
    pub(super) fn is_forcing(self) -> bool {
        !matches!(self, Self::Preparation | Self::Quiet)
    }

    fn of(before: &Position, cell: Cell, after: &Position) -> Self {
        let mover = before.turn();
        let blocks = before.board().completes_line(cell, mover.other());
        let threats: Vec<Cell> = after.completing_cells(mover).collect();
        let are_ends = |first: Cell, last: Cell| {
            let k = before.rules().k() as isize;
            let far_end = |(columns, rows)| before.rules().step(first, (columns * k, rows * k));
            Rules::DIRECTIONS.into_iter().any(|way| far_end(way) == Some(last))
        };
        let can_fork = || {
            let again = Position::new(after.board().clone(), mover);
            fastest_wins(&again, 2, limits(&again, POSING_NODES)).is_some()
        };
        match threats[..] {
            [] if blocks => Self::Block,
            _ if blocks => Self::Counter,
            [] if can_fork() => Self::Preparation,
            [] => Self::Quiet,
            [_] => Self::Threat,
            [first, last] if are_ends(first, last) || are_ends(last, first) => Self::OpenEnds,
            _ => Self::Fork,
        }
    }
}

/// The idea of a win by these `attacks`.
pub(super) fn name(rules: Rules, attacks: &[Attack]) -> &'static str {
    use Attack::{Block, Counter, OpenEnds, Preparation, Quiet, Threat};
    let term = |with_five, otherwise| if rules.k() == 5 { with_five } else { otherwise };
    let are_forcing = |attacks: &[Attack]| attacks.iter().all(|attack| attack.is_forcing());
    match attacks {
        [OpenEnds] => "a line open at both ends",
        [Counter] => "block, and make two threats",
        [_] => "two threats at once",
        [Block | Counter, ..] => "block first, then attack",
        [Quiet, ..] => "a quiet move first",
        [Threat, OpenEnds] => term("a four and a three", "one threat, then two"),
        [Threat, _] => "one threat, then two",
        [Preparation, _] => term("two threes at once", "prepare two ways to win"),
        _ if attacks.contains(&Block) => "attack, block, and attack again",
        _ if are_forcing(attacks) => term("a chain of fours", "a chain of threats"),
        [Preparation, rest @ ..] if are_forcing(rest) => {
            term("a three, then fours", "prepare a chain of threats")
        }
        [Preparation, ..] => term("a chain of threes", "build up the attack"),
        _ => term("a four first, then a three", "threaten first, then prepare"),
    }
}
