//! What still matters on a board: the live lines, and the empty cells on them.
//!
//! A line of K cells is *live* for a side if it holds none of the other's marks. Nothing else can
//! decide the game, so the search never sees the board again. A crowded 100x100 board with twenty
//! empty cells is as small a problem as 5x4.
//!
//! Under the [exact](super::exact) rule, a live line also has none of the side's own marks just
//! beyond its ends.

use std::iter::successors;

use ttt_protocol::board::{Board, Cell, Mark, PerMark, Rules};

/// The live lines and their empty cells, each numbered from 0.
pub(super) struct Layout {
    pub(super) rules: Rules,
    /// Whether a move can still kill a line by making it too long.
    pub(super) is_exact: bool,
    /// The empty cells that lie on a live line, or all of them if `is_exact`.
    pub(super) cells: Vec<Cell>,
    /// The lines of one row, column or diagonal come together, in their order along it.
    pub(super) lines: Vec<Line>,
    /// The number of each of `cells`, by its place in reading order.
    numbers: Vec<Option<u16>>,
    /// The empty cells of each line, one line after another.
    members: Vec<u16>,
}

/// A line that is live for at least one side.
pub(super) struct Line {
    /// Its first and last cell, empty or not.
    pub(super) ends: [Cell; 2],
    /// Under the exact rule, the cells just beyond its ends.
    pub(super) beyond: [Option<Cell>; 2],
    pub(super) live: PerMark<bool>,
    members: std::ops::Range<usize>,
}

impl Layout {
    pub(super) fn of(board: &Board) -> Self {
        let rules = board.rules();
        let mut layout = Self {
            rules,
            is_exact: false,
            cells: Vec::with_capacity(rules.area()),
            lines: Vec::with_capacity(rules.area()),
            numbers: vec![None; rules.area()],
            members: Vec::with_capacity(4 * rules.area()),
        };
        let reach = rules.k() as isize - 1;
        for (columns, rows) in Rules::DIRECTIONS {
            let edge = rules.cells().filter(|&cell| rules.step(cell, (-columns, -rows)).is_none());
            let onward =
                |cell| successors(Some(cell), move |&cell| rules.step(cell, (columns, rows)));
            for first in edge.flat_map(onward) {
                if let Some(last) = rules.step(first, (columns * reach, rows * reach)) {
                    let stride = rows * rules.width() as isize + columns;
                    let beyond = match rules.is_exact() {
                        true => [
                            rules.step(first, (-columns, -rows)),
                            rules.step(last, (columns, rows)),
                        ],
                        false => [None; 2],
                    };
                    layout.add_if_live(board, [first, last], beyond, stride.unsigned_abs());
                }
            }
        }
        if layout.is_exact {
            for place in (0..rules.area()).filter(|&place| board.marks()[place].is_none()) {
                layout.number_or_add(place);
            }
        }
        layout.number_from_the_centre();
        layout
    }

    /// Low numbers win ties between moves, and of two equal moves the more central has the more room.
    fn number_from_the_centre(&mut self) {
        let (rules, mut sorted) = (self.rules, self.cells.clone());
        sorted.sort_by_cached_key(|cell| {
            let columns = (2 * cell.column() + 1).abs_diff(rules.width());
            let rows = (2 * cell.row() + 1).abs_diff(rules.height());
            (columns * columns + rows * rows) as u16
        });
        let place = |cell: Cell| cell.row() * rules.width() + cell.column();
        for (&cell, number) in sorted.iter().zip(0..) {
            self.numbers[place(cell)] = Some(number);
        }
        for member in &mut self.members {
            *member = self.numbers[place(self.cells[usize::from(*member)])].unwrap_or(*member);
        }
        self.cells = sorted;
    }

    /// The number of `cell`, if it is among [`Self::cells`].
    pub(super) fn number(&self, cell: Cell) -> Option<usize> {
        self.numbers[self.rules.index_of(cell)?].map(usize::from)
    }

    /// The numbers of the empty cells on `line`.
    #[inline]
    pub(super) fn cells_on(&self, line: usize) -> impl Iterator<Item = usize> + '_ {
        self.members[self.lines[line].members.clone()].iter().map(|&cell| usize::from(cell))
    }

    /// `stride` is the distance, in reading order, from one cell of the line to the next.
    fn add_if_live(
        &mut self,
        board: &Board,
        ends: [Cell; 2],
        beyond: [Option<Cell>; 2],
        stride: usize,
    ) {
        let start = ends[0].row() * self.rules.width() + ends[0].column();
        let places = (0..self.rules.k()).map(|step| start + step * stride);
        let live = PerMark::from_fn(|mark: Mark| {
            places.clone().all(|place| board.marks()[place] != Some(mark.other()))
                && beyond.iter().flatten().all(|&cell| board.get(cell) != Some(mark))
        });
        if !live.x && !live.o {
            return;
        }
        self.is_exact |= beyond.iter().flatten().any(|&cell| board.get(cell).is_none());
        let from = self.members.len();
        for place in places.filter(|&place| board.marks()[place].is_none()) {
            let number = self.number_or_add(place);
            self.members.push(number);
        }
        self.lines.push(Line { ends, beyond, live, members: from..self.members.len() });
    }

    /// The number of the empty cell at `place` in reading order, which is new if it had none.
    fn number_or_add(&mut self, place: usize) -> u16 {
        *self.numbers[place].get_or_insert_with(|| {
            let number = self.cells.len() as u16;
            self.cells.extend(self.rules.cell_at(place));
            number
        })
    }
}
