//! Which of a record's columns hold the board, when no name says.

use std::collections::HashSet;
use std::ops::Range;

use ttt_protocol::board::Cell;
use ttt_protocol::text::quote;

use crate::import::error::{ReadError, refuse};
use crate::import::given::Given;
use crate::import::grid::sign::{is_letter_sign, is_one_cell};
use crate::import::grid::{self, is_prose, is_square, split_caption};
use crate::import::position::{Reading, read_grid, settle};
use crate::import::stated::Stated;
use crate::import::text::{columns, delimiter, is_among, is_number, plain, regex};

pub(super) const DELIMITERS: [char; 3] = ['\t', ';', ','];
const DOUBTFUL: &str = "could be a cell, the turn, K or a label; name it in a header line";

pub(super) type Read = Result<Reading, ReadError>;

/// Reads a record of a batch that has no header.
pub(super) fn read_unnamed(record: &str, given: Given, stated: Stated) -> Read {
    let is_one_column = !record.contains(' ') && !record.contains(DELIMITERS);
    // `ROWS TURN K` and nothing else.
    let is_canonical = || {
        let rest = record.trim_start_matches(['X', 'O', '.', '/']);
        let k = rest.strip_prefix(" x ").or(rest.strip_prefix(" o "));
        rest != record && k.is_some_and(|k| is_number(k.trim_end_matches('=')))
    };
    if is_one_column || is_canonical() || record.trim_start().starts_with(['{', '[', '(']) {
        return read_beside(&[record.to_owned()], &[], given, stated);
    }
    let delimiter = delimiter(record, &DELIMITERS);
    let values = columns(record, delimiter);
    let mut board = find_board(&values);
    // One value more than a square is a label, unless it could be one more cell.
    let (cells, extra) = values[board.clone()].split_at(board.len().isqrt().pow(2));
    if let [label, blanks @ ..] = extra
        && is_square(cells.len())
        && cells.iter().all(|cell| is_one_cell(cell.trim()))
        && blanks.concat().trim().is_empty()
    {
        if is_letter_sign(label.trim()) {
            refuse!("the column with {} {DOUBTFUL}", quote(label));
        }
        board.end -= extra.len();
    }
    let mut labels = [&values[..board.start], &values[board.end..]].concat();
    // Between spaces, `x 3` after a board is its turn and K, and a label is a word or follows cells.
    let has_word = values[board.end..].iter().any(|value| is_word(value));
    let has_label = has_word || !labels.is_empty() && is_square(board.len());
    if !split_caption(record).0.is_empty() || delimiter == ' ' && !has_label {
        return read_beside(&[record.to_owned()], &[], given, stated);
    }
    labels.extend((delimiter == ' ').then(|| labels.join(" ")));
    let board = &values[board];
    read_beside(board, &labels, given, stated).or_else(|error| refuse_move(board).and(Err(error)))
}

/// Refuses `values` that are too few for the cells of a board, if one of them names a cell.
pub(super) fn refuse_move(values: &[String]) -> Result<(), ReadError> {
    let cell = values.iter().find(|value| value.trim().parse::<Cell>().is_ok());
    if let Some(cell) = cell.filter(|_| values.len() < 9) {
        refuse!("{} is a move, not a board; --file reads a table of moves", quote(cell));
    }
    Ok(())
}

/// Where the board is among `values`: in the only one that holds a whole board, or else between
/// the words at either end.
pub(super) fn find_board(values: &[String]) -> Range<usize> {
    let is_whole = |value: &str| value.len() > 3 && !is_one_cell(value) && is_whole_board(value);
    let mut whole = (0..values.len()).filter(|&at| is_whole(&values[at]));
    if let (Some(at), None) = (whole.next(), whole.next()) {
        return at..at + 1;
    }
    // If a damaged first cell passed for a label, the class after the cells would pass for the last.
    let is_label = |value: &str| is_word(value) && !regex!(r"(?i)^(#|n/a$|-?inf$)").is_match(value);
    let start = values.iter().position(|value| !is_label(value)).unwrap_or(0);
    let end = start + values[start..].iter().take_while(|value| !is_word(value)).count();
    let are_rows = end - start > 1 && values[start..end].iter().all(|row| row.len() > 2);
    // A word among too few cells is a mistyped cell, and a spreadsheet pads a title with blanks.
    let is_slip = is_square(values.len()) && values[end..].last().is_some_and(|it| is_one_cell(it));
    let is_padding = start > 0 && values[start..end].concat().trim().is_empty();
    if are_rows || end - start >= 9 && !is_slip && !is_padding {
        start..end
    } else {
        0..values.len()
    }
}

