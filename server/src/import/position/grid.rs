//! Cells in rows, before they are known to be a board.

use ttt_protocol::board::{Cell, Rules};

use super::error::ReadError;

/// Rows of the same length.
#[derive(PartialEq, Eq)]
pub(super) struct Grid<T> {
    pub(super) cells: Vec<T>,
    width: usize,
}

impl<T> Grid<T> {
    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub(super) fn at(&self, cell: Cell) -> &T {
        &self.cells[cell.row() * self.width + cell.column()]
    }

    /// Whether this is a square that takes precedence. Nobody means 2x2 where more can be read.
    pub(super) fn is_square(&self) -> bool {
        self.width == self.height() && self.width > 2
    }

    /// `cells` must be whole rows of `width`, which is not 0.
    pub(super) fn of_cells(cells: Vec<T>, width: usize) -> Self {
        Self { cells, width }
    }

    pub(super) fn of_rows(rows: Vec<Vec<T>>) -> Result<Self, ReadError> {
        let width =
            rows.first().map(Vec::len).filter(|&width| width > 0).ok_or(ReadError::NoBoard)?;
        if let Some(index) = rows.iter().position(|row| row.len() != width) {
            return Err(ReadError::Ragged {
                row: index + 1,
                cells: rows[index].len(),
                expected: width,
            });
        }
        Rules::new(width, rows.len(), Rules::MIN_SIDE)?;
        Ok(Self { cells: rows.into_iter().flatten().collect(), width })
    }

    pub(super) fn of_list(cells: Vec<T>) -> Result<Self, ReadError> {
        match cells.len().isqrt() {
            0 => Err(ReadError::NoBoard),
            _ if cells.len() > Rules::MAX_SIDE * Rules::MAX_SIDE => Err(ReadError::TooLarge),
            width if width > 1 && width * width == cells.len() => Ok(Self { cells, width }),
            _ => Err(ReadError::NoSquare(cells.len())),
        }
    }
}
