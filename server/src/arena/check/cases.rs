//! The positions that a bot is asked about, each with its answer key.

use std::collections::HashSet;
use std::iter::repeat_with;
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};
use ttt_protocol::Level;
use ttt_protocol::board::{Game, Mark, Position, Rules};

use crate::engine::coach::{Assessment, Outlook};
use crate::engine::{Bot, Limits, Opponent, SolvedMove, Verdict, solve, solve_moves};

/// Up to this many cells, nearly every position can be proved in a moment.
const SMALL_AREA: usize = 25;
/// Beyond this many cells, the many quiet moves can be proved only if they lose at once.
const LARGE_AREA: usize = 64;
/// What the key to a sampled position may cost, on a small board and on any other. Counting nodes,
/// not time, makes a seed repeat.
const KEY_NODES: (u64, u64) = (20_000, 400);
/// A position gets this fraction of those nodes to show that it is worth a key.
const TRIAL_SHARE: u64 = 10;
/// The sample ends after this many games in a row add nothing, since some boards have little to ask.
const FRUITLESS_GAMES: usize = 100;
/// Positions are drawn from this many moves before a game's end, where proofs are within reach.
const LAST_PLIES: usize = 16;
/// At most one move in this many may lack a proof.
const MOVES_PER_DOUBT: usize = 10;

/// An unfinished position, and the result of each move in it.
#[derive(Debug)]
pub(super) struct Case {
    pub(super) position: Position,
    moves: Vec<SolvedMove>,
}

impl Case {
    fn new(position: Position, limits: Limits) -> Self {
        Self { moves: solve_moves(&position, limits), position }
    }

    /// Each move, with where it leads for the mover.
    pub(super) fn moves(&self) -> impl Iterator<Item = (&SolvedMove, Outlook)> {
        let mover = self.position.turn();
        self.moves.iter().map(move |solved| (solved, Assessment::of(solved.verdict, mover).outlook))
    }

    /// Where the best move leads. A move without a proof could be a win.
    pub(super) fn outlook(&self) -> Outlook {
        [Outlook::Winning, Outlook::Unclear, Outlook::Drawing]
            .into_iter()
            .find(|&outlook| self.count(outlook) > 0)
            .unwrap_or(Outlook::Losing)
    }

    /// Whether there is a proved way to go wrong, and few moves that could not be marked.
    fn is_worth_asking(&self) -> bool {
        let (outlook, doubts) = (self.outlook(), self.count(Outlook::Unclear));
        outlook != Outlook::Unclear
            && self.count(outlook) + doubts < self.moves.len()
            && doubts * MOVES_PER_DOUBT <= self.moves.len()
    }

    fn count(&self, wanted: Outlook) -> usize {
        self.moves().filter(|&(_, outlook)| outlook == wanted).count()
    }
}

/// Every unfinished position of a game that X begins, the emptiest first.
pub(super) fn every_case(rules: Rules) -> Vec<Case> {
    let mut positions = vec![Position::empty(rules, Mark::X)];
    let mut seen = HashSet::new();
    let mut index = 0;
    while let Some(position) = positions.get(index).cloned() {
        let next = position.next_positions().map(|(_, next)| next);
        positions.extend(next.filter(|next| !next.is_finished() && seen.insert(next.clone())));
        index += 1;
    }
    positions.into_iter().map(|position| Case::new(position, Limits::default())).collect()
}

/// Up to `count` different positions from careless games, in each of which some move is proved to
/// throw the result. `progress` is told how many have been found.
pub(super) fn sample_cases(
    rules: Rules,
    count: usize,
    seed: u64,
    mut progress: impl FnMut(usize),
) -> Vec<Case> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut cases, mut seen) = (Vec::new(), HashSet::new());
    let nodes = if rules.area() <= SMALL_AREA { KEY_NODES.0 } else { KEY_NODES.1 };
    while cases.len() < count {
        let positions = repeat_with(|| draw_position(rules, &mut rng)).take(FRUITLESS_GAMES);
        let found = positions
            .flatten()
            .filter(|position| seen.insert(position.clone()))
            .filter(|position| {
                let verdict = solve(position, Limits::default().nodes(nodes / TRIAL_SHARE)).verdict;
                verdict == Verdict::Draw || verdict == Verdict::Win(position.turn())
            })
            .map(|position| Case::new(position, Limits::default().nodes(nodes)))
            .find(Case::is_worth_asking);
        let Some(case) = found else { break };
        cases.push(case);
        progress(cases.len());
    }
    cases
}

/// A position from late in a new game. On a large board, the mover is under threat in it.
fn draw_position(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Option<Position> {
    let game = careless_game(rules, rng);
    let is_threatened =
        |position: &Position| position.completing_cells(position.turn().other()).next().is_some();
    let late = (0..game.moves().len()).rev().take(LAST_PLIES).map(|ply| game.position_after(ply));
    late.filter(|position| rules.area() <= LARGE_AREA || is_threatened(position)).choose(rng)
}

/// A game whose moves are sensible or random by the toss of a coin, so threats are left standing.
fn careless_game(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = Game::new(Position::empty(rules, Mark::X));
    loop {
        let level = if rng.random() { Level::Easy } else { Level::Random };
        // Neither level searches, so neither needs any time.
        let choice = Bot::new(level, rng.next_u64()).choose(game.position(), Instant::now());
        if !choice.is_ok_and(|cell| game.play(cell).is_ok()) {
            return game;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_repeats_its_sample() {
        let sample = |seed| -> Vec<Position> {
            let cases = sample_cases("4:3".parse().unwrap(), 10, seed, |_| ());
            cases.into_iter().map(|case| case.position).collect()
        };
        assert_eq!(sample(1).len(), 10);
        assert_eq!(sample(1), sample(1));
        assert_ne!(sample(1), sample(2));
    }
}
