//! Reflections and rotations.
//!
//! One that leaves the starting position as it is maps live lines to live lines, so a state and
//! its image have the same answer, with each other's zones. The search works on the least image.
//! A rectangle has three of them besides the identity, and a square seven.

use ttt_protocol::board::{Board, Cell, Rules};

use super::bits::Bits;
use super::layout::Layout;
use super::state::{PerSide, State};

/// A symmetry of the starting position, as the image of each cell and each line.
pub(super) struct Symmetry {
    cells: Vec<u16>,
    lines: Vec<u16>,
}

impl Symmetry {
    /// The symmetries of `board`, without the identity.
    pub(super) fn all(board: &Board, layout: &Layout) -> Vec<Self> {
        images(board.rules()).skip(1).filter_map(|image| Self::new(board, layout, image)).collect()
    }

    fn new(board: &Board, layout: &Layout, image: impl Fn(Cell) -> Option<Cell>) -> Option<Self> {
        for cell in board.rules().cells() {
            if board.get(cell) != board.get(image(cell)?) {
                return None;
            }
        }
        let cells = layout.cells.iter().map(|&cell| Some(layout.number(image(cell)?)? as u16));
        let lines = layout.lines.iter().map(|line| {
            let (a, b) = (image(line.ends[0])?, image(line.ends[1])?);
            let ends = [a.min(b), a.max(b)];
            Some(layout.lines.iter().position(|other| other.ends == ends)? as u16)
        });
        Some(Self { cells: cells.collect::<Option<_>>()?, lines: lines.collect::<Option<_>>()? })
    }

    /// The cells whose images are `cells`.
    pub(super) fn undo<const N: usize>(&self, cells: Bits<N>) -> Bits<N> {
        (0..self.cells.len()).filter(|&cell| cells.contains(self.cells[cell].into())).collect()
    }

    fn apply<const N: usize>(&self, state: &State<N>) -> State<N> {
        State {
            empty: map(&self.cells, state.empty),
            lines: PerSide(state.lines.0.map(|lines| map(&self.lines, lines))),
            short: map(&self.lines, state.short),
            ..*state
        }
    }
}

/// Replaces `state` by its least image, and returns the symmetry that gave it, if any.
#[inline]
pub(super) fn normalise<'a, const N: usize>(
    symmetries: &'a [Symmetry],
    state: &mut State<N>,
) -> Option<&'a Symmetry> {
    let all: Bits<N> = Bits::below(symmetries.first()?.cells.len());
    // There are fewer taken cells than empty ones, and they settle most comparisons.
    let (original, taken) = (*state, all - state.empty);
    let mut chosen = None;
    for symmetry in symmetries {
        if all - map(&symmetry.cells, taken) <= state.empty {
            let image = symmetry.apply(&original);
            if image < *state {
                (*state, chosen) = (image, Some(symmetry));
            }
        }
    }
    chosen
}

#[inline]
fn map<const N: usize>(images: &[u16], set: Bits<N>) -> Bits<N> {
    set.into_iter().map(|member| usize::from(images[member])).collect()
}

/// Where each reflection and rotation of the board takes a cell. The identity comes first.
pub(crate) fn images(rules: Rules) -> impl Iterator<Item = impl Fn(Cell) -> Option<Cell>> {
    let count = if rules.width() == rules.height() { 8 } else { 4 };
    (0..count).map(move |code| move |cell| image(rules, code, cell))
}

/// The bits of `code` say whether to mirror the columns, mirror the rows, and swap the two.
fn image(rules: Rules, code: u8, cell: Cell) -> Option<Cell> {
    let column = if code & 1 == 0 { cell.column() } else { rules.width() - 1 - cell.column() };
    let row = if code & 2 == 0 { cell.row() } else { rules.height() - 1 - cell.row() };
    if code & 4 == 0 { rules.cell(column, row) } else { rules.cell(row, column) }
}
