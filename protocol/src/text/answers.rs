//! Answers to questions about the game in view.

use std::iter::successors;
use std::time::Instant;

use super::{Face, Question, draw_position, runs, sentences};
use crate::View;
use crate::board::{Board, Cell, Game, Mark};
use crate::study::tree;

/// The lines that answer `question`, or `None` if there is no game. A study has its own game `shown`.
pub(crate) fn answer(
    question: Question,
    view: &View,
    shown: Option<&Game>,
    face: Face,
    now: Instant,
) -> Option<Vec<String>> {
    let table = view.table()?;
    let game = shown.unwrap_or(&table.game);
    let board = game.position().board();
    Some(vec![match question {
        Question::Board => return Some(self::board(game, face)),
        Question::Moves if game.moves().len() > tree::shared(game.moves(), &table.game) => {
            moves(game)
        }
        Question::Moves => moves(&table.game),
        Question::Row(first) => {
            format!("Row {}: {}.", first.row() + 1, contents(board, &line(board, first, (1, 0))))
        }
        Question::Column(top) => {
            format!("Column {}: {}.", top.column_name(), contents(board, &line(board, top, (0, 1))))
        }
        Question::Diagonals(cell) => return Some(diagonals(board, cell)),
        Question::Around(cell) => around(board, cell),
        Question::Lines => return Some(runs::all(board)),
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

pub(crate) fn board(game: &Game, face: Face) -> Vec<String> {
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

/// Both are read from left to right.
fn diagonals(board: &Board, cell: Cell) -> Vec<String> {
    let describe = |(way, step)| {
        let cells = line(board, cell, step);
        let [first, .., last] = cells[..] else { return None };
        Some(format!("Diagonal {way} from {first} to {last}: {}.", contents(board, &cells)))
    };
    [("down", (1, 1)), ("up", (1, -1))].into_iter().filter_map(describe).collect()
}

fn around(board: &Board, cell: Cell) -> String {
    const SIDES: [(&str, (isize, isize)); 8] = [
        ("above left", (-1, -1)),
        ("above", (0, -1)),
        ("above right", (1, -1)),
        ("left", (-1, 0)),
        ("right", (1, 0)),
        ("below left", (-1, 1)),
        ("below", (0, 1)),
        ("below right", (1, 1)),
    ];
    let neighbours =
        SIDES.iter().filter_map(|&(side, step)| Some((side, board.rules().step(cell, step)?)));
    let describe = |(side, next)| Some(format!("{side} {next} {}", board.get(next)?));
    let marks: Vec<String> = neighbours.clone().filter_map(describe).collect();
    let rest = match marks.len() {
        0 => "all empty",
        count if count < neighbours.count() => ", and the rest empty",
        _ => "",
    };
    let own = board.get(cell).map_or("empty".to_owned(), |mark| mark.to_string());
    format!("Around {cell}, which is {own}: {}{rest}.", marks.join(", "))
}

/// The cells from edge to edge through `cell`, in the direction of `step`.
fn line(board: &Board, cell: Cell, step: (isize, isize)) -> Vec<Cell> {
    let walk = |from, step| successors(Some(from), move |&cell| board.rules().step(cell, step));
    walk(walk(cell, (-step.0, -step.1)).last().unwrap_or(cell), step).collect()
}

/// Names the marks in a line, and the empty cells too if it is short enough to hear.
fn contents(board: &Board, cells: &[Cell]) -> String {
    const SHORT: usize = 5;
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
