//! What the signs in the cells mean.

use ttt_protocol::board::Mark;
use ttt_protocol::text::quote;

use crate::import::error::{ReadError, refuse};
use crate::import::text::is_among;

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
        Some(match text {
            "" => Self::Blank,
            "X" | "x" => Self::Mark(Mark::X),
            "O" | "o" => Self::Mark(Mark::O),
            "." | "_" | "-" | "+" => Self::Empty,
            "b" | "B" | "e" | "E" | "*" | "?" | "~" | "⬛" => Self::Filler,
            _ if is_among(text, "null none nil nan na empty blank") => Self::Empty,
            _ => Self::Number(number(text)?),
        })
    }
}

/// A whole number as programs print it: `2`, `-1`, `1.0`, `0.` or `1.00e+00`.
fn number(text: &str) -> Option<i32> {
    let text = text.strip_suffix("e+00").or(text.strip_suffix("E+00")).unwrap_or(text);
    let (whole, zeros) = text.split_once('.').unwrap_or((text, ""));
    let is_plain = whole.len() == 1 || whole.len() <= 3 && !whole.starts_with('0');
    whole.parse().ok().filter(|_| is_plain && zeros.trim_matches('0').is_empty())
}

/// Whether `text` is one cell, known or not, rather than a row of them.
pub(in crate::import) fn is_one_cell(text: &str) -> bool {
    text.chars().nth(1).is_none() || Sign::of(text).is_some()
}

pub(super) fn means_empty(text: &str) -> bool {
    matches!(Sign::of(text), Some(Sign::Empty | Sign::Filler))
}

/// Whether `text` is a mark, or a sign or word for an empty cell.
pub(in crate::import) fn is_letter_sign(text: &str) -> bool {
    matches!(Sign::of(text), Some(Sign::Mark(_) | Sign::Empty | Sign::Filler))
}

/// The mark in each of `cells`. What a number or a blank means depends on the other signs.
pub(super) fn marks(cells: &[String], width: usize) -> Result<Vec<Option<Mark>>, ReadError> {
    let signs: Vec<Option<Sign>> = cells.iter().map(|cell| Sign::of(cell)).collect();
    let count = |sign| signs.iter().filter(|&&other| other == Some(sign)).count();
    let has = |sign| signs.contains(&Some(sign));
    let (x, o) = (Sign::Mark(Mark::X), Sign::Mark(Mark::O));
    let (has_letters, has_empty) = (has(x) || has(o), has(Sign::Empty) || has(Sign::Filler));
    let filler = cells.iter().find(|cell| means_empty(cell)).filter(|_| !has(Sign::Empty));
    let is_filler = |cell: &String| filler.is_some_and(|filler| filler.eq_ignore_ascii_case(cell));
    let are_numbered = !has_empty && numbers_name_cells(&signs, width, has_letters);
    let number_for_o = if has(Sign::Number(-1)) { -1 } else { 2 };
    // Beside another sign for an empty cell, 0 is O: unless O has another number, or the dash is a
    // minus as in `1-1000000`, or O would have more marks than a game allows.
    let is_taken = !has_letters && (has(Sign::Number(number_for_o)) || cells.contains(&"-".into()));
    let is_too_many = count(Sign::Number(0)) + count(o) > count(Sign::Number(1)) + count(x) + 1;
    let zero = match has_empty || has(Sign::Blank) {
        true => (!is_taken && !is_too_many).then_some(Some(Mark::O)),
        false => (!has_letters || has(o)).then_some(None),
    };
    // A sign that nobody knows is the first thing to report.
    let unknown = signs.iter().position(Option::is_none);
    let mark = |at: usize| match (signs[at], at / width + 1) {
        (Some(Sign::Mark(mark)), _) => Ok(Some(mark)),
        (Some(Sign::Blank), row) if has_empty => {
            refuse!("row {row} has a blank where other cells have a sign for empty; use only one")
        }
        (Some(Sign::Blank | Sign::Empty), _) => Ok(None),
        (Some(Sign::Filler), _) if is_filler(&cells[at]) => Ok(None),
        (Some(Sign::Number(_)), _) if are_numbered => Ok(None),
        (Some(Sign::Number(0)), _) => zero.ok_or(ReadError::Zero),
        (Some(Sign::Number(1)), _) if !has_letters => Ok(Some(Mark::X)),
        (Some(Sign::Number(n)), _) if !has_letters && n == number_for_o => Ok(Some(Mark::O)),
        (_, row) => refuse!("{} in row {row} is no mark; use X, O and .", quote(&cells[at])),
    };
    unknown.into_iter().chain(0..cells.len()).map(mark).collect()
}

/// Whether each number is that of its own cell, counted from 1, from 0, or as on a keypad.
fn numbers_name_cells(signs: &[Option<Sign>], width: usize, has_letters: bool) -> bool {
    let number =
        |at: usize| if let Some(Sign::Number(n)) = signs[at] { Some((at, n)) } else { None };
    let numbers: Vec<(usize, i32)> = (0..signs.len()).filter_map(number).collect();
    let counts =
        |name: &dyn Fn(usize) -> usize| numbers.iter().all(|&(at, n)| n == name(at) as i32);
    let keypad = |at: usize| signs.len() - (at / width + 1) * width + at % width + 1;
    (has_letters || numbers.len() == signs.len())
        && numbers.iter().any(|&(_, number)| number != 0)
        && (counts(&|at| at + 1) || counts(&|at| at) || counts(&keypad))
}
