//! Boards and games as people type and save them. docs/solver.md gives the rules.
//!
//! `text` turns bytes into text, `format` chooses its one reader, and `stated` gathers what the
//! words round a board or a list of moves say of the turn and K.

mod batch;
mod error;
mod format;
mod game;
mod given;
mod grid;
mod lines;
mod position;
mod stated;
#[cfg(test)]
mod tests;
mod text;

pub use batch::{BatchLine, read_batch};
pub use error::ReadError;
pub use game::{SavedGame, read_games, read_openings, write_sgf};
pub use given::Given;
pub use grid::Labels;
pub use lines::lines;
pub use position::{MOST_POSITION_BYTES, Reading, read_position};
pub use text::decode;
