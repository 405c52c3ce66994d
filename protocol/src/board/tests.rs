//! The rule book against known counts and a naive reference.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::seeded;

fn played(rules: &str, moves: &str) -> Game {
    let start = Position::empty(rules.parse().unwrap(), Mark::X);
    Game::replay(start, moves.split(' ').map(|cell| cell.parse().unwrap())).unwrap()
}

#[derive(Default)]
struct Census {
    by_depth: [u32; 10],
    wins: PerMark<u32>,
    draws: u32,
    positions: HashSet<Position>,
}

impl Census {
    fn walk(&mut self, position: Position, depth: usize) {
        self.by_depth[depth] += 1;
        match position.winner() {
            Some(mark) => self.wins[mark] += 1,
            None => self.draws += u32::from(position.is_finished()),
        }
        position.next_positions().for_each(|(_, next)| self.walk(next, depth + 1));
        self.positions.insert(position);
    }
}

#[test]
fn the_3x3_tree_has_its_known_counts() {
    let mut census = Census::default();
    census.walk(Position::empty(Rules::CLASSIC, Mark::X), 0);
    assert_eq!(census.by_depth, [1, 9, 72, 504, 3024, 15120, 54720, 148_176, 200_448, 127_872]);
    assert_eq!((census.wins.x, census.wins.o, census.draws), (131_184, 77_904, 46_080));
    assert_eq!(census.positions.len(), 5478);
    assert_eq!(census.positions.iter().filter(|position| position.is_finished()).count(), 958);

    let least_image = |position: &Position| {
        let image = |symmetry: usize| {
            let flip = |bit: usize, n: usize| if symmetry & bit == 0 { n } else { 2 - n };
            let source = |cell: Cell| {
                let (a, b) = (flip(1, cell.column()), flip(2, cell.row()));
                position.board().marks()[if symmetry & 4 == 0 { 3 * b + a } else { 3 * a + b }]
            };
            Rules::CLASSIC.cells().map(source).collect::<Vec<_>>()
        };
        (0..8).map(image).min()
    };
    assert_eq!(census.positions.iter().map(least_image).collect::<HashSet<_>>().len(), 765);
}

#[test]
fn every_line_wins_and_none_does_with_a_mark_missing() {
    for (spec, count) in
        [("3", 8), ("4:3", 24), ("7x6:4", 69), ("3x7:4", 12), ("7x3:3", 32), ("gomoku", 572)]
    {
        let rules: Rules = spec.parse().unwrap();
        assert_eq!(rules.lines().count(), count, "{spec}");
        for line in rules.lines() {
            for &gap in &line {
                let board = Board::from_fn(rules, |cell| {
                    (line.contains(&cell) && cell != gap).then_some(Mark::O)
                });
                let won = Position::new(board, Mark::O).after(gap).unwrap();
                assert_eq!((won.winner(), won.winning_cells()), (Some(Mark::O), line.clone()));
            }
        }
    }
}

#[test]
fn a_win_on_the_last_cell_is_a_win() {
    let game = played("3", "a1 b1 a2 c1 c2 b2 b3 c3 a3");
    assert!(game.position().board().is_full());
    assert_eq!(game.position().winner(), Some(Mark::X));
}

#[test]
fn more_than_k_in_a_row_wins() {
    let position: Position = "XXX.XX/...... x 5".parse().unwrap();
    assert_eq!(position.after("d1".parse().unwrap()).unwrap().winning_cells().len(), 6);
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = played("3", "a1");
    let (before, far) = (game.clone(), "d1".parse().unwrap());
    assert_eq!(game.play(Cell::A1), Err(MoveError::Taken(Cell::A1, Mark::X)));
    assert_eq!(game.play(far), Err(MoveError::OffBoard(far)));
    assert_eq!(game, before);
    assert_eq!(played("3", "a1 a2 b1 b2 c1").play("c3".parse().unwrap()), Err(MoveError::Finished));
}

