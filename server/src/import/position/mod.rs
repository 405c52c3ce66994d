//! One position, as people type and save it. docs/solver.md gives the rules and their precedence.
//!
//! The text goes through one file after another: `notes` sets the prose aside, `list` undoes
//! brackets, `frame` removes what is drawn round the cells, `shape` cuts the rest into rows of
//! signs, and `sign` says what each means. `stated` gathers the turn and K on the way.

mod error;
mod frame;
mod grid;
mod list;
pub(super) mod names;
mod notes;
mod object;
mod shape;
mod sign;
mod stated;
#[cfg(test)]
mod tests;

use ttt_protocol::board::{Board, Mark, Position, Rules};

pub use error::ReadError;
pub(super) use frame::is_ruler;
use grid::Grid;
pub(super) use notes::{is_prose, without_comment};
pub(super) use shape::fields;
pub(super) use sign::{is_cell_sign, is_letter_sign, plain};
pub(super) use stated::Stated;

/// The most text that one position may take.
pub const MOST_POSITION_BYTES: usize = 1 << 20;

type Marks = Grid<Option<Mark>>;

/// Reads a position in any of the forms that people use. `turn` and `k` overrule the text.
pub fn read_position(
    text: &str,
    turn: Option<Mark>,
    k: Option<usize>,
) -> Result<Position, ReadError> {
    read_stated(text, Stated::new(turn, k), &mut Stated::default())
}

/// Reads a position, and adds what its text says to what is `stated` already. The two must agree,
/// and what is `given` overrules both.
pub(super) fn read_stated(
    text: &str,
    given: Stated,
    stated: &mut Stated,
) -> Result<Position, ReadError> {
    if text.len() > MOST_POSITION_BYTES {
        return Err(ReadError::TooLong);
    }
    let marks = match text.parse::<Position>() {
        Ok(position) => {
            let (rules, words) = (position.rules(), text.split_whitespace().count());
            let (turn, k) = ((words > 1).then(|| position.turn()), (words > 2).then(|| rules.k()));
            stated.merge(&Stated::new(turn, k))?;
            Grid::of_cells(position.board().marks().to_vec(), rules.width())
        }
        Err(_) => read_board(&sign::plain(&object::board(text, given, stated)?), stated)?,
    };
    let (width, height) = (marks.width(), marks.height());
    let k = match (given.k.or(stated.k), stated.doubtful_k) {
        (Some(k), _) => k,
        (None, Some(k)) if k != width.min(height) => return Err(ReadError::DoubtfulK(k)),
        (None, _) => width.min(height),
    };
    let board = Board::from_fn(Rules::new(width, height, k)?, |cell| *marks.at(cell));
    Ok(match given.turn.or(stated.turn) {
        Some(turn) => Position::new(board, turn),
        None => Position::with_usual_turn(board),
    })
}

fn read_board(text: &str, stated: &mut Stated) -> Result<Marks, ReadError> {
    let text: Vec<&str> = text.lines().map(without_comment).collect();
    let text = text.join("\n");
    list::check_negatives(&text)?;
    let text = list::unbracket(&text);
    let body = notes::body(&text, stated)?;
    let marks = read_rows(&body.rows).or_else(|error| {
        let rows = body.rows.join("\n");
        let read = |board: &str| read_rows(&board.lines().collect::<Vec<_>>());
        let Some((board, tail)) = notes::split_tail(&rows) else {
            let lone_k = notes::split_lone_k(&rows).filter(|(board, _)| read(board).is_ok());
            return Err(lone_k.map_or(error, |(_, k)| ReadError::LoneK(k)));
        };
        stated.merge(&tail)?;
        read(board)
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
