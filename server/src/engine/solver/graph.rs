//! Which cells lie on which lines, as sets of `N` words.

use super::bits::Bits;
use super::layout::Layout;

/// A [`Layout`] in the form that is fastest for its size.
pub(super) struct Graph<const N: usize> {
    pub(super) layout: Layout,
    /// The cells on each line, if [`Self::TABLED`].
    cells: Vec<Bits<N>>,
    /// The lines through each cell, if [`Self::TABLED`].
    lines: Vec<Bits<N>>,
    /// The lines through each cell otherwise.
    line_lists: Vec<Vec<u16>>,
    /// The lines that end next to each cell, if the layout is exact.
    beside: Vec<Vec<u16>>,
}

impl<const N: usize> Graph<N> {
    /// Whether the board is small enough for the rules that compare cells with each other to pay.
    /// With over 256 live lines or cells they hardly ever apply.
    pub(super) const CRAMPED: bool = N <= 4;
    /// Whether the sets are kept ready. For 100x100 they would take 250 MB.
    pub(super) const TABLED: bool = N <= 9;

    pub(super) fn new(layout: Layout) -> Self {
        let (mut cells, mut lines, mut line_lists) = (Vec::new(), Vec::new(), Vec::new());
        let all_lines = 0..layout.lines.len();
        if Self::TABLED {
            cells.extend(all_lines.clone().map(|line| layout.cells_on(line).collect::<Bits<N>>()));
            lines.resize(layout.cells.len(), Bits::NONE);
        } else {
            line_lists.resize_with(layout.cells.len(), || Vec::with_capacity(4 * layout.rules.k()));
        }
        for line in all_lines {
            for cell in layout.cells_on(line) {
                if Self::TABLED {
                    lines[cell].insert(line);
                } else {
                    line_lists[cell].push(line as u16);
                }
            }
        }
        let mut beside = Vec::new();
        if layout.is_exact {
            beside.resize(layout.cells.len(), Vec::new());
            for (number, line) in layout.lines.iter().enumerate() {
                for cell in line.beyond.iter().filter_map(|&cell| layout.number(cell?)) {
                    beside[cell].push(number as u16);
                }
            }
        }
        Self { layout, cells, lines, line_lists, beside }
    }

    /// The lines that a mark on `cell` would make too long. The layout must be exact.
    pub(super) fn lines_beside(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        self.beside[cell].iter().map(|&line| usize::from(line))
    }

    /// The cells on `line` that were empty at the start of the search.
    #[inline]
    pub(super) fn cells_on(&self, line: usize) -> Bits<N> {
        if Self::TABLED { self.cells[line] } else { self.layout.cells_on(line).collect() }
    }

    /// The lines through `cell` that were live at the start of the search.
    #[inline]
    pub(super) fn lines_through(&self, cell: usize) -> Bits<N> {
        if Self::TABLED {
            self.lines[cell]
        } else {
            self.line_lists[cell].iter().map(|&line| usize::from(line)).collect()
        }
    }

    /// Visits the cells on `line` that are `among` these. On a large board the line's own list is
    /// far shorter than a set.
    #[inline]
    pub(super) fn visit_cells(&self, line: usize, among: &Bits<N>, visit: impl FnMut(usize)) {
        if N <= 2 {
            (self.cells[line] & *among).into_iter().for_each(visit);
        } else {
            self.layout.cells_on(line).filter(|&cell| among.contains(cell)).for_each(visit);
        }
    }

    /// How many of the cells on `line` are `among` these.
    #[inline]
    pub(super) fn count_cells(&self, line: usize, among: &Bits<N>) -> usize {
        if N <= 2 {
            (self.cells[line] & *among).len()
        } else {
            self.layout.cells_on(line).filter(|&cell| among.contains(cell)).count()
        }
    }
}
