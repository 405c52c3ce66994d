//! Cutting text into rows of signs.

use ttt_protocol::board::Rules;

use super::error::ReadError;
use super::grid::Grid;
use super::sign;

/// What may stand between cells, or between rows on one line.
pub(super) const DELIMITERS: [char; 5] = ['\t', ',', ';', '|', '/'];

/// Each cell's text, which is empty for a blank.
pub(super) type Signs<'a> = Grid<&'a str>;
type Reading<'a> = Result<Signs<'a>, ReadError>;

/// Cuts `lines`, which may have blank ones round them, into a grid.
pub(super) fn cut<'a>(lines: &[&'a str]) -> Reading<'a> {
    let lines = trim_ends(lines, str::is_empty);
    let drawn: Vec<&str> =
        lines.iter().copied().filter(|line| !line.trim_matches(' ').is_empty()).collect();
    let paragraphs = lines.split(|line| line.is_empty());
    match drawn[..] {
        [] if lines.len() <= 1 => cut_line(lines.first().unwrap_or(&"")),
        [line] if lines.len() == 1 => cut_line(line),
        [line] => prefer_square(cut_line(line), spaces_as_cells(lines)),
        _ => match cut_rows(lines) {
            Ok(grid) if grid.is_square() => Ok(grid),
            _ if paragraphs.filter(|rows| rows.len() > 1).count() > 1 => {
                Err(ReadError::SeveralBoards)
            }
            reading => reading,
        },
    }
}

/// A board on one line: a list of cells, or of rows.
fn cut_line(line: &str) -> Reading<'_> {
    let line = unquote(line);
    // Of two delimiters, the rarer is between the rows.
    let used = DELIMITERS.into_iter().filter(|&delimiter| line.trim_end().contains(delimiter));
    let Some(delimiter) = used.min_by_key(|&delimiter| line.matches(delimiter).count()) else {
        let words: Vec<&str> = line.split_whitespace().collect();
        let list = Grid::of_list(gapped_cells(line));
        let rows = || Grid::of_rows(words.iter().map(|word| letters(word)).collect()).ok();
        let spaced = words.iter().any(|word| !sign::is_one_cell(word));
        let gaps = if spaced && !list.as_ref().is_ok_and(Grid::is_square) {
            rows().map_or(list, Ok)
        } else {
            list
        };
        let cells = only_blanks(&[line]).then(|| Grid::of_list(letters(line)).ok()).flatten();
        return settle_spaces(gaps, cells);
    };
    let parts = fields(line, delimiter);
    let is_closed = parts.last().is_some_and(|last| last.trim().is_empty());
    // One slip does not turn a list of cells into rows.
    let long_parts = parts.iter().filter(|part| !sign::is_one_cell(part.trim())).count();
    if 4 * long_parts >= parts.len() {
        return cut_parts(&parts[..parts.len() - usize::from(parts.last() == Some(&""))]);
    }
    // One more delimiter may close the list, unless a blank could be a cell.
    let cells = &parts[..parts.len() - usize::from(is_closed && !only_blanks(&parts))];
    let rows = parts.iter().all(|part| part.len() == parts.len()).then(|| cut_parts(&parts).ok());
    prefer_square(Grid::of_list(cells.iter().map(|cell| cell.trim()).collect()), rows.flatten())
}

/// Rows that shared a line. No editor has trimmed them, so a short one without spaces is a slip.
fn cut_parts<'a>(rows: &[&'a str]) -> Reading<'a> {
    if rows.iter().any(|row| row.contains(' ') || row.contains(DELIMITERS)) {
        cut_rows(rows)
    } else {
        Grid::of_rows(rows.iter().map(|row| letters(row)).collect())
    }
}

