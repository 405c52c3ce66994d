//! What the signs in the cells mean.

use ttt_protocol::board::Mark;
use ttt_protocol::text::quote;

use super::Marks;
use super::error::ReadError;
use super::shape::Signs;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Mark(Mark),
    /// Nothing but spaces.
    Blank,
    /// A sign that means an empty cell wherever it stands.
    Empty,
    /// One that may also be a player's, and so means empty only where no other sign does.
    Filler,
    Number(i32),
}

impl Sign {
    fn of(text: &str) -> Option<Self> {
        let is_any = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        Some(match text {
            "" => Self::Blank,
            "X" | "x" => Self::Mark(Mark::X),
            "O" | "o" => Self::Mark(Mark::O),
            "." | "_" | "-" | "+" => Self::Empty,
            "b" | "B" | "e" | "E" | "*" | "?" | "~" | "⬛" => Self::Filler,
            _ if is_any(&["null", "none", "nil", "nan", "na", "empty", "blank"]) => Self::Empty,
            _ => Self::Number(number(text)?),
        })
    }
}

/// A whole number as programs print it: `2`, `-1`, `1.0` or `0.`.
pub(super) fn number(text: &str) -> Option<i32> {
    let whole = match text.split_once('.') {
        Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole,
        _ => text,
    };
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    whole.parse().ok().filter(|_| !is_padded && whole.len() <= 3)
}

/// Whether `text` is one cell, known or not, rather than a row of them.
pub(super) fn is_one_cell(text: &str) -> bool {
    text.chars().nth(1).is_none() || Sign::of(text).is_some()
}

pub(super) fn means_empty(text: &str) -> bool {
    matches!(Sign::of(text), Some(Sign::Empty | Sign::Filler))
}

/// Whether `text` is a mark, or a letter or word for an empty cell.
pub(in crate::import) fn is_letter_sign(text: &str) -> bool {
    matches!(Sign::of(text), Some(Sign::Mark(_) | Sign::Empty | Sign::Filler))
}

/// Whether `text` is a letter sign, or a number that stands for a mark or an empty cell.
pub(in crate::import) fn is_cell_sign(text: &str) -> bool {
    is_letter_sign(text) || matches!(number(text), Some(-1..=2))
}

/// The mark in each cell. What a number or a blank means depends on the other signs.
pub(super) fn marks(grid: &Signs) -> Result<Marks, ReadError> {
    let row = |index: usize| index / grid.width() + 1;
    let no_mark =
        |index: usize| ReadError::Sign { sign: quote(grid.cells[index]), row: row(index) };
    let signs = grid
        .cells
        .iter()
        .enumerate()
        .map(|(index, text)| Sign::of(text).ok_or_else(|| no_mark(index)));
    let signs: Vec<Sign> = signs.collect::<Result<_, _>>()?;

    let has = |sign| signs.contains(&sign);
    let has_o = has(Sign::Mark(Mark::O));
    let has_letters = has_o || has(Sign::Mark(Mark::X));
    let has_empty = has(Sign::Empty) || has(Sign::Filler);
    let filler = signs.iter().position(|&sign| sign == Sign::Filler).map(|index| grid.cells[index]);
    let numbered = numbers_name_cells(&signs, grid.width(), has_letters);
    let number_for_o = if has(Sign::Number(-1)) { -1 } else { 2 };
    let zero = || match (has_empty || has(Sign::Blank), has_letters) {
        (true, true) => Ok(Some(Mark::O)),
        // In `1-1000000` the dash is a minus, and beside 2 or -1 there is no need for another O.
        (true, false) if has(Sign::Number(number_for_o)) || grid.cells.contains(&"-") => {
            Err(ReadError::Zero)
        }
        (true, false) => Ok(Some(Mark::O)),
        (false, true) if !has_o => Err(ReadError::Zero),
        (false, _) => Ok(None),
    };
    let zero = zero();

    let has_sure_empty = has(Sign::Empty);
    let mark = |(index, &sign): (usize, &Sign)| match sign {
        Sign::Mark(mark) => Ok(Some(mark)),
        Sign::Blank if has_empty => Err(ReadError::Blank(row(index))),
        Sign::Filler
            if has_sure_empty
                || !filler.is_some_and(|filler| filler.eq_ignore_ascii_case(grid.cells[index])) =>
        {
            Err(no_mark(index))
        }
        Sign::Blank | Sign::Empty | Sign::Filler => Ok(None),
        Sign::Number(_) if numbered && !has_empty => Ok(None),
        Sign::Number(0) => zero.clone(),
        Sign::Number(1) if !has_letters => Ok(Some(Mark::X)),
        Sign::Number(number) if !has_letters && number == number_for_o => Ok(Some(Mark::O)),
        Sign::Number(_) => Err(no_mark(index)),
    };
    let marks = signs.iter().enumerate().map(mark).collect::<Result<_, _>>()?;
    Ok(Marks::of_cells(marks, grid.width()))
}

/// Whether each number is that of its own cell, counted from 1, from 0, or as on a keypad.
fn numbers_name_cells(signs: &[Sign], width: usize, has_letters: bool) -> bool {
    let numbers = || {
        signs.iter().enumerate().filter_map(|(index, sign)| match sign {
            Sign::Number(number) => Some((index, usize::try_from(*number).ok())),
            _ => None,
        })
    };
    let last_row = signs.len() / width - 1;
    let counts = |name: &dyn Fn(usize) -> usize| {
        numbers().all(|(index, number)| number == Some(name(index)))
    };
    let keypad = |index: usize| (last_row - index / width) * width + index % width + 1;
    (has_letters || numbers().count() == signs.len())
        && numbers().any(|(_, number)| number != Some(0))
        && (counts(&|index| index + 1) || counts(&|index| index) || counts(&keypad))
}

/// `text` with look-alikes, emoji and box drawing replaced by ASCII, and invisible signs removed.
pub(in crate::import) fn plain(text: &str) -> String {
    let ascii = |c: char| {
        Some(match c {
            'Х' | 'х' | 'Χ' | 'χ' | '×' | '✕' | '✖' | '✗' | '✘' | '❌' | '❎' | '╳' | '●' => {
                'X'
            }
            'О' | 'о' | 'Ο' | 'ο' | '○' | '◯' | '〇' | '⭕' | '🅾' => 'O',
            '·' | '•' | '・' | '□' | '▢' | '☐' | '◻' | '◽' | '▫' | '⬜' => '.',
            '‐'..='―' | '−' => '-',
            '│' | '┃' | '║' | '¦' => '|',
            '─' | '━' | '═' => '=',
            '┌'..='╋' | '╒'..='╰' => '+',
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!'))?,
            '\u{200B}'..='\u{200F}'
            | '\u{20E3}'
            | '\u{FE00}'..='\u{FE0F}'
            | '\u{FEFF}'
            | '\u{1A}' => return None,
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            '\n' | '\t' => c,
            _ if c.is_whitespace() => ' ',
            _ => c,
        })
    };
    // Phones and word processors turn three dots into one sign, and shells leave `\n` as typed.
    text.replace("\r\n", "\n")
        .replace("\\n", "\n")
        .replace('…', "...")
        .chars()
        .filter_map(ascii)
        .collect()
}
