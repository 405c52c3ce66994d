//! Boards in brackets: JSON, Python, NumPy and the like.

use std::ops::Range;

use super::error::ReadError;
use super::notes::is_prose;
use super::sign;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

/// `text` without brackets. Each innermost list becomes a line, and the prose round the lists
/// comes first. Brackets round single cells, as in `[X][ ][O]`, are only decoration.
pub(super) fn unbracket(text: &str) -> String {
    let lists = innermost(text);
    if lists.is_empty() {
        return text.to_owned();
    }
    if lists.iter().all(|list| text[list.clone()].trim().chars().count() <= 1) {
        let undecorated = text.replace("[ ]", " . ").replace("( )", " . ");
        return undecorated.replace(OPENERS, " ").replace(CLOSERS, " ");
    }
    let (mut outside, mut from) = (String::new(), 0);
    for list in &lists {
        outside += &text[from..list.start];
        outside.push('\n');
        from = list.end;
    }
    outside += &text[from..];
    let is_syntax = |c: char| {
        OPENERS.contains(&c) || CLOSERS.contains(&c) || c.is_whitespace() || ",;`".contains(c)
    };
    let (mut lines, mut after) = (Vec::new(), Vec::new());
    for line in outside.lines().filter(|line| !line.chars().all(is_syntax)) {
        // What is neither prose nor syntax stays, to be read as a turn or refused.
        if is_prose(line) || line.contains('=') {
            lines.push(format!("note {line}"));
        } else {
            after.push(line.trim_matches(is_syntax).to_owned());
        }
    }
    lines.push(String::new());
    lines.extend(lists.into_iter().map(|list| one_line(&text[list])));
    lines.extend(after);
    lines.join("\n")
}

/// Refuses `(1)` where no other cell has such brackets, since that is how accounts show -1.
pub(super) fn check_negatives(text: &str) -> Result<(), ReadError> {
    let rows = text.lines().filter(|line| !is_prose(line));
    let insides =
        rows.flat_map(|row| row.split('(').skip(1)).filter_map(|rest| rest.split_once(')'));
    let mut cells =
        insides.map(|(inside, _)| inside.trim()).filter(|cell| sign::is_one_cell(cell)).peekable();
    if cells.peek().is_some() && cells.all(|cell| sign::number(cell) == Some(1)) {
        return Err(ReadError::Bracketed);
    }
    Ok(())
}

/// The insides of the brackets that hold no others, except for an aside in prose.
fn innermost(text: &str) -> Vec<Range<usize>> {
    let (mut lists, mut start) = (Vec::new(), None);
    for (at, c) in text.char_indices() {
        if OPENERS.contains(&c) {
            start = Some(at + 1);
        } else if CLOSERS.contains(&c) {
            let is_list = |list: &Range<usize>| {
                let has_sibling =
                    text[at + 1..].trim_start_matches([',', ' ', '\n']).starts_with(['[', ']']);
                has_sibling || !is_prose(&text[list.clone()])
            };
            lists.extend(start.take().map(|start| start..at).filter(is_list));
        }
    }
    lists
}

/// The items of a list on one line, without a comma after the last.
fn one_line(list: &str) -> String {
    let list = list.trim().trim_end_matches(',');
    if list.contains(',') {
        list.replace(['\n', '\t'], " ")
    } else if list.starts_with(['"', '\'']) {
        // NumPy prints strings with no commas between them.
        let items = list.split(['"', '\'']).skip(1).step_by(2);
        items.map(|item| format!("'{item}'")).collect::<Vec<_>>().join(",")
    } else {
        list.to_owned()
    }
}
