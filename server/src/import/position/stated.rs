//! What a text says of the turn and K, in words or in named fields.

use ttt_protocol::board::Mark;
use ttt_protocol::text::quote;

use super::error::ReadError;
use super::{names, sign};

/// What is said besides the board.
#[derive(Clone, Copy, Default)]
pub(in crate::import) struct Stated {
    pub(in crate::import) turn: Option<Mark>,
    pub(in crate::import) k: Option<usize>,
    /// The N of an "N in a row" that may be the rule or a remark.
    pub(super) doubtful_k: Option<usize>,
}

impl Stated {
    pub(in crate::import) fn new(turn: Option<Mark>, k: Option<usize>) -> Self {
        Self { turn, k, doubtful_k: None }
    }

    /// Takes note of "O to move", "turn: O", "K = 4", "4 in a row" and the like. Returns whether
    /// `line` has any.
    pub(in crate::import) fn note(&mut self, line: &str) -> Result<bool, ReadError> {
        let line = line.to_lowercase();
        let mut found = false;
        if let Some((name, side)) = line.split_once([':', '='])
            && names::TURN.contains(&names::bare(name).as_str())
        {
            found |= agree(&mut self.turn, side.parse().ok(), "the turn")?;
        }
        let words = words(&line);
        for start in 0..words.len() {
            match words[start..] {
                [side @ ("x" | "o"), "to", "move" | "play" | "go", ..]
                | [side @ ("x" | "o"), "s", "turn" | "move", ..]
                | [side @ ("x" | "o"), "turn" | "next" | "moves", ..]
                | ["to", "move" | "play", side @ ("x" | "o"), ..]
                | ["next" | "current", "player" | "move", side @ ("x" | "o"), ..]
                | ["turn" | "next", side @ ("x" | "o"), ..] => {
                    found |= agree(&mut self.turn, side.parse().ok(), "the turn")?;
                }
                ["k", number, ..] => found |= agree(&mut self.k, count(number), "K")?,
                _ => {}
            }
        }
        for clause in line.replace(" - ", ",").split([',', ';', ':', '.', '(', '\t', '"']) {
            found |= self.note_in_a_row(clause)?;
        }
        Ok(found)
    }

    /// "N in a row" is the rule where it opens `clause` or is said to win, and a remark where a
    /// side has it.
    fn note_in_a_row(&mut self, clause: &str) -> Result<bool, ReadError> {
        let (words, mut found) = (words(clause), false);
        for start in 0..words.len() {
            let (before, [number, "in", "a", "row", after @ ..]) = words.split_at(start) else {
                continue;
            };
            match (before, after) {
                (_, ["wins", ..] | ["to", "win", ..]) | ([] | [.., "move" | "play"], []) => {
                    found |= agree(&mut self.k, count(number), "K")?;
                }
                ([.., "has" | "have" | "had" | "got"], _) => {}
                _ => self.doubtful_k = count(number).or(self.doubtful_k),
            }
        }
        Ok(found)
    }

    /// Takes `value` from a field that is named as the turn. A number is a side only as it is one
    /// in `board`, since it may as well count the turns.
    pub(in crate::import) fn note_turn(
        &mut self,
        value: &str,
        board: &str,
    ) -> Result<(), ReadError> {
        let (side, board) = (sign::plain(value.trim()), sign::plain(board));
        let is_marks = |word: &str| word.contains(['X', 'O', 'x', 'o']) && !sign::means_empty(word);
        let is_numeric = !board.split(|c: char| !c.is_alphabetic()).any(is_marks)
            && board.contains(['0', '1', '2']);
        let turn = match sign::number(&side) {
            _ if side.is_empty() => return Ok(()),
            Some(1) if is_numeric => Mark::X,
            Some(2) if is_numeric && !board.contains("-1") => Mark::O,
            Some(-1) if is_numeric && !board.contains('2') => Mark::O,
            _ => side.parse().map_err(|_| ReadError::Turn(quote(value.trim())))?,
        };
        agree(&mut self.turn, Some(turn), "the turn").map(drop)
    }

    /// Takes `value` from a field that is named as K.
    pub(in crate::import) fn note_k(&mut self, value: &str) -> Result<(), ReadError> {
        let value = value.trim();
        match sign::number(value).and_then(|k| usize::try_from(k).ok()).or(count(value)) {
            None if !value.is_empty() => Err(ReadError::K(quote(value))),
            k => agree(&mut self.k, k, "K").map(drop),
        }
    }

    pub(super) fn merge(&mut self, other: &Self) -> Result<(), ReadError> {
        agree(&mut self.turn, other.turn, "the turn")?;
        agree(&mut self.k, other.k, "K").map(drop)
    }
}

fn agree<T: PartialEq>(
    known: &mut Option<T>,
    new: Option<T>,
    name: &'static str,
) -> Result<bool, ReadError> {
    match new {
        None => Ok(false),
        Some(_) if known.is_some() && *known != new => Err(ReadError::Contradiction(name)),
        Some(_) => {
            *known = new;
            Ok(true)
        }
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

fn count(word: &str) -> Option<usize> {
    let spelt = ["two", "three", "four", "five", "six"].iter().position(|&name| name == word);
    spelt.map(|index| index + 2).or_else(|| word.parse().ok())
}
