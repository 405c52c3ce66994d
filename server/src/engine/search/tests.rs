use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use ttt_protocol::board::{Board, Mark, Rules};

use super::cross::Threats;
use super::grid::Point;
use super::tactics::Situation;
use super::*;
use crate::engine::{Limits, Verdict, solve};

/// A search that the clock plays no part in.
fn think(position: &Position, nodes: u64) -> Estimate {
    estimate(position, Budget::of_nodes(nodes)).unwrap()
}

/// Calls `check` on each unfinished position of some random games, with a board that has followed
/// them move by move.
fn follow_games(boards: &[&str], games: u64, mut check: impl FnMut(&Position, &mut ShapeBoard)) {
    for (board, seed) in boards.iter().flat_map(|board| (0..games).map(move |seed| (board, seed))) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let first = if rng.random() { Mark::X } else { Mark::O };
        let mut position = Position::empty(board.parse().unwrap(), first);
        let mut board = ShapeBoard::new(&position, Model::built_in());
        while let Some(cell) = position.legal_moves().choose(&mut rng) {
            check(&position, &mut board);
            position.play(cell).unwrap();
            board.play(point_of(&position, cell));
        }
    }
}

#[rustfmt::skip]
const ODD_BOARDS: &[&str] = &[
    "2x2:2", "3x3:3", "2x9:4", "9x2:3", "6x5:4", "8x7:5", "7x8:6", "12x3:9",
    "5x4:2=", "9x2:3=", "7x6:4=", "9x8:5=", "14x3:5=", "9x7:6=",
];

fn point_of(position: &Position, cell: Cell) -> Point {
    position.rules().index_of(cell).unwrap()
}

/// The cells on which `mark` would finish a line, by the rule book.
fn finishing_cells(board: &Board, mark: Mark) -> Vec<Cell> {
    board.empty_cells().filter(|&cell| board.completes_line(cell, mark)).collect()
}

#[test]
fn a_board_that_follows_a_game_equals_a_fresh_one() {
    let summary = |board: &mut ShapeBoard, position: &Position| {
        let (points, score, appeal) =
            (0..position.rules().area(), board.evaluate(), board.appeal());
        let board = appeal.board;
        let about = |p| (appeal.roughly(p), board.threats_at(0, p), board.threats_at(1, p));
        let listed: Vec<_> = board.points_of_either(Threats::TWO).collect();
        let flanks = listed.iter().map(|&point| board.cell(point).flanks).collect::<Vec<_>>();
        (board.hash(), score, flanks, points.map(about).collect::<Vec<_>>(), listed)
    };
    follow_games(ODD_BOARDS, 4, |position, board| {
        board.play(point_of(position, position.legal_moves().next().unwrap()));
        board.evaluate();
        board.undo();
        assert_eq!(
            summary(board, position),
            summary(&mut ShapeBoard::new(position, Model::built_in()), position),
            "{position}"
        );
    });
}

#[test]
fn every_kind_of_vector_instruction_searches_alike() {
    let plain = Model::read(include_bytes!("weights.bin")).on_plain_vectors();
    follow_games(&["7x6:4", "9x8:5", "9x8:5="], 1, |position, _| {
        let think = |model| training::FixedNodes::new(model).think(position, 300);
        assert_eq!(think(&plain), think(Model::built_in()), "{position}");
    });
}

#[test]
fn several_threads_agree_with_the_solver() {
    search_on(3.try_into().unwrap());
    let mut seen = 0;
    follow_games(&["4x3:3", "4x4:3"], 12, |position, _| {
        let budget = Budget::until(Instant::now() + Duration::from_secs(3600));
        let mut table = Table::default();
        table.reserve(1 << 16);
        let moves = Vec::from_iter(position.legal_moves());
        let found =
            run(position, &moves, budget, &table, OnlyMove::Score, Model::built_in()).unwrap();
        if found.wins_in().is_some() {
            let verdict = solve(&position.after(found.best).unwrap(), Limits::default()).verdict;
            assert_eq!(verdict, Verdict::Win(position.turn()), "{position}");
            seen += 1;
        }
    });
    assert!(seen > 30, "only {seen} wins were checked");
}

