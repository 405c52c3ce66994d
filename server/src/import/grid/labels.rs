//! The names that a drawing gives to its rows and columns.

use ttt_protocol::board::Cell;

use super::sign::means_empty;
use crate::import::text::{is_among, is_number, regex};

/// A text's own names for its columns, from the left, and its rows, from the top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    columns: Vec<String>,
    rows: Vec<String>,
}

impl Labels {
    /// The columns of a Go board.
    pub(in crate::import) fn skipping_i() -> Self {
        Self { columns: letters('i').take(25).collect(), rows: Vec::new() }
    }

    /// What the text calls `cell`, if that is not our name for it.
    pub fn name(&self, cell: Cell) -> Option<String> {
        if *self == Self::default() {
            return None;
        }
        let column = self.columns.get(cell.column()).cloned().unwrap_or(cell.column_name());
        let row = self.rows.get(cell.row()).cloned().unwrap_or((cell.row() + 1).to_string());
        let name = match (is_number(&column), is_number(&row)) {
            (false, true) => column + &row,
            (true, false) => row + &column,
            _ => format!("row {row}, column {column}"),
        };
        (!name.eq_ignore_ascii_case(&cell.to_string())).then_some(name)
    }

    /// A warning, if a name such as `b3` means another cell by these labels than it does to us.
    pub(in crate::import) fn note(&self) -> Option<String> {
        let skips_i = self.columns.get(8).is_some_and(|label| is_among(label, "j"));
        let habit = match (self.rows.first().map_or("1", String::as_str), skips_i) {
            ("1", false) => return None,
            ("1", true) => "skip I",
            ("0", _) => "count from 0",
            ("a" | "A", _) => "give the letters to the rows",
            (_, false) => "count from the bottom",
            (_, true) => "count from the bottom and skip I",
        };
        Some(format!("the labels {habit}; ttt's names start from a1 at the top left, and keep i"))
    }
}

/// Takes the labels off `lines`: a ruler above or below, and one at the start of each row.
pub(super) fn take<'a>(lines: &[&'a str]) -> (Vec<&'a str>, Labels) {
    let drawn: Vec<usize> = (0..lines.len()).filter(|&at| !lines[at].trim().is_empty()).collect();
    let (mut kept, mut labels) = (lines.to_vec(), Labels::default());
    let [top, _, .., bottom] = drawn[..] else { return take_from_rows(kept, labels) };
    let widest = lines.iter().map(|line| parts(line).len()).max().unwrap_or(0);
    let has_empty_sign = lines.iter().flat_map(|line| parts(line)).any(means_empty);
    for at in [bottom, top] {
        // `1 2 3` is a row of cells if it is drawn like one, and makes a square or others count on.
        let is_alike = lines[at].contains('|') == lines[drawn[1]].contains('|') && !has_empty_sign;
        let counts_on = |n: usize| parts(lines[drawn[1]]).contains(&(n + 1).to_string().as_str());
        let is_row = |n: usize| is_alike && widest <= n && (n == drawn.len() || counts_on(n));
        if let Some(names) = ruler(lines[at]).filter(|it| !is_number(it[0]) || !is_row(it.len())) {
            labels.columns = names.into_iter().map(str::to_owned).collect();
            kept.remove(at);
        }
    }
    take_from_rows(kept, labels)
}

fn take_from_rows(lines: Vec<&str>, mut labels: Labels) -> (Vec<&str>, Labels) {
    let (mut names, mut rows) = (Vec::new(), Vec::new());
    for line in lines.iter().filter(|line| lines.len() > 1 && !line.trim().is_empty()) {
        let label = regex!(r#"^[ |]*"?(\w+)[":.)]*(?:[ ,;\t](.*)|(\|.*))"#).captures(line);
        let part = |at| label.as_ref()?.get(at).map(|part| part.as_str());
        names.push(part(1).unwrap_or(""));
        rows.push(part(2).or(part(3)).unwrap_or(""));
    }
    // In a board of numbers, a first column of 0, 1, 2 is cells, unless the ruler leaves it out.
    let is_cells = |row: &&str| parts(row).iter().all(|cell| is_among(cell, "-1 0 1 2"));
    let has_ruler = rows.iter().any(|row| parts(row).len() == labels.columns.len());
    let reversed: Vec<&str> = names.iter().rev().copied().collect();
    if !counts_up(&names) && !counts_up(&reversed) || !has_ruler && lines.iter().all(is_cells) {
        return (lines, labels);
    }
    labels.rows = names.iter().map(|&name| name.to_owned()).collect();
    let repeated = rows.iter().zip(&names).map(|(row, name)| row.trim_end().strip_suffix(name));
    (repeated.collect::<Option<_>>().unwrap_or(rows), labels)
}

/// The names in `line`, if it counts the columns: `a b c`, `abc`, `1 2 3` or `0 1 2`.
pub(super) fn ruler(line: &str) -> Option<Vec<&str>> {
    let names = match parts(line)[..] {
        [word] if word.len() >= 3 => word.split_inclusive(|_| true).collect(),
        ref names => names.to_vec(),
    };
    counts_up(&names).then_some(names)
}

fn parts(line: &str) -> Vec<&str> {
    line.split(|c| " \t,;|/\"".contains(c)).filter(|part| !part.is_empty()).collect()
}

/// Whether `names` count up from `0`, `1` or `a`, with or without the letter `i`.
fn counts_up(names: &[&str]) -> bool {
    let numbers = |from: usize| names.iter().zip(from..).all(|(name, n)| *name == n.to_string());
    let lower = || names.iter().map(|name| name.to_lowercase());
    let is_lettered = |skipped| lower().eq(letters(skipped).take(names.len()));
    names.len() >= 2 && (numbers(0) || numbers(1) || is_lettered(' ') || is_lettered('i'))
}

/// `a` to `z` and then `aa` to `zz`, without the `skipped` letter.
fn letters(skipped: char) -> impl Iterator<Item = String> {
    let pairs = ('a'..='z').flat_map(|first| ('a'..='z').map(move |last| format!("{first}{last}")));
    ('a'..='z').map(String::from).chain(pairs).filter(move |name| !name.contains(skipped))
}