fn cut_rows<'a>(rows: &[&'a str]) -> Reading<'a> {
    let drawn = || rows.iter().copied().filter(|row| !row.trim_matches(' ').is_empty());
    // After `X X .,` the comma ends a row, and divides nothing.
    let divides = |&delimiter: &char| {
        drawn().any(|row| {
            row.trim_end().trim_end_matches(delimiter).contains(delimiter)
                || fields(row, delimiter).len() > 2
        })
    };
    let Some(delimiter) = DELIMITERS.into_iter().find(divides) else {
        let rows: Vec<&str> =
            rows.iter().map(|row| unquote(row.trim_end_matches(DELIMITERS))).collect();
        let gaps = rows.iter().map(|row| gapped_cells(row)).filter(|cells| !cells.is_empty());
        return settle_spaces(Grid::of_rows(gaps.collect()), spaces_as_cells(&rows));
    };
    let mut cells: Vec<Vec<&str>> =
        drawn().map(|row| fields(row, delimiter).into_iter().map(str::trim).collect()).collect();
    if cells.iter().flatten().any(|cell| cell.contains('/'))
        || delimiter == '/' && !cells.iter().flatten().all(|cell| sign::is_one_cell(cell))
    {
        return Err(ReadError::SeveralBoards);
    }
    if !only_blanks(&cells.concat()) {
        trim_margins(&mut cells);
    } else if delimiter == '\t' && cells.iter().map(Vec::len).max() == Some(cells.len()) {
        // Editors trim the tabs at the end of a line.
        let side = cells.len();
        cells.iter_mut().for_each(|row| row.resize(side, ""));
    }
    let grid = Grid::of_rows(cells)?;
    if delimiter != '|' && is_square_with_margins(&grid) {
        Err(ReadError::Margins)
    } else {
        Ok(grid)
    }
}

/// Whether an oblong would be a square without some blank rows or columns at its edges.
fn is_square_with_margins(grid: &Signs) -> bool {
    let (width, height) = (grid.width(), grid.height());
    let filled = (0..grid.cells.len()).filter(|&index| !grid.cells[index].is_empty());
    let along = filled.map(|index| if width > height { index % width } else { index / width });
    let span = along.clone().max().zip(along.min()).map_or(0, |(last, first)| last - first + 1);
    width != height && span <= width.min(height) && width.min(height) > 2
}

/// Removes the blank rows and columns that a spreadsheet leaves round a board.
fn trim_margins(rows: &mut Vec<Vec<&str>>) {
    let first_filled = |row: &Vec<&str>| row.iter().position(|cell| !cell.is_empty());
    rows.retain(|row| first_filled(row).is_some());
    let left = rows.iter().filter_map(first_filled).min().unwrap_or(0);
    let right = rows.iter().filter_map(|row| row.iter().rposition(|cell| !cell.is_empty())).max();
    for row in rows {
        row.truncate(right.map_or(0, |right| right + 1));
        row.drain(..left);
    }
}

/// The reading in which spaces are empty cells, if nothing else is. Line ends may have lost or
/// gained spaces, so a square is filled out; and there may be a gap after each cell.
fn spaces_as_cells<'a>(rows: &[&'a str]) -> Option<Signs<'a>> {
    let has = |signs: &[char]| rows.iter().any(|row| row.contains(signs));
    if !only_blanks(rows) || has(&['0']) && !has(&['X', 'x', 'O', 'o']) {
        return None;
    }
    let square = |rows: &[&'a str], from: usize, stride: usize| {
        let side = Some(rows.len()).filter(|side| (3..=Rules::MAX_SIDE).contains(side))?;
        let is_cell = |at: usize| {
            at >= from && (at - from).is_multiple_of(stride) && (at - from) / stride < side
        };
        let row = |row: &&'a str| {
            let signs = letters(row);
            let fits = signs.iter().enumerate().all(|(at, sign)| sign.is_empty() || is_cell(at));
            fits.then(|| {
                (0..side)
                    .map(|column| signs.get(from + column * stride).copied().unwrap_or(""))
                    .collect()
            })
        };
        Grid::of_rows(rows.iter().map(row).collect::<Option<_>>()?).ok()
    };
    let exact = || Grid::of_rows(rows.iter().map(|row| letters(row)).collect()).ok();
    let inner = trim_ends(rows, |row| row.trim().is_empty());
    // A line of spaces above or below is a row only if it is as long as one.
    let all_fit =
        rows.iter().all(|row| !row.trim().is_empty() || row.is_empty() || row.len() >= rows.len());
    let choices = [rows, inner].into_iter().skip(usize::from(!all_fit));
    let mut squares = choices
        .flat_map(|rows| [(0, 1), (0, 2), (1, 2)].map(|(from, stride)| square(rows, from, stride)));
    squares.find_map(|square| square).or_else(exact)
}

