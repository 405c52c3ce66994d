//! Tables of results for a spreadsheet.

use std::io::{self, Write};

use crate::sheets;

/// Writes CSV with the words of `header` first. Each row is a player's name, which stays text, and its other fields.
pub(super) fn write_csv(
    output: impl Write,
    header: &str,
    rows: impl IntoIterator<Item = (String, Vec<String>)>,
) -> io::Result<()> {
    let header = header.split(' ').map(str::to_owned).collect();
    let rows =
        rows.into_iter().map(|(name, fields)| [vec![sheets::as_text(&name)], fields].concat());
    // Written in one piece, so that a closed pipe is reported as one.
    { output }.write_all(sheets::rows([header].into_iter().chain(rows)).as_bytes())
}
