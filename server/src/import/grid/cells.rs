//! Cutting a board's lines into rows of signs.

use ttt_protocol::board::Rules;

use super::sign::{is_one_cell, means_empty};
use crate::import::error::{ReadError, refuse};
use crate::import::text::{fields, has_digit, is_number, unquote};

/// What may stand between cells, or between rows on one line.
pub(super) const DELIMITERS: [char; 5] = ['\t', ',', ';', '|', '/'];

/// Each cell's text, row by row. A blank cell's is empty.
type Signs = Vec<Vec<String>>;

/// Cuts `lines`, which may have blank ones round them, into rows of the same length.
pub(super) fn cut(lines: &[&str]) -> Result<Signs, ReadError> {
    let lines = trim_ends(lines, str::is_empty);
    // Between lines of spaces, a few marks are a row, and more are a whole board.
    let is_whole = |line: &str| lines.len() < 3 || line.replace(' ', "").len() > lines.len();
    let rows = match (lines, &drawn(lines)[..]) {
        ([line], _) | (_, [line]) if is_whole(line) => cut_line(unquote(line))?,
        _ => cut_rows(lines)?,
    };
    let paragraphs = lines.split(|line| line.is_empty()).filter(|rows| rows.len() > 1);
    if paragraphs.count() > 1 && !is_square_grid(&rows) {
        return Err(ReadError::SeveralBoards);
    }
    let width = rows.first().map(Vec::len).filter(|&width| width > 0).ok_or(ReadError::NoBoard)?;
    if let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.len() != width) {
        refuse!("row {number} has {} cells and row 1 has {width}", row.len());
    }
    Ok(Rules::new(width, rows.len(), Rules::MIN_SIDE).and(Ok(rows))?)
}

/// A board on one line: a list of rows, or else of cells, which must make a square.
fn cut_line(line: &str) -> Result<Signs, ReadError> {
    // Of two delimiters, the rarer is between the rows.
    let used = DELIMITERS.into_iter().filter(|&delimiter| line.trim_end().contains(delimiter));
    let Some(delimiter) = used.min_by_key(|&delimiter| line.matches(delimiter).count()) else {
        let (cells, words) = (spaced_cells(line), line.split_whitespace().map(letters).collect());
        return match cells.len() {
            count if is_square(count) => square(cells),
            _ if !has_empty_sign(line) && is_square(line.len()) => square(letters(line)),
            count if is_even(&words) && (2..count).contains(&words.len()) => Ok(words),
            _ => square(cells),
        };
    };
    let mut parts = fields(line, delimiter);
    let count = parts.len();
    let is_row = |part: &str| !is_one_cell(part.trim()) || part.len() == count && !is_square(count);
    // One slip does not turn a list of cells into rows.
    if 4 * parts.iter().filter(|part| is_row(part)).count() >= count {
        parts.pop_if(|last| last.is_empty());
        // No editor has trimmed these rows, so a short one without spaces is a slip.
        let is_plain = !parts.iter().any(|row| row.contains(' ') || row.contains(DELIMITERS));
        if is_plain {
            return Ok(parts.iter().map(|row| letters(row)).collect());
        }
        return cut_rows(&parts.iter().map(String::as_str).collect::<Vec<_>>());
    }
    // One more delimiter may close the list, unless a blank could be a cell.
    if !is_square(count) && parts.iter().any(|part| has_empty_sign(part) || part.trim() == "0") {
        parts.pop_if(|last| last.trim().is_empty());
    }
    square(trimmed(parts))
}

fn square(mut cells: Vec<String>) -> Result<Signs, ReadError> {
    match cells.len().isqrt() {
        0 => Err(ReadError::NoBoard),
        side if side > Rules::MAX_SIDE => Err(ReadError::TooLarge),
        side if side == 1 || side * side != cells.len() => Err(ReadError::NoSquare(cells.len())),
        side => Ok((0..side).map(|_| cells.drain(..side).collect()).collect()),
    }
}

fn cut_rows(lines: &[&str]) -> Result<Signs, ReadError> {
    // After `X X .,` the comma ends a row, and divides nothing.
    let inside =
        |line: &str, sign| line.trim_end().strip_suffix(sign).unwrap_or(line).contains(sign);
    let divides = |&sign: &char| drawn(lines).iter().any(|line| inside(line, sign));
    let Some(delimiter) = DELIMITERS.into_iter().find(divides) else {
        let lines = lines.iter().map(|line| unquote(line.trim_end_matches(DELIMITERS)));
        return cut_at_spaces(&lines.collect::<Vec<_>>());
    };
    let mut rows: Signs =
        drawn(lines).iter().map(|line| trimmed(fields(line, delimiter))).collect();
    let is_board = |cell: &String| cell.contains('/') || delimiter == '/' && !is_one_cell(cell);
    if rows.iter().flatten().any(is_board) {
        return Err(ReadError::SeveralBoards);
    } else if delimiter == '|' {
        read_underlines(&mut rows);
    }
    // Blanks at the edge are margins if the board has another sign for an empty cell, such as 0.
    let inner = without_margins(&rows);
    let is_full = inner.len() > 2 && inner[0].len() > 2 && !inner.concat().contains(&String::new());
    if inner.iter().flatten().any(|cell| has_empty_sign(cell) || is_full && has_digit(cell)) {
        let loses_row = is_square_grid(&rows) && inner.len() < inner[0].len();
        return if loses_row { Err(ReadError::Margins) } else { Ok(inner) };
    }
    // Editors trim the tabs at the end of a line.
    let height = rows.len();
    if delimiter == '\t' && rows.iter().map(Vec::len).max() == Some(height) {
        rows.iter_mut().for_each(|row| row.resize(height, String::new()));
    }
    // An oblong may be a square with margins, if its marks fit in one.
    let side = height.min(rows[0].len());
    let fits = side > 2 && inner.len() <= side && inner.iter().all(|row| row.len() <= side);
    let is_doubtful = fits && delimiter != '|' && is_even(&rows) && !is_square_grid(&rows);
    if is_doubtful { Err(ReadError::Margins) } else { Ok(rows) }
}

