//! From yes-or-no questions to a result and a distance.
//!
//! Nobody knows beforehand which question will be the easy one, so they take turns, with a slice
//! of nodes that grows each round.

use std::iter::successors;

use ttt_protocol::board::{Mark, PerMark};

use super::answer::Verdict;
use super::limits::Spent;
use super::prover::{Prover, Start, WinQuery};

/// The nodes for each question in each round, without end. The first is enough to consult the table.
pub(super) fn slices() -> impl Iterator<Item = u64> {
    /// From here on the slices grow slowly, so that a long proof often takes stock.
    const LONG_SLICE: u64 = 3_000_000;
    successors(Some(1_u64), |&nodes| {
        Some(if nodes < LONG_SLICE { (3 * nodes).max(64) } else { nodes.saturating_add(nodes / 8) })
    })
}

/// Works on `question` until it is answered.
pub(super) fn decide(prover: &mut dyn Prover, question: WinQuery) -> Result<bool, Spent> {
    for nodes in slices().skip(1) {
        if let Some(answer) = prover.attempt(question, nodes)? {
            return Ok(answer);
        }
    }
    Err(Spent)
}

/// What is proved so far of the game from one [`Start`].
pub(super) struct Inquiry {
    start: Start,
    /// The side to move at the start.
    turn: Mark,
    winner: Option<Mark>,
    pub(super) cannot_win: PerMark<bool>,
    /// The winner needs at least this many moves of its own.
    moves: u16,
    /// It needs no more.
    exact: bool,
}

impl Inquiry {
    pub(super) fn new(start: Start, turn: Mark) -> Self {
        Self { start, turn, winner: None, cannot_win: PerMark::default(), moves: 1, exact: false }
    }

    pub(super) fn verdict(&self) -> Verdict {
        match self.winner {
            Some(mark) => Verdict::Win(mark),
            None if self.cannot_win.x && self.cannot_win.o => Verdict::Draw,
            None => Verdict::Unknown,
        }
    }

    /// Half-moves from the start to the winner's line, once that is proved.
    pub(super) fn plies(&self) -> Option<usize> {
        self.exact.then(|| plies(self.moves, self.winner == Some(self.turn)))
    }

    /// Whether there is nothing more to prove.
    pub(super) fn is_closed(&self) -> bool {
        self.exact || self.verdict() == Verdict::Draw
    }

    /// Gives each open question about the result `nodes` more nodes.
    pub(super) fn seek_verdict(
        &mut self,
        prover: &mut dyn Prover,
        nodes: u64,
    ) -> Result<(), Spent> {
        for attacker in [self.turn, self.turn.other()] {
            if self.winner.is_none() && !self.cannot_win[attacker] {
                match prover
                    .attempt(WinQuery { attacker, start: self.start, within: None }, nodes)?
                {
                    Some(true) => self.winner = Some(attacker),
                    Some(false) => self.cannot_win[attacker] = true,
                    None => {}
                }
            }
        }
        Ok(())
    }

    /// Allows the winner one move more each time, until it wins or a step takes over `nodes` nodes.
    pub(super) fn seek_distance(
        &mut self,
        prover: &mut dyn Prover,
        nodes: u64,
    ) -> Result<(), Spent> {
        while let (Some(attacker), false) = (self.winner, self.exact) {
            let question = WinQuery { attacker, start: self.start, within: Some(self.moves) };
            match prover.attempt(question, nodes)? {
                Some(true) => self.exact = true,
                Some(false) => self.moves += 1,
                None => break,
            }
        }
        Ok(())
    }
}

/// The half-moves in which a side makes `moves` moves.
pub(super) fn plies(moves: u16, moves_first: bool) -> usize {
    2 * usize::from(moves) - usize::from(moves_first)
}
