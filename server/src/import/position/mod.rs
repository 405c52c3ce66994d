//! One position, as people type and save it. docs/solver.md gives the rules and their precedence.
//!
//! The text goes through one file after another: `notes` sets the prose aside, `list` undoes
//! brackets, `frame` removes what is drawn round the cells, `shape` cuts the rest into rows of
//! signs, and `sign` says what each means.

mod error;
mod frame;
mod grid;
mod list;
mod notes;
mod shape;
mod sign;
#[cfg(test)]
mod tests;

use serde_json::Value;
use ttt_protocol::board::{Board, Mark, Position, Rules};

pub use error::ReadError;
pub(super) use frame::is_ruler;
use grid::Grid;
use notes::Stated;
pub(super) use notes::{is_prose, without_comment};
pub(super) use shape::fields;
pub(super) use sign::is_letter_sign;

/// The most text that one position may take.
pub const MOST_POSITION_BYTES: usize = 1 << 20;

type Marks = Grid<Option<Mark>>;

/// Reads a position in any of the forms that people use. `turn` and `k` overrule the text.
pub fn read_position(
    text: &str,
    turn: Option<Mark>,
    k: Option<usize>,
) -> Result<Position, ReadError> {
    if text.len() > MOST_POSITION_BYTES {
        return Err(ReadError::TooLong);
    }
    let (marks, stated) = match text.parse::<Position>() {
        Ok(position) if turn.is_none() && k.is_none() => return Ok(position),
        Ok(position) => {
            let (rules, turn) = (position.rules(), Some(position.turn()));
            let marks = Grid::of_cells(position.board().marks().to_vec(), rules.width());
            (marks, Stated { turn, k: Some(rules.k()) })
        }
        Err(_) => {
            let mut stated = Stated::default();
            let text = sign::plain(&unwrap_object(text, &mut stated)?);
            (read_board(&text, &mut stated)?, stated)
        }
    };
    let (width, height) = (marks.width(), marks.height());
    let rules = Rules::new(width, height, k.or(stated.k).unwrap_or(width.min(height)))?;
    let board = Board::from_fn(rules, |cell| *marks.at(cell));
    Ok(match turn.or(stated.turn) {
        Some(turn) => Position::new(board, turn),
        None => Position::with_usual_turn(board),
    })
}

/// The board in a JSON object, such as the solver's own answer. Other text is left as it is.
fn unwrap_object(text: &str, stated: &mut Stated) -> Result<String, ReadError> {
    let object = text.trim_start().starts_with('{').then(|| serde_json::from_str(text));
    let Some(Ok(Value::Object(object))) = object else { return Ok(text.to_owned()) };
    let bare = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    for (key, value) in &object {
        stated.note(&format!("{key} {}", bare(value)))?;
    }
    let board =
        ["position", "board", "grid", "cells", "rows"].iter().find_map(|&key| object.get(key));
    board.map(bare).ok_or(ReadError::NoBoard)
}

fn read_board(text: &str, stated: &mut Stated) -> Result<Marks, ReadError> {
    let text: Vec<&str> = text.lines().map(without_comment).collect();
    let text = list::unbracket(&text.join("\n"));
    let body = notes::body(&text, stated)?;
    let marks = read_rows(&body.rows).or_else(|error| {
        let rows = body.rows.join("\n");
        let (board, tail) = notes::split_tail(&rows).ok_or(error)?;
        stated.merge(&tail)?;
        read_rows(&board.lines().collect::<Vec<_>>())
    })?;
    // A mistyped row can pass for a title, and would leave a board that is one row short.
    match body.neighbours.iter().find(|line| shape::could_be_row(line, marks.width())) {
        Some(line) if marks.height() + 1 == marks.width() => Err(ReadError::title_or_row(line)),
        _ => Ok(marks),
    }
}

/// Reads the rows as they stand, unless lines of dashes or labels explain them better.
fn read_rows(rows: &[&str]) -> Result<Marks, ReadError> {
    let rows = &frame::without_rules(rows);
    let as_they_stand = read_labelled(rows);
    if as_they_stand.as_ref().is_ok_and(Grid::is_square) {
        return as_they_stand;
    }
    match frame::without_dashes(rows).map(|rows| read_labelled(&rows)) {
        Some(Ok(marks)) if marks.is_square() || as_they_stand.is_err() => Ok(marks),
        _ => as_they_stand,
    }
}

fn read_labelled(rows: &[&str]) -> Result<Marks, ReadError> {
    let read = |rows: &[&str]| sign::marks(&shape::cut(&frame::without_border(rows))?);
    let as_they_stand = read(rows);
    if as_they_stand.as_ref().is_ok_and(Grid::is_square) {
        return as_they_stand;
    }
    let inner = frame::without_rulers(rows);
    let has_ruler = inner.len() < rows.len();
    match frame::without_row_labels(&inner) {
        Some(cells) if has_ruler || as_they_stand.is_err() => read(&cells),
        _ if has_ruler => read(&inner).or_else(|error| as_they_stand.map_err(|_| error)),
        _ => as_they_stand,
    }
}
