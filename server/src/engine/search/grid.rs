//! Where the cells of a board lie in relation to each other.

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
    /// The link between two points, by the difference of their `wide` indices.
    links: Vec<Option<Link>>,
}

/// How two points lie that one line of K could hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) direction: u8,
    pub(super) distance: u8,
}

impl Grid {
    pub(super) fn new(rules: Rules) -> Self {
        let (width, height) = (rules.width(), rules.height());
        let mut links = vec![None; 2 * width * height];
        for (direction, (columns, rows)) in (0..).zip(Rules::DIRECTIONS) {
            let room = |step, side| if step == 0 { usize::MAX } else { side };
            let stride = (columns + 2 * width as isize * rows) as usize;
            for distance in 1..rules.k().min(room(columns, width)).min(room(rows, height)) {
                links[distance * stride] = Some(Link { direction, distance: distance as u8 });
            }
        }
        let wide = rules.cells().map(|cell| (2 * width * cell.row() + cell.column()) as u16);
        Self { rules, cells: rules.cells().collect(), wide: wide.collect(), links }
    }

    pub(super) fn k(&self) -> usize {
        self.rules.k()
    }

    pub(super) fn cell(&self, point: Point) -> Cell {
        self.cells[point]
    }

    /// How far apart the points of a line are.
    pub(super) fn stride(&self, direction: usize) -> isize {
        let (columns, rows) = Rules::DIRECTIONS[direction];
        columns + rows * self.rules.width() as isize
    }

    /// The point `offset` steps along from `point`, if it is on the board.
    pub(super) fn step(&self, point: Point, direction: usize, offset: isize) -> Option<Point> {
        let (columns, rows) = Rules::DIRECTIONS[direction];
        let column = self.cells[point].column().wrapping_add_signed(columns * offset);
        let row = self.cells[point].row().wrapping_add_signed(rows * offset);
        (column < self.rules.width() && row < self.rules.height())
            .then(|| row * self.rules.width() + column)
    }

    /// The distance of the [`Self::link`] between two points, or 0 if there is none.
    pub(super) fn steps_in_line(&self, a: Point, b: Point) -> usize {
        self.link(a, b).map_or(0, |link| link.distance.into())
    }

    pub(super) fn link(&self, a: Point, b: Point) -> Option<Link> {
        self.links[usize::from(self.wide[a].abs_diff(self.wide[b]))]
    }
}
