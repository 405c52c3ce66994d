//! The board as the search sees it: the shapes through every empty cell, kept up move by move.

use ttt_protocol::board::{Mark, Position};

use super::cell_scores::{CellScore, CellScores};
use super::cross::Threats;
use super::flanks::{Flanks, ShapeTable, pack};
use super::grid::{Grid, Point};
use super::model::Model;
use super::network::Network;
use super::outskirts::Outskirts;
use super::points::Points;
use super::shape::{Shape, Slot};

/// A position that is quick to play on and take back. Side 0 is X and side 1 is O.
#[derive(Debug)]
pub(super) struct ShapeBoard<'a> {
    pub(super) model: &'a Model,
    pub(super) grid: Grid,
    /// The side that has a mark on each point.
    owners: Vec<Option<u8>>,
    cells: CellScores,
    pub(super) network: Network<'a>,
    summary: Summary,
    /// Each move since [`Self::new`], with how things stood and how many cells had changed before it.
    played: Vec<(Point, Summary, usize)>,
    /// `None` where K is too long for a table, and shapes are read off the board.
    shapes: Option<&'static ShapeTable>,
    /// Kept only if that table needs them.
    outskirts: Option<Outskirts>,
}

#[derive(Clone, Copy, Debug)]
struct Summary {
    turn: usize,
    hash: u64,
    /// All the threats that each side can make.
    threats: [Threats; 2],
}

impl<'a> ShapeBoard<'a> {
    pub(super) fn new(position: &Position, model: &'a Model) -> Self {
        let rules = position.rules();
        let side = |mark| u8::from(mark == Mark::O);
        let turn = usize::from(side(position.turn()));
        let game = (rules.width() << 24 | rules.height() << 16 | rules.k() << 8) as u64;
        let game = game | u64::from(rules.is_exact()) << 32;
        let (shapes, grid) = (ShapeTable::of(rules), Grid::new(rules));
        let mut board = Self {
            model,
            network: Network::new(&grid, model),
            grid,
            owners: position.board().marks().iter().map(|mark| mark.map(side)).collect(),
            cells: CellScores::new(rules),
            summary: Summary { turn, hash: scramble(game), threats: Default::default() },
            played: Vec::new(),
            shapes,
            outskirts: None,
        };
        if shapes.is_some_and(ShapeTable::needs_outskirts) {
            let outskirts = board.outskirts.insert(Outskirts::new(rules.area()));
            for (point, owner) in board.owners.iter().enumerate() {
                if let &Some(side) = owner {
                    outskirts.toggle(&board.grid, point, side.into(), |_, _, _| ());
                }
            }
        }
        for point in 0..rules.area() {
            match board.owners[point] {
                Some(side) => board.summary.hash ^= mark_hash(point, side.into()),
                None => (0..4).for_each(|direction| board.read_line(point, direction)),
            }
        }
        board.cells.restart_journal();
        board.summary.threats = board.cells.all_threats();
        // The network then works out each later position from this one, rather than from nothing.
        board.evaluate();
        board
    }

    pub(super) fn is_empty(&self, point: Point) -> bool {
        self.owners.get(point) == Some(&None)
    }

    pub(super) fn empty_cells(&self) -> usize {
        self.owners.iter().filter(|owner| owner.is_none()).count()
    }

    /// The side to move.
    pub(super) fn us(&self) -> usize {
        self.summary.turn & 1
    }

    /// The side that waits.
    pub(super) fn them(&self) -> usize {
        self.us() ^ 1
    }

    /// A digest of the rules, the marks and the turn.
    pub(super) fn hash(&self) -> u64 {
        self.summary.hash ^ (self.us() as u64).wrapping_neg()
    }

    /// A digest of the position together with a move in it.
    pub(super) fn hash_with(&self, point: Point) -> u64 {
        self.hash() ^ mark_hash(point, self.us())
    }

    /// The number of moves played since [`Self::new`].
    pub(super) fn ply(&self) -> usize {
        self.played.len()
    }

    /// The move played `plies` ago, counting the last as 1.
    pub(super) fn recent(&self, plies: usize) -> Option<Point> {
        Some(self.played[self.ply().checked_sub(plies)?].0)
    }

    /// How much better the side to move stands, with no search.
    pub(super) fn evaluate(&mut self) -> i32 {
        let mover = self.us();
        self.network.judge(&self.grid, &self.cells, mover)
    }

    pub(super) fn cell(&self, point: Point) -> &CellScore {
        &self.cells.cells()[point]
    }

    /// Whether `side` can make any of `threats` somewhere.
    pub(super) fn can_make(&self, side: usize, threats: Threats) -> bool {
        self.summary.threats[side].has(threats)
    }

