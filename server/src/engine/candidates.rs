//! What a player sees without looking ahead: how promising the lines through each cell are.

use std::iter::successors;

use ttt_protocol::board::{Cell, Mark, Position};

/// Each mark that a line lacks, next to the fullest on the board, makes it this much less urgent.
const FADE: f32 = 0.2;
/// Lines this many marks behind the fullest all count alike, so that none fades to nothing.
const MAX_LAG: usize = 12;

/// The empty cells of a position, each weighed for the side to move.
#[derive(Debug)]
pub(super) struct Candidates {
    pub(super) cells: Vec<WeighedCell>,
}

/// One empty cell. A line counts for a side if it holds none of the other's marks and, under the
/// exact rule, has none of its own just beyond either end.
#[derive(Clone, Copy, Debug)]
pub(super) struct WeighedCell {
    pub(super) cell: Cell,
    /// The weight of the mover's lines through the cell.
    pub(super) attack: f32,
    /// The weight of the other side's.
    pub(super) defence: f32,
    /// Whether the cell finishes a line of the mover's.
    pub(super) wins: bool,
    /// Whether it would finish one of the other side's.
    pub(super) blocks: bool,
    /// The king's moves to the nearest mark, or to the middle of an empty board, up to
    /// [`WeighedCell::FAR`].
    pub(super) distance: u8,
}

impl WeighedCell {
    pub(super) const FAR: u8 = 3;
}

/// K cells in a row that count for a side.
struct Line {
    start: usize,
    stride: usize,
    marks: usize,
    /// Whether it counts for the mover.
    is_ours: bool,
    /// Whether it counts for the other side.
    is_theirs: bool,
}

impl Candidates {
    pub(super) fn new(position: &Position) -> Self {
        let (rules, k) = (position.rules(), position.rules().k());
        let blank = |cell| WeighedCell {
            cell,
            attack: 0.0,
            defence: 0.0,
            wins: false,
            blocks: false,
            distance: WeighedCell::FAR,
        };
        let mut cells: Vec<_> = rules.cells().map(blank).collect();
        let lines = live_lines(position);
        let fullest = lines.iter().map(|line| line.marks).max().unwrap_or(0);
        let fades: Vec<_> = successors(Some(1.0), |w| Some(w * FADE)).take(MAX_LAG + 1).collect();
        for Line { start, stride, marks, is_ours, is_theirs } in lines {
            let weight = fades[(fullest - marks).min(MAX_LAG)];
            for weighed in cells[start..].iter_mut().step_by(stride).take(k) {
                weighed.attack += if is_ours { weight } else { 0.0 };
                weighed.defence += if is_theirs { weight } else { 0.0 };
                weighed.wins |= is_ours && marks + 1 == k;
                weighed.blocks |= is_theirs && marks + 1 == k;
            }
        }
        measure_distances(position, &mut cells);
        let mut marks = position.board().marks().iter();
        cells.retain(|_| marks.next() == Some(&None) && !position.is_finished());
        Self { cells }
    }

    /// The cells that a search should consider, most promising first: those near a mark, and
    /// those further off that lie on strong lines.
    pub(super) fn ranked(mut self) -> Vec<Cell> {
        const ALWAYS: usize = 24;
        const AT_MOST: usize = 200;
        let weight = |weighed: &WeighedCell| weighed.attack + weighed.defence;
        self.cells
            .sort_by(|a, b| weight(b).total_cmp(&weight(a)).then(a.distance.cmp(&b.distance)));
        let ranked = self.cells.iter().enumerate();
        let kept =
            ranked.filter(|(rank, weighed)| *rank < ALWAYS || weighed.distance < WeighedCell::FAR);
        kept.map(|(_, weighed)| weighed.cell).take(AT_MOST).collect()
    }
}

/// Slides a window of K cells along every row, column and diagonal.
fn live_lines(position: &Position) -> Vec<Line> {
    let (rules, k) = (position.rules(), position.rules().k());
    let (width, height) = (rules.width(), rules.height());
    let marks = position.board().marks();
    let holds = |index: usize, mark: Mark| usize::from(marks[index] == Some(mark));
    let (us, them) = (position.turn(), position.turn().other());
    let mut lines = Vec::with_capacity(4 * rules.area());
    let mut slide = |first: usize, stride: usize, length: usize| {
        let (mut own, mut other) = (0, 0);
        for step in 0..length {
            let end = first + step * stride;
            (own, other) = (own + holds(end, us), other + holds(end, them));
            if step + 1 >= k {
                let start = end - (k - 1) * stride;
                let is_too_long = |mark| {
                    rules.is_exact()
                        && (step >= k && holds(start - stride, mark) == 1
                            || step + 1 < length && holds(end + stride, mark) == 1)
                };
                let is_ours = other == 0 && !is_too_long(us);
                let is_theirs = own == 0 && !is_too_long(them);
                if is_ours || is_theirs {
                    lines.push(Line { start, stride, marks: own + other, is_ours, is_theirs });
                }
                (own, other) = (own - holds(start, us), other - holds(start, them));
            }
        }
    };
    for column in 0..width {
        slide(column, width, height);
        slide(column, width + 1, height.min(width - column));
        slide(column, width - 1, height.min(column + 1));
    }
    for row in 0..height {
        slide(row * width, 1, width);
        if row > 0 {
            slide(row * width, width + 1, width.min(height - row));
            slide(row * width + width - 1, width - 1, width.min(height - row));
        }
    }
    lines
}

/// Sets [`WeighedCell::distance`] for a whole board of `cells`.
fn measure_distances(position: &Position, cells: &mut [WeighedCell]) {
    let rules = position.rules();
    let reach = usize::from(WeighedCell::FAR) - 1;
    let around =
        |middle: usize, end: usize| middle.saturating_sub(reach)..end.min(middle + reach + 1);
    let mut marked: Vec<_> =
        Mark::ALL.into_iter().flat_map(|mark| position.board().cells_of(mark)).collect();
    if marked.is_empty() {
        marked.push(rules.centre());
    }
    for cell in marked {
        for row in around(cell.row(), rules.height()) {
            for column in around(cell.column(), rules.width()) {
                let distance = row.abs_diff(cell.row()).max(column.abs_diff(cell.column()));
                let weighed = &mut cells[row * rules.width() + column];
                weighed.distance = weighed.distance.min(distance as u8);
            }
        }
    }
}