/// Chooses between spaces as `gaps` and spaces as empty `cells`.
fn settle_spaces<'a>(gaps: Reading<'a>, cells: Option<Signs<'a>>) -> Reading<'a> {
    match (gaps, cells) {
        (gaps, None) => gaps,
        (Err(_), Some(cells)) => Ok(cells),
        (Ok(gaps), Some(cells)) => match (gaps.is_square(), cells.is_square()) {
            (false, true) => Ok(cells),
            (true, false) => Ok(gaps),
            _ if gaps == cells || gaps.width() == gaps.height() && !gaps.is_square() => Ok(gaps),
            _ => Err(ReadError::Spaces),
        },
    }
}

fn prefer_square<'a>(first: Reading<'a>, second: Option<Signs<'a>>) -> Reading<'a> {
    match second {
        Some(second)
            if !first.as_ref().is_ok_and(Grid::is_square)
                && (second.is_square() || first.is_err()) =>
        {
            Ok(second)
        }
        _ => first,
    }
}

/// Whether a blank would be the only way that `texts` show an empty cell.
fn only_blanks(texts: &[&str]) -> bool {
    !texts.iter().any(|text| {
        sign::means_empty(text.trim())
            || text.parse::<f64>().is_err() && gapped_cells(text).into_iter().any(sign::means_empty)
    })
}

/// The cells of a row whose spaces are only gaps: its words, or else its letters.
fn gapped_cells(row: &str) -> Vec<&str> {
    let words: Vec<&str> = row.split_whitespace().collect();
    if words.len() > 1 && words.iter().all(|word| sign::is_one_cell(word)) {
        words
    } else {
        words.into_iter().flat_map(letters).collect()
    }
}

/// Each character as a cell, with a blank for a space.
fn letters(row: &str) -> Vec<&str> {
    row.char_indices().map(|(at, c)| row[at..at + c.len_utf8()].trim()).collect()
}

/// The parts of `line` between delimiters, without their quotation marks.
pub(in crate::import) fn fields(line: &str, delimiter: char) -> Vec<&str> {
    let mut quoted = false;
    let splits = |c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    };
    line.split(splits).map(unquote).collect()
}

fn unquote(text: &str) -> &str {
    let inside = |quote| {
        text.trim()
            .strip_prefix(quote)?
            .strip_suffix(quote)
            .filter(|inside| !inside.contains(quote))
    };
    ['"', '\'', '`'].into_iter().find_map(inside).unwrap_or(text)
}

/// Whether `line` can be cut into `width` cells, whatever they hold.
pub(super) fn could_be_row(line: &str, width: usize) -> bool {
    let line = line.trim_matches(['|', ' ']);
    line.chars().filter(|&c| c != ' ').count() == width
        || DELIMITERS.into_iter().any(|delimiter| line.split(delimiter).count() == width)
}

fn trim_ends<'s, 'a>(lines: &'s [&'a str], is_blank: fn(&str) -> bool) -> &'s [&'a str] {
    let start = lines.iter().position(|line| !is_blank(line)).unwrap_or(0);
    let end = lines.iter().rposition(|line| !is_blank(line)).map_or(0, |last| last + 1);
    &lines[start..end]
}
