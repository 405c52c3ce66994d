//! Tables for a terminal.

use unicode_width::UnicodeWidthStr;

/// Lays out rows in columns: the `text_columns` to the left, and the others, which hold numbers,
/// to the right.
pub fn align(rows: &[Vec<String>], text_columns: &[usize]) -> Vec<String> {
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    let width = |column| cells(column).map(|cell| cell.width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width));
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.width());
        let is_text = text_columns.contains(&column);
        if is_text { format!("{text}{padding}") } else { format!("{padding}{text}") }
    };
    let line = |row: &Vec<String>| Vec::from_iter(row.iter().enumerate().map(cell)).join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}
