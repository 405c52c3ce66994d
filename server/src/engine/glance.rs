//! What a player sees without looking ahead: how promising the lines through each cell are.

use std::iter::successors;

use ttt_protocol::board::{Cell, Mark, Position, Rules};

/// Each mark that a line lacks, next to the fullest on the board, makes it this much less urgent.
const FADE: f32 = 0.2;
/// Lines this many marks behind the fullest all count alike, so that none fades to nothing.
const MAX_LAG: usize = 12;

/// The empty cells of a position, as they strike the side to move.
#[derive(Debug)]
pub(super) struct Glance {
    pub(super) sights: Vec<Sight>,
}

/// One empty cell. A line counts for a side if it holds none of the other's marks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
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
    /// [`Sight::FAR`].
    pub(super) distance: u8,
}

impl Sight {
    pub(super) const FAR: u8 = 3;
}

/// K cells in a row that at most one side has marks on.
struct Line {
    start: usize,
    stride: usize,
    own: usize,
    other: usize,
}

impl Glance {
    pub(super) fn new(position: &Position) -> Self {
        let (rules, k) = (position.rules(), position.rules().k());
        let blank = |cell| Sight {
            cell,
            attack: 0.0,
            defence: 0.0,
            wins: false,
            blocks: false,
            distance: Sight::FAR,
        };
        let mut sights: Vec<_> = rules.cells().map(blank).collect();
        let lines = live_lines(position);
        let fullest = lines.iter().map(|line| line.own + line.other).max().unwrap_or(0);
        let fades: Vec<_> = successors(Some(1.0), |w| Some(w * FADE)).take(MAX_LAG + 1).collect();
        for Line { start, stride, own, other } in lines {
            let weight = fades[(fullest - own - other).min(MAX_LAG)];
            for sight in sights[start..].iter_mut().step_by(stride).take(k) {
                sight.attack += if other == 0 { weight } else { 0.0 };
                sight.defence += if own == 0 { weight } else { 0.0 };
                sight.wins |= own + 1 == k;
                sight.blocks |= other + 1 == k;
            }
        }
        measure_distances(position, &mut sights);
        let mut marks = position.board().marks().iter();
        sights.retain(|_| marks.next() == Some(&None) && !position.is_finished());
        Self { sights }
    }

    /// The cells that a search should consider, most promising first: those near a mark, and
    /// those further off that lie on strong lines.
    pub(super) fn candidates(mut self) -> Vec<Cell> {
        const ALWAYS: usize = 24;
        const AT_MOST: usize = 200;
        let weight = |sight: &Sight| sight.attack + sight.defence;
        self.sights
            .sort_by(|a, b| weight(b).total_cmp(&weight(a)).then(a.distance.cmp(&b.distance)));
        let ranked = self.sights.iter().enumerate();
        let kept = ranked.filter(|(rank, sight)| *rank < ALWAYS || sight.distance < Sight::FAR);
        kept.map(|(_, sight)| sight.cell).take(AT_MOST).collect()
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
                if own == 0 || other == 0 {
                    lines.push(Line { start, stride, own, other });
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

/// Sets [`Sight::distance`] for a whole board of `sights`.
fn measure_distances(position: &Position, sights: &mut [Sight]) {
    let rules: Rules = position.rules();
    let reach = usize::from(Sight::FAR) - 1;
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
                let sight = &mut sights[row * rules.width() + column];
                sight.distance = sight.distance.min(distance as u8);
            }
        }
    }
}
