//! A line's columns, and which of them hold the board when no header says.

use ttt_protocol::board::{Mark, Position};
use ttt_protocol::text::quote;

use crate::import::position::{self, ReadError, Stated, fields, read_stated};

pub(super) const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// The cells of the smallest board that can be written without marking its rows.
pub(super) const FEWEST_CELLS: usize = 9;

/// Reads the whole line as a position, or else the columns that are not labels.
pub(super) fn read(line: &str, given: Stated, stated: Stated) -> Result<Position, ReadError> {
    let error = match read_stated(line, given, &mut { stated }) {
        Ok(position) => return Ok(position),
        // The commas of a JSON object divide no columns.
        Err(error) if line.trim_start().starts_with("{\"") => return Err(error),
        Err(error) => error,
    };
    let delimiter = delimiter(line);
    let columns = split(line, delimiter);
    let (board, labels) = split_labels(&columns, delimiter).ok_or(error)?;
    if let [label] = labels
        && board.len() >= FEWEST_CELLS
        && position::is_letter_sign(label.trim())
    {
        return Err(ReadError::Column(quote(label.trim())));
    }
    let sentence = labels.join(" ");
    let sentence = (delimiter == ' ').then_some(sentence.as_str());
    let labels: Vec<&str> = sentence.into_iter().chain(labels.iter().copied()).collect();
    read_beside(&board.join(","), &labels, given, stated)
}

/// Reads `board`, unless one of the unexplained `labels` could be its turn or its K.
pub(super) fn read_beside(
    board: &str,
    labels: &[&str],
    given: Stated,
    mut stated: Stated,
) -> Result<Position, ReadError> {
    let position = read_stated(board, given, &mut stated)?;
    let (has_turn, has_k) = (given.turn.or(stated.turn).is_some(), given.k.or(stated.k).is_some());
    let k = position.rules().k();
    for label in labels.iter().map(|label| label.trim()) {
        let mut said = Stated::default();
        said.note(label)?;
        let could_be_turn =
            label.parse::<Mark>().is_ok() || said.turn.is_some_and(|turn| turn != position.turn());
        // A 2 is far more often a class than a K.
        let could_be_k = label.parse().is_ok_and(|number| (3..k).contains(&number))
            || said.k.is_some_and(|said| said != k);
        if could_be_turn && !has_turn || could_be_k && !has_k {
            return Err(ReadError::Column(quote(label)));
        }
    }
    Ok(position)
}

/// The columns that hold a board, and the labels before or after them.
fn split_labels<'a>(
    columns: &'a [&'a str],
    delimiter: char,
) -> Option<(&'a [&'a str], &'a [&'a str])> {
    let (first, rest) = columns.split_first()?;
    if position::is_prose(first) && is_square(rest.len()) {
        // A spreadsheet pads a title with blank columns.
        let has_cells = rest.iter().any(|cell| !cell.trim().is_empty());
        return has_cells.then(|| (rest, &columns[..1]));
    }
    let is_word_at = |index: usize| columns.get(index).is_some_and(|label| is_word(label));
    let width = first.trim().chars().count();
    // Rows come a column each, as many as they are long.
    if width > 2 && is_word_at(width) && !columns[..width].iter().any(|row| is_word(row)) {
        let (rows, labels) = columns.split_at(width);
        if rows.iter().all(|row| row.trim().chars().count() == width) {
            return Some((rows, labels));
        }
    }
    if first.contains('/') || width >= FEWEST_CELLS {
        let is_apart = if delimiter == ' ' { is_word_at(1) } else { !rest.is_empty() };
        return is_apart.then(|| columns.split_at(1));
    }
    // Several labels must show themselves, or they could be more cells.
    let (cells, labels) = columns.split_at(rest.len().isqrt().pow(2));
    let (label, others) = labels.split_first()?;
    let are_labels =
        is_word(label) || others.iter().all(|label| is_word(label) || label.is_empty());
    (is_square(cells.len()) && are_labels).then_some((cells, labels))
}

/// Whether `column` is words, and so no cell.
pub(super) fn is_word(column: &str) -> bool {
    position::is_prose(column) || column.trim().eq_ignore_ascii_case("no")
}

/// What divides the columns of `line`: a space, if nothing else does.
pub(super) fn delimiter(line: &str) -> char {
    let divides = |&delimiter: &char| fields(line.trim_end(), delimiter).len() > 1;
    DELIMITERS.into_iter().find(divides).unwrap_or(' ')
}

pub(super) fn split(line: &str, delimiter: char) -> Vec<&str> {
    let mut columns = fields(line, delimiter);
    columns.retain(|column| delimiter != ' ' || !column.is_empty());
    columns
}

pub(super) fn is_square(cells: usize) -> bool {
    cells >= FEWEST_CELLS && cells.isqrt().pow(2) == cells
}