/// A grid may be drawn by underlining all its rows but the last, whose blanks are then cells too.
fn read_underlines(rows: &mut Signs) {
    let Some((last, upper)) = rows.split_last_mut() else { return };
    let signs = upper.concat();
    // Below a whole square, bare bars are only the ends of its lines.
    let last = Some(last).filter(|last| upper.len() < last.len() || !last.concat().is_empty());
    if signs.concat().contains('_') && !signs.contains(&String::new()) {
        for cell in upper.iter_mut().chain(last).flatten() {
            let sign = cell.trim_matches(['_', ' ']);
            *cell = if sign.is_empty() { "_" } else { sign }.to_owned();
        }
    }
}

fn without_margins(rows: &Signs) -> Signs {
    let is_filled = |cell: &String| !cell.is_empty();
    let left = rows.iter().filter_map(|row| row.iter().position(is_filled)).min().unwrap_or(0);
    let right = rows.iter().filter_map(|row| row.iter().rposition(is_filled)).max().unwrap_or(0);
    let filled = rows.iter().filter(|row| row.iter().any(is_filled));
    filled.map(|row| row.iter().take(right + 1).skip(left).cloned().collect()).collect()
}

/// Rows without delimiters. Their spaces are gaps, unless nothing else could be an empty cell.
fn cut_at_spaces(lines: &[&str]) -> Result<Signs, ReadError> {
    let (gaps, all) = (drawn(lines).into_iter().map(spaced_cells).collect(), lines.concat());
    let is_numeric = all.contains('0') && !all.contains(['X', 'x', 'O', 'o']);
    if is_numeric || is_square_grid(&gaps) || lines.iter().any(|line| has_empty_sign(line)) {
        return Ok(gaps);
    }
    // A line of spaces above or below is a row only if it is as long as one.
    let inner = trim_ends(lines, |line| line.trim().is_empty() && line.len() < lines.len());
    let (side, exact): (_, Signs) = (inner.len(), inner.iter().map(|line| letters(line)).collect());
    // The marks of a square stand in every place or every other. Line ends may have been trimmed.
    let places = exact.iter().flat_map(|row| (0..row.len()).filter(|&at| !row[at].is_empty()));
    let fits = |&(from, step): &(usize, usize)| {
        places.clone().all(|at| at % step == from && at / step < side)
    };
    let spacing = [(0, 1), (0, 2), (1, 2)].into_iter().find(fits);
    if let Some((from, step)) = spacing.filter(|_| (3..=Rules::MAX_SIDE).contains(&side)) {
        let cell =
            |row: &[String], at: usize| row.get(from + at * step).cloned().unwrap_or_default();
        return Ok(exact.iter().map(|row| (0..side).map(|at| cell(row, at)).collect()).collect());
    }
    if is_even(&gaps) && is_even(&exact) && gaps != exact && gaps.concat().len() != 4 {
        refuse!("the spaces could be empty cells or gaps between cells; use . for an empty cell");
    }
    Ok(if is_even(&exact) && !is_even(&gaps) { exact } else { gaps })
}

/// Whether `text`, a cell or a row, has a sign other than a blank for an empty cell.
pub(super) fn has_empty_sign(text: &str) -> bool {
    spaced_cells(text).iter().any(|cell| means_empty(cell))
}

/// The cells of a row whose spaces are only gaps: its words, or else its letters, as in `120`.
fn spaced_cells(row: &str) -> Vec<String> {
    match row.split_whitespace().all(is_one_cell) && !is_number(row.trim()) {
        true => row.split_whitespace().map(str::to_owned).collect(),
        false => row.split_whitespace().flat_map(letters).collect(),
    }
}

/// Each character as a cell, with a blank for a space.
fn letters(row: &str) -> Vec<String> {
    row.split_inclusive(|_| true).map(|letter| letter.trim().to_owned()).collect()
}

fn trimmed(cells: Vec<String>) -> Vec<String> {
    cells.into_iter().map(|it| if it.trim() == it { it } else { it.trim().to_owned() }).collect()
}

/// Whether so many `cells` make a square. Nobody means 2x2 where more can be read.
pub(in crate::import) fn is_square(cells: usize) -> bool {
    cells > 4 && cells.isqrt().pow(2) == cells
}

fn is_square_grid(rows: &Signs) -> bool {
    rows.len() > 2 && rows.iter().all(|row| row.len() == rows.len())
}

fn is_even(rows: &Signs) -> bool {
    rows.iter().all(|row| row.len() == rows[0].len())
}

/// The lines that have more than spaces. A line of tabs is a row.
fn drawn<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines.iter().copied().filter(|line| !line.trim_matches(' ').is_empty()).collect()
}

fn trim_ends<'s, 'a>(lines: &'s [&'a str], is_blank: impl Fn(&str) -> bool) -> &'s [&'a str] {
    let start = lines.iter().position(|line| !is_blank(line)).unwrap_or(0);
    &lines[start..lines.iter().rposition(|line| !is_blank(line)).map_or(0, |last| last + 1)]
}
