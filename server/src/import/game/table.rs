//! Moves in a table: a column for each side, or a move a row.

use crate::import::text::{bare, columns, delimiter, find_name, is_among, regex};

const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

/// The sides and cells in `rows`, if `headings` heads a table. Other columns, such as times, go.
pub(super) fn moves(headings: &str, rows: &[&str]) -> Option<String> {
    let split = |line: &str| columns(line, delimiter(line, &DELIMITERS));
    let names: Vec<String> = split(headings).iter().map(|name| bare(name)).collect();
    let find = |known| find_name(&names, known);
    let has_sides = find("x").and(find("o")).is_some();
    let (named, apart) = (find("cell square field position"), find("column col").zip(find("row")));
    // "O vs X" is a title.
    let is_heading = |name: &String| is_among(name, " x o move round turn number no n");
    let is_table = match delimiter(headings, &DELIMITERS) {
        ' ' => has_sides && names.iter().all(is_heading),
        _ => has_sides || named.or(find("move player side mark row")).is_some(),
    };
    // Comments go, and so does a move number that has no heading.
    let aside = if names.first().is_some_and(|name| is_among(name, "x o")) {
        regex!(r"^\s*\d+[.):][\s,;]|#.*")
    } else {
        regex!("#.*")
    };
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| split(&aside.replace_all(row, ""))).collect();
    let value = |row: &[String], at: usize| row.get(at).map_or("", |value| value.trim()).to_owned();
    let holds =
        |at, kind: &regex_lite::Regex| rows.iter().any(|row| kind.is_match(&value(row, at)));
    let is_side = |at: usize| is_among(&names[at], "x o");
    let has_players =
        |&at: &usize| !is_among(&names[at], "winner result") && holds(at, regex!("^[XOxo]$"));
    let has_cells =
        |at| named.map_or_else(|| holds(at, regex!(r"(?i)\b[a-z]\d")), |named| at == named);
    let players = (0..names.len()).find(has_players).filter(|_| !has_sides);
    let kept: Vec<usize> =
        (0..names.len()).filter(|&at| has_sides && is_side(at) || has_cells(at)).collect();
    let mut text = String::new();
    for row in &rows {
        text.extend(players.map(|at| value(row, at)));
        for &at in kept.iter().filter(|&&at| !value(row, at).is_empty()) {
            text.extend([" ", if is_side(at) { &names[at] } else { "" }, " ", &value(row, at)]);
        }
        let apart = apart.filter(|_| kept.is_empty());
        text.extend(apart.map(|(x, y)| format!(" ({} {})", value(row, x), value(row, y))));
        // What stands beyond the headings is out of place, and must not be lost.
        text.extend(row.iter().skip(names.len()).flat_map(|value| [" ", value]).chain(["\n"]));
    }
    (is_table && (!kept.is_empty() || apart.is_some())).then_some(text)
}
