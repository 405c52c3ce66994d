//! The names that headers give to cells, and the places that they stand for.

use ttt_protocol::board::Cell;

use crate::import::text::{has_digit, regex};

/// What the names of one board's cells have in common.
pub(super) fn kind(name: &str) -> Option<String> {
    let name = name.trim().to_lowercase();
    let stem: String = name.chars().filter(|c| c.is_alphabetic()).collect();
    let place = regex!(r"(\b|_)(top|upper|mid(dle)?|cent(re|er)|bottom|lower|left|right)(\b|_)");
    match (stem.chars().count(), has_digit(&name)) {
        _ if place.is_match(&name) => Some("a place".to_owned()),
        (0, true) => (name.len() <= 3).then(|| "a number".to_owned()),
        (1, true) => Some("a letter and a number".to_owned()),
        (_, true) => Some(stem),
        (letters @ (1 | 2), false) if name == stem => Some(format!("{letters} letters")),
        _ => None,
    }
}

/// `columns` in reading order, where their `names` are alike and give each a place of its own.
pub(super) fn in_reading_order(names: &[String], columns: Vec<usize>) -> Vec<usize> {
    let side = columns.len().isqrt();
    let by_cell = |name: &str| {
        let cell = name.parse::<Cell>().ok().filter(|cell| cell.row().max(cell.column()) < side)?;
        Some(vec![cell.row(), cell.column()])
    };
    let sorted = |place: &dyn Fn(&str) -> Option<Vec<usize>>| {
        let placed = columns
            .iter()
            .map(|&at| Some((kind(&names[at])?, place(&names[at].trim().to_lowercase())?, at)));
        let mut placed: Vec<_> = placed.collect::<Option<_>>()?;
        placed.sort();
        let is_clear =
            placed.windows(2).all(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1);
        is_clear.then(|| placed.into_iter().map(|(.., at)| at).collect())
    };
    sorted(&by_cell).or_else(|| sorted(&by_count)).or_else(|| sorted(&by_words)).unwrap_or(columns)
}

/// The place of `c5`, `r2c2` or `e`.
fn by_count(name: &str) -> Option<Vec<usize>> {
    if let &[letter @ b'a'..=b'z'] = name.as_bytes() {
        return Some(vec![letter.into()]);
    }
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.map(|digits| digits.parse().ok()).collect()
}

/// The place of `top-left` or `tl`. What is at neither end is in the middle.
fn by_words(name: &str) -> Option<Vec<usize>> {
    let place = |at: usize, ends: [&str; 2]| {
        let is_at = |end: &str| match name.as_bytes() {
            initials @ [_, _] => initials[at] == end.as_bytes()[0],
            _ => end.split(' ').any(|word| name.contains(word)),
        };
        ends.into_iter().position(is_at).map_or(1, |end| 2 * end)
    };
    Some(vec![place(0, ["top upper", "bottom lower"]), place(1, ["left", "right"])])
}