/// Reads the columns of a `board`, unless one of the unexplained `labels` could be its turn or its K.
pub(super) fn read_beside(
    board: &[String],
    labels: &[String],
    given: Given,
    mut stated: Stated,
) -> Read {
    let grid = match board {
        [whole] => read_grid(whole, given, &mut stated)?,
        _ if board.iter().any(|it| it.contains(',')) => grid::read(&board.join(";"), &mut stated)?,
        _ => grid::read(&board.join(","), &mut stated)?,
    };
    let (has_turn, has_k) = (given.turn.or(stated.turn).is_some(), given.k.or(stated.k).is_some());
    let reading = settle(grid, given, stated)?;
    let (turn, k) = (reading.position.turn(), reading.position.rules().k());
    for label in labels.iter().map(|label| label.trim()) {
        let mut said = Stated::default();
        // A remark on another rule, or two that disagree, say nothing of this position.
        let _ = label.contains([' ', '=', ':']).then(|| said.read(&plain(label)));
        let could_be_turn = is_among(label, "x o") || said.turn == Some(turn.other());
        // A 2 is far more often a class than a K.
        let could_be_k = label.parse().is_ok_and(|number| (3..k).contains(&number));
        let could_be_rule = said.exact.is_some() || label.strip_suffix('=').is_some_and(is_number);
        if could_be_rule && !reading.position.rules().is_exact()
            || could_be_turn && !has_turn
            || (could_be_k || said.k.unwrap_or(k) != k) && !has_k
        {
            refuse!("the column with {} {DOUBTFUL}", quote(label));
        }
    }
    Ok(reading)
}

/// Whether `record` is so like a board that it is no title or header, even if it can't be read.
pub(super) fn looks_like_board(record: &str) -> bool {
    let record = plain(record);
    let values = columns(&record, delimiter(&record, &DELIMITERS));
    let filled: Vec<&str> = values.iter().map(|it| it.trim()).filter(|it| !it.is_empty()).collect();
    let signs = filled.iter().filter(|it| is_letter_sign(it) || is_among(it, "-1 0 1 2")).count();
    let rows = regex!(
        r"(?i)(^|[\s,;])(([xo]{2,}\.|\.+[xo])[xo.]*|([xob._-]{3,}[\s,;]+){2}[xob._-]{3,})($|[\s,;])"
    );
    rows.is_match(&record) || regex!(r#"^\s*(\{"|\[[\["])"#).is_match(&record)
        // Two thirds of 3x3: more cells than a title has by chance, and fewer than a slip leaves.
        || signs > 0 && signs + values.len() - filled.len() >= 6
        // Cells in signs that nobody knows are many columns with few values.
        || filled.len() >= 9 && 2 * filled.iter().collect::<HashSet<_>>().len() <= filled.len()
        || record.split([' ', '\t', ',', ';', '"']).any(is_whole_board)
}

/// Whether `value` is a string of moves, or all of a board but for a slip or two.
fn is_whole_board(value: &str) -> bool {
    let value = plain(value);
    let count = |signs: &str| value.matches(|c| signs.contains(c)).count();
    let length = value.chars().count() - count("/|\n ");
    // Without marks or dots, dashes may decorate a title and digits may be a date.
    let is_sized = count("XOxo.") > 0 && length >= if value.contains('/') { 4 } else { 9 };
    (is_sized || is_square(length)) && 3 * count("XOxo._-b012") >= 2 * length
        || value.len() >= 4 && regex!(r"(?i)^( ?([a-w][1-9]\d?){2,}|[xo /]{9,})$").is_match(&value)
}

/// Whether `value` is words, and so no cell.
fn is_word(value: &str) -> bool {
    is_prose(value) || is_among(value.trim(), "no")
}
