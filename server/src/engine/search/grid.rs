//! Where the cells of a board lie in relation to each other.

use std::array::from_fn;

use ttt_protocol::board::{Cell, Rules};

/// A cell's index in reading order.
pub(super) type Point = usize;

/// The geometry of one board. A direction is an index into [`Rules::DIRECTIONS`].
#[derive(Debug)]
pub(super) struct Grid {
    rules: Rules,
    cells: Vec<Cell>,
    /// Each point's index on a board twice as wide, where no two displacements look alike.
    wide: Vec<u16>,
    /// The [`Self::link`] between two points, by the difference of their `wide` indices.
    links: Vec<Option<u8>>,
    /// The [`Self::nearness`] of two points, likewise.
    nearness: Vec<u8>,
    /// See [`Self::lines`].
    lines: Vec<[u8; 4]>,
    line_count: usize,
}

impl Grid {
    /// Points are near if they are at most this many king's moves apart.
    const NEAR: usize = 4;
    /// How many values [`Self::nearness`] has.
    pub(super) const NEARNESSES: usize = (Self::NEAR + 1) * (Self::NEAR + 2) / 2;

    pub(super) fn new(rules: Rules) -> Self {
        let (width, height) = (rules.width(), rules.height());
        let mut links = vec![None; 2 * width * height];
        for (direction, (columns, rows)) in (0..).zip(Rules::DIRECTIONS) {
            let room = |step, side| if step == 0 { usize::MAX } else { side };
            let stride = (columns + 2 * width as isize * rows) as usize;
            for distance in 1..rules.k().min(room(columns, width)).min(room(rows, height)) {
                links[distance * stride] = Some(direction);
            }
        }
        let mut nearness = vec![0; 2 * width * height];
        for rows in 0..height.min(Self::NEAR + 1) {
            for columns in 0..width.min(Self::NEAR + 1) {
                let (long, short) = (rows.max(columns), rows.min(columns));
                let below = 2 * width * rows;
                for difference in [below + columns, below.abs_diff(columns)] {
                    nearness[difference] = (long * (long + 1) / 2 + short) as u8;
                }
            }
        }
        let wide = rules.cells().map(|cell| (2 * width * cell.row() + cell.column()) as u16);
        let (cells, wide, lines) = (rules.cells().collect(), wide.collect(), Vec::new());
        let mut grid = Self { rules, cells, wide, links, nearness, lines, line_count: 0 };
        for point in 0..rules.area() {
            let lines = from_fn(|direction| match grid.step(point, direction, -1) {
                Some(before) => grid.lines[before][direction],
                None => {
                    grid.line_count += 1;
                    (grid.line_count - 1) as u8
                }
            });
            grid.lines.push(lines);
        }
        grid
    }

    /// For each point, the numbers of its row, its column and its diagonals. On a board of more
    /// than 43x43, some lines share a number.
    pub(super) fn lines(&self) -> &[[u8; 4]] {
        &self.lines
    }

    pub(super) fn line_count(&self) -> usize {
        self.line_count.min(256)
    }

    pub(super) fn k(&self) -> usize {
        self.rules.k()
    }

    pub(super) fn is_exact(&self) -> bool {
        self.rules.is_exact()
    }

    /// The point `offset` steps along from `point`, if it is on the board.
    pub(super) fn step(&self, point: Point, direction: usize, offset: isize) -> Option<Point> {
        let (columns, rows) = Rules::DIRECTIONS[direction];
        let column = self.cells[point].column().wrapping_add_signed(columns * offset);
        let row = self.cells[point].row().wrapping_add_signed(rows * offset);
        (column < self.rules.width() && row < self.rules.height())
            .then(|| row * self.rules.width() + column)
    }

    /// A number for the step from one point to another, which is the same for its rotations and
    /// reflections, and 0 if they are not near.
    pub(super) fn nearness(&self, a: Point, b: Point) -> usize {
        self.nearness[usize::from(self.wide[a].abs_diff(self.wide[b]))].into()
    }

    /// The direction of a line of K that could hold both points.
    pub(super) fn link(&self, a: Point, b: Point) -> Option<usize> {
        self.links[usize::from(self.wide[a].abs_diff(self.wide[b]))].map(usize::from)
    }
}