#[test]
fn a_paced_search_stops_once_its_usual_time_is_up() {
    let position = Position::empty(Rules::GOMOKU, Mark::X);
    let nodes = |usual| estimate(&position, Budget::of_nodes(5_000).paced(usual)).unwrap().nodes;
    assert_eq!(nodes(Some(Duration::ZERO)), 0);
    assert_eq!(nodes(Some(Duration::from_secs(3600))), nodes(None));
}

#[test]
fn threats_agree_with_the_rule_book() {
    follow_games(ODD_BOARDS, 4, |position, board| {
        let wins = finishing_cells(position.board(), position.turn());
        for (cell, next) in position.next_positions() {
            let threats = board.threats_at(board.us(), point_of(position, cell));
            assert_eq!(threats.has(Threats::FIVE), wins.contains(&cell), "{position} {cell}");
            if wins.is_empty() {
                let ways = finishing_cells(next.board(), position.turn()).len();
                assert_eq!(threats.has(Threats::FOUR), ways > 0, "{position} {cell}");
                assert_eq!(threats.has(Threats::FORK), ways > 1, "{position} {cell}");
            }
        }
    });
}

#[test]
fn no_defence_to_a_fork_is_left_out() {
    let mut seen = 0;
    follow_games(
        &["4x4:3", "6x5:4", "8x7:5", "9x9:6", "6x6:4=", "9x8:5="],
        30,
        |position, board| {
            if board.situation() == Situation::Threatened {
                let defences: Vec<_> = board.defences().collect();
                for point in position.legal_moves().map(|cell| point_of(position, cell)) {
                    board.play(point);
                    let holds = !board.can_make(board.us(), Threats::FORK);
                    board.undo();
                    assert!(!holds || defences.contains(&point), "{position} {point}");
                    seen += usize::from(holds);
                }
            }
        },
    );
    assert!(seen > 100, "only {seen} defences were checked");
}

#[test]
fn forced_results_agree_with_the_solver() {
    let mut seen = 0;
    follow_games(&["3x3:3", "4x3:3", "5x4:4", "5x5:4", "5x3:3=", "6x3:4="], 12, |position, _| {
        let estimate = think(position, 2_000);
        let winner = match (estimate.wins_in(), estimate.loses_in()) {
            (Some(_), _) => position.turn(),
            (_, Some(_)) => position.turn().other(),
            _ => return,
        };
        let next = position.after(estimate.best).unwrap();
        for position in [position, &next] {
            let verdict = solve(position, Limits::default()).verdict;
            assert_eq!(verdict, Verdict::Win(winner), "{position}");
        }
        seen += 1;
    });
    assert!(seen > 100, "only {seen} results were checked");
}

/// `diagram` on a gomoku board with X to move, in all eight orientations, in the middle and in a
/// corner. Each position comes with the cells that the diagram marks `*`.
fn placements(diagram: &str) -> Vec<(Position, Vec<Cell>)> {
    let rows: Vec<_> = diagram.split_whitespace().map(str::as_bytes).collect();
    let last = Rules::GOMOKU.width() - 1;
    let place = |margin: usize, orientation: u8| {
        let sign = |cell: Cell| {
            let flip = |n, bit| if orientation & bit == 0 { n } else { last - n };
            let (x, y) = (flip(cell.column(), 1), flip(cell.row(), 2));
            let (x, y) = if orientation & 4 == 0 { (x, y) } else { (y, x) };
            rows.get(y.checked_sub(margin)?)?.get(x.checked_sub(margin)?).map(|&b| char::from(b))
        };
        let board = Board::from_fn(Rules::GOMOKU, |cell| sign(cell)?.to_string().parse().ok());
        let starred = Rules::GOMOKU.cells().filter(|&cell| sign(cell) == Some('*'));
        (Position::new(board, Mark::X), starred.collect())
    };
    [0, 4].into_iter().flat_map(|margin| (0..8).map(move |n| place(margin, n))).collect()
}

