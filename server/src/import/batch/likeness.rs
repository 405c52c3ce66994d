//! Whether a line that can't be read was meant as a board.

use std::collections::HashSet;

use super::columns::{FEWEST_CELLS, delimiter, split};
use crate::import::position::{is_cell_sign, plain};

/// Two thirds of a 3x3 board: more than a title has by chance, and fewer than a slip leaves.
const TELLING_CELLS: usize = 6;

/// Whether `line` is a JSON object, or has so many cells that it is no title or header.
pub(super) fn looks_like_board(line: &str) -> bool {
    let line = plain(line);
    let columns = split(&line, delimiter(&line));
    let has_sign = columns.iter().any(|column| is_cell_sign(column.trim()));
    let blanks = columns.iter().filter(|column| has_sign && column.trim().is_empty()).count();
    let words = line.split(|c: char| !c.is_alphanumeric() && !"._-+*?~/|".contains(c));
    line.trim_start().starts_with("{\"")
        || blanks + words.map(cells_in).sum::<usize>() >= TELLING_CELLS
}

/// Whether `line` has many columns and few values, as cells do in signs that nobody knows.
pub(super) fn repeats(line: &str) -> bool {
    let mut columns = split(line, delimiter(line));
    columns.retain(|column| !column.trim().is_empty());
    columns.len() >= FEWEST_CELLS
        && 2 * columns.iter().collect::<HashSet<_>>().len() <= columns.len()
}

/// How many cells `word` holds, if it is made of them but for a slip or two.
fn cells_in(word: &str) -> usize {
    if is_cell_sign(word) {
        return 1;
    }
    let count = |signs: &str| word.matches(|c| signs.contains(c)).count();
    let length = word.chars().count() - count("/|");
    let is_board_sized = [4, 9, 16].contains(&length) && word.contains('/') || length == 9;
    let first_row = word.find('/').unwrap_or(word.len());
    let is_even = word.split('/').all(|row| row.len() == first_row);
    let is_row = count("XOxo.") == length && (1..length).contains(&count("."));
    // Dashes alone may decorate a title, and digits may be a date.
    let cells = match (count("XOxo."), count("_-"), count("012")) {
        (0, 0, digits) if digits == length && length != 4 && is_even => digits,
        (0, dashes, 0) if is_board_sized => dashes,
        (0, ..) => 0,
        (signs, dashes, _) => signs + dashes + count("b0"),
    };
    match cells {
        _ if length < 3 || 3 * cells < 2 * length => 0,
        _ if is_board_sized || is_row => TELLING_CELLS,
        cells => cells,
    }
}
