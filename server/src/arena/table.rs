//! Tables of results, for a terminal or a spreadsheet.

use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};
use unicode_width::UnicodeWidthStr;

/// A spreadsheet takes a cell that starts with one of these for a formula, even in quotation marks.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Lays out rows of equal length in columns: the `text_columns` to the left, and the others, which
/// hold numbers, to the right.
pub(super) fn align(rows: &[Vec<String>], text_columns: &[usize]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(width(column) - text.width());
        let is_text = text_columns.contains(&column);
        if is_text { format!("{text}{padding}") } else { format!("{padding}{text}") }
    };
    let line = |row: &Vec<String>| Vec::from_iter(row.iter().enumerate().map(cell)).join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}

/// Writes CSV with the words of `header` first. Each row is a player's name, which stays text, and its other fields.
pub(super) fn write_csv(
    output: impl Write,
    header: &str,
    rows: impl IntoIterator<Item = (String, Vec<String>)>,
) -> io::Result<()> {
    // Text is always quoted, since in some countries a spreadsheet splits at semicolons too.
    let mut quoting = WriterBuilder::new();
    let mut csv = quoting.quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    csv.write_record(header.split(' '))?;
    for (name, fields) in rows {
        let guard = if name.trim_start().starts_with(FORMULA_STARTS) { "'" } else { "" };
        csv.write_field(format!("{guard}{name}"))?;
        csv.write_record(fields)?;
    }
    // Written in one piece, so that a closed pipe is reported as one.
    { output }.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
}