#[test]
fn tactics_are_found_in_every_orientation_and_at_the_edges() {
    for (name, wins_in, diagram) in [
        ("win now", Some(1), "XX*XX OOOO."),
        ("win on a diagonal", Some(1), "*..... OX.... O.X... O..X.. O...X. .....*"),
        ("stop a four", None, "XOOOO* ...... ..XX.."),
        ("stop an open three", None, ".*OOO*. ...X... X......"),
        ("stop a split three", None, "*OO*O* ..X... .....X"),
        ("open four before defence", Some(3), ".*XXX*. ....... ..OOO.."),
        ("double three", Some(5), "O..... ...X.. ...X.. .XX*.. .O.... O....O"),
    ] {
        for (position, answers) in placements(diagram) {
            let estimate = think(&position, 2_000);
            assert!(answers.contains(&estimate.best), "{name}: {} in {position}", estimate.best);
            assert_eq!(estimate.wins_in(), wins_in, "{name}: {position}");
        }
    }
}

#[test]
fn a_chain_of_fours_beats_an_open_three() {
    let diagram = "
        ....O......
        OXXX.......
        ....X....O.
        ...OX....O.
        OXX......O.
        ..X........";
    for (mut position, _) in placements(diagram) {
        let mut fours = 0;
        loop {
            let estimate = think(&position, 2_000);
            assert!(estimate.wins_in().is_some(), "{position}");
            position.play(estimate.best).unwrap();
            if position.is_finished() {
                break;
            }
            let block = finishing_cells(position.board(), Mark::X)[0];
            position.play(block).unwrap();
            fours += 1;
        }
        assert_eq!(position.winner(), Some(Mark::X));
        assert!(fours >= 3, "{fours} fours led to {position}");
    }
}

#[test]
fn an_open_four_is_a_forced_loss() {
    for (position, _) in placements(".OOOO. .XXX..") {
        let estimate = think(&position, 100);
        assert_eq!((estimate.wins_in(), estimate.loses_in()), (None, Some(2)));
    }
}

#[test]
fn under_the_exact_rule_a_six_is_neither_taken_for_a_win_nor_blocked() {
    // Each side could make six, and only X's open three leads to a five.
    for (position, answers) in placements("XXX.XX.... .......... OOO.OO.... .......... ...*XXX*..")
    {
        let board = Board::from_fn(Rules::STANDARD, |cell| position.board().get(cell));
        let estimate = think(&Position::new(board, Mark::X), 2_000);
        assert!(answers.contains(&estimate.best), "{} in {position}", estimate.best);
        assert_eq!(estimate.wins_in(), Some(3), "{position}");
    }
}

#[test]
fn a_finished_game_has_no_estimate() {
    assert_eq!(estimate(&"XXX/OO./...".parse().unwrap(), Budget::of_nodes(1)), None);
}

/// Any change to what the search does changes these numbers. One that is meant to should win a
/// match against the old engine first.
#[test]
fn the_search_keeps_its_fingerprint() {
    let mut position = Position::empty(Rules::GOMOKU, Mark::X);
    for cell in ["h8", "h6", "i7", "k11"] {
        position.play(cell.parse().unwrap()).unwrap();
    }
    let (mut nodes, mut plies) = (0, 0);
    while !position.is_finished() {
        let estimate = think(&position, 10_000);
        position.play(estimate.best).unwrap();
        (nodes, plies) = (nodes + estimate.nodes, plies + 1);
    }
    assert_eq!((nodes, plies, position.winner()), (38_891, 23, Some(Mark::X)));
}
