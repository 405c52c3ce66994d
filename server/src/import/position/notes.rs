//! The words round a board: titles, captions and comments.

use ttt_protocol::board::Rules;

use super::error::ReadError;
use super::stated::Stated;
use super::{frame, sign};

/// Enough for the largest board, drawn with three lines to a row and a rule between the rows.
const MOST_LINES: usize = 5 * Rules::MAX_SIDE;

/// The lines that hold the board.
pub(super) struct Body<'a> {
    /// With the blank lines round them, which may be rows of spaces.
    pub(super) rows: Vec<&'a str>,
    /// The lines of prose that touch them.
    pub(super) neighbours: Vec<&'a str>,
}

/// Sets aside the prose above and below the board, and notes what it says.
pub(super) fn body<'a>(text: &'a str, stated: &mut Stated) -> Result<Body<'a>, ReadError> {
    let mut body = Body { rows: Vec::new(), neighbours: Vec::new() };
    let (mut begun, mut ended, mut previous) = (false, false, "");
    for line in text.lines().filter(|line| !line.trim_start().starts_with("```")) {
        let line = without_caption(line);
        let is_blank = line.trim().is_empty();
        if is_prose(line) || stated.note(line)? {
            stated.note(line)?;
            if !begun {
                body.rows.clear();
                body.neighbours = vec![line];
            } else if !ended && !previous.trim().is_empty() {
                body.neighbours.push(line);
            }
            ended = begun;
        } else if ended && !is_blank {
            return Err(ReadError::SeveralBoards);
        } else if !ended && (begun || !frame::is_underline(line, previous)) {
            if is_blank && !begun {
                body.neighbours.clear();
            }
            begun |= !is_blank;
            body.rows.push(line);
        }
        previous = line;
    }
    if body.rows.iter().filter(|row| !row.is_empty()).count() > MOST_LINES {
        return Err(ReadError::TooLarge);
    }
    Ok(body)
}

/// Whether `line` is words rather than cells: it has more other letters than signs.
pub(in crate::import) fn is_prose(line: &str) -> bool {
    let (mut letters, mut signs) = (0, 0);
    for word in line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        if sign::is_letter_sign(word) {
            signs += 1;
        } else if word.chars().all(|c| "XOxobe".contains(c)) {
            signs += word.len();
        } else {
            let marks = word.matches(['X', 'O', 'x', 'o']).count();
            signs += marks;
            letters += word.chars().count() - marks;
        }
    }
    // A title may be decorated, but a letter or two among dots is a slip.
    if letters < 4 {
        signs += line.matches(['.', '_', '-']).count();
    }
    letters >= 2 && letters > signs && !frame::is_ruler(line)
}

/// `line` without a comment: all from a `#` that starts a word, or the whole of it after `%` or `//`.
pub(in crate::import) fn without_comment(line: &str) -> &str {
    let start = line.trim_start();
    // A spreadsheet's `#N/A` or `#REF!` is a bad cell.
    let first_cell = start.split([',', ';', '\t']).next().unwrap_or(start);
    if first_cell == "#N/A"
        || first_cell.ends_with(['!', '?']) && first_cell != start && !first_cell.contains(' ')
    {
        return line;
    }
    if start.starts_with(['#', '%']) || start.starts_with("//") {
        return "";
    }
    line.split_once(" # ").map_or(line, |(cells, _)| cells)
}

/// The cells of a line such as `Position: XX./.O./XOO` or `Row 1: X X .`, or else all of it.
fn without_caption(line: &str) -> &str {
    let Some((caption, rest)) = line.split_once([':', '=']) else { return line };
    let rest = rest.strip_prefix(' ').unwrap_or(rest);
    let cells = rest.matches(['X', 'O', 'x', 'o', '.', '_']).count();
    let is_date = rest.matches(|c: char| c.is_ascii_digit()).count() > cells;
    if is_prose(caption) && cells >= 3 && !is_date && !is_prose(rest) { rest } else { line }
}

/// Splits `TURN [K]` from the end of a board, unless it could be one more of a row of spaced cells.
pub(super) fn split_tail(text: &str) -> Option<(&str, Stated)> {
    let (board, last) = text.trim_end().rsplit_once([' ', '\n'])?;
    let k = last.parse().ok();
    let (board, turn) =
        if k.is_some() { board.trim_end().rsplit_once([' ', '\n'])? } else { (board, last) };
    let turn = Some(turn.parse().ok()?);
    let own_line = text[board.len()..].starts_with('\n');
    let last_word = board.rsplit([' ', '\n']).next()?;
    // After rows of spaced cells, a lone mark may as well be what is left of one more row.
    let is_clear = if own_line {
        k.is_some() || board.trim().lines().count() == 1
    } else {
        last_word.chars().count() != 1 && !board.trim().contains('\n')
    };
    is_clear.then_some((board, Stated::new(turn, k)))
}

/// Splits a last number from a board, where it can only be meant as K.
pub(super) fn split_lone_k(text: &str) -> Option<(&str, usize)> {
    let (board, last) = text.trim_end().rsplit_once([' ', '\t', '\n'])?;
    let is_apart = text[board.len()..].starts_with('\n')
        || !sign::is_one_cell(board.split_whitespace().next_back()?);
    Some((board, last.parse().ok().filter(|&k| is_apart && k >= Rules::MIN_SIDE)?))
}
