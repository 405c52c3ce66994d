//! The built-in puzzles, which `examples/puzzles.rs` writes to built_in.txt, one a line.

use std::sync::LazyLock;

use ttt_protocol::board::{Board, Cell, Mark, Position};

use super::Puzzle;

/// The built-in puzzles, in rising difficulty. People's progress is stored by these indices, so a
/// released puzzle must keep its place.
pub fn built_in() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> =
        LazyLock::new(|| include_str!("built_in.txt").lines().filter_map(parse).collect());
    &PUZZLES
}

/// `puzzle` as built_in.txt holds it: the board, the turn, X's cells, O's cells, the right first
/// moves, the length, the difficulty and the idea.
pub fn stored_line(puzzle: &Puzzle) -> String {
    let Puzzle { position, moves, wins_in, difficulty, idea } = puzzle;
    let list = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
    let [x, o] = Mark::ALL.map(|mark| list(&Vec::from_iter(position.board().cells_of(mark))));
    let (rules, turn, moves) = (position.rules(), position.turn(), list(moves));
    format!("{rules};{turn};{x};{o};{moves};{wins_in};{difficulty};{idea}")
}

fn parse(line: &'static str) -> Option<Puzzle> {
    let fields: Vec<_> = line.split(';').collect();
    let [rules, turn, x, o, moves, wins_in, difficulty, idea] = fields[..] else { return None };
    let cells = |list: &str| -> Option<Vec<Cell>> {
        list.split_whitespace().map(|name| name.parse().ok()).collect()
    };
    let (x, o) = (cells(x)?, cells(o)?);
    let board = Board::from_fn(rules.parse().ok()?, |cell| {
        x.contains(&cell).then_some(Mark::X).or(o.contains(&cell).then_some(Mark::O))
    });
    Some(Puzzle {
        position: Position::new(board, turn.parse().ok()?),
        moves: cells(moves)?,
        wins_in: wins_in.parse().ok()?,
        difficulty: difficulty.parse().ok()?,
        idea,
    })
}
