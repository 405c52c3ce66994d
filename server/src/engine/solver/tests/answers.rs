//! What callers are told.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use ttt_protocol::board::{Board, Cell, Mark, Position, Rules};

use super::super::samples::{exact_position, positions, reachable, seeded};
use super::super::{Analysis, Limits, Progress, Verdict, perfect_move, solve, solve_moves};
use super::naive::Minimax;

fn empty(rules: &str) -> Position {
    Position::empty(rules.parse().unwrap(), Mark::X)
}

/// No clock, so that a busy machine changes nothing.
fn unhurried() -> Limits {
    Limits::default().time(Duration::MAX)
}

fn assert_agrees_with(minimax: &mut Minimax, position: &Position, limits: Limits) {
    assert_eq!(solve_moves(position, limits), minimax.moves(position), "{position}");
    let best = minimax.best_moves(position);
    let is_best =
        |cell, verdict| best.iter().any(|best| (best.cell, best.verdict) == (cell, verdict));
    let solution = solve(position, limits);
    assert!(is_best(solution.best.unwrap(), solution.verdict), "{position}: {solution:?}");
    assert_eq!(solution.plies, best[0].plies, "{position}");
    let (cell, verdict) =
        perfect_move(position, limits, &mut Xoshiro256PlusPlus::seed_from_u64(1)).unwrap();
    assert!(is_best(cell, verdict), "{position}: {cell}");
}

#[test]
fn every_3x3_position_agrees_with_minimax() {
    let (positions, mut minimax) = (reachable(empty("3")), Minimax::default());
    assert_eq!(positions.len(), 5478);
    for position in positions.iter().filter(|position| !position.is_finished()) {
        assert_agrees_with(&mut minimax, position, unhurried());
    }
}

