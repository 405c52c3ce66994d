//! The words round a board: titles and captions.

use ttt_protocol::board::Rules;

use super::labels::ruler;
use super::sign;
use crate::import::error::ReadError;
use crate::import::stated::Stated;

/// Enough for the largest board, drawn with three lines to a row and a rule between the rows.
const MOST_LINES: usize = 5 * Rules::MAX_SIDE;

/// The board's lines, with the blank ones round them, which may be rows of spaces; and the lines of
/// prose that touch them.
type Parts<'a> = (Vec<&'a str>, Vec<&'a str>);

/// Reads the prose above and below the board into `stated`.
pub(super) fn set_aside<'a>(text: &'a str, stated: &mut Stated) -> Result<Parts<'a>, ReadError> {
    let (mut rows, mut neighbours) = (Vec::new(), Vec::new());
    let (mut has_begun, mut has_ended, mut previous) = (false, false, "");
    for (caption, line) in text.lines().map(split_caption) {
        if !caption.is_empty() {
            stated.read(caption)?;
        }
        let is_blank = line.trim().is_empty();
        let has_words = line.contains(|c: char| c.is_alphabetic() && !"XOxobe".contains(c));
        let dashes = "-".repeat(previous.trim().chars().count());
        let is_underline = dashes.len() > 4 && line.trim() == dashes;
        if has_words && stated.read(line)? || is_prose(line) {
            if !has_begun {
                (rows, neighbours) = (Vec::new(), vec![line]);
            } else if !has_ended && !previous.trim().is_empty() {
                neighbours.push(line);
            }
            has_ended = has_begun;
        } else if has_ended && !is_blank {
            return Err(ReadError::SeveralBoards);
        } else if !has_ended && (has_begun || !is_underline) {
            if is_blank && !has_begun {
                neighbours.clear();
            }
            has_begun |= !is_blank;
            rows.push(line);
        }
        previous = line;
    }
    let is_too_large = rows.iter().filter(|row| !row.is_empty()).count() > MOST_LINES;
    if is_too_large { Err(ReadError::TooLarge) } else { Ok((rows, neighbours)) }
}

/// Whether `line` is words rather than cells: it has more other letters than signs.
pub(in crate::import) fn is_prose(line: &str) -> bool {
    let (mut letters, mut signs) = (0, 0);
    for word in line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        let is_signs = sign::is_letter_sign(word) || word.chars().all(|c| "XOxobe".contains(c));
        let others = word.chars().filter(|&c| !is_signs && !"XOxo".contains(c)).count();
        letters += others;
        signs += if sign::is_letter_sign(word) { 1 } else { word.chars().count() - others };
    }
    // A title may be decorated, but a letter or two among dots is a slip.
    if letters < 4 {
        signs += line.matches(['.', '_', '-']).count();
    }
    letters >= 2 && letters > signs && ruler(line).is_none()
}

/// The caption and the cells of a line such as `Position: XX./.O./XOO` or `Row 1: X X .`. The
/// caption of any other line is empty.
pub(in crate::import) fn split_caption(line: &str) -> (&str, &str) {
    let Some((caption, rest)) = line.split_once([':', '=']) else { return ("", line) };
    let rest = rest.strip_prefix(' ').unwrap_or(rest);
    let cells = rest.matches(['X', 'O', 'x', 'o', '.', '_']).count();
    let is_date = rest.matches(|c: char| c.is_ascii_digit()).count() > cells;
    let is_caption = is_prose(caption) && cells >= 3 && !is_date && !is_prose(rest);
    if is_caption { (caption, rest) } else { ("", line) }
}
