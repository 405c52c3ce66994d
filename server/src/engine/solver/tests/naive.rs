//! Minimax with no pruning at all, on the rule book's positions and on the solver's states.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use ttt_protocol::board::{Cell, Position};

use super::super::bits::Bits;
use super::super::graph::Graph;
use super::super::state::{Side, State};
use super::super::{SolvedMove, Verdict};

/// The score of a line on the board. Each half-move before it costs one.
const WON: i32 = 1000;

#[derive(Default)]
pub(super) struct Minimax(HashMap<Position, i32>);

impl Minimax {
    /// Each move's result and distance.
    pub(super) fn moves(&mut self, position: &Position) -> Vec<SolvedMove> {
        let solved = |(cell, next): (Cell, Position)| {
            let score = self.score_of_move(&next);
            let winner = if score > 0 { position.turn() } else { next.turn() };
            let verdict = if score == 0 { Verdict::Draw } else { Verdict::Win(winner) };
            SolvedMove { cell, verdict, plies: (score != 0).then(|| (WON - score.abs()) as usize) }
        };
        position.next_positions().map(solved).collect()
    }

    /// The fastest wins, or else the draws, or else the slowest losses.
    pub(super) fn best_moves(&mut self, position: &Position) -> Vec<SolvedMove> {
        let (best, mut moves) = (self.score(position), self.moves(position));
        moves.retain(|solved| self.score_of_move(&position.after(solved.cell).unwrap()) == best);
        moves
    }

    fn score_of_move(&mut self, next: &Position) -> i32 {
        let reply = self.score(next);
        reply.signum() - reply
    }

    fn score(&mut self, position: &Position) -> i32 {
        if let Some(&score) = self.0.get(position) {
            return score;
        }
        let at_the_end = if position.winner().is_some() { -WON } else { 0 };
        let score = position
            .next_positions()
            .map(|(_, next)| self.score_of_move(&next))
            .max()
            .unwrap_or(at_the_end);
        self.0.insert(position.clone(), score);
        score
    }
}

type Known = HashMap<u64, bool, BuildHasherDefault<Stir>>;

/// The standard hasher would take most of the tests' time.
#[derive(Default)]
struct Stir(u64);

impl Hasher for Stir {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().unwrap());
    }

    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(24)
    }
}

/// A state as a bare game, with each line as a mask of the cells that it needs.
pub(super) struct Game {
    empty: u64,
    lines: [Vec<u64>; 2],
    turn: Side,
    moves_left: Option<u16>,
}

impl Game {
    pub(super) fn of<const N: usize>(graph: &Graph<N>, state: &State<N>) -> Self {
        let lines = state
            .lines
            .0
            .map(|lines| lines.into_iter().map(|line| mask(state.needs(graph, line))).collect());
        Self { empty: mask(state.empty), lines, turn: state.turn, moves_left: state.moves_left }
    }

    pub(super) fn attacker_wins(&self) -> bool {
        self.wins([0, 0], self.turn, self.moves_left, &mut Known::default())
    }

    /// Whether the attacker fails even when given every empty cell outside `zone`.
    pub(super) fn is_safe_within<const N: usize>(&self, zone: Bits<N>) -> bool {
        !self.wins([self.empty & !mask(zone), 0], self.turn, self.moves_left, &mut Known::default())
    }

    /// Whether the side to move gets its way by one of `moves`.
    pub(super) fn succeeds_by<const N: usize>(&self, moves: Bits<N>) -> bool {
        let mut known = Known::default();
        let mut results = moves
            .into_iter()
            .map(|cell| self.wins_after([0, 0], cell, self.turn, self.moves_left, &mut known));
        results.any(|attacker_wins| attacker_wins == (self.turn == Side::Attacker))
    }

    fn wins(
        &self,
        taken: [u64; 2],
        turn: Side,
        moves_left: Option<u16>,
        known: &mut Known,
    ) -> bool {
        let has_line = |side: usize| self.lines[side].iter().any(|line| line & !taken[side] == 0);
        let empty = self.empty & !taken[0] & !taken[1];
        if has_line(0) || has_line(1) || empty == 0 || moves_left == Some(0) {
            return has_line(0);
        }
        let key = taken[0] << 32 | taken[1];
        if let Some(&wins) = known.get(&key) {
            return wins;
        }
        let cells = (0..=empty.ilog2() as usize).filter(|cell| empty >> cell & 1 == 1);
        let mut results = cells.map(|cell| self.wins_after(taken, cell, turn, moves_left, known));
        let wins = if turn == Side::Attacker {
            results.any(|wins| wins)
        } else {
            results.all(|wins| wins)
        };
        known.insert(key, wins);
        wins
    }

    fn wins_after(
        &self,
        mut taken: [u64; 2],
        cell: usize,
        turn: Side,
        moves_left: Option<u16>,
        known: &mut Known,
    ) -> bool {
        taken[turn as usize] |= 1 << cell;
        let moves_left =
            moves_left.map(|moves| moves.saturating_sub(u16::from(turn == Side::Attacker)));
        self.wins(taken, turn.other(), moves_left, known)
    }
}

fn mask<const N: usize>(cells: Bits<N>) -> u64 {
    cells.into_iter().map(|cell| 1 << cell).sum()
}
