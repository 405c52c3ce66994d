//! What is drawn round the cells: rules between the rows, and a border.

use super::labels::ruler;
use crate::import::text::regex;

/// If the marks of `text` stand on the crossings of lines, as in Go's `+-X-+`, rubs out the lines
/// between the crossings. Each `+` that is left is an empty cell.
pub(super) fn without_grid_lines(text: String) -> String {
    let mark_on_line = regex!(r"\+[-=]+[XOxo]([-=]|\s|$)|(^|[-=\s])[XOxo][-=]+\+");
    if !text.contains('+') || !mark_on_line.is_match(&text) {
        return text;
    }
    regex!(r"(?m)([+XOxo])[-=]+|^[ |]+$").replace_all(&text, "$1 ").into_owned()
}

/// `lines` without their rules, such as `---+---+---`, and the padding of a tall grid.
pub(super) fn without_rules<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let drawn: Vec<&str> = lines.iter().copied().filter(|line| !line.trim().is_empty()).collect();
    let is_rule = |line: &&str| is_dashes(line) && !is_row(line, &drawn);
    if !drawn.iter().any(is_rule) {
        return lines.to_vec();
    }
    let mut bands: Vec<&[&str]> = lines.split(is_rule).collect();
    bands.retain(|band| !band.concat().trim().is_empty());
    let is_filled = |line: &&&str| line.contains(|c: char| c != '|' && !c.is_whitespace());
    let filled: Vec<usize> =
        bands.iter().map(|band| band.iter().filter(is_filled).count()).collect();
    // A tall grid pads each row with lines of bare bars.
    if bands.len() >= 3 && filled.iter().all(|&lines| lines <= 1) {
        let rank = |line: &&&str| (is_filled(line), line.contains('|'));
        return bands.iter().filter_map(|band| band.iter().max_by_key(rank)).copied().collect();
    }
    // A Markdown table needs a header, which is often left blank.
    bands[usize::from(matches!(filled[..], [0, _]) && bands[1].len() > 1)..].concat()
}

fn is_dashes(line: &str) -> bool {
    line.contains(['-', '_', '=']) && line.chars().all(|c| "-_=+|: ".contains(c))
}

/// Whether a line of dashes is a row of empty cells. It must be as wide as another row; and that
/// row must have the same sign for an empty cell, or the board must be a square with it.
fn is_row(dashes: &str, lines: &[&str]) -> bool {
    let has_bars = lines.iter().any(|line| line.contains('|'));
    let is_solid = has_bars && (!dashes.contains('|') || dashes.contains("--"));
    let signs = |line: &str| line.matches(|c| if has_bars { c == '|' } else { c != ' ' }).count();
    let cells = dashes.split('|').filter(|cell| !cell.trim().is_empty()).count();
    let heights = [lines.len(), lines.iter().filter(|line| ruler(line).is_none()).count()];
    let is_square = heights.contains(&if has_bars { cells } else { signs(dashes) });
    let sign = if dashes.contains('_') { '_' } else { '-' };
    let is_alike = |row: &&str| signs(row) == signs(dashes) && (is_square || row.contains(sign));
    let rows: Vec<&str> = lines.iter().copied().filter(|line| !is_dashes(line)).collect();
    !is_solid && !dashes.contains(['+', '=', ':']) && (rows.is_empty() || rows.iter().any(is_alike))
}

/// `rows` without the bars down their left and right.
pub(super) fn without_border<'a>(rows: &[&'a str]) -> Vec<&'a str> {
    let drawn = || rows.iter().copied().filter(|row| !row.trim().is_empty());
    let (height, columns) = (drawn().count(), drawn().next().unwrap_or("").split('|').count());
    let has_right = drawn().all(|row| row.trim_end().ends_with('|'));
    // Space before the bars may be an indent, or a column of empty cells that makes a square.
    let may_indent =
        height > 1 && if has_right { columns != height } else { columns == height + 1 };
    let inside = |row: &'a str| {
        let row = if may_indent { row.trim_start() } else { row }.strip_prefix('|')?;
        if has_right { row.trim_end().strip_suffix('|') } else { Some(row) }
    };
    let inside: Option<Vec<&str>> = drawn().map(inside).collect();
    inside.filter(|_| height > 0).unwrap_or_else(|| rows.to_vec())
}
