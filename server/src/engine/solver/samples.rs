//! Positions for tests.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::test_runner::Config;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use ttt_protocol::board::{Board, Cell, Mark, Position, Rules};

/// Tries the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, ..crate::seeded() }
}

/// Unfinished positions, most of which no real game reaches, with at most `most_empty` empty
/// cells where marks can be added without making a line.
pub(crate) fn positions(
    sides: RangeInclusive<usize>,
    most_empty: usize,
) -> impl Strategy<Value = Position> {
    let sizes = (sides.clone(), sides, 2..=6_usize, most_empty / 2..=most_empty, any::<u64>());
    let positions = sizes.prop_map(|(width, height, k, empty, seed)| {
        let rules = Rules::new(width, height, k.min(width.max(height))).unwrap();
        scatter(rules, empty, &mut Xoshiro256PlusPlus::seed_from_u64(seed))
    });
    positions.prop_filter("too open", move |position| position.legal_moves().count() <= most_empty)
}

/// The same under the exact rule, with lines short enough that many could grow too long.
pub(super) fn exact_position(seed: u64, most_empty: usize) -> Position {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    loop {
        let k = rng.random_range(2..=5);
        let (width, height) = (rng.random_range(k + 1..=k + 3), rng.random_range(2..=5));
        let rules = Rules::new(width, height, k).unwrap().exactly(true);
        let position = scatter(rules, rng.random_range(most_empty / 2..=most_empty), &mut rng);
        if (1..=most_empty).contains(&position.legal_moves().count()) {
            return position;
        }
    }
}

/// Marks all but `empty` cells, leaving out any mark that would complete a line. Most marks avoid
/// making a threat too, since a threat ends a search at once.
fn scatter(rules: Rules, empty: usize, rng: &mut Xoshiro256PlusPlus) -> Position {
    let mut cells: Vec<Cell> = rules.cells().collect();
    cells.shuffle(rng);
    // A hole in one place leaves more live lines than the same cells scattered.
    if rng.random_bool(0.7) {
        let hole = cells[0];
        cells.sort_by_key(|cell| {
            cell.row().abs_diff(hole.row()).max(cell.column().abs_diff(hole.column()))
        });
    }
    let mut board = Board::new(rules);
    for &cell in cells.iter().skip(empty) {
        let mut marks = Mark::ALL;
        marks.shuffle(rng);
        let with = |mark| {
            Board::from_fn(rules, |other| if other == cell { Some(mark) } else { board.get(other) })
        };
        let threatens = |&mark: &Mark| {
            let board = with(mark);
            cells.iter().take(empty).any(|&cell| board.completes_line(cell, mark))
        };
        let allowed = marks.into_iter().filter(|&mark| !board.completes_line(cell, mark));
        if let Some(mark) = allowed.min_by_key(threatens) {
            board = with(mark);
        }
    }
    Position::new(board, Mark::ALL[rng.random_range(..2_usize)])
}

/// Every way to mark the cells of a small board.
pub(crate) fn every_board(rules: Rules) -> impl Iterator<Item = Board> {
    (0..3_usize.pow(rules.area() as u32)).map(move |mut code| {
        Board::from_fn(rules, |_| {
            let digit = code % 3;
            code /= 3;
            Mark::ALL.get(digit).copied()
        })
    })
}

/// Every position of every game from `start`.
pub(crate) fn reachable(start: Position) -> HashSet<Position> {
    let (mut seen, mut pending) = (HashSet::new(), vec![start]);
    while let Some(position) = pending.pop() {
        if seen.insert(position.clone()) {
            pending.extend(position.next_positions().map(|(_, next)| next));
        }
    }
    seen
}
