//! The result of a position, and a move that keeps it.

use std::sync::PoisonError;

use ttt_protocol::board::{Cell, Mark, Position};

use super::answer::Verdict;
use super::inquiry::{Inquiry, decide, plies, slices};
use super::limits::Spent;
use super::progress::Settled;
use super::prover::{Prover, Start, WinQuery};

/// The best that is proved so far. Each step improves on the last, so a limit may end it anywhere.
pub(super) struct Choice {
    pub(super) verdict: Verdict,
    /// A move that keeps the verdict.
    pub(super) best: Option<Cell>,
    pub(super) plies: Option<usize>,
    turn: Mark,
    /// What `best` is proved to do, or `None` if any move would do as well.
    goal: Option<Goal>,
    ranked: Vec<Cell>,
}

/// That after a move the answer to "can `attacker` win `within` so many moves?" is `answer`.
#[derive(Clone, Copy)]
struct Goal {
    attacker: Mark,
    within: Option<u16>,
    answer: bool,
}

impl Goal {
    fn after(self, cell: Cell) -> WinQuery {
        WinQuery { attacker: self.attacker, start: Start::After(cell), within: self.within }
    }
}

impl Choice {
    /// Nothing proved yet of `position`, in which the side to move cannot win at once.
    pub(super) fn new(position: &Position) -> Self {
        let turn = position.turn();
        Self {
            verdict: Verdict::Unknown,
            best: None,
            plies: None,
            turn,
            goal: None,
            ranked: Vec::new(),
        }
    }

    /// Proves the verdict, and finds a move that keeps it.
    pub(super) fn prove(
        &mut self,
        prover: &mut dyn Prover,
        position: &Position,
    ) -> Result<(), Spent> {
        let (mover, other) = (self.turn, self.turn.other());
        let mut inquiry = Inquiry::new(Start::Now, mover);
        // Strategy stealing: with the same lines, whatever would win for the second player wins
        // for the first. And if the first cannot win, nor can the second after a pass, or any move.
        let even = prover.is_even() && !prover.marks_can_hurt();
        inquiry.cannot_win[other] = even;
        for nodes in slices().skip(1) {
            let sought = inquiry.seek_verdict(prover, nodes);
            self.verdict = inquiry.verdict();
            if self.verdict != Verdict::Unknown {
                break;
            }
            report(prover, position, &inquiry);
            sought?;
        }
        self.ranked = prover.ranked_moves();
        if self.verdict == Verdict::Win(mover) {
            self.find_move(prover, Goal { attacker: mover, within: None, answer: true })
        } else if self.verdict == Verdict::Draw && !even {
            self.find_move(prover, Goal { attacker: other, within: None, answer: false })
        } else {
            // Any move keeps the result, but even a doomed side is expected to block.
            let block = position.completing_cells(other).next();
            self.best = block.or(self.ranked.first().copied()).or(position.legal_moves().next());
            Ok(())
        }
    }

    /// Goes on to the fastest win or the slowest loss.
    pub(super) fn prove_distance(&mut self, prover: &mut dyn Prover) -> Result<(), Spent> {
        let Verdict::Win(attacker) = self.verdict else { return Ok(()) };
        let winning = attacker == self.turn;
        for moves in 1..=u16::MAX {
            let within = Some(moves);
            if decide(prover, WinQuery { attacker, start: Start::Now, within })? {
                if winning {
                    self.find_move(
                        prover,
                        Goal { attacker, within: Some(moves - 1), answer: true },
                    )?;
                }
                self.plies = Some(plies(moves, winning));
                break;
            } else if !winning {
                self.find_move(prover, Goal { attacker, within, answer: false })?;
            }
        }
        Ok(())
    }

    /// Changes to the first of `moves` that is as good as the best one.
    pub(super) fn prefer(&mut self, prover: &mut dyn Prover, moves: &[Cell]) -> Result<(), Spent> {
        for &cell in moves {
            let as_good = match self.goal {
                Some(goal) if self.best != Some(cell) => {
                    decide(prover, goal.after(cell))? == goal.answer
                }
                _ => true,
            };
            if as_good {
                self.best = Some(cell);
                break;
            }
        }
        Ok(())
    }

    /// Finds a move that reaches `goal`, given that one does. The table usually knows it.
    fn find_move(&mut self, prover: &mut dyn Prover, goal: Goal) -> Result<(), Spent> {
        let mut moves = self.ranked.clone();
        for nodes in slices() {
            let mut open = Vec::new();
            for cell in moves {
                match prover.attempt(goal.after(cell), nodes)? {
                    Some(answer) if answer == goal.answer => {
                        (self.best, self.goal) = (Some(cell), Some(goal));
                        return Ok(());
                    }
                    Some(_) => {}
                    None => open.push(cell),
                }
            }
            debug_assert!(!open.is_empty(), "the proof has no first move");
            if open.is_empty() {
                break;
            }
            moves = open;
        }
        Err(Spent)
    }
}

/// Tells whoever watches the search what is proved of `position`, whose verdict is still open.
fn report(prover: &mut dyn Prover, position: &Position, inquiry: &Inquiry) {
    let Some(progress) = prover.budget().progress else { return };
    let winning = Goal { attacker: position.turn(), within: None, answer: true };
    let refuted = position.legal_moves().filter(|&cell| prover.is_refuted(winning.after(cell)));
    let refuted = refuted.collect();
    let cannot_win = Mark::ALL.into_iter().find(|&mark| inquiry.cannot_win[mark]);
    *progress.settled.lock().unwrap_or_else(PoisonError::into_inner) =
        Settled { cannot_win, refuted };
}