#[test]
fn an_illegal_game_cannot_be_decoded() {
    let error = serde_json::from_str::<Game>(r#"[".../.../... x 3", ["a1", "d4"]]"#).unwrap_err();
    assert!(error.to_string().contains("move 2, d4, is illegal"), "{error}");
}

#[test]
fn unreadable_positions_name_their_cause() {
    let error = |text: &str| text.parse::<Position>().unwrap_err().to_string();
    assert_eq!(error("XX./.O/XOO"), "row 2 has 2 cells and row 1 has 3");
    assert!(error("XX./.Q./XOO").starts_with("'Q' in row 2 is no mark"));
    assert_eq!(error("XX./.O./XOO o 4"), "no line of 4 fits a 3x3 board");
    assert!(error("XX./.O./XOO z").contains("no side"));
}

/// Tries every start and direction on a padded copy of the board.
fn naive_has_line(board: &Board, mark: Mark) -> bool {
    let rules = board.rules();
    let (width, height, k) = (rules.width() as i32, rules.height() as i32, rules.k() as i32);
    let holds = |x: i32, y: i32| {
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && board.marks()[(y * width + x) as usize] == Some(mark)
    };
    (0..width * height).any(|start| {
        [(1, 0), (0, 1), (1, 1), (1, -1)]
            .iter()
            .any(|(dx, dy)| (0..k).all(|n| holds(start % width + n * dx, start / width + n * dy)))
    })
}

fn any_rules() -> impl Strategy<Value = Rules> {
    (2..8usize, 2..8usize, 2..8usize)
        .prop_map(|(w, h, k)| Rules::new(w, h, k.min(w.max(h))).unwrap())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_board_agrees_with_the_naive_reference(rules in any_rules(), signs in prop::collection::vec(0..3usize, 49)) {
        let board = Board::from_fn(rules, |cell| Mark::ALL.get(signs[cell.row() * 7 + cell.column()]).copied());
        for mark in Mark::ALL {
            prop_assert_eq!(board.has_line(mark), naive_has_line(&board, mark));
        }
        let position = Position::new(board, Mark::O);
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn playing_and_taking_back_agree_with_a_fresh_look(rules in any_rules(), picks in prop::collection::vec(0..49usize, 49)) {
        let mut game = Game::new(Position::empty(rules, Mark::X));
        let mut seen = vec![game.position().clone()];
        for pick in picks {
            let legal: Vec<_> = game.position().legal_moves().collect();
            let Some(&cell) = legal.get(pick % legal.len().max(1)) else { break };
            game.play(cell).unwrap();
            seen.push(Position::new(game.position().board().clone(), game.position().turn()));
        }
        for (plies, position) in seen.iter().enumerate() {
            prop_assert_eq!(&game.position_after(plies), position);
        }
    }

    #[test]
    fn no_text_panics_a_parser(text in "[xoXO./ 0-9a-c:é×]{0,24}|\\PC{0,12}") {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
        if let Ok(rules) = text.parse::<Rules>() {
            prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        }
        if let Ok(cell) = Rules::CLASSIC.parse_cell(&text) {
            prop_assert!(Rules::CLASSIC.contains(cell));
        }
    }
}

#[test]
fn each_winning_line_is_given_once_from_end_to_end() {
    let lines = "XXXX/.XO./.XOO/.... o 3".parse::<Position>().unwrap().winning_lines();
    assert_eq!(serde_json::to_string(&lines).unwrap(), r#"[["a1","d1"],["b1","b3"]]"#);
}

#[test]
fn under_the_exact_rule_a_longer_line_is_nothing() {
    let position: Position = "XX.X./...../..X../..X../..... x 3=".parse().unwrap();
    assert_eq!(position.to_string(), "XX.X./...../..X../..X../..... x 3=");
    let four = position.after("c1".parse().unwrap()).unwrap();
    assert_eq!(four.outcome(), None);
    assert_eq!(four.board().overline("c1".parse().unwrap(), Mark::X), Some(4));

    // An overline one way does not spoil an exact line another way.
    let both: Position = "XX.X./..X../..X../...../..... x 3=".parse().unwrap();
    let won = both.after("c1".parse().unwrap()).unwrap();
    assert_eq!(won.winning_lines(), [["c1", "c3"].map(|cell| cell.parse().unwrap())]);
}
