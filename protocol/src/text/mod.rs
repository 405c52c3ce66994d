//! What people read and type: shared by full screen, line mode and netcat.

mod grid;
mod safe;

pub use grid::{draw_grid, draw_position};
pub use safe::{clean, quote};
