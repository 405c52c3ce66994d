//! The lines that are nearly complete, in words: what a sighted player takes in at a glance.

use super::sentences;
use crate::board::{Board, Cell, Mark, Rules};

/// What each of [`Rules::DIRECTIONS`] is called.
const WAYS: [&str; 4] = ["across", "down", "on a diagonal", "on a diagonal"];

/// A sentence for each such line that the mark on `cell` is part of.
pub(super) fn through(board: &Board, cell: Cell) -> Vec<String> {
    let Some(mark) = board.get(cell) else { return Vec::new() };
    let held = |stretch: &[Cell]| -> Vec<Cell> {
        stretch.iter().copied().filter(|&cell| board.get(cell).is_some()).collect()
    };
    let mut lines = Vec::new();
    for (step, way) in Rules::DIRECTIONS.into_iter().zip(WAYS) {
        let mut stretches = open_stretches(board, mark, cell, step);
        let most = stretches.iter().map(|stretch| held(stretch).len()).max().unwrap_or(0);
        let verb = match board.rules().k() - most {
            1 => "It wins at",
            2 if most >= 3 => "It is open at",
            _ => continue,
        };
        stretches.retain(|stretch| held(stretch).len() == most);
        // A row with gaps, such as X.XX.X, can hold two lines that share only some of their marks.
        for line in stretches.chunk_by(|one, next| held(one) == held(next)) {
            let marks = held(&line[0]);
            let is_next_to_a_mark = |cell: Cell| {
                let neighbours = [step, (-step.0, -step.1)].map(|by| board.rules().step(cell, by));
                neighbours.into_iter().flatten().any(|next| marks.contains(&next))
            };
            let mut open = line.concat();
            open.retain(|&cell| board.get(cell).is_none() && is_next_to_a_mark(cell));
            open.sort_by_key(|cell| (cell.row(), cell.column()));
            open.dedup();
            let (marks, open) = (sentences::cells(marks, ", "), sentences::cells(open, " or "));
            lines.push(format!("{mark} has {most} {way}: {marks}. {verb} {open}."));
        }
    }
    lines
}

/// Each K cells through `cell`, in the direction of `step`, that `mark` could still win with.
fn open_stretches(board: &Board, mark: Mark, cell: Cell, step: (isize, isize)) -> Vec<Vec<Cell>> {
    let (rules, k) = (board.rules(), board.rules().k() as isize);
    let nth = |n: isize| rules.step(cell, (n * step.0, n * step.1));
    let is_own = |n| nth(n).is_some_and(|cell| board.get(cell) == Some(mark));
    let is_too_long = |first| rules.is_exact() && (is_own(first - 1) || is_own(first + k));
    let usable = |n| nth(n).filter(|&cell| board.get(cell) != Some(mark.other()));
    (1 - k..=0)
        .filter(|&first| !is_too_long(first))
        .filter_map(|first| (first..first + k).map(usable).collect())
        .collect()
}

/// A sentence for each such line on the board.
pub(super) fn all(board: &Board) -> Vec<String> {
    let mut lines = Vec::new();
    for cell in Mark::ALL.into_iter().flat_map(|mark| board.cells_of(mark)) {
        for line in through(board, cell) {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    if lines.is_empty() {
        lines.push("No line is one move from winning.".to_owned());
    }
    lines
}
