//! What is drawn round the cells: rules between the rows, a border, and coordinates.

use super::shape::DELIMITERS;

/// `rows` without the lines that can only be rules, such as `---+---+---`.
pub(super) fn without_rules<'a>(rows: &[&'a str]) -> Vec<&'a str> {
    let has_bars = rows.iter().any(|row| row.contains('|'));
    let is_rule = |row: &&str| {
        let is_long = row.contains("--") || row.contains("__");
        is_dashes(row) && (row.contains(['+', '=', ':']) || has_bars && is_long && rows.len() > 1)
    };
    let bands: Vec<&[&str]> =
        rows.split(is_rule).filter(|band| band.iter().any(|row| !row.trim().is_empty())).collect();
    if !rows.iter().any(is_rule) {
        return rows.to_vec();
    }
    // A tall grid pads each row with lines of bare bars.
    let is_filled = |row: &&&str| row.contains(|c: char| c != '|' && !c.is_whitespace());
    if has_bars
        && bands.len() >= 3
        && bands.iter().all(|band| band.iter().filter(is_filled).count() <= 1)
    {
        let with_bars = |row: &&&str| row.contains('|');
        let pick = |band: &&[&'a str]| {
            band.iter().find(is_filled).or(band.iter().find(with_bars)).copied()
        };
        return bands.iter().filter_map(pick).collect();
    }
    // A Markdown table needs a header, which is often left blank.
    let blank_header =
        bands.len() == 2 && bands[1].len() > 1 && !bands[0].iter().any(|row| is_filled(&row));
    bands[usize::from(blank_header)..].concat()
}

/// `rows` without their lines of dashes, if there are any and no other row has a dash for a cell.
pub(super) fn without_dashes<'a>(rows: &[&'a str]) -> Option<Vec<&'a str>> {
    let (dashes, others): (Vec<&str>, Vec<&str>) = rows.iter().partition(|row| is_dashes(row));
    let signs = |row: &str| row.chars().filter(|c| !c.is_whitespace()).count();
    let could_be_row = |line: &str| {
        let sign = if line.contains('_') { '_' } else { '-' };
        others.iter().any(|row| row.contains(sign) && signs(row) == signs(line))
    };
    let kept: Vec<&str> =
        rows.iter().copied().filter(|row| !dashes.contains(row) || could_be_row(row)).collect();
    (kept.len() < rows.len()).then_some(kept)
}

fn is_dashes(line: &str) -> bool {
    line.contains(['-', '_', '=']) && line.chars().all(|c| "-_=+|: ".contains(c))
}

/// Whether `line` underlines the title before it.
pub(super) fn is_underline(line: &str, title: &str) -> bool {
    let (line, title) = (line.trim(), title.trim());
    line.len() > 4 && line.len() == title.chars().count() && line.chars().all(|c| c == '-')
}

/// `rows` without the bars down their left and right.
pub(super) fn without_border<'a>(rows: &[&'a str]) -> Vec<&'a str> {
    let drawn = || rows.iter().copied().filter(|row| !row.trim().is_empty());
    let left = drawn().all(|row| row.trim_start().starts_with('|'));
    let right = drawn().all(|row| row.trim_end().ends_with('|'));
    let flush = drawn().all(|row| row.starts_with('|'));
    // Space before the bars may be an indent, or a column of empty cells.
    let (columns, height) =
        (drawn().next().map_or(0, |row| row.split('|').count()), drawn().count());
    let is_border = left
        && (flush || height > 1 && if right { columns != height } else { columns == height + 1 });
    if height == 0 || !is_border {
        return rows.to_vec();
    }
    let inside = |row: &'a str| {
        let row = row.trim_start().strip_prefix('|')?;
        if right { row.trim_end().strip_suffix('|') } else { Some(row) }
    };
    drawn().filter_map(inside).collect()
}

/// Whether `line` names the columns: `a b c`, `1 2 3` or `0 1 2`.
pub(in crate::import) fn is_ruler(line: &str) -> bool {
    let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [word] => {
            word.len() >= 3
                && ["abcdefghijklmnopqrstuvwxyz", "0123456789", "123456789"]
                    .iter()
                    .any(|names| names.starts_with(&word.to_lowercase()))
        }
        _ => counts_up(&words),
    }
}

/// `rows` without a ruler above or below them.
pub(super) fn without_rulers<'a>(rows: &[&'a str]) -> Vec<&'a str> {
    let is_drawn = |row: &&str| !row.trim().is_empty();
    let ends = [rows.iter().position(is_drawn), rows.iter().rposition(is_drawn)];
    let is_kept = |&(index, row): &(usize, &&str)| !(ends.contains(&Some(index)) && is_ruler(row));
    rows.iter().enumerate().filter(is_kept).map(|(_, &row)| row).collect()
}

/// `rows` without their labels, if each starts with one. The label may be repeated at the end.
pub(super) fn without_row_labels<'a>(rows: &[&'a str]) -> Option<Vec<&'a str>> {
    let (mut labels, mut cells) = (Vec::new(), Vec::new());
    for row in rows.iter().filter(|row| !row.trim().is_empty()) {
        let row = row.trim_start_matches([' ', '|']);
        let (label, rest) = row.split_at(row.find(is_gap)?);
        labels.push(label.trim_matches(['"', ':', '.', ')']));
        cells.push(rest.strip_prefix([' ', ',', ';', '\t']).unwrap_or(rest));
    }
    let reversed: Vec<&str> = labels.iter().rev().copied().collect();
    if !counts_up(&labels) && !counts_up(&reversed) {
        return None;
    }
    let repeated = cells.iter().zip(&labels).map(|(row, label)| row.trim_end().strip_suffix(label));
    Some(repeated.collect::<Option<_>>().unwrap_or(cells))
}

fn is_gap(c: char) -> bool {
    c == ' ' || DELIMITERS.contains(&c)
}

/// Whether `names` count up from `0`, `1` or `a`. Go boards leave out the letter `i`.
fn counts_up(names: &[&str]) -> bool {
    let names: Vec<String> =
        names.iter().map(|name| name.trim_matches('"').to_lowercase()).collect();
    let numbers =
        |from: usize| names.iter().zip(from..).all(|(name, number)| name.parse() == Ok(number));
    let letters = |skipped: Option<char>| {
        let alphabet = || ('a'..='z').filter(move |&letter| Some(letter) != skipped);
        let pairs =
            alphabet().flat_map(|first| alphabet().map(move |second| format!("{first}{second}")));
        alphabet().map(String::from).chain(pairs).take(names.len()).eq(names.iter().cloned())
    };
    names.len() >= 2 && (numbers(0) || numbers(1) || letters(None) || letters(Some('i')))
}
