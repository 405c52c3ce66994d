//! The names that headers give to cells, and the places that they stand for.

use ttt_protocol::board::Cell;

/// The words of names such as `top-left-square`.
const PLACES: &[&str] =
    &["top", "upper", "middle", "mid", "centre", "center", "bottom", "lower", "left", "right"];

/// What the names of one board's cells have in common.
pub(super) fn kind(name: &str) -> Option<String> {
    let name = name.trim().to_lowercase();
    let stem: String = name.chars().filter(|c| c.is_alphabetic()).collect();
    let has_digits = name.contains(|c: char| c.is_ascii_digit());
    if name.split(|c: char| !c.is_alphabetic()).any(|word| PLACES.contains(&word)) {
        return Some("a place".to_owned());
    }
    match (stem.chars().count(), has_digits) {
        (0, true) => (name.len() <= 3).then(|| "a number".to_owned()),
        (1, true) => Some("a letter and a number".to_owned()),
        (_, true) => Some(stem),
        (letters @ (1 | 2), false) if name == stem => Some(format!("{letters} letters")),
        _ => None,
    }
}

/// `columns` in reading order, where their `names` give each a place of its own.
pub(super) fn in_reading_order(names: &[&str], mut columns: Vec<usize>) -> Vec<usize> {
    let side = columns.len().isqrt();
    let kinds: Vec<_> = columns.iter().map(|&index| kind(names[index])).collect();
    if !kinds.windows(2).all(|pair| pair[0].is_some() && pair[0] == pair[1]) {
        return columns;
    }
    let own = |name: &str| {
        let cell = name.parse::<Cell>().ok().filter(|cell| cell.row().max(cell.column()) < side)?;
        Some(vec![cell.row(), cell.column()])
    };
    for place in [&own as &dyn Fn(&str) -> Option<Vec<usize>>, &by_count, &by_words] {
        let placed = columns.iter().map(|&index| Some((place(names[index].trim())?, index)));
        let Some(mut placed) = placed.collect::<Option<Vec<_>>>() else { continue };
        placed.sort();
        if placed.windows(2).all(|pair| pair[0].0 != pair[1].0) {
            columns = placed.into_iter().map(|(_, index)| index).collect();
            break;
        }
    }
    columns
}

/// The place of `c5`, `r2c2` or `e`.
fn by_count(name: &str) -> Option<Vec<usize>> {
    if let [letter @ (b'a'..=b'z' | b'A'..=b'Z')] = name.as_bytes() {
        return Some(vec![usize::from(letter.to_ascii_lowercase())]);
    }
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.map(|digits| digits.parse().ok()).collect()
}

/// The place of `top-left` or `TL`.
fn by_words(name: &str) -> Option<Vec<usize>> {
    let name = name.to_lowercase();
    let (row, column) = match name.as_bytes() {
        &[row, column] => (row, column),
        _ => {
            let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
            let side = |first, last, signs: [u8; 2]| match (has(first), has(last)) {
                (true, _) => signs[0],
                (_, true) => signs[1],
                _ => b'm',
            };
            (
                side(&["top", "upper"], &["bottom", "lower"], *b"tb"),
                side(&["left"], &["right"], *b"lr"),
            )
        }
    };
    let index = |sign, ends: &[u8; 2]| match sign {
        b'm' | b'c' => Some(1),
        _ => ends.iter().position(|&end| end == sign).map(|end| 2 * end),
    };
    Some(vec![index(row, b"tb")?, index(column, b"lr")?])
}