#[test]
fn with_two_in_a_row_any_first_move_on_a_large_board_is_a_fork() {
    let moves = solve_moves(&empty("20x20:2"), unhurried());
    assert_eq!(moves.len(), 400);
    assert!(
        moves.iter().all(|first| (first.verdict, first.plies) == (Verdict::Win(Mark::X), Some(3)))
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_position_agrees_with_minimax_whatever_the_memory(
        position in positions(2..=6, 9),
        memory in prop::sample::select(vec![0, 1000, 1 << 30]),
    ) {
        assert_agrees_with(&mut Minimax::default(), &position, unhurried().memory(memory));
    }
}

#[test]
fn positions_under_the_exact_rule_agree_with_minimax() {
    let mut changed = 0;
    for seed in 0..1000 {
        let position = exact_position(seed, if seed % 50 == 0 { 9 } else { 6 });
        let limits = unhurried().memory([1 << 30, 1000][seed as usize % 2]);
        assert_agrees_with(&mut Minimax::default(), &position, limits);
        let rules = position.rules().exactly(false);
        let board = Board::from_fn(rules, |cell| position.board().get(cell));
        let freestyle = Position::new(board, position.turn());
        changed += usize::from(solve_moves(&freestyle, limits) != solve_moves(&position, limits));
    }
    assert!(changed > 100, "the rule mattered in only {changed} positions");
}

#[test]
fn every_position_of_a_small_exact_game_agrees_with_minimax() {
    for rules in ["4x2:2=", "4x2:3=", "3x3:2="] {
        let mut minimax = Minimax::default();
        for position in reachable(empty(rules)).iter().filter(|position| !position.is_finished()) {
            assert_agrees_with(&mut minimax, position, unhurried());
        }
    }
}

#[test]
fn the_solved_positions_have_their_winner_distance_and_moves() {
    let lines = include_str!("../../../../fixtures/solved.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'));
    for (line, memory) in lines.zip([1 << 30, 1 << 30, 100_000].into_iter().cycle()) {
        let [position, winner, plies, cells] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let Analysis { solution, moves, .. } =
            Analysis::with_moves(position.parse().unwrap(), unhurried().memory(memory));
        assert_eq!(solution.verdict, winner.parse().map_or(Verdict::Draw, Verdict::Win), "{line}");
        assert_eq!(solution.plies, plies.parse().ok(), "{line}");
        let keeping =
            moves.unwrap().into_iter().filter(|solved| solved.verdict == solution.verdict);
        let keeping: Vec<String> = keeping.map(|solved| solved.cell.to_string()).collect();
        assert_eq!(keeping.join(","), cells, "{line}");
        assert!(keeping.contains(&solution.best.unwrap().to_string()), "{line}");
    }
}

#[test]
fn empty_boards_have_their_published_values() {
    for rules in ["3", "4", "5:4", "5", "6:5", "7:5", "26", "100"] {
        assert_eq!(solve(&empty(rules), unhurried()).verdict, Verdict::Draw, "{rules}");
    }
    for rules in ["2", "4x3:3", "4:3", "6x5:4", "6:4", "9:4", "26:3", "100:3"] {
        assert_eq!(solve(&empty(rules), unhurried()).verdict, Verdict::Win(Mark::X), "{rules}");
    }
}

#[test]
fn only_the_diagonal_neighbours_hold_against_the_centre_of_5x5() {
    let position = empty("5:4").after("c3".parse().unwrap()).unwrap();
    let draws = solve_moves(&position, unhurried())
        .into_iter()
        .filter(|solved| solved.verdict == Verdict::Draw);
    assert_eq!(
        draws.map(|solved| solved.cell.to_string()).collect::<Vec<_>>(),
        ["b2", "d2", "b4", "d4"]
    );
}

#[test]
fn a_double_three_wins_on_an_open_board_of_any_size() {
    let crosses: Vec<Cell> = ["f8", "g8", "h6", "h7"].map(|name| name.parse().unwrap()).into();
    for side in [15, 26, 100] {
        let board = Board::from_fn(Rules::new(side, side, 5).unwrap(), |cell| {
            crosses.contains(&cell).then_some(Mark::X)
        });
        let position = Position::new(board, Mark::X);
        let solution = solve(&position, unhurried());
        assert_eq!((solution.verdict, solution.plies), (Verdict::Win(Mark::X), Some(5)), "{side}");
    }
}

#[test]
fn several_threads_give_the_answers_of_one() {
    for (rules, memory) in
        [("5:4", 1 << 30), ("5:4", 100_000), ("5:4=", 1 << 30), ("6x4:4", 1 << 30)]
    {
        let position = empty(rules).after("b2".parse().unwrap()).unwrap();
        let alone = solve_moves(&position, unhurried());
        let limits = unhurried().memory(memory).threads(4.try_into().unwrap());
        assert_eq!(solve_moves(&position, limits), alone, "{rules}");
    }
    let limits = unhurried().threads(4.try_into().unwrap());
    assert_eq!(solve(&empty("7x4:4"), limits).verdict, Verdict::Draw);
    assert_eq!(solve(&empty("8x7:5"), limits).verdict, Verdict::Draw);
    let solution = solve(&empty("gomoku"), limits.nodes(20_000));
    assert_eq!(solution.verdict, Verdict::Unknown);
    assert!((20_000..20_200).contains(&solution.nodes), "{solution:?}");
}

#[test]
fn what_an_unfinished_search_calls_settled_is_true() {
    let mut refuted = 0;
    for text in ["...../...../...../...../..... x 4", "....../....../....../....../...... x 4"] {
        let position: Position = text.parse().unwrap();
        let whole = solve(&position, unhurried());
        let progress: &Progress = Box::leak(Box::default());
        solve(&position, unhurried().nodes(whole.nodes / 4 * 3).watched(progress));
        let settled = progress.settled.lock().unwrap();
        assert_ne!(settled.cannot_win.map(Verdict::Win), Some(whole.verdict));
        for &cell in &settled.refuted {
            let verdict = solve(&position.after(cell).unwrap(), unhurried()).verdict;
            assert_eq!(verdict, Verdict::Draw, "{text}: {cell}");
        }
        refuted += settled.refuted.len();
    }
    assert!(refuted > 0);
}

#[test]
fn a_stopped_search_ends_on_every_thread() {
    let progress: &Progress = Box::leak(Box::default());
    let limits = unhurried().threads(2.try_into().unwrap()).watched(progress);
    let search = std::thread::spawn(move || solve(&empty("9:5"), limits));
    while progress.nodes.load(Relaxed) < 5000 {
        std::thread::yield_now();
    }
    progress.stop.store(true, Relaxed);
    assert_eq!(search.join().unwrap().verdict, Verdict::Unknown);
    assert_eq!(progress.settled.lock().unwrap().cannot_win, Some(Mark::O));
}

#[test]
fn a_tiny_table_changes_no_answer() {
    for memory in [500, 10_000] {
        assert_eq!(solve(&empty("5:4"), unhurried().memory(memory)).verdict, Verdict::Draw);
        assert_eq!(
            solve(&empty("6x5:4"), unhurried().memory(memory)).verdict,
            Verdict::Win(Mark::X)
        );
    }
}

#[test]
fn a_spent_limit_gives_unknown_and_never_a_wrong_answer() {
    let solution = solve(&empty("gomoku"), Limits::default().time(Duration::ZERO));
    assert_eq!((solution.verdict, solution.best), (Verdict::Unknown, None));
    let solution = solve(&empty("gomoku"), unhurried().nodes(500));
    assert_eq!(solution.verdict, Verdict::Unknown);
    assert!((500..520).contains(&solution.nodes));

    let position: Position = "...../.O.../..X../...X./..... o 4".parse().unwrap();
    let truth = solve_moves(&position, unhurried());
    for nodes in (0..14).map(|power| 1 << power) {
        for (cut, full) in solve_moves(&position, unhurried().nodes(nodes)).iter().zip(&truth) {
            assert!(
                [Verdict::Unknown, full.verdict].contains(&cut.verdict)
                    && [None, full.plies].contains(&cut.plies)
            );
        }
        let solution = solve(&position, unhurried().nodes(nodes));
        assert!(solution.best.is_none_or(|best| truth.iter().any(|full| (
            full.cell,
            full.verdict
        ) == (
            best,
            solution.verdict
        ))));
    }
}

#[test]
fn a_finished_game_has_its_outcome_and_no_move() {
    for (text, verdict) in [
        ("XXX/XXX/X..", Verdict::Win(Mark::X)),
        ("XXX/OOO/...", Verdict::Both),
        ("XOX/XXO/OXO", Verdict::Draw),
    ] {
        let Analysis { solution, moves, .. } =
            Analysis::with_moves(text.parse().unwrap(), unhurried());
        assert_eq!((solution.verdict, solution.best, moves), (verdict, None, Some(Vec::new())));
    }
}

#[test]
fn the_perfect_move_is_any_of_the_equally_good() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for text in [".../.../...", ".../.X./...", "XO./.../...", "X../.O./..X", "XX./XO./..O x"] {
        let position: Position = text.parse().unwrap();
        let played: BTreeSet<Cell> =
            (0..200).map(|_| perfect_move(&position, unhurried(), &mut rng).unwrap().0).collect();
        assert_eq!(
            played,
            Minimax::default().best_moves(&position).iter().map(|best| best.cell).collect(),
            "{text}"
        );
    }
}
