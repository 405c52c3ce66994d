//! The board as the search sees it: the shapes through every empty cell, kept up move by move.

use std::iter::from_fn;

use ttt_protocol::board::{Cell, Mark, Position, Rules};

use super::cross::{Cross, Meaning, Meanings, Threats};
use super::shape::{Flanks, Shape, ShapeTable, Slot};
use super::weights;

/// A cell's index in reading order.
pub(super) type Point = usize;

/// A position that is quick to play on and take back. Side 0 is X and side 1 is O.
#[derive(Debug)]
pub(super) struct Field {
    rules: Rules,
    /// How far apart the points of a line are, in each direction.
    strides: [isize; 4],
    cells: Vec<Cell>,
    owners: Vec<Option<u8>>,
    spots: Vec<Spot>,
    /// Each side's [`Threats`] at each point, eight points to a word, so that they scan quickly.
    threats: [Vec<[u8; 8]>; 2],
    totals: Totals,
    played: Vec<Played>,
    /// The spots as they were before the moves in `played`.
    journal: Vec<(u16, Spot)>,
    shapes: Option<&'static ShapeTable>,
    meanings: &'static Meanings,
}

/// What is known of an empty cell. A taken cell's crosses are dead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Spot {
    flanks: [Flanks; 4],
    crosses: [Cross; 2],
    threats: [Threats; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Totals {
    turn: usize,
    hash: u64,
    /// The sum of each side's [`Meaning::worth`].
    worth: [[i32; 2]; 2],
    /// All the threats that each side can make.
    threats: [Threats; 2],
}

#[derive(Clone, Copy, Debug)]
struct Played {
    point: Point,
    totals: Totals,
    journal_length: usize,
}

impl Field {
    pub(super) fn new(position: &Position) -> Self {
        let rules = position.rules();
        let side = |mark| u8::from(mark == Mark::O);
        let turn = usize::from(side(position.turn()));
        let game = (rules.width() << 24 | rules.height() << 16 | rules.k() << 8) as u64;
        let mut field = Self {
            rules,
            strides: Rules::DIRECTIONS.map(|(x, y)| x + y * rules.width() as isize),
            cells: rules.cells().collect(),
            owners: position.board().marks().iter().map(|mark| mark.map(side)).collect(),
            spots: vec![Spot::default(); rules.area()],
            threats: [(); 2].map(|()| vec![[0; 8]; rules.area().div_ceil(8)]),
            totals: Totals { turn, hash: scramble(game), ..Totals::default() },
            played: Vec::new(),
            journal: Vec::new(),
            shapes: ShapeTable::for_k(rules.k()),
            meanings: Meanings::shared(),
        };
        for point in 0..rules.area() {
            match field.owners[point] {
                Some(side) => field.totals.hash ^= mark_hash(point, side.into()),
                None => field.survey(point),
            }
        }
        field.gather_threats();
        field.journal.clear();
        field
    }

    pub(super) fn cell(&self, point: Point) -> Cell {
        self.cells[point]
    }

    pub(super) fn is_empty(&self, point: Point) -> bool {
        self.owners.get(point) == Some(&None)
    }

    pub(super) fn empty_cells(&self) -> usize {
        self.owners.iter().filter(|owner| owner.is_none()).count()
    }

    /// The side to move.
    pub(super) fn us(&self) -> usize {
        self.totals.turn & 1
    }

    /// The side that waits.
    pub(super) fn them(&self) -> usize {
        self.us() ^ 1
    }

    /// A digest of the rules, the marks and the turn.
    pub(super) fn hash(&self) -> u64 {
        self.totals.hash ^ (self.us() as u64).wrapping_neg()
    }

    /// The number of moves played since [`Self::new`].
    pub(super) fn ply(&self) -> usize {
        self.played.len()
    }

    /// The move played `plies` ago, counting the last as 1.
    pub(super) fn recent(&self, plies: usize) -> Option<Point> {
        Some(self.played[self.ply().checked_sub(plies)?].point)
    }

    /// How much better the side to move stands, by its shapes alone.
    pub(super) fn balance(&self) -> i32 {
        self.totals.worth[self.us()][0] - self.totals.worth[self.them()][1] + weights::TEMPO
    }

    /// How good a move `point` looks, by the shapes that it makes and spoils.
    pub(super) fn appeal(&self, point: Point) -> i32 {
        i32::from(self.meaning(self.us(), point).appeal[0])
            + i32::from(self.meaning(self.them(), point).appeal[1])
    }

    /// Whether `side` can make any of `threats` somewhere.
    pub(super) fn can_make(&self, side: usize, threats: Threats) -> bool {
        self.totals.threats[side].has(threats)
    }

    /// What `side` would make at `point`.
    pub(super) fn threats_at(&self, side: usize, point: Point) -> Threats {
        self.spots[point].threats[side]
    }

    /// The shape that `side` would make at `point` in one direction.
    pub(super) fn shape(&self, side: usize, point: Point, direction: usize) -> Shape {
        self.spots[point].crosses[side].shape(direction)
    }

    /// The points where `side` would make any of `threats`.
    pub(super) fn points(&self, side: usize, threats: Threats) -> impl Iterator<Item = Point> {
        self.points_in(self.threats[side].iter().map(|&word| u64::from_le_bytes(word)), threats)
    }

    /// The points where either side would make any of `threats`.
    pub(super) fn points_of_either(&self, threats: Threats) -> impl Iterator<Item = Point> {
        let words = self.threats[0].iter().zip(&self.threats[1]);
        let either = words.map(|(&x, &o)| u64::from_le_bytes(x) | u64::from_le_bytes(o));
        self.points_in(either, threats)
    }

    fn points_in(
        &self,
        words: impl Iterator<Item = u64>,
        threats: Threats,
    ) -> impl Iterator<Item = Point> {
        let mask = u64::from_le_bytes([threats.0; 8]);
        words
            .enumerate()
            .flat_map(move |(index, word)| ones(word & mask).map(move |bit| index * 8 + bit / 8))
    }

    /// The direction in which one line of K could hold both points.
    pub(super) fn line_between(&self, a: Point, b: Point) -> Option<usize> {
        let (a, b) = (self.cells[a], self.cells[b]);
        let columns = a.column() as isize - b.column() as isize;
        let rows = a.row() as isize - b.row() as isize;
        if columns.abs().max(rows.abs()) >= self.rules.k() as isize {
            return None;
        }
        Rules::DIRECTIONS.iter().position(|&(x, y)| columns * y == rows * x)
    }

    /// Puts the mover's mark on the empty `point`.
    pub(super) fn play(&mut self, point: Point) {
        let side = self.us();
        let flanks = self.spots[point].flanks;
        self.played.push(Played { point, totals: self.totals, journal_length: self.journal.len() });
        self.owners[point] = Some(side as u8);
        self.totals.hash ^= mark_hash(point, side);
        self.totals.turn ^= 1;
        self.revise(point, |spot| spot.crosses = Default::default());
        for (direction, flanks) in flanks.into_iter().enumerate() {
            match self.shapes {
                Some(table) => self.look_up_line(point, side, direction, flanks, table),
                None => self.read_line(point, direction),
            }
        }
        self.gather_threats();
    }

    /// Takes back the last move.
    pub(super) fn undo(&mut self) {
        let Some(Played { point, totals, journal_length }) = self.played.pop() else { return };
        self.owners[point] = None;
        self.totals = totals;
        let [x, o] = self.threats.each_mut().map(|words| words.as_flattened_mut());
        for (point, spot) in self.journal.drain(journal_length..) {
            let point = usize::from(point);
            self.spots[point] = spot;
            [x[point], o[point]] = spot.threats.map(|threats| threats.0);
        }
    }

    /// Tells the empty cells on one line through `point` of the mark that `side` has put there.
    fn look_up_line(
        &mut self,
        point: Point,
        side: usize,
        direction: usize,
        flanks: Flanks,
        table: &ShapeTable,
    ) {
        let stride = self.strides[direction];
        for bit in ones(flanks.empty().into()) {
            self.revise(point.wrapping_add_signed(Flanks::OFFSETS[bit] * stride), |spot| {
                spot.flanks[direction] = spot.flanks[direction].with(side, 7 - bit);
                spot.set_shapes(direction, table.get(spot.flanks[direction]));
            });
        }
    }

    /// Does the job of [`Self::look_up_line`] where K is too long for a table.
    fn read_line(&mut self, point: Point, direction: usize) {
        let reach = self.rules.k() as isize - 1;
        for offset in -reach..=reach {
            if let Some(near) = self.step(point, direction, offset).filter(|&p| self.is_empty(p)) {
                let shapes = self.read_shapes(near, direction);
                self.revise(near, |spot| spot.set_shapes(direction, shapes));
            }
        }
    }

    /// Works out the spot of the empty `point` from nothing.
    fn survey(&mut self, point: Point) {
        let mut fresh = Spot::default();
        for direction in 0..4 {
            let Some(table) = self.shapes else {
                fresh.set_shapes(direction, self.read_shapes(point, direction));
                continue;
            };
            let mut flanks = Flanks::default();
            for (bit, offset) in Flanks::OFFSETS.into_iter().enumerate() {
                flanks = match self.step(point, direction, offset).map(|near| self.owners[near]) {
                    None => flanks.with(0, bit).with(1, bit),
                    Some(Some(side)) => flanks.with(side.into(), bit),
                    Some(None) => flanks,
                };
            }
            fresh.flanks[direction] = flanks;
            fresh.set_shapes(direction, table.get(flanks));
        }
        self.revise(point, |spot| *spot = fresh);
    }

    fn read_shapes(&self, point: Point, direction: usize) -> [Shape; 2] {
        [0, 1].map(|side| {
            Shape::read(self.rules.k(), |offset| {
                match self.step(point, direction, offset).map(|near| self.owners[near]) {
                    Some(None) => Slot::Empty,
                    Some(Some(owner)) if owner == side => Slot::Own,
                    _ => Slot::Blocked,
                }
            })
        })
    }

    /// Changes a spot, and keeps the journal and all that follows from the spot in step.
    #[inline(always)]
    fn revise(&mut self, point: Point, change: impl FnOnce(&mut Spot)) {
        let spot = &mut self.spots[point];
        self.journal.push((point as u16, *spot));
        let before = spot.crosses;
        change(spot);
        for (side, before) in before.into_iter().enumerate() {
            let (old, new) = (self.meanings.get(before), self.meanings.get(spot.crosses[side]));
            for role in 0..2 {
                self.totals.worth[side][role] += i32::from(new.worth[role] - old.worth[role]);
            }
            spot.threats[side] = new.threats;
            self.threats[side].as_flattened_mut()[point] = new.threats.0;
        }
    }

    fn gather_threats(&mut self) {
        self.totals.threats = self.threats.each_ref().map(|words| {
            let word = words.iter().fold(0, |all, &word| all | u64::from_le_bytes(word));
            Threats(word.to_le_bytes().into_iter().fold(0, |all, byte| all | byte))
        });
    }

    fn meaning(&self, side: usize, point: Point) -> Meaning {
        self.meanings.get(self.spots[point].crosses[side])
    }

    fn step(&self, point: Point, direction: usize, offset: isize) -> Option<Point> {
        let (columns, rows) = Rules::DIRECTIONS[direction];
        let cell = self.cells[point];
        let column = cell.column().wrapping_add_signed(columns * offset);
        let row = cell.row().wrapping_add_signed(rows * offset);
        (column < self.rules.width() && row < self.rules.height())
            .then(|| row * self.rules.width() + column)
    }
}

impl Spot {
    fn set_shapes(&mut self, direction: usize, shapes: [Shape; 2]) {
        self.crosses = [0, 1].map(|side| self.crosses[side].with(direction, shapes[side]));
    }
}

/// The indices of the bits that are set, lowest first.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

fn mark_hash(point: Point, side: usize) -> u64 {
    scramble((2 * point + side + 1) as u64)
}

/// Spreads a small number over all 64 bits.
fn scramble(number: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    (0..3).fold(number, |bits, _| (bits ^ bits >> 29).wrapping_mul(GOLDEN_RATIO))
}