    /// What `side` would make at `point`.
    pub(super) fn threats_at(&self, side: usize, point: Point) -> Threats {
        Threats(self.cells.threats(side).as_flattened()[point])
    }

    /// The shape that `side` would make at `point` in one direction.
    pub(super) fn shape(&self, side: usize, point: Point, direction: usize) -> Shape {
        self.cell(point).crosses[side].shape(direction)
    }

    /// The points where `side` would make any of `threats`.
    pub(super) fn points(&self, side: usize, threats: Threats) -> Points<'_> {
        Points::new([self.cells.threats(side); 2], threats)
    }

    /// The points where either side would make any of `threats`.
    pub(super) fn points_of_either(&self, threats: Threats) -> Points<'_> {
        Points::new([0, 1].map(|side| self.cells.threats(side)), threats)
    }

    /// Puts the mover's mark on the empty `point`.
    pub(super) fn play(&mut self, point: Point) {
        let side = self.us();
        self.played.push((point, self.summary, self.cells.changes().len()));
        self.owners[point] = Some(side as u8);
        self.cells.take(point);
        match self.shapes {
            Some(table) if self.outskirts.is_some() => self.look_up_far(point, side, table),
            Some(table) => {
                self.cells.look_up_lines(point, side, table, |_, _, at| table.shapes(at));
            }
            None => self.read_lines(point),
        }
        self.summary = Summary {
            turn: side ^ 1,
            hash: self.summary.hash ^ mark_hash(point, side),
            threats: self.cells.all_threats(),
        };
    }

    /// Takes back the last move.
    pub(super) fn undo(&mut self) {
        if let Some((point, summary, changes)) = self.played.pop() {
            self.owners[point] = None;
            self.summary = summary;
            self.network.go_back(&self.cells, changes);
            self.cells.restore(changes);
            if let Some(outskirts) = &mut self.outskirts {
                outskirts.toggle(&self.grid, point, summary.turn & 1, |_, _, _| ());
            }
        }
    }

    /// Does the job of [`CellScores::look_up_lines`] where a mark matters one step further off.
    #[inline(never)] // Inlined, it would slow down `play` in freestyle too.
    fn look_up_far(&mut self, point: Point, side: usize, table: &ShapeTable) {
        let Self { outskirts: Some(outskirts), grid, cells, owners, .. } = self else { return };
        cells.look_up_lines(point, side, table, |near, direction, flanks| {
            table.shapes_within(flanks, outskirts.get(near, direction))
        });
        outskirts.toggle(grid, point, side, |far, direction, outskirt| {
            if owners[far].is_none() {
                let flanks = cells.cells()[far].flanks[direction];
                cells.set_line(far, direction, flanks, table.shapes_within(flanks, outskirt));
            }
        });
    }

    /// Does the job of [`CellScores::look_up_lines`] where there is no table.
    fn read_lines(&mut self, point: Point) {
        let reach = self.grid.k() as isize - isize::from(!self.grid.is_exact());
        for direction in 0..4 {
            for offset in -reach..=reach {
                let near = self.grid.step(point, direction, offset);
                if let Some(near) = near.filter(|&near| self.is_empty(near)) {
                    self.read_line(near, direction);
                }
            }
        }
    }

    /// Works out one line through the empty `point` from the marks alone.
    fn read_line(&mut self, point: Point, direction: usize) {
        let slot = |side: usize, offset| match self
            .grid
            .step(point, direction, offset)
            .map(|near| self.owners[near])
        {
            Some(None) => Slot::Empty,
            Some(Some(owner)) if usize::from(owner) == side => Slot::Own,
            _ => Slot::Blocked,
        };
        let flanks = self.shapes.map_or_else(Flanks::default, |_| Flanks::read(slot));
        let shapes = match self.shapes {
            Some(table) => {
                let outskirt = self.outskirts.as_ref().map(|all| all.get(point, direction));
                table.shapes_within(flanks, outskirt.unwrap_or_default())
            }
            None => {
                let (k, exact) = (self.grid.k(), self.grid.is_exact());
                pack([0, 1].map(|side| Shape::read(k, exact, |offset| slot(side, offset))))
            }
        };
        self.cells.set_line(point, direction, flanks, shapes);
    }
}

fn mark_hash(point: Point, side: usize) -> u64 {
    scramble((2 * point + side + 1) as u64)
}

/// Spreads a small number over all 64 bits.
fn scramble(number: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    (0..3).fold(number, |bits, _| (bits ^ bits >> 29).wrapping_mul(GOLDEN_RATIO))
}
