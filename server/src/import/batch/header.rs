//! The names of a batch's columns, and lines read by them.

use std::ops::Range;

use ttt_protocol::board::Position;

use super::cell_names::{in_reading_order, kind};
use super::columns::{self, FEWEST_CELLS, is_square, is_word};
use super::likeness::{looks_like_board, repeats};
use crate::import::position::{self, ReadError, Stated, names};

/// How the names of columns that say nothing of the position end.
const LABELS: &[&str] = &[
    "id", "index", "no", "n", "number", "name", "game", "label", "class", "target", "result",
    "outcome", "winner", "wins", "won", "expected", "answer", "value", "score", "best", "plies",
    "depth", "moves", "count", "y",
];

/// What each column holds, by its index.
pub(super) struct Header {
    delimiter: char,
    width: usize,
    /// The columns of the board in reading order; or, unless `is_sure`, those that may be.
    board: Vec<usize>,
    is_sure: bool,
    turn: Option<usize>,
    k: Option<usize>,
    /// The columns whose names say nothing.
    unknown: Vec<usize>,
}

impl Header {
    /// The header that `line` is, if it is no title and no board.
    pub(super) fn of_line(line: &str) -> Option<Self> {
        let delimiter = columns::delimiter(line);
        let mut names = columns::split(line, delimiter);
        names.truncate(names.iter().rposition(|name| !name.trim().is_empty())? + 1);
        let filled: Vec<&str> =
            names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()).collect();
        let is_named = |name: &str| name.contains(char::is_alphabetic) && is_known(name);
        let known = filled.iter().filter(|name| is_named(name)).count();
        if filled.len() < 2 || repeats(line) && (known == 0 || looks_like_board(line)) {
            return None;
        }
        let header = Self::new(&names, delimiter);
        let is_many = filled.len() >= FEWEST_CELLS;
        if cell_run(&names).is_some() || is_many && position::is_ruler(line) {
            return Some(header);
        }
        let is_value = |name: &str| position::is_cell_sign(name) || name.parse::<i32>().is_ok();
        let values = filled.iter().filter(|name| is_value(name)).count();
        let is_telling = match delimiter {
            ' ' => known == filled.len() && header.is_sure,
            _ => known > 0 || is_many,
        };
        let are_names = 2 * values < filled.len();
        (is_telling && are_names && !looks_like_board(line)).then_some(header)
    }

    pub(super) fn new(names: &[&str], delimiter: char) -> Self {
        let run = cell_run(names);
        // Among the cells `a` to `p`, `k` is one more.
        let is_cell = |index: usize| run.as_ref().is_some_and(|run| run.contains(&index));
        let bare: Vec<String> = (names.iter().enumerate())
            .map(|(index, name)| if is_cell(index) { String::new() } else { names::bare(name) })
            .collect();
        let unknown: Vec<usize> =
            (0..names.len()).filter(|&index| !is_cell(index) && !is_known(names[index])).collect();
        let (turn, k) = (names::find(&bare, names::TURN), names::find(&bare, names::K));
        let (board, is_sure) = match (run, names::find(&bare, names::BOARD)) {
            (Some(run), _) => (in_reading_order(names, run.collect()), true),
            (None, Some(index)) => (vec![index], true),
            // A column named `game` may be the board after all.
            (None, None) if unknown.is_empty() => (
                (0..names.len()).filter(|&index| ![turn, k].contains(&Some(index))).collect(),
                false,
            ),
            (None, None) => (in_reading_order(names, unknown.clone()), false),
        };
        Self { delimiter, width: names.len(), board, is_sure, turn, k, unknown }
    }

    /// Whether a line of blanks is an empty board, as there is nothing else for it to hold.
    pub(super) fn is_all_cells(&self) -> bool {
        self.board.len() == self.width
    }

    pub(super) fn read(
        &self,
        line: &str,
        given: Stated,
        mut stated: Stated,
    ) -> Result<Position, ReadError> {
        let values = self.split(line)?;
        let value = |index: usize| values.get(index).copied().unwrap_or("");
        let pick =
            |columns: &[usize]| columns.iter().map(|&index| value(index)).collect::<Vec<_>>();
        let (board, labels) = if self.is_sure {
            (pick(&self.board), pick(&self.unknown))
        } else {
            let mut others = pick(&self.board);
            let board = others.drain(find_board(&others)?).collect();
            (board, if self.unknown.is_empty() { Vec::new() } else { others })
        };
        let board = board.join(",");
        if let Some(turn) = self.turn.filter(|_| given.turn.is_none()) {
            stated.note_turn(value(turn), &board)?;
        }
        if let Some(k) = self.k.filter(|_| given.k.is_none()) {
            stated.note_k(value(k))?;
        }
        columns::read_beside(&board, &labels, given, stated)
    }

    /// The values of `line`. With one too many or too few, the cells could have shifted.
    fn split<'a>(&self, line: &'a str) -> Result<Vec<&'a str>, ReadError> {
        let mut values = columns::split(line, self.delimiter);
        if values.len() == 1 && self.board.len() > 1 {
            values = columns::split(line, columns::delimiter(line));
        }
        let is_short = values.len() < self.width && self.board.len() > 1;
        if is_short || values.iter().skip(self.width).any(|value| !value.trim().is_empty()) {
            return Err(ReadError::Width { columns: values.len(), names: self.width });
        }
        Ok(values)
    }
}

/// Where the board is among `values` whose names don't tell: all else must show itself as a label.
fn find_board(values: &[&str]) -> Result<Range<usize>, ReadError> {
    let is_whole = |value: &&str| looks_like_board(value);
    if let [index] = (0..values.len()).filter(|&at| is_whole(&values[at])).collect::<Vec<_>>()[..] {
        return Ok(index..index + 1);
    }
    let start = values.iter().position(|value| !is_word(value)).ok_or(ReadError::NoBoard)?;
    let end = values.iter().rposition(|value| !is_word(value)).map_or(start, |last| last + 1);
    match end - start {
        cells if cells > FEWEST_CELLS && !is_square(cells) => Err(ReadError::WhichColumns(cells)),
        // A word at the end of a square is a mistyped cell.
        _ if is_square(values.len()) && !is_square(end - start) => Ok(0..values.len()),
        _ => Ok(start..end),
    }
}

fn is_known(name: &str) -> bool {
    let last_word = name.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or(name);
    let bare = names::bare(name);
    bare.is_empty()
        // pandas calls its own index `Unnamed: 0`.
        || bare.starts_with("unnamed")
        || LABELS.contains(&last_word.to_lowercase().as_str())
        || [names::BOARD, names::TURN, names::K].iter().any(|known| known.contains(&bare.as_str()))
}

/// The only run of like names that makes a square, such as `c1` to `c9`.
fn cell_run(names: &[&str]) -> Option<Range<usize>> {
    let kinds: Vec<Option<String>> = names.iter().map(|name| kind(name)).collect();
    let (mut start, mut squares) = (0, Vec::new());
    for like in kinds.chunk_by(|one, next| one.is_some() && one == next) {
        let mut run = start..start + like.len();
        start = run.end;
        // `id` is like `TL`, and `k` like `a`.
        while !is_square(run.len()) && run.len() > FEWEST_CELLS {
            if is_known(names[run.start]) {
                run.start += 1;
            } else if is_known(names[run.end - 1]) {
                run.end -= 1;
            } else {
                break;
            }
        }
        squares.extend(is_square(run.len()).then_some(run));
    }
    squares.pop().filter(|_| squares.is_empty())
}
