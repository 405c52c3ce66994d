//! A score sheet: titles and column headings above a list of moves.

use ttt_protocol::board::{Cell, Game, Mark, Rules};

use super::{MovesError, is_number, play};
use crate::import::position::fields;

/// Words whose number in a title is no move.
const NUMBERED: [&str; 11] = [
    "game", "round", "match", "board", "table", "no", "week", "day", "lesson", "exercise",
    "homework",
];

/// Headings of a column that counts the moves.
const COUNTERS: [&str; 6] = ["move", "round", "turn", "number", "no", "n"];

/// Plays the moves below the titles and headings, which may say whose they are.
pub(in crate::import) fn read_sheet(text: &str, rules: Rules) -> Result<Game, MovesError> {
    let lines: Vec<&str> = text.lines().collect();
    let (top, rows) = lines.split_at(lines.iter().position(|line| !is_title(line)).unwrap_or(0));
    let first = top.iter().find_map(|title| opener(title));
    match top.iter().rev().find_map(|line| Headings::of(line)) {
        Some(headings) => {
            let rows: Vec<String> = rows.iter().map(|row| headings.credit(row)).collect();
            play(&rows.join("\n"), rules, first)
        }
        None => play(&rows.join("\n"), rules, first),
    }
}

/// Whether `line` holds no move: it has no digit, or it has words and no number could be a cell.
fn is_title(line: &str) -> bool {
    let line = line.to_lowercase();
    let words = words(&line);
    let is_move = |(index, word): (usize, &&str)| match word.as_bytes() {
        [b'a'..=b'z', b'0'..=b'9', ..] => true,
        [b'0'..=b'9'] => !words[..index].last().is_some_and(|name| NUMBERED.contains(name)),
        // A column and its row may stand apart.
        _ => {
            is_number(word)
                && words[..index].last().is_some_and(|name| name.len() == 1 && !is_number(name))
        }
    };
    let has_words = words.iter().any(|word| word.matches(char::is_alphabetic).count() > 2);
    !line.contains(|c: char| c.is_ascii_digit())
        || has_words && !words.iter().enumerate().any(is_move)
}

/// The side that `title` says began, as in "O starts" or "First: O".
fn opener(title: &str) -> Option<Mark> {
    let title = title.to_lowercase();
    let words = words(&title);
    (0..words.len()).find_map(|start| match words[start..] {
        [side @ ("x" | "o"), "starts" | "started" | "begins" | "began" | "first", ..]
        | [side @ ("x" | "o"), "to", "move" | "play" | "start", ..]
        | [side @ ("x" | "o"), _, "first", ..]
        | ["first", side @ ("x" | "o"), ..] => side.parse().ok(),
        _ => None,
    })
}

fn words(line: &str) -> Vec<&str> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// The headings of a table with a column for each side.
struct Headings {
    /// The side of each column, if it has one.
    sides: Vec<Option<Mark>>,
}

impl Headings {
    fn of(line: &str) -> Option<Self> {
        let names = columns(line);
        let sides: Vec<Option<Mark>> = names.iter().map(|name| name.parse().ok()).collect();
        // "O vs X" is a title.
        let is_counter = |name: &&str| COUNTERS.contains(&name.to_lowercase().trim_matches('.'));
        let is_table = delimiter(line).is_some()
            || names.iter().zip(&sides).all(|(name, side)| side.is_some() || is_counter(name));
        (is_table && Mark::ALL.iter().all(|&mark| sides.contains(&Some(mark))))
            .then_some(Self { sides })
    }

    /// The moves of `row`, each with its side before it.
    fn credit(&self, row: &str) -> String {
        let mut values = columns(row.split('#').next().unwrap_or_default());
        // A move number may have no heading.
        let is_counter = |value: &&str| value.strip_suffix(['.', ')', ':']).is_some_and(is_number);
        if self.sides.first().is_some_and(Option::is_some) && values.first().is_some_and(is_counter)
        {
            values.remove(0);
        }
        let is_moves = |value: &str| {
            let words = words(value);
            words.len() > 1
                && words.iter().all(|word| is_number(word))
                && !value.contains(['.', ':'])
                || words.iter().any(|word| word.parse::<Cell>().is_ok())
        };
        let credited =
            values.iter().enumerate().filter_map(|(index, value)| match self.sides.get(index) {
                _ if value.is_empty() => None,
                Some(Some(side)) => Some(format!("{side} {value}")),
                // Moves under another heading are out of place, and must not be lost.
                Some(None) if !is_moves(value) => None,
                _ => Some((*value).to_owned()),
            });
        credited.collect::<Vec<_>>().join(" ")
    }
}

fn delimiter(line: &str) -> Option<char> {
    ['\t', ';', ',', '|'].into_iter().find(|&delimiter| line.contains(delimiter))
}

fn columns(line: &str) -> Vec<&str> {
    match delimiter(line) {
        Some(delimiter) => fields(line, delimiter).into_iter().map(str::trim).collect(),
        None => line.split_whitespace().collect(),
    }
}
