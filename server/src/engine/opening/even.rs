//! A start that gives both sides the same chances.
//!
//! With five in a row, the search's score says how level a start is, since its weights were trained
//! on that game. With four it sees either a forced win or nothing, but games are short, so a start
//! is tried by playing from it.

use std::iter::repeat_with;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use ttt_protocol::Level;
use ttt_protocol::board::{Mark, PerMark, Position, Rules};

use super::{REACH, most_level, scatter};
use crate::engine::search::{self, Budget};
use crate::engine::{Bot, Opponent};

/// The most random starts that are looked at. A few dozen nearly always do.
const DRAWS: usize = 2_000;
/// The nodes in which the search must find no forced win: first at a glance, and then in earnest.
const NODES: [u64; 2] = [300, 4_000];
/// The games of `medium` from a start, and how many of them each side must win.
const MEDIUM: Trial = Trial { level: Level::Medium, games: 24, enough: 9 };
/// The same for `hard`, whose games take twenty times as long.
const HARD: Trial = Trial { level: Level::Hard, games: 10, enough: 4 };
/// The most starts that `hard` tries. If none has enough wins for both sides, the best is taken.
const FINALISTS: usize = 3;

/// A few marks from which either side can win, or `None` if this board has no such start. The same
/// `seed` gives the same start.
pub fn even_start(rules: Rules, seed: u64) -> Option<Position> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let empty = Position::empty(rules, Mark::X);
    let (short, long) = (rules.width().min(rules.height()), rules.width().max(rules.height()));
    // On smaller boards, and with longer lines, sound play draws too often. With shorter lines, or
    // four in a row on a larger board, whoever moves has a quick win wherever the marks lie.
    match rules.k() {
        4 if short >= 5 && (36..=64).contains(&rules.area()) => by_trial(&empty, &mut rng),
        5 if short.saturating_sub(4) * (long - 4) >= 9 * 9 => {
            Some(most_level(&empty, 4, None, &mut rng)?.position().clone())
        }
        _ => None,
    }
}

/// Three marks with no quick win, from which each side wins its share of some games.
fn by_trial(empty: &Position, rng: &mut impl Rng) -> Option<Position> {
    let is_open = |start: &Position, nodes| {
        let estimate = search::estimate(start, Budget::of_nodes(nodes));
        estimate.is_some_and(|it| it.wins_in().or(it.loses_in()).is_none())
    };
    let mut finalists = Vec::new();
    for _ in 0..DRAWS {
        let start = scatter(empty, 3, REACH, rng)?.position().clone();
        // The cheapest test comes first.
        if is_open(&start, NODES[0])
            && MEDIUM.fewest_wins(&start, rng) >= MEDIUM.enough
            && is_open(&start, NODES[1])
        {
            let wins = HARD.fewest_wins(&start, rng);
            finalists.push((wins, start));
            if wins >= HARD.enough || finalists.len() == FINALISTS {
                break;
            }
        }
    }
    finalists.into_iter().max_by_key(|&(wins, _)| wins).map(|(_, start)| start)
}

/// Some games of one level against itself.
struct Trial {
    level: Level,
    games: usize,
    enough: usize,
}

impl Trial {
    /// The wins of the side that has fewer, which are many only if `start` is both fair and decisive.
    fn fewest_wins(&self, start: &Position, rng: &mut impl Rng) -> usize {
        let winners = Vec::from_iter(repeat_with(|| self.play(start, rng)).take(self.games));
        let wins = |mark| winners.iter().filter(|&&winner| winner == Some(mark)).count();
        wins(Mark::X).min(wins(Mark::O))
    }

    fn play(&self, start: &Position, rng: &mut impl Rng) -> Option<Mark> {
        // Never reached: these levels limit their own search, so a seed repeats its games.
        let deadline = Instant::now() + Duration::from_secs(3600);
        let mut bots = PerMark::from_fn(|_| Bot::new(self.level, rng.next_u64()));
        let mut position = start.clone();
        while let Ok(cell) = bots[position.turn()].choose(&position, deadline) {
            position.play(cell).ok()?;
        }
        position.winner()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Limits, solve};

    fn start(board: &str, seed: u64) -> Option<Position> {
        even_start(board.parse().unwrap(), seed)
    }

    #[test]
    fn boards_that_are_drawn_or_won_at_once_have_none() {
        for board in ["3", "4:3", "26:3", "5:4", "15:4", "9:5", "26x4:5", "26:6", "2x26:5"] {
            assert_eq!(start(board, 1), None, "{board}");
        }
    }

    #[test]
    fn a_seed_repeats_its_start_and_another_varies_it() {
        for board in ["7:4", "standard"] {
            let first = start(board, 1).unwrap();
            assert_eq!(first.rules(), board.parse().unwrap());
            assert_eq!(first, Position::with_usual_turn(first.board().clone()));
            assert_eq!(start(board, 1).unwrap(), first);
            assert_ne!(start(board, 2).unwrap(), first);
        }
    }

    #[test]
    fn the_solver_finds_no_quick_win() {
        for seed in 0..3 {
            let position = start("7:4", seed).unwrap();
            let plies = solve(&position, Limits::default().nodes(20_000)).plies;
            assert!(plies.is_none_or(|plies| plies > 9), "{position}");
        }
    }
}
