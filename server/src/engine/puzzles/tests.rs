//! The built-in set is proved again, and the judge is held against plain minimax.

use std::collections::{HashMap, HashSet};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use ttt_protocol::board::Mark;

use super::select::shape;
use super::*;

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// The fewest moves in which `winner` forces a line, by plain minimax.
fn distance(
    position: &Position,
    winner: Mark,
    known: &mut HashMap<(Position, Mark), Option<usize>>,
) -> Option<usize> {
    if position.is_finished() {
        return (position.winner() == Some(winner)).then_some(0);
    }
    if let Some(&moves) = known.get(&(position.clone(), winner)) {
        return moves;
    }
    let nexts = position.next_positions().map(|(_, next)| distance(&next, winner, known));
    let moves = match position.turn() == winner {
        true => nexts.flatten().min().map(|moves| moves + 1),
        false => nexts.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max()),
    };
    known.insert((position.clone(), winner), moves);
    moves
}

#[test]
fn the_built_in_set_is_large_rising_and_without_repeats() {
    let puzzles = built_in();
    assert_eq!(puzzles.len(), include_str!("built_in.txt").lines().count());
    assert!(puzzles.len() >= 500);
    assert!(puzzles.is_sorted_by_key(|puzzle| puzzle.difficulty));
    let shapes: HashSet<_> = puzzles.iter().map(|puzzle| shape(&puzzle.position)).collect();
    assert_eq!(shapes.len(), puzzles.len());
    assert_eq!((puzzles[0].position.rules(), puzzles[0].wins_in), (Rules::CLASSIC, 2));
}

#[test]
fn every_built_in_puzzle_is_proved_again() {
    for puzzle in built_in() {
        let Puzzle { position, moves, wins_in, .. } = puzzle;
        let proof = fastest_wins(position, MOST_MOVES, Limits::default());
        assert_eq!(proof, Some((*wins_in as u16, moves.clone())), "{position}");
    }
}

#[test]
#[ignore = "takes a minute; run it after changing the solver or the set"]
fn every_move_in_every_built_in_line_is_judged() {
    let mut open: Vec<_> = built_in().iter().map(|it| (it.position.clone(), it.wins_in)).collect();
    while let Some((position, wins_in)) = open.pop() {
        for (_, next) in position.next_positions().filter(|(_, next)| !next.is_finished()) {
            let defence = judge::defend(&next, wins_in - 1);
            let defence = defence.unwrap_or_else(|| panic!("{next} is unproved"));
            open.extend((!defence.holds).then(|| (next.after(defence.cell).unwrap(), wins_in - 1)));
        }
    }
}

#[test]
fn posing_and_judging_agree_with_minimax() {
    let (mut known, mut kinds) = (HashMap::new(), HashSet::new());
    let (mut positions, mut rng) = (HashSet::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    for start in [".../.../... x 3", "X.O./.O../X..X/.O.. o 3", "X..O./..X.O/O.X.. x 3="] {
        for _ in 0..100 {
            let mut position: Position = start.parse().unwrap();
            while let Some(cell) = position.legal_moves().choose(&mut rng) {
                positions.insert(position.clone());
                position.play(cell).unwrap();
            }
        }
    }
    for position in positions {
        let mut distance = |from: &Position| distance(from, position.turn(), &mut known);
        let (puzzle, wins_in) = (pose(&position), distance(&position).filter(|&moves| moves > 1));
        assert_eq!(puzzle.as_ref().map(|puzzle| puzzle.wins_in), wins_in, "{position}");
        let Some(Puzzle { moves, wins_in, .. }) = puzzle else { continue };
        for (cell, next) in position.next_positions() {
            let (judgement, left) = (judge(&position, wins_in, cell), distance(&next));
            let mut after = |reply: Option<Cell>| distance(&next.after(reply.unwrap()).unwrap());
            let is_true = match judgement {
                Judgement::Right { reply } => left == Some(wins_in - 1) && after(reply) == left,
                Judgement::Slower => left >= Some(wins_in),
                Judgement::Wrong { refutation } => after(refutation).is_none(),
                Judgement::Unproved => false,
            };
            assert!(is_true, "{cell} in {position} is not {judgement:?}");
            assert_eq!(moves.contains(&cell), left == Some(wins_in - 1), "{cell} in {position}");
            kinds.insert(std::mem::discriminant(&judgement));
        }
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn a_solution_is_judged_right_move_by_move_and_ends_in_a_line() {
    for puzzle in built_in().iter().step_by(40) {
        assert_eq!(pose(&puzzle.position).map(|posed| posed.moves), Some(puzzle.moves.clone()));
        let (mut position, line) =
            (puzzle.position.clone(), solution(&puzzle.position, puzzle.wins_in));
        assert_eq!(line.len(), 2 * puzzle.wins_in - 1, "{position}");
        for (played, round) in line.chunks(2).enumerate() {
            let right = Judgement::Right { reply: round.get(1).copied() };
            assert_eq!(judge(&position, puzzle.wins_in - played, round[0]), right, "{position}");
            round.iter().for_each(|&cell| position.play(cell).unwrap());
        }
        assert_eq!(position.winner(), Some(puzzle.position.turn()));
    }
}

#[test]
fn a_missed_last_move_is_blocked_and_an_illegal_one_is_wrong() {
    let position = "XX./O../O.. x".parse().unwrap();
    assert_eq!(judge(&position, 1, cell("c1")), Judgement::Right { reply: None });
    assert_eq!(judge(&position, 1, cell("b2")), Judgement::Slower);
    assert_eq!(judge(&position, 1, cell("a1")), Judgement::Wrong { refutation: None });
    let position = "XX./OXO/.O. x".parse().unwrap();
    assert_eq!(solution(&position, 0), []);
    let position = "XX./OOX/XO. x".parse().unwrap();
    assert_eq!(judge(&position, 1, cell("c3")), Judgement::Wrong { refutation: Some(cell("c1")) });
}

#[test]
fn ideas_are_named() {
    for (position, idea) in [
        ("XO./.X./..O x", "two threats at once"),
        ("X.O/.O./..X x", "block, and make two threats"),
        ("O....O/....../.XX.../....../....../...... x 4", "a line open at both ends"),
        ("O.....O/...X.../...X.../.XX..../......./......./O.....O x 5", "two threes at once"),
    ] {
        assert_eq!(pose(&position.parse().unwrap()).map(|it| it.idea), Some(idea), "{position}");
    }
}

#[test]
fn a_selection_takes_no_image_of_a_puzzle_that_it_has() {
    let mut selection = Selection::default();
    let mut takes = |position: &str| selection.takes(&pose(&position.parse().unwrap()).unwrap());
    assert!(takes("XO./.X./..O x"));
    assert!(!takes(".OX/.X./O.. x") && !takes("OX./.O./..X o"));
    assert!(!Selection::beyond_built_in().takes(&built_in()[0]));
}
