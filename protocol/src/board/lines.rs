//! The marks on a board, and the lines they make.

use std::fmt;
use std::iter::successors;

use super::{Cell, Mark, Rules};

/// A board with any marks on it, reachable in play or not. Written as rows: `XX./.O./XOO`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    marks: Box<[Option<Mark>]>,
}

impl Board {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        Self::from_fn(rules, |_| None)
    }

    /// A board with `mark(cell)` on each cell, asked for in reading order.
    pub fn from_fn(rules: Rules, mark: impl FnMut(Cell) -> Option<Mark>) -> Self {
        Self { rules, marks: rules.cells().map(mark).collect() }
    }

    /// The board's size and winning length.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The mark on `cell`: `None` if it is empty or off the board.
    pub fn get(&self, cell: Cell) -> Option<Mark> {
        self.marks[self.rules.index_of(cell)?]
    }

    /// What each cell holds, in reading order.
    pub fn marks(&self) -> &[Option<Mark>] {
        &self.marks
    }

    /// How many cells hold `mark`.
    pub fn count(&self, mark: Mark) -> usize {
        self.marks.iter().filter(|&&held| held == Some(mark)).count()
    }

    /// The cells that hold `mark`, in reading order.
    pub fn cells_of(&self, mark: Mark) -> impl Iterator<Item = Cell> + '_ {
        self.cells_holding(Some(mark))
    }

    /// The empty cells, in reading order.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells_holding(None)
    }

    /// Whether no cell is empty.
    pub fn is_full(&self) -> bool {
        !self.marks.contains(&None)
    }

    /// Whether `mark` has a winning line.
    pub fn has_line(&self, mark: Mark) -> bool {
        self.cells_of(mark).any(|cell| self.completes_line(cell, mark))
    }

    /// The cells that are part of a winning line of `mark`, in reading order.
    pub fn winning_cells(&self, mark: Mark) -> Vec<Cell> {
        self.cells_of(mark).filter(|&cell| self.completes_line(cell, mark)).collect()
    }

    /// Whether `mark` on `cell` would be part of a winning line, whatever `cell` holds now.
    pub fn completes_line(&self, cell: Cell, mark: Mark) -> bool {
        self.rules.contains(cell) && self.lengths(cell, mark).any(|it| self.rules.wins_with(it))
    }

    /// The length of a line through `mark` on `cell` that is too long to win, if there is one.
    pub fn overline(&self, cell: Cell, mark: Mark) -> Option<usize> {
        self.lengths(cell, mark).find(|&length| self.rules.is_exact() && length > self.rules.k())
    }

    /// How many of `mark` would be in a row through `cell`, in each direction.
    fn lengths(&self, cell: Cell, mark: Mark) -> impl Iterator<Item = usize> + '_ {
        let run = move |step| {
            successors(self.rules.step(cell, step), move |&next| self.rules.step(next, step))
                .take_while(|&next| self.get(next) == Some(mark))
                .count()
        };
        (Rules::DIRECTIONS.into_iter())
            .map(move |(columns, rows)| run((columns, rows)) + 1 + run((-columns, -rows)))
    }

    pub(super) fn set(&mut self, cell: Cell, mark: Option<Mark>) {
        if let Some(index) = self.rules.index_of(cell) {
            self.marks[index] = mark;
        }
    }

    fn cells_holding(&self, wanted: Option<Mark>) -> impl Iterator<Item = Cell> + '_ {
        self.rules
            .cells()
            .zip(&self.marks)
            .filter(move |&(_, &held)| held == wanted)
            .map(|(cell, _)| cell)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // In one write, since `solve --moves --json` can print 10,000 boards of 10,000 cells.
        let mut text = Vec::with_capacity(self.marks.len() + self.rules.height());
        for row in self.marks.chunks(self.rules.width()) {
            text.extend(row.iter().map(|mark| mark.map_or('.', Mark::letter) as u8));
            text.push(b'/');
        }
        text.pop();
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.rules)
    }
}
