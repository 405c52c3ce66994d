//! Answers to questions about the game in view.

use std::time::Instant;

use super::{Face, Question, draw_position, sentences};
use crate::View;
use crate::board::{Board, Cell, Game, Mark};

/// The lines that answer `question`, or `None` if there is no game.
pub(super) fn answer(
    question: Question,
    view: &View,
    face: Face,
    now: Instant,
) -> Option<Vec<String>> {
    let table = view.table()?;
    let (game, board) = (&table.game, table.game.position().board());
    Some(vec![match question {
        Question::Board => return Some(self::board(game, face)),
        Question::Moves => moves(game),
        Question::Row(first) => {
            format!(
                "Row {}: {}.",
                first.row() + 1,
                contents(board, |cell| cell.row() == first.row())
            )
        }
        Question::Column(top) => {
            format!(
                "Column {}: {}.",
                top.column_name(),
                contents(board, |cell| cell.column() == top.column())
            )
        }
        Question::Marks(mark) => marks(board, mark),
        Question::Last => last(game),
        Question::Clock => {
            match Mark::ALL.map(|mark| view.time_left(mark, now).map(sentences::spoken_time)) {
                [Some(x), Some(o)] => format!("Time left: X has {x}, and O has {o}."),
                _ => "This game has no clock.".to_owned(),
            }
        }
        Question::Score => format!("{}.", sentences::score(table)),
    }])
}

pub(super) fn board(game: &Game, face: Face) -> Vec<String> {
    match face {
        Face::Speech => Mark::ALL.map(|mark| marks(game.position().board(), mark)).into(),
        _ => draw_position(game.position(), game.moves().last().copied()),
    }
}

pub(super) fn moves(game: &Game) -> String {
    let moves: Vec<_> = game
        .moves()
        .iter()
        .enumerate()
        .map(|(ply, cell)| format!("{} {cell}", game.mover(ply)))
        .collect();
    if moves.is_empty() {
        "Nobody has moved yet.".to_owned()
    } else {
        format!("Moves: {}.", moves.join(", "))
    }
}

pub(super) fn last(game: &Game) -> String {
    match game.moves().last() {
        Some(cell) => format!("The last move was {} on {cell}.", game.position().turn().other()),
        None => moves(game),
    }
}

fn marks(board: &Board, mark: Mark) -> String {
    match sentences::cells(board.cells_of(mark), ", ") {
        none if none.is_empty() => format!("{mark} has no marks."),
        cells => format!("{mark} has {cells}."),
    }
}

/// Names the marks in a row or column, and the empty cells too if it is short enough to hear.
fn contents(board: &Board, is_part: impl Fn(Cell) -> bool) -> String {
    const SHORT: usize = 5;
    let cells: Vec<Cell> = board.rules().cells().filter(|&cell| is_part(cell)).collect();
    if cells.iter().all(|&cell| board.get(cell).is_none()) {
        return "empty".to_owned();
    }
    let describe = |&cell: &Cell| match board.get(cell) {
        Some(mark) => Some(format!("{cell} {mark}")),
        None => (cells.len() <= SHORT).then(|| format!("{cell} empty")),
    };
    let parts: Vec<String> = cells.iter().filter_map(describe).collect();
    parts.join(", ") + if parts.len() < cells.len() { ", and the rest empty" } else { "" }
}
