//! The positions that a bot is asked about, each with its answer key.

use std::collections::HashSet;
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use ttt_protocol::Level;
use ttt_protocol::board::{Game, Mark, Position, Rules};

use crate::engine::coach::{Assessment, Outlook};
use crate::engine::{Bot, Limits, Opponent, SolvedMove, Verdict, solve, solve_moves};

/// What the key to one sampled position may cost. Counting nodes, not time, makes a seed repeat.
const KEY_NODES: u64 = 20_000;
/// What it may cost to see whether a position is worth a key.
const TRIAL_NODES: u64 = 2_000;
/// The most games played for each position wanted, since some boards have few worth asking about.
const GAMES_PER_CASE: usize = 10;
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
    fn is_telling(&self) -> bool {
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
    for _ in 0..count.saturating_mul(GAMES_PER_CASE) {
        if cases.len() == count {
            break;
        }
        let game = careless_game(rules, &mut rng);
        let end = game.moves().len();
        let position =
            game.position_after(end - rng.random_range(1..=end.clamp(1, LAST_PLIES)).min(end));
        if !seen.insert(position.clone()) {
            continue;
        }
        let verdict = solve(&position, Limits::default().nodes(TRIAL_NODES)).verdict;
        if verdict == Verdict::Draw || verdict == Verdict::Win(position.turn()) {
            cases.extend(
                Some(Case::new(position, Limits::default().nodes(KEY_NODES)))
                    .filter(Case::is_telling),
            );
            progress(cases.len());
        }
    }
    cases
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
