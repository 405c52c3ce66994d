//! The lines that are nearly complete, in words: what a sighted player takes in at a glance.

use super::sentences;
use crate::board::{Board, Cell, Mark, Rules};

/// What each of [`Rules::DIRECTIONS`] is called.
const WAYS: [&str; 4] = ["across", "down", "on a diagonal", "on a diagonal"];

/// A sentence for each such line that the mark on `cell` is part of.
pub(super) fn through(board: &Board, cell: Cell) -> Vec<String> {
    let Some(mark) = board.get(cell) else { return Vec::new() };
    let describe = |(step, way): ((isize, isize), &str)| {
        let k = board.rules().k() as isize;
        let held = |cells: &[Cell]| -> Vec<Cell> {
            cells.iter().copied().filter(|&cell| board.get(cell).is_some()).collect()
        };
        // Each K cells in a line through `cell` that the other side has not blocked.
        let stretch = |first: isize| -> Option<Vec<Cell>> {
            let nth = |n: isize| board.rules().step(cell, (n * step.0, n * step.1));
            let is_usable = |cell: &Cell| board.get(*cell) != Some(mark.other());
            let is_own = |n| nth(n).is_some_and(|cell| board.get(cell) == Some(mark));
            let is_too_long = board.rules().is_exact() && (is_own(first - 1) || is_own(first + k));
            (first..first + k).map(|n| nth(n).filter(|it| is_usable(it) && !is_too_long)).collect()
        };
        let stretches: Vec<_> = (1 - k..=0).filter_map(stretch).collect();
        let most = stretches.iter().map(|cells| held(cells).len()).max()?;
        let mut cells: Vec<Cell> =
            stretches.into_iter().filter(|cells| held(cells).len() == most).flatten().collect();
        cells.sort_by_key(|cell| (cell.row(), cell.column()));
        cells.dedup();
        let marks = held(&cells);
        let is_next_to_a_mark = |cell: Cell| {
            let neighbours = [step, (-step.0, -step.1)].map(|by| board.rules().step(cell, by));
            neighbours.into_iter().flatten().any(|next| marks.contains(&next))
        };
        cells.retain(|&cell| board.get(cell).is_none() && is_next_to_a_mark(cell));
        let lacks = board.rules().k() - most;
        let verb = if lacks == 1 { "It wins at" } else { "It is open at" };
        (most >= 3 && (1..=2).contains(&lacks)).then(|| {
            let (marks, open) = (sentences::cells(marks, ", "), sentences::cells(cells, " or "));
            format!("{mark} has {most} {way}: {marks}. {verb} {open}.")
        })
    };
    Rules::DIRECTIONS.into_iter().zip(WAYS).filter_map(describe).collect()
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
        lines.push("No line of three or more is close to winning.".to_owned());
    }
    lines
}
